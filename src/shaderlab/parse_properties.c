// The Properties block, and the commands' references to it.
#include "base/limits.h"
#include "hlsl/lexer.h"
#include "shaderlab/parser.h"

const Choice property_types[] = {{"Float", PROPERTY_FLOAT},
                                 {"Int", PROPERTY_FLOAT},
                                 {"Integer", PROPERTY_INTEGER},
                                 {"Range", PROPERTY_RANGE},
                                 {"Color", PROPERTY_COLOR},
                                 {"Vector", PROPERTY_VECTOR},
                                 {"2D", PROPERTY_2D},
                                 {"Rect", PROPERTY_2D},
                                 {"3D", PROPERTY_3D},
                                 {"Cube", PROPERTY_CUBE},
                                 {"2DArray", PROPERTY_2D_ARRAY},
                                 {"CubeArray", PROPERTY_CUBE_ARRAY},
                                 {"Any", PROPERTY_ANY},
                                 {0}};

// The first ']' that follows no open '(' on its line, or else the first of all.
static size_t find_attribute_end(Str text, size_t start) {
    enum { LONGEST_LINE = 4096 };
    size_t first = start + strcspn(text.data + start, "]");
    int depth = 0;
    for (size_t at = start; at < MIN(text.length, start + LONGEST_LINE) && !is_line_end(text.data[at]); at++) {
        depth += (text.data[at] == '(') - (text.data[at] == ')');
        if (text.data[at] == ']' && (depth <= 0 || text.data[at - 1] == ')')) return at;
    }
    return first;
}

// attribute: '[' name ['(' free text ')'] ']'. It is read as bytes, because the text need not be made of tokens.
static void parse_attribute(Scanner *scanner, Property *property) {
    Str text = scanner->source->text;
    size_t start = scanner->offset, end = find_attribute_end(text, start), open = start, close = end;
    while (open < end && text.data[open] != '(')
        open++;
    while (close > open && text.data[close] != ')')
        close--;
    if (text.data[end] != ']') {
        scanner_fail(scanner, DIAG_SHADERLAB_SYNTAX, scanner->token.span, "this '[' is never closed");
        scanner->has_reported_end = true;
        scanner_jump(scanner, text.length);
        return;
    }
    PropertyAttribute attribute = {.name = str_trim(str_slice(text, start, open))};
    if (close > open) attribute.arguments = str_slice(text, open + 1, close);
    PUSH(scanner->arena, property->attributes, attribute);
    scanner->attribute_count++;
    scanner_jump(scanner, end + 1);
}

// numbers: '(' number {',' number} ')'
static void parse_numbers(Scanner *scanner, float *numbers, size_t least, size_t most) {
    scanner_expect(scanner, '(');
    for (size_t i = 0; i < most && !scanner->is_recovering; i++) {
        if (i >= least && scanner->token.kind != ',') break;
        if (!i || scanner_expect(scanner, ',')) numbers[i] = scanner_number(scanner);
    }
    scanner_expect(scanner, ')');
}

// texture: string ['{' {option} '}']
static void parse_default_texture(Scanner *scanner, Property *property) {
    property->default_texture = scanner_string(scanner, "a default texture such as \"white\"").text;
    if (scanner->token.kind != '{') return;
    for (Span open = block_open(scanner); block_continues(scanner, open); scanner_next(scanner))
        if (scanner_is_word(scanner, "TexGen") || scanner_is_word(scanner, "Matrix"))
            diag_report(scanner->diags, DIAG_REMOVED_FEATURE, scanner->token.span,
                        "'%.*s' has done nothing since Unity 5", STR_ARG(scanner->token.text));
}

static bool has_room(Scanner *scanner, const Shader *shader) {
    return scanner_has_room(scanner, shader->properties.count + scanner->attribute_count, LIMIT_PROPERTIES,
                            "properties and attributes");
}

