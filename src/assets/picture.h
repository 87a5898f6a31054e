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

// What a file's header claims; zero where it has none.
typedef struct PictureSize {
    uint32_t width, height;
    bool is_float;
    uint64_t work;           // the bytes that decoding writes, in all its passes
    const char *unsupported; // NULL, or in words why a valid file of this form is not read
} PictureSize;

// A file that has been measured, and not yet decoded.
typedef struct PictureFile {
    Str bytes;
    PictureSize size;
    bool keeps_matte; // Photoshop lays transparent colours over white, and this leaves them so
} PictureFile;

// The format is told by the first bytes, as files often carry the wrong extension.
PictureFile picture_measure(Arena *arena, Str bytes);
// Whether files of that size may take so much work.
bool picture_work_is_allowed(uint64_t work, uint64_t file_bytes);
// NULL, or in words the limit that it passes.
const char *picture_excess(Arena *arena, const PictureFile *file);

// These return NULL, or the cause of failure in words.
// To RGBA, in floats for EXR and HDR.
const char *picture_decode(Arena *arena, const PictureFile *file, Picture *picture);
// EXR takes floats and the others bytes; JPEG takes no alpha.
const char *picture_encode(Arena *arena, const Picture *picture, PictureFormat format, Str *bytes);
const char *picture_size_fault(Arena *arena, uint32_t width, uint32_t height);

// One format each, for those above.
const char *png_decode(Arena *arena, const PictureFile *file, Picture *picture);
const char *png_encode(Arena *arena, const Picture *picture, Str *bytes);
const char *jpeg_decode(Arena *arena, const PictureFile *file, Picture *picture);
const char *jpeg_encode(Arena *arena, const Picture *picture, Str *bytes);
const char *tiff_decode(Arena *arena, const PictureFile *file, Picture *picture);
const char *psd_decode(Arena *arena, const PictureFile *file, Picture *picture);
const char *stb_decode(Arena *arena, const PictureFile *file, Picture *picture);
const char *exr_decode(Arena *arena, const PictureFile *file, Picture *picture);
const char *exr_encode(Arena *arena, const Picture *picture, Str *bytes);
PictureSize png_measure(Arena *arena, Str bytes);
PictureSize jpeg_measure(Arena *arena, Str bytes);
PictureSize tiff_measure(Arena *arena, Str bytes);
PictureSize psd_measure(Arena *arena, Str bytes);
PictureSize stb_measure(Arena *arena, Str bytes);
PictureSize exr_measure(Arena *arena, Str bytes);

// For decoders.
PictureSize picture_size(uint32_t width, uint32_t height, uint64_t work_per_pixel);
// Whether so few bytes could not hold it even as runs, so that a decoder need not make room to find that out.
bool picture_outgrows_runs(const PictureFile *file);
// Makes room for RGBA bytes, unless the size is past the limit.
const char *picture_allocate(Arena *arena, uint32_t width, uint32_t height, Picture *picture);
