// glTF and GLB. Assimp trusts a file's counts, and copies whatever is used twice, so those are checked and counted
// before it sees the file.
#include "assets/byte_cursor.h"
#include "assets/model.h"
#include "base/json.h"
#include "base/limits.h"

enum { GLB_JSON_START = 20 };

// The header and each chunk's are words: a magic, a version and a length; a length and a type.
static bool find_json_chunk(Model *model, Str *json) {
    enum { WORD = 4 };
    ByteCursor cursor = {model->source->text};
    cursor_take(&cursor, 2 * (size_t)WORD);
    if (cursor_unsigned(&cursor, WORD) > cursor.bytes.length || cursor.bytes.length < GLB_JSON_START)
        return model_fail_at(model, cursor.bytes.length, "the file ends too soon");
    for (bool is_first = true; cursor_left(&cursor) >= 2 * (size_t)WORD; is_first = false) {
        size_t start = cursor.offset, length = cursor_unsigned(&cursor, WORD);
        cursor_take(&cursor, WORD);
        Str chunk = cursor_take(&cursor, length);
        if (cursor.ran_out) return model_fail_at(model, start, "a chunk runs past the end of the file");
        if (is_first) *json = chunk;
    }
    return true;
}

// Assimp's costs, in the numbers that model_spend counts.
enum { BYTES_PER_NUMBER = 4, COST_OF_ELEMENT = 4, COST_OF_OBJECT = 256 };

typedef struct Gltf {
    Model *model;
    const json_t *root;
} Gltf;

// As in Assimp, what is no whole number from 0 up is 0. No product of two overflows.
static size_t amount(const json_t *object, const char *key) {
    json_int_t number = json_integer_value(json_object_get(object, key));
    return (size_t)CLAMP(number, 0, INT32_MAX);
}

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// The item of a top list that an index names. NULL where there is no index, and after a diagnostic.
static const json_t *follow(const Gltf *gltf, const char *list, const json_t *index) {
    const json_t *item = json_is_integer(index)
                             ? json_array_get(json_object_get(gltf->root, list), (size_t)json_integer_value(index))
                             : NULL;
    if (index && !item)
        model_refuse(gltf->model, DIAG_BAD_MESH, "an index is not a whole number, or names none of its '%s'", list);
    return item;
}

static const json_t *accessor_at(const Gltf *gltf, const json_t *object, const char *key) {
    return follow(gltf, "accessors", json_object_get(object, key));
}

static void require(const Gltf *gltf, bool is_so, const char *fault) {
    if (!is_so) model_refuse(gltf->model, DIAG_BAD_MESH, "%s", fault);
}

