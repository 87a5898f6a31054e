// The viewer's server. The page holds all that the user has chosen, its `view`, and sends that with each request; so
// the server keeps only what is costly to make, and a reload loses nothing. page/server.js gives the shapes of the
// JSON.
#pragma once

#include "../cli/cli.h"

#include <penumbra/tooling/debug.h>
#include <penumbra/tooling/inspect.h>

// The files of page/.
typedef struct PageFile {
    const char *path;
    const unsigned char *bytes;
    size_t size;
} PageFile;

extern const PageFile page_files[];
extern const size_t page_file_count;

// session.c

// One reading of the input's files.
typedef struct Reading {
    pn_live *live;
    pn_scene *scene;      // NULL where there is nothing to draw
    pn_settings settings; // the scene's own, under the command line's options
    pn_quality quality;   // likewise
    json_t *description, *material_numbers;
    json_t *edits;                             // those that have been applied
    json_t *of_loading, *of_edits, *of_frames; // diagnostics
    pn_frame frame;                            // the last one
    pn_status frame_status;
} Reading;

typedef struct Session {
    Arguments *arguments;
    pn_context *context;
    Reading shown;
    Reading rejected;    // a later one with more errors, if there is one
    json_t *loaded_for;  // the view that was last asked for
    json_t *device;      // the one that the context was asked for
    json_t *of_device;   // diagnostics of one that could not be opened
    json_t *diagnostics; // where they are being gathered; NULL drops them
    json_t *created;     // the set of materials' files that saving has made
    bool is_stale;
    unsigned loads;
    pn_capture *capture;
    json_t *captured_for;
} Session;

// Loads the input once, so that a mistake in the command ends it. Close the session in any case.
pn_status session_open(Session *session, Arguments *arguments);
void session_close(Session *session);
// Whether the files have changed since they were read. It is true once for each reading.
bool session_turns_stale(Session *session);
// Makes `shown` agree with the view and with the disk, and draws it if asked to.
void session_show(Session *session, json_t *view, bool draws);
// Of the view. NULL if nothing could be drawn.
pn_capture *session_capture(Session *session, json_t *view);
// Those that the page should show now.
json_t *session_diagnostics(const Session *session);

// view.c

// The index of a member's text among `names`, which ends in NULL; otherwise `fallback`.
int member_choice(const json_t *object, const char *key, const char *const *names, int fallback);
// A member's number, brought between `least` and `most`; otherwise `fallback`.
double member_number(const json_t *object, const char *key, double least, double most, double fallback);
// Makes the list of materials, and notes the scene's own choices for the page.
void describe_reading(Reading *reading);
// The view's mesh; NULL for the input's own.
const char *view_mesh(const json_t *view);
// Its lights and its floor, which cannot be taken back.
void view_furnish(const json_t *view, Reading *reading);
// All else.
void view_apply(const json_t *view, Session *session, Reading *reading);
// The number of the material that the object's "material" names; SIZE_MAX if there is none.
size_t material_number(const Reading *reading, const json_t *object);

// requests.c

// Its parts are freed once they have been sent.
typedef struct Reply {
    int status;
    const char *type;
    char *bytes;
    size_t size;
} Reply;

// `body` is the request's JSON object.
Reply answer_request(Session *session, const char *name, json_t *body);

// server.c

// Prints the address, and answers requests on this thread until a signal ends it.
pn_status serve(Session *session, uint32_t port, bool opens_browser);