// property: {attribute} name '(' string ',' type ')' '=' (number | numbers | texture)
static void parse_property(Scanner *scanner, Shader *shader) {
    Property property = {0};
    while (scanner->token.kind == '[' && !scanner->is_recovering && has_room(scanner, shader))
        parse_attribute(scanner, &property);
    if (scanner->token.kind != LAB_WORD) {
        scanner_fail(scanner, DIAG_SHADERLAB_SYNTAX, scanner->token.span, "expected a property's name, not '%.*s'",
                     STR_ARG(span_text(scanner->token.span)));
        if (scanner->token.kind != '}' && scanner->token.kind != '{') scanner_next(scanner);
        return;
    }
    property.span = scanner->token.span;
    property.name = scanner_next(scanner).text;
    scanner_expect(scanner, '(');
    property.label = scanner_string(scanner, "the property's label").text;
    scanner_expect(scanner, ',');
    if (!scanner->is_recovering) property.type = scanner_choice(scanner, property_types, "a property type");
    if (property.type == PROPERTY_RANGE) parse_numbers(scanner, property.range, 2, 2);
    if (!scanner->is_recovering && scanner_expect(scanner, ')') && scanner_expect(scanner, '=')) {
        if (property.type >= PROPERTY_2D) {
            parse_default_texture(scanner, &property);
        } else if (property.type >= PROPERTY_COLOR) {
            property.value[3] = 1;
            parse_numbers(scanner, property.value, 3, 4);
        } else {
            property.value[0] = scanner_number(scanner);
        }
    }
    if (has_room(scanner, shader)) PUSH(scanner->arena, shader->properties, property);
}

void parse_properties(Scanner *scanner, Shader *shader) {
    for (Span open = block_open(scanner); block_continues(scanner, open);) {
        if (!scanner_is_word(scanner, "SubShader")) {
            parse_property(scanner, shader);
            continue;
        }
        diag_report(scanner->diags, DIAG_SHADERLAB_SYNTAX, scanner->token.span,
                    "expected '}' to close Properties first");
        scanner->has_reported_end = true;
        return;
    }
}

void index_properties(Arena *arena, Shader *shader) {
    for (size_t i = shader->properties.count; i--;)
        map_set(arena, &shader->properties_by_name, shader->properties.items[i].name, &shader->properties.items[i]);
}

const Property *shader_find_property(const Shader *shader, Str name) {
    return map_get(&shader->properties_by_name, name);
}

// `_EmissionColor` more likely means `_Emission` than `_MainColor`.
void shader_suggest_property(const Shader *shader, Str name, Diags *diags, Diagnostic *diagnostic) {
    enum { MOST_OFFERED = 4096, LONGEST_NAME = 48, SHORTEST_ENDING = 3, LONGEST_ENDING = 8 };
    if (!is_worth_a_suggestion(diags, diagnostic) || name.length > LONGEST_NAME) return;
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < MIN(shader->properties.count, (size_t)MOST_OFFERED); i++)
        suggestion_offer(&suggestion, shader->properties.items[i].name);
    for (size_t cut = MIN(name.length / 2, (size_t)LONGEST_ENDING); cut >= SHORTEST_ENDING; cut--)
        if (shader_find_property(shader, str_slice(name, 0, name.length - cut)))
            suggestion.best = str_slice(name, 0, name.length - cut);
    diag_suggest(diags, diagnostic, &suggestion);
}

void check_references(const Scanner *scanner, const Shader *shader) {
    Map reported = {0};
    for (size_t i = 0; i < scanner->references.count; i++) {
        const StateValue *reference = &scanner->references.items[i];
        Str name = reference->property;
        if (shader_find_property(shader, name) || is_set_by_unity(name) || map_get(&reported, name)) continue;
        Diagnostic *warning =
            diag_report(scanner->diags, DIAG_UNDEFINED_PROPERTY, reference->span,
                        "'%.*s' is no property, so it is zero unless a script sets it", STR_ARG(name));
        if (warning) map_set(scanner->arena, &reported, name, warning);
        shader_suggest_property(shader, name, scanner->diags, warning);
    }
}
