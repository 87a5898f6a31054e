#include "pipeline/programs.h"

const Shader *programs_load_from_library(const Programs *programs, const char *file, Diags *diags) {
    Str path = str_format(programs->arena, LIBRARY_SHADER_FOLDER "/%s.shader", file);
    const Source *source = files_read(project_files(programs->compiler->project), path, NULL);
    return shader_load(programs->compiler, programs->arena, source, diags);
}

static Program *add_program(Programs *programs, const Pass *pass, const Variant *variant, unsigned defines) {
    Arena *arena = arena_create(programs->arena);
    Program *program = NEW(arena, Program);
    *program = (Program){.pass = pass,
                         .variant = variant_from_choices(arena, pass->pragmas, variant->choices),
                         .is_waiting = true,
                         .diags.arena = arena};
    if (defines & DEFINE_GAMMA) PUSH(arena, program->variant.keywords, STR("UNITY_COLORSPACE_GAMMA"));
    if (defines & DEFINE_STEREO) PUSH(arena, program->variant.keywords, STR("UNITY_SINGLE_PASS_STEREO"));
    PUSH(programs->arena, programs->waiting, program);
    return program;
}

const Program *programs_request(Programs *programs, Arena *scratch, const Pass *pass, StrList keywords,
                                unsigned defines) {
    Variant variant = variant_choose(scratch, pass->pragmas, keywords.items, keywords.count);
    uintptr_t identity[] = {(uintptr_t)pass, defines};
    Text key = {.arena = scratch};
    text_append(&key, (Str){(const char *)identity, sizeof identity});
    text_append(&key, variant.key);
    Program *program = map_get(&programs->by_variant, text_str(&key));
    if (program) return program;
    program = add_program(programs, pass, &variant, defines);
    map_set(programs->arena, &programs->by_variant, str_copy(programs->arena, text_str(&key)), program);
    return program;
}

static void note_names_read(Program *program, const IrProgram *stage) {
    Arena *arena = program->diags.arena;
    for (size_t i = 0; i < stage->uniforms.count - stage->unread_uniforms; i++)
        map_set(arena, &program->names_read, stage->uniforms.items[i].name, program);
    for (size_t i = 0; i < stage->textures.count - stage->unread_textures; i++)
        map_set(arena, &program->names_read, stage->textures.items[i].name, program);
    for (size_t i = 0; i < stage->buffers.count - stage->unread_buffers; i++)
        map_set(arena, &program->names_read, stage->buffers.items[i].name, program);
}

static void compile_one(void *data, size_t index, unsigned thread) {
    (void)thread;
    const Programs *programs = data;
    Program *program = programs->waiting.items[index];
    program->compiled =
        pass_compile(programs->compiler, program->diags.arena, program->pass, &program->variant, &program->diags);
    if (!program->compiled) return;
    for (int stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (program->compiled->stages[stage]) note_names_read(program, program->compiled->stages[stage]);
    Arena *scratch = arena_create(program->diags.arena);
    program->traits = traits_of(scratch, program->compiled);
    arena_destroy(scratch);
}

static unsigned what_is_read(const Program *program) {
    static const struct {
        const char *name;
        unsigned flag;
    } names[] = {{"unity_SHAr", READS_AMBIENT},
                 {"unity_SHAg", READS_AMBIENT},
                 {"unity_SHAb", READS_AMBIENT},
                 {"unity_SHBr", READS_AMBIENT},
                 {"unity_SHBg", READS_AMBIENT},
                 {"unity_SHBb", READS_AMBIENT},
                 {"unity_SHC", READS_AMBIENT},
                 {"unity_SpecCube0", READS_REFLECTIONS},
                 {"_ShadowMapTexture", READS_SHADOWS},
                 {"_CameraDepthTexture", READS_DEPTH},
                 {"_LastCameraDepthTexture", READS_DEPTH},
                 {"unity_SpecCube1", READS_REFLECTIONS}};
    unsigned reads = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (program_reads(program, str_from(names[i].name))) reads |= names[i].flag;
    return reads;
}

void programs_compile_waiting(Programs *programs) {
    pool_run(programs->pool, programs->waiting.count, compile_one, programs);
    for (size_t i = 0; i < programs->waiting.count; i++) {
        Program *program = programs->waiting.items[i];
        program->is_waiting = false;
        if (!program->compiled) continue;
        program->reads = what_is_read(program);
        ProgramDesc desc;
        memcpy(desc.stages, program->compiled->stages, sizeof desc.stages);
        program->on_device =
            programs->device->create_program(programs->device, program->diags.arena, &desc, &program->diags);
    }
    programs->has_new |= programs->waiting.count > 0;
    programs->waiting.count = 0;
}

bool program_reads(const Program *program, Str name) {
    return map_get(&program->names_read, name);
}
