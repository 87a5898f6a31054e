#include "scene/camera.h"

const char *camera_fault(const Camera *camera) {
    if (!(camera->orthographic_size >= 0)) return "the orthographic size must be above 0";
    if (!(camera->far > camera->near)) return "the far plane must lie beyond the near plane";
    if (camera->orthographic_size > 0) return NULL;
    if (!(camera->near > 0)) return "a perspective camera's near plane must be above 0";
    return camera->field_of_view > 0 && camera->field_of_view < 180
               ? NULL
               : "the field of view must be between 0 and 180 degrees";
}
