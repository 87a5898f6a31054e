// Light probes: harmonics at points in space, and between them over tetrahedra.
#pragma once

#include "scene/light.h"

// Copies neither array.
LightProbes light_probes_create(Arena *arena, const Vec3 *positions, const Harmonics *harmonics, size_t count);
// How many could not be joined within LIMIT_PROBE_CELLS, and so light nothing.
size_t light_probes_left_out(const LightProbes *probes);
// There is at least one probe. Outside their hull, the light is that of the hull's nearest point.
Harmonics light_probes_at(const LightProbes *probes, Vec3 point);
