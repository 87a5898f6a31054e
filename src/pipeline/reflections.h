// Which reflection probes an object shows, and how they are blended.
#pragma once

#include "pipeline/recorder.h"

typedef struct PlacedProbe {
    const ReflectionProbe *probe;
    Bounds box;
    ProbeUniforms uniforms;
} PlacedProbe;

typedef struct Reflector {
    Recorder *recorder;
    LIST(PlacedProbe) probes; // the most important first, and among equals the smallest
    BoxTree *boxes;
    ReflectionUniforms sky, latest;
} Reflector;

Reflector *reflector_create(Recorder *recorder);
// Lasts until the next call.
const ReflectionUniforms *reflections_at(Reflector *reflector, const Object *object, const Bounds *bounds);
// With its box grown to hold `bounds`.
ProbeUniforms probe_around(const PlacedProbe *placed, const Bounds *bounds);

static inline bool probe_is_on(const ReflectionProbe *probe) {
    return !probe->is_disabled && node_is_shown(probe->node);
}
