// What the language server says of a sound shader, and of one that is being typed.
#include "base/path.h"
#include "lsp/uri.h"
#include "shaderlab/parser.h"
#include "support/editor.h"

#define TOON "Toon.shader"
#define BANDS "Bands.cginc"

static const char *read_text(Arena *arena, const char *path) {
    Str text;
    assert_null(system_read_file(arena, path, &text));
    return text.data;
}

static Editor *start_with_toon(Arena *arena, const char *capabilities) {
    Editor *editor = editor_start(arena, capabilities);
    workplace_write(&editor->place, BANDS, str_from(read_text(arena, "tests/language/" BANDS)));
    editor_open(editor, TOON, read_text(arena, "tests/language/" TOON));
    return editor;
}

static const char *text_at(const json_t *value, const char *path) {
    return json_str(json_at(value, path)).data;
}

static void assert_one_fault(Editor *editor, const char *name, const char *covered, const char *message) {
    json_t *diagnostics = editor_diagnostics(editor, name), *first = json_array_get(diagnostics, 0);
    if (json_array_size(diagnostics) != 1) fail_msg("%s", json_write(editor->arena, diagnostics, 0));
    assert_string_equal(editor_covered(editor, editor_text(editor, name), json_at(first, "range")), covered);
    assert_holds(text_at(first, "message"), message);
}

static void assert_clean(Editor *editor, const char *name) {
    assert_string_equal(json_write(editor->arena, editor_diagnostics(editor, name), 0), "[]");
}

static void faults_follow_the_typing(void **state) {
    Editor *editor = start_with_toon(*state, "{}");
    assert_clean(editor, TOON);
    editor_replace(editor, TOON, "* _Tint;", "* _Tnit;");
    assert_one_fault(editor, TOON, "_Tnit", "did you mean '_Tint'");
    editor_replace(editor, TOON, "_Tnit", "_Tint");
    editor_replace(editor, TOON, "+= rim", "+= rimm");
    assert_true(pn_language_server_work(editor->server));
    assert_int_equal(
        json_array_size(json_at(editor_last(editor, "textDocument/publishDiagnostics", TOON), "diagnostics")), 0);
    assert_one_fault(editor, TOON, "rimm", "(with keywords _RIM_ON)");
}

static void an_include_is_checked_through_its_shader(void **state) {
    Editor *editor = editor_start(*state, "{}");
    const char *toon = read_text(*state, "tests/language/" TOON);
    workplace_write(&editor->place, TOON, str_from(toon));
    editor_open(editor, BANDS, read_text(*state, "tests/language/" BANDS));
    assert_clean(editor, BANDS);
    assert_holds(text_at(editor_ask(editor, "hover", BANDS, "UNITY_|PI"), "contents.value"), "3.14159");
    editor_open(editor, TOON, toon);
    assert_clean(editor, TOON);
    editor_replace(editor, BANDS, "/ count", "/ cuont");
    assert_one_fault(editor, BANDS, "cuont", "'cuont' is not declared");
    assert_one_fault(editor, TOON, "\"Bands.cginc\"", "Bands.cginc:2: 'cuont'");
    workplace_write(&editor->place, "Second.shader", str_from(toon));
    editor_replace(editor, TOON, "#include \"Bands.cginc\"", "");
    assert_one_fault(editor, BANDS, "cuont", "'cuont' is not declared");
    editor_open(editor, "Lone.cginc", "float Lone() { return elsewhere; }");
    assert_one_fault(editor, "Lone.cginc", "elsewhere", "checked alone");
}

