#include "pipeline/projectors.h"

#include "pipeline/batches.h"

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

static void project(Shot *shot, const Projector *projector, MaterialUse *use, size_t first, size_t end) {
    Lens lens = lens_of(projector);
    Mat4 to_clip = lens_matrix(&lens), to_picture = lens_to_texture(&lens), to_falloff = falloff_matrix(projector);
    Frustum frustum = frustum_of(&to_clip);
    for (const QueuedObject *queued = shot->order.items + first; queued < shot->order.items + end; queued++) {
        const Object *object = queued->object;
        Bounds bounds = object_bounds(object);
        if ((projector->ignored_layers & node_layer_bit(object->node)) || !frustum_touches(&frustum, &bounds) ||
            !takes_projections(queued))
            continue;
        Subject subject = queued_subject(shot->recorder, queued);
        const Mat4 *to_world = &subject.uniforms.to_world;
        ProjectorUniforms uniforms = {mat4_multiply(&to_picture, to_world), mat4_multiply(&to_falloff, to_world)};
        subject.use = use;
        subject.members = NULL;
        subject.overrides = NULL;
        subject.values.blocks[BLOCK_PROJECTOR] = &uniforms;
        for (size_t i = 0; i < use->technique->passes.count; i++) {
            const TechniquePass *step = &use->technique->passes.items[i];
            if (step->mode != MODE_GRAB && step->mode != MODE_FORWARD_ADD)
                recorder_draw(shot->recorder, &subject, step->pass, 0);
        }
    }
}

void projectors_record(Shot *shot, size_t first, size_t end, int least_queue, int most_queue) {
    for (size_t i = 0; i < shot->scene->projectors.count && !shot->camera->replacement; i++) {
        const Projector *projector = &shot->scene->projectors.items[i];
        if (projector->is_disabled || !projector->material || !node_is_shown(projector->node) ||
            !(shot->camera->culling_mask & node_layer_bit(projector->node)))
            continue;
        MaterialUse *use = recorder_use(shot->recorder, projector->material, shot->path);
        int queue = material_use_queue(use);
        if (queue >= least_queue && queue <= most_queue) project(shot, projector, use, first, end);
    }
}
