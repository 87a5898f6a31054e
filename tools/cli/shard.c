// --shard I/N: one of N runs whose results together are those of a single run.
#include "cli.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_SHARDS = 1000000 };

pn_shard read_shard(Arguments *arguments) {
    const char *text = option_text(arguments, OPTION_SHARD);
    if (!text) return (pn_shard){0, 1};
    char *end;
    long number = strtol(text, &end, 10), count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (!*end && number >= 1 && number <= count && count <= MOST_SHARDS) return (pn_shard){number - 1, count};
    option_error(arguments, OPTION_SHARD, text, "I/N with I from 1 to N, such as 1/4");
    return (pn_shard){0, 1};
}

void print_report_place(const char *folder, pn_shard shard) {
    fprintf(stderr, shard.count > 1 ? "Wrote this shard's part of %s/index.html\n" : "Wrote %s/index.html\n", folder);
}
