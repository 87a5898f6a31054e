#include "pipeline/recorder.h"

#include "pipeline/notes.h"
#include "pipeline/render_formats.h"
#include "pipeline/render_state.h"

// One variant of one pass, with one material's values.
struct BoundPass {
    const Pass *pass;
    uint32_t features;
    const Program *program; // NULL where the material has disabled the pass
    const View *view;       // that the members below are for
    DrawState states[2];    // the second for mirrored objects
    const DrawState *latest_state;
    BoundStage stages[IR_STAGE_COUNT];
    BoundPass *next;
};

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
    return (Subject){use, resources_mesh(&recorder->pipeline->resources, object->mesh),
                     object_uniforms(&object->to_world), .overrides = object->properties, .object = object};
}

Subject recorder_own_subject(Recorder *recorder, OwnMaterial material, OwnMesh mesh, const Mat4 *to_world) {
    Pipeline *pipeline = recorder->pipeline;
    return (Subject){recorder_use(recorder, pipeline_material(pipeline, material), PATH_FORWARD),
                     pipeline_mesh(pipeline, mesh), object_uniforms(to_world)};
}

static const Program *request_program(Recorder *recorder, const MaterialUse *use, const Pass *pass, uint32_t features) {
#define FEATURE_NAME(keyword) #keyword,
    static const char *const names[] = {FEATURES(FEATURE_NAME)};
    StrList keywords = use->keywords;
    keywords.room = keywords.count;
    for (int i = 0; i < FEATURE_COUNT; i++)
        if (features >> i & 1) PUSH(recorder->arena, keywords, str_from(names[i]));
    unsigned defines = (recorder->scene->is_linear ? 0 : DEFINE_GAMMA) |
                       (features & FEATURE_UNITY_SINGLE_PASS_STEREO ? DEFINE_STEREO : 0);
    return programs_request(&recorder->pipeline->programs, recorder->arena, pass, keywords, defines);
}

static BoundPass *find_pass(Recorder *recorder, MaterialUse *use, const Pass *pass, uint32_t features) {
    for (BoundPass *bound = use->bound; bound; bound = bound->next)
        if (bound->pass == pass && bound->features == features) return bound;
    BoundPass *bound = NEW(recorder->arena, BoundPass);
    bound->pass = pass;
    bound->features = features;
    bound->next = use->bound;
    use->bound = bound;
    if (!use->is_broken && !material_draws_pass(use->material, pass)) return bound;
    const Program *program = bound->program = request_program(recorder, use, pass, features);
    diags_merge(recorder->diags, &program->diags);
    recorder->must_repeat |= program->is_waiting;
    if (!program->on_device && !program->is_waiting) recorder_break(recorder, use);
    if (program->on_device) PUSH(recorder->arena, use->programs, program);
    recorder->reads |= program->reads;
    return bound;
}

static Scope scope_of(const Recorder *recorder, const MaterialUse *use, const Sheet *overrides) {
    Pipeline *pipeline = recorder->pipeline;
    return (Scope){
        overrides,       use->material, &pipeline->built_ins, &recorder->view->frame, &pipeline->screen_textures,
        recorder->scene, use->keywords, &pipeline->resources, recorder->diags};
}

