// TIFF, through libtiff. It brings many codecs with it, so it is loaded only when a picture needs it.
#include "assets/byte_cursor.h"
#include "assets/picture.h"
#include "base/limits.h"
#include "base/system.h"

#include <errno.h>
#include <stdio.h>
#include <tiffio.h>

#define TIFF_FUNCTIONS(X)                   \
    X(TIFFOpenOptionsAlloc)                 \
    X(TIFFOpenOptionsFree)                  \
    X(TIFFOpenOptionsSetMaxSingleMemAlloc)  \
    X(TIFFOpenOptionsSetErrorHandlerExtR)   \
    X(TIFFOpenOptionsSetWarningHandlerExtR) \
    X(TIFFClientOpenExt)                    \
    X(TIFFGetField)                         \
    X(TIFFSetField)                         \
    X(TIFFIsTiled)                          \
    X(TIFFNumberOfTiles)                    \
    X(TIFFTileSize64)                       \
    X(TIFFScanlineSize64)                   \
    X(TIFFRGBAImageOK)                      \
    X(TIFFReadRGBAImageOriented)            \
    X(TIFFClose)

typedef struct Decoder {
#define DECLARE(function) __typeof__(&(function)) function; // NOLINT(bugprone-macro-parentheses): a member's name
    TIFF_FUNCTIONS(DECLARE)
    TIFF *file;
    ByteCursor cursor;
    bool wanted_more;
    char last_error[160];
} Decoder;

static tmsize_t read_bytes(thandle_t handle, void *out, tmsize_t count) {
    Decoder *decoder = handle;
    tmsize_t copied = (tmsize_t)cursor_copy(&decoder->cursor, out, count);
    decoder->wanted_more |= copied < count;
    return copied;
}

static toff_t seek(thandle_t handle, toff_t offset, int from) {
    ByteCursor *cursor = &((Decoder *)handle)->cursor;
    offset += from == SEEK_CUR ? cursor->offset : from == SEEK_END ? cursor->bytes.length : 0;
    cursor->offset = MIN(offset, cursor->bytes.length);
    return offset;
}

static toff_t file_size(thandle_t handle) {
    return ((Decoder *)handle)->cursor.bytes.length;
}

static int close_nothing(thandle_t handle) {
    (void)handle;
    return 0;
}

// Warnings come with no decoder, and are dropped.
PRINTF_LIKE(4, 0) static int hear(TIFF *file, void *data, const char *module, const char *format, va_list arguments) {
    (void)file, (void)module;
    Decoder *decoder = data;
    if (decoder) (void)vsnprintf(decoder->last_error, sizeof decoder->last_error, format, arguments);
    return 1;
}

static void close_file(void *resource) {
    Decoder *decoder = resource;
    if (decoder->file) decoder->TIFFClose(decoder->file);
}

static const char *load_library(Arena *arena, Decoder *decoder) {
    Str cause = {0};
    void *library = system_open_library(arena, TIFF_LIBRARY, &cause);
    if (!library) return str_format(arena, "TIFF needs libtiff to be installed (%s)", cause.data).data;
    bool is_whole = true;
#define FIND(function) is_whole &= (decoder->function = LIBRARY_FUNCTION(library, function)) != NULL;
    TIFF_FUNCTIONS(FIND)
    return is_whole ? NULL : "TIFF needs libtiff 4.5 or later";
}

static void open_file(Arena *arena, Decoder *decoder) {
    arena_defer(arena, close_file, decoder);
    TIFFOpenOptions *options = decoder->TIFFOpenOptionsAlloc();
    if (!options) out_of_memory();
    decoder->TIFFOpenOptionsSetMaxSingleMemAlloc(options, LIMIT_FILE_BYTES);
    decoder->TIFFOpenOptionsSetErrorHandlerExtR(options, hear, decoder);
    decoder->TIFFOpenOptionsSetWarningHandlerExtR(options, hear, NULL);
    decoder->file = decoder->TIFFClientOpenExt("TIFF", "rm", decoder, read_bytes, read_bytes, seek, close_nothing,
                                               file_size, NULL, NULL, options);
    decoder->TIFFOpenOptionsFree(options);
}

static const char *cause_of(Arena *arena, const Decoder *decoder) {
    if (errno == ENOMEM) out_of_memory();
    if (decoder->wanted_more) return cause_cut_short(arena, "TIFF", decoder->cursor.bytes.length);
    return str_format(arena, "the TIFF file cannot be decoded at offset %zu (%s)", decoder->cursor.offset,
                      decoder->last_error)
        .data;
}

static const char *start_decoding(Arena *arena, Str bytes, Decoder *decoder, PictureSize *size) {
    decoder->cursor.bytes = bytes;
    const char *cause = load_library(arena, decoder);
    if (cause) return cause;
    errno = 0;
    open_file(arena, decoder);
    if (!decoder->file) return cause_of(arena, decoder);
    uint32_t width = 0, height = 0;
    decoder->TIFFGetField(decoder->file, TIFFTAG_IMAGEWIDTH, &width);
    decoder->TIFFGetField(decoder->file, TIFFTAG_IMAGELENGTH, &height);
    *size = picture_size(width, height, 4);
    return NULL;
}

// A pixel may have thousands of samples, and a tile may be far larger than the picture.
PictureSize tiff_measure(Arena *arena, Str bytes) {
    Decoder *decoder = NEW(arena, Decoder);
    PictureSize size = {0};
    if (start_decoding(arena, bytes, decoder, &size)) return size;
    TIFF *file = decoder->file;
    bool is_tiled = decoder->TIFFIsTiled(file);
    uint64_t pieces = is_tiled ? decoder->TIFFNumberOfTiles(file) : size.height;
    uint64_t piece_size = is_tiled ? decoder->TIFFTileSize64(file) : decoder->TIFFScanlineSize64(file);
    size.work = MAX(size.work, MIN(pieces, INT32_MAX) * MIN(piece_size, UINT32_MAX));
    char refusal[1024]; // the size that the library asks for
    if (!decoder->TIFFRGBAImageOK(file, refusal))
        size.unsupported = "it is a TIFF of floats, or of a rare kind; save it as EXR, or with 8 or 16 bits a channel";
    return size;
}

const char *tiff_decode(Arena *arena, const PictureFile *file, Picture *picture) {
    Decoder *decoder = NEW(arena, Decoder);
    PictureSize size = {0};
    const char *cause = start_decoding(arena, file->bytes, decoder, &size);
    if (!cause) cause = picture_allocate(arena, size.width, size.height, picture);
    if (cause) return cause;
    // The library multiplies colours by alpha unless it is told that they already are.
    uint16_t extra_count = 0, *extra_kinds;
    if (decoder->TIFFGetField(decoder->file, TIFFTAG_EXTRASAMPLES, &extra_count, &extra_kinds) && extra_count == 1)
        decoder->TIFFSetField(decoder->file, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){EXTRASAMPLE_ASSOCALPHA});
    bool is_read = decoder->TIFFReadRGBAImageOriented(decoder->file, size.width, size.height, picture->pixels,
                                                      ORIENTATION_TOPLEFT, true);
    return is_read ? NULL : cause_of(arena, decoder);
}
