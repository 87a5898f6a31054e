// The index has a record of each folder and each file, with the stamp that it had. A search looks at every stamp, and
// lists or reads only what has changed. The cache file is the records' fields, each ended by a NUL.
#include "project/file_index.h"

#include "base/limits.h"
#include "base/map.h"
#include "base/path.h"
#include "base/threads.h"
#include "project/guid.h"
#include "project/survey.h"

#include <inttypes.h>
#include <stdatomic.h>

#define CACHE_MARK "index 1"

typedef struct Record {
    Str path;  // within the indexed folder
    Str stamp; // empty where a later change might not show in it
    Str key;   // for a folder, the names to visit, with '/' after each
} Record;

typedef LIST(Record) RecordList;

struct FileIndex {
    Files *files;
    Str cache_folder;
    IndexedFolder folder;
    IndexKind kind;

    Mutex *mutex; // over the making of each part below, which then never changes
    Arena *arena;

    bool is_loaded;
    Str cache_path, cached_bytes;
    RecordList cached;
    Map cached_by_key;

    atomic_bool is_searched;
    Str refused_folder;
    IndexedFiles all;
    Map by_key; // in lower case

    Map by_name; // likewise
};

FileIndex *file_index_create(Arena *arena, Files *files, Str cache_folder, IndexedFolder folder, IndexKind kind) {
    FileIndex *index = NEW(arena, FileIndex);
    *index = (FileIndex){files, cache_folder, folder, kind, mutex_create(arena), arena_create(arena)};
    return index;
}

static bool is_wanted(const FileIndex *index, Str name) {
    return str_ends_with_nocase(name, index->kind == INDEX_GUIDS ? ".meta" : ".shader");
}

static Str key_of_text(const FileIndex *index, Arena *arena, Str text) {
    Guid guid = index->kind == INDEX_GUIDS ? guid_of_meta(text) : (Guid){0};
    Str key = index->kind == INDEX_GUIDS ? str_from(guid.digits) : shaderlab_declared_name(text);
    return str_copy(arena, (Str){key.data, strnlen(key.data, key.length)});
}

// A GUID tells nothing of the file that it is in, so the many .meta files are spared the question.
static bool is_refused(const FileIndex *index, Str path) {
    return index->kind != INDEX_GUIDS && files_refusal(index->files, path);
}

static Str key_of_file(const FileIndex *index, Arena *arena, Str path) {
    // A GUID is on the second line, and a shader's name follows at most its licence. Many links may lead to a huge
    // file.
    enum { META_START = 16 << 10, SHADER_START = 1 << 20 };
    Arena *scratch = arena_create(arena);
    Str bytes, key = STR("");
    if (!system_read_start(scratch, path.data, index->kind == INDEX_GUIDS ? META_START : SHADER_START, &bytes))
        key = key_of_text(index, arena, source_create(scratch, path, bytes)->text);
    arena_destroy(scratch);
    return key;
}

static Str full_path(const FileIndex *index, Arena *arena, Str relative) {
    if (!relative.length) return str_copy(arena, index->folder.path);
    return path_join(arena, str_is(index->folder.path, ".") ? STR("") : index->folder.path, relative);
}

static void load_cache_locked(void *argument) {
    FileIndex *index = argument;
    if (index->is_loaded) return;
    index->is_loaded = true;
    Str real = system_real_path(index->arena, full_path(index, index->arena, STR("")).data);
    if (!index->cache_folder.length || index->folder.is_shallow || system_file_kind(real.data) != FILE_FOLDER) return;
    index->cache_path = str_format(index->arena, "%.*s/projects/%016" PRIx64 "-%d", STR_ARG(index->cache_folder),
                                   hash_bytes(real.data, real.length), index->kind);
    if (system_read_file(index->arena, index->cache_path.data, &index->cached_bytes)) return;
    Str rest = index->cached_bytes, mark = str_take_part(&rest, 0), checksum = str_take_part(&rest, 0);
    Str expected = str_format(index->arena, "%016" PRIx64, hash_bytes(rest.data, rest.length));
    while (rest.length && str_is(mark, CACHE_MARK) && str_equal(checksum, expected)) {
        Record *record = PUSH(index->arena, index->cached, (Record){str_take_part(&rest, 0)});
        record->stamp = str_take_part(&rest, 0);
        record->key = str_take_part(&rest, 0);
    }
    for (size_t i = index->cached.count; i--;)
        map_set(index->arena, &index->cached_by_key, index->cached.items[i].key, &index->cached.items[i]);
}

