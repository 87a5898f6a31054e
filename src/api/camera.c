// Cameras: their settings, and picking one by name.
#include "api/scene.h"

_Static_assert((int)PN_PATH_DEFERRED == PATH_DEFERRED && (int)PN_PATH_VERTEX_LIT == PATH_VERTEX_LIT,
               "the public enum has the scene's numbers");

pn_camera view_of(const Scene *scene, const Camera *camera) {
    pn_camera view = {.field_of_view = camera->field_of_view,
                      .orthographic_size = camera->orthographic_size,
                      .near_plane = camera->near,
                      .far_plane = camera->far,
                      .shows_sky = scene->has_sky && camera->clearing == CLEAR_TO_SKY,
                      .hdr = camera->is_hdr,
                      .path = (pn_path)camera->path};
    memcpy(view.position, &camera->position, sizeof view.position);
    memcpy(view.rotation, &camera->rotation, sizeof view.rotation);
    memcpy(view.background, &camera->background, sizeof view.background);
    return view;
}

const char *view_fault(const pn_camera *view) {
    Camera lens = {.field_of_view = view->field_of_view,
                   .orthographic_size = view->orthographic_size,
                   .near = view->near_plane,
                   .far = view->far_plane};
    return (unsigned)view->path > PATH_DEFERRED ? "there is no such rendering path" : camera_fault(&lens);
}

static bool are_equal(const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i]) return false;
    return true;
}

static bool views_are_equal(const pn_camera *a, const pn_camera *b) {
    return are_equal(a->position, b->position, 3) && are_equal(a->rotation, b->rotation, 3) &&
           are_equal(a->background, b->background, 4) && a->field_of_view == b->field_of_view &&
           a->orthographic_size == b->orthographic_size && a->near_plane == b->near_plane &&
           a->far_plane == b->far_plane && a->hdr == b->hdr && a->path == b->path && a->shows_sky == b->shows_sky;
}

// Settings are often got once and then set for every frame. So numbers stop following their keys or their node only
// when they are neither what they now are nor what was last given. Returns whether that is so.
static bool take_numbers(Scene *scene, float *own, const float *given, const float *last_given, size_t count) {
    bool is_new = !are_equal(given, own, count) && !are_equal(given, last_given, count);
    memcpy(own, given, count * sizeof *own);
    if (is_new) tracks_drop(&scene->tracks, own);
    return is_new;
}

void set_view(pn_scene *scene, Camera *camera, const pn_camera *view) {
    Scene *own = scene->scene;
    pn_camera *last = map_get(&scene->given_views, (Str){(const char *)&camera, sizeof(void *)});
    if (!last) {
        last = NEW(scene->arena, pn_camera);
        *last = view_of(own, camera);
        map_set(scene->arena, &scene->given_views, str_copy(scene->arena, (Str){(const char *)&camera, sizeof(void *)}),
                last);
    }
    // What a script has changed is not undone by the same view again.
    if (scene->scripts && views_are_equal(view, last)) return;
    if (take_numbers(own, &camera->position.x, view->position, last->position, 3)) camera->node = NULL;
    if (take_numbers(own, &camera->rotation.x, view->rotation, last->rotation, 3)) camera->node = NULL;
    take_numbers(own, &camera->field_of_view, &view->field_of_view, &last->field_of_view, 1);
    take_numbers(own, &camera->orthographic_size, &view->orthographic_size, &last->orthographic_size, 1);
    take_numbers(own, &camera->background.x, view->background, last->background, 4);
    *last = *view;
    camera->near = view->near_plane;
    camera->far = view->far_plane;
    camera->is_hdr = view->hdr;
    camera->path = (RenderingPath)view->path;
    if (view->shows_sky == view_of(own, camera).shows_sky) return;
    camera->clearing = view->shows_sky ? CLEAR_TO_SKY : CLEAR_TO_COLOR;
    if (view->shows_sky || camera == own->camera) own->has_sky = view->shows_sky;
}

Camera *camera_numbered(Call *call, const Scene *scene, size_t number) {
    if (number == PN_MAIN_CAMERA) return scene->camera;
    return call_require(call, number < scene->cameras.count, "the scene has no camera of that number")
               ? scene->cameras.items[number]
               : NULL;
}

size_t pn_scene_camera_count(const pn_scene *scene) {
    return scene->scene->cameras.count;
}

typedef struct CameraRequest {
    pn_scene *scene;
    size_t number;
    pn_camera_settings settings;
} CameraRequest;

static void add_camera(Call *call, void *scene) {
    (void)call;
    scene_add_camera(scene);
}

pn_status pn_scene_add_camera(pn_scene *scene, size_t *camera) {
    *camera = scene->scene->cameras.count;
    return call_run(scene->context, add_camera, scene->scene);
}

static Str name_of(const Camera *camera) {
    return camera->name.length || !camera->node ? camera->name : camera->node->name;
}

