// A pixel's history and a fragment's traces as JSON.
#include "api/debug.h"

typedef struct Telling {
    pn_capture *capture;
    Arena *arena;
    json_t *files;
    LIST(const DebugFile *) named; // in this answer
} Telling;

// ---- Places

static const DebugFile *file_of(pn_capture *capture, const Source *source) {
    Arena *arena = capture->frame->arena;
    DebugFile *file = map_get(&capture->files_by_source, (Str){(const char *)&source, sizeof(void *)});
    if (file) return file;
    file = NEW(arena, DebugFile);
    *file = (DebugFile){source, capture->files.count};
    PUSH(arena, capture->files, file);
    map_set(arena, &capture->files_by_source, (Str){(const char *)&file->source, sizeof(void *)}, file);
    return file;
}

static size_t file_index(Telling *telling, const DebugFile *file) {
    for (size_t i = 0; i < telling->named.count; i++)
        if (telling->named.items[i] == file) return i;
    json_t *object = json_push(telling->files, json_object());
    json_put(object, "id", json_integer(file->id));
    json_put(object, "path",
             json_of_text(telling->arena, file->source->origin.source ? STR("(generated)") : file->source->path));
    json_put(object, "is_library", json_boolean(!source_is_users(file->source)));
    PUSH(telling->arena, telling->named, file);
    return telling->named.count - 1;
}

static void put_place(Telling *telling, json_t *object, const char *key, Span span) {
    if (!span.source) return;
    const DebugFile *file = file_of(telling->capture, span.source);
    Position start = span_position(span), end = span_position((Span){span.source, span.offset + span.length});
    json_t *place = json_child(object, key, json_object());
    json_put(place, "file", json_integer((json_int_t)file_index(telling, file)));
    json_put(place, "line", json_integer(start.line));
    json_put(place, "column", json_integer(start.column));
    json_put(place, "end_line", json_integer(end.line));
    json_put(place, "end_column", json_integer(end.column));
}

static void put_fault(Telling *telling, json_t *parent, const Fault *fault) {
    if (!fault) return;
    json_t *object = json_child(parent, "fault", json_object());
    json_put(object, "kind", json_string(fault->is_nan ? "NaN" : "Infinity"));
    json_put(object, "is_hidden", json_boolean(fault->is_hidden));
    json_put(object, "stage", json_string(ir_stage_name(fault->stage)));
    if (fault->stage == IR_STAGE_VERTEX) json_put(object, "vertex", json_integer(fault->vertex));
    json_put(object, "operation", json_of_text(telling->arena, fault->operation));
    put_place(telling, object, "place", fault->span);
    put_place(telling, object, "user_place", fault->user_span);
    Span shown = fault->user_span.source ? fault->user_span : fault->span;
    if (!shown.source) return;
    json_put(object, "expression", json_of_text(telling->arena, span_text(shown)));
    json_put(object, "text", json_of_text(telling->arena, str_trim(span_position(shown).line_text)));
}

// ---- Histories

static void put_color(Arena *arena, json_t *object, const char *key, Vec4 color) {
    const Word words[] = {{.f = color.x}, {.f = color.y}, {.f = color.z}, {.f = color.w}};
    json_put(object, key, json_of_words(arena, IR_SCALAR_FLOAT, words, COUNT_OF(words)));
}

static Str reason_for(Arena *arena, const PixelEvent *event) {
    const DrawState *state = event->fragment->draw->draw.state;
    const StencilState *stencil = &state->stencil;
    bool is_front = event->fragment->is_front;
    switch (event->verdict) {
    case VERDICT_CULLED:
        return str_format(arena, "It is a %s face, and the pass has Cull %s.", is_front ? "front" : "back",
                          is_front ? "Front" : "Back");
    case VERDICT_DISCARDED: return STR("The shader threw it away, by clip() or discard.");
    case VERDICT_COVERAGE:
        return state->alpha_to_coverage ? STR("Under AlphaToMask, its alpha covers none of its samples.")
                                        : STR("Its SV_Coverage leaves it no sample.");
    case VERDICT_STENCIL:
        return str_format(arena, "It fails the stencil test: Ref %u, Comp %s, with %u stored and ReadMask %u.",
                          stencil->reference, compare_word((is_front ? stencil->front : stencil->back).compare),
                          event->stencil_before, stencil->read_mask);
    case VERDICT_DEPTH:
        return str_format(arena, "It fails ZTest %s, being %s what is there.", depth_test_word(state->depth_compare),
                          event->depth < event->depth_before   ? "behind"
                          : event->depth > event->depth_before ? "in front of"
                                                               : "as near as");
    case VERDICT_MASKED: return STR("It passes the tests, but writes no colour: see ColorMask.");
    default: return state->targets->blend ? STR("It passes the tests, and is blended.") : STR("It passes the tests.");
    }
}

