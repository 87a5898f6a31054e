// The GPU counts and times each pass. The answers are booked when the batch has run.
#include "device/vulkan/gpu.h"

static VkQueryPool create_pool(Gpu *gpu, VkQueryType type, uint32_t count) {
    VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = type, .queryCount = count};
    VkQueryPool *made = &own(gpu, &gpu->owned, VK_OBJECT_TYPE_QUERY_POOL)->queries;
    if (gpu_check(gpu, gpu->vk.CreateQueryPool(gpu->handle, &info, NULL, made), "start"))
        gpu->vk.ResetQueryPool(gpu->handle, *made, 0, count);
    return *made;
}

void create_meter(Gpu *gpu, Meter *meter) {
    meter->counters = create_pool(gpu, VK_QUERY_TYPE_OCCLUSION, BATCH_PASSES);
    if (gpu->hardware->clock_bits) meter->clocks = create_pool(gpu, VK_QUERY_TYPE_TIMESTAMP, 2 * BATCH_PASSES);
}

static void note_time(const Gpu *gpu, uint32_t query) {
    const Batch *batch = gpu->batch;
    if (batch->meter.clocks)
        gpu->vk.CmdWriteTimestamp2(batch->commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, batch->meter.clocks, query);
}

void start_metering(Gpu *gpu, uint32_t account, uint32_t samples) {
    Meter *meter = &gpu->batch->meter;
    meter->passes[meter->count] = (MeteredPass){account, samples};
    note_time(gpu, 2 * meter->count);
    gpu->vk.CmdBeginQuery(gpu->batch->commands, meter->counters, meter->count, VK_QUERY_CONTROL_PRECISE_BIT);
}

void end_metering(Gpu *gpu) {
    Meter *meter = &gpu->batch->meter;
    gpu->vk.CmdEndQuery(gpu->batch->commands, meter->counters, meter->count);
    note_time(gpu, 2 * meter->count++ + 1);
}

// Leaves the queries ready for their next use.
static void take_answers(Gpu *gpu, VkQueryPool pool, uint32_t count, uint64_t *answers) {
    if (!pool || !count) return;
    VkResult result = gpu->vk.GetQueryPoolResults(gpu->handle, pool, 0, count, count * sizeof *answers, answers,
                                                  sizeof *answers, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    if (gpu_check(gpu, result, "draw")) gpu->vk.ResetQueryPool(gpu->handle, pool, 0, count);
}

static double seconds_between(const Gpu *gpu, uint64_t start, uint64_t end) {
    uint32_t bits = gpu->hardware->clock_bits;
    return bits ? (double)((end - start) & UINT64_MAX >> (64 - bits)) * gpu->limits->timestampPeriod * 1e-9 : 0;
}

void book_costs(Gpu *gpu, Meter *meter) {
    uint64_t samples[BATCH_PASSES] = {0}, ticks[2 * BATCH_PASSES] = {0};
    take_answers(gpu, meter->counters, meter->count, samples);
    take_answers(gpu, meter->clocks, 2 * meter->count, ticks);
    for (size_t i = 0; i < meter->count && !gpu->failure; i++) {
        PassCost *cost = &gpu->device.times.accounts[meter->passes[i].account];
        cost->fragments += samples[i] / meter->passes[i].samples;
        cost->seconds += seconds_between(gpu, ticks[2 * i], ticks[2 * i + 1]);
    }
    meter->count = 0;
}
