// The debugger's public functions, which check what they are given and keep the answer.
#include "api/debug.h"

#include "api/scene.h"

typedef struct Opening {
    pn_scene *scene;
    pn_capture *capture;
} Opening;

static void open_capture(Call *call, void *arguments) {
    Opening *opening = arguments;
    pn_scene *scene = opening->scene;
    pn_context *context = scene->context;
    // All that the device makes must go before it does.
    Arena *device_arena = arena_create(scene->arena), *arena = arena_create(device_arena);
    Device *device = cpu_device_create(device_arena, &(DeviceDesc){context->pool, context->cache_folder});
    Diags diags = {.arena = call->arena};
    call->input = scene->input;
    scene_place(scene->scene, call->arena);
    Capture *frame = capture_frame(arena, device, context->pool, scene->assets.compiler, scene->scene, &diags);
    scene_tell_of_frame(scene, call, &diags, frame && frame->has_magenta);
    if (!frame) {
        arena_destroy(device_arena);
        return;
    }
    opening->capture = NEW(arena, pn_capture);
    *opening->capture = (pn_capture){context, device_arena, arena_create(arena), frame};
}

pn_status pn_capture_create(pn_scene *scene, pn_capture **capture) {
    // Scripts reach the scene's time only by drawing it.
    pn_status of_scripts = scene->scripts ? pn_scene_draw(scene, NULL) : PN_OK;
    Opening opening = {scene};
    pn_status status = call_run(scene->context, open_capture, &opening);
    *capture = opening.capture;
    return MAX(status, of_scripts);
}

void pn_capture_destroy(pn_capture *capture) {
    if (capture) arena_destroy(capture->arena);
}

typedef struct Question {
    pn_capture *capture;
    uint32_t number; // of a draw or a file
    const void *desc;
    pn_view_picture *picture;
    const char *text;
    // Fills in the answer's root; false after a diagnostic.
    bool (*describe)(Call *call, const struct Question *question, json_t *root);
} Question;

static void answer_in_json(Call *call, void *arguments) {
    Question *question = arguments;
    json_t *root = json_owned(call->arena, json_object());
    if (question->describe(call, question, root))
        question->text = json_write(question->capture->answer_arena, root, JSON_COMPACT);
}

static pn_status ask(CallWork *work, Question question, const char **text) {
    arena_reset(question.capture->answer_arena);
    pn_status status = call_run(question.capture->context, work, &question);
    if (text) *text = question.text;
    return status;
}

static const CapturedDraw *find_draw(Call *call, const Capture *frame, uint32_t number) {
    return call_require(call, number < frame->draws.count, "there is no such draw") ? &frame->draws.items[number]
                                                                                    : NULL;
}

static const CapturedTexture *find_texture(Call *call, const Capture *frame, uint32_t number, uint32_t layer) {
    bool is_there = number < frame->textures.count && layer < frame->textures.items[number]->desc.layers;
    return call_require(call, is_there, "there is no such texture or layer") ? frame->textures.items[number] : NULL;
}

static bool tell_frame(Call *call, const Question *question, json_t *root) {
    describe_frame(call->arena, root, question->capture->frame);
    return true;
}

pn_status pn_capture_describe(pn_capture *capture, const char **json) {
    return ask(answer_in_json, (Question){capture, .describe = tell_frame}, json);
}

static bool tell_draw(Call *call, const Question *question, json_t *root) {
    const CapturedDraw *draw = find_draw(call, question->capture->frame, question->number);
    if (draw) describe_draw(call->arena, root, question->capture->frame, draw);
    return draw;
}

pn_status pn_capture_describe_draw(pn_capture *capture, uint32_t draw, const char **json) {
    return ask(answer_in_json, (Question){capture, draw, .describe = tell_draw}, json);
}

// Sets `*search` to the pixel, and returns its texture; NULL after a diagnostic.
static const CapturedTexture *find_pixel(Call *call, Capture *frame, const pn_pixel_desc *desc, PixelSearch *search) {
    const CapturedTexture *texture =
        find_texture(call, frame, desc->has_texture ? desc->texture : frame->picture->number, desc->layer);
    if (!texture) return NULL;
    uint32_t scale = desc->has_texture ? 1 : texture->desc.width / frame->width;
    uint32_t width = texture->desc.width / scale, height = texture->desc.height / scale;
    if (desc->x >= width || desc->y >= height) {
        diag_report(&call->diags, DIAG_BAD_ARGUMENT, (Span){0}, "pixel %u,%u is outside the picture, which is %ux%u",
                    desc->x, desc->y, width, height);
        return NULL;
    }
    *search = (PixelSearch){frame, call->arena, &call->diags, desc->x * scale, texture_row(texture, desc->y * scale)};
    return texture;
}

