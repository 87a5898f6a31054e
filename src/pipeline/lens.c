#include "pipeline/lens.h"

#include "scene/color.h"

Lens lens_of_camera(const Camera *camera, double aspect, int eye) {
    if (camera->aspect > 0) aspect = camera->aspect;
    bool is_flat = camera->orthographic_size > 0;
    double top = is_flat ? camera->orthographic_size : tan(radians(camera->field_of_view) / 2);
    Lens lens = {
        camera->position, camera->rotation, top * aspect, top, {2 * camera->lens_shift.x, 2 * camera->lens_shift.y},
        camera->near,     camera->far,      is_flat};
    if (eye == NO_EYE) return lens;
    float offset = camera->eye_separation * (eye ? 0.5f : -0.5f);
    Mat4 head = mat4_place(camera->position, camera->rotation, (Vec3){1, 1, 1});
    lens.position = mat4_point(&head, (Vec3){offset, 0, 0});
    if (camera->convergence > 0) lens.shift.x -= to_float(offset / (camera->convergence * lens.right));
    return lens;
}

Lens lens_of_cube_face(Vec3 position, size_t face, double near, double far) {
    static const Vec3 turns[CUBE_FACES] = {{0, 90, 0}, {0, -90, 0}, {-90, 0, 0}, {90, 0, 0}, {0, 0, 0}, {0, 180, 0}};
    return (Lens){position, turns[face], 1, 1, .near = near, .far = far, .is_upright = true};
}

static Mat4 projection_of(const Lens *lens) {
    double near = lens->near, far = lens->far, depth = far - near;
    Vec2 shift = lens->is_flat ? (Vec2){0} : lens->shift;
    Vec4 x = {1 / lens->right, 0, shift.x, 0}, y = {0, 1 / lens->top, shift.y, 0};
    if (!lens->is_upright) y = vec4_scale(y, -1);
    if (lens->is_flat) return (Mat4){{x, y, {0, 0, 1 / depth, far / depth}, {0, 0, 0, 1}}};
    return (Mat4){{x, y, {0, 0, near / depth, far * near / depth}, {0, 0, -1, 0}}};
}

// Views look down -z.
static Mat4 inverse_view_of(const Lens *lens) {
    return mat4_place(lens->position, lens->rotation, (Vec3){1, 1, -1});
}

Mat4 lens_matrix(const Lens *lens) {
    Mat4 inverse_view = inverse_view_of(lens), view = mat4_inverse_affine(&inverse_view);
    Mat4 projection = projection_of(lens);
    return mat4_multiply(&projection, &view);
}

Mat4 lens_to_texture(const Lens *lens) {
    Mat4 to_uv = {{{0.5f, 0, 0, 0.5f}, {0, -0.5f, 0, 0.5f}, {0, 0, 1, 0}, {0, 0, 0, 1}}}, to_clip = lens_matrix(lens);
    return mat4_multiply(&to_uv, &to_clip);
}

Bounds lens_bounds(const Lens *lens) {
    double spread = lens->is_flat ? 1 : lens->far;
    Bounds seen = {{0, 0, (lens->near + lens->far) / 2},
                   {lens->right * spread, lens->top * spread, (lens->far - lens->near) / 2}};
    Mat4 to_world = mat4_place(lens->position, lens->rotation, (Vec3){1, 1, 1});
    return bounds_transform(&seen, &to_world);
}

Frustum frustum_of(const Mat4 *to_clip) {
    const Vec4 *rows = to_clip->rows;
    Frustum frustum = {{
        vec4_add(rows[3], rows[0]),
        vec4_add(rows[3], vec4_scale(rows[0], -1)),
        vec4_add(rows[3], vec4_scale(rows[1], -1)),
        vec4_add(rows[3], rows[1]),
        vec4_add(rows[3], vec4_scale(rows[2], -1)),
        rows[2],
    }};
    for (int i = 0; i < FRUSTUM_PLANES; i++)
        frustum.planes[i] = vec4_scale(frustum.planes[i], 1 / vec3_length(vec4_xyz(frustum.planes[i])));
    return frustum;
}

bool frustum_touches(const Frustum *frustum, const Bounds *bounds) {
    for (int i = 0; i < FRUSTUM_PLANES; i++) {
        Vec3 normal = vec4_xyz(frustum->planes[i]);
        float furthest_in = vec3_dot(normal, bounds->center) + vec3_dot(vec3_abs(normal), bounds->extents);
        if (!(furthest_in + frustum->planes[i].w >= 0) || isinf(furthest_in)) return false;
    }
    return true;
}

void frame_set_projection(FrameUniforms *frame, const Mat4 *projection) {
    frame->projection = *projection;
    frame->view_projection = mat4_multiply(projection, &frame->view);
}

