// --shard I/N: one of N runs whose results together are those of a single run.
#include "cli.h"

#include <stdlib.h>

enum { MOST_SHARDS = 1000000 };

Shard read_shard(Arguments *arguments) {
    const char *text = option_text(arguments, OPTION_SHARD);
    if (!text) return (Shard){0, 1};
    char *end;
    long number = strtol(text, &end, 10), count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (!*end && number >= 1 && number <= count && count <= MOST_SHARDS) return (Shard){number - 1, count};
    option_error(arguments, OPTION_SHARD, text, "I/N with I from 1 to N, such as 1/4");
    return (Shard){0, 1};
}

size_t shard_start(Shard shard, size_t total) {
    return (shard.index * total + shard.count - 1) / shard.count;
}

size_t shard_end(Shard shard, size_t total) {
    return shard_start((Shard){shard.index + 1, shard.count}, total);
}
