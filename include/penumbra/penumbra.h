// Penumbra's C API: load or build a scene of Unity shaders, set their properties, and draw it.
//
// In every descriptor zero is the default, and a NULL descriptor is all defaults. Text is UTF-8. Whatever a function is
// given is copied before it returns. A context and its scenes belong to one thread at a time; contexts are
// independent. The library never prints or exits: it returns a status, and tells the cause to the context's callback.
// pipeline.h adds cameras, hierarchy, fog and image effects, and frames.h animations.
#ifndef PENUMBRA_PENUMBRA_H
#define PENUMBRA_PENUMBRA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define PN_API __attribute__((visibility("default")))
#else
#define PN_API
#endif

// The most pixels along one side of a picture or a texture.
#define PN_MAX_PICTURE_SIDE 16384

typedef struct pn_context pn_context;
typedef struct pn_scene pn_scene;
// These four belong to a scene, and go with it.
typedef struct pn_material pn_material;
typedef struct pn_mesh pn_mesh;
typedef struct pn_texture pn_texture;
typedef struct pn_node pn_node;

// From best to worst. The numbers are the command line's exit statuses.
typedef enum pn_status {
    PN_OK = 0,              // there may have been warnings
    PN_BAD_INPUT = 1,       // a file or a value has errors, or needs what Penumbra cannot do
    PN_BAD_ARGUMENT = 2,    // the call itself is wrong
    PN_MACHINE_FAILURE = 3, // no memory, no device or a full disk. After no memory, only destroy the context
} pn_status;

// Such as "0.1.0".
PN_API const char *pn_version(void);

// ---- Diagnostics

typedef enum pn_severity {
    PN_SEVERITY_WARNING,
    PN_SEVERITY_UNSUPPORTED, // valid in Unity, but beyond Penumbra
    PN_SEVERITY_ERROR,
} pn_severity;

// It lasts until the callback returns.
typedef struct pn_diagnostic {
    pn_severity severity;
    const char *code;            // a stable name, such as "include-not-found"
    const char *message;         // one line
    const char *input;           // the file that was being loaded, drawn or checked; may be NULL
    const char *file;            // where the fault is; may be NULL
    uint32_t line, column;       // from 1; 0 for the file as a whole
    const char *const *keywords; // of the shader variant that brought it on
    size_t keyword_count;
    const char *text; // all of it for a terminal: place, message, source line with a caret, and notes
} pn_diagnostic;

// Called on the thread that called the library, before that call returns. It may not call the library.
typedef void pn_diagnostic_callback(const pn_diagnostic *diagnostic, void *user_data);

// ---- Contexts

typedef enum pn_device { PN_DEVICE_CPU, PN_DEVICE_VULKAN } pn_device;

// Where `Packages/NAME/` is.
typedef struct pn_package {
    const char *name, *folder;
} pn_package;

typedef struct pn_context_desc {
    pn_diagnostic_callback *on_diagnostic;
    void *user_data;
    pn_device device;
    uint32_t threads;                   // default: one for each core
    const char *const *include_folders; // searched by #include
    size_t include_folder_count;
    const pn_package *packages;
    size_t package_count;
    const char *unity_includes;         // a Unity install's CGIncludes folder, used in place of Penumbra's
    const char *cache_folder;           // for compiled code and indexes; default: $XDG_CACHE_HOME/penumbra; "" for none
    const char *vulkan_device;          // its number in devices.h's list, or a part of its name; default: the best
    const char *const *allowed_folders; // that inputs may read from, besides their own: see docs/security.md
    size_t allowed_folder_count;
} pn_context_desc;

// Sets `*context`, to NULL unless the status is PN_OK. A context reads each file once, and keeps it.
PN_API pn_status pn_context_create(const pn_context_desc *desc, pn_context **context);
// Destroys its scenes too. NULL is allowed.
PN_API void pn_context_destroy(pn_context *context);
// Makes `bytes` stand for the file at `path` from now on, whether or not there is one on disk.
PN_API pn_status pn_context_add_file(pn_context *context, const char *path, const void *bytes, size_t size);

