// Each frame is encoded on its own, so that several can be at once, and libwebpmux joins them. That library is loaded
// only when it is needed, and brings libwebp with it.
#include "assets/picture_webp.h"

#include "base/system.h"

#include <errno.h>
#include <math.h>
#include <webp/encode.h>
#include <webp/mux.h>

#define CALL(function, ...) LIBRARY_FUNCTION(library, function)(__VA_ARGS__)

// Of 9. The next takes twice as long for a few per cent.
enum { LOSSLESS_EFFORT = 1, LONGEST_FRAME_MS = (1 << 24) - 1 };

static const char *open_library(Arena *arena, void **library) {
    Str cause;
    *library = system_open_library(arena, WEBPMUX_LIBRARY, &cause);
    return *library ? NULL : str_format(arena, "WebP needs libwebpmux: %s", cause.data).data;
}

typedef struct Foreign {
    void *library;
    WebPMemoryWriter writer;
    WebPData joined;
} Foreign;

static void free_foreign(void *resource) {
    Foreign *foreign = resource;
    void *library = foreign->library;
    CALL(WebPFree, foreign->writer.mem);
    CALL(WebPFree, (void *)foreign->joined.bytes);
}

// What the library writes into it goes with the arena.
static Foreign *create_foreign(Arena *arena, void *library) {
    Foreign *foreign = NEW(arena, Foreign);
    foreign->library = library;
    arena_defer(arena, free_foreign, foreign);
    return foreign;
}

const char *webp_encode(Arena *arena, const Picture *picture, uint32_t quality, Str *bytes) {
    if (MAX(picture->width, picture->height) > WEBP_MAX_DIMENSION)
        return "a WebP picture is at most 16383 pixels a side";
    void *library;
    const char *cause = open_library(arena, &library);
    if (cause) return cause;
    WebPMemoryWriter *writer = &create_foreign(arena, library)->writer;
    WebPConfig config;
    WebPPicture frame;
    if (!CALL(WebPConfigInitInternal, &config, WEBP_PRESET_DEFAULT, (float)quality, WEBP_ENCODER_ABI_VERSION) ||
        !CALL(WebPPictureInitInternal, &frame, WEBP_ENCODER_ABI_VERSION))
        return "this libwebp is of another version";
    if (!quality) CALL(WebPConfigLosslessPreset, &config, LOSSLESS_EFFORT);
    config.exact = true;
    frame.use_argb = true;
    frame.width = (int)picture->width;
    frame.height = (int)picture->height;
    frame.writer = LIBRARY_FUNCTION(library, WebPMemoryWrite);
    frame.custom_ptr = writer;
    int stride = (int)(picture->width * picture->channels);
    errno = 0;
    bool is_encoded = (picture->channels == 4 ? CALL(WebPPictureImportRGBA, &frame, picture->pixels, stride)
                                              : CALL(WebPPictureImportRGB, &frame, picture->pixels, stride)) &&
                      CALL(WebPEncode, &config, &frame);
    CALL(WebPPictureFree, &frame);
    // Without one of its allocations, it claims success for a damaged file.
    if (errno == ENOMEM) out_of_memory();
    *bytes = (Str){(const char *)writer->mem, writer->size};
    return is_encoded ? NULL : "libwebp could not encode it";
}

// Durations are whole milliseconds, so it is each frame's end that is rounded, and the errors do not add up.
static bool push_frames(void *library, WebPMux *mux, WebpFrames frames) {
    double start = 0;
    for (size_t i = 0; i < frames.count; i++) {
        double end = start + frames.items[i].seconds * 1000;
        WebPMuxFrameInfo frame = {{(const uint8_t *)frames.items[i].bytes.data, frames.items[i].bytes.length},
                                  .duration = (int)CLAMP(round(end) - round(start), 1, LONGEST_FRAME_MS),
                                  .id = WEBP_CHUNK_ANMF,
                                  .dispose_method = WEBP_MUX_DISPOSE_NONE,
                                  .blend_method = WEBP_MUX_NO_BLEND};
        if (CALL(WebPMuxPushFrame, mux, &frame, false) != WEBP_MUX_OK) return false;
        start = end;
    }
    return true;
}

const char *webp_animate(Arena *arena, WebpFrames frames, Str *bytes) {
    void *library;
    const char *cause = open_library(arena, &library);
    if (cause) return cause;
    WebPData *joined = &create_foreign(arena, library)->joined;
    WebPMux *mux = CALL(WebPNewInternal, WEBP_MUX_ABI_VERSION);
    bool is_joined = mux && push_frames(library, mux, frames) &&
                     CALL(WebPMuxSetAnimationParams, mux, &(WebPMuxAnimParams){0}) == WEBP_MUX_OK &&
                     CALL(WebPMuxAssemble, mux, joined) == WEBP_MUX_OK;
    CALL(WebPMuxDelete, mux);
    *bytes = (Str){(const char *)joined->bytes, joined->size};
    return is_joined ? NULL : "libwebpmux could not join the frames";
}