static void an_include_behind_a_keyword_sees_its_shader(void **state) {
    Editor *editor = editor_start(*state, "{}");
    editor_open(editor, "User.shader", "Shader \"U\" { SubShader { UsePass \"H/P\" } }");
    editor_open(editor, "Host.shader",
                "Shader \"H\" { SubShader { Pass { Name \"P\" CGPROGRAM\n#pragma multi_compile _ A B\nint3 outer;\n"
                "#if B\n#include \"rare.cginc\"\n#endif\nENDCG } } }");
    editor_open(editor, "rare.cginc", "int Rare() { return outer.x; }");
    assert_holds(text_at(editor_ask(editor, "hover", "rare.cginc", "ou|ter"), "contents.value"), "int3 outer");
}

static void surface_compute_and_glsl_are_served(void **state) {
    Editor *editor = editor_start(*state, "{}");
    editor_open(editor, "untitled:1", read_text(*state, "library/templates/Surface.template"));
    assert_clean(editor, "untitled:1");
    editor_replace(editor, "untitled:1", "o.Metallic =", "o.Metalic =");
    assert_one_fault(editor, "untitled:1", "Metalic", "no member");
    assert_holds(text_at(editor_ask(editor, "hover", "untitled:1", "o.Al|bedo"), "contents.value"), "3 Albedo");
    assert_holds(text_at(editor_ask(editor, "hover", "untitled:1", "surf Stan|dard"), "contents.value"),
                 "LightingStandard(");
    editor_open(
        editor, "a.compute",
        "#pragma kernel K\nRWBuffer<int> b;\n[numthreads(1,1,1)] void K(uint3 id : SV_GroupID) { b[id.w] = 1; }");
    assert_one_fault(editor, "a.compute", "w", "uint3");
    assert_holds(text_at(editor_ask(editor, "hover", "a.compute", "b[i|d"), "contents.value"), "uint3 id : SV_GroupID");
    editor_open(
        editor, "g.shader",
        "Shader \"g\" { SubShader { Pass { GLSLPROGRAM\nuniform vec4 c;\nvoid main() { vec4 d = c; }\nENDGLSL } } }");
    assert_int_equal(json_integer_value(json_at(json_array_get(editor_ask(editor, "definition", "g.shader", "= |c"), 0),
                                                "range.start.line")),
                     1);
}

// " a b ", so that each can be looked for with its spaces.
static const char *labels_of(Arena *arena, const json_t *completions) {
    Text labels = {.arena = arena};
    text_append(&labels, STR(" "));
    for (size_t i = 0; i < json_array_size(json_at(completions, "items")); i++)
        text_printf(&labels, "%s ", text_at(json_array_get(json_at(completions, "items"), i), "label"));
    return text_str(&labels).data;
}

