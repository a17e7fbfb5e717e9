package pairbatch_test

import (
	"bytes"
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"reflect"
	"sync"
	"syscall"
	"testing"

	. "pairbatch"
)

var shared = must(NewContext(Options{Devices: "cpu"}))

func newVerifier(t *testing.T) *Verifier {
	verifier := must(NewVerifier(shared, Suite{}))
	t.Cleanup(verifier.Close)
	return verifier
}

func expect(t *testing.T, found any, wanted any) {
	t.Helper()
	if !reflect.DeepEqual(found, wanted) {
		t.Errorf("found %v, wanted %v", found, wanted)
	}
}

func expectError(t *testing.T, found, wanted error) {
	t.Helper()
	if !errors.Is(found, wanted) {
		t.Errorf("found %v, wanted %v", found, wanted)
	}
}

func TestABadClaimFailsAloneWhateverItsLengths(t *testing.T) {
	verifier, vote := newVerifier(t), must(Suite{}.Samples(1, 1, 1))[0]
	batch := NewBatch[Compressed, Compressed](verifier)
	batch.Single(vote.Key[1:], vote.Message, vote.Signature)
	batch.Single(vote.Key, vote.Message, nil)
	batch.Single(vote.Key, nil, vote.Signature)
	batch.Aggregate([]Compressed{vote.Key}, nil, vote.Signature)
	batch.Single(vote.Key, vote.Message, vote.Signature)
	expect(t, must(verifier.Verify(batch)), Verdicts{KeyMalformed, SignatureMalformed, Mismatch, WrongCounts, Valid})
}

func TestNothingIsValidByDefault(t *testing.T) {
	verifier := newVerifier(t)
	expect(t, must(verifier.Verify(NewBatch[KeyIndex, Compressed](verifier))).AllValid(), false)
	expect(t, make(Verdicts, 1).AllValid(), false)
	expect(t, NoVerdict.Name(), "no_verdict")
	expect(t, KeyOffCurve.String(), "a key is not on the curve")
}

func TestOnlyASyncAggregateMayHaveNoKeys(t *testing.T) {
	verifier, identity := newVerifier(t), append([]byte{0xc0}, make([]byte, 95)...)
	batch := NewBatch[*PublicKey, Compressed](verifier)
	batch.SyncAggregate(nil, nil, identity)
	batch.FastAggregate(nil, nil, identity)
	batch.SyncAggregate([]*PublicKey{nil}, nil, identity)
	expect(t, must(verifier.Verify(batch)), Verdicts{Valid, WrongCounts, KeyMalformed})
}

func TestDecodedPointsServeEveryGoroutineAndSumAsTheValidClaimsDo(t *testing.T) {
	verifier, votes := newVerifier(t), must(Suite{}.Samples(2, 3, 0))
	keys, verdicts, err := verifier.DecodeKeys([][]byte{votes[0].Key, votes[1].Key, {1}}, Ordinary)
	expectError(t, err, nil)
	expect(t, verdicts, Verdicts{Valid, Valid, KeyMalformed})
	signatures, _, err := verifier.DecodeSignatures([][]byte{votes[0].Signature, votes[1].Signature, votes[2].Signature}, Urgent)
	expectError(t, err, nil)
	batch := NewBatch[*PublicKey, *Signature](verifier)
	for i, vote := range votes {
		batch.Single(keys[i], vote.Message, signatures[i])
	}
	sum := must(verifier.Aggregate(signatures[:2]))
	var group sync.WaitGroup
	for i := 0; i < 8; i++ {
		group.Add(1)
		go func() {
			defer group.Done()
			verdicts, found, err := verifier.VerifyAndAggregate(batch)
			expect(t, []any{verdicts, found, err}, []any{Verdicts{Valid, Valid, KeyMalformed}, sum, nil})
		}()
	}
	group.Wait()
	whole := NewBatch[*PublicKey, Compressed](verifier)
	whole.Aggregate(keys[:2], [][]byte{votes[0].Message, votes[1].Message}, sum)
	expect(t, must(verifier.Verify(whole)), Verdicts{Valid})
}

