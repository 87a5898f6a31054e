// A unit as a whole: the library's unchecked bodies, what can be asked of it, and its limits.
#include "support/hlsl.h"
#include "support/test.h"

#include "base/limits.h"
#include "hlsl/preprocess.h"
#include "hlsl/reflect.h"

static HlslUnit *parse_with_library(Arena *arena, const char *library, const char *user, Diags *diags) {
    Source *sources[] = {source_create(arena, STR("library.cginc"), str_from(library)),
                         source_create(arena, STR("user.shader"), str_from(user))};
    sources[0]->built_in = true;
    const LexedText *texts[COUNT_OF(sources)];
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        texts[i] = lex_text(arena, (Span){sources[i], 0, sources[i]->text.length});
    Preprocessed preprocessed =
        preprocess(arena, &(PreprocessInput){.texts = texts, .text_count = COUNT_OF(texts)}, diags);
    return hlsl_parse(arena, &preprocessed.tokens, diags);
}

static const IrProgram *lower(Arena *arena, HlslUnit *unit, IrStage stage, const char *name, Diags *diags) {
    return hlsl_lower(arena, unit, &(HlslEntry){.stage = stage, .name = str_from(name)}, diags);
}

static void a_library_body_is_checked_when_reached_and_sees_only_what_came_before(void **state) {
    Diags diags = {.arena = *state};
    HlslUnit *unit = parse_with_library(
        *state, "float early() { return late; }",
        "float late; float a() : COLOR { return late; } float b() : COLOR { return early(); }", &diags);
    assert_non_null(lower(*state, unit, IR_STAGE_FRAGMENT, "a", &diags));
    assert_int_equal(diags.list.count, 0);
    assert_null(lower(*state, unit, IR_STAGE_FRAGMENT, "b", &diags));
    assert_int_equal(diags.list.count, 1);
    assert_int_equal(diags.list.items[0]->code, DIAG_UNDECLARED);
}

static void a_fault_of_stage_in_the_library_is_reported_at_the_call(void **state) {
    Diags diags = {.arena = *state};
    HlslUnit *unit = parse_with_library(*state, "sampler2D s; float4 read(float2 uv) { return tex2D(s, uv); }",
                                        "float4 a(float2 uv : UV) : POSITION { return read(uv); }", &diags);
    assert_null(lower(*state, unit, IR_STAGE_VERTEX, "a", &diags));
    assert_int_equal(diags.list.count, 1);
    assert_true(str_is(span_text(diags.list.items[0]->span), "read(uv)"));
}

static void structs_overloads_and_globals_are_described(void **state) {
    Diags diags = {.arena = *state};
    HlslUnit *unit = parse_with_library(
        *state, "half3 f(inout float4x3 m) { return 0; }",
        "struct S { int2 a[2][3] : COLOR1; }; typedef S T; void f(T t, float k = 1) {} sampler2D g;", &diags);
    HlslFields members;
    assert_false(hlsl_struct_members(*state, unit, STR("g"), &members, NULL));
    assert_true(hlsl_struct_members(*state, unit, STR("T"), &members, NULL));
    assert_int_equal(members.count, 1);
    assert_string_equal(members.items[0].type.text.data, "int2");
    assert_int_equal(members.items[0].type.elements, 6);
    assert_true(str_is(members.items[0].semantic, "COLOR1"));

    HlslSignatures overloads = hlsl_overloads(*state, unit, STR("f"));
    assert_int_equal(overloads.count, 2);
    assert_string_equal(overloads.items[0].result.text.data, "half3");
    assert_true(overloads.items[0].parameters.items[0].is_in && overloads.items[0].parameters.items[0].is_out);
    assert_int_equal(overloads.items[0].parameters.items[0].type.rows, 4);
    assert_string_equal(overloads.items[1].parameters.items[0].type.text.data, "S");
    assert_true(overloads.items[1].parameters.items[1].has_default);

    assert_true(hlsl_global(*state, unit, STR("g"), NULL));
    assert_false(hlsl_global(*state, unit, STR("k"), NULL));
}

// In `opening`, '@' is the number of the repetition and '$' that of the one before.
typedef struct Repetition {
    const char *before, *opening, *middle, *closing, *after;
    int count;
    bool is_refused;
} Repetition;

static Str repeat(Arena *arena, const Repetition *shape) {
    Text text = {.arena = arena};
    text_append(&text, str_from(shape->before));
    for (int i = 1; i <= shape->count; i++) {
        for (const char *c = shape->opening; *c; c++) {
            if (*c == '@' || *c == '$')
                text_printf(&text, "%d", *c == '@' ? i : i - 1);
            else
                text_append(&text, (Str){c, 1});
        }
    }
    text_append(&text, str_from(shape->middle));
    for (int i = 0; i < shape->count; i++)
        text_append(&text, str_from(shape->closing));
    text_append(&text, str_from(shape->after));
    return text_str(&text);
}

