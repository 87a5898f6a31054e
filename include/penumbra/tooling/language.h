// A server of the Language Server Protocol, apart from any transport. Unstable: it may change in any release.
//
// The server has no thread of its own. It answers requests as they are received, and checks files when it is told to
// work. The rules of penumbra.h hold here too, but that `on_pause` may call pn_language_server_receive.
#ifndef PENUMBRA_TOOLING_LANGUAGE_H
#define PENUMBRA_TOOLING_LANGUAGE_H

#include "../penumbra.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pn_language_server pn_language_server;

typedef struct pn_language_server_desc {
    // One message for the client, as JSON without a header.
    void (*on_send)(const char *message, size_t size, void *user_data);
    // Called every few milliseconds of work, to hand over what has come meanwhile. If that changes a file, the work is
    // dropped. May be NULL.
    void (*on_pause)(pn_language_server *server, void *user_data);
    void *user_data;
} pn_language_server_desc;

// The server takes the context's include folders, packages and cache folder, and goes with the context.
PN_API pn_status pn_language_server_create(pn_context *context, const pn_language_server_desc *desc,
                                           pn_language_server **server);

// Takes any stretch of the client's stream of headers and messages. Whatever is malformed is answered with an error.
PN_API void pn_language_server_receive(pn_language_server *server, const void *bytes, size_t size);
// Takes one message, without its header.
PN_API void pn_language_server_handle(pn_language_server *server, const char *message, size_t size);
// Makes the most urgent check and publishes its diagnostics. False if none was waiting.
PN_API bool pn_language_server_work(pn_language_server *server);
// Whether the client has said `exit`. `*status` is PN_OK if it has asked for a shutdown, and otherwise PN_BAD_INPUT.
PN_API bool pn_language_server_has_ended(const pn_language_server *server, pn_status *status);

#ifdef __cplusplus
}
#endif

#endif