static bool tell_pixel(Call *call, const Question *question, json_t *root) {
    const pn_pixel_desc *desc = question->desc;
    PixelSearch search;
    const CapturedTexture *texture = find_pixel(call, question->capture->frame, desc, &search);
    if (!texture) return false;
    History history = pixel_history(&search, texture, desc->layer);
    json_put(root, "x", json_integer(desc->x));
    json_put(root, "y", json_integer(desc->y));
    json_put(root, "texture", json_integer(texture->number));
    describe_history(question->capture, call->arena, root, &history);
    return true;
}

pn_status pn_capture_pixel(pn_capture *capture, const pn_pixel_desc *desc, const char **json) {
    return ask(answer_in_json, (Question){capture, .desc = desc ? desc : &(pn_pixel_desc){0}, .describe = tell_pixel},
               json);
}

static bool tell_trace(Call *call, const Question *question, json_t *root) {
    const pn_trace_desc *desc = question->desc;
    Capture *frame = question->capture->frame;
    PixelSearch search;
    const CapturedDraw *draw = find_draw(call, frame, desc->draw);
    const CapturedTexture *texture = draw ? find_pixel(call, frame, &desc->pixel, &search) : NULL;
    if (!texture) return false;
    const Command *command = &frame->commands.items[draw->command];
    const TextureDesc *size = &command_any_target(command)->desc;
    bool is_near = size->width == texture->desc.width && size->height == texture->desc.height &&
                   pass_holds_pixel(&command->pass, search.x, search.y);
    PixelFragments fragments = is_near ? search_fragments(&search, draw) : (PixelFragments){0};
    if (!call_require(call, desc->fragment < fragments.count, "the draw has no such fragment at that pixel"))
        return false;
    const PixelFragment *fragment = &fragments.items[desc->fragment];
    Tracing tracing = desc->opens_library ? TRACE_ALL : TRACE_USER_CODE;
    Invocations runs = run_primitive(&search, fragment, tracing);
    if (fragment->inputs && draw->program->stages[IR_STAGE_FRAGMENT])
        PUSH(call->arena, runs, run_fragment(&search, fragment, tracing));
    json_put(root, "draw", json_integer(desc->draw));
    json_put(root, "fragment", json_integer(desc->fragment));
    describe_runs(question->capture, call->arena, root, &runs);
    return true;
}

pn_status pn_capture_trace(pn_capture *capture, const pn_trace_desc *desc, const char **json) {
    static const pn_trace_desc first;
    return ask(answer_in_json, (Question){capture, .desc = desc ? desc : &first, .describe = tell_trace}, json);
}

static void tell_source(Call *call, void *arguments) {
    Question *question = arguments;
    const pn_capture *capture = question->capture;
    if (!call_require(call, question->number < capture->files.count, "no answer has named that file")) return;
    json_t *text = json_of_text(call->arena, capture->files.items[question->number]->source->text);
    question->text = json_string_value(json_owned(capture->answer_arena, text));
}

pn_status pn_capture_source(pn_capture *capture, uint32_t id, const char **text) {
    return ask(tell_source, (Question){capture, id}, text);
}

static bool has_site(const CapturedDraw *draw, uint32_t site) {
    uint32_t stage = site % SITE_STAGES, mark = site / SITE_STAGES;
    const IrProgram *program =
        stage == IR_STAGE_VERTEX || stage == IR_STAGE_FRAGMENT ? draw->program->marked[stage] : NULL;
    return program && mark && mark <= program->marks.count && program->marks.items[mark - 1].kind == IR_MARK_VALUE;
}

static void show_view(Call *call, void *arguments) {
    const Question *question = arguments;
    const pn_view_desc *desc = question->desc;
    const Capture *frame = question->capture->frame;
    bool is_expression = desc->view == PN_VIEW_EXPRESSION;
    if (!call_require(call, (unsigned)desc->view <= PN_VIEW_EXPRESSION, "there is no such view")) return;
    if ((desc->has_draw || is_expression) && !find_draw(call, frame, desc->draw)) return;
    if (desc->view == PN_VIEW_TEXTURE && !find_texture(call, frame, desc->texture, desc->layer)) return;
    if (is_expression && !call_require(call, has_site(&frame->draws.items[desc->draw], desc->site),
                                       "only a value of the draw's vertex or fragment stage can be a picture"))
        return;
    paint_view(question->capture, desc, question->picture, &call->diags);
}

pn_status pn_capture_view(pn_capture *capture, const pn_view_desc *desc, pn_view_picture *picture) {
    *picture = (pn_view_picture){0};
    return ask(show_view, (Question){capture, .desc = desc ? desc : &(pn_view_desc){0}, picture}, NULL);
}