// Assimp recurses into the nodes, and copies one for each parent that it has.
static void check_hierarchy(Model *model, const json_t *nodes) {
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

static void check_buffer(const Gltf *gltf, const json_t *buffer) {
    Model *model = gltf->model;
    Str uri = str_from(text_of(buffer, "uri"));
    size_t length = amount(buffer, "byteLength");
    const Source *source =
        uri.length && !str_starts_with(uri, "data:") ? model_read_neighbour(model, uri) : model->source;
    if (!source) return;
    if (length > source->bytes.length)
        model_refuse(model, DIAG_BAD_MESH, "at offset %zu, '%s' ends, but a buffer needs %zu bytes",
                     source->bytes.length, source->path.data, length);
    model_spend(model, (length ? length : source->bytes.length) / BYTES_PER_NUMBER);
}

static void check_view(const Gltf *gltf, const json_t *view) {
    const json_t *buffer = follow(gltf, "buffers", json_object_get(view, "buffer"));
    require(gltf, amount(view, "byteOffset") + amount(view, "byteLength") <= amount(buffer, "byteLength"),
            "a buffer view runs past the end of its buffer");
}

// 0 for a type that glTF does not have.
static size_t component_size(const json_t *holder) {
    enum { FIRST_TYPE = 5120 };
    static const uint8_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    size_t type = amount(holder, "componentType") - FIRST_TYPE;
    return type < COUNT_OF(sizes) ? sizes[type] : 0;
}

// Likewise.
static size_t component_count(const json_t *accessor) {
    static const struct {
        const char *name;
        size_t count;
    } types[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(text_of(accessor, "type"), types[i].name) == 0) return types[i].count;
    return 0;
}

// Whether `holder` names a view that has room for so many elements.
static bool is_in_view(const Gltf *gltf, const json_t *holder, size_t count, size_t size) {
    const json_t *view = follow(gltf, "bufferViews", json_object_get(holder, "bufferView"));
    size_t stride = MAX(amount(view, "byteStride"), size);
    return view && size &&
           (!count || amount(holder, "byteOffset") + (count - 1) * stride + size <= amount(view, "byteLength"));
}

// One without a view is all zeros, or is filled in by an extension.
static void check_accessor(const Gltf *gltf, const json_t *accessor) {
    size_t count = amount(accessor, "count"), size = component_size(accessor) * component_count(accessor);
    const json_t *sparse = json_object_get(accessor, "sparse"), *indices = json_object_get(sparse, "indices");
    require(gltf, size, "an accessor is of no known type");
    require(gltf, !json_object_get(accessor, "bufferView") || is_in_view(gltf, accessor, count, size),
            "an accessor runs past the end of its buffer view");
    model_spend(gltf->model, count * size / BYTES_PER_NUMBER);
    if (!sparse) return;
    size_t changed = amount(sparse, "count");
    require(gltf,
            changed <= count && is_in_view(gltf, indices, changed, component_size(indices)) &&
                is_in_view(gltf, json_object_get(sparse, "values"), changed, size),
            "a sparse accessor changes more values than it has");
}

static void check_image(const Gltf *gltf, const json_t *image) {
    const json_t *view = follow(gltf, "bufferViews", json_object_get(image, "bufferView"));
    model_spend(gltf->model, amount(view, "byteLength") / BYTES_PER_NUMBER);
}

static void check_attributes(const Gltf *gltf, const json_t *attributes, size_t vertex_count) {
    const char *name;
    const json_t *index;
    json_object_foreach((json_t *)attributes, name, index) {
        if (amount(follow(gltf, "accessors", index), "count") != vertex_count)
            model_refuse(gltf->model, DIAG_BAD_MESH, "a primitive's '%s' does not have a value for each position",
                         name);
    }
}

// Assimp copies the vertices for each primitive that uses them, and again for each of its morph targets.
static void check_primitive(const Gltf *gltf, const json_t *primitive) {
    const json_t *attributes = json_object_get(primitive, "attributes"),
                 *targets = json_object_get(primitive, "targets");
    size_t vertex_count = amount(accessor_at(gltf, attributes, "POSITION"), "count");
    size_t index_count = amount(accessor_at(gltf, primitive, "indices"), "count");
    size_t copy_cost = COST_OF_OBJECT + COST_OF_ELEMENT * vertex_count * json_object_size(attributes);
    check_attributes(gltf, attributes, vertex_count);
    model_spend(gltf->model, copy_cost + COST_OF_ELEMENT * MAX(index_count, vertex_count));
    for (size_t i = 0; i < json_array_size(targets) && model_spend(gltf->model, copy_cost); i++)
        check_attributes(gltf, json_array_get(targets, i), vertex_count);
}

typedef void Check(const Gltf *gltf, const json_t *item);

static void check_each(const Gltf *gltf, const json_t *holder, const char *key, Check *check) {
    const json_t *list = json_object_get(holder, key);
    for (size_t i = 0; i < json_array_size(list) && !gltf->model->has_failed; i++)
        check(gltf, json_array_get(list, i));
}

static void check_mesh(const Gltf *gltf, const json_t *mesh) {
    check_each(gltf, mesh, "primitives", check_primitive);
}

// For each node, Assimp gives every primitive a bone for every joint, and sorts its weights among them.
static void check_node(const Gltf *gltf, const json_t *node) {
    const json_t *primitives = json_object_get(follow(gltf, "meshes", json_object_get(node, "mesh")), "primitives");
    const json_t *skin = follow(gltf, "skins", json_object_get(node, "skin"));
    size_t joint_count = json_array_size(json_object_get(skin, "joints"));
    model_spend(gltf->model, json_array_size(primitives));
    if (!skin) return;
    const json_t *matrices = accessor_at(gltf, skin, "inverseBindMatrices");
    if (!matrices)
        model_refuse(gltf->model, DIAG_UNSUPPORTED, "a skin has no inverse bind matrices; export it with them");
    require(gltf, amount(matrices, "count") >= joint_count, "a skin has fewer inverse bind matrices than joints");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *attributes = json_object_get(json_array_get(primitives, i), "attributes");
        size_t vertex_count = amount(accessor_at(gltf, attributes, "POSITION"), "count");
        if (!model_spend(gltf->model,
                         COST_OF_OBJECT * joint_count + COST_OF_ELEMENT * (vertex_count + amount(matrices, "count"))))
            return;
    }
}

static void check_animation(const Gltf *gltf, const json_t *animation) {
    const json_t *channels = json_object_get(animation, "channels"), *samplers = json_object_get(animation, "samplers");
    for (size_t i = 0; i < json_array_size(channels) && !gltf->model->has_failed; i++) {
        const json_t *channel = json_array_get(channels, i),
                     *sampler = json_array_get(samplers, amount(channel, "sampler"));
        size_t times = amount(accessor_at(gltf, sampler, "input"), "count"),
               values = amount(accessor_at(gltf, sampler, "output"), "count");
        bool has_tangents = strcmp(text_of(sampler, "interpolation"), "CUBICSPLINE") == 0;
        require(gltf, times && values >= (has_tangents ? 3 * times : times),
                "an animation lacks a value for one of its times");
        model_spend(gltf->model, COST_OF_OBJECT + COST_OF_ELEMENT * (times + values));
    }
}

static void check_document(const Gltf *gltf) {
    static const struct {
        const char *list;
        Check *check;
    } checks[] = {{"buffers", check_buffer},      {"bufferViews", check_view}, {"accessors", check_accessor},
                  {"images", check_image},        {"meshes", check_mesh},      {"nodes", check_node},
                  {"animations", check_animation}};
    check_hierarchy(gltf->model, json_object_get(gltf->root, "nodes"));
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        check_each(gltf, gltf->root, checks[i].list, checks[i].check);
}

bool model_read_gltf(Model *model) {
    Str text = model->source->text;
    bool is_binary = str_starts_with(text, "glTF");
    if (is_binary && !find_json_chunk(model, &text)) return false;
    json_error_t error;
    // Of two equal keys, Assimp would take the one that was not checked.
    json_t *root = json_parse(model->arena, text, JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);
    if (!root) return model_fail_at(model, (size_t)error.position + (is_binary ? GLB_JSON_START : 0), error.text);
    if (!str_starts_with(str_from(text_of(json_object_get(root, "asset"), "version")), "2."))
        return model_refuse(model, DIAG_UNSUPPORTED, "only version 2 of glTF is read");
    check_document(&(Gltf){model, root});
    return !model->has_failed && model_read_with_assimp(model, is_binary ? "glb" : "gltf");
}
