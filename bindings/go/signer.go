package pairbatch

// #include <pairbatch/pairbatch.h>
import "C"

import (
	"sync"
	"unsafe"
)

// A SecretKey cannot be read. It is kept out of Go's memory, swap and core files, and is wiped
// when it is closed.
type SecretKey struct{ handle *handle }

func newSecretKey(create func(*C.char, **C.pairbatch_secret_key, *C.pairbatch_error) C.pairbatch_code, name string) (*SecretKey, error) {
	var raw *C.pairbatch_secret_key
	err := call(func(names []*C.char, e *C.pairbatch_error) C.pairbatch_code { return create(names[0], &raw, e) }, name)
	if err != nil {
		return nil, err
	}
	free := func(raw unsafe.Pointer) { C.pairbatch_secret_key_free((*C.pairbatch_secret_key)(raw)) }
	return &SecretKey{own(unsafe.Pointer(raw), free)}, nil
}

// GenerateKey draws one from the system's random generator.
func GenerateKey(suite Suite) (*SecretKey, error) {
	return newSecretKey(func(curve *C.char, key **C.pairbatch_secret_key, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_secret_key_generate(curve, key, e)
	}, suite.curve())
}

// KeyFromBytes takes a big-endian integer.
func KeyFromBytes(suite Suite, secret []byte) (*SecretKey, error) {
	return newSecretKey(func(curve *C.char, key **C.pairbatch_secret_key, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_secret_key_from_bytes(curve, bytesOf(secret), key, e)
	}, suite.curve())
}

// KeyFromSeed derives one by EIP-2333, along a path such as "m/12381/3600/0/0/0".
func KeyFromSeed(seed []byte, path string) (*SecretKey, error) {
	return newSecretKey(func(path *C.char, key **C.pairbatch_secret_key, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_secret_key_from_seed(bytesOf(seed), path, key, e)
	}, path)
}

// LoadKeystore opens one of EIP-2335.
func LoadKeystore(path string, password []byte) (*SecretKey, error) {
	return newSecretKey(func(path *C.char, key **C.pairbatch_secret_key, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_secret_key_load_keystore(path, bytesOf(password), key, e)
	}, path)
}

// SaveKeystore writes one, but never over another file.
func (k *SecretKey) SaveKeystore(path string, password []byte) error {
	return k.handle.use(func(raw unsafe.Pointer) error {
		return call(func(names []*C.char, e *C.pairbatch_error) C.pairbatch_code {
			return C.pairbatch_secret_key_save_keystore((*C.pairbatch_secret_key)(raw), names[0], bytesOf(password), e)
		}, path)
	})
}

// Close wipes the key.
func (k *SecretKey) Close() { k.handle.close() }

// A Signer signs in constant time. Goroutines that share one take turns.
type Signer struct {
	turn   sync.Mutex
	handle *handle
	widths C.pairbatch_widths
}

// NewSigner makes one for a suite.
func NewSigner(suite Suite) (*Signer, error) {
	widths, err := suite.widths()
	if err != nil {
		return nil, err
	}
	var raw *C.pairbatch_signer
	err = suite.call(func(suite *C.pairbatch_suite, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_signer_new(suite, &raw, e)
	})
	if err != nil {
		return nil, err
	}
	free := func(raw unsafe.Pointer) { C.pairbatch_signer_free((*C.pairbatch_signer)(raw)) }
	return &Signer{handle: own(unsafe.Pointer(raw), free), widths: widths}, nil
}

// Close waits for a call that is under way.
func (s *Signer) Close() { s.handle.close() }

// PublicKey gives the one that goes with a secret key.
func (s *Signer) PublicKey(key *SecretKey) (Compressed, error) {
	return s.compute(key, s.widths.key, func(signer *C.pairbatch_signer, key *C.pairbatch_secret_key, to C.pairbatch_buffer, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_public_key(signer, key, to, e)
	})
}

// Sign always gives the same message the same signature.
func (s *Signer) Sign(key *SecretKey, message []byte) (Compressed, error) {
	return s.compute(key, s.widths.signature, func(signer *C.pairbatch_signer, key *C.pairbatch_secret_key, to C.pairbatch_buffer, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_sign(signer, key, stringsOf([][]byte{message}), to, e)
	})
}

// ProvePossession works only under the scheme "pop".
func (s *Signer) ProvePossession(key *SecretKey) (Compressed, error) {
	return s.compute(key, s.widths.signature, func(signer *C.pairbatch_signer, key *C.pairbatch_secret_key, to C.pairbatch_buffer, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_prove_possession(signer, key, to, e)
	})
}

func (s *Signer) compute(key *SecretKey, width C.size_t, function func(*C.pairbatch_signer, *C.pairbatch_secret_key, C.pairbatch_buffer, *C.pairbatch_error) C.pairbatch_code) (Compressed, error) {
	s.turn.Lock()
	defer s.turn.Unlock()
	point := make([]byte, width)
	err := s.handle.use(func(signer unsafe.Pointer) error {
		return key.handle.use(func(key unsafe.Pointer) error {
			return call(func(_ []*C.char, e *C.pairbatch_error) C.pairbatch_code {
				return function((*C.pairbatch_signer)(signer), (*C.pairbatch_secret_key)(key), bufferOf(point), e)
			})
		})
	})
	if err != nil {
		return nil, err
	}
	return point, nil
}
