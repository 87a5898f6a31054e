// Meshes, from files and from memory.
#include "api/scene.h"

_Static_assert((int)PN_QUADS == FACES_QUADS && (int)PN_LINES == FACES_LINES, "the public enum has the scene's numbers");

typedef struct MeshRequest {
    pn_scene *scene;
    Str name;
    const pn_mesh_desc *desc;
    const pn_mesh **mesh;
} MeshRequest;

static void load(Call *call, void *arguments) {
    const MeshRequest *request = arguments;
    admit_asset(call, request->name);
    const Mesh *mesh = assets_mesh(&request->scene->assets, (AssetName){.text = request->name}, &call->diags);
    assets_finish(&request->scene->assets, &call->diags);
    if (mesh->index_count)
        *request->mesh = (const pn_mesh *)mesh;
    else
        call->least_status = PN_BAD_INPUT;
}

pn_status pn_mesh_load(pn_scene *scene, const char *name, const pn_mesh **mesh) {
    *mesh = NULL;
    return call_run(scene->context, load, &(MeshRequest){scene, str_from(name), .mesh = mesh});
}

static Corner corner_of(const pn_mesh_desc *desc, size_t vertex) {
    Corner corner = {.position = vec3_of(desc->positions + 3 * vertex)};
    if (desc->normals) corner.normal = vec3_of(desc->normals + 3 * vertex);
    if (desc->uvs) memcpy(&corner.uv, desc->uvs + 2 * vertex, sizeof corner.uv);
    if (desc->colors) memcpy(&corner.color, desc->colors + 4 * vertex, sizeof corner.color);
    return corner;
}

static Mesh mesh_of_triangles(Call *call, Arena *arena, const pn_mesh_desc *desc) {
    CornerList corners = {0};
    RESERVE(call->arena, corners, desc->index_count);
    for (size_t i = 0; i < desc->index_count; i++)
        PUSH(call->arena, corners, corner_of(desc, desc->indices[i]));
    return mesh_from_corners(arena, corners, desc->colors != NULL);
}

// A copy of a value for each vertex, or else `fallback` for each.
static const void *copy_or_fill(Arena *arena, const pn_mesh_desc *desc, const float *given, size_t size,
                                Vec4 fallback) {
    char *values = arena_buffer(arena, desc->vertex_count, size);
    for (size_t i = 0; i < desc->vertex_count; i++)
        memcpy(values + i * size, given ? (const char *)given + i * size : (const char *)&fallback, size);
    return values;
}

static Mesh mesh_as_given(Arena *arena, const pn_mesh_desc *desc) {
    Mesh mesh = {.vertex_count = desc->vertex_count,
                 .positions = copy_or_fill(arena, desc, desc->positions, sizeof(Vec3), (Vec4){0}),
                 .normals = copy_or_fill(arena, desc, desc->normals, sizeof(Vec3), vec4_from(MISSING_NORMAL, 0)),
                 .tangents = copy_or_fill(arena, desc, NULL, sizeof(Vec4), MISSING_TANGENT),
                 .colors = copy_or_fill(arena, desc, desc->colors, sizeof(Vec4), (Vec4){1, 1, 1, 1}),
                 .uvs = {copy_or_fill(arena, desc, desc->uvs, sizeof(Vec2), (Vec4){0})},
                 .indices = arena_copy(arena, desc->indices, desc->index_count, sizeof *desc->indices),
                 .index_count = desc->index_count,
                 .faces = (Faces)desc->topology};
    mesh_finish(arena, &mesh, (SizeList){0});
    return mesh;
}

static void create(Call *call, void *arguments) {
    const MeshRequest *request = arguments;
    const pn_mesh_desc *desc = request->desc;
    if (!call_require(call,
                      desc && desc->positions && desc->indices && desc->index_count &&
                          (unsigned)desc->topology <= PN_QUADS &&
                          desc->index_count % indices_of_face((Faces)desc->topology) == 0,
                      "a mesh needs positions, a known topology, and all the indices of each face"))
        return;
    for (size_t i = 0; i < desc->index_count; i++)
        if (!call_require(call, desc->indices[i] < desc->vertex_count, "an index is past the last vertex")) return;
    Arena *arena = request->scene->arena;
    Mesh *mesh = NEW(arena, Mesh);
    *mesh = desc->topology == PN_TRIANGLES ? mesh_of_triangles(call, arena, desc) : mesh_as_given(arena, desc);
    *request->mesh = (const pn_mesh *)mesh;
}

pn_status pn_mesh_create(pn_scene *scene, const pn_mesh_desc *desc, const pn_mesh **mesh) {
    *mesh = NULL;
    return call_run(scene->context, create, &(MeshRequest){scene, .desc = desc, .mesh = mesh});
}
