// Gives each object in view its passes and lights.
//
// Which variants a frame needs shows only while it is recorded. So recording notes the ones that are not compiled and
// the materials that turn out broken, and is then done again. A frame like the one before is recorded once.
#include "pipeline/forward.h"

#include "pipeline/draw_order.h"
#include "pipeline/lighting.h"
#include "pipeline/render_state.h"
#include "pipeline/unused_values.h"

// The lighting that a pass is drawn with, and the keywords that tell it so.
typedef enum LightCase {
    CASE_PLAIN,
    CASE_BASE,
    CASE_BASE_VERTEX_LIGHTS,
    CASE_DIRECTIONAL,
    CASE_POINT,
    CASE_COUNT
} LightCase;

static const char *const case_keywords[CASE_COUNT][4] = {
    [CASE_BASE] = {"DIRECTIONAL", "LIGHTPROBE_SH"},
    [CASE_BASE_VERTEX_LIGHTS] = {"DIRECTIONAL", "LIGHTPROBE_SH", "VERTEXLIGHT_ON"},
    [CASE_DIRECTIONAL] = {"DIRECTIONAL"},
    [CASE_POINT] = {"POINT"},
};

// One variant of one pass, with one material's values.
typedef struct BoundPass {
    const Program *program;
    DrawState states[2]; // the second for mirrored objects
    BoundStage stages[IR_STAGE_COUNT];
} BoundPass;

typedef struct BoundMaterial {
    const Technique *technique; // NULL until an object with the material is seen
    bool *is_broken;
    Scope scope;
    BoundPass *(*passes)[CASE_COUNT]; // for each of the technique's
    ProgramList programs;
} BoundMaterial;

typedef struct Recorder {
    Arena *arena;
    PipelineCaches *caches;
    const Scene *scene;
    const Surroundings *surroundings;
    Diags *diags;
    FrameUniforms frame, sky_frame;
    Lighting *lighting;
    bool *is_broken;          // by material, and then for the skybox
    BoundMaterial *materials; // likewise
    bool must_repeat;
    DrawList list;
} Recorder;

static BoundMaterial *bind_material(Recorder *recorder, const Material *material, size_t slot) {
    BoundMaterial *bound = &recorder->materials[slot];
    if (bound->technique) return bound;
    bound->is_broken = &recorder->is_broken[slot];
    PipelineCaches *caches = recorder->caches;
    const Scene *scene = recorder->scene;
    bound->technique = techniques_choose(&caches->techniques, material->shader, scene);
    diags_merge(recorder->diags, &bound->technique->diags);
    for (size_t i = 0; i < bound->technique->passes.count; i++) {
        const TechniquePass *step = &bound->technique->passes.items[i];
        if (step->mode == MODE_GRAB && material_draws_pass(material, step->pass))
            *bound->is_broken |= !grabs_declare(recorder->arena, &recorder->list.grabs, &caches->grab_textures,
                                                step->pass, recorder->diags);
    }
    *bound->is_broken |= bound->technique->is_broken;
    if (*bound->is_broken) {
        bound->technique = techniques_for_errors(&caches->techniques, scene, recorder->diags);
        recorder->list.has_magenta = true;
    }
    StrList keywords = material_keywords(recorder->arena, material, scene->keywords);
    if (scene->camera->is_hdr) PUSH(recorder->arena, keywords, STR("UNITY_HDR_ON"));
    bound->scope = (Scope){material,
                           &caches->built_ins,
                           &recorder->frame,
                           scene,
                           keywords,
                           &caches->resources,
                           recorder->surroundings->reflections,
                           &recorder->list.grabs.by_name,
                           recorder->diags};
    bound->passes = arena_alloc(recorder->arena, bound->technique->passes.count, sizeof *bound->passes);
    return bound;
}

static const Program *request_program(Recorder *recorder, const Scope *scope, const Pass *pass, LightCase light_case) {
    StrList keywords = scope->keywords;
    for (const char *const *keyword = case_keywords[light_case]; *keyword; keyword++)
        PUSH(recorder->arena, keywords, str_from(*keyword));
    return programs_request(&recorder->caches->programs, recorder->arena, pass, keywords, recorder->scene->is_linear);
}

