// The protocol: streams, faulty messages, places, URIs, dropped work and memory; and Neovim as a real client.
#include "lsp/uri.h"
#include "support/editor.h"
#include "support/tool.h"

#include <malloc.h>

#if defined(__SANITIZE_ADDRESS__)
// NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer's own, for which GCC has no header
size_t __sanitizer_get_current_allocated_bytes(void);
#define BYTES_IN_USE() __sanitizer_get_current_allocated_bytes()
#elif defined(__GLIBC__)
#define BYTES_IN_USE() (mallinfo2().uordblks + mallinfo2().hblkhd)
#endif

static int last_error(const Editor *editor) {
    return (int)json_integer_value(
        json_at(json_array_get(editor->received, json_array_size(editor->received) - 1), "error.code"));
}

static void faulty_messages_get_errors(void **state) {
    static const struct {
        const char *message;
        int code;
    } cases[] = {
        {"{\"id\": 1, \"method\": \"textDocument/hover\"}", ERROR_NOT_INITIALIZED},
        {"{\"id\": 1, \"method\": \"initialize\", \"params\": 3}", ERROR_INVALID_PARAMS},
        {"{\"id\": \"a\", \"method\": \"initialize\", \"params\": {\"capabilities\": []}}", 0},
        {"{\"id\": 1, \"method\": \"initialize\", \"params\": {}}", ERROR_INVALID_REQUEST},
        {"", ERROR_PARSE},
        {"{\"id\": \"\xFF\"}", ERROR_PARSE},
        {"[]", ERROR_INVALID_REQUEST},
        {"{\"id\": {}, \"method\": \"shutdown\"}", ERROR_INVALID_REQUEST},
        {"{\"id\": 1, \"method\": 2}", ERROR_INVALID_REQUEST},
        {"{\"id\": 1, \"method\": \"textDocument/nothing\"}", ERROR_METHOD_NOT_FOUND},
        {"{\"id\": 1, \"method\": \"textDocument/hover\", \"params\": null}", ERROR_INVALID_PARAMS},
        {"{\"id\": 1, \"method\": \"shutdown\"}", 0},
        {"{\"id\": 1, \"method\": \"shutdown\"}", ERROR_INVALID_REQUEST},
    };
    Editor *editor = editor_start(*state, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pn_language_server_handle(editor->server, cases[i].message, strlen(cases[i].message));
        assert_int_equal(json_array_size(editor->received), i + 1);
        assert_int_equal(last_error(editor), cases[i].code);
    }
}

static void a_stream_may_be_cut_anywhere(void **state) {
    Str stream =
        STR("Content-Length: 22\r\nContent-Type: a\r\n\r\n{\"id\":1,\"method\":\"a\"} Content-Length: x\r\n\r\n"
            "content-length:0\r\n\r\nnoise Content-Length: 21\n\n{\"id\":2,\"method\":\"b\"}Content-Length: "
            "99999999999\r\n\r\n{}");
    static const int codes[] = {ERROR_METHOD_NOT_FOUND, ERROR_PARSE, ERROR_PARSE, ERROR_METHOD_NOT_FOUND,
                                ERROR_INVALID_REQUEST};
    Dice dice = {7};
    for (uint32_t longest = 1; longest < 400; longest *= 3) {
        Editor *editor = editor_start(*state, "{}");
        for (size_t at = 0, size; at < stream.length; at += size) {
            size = 1 + dice_below(&dice, MIN(longest, stream.length - at));
            pn_language_server_receive(editor->server, stream.data + at, size);
        }
        assert_int_equal(json_array_size(editor->received), COUNT_OF(codes) + 1);
        for (size_t i = 0; i < COUNT_OF(codes); i++)
            assert_int_equal(json_integer_value(json_at(json_array_get(editor->received, i + 1), "error.code")),
                             codes[i]);
    }
}

static void assert_range(Arena *arena, const json_t *holder, const char *expected) {
    const json_t *range = json_at(holder, "range");
    assert_string_equal(str_format(arena, "%lld:%lld-%lld", json_integer_value(json_at(range, "start.line")),
                                   json_integer_value(json_at(range, "start.character")),
                                   json_integer_value(json_at(range, "end.character")))
                            .data,
                        expected);
}

