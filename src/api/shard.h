// What the functions that take a pn_shard share.
#pragma once

#include "api/call.h"
#include "penumbra/shard.h"

static inline bool shard_is_sound(Call *call, pn_shard shard) {
    return call_require(call, shard.index < MAX(shard.count, 1), "a shard's index must be below its count");
}
