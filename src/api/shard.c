// Even stretches of a list.
#include "api/shard.h"

size_t pn_shard_start(pn_shard shard, size_t total) {
    uint64_t count = MAX(shard.count, 1);
    return (shard.index * (uint64_t)total + count - 1) / count;
}

size_t pn_shard_end(pn_shard shard, size_t total) {
    return pn_shard_start((pn_shard){shard.index + 1, shard.count}, total);
}
