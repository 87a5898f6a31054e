#include "pipeline/recorder.h"

#include "base/limits.h"
#include "pipeline/lens.h"
#include "pipeline/render_formats.h"

static Technique *technique_of(Recorder *recorder, const Shader *shader, RenderingPath path) {
    return techniques_choose(&recorder->pipeline->techniques, recorder->arena,
                             (TechniqueKey){shader, recorder->scene->maximum_lod, path});
}

static void turn_magenta(Recorder *recorder, MaterialUse *use) {
    use->is_broken = true;
    use->technique = technique_of(recorder, pipeline_material(recorder->pipeline, OWN_ERROR)->shader, PATH_FORWARD);
}

// Its passes may be in use, so its technique changes when the next round begins.
void recorder_break(Recorder *recorder, MaterialUse *use) {
    recorder->must_repeat |= !use->is_broken;
    use->is_broken = true;
}

MaterialUse *recorder_use(Recorder *recorder, const Material *material, RenderingPath path) {
    MaterialUses *uses = &recorder->uses;
    if (uses->list.count && LAST(uses->list)->material == material) return LAST(uses->list);
    MaterialUse *use = map_get(&uses->by_material, (Str){(const char *)&material, sizeof(void *)});
    if (use) return use;
    Arena *arena = recorder->lasting;
    use = *PUSH(arena, uses->list, NEW(arena, MaterialUse));
    *use = (MaterialUse){material, technique_of(recorder, material->shader, path),
                         .keywords = material_keywords(arena, material, recorder->scene->keywords)};
    map_set(arena, &uses->by_material, (Str){(const char *)&use->material, sizeof(void *)}, use);
    recorder_spend(recorder, EXPENSE_TESTS, material->properties.settings.count + use->keywords.count);
    diags_merge(recorder->diags, &use->technique->diags);
    if (use->technique->is_broken) turn_magenta(recorder, use);
    return use;
}

Subject recorder_subject(Recorder *recorder, MaterialUse *use, const Object *object) {
    Subject subject = {use, resources_mesh(&recorder->pipeline->resources, object->mesh),
                       object_uniforms(&object->to_world), .overrides = object->properties, .object = object};
    if (object->lightmap) subject.uniforms.lightmap_placement = object->lightmap_placement;
    return subject;
}

Subject recorder_own_subject(Recorder *recorder, OwnMaterial material, OwnMesh mesh, const Mat4 *to_world) {
    Pipeline *pipeline = recorder->pipeline;
    return (Subject){recorder_use(recorder, pipeline_material(pipeline, material), PATH_FORWARD),
                     pipeline_mesh(pipeline, mesh), object_uniforms(to_world)};
}

// A round that is done again leaves nothing behind but what it learnt of the materials.
static void begin_round(Recorder *recorder) {
    Pipeline *pipeline = recorder->pipeline;
    Arena *arena = pipeline->round_arenas.items[recorder->depth];
    arena_reset(arena);
    pipeline->allowance = recorder->allowance_before;
    *recorder = (Recorder){pipeline,          recorder->scene, recorder->diags,
                           recorder->lasting, recorder->depth, recorder->allowance_before,
                           recorder->uses,    .arena = arena,  .steps = {arena}};
    for (size_t i = 0; i < recorder->uses.list.count; i++) {
        MaterialUse *use = recorder->uses.list.items[i];
        *use = (MaterialUse){use->material, use->technique, use->is_broken, use->keywords};
        if (use->is_broken) turn_magenta(recorder, use);
    }
}

// The rounds' arenas outlast the frame, so that a steady one asks the system for no memory.
static Recorder *open_recorder(Pipeline *pipeline, const Scene *scene) {
    if (pipeline->open_recordings == pipeline->round_arenas.count)
        PUSH(pipeline->arena, pipeline->round_arenas, arena_create(pipeline->arena));
    Arena *lasting = arena_create(pipeline->frame_arena);
    Recorder *recorder = NEW(lasting, Recorder);
    *recorder = (Recorder){pipeline, scene, pipeline->diags, lasting, pipeline->open_recordings++, pipeline->allowance};
    return recorder;
}

static void close_recorder(Recorder *recorder) {
    recorder->pipeline->open_recordings = recorder->depth;
    arena_reset(recorder->arena);
    arena_destroy(recorder->lasting);
}

