// Unity's serialized files as one model, whether they were saved as text or as binary: a list of objects, each a tree
// of values. A parsed file never changes, so any thread may read it.
#pragma once

#include "assets/yaml_tree.h"
#include "base/threads.h"
#include "project/guid.h"
#include "scene/geometry.h"

typedef YamlNode UnityValue;

typedef enum UnityClass {
    CLASS_GAME_OBJECT = 1,
    CLASS_TRANSFORM = 4,
    CLASS_CAMERA = 20,
    CLASS_MATERIAL = 21,
    CLASS_MESH_RENDERER = 23,
    CLASS_MESH_FILTER = 33,
    CLASS_MESH = 43,
    CLASS_SKYBOX = 45,
    CLASS_LIGHT = 108,
    CLASS_SCRIPT = 114,
    CLASS_PROJECTOR = 119,
    CLASS_LINE_RENDERER = 120,
    CLASS_SKINNED_MESH_RENDERER = 137,
    CLASS_LOD_GROUP = 205,
    CLASS_SORTING_GROUP = 210,
    CLASS_SPRITE_RENDERER = 212,
    CLASS_SPRITE = 213,
    CLASS_REFLECTION_PROBE = 215,
    CLASS_RECT_TRANSFORM = 224,
    CLASS_PREFAB_INSTANCE = 1001,
} UnityClass;

// Old file IDs count up in twos from the class's number times this.
enum { IDS_PER_CLASS = 100000 };

typedef struct UnityObject {
    int64_t file_id;
    int class_id;
    Str class_name;   // "Material", "Texture2D", "Mesh"
    bool is_stripped; // stands for an object of a nested prefab
    const UnityValue *fields;
} UnityObject;

typedef struct UnityFile {
    const Source *source;
    LIST(UnityObject) objects;
    Map by_file_id;
} UnityFile;

// For a Map. It points at the ID.
static inline Str file_id_key(const int64_t *file_id) {
    return (Str){(const char *)file_id, sizeof *file_id};
}

// Whether the bytes start as either form does.
bool unity_file_is_serialized(const Source *source);
// NULL after a diagnostic.
const UnityFile *unity_file_parse(Arena *arena, const Source *source, Diags *diags);
// The same, with a large text file spread over the threads of `pool`.
const UnityFile *unity_file_parse_on(ThreadPool *pool, Arena *arena, const Source *source, Diags *diags);
// The top mapping of a `.meta` file. NULL after a diagnostic.
const UnityValue *unity_meta_parse(Arena *arena, const Source *source, Diags *diags);

// NULL if there is none.
const UnityObject *unity_file_object(const UnityFile *file, int64_t file_id);
const UnityObject *unity_file_first(const UnityFile *file, const char *class_name);

// All the functions below take NULL for a value that is not there, and a value of the wrong kind as that too.

// By a key, or by keys with '/' between them: "TextureImporter/mipmaps/enableMipMap".
const UnityValue *unity_field(const UnityValue *map, const char *path);
// For a field that Unity has renamed.
const UnityValue *unity_either_field(const UnityValue *map, const char *path, const char *old_path);
// Of a list's items or a mapping's fields.
size_t unity_count(const UnityValue *value);
const UnityValue *unity_item(const UnityValue *value, size_t index);
// The name of a mapping's field.
Str unity_key(const UnityValue *map, size_t index);

// An entry of one of Unity's maps, however it was written: `key: value`, `- key: value`, or `first` and `second`.
typedef struct UnityPair {
    const UnityValue *key, *value;
} UnityPair;
// `index` is below unity_count(map).
UnityPair unity_pair(const UnityValue *map, size_t index);

Str unity_text(const UnityValue *value);
// Booleans are 0 and 1.
int64_t unity_integer(const UnityValue *value, int64_t fallback);
float unity_float(const UnityValue *value, float fallback);
// The same three of a field, as unity_field finds it.
Str unity_text_at(const UnityValue *map, const char *path);
int64_t unity_integer_at(const UnityValue *map, const char *path, int64_t fallback);
float unity_float_at(const UnityValue *map, const char *path, float fallback);
// The fields of a vector, colour or quaternion in their order. Those that are not there keep their value.
void unity_floats(const UnityValue *value, size_t count, float *floats);
Vec4 unity_vector(const UnityValue *value, Vec4 fallback);
Vec3 unity_vec3(const UnityValue *value, Vec3 fallback);
// Of floats, or of four bytes in one number.
Vec4 unity_color(const UnityValue *value, Vec4 fallback);
// A block of data such as `m_IndexBuffer`, which the text form writes in hexadecimal.
Str unity_bytes(Arena *arena, const UnityValue *value);
// The same for `image data`, `m_DataSize` and their kin, which the text form follows with a `_typelessdata` field.
Str unity_typeless_data(Arena *arena, const UnityValue *map, const char *key);
// In a binary file, the file as a whole.
Span unity_span(const UnityValue *value);

// `{fileID: 2800000, guid: ...}`. A `file_id` of 0 refers to nothing, and a zero `guid` to the file that it stands in.
typedef struct UnityReference {
    int64_t file_id;
    Guid guid;
    Span span;
} UnityReference;

UnityReference unity_reference(const UnityValue *value);
