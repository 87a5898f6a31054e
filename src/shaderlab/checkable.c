// The files that can be checked, as shaders. A .compute file is one HLSL program, which each `#pragma kernel NAME
// DEFINES...` makes into a pass.
#include "hlsl/lexer.h"
#include "shaderlab/check.h"

enum { COMPUTE_TARGET = 50 };

static bool is_compute(Str path) {
    return str_ends_with_nocase(path, ".compute");
}

bool is_checkable(Str path) {
    return is_compute(path) || str_ends_with_nocase(path, ".shader");
}

const Source *checkable_read(Files *files, Str path, Diags *diags) {
    const char *cause;
    const Source *source = files_read(files, path, &cause);
    if (!source)
        diag_report(diags, DIAG_CANNOT_READ, (Span){source_create(diags->arena, path, STR(""))}, "cannot read it: %s",
                    cause);
    return source;
}

static Pass kernel_pass(Arena *arena, const ProgramText *program, const Pragmas *shared, const Pragma *kernel) {
    Pragmas *pragmas = arena_copy(arena, shared, 1, sizeof *shared);
    Str name = kernel->words.items[1];
    memset(pragmas->entries, 0, sizeof pragmas->entries);
    pragmas->entries[IR_STAGE_COMPUTE] = (HlslEntry){IR_STAGE_COMPUTE, name, kernel->span};
    pragmas->target = COMPUTE_TARGET;
    pragmas->defines = (StrList){kernel->words.items + 2, kernel->words.count - 2};
    return (Pass){.kind = PASS_PROGRAM, .name = name, .program = *program, .pragmas = pragmas, .span = kernel->span};
}

static PassList load_kernels(const ShaderCompiler *compiler, Arena *arena, const Source *source, Diags *diags) {
    Span whole = {source, 0, source->text.length};
    ProgramText program = {.language = LANGUAGE_HLSL, .keyword = {source}};
    PUSH(arena, program.pieces, whole);
    program_lex(arena, &(Map){0}, &program);
    const Pragmas *pragmas = program_read_pragmas(compiler, arena, &program, diags);
    PassList passes = {0};
    for (size_t i = 0; i < pragmas->all.count; i++) {
        const Pragma *pragma = &pragmas->all.items[i];
        if (!str_is(pragma->words.items[0], "kernel")) continue;
        if (passes.count == LIMIT_PASSES) {
            diag_report(diags, DIAG_LIMIT, pragma->span, "the file has more than %d kernels", LIMIT_PASSES);
            break;
        }
        if (pragma->words.count > 1)
            PUSH(arena, passes, kernel_pass(arena, &program, pragmas, pragma));
        else
            diag_report(diags, DIAG_BAD_PRAGMA, pragma->span, "expected a function's name");
    }
    if (!passes.count)
        diag_report(diags, DIAG_PASS_EXCLUDED, (Span){source},
                    "the file has no '#pragma kernel NAME', so nothing in it is compiled");
    return passes;
}

const Shader *checkable_load(const ShaderCompiler *compiler, Arena *arena, const Source *source, Diags *diags) {
    if (!is_compute(source->path)) return shader_load(compiler, arena, source, diags);
    Shader *shader = NEW(arena, Shader);
    size_t errors_before = diags->error_count;
    *shader = (Shader){.source = source, .name = source->path};
    if (str_ends_with_nocase(str_trim(source->text), "ENDGLSL"))
        diag_report(diags, DIAG_UNSUPPORTED, (Span){source}, "a compute shader in GLSL is not compiled");
    else if (require_plain_source(source, diags))
        PUSH(arena, shader->subshaders, (SubShader){.passes = load_kernels(compiler, arena, source, diags)});
    shader_open_tally(arena, shader);
    shader->has_errors = diags->error_count != errors_before;
    return shader;
}
