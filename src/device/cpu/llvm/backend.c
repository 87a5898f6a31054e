// Has LLVM parse a kernel's assembly and write its object, in a context of its own so that threads share nothing.
#include "device/cpu/llvm/backend.h"

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <pthread.h>
#include <string.h>

// The IR arrives optimised. These only turn variables into registers and fold the splats of constants.
#define PASSES "sroa,early-cse"

__attribute__((visibility("default"))) BackendFunction penumbra_llvm_compile;

static LLVMErrorRef run_passes(LLVMModuleRef module, LLVMTargetMachineRef machine) {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(module, PASSES, machine, options);
    LLVMDisposePassBuilderOptions(options);
    return error;
}

static void start_llvm(void) {
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
    // The first passes make a lock, and publish it by an atomic that ThreadSanitizer cannot see inside LLVM.
    LLVMContextRef context = LLVMContextCreate();
    LLVMErrorRef error = run_passes(LLVMModuleCreateWithNameInContext("", context), NULL);
    if (error) LLVMConsumeError(error);
    LLVMContextDispose(context);
}

static void release_message(void *message) {
    LLVMDisposeMessage(message);
}

static void release_buffer(void *buffer) {
    LLVMDisposeMemoryBuffer(buffer);
}

static BackendResult failure(char *message) {
    return (BackendResult){message, strlen(message), false, release_message, message};
}

static BackendResult emit(LLVMModuleRef module, LLVMTargetMachineRef machine) {
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
    LLVMSetModuleDataLayout(module, layout);
    LLVMDisposeTargetData(layout);

    LLVMErrorRef error = run_passes(module, machine);
    if (error) {
        LLVMConsumeError(error);
        return failure(LLVMCreateMessage("LLVM lacks one of the passes " PASSES));
    }
    char *message = NULL;
    LLVMMemoryBufferRef object;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMObjectFile, &message, &object))
        return failure(message);
    return (BackendResult){LLVMGetBufferStart(object), LLVMGetBufferSize(object), true, release_buffer, object};
}

// A huge kernel asks to be left as it is.
static bool is_to_be_optimised(LLVMModuleRef module) {
    unsigned optnone = LLVMGetEnumAttributeKindForName("optnone", strlen("optnone"));
    return !LLVMGetEnumAttributeAtIndex(LLVMGetNamedFunction(module, "kernel"), LLVMAttributeFunctionIndex, optnone);
}

static BackendResult compile_module(LLVMModuleRef module) {
    LLVMTargetRef target;
    char *message = NULL;
    if (LLVMGetTargetFromTriple(LLVM_HOST_TRIPLE, &target, &message)) return failure(message);
    LLVMSetTarget(module, LLVM_HOST_TRIPLE);
    LLVMCodeGenOptLevel level = is_to_be_optimised(module) ? LLVMCodeGenLevelLess : LLVMCodeGenLevelNone;
    // The function's own attributes name the processor.
    LLVMTargetMachineRef machine =
        LLVMCreateTargetMachine(target, LLVM_HOST_TRIPLE, "", "", level, LLVMRelocPIC, LLVMCodeModelSmall);
    BackendResult result = emit(module, machine);
    LLVMDisposeTargetMachine(machine);
    return result;
}

// The size of the stack is all that a kernel asks to be warned of.
static void hear(LLVMDiagnosticInfoRef diagnostic, void *was_warned) {
    *(bool *)was_warned |= LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSWarning;
}

BackendResult penumbra_llvm_compile(const char *assembly, size_t size) {
    static pthread_once_t started = PTHREAD_ONCE_INIT;
    pthread_once(&started, start_llvm);
    LLVMContextRef context = LLVMContextCreate();
    bool was_warned = false;
    LLVMContextSetDiagnosticHandler(context, hear, &was_warned);
    LLVMMemoryBufferRef text = LLVMCreateMemoryBufferWithMemoryRange(assembly, size, "kernel", true);
    LLVMModuleRef module;
    char *message = NULL;
    // The parser takes the buffer, and the context the module.
    BackendResult result =
        LLVMParseIRInContext(context, text, &module, &message) ? failure(message) : compile_module(module);
    LLVMContextDispose(context);
    result.needs_too_much_stack = was_warned;
    return result;
}
