// Writes declarations and signatures from the compiler's types, and finds the comments that explain them.
#include "language/meaning.h"

enum { LONGEST_QUOTE = 1200, MOST_COMMENT_LINES = 24, LONGEST_TYPE_SEARCH = 200 };

static void write_modifiers(Text *out, const Variable *variable) {
    unsigned modifiers = variable->modifiers;
    if (variable->kind == VARIABLE_UNIFORM) text_append(out, STR("uniform "));
    if (modifiers & MODIFIER_STATIC) text_append(out, STR("static "));
    if (modifiers & MODIFIER_GROUPSHARED) text_append(out, STR("groupshared "));
    if (modifiers & MODIFIER_CONST) text_append(out, STR("const "));
    if (modifiers & MODIFIER_OUT) text_append(out, modifiers & MODIFIER_IN ? STR("inout ") : STR("out "));
}

// The nearest name of a numeric type among the words and commas before a declared name; NULL if there is none.
static const Type *type_word_before(Span name) {
    const char *text = name.source->text.data;
    for (size_t start = name.offset, end = start; start && name.offset - start < LONGEST_TYPE_SEARCH; start--) {
        if (!continues_name(text[start - 1]) && !strchr(" \t,", text[start - 1])) break;
        if (!continues_name(text[start - 1])) end = start - 1;
        const Type *type = start - 1 < end ? numeric_type_named((Str){text + start - 1, end - start + 1}) : NULL;
        if (type && (start == 1 || !continues_name(text[start - 2]))) return type;
    }
    return NULL;
}

// Unity's headers make `fixed` a macro for `half`, but the reader expects the word that was written.
static const char *type_as_written(Arena *arena, const Type *type, Span name) {
    const Type *written = type_is_numeric(type) && type->scalar == SCALAR_HALF ? type_word_before(name) : NULL;
    return type_name(arena, written && written->scalar == SCALAR_FIXED ? type_with_scalar(type, SCALAR_FIXED) : type);
}

static void write_variable(Text *out, const Variable *variable) {
    write_modifiers(out, variable);
    text_printf(out, "%s %.*s", type_as_written(out->arena, type_innermost(variable->type), variable->span),
                STR_ARG(variable->name));
    for (const Type *type = variable->type; type->kind == TYPE_ARRAY; type = type->element)
        text_printf(out, "[%u]", type->length);
    if (variable->semantic) text_printf(out, " : %.*s", STR_ARG(variable->semantic->text));
}

// Each parameter lies between two commas of the outermost brackets.
static Signature signature_from(Arena *arena, Str label, Str help) {
    Signature signature = {label, .help = help};
    int depth = 0;
    for (uint32_t at = 0, start = 0; at < label.length; at++) {
        char c = label.data[at];
        if (depth == 1 && (c == ',' || c == ')') && at > start)
            PUSH(arena, signature.parameters, (Span){NULL, start, at - start});
        if (depth == 1 && c == ')') break;
        depth += (c == '(' || c == '<') - (c == ')' || c == '>');
        if (depth == 1 && (c == '(' || c == ',')) start = at + 1 + (c == ',' && label.data[at + 1] == ' ');
    }
    return signature;
}

static Str function_label(Arena *arena, const Function *function) {
    Text text = {.arena = arena};
    text_printf(&text, "%s %.*s(", type_as_written(arena, function->result, function->span), STR_ARG(function->name));
    for (size_t i = 0; i < function->parameters.count; i++) {
        text_append(&text, i ? STR(", ") : STR(""));
        write_variable(&text, function->parameters.items[i]);
    }
    text_append(&text, STR(")"));
    if (function->semantic) text_printf(&text, " : %.*s", STR_ARG(function->semantic->text));
    return text_str(&text);
}

