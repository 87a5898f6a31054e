// Drawing many files, for a gallery or for tests: the tiles that stand for them, and the studios that draw them.
#pragma once

#include "api/scene.h"
#include "base/budget.h"
#include "penumbra/shard.h"

#include <stdatomic.h>

// One picture that is to be drawn.
typedef struct Tile {
    Str path;
    Str label;     // its path within the input
    Str project;   // what its project is opened with; empty if it shares nothing with other tiles
    Str file_stem; // for pictures of it: ASCII letters, digits and "_-.", and no other tile's
    size_t number; // among the tiles of all shards

    Arena *arena; // of what its studio found
    pn_status status;
    LIST(pn_diagnostic) diagnostics;
    atomic_bool is_done;
    void *details; // of the gallery or the test
} Tile;

typedef LIST(Tile *) TileList;

// studio_tiles.c

// For each wanted file under a folder or in a package, or for the one file; sorted by label. None after a diagnostic.
// A tile outside any project has `project` empty.
TileList tiles_find(Call *call, Str input, bool (*is_wanted)(Str name), const char *wanted_words);
// Sets `number` and `file_stem`.
void tiles_number(Arena *arena, TileList tiles);

// studio_order.c

// The shard's tiles.
TileList tiles_in_drawing_order(Call *call, TileList tiles, pn_shard shard);

// studio.c

// Draws tiles one after another. Start one by setting the first five members.
typedef struct Studio {
    const pn_context *owner;
    Arena *parent;
    Account *account;
    Catalog *catalog; // of all studios, so that no scene searches its project again
    unsigned threads;

    pn_context *context; // NULL until it is needed
    pn_scene *shared;    // by the tiles of `project`
    Str project;
    pn_scene *scene; // the tile's
    Tile *tile;
} Studio;

// From now on, the diagnostics of `context` are the tile's. It must have its arena.
void studio_begin(Studio *studio, Tile *tile);
// Sets `scene`. `side` is the size of a staged picture where `desc` gives none, or 0. False if there is nothing to
// draw.
bool studio_load(Studio *studio, const pn_load_desc *desc, uint32_t side);
void studio_end(Studio *studio);
// Frees all that it has loaded and compiled. It can go on drawing.
void studio_clear(Studio *studio);

static inline void tile_note_status(Tile *tile, pn_status status) {
    tile->status = MAX(tile->status, status);
}

// studio_crew.c

typedef struct Commission {
    void (*draw)(Studio *studio, Tile *tile, void *data); // on any thread
    void (*deliver)(Tile *tile, size_t done, void *data); // on the calling one, in order, after the diagnostics
    void *data;
} Commission;

// False if the machine failed, so that some were left undrawn.
bool studios_draw(Call *call, TileList tiles, Commission commission);
// So that a fault in it is told once, and not by every tile.
bool studios_can_load(Call *call, const pn_load_desc *desc);
