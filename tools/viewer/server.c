// HTTP on loopback, by CivetWeb. Its threads check each request and hand it to the thread that owns the scene, which
// between requests looks for changed files. The page asks for a frame only when it has the last, so none ever queues.
#include "viewer.h"

#include <civetweb.h>
#include <math.h>
#include <penumbra/tooling/host.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>
#include <time.h>

enum { SECRET_DIGITS = 32, LONGEST_BODY = 16 << 20, REST_PER_LOOK = 20 };
#define SHORTEST_REST 0.015 // in seconds, between looks at the files
#define LONGEST_WAIT 10.0   // for a change, before the page must ask again

#define CIVETWEB_FUNCTIONS(X)    \
    X(mg_start)                  \
    X(mg_get_server_ports)       \
    X(mg_get_request_info)       \
    X(mg_get_header)             \
    X(mg_get_response_code_text) \
    X(mg_read)                   \
    X(mg_write)                  \
    X(mg_printf)

// CivetWeb hands its callback only a connection, and even the way from that to our data is one of its functions.
static struct {
#define MEMBER(function) __typeof__(function) *(function);
    CIVETWEB_FUNCTIONS(MEMBER)
#undef MEMBER
} web;

static volatile sig_atomic_t is_interrupted;

typedef struct Job {
    const char *name;
    json_t *body;
    Reply reply;
    bool is_done;
} Job;

typedef struct Server {
    char token[SECRET_DIGITS + 1];
    // Other users can read a browser's command line, so that holds this, which leads to the token only once.
    char ticket[SECRET_DIGITS + 1];
    atomic_bool has_ticket;
    atomic_int port;

    mtx_t mutex; // over all that follows
    cnd_t has_job, has_news;
    Job *job;
    unsigned changes, watcher_count;
    bool is_stopping;
} Server;

// False once the time has come.
static bool wait_until(Server *server, cnd_t *condition, double seconds) {
    struct timespec end;
    timespec_get(&end, TIME_UTC);
    double rest = fmax(seconds - pn_seconds(), 0) + (double)end.tv_nsec * 1e-9;
    end = (struct timespec){end.tv_sec + (time_t)rest, (long)(fmod(rest, 1) * 1e9)};
    return cnd_timedwait(condition, &server->mutex, &end) == thrd_success;
}

// ---- On CivetWeb's threads

// `extra` is more lines of the header.
static int send_bytes(struct mg_connection *connection, int status, const char *extra, const char *type,
                      const void *bytes, size_t size) {
    web.mg_printf(connection,
                  "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n%s"
                  "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "
                  "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
                  "require-trusted-types-for 'script'\r\n"
                  "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\nReferrer-Policy: same-origin\r\n"
                  "Cross-Origin-Resource-Policy: same-origin\r\nCross-Origin-Opener-Policy: same-origin\r\n\r\n",
                  status, web.mg_get_response_code_text(connection, status), type, size, extra);
    bool wants_body = strcmp(web.mg_get_request_info(connection)->request_method, "HEAD") != 0;
    if (size && wants_body) web.mg_write(connection, bytes, size);
    return status;
}

static int refuse(struct mg_connection *connection, int status, const char *reason) {
    return send_bytes(connection, status, "", "text/plain; charset=utf-8", reason, strlen(reason));
}

// A page elsewhere may give its own name our address, so the name must be ours too.
static bool is_this_server(const Server *server, const char *scheme, const char *given) {
    static const char *const hosts[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; given && i < COUNT_OF(hosts); i++) {
        char own[64];
        snprintf(own, sizeof own, "%s%s:%d", scheme, hosts[i], server->port);
        if (strcmp(given, own) == 0) return true;
    }
    return false;
}

// What follows "/SECRET/", or NULL. How long it takes tells nothing of the secret.
static const char *after_secret(const char *path, const char *secret) {
    if (!path || strlen(path) < SECRET_DIGITS + 2) return NULL;
    int difference = (path[0] ^ '/') | (path[SECRET_DIGITS + 1] ^ '/');
    for (size_t i = 0; i < SECRET_DIGITS; i++)
        difference |= path[i + 1] ^ secret[i];
    return difference ? NULL : path + SECRET_DIGITS + 2;
}

