// Thumbnails of many materials, and a page that shows them. The rules of penumbra.h hold here too.
#ifndef PENUMBRA_GALLERY_H
#define PENUMBRA_GALLERY_H

#include "shard.h"

#ifdef __cplusplus
extern "C" {
#endif

// It lasts until the callback returns.
typedef struct pn_tile {
    const char *input;     // the material's or the shader's file
    const char *shader;    // the shader's name; NULL if there is none
    const char *thumbnail; // where it has been written; NULL if there was nothing to draw
    pn_status status;
    size_t number, count; // it is this one, from 1, of so many
} pn_tile;

// Called after each tile's diagnostics, on the thread that called the library. It may not call the library.
typedef void pn_tile_callback(const pn_tile *tile, void *user_data);

typedef struct pn_gallery_desc {
    const char *folder;                // gets index.html and thumbnails/, and is made if need be. It has no default
    pn_load_desc load;                 // of each tile; the default size is 256 by 256, or the preset's
    bool with_shaders;                 // default: shaders have tiles only where there is no material
    const pn_color_space *color_space; // default: that of each one's project
    const float *background;           // RGBA, in place of the sky
    double time;
    pn_tile_callback *on_tile;
    void *user_data;
    pn_shard shard; // the last to finish in a folder writes index.html
} pn_gallery_desc;

// Draws each material under a folder, or in a `.unitypackage`, on the context's threads. A faulty one gives
// PN_BAD_INPUT and a tile with its diagnostics. The files and the callbacks are the same on any number of threads.
PN_API pn_status pn_gallery(pn_context *context, const char *path, const pn_gallery_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
