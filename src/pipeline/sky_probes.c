#include "pipeline/sky_probes.h"

enum { PROBE_SIDE = 128, PROBE_LEVELS = 8, FACE_TEXELS = PROBE_SIDE * PROBE_SIDE };

static void append_bytes(Text *text, const void *bytes, size_t size) {
    if (size) text_append(text, (Str){bytes, size});
}

static void append_values(Text *text, const Sheet *sheet, StrList keywords) {
    for (size_t i = 0; i < sheet->settings.count; i++) {
        const Setting *setting = sheet->settings.items[i];
        const TextureUse *use = &setting->texture;
        uintptr_t texture[] = {(uintptr_t)use->texture, use->filter, use->wrap[0], use->wrap[1]};
        append_bytes(text, setting->numbers.items, setting->numbers.count * sizeof(float));
        append_bytes(text, texture, sizeof texture);
        append_bytes(text, use->tiling, sizeof use->tiling);
        append_bytes(text, use->offset, sizeof use->offset);
    }
    for (size_t i = 0; i < keywords.count; i++)
        text_append(text, keywords.items[i]);
}

// Time is left out, as Unity does not bake a moving sky again either.
static uint64_t fingerprint_of(Arena *scratch, const Scene *scene) {
    Text text = {.arena = scratch};
    const Light *sun = scene_sun(scene);
    uintptr_t identity[] = {(uintptr_t)scene->skybox, scene->has_sky, scene->is_linear, scene->maximum_lod};
    append_bytes(&text, identity, sizeof identity);
    if (sun) {
        Vec4 shine[] = {vec4_from(sun->rotation, sun->intensity), sun->color};
        append_bytes(&text, shine, sizeof shine);
    }
    if (scene->skybox) {
        append_values(&text, &scene->skybox->properties, scene->skybox->keywords);
        append_values(&text, &scene->globals, scene->keywords);
    }
    return hash_bytes(text_str(&text).data, text_str(&text).length);
}

void sky_probes_update(SkyProbes *probes, Arena *scratch, const Scene *scene) {
    uint64_t fingerprint = fingerprint_of(scratch, scene);
    if (fingerprint != probes->fingerprint) {
        arena_reset(probes->arena);
        *probes = (SkyProbes){probes->arena, fingerprint};
    }
    probes->has_ambient &= scene_takes_ambient_from_sky(scene);
    if (!probes->has_ambient) probes->surroundings.ambient = scene->ambient.probe;
}

// As in Unity, the sun's disc is left out of probes, since the sun already lights everything directly. The default
// sky loses it under a sun that is all but dark, which spares compiling another variant.
static void hide_sun(Arena *arena, Scene *view) {
    const Light *sun = scene_sun(view);
    if (view->skybox) {
        StrList keywords = {0};
        for (size_t i = 0; i < view->keywords.count; i++)
            PUSH(arena, keywords, view->keywords.items[i]);
        PUSH(arena, keywords, STR("_SUNDISK_NONE"));
        view->keywords = keywords;
    } else if (sun) {
        memset(&view->lights, 0, sizeof view->lights);
        PUSH(arena, view->lights, *sun)->intensity = 1e-20f;
    }
}

// The scene with nothing but its sky, seen through one face of a cube.
static Scene face_view(Arena *arena, const Scene *scene, size_t face) {
    static const Vec3 turns[CUBE_FACES] = {{0, 90, 0}, {0, -90, 0}, {-90, 0, 0}, {90, 0, 0}, {0, 0, 0}, {0, 180, 0}};
    Scene view = *scene;
    view.width = view.height = PROBE_SIDE;
    view.objects.count = 0;
    view.camera = NEW(arena, Camera);
    *view.camera = (Camera){.rotation = turns[face], .field_of_view = 90, .near = 0.3f, .far = 1000, .is_hdr = true};
    view.has_sky = true;
    hide_sun(arena, &view);
    return view;
}