static void completion_suits_the_place(void **state) {
    static const struct {
        const char *old, *typed, *offered, *withheld;
    } cases[] = {
        {"return o;", "o.|\nreturn o;", "pos uv normal", "vertex lerp"},
        {"return o;", "float3 n = normalize(v.|", "vertex normal texcoord", "uv"},
        {"return o;", "o.uv = TRANSFORM_TEX(v.|", "texcoord", "uv"},
        {"return o;", "what is this (o.uv.|) ?", "x y xy rg", "z xyz"},
        {"return o;", "o.normal.zy|", "zy zyx zyz", "w zyw"},
        {"return o;", "unity_ObjectToWorld[0].|", "xyzw", "_m00"},
        {"return o;", "unity_ObjectToWorld.|", "_m00 _m33", "x"},
        {"return o;", "_MainTex.|", "Sample SampleLevel Load GetDimensions", "Append x"},
        {"return o;", "o.pos = Uni|", "o v _Tint Bands TWICE UnityObjectToWorldNormal UNITY_MATRIX_V lerp tex2D float3",
         "frag i"},
        {"return o;", "o.pos = 1.|", "", "x o"},
        {"return o;", "// o.|", "", "pos o"},
        {"color.a = inner;", "|", "inner color i vert", "o rim"},
        {"return color;", "|", "color i", "inner o"},
        {"color.rgb += rim;", "rim.|", "xyz", "w"},
        {"color.rg = cheap;", "cheap.|", "xy", "z"},
        {"TEXCOORD1", "|", "TEXCOORD2 COLOR SV_Target", "lerp"},
        {"#ifdef _RIM_ON", "#if |", "_RIM_ON SHADER_API_D3D11 defined TWICE", "color"},
        {"#pragma vertex vert\n", "#pra|\n", "pragma include", "vertex"},
        {"#pragma vertex vert\n", "#pragma |\n", "vertex multi_compile_fog target", "include"},
        {"#pragma vertex vert\n", "#pragma vertex |\n", "vert frag", "_Tint lerp"},
        {"#pragma vertex vert\n", "#pragma target 3.|\n", "3.0 3.5", "x"},
        {"#pragma vertex vert\n", "#pragma surface surf |\n", "Lambert BlinnPhong", "addshadow"},
        {"#pragma vertex vert\n", "#pragma surface surf Lambert alpha:|\n", "alpha:fade addshadow", "Lambert"},
        {"#pragma vertex vert\n", "#pragma surface surf Lambert vertex:|\n", "vert", "addshadow"},
        {"#include \"Bands.cginc\"", "#include \"|", "Bands.cginc AutoLight.cginc", "lerp"},
        {"Name \"BASE\"", "|", "Blend ZTest Stencil CGPROGRAM Tags", "Pass Properties SrcAlpha"},
        {"Name \"BASE\"", "Blend SrcAlpha |", "OneMinusSrcAlpha One", "Back"},
        {"ZWrite On", "ZTest |", "LEqual Always", "Back Blend"},
        {"[_Cull]", "[|]", "_Cull _Tint", "Back"},
        {"Pass Keep", "Pass |", "Replace IncrSat", "Always CGPROGRAM"},
        {"\"Geometry\"", "\"|\"", "Transparent AlphaTest", "Opaque"},
        {"\"Geometry\"", "\"Geometry\" \"|", "RenderType IgnoreProjector", "Transparent"},
        {"[Toggle]", "[|]", "HDR Toggle KeywordEnum", "Float"},
        {"Color)", "|)", "Range 2D Vector", "HDR"},
        {"\"Diffuse\"", "\"|\"", "Standard Unlit/Color", "Off"},
    };
    Editor *editor = start_with_toon(*state, "{}");
    const char *toon = editor_text(editor, TOON).data;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Str after = str_from(cases[i].typed), before = str_take_part(&after, '|');
        editor_open(editor, TOON, toon);
        editor_replace(editor, TOON, cases[i].old,
                       str_format(*state, "%.*s%.*s", STR_ARG(before), STR_ARG(after)).data);
        json_t *params = editor_params_at(editor, TOON, strstr(toon, cases[i].old) - toon + before.length);
        const char *labels =
            labels_of(*state, json_at(editor_request(editor, "textDocument/completion", params), "result"));
        for (int is_offered = 0; is_offered < 2; is_offered++) {
            for (Str words = str_from(is_offered ? cases[i].offered : cases[i].withheld); words.length;) {
                Str word = str_take_part(&words, ' ');
                if ((strstr(labels, str_format(*state, " %.*s ", STR_ARG(word)).data) != NULL) != is_offered)
                    fail_msg("'%s' %s '%.*s':%.300s", cases[i].typed, is_offered ? "lacks" : "has", STR_ARG(word),
                             labels);
            }
        }
        json_array_clear(editor->received);
    }
}

