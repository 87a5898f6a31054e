// Unity's six built-in meshes, with its sizes, triangle counts and uv layouts.
#include "scene/mesh.h"

enum { SPHERE_CELLS = 8, PLANE_CELLS = 10, CYLINDER_SIDES = 20 };

typedef struct Builder {
    Arena *arena;
    CornerList corners;
    uint32_t more_uv_sets;
} Builder;

// A square by its normal and the ways that u and v run.
typedef struct Face {
    Vec3 normal, u, v;
} Face;

static const Face cube_faces[] = {
    {{0, 0, 1}, {-1, 0, 0}, {0, 1, 0}},  {{0, 1, 0}, {-1, 0, 0}, {0, 0, -1}}, {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
    {{0, -1, 0}, {-1, 0, 0}, {0, 0, 1}}, {{-1, 0, 0}, {0, 0, -1}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
};

// Where the lightmap uvs put a face: its square among three by three, and the ways that u and v run across it.
typedef struct Chart {
    int column, row;
    Vec3 u, v;
} Chart;

static const Chart cube_charts[] = {{2, 1, {-1, 0, 0}, {0, 1, 0}},  {0, 1, {1, 0, 0}, {0, 0, 1}},
                                    {1, 1, {-1, 0, 0}, {0, -1, 0}}, {1, 0, {-1, 0, 0}, {0, 0, 1}},
                                    {2, 0, {0, 1, 0}, {0, 0, 1}},   {0, 0, {0, -1, 0}, {0, 0, 1}}};
static const Chart sphere_charts[] = {{1, 0, {0, 1, 0}, {1, 0, 0}},  {2, 0, {-1, 0, 0}, {0, 0, -1}},
                                      {2, 1, {0, 1, 0}, {-1, 0, 0}}, {1, 1, {-1, 0, 0}, {0, 0, 1}},
                                      {0, 1, {0, 1, 0}, {0, 0, 1}},  {0, 0, {0, 1, 0}, {0, 0, -1}}};

// The two triangles of a cell, as steps in u and v.
static const struct { int u, v; } cell_steps[6] = {{0, 0}, {1, 1}, {1, 0}, {1, 1}, {0, 0}, {0, 1}};

static void add(Builder *builder, Vec3 position, Vec3 normal, Vec3 tangent, Vec2 uv) {
    PUSH(builder->arena, builder->corners, (Corner){position, normal, uv, vec4_from(tangent, -1)});
}

static Vec3 point_on(const Face *face, float out, float u, float v) {
    return vec3_add(vec3_scale(face->normal, out), vec3_add(vec3_scale(face->u, u), vec3_scale(face->v, v)));
}

// Of `cells` by `cells` squares of size 1.
static void add_grid(Builder *builder, const Face *face, float out, int cells) {
    float side = (float)cells;
    for (int i = 0; i < cells * cells * 6; i++) {
        int column = i / 6 % cells + cell_steps[i % 6].u, row = i / 6 / cells + cell_steps[i % 6].v;
        float u = (float)column, v = (float)row;
        add(builder, point_on(face, out, u - side / 2, v - side / 2), face->normal, face->u,
            (Vec2){u / side, v / side});
    }
}

// For the face that was added last, of `cells` by `cells`. Its square has that side, and their middles that spacing.
static void chart_face(Builder *builder, const Face *face, int cells, const Chart *chart, float side, float spacing) {
    Corner *corners = builder->corners.items + builder->corners.count - (size_t)cells * cells * 6;
    for (int i = 0; i < cells * cells * 6; i++) {
        int column = i / 6 % cells + cell_steps[i % 6].u, row = i / 6 / cells + cell_steps[i % 6].v;
        Vec3 at = point_on(face, 0, (float)column / (float)cells - 0.5f, (float)row / (float)cells - 0.5f);
        corners[i].more_uvs[0] = (Vec2){0.5f + (float)(chart->column - 1) * spacing + side * vec3_dot(at, chart->u),
                                        0.5f + (float)(chart->row - 1) * spacing + side * vec3_dot(at, chart->v)};
    }
    builder->more_uv_sets = 1;
}

static void build_quad(Builder *builder) {
    add_grid(builder, &(Face){{0, 0, -1}, {1, 0, 0}, {0, 1, 0}}, 0, 1);
}

static void build_plane(Builder *builder) {
    add_grid(builder, &(Face){{0, 1, 0}, {-1, 0, 0}, {0, 0, -1}}, 0, PLANE_CELLS);
}

static void build_cube(Builder *builder) {
    for (size_t i = 0; i < COUNT_OF(cube_faces); i++) {
        add_grid(builder, &cube_faces[i], 0.5f, 1);
        chart_face(builder, &cube_faces[i], 1, &cube_charts[i], 0.3056f, 0.3431f);
    }
}

// The unit vector in the xz plane, that many turns from +x towards +z.
static Vec3 around(float turns) {
    double angle = 2 * M_PI * (turns - floorf(turns));
    return (Vec3){cos(angle), 0, sin(angle)};
}

// From 0 up to 1, starting `seam` turns from +x.
static float turns_from(Vec3 direction, float seam) {
    float turns = (float)(atan2((double)direction.z + 0, direction.x) / (2 * M_PI)) - seam;
    return turns - floorf(turns);
}

// The lines of the grid on a cube's face are at equal angles from its middle.
static Vec3 sphere_direction(const Face *face, int column, int row) {
    float u = (float)tan(M_PI_2 * ((double)column / SPHERE_CELLS - 0.5));
    float v = (float)tan(M_PI_2 * ((double)row / SPHERE_CELLS - 0.5));
    Vec3 on_cube = point_on(face, 1, u, v);
    // In doubles the length is the same from both faces of an edge, so no crack opens.
    double length = sqrt(1 + (double)u * u + (double)v * v);
    return (Vec3){on_cube.x / length, on_cube.y / length, on_cube.z / length};
}

// Three directions on a sphere, each moved along y by its `lift`. The capsule is a sphere pulled apart.
static void add_round_triangle(Builder *builder, const Vec3 normals[3], const float lifts[3], bool is_capsule) {
    float seam = is_capsule ? 0 : -0.5f;
    float middle = turns_from(vec3_add(normals[0], vec3_add(normals[1], normals[2])), seam);
    for (int i = 0; i < 3; i++) {
        Vec3 normal = normals[i], position = vec3_add(vec3_scale(normal, 0.5f), (Vec3){0, lifts[i], 0});
        float u = normal.x == 0 && normal.z == 0 ? middle : turns_from(normal, seam);
        u += roundf(middle - u);
        float v = is_capsule ? (position.y + 1) / 2 : (float)(asin((double)normal.y) / M_PI + 0.5);
        add(builder, position, normal, around(u + seam + 0.25f), (Vec2){u, v});
    }
}

static void add_round_cell(Builder *builder, const Vec3 normals[6], const float lifts[6], bool is_capsule) {
    add_round_triangle(builder, normals, lifts, is_capsule);
    add_round_triangle(builder, normals + 3, lifts + 3, is_capsule);
}

static void add_round_face(Builder *builder, const Face *face, bool is_capsule) {
    for (int cell = 0; cell < SPHERE_CELLS * SPHERE_CELLS; cell++) {
        int column = cell % SPHERE_CELLS, row = cell / SPHERE_CELLS;
        Vec3 normals[6];
        float lifts[6];
        for (int i = 0; i < 6; i++)
            normals[i] = sphere_direction(face, column + cell_steps[i].u, row + cell_steps[i].v);
        for (int i = 0; i < 6; i++)
            lifts[i] = is_capsule ? copysignf(0.5f, normals[0].y + normals[1].y) : 0;
        add_round_cell(builder, normals, lifts, is_capsule);
    }
}

static void add_capsule_waist(Builder *builder, const Face *face) {
    for (int column = 0; column < SPHERE_CELLS; column++) {
        Vec3 normals[6];
        float lifts[6];
        for (int i = 0; i < 6; i++) {
            normals[i] = sphere_direction(face, column + cell_steps[i].u, SPHERE_CELLS / 2);
            lifts[i] = ((float)cell_steps[i].v - 0.5f) * face->v.y;
        }
        add_round_cell(builder, normals, lifts, true);
    }
}

static void build_sphere(Builder *builder) {
    for (size_t i = 0; i < COUNT_OF(cube_faces); i++) {
        add_round_face(builder, &cube_faces[i], false);
        chart_face(builder, &cube_faces[i], SPHERE_CELLS, &sphere_charts[i], 4 / 13.0f, 4.5f / 13);
    }
}

static void build_capsule(Builder *builder) {
    for (size_t i = 0; i < COUNT_OF(cube_faces); i++) {
        add_round_face(builder, &cube_faces[i], true);
        if (cube_faces[i].normal.y == 0) add_capsule_waist(builder, &cube_faces[i]);
    }
}

static Vec3 cylinder_rim(int side) {
    return vec3_scale(around((float)(side % CYLINDER_SIDES) / CYLINDER_SIDES), 0.5f);
}

static void add_cylinder_cap(Builder *builder, float y) {
    for (int side = 0; side < CYLINDER_SIDES; side++) {
        Vec3 points[] = {{0}, cylinder_rim(side + (y > 0)), cylinder_rim(side + (y < 0))};
        for (int i = 0; i < 3; i++)
            add(builder, (Vec3){points[i].x, y, points[i].z}, (Vec3){0, y, 0}, (Vec3){1, 0, 0},
                (Vec2){points[i].x + 0.5f, points[i].z * y + 0.5f});
    }
}

static void build_cylinder(Builder *builder) {
    for (int i = 0; i < CYLINDER_SIDES * 6; i++) {
        int side = i / 6 + cell_steps[i % 6].u;
        float turns = (float)side / CYLINDER_SIDES, v = (float)cell_steps[i % 6].v;
        Vec3 rim = cylinder_rim(side);
        add(builder, (Vec3){rim.x, 2 * v - 1, rim.z}, vec3_scale(rim, 2), around(turns + 0.25f), (Vec2){2 * turns, v});
    }
    add_cylinder_cap(builder, -1);
    add_cylinder_cap(builder, 1);
}

static const struct {
    const char *name;
    void (*build)(Builder *builder);
} primitives[] = {{"quad", build_quad},     {"plane", build_plane},     {"cube", build_cube},
                  {"sphere", build_sphere}, {"capsule", build_capsule}, {"cylinder", build_cylinder}};

bool mesh_primitive(Arena *arena, Str name, Mesh *mesh) {
    for (size_t i = 0; i < COUNT_OF(primitives); i++) {
        if (!str_is_nocase(name, primitives[i].name)) continue;
        Builder builder = {.arena = arena_create(arena)};
        primitives[i].build(&builder);
        *mesh = mesh_from_recipe(arena, &(MeshRecipe){builder.corners, .more_uv_sets = builder.more_uv_sets});
        mesh->lacks_lightmap_uvs = primitives[i].build == build_capsule || primitives[i].build == build_cylinder;
        arena_destroy(builder.arena);
        return true;
    }
    return false;
}

void mesh_suggest_primitive(Suggestion *suggestion) {
    for (size_t i = 0; i < COUNT_OF(primitives); i++)
        suggestion_offer(suggestion, str_from(primitives[i].name));
}
