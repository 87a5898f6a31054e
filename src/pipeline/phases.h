// The parts of a camera's work, in the order that they run.
#pragma once

typedef enum Phase {
    PHASE_START,
    PHASE_SHADOW_MAPS,
    PHASE_G_BUFFER,
    PHASE_DEPTH_TEXTURES,
    PHASE_SCREEN_SHADOWS,
    PHASE_COLOR,
    PHASE_EFFECTS,
    PHASE_COUNT
} Phase;
