// Picture files: PNG, JPEG, TGA, TIFF, PSD, EXR, HDR, BMP and GIF in; PNG, JPEG, WebP and EXR out.
#pragma once

#include "base/str.h"

// Rows run downwards.
typedef struct Picture {
    uint32_t width, height;
    uint32_t channels; // 3 for RGB, 4 for RGBA
    bool is_float;     // otherwise a channel is a byte
    void *pixels;
} Picture;

typedef enum PictureFormat { PICTURE_UNKNOWN, PICTURE_PNG, PICTURE_JPEG, PICTURE_EXR, PICTURE_WEBP } PictureFormat;

PictureFormat picture_format_of_path(Str path);

// These return NULL, or the cause of failure in words.
// To RGBA, in floats for EXR and HDR.
// The format is told by the first bytes, as files often carry the wrong extension.
const char *picture_decode(Arena *arena, Str bytes, Picture *picture);
// EXR takes floats and the others bytes; JPEG takes no alpha.
const char *picture_encode(Arena *arena, const Picture *picture, PictureFormat format, Str *bytes);

// One format each, for the two above.
const char *png_decode(Arena *arena, Str bytes, Picture *picture);
const char *png_encode(Arena *arena, const Picture *picture, Str *bytes);
const char *jpeg_decode(Arena *arena, Str bytes, Picture *picture);
const char *jpeg_encode(Arena *arena, const Picture *picture, Str *bytes);
const char *tiff_decode(Arena *arena, Str bytes, Picture *picture);
// Photoshop lays transparent colours over white, and `keeps_matte` leaves them so.
const char *psd_decode(Arena *arena, Str bytes, bool keeps_matte, Picture *picture);
// From the header alone; false for TIFF, EXR and what is no picture.
bool stb_measure(Str bytes, uint32_t *width, uint32_t *height);
const char *stb_decode(Arena *arena, Str bytes, Picture *picture);
const char *exr_decode(Arena *arena, Str bytes, Picture *picture);
const char *exr_encode(Arena *arena, const Picture *picture, Str *bytes);
// Makes room for a decoder's RGBA bytes, unless the size is past the limit.
const char *picture_allocate(Arena *arena, uint32_t width, uint32_t height, Picture *picture);
const char *picture_size_fault(Arena *arena, uint32_t width, uint32_t height);
