#include "base/fence.h"

#include "base/map.h"
#include "base/path.h"
#include "base/system.h"

#define REMEDY "; if you trust the input, name that folder with --allow DIR"

typedef LIST(Grant) GrantList;

struct Fence {
    Arena *arena;
    const Fence *outer;
    Map by_path; // to an GrantList
};

// From the worst to the best.
typedef enum Verdict { OUTSIDE, HIDDEN, GUESSED, INSIDE } Verdict;

Fence *fence_create(Arena *arena, const Fence *outer) {
    Fence *fence = NEW(arena, Fence);
    *fence = (Fence){arena_create(arena), outer};
    return fence;
}

static bool is_alike(const Grant *a, const Grant *b) {
    return a->endings == b->endings && a->is_shallow == b->is_shallow && a->gives_hidden == b->gives_hidden &&
           a->is_guessed == b->is_guessed;
}

void fence_add(Fence *fence, Grant grant) {
    if (!grant.path.length) return;
    GrantList *grants = map_get(&fence->by_path, grant.path);
    for (size_t i = 0; grants && i < grants->count; i++)
        if (is_alike(&grants->items[i], &grant)) return;
    grant.path = str_copy(fence->arena, grant.path);
    if (!grants) {
        grants = NEW(fence->arena, GrantList);
        map_set(fence->arena, &fence->by_path, grant.path, grants);
    }
    PUSH(fence->arena, *grants, grant);
}

static bool has_hidden_name(Str relative) {
    while (relative.length)
        if (str_starts_with(str_take_part(&relative, '/'), ".")) return true;
    return false;
}

// `rest` leads from the grant to the file or folder.
static Verdict judge_in(const Grant *grant, Str rest, bool is_folder) {
    if (grant->is_shallow && rest.length && (is_folder || memchr(rest.data, '/', rest.length))) return OUTSIDE;
    if (grant->endings && !is_folder && !path_ends_with_any(rest, grant->endings)) return OUTSIDE;
    if (!grant->endings && !grant->gives_hidden && has_hidden_name(rest)) return HIDDEN;
    return grant->is_guessed ? GUESSED : INSIDE;
}

static Verdict judge(const Fence *fence, Str real, bool is_folder) {
    Verdict best = fence->outer ? judge(fence->outer, real, is_folder) : OUTSIDE;
    for (Str above = real; best != INSIDE; above = path_folder(above)) {
        const GrantList *grants = map_get(&fence->by_path, above);
        Str rest = str_slice(real, above.length, real.length);
        rest = str_slice(rest, str_starts_with(rest, "/"), rest.length);
        for (size_t i = 0; grants && i < grants->count; i++) {
            Verdict verdict = judge_in(&grants->items[i], rest, is_folder);
            best = MAX(best, verdict);
        }
        if (path_folder(above).length == above.length) break;
    }
    return best;
}

// The folder above `path` by its spelling alone; empty where the spelling tells no more.
static Str spelt_parent(Str path) {
    Str name = path_name(path), folder = path_folder(path);
    if (str_is(name, "..") || str_is(name, ".") || folder.length == path.length) return STR("");
    return folder.length ? folder : STR(".");
}

Str real_destination(Arena *arena, Str path) {
    for (Str start = path; start.length; start = spelt_parent(start)) {
        Str real = system_real_path(arena, str_copy(arena, start).data);
        if (real.length && start.length == path.length && start.data == path.data) return real;
        if (real.length)
            return path_join(arena, real,
                             start.data == path.data ? str_slice(path, start.length + 1, path.length) : path);
        // What is there and has no real path is too deep to have one.
        if (system_file_kind(str_copy(arena, start).data) != FILE_MISSING) break;
    }
    return STR("");
}

// For a path that leads to no grant that is surely the input's: whether it passes through one.
static bool leaves_by_link(const Fence *fence, Arena *arena, Str path) {
    for (Str folder = spelt_parent(path); folder.length; folder = spelt_parent(folder)) {
        Str real = system_real_path(arena, str_copy(arena, folder).data);
        if (real.length && judge(fence, real, true) == INSIDE)
            return !path_is_under(real_destination(arena, path), real);
    }
    return false;
}

static const char *find_refusal(const Fence *fence, Arena *arena, Str path) {
    Str real = real_destination(arena, path);
    Verdict verdict = real.length ? judge(fence, real, system_file_kind(real.data) == FILE_FOLDER) : OUTSIDE;
    if (verdict == INSIDE) return NULL;
    if (verdict == HIDDEN) return "it is a hidden file, or in a hidden folder" REMEDY;
    if (leaves_by_link(fence, arena, path)) return "a link leads from it to a folder that was not named" REMEDY;
    return verdict == GUESSED ? NULL : "it is in a folder that was not named" REMEDY;
}

const char *fence_refusal(const Fence *fence, Arena *arena, Str path) {
    Arena *scratch = arena_create(arena);
    const char *refusal = find_refusal(fence, scratch, path);
    arena_destroy(scratch);
    return refusal;
}
