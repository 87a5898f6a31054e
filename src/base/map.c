// The entries lie in the order that they were added, and a table of their numbers follows them in the same block. So
// the hash, which changes from run to run, never shows in the order.
#include "base/map.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_ROOM = 8, SLOTS_PER_ENTRY = 2 };

typedef uint32_t Slot; // an entry's number from 1, or 0 where it is free

uint64_t hash_bytes(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

uint64_t hash_key(Str key) {
    // The system loads each run at another address.
    static const char landmark = 0;
    return XXH3_64bits_withSeed(key.data, key.length, (uintptr_t)&landmark * 0x9E3779B97F4A7C15u);
}

// The key's slot, or the free one where it belongs.
static Slot *find(const Map *map, Str key, uint64_t hash) {
    Slot *slots = (Slot *)(map->entries + map->room);
    for (size_t i = hash;; i++) {
        Slot *slot = &slots[i & (map->room * SLOTS_PER_ENTRY - 1)];
        if (!*slot) return slot;
        const MapEntry *entry = &map->entries[*slot - 1];
        if (entry->hash == hash && str_equal(entry->key, key)) return slot;
    }
}

void *map_get(const Map *map, Str key) {
    Slot slot = map->room ? *find(map, key, hash_key(key)) : 0;
    return slot ? map->entries[slot - 1].value : NULL;
}

static void add(Map *map, Slot *free_slot, MapEntry entry) {
    map->entries[map->count++] = entry;
    *free_slot = map->count;
}

static void grow(Arena *arena, Map *map) {
    Map larger = {.room = MAX(map->room * 2, FIRST_ROOM)};
    if (larger.room > UINT32_MAX) out_of_memory();
    larger.entries = arena_alloc(arena, larger.room, sizeof(MapEntry) + SLOTS_PER_ENTRY * sizeof(Slot));
    for (size_t i = 0; i < map->count; i++)
        add(&larger, find(&larger, map->entries[i].key, map->entries[i].hash), map->entries[i]);
    *map = larger;
}

void **map_slot(Arena *arena, Map *map, Str key) {
    uint64_t hash = hash_key(key);
    Slot *slot = map->room ? find(map, key, hash) : NULL;
    if (!slot || (!*slot && map->count == map->room)) {
        grow(arena, map);
        slot = find(map, key, hash);
    }
    if (!*slot) add(map, slot, (MapEntry){.key = key, .hash = hash});
    return &map->entries[*slot - 1].value;
}

void map_set(Arena *arena, Map *map, Str key, void *value) {
    *map_slot(arena, map, key) = value;
}
