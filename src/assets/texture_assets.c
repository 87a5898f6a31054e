#include "assets/texture_assets.h"

#include "assets/picture.h"
#include "assets/project_settings.h"
#include "assets/texture_meta.h"
#include "assets/texture_object.h"
#include "assets/unity_assets.h"
#include "base/limits.h"
#include "base/path.h"

struct PendingTexture {
    Texture texture;
    PictureSettings settings;
    NamedSource *files;
    size_t file_count;
    Diags diags;
};

bool path_is_picture(Str path) {
    return path_ends_with_any(path, (const char *[]){".png", ".jpg", ".jpeg", ".tga", ".tif", ".tiff", ".psd", ".exr",
                                                     ".hdr", ".bmp", ".gif", NULL});
}

PictureSettings assets_picture_settings(Assets *assets, AssetName name, Diags *diags, TextureUse *use) {
    enum { FIRST_TO_REMOVE_MATTES = 201701 };
    const UnityValue *importer = unity_field(assets_meta(assets, assets_path(assets, name), diags), "TextureImporter");
    PictureSettings settings = texture_meta_read(importer, use);
    texture_meta_report_unapplied(importer, &settings, diags);
    if (importer && str_ends_with_nocase(name.text, ".psd")) {
        int version = project_editor_version(assets);
        settings.keeps_matte =
            !unity_integer_at(importer, "pSDRemoveMatte", !version || version >= FIRST_TO_REMOVE_MATTES);
    }
    return settings;
}

static void describe_settings(Text *key, const PictureSettings *s) {
    const TextureImport *import = &s->import;
    text_printf(key, "%d %d%d%d%d%d %a %d %d, ", import->shape, import->is_data, import->is_normal_map,
                import->no_mipmaps, import->averages_light, import->is_glossy, import->kept_coverage,
                import->fade_start, import->fade_end);
    text_printf(key, "%u %d %d %u %u %a %d%d%d%d%d%d ", s->largest_side, s->power_of_two, s->cube_mapping, s->columns,
                s->rows, s->bumpiness, s->normals_from_heights, s->has_smooth_normals, s->resizes_bilinearly,
                s->spreads_colors, s->keeps_matte, s->is_swizzled);
    text_append(key, (Str){(const char *)s->swizzle, sizeof s->swizzle});
}

const Texture *assets_texture(Assets *assets, const AssetName *names, size_t count, const PictureSettings *settings,
                              Diags *diags) {
    NamedSource *files = NEW_ARRAY(assets->arena, NamedSource, count);
    Text key = {.arena = assets->arena};
    describe_settings(&key, settings);
    for (size_t i = 0; i < count; i++) {
        files[i] = (NamedSource){assets_read(assets, names[i], diags), names[i].span};
        if (!files[i].source) return NULL;
        text_printf(&key, " %p", (const void *)files[i].source);
    }
    PendingTexture *pending = map_get(&assets->textures, text_str(&key));
    // A faulty one is imported again, so that its fault is told at the place that names it now.
    if (pending && !pending->diags.list.count) return &pending->texture;
    pending = NEW(assets->arena, PendingTexture);
    *pending = (PendingTexture){{settings->import}, *settings, files, count, {.arena = arena_create(assets->arena)}};
    PUSH(assets->arena, assets->pending, pending);
    map_set(assets->arena, &assets->textures, text_str(&key), pending);
    const Texture *texture = &pending->texture;
    map_set(assets->arena, &assets->pictures, str_copy(assets->arena, ADDRESS_KEY(texture)), pending);
    return texture;
}

Str assets_picture_path(const Assets *assets, const Texture *texture) {
    const PendingTexture *pending = map_get(&assets->pictures, ADDRESS_KEY(texture));
    return pending && pending->file_count == 1 ? pending->files->source->path : STR("");
}

TextureUse assets_picture_texture(Assets *assets, AssetName name, Diags *diags) {
    TextureUse use = DEFAULT_TEXTURE_USE;
    PictureSettings settings = assets_picture_settings(assets, name, diags, &use);
    use.texture = assets_texture(assets, &name, 1, &settings, diags);
    return use;
}

