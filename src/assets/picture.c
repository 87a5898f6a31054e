#include "assets/picture.h"

#include "assets/picture_webp.h"
#include "base/limits.h"

PictureFormat picture_format_of_path(Str path) {
    if (str_ends_with_nocase(path, ".png")) return PICTURE_PNG;
    if (str_ends_with_nocase(path, ".jpg") || str_ends_with_nocase(path, ".jpeg")) return PICTURE_JPEG;
    if (str_ends_with_nocase(path, ".webp")) return PICTURE_WEBP;
    return str_ends_with_nocase(path, ".exr") ? PICTURE_EXR : PICTURE_UNKNOWN;
}

const char *picture_size_fault(Arena *arena, uint32_t width, uint32_t height) {
    if (!width || !height) return "it has no pixels";
    if (MAX(width, height) <= LIMIT_PICTURE_SIDE) return NULL;
    return str_format(arena, "it is %ux%u, past the limit of %d pixels a side", width, height, LIMIT_PICTURE_SIDE).data;
}

const char *picture_allocate(Arena *arena, uint32_t width, uint32_t height, Picture *picture) {
    const char *cause = picture_size_fault(arena, width, height);
    if (!cause) *picture = (Picture){width, height, 4, false, arena_buffer(arena, (size_t)width * height, 4)};
    return cause;
}

const char *picture_decode(Arena *arena, Str bytes, Picture *picture) {
    if (str_starts_with(bytes, "\x89PNG")) return png_decode(arena, bytes, picture);
    if (str_starts_with(bytes, "\xFF\xD8")) return jpeg_decode(arena, bytes, picture);
    if (str_starts_with(bytes, "II") || str_starts_with(bytes, "MM")) return tiff_decode(arena, bytes, picture);
    if (str_starts_with(bytes, "8BPS")) return psd_decode(arena, bytes, false, picture);
    if (str_starts_with(bytes, "v/1\1")) return exr_decode(arena, bytes, picture);
    return bytes.length ? stb_decode(arena, bytes, picture) : "it is empty";
}

const char *picture_encode(Arena *arena, const Picture *picture, PictureFormat format, Str *bytes) {
    switch (format) {
    case PICTURE_PNG: return png_encode(arena, picture, bytes);
    case PICTURE_JPEG: return jpeg_encode(arena, picture, bytes);
    case PICTURE_EXR: return exr_encode(arena, picture, bytes);
    case PICTURE_WEBP: return webp_encode(arena, picture, 0, bytes);
    default: return "its name ends in none of .png, .jpg, .webp and .exr";
    }
}
