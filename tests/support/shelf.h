// Assets whose files a test holds in memory.
#pragma once

#include "assets/model_assets.h"
#include "support/program.h"

typedef struct Shelf {
    Assets assets;
    Files *files;
    Diags diags;
} Shelf;

Shelf *shelf_with(Arena *arena, const char *path, Str bytes);
void shelf_add(Shelf *shelf, const char *path, const char *text);
const char *shelf_messages(const Shelf *shelf);
// NULL exactly when there is an error.
const Mesh *try_mesh(Shelf *shelf, const char *name);
// There must be no message.
const Mesh *good_mesh(Shelf *shelf, const char *name);

void assert_near(Vec3 found, Vec3 wanted);
// With the first `old`, which must be there, replaced.
Str replaced(Arena *arena, Str text, const char *old, const char *new);
