// Turns what only some stages have (vertex numbers, emitted vertices, lanes that must not write) into plain streams.
#include "device/cpu/lower.h"

#include "ir/rewrite.h"

typedef struct Lowering {
    IrRewrite rewrite;
    IrBuilder *builder;
    const IrProgram *stage;
    IrValue is_live, row, starts_strip; // variables
} Lowering;

static IrValue load(const Lowering *lowering, IrType type, IrValue variable) {
    return ir_load(lowering->builder, type, variable, ir_int(lowering->builder, 0));
}

static void store(const Lowering *lowering, IrValue variable, IrValue value) {
    ir_store(lowering->builder, variable, ir_int(lowering->builder, 0), value);
}

static IrValue read_stream(const Lowering *lowering, IrType type, uint32_t stream) {
    return ir_emit(lowering->builder, IR_INPUT, type, stream, (IrValue[]){0}, 1);
}

static IrValue read_vertex(const Lowering *lowering, const IrInst *inst, IrValue vertex) {
    IrBuilder *builder = lowering->builder;
    IrValue value = ir_constant(builder, inst->type, (Word){0});
    Word known;
    bool is_known = ir_is_constant(builder, vertex, &known);
    for (uint32_t i = 0; i < lowering->stage->layout.input_vertices; i++) {
        if (is_known && known.u != i) continue;
        IrValue read = read_stream(lowering, inst->type, i * vertex_stride(lowering->stage) + inst->imm);
        value = is_known ? read
                         : ir_op3(builder, IR_SELECT, ir_op2(builder, IR_IEQ, vertex, ir_int(builder, i)), read, value);
    }
    return value;
}

static void write_in_row(const Lowering *lowering, uint32_t stream, IrValue value) {
    IrValue args[] = {value, load(lowering, IR_I32, lowering->row)};
    ir_emit(lowering->builder, IR_OUTPUT, IR_VOID, stream, args, COUNT_OF(args));
}

// Vertices past the most that the stage declares all go to one spare row.
static void emit_vertex(const Lowering *lowering) {
    IrBuilder *builder = lowering->builder;
    write_in_row(lowering, strip_start_stream(lowering->stage), load(lowering, IR_I32, lowering->starts_strip));
    IrValue row = load(lowering, IR_I32, lowering->row);
    IrValue has_room = ir_op2(builder, IR_ULT, row, ir_int(builder, lowering->stage->layout.output_vertices));
    store(lowering, lowering->row,
          ir_op3(builder, IR_SELECT, has_room, ir_op2(builder, IR_IADD, row, ir_int(builder, 1)), row));
    store(lowering, lowering->starts_strip, ir_int(builder, 0));
}

static IrValue lower_instruction(Lowering *lowering, IrValue old) {
    IrBuilder *builder = lowering->builder;
    const IrInst *inst = ir_inst(lowering->stage, old);
    IrValue args[IR_MOST_ARGS] = {0};
    ir_rewrite_args(&lowering->rewrite, inst, args);
    ir_set_origin(builder, inst->origin);
    switch (inst->op) {
    case IR_INPUT:
        if (args[0]) return read_vertex(lowering, inst, args[0]);
        break;
    case IR_OUTPUT:
        if (!lowering->row) break;
        write_in_row(lowering, inst->imm, args[0]);
        return 0;
    case IR_EMIT_VERTEX: emit_vertex(lowering); return 0;
    case IR_END_PRIMITIVE: store(lowering, lowering->starts_strip, ir_int(builder, 1)); return 0;
    case IR_DISCARD:
        if (lowering->is_live)
            store(
                lowering, lowering->is_live,
                ir_op2(builder, IR_AND, load(lowering, IR_BOOL, lowering->is_live), ir_op1(builder, IR_NOT, args[0])));
        break;
    case IR_BUFFER_STORE:
    case IR_BUFFER_ATOMIC:
        args[0] = ir_op3(builder, IR_SELECT, load(lowering, IR_BOOL, lowering->is_live), args[0], ir_int(builder, -1));
        return ir_emit(builder, inst->op, inst->type, inst->imm, args, inst->arg_count);
    case IR_EXTRACT:
        if (!args[0]) return ir_constant(builder, inst->type, (Word){0});
        break;
    case IR_IMAGE_ATOMIC: return ir_int(builder, 0);
    case IR_IMAGE_LOAD:
    case IR_IMAGE_STORE:
    case IR_IMAGE_SIZE:
    case IR_BARRIER: return 0;
    default: break;
    }
    return ir_rewrite_copy(&lowering->rewrite, old);
}

bool stage_writes_buffers(const IrProgram *stage) {
    for (IrValue value = 1; value < stage->insts.count && stage->buffers.count; value++)
        if (ir_inst(stage, value)->op == IR_BUFFER_STORE || ir_inst(stage, value)->op == IR_BUFFER_ATOMIC) return true;
    return false;
}

const IrProgram *lower_for_kernel(Arena *arena, const IrProgram *stage) {
    bool writes_buffers = stage_writes_buffers(stage);
    bool is_plain = stage->stage == IR_STAGE_VERTEX || stage->stage == IR_STAGE_FRAGMENT;
    for (IrValue value = 1; value < stage->insts.count; value++) {
        IrOp op = ir_inst(stage, value)->op;
        is_plain &= !ir_uses_image(op) && op != IR_BARRIER;
    }
    if (is_plain && !writes_buffers) return stage;

    Arena *scratch = arena_create(arena);
    Lowering lowering = {ir_rewrite_begin(arena, scratch, stage), .stage = stage};
    IrBuilder *builder = lowering.builder = lowering.rewrite.builder;
    if (writes_buffers) {
        lowering.is_live = ir_variable(builder, 1);
        store(&lowering, lowering.is_live,
              ir_op2(builder, IR_INE, read_stream(&lowering, IR_I32, liveness_stream(stage)), ir_int(builder, 0)));
    }
    if (stage->stage == IR_STAGE_GEOMETRY) {
        lowering.row = ir_variable(builder, 1);
        lowering.starts_strip = ir_variable(builder, 1);
    }
    for (IrValue value = 1; value < stage->insts.count; value++)
        if (ir_inst(stage, value)->op != IR_CONST)
            lowering.rewrite.renamed[value] = lower_instruction(&lowering, value);
    if (lowering.row)
        ir_emit(builder, IR_OUTPUT, IR_VOID, row_count_stream(stage),
                (IrValue[]){load(&lowering, IR_I32, lowering.row)}, 1);
    const IrProgram *lowered = ir_program(builder);
    arena_destroy(scratch);
    return lowered;
}
