// Cameras, and the image effects that follow them.
#pragma once

#include "scene/material.h"
#include "scene/node.h"

// A picture that an effect's blits draw into and read from.
typedef struct EffectImage {
    Str name;
    uint32_t divisor;    // of the camera's width and height; 0 is 1
    RenderFormat format; // RENDER_NONE for the camera's own
    TextureFilter filter;
    bool is_kept; // from frame to frame. It starts as a copy of the effect's first source
} EffectImage;

// An effect's pictures are numbered: these two, and then its `images`.
enum { IMAGE_SOURCE, IMAGE_RESULT, IMAGE_FIRST_OWN };
enum { EVERY_PASS = -1 };

typedef struct BlitInput {
    Str property;
    uint32_t image;
} BlitInput;

// One Graphics.Blit. `from` becomes _MainTex, and `to` is neither that nor an input.
typedef struct Blit {
    const Material *material; // NULL copies
    int pass;                 // or EVERY_PASS
    uint32_t from, to;
    LIST(BlitInput) inputs;
    Sheet properties; // in place of the material's, for this blit alone
    Span span;
} Blit;

// One OnRenderImage.
typedef struct Effect {
    bool follows_opaque; // it runs before the transparent queues, as with ImageEffectOpaque
    LIST(EffectImage) images;
    LIST(Blit) blits;
    uint32_t script; // unless it is 0, a script does the work instead
} Effect;

typedef enum RenderingPath { PATH_FORWARD, PATH_VERTEX_LIT, PATH_DEFERRED } RenderingPath;
typedef enum Clearing { CLEAR_TO_SKY, CLEAR_TO_COLOR, CLEAR_DEPTH_ONLY, CLEAR_NOTHING } Clearing;

// In shares of the target, from its bottom left.
typedef struct Viewport {
    float x, y, width, height;
} Viewport;

typedef struct Camera {
    Str name;
    Span span;
    const Node *node; // if it has one, that sets the position and the rotation
    bool is_disabled;
    Vec3 position, rotation;
    float field_of_view;     // vertical, in degrees
    float orthographic_size; // half the height that is seen; 0 for perspective
    float aspect;            // of what is seen, which is stretched over the viewport; 0 for the viewport's own
    Vec2 lens_shift;         // in widths and heights of the picture
    float near, far;
    float depth; // cameras draw from the lowest up
    Clearing clearing;
    Vec4 background;
    const Material *skybox; // in place of the scene's
    Viewport viewport;
    uint32_t culling_mask;              // a bit for each layer
    const Texture *target;              // a render texture; NULL for the picture
    LIST(const Texture *) more_targets; // for SV_Target1 and on; each is as large as the first
    RenderingPath path;
    bool is_hdr, allows_msaa, culls_occluded;
    bool draws_depth, draws_depth_normals; // _CameraDepthTexture and _CameraDepthNormalsTexture
    const Shader *replacement;             // as Camera.SetReplacementShader takes them
    Str replacement_tag;
    float eye_separation; // above 0, the left eye takes the viewport's left half and the right eye its right half
    float convergence;    // the distance at which the eyes' pictures agree; 0 is infinity
    LIST(Effect) effects;
    uint32_t script_id; // by which scripts know it; 0 if they do not
} Camera;

#define DEFAULT_CAMERA                                                   \
    ((Camera){.position = {0, 1, -10},                                   \
              .field_of_view = 60,                                       \
              .near = 0.3f,                                              \
              .far = 1000,                                               \
              .background = {49 / 255.0f, 77 / 255.0f, 121 / 255.0f, 1}, \
              .viewport = {0, 0, 1, 1},                                  \
              .culling_mask = UINT32_MAX,                                \
              .allows_msaa = true,                                       \
              .culls_occluded = true})

// NULL, or what makes the camera unusable.
const char *camera_fault(const Camera *camera);
