// Saving is always an edit: of the material's own file, or of a blank one.
#include "assets/unity_material_write.h"

#include "assets/built_in_resources.h"
#include "assets/texture_assets.h"
#include "assets/unity_edit.h"
#include "assets/unity_material.h"
#include "assets/unity_readers.h"
#include "base/path.h"

#include <inttypes.h>

// Every Unity since 2017 reads this version.
static const char blank_material[] = "%%YAML 1.1\n"
                                     "%%TAG !u! tag:unity3d.com,2011:\n"
                                     "--- !u!21 &2100000\n"
                                     "Material:\n"
                                     "  serializedVersion: 6\n"
                                     "  m_ObjectHideFlags: 0\n"
                                     "  m_Name: %s\n"
                                     "  m_Shader: %s\n"
                                     "  m_ShaderKeywords: \n"
                                     "  m_LightmapFlags: 4\n"
                                     "  m_EnableInstancingVariants: %d\n"
                                     "  m_DoubleSidedGI: 0\n"
                                     "  m_CustomRenderQueue: -1\n"
                                     "  stringTagMap: {}\n"
                                     "  disabledShaderPasses: []\n"
                                     "  m_SavedProperties:\n"
                                     "    serializedVersion: 3\n"
                                     "    m_TexEnvs: []\n"
                                     "    m_Floats: []\n"
                                     "    m_Colors: []\n";

static const char *const tables[] = {"m_TexEnvs", "m_Floats", "m_Colors", "m_Ints"};

// How the entries of m_SavedProperties are written.
typedef enum Layout {
    LAYOUT_DATA,  // `data:` above `first:` and `second:`, until Unity 5.3
    LAYOUT_PAIRS, // `- first:` and `second:`, until 5.6
    LAYOUT_NAMES, // `- _Name:`
} Layout;

typedef struct NewMeta {
    Guid guid;
    Str path, text;
} NewMeta;

typedef struct Writer {
    Assets *assets;
    Arena *arena;
    const Material *material;
    Diags *diags;
    bool is_new;
    UnityEdit edit;
    const UnityValue *fields;
    LIST(NewMeta) metas;
} Writer;

static void refuse(const Writer *writer, const char *reason) {
    diag_report(writer->diags, DIAG_CANNOT_SAVE, (Span){0}, "cannot save the material '%.*s': %s",
                STR_ARG(writer->material->name), reason);
}

const char *unity_material_obstacle(const Material *material) {
    const Source *source = material->origin.source;
    if (!source) return "it has no file of its own";
    if (files_package_of(source->path).length) return "its file is inside a .unitypackage";
    if (unity_is_binary(source->bytes)) return "its file is in Unity's binary form, which Penumbra only reads";
    return str_ends_with_nocase(source->path, ".meta") ? "it is part of a Substance" : NULL;
}

// ---- References

// From the asset's `.meta`, or from one that will be written with `importer` in it.
static Guid guid_of_asset(Writer *writer, Str asset, const char *importer) {
    Str path = str_format(writer->arena, "%.*s.meta", STR_ARG(asset));
    for (size_t i = 0; i < writer->metas.count; i++)
        if (str_equal(writer->metas.items[i].path, path)) return writer->metas.items[i].guid;
    Files *fresh = files_package_of(path).length ? project_files(writer->assets->compiler->project)
                                                 : files_create_over(writer->arena, NULL);
    Str found = files_find(fresh, writer->arena, path);
    if (found.length) {
        const Source *meta = files_read(fresh, found, NULL);
        Guid guid = meta ? guid_of_meta(meta->text) : (Guid){0};
        if (!*guid.digits) refuse(writer, str_format(writer->arena, "'%s' holds no GUID", path.data).data);
        return guid;
    }
    Str seed = str_format(writer->arena, "%a %s", system_seconds(), system_real_path(writer->arena, asset.data).data);
    Guid guid = guid_parse(str_format(writer->arena, "%016" PRIx64 "%016" PRIx64, hash_bytes(seed.data, seed.length),
                                      hash_bytes(seed.data + 1, seed.length - 1)));
    Str text = str_format(writer->arena, "fileFormatVersion: 2\nguid: %s\n%s", guid.digits, importer);
    PUSH(writer->arena, writer->metas, (NewMeta){guid, path, text});
    return guid;
}

static const char *shader_reference(Writer *writer) {
    const Shader *shader = writer->material->shader;
    if (!shader->source->built_in)
        return str_format(writer->arena, "{fileID: 4800000, guid: %s, type: 3}",
                          guid_of_asset(writer, shader->source->path, "").digits)
            .data;
    int64_t id = built_in_shader_id(shader->name);
    if (!id) refuse(writer, "the number that Unity gives its shader is not known");
    return str_format(writer->arena, "{fileID: %" PRId64 ", guid: 0000000000000000f000000000000000, type: 0}", id).data;
}

