// Both readers make the tree that the text form spells, so these functions need not know which one ran.
#include "assets/unity_readers.h"

#include <float.h>
#include <math.h>

bool unity_file_is_serialized(const Source *source) {
    Str text = str_trim(source->text);
    return str_starts_with(text, "%YAML") || str_starts_with(text, "--- !u!") || unity_is_binary(source->bytes);
}

static const char *what_it_is_instead(const Source *source) {
    if (!str_trim(source->text).length) return "the file is empty";
    if (source_is_utf16(source)) return UTF16_FAULT;
    return "at offset 0, the file starts as neither Unity's text form nor its binary form does";
}

const UnityFile *unity_file_parse(Arena *arena, const Source *source, Diags *diags) {
    return unity_file_parse_on(NULL, arena, source, diags);
}

const UnityFile *unity_file_parse_on(ThreadPool *pool, Arena *arena, const Source *source, Diags *diags) {
    if (!unity_file_is_serialized(source)) {
        diag_report(diags, DIAG_BAD_UNITY_FILE, (Span){source}, "%s", what_it_is_instead(source));
        return NULL;
    }
    UnityFile *file = NEW(arena, UnityFile);
    file->source = source;
    bool is_read = unity_is_binary(source->bytes) ? unity_binary_read(arena, file, diags)
                                                  : unity_text_read(arena, pool, file, diags);
    if (!is_read) return NULL;
    for (size_t i = 0; i < file->objects.count; i++)
        map_set(arena, &file->by_file_id, file_id_key(&file->objects.items[i].file_id), &file->objects.items[i]);
    return file;
}

const UnityObject *unity_file_object(const UnityFile *file, int64_t file_id) {
    return file ? map_get(&file->by_file_id, file_id_key(&file_id)) : NULL;
}

const UnityObject *unity_file_first(const UnityFile *file, const char *class_name) {
    for (size_t i = 0; file && i < file->objects.count; i++)
        if (str_is(file->objects.items[i].class_name, class_name)) return &file->objects.items[i];
    return NULL;
}

size_t unity_count(const UnityValue *value) {
    return value && (value->kind == YAML_LIST || value->kind == YAML_MAP) ? value->count : 0;
}

const UnityValue *unity_item(const UnityValue *value, size_t index) {
    if (index >= unity_count(value)) return NULL;
    return &value->items[value->kind == YAML_MAP ? 2 * index + 1 : index];
}

Str unity_key(const UnityValue *map, size_t index) {
    return index < unity_count(map) && map->kind == YAML_MAP ? yaml_text(&map->items[2 * index]) : (Str){0};
}

static size_t index_of_key(const UnityValue *map, Str key) {
    size_t count = unity_count(map);
    for (size_t i = 0; i < count && map->kind == YAML_MAP; i++)
        if (map->items[2 * i].count == key.length && str_equal(yaml_text(&map->items[2 * i]), key)) return i;
    return count;
}

const UnityValue *unity_field(const UnityValue *map, const char *path) {
    for (Str rest = str_from(path); map && rest.length;)
        map = unity_item(map, index_of_key(map, str_take_part(&rest, '/')));
    return map;
}

const UnityValue *unity_either_field(const UnityValue *map, const char *path, const char *old_path) {
    const UnityValue *value = unity_field(map, path);
    return value ? value : unity_field(map, old_path);
}

UnityPair unity_pair(const UnityValue *map, size_t index) {
    const UnityValue *entry = unity_item(map, index);
    if (str_is(unity_key(entry, 0), "data")) entry = unity_item(entry, 0);
    UnityPair pair = {unity_field(entry, "first"), unity_field(entry, "second")};
    if (!pair.key && entry && map->kind == YAML_MAP) pair = (UnityPair){&map->items[2 * index], entry};
    if (!pair.key && unity_count(entry) && entry->kind == YAML_MAP) pair = (UnityPair){entry->items, entry->items + 1};
    // A property's name was once a structure around its text.
    if (unity_count(pair.key) == 1 && unity_field(pair.key, "name")) pair.key = unity_item(pair.key, 0);
    return pair;
}

Str unity_text(const UnityValue *value) {
    return yaml_text(value);
}

