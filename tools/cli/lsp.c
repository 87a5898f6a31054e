// penumbra lsp: joins the language server to standard input and output.
#include "cli.h"

#include <penumbra/tooling/host.h>
#include <penumbra/tooling/language.h>
#include <stdio.h>

typedef struct Connection {
    bool is_closed;
    char buffer[1 << 16];
} Connection;

static void send_message(const char *message, size_t size, void *user_data) {
    Connection *connection = user_data;
    printf("Content-Length: %zu\r\n\r\n", size);
    fwrite(message, 1, size, stdout);
    connection->is_closed |= fflush(stdout) != 0;
}

// False if nothing has come.
static bool take_input(pn_language_server *server, Connection *connection, bool waits) {
    ptrdiff_t size = pn_read_standard_input(connection->buffer, sizeof connection->buffer, waits);
    connection->is_closed |= size < 0;
    if (size > 0) pn_language_server_receive(server, connection->buffer, (size_t)size);
    return size > 0;
}

static void take_waiting_input(pn_language_server *server, void *user_data) {
    while (take_input(server, user_data, false)) {
    }
}

static pn_status serve(pn_language_server *server, Connection *connection) {
    pn_status status;
    while (!pn_language_server_has_ended(server, &status)) {
        if (pn_language_server_work(server)) continue;
        if (connection->is_closed) break;
        take_input(server, connection, true);
    }
    return status;
}

static pn_status run(Arguments *arguments) {
    Connection connection = {0};
    pn_context *context;
    pn_language_server *server;
    pn_status status = open_context(arguments, print_diagnostic, NULL, &context);
    pn_language_server_desc desc = {send_message, take_waiting_input, &connection};
    if (status == PN_OK) status = pn_language_server_create(context, &desc, &server);
    if (status == PN_OK) status = serve(server, &connection);
    pn_context_destroy(context);
    return status;
}

const Command lsp_command = {"lsp",
                             "",
                             "Serve an editor with diagnostics, completion and more, on standard input and output",
                             TAKES(INCLUDE) | TAKES(PACKAGE) | TAKES(UNITY_INCLUDES) | TAKES(ALLOW) | TAKES(STDIO) |
                                 TAKES(HELP),
                             .run = run,
                             .takes_no_input = true};