void recorder_discard(Recorder *recorder) {
    recorder->pipeline->allowance = recorder->allowance_before;
    close_recorder(recorder);
}

Recorder *recorder_record(Pipeline *pipeline, const Scene *scene, Recording *recording, const void *data) {
    Recorder *recorder = open_recorder(pipeline, scene);
    while (true) {
        begin_round(recorder);
        recording(recorder, data);
        if (!recorder->must_repeat) return recorder;
        double start = system_seconds();
        programs_compile_waiting(&pipeline->programs);
        pipeline->report.compile += system_seconds() - start;
    }
}

bool recorder_make_code(Recorder *recorder, const Draw *more) {
    Programs *programs = &recorder->pipeline->programs;
    if (!programs->has_new && !more) return true;
    programs->has_new = false;
    if (more) PUSH(recorder->arena, recorder->specimens, *more);
    RenderPass pass = {.draws = recorder->specimens.items, .draw_count = recorder->specimens.count};
    return programs->device->run_pass(programs->device, &pass, recorder->diags);
}

bool recorder_submit(Recorder *recorder) {
    FrameReport *report = &recorder->pipeline->report;
    report->has_magenta |= recorder->has_magenta;
    report->counts.objects += recorder->counts.objects;
    report->counts.draws += recorder->counts.draws;
    report->counts.batches += recorder->counts.batches;
    report->counts.triangles += recorder->counts.triangles;
    for (size_t i = 0; i < recorder->uses.list.count; i++) {
        const MaterialUse *use = recorder->uses.list.items[i];
        if (use->programs.count && !use->is_broken && recorder->reports_unused)
            report_unused_values(use->material, use->programs, recorder->diags);
    }
    bool has_run =
        recorder_make_code(recorder, NULL) && steps_run(&recorder->steps, recorder->pipeline->device, recorder->diags);
    close_recorder(recorder);
    return has_run;
}

void recorder_spend(Recorder *recorder, Expense expense, uint64_t amount) {
    Allowance *allowance = &recorder->pipeline->allowance;
    allowance_spend(allowance, expense, amount);
    if ((arena_size(recorder->arena) + arena_size(recorder->lasting)) >> 20 >= LIMIT_DRAW_MEBIBYTES)
        allowance_refuse(allowance, LIMIT_DRAW_MEBIBYTES, "MiB for the draws of one camera");
}

FoundBoxes recorder_search(Recorder *recorder, BoxTree *tree, Bounds box) {
    FoundBoxes found = box_tree_search(tree, box);
    recorder_spend(recorder, EXPENSE_TESTS, found.tests + found.count * (TESTS_OF_A_MATCH - 1));
    return found;
}

DeviceTexture *recorder_target(const Recorder *recorder, const Texture *texture, uint32_t samples) {
    return resources_target(&recorder->pipeline->resources, texture, recorder->scene->is_linear, samples);
}

ColorAttachment recorder_cleared(const Recorder *recorder, const Texture *texture, uint32_t samples, Vec4 color) {
    ColorAttachment attachment = {
        recorder_target(recorder, texture, samples), true, {color.x, color.y, color.z, color.w}};
    for (unsigned channel = 0; channel < 4; channel++)
        if (render_lacking_channels(texture) >> channel & 1) attachment.clear_color[channel] = channel == 3;
    return attachment;
}

void recorder_fill_levels(Recorder *recorder, const Texture *texture) {
    if (render_has_levels(texture)) steps_fill_levels(&recorder->steps, recorder_target(recorder, texture, 1));
}

View *recorder_copy_view(const Recorder *recorder, const View *view) {
    return arena_copy(recorder->arena, view, 1, sizeof *view);
}

View *recorder_main_view(const Recorder *recorder) {
    const Scene *scene = recorder->scene;
    Lens lens = lens_of_camera(scene->camera, (double)scene->width / scene->height, NO_EYE);
    return recorder_copy_view(recorder,
                              &(View){frame_uniforms(scene, &lens, scene->width, scene->height), scene->camera});
}

void recorder_set_numbers(const Recorder *recorder, Sheet *values, Str name, Numbers numbers) {
    sheet_set_numbers(recorder->arena, values, name, numbers, (Span){0}, recorder->diags);
}

void recorder_set_texture(const Recorder *recorder, Sheet *values, Str name, TextureUse use) {
    sheet_set_texture(recorder->arena, values, name, &use, (Span){0}, recorder->diags);
}
