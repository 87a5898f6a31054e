// The state of one stage's way to SPIR-V, and the parts that emit.c hands instructions to.
// An I32 is a signed integer in SPIR-V, and is cast where an instruction or a variable wants the other kind.
#pragma once

#include "spirv/layout.h"
#include "spirv/writer.h"

typedef struct Ports Ports;

// A scalar; or, with a width of two or more, one component of a vector of floats.
typedef struct Lane {
    SpirvId id;
    uint8_t width, index;
} Lane;

typedef struct ValueState {
    Lane lane;    // none for a constant or a fixed uniform, which are made where they are used
    uint8_t uses; // up to two
    uint8_t step; // while its run of arithmetic is emitted: from 1, the length of its chain of operands there
} ValueState;

typedef struct Emitter {
    SpirvWriter *writer;
    Arena *arena;
    const SpirvLayout *layout;
    const SpirvStage *stage;
    const IrProgram *program;
    ValueState *values;
    SpirvId *resources; // the variable of each of the layout's, once it is used
    SpirvId *shared;    // likewise, by the program's buffers
    Ports *ports;
    SpirvModule *module;
} Emitter;

static inline bool emits_for(const Emitter *emitter, SpirvDialect dialect) {
    return emitter->layout->dialect == dialect;
}

static inline void need_level(Emitter *emitter, SpirvLevel level) {
    emitter->module->level = MAX(emitter->module->level, level);
}

static inline IrScalar scalar_of_type(IrType type) {
    return type == IR_F32 ? IR_SCALAR_FLOAT : type == IR_BOOL ? IR_SCALAR_BOOL : IR_SCALAR_INT;
}

// SPIR-V has no bools in memory that is shared with others.
static inline IrScalar stored_scalar(IrScalar scalar) {
    return scalar == IR_SCALAR_BOOL ? IR_SCALAR_INT : scalar;
}

static inline const IrInst *argument_inst(const Emitter *emitter, const IrInst *inst, unsigned which) {
    return ir_inst(emitter->program, ir_arg(emitter->program, inst, which));
}

// emit.c

SpirvId id_of_value(Emitter *emitter, IrValue value);
// None where the instruction has no such argument.
SpirvId id_of_argument(Emitter *emitter, const IrInst *inst, unsigned which);
// The argument's bits as another scalar.
SpirvId argument_as(Emitter *emitter, const IrInst *inst, unsigned which, IrScalar scalar);

// An index that is safe to use, and whether it is the one that was asked for; none where that is certain.
typedef struct Bounded {
    SpirvId index, is_inside;
} Bounded;

Bounded bound_index(Emitter *emitter, SpirvId index, SpirvId length);
Bounded bound_argument(Emitter *emitter, const IrInst *inst, unsigned which, uint32_t length);
SpirvId zero_unless(Emitter *emitter, SpirvId is_inside, IrScalar scalar, SpirvId value);
// Nothing happens between these two unless `is_inside`, which may be none.
SpirvId begin_guard(Emitter *emitter, SpirvId is_inside);
void end_guard(Emitter *emitter, SpirvId guard);

// modes.c

void declare_modes(Emitter *emitter);

// operations.c

// Whether it takes and gives only floats, and SPIR-V has it for vectors.
bool is_float_operation(IrOp op);
SpirvId emit_float_operation(Emitter *emitter, IrOp op, uint32_t width, SpirvId a, SpirvId b);
// For the other pure operations.
SpirvId emit_operation(Emitter *emitter, const IrInst *inst);
SpirvId emit_derivative(Emitter *emitter, const IrInst *inst);

// vectors.c

// Emits the pure instruction and the rest of its expression. Returns the last value that it has dealt with.
IrValue emit_arithmetic(Emitter *emitter, IrValue first);
SpirvId gather_floats(Emitter *emitter, const IrValue *values, uint32_t count);
void name_result(Emitter *emitter, const IrInst *inst, SpirvId id);

// doubles.c

SpirvId emit_double(Emitter *emitter, const IrInst *inst);

// ports.c

void begin_ports(Emitter *emitter);
Lane emit_input(Emitter *emitter, const IrInst *inst);
void emit_output(Emitter *emitter, const IrInst *inst);
// Hands the outputs on: at the end, or for a geometry stage before each vertex.
void flush_outputs(Emitter *emitter);

// memory.c

// Declares the resource's variable, and binds it.
SpirvId declare_resource(Emitter *emitter, const SpirvResource *resource, SpvStorageClass storage, SpirvId type);
// Whether it reads a uniform at a place that is known.
bool is_fixed_uniform(const Emitter *emitter, const IrInst *inst);
// If the values are such reads of floats from one vector, loads that.
bool load_uniform_lanes(Emitter *emitter, const IrValue *values, uint32_t count, Lane *lanes);
SpirvId emit_uniform(Emitter *emitter, const IrInst *inst);
SpirvId emit_buffer_operation(Emitter *emitter, const IrInst *inst);
// For the last three arguments of `inst`.
SpirvId emit_atomic(Emitter *emitter, const IrInst *inst, SpirvId pointer, IrScalar scalar, SpvScope scope);
void emit_barrier(Emitter *emitter, IrBarrier barrier);

// textures.c

SpirvId emit_texture_read(Emitter *emitter, const IrInst *inst);
SpirvId emit_image_operation(Emitter *emitter, const IrInst *inst);
Lane emit_extract(Emitter *emitter, const IrInst *inst);
