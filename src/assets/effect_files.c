#include "assets/effect_files.h"

#include "base/limits.h"
#include "base/path.h"

// In lower case, and without what parts its words.
static Str bare_name(Arena *arena, Str name) {
    Text bare = {.arena = arena};
    for (size_t i = 0; i < name.length; i++)
        if (!strchr(" _-,", name.data[i])) text_append(&bare, (Str){&(char){ascii_lower(name.data[i])}, 1});
    return text_str(&bare);
}

BuiltInEffects built_in_effects(Arena *arena, Files *files) {
    BuiltInEffects effects = {0};
    Diags none = {.arena = arena};
    for (size_t i = 0; i < library_file_count; i++) {
        Str path = str_from(library_files[i].path), name = path_name(path);
        if (!str_starts_with(path, LIBRARY_EFFECT_FOLDER) || !path_is_yaml(path)) continue;
        PUSH(arena, effects,
             (BuiltInEffect){str_copy(arena, str_take_part(&name, '.')), path,
                             yaml_tree_parse(arena, files_read(files, path, NULL), &none)});
    }
    return effects;
}

Str built_in_effect_path(Arena *arena, Files *files, const YamlNode *name, Diags *diags) {
    BuiltInEffects effects = built_in_effects(arena, files);
    Str wanted = bare_name(arena, yaml_text(name));
    Suggestion nearest = {.word = yaml_text(name), .however_far = true};
    for (size_t i = 0; i < effects.count; i++) {
        const YamlNode *aliases = yaml_find(effects.items[i].description, "aliases");
        for (size_t k = 0; k <= (aliases ? aliases->count : 0); k++) {
            Str known = k ? yaml_text(&aliases->items[k - 1]) : effects.items[i].name;
            if (str_equal(bare_name(arena, known), wanted)) return effects.items[i].path;
            suggestion_offer(&nearest, known);
        }
    }
    diag_suggest(diags,
                 yaml_report(diags, DIAG_UNKNOWN_EFFECT, name->span, "no built-in effect is named '%.*s'",
                             STR_ARG(nearest.word)),
                 &nearest);
    return STR("");
}

const YamlNode *effect_parameter_default(const YamlNode *declaration) {
    const YamlNode *given = yaml_find(declaration, "default");
    return given ? given : declaration;
}

typedef struct Parameter {
    Str name;
    const YamlNode *declaration, *value;
} Parameter;

typedef struct Filling {
    Arena *arena;
    Diags *diags;
    LIST(Parameter) parameters;
    Map by_bare_name;
    size_t *room;
} Filling;

static Parameter *find_parameter(const Filling *filling, Str name) {
    return map_get(&filling->by_bare_name, bare_name(filling->arena, name));
}

static void declare_parameters(Filling *filling, const YamlNode *map) {
    if (!yaml_expect(filling->diags, map, YAML_MAP, "a mapping of parameters to their defaults")) return;
    RESERVE(filling->arena, filling->parameters, map->count);
    for (size_t i = 0; i < map->count; i++) {
        const YamlNode *declaration = &map->items[2 * i + 1];
        if (yaml_find(declaration, "default"))
            yaml_check_keys(filling->diags, declaration, (const char *[]){"default", "range", "choices", NULL});
        Parameter *parameter =
            PUSH(filling->arena, filling->parameters,
                 (Parameter){yaml_text(declaration - 1), declaration, effect_parameter_default(declaration)});
        map_set(filling->arena, &filling->by_bare_name, bare_name(filling->arena, parameter->name), parameter);
    }
}

static void report_unknown_parameter(const Filling *filling, const YamlNode *name, DiagCode code) {
    Suggestion nearest = {.word = yaml_text(name), .however_far = true};
    Diagnostic *diagnostic =
        yaml_report(filling->diags, code, name->span, "the effect has no parameter '%.*s'", STR_ARG(nearest.word));
    for (size_t i = 0; diagnostic && i < filling->parameters.count; i++)
        suggestion_offer(&nearest, filling->parameters.items[i].name);
    diag_suggest(filling->diags, diagnostic, &nearest);
}

