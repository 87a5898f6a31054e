// Learns what a surface function reads and writes by compiling Penumbra/SurfaceProbe.cginc, which calls it with
// structs made of uniforms. The uniforms that outlive optimisation were read, and a normal that comes out as it went
// in was not written.
#include "shaderlab/surface_parts.h"

typedef struct Analysis {
    const ShaderCompiler *compiler;
    Arena *arena;
    const SurfaceBlock *block;
    StrList defines;
} Analysis;

static HlslUnit *parse(const Analysis *analysis, ProgramText text, Diags *diags) {
    return program_parse(analysis->compiler, analysis->arena, &text, analysis->block->pragmas, analysis->defines,
                         diags);
}

// The probe has to name the structs before anything has been parsed. The usual ones spare a second parse.
static SurfaceFacts usual_types(Arena *arena, const SurfaceOptions *options) {
    Str model = options->names[ROLE_MODEL].text;
    bool has_own_output = str_is(model, "Standard") || str_is(model, "StandardSpecular");
    Str output = has_own_output ? str_format(arena, "SurfaceOutput%.*s", STR_ARG(model)) : STR("SurfaceOutput");
    return (SurfaceFacts){.input_type = STR("Input"), .output_type = output};
}

// Parses the probe, and reads the declarations into `facts`. It reports nothing, but returns NULL if anything is wrong.
static HlslUnit *parse_probe(const Analysis *analysis, SurfaceFacts *facts) {
    Arena *arena = analysis->arena;
    SurfaceFacts guess = usual_types(arena, &analysis->block->options);
    Diags unheard = {.arena = arena};
    HlslUnit *unit = parse(analysis, surface_probe_text(arena, analysis->block, &guess), &unheard);
    if (!unit || !surface_find_functions(arena, unit, &analysis->block->options, facts, &unheard)) return NULL;
    if (!str_equal(facts->input_type, guess.input_type) || !str_equal(facts->output_type, guess.output_type)) {
        unheard = (Diags){.arena = arena};
        unit = parse(analysis, surface_probe_text(arena, analysis->block, facts), &unheard);
    }
    return unheard.error_count ? NULL : unit;
}

static bool read_declarations(const Analysis *analysis, const HlslUnit *unit, SurfaceFacts *facts, Diags *diags) {
    const SurfaceOptions *options = &analysis->block->options;
    *facts = (SurfaceFacts){0};
    return surface_find_functions(analysis->arena, unit, options, facts, diags) &&
           surface_read_structs(analysis->arena, unit, options, facts, diags);
}

// Reports the first cause only: faults of the code itself, or else of its declarations, or else of calling it.
static void explain_failure(const Analysis *analysis, Diags *diags) {
    size_t errors_before = diags->error_count;
    SurfaceFacts facts;
    HlslUnit *unit = parse(analysis, surface_bare_text(analysis->arena, analysis->block), diags);
    if (unit && diags->error_count == errors_before && read_declarations(analysis, unit, &facts, diags))
        parse(analysis, surface_probe_text(analysis->arena, analysis->block, &facts), diags);
}

typedef LIST(IrValue) ValueList;

// Follows a value back through copies. The optimiser leaves them in place where the output struct is indexed by
// something unknown, as in `o.Albedo[i]`; such stores are taken to be to other members.
typedef struct Tracer {
    Arena *arena;
    const IrProgram *probe;
    Map stores; // from a word of a variable to the ValueList that is stored there
    bool *is_seen;
    ValueList pending;
} Tracer;

// What is stored in the word that a LOAD or STORE names; NULL where its index is no constant.
static ValueList *stored_values(Tracer *tracer, const IrInst *access) {
    const IrInst *index = ir_inst(tracer->probe, ir_arg(tracer->probe, access, 1));
    if (index->op != IR_CONST) return NULL;
    uint32_t word[] = {ir_arg(tracer->probe, access, 0), index->imm};
    void **slot = map_slot(tracer->arena, &tracer->stores, str_copy(tracer->arena, (Str){(char *)word, sizeof word}));
    return *slot ? *slot : (*slot = NEW(tracer->arena, ValueList));
}