static int send_page_file(struct mg_connection *connection, const char *name) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css"},
                                           {".js", "text/javascript"},
                                           {".svg", "image/svg+xml"}};
    if (!*name) name = "index.html";
    const char *ending = strrchr(name, '.');
    for (const PageFile *file = page_files; ending && file < page_files + page_file_count; file++)
        for (size_t i = 0; i < COUNT_OF(types); i++)
            if (strcmp(file->path, name) == 0 && strcmp(ending, types[i][0]) == 0)
                return send_bytes(connection, 200, "", types[i][1], file->bytes, file->size);
    return refuse(connection, 404, "there is no such page");
}

// NULL unless it is a JSON object.
static json_t *read_body(struct mg_connection *connection, long long length) {
    if (length <= 0 || length > LONGEST_BODY) return NULL;
    char *text = allocate((size_t)length, 1);
    json_t *body = web.mg_read(connection, text, (size_t)length) == length ? json_loadb(text, length, 0, NULL) : NULL;
    free(text);
    if (json_is_object(body)) return body;
    json_decref(body);
    return NULL;
}

// Answers with the count of changes, once that is not the one that the page has seen.
static int await_change(Server *server, struct mg_connection *connection, const json_t *body) {
    double seen = member_number(body, "seen", -1, UINT32_MAX, -1), end = pn_seconds() + LONGEST_WAIT;
    mtx_lock(&server->mutex);
    server->watcher_count++;
    while (seen == server->changes && !server->is_stopping && wait_until(server, &server->has_news, end)) {
    }
    server->watcher_count--;
    char text[16];
    int length = snprintf(text, sizeof text, "%u", server->changes);
    mtx_unlock(&server->mutex);
    return send_bytes(connection, 200, "", "application/json", text, length);
}

static int hand_over(Server *server, struct mg_connection *connection, Job job) {
    mtx_lock(&server->mutex);
    while (server->job && !server->is_stopping)
        cnd_wait(&server->has_news, &server->mutex);
    server->job = &job;
    cnd_signal(&server->has_job);
    while (!job.is_done && !server->is_stopping)
        cnd_wait(&server->has_news, &server->mutex);
    if (server->job == &job) server->job = NULL;
    mtx_unlock(&server->mutex);
    if (!job.is_done) return refuse(connection, 503, "the viewer is stopping");
    send_bytes(connection, job.reply.status, "", job.reply.type, job.reply.bytes, job.reply.size);
    free(job.reply.bytes);
    return job.reply.status;
}

static int redeem_ticket(const Server *server, struct mg_connection *connection) {
    char location[64];
    snprintf(location, sizeof location, "Location: /%s/\r\n", server->token);
    return send_bytes(connection, 303, location, "text/plain", NULL, 0);
}

// It answers every request itself, so CivetWeb never looks for a file.
static int handle(struct mg_connection *connection) {
    const struct mg_request_info *request = web.mg_get_request_info(connection);
    Server *server = request->user_data;
    const char *origin = web.mg_get_header(connection, "Origin");
    if (!is_this_server(server, "", web.mg_get_header(connection, "Host")) ||
        (origin && !is_this_server(server, "http://", origin)))
        return refuse(connection, 403, "only the viewer's own page, on this machine, is answered");
    if (after_secret(request->local_uri, server->ticket) && atomic_exchange(&server->has_ticket, false))
        return redeem_ticket(server, connection);
    const char *name = after_secret(request->local_uri, server->token);
    if (!name) return refuse(connection, 403, "open the whole address that 'penumbra view' printed");
    if (strcmp(request->request_method, "GET") == 0) return send_page_file(connection, name);
    if (strcmp(request->request_method, "POST") != 0) return refuse(connection, 405, "only GET and POST are answered");
    json_t *body = read_body(connection, request->content_length);
    int status = !body                         ? refuse(connection, 400, "a request is a JSON object of at most 16 MiB")
                 : strcmp(name, "change") == 0 ? await_change(server, connection, body)
                                               : hand_over(server, connection, (Job){name, body});
    json_decref(body);
    return status;
}

// ---- On the scene's thread

