// Values that change with time. A curve holds the keys, and a track says what in the scene follows them.
#pragma once

#include "scene/light.h"
#include "scene/material.h"

typedef enum Interpolation {
    INTERPOLATION_LINEAR,
    INTERPOLATION_SMOOTH, // at rest at both ends, and never beyond the keys on either side
    INTERPOLATION_STEP,
} Interpolation;

typedef enum Looping { LOOPING_NONE, LOOPING_REPEAT, LOOPING_PING_PONG } Looping;

typedef struct Curve {
    uint32_t key_count, width; // at least one key, of `width` numbers
    const float *times;        // in seconds, rising
    const float *values;       // key after key
    Interpolation interpolation;
    Looping looping; // between the first key and the last
} Curve;

void curve_evaluate(const Curve *curve, double time, float *numbers);

typedef enum TrackKind {
    TRACK_NUMBERS,    // floats that stay where they are, such as a node's position
    TRACK_EULER,      // a rotation, from three angles
    TRACK_QUATERNION, // a rotation, from four numbers; each key lies on the same side as the one before
    TRACK_SWITCH,     // on from 0.5
    TRACK_SETTING,    // for as long as it `is_keyed`
    TRACK_LIGHT,      // floats of a light, which moves in memory as lights are added
} TrackKind;

typedef struct Track {
    const Curve *curve;
    TrackKind kind;
    union {
        float *numbers;
        Quaternion *rotation;
        bool *is_on;
        Setting *setting;
        struct {
            uint32_t index, offset; // among the lights, and in bytes
        } light;
    };
} Track;

typedef LIST(Track) TrackList;

void tracks_play(TrackList tracks, double time, Light *lights);
// Leaves those numbers alone from now on.
void tracks_drop(TrackList *tracks, const float *numbers);