static const char *texture_reference(Writer *writer, const Setting *setting) {
    static const struct {
        int file_id, meta_shape;
    } shapes[SHAPE_COUNT] = {[SHAPE_2D] = {2800000, 1},
                             [SHAPE_CUBE] = {8900000, 2},
                             [SHAPE_2D_ARRAY] = {18700000, 4},
                             [SHAPE_3D] = {11700000, 8}};
    const Texture *texture = setting->texture.texture;
    if (!texture) return "{fileID: 0}";
    const TextureImport *import = &texture->import;
    Str path = assets_picture_path(writer->assets, texture);
    if (!path.length || !shapes[import->shape].file_id) {
        refuse(
            writer,
            str_format(writer->arena, "'%s' holds a texture that is not one picture's file", setting->name.data).data);
        return "";
    }
    Str importer =
        str_format(writer->arena,
                   "TextureImporter:\n  serializedVersion: 4\n  mipmaps:\n    enableMipMap: %d\n"
                   "    sRGBTexture: %d\n  textureType: %d\n  textureShape: %d\n",
                   !import->no_mipmaps, !import->is_data, import->is_normal_map, shapes[import->shape].meta_shape);
    return str_format(writer->arena, "{fileID: %d, guid: %s, type: 3}", shapes[import->shape].file_id,
                      guid_of_asset(writer, path, importer.data).digits)
        .data;
}

// ---- Values

// `names` has a letter for each number; none for one number alone.
static Str numbers_text(const Writer *writer, const char *names, const float *numbers) {
    Text text = {.arena = writer->arena};
    for (size_t i = 0; names[i]; i++)
        text_printf(&text, "%s%c: %s", i ? ", " : " {", names[i], str_from_float(writer->arena, numbers[i]).data);
    text_printf(&text, "%s%s", *names ? "}" : " ", *names ? "" : str_from_float(writer->arena, *numbers).data);
    return text_str(&text);
}

static Str value_text(Writer *writer, const Setting *setting) {
    const TextureUse *use = &setting->texture;
    if (property_is_texture(setting->property))
        return str_format(writer->arena, "\nm_Texture: %s\nm_Scale:%s\nm_Offset:%s", texture_reference(writer, setting),
                          numbers_text(writer, "xy", use->tiling).data, numbers_text(writer, "xy", use->offset).data);
    float numbers[4] = {0};
    memcpy(numbers, setting->numbers.items, setting->numbers.count * sizeof(float));
    if (setting->property->type == PROPERTY_INTEGER) *numbers = truncf(*numbers);
    return numbers_text(writer, setting->numbers.count > 1 ? "rgba" : "", numbers);
}

static bool holds(const UnityValue *value, const float *numbers, size_t count) {
    float saved[4] = {unity_float(value, NAN), NAN, NAN, NAN};
    unity_floats(value, count, saved);
    for (size_t i = 0; i < count; i++)
        if (saved[i] != numbers[i]) return false;
    return true;
}

static void update_pair(Writer *writer, const UnityValue *map, const char *key, const float numbers[2]) {
    if (!holds(unity_field(map, key), numbers, 2))
        unity_edit_set(&writer->edit, map, key, numbers_text(writer, "xy", numbers));
}

static void update_value(Writer *writer, const Setting *setting, const UnityValue *value) {
    if (!property_is_texture(setting->property)) {
        if (!holds(value, setting->numbers.items, setting->numbers.count))
            unity_edit_replace(&writer->edit, value, value_text(writer, setting));
        return;
    }
    if (!setting->is_saved)
        unity_edit_set(&writer->edit, value, "m_Texture",
                       str_format(writer->arena, " %s", texture_reference(writer, setting)));
    update_pair(writer, value, "m_Scale", setting->texture.tiling);
    update_pair(writer, value, "m_Offset", setting->texture.offset);
}

static Layout layout_of(const UnityValue *sheet) {
    bool has_mappings = false;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const UnityValue *table = unity_field(sheet, tables[i]);
        has_mappings |= table && table->kind == YAML_MAP;
        if (table && table->kind == YAML_LIST && table->count)
            return unity_field(unity_item(table, 0), "second") ? LAYOUT_PAIRS : LAYOUT_NAMES;
    }
    if (has_mappings) return LAYOUT_DATA;
    return unity_integer_at(sheet, "serializedVersion", 0) < 3 ? LAYOUT_PAIRS : LAYOUT_NAMES;
}

