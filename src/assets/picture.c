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

PictureSize picture_size(uint32_t width, uint32_t height, uint64_t work_per_pixel) {
    uint64_t pixels = (uint64_t)MIN(width, LIMIT_PICTURE_SIDE) * MIN(height, LIMIT_PICTURE_SIDE);
    return (PictureSize){width, height, .work = pixels * MIN(work_per_pixel, UINT16_MAX)};
}

bool picture_outgrows_runs(const PictureFile *file) {
    enum { MOST_PIXELS_PER_BYTE = 64 };
    return (uint64_t)file->size.width * file->size.height / MOST_PIXELS_PER_BYTE > file->bytes.length;
}

bool picture_work_is_allowed(uint64_t work, uint64_t file_bytes) {
    return work <= ((uint64_t)LIMIT_SMALL_PICTURES_MEBIBYTES << 20) + LIMIT_PICTURE_RATIO * file_bytes;
}

const char *picture_excess(Arena *arena, const PictureFile *file) {
    PictureSize size = file->size;
    if (size.width && size.height && MAX(size.width, size.height) > LIMIT_PICTURE_SIDE)
        return picture_size_fault(arena, size.width, size.height);
    if (picture_work_is_allowed(size.work, file->bytes.length)) return NULL;
    return str_format(arena, "it unpacks past the limit of %d MiB more than %d times its size",
                      LIMIT_SMALL_PICTURES_MEBIBYTES, LIMIT_PICTURE_RATIO)
        .data;
}

typedef struct Decoder {
    const char *signature;
    PictureSize (*measure)(Arena *arena, Str bytes);
    const char *(*decode)(Arena *arena, const PictureFile *file, Picture *picture);
} Decoder;

static const Decoder *decoder_of(Str bytes) {
    static const Decoder decoders[] = {
        {"\x89PNG", png_measure, png_decode}, {"\xFF\xD8", jpeg_measure, jpeg_decode},
        {"II", tiff_measure, tiff_decode},    {"MM", tiff_measure, tiff_decode},
        {"8BPS", psd_measure, psd_decode},    {"v/1\1", exr_measure, exr_decode},
        {"", stb_measure, stb_decode}, // TGA has no signature
    };
    const Decoder *decoder = decoders;
    while (!str_starts_with(bytes, decoder->signature))
        decoder++;
    return decoder;
}

PictureFile picture_measure(Arena *arena, Str bytes) {
    Arena *scratch = arena_create(arena);
    PictureSize size = decoder_of(bytes)->measure(scratch, bytes);
    arena_destroy(scratch);
    return (PictureFile){bytes, size};
}

const char *picture_decode(Arena *arena, const PictureFile *file, Picture *picture) {
    if (!file->bytes.length) return "it is empty";
    const char *cause = file->size.unsupported ? file->size.unsupported : picture_excess(arena, file);
    return cause ? cause : decoder_of(file->bytes)->decode(arena, file, picture);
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
