// A pass's render state, from the numbers of Unity's enums to the device's terms.
#pragma once

#include "pipeline/bindings.h"

// For an object that is not mirrored, in one target that is upside down and whose depth is reversed.
DrawState render_state_resolve(const RenderState *state, const Scope *scope, size_t target_count, Diags *diags);
