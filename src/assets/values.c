#include "assets/values.h"

#include "assets/texture_assets.h"
#include "assets/unity_assets.h"
#include "assets/values_buffer.h"
#include "base/path.h"
#include "project/access.h"

#include <stdlib.h>

static bool read_hex_color(Diags *diags, const YamlNode *node, Vec4 *color) {
    char digits[] = "000000ff";
    size_t length = node->count - 1;
    bool fits = length == 6 || length == 8;
    if (fits) memcpy(digits, node->text + 1, length);
    if (!fits || strspn(digits, "0123456789abcdefABCDEF") != 8) {
        yaml_report(diags, DIAG_BAD_VALUE, node->span, "a colour in hexadecimal is #rrggbb or #rrggbbaa");
        return false;
    }
    unsigned long bits = strtoul(digits, NULL, 16);
    *color = (Vec4){(float)(bits >> 24) / 255, (float)(bits >> 16 & 255) / 255, (float)(bits >> 8 & 255) / 255,
                    (float)(bits & 255) / 255};
    return true;
}

bool read_color(Diags *diags, const YamlNode *node, Vec4 *color) {
    if (str_starts_with(yaml_text(node), "#")) return read_hex_color(diags, node, color);
    float numbers[4] = {[3] = 1};
    if (!yaml_read_floats(diags, node, 3, 4, numbers)) return false;
    memcpy(color, numbers, sizeof numbers);
    return true;
}

static void read_wrap(Diags *diags, const YamlNode *node, TextureWrap wrap[2]) {
    static const char *const modes[] = {"repeat", "clamp", "mirror", "mirrorOnce", NULL};
    if (!node) return;
    bool is_pair = node->kind == YAML_LIST && node->count == 2;
    wrap[0] = yaml_read_choice(diags, is_pair ? &node->items[0] : node, modes, TEXTURE_REPEAT);
    wrap[1] = is_pair ? yaml_read_choice(diags, &node->items[1], modes, TEXTURE_REPEAT) : (int)wrap[0];
}

// What the options leave out stays as it is.
static void read_import(Diags *diags, const YamlNode *options, TextureImport *import) {
    static const char *const shapes[] = {"2d", "cube", "3d", "array", "cubeArray", NULL};
    bool is_on;
    if (yaml_read_bool(diags, yaml_find(options, "sRGB"), &is_on)) import->is_data = !is_on;
    if (yaml_read_bool(diags, yaml_find(options, "mipmaps"), &is_on)) import->no_mipmaps = !is_on;
    yaml_read_bool(diags, yaml_find(options, "normalMap"), &import->is_normal_map);
    yaml_read_bool(diags, yaml_find(options, "glossy"), &import->is_glossy);
    import->shape = yaml_read_choice(diags, yaml_find(options, "shape"), shapes, import->shape);
}

static TextureUse read_texture_asset(const ValueReader *reader, AssetName name) {
    const UnityFile *file = assets_unity_file(reader->assets, name, reader->diags);
    if (file && !file->objects.count)
        yaml_report(reader->diags, DIAG_BAD_PICTURE, name.span, "'%s' holds no texture", file->source->path.data);
    if (!file || !file->objects.count) return DEFAULT_TEXTURE_USE;
    const UnityObject *object = file->objects.items;
    while (object < &LAST(file->objects) && !unity_field(object->fields, "m_TextureSettings"))
        object++;
    return assets_object_texture(reader->assets, file, object, reader->diags);
}

