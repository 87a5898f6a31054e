// The kinds of field that many mappings of a scene file have.
#include "assets/scene_file_reader.h"

#include "base/limits.h"

void read_each(SceneReader *reader, const YamlNode *list, ReadItem *read) {
    if (!yaml_expect(reader->diags, list, YAML_LIST, "a list")) return;
    for (size_t i = 0; i < list->count && !yaml_has_given_up(reader->diags); i++)
        read(reader, &list->items[i]);
}

bool afford_values(SceneReader *reader, double weight, Span span) {
    if (!reader->values_left) return false;
    reader->values_left -= (size_t)fmin(weight, (double)reader->values_left);
    if (!reader->values_left)
        diag_report(reader->diags, DIAG_LIMIT, span, "repeats and effects stand for more than the limit of %d values",
                    LIMIT_YAML_ALIASED_NODES);
    return reader->values_left;
}

const YamlNode *read_needed(const SceneReader *reader, const YamlNode *map, const char *key) {
    const YamlNode *node = yaml_find(map, key);
    if (!node) yaml_report(reader->diags, DIAG_MISSING_KEY, map->span, "the key '%s' is needed here", key);
    return node;
}

AssetName read_name(const SceneReader *reader, const YamlNode *node) {
    if (!yaml_expect(reader->diags, node, YAML_TEXT, "a name or a path")) return (AssetName){0};
    return (AssetName){reader->values.folder, yaml_text(node), node->span};
}

bool check_either(const SceneReader *reader, const YamlNode *map, const char *key, const char *other) {
    if (!yaml_find(map, key) || !yaml_find(map, other)) return true;
    yaml_report(reader->diags, DIAG_BAD_VALUE, map->span, "give either '%s' or '%s', not both", key, other);
    return false;
}

bool read_flag(const SceneReader *reader, const YamlNode *map, const char *key, bool *value) {
    return yaml_read_bool(reader->diags, yaml_find(map, key), value);
}

void read_negated(const SceneReader *reader, const YamlNode *map, const char *key, bool *value) {
    if (read_flag(reader, map, key, value)) *value = !*value;
}

static bool check_range(const SceneReader *reader, const YamlNode *node, const char *key, Range range, float number) {
    if (number >= range.least && number <= range.most) return true;
    yaml_report(reader->diags, DIAG_BAD_VALUE, node->span, "'%s' must be %s", key, range.words);
    return false;
}

bool read_number(const SceneReader *reader, const YamlNode *map, const char *key, Range range, float *value) {
    const YamlNode *node = yaml_find(map, key);
    float number;
    if (!yaml_read_float(reader->diags, node, &number) || !check_range(reader, node, key, range, number)) return false;
    *value = number;
    return true;
}

bool read_count(const SceneReader *reader, const YamlNode *map, const char *key, int least, int most, uint32_t *value) {
    int number;
    if (!yaml_read_integer(reader->diags, yaml_find(map, key), least, most, &number)) return false;
    *value = number;
    return true;
}

bool read_power_of_two(const SceneReader *reader, const YamlNode *map, const char *key, int least, int most,
                       uint32_t *value) {
    uint32_t number;
    if (!read_count(reader, map, key, least, most, &number)) return false;
    if (number & (number - 1)) {
        yaml_report(reader->diags, DIAG_BAD_VALUE, yaml_find(map, key)->span, "'%s' must be a power of two", key);
        return false;
    }
    *value = number;
    return true;
}

bool read_vec3(const SceneReader *reader, const YamlNode *map, const char *key, Vec3 *vector) {
    float numbers[3];
    if (!yaml_read_floats(reader->diags, yaml_find(map, key), 3, 3, numbers)) return false;
    memcpy(vector, numbers, sizeof numbers);
    return true;
}

void read_box(const SceneReader *reader, const YamlNode *map, Bounds *box) {
    Vec3 size;
    read_vec3(reader, map, "center", &box->center);
    if (read_vec3(reader, map, "size", &size)) box->extents = vec3_scale(vec3_abs(size), 0.5f);
}

void read_layers(const SceneReader *reader, const YamlNode *map, const char *key, uint32_t *mask) {
    const YamlNode *node = yaml_find(map, key);
    if (!node) return;
    double bits = str_is_nocase(yaml_text(node), "everything") ? -1 : 0;
    if (bits != 0 || str_is_nocase(yaml_text(node), "nothing") ||
        (str_to_double(yaml_text(node), &bits) && bits == floor(bits) && bits >= INT32_MIN && bits <= UINT32_MAX)) {
        *mask = (uint32_t)(int64_t)bits;
        return;
    }
    if (!yaml_expect(reader->diags, node, YAML_LIST, "a list of layers, 'everything' or 'nothing'")) return;
    *mask = 0;
    int layer;
    for (size_t i = 0; i < node->count; i++)
        if (yaml_read_integer(reader->diags, &node->items[i], 0, LAYER_COUNT - 1, &layer)) *mask |= 1u << layer;
}

void **made_from(SceneReader *reader, const YamlNode *collection, const void *purpose) {
    const void *addresses[] = {collection->items, purpose};
    Str key = {(const char *)addresses, sizeof addresses};
    Arena *scratch = reader->values.scratch;
    return map_slot(scratch, &reader->made, map_get(&reader->made, key) ? key : str_copy(scratch, key));
}

