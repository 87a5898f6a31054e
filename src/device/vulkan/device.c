// Starts and ends the Vulkan device.
#include "device/vulkan/pass.h"
#include "device/vulkan/texture.h"

static void release_resource(void *data) {
    Resource *resource = data;
    batch_discard(resource->gpu, &resource->owned);
}

static void release_bound_resource(void *data) {
    forget_sets(((Resource *)data)->gpu);
    release_resource(data);
}

void *create_resource(Gpu *gpu, Arena *arena, size_t size, bool is_bound) {
    Resource *resource = arena_alloc(arena, 1, size);
    *resource = (Resource){gpu, arena};
    arena_defer(arena, is_bound ? release_bound_resource : release_resource, resource);
    return resource;
}

bool gpu_is_sound(Gpu *gpu, Diags *diags) {
    bool has_complaint = gpu->driver->has_complaint;
    if (has_complaint)
        diag_report(diags, DIAG_DEVICE_FAILED, (Span){0}, "Vulkan's validation layers say: %s", gpu->driver->complaint);
    if (gpu->failure)
        diag_report(diags, DIAG_DEVICE_FAILED, (Span){0}, "the Vulkan device '%s' cannot %s: %s",
                    gpu->hardware->adapter.name.data, gpu->failed_task, vulkan_result_text(gpu->failure));
    return !has_complaint && !gpu->failure;
}

static bool finish(Device *device, Diags *diags) {
    Gpu *gpu = (Gpu *)device;
    bool loops_have_ended = wait_and_check_loops(gpu, diags);
    return gpu_is_sound(gpu, diags) && loops_have_ended;
}

static void close_device(void *data) {
    Gpu *gpu = data;
    forget_sets(gpu);
    gpu->vk.DeviceWaitIdle(gpu->handle);
    for (size_t i = 0; i < BATCH_COUNT; i++)
        destroy_owned(gpu, &gpu->batches[i].garbage);
    destroy_owned(gpu, &gpu->owned);
    gpu->vk.DestroyDevice(gpu->handle, NULL);
}

static bool open_device(Gpu *gpu) {
    const Hardware *hardware = gpu->hardware;
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = hardware->queue_family, .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               &hardware->features.core,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = hardware->extensions.count,
                               .ppEnabledExtensionNames = hardware->extensions.items};
    if (!gpu_check(gpu, gpu->vk.CreateDevice(hardware->handle, &info, NULL, &gpu->handle), "start")) return false;
    arena_defer(gpu->arena, close_device, gpu);
    gpu->vk.GetDeviceQueue(gpu->handle, hardware->queue_family, 0, &gpu->queue);
    gpu->vk.GetPhysicalDeviceMemoryProperties(hardware->handle, &gpu->memory);
    return true;
}

static uint32_t sample_counts(const VkPhysicalDeviceLimits *limits) {
    if (!limits->standardSampleLocations) return 1;
    return limits->framebufferColorSampleCounts & limits->framebufferDepthSampleCounts &
           limits->framebufferStencilSampleCounts & limits->sampledImageColorSampleCounts &
           limits->sampledImageDepthSampleCounts & (1 | 2 | 4 | 8);
}

Device *vulkan_device_on(Driver *driver, Arena *arena, const DeviceDesc *desc, Str choice, Diags *diags) {
    const Hardware *hardware = choose_hardware(driver, arena, choice, diags);
    if (!hardware) return NULL;
    Gpu *gpu = NEW(arena, Gpu);
    *gpu = (Gpu){.device = {.create_texture = gpu_create_texture,
                            .create_buffer = gpu_create_buffer,
                            .create_mesh = gpu_create_mesh,
                            .create_program = gpu_create_program,
                            .run_pass = gpu_run_pass,
                            .read_texture = gpu_read_texture,
                            .start_read = gpu_start_read,
                            .copy_texture = gpu_copy_texture,
                            .fill_levels = gpu_fill_levels,
                            .finish = finish,
                            .sample_counts = sample_counts(&hardware->properties.limits)},
                 .vk = driver->vk,
                 .driver = driver,
                 .hardware = hardware,
                 .limits = &hardware->properties.limits,
                 .arena = arena,
                 .pass_arena = arena_create(arena),
                 .pool = desc->pool,
                 .cache_folder = str_copy(arena, desc->cache_folder),
                 .batch = gpu->batches};
    if (open_device(gpu)) {
        create_batches(gpu);
        gpu->sets = create_set_cache(gpu);
        gpu->loops = create_loop_watch(gpu);
    }
    return gpu_is_sound(gpu, diags) ? &gpu->device : NULL;
}

Device *vulkan_device_create(Arena *arena, const DeviceDesc *desc, Str choice, Diags *diags) {
    // An arena's children go last, oldest last, so the device outlasts what is made in `arena` and in later children.
    Arena *own_arena = arena_create(arena);
    Str cause = {0};
    Driver *driver = driver_open(own_arena, &cause);
    if (!driver) diag_report(diags, DIAG_DEVICE_FAILED, (Span){0}, "%.*s", STR_ARG(cause));
    Device *device = driver ? vulkan_device_on(driver, own_arena, desc, choice, diags) : NULL;
    if (!device) arena_destroy(own_arena);
    return device;
}