TextureUse assets_object_texture(Assets *assets, const UnityFile *file, const UnityObject *object, Diags *diags) {
    TextureUse use = DEFAULT_TEXTURE_USE;
    texture_sampling_read(object->fields, &use);
    Loaded *loaded = assets_entry(assets, &assets->texture_objects, ADDRESS_KEY(object));
    if (!loaded->is_tried) loaded->asset = texture_of_object(assets->arena, file, object, &loaded->faults);
    use.texture = loaded_take(loaded, (Span){0}, diags);
    if (use.texture && str_is(object->class_name, "CustomRenderTexture")) {
        NamedCustomTexture named = {use, file->source, object->fields};
        PUSH(assets->arena, assets->named_custom_textures, arena_copy(assets->arena, &named, 1, sizeof named));
    }
    return use;
}

static void decode_pending(void *data, size_t index, unsigned thread) {
    (void)thread;
    PendingTexture *pending = ((Assets *)data)->pending.items[index];
    if (pending->diags.list.count) return;
    texture_import(pending->diags.arena, pending->files, pending->file_count, &pending->settings, &pending->diags,
                   &pending->texture);
}

// A picture that is refused by itself does not count against the others.
static void measure_file(Assets *assets, PendingTexture *pending, NamedSource *file) {
    Unpacked *unpacked = &assets->unpacked;
    const Source *source = file->source;
    file->picture = picture_measure(assets->arena, source->bytes);
    file->picture.keeps_matte = pending->settings.keeps_matte;
    PictureSize size = file->picture.size;
    const char *excess = texture_import_excess(assets->arena, &file->picture, &pending->settings);
    if (excess || size.unsupported) {
        diag_report(&pending->diags, excess ? DIAG_LIMIT : DIAG_UNSUPPORTED, file->named_at, "cannot use '%s': %s",
                    source->path.data, excess ? excess : size.unsupported);
        return;
    }
    uint32_t side = pending->settings.largest_side ? pending->settings.largest_side : LIMIT_PICTURE_SIDE;
    unpacked->texels += (uint64_t)MIN(size.width, side) * MIN(size.height, side) * (size.is_float ? sizeof(float) : 1);
    unpacked->picture_bytes += size.work;
    void **is_counted = map_slot(assets->arena, &unpacked->picture_files, source->path);
    if (!*is_counted) unpacked->picture_file_bytes += source->bytes.length;
    *is_counted = pending;
}

// NULL, or the limit that the pictures pass together.
static const char *excess_of_all(Arena *arena, const Unpacked *unpacked) {
    if (unpacked->texels >> 20 > LIMIT_SCENE_MEGATEXELS)
        return str_format(arena, "have more than the limit of %d million texels together", LIMIT_SCENE_MEGATEXELS).data;
    if (picture_work_is_allowed(unpacked->picture_bytes, unpacked->picture_file_bytes)) return NULL;
    return str_format(arena, "unpack past the limit of %d MiB more than %d times their size",
                      LIMIT_SMALL_PICTURES_MEBIBYTES, LIMIT_PICTURE_RATIO)
        .data;
}

// A small file can unpack to a huge picture, so all are measured before any is decoded.
static void refuse_what_is_too_large(Assets *assets) {
    Unpacked before = assets->unpacked;
    for (size_t i = 0; i < assets->pending.count; i++) {
        PendingTexture *pending = assets->pending.items[i];
        for (size_t k = 0; k < pending->file_count; k++)
            measure_file(assets, pending, &pending->files[k]);
    }
    const char *excess = excess_of_all(assets->arena, &assets->unpacked);
    if (!excess) return;
    for (size_t i = 0; i < assets->pending.count; i++)
        diag_report(&assets->pending.items[i]->diags, DIAG_LIMIT, assets->pending.items[0]->files->named_at,
                    "this picture and the others %s", excess);
    assets->unpacked.texels = before.texels;
    assets->unpacked.picture_bytes = before.picture_bytes;
}

void assets_finish(Assets *assets, Diags *diags) {
    if (!assets->pending.count) return;
    refuse_what_is_too_large(assets);
    pool_run(assets->pool, assets->pending.count, decode_pending, assets);
    for (size_t i = 0; i < assets->pending.count; i++)
        diags_merge(diags, &assets->pending.items[i]->diags);
    assets->pending.count = 0;
}