#define MAIN "float main(float v : V) : SV_Target { "

static void long_code_compiles_and_endless_code_is_refused(void **state) {
    static const Repetition shapes[] = {
        {MAIN "return ", "v + ", "v", "", "; }", 1500, false},
        {MAIN, "if (v == @) v = 1; else ", "v = 2;", "", "return v; }", 500, false},
        {MAIN "return ", "v == @ ? 1 : ", "v", "", "; }", 500, false},
        {MAIN "switch (v) {", "case @: { v = 1; break; }", "}", "", "return v; }", 3000, false},
        {MAIN "return ", "v + ", "v", "", "; }", 20000, true},
        {MAIN "return v", ".x", "", "", "; }", 20000, true},
        {MAIN "return ", "(", "v", ")", "; }", 20000, true},
        {MAIN "return ", "- ", "v", "", "; }", 20000, true},
        {MAIN "return ", "v = ", "v", "", "; }", 20000, true},
        {MAIN, "{", "", "}", "return v; }", 20000, true},
        {MAIN, "if (v) v = 1; else ", "v = 2;", "", "return v; }", 5000, true},
        {MAIN "float a", "[1]", "", "", "; return v; }", 20000, true},
        {"", "namespace n {", "", "}", MAIN "return v; }", 20000, true},
        {"struct s0 { float x; };", "struct s@ { s$ a, b; };", "", "", MAIN "return v; }", 40, true},
        {"struct s0 { float x; };", "struct s@ { s$ a; };", "", "", MAIN "return v; }", 300, true},
        {"void f0() {}", "void f@() { f$(); }", "", "", MAIN "f5000(); return v; }", 5000, true},
        {"void f0() {}", "void f@() { f$(); f$(); }", "", "", MAIN "f60(); return v; }", 60, true},
        {"static const int k0 = 1;", "static const int k@ = k$ | k$;", "", "", MAIN "float a[k60]; return v; }", 60,
         false},
        {"static const int k0 = 1;", "static const int k@ = k$ + 1; float a@[k@];", "", "", MAIN "return v; }", 3000,
         false},
        {"static const int k0 = 1;", "static const int k@ = k$ + 1;", "", "", MAIN "float a[k3000]; return v; }", 3000,
         true},
        {"static const int k0 = 1;", "static const int k@ = k$ + 1;", "", "", MAIN "return k3000; }", 3000, false},
        {MAIN, "for (int i = 0; i < 2; i++) v += i;", "", "", "return v; }", 3000, false},
        {MAIN, "if (v); else [a((const struct { void f() {", "", "} })0)] {}", "return v; }", 30, false},
        {"float f0() { return 0; }", "float u@[65536]; float f@() { return u@[0] + f$(); }", "", "",
         MAIN "return f17(); }", 17, true},
        {"struct s { float a[65536]; }; void f(s a) { ", "(s)a;", "}", "", MAIN "return v; }", 2100, true},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        Arena *arena = arena_create(*state);
        Diags diags = {.arena = arena};
        test_try_hlsl(arena, IR_STAGE_FRAGMENT, repeat(arena, &shapes[i]), &diags);
        if (diags.list.count != shapes[i].is_refused || (diags.list.count && diags.list.items[0]->code != DIAG_LIMIT))
            fail_msg("'%s': %.500s", shapes[i].opening, test_diags_text(arena, &diags));
        arena_destroy(arena);
    }
}

static void a_program_of_endless_faults_is_not_read_to_its_end(void **state) {
    static const char *const faults[] = {"float a@ = 1 +;", "#bad\n"};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Diags diags = {.arena = *state};
        Repetition shape = {"", faults[i], "", "", "", 3 * LIMIT_PROGRAM_FAULTS};
        assert_null(test_try_hlsl(*state, IR_STAGE_FRAGMENT, repeat(*state, &shape), &diags));
        assert_in_range(diags.error_count, LIMIT_PROGRAM_FAULTS / 2, LIMIT_PROGRAM_FAULTS + 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_library_body_is_checked_when_reached_and_sees_only_what_came_before),
        ARENA_TEST(a_fault_of_stage_in_the_library_is_reported_at_the_call),
        ARENA_TEST(structs_overloads_and_globals_are_described),
        ARENA_TEST(long_code_compiles_and_endless_code_is_refused),
        ARENA_TEST(a_program_of_endless_faults_is_not_read_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