static void hover_gives_types_and_help(void **state) {
    static const char *const cases[][3] = {
        {"* _Ti|nt;", "uniform fixed4 _Tint", "multiplies the texture\nThe material's property \"Tint\""},
        {"Ban|ds(i.normal", "float Bands(float light, int count)", "Rounds light down"},
        {"Ban|ds(outline", "float Bands(float light)", ""},
        {"le|rp(", "T lerp(T a, T b, T t)", "Here it gives a float3"},
        {".Sam|ple(", "float4 Sample(SamplerState state, float2 uv", "mip level"},
        {"_Ti|me.y", "float4 _Time", "t / 20, t, 2t, 3t"},
        {"UnityObj|ectToClipPos", "float4 UnityObjectToClipPos(", "clip space"},
        {"TWI|CE(_Time", "#define TWICE(value) ((value) * 2)", ""},
        {"texcoord, _Main|Tex)", "Texture2D<float4> _MainTex", "肌"},
        {"i.normal.|y", "float y", ""},
        {"o.u|v =", "float2 uv : TEXCOORD0", ""},
        {"v2|f o;", "struct v2f {\n    float4 pos : SV_POSITION;", ""},
        {"= che|ap", "half2 cheap", ""},
        {"#ifdef _RIM|_ON", "#pragma shader_feature _RIM_ON", "keyword"},
        {"SV_Tar|get", "float4", "render target"},
        {"#pragma shader_f|eature", "#pragma shader_feature", "materials use"},
        {"ZWr|ite", "ZWrite On", "depth is written"},
        {"Pa|ss Keep", "Pass Keep", "stencil"},
        {"\"Geo|metry\"", "2000", "Opaque objects"},
        {"[_Cu|ll]", "_Cull (\"Cull\", Float) = 2", ""},
    };
    Editor *editor = start_with_toon(*state, "{}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = text_at(editor_ask(editor, "hover", TOON, cases[i][0]), "contents.value");
        assert_holds(text, cases[i][1]);
        assert_holds(text, cases[i][2]);
    }
    editor_replace(editor, TOON, "return o;", "UNITY_TRANSFER_FOG(o, o.pos); return o;");
    assert_holds(text_at(editor_ask(editor, "hover", TOON, "(o, o.p|os"), "contents.value"), "float4 pos");
    assert_int_equal(json_array_size(editor_ask(editor, "references", TOON, "(o, o.p|os")), 3);
    assert_true(json_is_null(editor_ask(editor, "hover", TOON, "multiplies the tex|ture")));
}

static void a_comment_stays_text_in_markdown(void **state) {
    Editor *editor = editor_start(*state, "{\"textDocument\": {\"hover\": {\"contentFormat\": [\"markdown\"]}}}");
    editor_open(editor, "a.hlsl", "// ![a](b) <i>\nfloat x;");
    assert_string_equal(text_at(editor_ask(editor, "hover", "a.hlsl", "|x;"), "contents.value"),
                        "```hlsl\nuniform float x\n```\n!\\[a\\](b) \\<i\\>");
}

static void signature_help_follows_the_arguments(void **state) {
    static const char *const cases[][2] = {
        {"lerp(color.rgb, float3(1, 2, 3), |", "T t"},
        {"Bands(0.5, |", "int count"},
        {"Bands((1 + |", "float light"},
        {"tex2Dlod(s, |", "float4 uvAndLevel"},
        {"_MainTex.SampleLevel(sampler_MainTex, i.uv, |", "float level"},
        {"TWICE(_MainTex.Load(|", "int3 indexAndLevel"},
        {"TWICE(|", "value"},
        {"float3(0, |", "float y"},
    };
    Editor *editor = start_with_toon(*state, "{}");
    const char *toon = editor_text(editor, TOON).data;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        editor_open(editor, TOON, toon);
        editor_replace(editor, TOON, "return color;",
                       str_format(*state, "%.*s", (int)strlen(cases[i][0]) - 1, cases[i][0]).data);
        json_t *help = editor_ask(editor, "signatureHelp", TOON, str_format(*state, "%s\n", cases[i][0]).data);
        json_t *signature =
            json_array_get(json_at(help, "signatures"), json_integer_value(json_at(help, "activeSignature")));
        assert_string_equal(text_at(json_array_get(json_at(signature, "parameters"),
                                                   json_integer_value(json_at(help, "activeParameter"))),
                                    "label"),
                            cases[i][1]);
    }
}