static Str macro_text(Arena *arena, const Macro *macro, bool with_body) {
    const Lexeme *last = (with_body ? macro->body_end : macro->body) - 1;
    Str text = span_text(span_join(lexeme_span(macro->source, macro->name), lexeme_span(macro->source, last)));
    if (macro->is_predefined) {
        Str name = str_take_part(&text, '=');
        return str_format(arena, "%.*s %.*s", STR_ARG(name), STR_ARG(text));
    }
    return text.length > LONGEST_QUOTE && with_body ? str_format(arena, "%s ...", macro_text(arena, macro, false).data)
                                                    : str_copy(arena, text);
}

// By the letters of methods.h.
static Str method_parameter_text(Arena *arena, char letter, unsigned axes, unsigned layers, const char *element,
                                 unsigned words) {
    const char *floats = type_name(arena, components_type(SCALAR_FLOAT, axes));
    switch (letter) {
    case 's': return STR("SamplerState state");
    case 'S': return STR("SamplerComparisonState state");
    case 'c': return str_format(arena, "%s uv", type_name(arena, components_type(SCALAR_FLOAT, axes + layers)));
    case 'd': return str_format(arena, "%s uv", floats);
    case 'l': return STR("float level");
    case 'r': return STR("float compared");
    case 'x':
    case 'y': return str_format(arena, "%s dd%c", floats, letter);
    case 'o': return str_format(arena, "%s offset", type_name(arena, components_type(SCALAR_INT, axes)));
    case 'i': return str_format(arena, "%s index", type_name(arena, components_type(SCALAR_INT, axes + layers)));
    case 'm': return str_format(arena, "int%u indexAndLevel", axes + layers + 1);
    case 'n': return STR("int sampleIndex");
    case 'a': return STR("uint address");
    case 'e': return str_format(arena, "%s value", element);
    case 'w': return str_format(arena, "%s value", type_name(arena, components_type(SCALAR_UINT, words)));
    case 'v': return STR("uint value");
    case 'O': return STR("out uint original");
    case 'P': return STR("float4 projected");
    case 'L': return STR("float4 uvAndLevel");
    case 'k': return STR("float leastLevel");
    default: return STR("out uint status");
    }
}

static const char *method_result(Arena *arena, const Method *method, const char *element) {
    switch (method->result) {
    case 'e': return element;
    case 'f': return "float";
    case '2': return "float2";
    case 'u': return "uint";
    case 'w': return type_name(arena, components_type(SCALAR_UINT, method->variant));
    case 'v': return "void";
    default: return "float4";
    }
}

static Str method_label(Arena *arena, const Method *method, const Type *owner) {
    const char *element = owner && owner->element ? type_name(arena, owner->element) : "float4";
    unsigned axes = MAX(!owner ? method->axes : owner->object->axes, 1);
    Text text = {.arena = arena};
    text_printf(&text, "%s %s(", method_result(arena, method, element), method->name);
    if (!owner && method->id == METHOD_ATOMIC)
        text_append(&text, STR("inout uint target"));
    else if (!owner)
        text_printf(&text, "sampler%.*s texture", method->is_cube ? 4 : 2, method->name + strlen("tex"));
    bool is_optional = false;
    for (const char *letter = method->parameters; *letter; letter++) {
        is_optional |= *letter == '|';
        if (*letter == '|') continue;
        Str parameter =
            method_parameter_text(arena, *letter, axes, owner && owner->object->is_array, element, method->variant);
        text_printf(&text, is_optional ? "%s[%s]" : "%s%s", LAST(text.bytes) == '(' ? "" : ", ", parameter.data);
    }
    text_append(&text, STR(")"));
    return text_str(&text);
}

// The glossary has the forms of the intrinsics, and the compiler's table those of the methods.
static StrList built_in_labels(Arena *arena, const Meaning *meaning) {
    StrList labels = {0};
    for (Str forms = meaning->word ? meaning->word->usage : STR(""); forms.length;)
        PUSH(arena, labels, str_copy(arena, str_trim(str_take_part(&forms, ';'))));
    if (labels.count) return labels;
    for (const Method *method = hlsl_methods; method < hlsl_methods + hlsl_method_count; method++)
        if (str_is(meaning->name, method->name) &&
            (meaning->owner ? type_is_object(meaning->owner, method->objects) : !method->objects))
            PUSH(arena, labels, method_label(arena, method, meaning->owner));
    return labels;
}

