package pairbatch

// #include <pairbatch/pairbatch.h>
import "C"

import (
	"encoding/binary"
	"unsafe"
)

// A Groth16Verifier verifies proofs under one key. Goroutines may share it.
type Groth16Verifier struct{ handle *handle }

// A Groth16Proof has a proof as its prover wrote it, and its public inputs, big-endian.
type Groth16Proof struct {
	Proof  []byte
	Inputs [][32]byte
}

// Groth16Options are the command's. The zero value suits most.
type Groth16Options struct {
	Encoding      string // of binary proofs: "arkworks" or "compressed"; by default as the key is
	AllowInsecure bool   // accept a key under which anyone can forge proofs
}

// NewGroth16Verifier takes the contents of a key's file, of snarkjs, gnark or arkworks.
func NewGroth16Verifier(context *Context, key []byte, options Groth16Options) (*Groth16Verifier, error) {
	var allowInsecure C.uint32_t
	if options.AllowInsecure {
		allowInsecure = 1
	}
	var raw *C.pairbatch_groth16
	err := context.call(func(c *C.pairbatch_context, names []*C.char, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_groth16_new(c, bytesOf(key), names[0], allowInsecure, &raw, e)
	}, options.Encoding)
	if err != nil {
		return nil, err
	}
	free := func(raw unsafe.Pointer) { C.pairbatch_groth16_free((*C.pairbatch_groth16)(raw)) }
	return &Groth16Verifier{own(unsafe.Pointer(raw), free)}, nil
}

// Close waits for calls that are under way.
func (v *Groth16Verifier) Close() { v.handle.close() }

// Verify gives each proof the verdict that it would get alone.
func (v *Groth16Verifier) Verify(records []Groth16Proof, priority Priority) (Verdicts, error) {
	var proofs, inputs [][]byte
	for _, each := range records {
		proofs, inputs = append(proofs, each.Proof), append(inputs, flat(each.Inputs))
	}
	return judged(len(records), func(verdicts *C.uint8_t) error {
		return on(v.handle, func(raw unsafe.Pointer, e *C.pairbatch_error) C.pairbatch_code {
			return C.pairbatch_verify_groth16((*C.pairbatch_groth16)(raw), stringsOf(proofs), stringsOf(inputs), C.uint32_t(priority), verdicts, e)
		})
	})
}

// A KZGBatch has records of openings. Each is valid if all its openings are. The zero value is empty.
// It refers to the blobs and lists that it is given, until it has been verified.
type KZGBatch struct {
	kinds                               []byte
	commitments, proofs, places, values [][]byte
}

// Point adds that the committed polynomial is y at z.
func (b *KZGBatch) Point(commitment [48]byte, z, y [32]byte, proof [48]byte) {
	b.add(C.PAIRBATCH_KZG_POINTS, commitment[:], proof[:], z[:], y[:])
}

// Blob adds that the commitment is the blob's.
func (b *KZGBatch) Blob(blob []byte, commitment, proof [48]byte) {
	b.add(C.PAIRBATCH_KZG_BLOBS, commitment[:], proof[:], nil, blob)
}

// Cells adds cells of any blobs, such as one column, as one record.
func (b *KZGBatch) Cells(commitments [][48]byte, indices []uint64, cells [][2048]byte, proofs [][48]byte) {
	var places []byte
	for _, index := range indices {
		places = binary.BigEndian.AppendUint64(places, index)
	}
	b.add(C.PAIRBATCH_KZG_CELLS, flat(commitments), flat(proofs), places, flat(cells))
}

func (b *KZGBatch) add(kind byte, commitments, proofs, places, values []byte) {
	b.kinds = append(b.kinds, kind)
	b.commitments, b.proofs = append(b.commitments, commitments), append(b.proofs, proofs)
	b.places, b.values = append(b.places, places), append(b.values, values)
}

// A KZGVerifier verifies the proofs of EIP-4844 and EIP-7594. Goroutines may share it.
type KZGVerifier struct{ handle *handle }

// NewKZGVerifier takes the contents of a setup's file, or nil for that of Ethereum's mainnet.
func NewKZGVerifier(context *Context, setup []byte) (*KZGVerifier, error) {
	var raw *C.pairbatch_kzg
	err := context.call(func(c *C.pairbatch_context, _ []*C.char, e *C.pairbatch_error) C.pairbatch_code {
		if setup == nil {
			return C.pairbatch_kzg_new(c, &raw, e)
		}
		return C.pairbatch_kzg_with_setup(c, bytesOf(setup), &raw, e)
	})
	if err != nil {
		return nil, err
	}
	free := func(raw unsafe.Pointer) { C.pairbatch_kzg_free((*C.pairbatch_kzg)(raw)) }
	return &KZGVerifier{own(unsafe.Pointer(raw), free)}, nil
}

// Close waits for calls that are under way.
func (v *KZGVerifier) Close() { v.handle.close() }

// Verify gives each record the verdict that it would get alone.
func (v *KZGVerifier) Verify(batch *KZGBatch, priority Priority) (Verdicts, error) {
	records := C.pairbatch_kzg_arrays{
		kinds:       (*C.uint8_t)(start(batch.kinds)),
		commitments: stringsOf(batch.commitments),
		proofs:      stringsOf(batch.proofs),
		places:      stringsOf(batch.places),
		values:      stringsOf(batch.values),
	}
	return judged(len(batch.kinds), func(verdicts *C.uint8_t) error {
		return on(v.handle, func(raw unsafe.Pointer, e *C.pairbatch_error) C.pairbatch_code {
			return C.pairbatch_verify_kzg((*C.pairbatch_kzg)(raw), records, C.uint32_t(priority), verdicts, e)
		})
	})
}

// flat is the same memory, as bytes.
func flat[Item [32]byte | [48]byte | [2048]byte](items []Item) []byte {
	var one Item
	return unsafe.Slice((*byte)(start(items)), len(items)*len(one))
}