static void describe_fragment(Telling *telling, json_t *object, const PixelEvent *event) {
    static const char *const verdicts[] = {"culled", "discarded", "coverage", "stencil", "depth", "masked", "kept"};
    Arena *arena = telling->arena;
    const PixelFragment *fragment = event->fragment;
    describe_draw_briefly(arena, object, telling->capture->frame, fragment->draw);
    json_put(object, "fragment", json_integer(event->number));
    json_put(object, "instance", json_integer(fragment->instance));
    json_put(object, "primitive", json_integer(fragment->primitive));
    json_put(object, "is_front", json_boolean(fragment->is_front));
    json_put(object, "samples", json_integer(fragment->samples));
    json_put(object, "verdict", json_string(verdicts[event->verdict]));
    json_put(object, "reason", json_of_text(arena, reason_for(arena, event)));
    json_put(object, "depth", json_of_float(arena, event->depth));
    if (event->command->targets[DEPTH_TARGET]) {
        json_put(object, "depth_before", json_of_float(arena, event->depth_before));
        json_put(object, "stencil_before", json_integer(event->stencil_before));
        json_put(object, "stencil_after", json_integer(event->stencil_after));
    }
    json_t *targets = json_child(object, "targets", json_array());
    for (size_t i = 0; i < event->colors.count; i++) {
        const ColorChange *change = &event->colors.items[i];
        json_t *target = json_push(targets, json_object());
        json_put(target, "texture", json_integer(change->texture->number));
        if (change->has_output) put_color(arena, target, "output", change->output);
        put_color(arena, target, "before", change->before);
        put_color(arena, target, "after", change->after);
    }
    put_place(telling, object, "discard", event->discard);
    put_fault(telling, object, event->fault);
}

static void describe_event(Telling *telling, json_t *object, const PixelEvent *event) {
    const Command *command = event->command;
    json_put(object, "kind", json_string(event->fragment ? "fragment" : command->source ? "copy" : "clear"));
    if (command->source)
        json_put(object, "from", json_integer(command->source->number));
    else
        json_put(object, "pass_name", json_of_text(telling->arena, str_from(command->pass.name)));
    if (event->fragment) {
        describe_fragment(telling, object, event);
        return;
    }
    if (!command->source) json_put(object, "pass", json_integer(command->pass_number));
    if (event->colors.count) {
        json_put(object, "texture", json_integer(event->colors.items->texture->number));
        put_color(telling->arena, object, "after", event->colors.items->after);
    }
    if (!command->targets[DEPTH_TARGET] || !command_clears(command, DEPTH_TARGET)) return;
    json_put(object, "depth", json_of_float(telling->arena, command->pass.depth.clear_depth));
    json_put(object, "stencil", json_integer(command->pass.depth.clear_stencil));
}

void describe_history(pn_capture *capture, Arena *arena, json_t *object, const History *history) {
    put_color(arena, object, "color", history->color);
    json_put(object, "is_cut_short", json_boolean(history->is_cut_short));
    Telling telling = {capture, arena, json_child(object, "files", json_array())};
    json_t *events = json_child(object, "events", json_array());
    for (size_t i = 0; i < history->events.count; i++)
        describe_event(&telling, json_push(events, json_object()), &history->events.items[i]);
}

// ---- Traces

