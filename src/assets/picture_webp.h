// WebP out, still and animated. These return NULL, or the cause of failure in words.
#pragma once

#include "assets/picture.h"

// `quality` is from 1 to 100, or 0 for lossless. Any thread may call this.
const char *webp_encode(Arena *arena, const Picture *picture, uint32_t quality, Str *bytes);

typedef struct WebpFrame {
    Str bytes; // a whole still picture
    double seconds;
} WebpFrame;

typedef LIST(WebpFrame) WebpFrames;

// It loops for ever.
const char *webp_animate(Arena *arena, WebpFrames frames, Str *bytes);
