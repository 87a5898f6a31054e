#include "pipeline/sky_probes.h"

#include "pipeline/captures.h"

enum { PROBE_SIDE = 128 };

static void append_bytes(Text *text, const void *bytes, size_t size) {
    if (size) text_append(text, (Str){bytes, size});
}

static void append_values(Text *text, const Sheet *sheet, StrList keywords) {
    for (size_t i = 0; i < sheet->settings.count; i++) {
        const Setting *setting = sheet->settings.items[i];
        const TextureUse *use = &setting->texture;
        uintptr_t texture[] = {(uintptr_t)use->texture, use->texture ? use->texture->revision : 0, use->filter,
                               use->wrap[0], use->wrap[1]};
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
    uintptr_t identity[] = {(uintptr_t)scene->skybox, (uintptr_t)(scene->skybox ? scene->skybox->shader : NULL),
                            scene->has_sky, scene->is_linear, scene->maximum_lod};
    append_bytes(&text, identity, sizeof identity);
    append_bytes(&text, &scene->ambient.intensity, sizeof(float));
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

static Harmonics at_intensity(Harmonics probe, const Ambient *ambient) {
    for (size_t i = 0; ambient->follows_sky && i < COUNT_OF(probe.terms); i++)
        probe.terms[i] = vec3_scale(probe.terms[i], ambient->intensity);
    return probe;
}

void sky_probes_update(Pipeline *pipeline, const Scene *scene) {
    SkyProbes *probes = &pipeline->sky;
    uint64_t fingerprint = fingerprint_of(pipeline->frame_arena, scene);
    if (fingerprint != probes->fingerprint) {
        arena_reset(probes->arena);
        *probes = (SkyProbes){probes->arena, fingerprint};
    }
    if (!scene_takes_ambient_from_sky(scene)) probes->made &= ~READS_AMBIENT;
    if (!(probes->made & READS_AMBIENT)) probes->ambient = at_intensity(scene->ambient.probe, &scene->ambient);
}

// As in Unity, the sun's disc is left out of probes, since the sun already lights everything directly. The default
// sky loses it under a sun that is all but dark, which spares compiling another variant.
static void hide_sun(Arena *arena, Scene *view) {
    const Light *sun = scene_sun(view);
    if (view->skybox) {
        view->keywords = keywords_copy(arena, view->keywords);
        PUSH(arena, view->keywords, STR("_SUNDISK_NONE"));
    } else if (sun) {
        memset(&view->lights, 0, sizeof view->lights);
        PUSH(arena, view->lights, *sun)->intensity = 1e-20f;
    }
}

static TextureDesc capture_sky(Arena *arena, Pipeline *pipeline, const Scene *scene) {
    Scene sky = *scene;
    sky.objects.count = sky.projectors.count = sky.reflection_probes.count = 0;
    sky.fog.mode = FOG_NONE;
    sky.shadows.best = SHADOWS_NONE;
    hide_sun(arena, &sky);
    Camera camera = DEFAULT_CAMERA;
    camera.position = (Vec3){0};
    camera.background = (Vec4){0};
    return capture_cube(arena, pipeline, &sky, (CameraJob){&camera, .lacks_sky_probes = true, .purpose = "Sky probe"},
                        PROBE_SIDE);
}

bool sky_probes_provide(Recorder *recorder) {
    Pipeline *pipeline = recorder->pipeline;
    const Scene *scene = recorder->scene;
    SkyProbes *probes = &pipeline->sky;
    unsigned offered = (scene_takes_ambient_from_sky(scene) ? READS_AMBIENT : 0) |
                       (scene->has_sky && !scene->reflections.cube ? READS_REFLECTIONS : 0);
    unsigned lacking = recorder->reads & offered & ~probes->made;
    if (!lacking) return false;
    Arena *scratch = arena_create(probes->arena);
    Draw filter =
        filter_idle_draw(&pipeline->filters, lacking & READS_REFLECTIONS ? FILTER_TO_GLOSSY : FILTER_TO_AMBIENT,
                         scene->is_linear, pipeline->diags);
    TextureDesc sky = {0};
    if (filter.program && recorder_make_code(recorder, &filter)) sky = capture_sky(scratch, pipeline, scene);
    if (sky.pixels && (lacking & READS_AMBIENT))
        probes->ambient =
            at_intensity(filter_ambient(&pipeline->filters, &sky, scene->is_linear, pipeline->diags), &scene->ambient);
    if (sky.pixels && (lacking & READS_REFLECTIONS))
        probes->reflections = filter_glossy(&pipeline->filters, probes->arena, &sky, pipeline->diags);
    if (sky.pixels) probes->made |= lacking;
    arena_destroy(scratch);
    return true;
}
