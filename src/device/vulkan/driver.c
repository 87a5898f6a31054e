// Opens the loader and makes an instance, under the validation layers if they are asked for.
#include "device/vulkan/driver.h"

#include "base/system.h"

#include <stdio.h>

#define LOADER "libvulkan.so.1"

const char *vulkan_result_text(VkResult result) {
    switch (result) {
    case VK_ERROR_DEVICE_LOST: return "the device was lost";
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "the driver ran out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "the device ran out of memory";
    case VK_ERROR_TOO_MANY_OBJECTS: return "the driver has too many objects";
    case VK_ERROR_FORMAT_NOT_SUPPORTED: return "it is beyond the device's limits";
    case VK_ERROR_LAYER_NOT_PRESENT: return "the validation layers are not installed (vulkan-validationlayers)";
    case VK_ERROR_INCOMPATIBLE_DRIVER: return "no driver was found; install the GPU's, or mesa-vulkan-drivers";
    case VK_ERROR_INITIALIZATION_FAILED: return "the driver could not start";
    default: return "the driver refused";
    }
}

static VKAPI_ATTR VkBool32 VKAPI_CALL keep_complaint(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                     VkDebugUtilsMessageTypeFlagsEXT types,
                                                     const VkDebugUtilsMessengerCallbackDataEXT *message, void *data) {
    (void)severity, (void)types;
    Driver *driver = data;
    if (!atomic_exchange(&driver->has_complaint, true))
        snprintf(driver->complaint, sizeof driver->complaint, "%s", message->pMessage);
    return VK_FALSE;
}

static VkResult listen_to_layers(Driver *driver, PFN_vkGetInstanceProcAddr find) {
    VkDebugUtilsMessengerCreateInfoEXT info = {VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                               .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                  VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                               .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                                                              VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
                                               .pfnUserCallback = keep_complaint, .pUserData = driver};
    PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)find(driver->instance, "vkCreateDebugUtilsMessengerEXT");
    driver->destroy_messenger =
        (PFN_vkDestroyDebugUtilsMessengerEXT)find(driver->instance, "vkDestroyDebugUtilsMessengerEXT");
    return create(driver->instance, &info, NULL, &driver->messenger);
}

static VkResult create_instance(Driver *driver, PFN_vkGetInstanceProcAddr find, bool validates) {
    const char *layer = "VK_LAYER_KHRONOS_validation";
    const char *extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    VkValidationFeatureEnableEXT hazards = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT checks = {VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, NULL, 1, &hazards};
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Penumbra",
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    if (validates)
        info =
            (VkInstanceCreateInfo){info.sType, &checks, 0, &application, 1, &layer, COUNT_OF(extensions), extensions};
    return ((PFN_vkCreateInstance)find(NULL, "vkCreateInstance"))(&info, NULL, &driver->instance);
}

// False if the loader is older than Vulkan 1.3.
static bool find_functions(Driver *driver, PFN_vkGetInstanceProcAddr find) {
    bool has_all = true;
#define FUNCTION(name) has_all &= (driver->vk.name = (PFN_vk##name)find(driver->instance, "vk" #name)) != NULL;
#include "device/vulkan/functions.def"
#undef FUNCTION
    return has_all;
}

// The loader unloads a driver with its last instance, and NVIDIA's fails to load after some 25 times. So the first
// instance to be closed stays, unused, until the process ends.
static void close_driver(void *data) {
    static _Atomic(VkInstance) lasting;
    Driver *driver = data;
    if (driver->messenger) driver->destroy_messenger(driver->instance, driver->messenger, NULL);
    if (!atomic_compare_exchange_strong(&lasting, &(VkInstance){NULL}, driver->instance))
        driver->vk.DestroyInstance(driver->instance, NULL);
}

Driver *driver_open(Arena *arena, Str *cause) {
    void *loader = system_open_library(arena, LOADER, cause);
    PFN_vkGetInstanceProcAddr find =
        loader ? (PFN_vkGetInstanceProcAddr)system_library_function(loader, "vkGetInstanceProcAddr") : NULL;
    if (!find) {
        *cause = str_format(arena, "cannot load Vulkan (%.*s); install libvulkan1 and a driver", STR_ARG(*cause));
        return NULL;
    }
    Driver *driver = NEW(arena, Driver);
    bool validates = system_environment("PENUMBRA_VULKAN_VALIDATE");
    VkResult result = create_instance(driver, find, validates);
    if (result == VK_SUCCESS) {
        bool is_recent = find_functions(driver, find);
        arena_defer(arena, close_driver, driver);
        if (!is_recent) {
            *cause = STR("cannot start Vulkan: " LOADER " is older than Vulkan 1.3");
            return NULL;
        }
        if (validates) result = listen_to_layers(driver, find);
    }
    if (result == VK_SUCCESS) return driver;
    *cause = str_format(arena, "cannot start Vulkan: %s", vulkan_result_text(result));
    return NULL;
}
