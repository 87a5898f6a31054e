// Watches the interpreter, and builds a tree of steps from the marks that it passes.
#include "debug/invocation.h"

#include "base/limits.h"
#include "debug/faults.h"
#include "device/cpu/inspect.h"

// A call, a loop or a turn that is open.
typedef struct Level {
    const IrMark *mark;
    Span span, user_span;
    Step *step;       // NULL until something in it is shown
    bool is_left_out; // a turn past the limit, or within one
} Level;

typedef struct Watch {
    PixelSearch *search;
    Arena *arena, *scratch;
    Invocation *invocation;
    Tracing tracing;
    FaultWatch faults;
    LIST(Level) levels;
    size_t step_count;
} Watch;

static Span innermost_user_span(const Watch *watch) {
    return watch->levels.count ? LAST(watch->levels).user_span : (Span){0};
}

static bool is_shown(const Watch *watch, Span span) {
    return span.source && (watch->tracing == TRACE_ALL || (watch->tracing && is_users(span.source)));
}

static Step *append_step(Watch *watch, Steps *steps, const IrMark *mark, Span span) {
    Step *step = NEW(watch->arena, Step);
    *step = (Step){mark, span};
    watch->step_count++;
    return *PUSH(watch->arena, *steps, step);
}

// The steps of the innermost level, which is made now if it was put off. Of the library's levels on the way to the
// user's code, only the call that arrives there is shown.
static Steps *open_levels(Watch *watch) {
    Steps *steps = &watch->invocation->steps;
    for (size_t i = 0; i < watch->levels.count; i++) {
        Level *level = &watch->levels.items[i];
        bool arrives = level->mark->kind == IR_MARK_CALL && i + 1 == watch->levels.count;
        if (!level->step && (arrives || is_shown(watch, level->span)))
            level->step = append_step(watch, steps, level->mark, level->span);
        if (level->step) steps = &level->step->steps;
    }
    return steps;
}

static bool has_room(Watch *watch) {
    if (watch->levels.count && LAST(watch->levels).is_left_out) return false;
    watch->invocation->is_cut_short |= watch->step_count >= LIMIT_DEBUG_STEPS;
    return !watch->invocation->is_cut_short;
}

// NULL where it is not shown. What a loop computes before its first turn is in no turn, and is not.
static Step *add_step(Watch *watch, const IrMark *mark, Span span) {
    bool is_between_turns = watch->levels.count && LAST(watch->levels).mark->kind == IR_MARK_LOOP;
    if (!is_shown(watch, span) || is_between_turns || !has_room(watch)) return NULL;
    return append_step(watch, open_levels(watch), mark, span);
}

static void see_value(Watch *watch, const IrMark *mark, Span span, const IrLanes *values) {
    Step *step = add_step(watch, mark, span);
    if (!step) return;
    size_t count = 0;
    for (size_t i = 0; i < mark->fields.count; i++)
        count += mark->fields.items[i].count;
    Word *word = step->words = NEW_ARRAY(watch->arena, Word, count);
    unsigned lane = watch->invocation->lane;
    for (const IrField *field = mark->fields.items; field < mark->fields.items + mark->fields.count; field++) {
        for (uint32_t i = 0; i < field->count; i++, word++) {
            *word = values[field->words[i]].lane[lane];
            if (field->factors) word->f *= values[field->factors[i]].lane[lane].f;
        }
    }
}

static void open_level(Watch *watch, const IrMark *mark, Span span) {
    Level level = {mark, span, innermost_user_span(watch)};
    const Level *outer = watch->levels.count ? &LAST(watch->levels) : NULL;
    if (is_users(span.source) && mark->kind == IR_MARK_CALL) level.user_span = span;
    level.is_left_out =
        outer && (outer->is_left_out || (outer->mark->kind == IR_MARK_LOOP && mark->kind != IR_MARK_TURN));
    if (mark->kind == IR_MARK_TURN && outer && outer->step)
        level.is_left_out |= ++outer->step->turn_count > LIMIT_DEBUG_TURNS;
    PUSH(watch->scratch, watch->levels, level);
    if (mark->kind != IR_MARK_CALL && is_shown(watch, span) && has_room(watch)) open_levels(watch);
}

