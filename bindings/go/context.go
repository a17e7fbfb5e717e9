package pairbatch

// #include <pairbatch/pairbatch.h>
import "C"

import (
	"time"
	"unsafe"
)

// Priority says what work pauses for what.
type Priority uint32

// Work pauses for work of a higher priority.
const (
	Background Priority = C.PAIRBATCH_BACKGROUND // such as old blocks
	Ordinary   Priority = C.PAIRBATCH_ORDINARY   // such as gossip; the zero value
	Urgent     Priority = C.PAIRBATCH_URGENT     // such as the newest block
)

// Options say how a Context computes. Each zero value lets the library choose.
type Options struct {
	Devices     string        // such as "cpu" or "cuda:0,cuda:1"; by default every GPU and the CPU
	Engine      string        // a name from `pairbatch devices`
	Threads     int           // on the CPU
	Batch       int           // claims in a full launch
	CheckRate   float64       // the share of results, from 0 to 1, that the reference recomputes
	LongestWait time.Duration // for a launch to fill
}

// A Context holds devices and their scheduler. Goroutines may share it.
type Context struct{ handle *handle }

// NewContext opens the devices.
func NewContext(options Options) (*Context, error) {
	var raw *C.pairbatch_context
	err := call(func(names []*C.char, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_context_new(&C.pairbatch_options{
			struct_size:     C.sizeof_pairbatch_options,
			devices:         names[0],
			engine:          names[1],
			threads:         C.size_t(options.Threads),
			batch:           C.size_t(options.Batch),
			check_rate:      C.double(options.CheckRate),
			longest_wait_ns: C.uint64_t(options.LongestWait),
		}, &raw, e)
	}, options.Devices, options.Engine)
	if err != nil {
		return nil, err
	}
	free := func(raw unsafe.Pointer) { C.pairbatch_context_free((*C.pairbatch_context)(raw)) }
	return &Context{own(unsafe.Pointer(raw), free)}, nil
}

// Close waits for calls that are under way. Verifiers keep the devices until they are closed too.
func (c *Context) Close() { c.handle.close() }

// Check runs the pairing check of EIP-2537 on "bls12-381", or of EIP-197 on "bn254".
func (c *Context) Check(curve string, inputs [][]byte, priority Priority) (Verdicts, error) {
	return judged(len(inputs), func(verdicts *C.uint8_t) error {
		return c.call(func(raw *C.pairbatch_context, names []*C.char, e *C.pairbatch_error) C.pairbatch_code {
			return C.pairbatch_check_arrays(raw, names[0], stringsOf(inputs), C.uint32_t(priority), verdicts, e)
		}, curve)
	})
}

// A Device is one that has been given work.
type Device struct {
	Name           string
	Records        uint64 // such as claims
	RetiredBecause string // empty while it works
	IsInDoubt      bool   // it gave a wrong value, so its earlier results may be wrong too
}

// Devices tells what each has done, and whether it has failed.
func (c *Context) Devices() ([]Device, error) {
	var found [64]C.pairbatch_device_statistics
	found[0].struct_size = C.sizeof_pairbatch_device_statistics
	count := C.size_t(len(found))
	err := c.call(func(raw *C.pairbatch_context, _ []*C.char, e *C.pairbatch_error) C.pairbatch_code {
		return C.pairbatch_list_device_statistics(raw, &found[0], &count, e)
	})
	var devices []Device
	for i := 0; err == nil && i < int(count) && i < len(found); i++ {
		each := found[i]
		devices = append(devices,
			Device{C.GoString(each.device), uint64(each.records), C.GoString(each.retired_because), each.is_in_doubt != 0})
	}
	return devices, err
}

func (c *Context) call(function func(*C.pairbatch_context, []*C.char, *C.pairbatch_error) C.pairbatch_code, names ...string) error {
	return c.handle.use(func(raw unsafe.Pointer) error {
		return call(func(names []*C.char, e *C.pairbatch_error) C.pairbatch_code {
			return function((*C.pairbatch_context)(raw), names, e)
		}, names...)
	})
}
