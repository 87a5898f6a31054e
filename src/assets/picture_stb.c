// TGA, BMP, GIF and Radiance HDR, through stb_image.
#include "assets/byte_cursor.h"
#include "assets/picture.h"

#include <errno.h>
#include <stb_image.h>

// The library reads ahead by this much; any other read is of bytes that it needs.
enum { READ_AHEAD = 128 };

// The library would make up the rest of a file that is cut short, so it is watched as it reads.
static int read_bytes(void *data, char *out, int count) {
    ByteCursor *cursor = data;
    int copied = (int)cursor_copy(cursor, out, count);
    cursor->ran_out |= copied < count && (!copied || count != READ_AHEAD);
    return copied;
}

static void skip(void *cursor, int count) {
    cursor_take(cursor, count);
}

static int is_at_end(void *data) {
    const ByteCursor *cursor = data;
    return cursor->ran_out || !cursor_left(cursor);
}

static bool is_gif(Str bytes) {
    return str_starts_with(bytes, "GIF");
}

PictureSize stb_measure(Arena *arena, Str bytes) {
    enum { BYTES_OF_GIF_PIXEL = 9 }; // with the background and the history that the library keeps
    (void)arena;
    const stbi_uc *start = (const stbi_uc *)bytes.data;
    int width, height, channels;
    errno = 0;
    if (!stbi_info_from_memory(start, (int)bytes.length, &width, &height, &channels)) {
        // The library's own reason is that of the last format that it tried.
        if (errno == ENOMEM) out_of_memory();
        return (PictureSize){0};
    }
    bool is_float = stbi_is_hdr_from_memory(start, (int)bytes.length);
    // A BMP file whose rows run downwards has a negative height.
    PictureSize size = picture_size(width, height < 0 ? -(uint32_t)height : (uint32_t)height,
                                    is_float        ? 4 * sizeof(float)
                                    : is_gif(bytes) ? BYTES_OF_GIF_PIXEL
                                                    : 4);
    size.is_float = is_float;
    return size;
}

const char *stb_decode(Arena *arena, const PictureFile *file, Picture *picture) {
    static const stbi_io_callbacks reading = {read_bytes, skip, is_at_end};
    PictureSize size = file->size;
    if (!size.width && !size.height)
        return "it does not start as a PNG, JPEG, TGA, TIFF, PSD, EXR, HDR, BMP or GIF picture does, at offset 0";
    const char *cause = picture_size_fault(arena, size.width, size.height);
    if (cause) return cause;
    if (!is_gif(file->bytes) && picture_outgrows_runs(file))
        return cause_cut_short(arena, "picture", file->bytes.length);
    ByteCursor cursor = {file->bytes};
    bool is_float = size.is_float;
    int width = 0, height = 0, channels;
    void *pixels = is_float ? (void *)stbi_loadf_from_callbacks(&reading, &cursor, &width, &height, &channels, 4)
                            : stbi_load_from_callbacks(&reading, &cursor, &width, &height, &channels, 4);
    arena_defer(arena, stbi_image_free, pixels);
    if (!pixels && str_is(str_from(stbi_failure_reason()), "outofmem")) out_of_memory();
    if (cursor.ran_out) return cause_cut_short(arena, "picture", file->bytes.length);
    *picture = (Picture){width, height, 4, is_float, pixels};
    return pixels ? NULL : cause_damaged(arena, "picture", cursor.offset, stbi_failure_reason());
}