static bool read_number(const UnityValue *value, double *number) {
    if (!value) return false;
    if (value->kind == YAML_INTEGER || value->kind == YAML_REAL) {
        *number = value->kind == YAML_REAL ? value->real : (double)value->integer;
        return true;
    }
    static const struct {
        const char *word;
        double number;
    } words[] = {{"true", 1}, {"false", 0}, {"Infinity", INFINITY}, {"-Infinity", -INFINITY}, {"NaN", NAN}};
    if (str_to_double(yaml_text(value), number)) return true;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (!str_is_nocase(yaml_text(value), words[i].word)) continue;
        *number = words[i].number;
        return true;
    }
    return false;
}

// A file ID has more digits than a double keeps.
static bool read_digits(Str text, int64_t *integer) {
    enum { LONGEST = sizeof "-9223372036854775808" - 1 };
    if (text.length > LONGEST) return false;
    bool is_negative = str_starts_with(text, "-");
    uint64_t size = 0;
    for (size_t i = is_negative; i < text.length; i++) {
        if (text.data[i] < '0' || text.data[i] > '9') return false;
        size = size * 10 + (uint64_t)(text.data[i] - '0');
    }
    *integer = (int64_t)(is_negative ? 0 - size : size);
    return text.length > is_negative;
}

int64_t unity_integer(const UnityValue *value, int64_t fallback) {
    int64_t integer;
    double number;
    if (value && value->kind == YAML_INTEGER) return value->integer;
    if (read_digits(yaml_text(value), &integer)) return integer;
    return read_number(value, &number) && fabs(number) < 0x1p63 ? (int64_t)number : fallback;
}

float unity_float(const UnityValue *value, float fallback) {
    double number;
    if (!read_number(value, &number)) return fallback;
    return (float)(isfinite(number) ? CLAMP(number, -FLT_MAX, FLT_MAX) : number);
}

Str unity_text_at(const UnityValue *map, const char *path) {
    return unity_text(unity_field(map, path));
}

int64_t unity_integer_at(const UnityValue *map, const char *path, int64_t fallback) {
    return unity_integer(unity_field(map, path), fallback);
}

float unity_float_at(const UnityValue *map, const char *path, float fallback) {
    return unity_float(unity_field(map, path), fallback);
}

void unity_floats(const UnityValue *value, size_t count, float *floats) {
    size_t first = str_is(unity_key(value, 0), "serializedVersion");
    for (size_t i = 0; i < count; i++)
        floats[i] = unity_float(unity_item(value, first + i), floats[i]);
}

Vec4 unity_vector(const UnityValue *value, Vec4 fallback) {
    float floats[] = {fallback.x, fallback.y, fallback.z, fallback.w};
    unity_floats(value, COUNT_OF(floats), floats);
    return (Vec4){floats[0], floats[1], floats[2], floats[3]};
}

Vec3 unity_vec3(const UnityValue *value, Vec3 fallback) {
    return vec4_xyz(unity_vector(value, vec4_from(fallback, 0)));
}

Vec4 unity_color(const UnityValue *value, Vec4 fallback) {
    if (!unity_field(value, "rgba")) return unity_vector(value, fallback);
    uint32_t bytes = unity_integer_at(value, "rgba", 0);
    return vec4_scale((Vec4){(uint8_t)bytes, (uint8_t)(bytes >> 8), (uint8_t)(bytes >> 16), (uint8_t)(bytes >> 24)},
                      1 / 255.0f);
}

static int hex_digit(char c) {
    return (c & 15) + (c > '9' ? 9 : 0);
}

Str unity_bytes(Arena *arena, const UnityValue *value) {
    if (value && value->kind == YAML_BYTES) return (Str){value->text, value->count};
    Str digits = yaml_text(value);
    char *bytes = arena_buffer(arena, digits.length / 2 + 1, 1);
    for (size_t i = 0; i < digits.length / 2; i++)
        bytes[i] = (char)(hex_digit(digits.data[2 * i]) << 4 | hex_digit(digits.data[2 * i + 1]));
    return (Str){bytes, digits.length / 2};
}

Str unity_typeless_data(Arena *arena, const UnityValue *map, const char *key) {
    size_t index = index_of_key(map, str_from(key));
    return unity_bytes(arena, unity_item(map, index + str_is(unity_key(map, index + 1), "_typelessdata")));
}

Span unity_span(const UnityValue *value) {
    return value ? value->span : (Span){0};
}

UnityReference unity_reference(const UnityValue *value) {
    return (UnityReference){unity_integer_at(value, "fileID", 0), guid_parse(unity_text_at(value, "guid")),
                            unity_span(value)};
}