static Str located_text(Editor *editor, const json_t *location) {
    Str path = uri_to_path(editor->arena, json_str(json_at(location, "uri")));
    return str_is(path_name(path), TOON) ? editor_text(editor, TOON) : str_from(read_text(editor->arena, path.data));
}

// From the location's start to the end of its file.
static const char *text_from(Editor *editor, json_t *location) {
    json_object_set_new(json_at(location, "range.end"), "line", json_integer(INT32_MAX));
    return editor_covered(editor, located_text(editor, location), json_at(location, "range"));
}

static void definitions_are_found(void **state) {
    static const char *const cases[][2] = {
        {"return col|or", "color = _MainTex"},
        {"i.u|v +", "uv : TEXCOORD0; float3"},
        {"Ban|ds(outline", "Bands(float light) {"},
        {"TWI|CE(_Time", "TWICE(value)"},
        {"vert_img\n            #pragma fragment fr|ag", "frag(v2f_img"},
        {"\"Ban|ds.cginc\"", "// Rounds"},
        {"fixed4 _Ti|nt;", "_Tint (\"Tint\""},
        {"_Ti|nt (\"Tint\"", "_Tint; //"},
        {"[_Cu|ll]", "_Cull (\"Cull\""},
        {"appdata_b|ase", "appdata_base {"},
        {"TRANSFORM_T|EX", "TRANSFORM_TEX("},
    };
    Editor *editor = start_with_toon(*state, "{}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *found = editor_ask(editor, "definition", TOON, cases[i][0]);
        if (json_array_size(found) != 1 ||
            !str_starts_with(str_from(text_from(editor, json_array_get(found, 0))), cases[i][1]))
            fail_msg("'%s' leads to %s", cases[i][0], json_write(*state, found, 0));
    }
    json_t *header = json_array_get(editor_ask(editor, "definition", TOON, "vert_i|mg"), 0);
    const char *uri = text_at(header, "uri");
    assert_holds(uri, "/.cache/library/");
    editor_open(editor, uri, located_text(editor, header).data);
    assert_clean(editor, uri);
    assert_holds(text_at(editor_ask(editor, "hover", uri, "cor|ner.vertex"), "contents.value"), "appdata_img corner");
    assert_non_null(json_at(
        editor_request(editor, "textDocument/prepareRename", editor_params(editor, uri, "vert_i|mg")), "error"));
}

static void references_keep_to_one_thing(void **state) {
    static const struct {
        const char *place;
        size_t count;
    } cases[] = {{"fixed4 fr|ag", 2},    {"fixed4 col|or", 7}, {"float2 u|v :", 4},    {"* _Ti|nt;", 5},
                 {"Ban|ds(i.normal", 3}, {"[_Cu|ll]", 2},      {"#ifdef _RIM|_ON", 2}, {"TWI|CE(_Time", 2}};
    Editor *editor = start_with_toon(*state, "{}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t count = json_array_size(editor_ask(editor, "references", TOON, cases[i].place));
        if (count != cases[i].count) fail_msg("'%s' has %zu references", cases[i].place, count);
    }
}

static json_t *rename_at(Editor *editor, const char *name, const char *place, const char *new_name) {
    json_t *params = editor_params(editor, name, place);
    json_put(params, "newName", json_string(new_name));
    return editor_request(editor, "textDocument/rename", params);
}

static const char *replace_all(Arena *arena, const char *text, const char *old, const char *new_text) {
    Text out = {.arena = arena};
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old))
        text_printf(&out, "%.*s%s", (int)(at - text), text, new_text);
    text_append(&out, str_from(text));
    return text_str(&out).data;
}

