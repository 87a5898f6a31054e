// The rest of the built-in pipeline: quality, fog, hierarchy, more cameras, render textures and image effects.
// The rules at the top of penumbra.h hold here too.
#ifndef PENUMBRA_PIPELINE_H
#define PENUMBRA_PIPELINE_H

#include "penumbra.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Quality and surroundings

// Not a descriptor: get it, change it and set it.
typedef struct pn_quality {
    uint32_t samples;   // for MSAA: 1, 2, 4 or 8
    pn_shadows shadows; // the best that any light casts
    float shadow_distance;
    uint32_t shadow_cascades; // 1, 2 or 4
    float lod_bias;
    bool culling, static_batching, dynamic_batching, instancing;
} pn_quality;

// Copies the scene's quality settings to `*quality`.
PN_API void pn_scene_get_quality(const pn_scene *scene, pn_quality *quality);
// Changes nothing if a setting is out of range.
PN_API pn_status pn_scene_set_quality(pn_scene *scene, const pn_quality *quality);

typedef enum pn_fog_mode { PN_FOG_NONE, PN_FOG_LINEAR, PN_FOG_EXPONENTIAL, PN_FOG_EXPONENTIAL_SQUARED } pn_fog_mode;

typedef struct pn_fog_desc {
    pn_fog_mode mode;
    float color[3];
    float density;    // default: 0.01
    float start, end; // default: 0 and 300
} pn_fog_desc;

// Replaces the scene's fog.
PN_API pn_status pn_scene_set_fog(pn_scene *scene, const pn_fog_desc *desc);
// Light from above, from the sides and from below, in place of the sky's.
PN_API void pn_scene_set_ambient_colors(pn_scene *scene, const float sky[3], const float equator[3],
                                        const float ground[3]);

// ---- Hierarchy

typedef struct pn_node_desc {
    const char *name;
    pn_node *parent;
    pn_transform transform; // relative to the parent
    uint32_t layer;         // from 0 to 31
    const char *model;      // a model's path: its parts, bones and materials come under the node
} pn_node_desc;

// One of Unity's game objects, which objects, lights and cameras move with. Sets `*node`, to NULL on failure.
PN_API pn_status pn_node_create(pn_scene *scene, const pn_node_desc *desc, pn_node **node);
// The first of that name, at or under `root`, or anywhere for NULL. NULL if there is none.
PN_API pn_node *pn_scene_find_node(pn_scene *scene, const pn_node *root, const char *name);
// Relative to its parent. What a scene file keys goes on following its keys.
PN_API void pn_node_move(pn_node *node, const pn_transform *transform);
// An inactive node hides all that is under it.
PN_API void pn_node_set_active(pn_node *node, bool is_active);
// For each mesh at or under the node that has a blend shape of that name. A weight of 100 is the whole shape.
PN_API pn_status pn_node_set_blend_shape(pn_scene *scene, const pn_node *node, const char *name, float weight);

typedef enum pn_casting { PN_CASTING_ON, PN_CASTING_OFF, PN_CASTING_TWO_SIDED, PN_CASTING_SHADOWS_ONLY } pn_casting;

typedef struct pn_object_desc {
    const pn_node *node; // it takes this node's place and layer; default: it stays as it was placed
    pn_casting casting;
    bool ignores_shadows;
    bool is_static; // it never moves, so it may be batched
    bool is_hidden;
} pn_object_desc;

// Describes the object of that number anew.
PN_API pn_status pn_scene_set_object(pn_scene *scene, size_t object, const pn_object_desc *desc);
// The corners of the box around all objects that are shown, at the scene's time; zeros if there are none.
PN_API pn_status pn_scene_get_bounds(pn_scene *scene, float low[3], float high[3]);

// ---- Render textures and buffers

typedef enum pn_render_format {
    PN_RENDER_ARGB32,
    PN_RENDER_ARGB_HALF,
    PN_RENDER_ARGB_FLOAT,
    PN_RENDER_R8,
    PN_RENDER_R_HALF,
    PN_RENDER_R_FLOAT,
    PN_RENDER_RG_HALF,
    PN_RENDER_RG_FLOAT,
    PN_RENDER_DEPTH,
} pn_render_format;

