// The include files that all runs in a project share: where each name leads, and each file's lexed text.
#include "base/path.h"
#include "base/threads.h"
#include "hlsl/preprocessor.h"

struct Headers {
    Arena *arena;
    Mutex *mutex;
    Project *project;
    Map by_request; // the including file, the shader's folder and the name, to a Header
    Map by_path;
    Mutex *large_run; // over what follows
    Map oversized;    // the paths of shaders that a run was refused in
    Arena *oversized_arena;
};

typedef struct Header {
    const Source *source;
    const LexedText *text;
    const char *cause; // why a file that exists has no source
} Header;

typedef struct Request {
    Headers *headers;
    Arena *scratch;
    Str key, name;
    const Source *includer, *shader;
    const Header *header;
} Request;

Headers *headers_create(Arena *arena, Project *project) {
    Headers *headers = NEW(arena, Headers);
    *headers = (Headers){.arena = arena_create(arena),
                         .mutex = mutex_create(arena),
                         .project = project,
                         .large_run = mutex_create(arena),
                         .oversized_arena = arena_create(arena)};
    return headers;
}

static Header *read_header(Headers *headers, Str path) {
    Header *header = map_get(&headers->by_path, path);
    if (header) return header;
    header = NEW(headers->arena, Header);
    if (path.length) header->source = files_read(project_files(headers->project), path, &header->cause);
    if (header->source && require_plain_source(header->source, &(Diags){headers->arena, .is_unheard = true}))
        header->text = lex_text(headers->arena, (Span){header->source, 0, header->source->text.length});
    map_set(headers->arena, &headers->by_path, str_copy(headers->arena, path), header);
    return header;
}

static void find_locked(void *argument) {
    Request *request = argument;
    Headers *headers = request->headers;
    request->header = map_get(&headers->by_request, request->key);
    if (request->header) return;
    Str path =
        project_find_include(headers->project, request->scratch, request->name, request->includer, request->shader);
    Header *header = read_header(headers, path);
    map_set(headers->arena, &headers->by_request, str_copy(headers->arena, request->key), header);
    request->header = header;
}

static const Header *find_header(Preprocessor *pp, Str name) {
    Request request = {.headers = pp->input->headers,
                       .scratch = pp->scratch,
                       .name = name,
                       .includer = pp->reader.text->source,
                       .shader = pp->input->shader};
    Str parts[] = {request.includer->origin.source ? STR(LIBRARY_FOLDER) : request.includer->path,
                   request.shader ? path_folder(request.shader->path) : STR(""), name};
    Text key = {.arena = pp->scratch};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_append(&key, parts[i]);
        text_append(&key, STR("\n"));
    }
    request.key = text_str(&key);
    mutex_run(request.headers->mutex, find_locked, &request);
    return request.header;
}

static void report_missing(Preprocessor *pp, Str name, Span named_at) {
    Diagnostic *diagnostic =
        diag_report(pp->diags, DIAG_INCLUDE_NOT_FOUND, named_at, "cannot find '%.*s'", STR_ARG(name));
    if (!diagnostic) return;
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < library_file_count; i++) {
        Str path = str_from(library_files[i].path);
        if (str_starts_with(path, LIBRARY_INCLUDE_FOLDER)) suggestion_offer(&suggestion, path_name(path));
    }
    diag_suggest(pp->diags, diagnostic, &suggestion);
    if (str_starts_with_nocase(name, "Packages/"))
        diag_note(pp->diags, diagnostic, (Span){0}, "give a package's folder with --package NAME=FOLDER");
}

const LexedText *headers_include(Preprocessor *pp, Str name, Span named_at) {
    const Header *header = pp->input->headers ? find_header(pp, name) : NULL;
    if (header && header->source) return require_plain_source(header->source, pp->diags) ? header->text : NULL;
    if (header && header->cause)
        diag_report(pp->diags, DIAG_CANNOT_READ, named_at, "cannot read '%.*s': %s", STR_ARG(name), header->cause);
    else
        report_missing(pp, name, named_at);
    return NULL;
}

typedef struct LargeRun {
    Headers *headers;
    const Source *shader;
    bool (*run)(void *data);
    void *data;
} LargeRun;

static void run_large_locked(void *argument) {
    LargeRun *large = argument;
    Headers *headers = large->headers;
    if (!map_get(&headers->oversized, large->shader->path) && !large->run(large->data))
        map_set(headers->oversized_arena, &headers->oversized, str_copy(headers->oversized_arena, large->shader->path),
                headers);
}

void headers_run_large(Headers *headers, const Source *shader, bool (*run)(void *data), void *data) {
    LargeRun large = {headers, shader, run, data};
    mutex_run(headers->large_run, run_large_locked, &large);
}
