// Keeps what has an effect, and all that it depends on: its arguments, the constructs around it, every store to a
// variable that it loads, and every break of a loop that it is in. A loop without a break has the effect of never
// ending.
#include "ir/rewrite.h"

typedef struct Marker {
    const IrProgram *program;
    IrValue *parent;    // the IF, ELSE or LOOP that holds an instruction; an ELSE's is its IF, and an end's its opener
    IrValue *companion; // chains a variable to its stores, and an opener to its breaks and its end
    bool *live;
    IrValue *pending;
    size_t pending_count;
} Marker;

static void mark(Marker *marker, IrValue value) {
    if (!value || marker->live[value]) return;
    marker->live[value] = true;
    marker->pending[marker->pending_count++] = value;
}

static void add_companion(Marker *marker, IrValue owner, IrValue value) {
    marker->companion[value] = marker->companion[owner];
    marker->companion[owner] = value;
}

static bool is_wanted(const IrInst *inst, const uint8_t *wanted) {
    if (inst->op == IR_OUTPUT && wanted) return wanted[inst->imm / 4] >> inst->imm % 4 & 1;
    return ir_has_effect(inst->op);
}

static void link_instructions(Marker *marker, Arena *scratch, const uint8_t *wanted) {
    const IrProgram *program = marker->program;
    IrValue *loops = NEW_ARRAY(scratch, IrValue, program->depth + 1), *loop = loops, scope = 0;
    for (IrValue value = 1; value < program->insts.count; value++) {
        const IrInst *inst = ir_inst(program, value);
        if (inst->op == IR_END_IF && ir_inst(program, scope)->op == IR_ELSE) scope = marker->parent[scope];
        marker->parent[value] = inst->op == IR_CONST ? 0 : scope;
        if (inst->op == IR_END_LOOP && !marker->companion[scope]) mark(marker, scope);
        if (inst->op == IR_END_IF || inst->op == IR_END_LOOP) {
            add_companion(marker, scope, value);
            scope = marker->parent[scope];
        }
        if (inst->op == IR_IF || inst->op == IR_ELSE || inst->op == IR_LOOP) scope = value;
        if (inst->op == IR_LOOP) *++loop = value;
        if (inst->op == IR_END_LOOP) loop--;
        if (inst->op == IR_BREAK) add_companion(marker, *loop, value);
        if (inst->op == IR_STORE) add_companion(marker, ir_arg(program, inst, 0), value);
        if (is_wanted(inst, wanted)) mark(marker, value);
    }
}

static const bool *find_live(Arena *scratch, const IrProgram *program, const uint8_t *wanted) {
    size_t count = program->insts.count;
    Marker marker = {program, NEW_ARRAY(scratch, IrValue, count), NEW_ARRAY(scratch, IrValue, count),
                     NEW_ARRAY(scratch, bool, count), NEW_ARRAY(scratch, IrValue, count)};
    link_instructions(&marker, scratch, wanted);
    while (marker.pending_count) {
        IrValue value = marker.pending[--marker.pending_count];
        const IrInst *inst = ir_inst(program, value);
        for (unsigned i = 0; i < inst->arg_count; i++)
            mark(&marker, ir_arg(program, inst, i));
        mark(&marker, marker.parent[value]);
        mark(&marker, marker.companion[value]);
    }
    return marker.live;
}

// Each holds the new number plus one.
typedef struct Renumbering {
    uint32_t *uniforms, *textures, *accesses, *buffers, *images;
} Renumbering;

static uint32_t keep_uniform(IrRewrite *rewrite, Renumbering *numbers, uint32_t old) {
    if (!numbers->uniforms[old])
        numbers->uniforms[old] = 1 + ir_add_uniform(rewrite->builder, rewrite->from->uniforms.items[old]);
    return numbers->uniforms[old] - 1;
}

static uint32_t keep_access(IrRewrite *rewrite, Renumbering *numbers, uint32_t old) {
    IrProgram *to = ir_program(rewrite->builder);
    if (!numbers->accesses[old]) {
        IrAccess access = rewrite->from->accesses.items[old];
        if (!numbers->textures[access.texture]) {
            PUSH(to->arena, to->textures, rewrite->from->textures.items[access.texture]);
            numbers->textures[access.texture] = to->textures.count;
        }
        access.texture = numbers->textures[access.texture] - 1;
        PUSH(to->arena, to->accesses, access);
        numbers->accesses[old] = to->accesses.count;
    }
    return numbers->accesses[old] - 1;
}

static uint32_t keep_buffer(IrRewrite *rewrite, Renumbering *numbers, uint32_t old) {
    IrProgram *to = ir_program(rewrite->builder);
    if (!numbers->buffers[old]) {
        PUSH(to->arena, to->buffers, rewrite->from->buffers.items[old]);
        numbers->buffers[old] = to->buffers.count;
    }
    return numbers->buffers[old] - 1;
}

static uint32_t keep_image(IrRewrite *rewrite, Renumbering *numbers, uint32_t old) {
    IrProgram *to = ir_program(rewrite->builder);
    if (!numbers->images[old]) {
        PUSH(to->arena, to->images, rewrite->from->images.items[old]);
        numbers->images[old] = to->images.count;
    }
    return numbers->images[old] - 1;
}

IrProgram *ir_prune(Arena *arena, const IrProgram *program, const uint8_t *wanted) {
    Arena *scratch = arena_create(arena);
    const bool *live = find_live(scratch, program, wanted);
    IrRewrite rewrite = ir_rewrite_begin(arena, scratch, program);
    IrProgram *pruned = ir_program(rewrite.builder);
    Renumbering numbers = {
        NEW_ARRAY(scratch, uint32_t, program->uniforms.count), NEW_ARRAY(scratch, uint32_t, program->textures.count),
        NEW_ARRAY(scratch, uint32_t, program->accesses.count), NEW_ARRAY(scratch, uint32_t, program->buffers.count),
        NEW_ARRAY(scratch, uint32_t, program->images.count)};
    if (!wanted) pruned->buffers.count = pruned->images.count = 0;
    if (!wanted) pruned->uniforms.count = pruned->uniform_words = pruned->textures.count = pruned->accesses.count = 0;
    for (IrValue value = 1; value < program->insts.count; value++) {
        IrValue copy = live[value] ? ir_rewrite_copy(&rewrite, value) : 0;
        if (!copy || wanted) continue;
        IrInst *inst = &pruned->insts.items[copy];
        if (inst->op == IR_UNIFORM) inst->imm = keep_uniform(&rewrite, &numbers, inst->imm);
        if (inst->op == IR_TEXTURE) inst->imm = keep_access(&rewrite, &numbers, inst->imm);
        if (ir_uses_buffer(inst->op)) inst->imm = keep_buffer(&rewrite, &numbers, inst->imm);
        if (ir_uses_image(inst->op)) inst->imm = keep_image(&rewrite, &numbers, inst->imm);
    }
    arena_destroy(scratch);
    return pruned;
}