// ---- Scenes

typedef enum pn_preset {
    PN_PRESET_NONE,
    PN_PRESET_UNITY_PREVIEW, // the camera, lights and sphere of the previews in Unity's editor, at 128 by 128
} pn_preset;

typedef struct pn_load_desc {
    const char *mesh;       // for a shader or a material: a primitive or a model's path; default: by its PreviewType
    uint32_t width, height; // default: the scene file's, or 512 by 512
    pn_preset preset;       // for a shader or a material
    // For pn_scene_load: compile the scene's C# scripts, and run them whenever it is drawn. They can do all that the
    // user can, so set this only for a scene that you trust.
    bool run_scripts;
} pn_load_desc;

// Loads a `.unity` or `.yaml` scene, or stages a `.prefab`, a `.shader` or a `.mat`, lit like a new Unity scene. A path
// may lead into a package, as in "Water.unitypackage/Assets/Water.mat". `*scene` is NULL if there is nothing to draw.
// A faulty shader or an unsupported feature gives PN_BAD_INPUT and a scene, which can be drawn.
PN_API pn_status pn_scene_load(pn_context *context, const char *path, const pn_load_desc *desc, pn_scene **scene);
// An empty scene of 512 by 512 pixels. It takes its settings, GUIDs and shader names from the Unity project that holds
// `folder`, if any. NULL is the working folder.
PN_API pn_status pn_scene_create(pn_context *context, const char *folder, pn_scene **scene);
// NULL is allowed.
PN_API void pn_scene_destroy(pn_scene *scene);

typedef enum pn_color_space { PN_COLOR_SPACE_GAMMA, PN_COLOR_SPACE_LINEAR } pn_color_space;
typedef enum pn_path { PN_PATH_FORWARD, PN_PATH_VERTEX_LIT, PN_PATH_DEFERRED } pn_path;

// Places are in Unity's terms: left-handed with y up, and Euler angles in degrees, applied about z, x and then y.
typedef struct pn_camera {
    float position[3], rotation[3];
    float field_of_view;     // vertical, in degrees
    float orthographic_size; // half the height that is seen; 0 for perspective
    float near_plane, far_plane;
    float background[4];
    bool shows_sky; // in place of the background, as a new scene does. Without it, reflections are black
    bool hdr;       // draws into 16-bit floats, which are not clamped
    pn_path path;
} pn_camera;

// Not a descriptor: get it, change it and set it.
typedef struct pn_settings {
    uint32_t width, height;
    pn_color_space color_space;
    double time, frame_time; // in seconds: _Time.y and unity_DeltaTime.x
    int maximum_lod, pixel_light_count;
    pn_camera camera;
} pn_settings;

// Copies the scene's settings to `*settings`.
PN_API void pn_scene_get_settings(const pn_scene *scene, pn_settings *settings);
// Changes nothing if a setting is out of range.
PN_API pn_status pn_scene_set_settings(pn_scene *scene, const pn_settings *settings);
// One colour from all sides, in place of the default skybox's light.
PN_API void pn_scene_set_ambient(pn_scene *scene, const float rgb[3]);
// The sky that the camera shows, and that ambient light and reflections come from. NULL is Unity's default.
PN_API pn_status pn_scene_set_skybox(pn_scene *scene, const pn_material *material);

typedef enum pn_light_type { PN_LIGHT_DIRECTIONAL, PN_LIGHT_POINT, PN_LIGHT_SPOT } pn_light_type;
typedef enum pn_shadows { PN_SHADOWS_NONE, PN_SHADOWS_HARD, PN_SHADOWS_SOFT } pn_shadows;
// Unity's render mode: high is always lit per pixel, and low never.
typedef enum pn_importance { PN_IMPORTANCE_AUTO, PN_IMPORTANCE_HIGH, PN_IMPORTANCE_LOW } pn_importance;

