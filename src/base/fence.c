// Grants are kept by their paths, so judging a path is one look-up for each folder above it.
#include "base/fence.h"

#include "base/map.h"
#include "base/path.h"
#include "base/system.h"

#define REMEDY "; if you trust the input, name that folder with --allow DIR"

typedef LIST(Grant) GrantList;

struct Fence {
    Arena *arena;
    const Fence *outer;
    Map by_path; // to a GrantList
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
           a->is_guessed == b->is_guessed && a->has_users_links == b->has_users_links;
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
typedef Verdict Rule(const Grant *grant, Str rest, bool is_folder);

static Verdict for_reading(const Grant *grant, Str rest, bool is_folder) {
    if (grant->is_shallow && rest.length && (is_folder || memchr(rest.data, '/', rest.length))) return OUTSIDE;
    if (grant->endings && !is_folder && !path_ends_with_any(rest, grant->endings)) return OUTSIDE;
    if (!grant->endings && !grant->gives_hidden && has_hidden_name(rest)) return HIDDEN;
    return grant->is_guessed ? GUESSED : INSIDE;
}

static Verdict for_inputs_links(const Grant *grant, Str rest, bool is_folder) {
    (void)rest, (void)is_folder;
    return grant->is_shallow || grant->has_users_links ? OUTSIDE : INSIDE;
}

static Verdict for_being_named(const Grant *grant, Str rest, bool is_folder) {
    (void)rest, (void)is_folder;
    return grant->endings ? OUTSIDE : INSIDE;
}

static Verdict for_being_allowed(const Grant *grant, Str rest, bool is_folder) {
    (void)rest, (void)is_folder;
    return grant->gives_hidden ? INSIDE : OUTSIDE;
}

// The best that any grant gives.
static Verdict judge(const Fence *fence, Rule *rule, Str real, bool is_folder) {
    Verdict best = fence->outer ? judge(fence->outer, rule, real, is_folder) : OUTSIDE;
    for (Str above = real; best != INSIDE; above = path_folder(above)) {
        const GrantList *grants = map_get(&fence->by_path, above);
        Str rest = str_slice(real, above.length, real.length);
        rest = str_slice(rest, str_starts_with(rest, "/"), rest.length);
        for (size_t i = 0; grants && i < grants->count; i++) {
            Verdict verdict = rule(&grants->items[i], rest, is_folder);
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
        // A relative path whose folders are all missing starts from ".", which is no part of its spelling.
        size_t known = start.data == path.data ? start.length : 0;
        while (known && known < path.length && path.data[known] == '/')
            known++;
        if (real.length) return path_join(arena, real, str_slice(path, known, path.length));
        // What is there and has no real path is too deep to have one.
        if (system_file_kind(str_copy(arena, start).data) != FILE_MISSING) break;
    }
    return STR("");
}

// For a path that leads to no grant that is surely the input's: whether it passes through one.
static bool leaves_by_link(const Fence *fence, Arena *arena, Str path) {
    for (Str folder = spelt_parent(path); folder.length; folder = spelt_parent(folder)) {
        Str real = system_real_path(arena, str_copy(arena, folder).data);
        if (real.length && judge(fence, for_reading, real, true) == INSIDE)
            return !path_is_under(real_destination(arena, path), real);
    }
    return false;
}

static const char *find_refusal(const Fence *fence, Arena *arena, Str path) {
    Str real = real_destination(arena, path);
    Verdict verdict =
        real.length ? judge(fence, for_reading, real, system_file_kind(real.data) == FILE_FOLDER) : OUTSIDE;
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

// Whether a link in `folder` to `real` stays under that folder, or inside one that the user named.
static bool stays_near(const Fence *fence, Str folder, Str real) {
    Str common = folder;
    while (!str_equal(real, common) && !path_is_under(real, common) && common.length > path_root_length(common))
        common = path_folder(common);
    if (!str_equal(real, common) && !path_is_under(real, common)) return false;
    return !has_hidden_name(str_slice(real, common.length, real.length)) &&
           (common.length == folder.length || judge(fence, for_being_named, common, true) == INSIDE);
}

// Whether the last name of `path` is a link that the input may have brought, and that leads where it may not.
static bool is_stray_link(const Fence *fence, Arena *arena, Str path) {
    Str folder = spelt_parent(path), real = system_real_path(arena, str_copy(arena, path).data);
    if (!folder.length || !real.length) return false;
    folder = system_real_path(arena, str_copy(arena, folder).data);
    if (str_equal_nocase(real, path_join(arena, folder, path_name(path))) || stays_near(fence, folder, real))
        return false;
    return judge(fence, for_inputs_links, folder, true) == INSIDE &&
           judge(fence, for_being_allowed, real, true) != INSIDE;
}

const char *fence_refusal_to_write(const Fence *fence, Arena *arena, Str path) {
    Arena *scratch = arena_create(arena);
    bool strays = false;
    for (; !strays && path.length > path_root_length(path); path = path_folder(path))
        strays = is_stray_link(fence, scratch, path);
    arena_destroy(scratch);
    return strays ? "a link among the input's files leads from it to another folder" REMEDY : NULL;
}