static void take_argument(const Filling *filling, const YamlNode *name, const char *const *other_keys) {
    for (size_t i = 0; other_keys[i]; i++)
        if (str_is(yaml_text(name), other_keys[i])) return;
    Parameter *parameter = find_parameter(filling, yaml_text(name));
    if (parameter)
        parameter->value = name + 1;
    else
        report_unknown_parameter(filling, name, DIAG_UNKNOWN_KEY);
}

static void check_range(const Filling *filling, const Parameter *parameter) {
    float range[2], number;
    if (!yaml_read_floats(filling->diags, yaml_find(parameter->declaration, "range"), 2, 2, range)) return;
    const YamlNode *keys = yaml_find(parameter->value, "keys");
    bool is_keyed = keys && keys->kind == YAML_MAP;
    for (size_t i = 0; i < (is_keyed ? keys->count : 1); i++) {
        const YamlNode *value = is_keyed ? &keys->items[2 * i + 1] : parameter->value;
        if (yaml_read_float(filling->diags, value, &number) && (number < range[0] || number > range[1]))
            yaml_report(filling->diags, DIAG_BAD_VALUE, value->span, "'%.*s' must be from %g to %g",
                        STR_ARG(parameter->name), range[0], range[1]);
    }
}

// A choice reaches the shader as its index.
static void number_choice(const Filling *filling, Parameter *parameter) {
    const YamlNode *choices = yaml_find(parameter->declaration, "choices");
    if (!yaml_expect(filling->diags, choices, YAML_LIST, "a list of names")) return;
    const char **names = NEW_ARRAY(filling->arena, const char *, choices->count + 1);
    for (size_t i = 0; i < choices->count; i++)
        names[i] = str_copy(filling->arena, yaml_text(&choices->items[i])).data;
    Str index = str_format(filling->arena, "%d", yaml_read_choice(filling->diags, parameter->value, names, 0));
    YamlNode node = {YAML_TEXT, index.length, .text = index.data, parameter->value->span};
    parameter->value = arena_copy(filling->arena, &node, 1, sizeof node);
}

static void spend(Filling *filling, size_t count) {
    *filling->room -= MIN(count, *filling->room);
}

static YamlNode filled(Filling *filling, const YamlNode *node) {
    YamlNode copy = *node;
    spend(filling, 1);
    Str text = yaml_text(node);
    if (text.length && text.data[0] == '$') {
        const Parameter *parameter = find_parameter(filling, str_slice(text, 1, text.length));
        if (!parameter) report_unknown_parameter(filling, node, DIAG_BAD_VALUE);
        if (parameter && *filling->room) spend(filling, yaml_weight(parameter->value));
        return parameter ? *parameter->value : copy;
    }
    if (!yaml_item_count(node)) return copy;
    YamlNode *items = NEW_ARRAY(filling->arena, YamlNode, yaml_item_count(node));
    for (size_t i = 0; i < yaml_item_count(node); i++)
        items[i] = node->kind == YAML_MAP && i % 2 == 0 ? node->items[i] : filled(filling, &node->items[i]);
    copy.items = items;
    return copy;
}

const YamlNode *effect_with_arguments(Arena *arena, const YamlNode *description, const YamlNode *arguments,
                                      const char *const *other_keys, size_t *room, Diags *diags) {
    size_t faults_before = diags->error_count;
    Filling filling = {arena, diags, .room = room};
    declare_parameters(&filling, yaml_find(description, "parameters"));
    for (size_t i = 0; arguments && i < arguments->count; i++)
        take_argument(&filling, &arguments->items[2 * i], other_keys);
    for (size_t i = 0; i < filling.parameters.count; i++) {
        check_range(&filling, &filling.parameters.items[i]);
        number_choice(&filling, &filling.parameters.items[i]);
    }
    YamlNode result = filled(&filling, description);
    if (!*room)
        diag_report(diags, DIAG_LIMIT, description->span, "effects' files stand for more than the limit of %d values",
                    LIMIT_YAML_ALIASED_NODES);
    return diags->error_count == faults_before && *room ? arena_copy(arena, &result, 1, sizeof result) : NULL;
}
