// The lexer and the preprocessor, by the tokens that come out.
#include "support/test.h"

#include "hlsl/preprocess.h"

static const char *spell(Arena *arena, TokenList tokens) {
    Text text = {.arena = arena};
    for (size_t i = 0; i + 1 < tokens.count; i++)
        text_printf(&text, "%s%.*s", i ? " " : "", STR_ARG(tokens.items[i].text));
    assert_int_equal(LAST(tokens).kind, TOKEN_END);
    return text_str(&text).data;
}

static TokenList run_text(Arena *arena, const char *text, Diags *diags) {
    return preprocess_source(arena, NULL, source_create(arena, STR("a.cginc"), str_from(text)), diags);
}

static void gives_these_tokens(void **state) {
    static const char *const cases[][2] = {
        {"0..xxxx 1.xxx 1.f .5e-3f 0x1e+5 1.e2 1.0.x 1.#INF",
         "0. . xxxx 1 . xxx 1.f .5e-3f 0x1e + 5 1.e2 1.0 . x 1.#INF"},
        {"a<<=b>>c+++d::e!=f", "a <<= b >> c ++ + d :: e != f"},
        {"'A' '\\n' \"a\\\"b\"", "65 10 \"a\\\"b\""},
        {"\xEF\xBB\xBF\xEF\xBB\xBF#define A 1\rA\r\nA", "1 1"},
        {"// \x95\x5C\nkept // \\\nlost\n/* \n */ too", "kept too"},
        {"// \xB3\x5C\r\nbig5 // \xD5\x5C\rgbk // \xC3\xC4\x95\x5C\nsjis", "big5 gbk sjis"},
        {"// \xE8\xA1\xA8\\\nlost\n// \x95\x5C\\\nlost\nkept", "kept"},
        {"#pragma region \x95\x5C\nkept\n#if 0\n\x95\x5C\n#endif\n\"\x95\x5C\" too", "kept \"\x95\x5C\" too"},
        {"#define A 1 \\\r+ 2 \\\n+ 3 \\\r\n+ 4\rA // \\\rlost\r__LINE__\r\n__LINE__\n__LINE__", "1 + 2 + 3 + 4 7 8 9"},
        {"a\n\xEF\xBB\xBF#define B b\nB\xEF\xBB\xBF B", "a b b"},
        {"#define F(a,b) b a\nF(__LINE__,\n__LINE__)", "3 2"},
        {"#define A 1 \\  \r\n + 2\nA", "1 + 2"},
        {"#define A 1 \\\r\r\n+ 2 \\\r\rA", "1 + 2"},
        {"#define A (x)\n#define B(x) [x]\nA B(1) B B\n(2)", "( x ) [ 1 ] B [ 2 ]"},
        {"#define A A B\n#define B A\nA", "A A"},
        {"#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g"},
        {"#define F(a,b) b a\nF((1,2),F(x,y))F(,)", "y x ( 1 , 2 )"},
        {"#define N 5\n#define P(a,b) a##b\n#define Q(a,b) P(a,b)\nP(N,N) Q(N,N) P(,x) P(x,) P(<,<)", "55 55 x x <<"},
        {"#define T(a,b) f(a.##b, a##_ST.xy, b##)\nT(t,u)", "f ( t . u , t_ST . xy , u )"},
        {"#define C(a,b,c) z a##b##c\nC(,,w) C(x,,w)", "z w z xw"},
        {"#define TWO x, y\n#define F(a,b,c) c b a\nF(w, TWO) F(TWO, 1, 2)", "y x w 2 1 x , y"},
        {"#define S(a) #a\nS(x  + \"y\")", "\"x + \\\"y\\\"\""},
        {"#define V(a,...) a:__VA_ARGS__\n#define E() e\nV(1,2,3) V(1) E()", "1 : 2 , 3 1 : e"},
        {"#define F(a) [a]\nF(\n#if 0\nx\n#else\ny\n#endif\n)", "[ y ]"},
        {"#if 0\n#if 1\na\n#else\nb\n#endif\n#elif 2>1\nc\n#elif 1\nd\n#else\ne\n#endif", "c"},
        {"#if 0\ndon't \" \xC2\xA0\n#nonsense\n#endif\nx", "x"},
        {"#define D defined(X)\n#define X\n#if D && defined X && !defined Y && !Y\ny\n#endif", "y"},
        {"#if 1+2*3==7 && (1?2:3)==2 && -1<0 && 1<<4==0x10 && 7/0==0 && 010==8u\ny\n#endif", "y"},
        {"#define A 1\n#undef A\n#ifndef A\nA\n#endif\n#define A 2\n#define A 3\nA", "A 3"},
        {"#\n#line 7 \"x\"\n#pragma what ever\n#define L __LINE__\nL", "5"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diags diags = {.arena = *state};
        assert_string_equal(spell(*state, run_text(*state, cases[i][0], &diags)), cases[i][1]);
        assert_string_equal(test_diags_text(*state, &diags), "");
    }
}

static void reports_each_fault_once(void **state) {
    static const char *const cases[][2] = {
        {"x\xC2\xA0y\nx\xC2\xA0z", "1:2: error: this is a no-break space"},
        {"#define\xC2\xA0"
         "A 1",
         "1:8: error: this is a no-break space"},
        {"\xC2\xA0\xC2\xA0#if 1\n\xC2\xA0#else\n\xC2\xA0#endif", "1:1: error: this is a no-break space"},
        {"#if\xC2\xA0X\n#endif", "1:4: error: this is a no-break space"},
        {"#if X\xE3\x80\x80|| 1\n#endif", "1:6: error: this is a full-width space"},
        {"#if defined\xEF\xBC\x88X)\n#endif", "1:12: error: this is a full-width character"},
        {"#ifdef\xE2\x80\x83X\n#endif", "1:7: error: this is a typeset space"},
        {"#\xC2\xA0if", "1:2: error: this is a no-break space"},
        {"#include \xE2\x80\x9Cx\xE2\x80\x9D", "1:10: error: this is a curly quote"},
        {"x = \xE2\x80\x9Cy\xE2\x80\x9D", "1:5: error: this is a curly quote"},
        {"x \xE2\x80\x93 y", "1:3: error: this is a dash"},
        {"x \xC3\x97 y", "1:3: error: this is a multiplication sign"},
        {"f(x\xEF\xBC\x8Cy)\xEF\xBC\x9B", "1:4: error: this is a full-width character"},
        {"x\xE2\x80\x8By", "1:2: error: this is a zero-width space"},
        {"x\xCE\xC4y \xD6\xD0", "1:2: error: text that is not ASCII"},
        {"x\xA0y", "error: this is a no-break space"},
        {"x = \x93y\x94", "error: this is a curly quote"},
        {"x\xA1\xA1y", "error: this is a full-width space"},
        {"f(x\xA3\xACy)", "error: this is a full-width character"},
        {"x\x01", "1:2: error: stray control character 0x01"},
        {"x\n/* y", "2:1: error: this comment is never closed"},
        {"\xFF\xFEx", "UTF-16"},
        {"#ifdef A\nx", "1:1: error: this '#ifdef' has no '#endif'"},
        {"x\n#endif", "2:1: error: this directive has no '#if'"},
        {"#inclde \"x\"", "did you mean 'include'?"},
        {"#include \"x\"", "1:10: error: cannot find 'x'"},
        {"#define F(a,b) a\nF(1)", "2:1: error: macro 'F' takes 2 arguments, but has 1"},
        {"#define F(a) a\nF(1", "have no ')'"},
        {"#define F(a,) a", "parameters"},
        {"#if 1 +\n#endif", "expected a value"},
        {"#if F(1)\n#endif", "no macro"},
        {"#ifdef A || B\n#endif", "1:10: warning: '#ifdef' tests one name"},
        {"#error can't go on", "#error can't go on"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diags diags = {.arena = *state};
        run_text(*state, cases[i][0], &diags);
        const char *said = test_diags_text(*state, &diags);
        if (diags.list.count != 1 || !strstr(said, cases[i][1])) fail_msg("%s\ngave\n%s", cases[i][0], said);
    }
}

static void refuses_runaway_expansion(void **state) {
    static const struct {
        const char *definitions;
        int depth;
    } cases[] = {{"#define P(a) a##a\n#define F(a) P(a)\n", 40}, {"#define F(a) a\n", 300}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = {.arena = *state};
        text_append(&text, str_from(cases[i].definitions));
        for (int k = -cases[i].depth; k <= cases[i].depth; k++)
            text_append(&text, str_from(k < 0 ? "F(" : k > 0 ? ")" : "x"));
        Diags diags = {.arena = *state};
        run_text(*state, text_str(&text).data, &diags);
        assert_int_equal(diags.list.count, 1);
        assert_int_equal(diags.list.items[0]->code, DIAG_LIMIT);
    }
}

static void refuses_long_words_and_lists_and_deep_conditions(void **state) {
    static const char *const cases[][3] = {{"", "word", ""}, {"#define M(", "p,", "last)"}, {"#if ", "-(", "\n#endif"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = {.arena = *state};
        for (int k = 0; k < 300; k++)
            text_append(&text, str_from(cases[i][k > 0]));
        text_append(&text, str_from(cases[i][2]));
        Diags diags = {.arena = *state};
        run_text(*state, text_str(&text).data, &diags);
        assert_int_equal(diags.list.count, 1);
        assert_int_equal(diags.list.items[0]->code, DIAG_LIMIT);
    }
}

static Preprocessed run_with_includes(Arena *arena, const char *text, StrList defines, Diags *diags) {
    static const char *const buffers[][2] = {
        {"in/once.cginc", "#pragma once\nonce\n#pragma hidden"},
        {"in/guard.cginc", "#ifndef G\n#define G(x) x guarded\n#include \"once.cginc\"\nG(1)\n#endif"},
        {"in/shown.cginc", "#pragma shown  a:b c;"},
        {"in/joined.cginc", "\xEF\xBB\xBF#define A 1\r\n\xEF\xBB\xBF#define B 2\r\nA B"},
        {"in/wide.cginc", "\xFF\xFEx"},
        {"in/loop.cginc", "#include \"shown.cginc\"\n#include \"loop.cginc\"\n#include \"loop.cginc\""},
    };
    Files *files = files_create(arena);
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        files_add_buffer(files, str_from(buffers[i][0]), str_from(buffers[i][1]));
    const Source *source = files_add_buffer(files, STR("a.shader"), str_from(text));
    const LexedText *lexed = lex_text(arena, (Span){source, 0, source->text.length});
    Headers *headers = headers_create(arena, project_open(arena, files, source->path, NULL));
    return preprocess(arena, &(PreprocessInput){headers, source, &lexed, 1, defines}, diags);
}

static void follows_includes(void **state) {
    Diags diags = {.arena = *state};
    const char *text = "#include \"in\\guard.cginc\"\n#include <in/guard.cginc>\n#include NAME\n"
                       "#include_with_pragmas \"in/shown.cginc\"\nON";
    Str defines[] = {STR("NAME=\"in/once.cginc\""), STR("ON")};
    Preprocessed result = run_with_includes(*state, text, (StrList){defines, 2}, &diags);
    assert_string_equal(test_diags_text(*state, &diags), "");
    assert_string_equal(spell(*state, result.tokens), "once 1 guarded 1");
    assert_false(result.consulted_stage);
    assert_int_equal(result.pragmas.count, 1);
    assert_int_equal(result.pragmas.items[0].words.count, 3);
    assert_true(str_is(result.pragmas.items[0].words.items[1], "a:b"));

    const Trail *trail = result.tokens.items[2].span.trail;
    assert_true(trail->kind == TRAIL_MACRO && str_is(span_text(trail->at), "G"));
    assert_true(trail->at.trail->kind == TRAIL_INCLUDE && str_is(trail->at.trail->at.source->path, "a.shader"));

    assert_true(run_with_includes(*state, "#if SHADER_STAGE_HULL\n#endif", (StrList){0}, &diags).consulted_stage);
    result = run_with_includes(*state, "#include \"in/joined.cginc\"", (StrList){0}, &diags);
    assert_string_equal(spell(*state, result.tokens), "1 2");
    run_with_includes(*state, "#include \"in/wide.cginc\"", (StrList){0}, &diags);
    assert_non_null(strstr(test_diags_text(*state, &diags), "wide.cginc: error: the file is saved as UTF-16"));
    run_with_includes(*state, "#include \"in/loop.cginc\"", (StrList){0}, &diags);
    assert_non_null(strstr(test_diags_text(*state, &diags), "loop.cginc:2:10: error: 'in/loop.cginc' includes itself"));
}

static void survives_any_sequence_of_fragments(void **state) {
    static const char *const fragments[] = {
        "\n#define ",  "\n#if ",     "\n#ifdef ", "\n#else", "\n#elif ", "\n#endif", "\n#undef ",
        "\n#include ", "\n#pragma ", "\n",        " ",       "A",        "B",        "A(",
        "B(x,y)",      "x",          "(",         ")",       ",",        "#",        "##",
        "...",         "defined",    "1",         "?",       ":",        "\"",       "'",
        "\\",          "/*",         "*/",        "//",      "__LINE__", "\xE2",     "."};
    Dice dice = {1};
    for (int round = 0; round < 5000; round++) {
        Arena *arena = arena_create(*state);
        Text text = {.arena = arena};
        text_printf(&text, "#define B(x,y) A x##y #y B\n");
        for (uint32_t count = dice_below(&dice, 40); count; count--)
            text_append(&text, str_from(fragments[dice_below(&dice, COUNT_OF(fragments))]));
        Diags diags = {.arena = arena};
        TokenList tokens = run_text(arena, text_str(&text).data, &diags);
        for (size_t i = 0; i + 1 < tokens.count; i++) {
            const Token *token = &tokens.items[i];
            assert_true(token->kind > ' ' && token->span.offset + token->span.length <= text.bytes.count);
        }
        arena_destroy(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(gives_these_tokens),        ARENA_TEST(reports_each_fault_once),
        ARENA_TEST(refuses_runaway_expansion), ARENA_TEST(refuses_long_words_and_lists_and_deep_conditions),
        ARENA_TEST(follows_includes),          ARENA_TEST(survives_any_sequence_of_fragments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
