// penumbra devices: lists what can draw, by the names that --device takes.
#include "cli.h"

#include <penumbra/devices.h>
#include <stdio.h>

static void print_device(const pn_device_info *info, void *user_data) {
    bool is_vulkan = info->device == PN_DEVICE_VULKAN;
    char option[32] = "cpu";
    if (is_vulkan) snprintf(option, sizeof option, "vulkan:%u", info->number);
    if (*(const bool *)user_data) {
        print_json(json_pack("{ss so ss so ss so sb}", "device", option, "name", json_text(info->name), "kind",
                             info->kind, "driver", json_text(info->driver), "version", info->version, "lacks",
                             json_text(info->lack), "default", info->is_default));
        return;
    }
    printf("%-9s %s: %s", option, info->name, info->kind);
    if (is_vulkan) printf(", Vulkan %s, %s", info->version, info->driver);
    if (info->lack) printf("; cannot be used, as it lacks %s", info->lack);
    puts(is_vulkan && info->is_default ? "; the choice of --device vulkan" : "");
}

static pn_status run(Arguments *arguments) {
    bool as_json = wants_json(arguments);
    pn_context *context;
    // Standard output holds the result alone.
    pn_status status = open_context(arguments, print_diagnostic, NULL, &context);
    if (status == PN_OK) status = pn_list_devices(context, print_device, &as_json);
    pn_context_destroy(context);
    return status;
}

const Command devices_command = {
    "devices", "", "List what can draw", TAKES(FORMAT) | TAKES(HELP), .run = run, .takes_no_input = true};