typedef struct pn_light_desc {
    pn_light_type type;
    float position[3], rotation[3];
    float color[3];   // default: white
    float intensity;  // default: 1
    float range;      // default: 10
    float spot_angle; // of the whole cone; default: 30
    pn_shadows shadows;
    float shadow_strength;                 // default: 1
    float shadow_bias, shadow_normal_bias; // default: 0.05 and 0.4
    pn_importance importance;
    const pn_texture *cookie; // its alpha masks the light; a cube for a point light
    float cookie_size;        // of a directional light's; default: 10
    uint32_t ignored_layers;  // a bit for each
    const pn_node *node;      // if there is one, the light takes its place
} pn_light_desc;

// Adds a light to those that the scene has. It stays for as long as the scene.
PN_API pn_status pn_scene_add_light(pn_scene *scene, const pn_light_desc *desc);

typedef struct pn_transform {
    float position[3], rotation[3];
    float scale[3]; // default: 1, 1, 1
} pn_transform;

// Objects are numbered from 0 in the order that they were added, or stand in the scene file.
PN_API pn_status pn_scene_add_object(pn_scene *scene, const pn_mesh *mesh, const pn_material *material,
                                     const pn_transform *transform);
// Places the object of that number anew. If it hangs on a node, this moves the node.
PN_API pn_status pn_scene_move_object(pn_scene *scene, size_t object, const pn_transform *transform);

// ---- Meshes and textures

// By a primitive's name ("quad", "plane", "cube", "sphere", "capsule" or "cylinder") or a model's path,
// which "#Name" may follow to pick one of its meshes. Sets `*mesh`, to NULL on failure.
PN_API pn_status pn_mesh_load(pn_scene *scene, const char *name, const pn_mesh **mesh);

typedef enum pn_topology { PN_TRIANGLES, PN_LINES, PN_POINTS, PN_QUADS } pn_topology;

// A triangle's front is where its corners run clockwise. Tangents are computed.
typedef struct pn_mesh_desc {
    size_t vertex_count;
    const float *positions; // 3 a vertex
    const float *normals;   // 3 a vertex; default: computed
    const float *uvs;       // 2 a vertex; default: 0
    const float *colors;    // 4 a vertex; default: white
    size_t index_count;     // 3 a triangle, 2 a line, 1 a point or 4 a quad
    const uint32_t *indices;
    pn_topology topology; // only triangles have their normals and tangents computed
} pn_mesh_desc;

// The vertices of triangles that are equal become one, so they may be numbered anew. Sets `*mesh`, to NULL on failure.
PN_API pn_status pn_mesh_create(pn_scene *scene, const pn_mesh_desc *desc, const pn_mesh **mesh);

typedef enum pn_texture_shape {
    PN_SHAPE_2D,
    PN_SHAPE_CUBE,
    PN_SHAPE_3D,
    PN_SHAPE_ARRAY,
    PN_SHAPE_CUBE_ARRAY
} pn_texture_shape;

// Give either a path, or pixels and their size.
typedef struct pn_texture_desc {
    const char *path;      // a PNG or JPEG file; for a cube, a row, a column or a cross of faces
    const uint8_t *pixels; // RGBA, top row first, layer after layer; a cube's faces are +x -x +y -y +z -z
    uint32_t width, height;
    uint32_t layers; // default: 1, or 6 for a cube
    pn_texture_shape shape;
    bool is_data; // not sRGB
    bool is_normal_map;
    bool no_mipmaps;
} pn_texture_desc;

// Sets `*texture`, to NULL on failure.
PN_API pn_status pn_texture_create(pn_scene *scene, const pn_texture_desc *desc, const pn_texture **texture);

// ---- Materials

