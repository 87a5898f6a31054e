// What the files of the code generator share. Value N is `%vN.v`, a vector, and also `%vN.s` where all lanes agree.
//
// Code is written from templates, in which ';' ends a line and these stand for what the instruction has:
//   $a $b $c  its arguments      $r  its result      $0 to $9  temporaries      $n  its number      $p  its phase
//   $F $I $B $D  the float, integer, bool and double types      $T  the result's type      $W  the width
//   $f $i  the suffixes of intrinsics      #name  a constant of operations.c
// All are vectors or scalars, as `shape` says.
#pragma once

#include "device/cpu/jit/kernel.h"
#include "device/cpu/jit/phases.h"
#include "device/cpu/jit/read_groups.h"

typedef enum Shape { SCALAR, VECTOR } Shape;

typedef struct Codegen {
    Arena *arena;
    const IrProgram *program;
    const Variance *variance;
    const IrValue *ends;
    bool has_loops;
    const Phasing *phasing;
    const KernelTarget *target;
    Kernel *kernel;
    bool is_huge;                        // so that LLVM translates it without optimising
    Text heading;                        // with all the allocas, which must be in the first block
    Text entry, first_phase, body, *out; // `first_phase` goes before the body, in its loop
    const char *types[2][IR_F32 + 1], *doubles[2], *float_suffix[2], *int_suffix[2];

    IrValue value;
    Shape shape;
    LIST(IrValue) branches, loops;
    uint32_t phase;
    uint32_t written_in_entry, written_in_body; // instructions
    uint32_t loops_written, waiting_reads;      // the second, for the call that ends their group
    const char **names; // of each value, without its shape; a new one each time that it is loaded from memory
    bool *output_written;
} Codegen;

static inline const IrInst *current(const Codegen *codegen) {
    return ir_inst(codegen->program, codegen->value);
}

static inline IrValue arg(const Codegen *codegen, unsigned which) {
    return ir_arg(codegen->program, current(codegen), which);
}

static inline Shape shape_of(const Codegen *codegen, IrValue value) {
    return codegen->variance[value].varies ? VECTOR : SCALAR;
}

// assembly.c

void asm_expand(Codegen *codegen, const char *at);
// A template that is formatted first.
PRINTF_LIKE(2, 3) void asm_code(Codegen *codegen, const char *format, ...);
void asm_splat(Codegen *codegen, const char *name, IrType type);
void asm_define_constant(Codegen *codegen, const char *name, IrType type, Word word);
// A vector of constants: each lane's `(lane & keep) | set`.
const char *asm_lane_numbers(Codegen *codegen, unsigned keep, unsigned set);

// operations.c

void codegen_derivative(Codegen *codegen, unsigned step);
// The operands are $1, $2 and $3. LLVM merges the work that the two halves of a result share.
void codegen_double(Codegen *codegen);
void codegen_pure(Codegen *codegen);
void codegen_operation_constants(Codegen *codegen);

// control.c

// Without mask registers, LLVM would narrow and widen a vector of bools at each block's edge, so whole words are kept.
void asm_load_mask(Codegen *codegen, const char *name);
void asm_store_mask(Codegen *codegen, const char *name);
void codegen_if(Codegen *codegen);
void codegen_else(Codegen *codegen, bool is_empty);
void codegen_end_if(Codegen *codegen);
void codegen_break(Codegen *codegen);
void codegen_loop(Codegen *codegen);
void codegen_end_loop(Codegen *codegen);

// turns.c

// Takes the work of a LOOP's turn from `%turns`, and sets `%hasN` to what is left, where N is `opener`.
void asm_count_turn(Codegen *codegen, IrValue opener);
// At the start of the arm that an IF or an ELSE opens.
void asm_count_arm(Codegen *codegen, IrValue opener);
// Before and after each vector of a phase: sets `%turns` to what it may take, and then charges the caller's count.
void asm_grant_turns(Codegen *codegen);
void asm_charge_turns(Codegen *codegen);

// memory.c

void codegen_variable(Codegen *codegen);
// Defines `value` from the I32 `word`.
void asm_convert_word(Codegen *codegen, const char *word, IrValue value);
void codegen_load(Codegen *codegen);
// Stores `value` at $3.
void asm_store_word(Codegen *codegen, IrValue value, bool scattered);
void codegen_store(Codegen *codegen);
void codegen_uniform(Codegen *codegen);
void codegen_buffer(Codegen *codegen);
// Lanes write in their order.
void codegen_buffer_write(Codegen *codegen);

// streams.c

// Loads an argument that is an input, a component of a texel in scratch memory, or a value of an earlier phase.
void asm_recall_argument(Codegen *codegen, unsigned which);
void asm_store_at_home(Codegen *codegen);
void codegen_output(Codegen *codegen);
void codegen_discard(Codegen *codegen);
void asm_begin_phase(Codegen *codegen);
void asm_end_phase(Codegen *codegen);
// A read that ends a phase is for all lanes, through scratch memory. Any other is for this vector, through the stack,
// and shares a call with those like it that follow it directly.
void codegen_texture(Codegen *codegen);
