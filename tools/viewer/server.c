// HTTP on loopback, by CivetWeb. Its threads check each request and hand it to the thread that owns the scene, which
// between requests looks for changed files. The page asks for a frame only when it has the last, so none ever queues.
#include "viewer.h"

#include <civetweb.h>
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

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

    pthread_mutex_t mutex; // over all that follows
    pthread_cond_t has_job, has_news;
    Job *job;
    unsigned changes, watcher_count;
    bool is_stopping;
} Server;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// False once the time has come.
static bool wait_until(Server *server, pthread_cond_t *condition, double seconds) {
    struct timespec end = {(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)};
    return pthread_cond_clockwait(condition, &server->mutex, CLOCK_MONOTONIC, &end) == 0;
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
    double seen = member_number(body, "seen", -1, UINT32_MAX, -1), end = seconds_now() + LONGEST_WAIT;
    pthread_mutex_lock(&server->mutex);
    server->watcher_count++;
    while (seen == server->changes && !server->is_stopping && wait_until(server, &server->has_news, end)) {
    }
    server->watcher_count--;
    char text[16];
    int length = snprintf(text, sizeof text, "%u", server->changes);
    pthread_mutex_unlock(&server->mutex);
    return send_bytes(connection, 200, "", "application/json", text, length);
}

static int hand_over(Server *server, struct mg_connection *connection, Job job) {
    pthread_mutex_lock(&server->mutex);
    while (server->job && !server->is_stopping)
        pthread_cond_wait(&server->has_news, &server->mutex);
    server->job = &job;
    pthread_cond_signal(&server->has_job);
    while (!job.is_done && !server->is_stopping)
        pthread_cond_wait(&server->has_news, &server->mutex);
    if (server->job == &job) server->job = NULL;
    pthread_mutex_unlock(&server->mutex);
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
    pthread_mutex_unlock(&server->mutex);
    job->reply = answer_request(session, job->name, job->body);
    pthread_mutex_lock(&server->mutex);
    job->is_done = true;
    server->job = NULL;
    pthread_cond_broadcast(&server->has_news);
}

// Returns when to look next: the more files there are, the later.
static double look_at_files(Server *server, Session *session) {
    double start = seconds_now();
    if (!server->watcher_count) return start + SHORTEST_REST;
    pthread_mutex_unlock(&server->mutex);
    bool has_changed = session_turns_stale(session);
    pthread_mutex_lock(&server->mutex);
    server->changes += has_changed;
    if (has_changed) pthread_cond_broadcast(&server->has_news);
    double rest = (seconds_now() - start) * REST_PER_LOOK;
    return start + (rest < SHORTEST_REST ? SHORTEST_REST : rest < 1 ? rest : 1);
}

static void work(Server *server, Session *session) {
    pthread_mutex_lock(&server->mutex);
    for (double next_look = 0; !is_interrupted;) {
        if (seconds_now() >= next_look) next_look = look_at_files(server, session);
        if (server->job)
            do_job(server, session);
        else
            wait_until(server, &server->has_job, next_look);
    }
    server->is_stopping = true;
    pthread_cond_broadcast(&server->has_news);
    pthread_mutex_unlock(&server->mutex);
}

static bool open_civetweb(void) {
    void *library = dlopen(CIVETWEB_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    bool is_whole = library;
#define FIND(function) is_whole = is_whole && (web.function = (__typeof__(web.function))dlsym(library, #function));
    CIVETWEB_FUNCTIONS(FIND)
#undef FIND
    return is_whole;
}

static bool make_secret(char *digits) {
    unsigned char bytes[SECRET_DIGITS / 2];
    if (getentropy(bytes, sizeof bytes)) return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        sprintf(digits + 2 * i, "%02x", bytes[i]);
    return true;
}

static void interrupt(int number) {
    (void)number;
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
    pid_t opener;
    server->has_ticket = true;
    if (posix_spawnp(&opener, "xdg-open", NULL, NULL, (char *[]){"xdg-open", address, NULL}, environ))
        server->has_ticket = false;
}

static pn_status fail(const char *what, const char *cause) {
    fprintf(stderr, "penumbra: error: %s: %s\n", what, cause);
    return PN_MACHINE_FAILURE;
}

pn_status serve(Session *session, uint32_t port, bool opens_browser) {
    // CivetWeb takes two seconds to stop, so its threads are left to end with the program.
    static Server server = {
        .mutex = PTHREAD_MUTEX_INITIALIZER, .has_job = PTHREAD_COND_INITIALIZER, .has_news = PTHREAD_COND_INITIALIZER};
    if (!open_civetweb()) return fail("the viewer needs CivetWeb", dlerror());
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
    // A second signal ends the program at once, even in the middle of a slow frame.
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    announce(&server, session, opens_browser);
    work(&server, session);
    return PN_OK;
}
