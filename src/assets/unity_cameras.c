// A Unity scene's cameras, and its projectors, which are set up much like them.
#include "assets/unity_scene_reader.h"

// The sensor's frame is fitted to the picture's along one axis, and the other follows from the picture's shape.
// Without a fit, the frame is stretched over the picture.
static void read_lens(Camera *camera, const UnityPart *part, float aspect) {
    enum { FIT_NONE, FIT_VERTICAL, FIT_HORIZONTAL, FIT_FILL, FIT_OVERSCAN };
    Vec4 sensor = unity_vector(unity_field(part->fields, "m_SensorSize"), (Vec4){36, 24});
    Vec4 shift = unity_vector(unity_field(part->fields, "m_LensShift"), (Vec4){0});
    int64_t fit = part_integer(part, "m_GateFitMode", FIT_HORIZONTAL);
    float excess = sensor.x / sensor.y / aspect; // how much wider the sensor is
    bool fits_width = fit == FIT_HORIZONTAL || (fit == FIT_FILL && excess < 1) || (fit == FIT_OVERSCAN && excess > 1);
    if (fit == FIT_NONE && isnormal(excess)) camera->aspect = sensor.x / sensor.y;
    float height = fits_width ? sensor.y * excess : sensor.y;
    camera->field_of_view = (float)(2 * atanf(height / 2 / part_float(part, "m_FocalLength", 50)) / radians(1));
    camera->lens_shift =
        (Vec2){fits_width || fit == FIT_NONE ? shift.x : shift.x * excess, fits_width ? shift.y / excess : shift.y};
}

static void read_projection(const Scene *scene, Camera *camera, const UnityPart *part) {
    enum { PHYSICAL = 2 };
    Vec4 rect = unity_vector(unity_field(part->fields, "m_NormalizedViewPortRect"), (Vec4){0, 0, 1, 1});
    camera->viewport = (Viewport){rect.x, rect.y, rect.z, rect.w};
    camera->near = part_float(part, "near clip plane", camera->near);
    camera->far = part_float(part, "far clip plane", camera->far);
    camera->field_of_view = part_float(part, "field of view", camera->field_of_view);
    float width = (float)(camera->target ? camera->target->width : scene->width) * rect.z;
    float height = (float)(camera->target ? camera->target->height : scene->height) * rect.w;
    if (part_integer(part, "orthographic", 0))
        camera->orthographic_size = fabsf(part_float(part, "orthographic size", 5));
    else if (part_integer(part, "m_projectionMatrixMode", 0) == PHYSICAL)
        read_lens(camera, part, width / height);
}

static void read_camera_assets(UnityReader *reader, Camera *camera, const UnityPart *part) {
    const Texture *target = reader_texture(reader, part, "m_TargetTexture", SHAPE_2D).texture;
    if (target && target->render_format) camera->target = target;
    const UnityPart *skybox = part->owner->skybox;
    if (skybox && camera->clearing == CLEAR_TO_SKY)
        camera->skybox = reader_material(reader, skybox, unity_field(skybox->fields, "m_CustomSkybox"));
}

void unity_read_camera(UnityReader *reader, UnityPart *part) {
    part->first = reader->scene->cameras.count;
    part->count = 1;
    Camera *camera = scene_add_camera(reader->scene);
    camera->node = part_node(part);
    camera->name = camera->node->name;
    camera->span = unity_span(unity_field(part->fields, "m_GameObject"));
    camera->depth = part_float(part, "m_Depth", 0);
    int64_t flags = part_integer(part, "m_ClearFlags", 1);
    camera->clearing = (Clearing)(CLAMP(flags, 1, 4) - 1);
    camera->background = unity_color(unity_field(part->fields, "m_BackGroundColor"), camera->background);
    camera->culling_mask = part_integer(part, "m_CullingMask/m_Bits", UINT32_MAX);
    camera->path = unity_rendering_path(unity_field(part->fields, "m_RenderingPath"), reader->player.path);
    camera->is_hdr = part_integer(part, "m_HDR", 0) && reader->player.allows_hdr;
    camera->allows_msaa = part_integer(part, "m_AllowMSAA", 1);
    camera->culls_occluded = part_integer(part, "m_OcclusionCulling", 1);
    read_camera_assets(reader, camera, part);
    read_projection(reader->scene, camera, part);
    camera->is_disabled = !part_is_enabled(part) || (!camera->target && part_integer(part, "m_TargetDisplay", 0));
    const char *fault = camera_fault(camera);
    if (!fault) return;
    if (part_is_shown(part))
        diag_report(reader->diags, DIAG_UNUSABLE_CAMERA, camera->span, "the camera '%.*s' is turned off: %s",
                    STR_ARG(camera->name), fault);
    camera->is_disabled = true;
}

bool unity_choose_main_camera(Scene *scene) {
    Camera *first = NULL, *tagged = NULL;
    for (size_t i = scene->cameras.count; i--;) {
        Camera *camera = scene->cameras.items[i];
        if (camera->is_disabled || !camera->node->is_shown || camera->target) continue;
        first = camera;
        if (str_is(camera->node->tag, "MainCamera")) tagged = camera;
    }
    scene->camera = tagged ? tagged : first;
    return first;
}

void unity_read_projector(UnityReader *reader, UnityPart *part) {
    if (!reader_wants(reader, part)) return;
    Projector projector = DEFAULT_PROJECTOR;
    projector.material = reader_material(reader, part, unity_field(part->fields, "m_Material"));
    if (!projector.material) return;
    projector.node = part_node(part);
    projector.is_disabled = !part_is_enabled(part);
    projector.near = part_float(part, "m_NearClipPlane", projector.near);
    projector.far = part_float(part, "m_FarClipPlane", projector.far);
    projector.field_of_view = part_float(part, "m_FieldOfView", projector.field_of_view);
    projector.aspect = part_float(part, "m_AspectRatio", projector.aspect);
    if (part_integer(part, "m_Orthographic", 0))
        projector.orthographic_size = fabsf(part_float(part, "m_OrthographicSize", 10));
    projector.ignored_layers = part_integer(part, "m_IgnoreLayers/m_Bits", 0);
    part->first = reader->scene->projectors.count;
    part->count = 1;
    PUSH(reader->scene->arena, reader->scene->projectors, projector);
}