static void bind_stages(Recorder *recorder, const Scope *scope, const Program *program, BoundStage *stages) {
    for (int stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (program->compiled->stages[stage])
            stages[stage] = stage_bind(recorder->arena, scope, program->compiled->stages[stage]);
}

// Earlier draws point into the one that was bound to another view, so a new one takes its place.
static BoundPass *bind_to_view(Recorder *recorder, MaterialUse *use, BoundPass *bound) {
    if (bound->view) {
        BoundPass **link = &use->bound;
        while (*link != bound)
            link = &(*link)->next;
        bound = *link = arena_copy(recorder->arena, bound, 1, sizeof *bound);
    }
    const View *view = bound->view = recorder->view;
    Scope scope = scope_of(recorder, use, NULL);
    size_t target_count = 1;
    while (target_count < DEVICE_MAX_TARGETS && recorder->steps.open->pass.colors[target_count].texture)
        target_count++;
    DrawState state = render_state_resolve(&bound->pass->state, &scope, target_count, recorder->diags);
    state.front_is_counter_clockwise ^= view->is_upright;
    state.targets[0].kept_channels |= view->lacking_channels;
    bound->states[0] = bound->states[1] = state;
    bound->states[1].front_is_counter_clockwise ^= true;
    bound->latest_state = NULL;
    bind_stages(recorder, &scope, bound->program, bound->stages);
    return bound;
}

static const DrawState *state_for(Recorder *recorder, BoundPass *bound, const Subject *subject) {
    const DrawState *own = &bound->states[subject->uniforms.transform_params.w < 0], *latest = bound->latest_state;
    if (!subject->is_two_sided && !subject->stencil) return own;
    Cull cull = subject->is_two_sided ? CULL_NONE : own->cull;
    const StencilState *stencil = subject->stencil ? subject->stencil : &own->stencil;
    if (latest && latest->cull == cull && latest->front_is_counter_clockwise == own->front_is_counter_clockwise &&
        memcmp(&latest->stencil, stencil, sizeof *stencil) == 0)
        return latest;
    DrawState *state = arena_copy(recorder->arena, own, 1, sizeof *own);
    state->cull = cull;
    state->stencil = *stencil;
    return bound->latest_state = state;
}

static void give_values(Recorder *recorder, const Subject *subject, BoundStage *stages, Draw *draw) {
    DrawValues values = subject->values;
    values.blocks[BLOCK_OBJECT] = &subject->uniforms;
    for (int stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (stages[stage].shared.uniforms)
            draw->stages[stage] = stage_for_draw(recorder->arena, &stages[stage], &values);
}

unsigned recorder_draw(Recorder *recorder, const Subject *subject, const Pass *pass, uint32_t features) {
    MaterialUse *use = subject->use;
    BoundPass *bound = find_pass(recorder, use, pass, features | recorder->view->features);
    const Program *program = bound->program;
    if (!program) return 0;
    if (recorder->must_repeat || !program->on_device) return program->is_waiting ? ~0u : program->reads;
    bool is_first = !bound->view;
    if (bound->view != recorder->view) bound = bind_to_view(recorder, use, bound);
    DrawNote *note = NEW(recorder->arena, DrawNote);
    *note = (DrawNote){program, use->material, recorder->view->camera, subject->object, subject->light};
    Draw *draw =
        PUSH(recorder->arena, recorder->steps.open->draws,
             (Draw){program->on_device, subject->mesh.uploaded, state_for(recorder, bound, subject), .note = note});
    if (subject->overrides) {
        BoundStage stages[IR_STAGE_COUNT] = {0};
        Scope scope = scope_of(recorder, use, subject->overrides);
        bind_stages(recorder, &scope, program, stages);
        give_values(recorder, subject, stages, draw);
    } else {
        give_values(recorder, subject, bound->stages, draw);
    }
    if (is_first) PUSH(recorder->arena, recorder->specimens, *draw);
    recorder->draw_count++;
    recorder->triangle_count += subject->mesh.triangle_count;
    recorder->has_magenta |= use->is_broken;
    return program->reads;
}

unsigned recorder_draw_pass(Recorder *recorder, const Subject *subject, size_t number, uint32_t features) {
    const PassList *passes = &subject->use->technique->subshader->passes;
    return recorder_draw(recorder, subject, &passes->items[MIN(number, passes->count - 1)], features);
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
    report->object_count += recorder->object_count;
    report->draw_count += recorder->draw_count;
    report->triangle_count += recorder->triangle_count;
    for (size_t i = 0; i < recorder->uses.count; i++) {
        const MaterialUse *use = recorder->uses.items[i];
        if (use->programs.count && !use->is_broken && recorder->reports_unused)
            report_unused_values(use->material, use->programs, recorder->diags);
    }
    return recorder_make_code(recorder, NULL) &&
           steps_run(&recorder->steps, recorder->pipeline->device, recorder->diags);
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
