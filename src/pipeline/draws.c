// From one pass of a material, over one subject, to the draws of a device.
#include "pipeline/instances.h"
#include "pipeline/notes.h"
#include "pipeline/recorder.h"
#include "pipeline/render_state.h"

// It has no padding, so its bytes are a key.
typedef struct PassKey {
    const MaterialUse *use;
    const Pass *pass;
    uintptr_t features;
} PassKey;

// One variant of one pass, with one material's values.
struct BoundPass {
    PassKey key;
    const Program *program; // NULL where the material has disabled the pass
    bool has_specimen;
    const View *view;           // that the members below are for
    const DrawState *states[2]; // the second for mirrored objects, once there is one
    const DrawState *latest_state;
    BoundStage stages[IR_STAGE_COUNT];
};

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

static BoundPass *add_pass(Recorder *recorder, MaterialUse *use, const Pass *pass, uint32_t features) {
    BoundPass *bound = NEW(recorder->arena, BoundPass);
    bound->key = (PassKey){use, pass, features};
    map_set(recorder->arena, &recorder->bound_passes, (Str){(const char *)&bound->key, sizeof bound->key}, bound);
    if (!use->is_broken && !material_draws_pass(use->material, pass)) return bound;
    const Program *program = bound->program = request_program(recorder, use, pass, features);
    diags_merge(recorder->diags, &program->diags);
    recorder->must_repeat |= program->is_waiting;
    if (!program->on_device && !program->is_waiting) recorder_break(recorder, use);
    if (program->on_device) PUSH(recorder->arena, use->programs, program);
    recorder->reads |= program->reads;
    return bound;
}

static BoundPass *find_pass(Recorder *recorder, MaterialUse *use, const Pass *pass, uint32_t features) {
    BoundPass *bound = use->latest_pass;
    if (bound && bound->key.pass == pass && bound->key.features == features) return bound;
    bound = map_get(&recorder->bound_passes, (Str){(const char *)&(PassKey){use, pass, features}, sizeof(PassKey)});
    return use->latest_pass = bound ? bound : add_pass(recorder, use, pass, features);
}

Scope recorder_scope(const Recorder *recorder, const MaterialUse *use, const Sheet *overrides) {
    Pipeline *pipeline = recorder->pipeline;
    return (Scope){overrides,
                   use->material,
                   &pipeline->built_ins,
                   recorder->view ? &recorder->view->frame : NULL,
                   &pipeline->screen_textures,
                   recorder->scene,
                   use->keywords,
                   &pipeline->resources,
                   recorder->diags};
}