static void renaming_takes_what_belongs_to_a_name(void **state) {
    static const char *const cases[][3] = {
        {"_Main|Tex (", "_MainTex", "_Skin"}, {"float4 _MainTex_S|T", "_MainTex", "_Skin"},
        {"* _Ti|nt;", "_Tint", "_Hue"},       {"[_Cu|ll]", "_Cull", "_Sides"},
        {"float in|ner", "inner", "within"},  {"TWI|CE(_Time", "TWICE", "DOUBLED"}};
    Editor *editor = start_with_toon(*state, "{}");
    const char *toon = editor_text(editor, TOON).data;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            editor_edited(editor, TOON, json_at(rename_at(editor, TOON, cases[i][0], cases[i][2]), "result")),
            replace_all(*state, toon, cases[i][1], cases[i][2]));
    assert_string_equal(editor_edited(editor, TOON, json_at(rename_at(editor, TOON, "_R|im (", "_Edge"), "result")),
                        replace_all(*state, replace_all(*state, toon, "_RIM_ON", "_EDGE_ON"), "_Rim", "_Edge"));
    assert_string_equal(text_at(editor_ask(editor, "prepareRename", TOON, "SamplerState sam|pler_"), "placeholder"),
                        "_MainTex");

    const char *surface = read_text(*state, "library/templates/Surface.template");
    editor_open(editor, "S.shader", surface);
    assert_string_equal(
        editor_edited(editor, "S.shader", json_at(rename_at(editor, "S.shader", "_Main|Tex (", "_Skin"), "result")),
        replace_all(*state, surface, "_MainTex", "_Skin"));
}

static void a_lighting_model_is_renamed_in_its_pragma(void **state) {
    const char *text = "Shader \"a\" { SubShader { CGPROGRAM\n#pragma surface surf Toon\n"
                       "half4 LightingToon(SurfaceOutput s, half3 l, half a) { return a; }\nENDCG } }";
    Editor *editor = editor_start(*state, "{}");
    editor_open(editor, "a.shader", text);
    json_t *edit = json_at(rename_at(editor, "a.shader", "Lighting|Toon", "LightingCel"), "result");
    assert_string_equal(editor_edited(editor, "a.shader", edit), replace_all(*state, text, "Toon", "Cel"));
    assert_holds(text_at(rename_at(editor, "a.shader", "Lighting|Toon", "Cel"), "error.message"), "must start");
}

static void renaming_reaches_other_shaders(void **state) {
    Editor *editor = start_with_toon(*state, "{}");
    const char *other = "Shader \"O\" { SubShader { Pass { CGPROGRAM\n#include \"../Bands.cginc\"\nfloat f() { return "
                        "Bands(1, 2) + Bands(1); }\nENDCG } } }";
    workplace_write(&editor->place, "deep/Other.shader", str_from(other));
    json_t *edit = json_at(rename_at(editor, TOON, "Ban|ds(i.normal", "Steps"), "result");
    assert_holds(editor_edited(editor, "deep/Other.shader", edit), "return Steps(1, 2) + Bands(1);");
    assert_holds(editor_edited(editor, BANDS, edit), "float Bands(float light) { return Steps(light, 2)");
}

static void a_rename_that_would_break_is_refused(void **state) {
    static const char *const cases[][3] = {{"_Ti|me.y", "_Clock", "not yours"},
                                           {"v.ver|tex", "point1", "not yours"},
                                           {"le|rp(", "mix", "no name"},
                                           {"float in|ner", "color", "in use"},
                                           {"* _Ti|nt;", "_Rim", "in use"},
                                           {"o.u|v =", "pos", "in use"},
                                           {"float in|ner", "float3", "cannot be"},
                                           {"float in|ner", "2x", "cannot be"},
                                           {"float in|ner", "return", "cannot be"}};
    Editor *editor = start_with_toon(*state, "{}");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_holds(text_at(rename_at(editor, TOON, cases[i][0], cases[i][1]), "error.message"), cases[i][2]);
    editor_open(editor, "S.shader", read_text(*state, "library/templates/Surface.template"));
    editor_replace(editor, "S.shader", "float2 uv_", "float3 viewDir; float2 uv_");
    assert_holds(text_at(rename_at(editor, "S.shader", "float3 view|Dir", "eye"), "error.message"), "fills");
    editor_replace(editor, TOON, "return o;", "TANGENT_SPACE_ROTATION; return o;");
    assert_holds(text_at(rename_at(editor, TOON, "appdata_base |v", "input"), "error.message"), "not yours");
}

