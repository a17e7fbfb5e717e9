package pairbatch_test

import (
	"errors"
	"fmt"

	"pairbatch"
)

// verifyMultipleSignatures stands in for Prysm's call of that name, which takes keys that are
// already decoded, and says only whether all signatures are valid.
func verifyMultipleSignatures(verifier *pairbatch.Verifier, sigs [][]byte, msgs [][32]byte, pubKeys []*pairbatch.PublicKey) (bool, error) {
	if len(sigs) != len(pubKeys) || len(sigs) != len(msgs) {
		return false, errors.New("each signature needs one message and one key")
	}
	batch := pairbatch.NewBatch[*pairbatch.PublicKey, pairbatch.Compressed](verifier)
	for i, signature := range sigs {
		batch.Single(pubKeys[i], msgs[i][:], signature)
	}
	verdicts, err := verifier.Verify(batch)
	return verdicts.AllValid(), err
}

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

func Example_prysm() {
	context := must(pairbatch.NewContext(pairbatch.Options{}))
	defer context.Close()
	verifier := must(pairbatch.NewVerifier(context, pairbatch.Suite{}))
	defer verifier.Close()

	var keys, sigs [][]byte
	var msgs [][32]byte
	for _, vote := range must(pairbatch.Suite{}.Samples(1, 64, 3)) {
		keys, sigs = append(keys, vote.Key), append(sigs, vote.Signature)
		msgs = append(msgs, *(*[32]byte)(vote.Message))
	}
	pubKeys, verdicts, err := verifier.DecodeKeys(keys, pairbatch.Background)
	fmt.Println(verdicts.AllValid(), err)

	fmt.Println(verifyMultipleSignatures(verifier, sigs, msgs, pubKeys))
	msgs[7][0]++
	fmt.Println(verifyMultipleSignatures(verifier, sigs, msgs, pubKeys))
	// Output:
	// true <nil>
	// true <nil>
	// false <nil>
}
