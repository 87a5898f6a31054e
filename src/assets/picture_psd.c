// The merged picture at the end of a Photoshop file. stb_image would take white out of the colours of every file that
// has a fourth channel, which spoils those where that channel is a mask, such as a gloss map, and not transparency.
#include "assets/byte_cursor.h"
#include "assets/picture.h"

enum { MODE_GREY = 1, MODE_RGB = 3 };
enum { STORED_RAW, STORED_AS_RUNS };

typedef struct Header {
    uint32_t channels, width, height, depth, mode, storage;
    bool is_transparent; // the first channel after the colours is transparency, and the colours were laid over white
} Header;

static Header read_header(ByteCursor *cursor) {
    enum { SIGNATURE_AND_VERSION = 12 };
    Header header;
    cursor_take(cursor, SIGNATURE_AND_VERSION);
    header.channels = cursor_unsigned(cursor, 2);
    header.height = cursor_unsigned(cursor, 4);
    header.width = cursor_unsigned(cursor, 4);
    header.depth = cursor_unsigned(cursor, 2);
    header.mode = cursor_unsigned(cursor, 2);
    cursor_take(cursor, cursor_unsigned(cursor, 4)); // the palette
    cursor_take(cursor, cursor_unsigned(cursor, 4)); // the resources
    ByteCursor layers = {cursor_take(cursor, cursor_unsigned(cursor, 4)), .is_big_endian = true};
    header.is_transparent = cursor_unsigned(&layers, 4) && cursor_signed(&layers, 2) < 0;
    header.storage = cursor_unsigned(cursor, 2);
    return header;
}

// PackBits. False if a run leaves the row.
static bool unpack_row(ByteCursor *cursor, uint8_t *row, size_t length) {
    for (size_t at = 0; at < length && !cursor->ran_out;) {
        int code = (int)cursor_signed(cursor, 1);
        size_t count = code == INT8_MIN ? 0 : code < 0 ? 1 - code : 1 + code;
        if (count > length - at) return false;
        if (code >= 0)
            cursor->ran_out |= cursor_copy(cursor, row + at, count) < count;
        else if (count)
            memset(row + at, (int)cursor_unsigned(cursor, 1), count);
        at += count;
    }
    return true;
}

static bool read_channel(ByteCursor *cursor, const Header *header, uint8_t *row, uint8_t *out) {
    size_t step = header->depth / 8, length = header->width * step;
    for (size_t y = 0; y < header->height && !cursor->ran_out; y++) {
        if (header->storage == STORED_RAW)
            cursor->ran_out |= cursor_copy(cursor, row, length) < length;
        else if (!unpack_row(cursor, row, length))
            return false;
        for (size_t x = 0; x < length; x += step, out += 4)
            *out = row[x];
    }
    return true;
}

static void finish_pixel(const Header *header, uint8_t *pixel) {
    if (header->mode == MODE_GREY) pixel[1] = pixel[2] = pixel[0];
    int alpha = pixel[3];
    for (int c = 0; header->is_transparent && alpha && alpha < 255 && c < 3; c++)
        pixel[c] = MAX(255 - ((255 - pixel[c]) * 255 + alpha / 2) / alpha, 0);
}

static const char *unsupported_form(const Header *header) {
    bool is_read =
        (header->mode == MODE_GREY || header->mode == MODE_RGB) && (header->depth == 8 || header->depth == 16);
    return is_read ? NULL : "it is not an RGB or greyscale PSD file of 8 or 16 bits a channel; save it as one";
}

PictureSize psd_measure(Arena *arena, Str bytes) {
    (void)arena;
    ByteCursor cursor = {bytes, .is_big_endian = true};
    Header header = read_header(&cursor);
    PictureSize size = picture_size(header.width, header.height, 4);
    if (!cursor.ran_out) size.unsupported = unsupported_form(&header);
    return size;
}

const char *psd_decode(Arena *arena, const PictureFile *file, Picture *picture) {
    ByteCursor cursor = {file->bytes, .is_big_endian = true};
    Header header = read_header(&cursor);
    header.is_transparent &= !file->keeps_matte;
    if (cursor.ran_out) return cause_cut_short(arena, "PSD", file->bytes.length);
    uint32_t colors = header.mode == MODE_GREY ? 1 : 3;
    if (header.channels < colors || header.storage > STORED_AS_RUNS)
        return cause_damaged(arena, "PSD", cursor.offset, "its merged picture has no known form");
    const char *cause = picture_allocate(arena, header.width, header.height, picture);
    if (cause) return cause;
    if (picture_outgrows_runs(file)) return cause_cut_short(arena, "PSD", file->bytes.length);
    size_t size = (size_t)header.width * header.height * 4;
    uint8_t *pixels = memset(picture->pixels, 255, size), *row = arena_alloc(arena, header.width, 2);
    if (header.storage == STORED_AS_RUNS) cursor_take(&cursor, (uint64_t)header.channels * header.height * 2);
    for (uint32_t channel = 0; channel < MIN(header.channels, colors + 1); channel++)
        if (!read_channel(&cursor, &header, row, pixels + (channel < colors ? channel : 3)))
            return cause_damaged(arena, "PSD", cursor.offset, "a run is longer than its row");
    if (cursor.ran_out) return cause_cut_short(arena, "PSD", file->bytes.length);
    for (size_t i = 0; i < size; i += 4)
        finish_pixel(&header, pixels + i);
    return NULL;
}
