// What the device needs of an adapter, and which adapter it takes.
#include "device/vulkan/driver.h"

#define NO_ADAPTER "Vulkan has no device; install the GPU's driver, or mesa-vulkan-drivers"

#define CORE(name) \
    { #name, offsetof(Features, core.features.name) }
// NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot stand in brackets
#define LATER(group, name) \
    { #name, offsetof(Features, group.name) }
// NOLINTEND(bugprone-macro-parentheses)

static const struct {
    const char *name;
    size_t offset;
} needed_features[] = {
    CORE(robustBufferAccess),
    CORE(fullDrawIndexUint32),
    CORE(imageCubeArray),
    CORE(independentBlend),
    CORE(geometryShader),
    CORE(tessellationShader),
    CORE(sampleRateShading),
    CORE(depthClamp),
    CORE(samplerAnisotropy),
    CORE(occlusionQueryPrecise),
    CORE(vertexPipelineStoresAndAtomics),
    CORE(fragmentStoresAndAtomics),
    CORE(shaderClipDistance),
    CORE(shaderCullDistance),
    LATER(v12, samplerMirrorClampToEdge),
    LATER(v12, hostQueryReset),
    LATER(v13, robustImageAccess),
    LATER(v13, shaderDemoteToHelperInvocation),
    LATER(v13, synchronization2),
    LATER(v13, dynamicRendering),
    LATER(robustness, nullDescriptor),
};

static const struct Kind {
    const char *name;
    int merit;
} kinds[] = {[VK_PHYSICAL_DEVICE_TYPE_OTHER] = {"other", 1},
             [VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU] = {"integrated GPU", 3},
             [VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU] = {"discrete GPU", 4},
             [VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU] = {"virtual GPU", 2},
             [VK_PHYSICAL_DEVICE_TYPE_CPU] = {"software", 0}};

static const struct Kind *kind_of(const Hardware *hardware) {
    size_t type = hardware->properties.deviceType;
    return &kinds[type < COUNT_OF(kinds) ? type : VK_PHYSICAL_DEVICE_TYPE_OTHER];
}

VkFormat vulkan_format(PixelFormat format) {
    static const VkFormat formats[] = {[FORMAT_RGBA8] = VK_FORMAT_R8G8B8A8_UNORM,
                                       [FORMAT_RGBA8_SRGB] = VK_FORMAT_R8G8B8A8_SRGB,
                                       [FORMAT_RGBA16F] = VK_FORMAT_R16G16B16A16_SFLOAT,
                                       [FORMAT_RGBA32F] = VK_FORMAT_R32G32B32A32_SFLOAT,
                                       [FORMAT_RGB10A2] = VK_FORMAT_A2B10G10R10_UNORM_PACK32,
                                       [FORMAT_DEPTH_STENCIL] = VK_FORMAT_D32_SFLOAT_S8_UINT};
    return formats[format];
}

// Adds the extension to those that will be enabled, if the adapter has it.
static bool take_extension(const Driver *driver, Arena *arena, Hardware *hardware, const char *name) {
    uint32_t count = 0;
    driver->vk.EnumerateDeviceExtensionProperties(hardware->handle, NULL, &count, NULL);
    VkExtensionProperties *extensions = NEW_ARRAY(arena, VkExtensionProperties, count);
    driver->vk.EnumerateDeviceExtensionProperties(hardware->handle, NULL, &count, extensions);
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(extensions[i].extensionName, name) != 0) continue;
        PUSH(arena, hardware->extensions, name);
        return true;
    }
    return false;
}

static void chain_features(Features *features, bool has_lines) {
    *features =
        (Features){{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features->v12},
                   {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &features->v13},
                   {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, &features->robustness},
                   {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT, has_lines ? &features->lines : NULL},
                   {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_LINE_RASTERIZATION_FEATURES_EXT}};
}

// These three return what is lacking, or NULL.
static const char *take_features(const Driver *driver, Arena *arena, Hardware *hardware) {
    if (!take_extension(driver, arena, hardware, VK_EXT_ROBUSTNESS_2_EXTENSION_NAME))
        return VK_EXT_ROBUSTNESS_2_EXTENSION_NAME;
    bool has_lines = take_extension(driver, arena, hardware, VK_EXT_LINE_RASTERIZATION_EXTENSION_NAME);
    hardware->exports_stencil = take_extension(driver, arena, hardware, VK_EXT_SHADER_STENCIL_EXPORT_EXTENSION_NAME);
    Features offered, *taken = &hardware->features;
    chain_features(&offered, has_lines);
    chain_features(taken, has_lines);
    driver->vk.GetPhysicalDeviceFeatures2(hardware->handle, &offered.core);
    for (size_t i = 0; i < COUNT_OF(needed_features); i++) {
        if (!*(const VkBool32 *)((const char *)&offered + needed_features[i].offset)) return needed_features[i].name;
        *(VkBool32 *)((char *)taken + needed_features[i].offset) = VK_TRUE;
    }
    taken->core.features.shaderFloat64 = offered.core.features.shaderFloat64;
    taken->lines.bresenhamLines = offered.lines.bresenhamLines;
    return NULL;
}

