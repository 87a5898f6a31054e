// The parts of the disk that may be read. Paths are judged by where they really lead, so links and ".." gain nothing.
// Any thread may ask, but none while a grant is being added.
#pragma once

#include "base/str.h"

typedef struct Grant {
    Str path;                   // real, of a folder or a file
    const char *const *endings; // of the files that it gives, up to a NULL; NULL for all files
    bool is_shallow;            // leaves out the folders in it
    bool gives_hidden;          // names that start with '.', such as .git/config, though it has no `endings`
    bool is_guessed;            // nothing says that it belongs to the input, so a link may not lead there
    bool has_users_links;       // the links in it are none of the input's, so an output may follow them anywhere
} Grant;

typedef struct Fence Fence;

// It starts with what `outer` gives, which may be NULL.
Fence *fence_create(Arena *arena, const Fence *outer);
// Only the path is copied.
void fence_add(Fence *fence, Grant grant);
// NULL, or in words why the file or folder may not be read. One that does not exist is judged by where it would be.
const char *fence_refusal(const Fence *fence, Arena *arena, Str path);
// NULL, or in words why an output may not be written there. The input may have brought a link of the output's name, so
// one that lies among its files must lead to a place under its own folder, or to one that `gives_hidden`.
const char *fence_refusal_to_write(const Fence *fence, Arena *arena, Str path);

// The real path of `path`, or the one that a new file there would have; empty if that cannot be told.
Str real_destination(Arena *arena, Str path);