static void bind_stages(Recorder *recorder, const Scope *scope, const Program *program, BoundStage *stages) {
    for (int stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (program->compiled->stages[stage])
            stages[stage] = stage_bind(recorder->arena, scope, program->compiled->stages[stage]);
}

static void bind_to_view(Recorder *recorder, const MaterialUse *use, BoundPass *bound) {
    const View *view = bound->view = recorder->view;
    Scope scope = recorder_scope(recorder, use, NULL);
    size_t target_count = 1;
    while (target_count < DEVICE_MAX_TARGETS && recorder->steps.open->pass.colors[target_count].texture)
        target_count++;
    DrawState state = render_state_resolve(&bound->key.pass->state, &scope, target_count, recorder->diags);
    state.front_is_counter_clockwise ^= view->is_upright;
    state.depth_slope_bias += view->slope_bias;
    state.targets[0].kept_channels |= view->lacking_channels;
    bound->states[0] = arena_copy(recorder->arena, &state, 1, sizeof state);
    bound->states[1] = bound->latest_state = NULL;
    bind_stages(recorder, &scope, bound->program, bound->stages);
}

static const DrawState *own_state(Recorder *recorder, BoundPass *bound, bool is_mirrored) {
    if (!bound->states[is_mirrored]) {
        DrawState *mirrored = arena_copy(recorder->arena, bound->states[0], 1, sizeof *mirrored);
        mirrored->front_is_counter_clockwise ^= true;
        bound->states[is_mirrored] = mirrored;
    }
    return bound->states[is_mirrored];
}

static const DrawState *state_for(Recorder *recorder, BoundPass *bound, const Subject *subject) {
    const DrawState *own = own_state(recorder, bound, subject->uniforms.transform_params.w < 0);
    const DrawState *latest = bound->latest_state;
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

static bool is_occluded(Recorder *recorder, const Subject *subject, const Program *program, const DrawState *state) {
    const View *view = recorder->view;
    const Step *pass = recorder->steps.open;
    if (!view->occlusion_pixels) return false;
    if (recorder->occluded_view != view || recorder->occluded_depth != pass->pass.depth.texture) {
        recorder->occlusion = occlusion_create(recorder->arena, &view->frame.view_projection, view->occlusion_pixels);
        recorder->occluded_view = view;
        recorder->occluded_depth = pass->pass.depth.texture;
    }
    Traits traits = program->traits;
    traits.is_rigid &= !subject->members;
    return occlusion_drops(recorder->occlusion, traits, state, &subject->mesh, &subject->uniforms.to_world);
}

// NULL if it would show nothing.
static Draw *add_draw(Recorder *recorder, const Subject *subject, BoundPass *bound) {
    MaterialUse *use = subject->use;
    const Program *program = bound->program;
    const DrawState *state = state_for(recorder, bound, subject);
    recorder->has_magenta |= use->is_broken;
    if (is_occluded(recorder, subject, program, state)) return NULL;
    DrawNote *note = NEW(recorder->arena, DrawNote);
    *note = (DrawNote){program, use->material, recorder->view->camera, subject->object, subject->light};
    Draw *draw = PUSH(recorder->arena, recorder->steps.open->draws,
                      (Draw){program->on_device, subject->mesh.uploaded, state, .note = note});
    if (subject->overrides) {
        BoundStage stages[IR_STAGE_COUNT] = {0};
        Scope scope = recorder_scope(recorder, use, subject->overrides);
        bind_stages(recorder, &scope, program, stages);
        give_values(recorder, subject, stages, draw);
    } else {
        give_values(recorder, subject, bound->stages, draw);
    }
    if (!bound->has_specimen) PUSH(recorder->arena, recorder->specimens, *draw);
    bound->has_specimen = true;
    recorder->counts.draws++;
    recorder->counts.batches += subject->object_count > 1;
    size_t copies = subject->members ? subject->object_count : 1;
    recorder->counts.triangles += subject->mesh.triangle_count * copies;
    recorder_spend(recorder, EXPENSE_FACES, subject->mesh.face_count * copies);
    return draw;
}

// NULL where there is nothing to draw with, in this round at least.
static BoundPass *ready_pass(Recorder *recorder, MaterialUse *use, const Pass *pass, uint32_t features,
                             unsigned *reads) {
    BoundPass *bound = find_pass(recorder, use, pass, features | recorder->view->features);
    const Program *program = bound->program;
    *reads = !program ? 0 : program->is_waiting ? ~0u : program->reads;
    if (!program || !program->on_device || recorder->must_repeat) return NULL;
    if (bound->view != recorder->view) bind_to_view(recorder, use, bound);
    return bound;
}

static void draw_instances(Recorder *recorder, const Subject *subject, BoundPass *bound, size_t capacity) {
    Scope scope = recorder_scope(recorder, subject->use, NULL);
    Subject part = *subject;
    part.overrides = NULL;
    for (size_t first = 0; first < subject->object_count; first += capacity) {
        Instances instances = {subject->members + first, MIN(capacity, subject->object_count - first)};
        part.object = instances.objects[0];
        part.object_count = instances.count;
        Draw *draw = add_draw(recorder, &part, bound);
        draw->instances = instances.count;
        for (int stage = 0; stage < IR_STAGE_COUNT; stage++) {
            const IrProgram *code = bound->program->compiled->stages[stage];
            const Word **uniforms = &draw->stages[stage].uniforms;
            if (code) *uniforms = instances_fill(recorder->arena, &scope, code, *uniforms, &subject->values, instances);
        }
    }
}

// They share their lighting, and so all but the object's values.
static unsigned draw_one_by_one(Recorder *recorder, const Subject *subject, const Pass *pass, uint32_t features) {
    unsigned reads = 0;
    for (size_t i = 0; i < subject->object_count; i++) {
        Subject member = recorder_subject(recorder, subject->use, subject->members[i]);
        member.uniforms.lightmap = subject->uniforms.lightmap;
        member.uniforms.lightmap_directions = subject->uniforms.lightmap_directions;
        member.values = subject->values;
        member.light = subject->light;
        member.is_two_sided = subject->is_two_sided;
        member.stencil = subject->stencil;
        reads |= recorder_draw(recorder, &member, pass, features);
    }
    return reads;
}

unsigned recorder_draw(Recorder *recorder, const Subject *subject, const Pass *pass, uint32_t features) {
    recorder_spend(recorder, EXPENSE_DRAWS, 1);
    if (subject->members && !subject->may_instance) return draw_one_by_one(recorder, subject, pass, features);
    unsigned reads;
    BoundPass *bound =
        ready_pass(recorder, subject->use, pass, features | (subject->members ? FEATURE_INSTANCING_ON : 0), &reads);
    if (!bound) return reads;
    if (!subject->members) {
        add_draw(recorder, subject, bound);
        return reads;
    }
    recorder_spend(recorder, EXPENSE_TESTS, subject->object_count * TESTS_OF_A_MATCH);
    size_t capacity = instances_capacity(bound->program, (Instances){subject->members, subject->object_count});
    if (!capacity) return draw_one_by_one(recorder, subject, pass, features);
    draw_instances(recorder, subject, bound, capacity);
    return reads;
}

unsigned recorder_draw_pass(Recorder *recorder, const Subject *subject, size_t number, uint32_t features) {
    const PassList *passes = &subject->use->technique->subshader->passes;
    return recorder_draw(recorder, subject, &passes->items[MIN(number, passes->count - 1)], features);
}
