// What a pn_scene is. The other public handles are the scene layer's own structs.
#pragma once

#include "api/call.h"
#include "assets/input.h"
#include "assets/picture.h"
#include "penumbra/pipeline.h"
#include "scripts/scripts.h"

struct pn_scene {
    pn_context *context;
    Arena *arena;
    const char *input; // NULL unless it was loaded
    Scene *scene;
    Assets assets;
    Renderer *renderer;   // NULL until it is first drawn
    Scripts *scripts;     // NULL unless there are some to run
    Diags told_of_frames; // so that each diagnostic is delivered once
    Map given_views;      // from each camera's address to the pn_camera that it was last given
    bool shows_picture;   // and nothing else, so it has no depth
};

// An empty one, in the project that holds `place`.
pn_scene *create_scene(pn_context *context, Str place);
// For one that failed to load: its diagnostics point into it, so it must last until they are delivered.
void discard_after_call(Call *call, pn_scene *scene);
// Delivers those of a frame's diagnostics that no frame had before, and sets the call's status by them all.
void scene_tell_of_frame(pn_scene *scene, Call *call, const Diags *diags, bool has_magenta);
// Reports the caller's mistake where it is not.
bool load_desc_is_sound(Call *call, const pn_load_desc *desc);
InputOptions input_options_of(const pn_load_desc *desc);

// NULL after a diagnostic.
Camera *camera_numbered(Call *call, const Scene *scene, size_t number);
pn_camera view_of(const Scene *scene, const Camera *camera);
// NULL, or why set_view cannot take it.
const char *view_fault(const pn_camera *view);
void set_view(pn_scene *scene, Camera *camera, const pn_camera *view);

// The last frame, as the format that `path` names takes it. False after a diagnostic.
bool read_for_file(Call *call, pn_scene *scene, Arena *arena, Str path, bool keeps_alpha, Picture *picture);
// Likewise, but its pixels are not filled in.
bool allocate_for_file(Call *call, pn_scene *scene, Arena *arena, Str path, bool keeps_alpha, Picture *picture);

static inline bool scene_owns_material(const Scene *scene, const Material *material) {
    return material && material->index < scene->materials.count && scene->materials.items[material->index] == material;
}

static inline float or_default(float value, float fallback) {
    return value != 0 ? value : fallback;
}

static inline bool is_power_of_two_up_to(uint32_t number, uint32_t most) {
    return number && number <= most && !(number & (number - 1));
}

static inline Vec4 opaque_color_of(const float rgb[3]) {
    return (Vec4){rgb[0], rgb[1], rgb[2], 1};
}

static inline Vec3 vec3_of(const float numbers[3]) {
    return (Vec3){numbers[0], numbers[1], numbers[2]};
}
