// What this machine can draw with. The rules of penumbra.h hold here too.
#ifndef PENUMBRA_DEVICES_H
#define PENUMBRA_DEVICES_H

#include "penumbra.h"

#ifdef __cplusplus
extern "C" {
#endif

// It lasts until the callback returns.
typedef struct pn_device_info {
    pn_device device;
    uint32_t number; // among Vulkan's, for pn_context_desc's `vulkan_device`
    const char *name;
    const char *kind;             // "software", "discrete GPU", "integrated GPU", "virtual GPU" or "other"
    const char *driver, *version; // Vulkan's; empty for the CPU device
    const char *lack;             // a feature that it would need to be used, or NULL
    bool is_default;              // for its `device`
} pn_device_info;

// Called on the thread that called the library. It may not call the library.
typedef void pn_device_callback(const pn_device_info *info, void *user_data);

// The CPU device, and then Vulkan's. Where Vulkan has none, a `no-vulkan` warning says why.
PN_API pn_status pn_list_devices(pn_context *context, pn_device_callback *callback, void *user_data);

#ifdef __cplusplus
}
#endif

#endif
