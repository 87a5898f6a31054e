// Sharing work between runs that know nothing of each other. The rules of penumbra.h hold here too.
#ifndef PENUMBRA_SHARD_H
#define PENUMBRA_SHARD_H

#include "penumbra.h"

#ifdef __cplusplus
extern "C" {
#endif

// One of `count` runs, whose `index` starts at 0. A count of 0 is one run that does everything.
typedef struct pn_shard {
    uint32_t index, count;
} pn_shard;

// Its stretch of `total` items that have a fixed order. No two stretches differ by more than one item.
PN_API size_t pn_shard_start(pn_shard shard, size_t total);
// One past its last item.
PN_API size_t pn_shard_end(pn_shard shard, size_t total);

// Writes the pages of a gallery or a test report, once the folders of all its shards have been copied into `folder`.
// Shards that write to one folder need no such call: the last to finish does it.
PN_API pn_status pn_join(pn_context *context, const char *folder);

#ifdef __cplusplus
}
#endif

#endif
