package pairbatch

// #include <pairbatch/pairbatch.h>
//
// // Go may pass its pointers inside a struct, but not a pointer to that struct.
// static pairbatch_code verify(pairbatch_verifier* verifier, pairbatch_claim_arrays claims, size_t count,
//                              uint8_t* verdicts, pairbatch_buffer sum, pairbatch_error* error) {
//   return sum.size == 0 ? pairbatch_verify_arrays(verifier, &claims, count, verdicts, error)
//                        : pairbatch_verify_and_aggregate(verifier, &claims, count, verdicts, sum, error);
// }
import "C"

import "unsafe"

// A Verifier verifies claims under one suite. Goroutines may share it, and calls that overlap then
// share launches.
type Verifier struct {
	handle *handle
	widths C.pairbatch_widths
}

// NewVerifier makes one on a context's devices.
func NewVerifier(context *Context, suite Suite) (*Verifier, error) {
	widths, err := suite.widths()
	if err != nil {
		return nil, err
	}
	var raw *C.pairbatch_verifier
	err = context.handle.use(func(context unsafe.Pointer) error {
		return suite.call(func(suite *C.pairbatch_suite, e *C.pairbatch_error) C.pairbatch_code {
			return C.pairbatch_verifier_new((*C.pairbatch_context)(context), suite, &raw, e)
		})
	})
	if err != nil {
		return nil, err
	}
	free := func(raw unsafe.Pointer) { C.pairbatch_verifier_free((*C.pairbatch_verifier)(raw)) }
	return &Verifier{own(unsafe.Pointer(raw), free), widths}, nil
}

// Close waits for calls that are under way. Later ones give ErrClosed.
func (v *Verifier) Close() { v.handle.close() }

// Verify gives each claim the verdict that it would get alone.
func (v *Verifier) Verify(batch Claims) (Verdicts, error) { return v.verify(batch, nil) }

// VerifyAndAggregate also gives the sum of the valid claims' signatures, or nil if there are none.
func (v *Verifier) VerifyAndAggregate(batch Claims) (Verdicts, Compressed, error) {
	sum := make([]byte, v.widths.signature)
	verdicts, err := v.verify(batch, sum)
	for _, each := range verdicts {
		if each == Valid {
			return verdicts, sum, nil
		}
	}
	return verdicts, nil, err
}

// DecodeKeys gives keys to keep. One whose verdict is not Valid gives that to every claim it is in.
func (v *Verifier) DecodeKeys(keys [][]byte, priority Priority) ([]*PublicKey, Verdicts, error) {
	joined := make([]byte, len(keys)*int(v.widths.key_point))
	verdicts, err := v.judge(len(keys), func(raw *C.pairbatch_verifier, verdicts *C.uint8_t, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_decode_keys(raw, stringsOf(keys), C.uint32_t(priority), bufferOf(joined), verdicts, e)
	})
	return pointsOf[PublicKey](joined, verdicts), verdicts, err
}

// DecodeSignatures is the same for signatures.
func (v *Verifier) DecodeSignatures(signatures [][]byte, priority Priority) ([]*Signature, Verdicts, error) {
	joined := make([]byte, len(signatures)*int(v.widths.signature_point))
	verdicts, err := v.judge(len(signatures), func(raw *C.pairbatch_verifier, verdicts *C.uint8_t, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_decode_signatures(raw, stringsOf(signatures), C.uint32_t(priority), bufferOf(joined), verdicts, e)
	})
	return pointsOf[Signature](joined, verdicts), verdicts, err
}

// Aggregate sums one or more signatures.
func (v *Verifier) Aggregate(signatures []*Signature) (Compressed, error) {
	points := rows{width: int(v.widths.signature_point)}
	for _, each := range signatures {
		points.add(each)
	}
	sum := make([]byte, v.widths.signature)
	err := v.call(func(raw *C.pairbatch_verifier, _ []*C.char, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_aggregate(raw, bytesOf(points.joined), bufferOf(sum), e)
	})
	if err != nil {
		return nil, err
	}
	return sum, nil
}

// LoadKeys validates keys in the background of other work, and adds them to the table. A bad key
// takes its index too. Nothing is added unless the first would get that index, which KeyCount gives.
//
// There is a proof of possession for each key, where an empty one is absent, or there are none.
func (v *Verifier) LoadKeys(first KeyIndex, keys, proofs [][]byte) (Verdicts, error) {
	expected := C.size_t(first)
	return v.judge(len(keys), func(raw *C.pairbatch_verifier, verdicts *C.uint8_t, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_load_key_arrays(raw, stringsOf(keys), stringsOf(proofs), &expected, nil, verdicts, e)
	})
}

// KeyCount gives the index that the next key will get.
func (v *Verifier) KeyCount() (KeyIndex, error) {
	var count C.size_t
	err := v.call(func(raw *C.pairbatch_verifier, _ []*C.char, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_count_keys(raw, &count, e)
	})
	return KeyIndex(count), err
}

// SaveKeys writes the table to a new file, as `pairbatch keys` does.
func (v *Verifier) SaveKeys(path string) error {
	return v.call(func(raw *C.pairbatch_verifier, names []*C.char, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_save_keys(raw, names[0], e)
	}, path)
}

// OpenKeys maps such a file, before any key is loaded. Later keys are appended to it, if they may be.
func (v *Verifier) OpenKeys(path string, mayAppend bool) error {
	var flag C.int
	if mayAppend {
		flag = 1
	}
	return v.call(func(raw *C.pairbatch_verifier, names []*C.char, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_open_keys(raw, names[0], flag, e)
	}, path)
}

func (v *Verifier) verify(batch Claims, sum []byte) (Verdicts, error) {
	arrays, count := batch.arrays()
	return v.judge(count, func(raw *C.pairbatch_verifier, verdicts *C.uint8_t, e *C.pairbatch_error) C.pairbatch_code {
		return C.verify(raw, arrays, C.size_t(count), verdicts, bufferOf(sum), e)
	})
}

func (v *Verifier) judge(count int, function func(*C.pairbatch_verifier, *C.uint8_t, *C.pairbatch_error) C.pairbatch_code) (Verdicts, error) {
	return judged(count, func(verdicts *C.uint8_t) error {
		return v.call(func(raw *C.pairbatch_verifier, _ []*C.char, e *C.pairbatch_error) C.pairbatch_code {
			return function(raw, verdicts, e)
		})
	})
}

func (v *Verifier) call(function func(*C.pairbatch_verifier, []*C.char, *C.pairbatch_error) C.pairbatch_code, names ...string) error {
	return v.handle.use(func(raw unsafe.Pointer) error {
		return call(func(names []*C.char, e *C.pairbatch_error) C.pairbatch_code {
			return function((*C.pairbatch_verifier)(raw), names, e)
		}, names...)
	})
}

func pointsOf[Point ~struct{ row []byte }](joined []byte, verdicts Verdicts) []*Point {
	if len(verdicts) == 0 {
		return nil
	}
	points := make([]*Point, len(verdicts))
	for i, row := range rowsOf(joined, len(joined)/len(verdicts)) {
		points[i] = &Point{row}
	}
	return points
}
