// The limits of Direct3D 11, and what Shader Model 4 lacks.
#include "base/limits.h"
#include "hlsl/refusals.h"

enum { MOST_SAMPLERS = 16, MOST_EMITTED_WORDS = 1024, MOST_SHARED_BYTES = 32768 };

typedef struct SamplerCount {
    uint32_t all, own;        // `own` leaves out those that Unity's headers declare
    const IrOrigin *last_own; // the texture of the last of those
} SamplerCount;

static SamplerCount count_samplers(Lowering *l, const IrProgram *program) {
    SamplerCount count = {0};
    Map seen = {0};
    for (size_t i = 0; i < program->accesses.count; i++) {
        const IrAccess *access = &program->accesses.items[i];
        const IrTexture *texture = &program->textures.items[access->texture];
        if (access->kind == IR_FETCH || access->kind == IR_SIZE) continue;
        void **slot = map_slot(l->scratch, &seen, access->sampler.length ? access->sampler : texture->name);
        if (*slot) continue;
        *slot = l;
        count.all++;
        if (is_librarys(texture->origin->span)) continue;
        count.own++;
        count.last_own = texture->origin;
    }
    return count;
}

static bool is_zero(const IrProgram *program, IrValue value) {
    const IrInst *inst = ir_inst(program, value);
    return inst->op == IR_CONST && (Word){inst->imm}.f == 0;
}

// Makes `sum` the `b` of (b - a) + a, which is what lerp(a, b, 1) has become.
static bool cancel_difference(IrProgram *program, IrInst *sum, unsigned which) {
    const IrInst *difference = ir_inst(program, ir_arg(program, sum, which));
    if (difference->op != IR_FSUB || ir_arg(program, difference, 1) != ir_arg(program, sum, !which)) return false;
    IrValue *args = &program->args.items[sum->first_arg];
    args[0] = args[1] = ir_arg(program, difference, 0);
    sum->op = IR_FMAX;
    return true;
}

// Unlike our optimiser, FXC takes x * 0 for 0, and shaders with features switched off by constants count on it.
static bool fold_like_fxc(IrProgram *program) {
    bool has_changed = false;
    for (IrInst *inst = program->insts.items; inst < program->insts.items + program->insts.count; inst++) {
        if (inst->op == IR_FADD)
            has_changed |= cancel_difference(program, inst, 0) || cancel_difference(program, inst, 1);
        if (inst->op != IR_FMUL && inst->op != IR_FMA) continue;
        IrValue *args = &program->args.items[inst->first_arg];
        if (!is_zero(program, args[0]) && !is_zero(program, args[1])) continue;
        args[0] = args[1] = args[is_zero(program, args[1])];
        has_changed = true;
    }
    return has_changed;
}

static void refuse_samplers(Lowering *l) {
    enum { MOST_ROUNDS = 16 };
    if (count_samplers(l, l->program).all <= MOST_SAMPLERS) return;
    IrProgram *program = ir_optimize(l->scratch, l->program);
    for (int round = 0; count_samplers(l, program).all > MOST_SAMPLERS && fold_like_fxc(program); round++) {
        // Where that takes too long to tell, FXC is not sure to refuse it.
        if (round == MOST_ROUNDS || round * program->insts.count > LIMIT_IR_INSTRUCTIONS) return;
        program = ir_optimize(l->scratch, program);
    }
    SamplerCount count = count_samplers(l, program);
    const char *advice = "let textures share one with UNITY_DECLARE_TEX2D_NOSAMPLER";
    if (count.own > MOST_SAMPLERS)
        lower_report(l, DIAG_TOO_MANY_SAMPLERS, count.last_own->span,
                     "this %s program uses more than the %d samplers that Direct3D 11 has; %s",
                     ir_stage_name(program->stage), MOST_SAMPLERS, advice);
    else if (count.all > MOST_SAMPLERS && count.last_own)
        lower_report(
            l, DIAG_NO_SAMPLERS_LEFT, count.last_own->span,
            "with those for Unity's lighting, this variant uses more than the %d samplers that Direct3D 11 has; %s",
            MOST_SAMPLERS, advice);
}

