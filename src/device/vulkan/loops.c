// Rewrites a stage to count its turns, and reads the alarms back when a frame ends.
#include "device/vulkan/loops.h"

#include "base/limits.h"
#include "ir/rewrite.h"

// A discarded pixel cannot raise the alarm, and runs on only for its neighbours' derivatives.
enum { DISCARDED_LOOP_TURNS = 1024 };
enum { MOST_PROVED_TURNS = 1 << 16 };

typedef struct Bounding {
    IrRewrite rewrite;
    IrBuilder *builder;
    IrValue zero, turns_left, culprit, alarm_before;
    uint32_t alarm;
} Bounding;

static IrValue load(const Bounding *bounding, IrValue variable) {
    return ir_load(bounding->builder, IR_I32, variable, bounding->zero);
}

// Sets the variable to `value` where `condition` holds.
static void store_if(const Bounding *bounding, IrValue condition, IrValue variable, IrValue value) {
    IrBuilder *builder = bounding->builder;
    ir_store(builder, variable, bounding->zero, ir_op3(builder, IR_SELECT, condition, value, load(bounding, variable)));
}

static IrValue is_zero(const Bounding *bounding, IrValue value) {
    return ir_op2(bounding->builder, IR_IEQ, value, bounding->zero);
}

static void begin_counting(Bounding *bounding, uint32_t most_turns) {
    IrBuilder *builder = bounding->builder = bounding->rewrite.builder;
    IrProgram *program = ir_program(builder);
    bounding->alarm = program->buffers.count;
    PUSH(program->arena, program->buffers,
         (IrBuffer){str_format(program->arena, ALARM_PREFIX "%d", program->stage), IR_BUFFER_WRITABLE, 1});
    bounding->zero = ir_int(builder, 0);
    bounding->turns_left = ir_variable(builder, 1);
    bounding->culprit = ir_variable(builder, 1);
    bounding->alarm_before = ir_emit(builder, IR_BUFFER_LOAD, IR_I32, bounding->alarm, &bounding->zero, 1);
    store_if(bounding, is_zero(bounding, bounding->alarm_before), bounding->turns_left,
             ir_int(builder, (int32_t)most_turns));
}

static void take_turn(const Bounding *bounding) {
    IrBuilder *builder = bounding->builder;
    IrValue left = ir_op2(builder, IR_ISUB, load(bounding, bounding->turns_left), ir_int(builder, 1));
    ir_store(builder, bounding->turns_left, bounding->zero, left);
    IrValue is_spent = ir_op2(builder, IR_SLT, left, bounding->zero);
    ir_emit(builder, IR_BREAK, IR_VOID, 0, &is_spent, 1);
}

static void blame_if_first(const Bounding *bounding, uint32_t tag) {
    IrBuilder *builder = bounding->builder;
    IrValue is_spent = ir_op2(builder, IR_SLT, load(bounding, bounding->turns_left), bounding->zero);
    store_if(bounding, ir_op2(builder, IR_AND, is_spent, is_zero(bounding, load(bounding, bounding->culprit))),
             bounding->culprit, ir_constant(builder, IR_I32, (Word){tag}));
}

static void shorten_if(const Bounding *bounding, IrValue is_discarded) {
    IrBuilder *builder = bounding->builder;
    IrValue few = ir_int(builder, DISCARDED_LOOP_TURNS);
    IrValue has_more = ir_op2(builder, IR_SLT, few, load(bounding, bounding->turns_left));
    store_if(bounding, ir_op2(builder, IR_AND, is_discarded, has_more), bounding->turns_left, few);
}

static void raise_alarm_if_stopped(const Bounding *bounding) {
    IrBuilder *builder = bounding->builder;
    IrValue culprit = load(bounding, bounding->culprit), is_stopped = ir_op2(builder, IR_INE, culprit, bounding->zero);
    ir_if(builder, ir_op2(builder, IR_AND, is_stopped, is_zero(bounding, bounding->alarm_before)));
    ir_emit(builder, IR_BUFFER_STORE, IR_VOID, bounding->alarm, (IrValue[]){bounding->zero, culprit}, 2);
    ir_end_if(builder);
}

static LoopSite site_of(const IrProgram *program, IrValue loop) {
    Span span = ir_origin_span(ir_inst(program, loop)->origin);
    uint64_t place[] = {span.source ? hash_bytes(span.source->text.data + span.offset, span.length) : 0, span.offset,
                        loop, program->insts.count};
    return (LoopSite){(uint32_t)hash_bytes(place, sizeof place) | 1, span};
}

