// Vulkan's loader, an instance, and what its adapters can do.
#pragma once

#include "device/vulkan/vulkan.h"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include <stdatomic.h>

typedef struct VulkanFunctions {
#define FUNCTION(name) PFN_vk##name name;
#include "device/vulkan/functions.def"
#undef FUNCTION
} VulkanFunctions;

typedef struct Driver {
    VulkanFunctions vk;
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    PFN_vkDestroyDebugUtilsMessengerEXT destroy_messenger;
    atomic_bool has_complaint;
    char complaint[2048]; // the first message of the validation layers, where PENUMBRA_VULKAN_VALIDATE asks for them
} Driver;

// It is closed with the arena. NULL, and the cause, if there is no loader or no driver.
Driver *driver_open(Arena *arena, Str *cause);
const char *vulkan_result_text(VkResult result);

// They are chained where they lie, so cannot be copied.
typedef struct Features {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan12Features v12;
    VkPhysicalDeviceVulkan13Features v13;
    VkPhysicalDeviceRobustness2FeaturesEXT robustness;
    VkPhysicalDeviceLineRasterizationFeaturesEXT lines;
} Features;

typedef struct Hardware {
    Adapter adapter;
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    VkDriverId driver_id;
    uint32_t queue_family;
    uint32_t clock_bits; // of that family's timestamps
    Features features;   // those to enable
    LIST(const char *) extensions;
    bool exports_stencil, keeps_nans;
    bool filters_depth; // otherwise it filters only comparisons with it
} Hardware;

// Mesa's driver that draws in software.
static inline bool is_lavapipe(const Hardware *hardware) {
    return hardware->driver_id == VK_DRIVER_ID_MESA_LLVMPIPE;
}

typedef LIST(Hardware *) HardwareList;

// adapters.c

HardwareList find_hardware(const Driver *driver, Arena *arena);
// As for vulkan_device_create.
const Hardware *choose_hardware(const Driver *driver, Arena *arena, Str choice, Diags *diags);
VkFormat vulkan_format(PixelFormat format);

// device.c

// The driver must have been opened in `arena`, to which nothing else may be added.
Device *vulkan_device_on(Driver *driver, Arena *arena, const DeviceDesc *desc, Str choice, Diags *diags);