static void write_symbols(Text *out, const json_t *symbols) {
    for (size_t i = 0; i < json_array_size(symbols); i++) {
        const json_t *symbol = json_array_get(symbols, i), *children = json_at(symbol, "children");
        text_printf(out, "%s%s%s", i ? " " : "", text_at(symbol, "name"), json_array_size(children) ? "(" : "");
        write_symbols(out, children);
        if (json_array_size(children)) text_append(out, STR(")"));
    }
}

static void symbols_nest(void **state) {
    Editor *editor = start_with_toon(
        *state, "{\"textDocument\": {\"documentSymbol\": {\"hierarchicalDocumentSymbolSupport\": true}}}");
    Text text = {.arena = *state};
    write_symbols(&text, editor_ask(editor, "documentSymbol", TOON, "|Shader"));
    assert_string_equal(text_str(&text).data,
                        "Test/Toon(Properties(_MainTex _Tint _Rim _Cull) _Tint SubShader(BASE(TWICE _MainTex "
                        "sampler_MainTex _MainTex_ST _MainTex_TexelSize v2f(pos uv normal) vert frag) Pass(frag)))");
}

static void only_code_that_no_variant_has_is_inactive(void **state) {
    const char *lines = "                    half2 cheap = i.uv * _Tint.a;\n                    color.rg = cheap;";
    Editor *editor =
        start_with_toon(*state, "{\"textDocument\": {\"inactiveRegionsCapabilities\": {\"inactiveRegions\": true}}}");
    assert_clean(editor, TOON);
    editor_replace(editor, TOON, "v2f o;", "\n\nv2f o;");
    assert_true(pn_language_server_work(editor->server));
    json_t *regions = json_at(editor_last(editor, "textDocument/inactiveRegions", TOON), "regions");
    assert_int_equal(json_array_size(regions), 1);
    assert_string_equal(editor_covered(editor, editor_text(editor, TOON), json_array_get(regions, 0)), lines);
    assert_one_fault(start_with_toon(*state, "{\"textDocument\": {\"publishDiagnostics\": {\"tagSupport\": {}}}}"),
                     TOON, lines, "no variant");
}

static void quick_fixes_mend_old_spellings(void **state) {
    static const char *const cases[][3] = {
        {"return o;", "o.pos = mul(_Object2World, mul(_Object2World, v.vertex)); return o;",
         "mul(unity_ObjectToWorld, mul(unity_ObjectToWorld, v"},
        {"return o;", "o.pos *= unity_Scale.w; return o;", "o.pos *= 1.0;"},
        {"return o;", "o.pos = mul(UNITY_MATRIX_MVP, v.vertex * 2); return o;",
         "= UnityObjectToClipPos(v.vertex * 2);"},
        {"return color;", "return tex2D(unity_LightmapInd, i.uv);",
         "UNITY_SAMPLE_TEX2D_SAMPLER(unity_LightmapInd, unity_Lightmap, i.uv)"},
        {"Texture2D _MainTex;", "uniform float3 _WorldSpaceCameraPos;Texture2D _MainTex;", "  Texture2D _MainTex;"},
        {"return color;", "return colour;", "return color;"},
        {"return color;", "return _LightColor0;", "#include \"Lighting.cginc\"\n            #define TWICE"},
        {"ZWrite On", "ZWrit On", "ZWrite On"},
    };
    Editor *editor = start_with_toon(*state, "{}");
    const char *toon = editor_text(editor, TOON).data;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        editor_open(editor, TOON, toon);
        editor_replace(editor, TOON, cases[i][0], cases[i][1]);
        json_t *params = editor_params_at(editor, TOON, strstr(toon, cases[i][0]) - toon),
               *place = json_at(params, "position");
        json_put(params, "range", json_pack("{sO sO}", "start", place, "end", place));
        json_t *actions = json_at(editor_request(editor, "textDocument/codeAction", params), "result");
        assert_int_equal(json_array_size(actions), 1);
        const char *mended = editor_edited(editor, TOON, json_at(json_array_get(actions, 0), "edit"));
        assert_holds(mended, cases[i][2]);
        editor_open(editor, TOON, mended);
        assert_true(pn_language_server_work(editor->server));
        assert_int_equal(
            json_array_size(json_at(editor_last(editor, "textDocument/publishDiagnostics", TOON), "diagnostics")), 0);
    }
}

