// penumbra gallery: thumbnails and an index page for a folder or a package.
#include "cli.h"

#include <penumbra/gallery.h>
#include <stdio.h>

typedef struct Report {
    Messages messages;
    size_t tiles, faulty_tiles;
} Report;

static void take_tile(const pn_tile *tile, void *user_data) {
    Report *report = user_data;
    report->tiles++;
    report->faulty_tiles += tile->status != PN_OK;
    if (report->messages.format == FORMAT_JSON) {
        tally_clear_bar(&report->messages.tally);
        print_json(json_pack("{so so so si}", "input", json_text(tile->input), "shader_name", json_text(tile->shader),
                             "thumbnail", json_text(tile->thumbnail), "status", (int)tile->status));
    }
    tally_show_bar(&report->messages.tally, tile->number, tile->count);
}

static pn_status run(Arguments *arguments) {
    const char *folder = option_text(arguments, OPTION_OUTPUT);
    if (!folder) usage_error(arguments, "no output is given; add -o FOLDER");
    Report report = {messages_create(arguments)};
    pn_settings settings = {0};
    read_settings(arguments, &settings);
    pn_gallery_desc desc = {.folder = folder,
                            .load = read_load_options(arguments),
                            .with_shaders = option_text(arguments, OPTION_SHADERS),
                            .color_space = option_text(arguments, OPTION_COLOR_SPACE) ? &settings.color_space : NULL,
                            .background = option_text(arguments, OPTION_BACKGROUND) ? settings.camera.background : NULL,
                            .time = settings.time,
                            .on_tile = take_tile,
                            .user_data = &report,
                            .shard = read_shard(arguments)};
    pn_context *context;
    pn_status status = open_context(arguments, messages_take, &report.messages, &context);
    if (status == PN_OK) status = pn_gallery(context, arguments->inputs.items[0], &desc);
    tally_clear_bar(&report.messages.tally);
    if (report.messages.format != FORMAT_JSON && (report.tiles || status == PN_OK) && status != PN_MACHINE_FAILURE) {
        tally_print(&report.messages.tally, report.tiles, report.faulty_tiles, "\n");
        print_report_place(folder, desc.shard);
    }
    messages_finish(&report.messages, arguments);
    pn_context_destroy(context);
    return status;
}

const Command gallery_command = {
    "gallery", "PATH -o FOLDER", "Make thumbnails and an index page for a folder or a .unitypackage",
    COMPILER_OPTIONS | TAKES(OUTPUT) | TAKES(SHADERS) | TAKES(SIZE) | TAKES(MESH) | TAKES(PRESET) | TAKES(COLOR_SPACE) |
        TAKES(BACKGROUND) | TAKES(TIME) | TAKES(DEVICE) | TAKES(SHARD),
    .run = run};