// The first picture's `.meta` serves for all.
static TextureUse read_files(const ValueReader *reader, const YamlNode *paths, const YamlNode *options,
                             const TextureImport *wanted) {
    TextureUse use = DEFAULT_TEXTURE_USE;
    bool is_list = paths->kind == YAML_LIST && paths->count;
    size_t count = is_list ? paths->count : 1;
    AssetName *names = NEW_ARRAY(reader->scratch, AssetName, count);
    for (size_t i = 0; i < count; i++) {
        const YamlNode *item = is_list ? &paths->items[i] : paths;
        if (!yaml_expect(reader->diags, item, YAML_TEXT, "a picture's path")) return use;
        names[i] = (AssetName){reader->folder, yaml_text(item), item->span};
    }
    if (count == 1 && path_ends_with_any(names->text, (const char *[]){".asset", ".cubemap", ".renderTexture", NULL}))
        return read_texture_asset(reader, *names);
    PictureSettings settings = assets_picture_settings(reader->assets, *names, reader->diags, &use);
    if (wanted) {
        settings.import.shape = wanted->shape;
        settings.import.is_data |= wanted->is_data;
        settings.import.is_glossy |= wanted->is_glossy;
    }
    read_import(reader->diags, options, &settings.import);
    use.texture = assets_texture(reader->assets, names, count, &settings, reader->diags);
    return use;
}

void read_sampling(Diags *diags, const YamlNode *map, TextureUse *use) {
    static const char *const filters[] = {"bilinear", "point", "trilinear", NULL};
    use->filter = yaml_read_choice(diags, yaml_find(map, "filter"), filters, use->filter);
    int anisotropy;
    if (yaml_read_integer(diags, yaml_find(map, "anisotropy"), 0, MOST_ANISOTROPY, &anisotropy))
        use->anisotropy = anisotropy;
    read_wrap(diags, yaml_find(map, "wrap"), use->wrap);
}

// Its extension starts with a letter, where a number has digits after its point.
static bool is_path(const YamlNode *node) {
    Str text = yaml_text(node);
    const char *dot = text.length ? memrchr(text.data, '.', text.length - 1) : NULL;
    return dot && ascii_lower(dot[1]) >= 'a' && ascii_lower(dot[1]) <= 'z';
}

static const TextureUse *find_render_texture(const ValueReader *reader, const YamlNode *name) {
    return name->kind == YAML_TEXT ? map_get(&reader->render_textures, yaml_text(name)) : NULL;
}

TextureUse read_texture_use(const ValueReader *reader, const YamlNode *node, const TextureImport *wanted) {
    static const char *const keys[] = {"texture", "shape",  "normalMap", "sRGB",       "mipmaps", "filter",
                                       "wrap",    "tiling", "offset",    "anisotropy", "glossy",  NULL};
    Diags *diags = reader->diags;
    TextureUse use = DEFAULT_TEXTURE_USE;
    const YamlNode *pictures = node;
    if (node && node->kind == YAML_MAP && yaml_check_keys(diags, node, keys)) pictures = yaml_find(node, "texture");
    if (pictures) {
        const TextureUse *drawn = find_render_texture(reader, pictures);
        if (drawn)
            use = *drawn;
        else if (pictures->kind == YAML_TEXT && reader->render_textures.count && !is_path(pictures))
            yaml_report_unknown_name(diags, pictures, "render texture", &reader->render_textures);
        else
            use = read_files(reader, pictures, node, wanted);
    }
    read_sampling(diags, node, &use);
    yaml_read_floats(diags, yaml_find(node, "tiling"), 2, 2, use.tiling);
    yaml_read_floats(diags, yaml_find(node, "offset"), 2, 2, use.offset);
    return use;
}

static void read_texture(const ValueReader *reader, Sheet *sheet, Str name, const YamlNode *node) {
    const Setting *declared = sheet_find(sheet, name);
    const Property *property = declared ? declared->property : NULL;
    TextureUse use = DEFAULT_TEXTURE_USE;
    if (!property || property_is_texture(property))
        use = read_texture_use(reader, node, property ? &(TextureImport){property_shape(property)} : NULL);
    sheet_set_texture(reader->assets->arena, sheet, name, &use, node->span, reader->diags);
}

