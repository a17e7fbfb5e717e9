// Rate prints the package's rate, with the filling of its batch, beside that of the C function on
// ready arrays, which C itself times.
package main

// #include <time.h>
// #include <pairbatch/pairbatch.h>
//
// static pairbatch_verifier* verifier_in_c(void) {
//   const pairbatch_options options = {.struct_size = sizeof(options), .devices = "cpu", .threads = 1};
//   pairbatch_context* context = NULL;
//   pairbatch_verifier* verifier = NULL;
//   pairbatch_context_new(&options, &context, NULL);
//   pairbatch_verifier_new(context, NULL, &verifier, NULL);
//   pairbatch_context_free(context);
//   return verifier;
// }
//
// static double seconds_in_c(pairbatch_verifier* verifier, size_t count, const void* keys,
//                            const void* messages, const void* signatures, uint8_t* verdicts) {
//   const pairbatch_claim_arrays claims = {sizeof(claims), keys, 48, NULL, messages, 32, signatures, 96};
//   struct timespec start, end;
//   clock_gettime(CLOCK_MONOTONIC, &start);
//   pairbatch_verify_arrays(verifier, &claims, count, verdicts, NULL);
//   clock_gettime(CLOCK_MONOTONIC, &end);
//   return (end.tv_sec - start.tv_sec) + 1e-9 * (end.tv_nsec - start.tv_nsec);
// }
//
// #cgo pkg-config: pairbatch-static
import "C"

import (
	"bytes"
	"fmt"
	"log"
	"math"
	"time"
	"unsafe"

	"pairbatch"
)

func must[Value any](value Value, err error) Value {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func compare(count, messages, rounds int) {
	samples := must(pairbatch.Suite{}.Samples(1, count, messages))
	context := must(pairbatch.NewContext(pairbatch.Options{Devices: "cpu", Threads: 1}))
	verifier, direct := must(pairbatch.NewVerifier(context, pairbatch.Suite{})), C.verifier_in_c()
	var keys, texts, signatures []byte
	for _, each := range samples {
		keys, texts, signatures = append(keys, each.Key...), append(texts, each.Message...), append(signatures, each.Signature...)
	}
	inC, inGo, codes := math.Inf(1), math.Inf(1), make([]byte, count)
	for round := 0; round < rounds; round++ {
		inC = math.Min(inC, float64(C.seconds_in_c(direct, C.size_t(count), unsafe.Pointer(&keys[0]),
			unsafe.Pointer(&texts[0]), unsafe.Pointer(&signatures[0]), (*C.uint8_t)(&codes[0]))))
		start := time.Now()
		batch := pairbatch.NewBatch[pairbatch.Compressed, pairbatch.Compressed](verifier)
		for _, each := range samples {
			batch.Single(each.Key, each.Message, each.Signature)
		}
		areValid := must(verifier.Verify(batch)).AllValid()
		inGo = math.Min(inGo, time.Since(start).Seconds())
		if !areValid || !bytes.Equal(codes, make([]byte, count)) {
			log.Fatal("a valid claim was refused")
		}
	}
	fmt.Printf("%6d %9d %12.0f %13.0f %5.1f%%\n", count, messages, float64(count)/inC, float64(count)/inGo, 100*inC/inGo)
}

func main() {
	fmt.Println("claims  messages  C, claims/s  Go, claims/s  share")
	compare(1, 1, 2000)
	compare(64, 3, 400)
	compare(1024, 1, 40)
	compare(1024, 1024, 20)
}
