// A gallery: a thumbnail of each material, and a page that shows them.
#include "penumbra/gallery.h"

#include "api/report.h"
#include "api/shard.h"
#include "assets/unity_material.h"
#include "base/path.h"

#define THUMBNAILS_FOLDER "thumbnails"

enum { THUMBNAIL_SIDE = 256 };
enum { MARK_MATERIAL = 1, MARK_FAULTY = 2 };

typedef struct Gallery {
    const char *path;
    pn_gallery_desc desc;
    Call *call;
    size_t tile_count; // of this shard
    Report report;
} Gallery;

// The details of a tile that had something to draw.
typedef struct Thumbnail {
    Str shader_name;
    Str link, path; // within the gallery and from the working folder; empty unless it has been written
} Thumbnail;

static void apply_settings(Scene *scene, const pn_gallery_desc *desc) {
    scene->time = desc->time;
    if (desc->color_space) scene->is_linear = *desc->color_space == PN_COLOR_SPACE_LINEAR;
    if (!desc->background || scene->skybox) return;
    scene->camera->background = vec4_from(vec3_of(desc->background), desc->background[3]);
    scene->has_sky = false;
}

typedef struct Saving {
    pn_scene *scene;
    Str folder, link;
} Saving;

static void save_thumbnail(Call *call, void *arguments) {
    const Saving *saving = arguments;
    Picture picture;
    if (read_for_file(call, saving->scene, call->arena, saving->link, false, &picture))
        report_write_picture(call, saving->folder, saving->link, &picture);
}

static void draw(Studio *studio, Tile *tile, void *data) {
    const pn_gallery_desc *desc = &((Gallery *)data)->desc;
    if (!studio_load(studio, &desc->load, THUMBNAIL_SIDE)) return;
    Thumbnail *thumbnail = tile->details = NEW(tile->arena, Thumbnail);
    apply_settings(studio->scene->scene, desc);
    const Shader *shader = studio->scene->scene->materials.items[0]->shader;
    if (shader) thumbnail->shader_name = str_copy(tile->arena, shader->name);
    pn_frame frame;
    tile_note_status(tile, pn_scene_draw(studio->scene, &frame));
    if (!frame.is_drawn || tile->status == PN_MACHINE_FAILURE) return;
    Str link = str_format(tile->arena, THUMBNAILS_FOLDER "/%s.png", tile->file_stem.data);
    Str path = path_join(tile->arena, str_from(desc->folder), link);
    tile_note_status(tile,
                     call_run(studio->context, save_thumbnail, &(Saving){studio->scene, str_from(desc->folder), link}));
    if (tile->status != PN_MACHINE_FAILURE) *thumbnail = (Thumbnail){thumbnail->shader_name, link, path};
}

static Entry entry_of(Call *call, const Tile *tile, Thumbnail thumbnail) {
    Files *files = call->context->files;
    bool is_material = path_is_material(tile->path);
    Str name = is_material ? path_stem(tile->label) : path_name(tile->label);
    Str picture =
        markup_fill(tile->arena, files, thumbnail.link.length ? "gallery_picture.html" : "gallery_no_picture.html",
                    (Slot[]){{"thumbnail", thumbnail.link}, {"name", name}, {0}});
    const char *state = tile->status != PN_OK ? "error" : tile->diagnostics.count ? "warning" : "fine";
    Str html = markup_fill(tile->arena, files, "gallery_tile.html",
                           (Slot[]){{"state", str_from(state)},
                                    {"picture", picture, .is_markup = true},
                                    {"name", name},
                                    {"shader", thumbnail.shader_name},
                                    {"path", tile->label},
                                    {"messages", markup_of_messages(files, tile), .is_markup = true},
                                    {0}});
    return (Entry){tile->number, (is_material ? MARK_MATERIAL : 0) | (tile->status != PN_OK ? MARK_FAULTY : 0),
                   str_copy(call->arena, html)};
}

static void deliver(Tile *tile, size_t done, void *data) {
    Gallery *gallery = data;
    Thumbnail thumbnail = tile->details ? *(Thumbnail *)tile->details : (Thumbnail){0};
    PUSH(gallery->call->arena, gallery->report.entries, entry_of(gallery->call, tile, thumbnail));
    pn_tile told = {tile->path.data,    thumbnail.shader_name.data, thumbnail.path.data, tile->status, done,
                    gallery->tile_count};
    if (gallery->desc.on_tile) gallery->desc.on_tile(&told, gallery->desc.user_data);
}

Str gallery_page(Call *call, const Report *report) {
    Arena *arena = call->arena;
    Text summary = {.arena = arena}, tiles = {.arena = arena};
    size_t materials = 0, faulty = 0;
    for (size_t i = 0; i < report->entries.count; i++) {
        text_append(&tiles, report->entries.items[i].html);
        materials += !!(report->entries.items[i].marks & MARK_MATERIAL);
        faulty += !!(report->entries.items[i].marks & MARK_FAULTY);
    }
    size_t shaders = report->entries.count - materials;
    if (materials) text_append(&summary, counted(arena, materials, "material"));
    if (materials && shaders) text_append(&summary, STR(" and "));
    if (shaders) text_append(&summary, counted(arena, shaders, "shader"));
    if (faulty) text_printf(&summary, ", %zu with errors", faulty);
    return markup_of_page(call, report, "gallery.css", text_str(&summary), text_str(&tiles));
}

static bool is_drawable(Str name) {
    return path_is_material(name) || str_ends_with_nocase(name, ".shader");
}

// None after a diagnostic.
static TileList find_tiles(Call *call, Str input, bool with_shaders) {
    TileList all = tiles_find(call, input, is_drawable, "a .unitypackage"), materials = {0};
    if (!all.count && !call->diags.error_count)
        diag_report(&call->diags, DIAG_BAD_ARGUMENT, (Span){0}, "there is no .mat or .shader file in '%s'", input.data);
    for (size_t i = 0; i < all.count; i++) {
        if (!all.items[i]->project.length) all.items[i]->project = input;
        if (path_is_material(all.items[i]->path)) PUSH(call->arena, materials, all.items[i]);
    }
    return with_shaders || !materials.count ? all : materials;
}

static void make_gallery(Call *call, void *arguments) {
    Gallery *gallery = arguments;
    const pn_gallery_desc *desc = &gallery->desc;
    if (!call_require(call, gallery->path && *gallery->path, "the input's path is empty") ||
        !call_require(call, desc->folder && *desc->folder, "a gallery needs a folder to be written to") ||
        !call_require(call, isfinite((float)desc->time), "the time must be finite") ||
        !shard_is_sound(call, desc->shard) || !studios_can_load(call, &desc->load))
        return;
    Str input = input_spelling(call->arena, gallery->path);
    TileList tiles = find_tiles(call, input, desc->with_shaders);
    if (!tiles.count || !output_make_folder_in(call, str_from(desc->folder), STR(THUMBNAILS_FOLDER))) return;
    tiles_number(call->arena, tiles);
    TileList own = tiles_in_drawing_order(call, tiles, desc->shard);
    gallery->call = call;
    gallery->tile_count = own.count;
    gallery->report = report_create(call->arena, REPORT_OF_GALLERY, input, tiles);
    if (studios_draw(call, own, (Commission){draw, deliver, gallery}))
        report_publish(call, &gallery->report, str_from(desc->folder), desc->shard);
}

pn_status pn_gallery(pn_context *context, const char *path, const pn_gallery_desc *desc) {
    return call_run(context, make_gallery, &(Gallery){path, desc ? *desc : (pn_gallery_desc){0}});
}