static void see_discard(Watch *watch, Span span) {
    Invocation *invocation = watch->invocation;
    invocation->is_discarded = true;
    invocation->discard =
        is_users(span.source) || !innermost_user_span(watch).source ? span : innermost_user_span(watch);
    add_step(watch, NULL, invocation->discard);
}

static void observe(IrRun *run, IrValue value, const IrLanes *result, unsigned active) {
    Watch *watch = run->host;
    Invocation *invocation = watch->invocation;
    // Only loops can be long, and this has the interpreter leave them all.
    if (++watch->search->operations > LIMIT_DEBUG_OPERATIONS) run->endless_loop = value;
    if (run->endless_loop || !(active >> invocation->lane & 1)) return;
    const IrInst *inst = ir_inst(watch->faults.program, value);
    const IrMark *mark = ir_mark_of(watch->faults.program, inst);
    if (!mark) {
        fault_watch_see(&watch->faults, run->values, value, innermost_user_span(watch));
        if (inst->op == IR_DISCARD && result->lane[invocation->lane].u && !invocation->is_discarded)
            see_discard(watch, ir_origin_span(inst->origin));
        return;
    }
    while (watch->levels.count && LAST(watch->levels).mark->depth >= mark->depth)
        watch->levels.count--;
    if (mark->kind == IR_MARK_VALUE)
        see_value(watch, mark, inst->origin->span, run->values);
    else
        open_level(watch, mark, inst->origin->span);
}

static void read_texture(IrRun *run, uint32_t access, const IrLanes *const *args, IrLanes texel[4]) {
    const Watch *watch = run->host;
    const Invocation *invocation = watch->invocation;
    cpu_read_for_quad(watch->search->capture->device, invocation_program(invocation), access,
                      &invocation->draw->draw.stages[invocation->stage].textures[access], args, texel);
}

static const IrMemory *bind_buffers(const Watch *watch, const IrProgram *program, const StageBindings *bindings) {
    IrMemory *memories = NEW_ARRAY(watch->scratch, IrMemory, program->buffers.count);
    for (size_t i = 0; i < program->buffers.count && bindings->buffers; i++) {
        const CapturedBuffer *buffer = capture_buffer(watch->search->capture, bindings->buffers[i]);
        if (!buffer) continue;
        memories[i] = (IrMemory){buffer->words, {buffer->count}};
        if (program->buffers.items[i].kind != IR_BUFFER_READ_ONLY)
            memories[i].words = arena_copy(watch->scratch, buffer->words, buffer->count, sizeof(Word));
    }
    return memories;
}

void invocation_run(PixelSearch *search, Invocation *invocation, Tracing tracing) {
    Arena *arena = search->arena;
    const IrProgram *program = invocation_program(invocation);
    const StageBindings *bindings = &invocation->draw->draw.stages[invocation->stage];
    Arena *scratch = arena_create(arena);
    Watch watch = {search, arena, scratch, invocation, tracing, fault_watch_create(arena, scratch, invocation)};
    invocation->outputs = NEW_ARRAY(arena, IrLanes, 4 * program->outputs.count);
    IrRun run = {bindings->uniforms,
                 invocation->inputs,
                 invocation->outputs,
                 bind_buffers(&watch, program, bindings),
                 NEW_ARRAY(scratch, IrMemory, program->images.count),
                 read_texture,
                 observe,
                 .host = &watch};
    ir_interpret(scratch, program, &run);
    invocation->is_unfinished = run.endless_loop;
    invocation->is_cut_short |= invocation->is_unfinished;
    if (!invocation->is_unfinished) fault_watch_finish(&watch.faults);
    arena_destroy(scratch);
}
