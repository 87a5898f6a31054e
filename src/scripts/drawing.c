// The events that cameras send scripts, and the drawing that scripts do themselves.
#include "scripts/run.h"

#include "pipeline/immediate.h"

static bool call_out(Run *run, Text *event, const Surface *surface) {
    const Surface *outer = run->surface;
    run->surface = surface;
    bool has_succeeded = event_send(run, event);
    run->surface = outer;
    return has_succeeded;
}

static Text camera_event(const Run *run, Event kind, const Camera *camera) {
    Text event = event_begin(run->pipeline->frame_arena, kind);
    put_number(&event, camera->script_id);
    return event;
}

static void before_camera(void *data, const Camera *camera) {
    Run *run = data;
    if (!run->watches_cameras) return;
    Text event = camera_event(run, EVENT_BEFORE_CAMERA, camera);
    call_out(run, &event, NULL);
    scene_place(run->scene, run->pipeline->frame_arena);
}

static void after_objects(void *data, const Camera *camera, const Surface *canvas) {
    Text event = camera_event(data, EVENT_AFTER_OBJECTS, camera);
    call_out(data, &event, canvas);
}

static bool render_image(void *data, const Camera *camera, uint32_t script, const Texture *source,
                         const Surface *result) {
    Run *run = data;
    TextureUse from = clamped_use(source, TEXTURE_BILINEAR), to = clamped_use(result->color, TEXTURE_BILINEAR);
    Text event = camera_event(run, EVENT_IMAGE, camera);
    put_number(&event, script);
    put_number(&event, thing_of_texture(run, &from)->id);
    put_number(&event, thing_of_texture(run, &to)->id);
    return call_out(run, &event, result);
}

Hooks drawing_hooks(Run *run) {
    return (Hooks){run, before_camera, NULL, render_image};
}

// Cameras call out only where some script listens.
void command_listen(Run *run, Message *in, Text *out) {
    (void)out;
    run->watches_cameras = take_number(in);
    run->hooks.after_objects = take_number(in) ? after_objects : NULL;
}

// They come after those that the scene file gives.
void command_set_effects(Run *run, Message *in, Text *out) {
    (void)out;
    const Thing *thing = take_thing(run, in, THING_CAMERA);
    if (!thing) return;
    Camera *camera = thing->camera;
    while (camera->effects.count && LAST(camera->effects).script)
        camera->effects.count--;
    for (uint32_t count = take_choice(in, MOST_LISTED); count; count--) {
        Effect effect = {.script = take_number(in)};
        effect.follows_opaque = take_number(in);
        in->is_bad |= !effect.script;
        if (!in->is_bad) PUSH(run->scene->arena, camera->effects, effect);
    }
}

static void take_replacement(Run *run, Message *in, Camera *camera) {
    const Thing *shader = take_optional(run, in, THING_SHADER);
    camera->replacement = shader ? shader->shader : NULL;
    camera->replacement_tag = take_name(run, in);
}

void command_set_replacement(Run *run, Message *in, Text *out) {
    (void)out;
    const Thing *thing = take_thing(run, in, THING_CAMERA);
    if (thing) take_replacement(run, in, thing->camera);
}

Surface take_surface(Run *run, Message *in) {
    const Thing *thing = take_optional(run, in, THING_TEXTURE);
    Surface surface = run->surface ? *run->surface : (Surface){0};
    if (!thing) return surface;
    return (Surface){surface.view, thing->texture.texture->render_format ? thing->texture.texture : NULL};
}

// A device cannot read what it draws into, so the source is then a copy.
static TextureUse apart_from(Run *run, TextureUse from, const Surface *to) {
    if (from.texture != to->color) return from;
    const Texture *copy = targets_get(&run->pipeline->targets, target_like("blit source", from.texture));
    immediate_blit(run->pipeline, run->scene, &(Surface){to->view, copy}, clamped_use(from.texture, TEXTURE_POINT),
                   &(Blit){0});
    from.texture = copy;
    return from;
}

void command_blit(Run *run, Message *in, Text *out) {
    (void)out;
    Surface to = take_surface(run, in);
    const Thing *source = take_optional(run, in, THING_TEXTURE);
    const Thing *material = take_optional(run, in, THING_MATERIAL);
    Blit blit = {material ? material->material : NULL, (int)take_choice(in, LIMIT_PASSES) - 1};
    TextureUse from = source ? source->texture : DEFAULT_TEXTURE_USE;
    take_into(in, from.tiling, sizeof from.tiling);
    take_into(in, from.offset, sizeof from.offset);
    if (in->is_bad || !to.color) return;
    if (!texture_is_usable(from.texture) || from.texture->import.shape != SHAPE_2D) from.texture = NULL;
    if (blit.material && !blit.material->shader) blit.pass = EVERY_PASS;
    immediate_blit(run->pipeline, run->scene, &to, apart_from(run, from, &to), &blit);
}

void command_draw_now(Run *run, Message *in, Text *out) {
    (void)out;
    Surface to = take_surface(run, in);
    const Thing *mesh = take_thing(run, in, THING_MESH), *material = take_thing(run, in, THING_MATERIAL);
    if (!mesh || !material) return;
    LooseDraw draw = {mesh_part(mesh->mesh, take_choice(in, MOST_LISTED)), material->material};
    draw.pass = take_number(in);
    take_into(in, &draw.to_world, sizeof(Mat4));
    take_into(in, &draw.view, sizeof(Mat4));
    take_into(in, &draw.projection, sizeof(Mat4));
    if (!in->is_bad && to.color && draw.mesh->index_count) immediate_draw(run->pipeline, run->scene, &to, &draw);
}

void command_clear(Run *run, Message *in, Text *out) {
    (void)out;
    Surface to = take_surface(run, in);
    bool clears_depth = take_number(in), clears_color = take_number(in);
    Vec4 color;
    take_into(in, &color, sizeof color);
    if (!in->is_bad && to.color)
        immediate_clear(run->pipeline, run->scene, &to, clears_color ? &color : NULL, clears_depth);
}

// The host waits for the answer, and meanwhile takes the camera's events.
void command_render_camera(Run *run, Message *in, Text *out) {
    const Thing *thing = take_thing(run, in, THING_CAMERA), *target = take_thing(run, in, THING_TEXTURE);
    if (!thing || !target) return;
    scene_place(run->scene, run->scratch);
    Camera camera = *thing->camera;
    if (take_number(in)) take_replacement(run, in, &camera);
    camera.target = target->texture.texture;
    camera.more_targets.count = 0;
    if (!in->is_bad && camera.target->render_format) immediate_camera(run->pipeline, run->scene, &camera);
    put_number(out, 0);
}