static void assert_known_to_parser(Arena *arena, const char *topic, const Choice *choices) {
    Words words = glossary_section(arena, str_from(topic));
    assert_true(words.count);
    for (size_t i = 0; i < words.count; i++) {
        const Choice *choice = choices;
        while (choice->word && !str_is(words.items[i].name, choice->word))
            choice++;
        if (!choice->word && !str_is(words.items[i].name, "Off"))
            fail_msg("'%.*s' is no word of %s", STR_ARG(words.items[i].name), topic);
    }
}

static void the_glossary_keeps_up_with_the_compiler(void **state) {
    assert_known_to_parser(*state, "Blend", blend_factors);
    assert_known_to_parser(*state, "BlendOp", blend_operations);
    assert_known_to_parser(*state, "Cull", cull_modes);
    assert_known_to_parser(*state, "ZTest", comparison_choices);
    assert_known_to_parser(*state, "Stencil:Pass", stencil_operations);
    assert_known_to_parser(*state, "type", property_types);
    for (const Choice *command = render_state_commands; command->word; command++)
        assert_non_null(glossary_find(*state, STR("{Pass}"), str_from(command->word), false));
    for (size_t i = 0; i < hlsl_method_count; i++)
        assert_non_null(glossary_find(*state, hlsl_methods[i].objects ? STR("method") : STR("function"),
                                      str_from(hlsl_methods[i].name), false));
    HlslUnit unit = {.arena = *state};
    scope_add_built_ins(&unit);
    Words functions = glossary_section(*state, STR("function"));
    for (size_t i = 0; i < unit.names.count; i++) {
        const Name *name = unit.names.entries[i].value;
        bool is_offered =
            name && name->intrinsic && name->intrinsic->id < INTRINSIC_ABORT && name->intrinsic->id != INTRINSIC_NOISE;
        if (is_offered && !words_find(&functions, name->text, false))
            fail_msg("the glossary lacks '%s'", name->intrinsic->name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(faults_follow_the_typing),
        ARENA_TEST(an_include_is_checked_through_its_shader),
        ARENA_TEST(an_include_behind_a_keyword_sees_its_shader),
        ARENA_TEST(surface_compute_and_glsl_are_served),
        ARENA_TEST(completion_suits_the_place),
        ARENA_TEST(hover_gives_types_and_help),
        ARENA_TEST(a_comment_stays_text_in_markdown),
        ARENA_TEST(signature_help_follows_the_arguments),
        ARENA_TEST(definitions_are_found),
        ARENA_TEST(references_keep_to_one_thing),
        ARENA_TEST(renaming_takes_what_belongs_to_a_name),
        ARENA_TEST(a_lighting_model_is_renamed_in_its_pragma),
        ARENA_TEST(renaming_reaches_other_shaders),
        ARENA_TEST(a_rename_that_would_break_is_refused),
        ARENA_TEST(symbols_nest),
        ARENA_TEST(only_code_that_no_variant_has_is_inactive),
        ARENA_TEST(quick_fixes_mend_old_spellings),
        ARENA_TEST(the_glossary_keeps_up_with_the_compiler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
