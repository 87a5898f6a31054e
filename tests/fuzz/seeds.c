#include "fuzz/seeds.h"

#include "base/path.h"
#include "support/fbx_files.h"
#include "support/unity_files.h"

#include <glob.h>

StrList paths_matching(Arena *arena, const char *patterns) {
    StrList paths = {0};
    for (Str rest = str_from(patterns); rest.length;) {
        glob_t found = {0};
        glob(str_copy(arena, str_take_part(&rest, ' ')).data, GLOB_BRACE, NULL, &found);
        for (size_t i = 0; i < found.gl_pathc; i++)
            PUSH(arena, paths, str_copy(arena, str_from(found.gl_pathv[i])));
        globfree(&found);
    }
    return paths;
}

Str file_bytes(Arena *arena, Str path) {
    Str bytes = {0};
    fuzz_forbid(system_read_file(arena, str_copy(arena, path).data, &bytes));
    return bytes;
}

StrList sections_of(Arena *arena, Str text, const char *opening) {
    StrList sections = {0};
    for (Str rest = text; rest.length;) {
        if (str_starts_with(rest, opening)) PUSH(arena, sections, (Str){rest.data});
        str_take_part(&rest, '\n');
        if (sections.count) LAST(sections).length = text.data + text.length - rest.length - LAST(sections).data;
    }
    return sections;
}

static void add_files(Seeds *seeds, const char *patterns) {
    StrList paths = paths_matching(seeds->arena, patterns);
    for (size_t i = 0; i < paths.count; i++)
        PUSH(seeds->arena, seeds->inputs, file_bytes(seeds->arena, paths.items[i]));
}

StrList findings_of(Arena *arena, const FuzzTarget *target) {
    Seeds seeds = {arena};
    add_files(&seeds, str_format(arena, "tests/fuzz/findings/%s/*", target->name).data);
    return seeds.inputs;
}

StrList seeds_of(Arena *arena, const FuzzTarget *target) {
    Seeds seeds = {arena};
    target->gather(&seeds);
    return seeds.inputs;
}

static void add_cases(Seeds *seeds, const char *patterns) {
    StrList paths = paths_matching(seeds->arena, patterns);
    for (size_t i = 0; i < paths.count; i++) {
        StrList cases = sections_of(seeds->arena, file_bytes(seeds->arena, paths.items[i]), "////");
        for (size_t k = 0; k < cases.count; k++)
            PUSH(seeds->arena, seeds->inputs, cases.items[k]);
    }
}

static void add_expressions(Seeds *seeds, const char *path, const char *before, const char *after) {
    for (Str rest = file_bytes(seeds->arena, str_from(path)); rest.length;) {
        Str line = str_take_part(&rest, '\n');
        const char *arrow = memmem(line.data, line.length, " => ", 4);
        if (arrow)
            PUSH(seeds->arena, seeds->inputs,
                 str_format(seeds->arena, "%s%.*s%s", before, (int)(arrow - line.data), line.data, after));
    }
}

// Those of the picture tests whose heading has this `ending`, if `is_named` after a line with the test's path.
static void add_sections(Seeds *seeds, const char *ending, bool is_named) {
    Arena *arena = seeds->arena;
    StrList paths = paths_matching(arena, "tests/pictures/*.txt");
    for (size_t i = 0; i < paths.count; i++) {
        StrList sections = sections_of(arena, file_bytes(arena, paths.items[i]), "[");
        for (size_t k = 0; k < sections.count; k++) {
            Str body = sections.items[k];
            if (!str_ends_with_nocase(str_take_part(&body, '\n'), ending)) continue;
            PUSH(arena, seeds->inputs,
                 is_named ? str_format(arena, "%s\n%.*s", path_name(paths.items[i]).data, STR_ARG(body)) : body);
        }
    }
}

void gather_shaders(Seeds *seeds) {
    add_sections(seeds, ".shader]", false);
    add_files(seeds, "tests/*/*.shader examples/*/*.shader");
}

void gather_directives(Seeds *seeds) {
    add_files(seeds, "tests/fuzz/seeds/*.cginc tests/*/*.cginc");
    add_cases(seeds, "tests/hlsl/mistakes.txt");
}

void gather_hlsl(Seeds *seeds) {
    add_cases(seeds, "tests/hlsl/*.hlsl");
    add_expressions(seeds, "tests/hlsl/expressions.txt",
                    "float4 main(float4 v : A, int4 n : B, float2x2 m : C) : SV_Target {\nreturn (float4)(", ");\n}");
}

void gather_glsl(Seeds *seeds) {
    add_cases(seeds, "tests/hlsl/*.glsl");
    add_expressions(seeds, "tests/hlsl/glsl-expressions.txt",
                    "varying vec4 v; uniform ivec4 n; uniform mat2 m;\nvoid main() {\ngl_FragColor = vec4(float(",
                    "));\n}");
}

// A first line names the file of the project that the rest stands in for.
void gather_unity_text(Seeds *seeds) {
    Arena *arena = seeds->arena;
    StrList paths = paths_matching(arena, FUZZ_PROJECT "*/*.{unity,prefab,mat,asset,png.meta,fbx.meta}");
    for (size_t i = 0; i < paths.count; i++)
        PUSH(arena, seeds->inputs,
             str_format(arena, "%s\n%s", paths.items[i].data + strlen(FUZZ_PROJECT),
                        file_bytes(arena, paths.items[i]).data));
}

void gather_unity_binary(Seeds *seeds) {
    static const uint32_t formats[] = {6, 8, 9, 14, 15, 17, 19, 21, 22};
    for (size_t i = 0; i < 2 * COUNT_OF(formats); i++)
        PUSH(seeds->arena, seeds->inputs, test_binary_material(seeds->arena, formats[i / 2], i % 2));
}

void gather_fbx(Seeds *seeds) {
    add_files(seeds, "tests/models/*.fbx " FUZZ_PROJECT "Assets/*.fbx");
    PUSH(seeds->arena, seeds->inputs, str_from(fbx_6));
    PUSH(seeds->arena, seeds->inputs, str_from(fbx_7));
    for (size_t i = 0, count = seeds->inputs.count; i < count; i++) {
        Str binary = binary_fbx(seeds->arena, seeds->inputs.items[i].data, false);
        PUSH(seeds->arena, seeds->inputs, binary);
    }
}

void gather_obj(Seeds *seeds) {
    add_files(seeds, "tests/fuzz/seeds/*.obj");
    add_sections(seeds, ".obj]", false);
}

void gather_psd(Seeds *seeds) {
#define PSD(channels, rest) STR("8BPS\0\1\0\0\0\0\0\0\0" channels "\0\0\0\1\0\0\0\2\0\10\0\3\0\0\0\0\0\0\0\0" rest)
    PUSH(seeds->arena, seeds->inputs, PSD("\4", "\0\0\0\6\0\0\0\2\377\377\0\0\177\377\177\377\377\377\200\0"));
    PUSH(seeds->arena, seeds->inputs, PSD("\3", "\0\0\0\0\0\1\0\2\0\3\0\2\377\20\1\40\41\377\60"));
}

void gather_scenes(Seeds *seeds) {
    add_sections(seeds, "[scene]", true);
    add_files(seeds, "tests/fuzz/seeds/*.yaml");
}

void gather_messages(Seeds *seeds) {
    add_files(seeds, "tests/fuzz/seeds/*.jsonl");
}