// NULL if Shader Model 4 has it.
static const char *model_5_feature(const IrProgram *program, const IrInst *inst) {
    if (!inst->origin || is_librarys(inst->origin->span)) return NULL;
    if (ir_uses_image(inst->op)) return "a writable texture";
    if (ir_uses_buffer(inst->op) && program->buffers.items[inst->imm].kind != IR_BUFFER_READ_ONLY)
        return "a writable buffer";
    if ((inst->op == IR_DDX || inst->op == IR_DDY) && inst->imm) return "a fine derivative";
    if (inst->op != IR_TEXTURE) return NULL;
    IrAccessKind kind = program->accesses.items[inst->imm].kind;
    return kind == IR_GATHER ? "Gather()" : kind == IR_QUERY_LOD ? "CalculateLevelOfDetail()" : NULL;
}

static const IrInst *find_model_5_feature(const IrProgram *program) {
    for (const IrInst *inst = program->insts.items; inst < program->insts.items + program->insts.count; inst++)
        if (model_5_feature(program, inst)) return inst;
    return NULL;
}

static void refuse_model_5(Lowering *l) {
    if (!find_model_5_feature(l->program)) return;
    const IrProgram *program = ir_optimize(l->scratch, l->program);
    const IrInst *inst = find_model_5_feature(program);
    if (inst)
        lower_report(l, DIAG_TARGET_TOO_LOW, inst->origin->span, "%s needs '#pragma target 4.5' or higher",
                     model_5_feature(program, inst));
}

static void refuse_long_stream(Lowering *l) {
    uint32_t words = 0, vertices = l->program->layout.output_vertices;
    for (size_t i = 0; i < l->program->outputs.count; i++)
        words += l->program->outputs.items[i].components;
    if (words * vertices > MOST_EMITTED_WORDS)
        lower_report(l, DIAG_BAD_ENTRY, l->stream->span,
                     "a geometry program may emit %d numbers; with %u in a vertex, [maxvertexcount] can be %u, not %u",
                     MOST_EMITTED_WORDS, words, MOST_EMITTED_WORDS / words, vertices);
}

// The one that no longer fits; NULL if all do.
static const IrBuffer *find_excess_shared(const IrProgram *program) {
    size_t bytes = 0;
    for (size_t i = 0; i < program->buffers.count; i++) {
        const IrBuffer *buffer = &program->buffers.items[i];
        if (buffer->kind == IR_BUFFER_SHARED) bytes += buffer->words * sizeof(Word);
        if (bytes > MOST_SHARED_BYTES) return buffer;
    }
    return NULL;
}

static void refuse_shared_memory(Lowering *l) {
    const IrBuffer *excess =
        find_excess_shared(l->program) ? find_excess_shared(ir_optimize(l->scratch, l->program)) : NULL;
    if (excess)
        lower_report(l, DIAG_BAD_DECLARATION, excess->origin->span, "with '%s', groupshared memory is over %d bytes",
                     excess->name.data, MOST_SHARED_BYTES);
}

// The names of the buffers and images that it writes to.
static Map written_resources(Arena *arena, IrProgram *program) {
    Map names = {0};
    for (const IrInst *inst = program->insts.items; inst < program->insts.items + program->insts.count; inst++) {
        if (!ir_has_effect(inst->op)) continue;
        if (ir_uses_buffer(inst->op)) map_set(arena, &names, program->buffers.items[inst->imm].name, program);
        if (ir_uses_image(inst->op)) map_set(arena, &names, program->images.items[inst->imm].name, program);
    }
    return names;
}

// A fragment program's targets and what else it writes to are numbered together.
static void refuse_register_of_target(Lowering *l, const Variable *global) {
    if (!global->register_name || global->register_name->text.length != 2) return;
    const char *name = global->register_name->text.data;
    for (size_t i = 0; i < l->program->outputs.count && ascii_lower(name[0]) == 'u'; i++) {
        const IrPort *port = &l->program->outputs.items[i];
        if (port->system == IR_SV_TARGET && (int)port->index == name[1] - '0')
            lower_report(l, DIAG_BAD_DECLARATION, global->register_name->span,
                         "SV_Target%u has the register u%u; take a later one", port->index, port->index);
    }
}

void refuse_resources(Lowering *l, const HlslEntry *entry, const Variables *globals) {
    bool has_memory = l->program->buffers.count || l->program->images.count;
    Map written = has_memory ? written_resources(l->scratch, l->program) : (Map){0};
    for (size_t i = 0; i < globals->count; i++)
        if (map_get(&written, globals->items[i]->name)) refuse_register_of_target(l, globals->items[i]);
    refuse_samplers(l);
    refuse_shared_memory(l);
    if (entry->is_model_4) refuse_model_5(l);
    if (l->stream) refuse_long_stream(l);
}