// A list of numbers, or of vectors: a matrix's rows or an array's elements.
static bool read_number_list(const ValueReader *reader, const YamlNode *node, Numbers *numbers) {
    bool has_rows = node->items[0].kind == YAML_LIST, all_read = true;
    size_t count = (size_t)node->count * (has_rows ? 4 : 1);
    float *items = NEW_ARRAY(reader->scratch, float, count);
    *numbers = (Numbers){items, count, has_rows ? 4 : 0};
    if (!has_rows) return yaml_read_floats(reader->diags, node, count, count, items);
    for (size_t i = 0; i < node->count; i++)
        all_read &= yaml_read_floats(reader->diags, &node->items[i], 1, 4, items + 4 * i);
    return all_read;
}

static bool read_numbers(const ValueReader *reader, const YamlNode *node, Numbers *numbers) {
    if (node->kind == YAML_LIST && node->count) return read_number_list(reader, node, numbers);
    Vec4 *value = NEW(reader->scratch, Vec4);
    Str text = yaml_text(node);
    *numbers = (Numbers){&value->x, str_starts_with(text, "#") ? 4 : 1};
    if (numbers->count == 4) return read_hex_color(reader->diags, node, value);
    value->x = str_is_nocase(text, "true");
    return value->x || str_is_nocase(text, "false") || yaml_read_float(reader->diags, node, &value->x);
}

bool value_is_keyed(const YamlNode *node) {
    return yaml_find(node, "keys");
}

static bool read_key_times(const ValueReader *reader, const YamlNode *keys, Curve *curve) {
    float *times = NEW_ARRAY(reader->assets->arena, float, keys->count);
    curve->times = times;
    for (size_t i = 0; i < keys->count; i++) {
        if (!yaml_read_float(reader->diags, &keys->items[2 * i], &times[i])) return false;
        if (!i || times[i] > times[i - 1]) continue;
        yaml_report(reader->diags, DIAG_BAD_VALUE, keys->items[2 * i].span,
                    "each key must be later than the one before");
        return false;
    }
    return true;
}

// A colour without alpha is opaque among those that have one.
static bool read_key_values(const ValueReader *reader, const YamlNode *keys, Curve *curve) {
    Numbers *each = NEW_ARRAY(reader->scratch, Numbers, keys->count);
    for (size_t i = 0; i < keys->count; i++) {
        const YamlNode *value = &keys->items[2 * i + 1];
        if (!read_numbers(reader, value, &each[i])) return false;
        bool are_colors = MIN(each[i].count, each[0].count) == 3 && MAX(each[i].count, each[0].count) == 4;
        if (each[i].count != each[0].count && !are_colors) {
            yaml_report(reader->diags, DIAG_BAD_VALUE, value->span, "this key has %zu numbers, but the first has %zu",
                        each[i].count, each[0].count);
            return false;
        }
        curve->width = MAX(curve->width, each[i].count);
    }
    float *values = NEW_ARRAY(reader->assets->arena, float, (size_t)keys->count * curve->width);
    for (size_t i = 0; i < (size_t)keys->count * curve->width; i++)
        values[i] =
            i % curve->width < each[i / curve->width].count ? each[i / curve->width].items[i % curve->width] : 1;
    curve->values = values;
    return true;
}

const Curve *read_curve(const ValueReader *reader, const YamlNode *map) {
    static const char *const known[] = {"keys", "interpolation", "loop", NULL};
    static const char *const interpolations[] = {"linear", "smooth", "step", NULL};
    static const char *const loopings[] = {"false", "true", "pingPong", NULL};
    Diags *diags = reader->diags;
    const YamlNode *keys = yaml_find(map, "keys");
    yaml_check_keys(diags, map, known);
    if (!yaml_expect(diags, keys, YAML_MAP, "a mapping of seconds to values")) return NULL;
    if (!keys->count) {
        yaml_report(diags, DIAG_BAD_VALUE, keys->span, "there must be at least one key");
        return NULL;
    }
    Curve *curve = NEW(reader->assets->arena, Curve);
    curve->key_count = keys->count;
    curve->interpolation =
        yaml_read_choice(diags, yaml_find(map, "interpolation"), interpolations, INTERPOLATION_LINEAR);
    curve->looping = yaml_read_choice(diags, yaml_find(map, "loop"), loopings, LOOPING_NONE);
    return read_key_times(reader, keys, curve) && read_key_values(reader, keys, curve) ? curve : NULL;
}