// A cache that cannot be written only makes the next run slower.
static void save_cache(const FileIndex *index, Arena *scratch, Str records) {
    Text file = {.arena = scratch};
    text_printf(&file, CACHE_MARK "%c%016" PRIx64 "%c", 0, hash_bytes(records.data, records.length), 0);
    text_append(&file, records);
    if (!index->cache_path.length || str_equal(text_str(&file), index->cached_bytes)) return;
    if (!system_make_folders(scratch, str_copy(scratch, path_folder(index->cache_path)).data))
        system_replace_file(scratch, index->cache_path.data, text_str(&file));
}

// A .meta file may outlive its asset.
static bool is_in_force(const FileIndex *index, Arena *arena, Str path) {
    return index->kind != INDEX_GUIDS || files_find(index->files, arena, asset_of_meta(path)).length;
}

Str file_index_recall(FileIndex *index, Arena *arena, Str key) {
    if (index->is_searched) return file_index_find(index, key);
    mutex_run(index->mutex, load_cache_locked, index);
    const Record *record = map_get(&index->cached_by_key, key);
    if (!record || !is_wanted(index, record->path)) return STR("");
    Str path = full_path(index, arena, record->path);
    return str_equal(key_of_file(index, arena, path), key) && is_in_force(index, arena, path) ? path : STR("");
}

typedef struct Search {
    FileIndex *index;
    Arena *arena;
    Map cached_by_path, entered;
    Text records;
} Search;

static Str list_names(const Search *search, Str folder) {
    Text wanted = {.arena = search->arena};
    StrList names = system_list_folder(search->arena, folder.data);
    for (size_t i = 0; i < names.count; i++) {
        Str name = names.items[i];
        if (str_starts_with(name, ".") || survey_is_unreachable(name)) continue;
        if (is_wanted(search->index, name) ||
            (!search->index->folder.is_shallow && !str_ends_with_nocase(name, ".meta") &&
             system_file_kind(path_join(search->arena, folder, name).data) != FILE_REGULAR))
            text_printf(&wanted, "%s/", name.data);
    }
    return text_str(&wanted);
}

static void add_file(FileIndex *index, Str key, Str path) {
    if (key.length) PUSH(index->arena, index->all, (IndexedFile){key, path});
}

// Links may lead to a folder again.
static bool enters(Search *search, Str folder) {
    void **entered = map_slot(search->arena, &search->entered, system_real_path(search->arena, folder.data));
    bool is_new = !*entered;
    *entered = search;
    FileIndex *index = search->index;
    if (!is_new || !files_refusal(index->files, folder)) return is_new;
    if (!index->refused_folder.length) index->refused_folder = str_copy(index->arena, folder);
    return false;
}

