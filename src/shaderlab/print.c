// Writes a loaded shader out. State that is Unity's default is left unsaid.
#include "shaderlab/print.h"

#include "hlsl/lexer.h"
#include "shaderlab/parser.h"

#define PASS_INDENT "            "

Str channels_print(Arena *arena, float mask) {
    unsigned bits = (unsigned)CLAMP(mask, 0, (float)UINT16_MAX);
    Str letters = str_format(arena, "%s%s%s%s", bits & 8 ? "R" : "", bits & 4 ? "G" : "", bits & 2 ? "B" : "",
                             bits & 1 ? "A" : "");
    return letters.length ? letters : STR("0");
}

static void print_numbers(Text *out, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        text_printf(out, "%s%s", i ? ", " : "(", str_from_float(out->arena, numbers[i]).data);
    text_printf(out, ")");
}

static void print_property(Text *out, const Property *property) {
    text_printf(out, "        ");
    for (size_t i = 0; i < property->attributes.count; i++) {
        const PropertyAttribute *attribute = &property->attributes.items[i];
        text_printf(out, "[%.*s", STR_ARG(attribute->name));
        if (attribute->arguments.length) text_printf(out, "(%.*s)", STR_ARG(attribute->arguments));
        text_printf(out, "] ");
    }
    text_printf(out, "%.*s (\"%.*s\", %s", STR_ARG(property->name), STR_ARG(property->label),
                choice_word(property_types, (float)property->type));
    if (property->type == PROPERTY_RANGE) print_numbers(out, property->range, COUNT_OF(property->range));
    text_printf(out, ") = ");
    if (property->type >= PROPERTY_2D)
        text_printf(out, "\"%.*s\" {}", STR_ARG(property->default_texture));
    else if (property->type >= PROPERTY_COLOR)
        print_numbers(out, property->value, COUNT_OF(property->value));
    else
        text_append(out, str_from_float(out->arena, property->value[0]));
    text_printf(out, "\n");
}

static Str tag_text(Arena *arena, const Tag *tag) {
    return str_format(arena, " \"%.*s\" = \"%.*s\"", STR_ARG(tag->name), STR_ARG(tag->value));
}

// Leaves out those that the SubShader has said.
static void print_tags(Text *out, const char *indent, const TagList *tags, const TagList *inherited) {
    Arena *scratch = arena_create(out->arena);
    Map said = {0};
    for (size_t i = 0; i < inherited->count; i++)
        map_set(scratch, &said, tag_text(scratch, &inherited->items[i]), out);
    Text pairs = {.arena = scratch};
    for (size_t i = 0; i < tags->count; i++) {
        Str pair = tag_text(scratch, &tags->items[i]);
        if (!map_get(&said, pair)) text_append(&pairs, pair);
    }
    if (pairs.bytes.count) text_printf(out, "%sTags {%s }\n", indent, text_str(&pairs).data);
    arena_destroy(scratch);
}

static const char *value_text(Arena *arena, StateValue value, const Choice *words) {
    if (value.property.length) return str_format(arena, "[%.*s]", STR_ARG(value.property)).data;
    const char *word = choice_word(words, value.number);
    return word ? word : str_from_float(arena, value.number).data;
}

static const char *pair_text(Arena *arena, StateValue first, const char *between, StateValue second,
                             const Choice *words) {
    return str_format(arena, "%s%s%s", value_text(arena, first, words), between, value_text(arena, second, words)).data;
}

// What is said of colour, and then of alpha if that differs.
static const char *with_alpha(Arena *arena, const char *color, const char *alpha) {
    return strcmp(color, alpha) != 0 ? str_format(arena, "%s, %s", color, alpha).data : color;
}

typedef LIST(const char *) Lines;

// Three commands. `target` is empty, or a number with a space before it.
static void add_blend_lines(Arena *arena, Lines *lines, const BlendState *blend, const char *target) {
    const char *factors =
        with_alpha(arena, pair_text(arena, blend->source, " ", blend->destination, blend_factors),
                   pair_text(arena, blend->alpha_source, " ", blend->alpha_destination, blend_factors));
    const char *operations = with_alpha(arena, value_text(arena, blend->op, blend_operations),
                                        value_text(arena, blend->alpha_op, blend_operations));
    const char *mask = blend->color_mask.property.length ? value_text(arena, blend->color_mask, NULL)
                                                         : channels_print(arena, blend->color_mask.number).data;
    PUSH(arena, *lines, str_format(arena, "Blend%s %s", target, factors).data);
    PUSH(arena, *lines, str_format(arena, "BlendOp%s %s", target, operations).data);
    PUSH(arena, *lines, str_format(arena, "ColorMask %s%s", mask, target).data);
}

