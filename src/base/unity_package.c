// libarchive takes longer to load than a picture takes to draw, so it is loaded only for a package.
#include "base/unity_package.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/system.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <inttypes.h>

// clang-format off
#define ARCHIVE_FUNCTIONS(X) \
    X(read_new) X(read_support_filter_gzip) X(read_support_format_tar) X(read_set_read_callback) \
    X(read_set_callback_data) X(read_open1) X(read_next_header) X(read_data) X(read_free) X(entry_pathname) \
    X(entry_size) X(error_string) X(filter_bytes)
// clang-format on

// The files of one asset's folder.
typedef struct Entry {
    Str guid, pathname, asset, meta;
} Entry;

typedef struct Unpacker {
#define DECLARE(name) __typeof__ (&archive_##name)(name);
    ARCHIVE_FUNCTIONS(DECLARE)
#undef DECLARE
    struct archive *archive;
    FILE *stream;
    char block[1 << 16];
    Arena *arena, *scratch;
    Span package;
    Diags *diags;
    int64_t expanded_bytes, allowed_bytes;
    bool only_measures, is_measured;
    Map by_guid;
    LIST(Entry *) entries;
} Unpacker;

static bool load_library(Unpacker *unpacker) {
    Str cause = STR("it lacks a function");
    void *library = system_open_library(unpacker->scratch, ARCHIVE_LIBRARY, &cause);
    bool is_whole = library;
#define FIND(name)                                                                \
    unpacker->name = is_whole ? LIBRARY_FUNCTION(library, archive_##name) : NULL; \
    is_whole = unpacker->name;
    ARCHIVE_FUNCTIONS(FIND)
#undef FIND
    if (!is_whole)
        diag_report(unpacker->diags, DIAG_LIBRARY_MISSING, unpacker->package, "packages need libarchive: %s",
                    cause.data);
    return is_whole;
}

static void close_archive(void *resource) {
    Unpacker *unpacker = resource;
    unpacker->read_free(unpacker->archive);
}

static bool report_corrupt(Unpacker *unpacker) {
    if (errno == ENOMEM) out_of_memory();
    const char *cause = unpacker->error_string(unpacker->archive);
    int64_t offset = unpacker->filter_bytes(unpacker->archive, -1);
    diag_report(unpacker->diags, DIAG_BAD_PACKAGE, unpacker->package,
                "the package is cut short or corrupt near offset %" PRId64 ": %s", MAX(offset, 0),
                cause ? cause : "its data ends too soon");
    return false;
}

// Where the file "GUID/asset" and its kin are kept; NULL for any other.
static Str *place_for(Unpacker *unpacker, Str name) {
    Str guid = path_name(path_folder(name)), part = path_name(name);
    Entry *entry = map_get(&unpacker->by_guid, guid);
    if (!entry) {
        entry = NEW(unpacker->scratch, Entry);
        entry->guid = guid;
        map_set(unpacker->scratch, &unpacker->by_guid, guid, entry);
        PUSH(unpacker->scratch, unpacker->entries, entry);
    }
    if (str_is(part, "asset")) return &entry->asset;
    if (str_is(part, "asset.meta")) return &entry->meta;
    return str_is(part, "pathname") ? &entry->pathname : NULL;
}

static bool read_members(Unpacker *unpacker);

// Reads the whole package once more and keeps nothing, so that a refusal does not first take gigabytes.
static bool is_within_limit(Unpacker *unpacker) {
    Arena *scratch = arena_create(unpacker->scratch);
    Unpacker *measurer = arena_copy(scratch, unpacker, 1, sizeof *unpacker);
    measurer->scratch = scratch;
    measurer->expanded_bytes = 0;
    measurer->only_measures = unpacker->is_measured = true;
    bool is_within = read_members(measurer);
    arena_destroy(scratch);
    return is_within;
}

static bool read_member(Unpacker *unpacker, struct archive_entry *member) {
    enum { COST_OF_A_NAME = 2048, MOST_UNMEASURED_BYTES = 1 << 30 };
    const char *written = unpacker->entry_pathname(member);
    if (!written && errno == ENOMEM) out_of_memory();
    int64_t size = CLAMP(unpacker->entry_size(member), 0, LIMIT_FILE_BYTES + 1);
    unpacker->expanded_bytes += size + COST_OF_A_NAME + (int64_t)str_from(written).length;
    if (size > LIMIT_FILE_BYTES || unpacker->expanded_bytes > unpacker->allowed_bytes) {
        diag_report(unpacker->diags, DIAG_LIMIT, unpacker->package,
                    "the package expands past the limit of %" PRId64 " MiB for its size, or of 1 GiB for one file",
                    unpacker->allowed_bytes >> 20);
        return false;
    }
    if (unpacker->only_measures) return true;
    if (unpacker->expanded_bytes > MOST_UNMEASURED_BYTES && !unpacker->is_measured && !is_within_limit(unpacker))
        return false;
    Str *place = place_for(unpacker, path_join(unpacker->scratch, STR(""), str_from(written)));
    if (!place) return true;
    char *bytes = arena_buffer(unpacker->arena, size + 1, 1);
    for (int64_t have = 0, got; have < size; have += got) {
        got = unpacker->read_data(unpacker->archive, bytes + have, size - have);
        if (got <= 0) return report_corrupt(unpacker);
    }
    bytes[size] = 0;
    *place = (Str){bytes, size};
    return true;
}

static la_ssize_t read_block(struct archive *archive, void *data, const void **block) {
    (void)archive;
    Unpacker *unpacker = data;
    *block = unpacker->block;
    return (la_ssize_t)fread(unpacker->block, 1, sizeof unpacker->block, unpacker->stream);
}

static bool read_members(Unpacker *unpacker) {
    errno = 0;
    FILE *stream = unpacker->stream = system_open_stream(unpacker->scratch, unpacker->package.source->path.data);
    if (!stream && errno == ENOMEM) out_of_memory();
    if (!stream) {
        diag_report(unpacker->diags, DIAG_CANNOT_READ, unpacker->package, "cannot open the package");
        return false;
    }
    unpacker->archive = unpacker->read_new();
    if (!unpacker->archive) out_of_memory();
    arena_defer(unpacker->scratch, close_archive, unpacker);
    unpacker->read_support_filter_gzip(unpacker->archive);
    unpacker->read_support_format_tar(unpacker->archive);
    unpacker->read_set_read_callback(unpacker->archive, read_block);
    unpacker->read_set_callback_data(unpacker->archive, unpacker);
    // libarchive goes on after a failed allocation in these steps, and then crashes; archive_read_open hides them.
    if (errno == ENOMEM) out_of_memory();
    int status = unpacker->read_open1(unpacker->archive);
    for (struct archive_entry *member; status == ARCHIVE_OK || status == ARCHIVE_WARN;) {
        status = unpacker->read_next_header(unpacker->archive, &member);
        if ((status == ARCHIVE_OK || status == ARCHIVE_WARN) && !read_member(unpacker, member)) return false;
    }
    return status == ARCHIVE_EOF || report_corrupt(unpacker);
}

static void add_sources(Unpacker *unpacker, const Entry *entry, SourceList *sources) {
    Arena *arena = unpacker->arena;
    Str written = {entry->pathname.data, strcspn(entry->pathname.data, "\r\n")};
    Str name = path_join(unpacker->scratch, STR(""), written), first_name = name;
    first_name = str_take_part(&first_name, '/');
    if (!first_name.length || str_is(first_name, "..") || memchr(first_name.data, ':', first_name.length)) {
        diag_report(unpacker->diags, DIAG_PATH_OUTSIDE, unpacker->package,
                    "the path '%.*s' leads outside the package, so its file is left out", STR_ARG(written));
        return;
    }
    Str path = str_format(arena, "%s/%s", unpacker->package.source->path.data, name.data);
    // Before Unity 4 a package held no .meta files.
    Str meta = entry->meta.length ? entry->meta : str_format(arena, "guid: %.*s\n", STR_ARG(entry->guid));
    PUSH(arena, *sources, source_create(arena, path, entry->asset));
    PUSH(arena, *sources, source_create(arena, str_format(arena, "%s.meta", path.data), meta));
}

static bool report_lfs_pointer(Unpacker *unpacker) {
    enum { LARGEST_POINTER = 1024 };
    Str path = unpacker->package.source->path, bytes;
    bool is_pointer = system_file_size(path.data) <= LARGEST_POINTER &&
                      !system_read_file(unpacker->scratch, path.data, &bytes) &&
                      source_is_lfs_pointer(source_create(unpacker->scratch, path, bytes));
    if (is_pointer) diag_report_lfs_pointer(unpacker->diags, unpacker->package, path);
    return is_pointer;
}

SourceList unity_package_read(Arena *arena, Str path, Diags *diags) {
    Arena *scratch = arena_create(arena);
    Unpacker *unpacker = NEW(scratch, Unpacker);
    *unpacker = (Unpacker){.arena = arena_create(arena),
                           .scratch = scratch,
                           .package = {source_create(arena, str_copy(arena, path), STR(""))},
                           .diags = diags};
    int64_t size = (int64_t)system_file_size(unpacker->package.source->path.data);
    int64_t mebibytes = LIMIT_SMALL_PACKAGE_MEBIBYTES + (size * LIMIT_PACKAGE_RATIO >> 20);
    unpacker->allowed_bytes = MIN(mebibytes, LIMIT_PACKAGE_MEBIBYTES) << 20;
    SourceList sources = {0};
    bool is_read = !report_lfs_pointer(unpacker) && load_library(unpacker) && read_members(unpacker);
    for (size_t i = 0; is_read && i < unpacker->entries.count; i++) {
        const Entry *entry = unpacker->entries.items[i];
        if (entry->asset.data && entry->pathname.data) add_sources(unpacker, entry, &sources);
    }
    if (!is_read) arena_destroy(unpacker->arena);
    arena_destroy(scratch);
    return sources;
}
