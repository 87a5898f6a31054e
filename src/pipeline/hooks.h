// Where a camera with a `script_id` calls out while it draws. The callee may use immediate.h.
#pragma once

#include "scene/camera.h"

// Where immediate drawing goes.
typedef struct Surface {
    const struct View *view;      // of the camera that is drawing; NULL between cameras
    const Texture *color, *depth; // render textures; `depth` may be NULL
    uint32_t samples;
} Surface;

typedef struct Hooks {
    void *data;
    void (*before_camera)(void *data, const Camera *camera);
    // Once all its objects are drawn; NULL where nobody waits for that.
    void (*after_objects)(void *data, const Camera *camera, const Surface *canvas);
    // An effect that is a script's. False to have the source copied instead.
    bool (*render_image)(void *data, const Camera *camera, uint32_t script, const Texture *source,
                         const Surface *result);
} Hooks;