static void get_camera(Call *call, void *arguments) {
    CameraRequest *request = arguments;
    Camera *camera = camera_numbered(call, request->scene->scene, request->number);
    if (!camera) return;
    camera->name = str_copy(request->scene->arena, name_of(camera));
    request->settings = (pn_camera_settings){
        .view = view_of(request->scene->scene, camera),
        .name = camera->name.data,
        .is_enabled = !camera->is_disabled,
        .depth = camera->depth,
        .clearing = camera->clearing == CLEAR_DEPTH_ONLY ? PN_CLEAR_DEPTH
                    : camera->clearing == CLEAR_NOTHING  ? PN_CLEAR_NOTHING
                                                         : PN_CLEAR_ALL,
        .viewport = {camera->viewport.x, camera->viewport.y, camera->viewport.width, camera->viewport.height},
        .culling_mask = camera->culling_mask,
        .target = (const pn_texture *)camera->target,
        .depth_texture = camera->draws_depth,
        .depth_normals_texture = camera->draws_depth_normals,
        .eye_separation = camera->eye_separation,
        .node = (const pn_node *)camera->node};
}

pn_status pn_scene_get_camera(pn_scene *scene, size_t camera, pn_camera_settings *settings) {
    CameraRequest request = {scene, camera};
    pn_status status = call_run(scene->context, get_camera, &request);
    *settings = request.settings;
    return status;
}

static const char *camera_settings_fault(const pn_camera_settings *settings) {
    const float *box = settings->viewport;
    if ((unsigned)settings->clearing > PN_CLEAR_NOTHING) return "there is no such way of clearing";
    if (!isfinite(box[0] + box[1] + box[2] + box[3] + settings->depth + settings->eye_separation) ||
        settings->eye_separation < 0)
        return "a camera's viewport, depth and eye separation must be finite, and the last not negative";
    if (settings->target && !((const Texture *)settings->target)->render_format)
        return "a camera's target must be a render texture";
    return view_fault(&settings->view);
}

static void set_camera(Call *call, void *arguments) {
    const CameraRequest *request = arguments;
    const pn_camera_settings *settings = &request->settings;
    Camera *camera = camera_numbered(call, request->scene->scene, request->number);
    const char *fault = camera_settings_fault(settings);
    if (!camera || !call_require(call, !fault, fault)) return;
    bool has_new_node = camera->node != (const Node *)settings->node;
    set_view(request->scene, camera, &settings->view);
    if (has_new_node) camera->node = (const Node *)settings->node;
    if (!str_is(camera->name, settings->name)) camera->name = str_copy(request->scene->arena, str_from(settings->name));
    camera->is_disabled = !settings->is_enabled;
    camera->depth = settings->depth;
    if (settings->clearing != PN_CLEAR_ALL)
        camera->clearing = settings->clearing == PN_CLEAR_DEPTH ? CLEAR_DEPTH_ONLY : CLEAR_NOTHING;
    else if (camera->clearing >= CLEAR_DEPTH_ONLY)
        camera->clearing = CLEAR_TO_COLOR;
    memcpy(&camera->viewport, settings->viewport, sizeof settings->viewport);
    camera->culling_mask = settings->culling_mask;
    camera->target = (const Texture *)settings->target;
    camera->draws_depth = settings->depth_texture;
    camera->draws_depth_normals = settings->depth_normals_texture;
    camera->eye_separation = settings->eye_separation;
}

pn_status pn_scene_set_camera(pn_scene *scene, size_t camera, const pn_camera_settings *settings) {
    return call_run(scene->context, set_camera, &(CameraRequest){scene, camera, *settings});
}

static void report_unknown_camera(Call *call, const Scene *scene, Str name) {
    enum { MOST_LISTED = 30 };
    Text known = {.arena = call->arena};
    for (size_t i = 0; i < MIN(scene->cameras.count, MOST_LISTED); i++)
        text_printf(&known, "%s'%.*s'", i ? ", " : "", STR_ARG(name_of(scene->cameras.items[i])));
    diag_report(&call->diags, DIAG_BAD_ARGUMENT, (Span){0}, "no camera is named '%.*s'; the scene has %s%s",
                STR_ARG(name), text_str(&known).data, scene->cameras.count > MOST_LISTED ? " and more" : "");
}

// Letter case counts only where it tells two apart.
static Camera *find_camera(const Scene *scene, Str name) {
    Camera *alike = NULL;
    for (size_t i = 0; i < scene->cameras.count; i++) {
        Camera *camera = scene->cameras.items[i];
        if (str_equal(name_of(camera), name)) return camera;
        if (!alike && str_equal_nocase(name_of(camera), name)) alike = camera;
    }
    return alike;
}

static void select_camera(Call *call, void *arguments) {
    const CameraRequest *request = arguments;
    Scene *scene = request->scene->scene;
    Camera *camera = find_camera(scene, str_from(request->settings.name));
    if (!camera) {
        report_unknown_camera(call, scene, str_from(request->settings.name));
        return;
    }
    scene_place(scene, call->arena);
    for (size_t i = 0; i < scene->cameras.count; i++)
        scene->cameras.items[i]->is_disabled |= !scene->cameras.items[i]->target;
    // Its render texture is still wanted.
    if (camera->target) *scene_add_camera(scene) = *camera;
    camera->name = name_of(camera);
    if (!node_is_shown(camera->node)) camera->node = NULL;
    camera->is_disabled = false;
    camera->target = NULL;
    camera->viewport = DEFAULT_CAMERA.viewport;
    if (camera->clearing >= CLEAR_DEPTH_ONLY) camera->clearing = CLEAR_TO_COLOR;
    scene->camera = camera;
}

pn_status pn_scene_select_camera(pn_scene *scene, const char *name) {
    return call_run(scene->context, select_camera, &(CameraRequest){scene, .settings.name = name});
}
