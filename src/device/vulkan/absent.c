// Stands in for the Vulkan device in a build without it.
#include "device/vulkan/vulkan.h"

#define CAUSE "this build has no Vulkan device; install libvulkan-dev, and build with -DPENUMBRA_VULKAN=ON"

AdapterList vulkan_list_adapters(Arena *arena, Str *cause) {
    (void)arena;
    *cause = STR(CAUSE);
    return (AdapterList){0};
}

Device *vulkan_device_create(Arena *arena, const DeviceDesc *desc, Str choice, Diags *diags) {
    (void)arena, (void)desc, (void)choice;
    diag_report(diags, DIAG_DEVICE_FAILED, (Span){0}, CAUSE);
    return NULL;
}
