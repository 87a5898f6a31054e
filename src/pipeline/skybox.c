#include "pipeline/skybox.h"

// Rows of vertices that run to the right and follow each other upwards, as seen from inside.
typedef struct Grid {
    uint32_t columns, rows; // of vertices
    const Vec3 *positions, *coordinates;
} Grid;

static DrawnMesh upload_grid(const Programs *programs, Grid grid) {
    Arena *scratch = arena_create(programs->arena);
    LIST(uint32_t) indices = {0};
    for (uint32_t corner = 0; corner < grid.columns * (grid.rows - 1); corner++) {
        uint32_t above = corner + grid.columns, cell[] = {corner, above, above + 1, corner, above + 1, corner + 1};
        for (size_t i = 0; i < COUNT_OF(cell) && (corner + 1) % grid.columns; i++)
            PUSH(scratch, indices, cell[i]);
    }
    MeshAttribute attributes[] = {{STR("POSITION"), 0, 3, &grid.positions->x},
                                  {STR("TEXCOORD"), 0, 3, &grid.coordinates->x}};
    MeshDesc desc = {grid.columns * grid.rows, attributes, COUNT_OF(attributes), indices.items, indices.count};
    DrawnMesh mesh = {programs->device->create_mesh(programs->device, programs->arena, &desc), indices.count / 3,
                      indices.count / 3};
    arena_destroy(scratch);
    return mesh;
}

// Skies are often coloured per vertex and change fastest at the horizon, so the rings crowd there. The texture
// coordinates are the direction, which is where many skybox shaders look for it.
static DrawnMesh upload_sphere(const Programs *programs) {
    static const float latitudes[] = {0, 3, 6, 9, 13, 18, 24, 30, 37, 45, 56.25f, 67.5f, 78.75f, 90};
    enum { SEGMENTS = 32, RINGS_ABOVE = COUNT_OF(latitudes) - 1, RINGS = 2 * RINGS_ABOVE + 1 };
    Vec3 directions[RINGS][SEGMENTS + 1];
    for (int ring = 0; ring < RINGS; ring++) {
        float pitch = ring < RINGS_ABOVE ? latitudes[RINGS_ABOVE - ring] : -latitudes[ring - RINGS_ABOVE];
        for (int segment = 0; segment <= SEGMENTS; segment++) {
            float yaw = ring == 0 || ring == RINGS - 1 ? 0 : (float)(segment % SEGMENTS) * 360 / SEGMENTS;
            directions[ring][segment] = euler_forward((Vec3){pitch, yaw, 0});
        }
    }
    return upload_grid(programs, (Grid){SEGMENTS + 1, RINGS, directions[0], directions[0]});
}

static DrawnMesh upload_side(const Programs *programs, size_t side) {
    // Front, back, left, right, up and down, where left is +x: where each lies, and where its picture's top is.
    static const Vec3 centers[CUBE_FACES] = {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    static const Vec3 ups[CUBE_FACES] = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
    static const Vec3 uvs[] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    Vec3 corners[COUNT_OF(uvs)], right = vec3_cross(ups[side], centers[side]);
    for (size_t i = 0; i < COUNT_OF(uvs); i++)
        corners[i] = vec3_add(centers[side],
                              vec3_add(vec3_scale(right, 2 * uvs[i].x - 1), vec3_scale(ups[side], 2 * uvs[i].y - 1)));
    return upload_grid(programs, (Grid){2, 2, corners, uvs});
}

DrawnMesh skybox_mesh(Skybox *skybox, size_t pass_index, size_t pass_count) {
    bool is_side = pass_count == CUBE_FACES;
    DrawnMesh *mesh = is_side ? &skybox->sides[pass_index] : &skybox->sphere;
    if (!mesh->uploaded) *mesh = is_side ? upload_side(skybox->programs, pass_index) : upload_sphere(skybox->programs);
    return *mesh;
}

// All that lies before the camera gets a depth just above 0, which is the far plane's, and all behind it is clipped.
void skybox_change_frame(FrameUniforms *frame, const Lens *lens) {
    const float least_depth = 1e-12f, far = (float)lens->far;
    Mat4 projection = frame->projection;
    projection.rows[2] = lens->is_flat ? (Vec4){0, 0, -least_depth / far, 0} : (Vec4){0, 0, 0, least_depth * far};
    frame_set_projection(frame, &projection);
    frame_set_eye(frame, (int)frame->stereo.eye.x, frame);
}

ObjectUniforms skybox_placement(const Lens *lens) {
    float size = fabsf((float)lens->far);
    Mat4 to_world = mat4_place(lens->position, (Vec3){0}, (Vec3){size, size, size});
    return object_uniforms(&to_world);
}