const IrProgram *bound_loops(Arena *arena, const IrProgram *program, uint32_t most_turns, LoopSites *sites) {
    Arena *scratch = arena_create(arena);
    if (ir_loops_end_within(scratch, program, MIN(most_turns, (uint32_t)MOST_PROVED_TURNS))) {
        arena_destroy(scratch);
        return program;
    }
    Bounding bounding = {ir_rewrite_begin(arena, scratch, program)};
    begin_counting(&bounding, most_turns);
    LIST(uint32_t) open_tags = {0};
    for (IrValue value = 1; value < program->insts.count; value++) {
        const IrInst *inst = ir_inst(program, value);
        ir_rewrite_copy(&bounding.rewrite, value);
        if (inst->op == IR_LOOP) {
            PUSH(arena, *sites, site_of(program, value));
            PUSH(scratch, open_tags, LAST(*sites).tag);
            take_turn(&bounding);
        }
        if (inst->op == IR_END_LOOP && open_tags.count) blame_if_first(&bounding, open_tags.items[--open_tags.count]);
        if (inst->op == IR_DISCARD)
            shorten_if(&bounding, ir_rewrite_value(&bounding.rewrite, ir_arg(program, inst, 0)));
    }
    raise_alarm_if_stopped(&bounding);
    const IrProgram *bounded = ir_program(bounding.builder);
    arena_destroy(scratch);
    return bounded;
}

LoopWatch *create_loop_watch(Gpu *gpu) {
    const VkBufferUsageFlags copied = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    LoopWatch *watch = NEW(gpu->arena, LoopWatch);
    watch->most_turns = is_lavapipe(gpu->hardware) ? LIMIT_LAVAPIPE_LOOP_TURNS : LIMIT_LOOP_TURNS;
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
        watch->alarms[stage] = create_buffer_in(gpu, &gpu->owned, MEMORY_DEVICE, sizeof(Word),
                                                copied | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    watch->read_back = create_buffer_in(gpu, &gpu->owned, MEMORY_READ_BACK, sizeof(Word[IR_STAGE_COUNT]), copied);
    return watch;
}

void watch_loops(Gpu *gpu, const LoopSites *sites, uint64_t *round) {
    LoopWatch *watch = gpu->loops;
    if (!watch->is_armed && batch_commands(gpu)) {
        for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
            gpu->vk.CmdFillBuffer(gpu->batch->commands, watch->alarms[stage].handle, 0, sizeof(Word), 0);
        gpu->has_fresh_buffers = watch->is_armed = true;
        watch->sites.count = 0;
        watch->round++;
    }
    for (size_t i = 0; *round != watch->round && i < sites->count; i++)
        PUSH(gpu->arena, watch->sites, sites->items[i]);
    *round = watch->round;
}

bool wait_and_check_loops(Gpu *gpu, Diags *diags) {
    const VkPipelineStageFlags2 transfer = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT;
    LoopWatch *watch = gpu->loops;
    bool was_armed = watch->is_armed && batch_commands(gpu);
    if (was_armed) {
        batch_barrier(gpu, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT, transfer,
                      VK_ACCESS_2_TRANSFER_READ_BIT);
        for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
            gpu->vk.CmdCopyBuffer(gpu->batch->commands, watch->alarms[stage].handle, watch->read_back.handle, 1,
                                  &(VkBufferCopy){0, stage * sizeof(Word), sizeof(Word)});
        batch_barrier(gpu, transfer, VK_ACCESS_2_TRANSFER_WRITE_BIT, VK_PIPELINE_STAGE_2_HOST_BIT,
                      VK_ACCESS_2_HOST_READ_BIT);
    }
    batch_wait(gpu);
    watch->is_armed = false;
    uint32_t tag = 0;
    for (IrStage stage = 0; was_armed && !gpu->failure && !tag && stage < IR_STAGE_COUNT; stage++)
        tag = ((const uint32_t *)watch->read_back.mapped)[stage];
    if (!tag) return true;
    Span span = {0};
    for (size_t i = 0; i < watch->sites.count; i++)
        if (watch->sites.items[i].tag == tag) span = watch->sites.items[i].span;
    diag_report(diags, DIAG_ENDLESS_LOOP, span, "this loop was stopped after %u turns for one vertex or pixel",
                watch->most_turns);
    return false;
}