static void describe_value(Arena *arena, json_t *object, const IrProgram *program, const Step *step) {
    const IrMark *mark = step->mark;
    const IrField *field = mark->fields.items;
    bool is_struct = field->name.length;
    json_put(object, "text", json_of_text(arena, span_text(step->span)));
    json_put(object, "type", json_of_text(arena, mark->type));
    json_put(object, "site", json_integer((mark - program->marks.items + 1) * SITE_STAGES + program->stage));
    json_put(object, "value", json_of_words(arena, field->scalar, step->words, is_struct ? 0 : field->count));
    if (!is_struct) return;
    json_t *members = json_child(object, "members", json_array());
    for (const Word *words = step->words; field < mark->fields.items + mark->fields.count; words += field++->count) {
        json_t *member = json_push(members, json_object());
        json_put(member, "name", json_of_text(arena, field->name));
        json_put(member, "type", json_of_text(arena, field->type));
        json_put(member, "value", json_of_words(arena, field->scalar, words, field->count));
    }
}

static void describe_steps(Telling *telling, json_t *array, const IrProgram *program, const Steps *steps) {
    static const char *const kinds[] = {[IR_MARK_VALUE] = "value", [IR_MARK_CALL] = "call", [IR_MARK_LOOP] = "loop"};
    for (size_t i = 0; i < steps->count; i++) {
        const Step *step = steps->items[i];
        const IrMark *mark = step->mark;
        if (mark && mark->kind == IR_MARK_TURN) {
            describe_steps(telling, json_push(array, json_array()), program, &step->steps);
            continue;
        }
        json_t *object = json_push(array, json_object());
        json_put(object, "kind", json_string(mark ? kinds[mark->kind] : "discard"));
        put_place(telling, object, "place", step->span);
        if (!mark) continue;
        if (mark->name.length) json_put(object, "name", json_of_text(telling->arena, mark->name));
        if (mark->kind == IR_MARK_LOOP) json_put(object, "turn_count", json_integer(step->turn_count));
        if (mark->kind == IR_MARK_VALUE)
            describe_value(telling->arena, object, program, step);
        else
            describe_steps(telling, json_child(object, mark->kind == IR_MARK_LOOP ? "turns" : "steps", json_array()),
                           program, &step->steps);
    }
}

static void describe_port(Arena *arena, json_t *array, const IrPort *port, const IrLanes *streams, unsigned lane) {
    json_t *object = json_push(array, json_object());
    Word words[4];
    for (uint32_t i = 0; i < port->components; i++)
        words[i] = streams[i].lane[lane];
    IrScalar scalar = port->system == IR_SV_FRONT_FACE ? IR_SCALAR_BOOL : port->scalar;
    json_put(object, "name", json_of_text(arena, str_format(arena, "%.*s%u", STR_ARG(port->semantic), port->index)));
    json_put(object, "value", json_of_words(arena, scalar, words, port->components));
}

static void describe_run(Telling *telling, json_t *object, const Invocation *run) {
    const IrProgram *program = invocation_program(run);
    json_put(object, "stage", json_string(ir_stage_name(run->stage)));
    if (run->stage <= IR_STAGE_HULL) json_put(object, "vertex", json_integer(run->vertex));
    json_t *inputs = json_child(object, "inputs", json_array()), *outputs = json_child(object, "outputs", json_array());
    for (size_t i = 0; i < program->inputs.count; i++)
        if (!program->inputs.items[i].is_per_vertex)
            describe_port(telling->arena, inputs, &program->inputs.items[i], run->inputs + 4 * i, run->lane);
    for (size_t i = 0; i < program->outputs.count; i++)
        describe_port(telling->arena, outputs, &program->outputs.items[i], run->outputs + 4 * i, run->lane);
    describe_steps(telling, json_child(object, "steps", json_array()), program, &run->steps);
    json_put(object, "is_cut_short", json_boolean(run->is_cut_short));
    put_fault(telling, object, run->fault);
}

void describe_runs(pn_capture *capture, Arena *arena, json_t *object, const Invocations *runs) {
    Telling telling = {capture, arena, json_child(object, "files", json_array())};
    json_t *array = json_child(object, "runs", json_array());
    for (size_t i = 0; i < runs->count; i++)
        describe_run(&telling, json_push(array, json_object()), &runs->items[i]);
}