static void do_job(Server *server, Session *session) {
    Job *job = server->job;
    mtx_unlock(&server->mutex);
    job->reply = answer_request(session, job->name, job->body);
    mtx_lock(&server->mutex);
    job->is_done = true;
    server->job = NULL;
    cnd_broadcast(&server->has_news);
}

// Returns when to look next: the more files there are, the later.
static double look_at_files(Server *server, Session *session) {
    double start = pn_seconds();
    if (!server->watcher_count) return start + SHORTEST_REST;
    mtx_unlock(&server->mutex);
    bool has_changed = session_turns_stale(session);
    mtx_lock(&server->mutex);
    server->changes += has_changed;
    if (has_changed) cnd_broadcast(&server->has_news);
    double rest = (pn_seconds() - start) * REST_PER_LOOK;
    return start + (rest < SHORTEST_REST ? SHORTEST_REST : rest < 1 ? rest : 1);
}

static void work(Server *server, Session *session) {
    mtx_lock(&server->mutex);
    for (double next_look = 0; !is_interrupted;) {
        if (pn_seconds() >= next_look) next_look = look_at_files(server, session);
        if (server->job)
            do_job(server, session);
        else
            wait_until(server, &server->has_job, next_look);
    }
    server->is_stopping = true;
    cnd_broadcast(&server->has_news);
    mtx_unlock(&server->mutex);
}

static bool open_civetweb(void) {
    void *library = pn_open_library(CIVETWEB_LIBRARY);
    bool is_whole = library;
#define FIND(function) \
    is_whole = is_whole && (web.function = (__typeof__(web.function))pn_library_function(library, #function));
    CIVETWEB_FUNCTIONS(FIND)
#undef FIND
    return is_whole;
}

static bool make_secret(char *digits) {
    unsigned char bytes[SECRET_DIGITS / 2];
    if (!pn_random_bytes(bytes, sizeof bytes)) return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        sprintf(digits + 2 * i, "%02x", bytes[i]);
    return true;
}

// A second signal ends the program at once, even in the middle of a slow frame.
static void interrupt(int number) {
    signal(number, SIG_DFL);
    is_interrupted = true;
}

static void announce(Server *server, Session *session, bool opens_browser) {
    char address[96];
    snprintf(address, sizeof address, "http://127.0.0.1:%d/%s/", server->port, server->token);
    if (wants_json(session->arguments))
        print_json(json_pack("{ss}", "address", address));
    else
        puts(address);
    fflush(stdout);
    fputs("The viewer is at that address until Ctrl+C.\n", stderr);
    if (!opens_browser) return;
    snprintf(address, sizeof address, "http://127.0.0.1:%d/%s/", server->port, server->ticket);
    server->has_ticket = true;
    if (!pn_open_in_browser(address)) server->has_ticket = false;
}

static pn_status fail(const char *what, const char *cause) {
    fprintf(stderr, "penumbra: error: %s: %s\n", what, cause);
    return PN_MACHINE_FAILURE;
}

pn_status serve(Session *session, uint32_t port, bool opens_browser) {
    // CivetWeb takes two seconds to stop, so its threads are left to end with the program.
    static Server server;
    if (mtx_init(&server.mutex, mtx_plain) != thrd_success || cnd_init(&server.has_job) != thrd_success ||
        cnd_init(&server.has_news) != thrd_success)
        return fail("cannot start the viewer", "the system gives no locks");
    if (!open_civetweb()) return fail("the viewer needs CivetWeb", "install " CIVETWEB_LIBRARY " (libcivetweb1)");
    if (!make_secret(server.token) || !make_secret(server.ticket))
        return fail("cannot make a token", "the system gives no random numbers");
    char place[32];
    snprintf(place, sizeof place, "127.0.0.1:%u", port);
    const char *options[] = {"keep_alive_timeout_ms", "15000", "listening_ports", place, "num_threads", "32",
                             "enable_keep_alive",     "yes",   "tcp_nodelay",     "1",   NULL};
    struct mg_context *context = web.mg_start(&(struct mg_callbacks){.begin_request = handle}, &server, options);
    if (!context) return fail(place, "cannot listen there; give another --port, or none");
    struct mg_server_port listening = {0};
    web.mg_get_server_ports(context, 1, &listening);
    server.port = listening.port;
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    announce(&server, session, opens_browser);
    work(&server, session);
    return PN_OK;
}
