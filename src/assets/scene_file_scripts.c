// A scene file's scripts. What their fields name is read only when a script's class says what it must be.
#include "assets/scene_file_reader.h"

#include "base/path.h"

static void check_call(SceneReader *reader, const YamlNode *map) {
    static const char *const keys[] = {"time", "method", "arguments", NULL};
    float time;
    if (!yaml_check_keys(reader->diags, map, keys)) return;
    read_name(reader, read_needed(reader, map, "method"));
    read_number(reader, map, "time", FROM_ZERO, &time);
    yaml_expect(reader->diags, yaml_find(map, "arguments"), YAML_LIST, "a list");
}

static void read_script(SceneReader *reader, const YamlNode *item, const Node *node) {
    static const char *const keys[] = {"script", "enabled", "fields", "calls", NULL};
    Assets *assets = reader->values.assets;
    bool is_name = item->kind == YAML_TEXT;
    if (!is_name && !yaml_check_keys(reader->diags, item, keys)) return;
    AssetName name = read_name(reader, is_name ? item : read_needed(reader, item, "script"));
    AttachedScript script = {node, .is_enabled = true, yaml_find(item, "fields"), yaml_find(item, "calls"),
                             .home.reader = reader};
    read_flag(reader, item, "enabled", &script.is_enabled);
    yaml_expect(reader->diags, script.fields, YAML_MAP, "a mapping of names to values");
    read_each(reader, script.calls, check_call);
    if (!name.text.data) return;
    if (!str_ends_with_nocase(name.text, ".cs")) {
        yaml_report(reader->diags, DIAG_BAD_VALUE, name.span, "a script is a .cs file");
        return;
    }
    const Source *source = assets->runs_scripts ? assets_read(assets, name, reader->diags) : NULL;
    if (source) {
        script.path = source->path;
        PUSH(assets->arena, assets->scripts, script);
    } else if (!assets->runs_scripts) {
        void **is_listed = map_slot(reader->values.scratch, &reader->is_passed_over, path_name(name.text));
        if (!*is_listed) PUSH(reader->values.scratch, reader->scripts_passed_over, path_name(name.text));
        *is_listed = reader;
    }
}

void read_scripts(SceneReader *reader, const YamlNode *map, const Node *node) {
    const YamlNode *list = yaml_find(map, "scripts");
    if (!yaml_expect(reader->diags, list, YAML_LIST, "a list")) return;
    if (!node) node = scene_add_node(reader->scene, STR("Scripts"), NULL);
    for (size_t i = 0; i < list->count; i++)
        read_script(reader, &list->items[i], node);
}

void report_scripts_passed_over(const SceneReader *reader) {
    StrList names = reader->scripts_passed_over;
    Text list = {.arena = reader->values.scratch};
    for (size_t i = 0; i < names.count; i++)
        text_printf(&list, "%s%.*s", i ? ", " : "", STR_ARG(names.items[i]));
    if (names.count)
        diag_report(reader->diags, DIAG_SCRIPTS_NOT_RUN, (Span){reader->source}, SCRIPTS_NOT_RUN ": %s",
                    text_str(&list).data);
}