static bool reads_ambient(const Program *program) {
    static const char *const names[] = {"unity_SHAr", "unity_SHAg", "unity_SHAb", "unity_SHBr",
                                        "unity_SHBg", "unity_SHBb", "unity_SHC"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (program_reads(program, str_from(names[i]))) return true;
    return false;
}

static BoundPass *bind_pass(Recorder *recorder, BoundMaterial *material, const Pass *pass, LightCase light_case) {
    BoundPass *bound = NEW(recorder->arena, BoundPass);
    const Program *program = bound->program = request_program(recorder, &material->scope, pass, light_case);
    diags_merge(recorder->diags, &program->diags);
    if (!program->on_device) {
        recorder->must_repeat |= program->is_waiting || !*material->is_broken;
        *material->is_broken |= !program->is_waiting;
        return bound;
    }
    PUSH(recorder->arena, material->programs, program);
    recorder->list.reads_ambient |= reads_ambient(program);
    recorder->list.reads_reflections |= program_reads(program, STR("unity_SpecCube0"));
    bound->states[0] = bound->states[1] = render_state_resolve(&pass->state, &material->scope, recorder->diags);
    bound->states[1].front_is_counter_clockwise ^= true;
    for (int stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (program->compiled->stages[stage])
            bound->stages[stage] = stage_bind(recorder->arena, &material->scope, program->compiled->stages[stage]);
    return bound;
}

// What all the draws of one object share.
typedef struct Subject {
    BoundMaterial *material;
    size_t triangle_count;
    const DeviceMesh *uploaded_mesh;
    ObjectUniforms uniforms;
} Subject;

static void record_draw(Recorder *recorder, const Subject *subject, size_t pass_index, LightCase light_case,
                        const LightUniforms *light) {
    BoundMaterial *material = subject->material;
    BoundPass **slot = &material->passes[pass_index][light_case];
    const Pass *pass = material->technique->passes.items[pass_index].pass;
    bool may_be_disabled = !*slot && (!*material->is_broken || pass->kind == PASS_GRAB);
    if (may_be_disabled && !material_draws_pass(material->scope.material, pass)) return;
    if (pass->kind == PASS_GRAB) {
        grabs_record(recorder->arena, &recorder->list.grabs, pass, recorder->list.draws.count);
        return;
    }
    if (!*slot) *slot = bind_pass(recorder, material, pass, light_case);
    const BoundPass *bound = *slot;
    if (recorder->must_repeat || !bound->program->on_device) return;
    Draw *draw = PUSH(recorder->arena, recorder->list.draws,
                      (Draw){bound->program->on_device, subject->uploaded_mesh,
                             &bound->states[subject->uniforms.transform_params.w < 0]});
    for (int stage = 0; stage < IR_STAGE_COUNT; stage++)
        draw->stages[stage] = stage_for_draw(recorder->arena, &bound->stages[stage], &subject->uniforms, light);
    recorder->list.triangle_count += subject->triangle_count;
}

static void record_object(Recorder *recorder, const Object *object) {
    Subject subject = {&recorder->materials[object->material->index], object->mesh->index_count / 3,
                       resources_mesh(&recorder->caches->resources, object->mesh), object_uniforms(object)};
    const Technique *technique = subject.material->technique;
    const Illumination *lit = lighting_illuminate(recorder->lighting, object, technique->needs);
    for (size_t i = 0; i < technique->passes.count; i++) {
        switch (technique->passes.items[i].mode) {
        case MODE_FORWARD_BASE:
            record_draw(recorder, &subject, i, lit->has_vertex_lights ? CASE_BASE_VERTEX_LIGHTS : CASE_BASE,
                        &lit->base);
            break;
        case MODE_FORWARD_ADD:
            for (size_t k = 0; k < lit->added.count; k++) {
                const FrameLight *added = lit->added.items[k];
                record_draw(recorder, &subject, i, added->light->type == LIGHT_POINT ? CASE_POINT : CASE_DIRECTIONAL,
                            &added->alone);
            }
            break;
        default: record_draw(recorder, &subject, i, CASE_PLAIN, &lit->vertex);
        }
    }
}

static void record_sky(Recorder *recorder) {
    const Scene *scene = recorder->scene;
    Skybox *skybox = &recorder->caches->skybox;
    Subject subject = {bind_material(recorder, skybox_material(skybox, scene, recorder->diags), scene->materials.count),
                       .uniforms = skybox_placement(scene->camera)};
    subject.material->scope.frame = &recorder->sky_frame;
    const Technique *technique = subject.material->technique;
    LightUniforms sun = lighting_sun(recorder->lighting);
    for (size_t i = 0; i < technique->passes.count; i++) {
        LightMode mode = technique->passes.items[i].mode;
        SkyMesh mesh = skybox_mesh(skybox, i, technique->passes.count);
        subject.uploaded_mesh = mesh.uploaded;
        subject.triangle_count = mesh.triangle_count;
        if (mode != MODE_FORWARD_ADD)
            record_draw(recorder, &subject, i, mode == MODE_FORWARD_BASE ? CASE_BASE : CASE_PLAIN, &sun);
    }
}

static DrawOrder cull_and_sort(Recorder *recorder) {
    const Scene *scene = recorder->scene;
    DrawOrder order = {0};
    RESERVE(recorder->arena, order, scene->objects.count);
    for (size_t i = 0; i < scene->objects.count; i++) {
        const Object *object = &scene->objects.items[i];
        Bounds bounds = object_bounds(object);
        if (!object->mesh->index_count || !is_in_view(&recorder->frame, &bounds)) continue;
        const Technique *technique = bind_material(recorder, object->material, object->material->index)->technique;
        int queue = object->material->queue == QUEUE_FROM_SHADER ? technique->queue : object->material->queue;
        PUSH(recorder->arena, order, (QueuedObject){draw_order_key(&recorder->frame, queue, bounds.center), object});
    }
    draw_order_sort(recorder->arena, &order);
    return order;
}

static void record_objects(Recorder *recorder, const QueuedObject *queued, size_t first, size_t end) {
    enum { FETCHED_AHEAD = 8 };
    for (size_t i = first; i < end; i++) {
        // Sorting has scattered the objects over more memory than the cache holds.
        const Object *coming = queued[MIN(i + FETCHED_AHEAD, end - 1)].object;
        __builtin_prefetch(coming);
        __builtin_prefetch(&coming->to_world.rows[3].w);
        record_object(recorder, queued[i].object);
    }
}

// The sky comes after the opaque queues, whatever its own queue is.
static void record_frame(Recorder *recorder) {
    const Scene *scene = recorder->scene;
    recorder->lighting = lighting_create(recorder->arena, scene, &recorder->frame, &recorder->surroundings->ambient);
    recorder->materials = NEW_ARRAY(recorder->arena, BoundMaterial, scene->materials.count + 1);
    DrawOrder order = cull_and_sort(recorder);
    size_t opaque_count = draw_order_count_opaque(&order);
    recorder->list.object_count = order.count;
    RESERVE(recorder->arena, recorder->list.draws, order.count + 1);
    record_objects(recorder, order.items, 0, opaque_count);
    if (scene->has_sky) record_sky(recorder);
    record_objects(recorder, order.items, opaque_count, order.count);
}

DrawList forward_record(Arena *arena, PipelineCaches *caches, const Scene *scene, const Surroundings *surroundings,
                        Diags *diags) {
    Recorder recorder = {arena,
                         caches,
                         scene,
                         surroundings,
                         diags,
                         frame_uniforms(scene),
                         .is_broken = NEW_ARRAY(arena, bool, scene->materials.count + 1)};
    recorder.sky_frame = skybox_frame(&recorder.frame, scene->camera);
    for (record_frame(&recorder); recorder.must_repeat; record_frame(&recorder)) {
        double start = system_seconds();
        programs_compile_waiting(&caches->programs);
        recorder.list = (DrawList){.compile_seconds = recorder.list.compile_seconds + system_seconds() - start};
        recorder.must_repeat = false;
    }
    for (size_t i = 0; i <= scene->materials.count; i++)
        if (recorder.materials[i].programs.count && !recorder.is_broken[i])
            report_unused_values(recorder.materials[i].scope.material, recorder.materials[i].programs, diags);
    return recorder.list;
}
