// EXR, through tinyexr. It brings the C++ runtime with it, so it is loaded only when a picture needs it.
#include "assets/byte_cursor.h"
#include "assets/picture.h"
#include "base/system.h"

#include <stdlib.h>
#include <tinyexr.h>

static unsigned char *channel_plane(Arena *arena, const Picture *picture, uint32_t channel) {
    size_t count = (size_t)picture->width * picture->height;
    float *plane = arena_buffer(arena, count, sizeof *plane);
    for (size_t i = 0; i < count; i++)
        plane[i] = ((const float *)picture->pixels)[i * picture->channels + channel];
    return (unsigned char *)plane;
}

static const char *open_library(Arena *arena, void **library) {
    Str cause = {0};
    *library = system_open_library(arena, TINYEXR_LIBRARY, &cause);
    return *library ? NULL : str_format(arena, "EXR needs tinyexr to be installed (%s)", cause.data).data;
}

static size_t count_channels(ByteCursor list) {
    enum { AFTER_NAME = 16 };
    size_t count = 0;
    for (; cursor_take_string(&list).length; count++)
        cursor_take(&list, AFTER_NAME);
    return count;
}

// Its attributes are each a name, a type, a size and a value. Where one is given twice, the larger counts.
static PictureSize read_header(ByteCursor *cursor) {
    enum { SIGNATURE_AND_VERSION = 8 };
    uint32_t width = 0, height = 0, tile_width = 0, tile_height = 0;
    size_t channels = 0;
    cursor_take(cursor, SIGNATURE_AND_VERSION);
    for (Str name; (name = cursor_take_string(cursor)).length;) {
        cursor_take_string(cursor);
        ByteCursor value = {cursor_take(cursor, cursor_unsigned(cursor, 4))};
        if (str_is(name, "channels")) channels += count_channels(value);
        uint32_t words[4];
        for (size_t i = 0; i < COUNT_OF(words); i++)
            words[i] = cursor_unsigned(&value, 4);
        if (str_is(name, "dataWindow")) {
            width = MAX(width, words[2] - words[0] + 1);
            height = MAX(height, words[3] - words[1] + 1);
        } else if (str_is(name, "tiles")) {
            tile_width = MAX(tile_width, words[0]);
            tile_height = MAX(tile_height, words[1]);
        }
    }
    // The library makes every channel of every tile whole, and then the RGBA picture.
    uint64_t work_per_pixel = (channels + 4) * sizeof(float);
    return (PictureSize){width, height, true,
                         picture_size(MAX(width, tile_width), MAX(height, tile_height), work_per_pixel).work};
}

PictureSize exr_measure(Arena *arena, Str bytes) {
    (void)arena;
    return read_header(&(ByteCursor){bytes});
}

const char *exr_decode(Arena *arena, const PictureFile *file, Picture *picture) {
    void *library = NULL;
    ByteCursor cursor = {file->bytes};
    PictureSize size = read_header(&cursor);
    const char *cause = cursor.ran_out ? cause_cut_short(arena, "EXR", file->bytes.length)
                                       : picture_size_fault(arena, size.width, size.height);
    if (!cause) cause = open_library(arena, &library);
    if (cause) return cause;
    __typeof__(&LoadEXRFromMemory) load = LIBRARY_FUNCTION(library, LoadEXRFromMemory);
    if (!load) return TINYEXR_LIBRARY " lacks LoadEXRFromMemory";
    float *pixels = NULL;
    int width = 0, height = 0,
        error = load(&pixels, &width, &height, (const uint8_t *)file->bytes.data, file->bytes.length, &cause);
    arena_defer(arena, free, pixels);
    arena_defer(arena, free, (void *)cause);
    *picture = (Picture){width, height, 4, true, pixels};
    if (!error) return NULL;
    return str_format(arena, "the EXR file cannot be decoded between offsets %zu and %zu (%.*s)", cursor.offset,
                      file->bytes.length, STR_ARG(str_trim(str_from(cause ? cause : "it is cut short or damaged"))))
        .data;
}

const char *exr_encode(Arena *arena, const Picture *picture, Str *bytes) {
    void *library;
    const char *cause = open_library(arena, &library);
    if (cause) return cause;
    __typeof__(&SaveEXRImageToMemory) save = LIBRARY_FUNCTION(library, SaveEXRImageToMemory);
    if (!save) return TINYEXR_LIBRARY " lacks SaveEXRImageToMemory";

    // A file lists its channels in the order of their names.
    int count = (int)picture->channels, types[4];
    EXRChannelInfo channels[4] = {0};
    unsigned char *planes[4];
    for (int i = 0; i < count; i++) {
        channels[i].name[0] = "RGBA"[count - 1 - i];
        planes[i] = channel_plane(arena, picture, count - 1 - i);
        types[i] = TINYEXR_PIXELTYPE_FLOAT;
    }
    EXRImage image = {
        .images = planes, .width = (int)picture->width, .height = (int)picture->height, .num_channels = count};
    EXRHeader header = {.channels = channels,
                        .num_channels = count,
                        .pixel_types = types,
                        .requested_pixel_types = types,
                        .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP};
    unsigned char *encoded = NULL;
    bytes->length = save(&image, &header, &encoded, NULL);
    bytes->data = (const char *)encoded;
    arena_defer(arena, free, encoded);
    return bytes->length ? NULL : "tinyexr could not encode it";
}
