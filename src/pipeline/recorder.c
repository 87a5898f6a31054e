#include "pipeline/recorder.h"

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
    if (recorder->uses.count && LAST(recorder->uses)->material == material) return LAST(recorder->uses);
    MaterialUse *use = map_get(&recorder->uses_by_material, (Str){(const char *)&material, sizeof(void *)});
    if (use) return use;
    use = *PUSH(recorder->arena, recorder->uses, NEW(recorder->arena, MaterialUse));
    *use = (MaterialUse){material, technique_of(recorder, material->shader, path),
                         .keywords = material_keywords(recorder->arena, material, recorder->scene->keywords)};
    map_set(recorder->arena, &recorder->uses_by_material, (Str){(const char *)&use->material, sizeof(void *)}, use);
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

static void begin_round(Recorder *recorder) {
    *recorder = (Recorder){recorder->pipeline,
                           recorder->scene,
                           recorder->arena,
                           recorder->diags,
                           recorder->uses_by_material,
                           {recorder->uses.items, recorder->uses.count, recorder->uses.room},
                           .steps = {recorder->arena}};
    for (size_t i = 0; i < recorder->uses.count; i++) {
        MaterialUse *use = recorder->uses.items[i];
        use->bound = NULL;
        use->programs.count = 0;
        if (use->is_broken) turn_magenta(recorder, use);
    }
}

Recorder *recorder_record(Pipeline *pipeline, const Scene *scene, Recording *recording, const void *data) {
    Recorder *recorder = NEW(pipeline->frame_arena, Recorder);
    *recorder = (Recorder){pipeline, scene, pipeline->frame_arena, pipeline->diags};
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
    for (size_t i = 0; i < recorder->uses.count; i++) {
        const MaterialUse *use = recorder->uses.items[i];
        if (use->programs.count && !use->is_broken && recorder->reports_unused)
            report_unused_values(use->material, use->programs, recorder->diags);
    }
    return recorder_make_code(recorder, NULL) &&
           steps_run(&recorder->steps, recorder->pipeline->device, report->phases, recorder->diags);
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

View *recorder_copy_view(const Recorder *recorder, const View *view) {
    return arena_copy(recorder->arena, view, 1, sizeof *view);
}