static const char *face_text(Arena *arena, const StencilFaceState *face, const char *side) {
    return str_format(arena, "Comp%s %s Pass%s %s Fail%s %s ZFail%s %s", side,
                      value_text(arena, face->compare, comparison_choices), side,
                      value_text(arena, face->pass, stencil_operations), side,
                      value_text(arena, face->fail, stencil_operations), side,
                      value_text(arena, face->depth_fail, stencil_operations))
        .data;
}

static const char *stencil_line(Arena *arena, const RenderState *state) {
    const char *faces = face_text(arena, &state->stencil_front, "");
    if (strcmp(faces, face_text(arena, &state->stencil_back, "")) != 0)
        faces = str_format(arena, "%s %s", face_text(arena, &state->stencil_front, "Front"),
                           face_text(arena, &state->stencil_back, "Back"))
                    .data;
    return str_format(arena, "Stencil { Ref %s ReadMask %s WriteMask %s %s }",
                      value_text(arena, state->stencil_reference, NULL),
                      value_text(arena, state->stencil_read_mask, NULL),
                      value_text(arena, state->stencil_write_mask, NULL), faces)
        .data;
}

// Every command, always in one order. The first target's blending is said of all.
static Lines state_lines(Arena *arena, const RenderState *state) {
    const char *const commands[][2] = {
        {"Cull", value_text(arena, state->cull, cull_modes)},
        {"ZWrite", value_text(arena, state->depth_write, boolean_choices)},
        {"ZTest", value_text(arena, state->depth_test, comparison_choices)},
        {"ZClip", value_text(arena, state->depth_clip, boolean_choices)},
        {"Offset", pair_text(arena, state->offset_factor, ", ", state->offset_units, NULL)},
        {"AlphaToMask", value_text(arena, state->alpha_to_mask, boolean_choices)},
        {"Conservative", value_text(arena, state->conservative, boolean_choices)}};
    Lines lines = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        PUSH(arena, lines, str_format(arena, "%s %s", commands[i][0], commands[i][1]).data);
    PUSH(arena, lines, stencil_line(arena, state));
    add_blend_lines(arena, &lines, &state->blend[0], "");
    for (int i = 1; i < SHADER_MAX_TARGETS; i++)
        add_blend_lines(arena, &lines, &state->blend[i], str_format(arena, " %d", i).data);
    return lines;
}

static void print_state(Text *out, const RenderState *state) {
    Arena *scratch = arena_create(out->arena);
    RenderState implied = default_render_state();
    for (size_t i = 1; i < SHADER_MAX_TARGETS; i++)
        implied.blend[i] = state->blend[0];
    Lines lines = state_lines(scratch, state), unsaid = state_lines(scratch, &implied);
    for (size_t i = 0; i < lines.count; i++)
        if (strcmp(lines.items[i], unsaid.items[i]) != 0) text_printf(out, PASS_INDENT "%s\n", lines.items[i]);
    arena_destroy(scratch);
}

static size_t indent_of(Str line) {
    size_t width = 0;
    while (width < line.length && (line.data[width] == ' ' || line.data[width] == '\t'))
        width++;
    return width;
}

// Without its line end, which may be LF, CR LF or a lone CR.
static Str take_line(Str *rest) {
    size_t end = 0;
    while (end < rest->length && !is_line_end(rest->data[end]))
        end++;
    Str line = str_slice(*rest, 0, end), after = str_slice(*rest, end, rest->length);
    *rest = str_slice(after, str_starts_with(after, "\r\n") ? 2 : after.length > 0, after.length);
    return line;
}

// Moves the lines to the pass's own indent. One that continues the line before must stay as it is.
static void print_code(Text *out, Str code) {
    size_t least = SIZE_MAX;
    for (Str rest = code; rest.length;) {
        Str line = take_line(&rest);
        if (str_trim(line).length) least = MIN(least, indent_of(line));
    }
    bool continues = false, follows_gap = true;
    for (Str rest = code; rest.length;) {
        Str line = take_line(&rest), words = str_trim(line);
        if (words.length) {
            if (!continues) text_printf(out, PASS_INDENT);
            text_append(out, str_slice(line, continues ? 0 : least, line.length));
        }
        if (words.length || !follows_gap) text_printf(out, "\n");
        follows_gap = !words.length;
        continues = words.length && words.data[words.length - 1] == '\\';
    }
    if (!follows_gap) text_printf(out, "\n");
}

