// Cuts the client's stream into messages, each of which follows a header with its Content-Length.
#include "base/limits.h"
#include "lsp/server.h"

enum { LONGEST_HEADER = 4096 };

// Whatever stands before the field is passed over, so the stream recovers after a wrong length.
static bool read_length(Str header, size_t *length) {
    static const char field[] = "Content-Length:";
    while (header.length && !str_starts_with_nocase(header, field))
        header = str_slice(header, 1, header.length);
    if (!header.length) return false;
    header = str_slice(header, strlen(field), header.length);
    Str digits = str_trim(str_take_part(&header, '\n'));
    *length = 0;
    for (size_t i = 0; i < digits.length; i++) {
        if (!is_digit(digits.data[i]) || *length > SIZE_MAX / 16) return false;
        *length = *length * 10 + (digits.data[i] - '0');
    }
    return digits.length;
}

// The offset after the first empty line; 0 if there is none yet.
static size_t find_header_end(Inbox *inbox, Str rest) {
    for (; inbox->searched < rest.length; inbox->searched++) {
        size_t at = inbox->searched;
        if (rest.data[at] == '\n' && at >= 2 &&
            (rest.data[at - 1] == '\n' || (rest.data[at - 1] == '\r' && rest.data[at - 2] == '\n')))
            return at + 1;
    }
    return 0;
}

// These return how many bytes they took.
static size_t take_header(Server *server, Str rest) {
    Inbox *inbox = &server->inbox;
    size_t end = find_header_end(inbox, rest);
    if (!end && rest.length < (size_t)2 * LONGEST_HEADER) return 0;
    inbox->searched = 0;
    if (!end) return rest.length - LONGEST_HEADER;
    inbox->has_header = read_length(str_slice(rest, 0, end), &inbox->announced);
    inbox->is_skipping = inbox->has_header && inbox->announced > LIMIT_MESSAGE_BYTES;
    if (!inbox->has_header) server_send_error(server, ERROR_PARSE, "the header has no sound Content-Length");
    if (inbox->is_skipping)
        server_send_error(server, ERROR_INVALID_REQUEST, "the message is larger than the limit of 64 MiB");
    return end;
}

static size_t take_message(Server *server, Str rest) {
    Inbox *inbox = &server->inbox;
    size_t size = MIN(rest.length, inbox->announced);
    if (!inbox->is_skipping && size < inbox->announced) return 0;
    if (!inbox->is_skipping) pn_language_server_handle(server, rest.data, size);
    inbox->announced -= size;
    inbox->has_header = inbox->announced;
    return size;
}

typedef struct Arrival {
    Server *server;
    Str bytes;
} Arrival;

static void receive(void *data) {
    Arrival *arrival = data;
    Inbox *inbox = &arrival->server->inbox;
    text_append(&inbox->waiting, arrival->bytes);
    Str rest = text_str(&inbox->waiting);
    for (bool goes_on = true; goes_on;) {
        bool had_header = inbox->has_header;
        size_t taken = (had_header ? take_message : take_header)(arrival->server, rest);
        rest = str_slice(rest, taken, rest.length);
        goes_on = taken || had_header != inbox->has_header;
    }
    if (rest.length && rest.length < inbox->waiting.bytes.count)
        memmove(inbox->waiting.bytes.items, rest.data, rest.length);
    inbox->waiting.bytes.count = rest.length;
}

void pn_language_server_receive(pn_language_server *server, const void *bytes, size_t size) {
    if (!guard_run(receive, &(Arrival){server, {bytes, size}})) server->has_ended = true;
}
