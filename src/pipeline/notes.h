// What each draw was made from, for whoever watches the device. It is the draw's `note`, and lasts as long as
// the draw does.
#pragma once

#include "pipeline/programs.h"
#include "scene/scene.h"

typedef struct DrawNote {
    const Program *program;
    const Material *material;
    const Camera *camera; // NULL for a blit that no camera asked for
    const Object *object; // the first of a batch; NULL for the sky, a light's volume and a blit
    const Light *light;   // that the draw adds or casts shadows for; or NULL
} DrawNote;
