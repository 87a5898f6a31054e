// Lists the devices.
#include "penumbra/devices.h"

#include "api/call.h"
#include "device/vulkan/vulkan.h"

typedef struct Listing {
    pn_device_callback *callback;
    void *user_data;
} Listing;

static void list_devices(Call *call, void *arguments) {
    const Listing *listing = arguments;
    if (!call_require(call, listing->callback, "devices are listed to a callback")) return;
    listing->callback(&(pn_device_info){PN_DEVICE_CPU, 0, "Penumbra's CPU device", "software", "", "", NULL, true},
                      listing->user_data);
    Arena *arena = arena_create(call->arena);
    Str cause = {0};
    AdapterList adapters = vulkan_list_adapters(arena, &cause);
    for (uint32_t i = 0; i < adapters.count; i++) {
        const Adapter *it = &adapters.items[i];
        listing->callback(&(pn_device_info){PN_DEVICE_VULKAN, i, it->name.data, it->kind, it->driver.data,
                                            it->version.data, it->lack, it->is_default},
                          listing->user_data);
    }
    if (!adapters.count) diag_report(&call->diags, DIAG_NO_VULKAN, (Span){0}, "%.*s", STR_ARG(cause));
    arena_destroy(arena);
}

pn_status pn_list_devices(pn_context *context, pn_device_callback *callback, void *user_data) {
    return call_run(context, list_devices, &(Listing){callback, user_data});
}