static void visit(Search *search, Str relative, unsigned depth) {
    FileIndex *index = search->index;
    Str path = full_path(index, search->arena, relative), stamp;
    FileKind kind = system_file_stamp(search->arena, path.data, &stamp);
    if (kind == FILE_FOLDER ? depth > LIMIT_NESTING || !enters(search, path) : !is_wanted(index, relative)) return;
    if (kind != FILE_FOLDER && is_refused(index, path)) return;
    const Record *cached = map_get(&search->cached_by_path, relative);
    Str key = cached && stamp.length && str_equal(cached->stamp, stamp) ? cached->key
              : kind == FILE_FOLDER                                     ? list_names(search, path)
                                                                        : key_of_file(index, index->arena, path);
    text_printf(&search->records, "%s%c%s%c%.*s%c", relative.data, 0, stamp.data, 0, STR_ARG(key), 0);
    if (kind != FILE_FOLDER) add_file(index, key, str_copy(index->arena, path));
    while (kind == FILE_FOLDER && key.length)
        visit(search, path_join(search->arena, relative, str_take_part(&key, '/')), depth + 1);
}

static void search_disk(FileIndex *index) {
    load_cache_locked(index);
    Arena *scratch = arena_create(index->arena);
    Search search = {index, scratch, .records.arena = scratch};
    for (size_t i = 0; i < index->cached.count; i++)
        map_set(scratch, &search.cached_by_path, index->cached.items[i].path, &index->cached.items[i]);
    visit(&search, STR(""), 0);
    save_cache(index, scratch, text_str(&search.records));
    arena_destroy(scratch);
}

static void search_package(FileIndex *index) {
    SourceList sources = files_open_package(index->files, index->folder.path, NULL);
    for (size_t i = 0; i < sources.count; i++)
        if (is_wanted(index, sources.items[i]->path))
            add_file(index, key_of_text(index, index->arena, sources.items[i]->text), sources.items[i]->path);
}

static void search_locked(void *argument) {
    FileIndex *index = argument;
    if (index->is_searched) return;
    if (files_package_of(index->folder.path).length)
        search_package(index);
    else
        search_disk(index);
    for (size_t i = 0; i < index->all.count; i++) {
        IndexedFile *file = &index->all.items[i];
        void **slot = map_slot(index->arena, &index->by_key, str_lower(index->arena, file->key));
        if (!*slot || !is_in_force(index, index->arena, ((IndexedFile *)*slot)->path)) *slot = file;
    }
    index->is_searched = true;
}

IndexedFiles file_index_all(FileIndex *index) {
    if (!index->is_searched) mutex_run(index->mutex, search_locked, index);
    return index->all;
}

Str file_index_find(FileIndex *index, Str key) {
    file_index_all(index);
    const IndexedFile *file = map_get(&index->by_key, key);
    return file ? file->path : STR("");
}

static void map_names_locked(void *argument) {
    FileIndex *index = argument;
    if (index->by_name.count) return;
    Map by_name = {0};
    for (size_t i = index->all.count; i--;)
        map_set(index->arena, &by_name, str_lower(index->arena, path_name(index->all.items[i].path)),
                &index->all.items[i]);
    index->by_name = by_name;
}

static Str first_ending_with(IndexedFiles files, Str tail) {
    for (size_t i = 0; i < files.count; i++)
        if (str_ends_with_nocase(files.items[i].path, tail.data)) return files.items[i].path;
    return STR("");
}

Str file_index_find_named(FileIndex *index, Str name) {
    if (!file_index_all(index).count) return STR("");
    if (str_starts_with(name, "/")) return first_ending_with(index->all, name);
    mutex_run(index->mutex, map_names_locked, index);
    const IndexedFile *file = map_get(&index->by_name, name);
    return file ? file->path : STR("");
}

Str file_index_refused_folder(const FileIndex *index) {
    return index->is_searched ? index->refused_folder : STR("");
}

bool file_index_is_outdated(const FileIndex *index, Arena *scratch) {
    if (!index->is_searched) return false;
    IndexedFiles now =
        file_index_all(file_index_create(scratch, index->files, index->cache_folder, index->folder, index->kind));
    bool differs = now.count != index->all.count;
    for (size_t i = 0; i < now.count && !differs; i++)
        differs = !str_equal(now.items[i].key, index->all.items[i].key) ||
                  !str_equal(now.items[i].path, index->all.items[i].path);
    return differs;
}
