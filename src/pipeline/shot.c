#include "pipeline/shot.h"

#include "pipeline/batches.h"
#include "pipeline/reflections.h"
#include "scene/color.h"

// The level that the group's height on the screen calls for; `level_count` if it is too small to be seen.
static uint32_t level_of_detail(const Shot *shot, const LodGroup *group) {
    Mat4 to_world = group->node ? group->node->to_world : MAT4_IDENTITY, axes = mat4_transpose(&to_world);
    float scale = 0;
    for (int axis = 0; axis < 3; axis++)
        scale = fmaxf(scale, vec3_length(vec4_xyz(axes.rows[axis])));
    float distance = vec3_length(vec3_subtract(mat4_point(&to_world, group->center), shot->camera->position));
    double seen = 2 * shot->lens.top * (shot->lens.is_flat ? 1 : distance);
    uint32_t level = 0;
    while (level < group->level_count && group->size * scale * shot->scene->lod_bias < group->heights[level] * seen)
        level++;
    return level;
}

bool shot_admits(const Shot *shot, const Object *object) {
    return object_is_shown(object) && object->mesh->index_count &&
           (shot->camera->culling_mask & node_layer_bit(object->node)) &&
           (object->is_static || !shot->sees_only_static) &&
           (!object->lod_group || object->lod_levels >> level_of_detail(shot, object->lod_group) & 1);
}

// The G-buffer takes no lights, but only the light from all around.
static uint64_t deferred_lighting_key(Shot *shot, const Object *object, const Bounds *bounds) {
    AmbientUniforms surroundings = {0};
    lighting_surround(&shot->lighting, object, bounds, &surroundings);
    return hash_bytes(&surroundings, sizeof surroundings);
}

static uint64_t forward_lighting_key(Shot *shot, const Object *object, const Bounds *bounds,
                                     const Technique *technique) {
    const Illumination *lit = lighting_illuminate(&shot->lighting, object, bounds, technique->needs);
    uint64_t parts[] = {hash_bytes(&lit->base, sizeof lit->base),
                        technique->has_vertex_passes ? hash_bytes(&lit->vertex, sizeof lit->vertex) : 0,
                        hash_bytes(lit->added.items, lit->added.count * sizeof(FrameLight *))};
    return hash_bytes(parts, sizeof parts);
}

static uint64_t lighting_key(void *data, const QueuedObject *queued) {
    Shot *shot = data;
    if (!shot->lighting.varies_by_place && !shot->reflector->probes.count) return 0;
    const Technique *technique = shot_technique(shot, queued->use);
    if (!technique) return 0;
    const Object *object = queued->object;
    Bounds bounds = object_bounds(object);
    bool is_deferred = technique->deferred && queued->queue <= LAST_OPAQUE_QUEUE;
    uint64_t parts[] = {is_deferred ? deferred_lighting_key(shot, object, &bounds)
                                    : forward_lighting_key(shot, object, &bounds, technique),
                        hash_bytes(reflections_at(shot->reflector, object, &bounds), sizeof(ReflectionUniforms))};
    return hash_bytes(parts, sizeof parts);
}

void shot_cull(Shot *shot) {
    const Scene *scene = shot->scene;
    const FrameUniforms *frame = &shot->view.frame;
    Arena *arena = shot->recorder->arena;
    recorder_spend(shot->recorder, EXPENSE_TESTS, scene->objects.count);
    RESERVE(arena, shot->order, scene->objects.count);
    for (size_t i = 0; i < scene->objects.count; i++) {
        const Object *object = &scene->objects.items[i];
        if (object->casting == CASTS_AND_IS_UNSEEN || !shot_admits(shot, object)) continue;
        Bounds bounds = object_bounds(object);
        if (scene->culls && !frustum_touches(&frame->frustum, &bounds)) continue;
        MaterialUse *use = recorder_use(shot->recorder, object->material, shot->path);
        int queue = material_use_queue(use);
        PUSH(arena, shot->order,
             (QueuedObject){draw_order_key(frame, queue, bounds.center), object, use, .queue = queue});
    }
    recorder_spend(shot->recorder, EXPENSE_TESTS, shot->order.count * (TESTS_OF_A_MATCH - 1));
    draw_order_sort(arena, &shot->order);
    shot->recorder->counts.objects += shot->order.count;
    batches_form(shot->recorder, &shot->order, lighting_key, shot);
    shot->opaque_count = draw_order_count_opaque(&shot->order);
}

