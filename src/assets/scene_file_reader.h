// What the parts of the scene file's reader share. Each function reads one mapping of the file, and goes on after a
// fault so that one run shows them all.
#pragma once

#include "assets/model_prefab.h"
#include "assets/values.h"

// An object whose `probeAnchor` may name one that comes later.
typedef struct PendingAnchor {
    size_t object;
    const YamlNode *name;
} PendingAnchor;

typedef struct SceneReader {
    Scene *scene;
    ValueReader values;
    Diags *diags, *shader_diags;
    const Source *source;
    Map nodes_by_name; // the first of each name
    Map made;          // what each YAML collection became, so that repeats and aliases share it
    LIST(PendingAnchor) anchors;
    size_t blit_count, counted_vertices;
    const Material *sprite_material;
    size_t values_left; // that effects and repeats may yet stand for
    uint64_t skin_bytes;
    Map effect_trees; // by their files' paths
    StrList scripts_passed_over;
    Map is_passed_over;
} SceneReader;

// scene_file_fields.c. A key that is left out changes nothing, and gives false or NULL, as a faulty one does.

typedef struct Range {
    float least, most;
    const char *words;
} Range;

#define ANY_NUMBER ((Range){-FLT_MAX, FLT_MAX, "a number"})
#define ABOVE_ZERO ((Range){FLT_TRUE_MIN, FLT_MAX, "above 0"})
#define FROM_ZERO ((Range){0, FLT_MAX, "0 or more"})
#define ZERO_TO_ONE ((Range){0, 1, "from 0 to 1"})
#define OPENING_ANGLE ((Range){FLT_TRUE_MIN, 179.99999f, "between 0 and 180 degrees"})

typedef void ReadItem(SceneReader *reader, const YamlNode *item);

void read_each(SceneReader *reader, const YamlNode *list, ReadItem *read);
// Counts values that are read again for each copy or blit. False, after a diagnostic, past the limit.
bool afford_values(SceneReader *reader, double weight, Span span);
// The value of a key that must be there.
const YamlNode *read_needed(const SceneReader *reader, const YamlNode *map, const char *key);
// Has no text after a diagnostic.
AssetName read_name(const SceneReader *reader, const YamlNode *node);
// False, after a diagnostic, where both keys are given.
bool check_either(const SceneReader *reader, const YamlNode *map, const char *key, const char *other);
bool read_flag(const SceneReader *reader, const YamlNode *map, const char *key, bool *value);
// Sets the opposite of what the file says.
void read_negated(const SceneReader *reader, const YamlNode *map, const char *key, bool *value);
bool read_number(const SceneReader *reader, const YamlNode *map, const char *key, Range range, float *value);
bool read_count(const SceneReader *reader, const YamlNode *map, const char *key, int least, int most, uint32_t *value);
bool read_power_of_two(const SceneReader *reader, const YamlNode *map, const char *key, int least, int most,
                       uint32_t *value);
bool read_vec3(const SceneReader *reader, const YamlNode *map, const char *key, Vec3 *vector);
// From `center` and `size`.
void read_box(const SceneReader *reader, const YamlNode *map, Bounds *box);
// A list of layers, `everything`, `nothing`, or a number with a bit for each.
void read_layers(const SceneReader *reader, const YamlNode *map, const char *key, uint32_t *mask);
// Where what `collection` became is kept; NULL at first. It holds until the next call. An alias may serve several
// purposes, which the addresses in `purpose` tell apart.
void **made_from(SceneReader *reader, const YamlNode *collection, const void *purpose);

// The values of these may be keyed, and then the place that they set must last.
void read_keyed_number(SceneReader *reader, const YamlNode *map, const char *key, Range range, float *value);
bool read_keyed_color(SceneReader *reader, const YamlNode *map, const char *key, Vec4 *color);

typedef struct Placement {
    Vec3 position, rotation, scale;
    Node *node; // NULL where the three say it all
} Placement;

// Reads `position`, `rotation`, `lookAt`, `scale` and `active`. A node is made under `parent` if one is needed.
void read_placement(SceneReader *reader, const YamlNode *map, Node *parent, bool needs_node, Placement *placement);
// Changes a node by those keys, but for `lookAt`.
void read_pose(SceneReader *reader, const YamlNode *map, Node *node);
// Places a light, a camera or their like, which name their `parent`. `rotation` may be NULL.
const Node *read_mounting(SceneReader *reader, const YamlNode *map, Vec3 *position, Vec3 *rotation);
// Lets `find_node` find it, unless another has its name.
void announce_node(SceneReader *reader, Node *node);
Node *find_node(const SceneReader *reader, const YamlNode *name);

// scene_file_materials.c

void read_keywords(SceneReader *reader, const YamlNode *list, StrList *keywords);
// `base` is the material that the sheet overrides, or NULL.
void read_sheet(SceneReader *reader, const YamlNode *map, Sheet *sheet, const Material *base);
RenderFormat read_render_format(const SceneReader *reader, const YamlNode *map, RenderFormat fallback);
void read_render_textures(SceneReader *reader, const YamlNode *map);
void read_materials(SceneReader *reader, const YamlNode *map);
// The keys of the render textures that need the materials.
void read_custom_textures(SceneReader *reader, const YamlNode *map);
// From the `shader`, `keywords` and `properties` of a mapping that has other keys too.
const Material *read_own_material(SceneReader *reader, const YamlNode *map);
// By its name in `materials`, or a file's.
const Material *find_material(SceneReader *reader, const YamlNode *name_node);

// scene_file_meshes.c
const Mesh *read_mesh(SceneReader *reader, const YamlNode *node);

// A sprite's mesh needs the size of its picture, so those of a list of objects are asked for first, and decoded
// together.
void request_sprites(SceneReader *reader, const YamlNode *list);
// Gives the object the mesh and the texture of the mapping's `sprite`, and its material.
void read_sprite(SceneReader *reader, const YamlNode *map, Object *object);

// scene_file_objects.c
void read_objects(SceneReader *reader, const YamlNode *list);
void read_projector(SceneReader *reader, const YamlNode *map);

// scene_file_models.c
// Adds the `model` under `parent`, with the changes that the mapping makes to its materials, bones and shapes.
ModelInstance read_model(SceneReader *reader, const YamlNode *map, Node *parent);

// scene_file_cameras.c
void read_cameras(SceneReader *reader, const YamlNode *map);
// From `depthTexture` and `hdr`. It turns nothing off.
void read_camera_buffers(const SceneReader *reader, const YamlNode *map, Camera *camera);

// scene_file_lighting.c
void read_lighting(SceneReader *reader, const YamlNode *map);
void read_lightmap(SceneReader *reader, const YamlNode *node);

// scene_file_effects.c
// `material`, if any, stands in for that key.
void read_effect(SceneReader *reader, const YamlNode *node, const Material *material, Camera *camera);

// scene_file_scripts.c
// The mapping's `scripts`. Without a node, they get one of their own.
void read_scripts(SceneReader *reader, const YamlNode *map, const Node *node);
void report_scripts_passed_over(const SceneReader *reader);
