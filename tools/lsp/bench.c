// Times the language server from a key to its diagnostics. Each key types a stray letter into the file, or takes it
// out. Usage: lsp_bench FILE [KEYS]
#include <jansson.h>
#include <penumbra/tooling/language.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_KEYS = 10000, MOST_BYTES = 4 << 20 };

typedef struct Timing {
    double wall, processor; // milliseconds
} Timing;

static Timing now(void) {
    struct timespec wall;
    timespec_get(&wall, TIME_UTC);
    return (Timing){(double)wall.tv_sec * 1e3 + (double)wall.tv_nsec * 1e-6, (double)clock() * 1e3 / CLOCKS_PER_SEC};
}

static Timing since(Timing start) {
    Timing end = now();
    return (Timing){end.wall - start.wall, end.processor - start.processor};
}

static void count_faulty_reports(const char *message, size_t size, void *user_data) {
    (void)size;
    *(int *)user_data += strstr(message, "\"severity\":1") != NULL;
}

static void send_message(pn_language_server *server, json_t *message) {
    char *text = json_dumps(message, 0);
    pn_language_server_handle(server, text, text ? strlen(text) : 0);
    free(text);
    json_decref(message);
}

// The line of the last `return` that starts one, so that the key lands in a function; failing that, the last ENDCG's.
static int line_to_type_in(const char *text) {
    int line = 0, last_return = 0, last_end = 0;
    for (const char *at = text; at; at = strchr(at + 1, '\n'), line++) {
        const char *word = at + strspn(at, "\r\n\t ");
        if (at[0] == '\n' && strspn(at + 1, "\r\n")) continue;
        if (!strncmp(word, "return", strlen("return"))) last_return = line;
        if (!strncmp(word, "END", strlen("END"))) last_end = line;
    }
    return last_return ? last_return : last_end;
}

static void press_key(pn_language_server *server, const char *uri, int line, int number) {
    bool types = number % 2 == 0;
    send_message(server, json_pack("{ss s{s{ss si} s[{s{s{si si} s{si si}} ss}]}}", "method", "textDocument/didChange",
                                   "params", "textDocument", "uri", uri, "version", number + 1, "contentChanges",
                                   "range", "start", "line", line, "character", 0, "end", "line", line, "character",
                                   !types, "text", types ? "q" : ""));
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_timings(const char *what, const Timing *timings, int count) {
    static double walls[MOST_KEYS], processors[MOST_KEYS];
    for (int i = 0; i < count; i++) {
        walls[i] = timings[i].wall;
        processors[i] = timings[i].processor;
    }
    qsort(walls, count, sizeof *walls, by_size);
    qsort(processors, count, sizeof *processors, by_size);
    printf("%-28s median %7.1f ms, 95%% %7.1f ms; processor time, median %7.1f ms, 95%% %7.1f ms\n", what,
           walls[count / 2], walls[count * 95 / 100], processors[count / 2], processors[count * 95 / 100]);
}

static void measure(pn_language_server *server, const char *uri, const char *text, int keys) {
    static Timing first[MOST_KEYS], all[MOST_KEYS];
    send_message(server, json_pack("{si ss s{}}", "id", 1, "method", "initialize", "params"));
    send_message(server, json_pack("{ss s{s{ss ss}}}", "method", "textDocument/didOpen", "params", "textDocument",
                                   "uri", uri, "text", text));
    while (pn_language_server_work(server)) {
    }
    for (int i = 0, line = line_to_type_in(text); i < keys; i++) {
        Timing start = now();
        press_key(server, uri, line, i);
        pn_language_server_work(server);
        first[i] = since(start);
        while (pn_language_server_work(server)) {
        }
        all[i] = since(start);
    }
    print_timings("key to diagnostics", first, keys);
    print_timings("key to all variants checked", all, keys);
}

int main(int count, char **words) {
    static char text[MOST_BYTES], uri[FILENAME_MAX + sizeof "file://"] = "file://";
    long keys = count > 2 ? strtol(words[2], NULL, 10) : 20;
    FILE *file = count > 1 && keys > 0 && keys <= MOST_KEYS ? fopen(words[1], "rb") : NULL;
    size_t size = file ? fread(text, 1, sizeof text - 1, file) : 0;
    if (file) fclose(file);
    if (!size || !realpath(words[1], uri + strlen(uri))) {
        fputs("Usage: lsp_bench FILE [KEYS]\n", stderr);
        return PN_BAD_ARGUMENT;
    }
    int faulty_reports = 0;
    pn_context *context;
    pn_language_server *server;
    pn_status status = pn_context_create(NULL, &context);
    if (status == PN_OK)
        status = pn_language_server_create(
            context, &(pn_language_server_desc){count_faulty_reports, NULL, &faulty_reports}, &server);
    if (status == PN_OK) measure(server, uri, text, (int)keys);
    pn_context_destroy(context);
    if (status != PN_OK || faulty_reports) return (int)status;
    fputs("lsp_bench: the stray letter brought no error, so these times mean nothing\n", stderr);
    return PN_BAD_INPUT;
}
