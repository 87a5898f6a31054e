// Writing many frames, as numbered pictures or as one animation, while the next are drawn.
// The rules at the top of penumbra.h hold here too.
#ifndef PENUMBRA_FRAMES_H
#define PENUMBRA_FRAMES_H

#include "penumbra.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pn_recorder pn_recorder;

typedef struct pn_recorder_desc {
    const char *animation; // the path of a .webp file; default: each frame is a file of its own
    bool keep_alpha;       // default: opaque
    uint32_t quality;      // of WebP, from 1 to 100; default: lossless
} pn_recorder_desc;

// Sets `*recorder`, to NULL on failure. It goes with its scene.
PN_API pn_status pn_recorder_create(pn_scene *scene, const pn_recorder_desc *desc, pn_recorder **recorder);
// Takes the scene's last frame, and encodes it on another thread. `path` is its file, or NULL in an animation, where it
// lasts for the scene's `frame_time`. The status may be that of an earlier frame.
PN_API pn_status pn_recorder_add(pn_recorder *recorder, const char *path);
// Waits for all frames, and writes the animation, which loops. Each file is afterwards whole, or as it was.
PN_API pn_status pn_recorder_finish(pn_recorder *recorder);

// Whether a frame may show what the one before it drew, as through an effect's kept image or a render texture.
// Otherwise a frame depends only on its time, and on what the scene's first frame captured.
PN_API bool pn_scene_has_history(const pn_scene *scene);

#ifdef __cplusplus
}
#endif

#endif