// The piece's text, with a comment in place of its `#pragma surface`.
static Str without_surface_pragma(Arena *arena, Span piece, const Pragma *surface, bool *was_found) {
    Str code = span_text(piece);
    if (!surface || surface->span.source != piece.source || surface->span.offset - piece.offset >= piece.length)
        return code;
    size_t start = surface->span.offset - piece.offset, end = start + surface->span.length;
    while (start && code.data[start] != '#')
        start--;
    Text text = {.arena = arena};
    text_append(&text, str_slice(code, 0, start));
    text_printf(&text, "/* generated from:");
    for (size_t i = 0; i < surface->words.count; i++)
        text_printf(&text, " %.*s", STR_ARG(surface->words.items[i]));
    text_printf(&text, " */");
    text_append(&text, str_slice(code, end, code.length));
    *was_found = true;
    return text_str(&text);
}

typedef struct Printer {
    Text out;
    const ShaderCompiler *compiler;
    StrList keywords;
    Diags *diags;
} Printer;

static void print_program(Printer *printer, const Pass *pass) {
    static const char *const languages[] = {[LANGUAGE_CG] = "CG", [LANGUAGE_HLSL] = "HLSL", [LANGUAGE_GLSL] = "GLSL"};
    Text *out = &printer->out;
    const ProgramText *program = &pass->program;
    const Pragma *surface = pass->pragmas->surface;
    if (pass->surface) {
        Variant variant = variant_choose(out->arena, pass->pragmas, printer->keywords.items, printer->keywords.count);
        program = pass_variant_program(printer->compiler, out->arena, pass, &variant, printer->diags);
        if (!program) return;
    }
    bool was_found = false;
    text_printf(out, "\n" PASS_INDENT "%sPROGRAM\n", languages[program->language]);
    for (size_t i = 0; i < program->pieces.count; i++)
        print_code(out, without_surface_pragma(out->arena, program->pieces.items[i], surface, &was_found));
    text_printf(out, PASS_INDENT "END%s\n", languages[program->language]);
    if (surface && !was_found)
        diag_report(printer->diags, DIAG_UNSUPPORTED, surface->span,
                    "the passes cannot be written out while '#pragma surface' is in an include file");
}

static void print_pass(Printer *printer, const Pass *pass, const SubShader *subshader) {
    Text *out = &printer->out;
    text_printf(out, "\n        %s {\n", pass->kind == PASS_GRAB ? "GrabPass" : "Pass");
    if (pass->name.length) text_printf(out, PASS_INDENT "Name \"%.*s\"\n", STR_ARG(pass->name));
    print_tags(out, PASS_INDENT, &pass->tags, &subshader->tags);
    if (pass->kind != PASS_GRAB) {
        print_state(out, &pass->state);
        print_program(printer, pass);
    } else if (pass->target.length) {
        text_printf(out, PASS_INDENT "\"%.*s\"\n", STR_ARG(pass->target));
    }
    text_printf(out, "        }\n");
}

Str shader_print(const ShaderCompiler *compiler, Arena *arena, const Shader *shader, StrList keywords, Diags *diags) {
    Printer printer = {{.arena = arena}, compiler, keywords, diags};
    Text *out = &printer.out;
    text_printf(out, "Shader \"%.*s\" {\n    Properties {\n", STR_ARG(shader->name));
    for (size_t i = 0; i < shader->properties.count; i++)
        print_property(out, &shader->properties.items[i]);
    text_printf(out, "    }\n");
    for (size_t i = 0; i < shader->subshaders.count; i++) {
        const SubShader *subshader = &shader->subshaders.items[i];
        text_printf(out, "\n    SubShader {\n");
        print_tags(out, "        ", &subshader->tags, &(TagList){0});
        if (subshader->lod) text_printf(out, "        LOD %d\n", subshader->lod);
        for (size_t k = 0; k < subshader->passes.count; k++)
            print_pass(&printer, &subshader->passes.items[k], subshader);
        text_printf(out, "    }\n");
    }
    if (shader->fallback.length) text_printf(out, "\n    Fallback \"%.*s\"\n", STR_ARG(shader->fallback));
    text_printf(out, "}\n");
    return text_str(out);
}
