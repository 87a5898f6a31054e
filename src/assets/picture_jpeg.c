// JPEG, through libjpeg-turbo, which reports a failure by a call that must not return.
#include "assets/byte_cursor.h"
#include "assets/picture.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

#include <jerror.h>

enum { QUALITY = 92 };

typedef struct Codec {
    struct jpeg_error_mgr errors;
    jmp_buf on_failure;
    char cause[JMSG_LENGTH_MAX];
    union {
        struct jpeg_common_struct common;
        struct jpeg_decompress_struct reader;
        struct jpeg_compress_struct writer;
    };
    unsigned char *encoded;
    unsigned long encoded_size;
} Codec;

static void fail(j_common_ptr common) {
    Codec *codec = (Codec *)common->err;
    if (common->err->msg_code == JERR_OUT_OF_MEMORY) out_of_memory();
    codec->errors.format_message(common, codec->cause);
    longjmp(codec->on_failure, 1);
}

// The library would make up the rest of a file that is cut short.
static void hear_message(j_common_ptr common, int level) {
    (void)level;
    if (common->err->msg_code == JWRN_JPEG_EOF || common->err->msg_code == JWRN_HIT_MARKER) fail(common);
}

static void close_codec(void *resource) {
    Codec *codec = resource;
    jpeg_destroy(&codec->common);
    free(codec->encoded);
}

static Codec *open_codec(Arena *arena) {
    Codec *codec = NEW(arena, Codec);
    codec->common.err = jpeg_std_error(&codec->errors);
    codec->errors.error_exit = fail;
    codec->errors.emit_message = hear_message;
    arena_defer(arena, close_codec, codec);
    return codec;
}

static JSAMPROW row_of(const Picture *picture, size_t y) {
    return (JSAMPROW)picture->pixels + y * picture->width * picture->channels;
}

static void read_header(j_decompress_ptr reader, Str bytes) {
    jpeg_create_decompress(reader);
    jpeg_mem_src(reader, (const unsigned char *)bytes.data, bytes.length);
    jpeg_read_header(reader, TRUE);
}

static size_t count_scans(Str bytes) {
    size_t count = 0;
    for (const char *at = bytes.data, *end = at + bytes.length; (at = memmem(at, end - at, "\xFF\xDA", 2)); at += 2)
        count++;
    return count;
}

// Each scan of a progressive file passes over the whole picture, and may take only a few bytes.
PictureSize jpeg_measure(Arena *arena, Str bytes) {
    enum { SCANS_PER_BYTE = 3 }; // that take as long as writing a byte for each pixel
    Codec *codec = open_codec(arena);
    if (setjmp(codec->on_failure)) return (PictureSize){0};
    read_header(&codec->reader, bytes);
    size_t scans = jpeg_has_multiple_scans(&codec->reader) ? count_scans(bytes) : 0;
    PictureSize size = picture_size(codec->reader.image_width, codec->reader.image_height, 4 + scans / SCANS_PER_BYTE);
    if (codec->reader.num_components == 4) size.unsupported = "it is a CMYK JPEG; save it as RGB";
    return size;
}

static const char *read_picture(Arena *arena, j_decompress_ptr reader, Str bytes, Picture *picture) {
    read_header(reader, bytes);
    const char *cause = picture_allocate(arena, reader->image_width, reader->image_height, picture);
    if (cause) return cause;
    reader->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(reader);
    while (reader->output_scanline < picture->height)
        jpeg_read_scanlines(reader, (JSAMPROW[]){row_of(picture, reader->output_scanline)}, 1);
    return NULL;
}

static const char *cause_of(Arena *arena, const Codec *codec, size_t length) {
    if (codec->errors.msg_code == JWRN_JPEG_EOF) return cause_cut_short(arena, "JPEG", length);
    size_t unread = codec->reader.src ? codec->reader.src->bytes_in_buffer : length;
    return cause_damaged(arena, "JPEG", length - unread, codec->cause);
}

const char *jpeg_decode(Arena *arena, const PictureFile *file, Picture *picture) {
    Codec *codec = open_codec(arena);
    if (setjmp(codec->on_failure)) return cause_of(arena, codec, file->bytes.length);
    return read_picture(arena, &codec->reader, file->bytes, picture);
}

const char *jpeg_encode(Arena *arena, const Picture *picture, Str *bytes) {
    Codec *codec = open_codec(arena);
    if (setjmp(codec->on_failure)) return codec->cause;
    j_compress_ptr writer = &codec->writer;
    jpeg_create_compress(writer);
    jpeg_mem_dest(writer, &codec->encoded, &codec->encoded_size);
    writer->image_width = picture->width;
    writer->image_height = picture->height;
    writer->input_components = 3;
    writer->in_color_space = JCS_RGB;
    jpeg_set_defaults(writer);
    jpeg_set_quality(writer, QUALITY, TRUE);
    // Colour at full resolution keeps rendered edges clean.
    writer->comp_info[0].h_samp_factor = writer->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(writer, TRUE);
    while (writer->next_scanline < picture->height)
        jpeg_write_scanlines(writer, (JSAMPROW[]){row_of(picture, writer->next_scanline)}, 1);
    jpeg_finish_compress(writer);
    *bytes = (Str){(const char *)codec->encoded, codec->encoded_size};
    return NULL;
}
