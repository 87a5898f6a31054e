// glTF and GLB: what must be checked before Assimp sees the file.
#include "assets/model.h"
#include "base/limits.h"

#include <jansson.h>

enum { GLB_JSON_START = 20 };

static size_t word_at(Str bytes, size_t offset) {
    uint32_t word;
    memcpy(&word, bytes.data + offset, sizeof word);
    return word;
}

static bool find_json_chunk(Model *model, Str *json) {
    enum { LENGTH_AT = 8, FIRST_CHUNK_AT = 12, CHUNK_HEADER = 8 };
    Str bytes = model->source->text;
    if (bytes.length < GLB_JSON_START || word_at(bytes, LENGTH_AT) > bytes.length)
        return model_fail_at(model, bytes.length, "the file ends too soon");
    for (size_t at = FIRST_CHUNK_AT; at + CHUNK_HEADER <= bytes.length; at += CHUNK_HEADER + word_at(bytes, at))
        if (word_at(bytes, at) > bytes.length - at - CHUNK_HEADER)
            return model_fail_at(model, at, "a chunk runs past the end of the file");
    *json = (Str){bytes.data + GLB_JSON_START, word_at(bytes, FIRST_CHUNK_AT)};
    return true;
}

// Assimp recurses into the nodes, and copies one for each parent that it has.
static void check_nodes(Model *model, const json_t *nodes) {
    size_t count = json_array_size(nodes);
    size_t *parents = NEW_ARRAY(model->arena, size_t, count + 1); // by index + 1; 0 is none
    for (size_t i = 0; i < count; i++) {
        const json_t *children = json_object_get(json_array_get(nodes, i), "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            size_t child = (size_t)json_integer_value(json_array_get(children, k));
            if (child < count && !parents[child + 1])
                parents[child + 1] = i + 1;
            else
                model_refuse(model, DIAG_BAD_MESH, "node %zu is missing or has two parents", child);
        }
    }
    for (size_t i = 1; i <= count && !model->has_failed; i++) {
        size_t above = i;
        for (int depth = 0; above && depth < LIMIT_MODEL_DEPTH; depth++)
            above = parents[above];
        if (above) model_refuse_depth(model);
    }
}

static void check_buffers(Model *model, const json_t *buffers) {
    for (size_t i = 0; i < json_array_size(buffers); i++) {
        const json_t *buffer = json_array_get(buffers, i);
        Str uri = str_from(json_string_value(json_object_get(buffer, "uri")));
        size_t length = (size_t)json_integer_value(json_object_get(buffer, "byteLength"));
        const Source *source =
            uri.length && !str_starts_with(uri, "data:") ? model_read_neighbour(model, uri) : model->source;
        if (source && length > source->bytes.length)
            model_refuse(model, DIAG_BAD_MESH, "at offset %zu, '%s' ends, but a buffer needs %zu bytes",
                         source->bytes.length, source->path.data, length);
    }
}

static void release_json(void *json) {
    json_decref(json);
}

bool model_read_gltf(Model *model) {
    Str text = model->source->text;
    bool is_binary = str_starts_with(text, "glTF");
    if (is_binary && !find_json_chunk(model, &text)) return false;
    json_error_t error;
    json_t *root = json_loadb(text.data, text.length, JSON_DISABLE_EOF_CHECK, &error);
    if (!root) return model_fail_at(model, (size_t)error.position + (is_binary ? GLB_JSON_START : 0), error.text);
    arena_defer(model->arena, release_json, root);
    if (!str_starts_with(str_from(json_string_value(json_object_get(json_object_get(root, "asset"), "version"))), "2."))
        return model_refuse(model, DIAG_UNSUPPORTED, "only version 2 of glTF is read");
    check_nodes(model, json_object_get(root, "nodes"));
    check_buffers(model, json_object_get(root, "buffers"));
    return !model->has_failed && model_read_with_assimp(model, is_binary ? "glb" : "gltf");
}