static void follow(Tracer *tracer, IrValue value) {
    if (!tracer->is_seen[value]) PUSH(tracer->arena, tracer->pending, value);
    tracer->is_seen[value] = true;
}

static bool is_only_initial_normal(Tracer *tracer, IrValue start, uint32_t component) {
    const IrProgram *probe = tracer->probe;
    tracer->is_seen = NEW_ARRAY(tracer->arena, bool, probe->insts.count);
    for (follow(tracer, start); tracer->pending.count;) {
        const IrInst *inst = ir_inst(probe, tracer->pending.items[--tracer->pending.count]);
        const ValueList *copied = inst->op == IR_LOAD ? stored_values(tracer, inst) : NULL;
        for (size_t i = 0; copied && i < copied->count; i++)
            follow(tracer, copied->items[i]);
        if (inst->op == IR_SELECT) {
            follow(tracer, ir_arg(probe, inst, 1));
            follow(tracer, ir_arg(probe, inst, 2));
        } else if (inst->op == IR_UNIFORM) {
            bool is_normal = str_is(probe->uniforms.items[inst->imm].name, "penumbraProbeOutput.Normal");
            if (!is_normal || ir_inst(probe, ir_arg(probe, inst, 0))->imm != component) return false;
        } else if (!copied) {
            return false;
        }
    }
    return true;
}

static bool passes_normal_through(Arena *arena, const IrProgram *probe) {
    Tracer tracer = {arena, probe};
    unsigned unchanged = 0;
    for (size_t i = 0; i < probe->insts.count; i++) {
        const IrInst *inst = &probe->insts.items[i];
        ValueList *stored = inst->op == IR_STORE ? stored_values(&tracer, inst) : NULL;
        if (stored) PUSH(arena, *stored, ir_arg(probe, inst, 2));
        // The probe's outputs come after all its stores.
        if (inst->op != IR_OUTPUT || probe->outputs.items[inst->imm / 4].index != 0) continue;
        if (!is_only_initial_normal(&tracer, ir_arg(probe, inst, 0), inst->imm % 4)) return false;
        unchanged++;
    }
    return unchanged == 3;
}

static Map surviving_uniforms(Arena *arena, const IrProgram *probe) {
    Map names = {0};
    for (size_t i = 0; i < probe->uniforms.count; i++)
        map_set(arena, &names, probe->uniforms.items[i].name, &probe->uniforms.items[i]);
    return names;
}

const SurfaceFacts *surface_analyse(const ShaderCompiler *compiler, Arena *arena, const SurfaceBlock *block,
                                    StrList keywords, Diags *diags) {
    Analysis analysis = {compiler, arena, block};
    PUSH(arena, analysis.defines, STR("UNITY_PASS_FORWARDBASE"));
    for (size_t i = 0; i < keywords.count; i++)
        PUSH(arena, analysis.defines, keywords.items[i]);

    SurfaceFacts *facts = NEW(arena, SurfaceFacts);
    HlslUnit *unit = parse_probe(&analysis, facts);
    if (!unit) {
        explain_failure(&analysis, diags);
        return NULL;
    }
    if (!read_declarations(&analysis, unit, facts, diags)) return NULL;

    // The probe's warnings would be about the probe. Those about the user's code come again with each pass.
    Diags lowering = {.arena = arena};
    HlslEntry entry = {IR_STAGE_FRAGMENT, STR("PenumbraProbe"), block->options.span};
    const IrProgram *probe = hlsl_lower(arena, unit, &entry, &lowering);
    if (!probe) {
        diags_merge(diags, &lowering);
        return NULL;
    }
    compiler_spend(compiler, probe->insts.count * STEPS_PER_OPERATION);
    probe = ir_optimize(arena, probe);
    facts->writes_normal = !passes_normal_through(arena, probe);
    Map read = surviving_uniforms(arena, probe);
    for (size_t i = 0; i < facts->inputs.count; i++) {
        InputMember *member = &facts->inputs.items[i];
        member->is_read = map_get(&read, str_format(arena, "penumbraProbeInput.%.*s", STR_ARG(member->field.name)));
    }
    bool converts_normals = map_get(&read, STR("penumbraProbeFrame"));
    return surface_check_use(arena, unit, block, facts, converts_normals, diags) ? facts : NULL;
}