const Technique *shot_replacement(const Shot *shot, const MaterialUse *use, const Shader *shader, Str tag) {
    Recorder *recorder = shot->recorder;
    const SubShader *own = use->technique->subshader;
    const Tag *found = tag.length && own ? material_tag(use->material, own, str_copy(recorder->arena, tag).data) : NULL;
    if (tag.length && !found) return NULL;
    const Technique *technique = techniques_choose(
        &recorder->pipeline->techniques, recorder->arena,
        (TechniqueKey){shader, shot->scene->maximum_lod, shot->path, tag, found ? found->value : tag});
    diags_merge(recorder->diags, &technique->diags);
    return technique;
}

const Technique *shot_technique(const Shot *shot, const MaterialUse *use) {
    const Camera *camera = shot->camera;
    if (!camera->replacement || use->is_broken) return use->technique;
    return shot_replacement(shot, use, camera->replacement, camera->replacement_tag);
}

Subject shot_subject(const Shot *shot, const QueuedObject *queued, uint32_t *features) {
    Subject subject = queued_subject(shot->recorder, queued);
    const Lightmap *lightmap = scene_lightmap(shot->scene, queued->object);
    *features = lightmap ? FEATURE_LIGHTMAP_ON : FEATURE_LIGHTPROBE_SH;
    if (!lightmap) return subject;
    Resources *resources = &shot->recorder->pipeline->resources;
    Diags *diags = shot->recorder->diags;
    Sampler sampler = {.wrap = {WRAP_CLAMP, WRAP_CLAMP}};
    subject.uniforms.lightmap =
        (TextureBinding){resources_texture(resources, lightmap->color, shot->scene->is_linear, diags), sampler};
    if (!texture_is_usable(lightmap->direction)) return subject;
    subject.uniforms.lightmap_directions =
        (TextureBinding){resources_texture(resources, lightmap->direction, false, diags), sampler};
    *features |= FEATURE_DIRLIGHTMAP_COMBINED;
    return subject;
}

const Texture *shot_texture(const Shot *shot, const char *purpose, size_t number, RenderFormat format, bool is_data) {
    const Texture *model = shot->canvas->colors[0];
    return targets_get(&shot->recorder->pipeline->targets,
                       (TargetKey){purpose, NULL, number, model->width, model->height, format, is_data});
}

RenderPass shot_canvas_pass(Shot *shot, const char *name) {
    const Canvas *canvas = shot->canvas;
    Vec4 background = color_in_space(shot->camera->background, shot->scene->is_linear);
    RenderPass pass = {.area = shot->area, .name = name};
    if (canvas->depth)
        pass.depth = (DepthAttachment){recorder_target(shot->recorder, canvas->depth, canvas->samples),
                                       .clear = canvas->clears_depth && !shot->is_begun};
    for (size_t i = 0; i < DEVICE_MAX_TARGETS && canvas->colors[i]; i++) {
        pass.colors[i] = recorder_cleared(shot->recorder, canvas->colors[i], canvas->samples, background);
        pass.colors[i].clear = canvas->clears_color && !shot->is_begun;
    }
    shot->is_begun = true;
    return pass;
}

void shot_open_canvas(Shot *shot) {
    Steps *steps = &shot->recorder->steps;
    shot->recorder->view = &shot->view;
    if (steps->open && steps->open == shot->color_pass) return;
    RenderPass pass = shot_canvas_pass(shot, "Forward");
    steps->phase = PHASE_COLOR;
    steps_begin_pass(steps, &pass);
    shot->color_pass = steps->open;
}

void shot_begin_aside(const Shot *shot, Phase phase, RenderPass pass) {
    View *view = recorder_copy_view(shot->recorder, &shot->view);
    view->lacking_channels = 0;
    shot->recorder->view = view;
    shot->recorder->steps.phase = phase;
    pass.area = shot->area;
    steps_begin_pass(&shot->recorder->steps, &pass);
}
