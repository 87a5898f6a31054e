// What one camera sees with one eye, and where that is drawn.
#pragma once

#include "pipeline/draw_order.h"
#include "pipeline/lens.h"
#include "pipeline/recorder.h"

// What a camera draws into before its effects. With two eyes, each has half of it.
typedef struct Canvas {
    const Texture *colors[DEVICE_MAX_TARGETS];
    const Texture *depth; // NULL where the camera draws straight into a texture without any
    uint32_t samples;
    bool clears_color, clears_depth;
} Canvas;

typedef struct Shot {
    Recorder *recorder;
    const Scene *scene;
    const Camera *camera;
    const Canvas *canvas;
    RenderingPath path;
    int eye;
    Area area;
    Lens lens;
    View view;
    bool sees_only_static;
    bool is_begun; // the canvas has been cleared
    const Step *color_pass;
    Map grabs; // by name, whether each has been taken
    Lighting lighting;
    struct Reflector *reflector;
    struct Beams *beams; // of its projectors
    DrawOrder order;     // of the objects in view
    size_t opaque_count;
    const Texture *depth_texture; // NULL if there is none
} Shot;

// Whether the camera would see the object if it looked its way.
bool shot_admits(const Shot *shot, const Object *object);
// Fills in the order.
void shot_cull(Shot *shot);
// What draws the object for this camera; NULL where a replacement shader has nothing for it.
const Technique *shot_technique(const Shot *shot, const MaterialUse *use);
// The SubShader of `shader` whose tag is as the material's; any will do if the tag is empty.
const Technique *shot_replacement(const Shot *shot, const MaterialUse *use, const Shader *shader, Str tag);
// With its lightmap, for which it gives the features.
Subject shot_subject(const Shot *shot, const QueuedObject *queued, uint32_t *features);

// A pooled render texture as large as the canvas.
const Texture *shot_texture(const Shot *shot, const char *purpose, size_t number, RenderFormat format, bool is_data);
// The canvas's attachments, to be cleared if nothing has been drawn yet.
RenderPass shot_canvas_pass(Shot *shot, const char *name);
// Makes draws go to the canvas, through the shot's view.
void shot_open_canvas(Shot *shot);
// Begins a pass over the shot's area that draws into other textures than the canvas's.
void shot_begin_aside(const Shot *shot, Phase phase, RenderPass pass);
