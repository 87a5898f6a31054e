// The C# files that the host may read, and its messages about them.
#include "scripts/run.h"

#include "base/path.h"

static Files *files_of(const Run *run) {
    return project_files(run->assets->compiler->project);
}

uint32_t source_number(Run *run, Str path) {
    StrList *sources = run->sources;
    const char *cause;
    if (!files_read(files_of(run), path, &cause)) {
        diag_report(run->diags, DIAG_MISSING_ASSET, (Span){0}, "cannot read the script '%.*s': %s", STR_ARG(path),
                    cause);
        return 0;
    }
    for (size_t i = 0; i < sources->count; i++)
        if (str_equal(sources->items[i], path)) return i + 1;
    PUSH(run->assets->arena, *sources, str_copy(run->assets->arena, path));
    return sources->count;
}

static const Source *read_source(Run *run, uint32_t number) {
    const char *cause;
    return number && number <= run->sources->count ? files_read(files_of(run), run->sources->items[number - 1], &cause)
                                                   : NULL;
}

Span source_place(Run *run, uint32_t number, uint32_t line, uint32_t column) {
    const Source *source = read_source(run, number);
    if (!source || !line) return (Span){source};
    Str rest = source->text, text = {0};
    for (; line && rest.length; line--)
        text = str_take_part(&rest, '\n');
    if (!column || column > text.length) text = str_trim(text);
    if (!text.length) return (Span){source};
    size_t start = 0;
    for (; column > 1 && start + 1 < text.length; start++)
        column -= (text.data[start + 1] & 0xC0) != 0x80;
    return (Span){source, text.data + start - source->text.data, column ? 1 : text.length};
}

typedef struct Search {
    Run *run;
    Map seen; // real paths, of folders and files
    StrList found;
} Search;

static bool is_new(Search *search, Str path) {
    Arena *arena = search->run->scratch;
    Str real = system_real_path(arena, path.length ? path.data : ".");
    void **seen = map_slot(arena, &search->seen, real.length ? real : path);
    bool was_seen = *seen;
    *seen = search;
    return !was_seen;
}

// Unity leaves these out of a game.
static bool is_left_out(Str name) {
    return str_is_nocase(name, "Editor") || str_starts_with(name, ".") || str_ends_with_nocase(name, "~");
}

static void offer_file(Search *search, Str path) {
    if (str_ends_with_nocase(path, ".cs") && is_new(search, path)) PUSH(search->run->scratch, search->found, path);
}

static void search_folder(Search *search, Str folder, int levels) {
    Arena *arena = search->run->scratch;
    if (!is_new(search, folder)) return;
    StrList names = system_list_folder(arena, folder.length ? folder.data : ".");
    for (size_t i = 0; i < names.count; i++) {
        if (is_left_out(names.items[i]) || str_ends_with_nocase(names.items[i], ".meta")) continue;
        Str path = path_join(arena, folder, names.items[i]);
        offer_file(search, path);
        if (levels && system_file_kind(path.data) == FILE_FOLDER) search_folder(search, path, levels - 1);
    }
}

static void search_package(Search *search, Str package) {
    SourceList files = files_open_package(files_of(search->run), package, NULL);
    for (size_t i = 0; i < files.count; i++)
        if (!strstr(files.items[i]->path.data + package.length, "/Editor/")) offer_file(search, files.items[i]->path);
}

// All of the package that holds it, or else those beside it.
static void search_near(Search *search, Str script) {
    Arena *arena = search->run->scratch;
    void **was_searched = map_slot(arena, &search->seen, str_format(arena, "near %.*s", STR_ARG(path_folder(script))));
    if (*was_searched) return;
    *was_searched = search;
    Str root = project_root(search->run->assets->compiler->project);
    for (Str folder = path_folder(script); root.length && folder.length > 1 && path_is_under(folder, root);
         folder = path_folder(folder))
        if (system_file_kind(path_join(arena, folder, STR("package.json")).data) == FILE_REGULAR)
            search_folder(search, str_copy(arena, folder), LIMIT_INCLUDE_DEPTH);
    search_folder(search, str_copy(arena, path_folder(script)), 0);
}

// Those of the project, and those near each script.
void command_list_sources(Run *run, Message *in, Text *out) {
    (void)in;
    Search search = {run};
    StrList *sources = run->sources;
    for (size_t i = 0; i < sources->count; i++)
        is_new(&search, sources->items[i]);
    Str root = project_root(run->assets->compiler->project);
    if (files_package_of(root).length)
        search_package(&search, root);
    else if (root.length)
        search_folder(&search, path_join(run->scratch, root, STR("Assets")), LIMIT_INCLUDE_DEPTH);
    for (size_t i = 0; i < run->assets->scripts.count; i++)
        search_near(&search, run->assets->scripts.items[i].path);
    for (size_t i = 0; i < search.found.count; i++)
        PUSH(run->assets->arena, *sources, str_copy(run->assets->arena, search.found.items[i]));
    put_number(out, sources->count);
    for (size_t i = 0; i < sources->count; i++)
        put_block(out, sources->items[i]);
}

void command_read_source(Run *run, Message *in, Text *out) {
    const Source *source = read_source(run, take_number(in));
    put_block(out, source ? source->text : STR(""));
}

// Control characters could drive the user's terminal.
static Str printable(Arena *arena, Str text) {
    enum { MOST_BYTES = 1000, DELETE = 0x7f };
    size_t length = MIN(text.length, MOST_BYTES);
    while (length && length < text.length && (text.data[length] & 0xC0) == 0x80)
        length--;
    Str copy = str_copy(arena, str_slice(text, 0, length));
    for (char *at = (char *)copy.data; at < copy.data + length; at++)
        if ((unsigned char)*at < ' ' || *at == DELETE) *at = ' ';
    return copy;
}

void command_report(Run *run, Message *in, Text *out) {
    (void)out;
    static const DiagCode codes[] = {DIAG_SCRIPT_LOG,  DIAG_SCRIPT_COMPILE, DIAG_SCRIPT_EXCEPTION,
                                     DIAG_UNSUPPORTED, DIAG_BAD_VALUE,      DIAG_NO_MONO};
    DiagCode code = codes[take_choice(in, COUNT_OF(codes))];
    uint32_t source = take_number(in), line = take_number(in), column = take_number(in);
    uint32_t value = take_choice(in, run->values.count + 1);
    Str text = printable(run->scratch, take_block(in));
    if (in->is_bad) return;
    Span span = value ? run->values.items[value - 1].node->span : source_place(run, source, line, column);
    diag_report(run->diags, code, span, "%s", text.data);
}