// `shader` is a `.shader` file's path or a shader's name. One that is missing or faulty gives PN_BAD_INPUT and a
// material, which draws magenta.
PN_API pn_status pn_material_create(pn_scene *scene, const char *shader, pn_material **material);
// From Unity's `.mat` file, whose GUIDs are those of the scene's project. `*material` is NULL if it cannot be read.
PN_API pn_status pn_material_load(pn_scene *scene, const char *path, pn_material **material);
// Materials are numbered from 0, and a loose shader's is the first. NULL past the last.
PN_API pn_material *pn_scene_material(pn_scene *scene, size_t index);
// By its name in the scene file; NULL if there is none.
PN_API pn_material *pn_scene_find_material(pn_scene *scene, const char *name);
// Whether its shader's Properties declare the name.
PN_API bool pn_material_has_property(const pn_material *material, const char *name);
// From 0 to 5000, or -1 for the shader's own.
PN_API pn_status pn_material_set_queue(pn_scene *scene, pn_material *material, int queue);

// In the four functions below, a NULL material sets a global, as Shader.SetGlobal* does.

// A number, a vector, a colour as it is written (sRGB), a matrix row by row, or an array.
PN_API pn_status pn_set_numbers(pn_scene *scene, pn_material *material, const char *name, const float *numbers,
                                size_t count);

typedef enum pn_filter { PN_FILTER_BILINEAR, PN_FILTER_POINT, PN_FILTER_TRILINEAR } pn_filter;
typedef enum pn_wrap { PN_WRAP_REPEAT, PN_WRAP_CLAMP, PN_WRAP_MIRROR, PN_WRAP_MIRROR_ONCE } pn_wrap;

typedef struct pn_texture_use {
    const pn_texture *texture; // default: the one that the property names
    pn_filter filter;
    pn_wrap wrap_u, wrap_v;
    float tiling[2]; // default: 1, 1
    float offset[2];
} pn_texture_use;

// A texture, with the way that it is sampled and placed.
PN_API pn_status pn_set_texture(pn_scene *scene, pn_material *material, const char *name, const pn_texture_use *use);
// A value as the command line's --set takes it: "0.5", "1,0,0,1", "#ff8000", "brick.png" or the scene file's YAML.
PN_API pn_status pn_set_text(pn_scene *scene, pn_material *material, const char *name, const char *value);
// Enables or disables a shader keyword.
PN_API pn_status pn_set_keyword(pn_scene *scene, pn_material *material, const char *keyword, bool enabled);

// ---- Drawing

typedef struct pn_frame {
    bool is_drawn; // even with PN_BAD_INPUT there is a picture, unless the device gave up
    uint32_t width, height;
    size_t objects, draws, triangles; // after culling
    // Wall time of the whole frame, and of its stages.
    double total_ms, compile_ms, record_ms, geometry_ms, pixels_ms;
    size_t batches;  // the draws that hold several objects
    double overdraw; // how often each pixel was drawn, but for shadows, depth textures and effects
    // The time for geometry and pixels again, by what it was for.
    double shadows_ms, depth_ms, g_buffer_ms, color_ms, effects_ms;
} pn_frame;

// Draws one frame, compiling the variants that it needs. An object whose shader is faulty is magenta, and gives
// PN_BAD_INPUT in every frame; each diagnostic comes once. `frame` may be NULL.
PN_API pn_status pn_scene_draw(pn_scene *scene, pn_frame *frame);

// Bytes are as a screen shows them; floats are as the shaders gave them. Alpha is whatever the shaders left, and
// Unity's game view ignores it.
typedef enum pn_pixel_format { PN_PIXELS_RGB8, PN_PIXELS_RGBA8, PN_PIXELS_RGB32F, PN_PIXELS_RGBA32F } pn_pixel_format;

// Copies the last frame, top row first, to `pixels`, which has room for `size` bytes.
PN_API pn_status pn_scene_read_pixels(pn_scene *scene, pn_pixel_format format, void *pixels, size_t size);

typedef struct pn_save_desc {
    bool keep_alpha; // default: opaque. JPEG has no alpha
} pn_save_desc;

// Whether the path ends in .png, .jpg, .jpeg, .webp or .exr.
PN_API bool pn_can_save_as(const char *path);
// Writes the last frame in the format that the path's ending names. The file is afterwards whole, or as it was.
PN_API pn_status pn_scene_save_picture(pn_scene *scene, const char *path, const pn_save_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