static Str constructor_label(Arena *arena, const Meaning *meaning) {
    const Type *type = meaning->type;
    Text text = {.arena = arena};
    text_printf(&text, "%.*s(", STR_ARG(meaning->name));
    bool is_matrix = type->kind == TYPE_MATRIX;
    const char *part = type_name(arena, components_type(type->scalar, is_matrix ? type->columns : 1));
    for (uint32_t i = 0; i < (is_matrix ? type->rows : type->columns); i++)
        text_printf(&text, "%s%s %s%c", i ? ", " : "", part, is_matrix ? "row" : "", (is_matrix ? "0123" : "xyzw")[i]);
    text_append(&text, STR(")"));
    return text_str(&text);
}

Signatures meaning_signatures(Arena *arena, const View *view, const Meaning *meaning) {
    StrList labels = {0};
    if (meaning->function) PUSH(arena, labels, function_label(arena, meaning->function));
    if (meaning->macro && meaning->macro->takes_arguments)
        PUSH(arena, labels, macro_text(arena, meaning->macro, false));
    if (meaning->kind == MEANS_BUILT_IN || meaning->kind == MEANS_METHOD) labels = built_in_labels(arena, meaning);
    if (meaning->kind == MEANS_TYPE && type_is_numeric(meaning->type))
        PUSH(arena, labels, constructor_label(arena, meaning));
    Signatures signatures = {0};
    for (size_t i = 0; i < labels.count; i++)
        PUSH(arena, signatures, signature_from(arena, labels.items[i], meaning_help(arena, meaning)));
    for (const Symbol *symbol = meaning->function ? hlsl_symbols_named(view->unit, meaning->name) : NULL; symbol;
         symbol = symbol->older) {
        if (symbol->kind != SYMBOL_FUNCTION || symbol->function == meaning->function ||
            symbol->space != meaning->function->space)
            continue;
        Meaning overload = meaning_of_symbol(view, symbol);
        PUSH(arena, signatures,
             signature_from(arena, function_label(arena, symbol->function), meaning_help(arena, &overload)));
    }
    return signatures;
}

// Of a very long line, only what is near the offset.
static Str line_around(Str text, size_t offset) {
    size_t start = offset, end = offset;
    while (start && offset - start < LONGEST_QUOTE && !is_line_end(text.data[start - 1]))
        start--;
    while (end < text.length && end - offset < LONGEST_QUOTE && !is_line_end(text.data[end]))
        end++;
    while (end > offset && (text.data[end] & 0xC0) == 0x80) // a character of UTF-8 stays whole
        end--;
    return str_slice(text, start, end);
}

static void write_type(Text *out, const Meaning *meaning, bool in_full) {
    const Type *type = meaning->type;
    const char *spelling = type_name(out->arena, type);
    if (!str_is(meaning->name, spelling)) {
        text_printf(out, "typedef %s %.*s", spelling, STR_ARG(meaning->name));
        return;
    }
    text_printf(out, "%s%s", type->kind == TYPE_STRUCT ? "struct " : "", spelling);
    if (type->kind != TYPE_STRUCT || !in_full) return;
    text_append(out, STR(" {\n"));
    for (size_t i = 0; i < type->structure->members.count; i++) {
        text_append(out, STR("    "));
        write_variable(out, type->structure->members.items[i]);
        text_append(out, STR(";\n"));
    }
    text_append(out, STR("}"));
}

// From its name to the end of its line.
static Str property_text(const Property *property) {
    Str text = property->span.source->text;
    return str_trim(line_around(str_slice(text, property->span.offset, text.length), 0));
}

