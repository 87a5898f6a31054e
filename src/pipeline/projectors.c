#include "pipeline/projectors.h"

#include "pipeline/batches.h"

typedef struct Beam {
    const Projector *projector;
    MaterialUse *use;
    Mat4 to_picture, to_falloff;
    Frustum frustum;
    LIST(const QueuedObject *) opaque; // that it shines on
} Beam;

typedef struct Beams {
    LIST(Beam) list;
    BoxTree *reaches;
} Beams;

static bool takes_projections(const QueuedObject *queued) {
    const SubShader *subshader = queued->use->technique->subshader;
    const Tag *tag = subshader ? material_tag(queued->use->material, subshader, "IgnoreProjector") : NULL;
    return !tag || !str_is_nocase(tag->value, "True");
}

static Lens lens_of(const Projector *projector) {
    Camera camera = {.position = projector->position,
                     .rotation = projector->rotation,
                     .field_of_view = projector->field_of_view,
                     .orthographic_size = projector->orthographic_size,
                     .near = projector->near,
                     .far = projector->far};
    return lens_of_camera(&camera, projector->aspect, NO_EYE);
}

// From the world to a point whose x runs from 0 at the near plane to 1 at the far one.
static Mat4 falloff_matrix(const Projector *projector) {
    Vec3 along = vec3_scale(euler_forward(projector->rotation), 1 / (projector->far - projector->near));
    float start = vec3_dot(along, projector->position) + projector->near / (projector->far - projector->near);
    return (Mat4){{vec4_from(along, -start), [3] = {0, 0, 0, 1}}};
}

static void add_beam(Shot *shot, const Projector *projector) {
    Lens lens = lens_of(projector);
    Mat4 to_clip = lens_matrix(&lens);
    PUSH(shot->recorder->arena, shot->beams->list,
         (Beam){projector, recorder_use(shot->recorder, projector->material, shot->path), lens_to_texture(&lens),
                falloff_matrix(projector), frustum_of(&to_clip)});
    box_tree_add(shot->beams->reaches, lens_bounds(&lens));
}

// Calls `visit` for each beam that shines on the object, in the scene's order.
static void for_beams_on(Shot *shot, const QueuedObject *queued,
                         void (*visit)(Shot *shot, Beam *beam, const QueuedObject *queued)) {
    if (!shot->beams->list.count || !takes_projections(queued)) return;
    Bounds bounds = object_bounds(queued->object);
    FoundBoxes near = recorder_search(shot->recorder, shot->beams->reaches, bounds);
    for (size_t i = 0; i < near.count; i++) {
        Beam *beam = &shot->beams->list.items[near.numbers[i]];
        bool is_ignored = beam->projector->ignored_layers & node_layer_bit(queued->object->node);
        if (!is_ignored && frustum_touches(&beam->frustum, &bounds)) visit(shot, beam, queued);
    }
}

static void note_opaque(Shot *shot, Beam *beam, const QueuedObject *queued) {
    PUSH(shot->recorder->arena, beam->opaque, queued);
}

void projectors_aim(Shot *shot) {
    const Scene *scene = shot->scene;
    shot->beams = NEW(shot->recorder->arena, Beams);
    shot->beams->reaches = box_tree_create(shot->recorder->arena, scene->projectors.count);
    for (size_t i = 0; i < scene->projectors.count && !shot->camera->replacement; i++) {
        const Projector *projector = &scene->projectors.items[i];
        recorder_spend(shot->recorder, EXPENSE_TESTS, TESTS_OF_A_MATCH);
        if (!projector->is_disabled && projector->material && node_is_shown(projector->node) &&
            (shot->camera->culling_mask & node_layer_bit(projector->node)))
            add_beam(shot, projector);
    }
    for (size_t i = 0; i < shot->opaque_count; i++)
        for_beams_on(shot, &shot->order.items[i], note_opaque);
}

static void project(Shot *shot, Beam *beam, const QueuedObject *queued) {
    Subject subject = queued_subject(shot->recorder, queued);
    const Mat4 *to_world = &subject.uniforms.to_world;
    ProjectorUniforms uniforms = {mat4_multiply(&beam->to_picture, to_world),
                                  mat4_multiply(&beam->to_falloff, to_world)};
    subject.use = beam->use;
    subject.members = NULL;
    subject.overrides = NULL;
    subject.values.blocks[BLOCK_PROJECTOR] = &uniforms;
    const Technique *technique = beam->use->technique;
    for (size_t i = 0; i < technique->passes.count; i++) {
        const TechniquePass *step = &technique->passes.items[i];
        if (step->mode != MODE_GRAB && step->mode != MODE_FORWARD_ADD)
            recorder_draw(shot->recorder, &subject, step->pass, 0);
    }
}

void projectors_record_over_opaque(Shot *shot, bool of_opaque_queues) {
    for (size_t i = 0; i < shot->beams->list.count; i++) {
        Beam *beam = &shot->beams->list.items[i];
        if ((material_use_queue(beam->use) <= LAST_OPAQUE_QUEUE) != of_opaque_queues) continue;
        for (size_t k = 0; k < beam->opaque.count; k++)
            project(shot, beam, beam->opaque.items[k]);
    }
}

void projectors_record_over(Shot *shot, const QueuedObject *queued) {
    for_beams_on(shot, queued, project);
}