// NULL where the value is not keyed, and after a diagnostic.
static const Curve *find_curve(SceneReader *reader, const YamlNode *map, const char *key, uint32_t least,
                               uint32_t most) {
    const YamlNode *node = yaml_find(map, key);
    if (!value_is_keyed(node)) return NULL;
    void **made = made_from(reader, node, &reader->scene->tracks);
    if (!*made) *made = (void *)read_curve(&reader->values, node);
    const Curve *curve = *made;
    if (!curve || (curve->width >= least && curve->width <= most)) return curve;
    yaml_report(reader->diags, DIAG_BAD_VALUE, node->span, "each key of '%s' takes %s", key,
                most == 1   ? "one value"
                : most == 3 ? "three numbers"
                            : "a colour");
    return NULL;
}

static void add_track(SceneReader *reader, Track track) {
    if (!track.curve) return;
    PUSH(reader->scene->arena, reader->scene->tracks, track);
    tracks_play((TrackList){&track, 1}, reader->scene->time, NULL);
}

void read_keyed_number(SceneReader *reader, const YamlNode *map, const char *key, Range range, float *value) {
    const YamlNode *node = yaml_find(map, key);
    if (!value_is_keyed(node)) read_number(reader, map, key, range, value);
    const Curve *curve = find_curve(reader, map, key, 1, 1);
    for (size_t i = 0; curve && i < curve->key_count; i++)
        if (!check_range(reader, node, key, range, curve->values[i])) return;
    add_track(reader, (Track){curve, TRACK_NUMBERS, .numbers = value});
}

bool read_keyed_color(SceneReader *reader, const YamlNode *map, const char *key, Vec4 *color) {
    if (!value_is_keyed(yaml_find(map, key))) return read_color(reader->diags, yaml_find(map, key), color);
    add_track(reader, (Track){find_curve(reader, map, key, 3, 4), TRACK_NUMBERS, .numbers = &color->x});
    return true;
}

// Whether it is keyed instead.
static bool read_still_vec3(const SceneReader *reader, const YamlNode *map, const char *key, Vec3 *vector) {
    if (value_is_keyed(yaml_find(map, key))) return true;
    read_vec3(reader, map, key, vector);
    return false;
}

static void read_look_at(const SceneReader *reader, const YamlNode *map, Placement *placement) {
    Vec3 target;
    if (!read_vec3(reader, map, "lookAt", &target) || !check_either(reader, map, "rotation", "lookAt")) return;
    if (value_is_keyed(yaml_find(map, "position")))
        yaml_report(reader->diags, DIAG_BAD_VALUE, map->span,
                    "'lookAt' needs a position that is not keyed; key a parent instead");
    Vec3 way = vec3_subtract(target, placement->position);
    placement->rotation =
        (Vec3){(float)(atan2f(-way.y, hypotf(way.x, way.z)) / radians(1)), (float)(atan2f(way.x, way.z) / radians(1))};
}

static void read_tracks(SceneReader *reader, const YamlNode *map, Node *node) {
    const YamlNode *active = yaml_find(map, "active");
    if (!value_is_keyed(active)) yaml_read_bool(reader->diags, active, &node->is_active);
    add_track(reader, (Track){find_curve(reader, map, "position", 3, 3), TRACK_NUMBERS, .numbers = &node->position.x});
    add_track(reader, (Track){find_curve(reader, map, "rotation", 3, 3), TRACK_EULER, .rotation = &node->rotation});
    add_track(reader, (Track){find_curve(reader, map, "scale", 3, 3), TRACK_NUMBERS, .numbers = &node->scale.x});
    add_track(reader, (Track){find_curve(reader, map, "active", 1, 1), TRACK_SWITCH, .is_on = &node->is_active});
}

void read_placement(SceneReader *reader, const YamlNode *map, Node *parent, bool needs_node, Placement *placement) {
    needs_node |= read_still_vec3(reader, map, "position", &placement->position);
    needs_node |= read_still_vec3(reader, map, "rotation", &placement->rotation);
    needs_node |= read_still_vec3(reader, map, "scale", &placement->scale);
    read_look_at(reader, map, placement);
    if (!needs_node && !parent && !yaml_find(map, "active")) return;
    Node *node = placement->node = scene_add_node(reader->scene, STR(""), parent);
    node->position = placement->position;
    node->rotation = quaternion_from_euler(placement->rotation);
    node->scale = placement->scale;
    read_tracks(reader, map, node);
}

void read_pose(SceneReader *reader, const YamlNode *map, Node *node) {
    Vec3 angles;
    read_still_vec3(reader, map, "position", &node->position);
    read_still_vec3(reader, map, "scale", &node->scale);
    if (!value_is_keyed(yaml_find(map, "rotation")) && read_vec3(reader, map, "rotation", &angles))
        node->rotation = quaternion_from_euler(angles);
    read_tracks(reader, map, node);
}

void announce_node(SceneReader *reader, Node *node) {
    void **first = map_slot(reader->values.scratch, &reader->nodes_by_name, node->name);
    if (!*first) *first = node;
}

Node *find_node(const SceneReader *reader, const YamlNode *name) {
    if (!yaml_expect(reader->diags, name, YAML_TEXT, "an object's name")) return NULL;
    Node *node = map_get(&reader->nodes_by_name, yaml_text(name));
    if (!node) yaml_report_unknown_name(reader->diags, name, "object", &reader->nodes_by_name);
    return node;
}

const Node *read_mounting(SceneReader *reader, const YamlNode *map, Vec3 *position, Vec3 *rotation) {
    Node *parent = find_node(reader, yaml_find(map, "parent"));
    Placement placement = {parent ? (Vec3){0} : *position, .scale = {1, 1, 1}};
    read_placement(reader, map, parent, yaml_find(map, "sun") || yaml_find(map, "scripts"), &placement);
    read_scripts(reader, map, placement.node);
    *position = placement.position;
    if (rotation) *rotation = placement.rotation;
    return placement.node;
}