static void places_are_counted_as_the_client_counts(void **state) {
    static const char *const cases[][3] = {
        {"{}", "/*é色😀*/ float a = b;", "0:19-20"},
        {"{\"general\": {\"positionEncodings\": [\"utf-16\", \"utf-8\"]}}", "/*é色😀*/ float a = b;", "0:24-25"},
        {"{}",
         "\xEF\xBB\xBF"
         "float a = b;",
         "0:11-12"},
        {"{}", "\xEF\xBB\xBF//\r\n\r\r\nfloat a = b;\r\n", "3:10-11"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Editor *editor = editor_start(*state, cases[i][0]);
        editor_open(editor, "a.hlsl", cases[i][1]);
        assert_range(*state, json_array_get(editor_diagnostics(editor, "a.hlsl"), 0), cases[i][2]);
    }
    Editor *editor = editor_start(*state, "{}");
    workplace_write(&editor->place, "50% é/b.hlsl", STR("\xEF\xBB\xBF/*\x82*/ float b; // \x93\xFA"));
    editor_open(editor, "50% é/a.hlsl", "\xEF\xBB\xBF#include \"b.hlsl\"\r\n/*😀*/ static float a = b;");
    json_t *location = json_array_get(editor_ask(editor, "definition", "50% é/a.hlsl", "= |b"), 0);
    assert_holds(json_str(json_at(location, "uri")).data, "/50%25%20%C3%A9/b.hlsl");
    assert_range(*state, location, "0:12-13");
    assert_holds(json_str(json_at(editor_ask(editor, "hover", "50% é/a.hlsl", "= |b"), "contents.value")).data,
                 "float b");
}

static Str random_text(Arena *arena, Dice *dice, uint32_t most_scraps) {
    static const char *const scraps[] = {
        "\r", "\n", "\r\n", "a", "色", "😀", "0123456789012345678901234567890123456789"};
    Text text = {.arena = arena};
    for (uint32_t count = dice_below(dice, most_scraps + 1); count; count--)
        text_append(&text, str_from(scraps[dice_below(dice, COUNT_OF(scraps))]));
    return text_str(&text);
}

static void a_draft_takes_edits_as_plain_splicing_does(void **state) {
    enum { EDITS = 12 };
    Dice dice = {5};
    for (int round = 0; round < 400; round++) {
        bool counts_bytes = round % 2;
        Str text = random_text(*state, &dice, 16);
        Draft draft = draft_start(*state, text, (size_t)EDITS * 120, counts_bytes);
        for (int i = 0; i < EDITS; i++) {
            LinePlace first = {dice_below(&dice, 9), dice_below(&dice, 4)};
            LinePlace last = {first.line + dice_below(&dice, 2), dice_below(&dice, 9)};
            Str inserted = random_text(*state, &dice, 3);
            size_t start = place_offset(text, first, counts_bytes), end = place_offset(text, last, counts_bytes);
            assert_int_equal(draft_replace(&draft, first, last, inserted), start <= end);
            if (start <= end)
                text = str_format(*state, "%.*s%s%s", (int)start, text.data, inserted.data, text.data + end);
            Lines lines = lines_index(*state, text, counts_bytes);
            size_t offset = place_offset(text, last, counts_bytes);
            assert_int_equal(place_offset(text, lines_place(&lines, offset), counts_bytes), offset);
        }
        assert_true(str_equal(draft_finish(&draft), text));
    }
}

// The editor's reader of messages takes only UTF-8.
static void text_in_another_encoding_leaves_as_utf8(void **state) {
    Editor *editor = editor_start(*state, "{}");
    workplace_write(
        &editor->place, "b.shader",
        STR("Shader \"\x95\x5C\" { Properties { _F (\"\x95\x5C\", Float) = 0 } SubShader { Pass { Name "
            "\"\x95\x5C\" CGPROGRAM\n#include \"c.cginc\"\n#pragma vertex v\n#pragma fragment v\nENDCG } } }"));
    workplace_write(&editor->place, "d.cginc", STR("float d; // \xB1\xED\n#error \xB1\xED\n"));
    editor_open(editor, "c.cginc", "#include \"d.cginc\"\nfloat _F; static float c = _F + d;");
    assert_holds(json_write(*state, editor_ask(editor, "hover", "c.cginc", "= |_F"), 0), "The material's property");
    assert_holds(json_write(*state, editor_ask(editor, "hover", "c.cginc", "+ |d"), 0), "float d");
    assert_holds(json_write(*state, editor_diagnostics(editor, "c.cginc"), 0), "d.cginc:2: #error");
    editor_open(editor, "a.shader", "Shader \"A\" { Fallback \"\" }");
    assert_holds(json_write(*state, editor_ask(editor, "completion", "a.shader", "\"|\" }"), 0), "\\\\\"");
}

static void uris_and_paths_agree(void **state) {
    static const char *const cases[][3] = {
        {"file:///a/b%20c/../%e8%89%b2.shader", "/a/色.shader", "file:///a/%E8%89%B2.shader"},
        {"file:///C%3A/A/b.shader", "c:/A/b.shader", "file:///c%3A/A/b.shader"},
        {"file:///c:/A%5Cb.shader", "c:/A/b.shader", "file:///c%3A/A/b.shader"},
        {"file://server/share/a", "//server/share/a", "file://server/share/a"},
        {"file://localhost/a%", "/a%", "file:///a%25"},
        {"file:/a", "/a", "file:///a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Str path = uri_to_path(*state, str_from(cases[i][0]));
        assert_string_equal(path.data, cases[i][1]);
        assert_string_equal(uri_from_path(*state, path).data, cases[i][2]);
    }
    assert_int_equal(uri_to_path(*state, STR("file:///a%00b")).length, 0);
    Editor *editor = editor_start(*state, "{}");
    editor_open(editor, "file:///C:/p/b.hlsl", "float b;");
    editor_open(editor, "file:///c%3A/p/a.hlsl", "#include \"b.hlsl\"\nstatic float a = b;");
    json_t *location = json_array_get(editor_ask(editor, "definition", "file:///c%3A/p/a.hlsl", "= |b"), 0);
    assert_string_equal(json_str(json_at(location, "uri")).data, "file:///C:/p/b.hlsl");
}

static Editor *start_with_template(Arena *arena) {
    Str text;
    assert_null(system_read_file(arena, "library/templates/Unlit.template", &text));
    Editor *editor = editor_start(arena, "{}");
    editor_open(editor, "a.shader", text.data);
    return editor;
}

static void mend_meanwhile(Editor *editor) {
    editor->on_pause = NULL;
    editor_replace(editor, "a.shader", "wrong", "color");
}

static void close_meanwhile(Editor *editor) {
    editor->on_pause = NULL;
    editor_notify(editor, "textDocument/didClose", editor_params_at(editor, "a.shader", 0));
}

static void hover_meanwhile(Editor *editor) {
    assert_true(json_is_object(editor_ask(editor, "hover", "a.shader", "tex|2D(")));
}

static void outdated_work_is_dropped(void **state) {
    Editor *editor = start_with_template(*state);
    editor_replace(editor, "a.shader", "return color", "return wrong");
    editor->on_pause = mend_meanwhile;
    assert_true(pn_language_server_work(editor->server));
    assert_null(editor_last(editor, "textDocument/publishDiagnostics", "a.shader"));
    editor->on_pause = hover_meanwhile;
    assert_int_equal(json_array_size(editor_diagnostics(editor, "a.shader")), 0);
    assert_int_equal(
        json_integer_value(json_at(editor_last(editor, "textDocument/publishDiagnostics", "a.shader"), "version")),
        editor->version);
    editor_replace(editor, "a.shader", "return color", "return wrong");
    editor->on_pause = close_meanwhile;
    assert_int_equal(json_array_size(editor_diagnostics(editor, "a.shader")), 0);
}

#ifdef BYTES_IN_USE
static void memory_is_level_after_a_thousand_edits(void **state) {
    Editor *editor = editor_start(*state, "{}");
    editor_open(editor, "a.compute",
                "#pragma kernel K\n#if 0\nx\n#endif\n[numthreads(1,1,1)] void K() { float ab = 1, c = ab; }");
    const char *change =
        str_format(*state,
                   "{\"method\": \"textDocument/didChange\", \"params\": {\"textDocument\": {\"uri\": \"%s\"}, "
                   "\"contentChanges\": [{\"range\": {\"start\": {\"line\": 4, \"character\": 38}, \"end\": {\"line\": "
                   "4, \"character\": 39}}, \"text\": \"?\"}]}}",
                   editor_uri(editor, "a.compute"))
            .data;
    char *key = strrchr(change, '?');
    size_t settled = 0;
    for (int i = 0; i <= 1000; i++) {
        *key = "bc"[i % 2];
        pn_language_server_handle(editor->server, change, strlen(change));
        for (int step = 0; step < 2; step++)
            assert_true(pn_language_server_work(editor->server));
        assert_int_equal(json_array_size(json_at(json_array_get(editor->received, 1), "params.diagnostics")), i % 2);
        json_array_remove(editor->received, 1);
        if (i == 20) settled = BYTES_IN_USE();
    }
    assert_true(BYTES_IN_USE() <= settled + 8192);
}
#endif

// Whatever has been typed, each request gets an answer, and the server's text stays the editor's.
static void random_edits_and_requests_are_survived(void **state) {
    static const char *const scraps[] = {"",     ".",       "(",     "}",   "{", "\"", "/*",
                                         "\r\n", "#if A\n", "ENDCG", "色😀", "[", "o.", "#define a "};
    static const char *const methods[] = {"completion", "hover",         "signatureHelp", "definition",
                                          "references", "prepareRename", "documentSymbol"};
    Editor *editor = start_with_template(*state);
    const char *sound = editor_text(editor, "a.shader").data;
    Dice dice = {11};
    for (int i = 0; i < 70; i++) {
        if (i % 4 == 0) editor_open(editor, "a.shader", sound);
        Str text = editor_text(editor, "a.shader");
        size_t at = dice_below(&dice, text.length - 8), length = 0;
        while (length < 6 && (unsigned char)text.data[at + length] < 0x80 && text.data[at + length] != '\r' &&
               text.data[at + length] != '\n')
            length++;
        const char *old = str_copy(*state, str_slice(text, at, at + length)).data;
        editor_replace(editor, "a.shader", old, scraps[dice_below(&dice, COUNT_OF(scraps))]);
        assert_true(str_equal(editor->server->documents.items[0]->buffer.bytes, editor_text(editor, "a.shader")));
        const char *method = str_format(*state, "textDocument/%s", methods[i % COUNT_OF(methods)]).data;
        json_t *response = editor_request(editor, method, editor_params_at(editor, "a.shader", at));
        assert_true(json_at(response, "result") || last_error(editor) == ERROR_REQUEST_FAILED);
    }
}

static void the_command_serves_a_pipe(void **state) {
    static const char *const messages[] = {
        "{\"id\":1,\"method\":\"initialize\",\"params\":{}}",
        "{\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":{\"uri\":\"a:b\",\"text\":\"float\"}}}",
        "{\"id\":2,\"method\":\"shutdown\"}", "{\"method\":\"exit\"}"};
    Workplace place = workplace_create(*state);
    Text input = {.arena = *state};
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        text_printf(&input, "Content-Length: %zu\r\n\r\n%s", strlen(messages[i]), messages[i]);
        if (i % 2 == 0) continue;
        workplace_write(&place, "input", text_str(&input));
        Outcome outcome = workplace_run(&place, "lsp --stdio <input");
        assert_holds(outcome.out, "hlsl-syntax");
        assert_int_equal(outcome.status, i == 1);
    }
}

#ifndef _WIN32
static void neovim_is_served(void **state) {
    const char *neovim = "nvim --headless --clean -n -c 'luafile tests/language/neovim.lua' </dev/null";
    Str root = system_real_path(*state, ".");
    assert_tool_passes(*state, test_folder(*state), str_format(*state, "cd '%s' && %s", root.data, neovim).data);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(faulty_messages_get_errors),
        ARENA_TEST(a_stream_may_be_cut_anywhere),
        ARENA_TEST(places_are_counted_as_the_client_counts),
        ARENA_TEST(a_draft_takes_edits_as_plain_splicing_does),
        ARENA_TEST(text_in_another_encoding_leaves_as_utf8),
        ARENA_TEST(uris_and_paths_agree),
        ARENA_TEST(outdated_work_is_dropped),
#ifdef BYTES_IN_USE
        ARENA_TEST(memory_is_level_after_a_thousand_edits),
#endif
        ARENA_TEST(random_edits_and_requests_are_survived),
        ARENA_TEST(the_command_serves_a_pipe),
#ifndef _WIN32
        ARENA_TEST(neovim_is_served),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
