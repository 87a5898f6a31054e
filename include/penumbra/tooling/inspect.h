// What a live viewer needs: to know when a scene's files change, to look around it, and to edit and save its materials.
// UNSTABLE: this header serves Penumbra's own tools, and may change.
//
// Answers are JSON, in the shapes given here, and last until the next call on the same pn_live. "?" marks a member
// that may be absent. Materials are numbered as pn_scene_material numbers them.
#ifndef PENUMBRA_TOOLING_INSPECT_H
#define PENUMBRA_TOOLING_INSPECT_H

#include "../penumbra.h"

#ifdef __cplusplus
extern "C" {
#endif

// One reading of an input and all that it names. To reload, open another and close this one.
typedef struct pn_live pn_live;

// As pn_scene_load, but each file is read anew, whatever the context has kept. There is a `*live` even where there is
// no scene, so that the file which mends it is noticed; it is NULL only after PN_MACHINE_FAILURE.
PN_API pn_status pn_live_open(pn_context *context, const char *path, const pn_load_desc *desc, pn_live **live);
// Frees the scene and all that was read for it. NULL is allowed.
PN_API void pn_live_close(pn_live *live);
// NULL where there is nothing to draw.
PN_API pn_scene *pn_live_scene(pn_live *live);
// Whether a file that was read now has other bytes, or one that was looked for has appeared. It looks at the disk.
PN_API bool pn_live_is_stale(pn_live *live);

// {"files": [the paths that have been read], "is_staged": the input is a shader or a material, which takes a mesh,
//  "materials": [{"name", "shader"?: its name, "path"?: of its file, "obstacle"?: why that file cannot be updated}]}
PN_API pn_status pn_live_describe(pn_live *live, const char **json);

// ---- Looking around. All that follows needs a scene.

typedef struct pn_focus {
    float position[3], rotation[3]; // of the scene's own camera, in the world
    float distance;                 // along its axis to what it looks at; 0 if it sees no object
    float center[3], extents[3];    // of that object's box
} pn_focus;

// Takes the main camera and the sun, as they now are, for the scene's own. pn_live_open has done so once.
PN_API pn_status pn_live_mark_view(pn_live *live);
// Copies the view that pn_live_mark_view took to `*focus`.
PN_API void pn_live_get_focus(const pn_live *live, pn_focus *focus);
// Places the main camera in the world, whatever it hangs on. NULL gives it back to the scene.
PN_API void pn_live_place_camera(pn_live *live, const pn_transform *place);

typedef struct pn_sun {
    float rotation[3], color[3], intensity;
    bool casts_shadows;
} pn_sun;

// The main directional light as the scene has it; false if there is none.
PN_API bool pn_live_get_sun(const pn_live *live, pn_sun *sun);
// NULL gives it back to the scene.
PN_API void pn_live_set_sun(pn_live *live, const pn_sun *sun);
// Turns off every light that the scene has now, or all of them but the sun.
PN_API void pn_live_darken(pn_live *live, bool keeps_sun);

// ---- Materials

// {"queue": -1 for the shader's own, "keywords": [those that are enabled], "editor": the shader's CustomEditor,
//  "properties": [{the members that `compile` describes a property with,
//                  "value": [numbers], for a texture its tiling and offset; "texture"?: {"path"?, "width", "height"}}]}
PN_API pn_status pn_live_describe_material(pn_live *live, size_t material, const char **json);
// [the paths of the pictures that have been read, and of those in the input's project or else in its folder]
PN_API pn_status pn_live_list_pictures(pn_live *live, const char **json);
// A small PNG of the texture that a property holds; `*png` is NULL where it holds none with texels.
PN_API pn_status pn_live_thumbnail(pn_live *live, size_t material, const char *name, const void **png, size_t *size);

// Changes only the picture of a texture property. A NULL path is the shader's default texture.
PN_API pn_status pn_live_set_picture(pn_live *live, size_t material, const char *name, const char *path);
// Changes only the tiling and offset of a texture property.
PN_API pn_status pn_live_set_placement(pn_live *live, size_t material, const char *name,
                                       const float tiling_and_offset[4]);

// With a NULL `path`, writes what has been set since loading into the material's own file, and keeps every other byte
// of it. Otherwise writes the whole material to `path`, in place of whatever is there. A shader or a picture that must
// be named and has no `.meta` is given one. Each file is afterwards whole, or as it was.
PN_API pn_status pn_live_save_material(pn_live *live, size_t material, const char *path);

#ifdef __cplusplus
}
#endif

#endif
