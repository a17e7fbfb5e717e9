package pairbatch_test

import (
	"bytes"
	"os"
	"testing"

	. "pairbatch"
)

func TestEachSumIsRightOrNamesItsFault(t *testing.T) {
	group := must(NewGroup(shared, "bn254", "g1"))
	defer group.Close()
	generator := [32]byte{0: 0x80, 31: 1}
	points := must(group.Decompress(append(bytes.Repeat(generator[:], 3), bytes.Repeat([]byte{0xff}, 32)...)))
	scalars := [128]byte{31: 2, 63: 3, 95: 5, 127: 1}
	sums := must(group.Compress(must(group.MSM(points.Bytes, scalars[:], []uint{2, 1, 1}, Ordinary)).Bytes))
	expect(t, must(sums.At(0)), must(sums.At(1)))
	expect(t, bytes.Equal(must(sums.At(0)), generator[:]), false)
	_, err := sums.At(2)
	expect(t, err != nil, true)
	_, err = group.MSM(points.Bytes, scalars[:], []uint{5}, Ordinary)
	expectError(t, err, ErrInvalidArgument)
}

func TestEachGroth16ProofHasItsOwnVerdict(t *testing.T) {
	key := must(os.ReadFile("../../tests/data/groth16/verification_key.json"))
	proof := must(os.ReadFile("../../tests/data/groth16/proof.json"))
	verifier := must(NewGroth16Verifier(shared, key, Groth16Options{}))
	defer verifier.Close()
	right, wrong := [][32]byte{{31: 33}}, [][32]byte{{31: 34}}
	records := []Groth16Proof{{Proof: proof, Inputs: right}, {Proof: proof, Inputs: wrong}, {Proof: proof}, {Inputs: right}}
	expect(t, must(verifier.Verify(records, Urgent)), Verdicts{Valid, Mismatch, WrongInputCount, ProofMalformed})
	_, err := NewGroth16Verifier(shared, proof, Groth16Options{})
	expectError(t, err, ErrInvalidArgument)
}

func TestTheZeroPolynomialOpensOnlyToZero(t *testing.T) {
	identity := [48]byte{0xc0}
	var batch KZGBatch
	for _, last := range []byte{0, 1} {
		batch.Point(identity, [32]byte{31: 9}, [32]byte{31: last}, identity)
		batch.Blob(append(make([]byte, 131071), last), identity, identity)
		batch.Cells([][48]byte{identity}, []uint64{127}, [][2048]byte{{2047: last}}, [][48]byte{identity})
	}
	verifier := must(NewKZGVerifier(shared, nil))
	defer verifier.Close()
	expect(t, must(verifier.Verify(&batch, Ordinary)), Verdicts{Valid, Valid, Valid, Mismatch, Mismatch, Mismatch})
	_, err := NewKZGVerifier(shared, []byte{})
	expectError(t, err, ErrInvalidArgument)
}
