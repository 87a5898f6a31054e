// From picture files to a texture of any shape, by the steps of Unity's importer.
#pragma once

#include "assets/texture_cube.h"
#include "base/diag.h"

typedef struct NamedSource {
    const Source *source;
    Span named_at;
    PictureFile picture; // once it is measured
} NamedSource;

// These have the numbers of a `.meta` file's nPOTScale.
typedef enum PowerOfTwo { POWER_ANY, POWER_NEAREST, POWER_LARGER, POWER_SMALLER } PowerOfTwo;

// Zero leaves a picture as it is, as for one without a `.meta`.
typedef struct PictureSettings {
    TextureImport import;
    uint32_t largest_side;
    PowerOfTwo power_of_two;
    CubeMapping cube_mapping;
    uint32_t columns, rows; // of the layers in one picture
    float bumpiness;
    bool normals_from_heights, has_smooth_normals;
    bool resizes_bilinearly, spreads_colors, keeps_matte;
    bool is_swizzled;
    uint8_t swizzle[4]; // a ChannelSource for each channel
} PictureSettings;

// NULL, or in words the limit that one picture would pass.
const char *texture_import_excess(Arena *arena, const PictureFile *file, const PictureSettings *settings);
// Fills in `texture`, or reports why not. Each file is a layer, unless the settings make several of it.
void texture_import(Arena *arena, const NamedSource *files, size_t count, const PictureSettings *settings, Diags *diags,
                    Texture *texture);