static const char *check_formats(const Driver *driver, Hardware *hardware) {
    const VkFormatFeatureFlags filtering = VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
    const VkFormatFeatureFlags of_all =
        VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT | VK_FORMAT_FEATURE_TRANSFER_SRC_BIT | VK_FORMAT_FEATURE_TRANSFER_DST_BIT;
    const VkFormatFeatureFlags of_colors = filtering | VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT |
                                           VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT;
    for (PixelFormat format = 0; format <= FORMAT_DEPTH_STENCIL; format++) {
        bool is_depth = format == FORMAT_DEPTH_STENCIL;
        VkFormatFeatureFlags needed = of_all | (is_depth ? VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT : of_colors);
        VkFormatProperties offered;
        driver->vk.GetPhysicalDeviceFormatProperties(hardware->handle, vulkan_format(format), &offered);
        if (is_depth) hardware->filters_depth = offered.optimalTilingFeatures & filtering;
        if (needed & ~offered.optimalTilingFeatures)
            return is_depth ? "32-bit depth with stencil" : "filtering and blending of floats";
    }
    return NULL;
}

static const char *take_queue(const Driver *driver, Arena *arena, Hardware *hardware) {
    uint32_t count = 0;
    driver->vk.GetPhysicalDeviceQueueFamilyProperties(hardware->handle, &count, NULL);
    VkQueueFamilyProperties *families = NEW_ARRAY(arena, VkQueueFamilyProperties, count);
    driver->vk.GetPhysicalDeviceQueueFamilyProperties(hardware->handle, &count, families);
    for (; hardware->queue_family < count; hardware->queue_family++) {
        hardware->clock_bits = families[hardware->queue_family].timestampValidBits;
        if (families[hardware->queue_family].queueFlags & VK_QUEUE_GRAPHICS_BIT) return NULL;
    }
    return "a graphics queue";
}

static Hardware *examine(const Driver *driver, Arena *arena, VkPhysicalDevice handle) {
    VkPhysicalDeviceFloatControlsProperties floats = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES};
    VkPhysicalDeviceDriverProperties maker = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES, &floats};
    VkPhysicalDeviceProperties2 about = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &maker};
    driver->vk.GetPhysicalDeviceProperties2(handle, &about);
    Hardware *hardware = NEW(arena, Hardware);
    *hardware = (Hardware){.handle = handle,
                           .properties = about.properties,
                           .driver_id = maker.driverID,
                           .keeps_nans = floats.shaderSignedZeroInfNanPreserveFloat32};
    uint32_t version = about.properties.apiVersion;
    const char *lack = version < VK_API_VERSION_1_3 ? "Vulkan 1.3" : take_features(driver, arena, hardware);
    if (!lack) lack = check_formats(driver, hardware);
    if (!lack) lack = take_queue(driver, arena, hardware);
    hardware->adapter = (Adapter){str_from(hardware->properties.deviceName),
                                  str_format(arena, "%s %s", maker.driverName, maker.driverInfo),
                                  str_format(arena, "%u.%u.%u", VK_API_VERSION_MAJOR(version),
                                             VK_API_VERSION_MINOR(version), VK_API_VERSION_PATCH(version)),
                                  kind_of(hardware)->name, lack};
    return hardware;
}

static bool is_better(const Hardware *hardware, const Hardware *best) {
    if (!best) return true;
    if (!hardware->adapter.lack != !best->adapter.lack) return best->adapter.lack;
    return kind_of(hardware)->merit > kind_of(best)->merit;
}

HardwareList find_hardware(const Driver *driver, Arena *arena) {
    HardwareList list = {0};
    uint32_t count = 0;
    if (driver->vk.EnumeratePhysicalDevices(driver->instance, &count, NULL) < 0) return list;
    VkPhysicalDevice *handles = NEW_ARRAY(arena, VkPhysicalDevice, count);
    if (driver->vk.EnumeratePhysicalDevices(driver->instance, &count, handles) < 0) return list;
    Hardware *best = NULL;
    for (uint32_t i = 0; i < count; i++) {
        Hardware *hardware = examine(driver, arena, handles[i]);
        PUSH(arena, list, hardware);
        if (is_better(hardware, best)) best = hardware;
    }
    if (best) best->adapter.is_default = !best->adapter.lack;
    return list;
}

static bool is_chosen(Arena *arena, const Hardware *hardware, size_t number, Str choice) {
    double wanted;
    if (str_to_double(choice, &wanted)) return wanted == (double)number;
    return strstr(str_lower(arena, hardware->adapter.name).data, str_lower(arena, choice).data);
}

const Hardware *choose_hardware(const Driver *driver, Arena *arena, Str choice, Diags *diags) {
    HardwareList list = find_hardware(driver, arena);
    const Hardware *best = NULL;
    for (size_t i = 0; i < list.count; i++)
        if (is_chosen(arena, list.items[i], i, choice) && is_better(list.items[i], best)) best = list.items[i];
    if (best && !best->adapter.lack) return best;
    if (best)
        diag_report(diags, DIAG_DEVICE_FAILED, (Span){0}, "the Vulkan device '%s' lacks %s", best->adapter.name.data,
                    best->adapter.lack);
    else if (list.count)
        diag_report(diags, DIAG_DEVICE_FAILED, (Span){0}, "there is no Vulkan device '%.*s'; see 'penumbra devices'",
                    STR_ARG(choice));
    else
        diag_report(diags, DIAG_DEVICE_FAILED, (Span){0}, NO_ADAPTER);
    return NULL;
}

AdapterList vulkan_list_adapters(Arena *arena, Str *cause) {
    AdapterList adapters = {0};
    const Driver *driver = driver_open(arena, cause);
    if (!driver) return adapters;
    HardwareList list = find_hardware(driver, arena);
    for (size_t i = 0; i < list.count; i++)
        PUSH(arena, adapters, list.items[i]->adapter);
    if (!list.count) *cause = STR(NO_ADAPTER);
    return adapters;
}
