// Files may have any name: an ordinary one works in every command, and a hostile one stays text.
#include "support/program.h"
#include "support/scene_files.h"
#include "support/tool.h"
#include "support/unity_files.h"

#include <jansson.h>

#define SMALL " --size 4x4 --background 0,0,0"
#define SHADER(name, color)                                                                        \
    "Shader \"" name "\" { Properties { _T (\"\", 2D) = \"\" {} } SubShader { Pass { Name \"" name \
    "\" CGPROGRAM\n#pragma vertex v\n#pragma fragment f\nsampler2D _T;\n"                          \
    "float4 v(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }\n"            \
    "float4 f() : SV_Target { return " color "; /* " name " */ }\nENDCG } } }\n"
#define PICTURE_GUID "22222222222222222222222222222222"

static const char material[] =
    "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &2100000\nMaterial:\n"
    "  m_Shader: {fileID: 4800000, guid: " TEST_SHADER_GUID ", type: 3}\n  m_SavedProperties:\n"
    "    m_TexEnvs:\n    - _T:\n        m_Texture: {fileID: 2800000, guid: " PICTURE_GUID ", type: 3}\n";

#define ASSETS "мой проект/Assets/水 100% [é]/"

static void spaces_scripts_and_letter_case_change_no_picture(void **state) {
    static const char *const files[][2] = {
        {ASSETS "ظل a.SHADER", SHADER("水", "tex2D(_T, 0.5)")},
        {ASSETS "ظل a.SHADER.META", "guid: " TEST_SHADER_GUID "\n"},
        {ASSETS "그림 b.Png.Meta", "guid: " PICTURE_GUID "\n"},
        {ASSETS "壁 c.MAT", material},
        {ASSETS "形 d.OBJ", "v -9 -9 0\nv 0 9 0\nv 9 -9 0\nf 1 2 3\nf 3 2 1\n"},
        {ASSETS "場面 e.YAML", "camera: {position: [0, 0, -1]}\nobjects: [{mesh: 形 D.obj, material: m}]\n"
                               "materials: {m: {shader: 水, properties: {_T: 그림 B.png}}}\n"},
    };
    static const char *const runs[][2] = {
        {"render '" ASSETS "壁 c.MAT' -o '出 1.PNG'" SMALL, "出 1.PNG"},
        {"render '" ASSETS "場面 e.YAML' --frames 1 -o '出 %d.png'" SMALL, "出 0.png"},
        {"render '" ASSETS "ظل a.SHADER' --set '_T=" ASSETS "그림 b.Png' --mesh '" ASSETS "形 d.OBJ' -o 2.png" SMALL,
         "2.png"},
        {"blit '" ASSETS "壁 c.MAT' '" ASSETS "그림 b.Png' -o 3.png", "3.png"},
        {"gallery 'мой проект' -o '画 廊'" SMALL, "画 廊/thumbnails/____c.png"},
        {"test '" ASSETS "' --update --report '報 告'" SMALL, ASSETS "penumbra-references/場面 e.YAML.png"},
        {"debug '" ASSETS "壁 c.MAT' --pixel 2,2" SMALL},
        {"bench '" ASSETS "場面 e.YAML' --frames 1" SMALL},
        {"compile '" ASSETS "ظل a.SHADER' -o '出 力'"},
        {"variants '" ASSETS "ظل a.SHADER'"},
        {"new unlit '" ASSETS "新 f.Shader'"},
    };
    Workplace place = workplace_create(*state);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        workplace_write(&place, files[i][0], str_from(files[i][1]));
    Picture picture = gradient_picture(*state, 4, 4, 3);
    memset(picture.pixels, 102, (size_t)4 * 4 * 3);
    workplace_write(&place, ASSETS "그림 b.Png", encoded_picture(*state, picture, PICTURE_PNG));
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        assert_null(strstr(workplace_expect(&place, runs[i][0], 0, "").err, "warning:"));
        if (!runs[i][1]) continue;
        assert_null(test_decode_picture(*state, workplace_read(&place, runs[i][1]), &picture));
        assert_int_equal(((uint8_t *)picture.pixels)[(size_t)(2 * 4 + 2) * 4], 102);
    }
    workplace_expect(&place, "check 'мой проект' --variants default", 0, "2 of 2 files clean");
}

static void a_name_of_the_greatest_length_can_be_written(void **state) {
    Workplace place = workplace_create(*state);
    workplace_expect(&place, str_format(*state, "new unlit %0248d.shader", 0).data, 0, "Wrote");
}

// An escape, the same as one C1 code, a reversal of the text, and the commands of two CI runners.
#define HOSTILE       \
    "\x1B[2J\xC2\x9B" \
    "2J\xE2\x80\xAE##[error]##vso[task]"

static void assert_harmless(const char *arguments, const char *text) {
    static const char *const commands[] = {"\x1B", "\xC2\x9B", "\xE2\x80\xAE", "##[", "##vso[", "::stop", "\xFF"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        for (const char *at = text; (at = strstr(at, commands[i])); at++)
            if (*at != ':' || at == text || at[-1] == '\n') fail_msg("'%s' printed command %zu", arguments, i);
}

static void no_command_reaches_a_terminal_or_a_runner(void **state) {
    static const struct {
        const char *arguments;
        int status;
    } runs[] = {
        {"check .", 1},
        {"check . --format github", 1},
        {"check . --format json", 1},
        {"check . --format sarif", 1},
        {"test . --update" SMALL, 1},
        {"gallery . -o out --format json" SMALL, 1},
        {"variants *good*", 0},
        {"debug *good* --pixel 2,2" SMALL, 0},
        {"debug *good* --pixel 2,2 --format json" SMALL, 0},
        {"render *.shader -o a.png", 2},
        {"join *.shader", 1},
    };
    Workplace place = workplace_create(*state);
    workplace_write(&place, ".git/HEAD", STR(""));
    workplace_write(&place, "::stop::\n::stop::" HOSTILE "\xFF good.shader", STR(SHADER(HOSTILE, "1")));
    workplace_write(&place, "::stop::\n::stop::" HOSTILE "\xFF 水.shader", STR(SHADER(HOSTILE, "unknown")));
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        Outcome outcome = workplace_expect(&place, runs[i].arguments, runs[i].status, "");
        assert_harmless(runs[i].arguments, outcome.out);
        assert_harmless(runs[i].arguments, outcome.err);
    }
    json_t *fault = json_loads(workplace_run(&place, "check . --format json").out, JSON_DISABLE_EOF_CHECK, NULL);
    assert_string_equal(json_string_value(json_object_get(fault, "file")), "::stop::\n::stop::" HOSTILE "? 水.shader");
    json_decref(fault);
}

static void what_a_walk_leaves_out_is_told(void **state) {
    Workplace place = workplace_create(*state);
    workplace_write(&place, "p/in/a.shader", STR(SHADER("A", "1")));
    assert_tool_passes(*state, place.folder, "cp p/in/a.shader p/b.shader && cp p/b.shader 'p/in/x\\..\\..\\b.shader'");
    assert_holds(workplace_expect(&place, "test p/in --update" SMALL, 0, "[name-passed-over]").err, "1 stored");
    assert_tool_passes(*state, place.folder, "mkdir -p p/$(printf 'd/%.0s' $(seq 201))");
    workplace_expect(&place, "check p", 1, "the limit of 200 folders");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(spaces_scripts_and_letter_case_change_no_picture),
        ARENA_TEST(a_name_of_the_greatest_length_can_be_written),
        ARENA_TEST(no_command_reaches_a_terminal_or_a_runner),
        ARENA_TEST(what_a_walk_leaves_out_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
