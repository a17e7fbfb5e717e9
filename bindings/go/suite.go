package pairbatch

// #include <stdlib.h>
// #include <pairbatch/pairbatch.h>
import "C"

// A Suite is what signers and verifiers agree on. Its zero value is Ethereum's.
type Suite struct {
	Curve         string // "bls12-381" is the default, and the only secure one
	Scheme        string // "basic", "aug" or "pop"; by default a standard tag's, or else "pop"
	KeysIn        string // "g1" or "g2"; by default a standard tag's, or else "g1"
	Tag           []byte // the domain separation tag of messages; by default the scheme's own
	ProofTag      []byte // the same, of proofs of possession
	AllowInsecure bool   // accepts a curve that is broken
}

// A Sample is a valid single claim, whose secret key is no secret.
type Sample struct{ Key, Message, Signature []byte }

// Samples makes claims from a seed, for tests. They share so many messages, or with 0 all differ.
func (s Suite) Samples(seed uint64, count, messages int) ([]Sample, error) {
	w, err := s.widths()
	if err != nil {
		return nil, err
	}
	keys, texts, signatures := make([]byte, count*int(w.key)), make([]byte, count*32), make([]byte, count*int(w.signature))
	err = s.call(func(suite *C.pairbatch_suite, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_sample_claims(suite, C.uint64_t(seed), C.size_t(count), C.size_t(messages),
			bufferOf(keys), bufferOf(texts), bufferOf(signatures), e)
	})
	if err != nil {
		return nil, err
	}
	samples := make([]Sample, count)
	ofTexts, ofSignatures := rowsOf(texts, 32), rowsOf(signatures, int(w.signature))
	for i, key := range rowsOf(keys, int(w.key)) {
		samples[i] = Sample{key, ofTexts[i], ofSignatures[i]}
	}
	return samples, nil
}

func (s Suite) curve() string {
	if s.Curve == "" {
		return "bls12-381"
	}
	return s.Curve
}

func (s Suite) widths() (C.pairbatch_widths, error) {
	w := C.pairbatch_widths{struct_size: C.sizeof_pairbatch_widths}
	err := s.call(func(suite *C.pairbatch_suite, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_suite_widths(suite, &w, e)
	})
	return w, err
}

func (s Suite) call(function func(*C.pairbatch_suite, *C.pairbatch_error) C.pairbatch_code) error {
	tag, proofTag := C.CBytes(s.Tag), C.CBytes(s.ProofTag)
	defer C.free(tag)
	defer C.free(proofTag)
	return call(func(names []*C.char, e *C.pairbatch_error) C.pairbatch_code {
		suite := C.pairbatch_suite{
			struct_size: C.sizeof_pairbatch_suite,
			curve:       names[0],
			scheme:      names[1],
			keys_in:     names[2],
			tag:         C.pairbatch_bytes{data: (*C.uint8_t)(tag), size: C.size_t(len(s.Tag))},
			proof_tag:   C.pairbatch_bytes{data: (*C.uint8_t)(proofTag), size: C.size_t(len(s.ProofTag))},
		}
		if s.AllowInsecure {
			suite.allow_insecure = 1
		}
		return function(&suite, e)
	}, s.curve(), s.Scheme, s.KeysIn)
}