Str meaning_declaration(Arena *arena, const Meaning *meaning, bool in_full) {
    Text text = {.arena = arena};
    switch (meaning->kind) {
    case MEANS_VARIABLE:
    case MEANS_MEMBER: write_variable(&text, meaning->variable); break;
    case MEANS_FUNCTION: return function_label(arena, meaning->function);
    case MEANS_TYPE: write_type(&text, meaning, in_full); break;
    case MEANS_NAMESPACE: return str_format(arena, "namespace %.*s", STR_ARG(meaning->name));
    case MEANS_MACRO: return str_format(arena, "#define %s", macro_text(arena, meaning->macro, in_full).data);
    case MEANS_PROPERTY: return property_text(meaning->property);
    case MEANS_KEYWORD: return str_format(arena, "#pragma %.*s", STR_ARG(span_text(meaning->declared)));
    case MEANS_COMPONENT: return str_format(arena, "%s %.*s", type_name(arena, meaning->type), STR_ARG(meaning->name));
    case MEANS_BUILT_IN:
    case MEANS_METHOD: {
        StrList labels = built_in_labels(arena, meaning);
        for (size_t i = 0; i < labels.count && (in_full || !i); i++)
            text_printf(&text, "%s%s", i ? "\n" : "", labels.items[i].data);
        break;
    }
    default: return meaning->word && meaning->word->usage.length ? meaning->word->usage : meaning->name;
    }
    return text_str(&text);
}

// Without the marks of either kind of comment.
static void add_comment_line(Text *out, Str line) {
    line = str_trim(line);
    if (str_ends_with_nocase(line, "*/")) line.length -= 2;
    while (line.length && (line.data[0] == '/' || line.data[0] == '*'))
        line = str_slice(line, 1, line.length);
    line = str_trim(line);
    bool is_ruler = strspn(line.data, "-=*/") >= line.length;
    if (!is_ruler) text_printf(out, "%s%.*s", out->bytes.count ? " " : "", STR_ARG(line));
}

// The lines of comment directly above a declaration, and then the one that ends its line.
static Str comments_at(Arena *arena, Span declared) {
    declared = span_outside_macros(declared);
    Str text = declared.source->text, own = line_around(text, declared.offset);
    StrList above = {0};
    bool is_in_block = false;
    for (size_t start = own.data - text.data; start && above.count < MOST_COMMENT_LINES;) {
        bool is_pair = start > 1 && text.data[start - 1] == '\n' && text.data[start - 2] == '\r';
        Str line = line_around(text, start - 1 - is_pair), words = str_trim(line);
        is_in_block |= str_ends_with_nocase(words, "*/") &&
                       (str_starts_with(words, "/*") || !memchr(words.data, ';', words.length));
        if (!is_in_block && !str_starts_with(words, "//")) break;
        is_in_block &= !str_starts_with(words, "/*");
        PUSH(arena, above, line);
        start = line.data - text.data;
    }
    Text comment = {.arena = arena};
    for (size_t i = is_in_block ? 0 : above.count; i-- > 0;)
        add_comment_line(&comment, above.items[i]);
    for (const char *at = text.data + declared.offset, *end = own.data + own.length; at + 1 < end; at++) {
        if (at[0] != '/' || at[1] != '/') continue;
        add_comment_line(&comment, (Str){at, end - at});
        break;
    }
    return text_str(&comment);
}

Str meaning_help(Arena *arena, const Meaning *meaning) {
    if (meaning->word) return meaning->word->meaning;
    if (meaning->kind == MEANS_KEYWORD) return STR("A keyword, which is defined in the variants that have it on.");
    if (meaning->macro && meaning->macro->is_predefined) return STR("Unity defines it for this program.");
    bool is_parameter = meaning->variable && meaning->variable->kind == VARIABLE_PARAMETER;
    if (!meaning->declared.length || is_parameter) return STR("");
    Str comment = meaning->kind == MEANS_PROPERTY ? STR("") : comments_at(arena, meaning->declared);
    if (!meaning->property) return comment;
    return str_format(arena, "%.*s%sThe material's property \"%.*s\".", STR_ARG(comment), comment.length ? "\n" : "",
                      STR_ARG(meaning->property->label));
}
