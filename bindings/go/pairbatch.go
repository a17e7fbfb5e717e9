// Package pairbatch verifies batches of BLS signatures, Groth16 proofs and KZG openings, on CPUs and GPUs.
//
// Open one [Context], make a [Verifier] from it, and share that among goroutines. Put claims in a
// [Batch], and each gets its own [Verdict]. An error means that a whole call failed, and says
// nothing of validity.
package pairbatch

// #cgo pkg-config: pairbatch-static
// #include <stdlib.h>
// #include <pairbatch/pairbatch.h>
import "C"

import (
	"errors"
	"runtime"
	"strings"
	"sync"
	"unsafe"
)

// Every error from the library wraps one of these.
var (
	ErrInvalidArgument   = errors.New("pairbatch: invalid argument")
	ErrDeviceUnavailable = errors.New("pairbatch: device unavailable")
	ErrDeviceFailed      = errors.New("pairbatch: device failed")
	ErrWrongResult       = errors.New("pairbatch: a device gave a wrong result")
	ErrClosed            = errors.New("pairbatch: already closed")
	ErrOther             = errors.New("pairbatch: failed")
)

type failure struct {
	kind    error
	message string
}

func (f *failure) Error() string { return "pairbatch: " + f.message }
func (f *failure) Unwrap() error { return f.kind }

func invalid(message string) error { return &failure{ErrInvalidArgument, message} }

// call runs a function of the C API, which may use these names until it returns.
func call(function func(names []*C.char, e *C.pairbatch_error) C.pairbatch_code, names ...string) error {
	inC := make([]*C.char, len(names))
	for i, name := range names {
		if strings.ContainsRune(name, 0) {
			return invalid("a name has a zero byte")
		}
		inC[i] = C.CString(name)
		defer C.free(unsafe.Pointer(inC[i]))
	}
	var e C.pairbatch_error
	kind := ErrOther
	switch function(inC, &e) {
	case C.PAIRBATCH_OK:
		return nil
	case C.PAIRBATCH_INVALID_ARGUMENT:
		kind = ErrInvalidArgument
	case C.PAIRBATCH_DEVICE_UNAVAILABLE:
		kind = ErrDeviceUnavailable
	case C.PAIRBATCH_DEVICE_FAILED:
		kind = ErrDeviceFailed
	case C.PAIRBATCH_WRONG_RESULT:
		kind = ErrWrongResult
	}
	return &failure{kind, C.GoString(&e.message[0])}
}

// A handle owns something that the C API made. It is never freed under a call that uses it.
type handle struct {
	mutex sync.RWMutex
	raw   unsafe.Pointer
	free  func(unsafe.Pointer)
}

func own(raw unsafe.Pointer, free func(unsafe.Pointer)) *handle {
	h := &handle{raw: raw, free: free}
	runtime.SetFinalizer(h, (*handle).close)
	return h
}

func (h *handle) use(with func(raw unsafe.Pointer) error) error {
	if h == nil {
		return ErrClosed
	}
	h.mutex.RLock()
	defer h.mutex.RUnlock()
	if h.raw == nil {
		return ErrClosed
	}
	return with(h.raw)
}

func (h *handle) close() {
	if h == nil {
		return
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.free(h.raw)
	h.raw = nil
}

// on runs a function of the C API on what a handle owns.
func on(h *handle, function func(unsafe.Pointer, *C.pairbatch_error) C.pairbatch_code) error {
	return h.use(func(raw unsafe.Pointer) error {
		return call(func(_ []*C.char, e *C.pairbatch_error) C.pairbatch_code { return function(raw, e) })
	})
}

func start[Item any](items []Item) unsafe.Pointer {
	if len(items) == 0 {
		return nil
	}
	return unsafe.Pointer(&items[0])
}

func bytesOf(data []byte) C.pairbatch_bytes {
	return C.pairbatch_bytes{data: (*C.uint8_t)(start(data)), size: C.size_t(len(data))}
}

func bufferOf(data []byte) C.pairbatch_buffer {
	return C.pairbatch_buffer{data: (*C.uint8_t)(start(data)), size: C.size_t(len(data))}
}

// stringsOf joins them, since C may not be given a pointer to Go's pointers.
func stringsOf(all [][]byte) C.pairbatch_strings {
	var joined []byte
	offsets := make([]uint64, 1, len(all)+1)
	for _, each := range all {
		joined = append(joined, each...)
		offsets = append(offsets, uint64(len(joined)))
	}
	return C.pairbatch_strings{
		data:    (*C.uint8_t)(start(joined)),
		count:   C.size_t(len(all)),
		offsets: (*C.uint64_t)(start(offsets)),
	}
}

func rowsOf(joined []byte, width int) [][]byte {
	rows := make([][]byte, len(joined)/width)
	for i := range rows {
		rows[i] = joined[i*width : (i+1)*width : (i+1)*width]
	}
	return rows
}
