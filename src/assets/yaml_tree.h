// A YAML document as a tree whose nodes know their place in the file, and readers that check each node's kind.
#pragma once

#include "base/diag.h"

// The last three come only from Unity's binary files, which are read into the same tree.
typedef enum YamlKind { YAML_NOTHING, YAML_TEXT, YAML_LIST, YAML_MAP, YAML_INTEGER, YAML_REAL, YAML_BYTES } YamlKind;

typedef struct YamlNode {
    YamlKind kind;
    uint32_t count; // of bytes, items or pairs
    union {
        const char *text;             // not followed by a NUL
        const struct YamlNode *items; // a map's keys alternate with its values
        int64_t integer;
        double real;
    };
    Span span;
} YamlNode;

// JSON is YAML too.
bool path_is_yaml(Str path);

// NULL after a diagnostic. An empty value, `null` and `~` are YAML_NOTHING. A map's keys are text, and differ.
const YamlNode *yaml_tree_parse(Arena *arena, const Source *source, Diags *diags);
// For Unity's files, which have many documents and repeat keys. It reads `text`, which stands for the source's own byte
// for byte from `start` on, and gives a map from the place where each document starts to what it holds.
const YamlNode *yaml_tree_parse_documents(Arena *arena, const Source *source, Str text, uint32_t start, Diags *diags);

// Call it before yaml_tree_parse_documents. False, after a diagnostic, where the file has too many values.
bool yaml_check_size(const Source *source, Diags *diags);
// What it costs to read: the values under it with aliases expanded, where a long text counts as several.
size_t yaml_weight(const YamlNode *node);

// A generated file repeats its fault in every object, so after a few dozen the rest is neither read nor reported.
bool yaml_has_given_up(const Diags *diags);
// Reports a fault, and names any character on its line that only looks like a space or a quote.
Diagnostic *yaml_report(Diags *diags, DiagCode code, Span span, const char *format, ...) PRINTF_LIKE(4, 5);

// Says that no `what` has that name, and offers the nearest of the map's keys.
void yaml_report_unknown_name(Diags *diags, const YamlNode *name, const char *what, const Map *known);

static inline Str yaml_text(const YamlNode *node) {
    return node && node->kind == YAML_TEXT ? (Str){node->text, node->count} : (Str){0};
}

// With a map's keys.
static inline size_t yaml_item_count(const YamlNode *node) {
    return node->kind == YAML_MAP ? (size_t)2 * node->count : node->kind == YAML_LIST ? node->count : 0;
}

// NULL if there is no such key or its value is nothing, or if `map` is NULL or no map.
const YamlNode *yaml_find(const YamlNode *map, const char *key);

// The readers take NULL for a value that was left out. Then, or after a diagnostic, they return false and set nothing.
// Lists of names end in NULL.
bool yaml_expect(Diags *diags, const YamlNode *node, YamlKind kind, const char *expected);
bool yaml_check_keys(Diags *diags, const YamlNode *map, const char *const *known_keys);
bool yaml_read_double(Diags *diags, const YamlNode *node, double *value);
bool yaml_read_float(Diags *diags, const YamlNode *node, float *value);
bool yaml_read_integer(Diags *diags, const YamlNode *node, int least, int most, int *value);
bool yaml_read_bool(Diags *diags, const YamlNode *node, bool *value);
bool yaml_read_floats(Diags *diags, const YamlNode *node, size_t least, size_t most, float *values);
// Of a picture.
bool yaml_read_size(Diags *diags, const YamlNode *list, uint32_t *width, uint32_t *height);
// The index of the name, whatever its letter case; otherwise `fallback`.
int yaml_read_choice(Diags *diags, const YamlNode *node, const char *const *names, int fallback);

// How many bytes the character at `text` has, or 0 if YAML does not allow it.
size_t yaml_character_length(const unsigned char *text);
