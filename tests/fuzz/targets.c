// The list of targets, and what they all do.
#include "fuzz/seeds.h"

#include <stdio.h>
#include <stdlib.h>

#define COMPILER "src/hlsl/{parse,check,lower,scope,types,methods,lexer}*.c src/hlsl/*.{def,inc,h}"
#define SCENE_FILE "src/assets/{scene_file*,values*}.c"
#define UNITY_FILES "src/assets/{unity_*,model_object*,texture_meta,texture_object,lighting_data,project_settings}.c"

const FuzzTarget fuzz_targets[] = {
    {"shaderlab", fuzz_shaderlab, gather_shaders, "src/shaderlab/{parse*,pragmas,tags,surface_options}.c", 100},
    {"preprocessor", fuzz_preprocessor, gather_directives, "src/hlsl/{directives,macros,preprocess,condition}.c", 1000},
    {"hlsl", fuzz_hlsl, gather_hlsl, COMPILER, 2000},
    {"glsl", fuzz_glsl, gather_glsl, "src/hlsl/glsl*.c", 200},
    {"unity-text", fuzz_unity_text, gather_unity_text, UNITY_FILES, 400},
    {"unity-binary", fuzz_unity_binary, gather_unity_binary, "src/assets/unity_{binary,type_tree}.c", 1000},
    {"fbx", fuzz_fbx, gather_fbx, "src/assets/fbx_*.c", 500},
    {"obj", fuzz_obj, gather_obj, "src/assets/model_obj.c", 300},
    {"psd", fuzz_psd, gather_psd, "", 300},
    {"scene-file", fuzz_scene_file, gather_scenes, SCENE_FILE, 200},
    {"frames", fuzz_frames, gather_scenes, SCENE_FILE, 4},
    {"messages", fuzz_messages, gather_messages, "src/lsp/*.c", 100},
    {"documents", fuzz_documents, gather_shaders, "src/shaderlab/{parse*,pragmas}.c", 20},
};

const size_t fuzz_target_count = COUNT_OF(fuzz_targets);

void fuzz_forbid(const char *fault) {
    if (!fault) return;
    fprintf(stderr, "finding: %s\n", fault);
    abort();
}

Workshop *workshop_create(Arena *arena) {
    Workshop *workshop = NEW(arena, Workshop);
    Project *project = project_open(arena, files_create(arena), STR(LIBRARY_FOLDER), NULL);
    *workshop = (Workshop){arena, {arena, shader_compiler_create(arena, project), pool_create(arena, 1)}};
    static const char *const names[] = {"Standard", "Diffuse", "Sprites/Default", "Skybox/Procedural"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assets_shader(&workshop->assets, (AssetName){.text = str_from(names[i])}, &(Diags){.arena = arena});
    return workshop;
}

Assets *trial_assets(Trial *trial, Str path) {
    const Assets *lasting = &trial->workshop->assets;
    Files *files = files_create_over(trial->arena, project_files(lasting->compiler->project));
    files_add_buffer(files, path, trial->input);
    ShaderCompiler *compiler = arena_copy(trial->arena, lasting->compiler, 1, sizeof *compiler);
    compiler->project = project_open(trial->arena, files, path, NULL);
    Assets *assets = NEW(trial->arena, Assets);
    *assets = (Assets){trial->arena, compiler, lasting->pool};
    for (size_t i = 0; i < lasting->shaders.count; i++) {
        const MapEntry *entry = &lasting->shaders.entries[i];
        if (entry->value) map_set(trial->arena, &assets->shaders, entry->key, entry->value);
    }
    return assets;
}

static void check_span(Span span) {
    if (span.source && (size_t)span.offset + span.length > span.source->text.length)
        fuzz_forbid("a diagnostic points past the end of its file");
}

typedef struct Attempt {
    const FuzzTarget *target;
    Trial trial;
} Attempt;

static void attempt(void *data) {
    Trial *trial = &((Attempt *)data)->trial;
    ((Attempt *)data)->target->run(trial);
    for (size_t i = 0; i < trial->diags.list.count; i++) {
        check_span(trial->diags.list.items[i]->span);
        check_span(trial->diags.list.items[i]->mended);
    }
    const char *messages = test_diags_text(trial->arena, &trial->diags);
    if (system_environment("PENUMBRA_FUZZ_MESSAGES")) fputs(messages, stderr);
    if (diags_worst(&trial->diags) == SEVERITY_FAILURE) fuzz_forbid(messages);
}

void fuzz_try(Workshop *workshop, const FuzzTarget *target, Str input) {
    Arena *arena = arena_create(workshop->arena);
    if (!guard_run(attempt, &(Attempt){target, {workshop, arena, str_copy(arena, input), {.arena = arena}}}))
        fuzz_forbid("a small input used up the memory");
    arena_destroy(arena);
}