typedef struct pn_render_texture_desc {
    uint32_t width, height; // default: 256
    pn_render_format format;
    uint32_t samples; // for MSAA; default: 1
    bool is_data;     // not sRGB
    bool has_mipmaps, lacks_depth;
} pn_render_texture_desc;

// A texture for a camera's `target`, which pn_set_texture takes too. Sets `*texture`, to NULL on failure.
PN_API pn_status pn_render_texture_create(pn_scene *scene, const pn_render_texture_desc *desc,
                                          const pn_texture **texture);
// The contents of a StructuredBuffer: `size` bytes of 32-bit floats and integers, packed tightly. A NULL material sets
// a global.
PN_API pn_status pn_set_buffer(pn_scene *scene, pn_material *material, const char *name, const void *bytes,
                               size_t size);

// ---- Cameras

// Cameras are numbered from 0. This stands for the one that pn_settings holds.
#define PN_MAIN_CAMERA SIZE_MAX

typedef enum pn_clearing {
    PN_CLEAR_ALL, // to the sky or the background, by `shows_sky`
    PN_CLEAR_DEPTH,
    PN_CLEAR_NOTHING,
} pn_clearing;

// Not a descriptor: get it, change it and set it.
typedef struct pn_camera_settings {
    pn_camera view;
    const char *name; // what is got lasts as long as the scene
    bool is_enabled;
    float depth; // cameras draw from the lowest up
    pn_clearing clearing;
    float viewport[4];        // x, y, width and height, in shares of the target from its bottom left
    uint32_t culling_mask;    // a bit for each layer
    const pn_texture *target; // a render texture; NULL for the picture
    bool depth_texture, depth_normals_texture;
    float eye_separation; // above 0, it draws two eyes side by side
    const pn_node *node;  // if there is one, the camera takes its place. Changing the view's place drops it
} pn_camera_settings;

// How many cameras the scene has.
PN_API size_t pn_scene_camera_count(const pn_scene *scene);
// One like a new Unity scene's. Sets `*camera` to its number.
PN_API pn_status pn_scene_add_camera(pn_scene *scene, size_t *camera);
// Copies the settings of the camera of that number to `*settings`.
PN_API pn_status pn_scene_get_camera(pn_scene *scene, size_t camera, pn_camera_settings *settings);
// Changes nothing if a setting is out of range.
PN_API pn_status pn_scene_set_camera(pn_scene *scene, size_t camera, const pn_camera_settings *settings);
// Makes the camera of that name the main one, over the whole picture, and disables the others that draw into it.
PN_API pn_status pn_scene_select_camera(pn_scene *scene, const char *name);

// ---- Image effects

// Its value is written as pn_set_text takes one.
typedef struct pn_parameter {
    const char *name, *value;
} pn_parameter;

// Give either a name or a material.
typedef struct pn_effect_desc {
    const char *name; // a built-in effect's, or the path of an effect's .yaml file
    const pn_parameter *parameters;
    size_t parameter_count;
    const pn_material *material; // for one Graphics.Blit
    const char *pass;            // of the material: a number or a Name; default: every pass
    bool after_opaque;           // it runs before the transparent queues
} pn_effect_desc;

// Adds it after the camera's other effects.
PN_API pn_status pn_scene_add_effect(pn_scene *scene, size_t camera, const pn_effect_desc *desc);

// It lasts until the callback returns.
typedef struct pn_effect_info {
    const char *name, *summary;
    const pn_parameter *parameters; // with their defaults
    size_t parameter_count;
    bool needs_depth; // so it works on a scene, but not on a picture
} pn_effect_info;

typedef void pn_effect_callback(const pn_effect_info *effect, void *user_data);

// Tells the callback of each built-in effect.
PN_API pn_status pn_list_effects(pn_context *context, pn_effect_callback *callback, void *user_data);

// A scene that shows nothing but the picture at `path`, texel for pixel, so that effects can be added to it. It is in
// the Unity project that holds `place`, if any; NULL is the working folder. An EXR or HDR file makes it linear and HDR.
// Sets `*scene`, to NULL on failure, and `*has_alpha`, if given, to whether any pixel is less than opaque.
PN_API pn_status pn_scene_load_picture(pn_context *context, const char *path, const char *place, pn_scene **scene,
                                       bool *has_alpha);

#ifdef __cplusplus
}
#endif

#endif
