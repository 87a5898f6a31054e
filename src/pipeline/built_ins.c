#include "pipeline/built_ins.h"

#include "scene/color.h"

#define ROW(name, block, Type, member) \
    { name, block, offsetof(Type, member) / sizeof(float), sizeof((Type *)0)->member / (sizeof(float)) }
#define FRAME(name, member) ROW(name, BLOCK_FRAME, FrameUniforms, member)
#define OBJECT(name, member) ROW(name, BLOCK_OBJECT, ObjectUniforms, member)
#define LIGHT(name, member) ROW(name, BLOCK_LIGHT, LightUniforms, member)

// A built-in uniform that is not here is zero.
static const BuiltIn built_ins[] = {
    FRAME("_Time", time),
    FRAME("_SinTime", sin_time),
    FRAME("_CosTime", cos_time),
    FRAME("unity_DeltaTime", delta_time),
    FRAME("_WorldSpaceCameraPos", camera_position),
    FRAME("_ProjectionParams", projection_params),
    FRAME("_ScreenParams", screen_params),
    FRAME("_ZBufferParams", z_buffer_params),
    FRAME("unity_OrthoParams", ortho_params),
    FRAME("unity_CameraWorldClipPlanes", frustum),
    FRAME("unity_MatrixV", view),
    FRAME("unity_MatrixInvV", inverse_view),
    FRAME("glstate_matrix_projection", projection),
    FRAME("unity_MatrixVP", view_projection),
    FRAME("unity_CameraProjection", camera_projection),
    FRAME("unity_CameraInvProjection", inverse_camera_projection),
    FRAME("unity_CameraToWorld", camera_to_world),
    FRAME("unity_WorldToCamera", world_to_camera),
    FRAME("glstate_lightmodel_ambient", half_ambient),
    FRAME("unity_AmbientSky", ambient_sky),
    FRAME("unity_AmbientEquator", ambient_equator),
    FRAME("unity_AmbientGround", ambient_ground),
    FRAME("unity_FogParams", no_fog),
    FRAME("unity_ProbesOcclusion", ones),
    FRAME("unity_OcclusionMaskSelector", first_channel),
    FRAME("unity_LightmapST", plain_scale),
    FRAME("unity_DynamicLightmapST", plain_scale),
    FRAME("unity_SpecCube0_HDR", plain_scale),
    FRAME("unity_SpecCube1_HDR", plain_scale),
    FRAME("unity_SpecCube0_BoxMin", ones),
    OBJECT("unity_ObjectToWorld", to_world),
    OBJECT("unity_WorldToObject", to_object),
    OBJECT("unity_WorldTransformParams", transform_params),
    LIGHT("_WorldSpaceLightPos0", position),
    LIGHT("_LightColor0", color),
    LIGHT("_LightPositionRange", position_range),
    LIGHT("unity_WorldToLight", world_to_light),
    LIGHT("unity_SHAr", harmonics_a[0]),
    LIGHT("unity_SHAg", harmonics_a[1]),
    LIGHT("unity_SHAb", harmonics_a[2]),
    LIGHT("unity_SHBr", harmonics_b[0]),
    LIGHT("unity_SHBg", harmonics_b[1]),
    LIGHT("unity_SHBb", harmonics_b[2]),
    LIGHT("unity_SHC", harmonics_c),
    LIGHT("unity_4LightPosX0", four_x),
    LIGHT("unity_4LightPosY0", four_y),
    LIGHT("unity_4LightPosZ0", four_z),
    LIGHT("unity_4LightAtten0", four_attenuations),
    LIGHT("unity_LightColor", colors),
    LIGHT("unity_LightColor0", colors[0]),
    LIGHT("unity_LightColor1", colors[1]),
    LIGHT("unity_LightColor2", colors[2]),
    LIGHT("unity_LightColor3", colors[3]),
    LIGHT("unity_LightPosition", view_positions),
    LIGHT("unity_LightAtten", attenuations),
    LIGHT("unity_SpotDirection", spot_directions),
    LIGHT("unity_VertexLightParams", vertex_light_params),
};

Map built_ins_by_name(Arena *arena) {
    Map map = {0};
    for (size_t i = 0; i < COUNT_OF(built_ins); i++)
        map_set(arena, &map, str_from(built_ins[i].name), (void *)&built_ins[i]);
    return map;
}

static void set_time(FrameUniforms *frame, double t, double step) {
    frame->time = (Vec4){t / 20, t, t * 2, t * 3};
    frame->sin_time = (Vec4){sin(t / 8), sin(t / 4), sin(t / 2), sin(t)};
    frame->cos_time = (Vec4){cos(t / 8), cos(t / 4), cos(t / 2), cos(t)};
    frame->delta_time = (Vec4){step, 1 / step, step, 1 / step};
}

