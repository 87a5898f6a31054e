// Typed values from the nodes of a YAML tree, with a message for each that is of the wrong kind.
#include "assets/yaml_tree.h"

#include "base/limits.h"

#include <float.h>
#include <math.h>

enum { LONGEST_QUOTE = 60 };

const YamlNode *yaml_find(const YamlNode *map, const char *key) {
    for (size_t i = 0; map && map->kind == YAML_MAP && i < map->count; i++) {
        const YamlNode *value = &map->items[2 * i + 1];
        if (str_is(yaml_text(value - 1), key)) return value->kind == YAML_NOTHING ? NULL : value;
    }
    return NULL;
}

static bool report_wrong_kind(Diags *diags, const YamlNode *node, const char *expected) {
    if (yaml_has_given_up(diags)) return false;
    Str found = STR("nothing");
    if (node->kind == YAML_MAP) found = STR("a mapping");
    if (node->kind == YAML_LIST) found = str_format(diags->arena, "a list of %u", node->count);
    if (node->kind == YAML_TEXT)
        found = str_format(diags->arena, "'%.*s'", (int)MIN(node->count, LONGEST_QUOTE), node->text);
    yaml_report(diags, DIAG_BAD_VALUE, node->span, "expected %s, but found %s", expected, found.data);
    return false;
}

bool yaml_expect(Diags *diags, const YamlNode *node, YamlKind kind, const char *expected) {
    return node && (node->kind == kind || report_wrong_kind(diags, node, expected));
}

static void check_key(Diags *diags, const YamlNode *key, const char *const *known_keys) {
    for (size_t i = 0; known_keys[i]; i++)
        if (str_is(yaml_text(key), known_keys[i])) return;
    Suggestion nearest = {.word = yaml_text(key), .however_far = true};
    for (size_t i = 0; known_keys[i]; i++)
        suggestion_offer(&nearest, str_from(known_keys[i]));
    diag_suggest(diags, yaml_report(diags, DIAG_UNKNOWN_KEY, key->span, "unknown key '%.*s'", STR_ARG(nearest.word)),
                 &nearest);
}

bool yaml_check_keys(Diags *diags, const YamlNode *map, const char *const *known_keys) {
    if (!yaml_expect(diags, map, YAML_MAP, "a mapping of keys to values")) return false;
    for (size_t i = 0; i < map->count && !yaml_has_given_up(diags); i++)
        check_key(diags, &map->items[2 * i], known_keys);
    return true;
}

bool yaml_read_double(Diags *diags, const YamlNode *node, double *value) {
    double number = 0;
    if (!node) return false;
    if (!str_to_double(yaml_text(node), &number)) return report_wrong_kind(diags, node, "a number");
    if (fabs(number) > FLT_MAX) return report_wrong_kind(diags, node, "a number that fits a 32-bit float");
    *value = number;
    return true;
}

bool yaml_read_float(Diags *diags, const YamlNode *node, float *value) {
    double number = 0;
    if (!yaml_read_double(diags, node, &number)) return false;
    *value = (float)number;
    return true;
}

bool yaml_read_integer(Diags *diags, const YamlNode *node, int least, int most, int *value) {
    double number = 0;
    if (!yaml_read_double(diags, node, &number)) return false;
    if (number != floor(number) || number < least || number > most)
        return report_wrong_kind(diags, node,
                                 str_format(diags->arena, "a whole number from %d to %d", least, most).data);
    *value = (int)number;
    return true;
}

bool yaml_read_bool(Diags *diags, const YamlNode *node, bool *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    if (!node) return false;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (!str_is_nocase(yaml_text(node), words[i])) continue;
        *value = i % 2;
        return true;
    }
    return report_wrong_kind(diags, node, "true or false");
}

bool yaml_read_floats(Diags *diags, const YamlNode *node, size_t least, size_t most, float *values) {
    if (!node) return false;
    if (node->kind != YAML_LIST || node->count < least || node->count > most) {
        Str expected = least == most ? str_format(diags->arena, "a list of %zu numbers", least)
                                     : str_format(diags->arena, "a list of %zu to %zu numbers", least, most);
        return report_wrong_kind(diags, node, expected.data);
    }
    bool all_read = true;
    for (size_t i = 0; i < node->count; i++)
        all_read &= yaml_read_float(diags, &node->items[i], &values[i]);
    return all_read;
}

int yaml_read_choice(Diags *diags, const YamlNode *node, const char *const *names, int fallback) {
    if (!node) return fallback;
    for (int i = 0; names[i]; i++)
        if (str_is_nocase(yaml_text(node), names[i])) return i;
    Text choices = {.arena = diags->arena};
    for (int i = 0; names[i]; i++)
        text_printf(&choices, "%s%s", !i ? "" : names[i + 1] ? ", " : " or ", names[i]);
    report_wrong_kind(diags, node, text_str(&choices).data);
    return fallback;
}

void yaml_report_unknown_name(Diags *diags, const YamlNode *name, const char *what, const Map *known) {
    Suggestion nearest = {.word = yaml_text(name)};
    Diagnostic *diagnostic =
        yaml_report(diags, DIAG_BAD_VALUE, name->span, "no %s is named '%.*s'", what, STR_ARG(nearest.word));
    for (size_t i = 0; diagnostic && i < known->count; i++)
        if (known->entries[i].value) suggestion_offer(&nearest, known->entries[i].key);
    diag_suggest(diags, diagnostic, &nearest);
}

bool yaml_read_size(Diags *diags, const YamlNode *list, uint32_t *width, uint32_t *height) {
    float numbers[2];
    int sides[2] = {0};
    if (!yaml_read_floats(diags, list, 2, 2, numbers) ||
        !yaml_read_integer(diags, &list->items[0], 1, LIMIT_PICTURE_SIDE, &sides[0]) ||
        !yaml_read_integer(diags, &list->items[1], 1, LIMIT_PICTURE_SIDE, &sides[1]))
        return false;
    *width = sides[0];
    *height = sides[1];
    return true;
}
