// What a pn_capture is, and the making of its answers.
#pragma once

#include "base/json.h"
#include "debug/history.h"
#include "penumbra/tooling/debug.h"

// A file that answers have named.
typedef struct DebugFile {
    const Source *source;
    uint32_t id;
} DebugFile;

struct pn_capture {
    pn_context *context;
    Arena *arena;
    Arena *answer_arena; // until the next call
    Capture *frame;
    Map files_by_source;
    LIST(DebugFile *) files;
};

// A "site" is a mark's number and its stage.
enum { SITE_STAGES = 8 };

// debug_frame.c

// JSON has no NaN and no infinity, so those become strings.
json_t *json_of_word(Arena *arena, IrScalar scalar, Word word);
json_t *json_of_words(Arena *arena, IrScalar scalar, const Word *words, size_t count);
// A depth test as ShaderLab has it, where depth is not reversed.
const char *depth_test_word(Compare compare);
const char *compare_word(Compare compare);
void describe_draw_briefly(Arena *arena, json_t *object, const Capture *capture, const CapturedDraw *draw);
void describe_draw(Arena *arena, json_t *object, const Capture *capture, const CapturedDraw *draw);
void describe_frame(Arena *arena, json_t *object, const Capture *capture);

// debug_pixel.c

void describe_history(pn_capture *capture, Arena *arena, json_t *object, const History *history);
void describe_runs(pn_capture *capture, Arena *arena, json_t *object, const Invocations *runs);

// debug_view.c

// The numbers in `desc` must be in range.
void paint_view(pn_capture *capture, const pn_view_desc *desc, pn_view_picture *picture, Diags *diags);
