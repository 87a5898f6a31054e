// All that a picture is drawn from. Colours are as people write them, whatever the colour space.
#pragma once

#include "scene/animation.h"
#include "scene/camera.h"
#include "scene/custom_texture.h"
#include "scene/light.h"
#include "scene/object.h"

// Unity's quality setting for anisotropic filtering.
typedef enum Anisotropy { ANISOTROPY_PER_TEXTURE, ANISOTROPY_OFF, ANISOTROPY_FORCED } Anisotropy;

// The most that Unity's settings offer. A device may have other counts of samples, and the pipeline takes the nearest.
enum { MOST_CASCADES = 4, MOST_ANTI_ALIASING = 8 };

typedef struct ShadowQuality {
    Shadows best;
    float distance;
    uint32_t cascade_count;          // 1, 2 or 4
    float splits[MOST_CASCADES - 1]; // where each cascade ends, in shares of the distance
    uint32_t resolution;             // from 0 for Unity's Low to 3 for Very High
    float near_offset;               // how far a directional light's near plane is pulled back
} ShadowQuality;

// A new count comes with Unity's splits for it.
void shadows_set_cascades(ShadowQuality *shadows, uint32_t count);

typedef enum FogMode { FOG_NONE, FOG_LINEAR, FOG_EXPONENTIAL, FOG_EXPONENTIAL_SQUARED } FogMode;

typedef struct Fog {
    FogMode mode;
    Vec4 color;
    float density, start, end;
} Fog;

// What is reflected where no reflection probe is.
typedef struct Reflections {
    const Texture *cube; // NULL for the sky
    float intensity;
} Reflections;

typedef struct Scene {
    Arena *arena;
    uint32_t width, height;
    bool is_linear;
    bool has_linear_intensity; // a light's intensity multiplies its colour after that is made linear
    bool is_supersampled;      // each pixel is the mean of four
    double time, frame_time;   // in seconds
    int maximum_lod, pixel_light_count;
    Anisotropy anisotropy;
    uint32_t samples; // for MSAA: 1, 2, 4 or 8
    ShadowQuality shadows;
    bool has_soft_particles;
    float lod_bias;
    bool culls, batches_static, batches_dynamic, instances;
    Sheet globals;
    StrList keywords;

    Ambient ambient;
    bool has_sky;           // otherwise cameras clear to their colour, and reflections of the sky are black
    const Material *skybox; // one of `materials`; NULL for Unity's default
    const Node *sun;        // of the light that the sky shows; NULL for the brightest
    Reflections reflections;
    Fog fog;
    LightProbes light_probes;
    LIST(Lightmap) lightmaps;

    NodeList nodes;
    Camera *camera; // the main one of `cameras`, which the command line's options change
    LIST(Camera *) cameras;
    LIST(Light) lights;
    LIST(ReflectionProbe) reflection_probes;
    LIST(Projector) projectors;
    LIST(Material *) materials;
    Map materials_by_name;
    LIST(Object) objects;
    TrackList tracks;
    LIST(Skin *) skins;
    LIST(CustomTexture *) custom_textures;
} Scene;

// Empty, with the camera and the ambient light of a new Unity scene.
Scene *scene_create(Arena *arena);
Material *scene_add_material(Scene *scene, Str name, const Shader *shader);
// Active, and at its parent's place.
Node *scene_add_node(Scene *scene, Str name, Node *parent);
Camera *scene_add_camera(Scene *scene);
// As skin_create makes it. Add an object for each material, with this skin and mesh_part(&skin->mesh, index).
Skin *scene_add_skin(Scene *scene, const Mesh *rest, const Node *node);
// Without zones. NULL, after a diagnostic, past the limit.
CustomTexture *scene_add_custom_texture(Scene *scene, TextureUse use, Span span, Diags *diags);
// NULL for any other texture, and for none.
const CustomTexture *scene_custom_texture(const Scene *scene, const Texture *texture);
// Plays the tracks at the scene's time, moves all that hangs on nodes to where they then are, and poses the skins.
void scene_place(Scene *scene, Arena *scratch);
// Around the objects that are shown, as they were last placed; zero if there are none.
Bounds scene_bounds(const Scene *scene);
// Whether a frame may show what the one before it drew.
bool scene_has_history(const Scene *scene);

// NULL if it has none that could be loaded.
static inline const Lightmap *scene_lightmap(const Scene *scene, const Object *object) {
    if (!object->lightmap || object->lightmap > scene->lightmaps.count) return NULL;
    const Lightmap *lightmap = &scene->lightmaps.items[object->lightmap - 1];
    return texture_is_usable(lightmap->color) ? lightmap : NULL;
}

// The scene's own, or else the brightest directional light among the most important; NULL if none is lit per pixel.
const Light *scene_sun(const Scene *scene);
// Whether the ambient probe must be made from the sky, since the scene's own does not fit it.
bool scene_takes_ambient_from_sky(const Scene *scene);

// The primitive that the shader's PreviewType tag asks for.
Str preview_mesh_name(const Material *material);
// Adds one object and a new Unity scene's sun, and moves the camera so that the object fills the picture.
// A material whose PreviewType is Skybox becomes the sky, unless it is given another mesh than the sphere.
void scene_stage_preview(Scene *scene, const Material *material, const Mesh *mesh, Str mesh_name);
// The rig of the material previews in Unity's editor, which differs with `editor_version`, such as 201704; 0 is the
// latest. `mesh` may be NULL for the rig's own.
void scene_stage_unity_preview(Scene *scene, const Material *material, const Mesh *mesh, int editor_version);