// The camera's own matrices follow OpenGL, as Unity's do: they look down -z, and depth runs from -1 to 1.
static void set_projection(FrameUniforms *frame, const Camera *camera, double aspect) {
    double near = camera->near, far = camera->far, depth = far - near;
    bool is_flat = camera->orthographic_size > 0;
    double top = is_flat ? camera->orthographic_size : tan(radians(camera->field_of_view) / 2), right = top * aspect;
    Vec4 x = {1 / right, 0, 0, 0}, y = {0, 1 / top, 0, 0}, w = is_flat ? (Vec4){0, 0, 0, 1} : (Vec4){0, 0, -1, 0};
    Vec4 z, reversed_z;
    Mat4 *inverse = &frame->inverse_camera_projection;
    if (is_flat) {
        z = (Vec4){0, 0, -2 / depth, -(far + near) / depth};
        reversed_z = (Vec4){0, 0, 1 / depth, far / depth};
        *inverse = (Mat4){{{right}, {0, top}, {0, 0, -depth / 2, -(far + near) / 2}, w}};
    } else {
        z = (Vec4){0, 0, -(far + near) / depth, -2 * far * near / depth};
        reversed_z = (Vec4){0, 0, near / depth, far * near / depth};
        *inverse = (Mat4){{{right}, {0, top}, {0, 0, 0, -1}, {0, 0, 1 / z.w, z.z / z.w}}};
    }
    frame->camera_projection = (Mat4){{x, y, z, w}};
    frame->projection = (Mat4){{x, vec4_scale(y, -1), reversed_z, w}};
    frame->projection_params = (Vec4){-1, near, far, 1 / far};
    frame->z_buffer_params = (Vec4){far / near - 1, 1, (far / near - 1) / far, 1 / far};
    double size = is_flat ? top : 5; // a perspective camera keeps Unity's default
    frame->ortho_params = (Vec4){size * aspect, size, 0, is_flat};
}

static void set_view(FrameUniforms *frame, const Camera *camera) {
    frame->camera_position = vec4_from(camera->position, 0);
    frame->camera_to_world = mat4_place(camera->position, camera->rotation, (Vec3){1, 1, 1});
    frame->world_to_camera = mat4_inverse_affine(&frame->camera_to_world);
    frame->inverse_view = mat4_place(camera->position, camera->rotation, (Vec3){1, 1, -1});
    frame->view = mat4_inverse_affine(&frame->inverse_view);
    frame->view_projection = mat4_multiply(&frame->projection, &frame->view);
}

static void set_frustum(FrameUniforms *frame) {
    const Vec4 *rows = frame->view_projection.rows;
    Vec4 planes[FRUSTUM_PLANES] = {
        vec4_add(rows[3], rows[0]),
        vec4_add(rows[3], vec4_scale(rows[0], -1)),
        vec4_add(rows[3], vec4_scale(rows[1], -1)),
        vec4_add(rows[3], rows[1]),
        vec4_add(rows[3], vec4_scale(rows[2], -1)),
        rows[2],
    };
    for (int i = 0; i < FRUSTUM_PLANES; i++)
        frame->frustum[i] = vec4_scale(planes[i], 1 / vec3_length(vec4_xyz(planes[i])));
}

FrameUniforms frame_uniforms(const Scene *scene) {
    double width = scene->width, height = scene->height;
    FrameUniforms frame = {.screen_params = {width, height, 1 + 1 / width, 1 + 1 / height},
                           .ambient_sky = color_in_space(scene->ambient.sky, scene->is_linear),
                           .ambient_equator = color_in_space(scene->ambient.equator, scene->is_linear),
                           .ambient_ground = color_in_space(scene->ambient.ground, scene->is_linear),
                           .ones = {1, 1, 1, 1},
                           .first_channel = {1, 0, 0, 0},
                           .plain_scale = {1, 1, 0, 0},
                           .no_fog = {0, 0, 0, 1}};
    frame.half_ambient = vec4_scale(frame.ambient_sky, 0.5f);
    set_time(&frame, scene->time, scene->frame_time);
    set_projection(&frame, scene->camera, width / height);
    set_view(&frame, scene->camera);
    set_frustum(&frame);
    return frame;
}

ObjectUniforms object_uniforms(const Object *object) {
    return (ObjectUniforms){
        object->to_world, mat4_inverse_affine(&object->to_world), {0, 0, 0, mat4_mirrors(&object->to_world) ? -1 : 1}};
}