func TestASavedTableGrowsUnderItsReaderAndRemembersProofs(t *testing.T) {
	reader, writer, path := newVerifier(t), newVerifier(t), filepath.Join(t.TempDir(), "table")
	signer, secret := must(NewSigner(Suite{})), must(GenerateKey(Suite{}))
	key, proof := must(signer.PublicKey(secret)), must(signer.ProvePossession(secret))
	expectError(t, newVerifier(t).SaveKeys(path), nil)
	expectError(t, reader.OpenKeys(path, false), nil)
	expectError(t, writer.OpenKeys(path, true), nil)
	expect(t, must(writer.LoadKeys(0, [][]byte{key, key}, [][]byte{proof, nil})), Verdicts{Valid, Valid})
	_, err := writer.LoadKeys(0, [][]byte{key}, nil)
	expectError(t, err, ErrInvalidArgument)
	expect(t, must(reader.KeyCount()), KeyIndex(2))

	signature := must(signer.Sign(secret, []byte("root")))
	twice, _, _ := reader.DecodeSignatures([][]byte{signature, signature}, Ordinary)
	batch := NewBatch[KeyIndex, Compressed](reader)
	batch.RequiresProofs = true
	for second := KeyIndex(0); second < 3; second++ {
		batch.FastAggregate([]KeyIndex{0, second}, []byte("root"), must(reader.Aggregate(twice)))
	}
	batch.Possession(1, proof)
	expect(t, must(reader.Verify(batch)), Verdicts{Valid, ProofMissing, KeyUnknown, Valid})
}

func TestADerivedKeyComesBackFromItsKeystore(t *testing.T) {
	signer, path := must(NewSigner(Suite{})), filepath.Join(t.TempDir(), "keystore")
	secret := must(KeyFromSeed(bytes.Repeat([]byte{7}, 32), "m/12381/3600/0/0/0"))
	expectError(t, secret.SaveKeystore(path, []byte("pässword")), nil)
	expect(t, must(signer.PublicKey(must(LoadKeystore(path, []byte("pässword"))))), must(signer.PublicKey(secret)))
	_, err := KeyFromBytes(Suite{}, make([]byte, 32))
	expectError(t, err, ErrInvalidArgument)
	secret.Close()
	_, err = signer.PublicKey(secret)
	expectError(t, err, ErrClosed)
}

func TestAVerifierOutlivesItsContextAndFailsOnceClosed(t *testing.T) {
	context := must(NewContext(Options{Devices: "cpu"}))
	verifier, vote := must(NewVerifier(context, Suite{})), must(Suite{}.Samples(1, 1, 1))[0]
	expect(t, must(context.Check("bn254", [][]byte{make([]byte, 192), {1}}, Urgent)), Verdicts{Valid, WrongLength})
	expect(t, must(context.Devices()), []Device{{Name: "cpu", Records: 2}})
	context.Close()
	batch := NewBatch[Compressed, Compressed](verifier)
	batch.Single(vote.Key, vote.Message, vote.Signature)
	expect(t, must(verifier.Verify(batch)), Verdicts{Valid})
	verifier.Close()
	verifier.Close()
	verdicts, err := verifier.Verify(batch)
	expectError(t, err, ErrClosed)
	expect(t, verdicts.AllValid(), false)
}

// Looking for GPUs loads drivers, some of which install signal handlers of their own.
func TestTheProgramKeepsItsSignals(t *testing.T) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGUSR1)
	must(NewVerifier(must(NewContext(Options{})), Suite{})).Close()
	expectError(t, syscall.Kill(os.Getpid(), syscall.SIGUSR1), nil)
	expect(t, <-signals, os.Signal(syscall.SIGUSR1))
}
