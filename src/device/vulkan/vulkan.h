// The Vulkan device, as the rest of Penumbra sees it. Nothing of Vulkan is loaded until one of these is called.
#pragma once

#include "device/device.h"

// A GPU, or a driver that draws in software.
typedef struct Adapter {
    Str name, driver, version;
    const char *kind; // such as "discrete GPU"
    const char *lack; // what it would need to be used, or NULL
    bool is_default;
} Adapter;

typedef LIST(Adapter) AdapterList;

// In the loader's order. Where there is none, `*cause` says why.
AdapterList vulkan_list_adapters(Arena *arena, Str *cause);
// `choice` is an adapter's number or a part of its name; if it is empty, the best is taken. NULL after a diagnostic.
Device *vulkan_device_create(Arena *arena, const DeviceDesc *desc, Str choice, Diags *diags);
