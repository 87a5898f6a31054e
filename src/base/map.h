// A hash map from byte strings to pointers; zero is the empty one. Keys are not copied, so they must outlive it.
#pragma once

#include "base/str.h"

typedef struct MapEntry {
    Str key;
    void *value; // may be NULL
    uint64_t hash;
} MapEntry;

typedef struct Map {
    MapEntry *entries; // `count` of them in the order that their keys came, and then zeros
    size_t count, room;
} Map;

// The same in every run, so it may name a file.
uint64_t hash_bytes(const void *bytes, size_t size);
// For tables. It differs from run to run, so that no file can be made of keys that collide; let no result depend on it.
uint64_t hash_key(Str key);

void *map_get(const Map *map, Str key);
void map_set(Arena *arena, Map *map, Str key, void *value);
// Where the key's value is kept, NULL at first. The address holds until another key is added.
void **map_slot(Arena *arena, Map *map, Str key);