static void add_entry(Writer *writer, Text *entries, Layout layout, const Setting *setting) {
    static const struct {
        const char *before_name, *after_name;
        int indent;
    } layouts[] = {[LAYOUT_DATA] = {"\n  data:\n    first:\n      name: ", "\n    second:", 6},
                   [LAYOUT_PAIRS] = {"\n- first:\n    name: ", "\n  second:", 4},
                   [LAYOUT_NAMES] = {"\n- ", ":", 4}};
    text_printf(entries, "%s%s%s", layouts[layout].before_name, unity_quoted(writer->arena, setting->name).data,
                layouts[layout].after_name);
    Str rest = value_text(writer, setting);
    text_append(entries, str_take_part(&rest, '\n'));
    while (rest.length) {
        text_printf(entries, "\n%*s", layouts[layout].indent, "");
        text_append(entries, str_take_part(&rest, '\n'));
    }
}

static void write_table(Writer *writer, const UnityValue *sheet, const char *name) {
    const UnityValue *table = unity_field(sheet, name);
    Map saved = {0};
    for (size_t i = 0; i < unity_count(table); i++) {
        UnityPair pair = unity_pair(table, i);
        map_set(writer->arena, &saved, unity_text(pair.key), (void *)pair.value);
    }
    Text added = {.arena = writer->arena};
    const Sheet *properties = &writer->material->properties;
    for (size_t i = 0; i < properties->settings.count; i++) {
        const Setting *setting = properties->settings.items[i];
        if (!setting->property || strcmp(unity_material_table(setting->property), name) != 0) continue;
        if (!writer->is_new && setting->is_saved && !setting->is_moved) continue;
        const UnityValue *value = map_get(&saved, setting->name);
        if (value)
            update_value(writer, setting, value);
        else
            add_entry(writer, &added, layout_of(sheet), setting);
    }
    if (added.bytes.count && table) unity_edit_append(&writer->edit, table, text_str(&added));
    if (added.bytes.count && !table) unity_edit_set(&writer->edit, sheet, name, text_str(&added));
}

// ---- Keywords, tags and the queue

// As a list or with spaces between them, as the field has them now.
static void write_names(Writer *writer, const char *key, StrList names) {
    const UnityValue *value = unity_field(writer->fields, key);
    if (str_lists_equal(names, unity_names(writer->arena, value))) return;
    bool is_list = value && value->kind == YAML_LIST;
    Text text = {.arena = writer->arena};
    for (size_t i = 0; i < names.count; i++)
        text_printf(&text, "%s%s",
                    is_list ? "\n- "
                    : i     ? " "
                            : "",
                    (is_list ? unity_quoted : str_copy)(writer->arena, names.items[i]).data);
    Str written = text_str(&text);
    if (!names.count)
        written = is_list ? STR(" []") : STR(" ");
    else if (!is_list)
        written = str_format(writer->arena, " %s", unity_quoted(writer->arena, written).data);
    unity_edit_set(&writer->edit, writer->fields, key, written);
}

static void write_integer(Writer *writer, const char *key, int64_t integer) {
    unity_edit_set(&writer->edit, writer->fields, key, str_format(writer->arena, " %" PRId64, integer));
}

// Those of the field's keywords that are still wanted. They are taken from `wanted`.
static StrList take_keywords(Writer *writer, const char *key, StrList *wanted) {
    StrList saved = unity_names(writer->arena, unity_field(writer->fields, key)), kept = {0};
    for (size_t i = 0; i < saved.count; i++) {
        if (keywords_have(*wanted, saved.items[i])) PUSH(writer->arena, kept, saved.items[i]);
        keywords_set(writer->arena, wanted, saved.items[i], false);
    }
    return kept;
}

// Unity's Standard inspector turns _EMISSION off again while the flags call the emission black.
static void admit_emission(Writer *writer) {
    enum { BAKED_EMISSIVE = 2, EMISSIVE_IS_BLACK = 4 };
    int64_t flags = unity_integer_at(writer->fields, "m_LightmapFlags", 0);
    if (flags & EMISSIVE_IS_BLACK)
        write_integer(writer, "m_LightmapFlags",
                      flags == EMISSIVE_IS_BLACK ? BAKED_EMISSIVE : flags ^ EMISSIVE_IS_BLACK);
}

static void write_keywords(Writer *writer) {
    StrList enabled = material_keywords(writer->arena, writer->material, (StrList){0}), added = {0};
    for (size_t i = 0; i < enabled.count; i++)
        keywords_set(writer->arena, &added, enabled.items[i], true);
    const char *key = unity_field(writer->fields, "m_ValidKeywords") ? "m_ValidKeywords" : "m_ShaderKeywords";
    StrList keywords = take_keywords(writer, key, &added);
    write_names(writer, "m_InvalidKeywords", take_keywords(writer, "m_InvalidKeywords", &added));
    if (keywords_have(added, STR("_EMISSION"))) admit_emission(writer);
    for (size_t i = 0; i < added.count; i++)
        PUSH(writer->arena, keywords, added.items[i]);
    write_names(writer, key, keywords);
}