static void read_keyed_value(const ValueReader *reader, Sheet *sheet, Str name, const YamlNode *map) {
    if (!reader->tracks) {
        yaml_report(reader->diags, DIAG_BAD_VALUE, map->span, "values can be keyed only in a scene file");
        return;
    }
    size_t faults_before = reader->diags->error_count;
    const Curve *curve = read_curve(reader, map);
    Numbers first;
    if (!curve || !read_numbers(reader, &yaml_find(map, "keys")->items[1], &first)) return;
    Numbers numbers = {curve->values, curve->width, first.row_length};
    sheet_set_numbers(reader->assets->arena, sheet, name, numbers, map->span, reader->diags);
    if (reader->diags->error_count != faults_before) return;
    Setting *setting = map_get(&sheet->by_name, name);
    setting->is_keyed = true;
    PUSH(reader->assets->arena, *reader->tracks, (Track){curve, TRACK_SETTING, .setting = setting});
}

static bool is_texture(const ValueReader *reader, const YamlNode *node) {
    if (node->kind == YAML_MAP) return !yaml_find(node, "buffer");
    return is_path(node->kind == YAML_LIST ? node->items : node) || find_render_texture(reader, node);
}

void read_value(const ValueReader *reader, Sheet *sheet, Str name, const YamlNode *node) {
    Numbers numbers;
    if (node->kind != YAML_MAP && !node->count)
        yaml_report(reader->diags, DIAG_BAD_VALUE, node->span,
                    "'%.*s' has no value; a colour that starts with '#' needs quotes in YAML", STR_ARG(name));
    else if (value_is_keyed(node))
        read_keyed_value(reader, sheet, name, node);
    else if (is_texture(reader, node))
        read_texture(reader, sheet, name, node);
    else if (node->kind == YAML_MAP ? read_buffer(reader, node, &numbers) : read_numbers(reader, node, &numbers))
        sheet_set_numbers(reader->assets->arena, sheet, name, numbers, node->span, reader->diags);
}

static void admit_files(const ValueReader *reader, const YamlNode *node) {
    if (is_path(node))
        access_admit_asset(project_files(reader->assets->compiler->project), reader->scratch, yaml_text(node));
    for (size_t i = 0; i < yaml_item_count(node); i++)
        admit_files(reader, &node->items[i]);
}

static const YamlNode *parse_value(const ValueReader *reader, Str name, Str text) {
    Arena *arena = reader->assets->arena;
    text = str_trim(text);
    YamlNode scalar = {YAML_TEXT, text.length, .text = text.data};
    bool is_yaml = str_starts_with(text, "[") || str_starts_with(text, "{");
    bool is_bare_list = !is_yaml && text.length && memchr(text.data, ',', text.length) && !is_path(&scalar);
    Source *source = source_create(arena, str_format(arena, "<value of %.*s>", STR_ARG(name)),
                                   str_format(arena, is_bare_list ? "[%.*s]" : "%.*s", STR_ARG(text)));
    if (is_yaml || is_bare_list) return yaml_tree_parse(reader->scratch, source, reader->diags);
    scalar.span = (Span){source, 0, source->text.length};
    return arena_copy(reader->scratch, &scalar, 1, sizeof scalar);
}

const YamlNode *value_from_text(const ValueReader *reader, Str name, Str text) {
    const YamlNode *node = parse_value(reader, name, text);
    if (node) admit_files(reader, node);
    return node;
}

void read_value_text(const ValueReader *reader, Sheet *sheet, Str name, Str text) {
    const YamlNode *node = value_from_text(reader, name, text);
    if (node) read_value(reader, sheet, name, node);
}