static bool capture_faces(Arena *arena, PipelineCaches *caches, const Scene *scene, Vec4 *texels, Diags *diags) {
    Device *device = caches->programs.device;
    DeviceTexture *target = device->create_texture(
        device, arena,
        &(TextureDesc){.format = FORMAT_RGBA32F, .width = PROBE_SIDE, .height = PROBE_SIDE, .is_attachment = true});
    for (size_t face = 0; face < CUBE_FACES; face++) {
        Scene view = face_view(arena, scene, face);
        DrawList list = forward_record(arena, caches, &view, &(Surroundings){0}, diags);
        RenderPass pass = {
            .colors = {{target, .clear = true}}, .draws = list.draws.items, .draw_count = list.draws.count};
        if (!device->run_pass(device, &pass, diags)) return false;
        // A camera's rows run upwards, and a face's downwards.
        const Vec4 *drawn = device->read_texture(device, target, 0);
        for (size_t row = PROBE_SIDE; row--; texels += PROBE_SIDE)
            memcpy(texels, drawn + row * PROBE_SIDE, PROBE_SIDE * sizeof *texels);
    }
    return true;
}

// Has no pixels after an error.
static TextureDesc capture(Arena *arena, PipelineCaches *caches, const Scene *scene, Diags *diags) {
    Vec4 *texels = arena_buffer(arena, (size_t)CUBE_FACES * FACE_TEXELS * 4 / 3, sizeof *texels);
    if (!capture_faces(arena, caches, scene, texels, diags)) return (TextureDesc){0};
    Vec4 *from = texels, *to = texels + (size_t)CUBE_FACES * FACE_TEXELS;
    for (size_t side = PROBE_SIDE; side > 1; side /= 2)
        for (size_t row = 0; row < CUBE_FACES * side / 2; row++, from += side)
            for (size_t x = 0; x < side; x += 2, from += 2)
                *to++ = vec4_scale(vec4_add(vec4_add(from[0], from[1]), vec4_add(from[side], from[side + 1])), 0.25f);
    return (TextureDesc){IR_TEXTURE_CUBE, FORMAT_RGBA32F, PROBE_SIDE, PROBE_SIDE, CUBE_FACES, PROBE_LEVELS, texels};
}

// The frame's code and a filter's are made at once, so that all threads have some to make.
static bool make_code(Arena *arena, Device *device, const DrawList *list, Draw filter, Diags *diags) {
    Draw *draws = NEW_ARRAY(arena, Draw, list->draws.count + 1);
    for (size_t i = 0; i < list->draws.count; i++)
        draws[i] = list->draws.items[i];
    draws[list->draws.count] = filter;
    return filter.program &&
           device->run_pass(device, &(RenderPass){.draws = draws, .draw_count = list->draws.count + 1}, diags);
}

bool sky_probes_provide(SkyProbes *probes, PipelineCaches *caches, const Scene *scene, const DrawList *list,
                        Diags *diags) {
    bool lacks_ambient = list->reads_ambient && !probes->has_ambient && scene_takes_ambient_from_sky(scene);
    bool lacks_reflections = list->reads_reflections && !probes->has_reflections && scene->has_sky;
    if (!lacks_ambient && !lacks_reflections) return false;
    Arena *scratch = arena_create(probes->arena);
    Draw filter = filter_idle_draw(&caches->filters, lacks_reflections ? FILTER_TO_GLOSSY : FILTER_TO_AMBIENT,
                                   scene->is_linear, diags);
    TextureDesc sky = {0};
    if (make_code(scratch, caches->programs.device, list, filter, diags)) sky = capture(scratch, caches, scene, diags);
    if (sky.pixels && lacks_ambient)
        probes->surroundings.ambient = filter_ambient(&caches->filters, &sky, scene->is_linear, diags);
    if (sky.pixels && lacks_reflections)
        probes->surroundings.reflections = filter_glossy(&caches->filters, probes->arena, &sky, diags);
    probes->has_ambient |= sky.pixels && lacks_ambient;
    probes->has_reflections |= sky.pixels && lacks_reflections;
    arena_destroy(scratch);
    return true;
}
