// The scenes that one shader or material is shown in: Penumbra's own, and that of the previews in Unity's editor.
#include "scene/framing.h"

static bool previews_as(const Material *material, const char *type) {
    const Shader *shader = material->shader;
    const Tag *tag =
        shader && shader->subshaders.count ? material_tag(material, shader->subshaders.items, "PreviewType") : NULL;
    return tag && str_is_nocase(tag->value, type);
}

Str preview_mesh_name(const Material *material) {
    return previews_as(material, "Plane") ? STR("quad") : STR("sphere");
}

// Shapes that would look flat from the front are seen from above.
static Vec3 view_of(Str mesh_name, Vec3 extents) {
    if (str_is_nocase(mesh_name, "cube")) return (Vec3){25, -35, 0};
    // From the side, a floor would be a line.
    if (extents.y < 0.1f * fminf(extents.x, extents.z)) return (Vec3){45, 0, 0};
    return (Vec3){str_is_nocase(mesh_name, "cylinder") ? 20 : 0, 0, 0};
}

void scene_stage_preview(Scene *scene, const Material *material, const Mesh *mesh, Str mesh_name) {
    PUSH(scene->arena, scene->lights, DEFAULT_SUN);
    Camera *camera = scene->camera;
    if (previews_as(material, "Skybox") && str_is_nocase(mesh_name, "sphere")) {
        scene->skybox = material;
        camera->rotation.x = -20;
        camera->field_of_view = 90;
        return;
    }
    PUSH(scene->arena, scene->objects, (Object){mesh, material, mat4_place((Vec3){0}, (Vec3){0}, (Vec3){1, 1, 1})});
    camera->rotation = view_of(mesh_name, mesh->bounds.extents);
    camera_frame_points(camera, scene, mesh->positions, mesh->vertex_count, mesh->bounds);
}

#define PREVIEW_RADIUS 0.6f
// As a target of floats holds it, with an alpha of 2. Only blending can tell it from a grey of 82.
#define PREVIEW_GREY (82.4f / 255)
#define PREVIEW_DISTANCE 5.0f
enum { PREVIEW_SEGMENTS = 32, FIRST_HDR_PREVIEW = 201701 };

// u runs around twice. `column` is that of the cell, which decides on which side of a seam a corner lies.
static Corner preview_sphere_corner(int column, int right, int row) {
    enum { HALF = PREVIEW_SEGMENTS / 2 };
    double around = 2 * M_PI * (column + right) / PREVIEW_SEGMENTS, up = M_PI * row / PREVIEW_SEGMENTS;
    double width = row % PREVIEW_SEGMENTS ? sin(up) : 0;
    Vec3 normal = {sin(around) * width, -cos(up), -cos(around) * width};
    float step = row == PREVIEW_SEGMENTS ? 0.5f : (float)right;
    return (Corner){vec3_scale(normal, PREVIEW_RADIUS),
                    normal,
                    {((float)(column % HALF) + step) / HALF, (float)row / PREVIEW_SEGMENTS},
                    {cos(around), 0, sin(around), -1}};
}

static Mesh preview_sphere(Arena *arena) {
    static const struct { int right, up; } steps[] = {{0, 0}, {1, 1}, {1, 0}, {0, 0}, {0, 1}, {1, 1}};
    CornerList corners = {0};
    for (int row = 0; row < PREVIEW_SEGMENTS; row++)
        for (int column = 0; column < PREVIEW_SEGMENTS; column++)
            for (size_t i = row ? 0 : 3; i < (row + 1 < PREVIEW_SEGMENTS ? 6 : 3); i++)
                PUSH(arena, corners, preview_sphere_corner(column, steps[i].right, row + steps[i].up));
    return mesh_from_corners(arena, corners, false);
}

// A mesh of the user's own is brought to the sphere's size.
static Object preview_object(Arena *arena, const Material *material, const Mesh *given) {
    if (given) {
        float radius = 0;
        for (size_t i = 0; i < given->vertex_count; i++)
            radius = fmaxf(radius, vec3_length(vec3_subtract(given->positions[i], given->bounds.center)));
        float scale = radius > 0 ? PREVIEW_RADIUS / radius : 1;
        return (Object){given, material,
                        mat4_place(vec3_scale(given->bounds.center, -scale), (Vec3){0}, (Vec3){scale, scale, scale})};
    }
    Mesh *mesh = NEW(arena, Mesh);
    if (previews_as(material, "Plane"))
        mesh_primitive(arena, STR("quad"), mesh);
    else
        *mesh = preview_sphere(arena);
    return (Object){mesh, material, mat4_place((Vec3){0}, (Vec3){0}, (Vec3){1, 1, 1})};
}

static void add_preview_light(Scene *scene, Vec3 rotation, Vec4 color) {
    Light *light = PUSH(scene->arena, scene->lights, DEFAULT_LIGHT);
    light->rotation = rotation;
    light->color = color;
}

void scene_stage_unity_preview(Scene *scene, const Material *material, const Mesh *mesh, int editor_version) {
    bool is_old = editor_version && editor_version < FIRST_HDR_PREVIEW;
    if (is_old) scene->ambient = ambient_flat((Vec4){0.2f, 0.2f, 0.2f, 0});
    scene->ambient.probe = (Harmonics){0};
    scene->ambient.follows_sky = false;
    scene->is_supersampled = true;
    scene->has_sky = false;

    Camera *camera = scene->camera;
    *camera = (Camera){.rotation.x = !mesh && previews_as(material, "Plane") ? 0 : 20,
                       .field_of_view = 15,
                       .near = 2,
                       .far = 10,
                       .clearing = CLEAR_TO_COLOR,
                       .background = {PREVIEW_GREY, PREVIEW_GREY, PREVIEW_GREY, 2},
                       .viewport = DEFAULT_CAMERA.viewport,
                       .culling_mask = DEFAULT_CAMERA.culling_mask,
                       .is_hdr = !is_old};
    camera->position = vec3_scale(euler_forward(camera->rotation), -PREVIEW_DISTANCE);
    if (mesh || !previews_as(material, "Skybox")) {
        add_preview_light(scene, (Vec3){50, 50, 0}, (Vec4){0.769f, 0.769f, 0.769f, 1});
        add_preview_light(scene, (Vec3){340, 218, 177}, (Vec4){0.28f, 0.28f, 0.315f, 0});
        PUSH(scene->arena, scene->objects, preview_object(scene->arena, material, mesh));
        return;
    }
    scene->skybox = material;
    scene->has_sky = true;
    camera->position = (Vec3){0};
    camera->rotation.x = -50;
    camera->field_of_view = 120;
    camera->clearing = CLEAR_TO_SKY;
}