void frame_look_through(FrameUniforms *frame, const Lens *lens) {
    frame->inverse_view = inverse_view_of(lens);
    frame->view = mat4_inverse_affine(&frame->inverse_view);
    Mat4 projection = projection_of(lens);
    frame_set_projection(frame, &projection);
}

// The camera's own matrices follow OpenGL, as Unity's do: they are upright, and depth runs from -1 to 1.
static void set_camera(FrameUniforms *frame, const Lens *lens) {
    double near = lens->near, far = lens->far, depth = far - near, right = lens->right, top = lens->top;
    Mat4 *projection = &frame->camera_projection, *inverse = &frame->inverse_camera_projection;
    *projection = frame->projection;
    if (!lens->is_upright) projection->rows[1] = vec4_scale(projection->rows[1], -1);
    if (lens->is_flat) {
        projection->rows[2] = (Vec4){0, 0, -2 / depth, -(far + near) / depth};
        *inverse = (Mat4){{{right}, {0, top}, {0, 0, -depth / 2, -(far + near) / 2}, {0, 0, 0, 1}}};
    } else {
        Vec4 z = projection->rows[2] = (Vec4){0, 0, -(far + near) / depth, -2 * far * near / depth};
        *inverse = (Mat4){{{right, 0, 0, right * lens->shift.x},
                           {0, top, 0, top * lens->shift.y},
                           {0, 0, 0, -1},
                           {0, 0, 1 / z.w, z.z / z.w}}};
    }
    frame->projection_params = (Vec4){lens->is_upright ? 1 : -1, near, far, 1 / far};
    frame->z_buffer_params = (Vec4){far / near - 1, 1, (far / near - 1) / far, 1 / far};
    double size = lens->is_flat ? top : 5; // a perspective camera keeps Unity's default
    frame->ortho_params = (Vec4){size * right / top, size, 0, lens->is_flat};
    frame->camera_position = vec4_from(lens->position, 0);
    frame->camera_to_world = mat4_place(lens->position, lens->rotation, (Vec3){1, 1, 1});
    frame->world_to_camera = mat4_inverse_affine(&frame->camera_to_world);
    frame->frustum = frustum_of(&frame->view_projection);
}

static void set_time(FrameUniforms *frame, double t, double step) {
    frame->time = (Vec4){t / 20, t, t * 2, t * 3};
    frame->sin_time = (Vec4){sin(t / 8), sin(t / 4), sin(t / 2), sin(t)};
    frame->cos_time = (Vec4){cos(t / 8), cos(t / 4), cos(t / 2), cos(t)};
    frame->delta_time = (Vec4){step, 1 / step, step, 1 / step};
}

static void set_fog(FrameUniforms *frame, const Fog *fog, bool is_linear) {
    frame->fog_params = (Vec4){0, 0, 0, 1};
    if (fog->mode == FOG_NONE) return;
    float length = fog->end - fog->start, per_unit = fog->mode == FOG_LINEAR && fabsf(length) > 1e-4f ? 1 / length : 0;
    frame->fog_color = color_in_space(fog->color, is_linear);
    frame->fog_params = (Vec4){fog->density / sqrt(M_LN2), fog->density / M_LN2, -per_unit, fog->end * per_unit};
}

FrameUniforms frame_uniforms(const Scene *scene, const Lens *lens, uint32_t width, uint32_t height) {
    FrameUniforms frame = {.screen_params = {width, height, 1 + 1.0 / width, 1 + 1.0 / height},
                           .ambient_sky = color_in_space(scene->ambient.sky, scene->is_linear),
                           .ambient_equator = color_in_space(scene->ambient.equator, scene->is_linear),
                           .ambient_ground = color_in_space(scene->ambient.ground, scene->is_linear),
                           .ones = {1, 1, 1, 1},
                           .first_channel = {1, 0, 0, 0},
                           .plain_scale = {1, 1, 0, 0}};
    frame.half_ambient = vec4_scale(frame.ambient_sky, 0.5f);
    set_time(&frame, scene->time, scene->frame_time);
    set_fog(&frame, &scene->fog, scene->is_linear);
    frame_look_through(&frame, lens);
    set_camera(&frame, lens);
    return frame;
}

void frame_set_eye(FrameUniforms *frame, int eye, const FrameUniforms *seen) {
    StereoUniforms *stereo = &frame->stereo;
    stereo->camera_positions[eye] = seen->camera_position;
    stereo->areas[eye] = (Vec4){0.5f, 1, 0.5f * (float)eye, 0};
    stereo->views[eye] = seen->view;
    stereo->inverse_views[eye] = seen->inverse_view;
    stereo->projections[eye] = seen->projection;
    stereo->view_projections[eye] = seen->view_projection;
    stereo->camera_projections[eye] = seen->camera_projection;
    stereo->inverse_camera_projections[eye] = seen->inverse_camera_projection;
    stereo->cameras_to_world[eye] = seen->camera_to_world;
    stereo->world_to_cameras[eye] = seen->world_to_camera;
}
