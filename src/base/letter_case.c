// Every `#include "UnityCG.cginc"` is first looked for in vain beside its shader, so a folder's names are kept for as
// long as its stamp stays the same.
#include "base/letter_case.h"

#include "base/map.h"
#include "base/path.h"
#include "base/system.h"
#include "base/threads.h"

typedef struct Listing {
    Arena *arena;
    Str stamp;
    Map names; // from each in lower case to its spelling on disk
} Listing;

struct CaseFinder {
    Mutex *mutex; // over all that follows
    Arena *arena;
    Map listings; // by folder
};

// The arguments and the result of a look into a folder, under the lock.
typedef struct Look {
    CaseFinder *finder;
    Str folder, stamp, lower_case_name;
    char *spelling; // is overwritten with the name on disk
    bool is_found;
} Look;

CaseFinder *case_finder_create(Arena *arena) {
    CaseFinder *finder = NEW(arena, CaseFinder);
    *finder = (CaseFinder){mutex_create(arena), arena_create(arena)};
    return finder;
}

static void list_anew(Listing *listing, const Look *look) {
    Arena *arena = listing->arena;
    arena_reset(arena);
    *listing = (Listing){arena};
    StrList names = system_list_folder(arena, look->folder.data);
    for (size_t i = names.count; i--;)
        map_set(arena, &listing->names, str_lower(arena, names.items[i]), &names.items[i]);
    listing->stamp = str_copy(arena, look->stamp);
}

static void look_locked(void *argument) {
    Look *look = argument;
    CaseFinder *finder = look->finder;
    Listing *listing = map_get(&finder->listings, look->folder);
    if (!listing) {
        listing = NEW(finder->arena, Listing);
        listing->arena = arena_create(finder->arena);
        map_set(finder->arena, &finder->listings, str_copy(finder->arena, look->folder), listing);
    }
    if (!look->stamp.length || !str_equal(look->stamp, listing->stamp)) list_anew(listing, look);
    const Str *name = map_get(&listing->names, look->lower_case_name);
    look->is_found = name;
    if (name) memcpy(look->spelling, name->data, name->length);
}

// Changes the letters of `path` to those on disk, from the first name that needs it. False if nothing has that path.
static bool respell(CaseFinder *finder, Arena *arena, Str path) {
    if (system_file_kind(str_copy(arena, path).data) != FILE_MISSING) return true;
    Str folder = path_folder(path), name = path_name(path);
    if (folder.length >= path.length || (folder.length && !respell(finder, arena, folder))) return false;
    Look look = {finder, folder.length ? str_copy(arena, folder) : STR("."), .lower_case_name = str_lower(arena, name),
                 .spelling = (char *)name.data};
    if (system_file_stamp(arena, look.folder.data, &look.stamp) == FILE_FOLDER)
        mutex_run(finder->mutex, look_locked, &look);
    return look.is_found;
}

Str find_file_in_any_case(CaseFinder *finder, Arena *arena, Str path) {
    path = str_copy(arena, path);
    Arena *scratch = arena_create(arena);
    bool is_file = respell(finder, scratch, path) && system_file_kind(path.data) != FILE_FOLDER;
    arena_destroy(scratch);
    return is_file ? system_true_spelling(arena, path) : STR("");
}