static void write_tags(Writer *writer) {
    const UnityValue *saved = unity_field(writer->fields, "stringTagMap");
    const TagList *tags = &writer->material->tags;
    Text text = {.arena = writer->arena};
    bool differs = false;
    for (size_t i = 0; i < tags->count; i++) {
        Tag tag = tags->items[i];
        UnityPair pair = i < unity_count(saved) ? unity_pair(saved, i) : (UnityPair){0};
        differs |= !str_equal(tag.value, unity_text(pair.value));
        if (tag.value.length)
            text_printf(&text, "\n  %s: %s", unity_quoted(writer->arena, tag.name).data,
                        unity_quoted(writer->arena, tag.value).data);
    }
    if (differs)
        unity_edit_set(&writer->edit, writer->fields, "stringTagMap", text.bytes.count ? text_str(&text) : STR(" {}"));
}

static void write_queue(Writer *writer) {
    const Material *material = writer->material;
    if (!writer->is_new && material->queue == material->origin.queue) return;
    write_integer(writer, "m_CustomRenderQueue", material->queue);
    if (unity_reference(unity_field(writer->fields, "m_Parent")).file_id)
        write_integer(writer, "m_ModifiedSerializedProperties",
                      unity_integer_at(writer->fields, "m_ModifiedSerializedProperties", 0) | OVERRIDES_QUEUE);
}

// ---- The file

static const UnityValue *fields_in(const Writer *writer, const Source *source, Diags *diags) {
    const UnityFile *file = unity_file_parse(writer->arena, source, diags);
    const UnityObject *object = unity_file_object(file, writer->material->origin.file_id);
    if (!object) object = unity_file_first(file, "Material");
    bool is_whole = object && unity_count(unity_field(object->fields, "m_SavedProperties"));
    return is_whole && !unity_is_binary(source->bytes) ? object->fields : NULL;
}

static Str starting_text(Writer *writer, Str path) {
    Str text = {0};
    if (!writer->is_new) {
        const char *cause = system_read_file(writer->arena, path.data, &text);
        if (cause) diag_report(writer->diags, DIAG_CANNOT_READ, (Span){0}, "cannot read '%s': %s", path.data, cause);
        return text;
    }
    return str_format(writer->arena, blank_material, unity_quoted(writer->arena, path_stem(path)).data,
                      shader_reference(writer), writer->material->enables_instancing);
}

// Empty after a diagnostic.
static Str edited_text(Writer *writer, Str path) {
    size_t errors_before = writer->diags->error_count;
    Str text = starting_text(writer, path);
    if (writer->diags->error_count != errors_before) return STR("");
    writer->edit = (UnityEdit){writer->arena, source_create(writer->arena, path, text)};
    Diags of_parsing = {.arena = writer->arena};
    writer->fields = fields_in(writer, writer->edit.source, &of_parsing);
    if (!writer->fields) {
        refuse(writer, "its file no longer holds a material as text");
        return STR("");
    }
    // Where two additions meet, the inner one must come first.
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        write_table(writer, unity_field(writer->fields, "m_SavedProperties"), tables[i]);
    write_keywords(writer);
    write_tags(writer);
    write_queue(writer);
    if (writer->is_new) write_names(writer, "disabledShaderPasses", writer->material->disabled_passes);
    if (writer->diags->error_count != errors_before) return STR("");
    text = unity_edit_result(&writer->edit);
    if (fields_in(writer, source_create(writer->arena, path, text), &of_parsing)) return text;
    refuse(writer, "its file is not laid out as Unity lays one out");
    return STR("");
}

static bool write_file(const Writer *writer, Str path, Str text) {
    const char *cause = system_write_file(writer->arena, path.data, text);
    if (cause) diag_report(writer->diags, DIAG_CANNOT_WRITE, (Span){0}, "cannot write '%s': %s", path.data, cause);
    return !cause;
}

void unity_material_save(Assets *assets, Arena *scratch, const Material *material, Str path, Diags *diags) {
    Writer writer = {assets, scratch, material, diags, .is_new = path.length};
    const char *obstacle = !material->shader ? "its shader is missing"
                           : writer.is_new   ? NULL
                                             : unity_material_obstacle(material);
    if (obstacle) {
        refuse(&writer, obstacle);
        return;
    }
    path = str_copy(scratch, writer.is_new ? path : material->origin.source->path);
    Str text = edited_text(&writer, path);
    bool is_sound = text.length;
    for (size_t i = 0; is_sound && i < writer.metas.count; i++)
        is_sound = write_file(&writer, writer.metas.items[i].path, writer.metas.items[i].text);
    if (is_sound) write_file(&writer, path, text);
}
