// The one function of the module that holds LLVM. It is loaded only when the cache lacks a kernel.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define BACKEND_MODULE "libpenumbra-llvm.so"
#define BACKEND_FUNCTION "penumbra_llvm_compile"

typedef struct BackendResult {
    const char *bytes; // an ELF object, or the cause of failure
    size_t size;
    bool succeeded;
    void (*release)(void *owner);
    void *owner;
    bool needs_too_much_stack; // more than the function's "warn-stack-size", so it must not be run
} BackendResult;

// `assembly` is followed by a NUL. Any thread may call this.
typedef BackendResult BackendFunction(const char *assembly, size_t size);
