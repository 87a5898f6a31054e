// An entry is the code and then its checksum, which is seeded with the entry's name.
#include "device/code_cache.h"

#include "base/system.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

CodeName code_name(Str source, const char *extension) {
    XXH128_hash_t hash =
        XXH3_128bits_withSeed(source.data, source.length, XXH3_64bits(PENUMBRA_VERSION, sizeof PENUMBRA_VERSION));
    return (CodeName){hash.high64, hash.low64, extension};
}

static const char *entry_path(Arena *arena, Str folder, CodeName name) {
    return str_format(arena, "%.*s/%016llx%016llx.%s", STR_ARG(folder), (unsigned long long)name.high,
                      (unsigned long long)name.low, name.extension)
        .data;
}

Str code_cache_read_shipped(Arena *arena, Str folder, CodeName name) {
    Str entry;
    uint64_t checksum;
    if (!folder.length || system_read_file(arena, entry_path(arena, folder, name), &entry) ||
        entry.length <= sizeof checksum)
        return STR("");
    Str code = str_slice(entry, 0, entry.length - sizeof checksum);
    memcpy(&checksum, entry.data + code.length, sizeof checksum);
    return checksum == XXH3_64bits_withSeed(code.data, code.length, name.low) ? code : STR("");
}

Str code_cache_read(Arena *arena, Str folder, CodeName name) {
    // In a folder that others can write to, the entry could be swapped between this look and the reading.
    bool is_own =
        folder.length && system_file_is_own(folder.data) && system_file_is_own(entry_path(arena, folder, name));
    return is_own ? code_cache_read_shipped(arena, folder, name) : STR("");
}

void code_cache_write(Arena *arena, Str folder, CodeName name, Str code) {
    if (!folder.length || !code.length || system_make_folders(arena, folder.data) || !system_file_is_own(folder.data))
        return;
    uint64_t checksum = XXH3_64bits_withSeed(code.data, code.length, name.low);
    Text entry = {.arena = arena};
    text_append(&entry, code);
    text_append(&entry, (Str){(const char *)&checksum, sizeof checksum});
    system_replace_file(arena, entry_path(arena, folder, name), text_str(&entry));
}
