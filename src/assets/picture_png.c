// PNG, through libspng. Gamma and colour profiles in a file are ignored, as Unity ignores them by default.
#include "assets/byte_cursor.h"
#include "assets/picture.h"

#include <errno.h>
#include <spng.h>
#include <stdlib.h>
#include <zlib.h>

static void close_codec(void *codec) {
    spng_ctx_free(codec);
}

static spng_ctx *open_codec(Arena *arena, int flags) {
    errno = 0;
    spng_ctx *codec = spng_ctx_new(flags);
    if (!codec) out_of_memory();
    arena_defer(arena, close_codec, codec);
    return codec;
}

static int read_bytes(spng_ctx *codec, void *cursor, void *out, size_t count) {
    (void)codec;
    return cursor_copy(cursor, out, count) == count ? 0 : SPNG_IO_EOF;
}

static void check_memory(int error) {
    if (error == SPNG_EMEM || error == SPNG_EZLIB_INIT || (error && errno == ENOMEM)) out_of_memory();
}

static const char *cause_of(Arena *arena, const ByteCursor *cursor, int error) {
    check_memory(error);
    if (error == SPNG_IO_EOF) return cause_cut_short(arena, "PNG", cursor->bytes.length);
    return error ? cause_damaged(arena, "PNG", cursor->offset, spng_strerror(error)) : NULL;
}

PictureSize png_measure(Arena *arena, Str bytes) {
    spng_ctx *codec = open_codec(arena, 0);
    struct spng_ihdr header;
    int error = spng_set_png_buffer(codec, bytes.data, bytes.length);
    if (!error) error = spng_get_ihdr(codec, &header);
    check_memory(error);
    return error ? (PictureSize){0} : picture_size(header.width, header.height, 4);
}

const char *png_decode(Arena *arena, const PictureFile *file, Picture *picture) {
    // The chunks' own checksums cover the same bytes.
    spng_ctx *codec = open_codec(arena, SPNG_CTX_IGNORE_ADLER32);
    struct spng_ihdr header;
    ByteCursor cursor = {file->bytes};
    int error = spng_set_png_stream(codec, read_bytes, &cursor);
    if (!error) error = spng_get_ihdr(codec, &header);
    if (error) return cause_of(arena, &cursor, error);
    const char *cause = picture_allocate(arena, header.width, header.height, picture);
    if (cause) return cause;
    size_t size = (size_t)header.width * header.height * 4;
    return cause_of(arena, &cursor, spng_decode_image(codec, picture->pixels, size, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
}

const char *png_encode(Arena *arena, const Picture *picture, Str *bytes) {
    spng_ctx *codec = open_codec(arena, SPNG_CTX_ENCODER);
    spng_set_option(codec, SPNG_ENCODE_TO_BUFFER, 1);
    // The defaults take several times as long as drawing the picture did.
    spng_set_option(codec, SPNG_IMG_COMPRESSION_LEVEL, 1);
    spng_set_option(codec, SPNG_IMG_COMPRESSION_STRATEGY, Z_RLE);
    spng_set_option(codec, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    uint8_t color_type = picture->channels == 4 ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR;
    size_t size = (size_t)picture->width * picture->height * picture->channels;
    int error = spng_set_ihdr(codec, &(struct spng_ihdr){picture->width, picture->height, 8, color_type});
    if (!error) error = spng_encode_image(codec, picture->pixels, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    char *encoded = error ? NULL : spng_get_png_buffer(codec, &bytes->length, &error);
    arena_defer(arena, free, encoded);
    bytes->data = encoded;
    check_memory(error);
    return error ? spng_strerror(error) : NULL;
}
