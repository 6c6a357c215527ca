package main

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/random.h>

#include "pqsb_module.h"

// Verifying draws nothing, but a library may when it is opened.
static void draw(uint8_t* out, size_t length) {
  for (size_t i = 0; i < length; ++i) {
    if (getrandom(out + i, 1, 0) != 1) abort();
  }
}

static const char* open_scheme(const char* module, const char* algorithm, pqsb_scheme* scheme) {
  void* library = dlopen(module, RTLD_NOW | RTLD_LOCAL);
  __typeof__(pqsb_open)* open = library ? dlsym(library, "pqsb_open") : NULL;
  return open ? open(PQSB_ABI_VERSION, algorithm, draw, scheme) : dlerror();
}

static int verifies(const pqsb_scheme* scheme, const uint8_t* transaction, size_t bytes, size_t body_bytes) {
  const size_t before = scheme->public_key_bytes + body_bytes;
  return bytes > before && scheme->verify(scheme->context, transaction + before, bytes - before,
                                          transaction + scheme->public_key_bytes, body_bytes,
                                          transaction) == PQSB_OK;
}
*/
import "C"

import (
	"fmt"
	"unsafe"
)

// A transaction is its sender's key, a body of this size, and a signature on the body.
// workloads/network.cpp writes them.
const bodyBytes = 96

type scheme struct {
	keyBytes int
	verifies func(transaction []byte) bool
}

func openScheme(module, algorithm string) (scheme, error) {
	// The module may keep these until the process ends.
	opened := (*C.pqsb_scheme)(C.calloc(1, C.sizeof_pqsb_scheme))
	if refusal := C.open_scheme(C.CString(module), C.CString(algorithm), opened); refusal != nil {
		return scheme{}, fmt.Errorf("the module does not open: %s", C.GoString(refusal))
	}
	return scheme{int(opened.public_key_bytes), func(transaction []byte) bool {
		start := (*C.uint8_t)(unsafe.Pointer(unsafe.SliceData(transaction)))
		return C.verifies(opened, start, C.size_t(len(transaction)), bodyBytes) != 0
	}}, nil
}

// What its sender signed, with the key. The transaction must have verified.
func (s scheme) signedPart(transaction []byte) []byte {
	return transaction[:s.keyBytes+bodyBytes]
}
