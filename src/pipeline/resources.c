#include "pipeline/resources.h"

#include "base/limits.h"
#include "pipeline/render_formats.h"

// One of the forms that an asset has on the device.
typedef struct Upload {
    const void *asset;
    uint32_t form, revision;
    Arena *arena;
    void *made;
    uint64_t target_bytes;
    struct Upload *next;
} Upload;

static Str key_of(const void *const *asset) {
    return (Str){(const char *)asset, sizeof *asset};
}

void resources_retire(Resources *resources, Arena *arena) {
    PUSH(resources->arena, resources->retired, arena);
}

// Draws that are recorded may still name it.
static void retire(Resources *resources, Upload *upload) {
    resources_retire(resources, upload->arena);
    upload->arena = NULL;
    upload->made = NULL;
    resources->target_bytes -= upload->target_bytes;
    upload->target_bytes = 0;
}

// Nothing is made in one that is new or was outdated.
static Upload *find_upload(Resources *resources, const void *asset, uint32_t form, uint32_t revision) {
    Upload *first = map_get(&resources->uploads, key_of(&asset)), *upload = first;
    while (upload && upload->form != form)
        upload = upload->next;
    if (!upload) {
        upload = NEW(resources->arena, Upload);
        *upload = (Upload){asset, form, .next = first};
        map_set(resources->arena, &resources->uploads, key_of(&upload->asset), upload);
    }
    if (upload->made && upload->revision != revision) retire(resources, upload);
    if (!upload->arena) upload->arena = arena_create(resources->arena);
    upload->revision = revision;
    return upload;
}

// As in Unity, a mesh without colours is white, and a uv set that it lacks repeats the last that it has.
static DeviceMesh *upload_mesh(Resources *resources, Arena *arena, const Mesh *mesh) {
    static const Topology topologies[] = {[FACES_TRIANGLES] = TOPOLOGY_TRIANGLES,
                                          [FACES_LINES] = TOPOLOGY_LINES,
                                          [FACES_POINTS] = TOPOLOGY_POINTS,
                                          [FACES_QUADS] = TOPOLOGY_QUADS};
    static const float white[] = {1, 1, 1, 1};
    enum { FIRST_UV = 4 };
    MeshAttribute attributes[FIRST_UV + MESH_UV_SETS] = {
        {STR("POSITION"), 0, 3, &mesh->positions->x},
        {STR("NORMAL"), 0, 3, &mesh->normals->x},
        {STR("TANGENT"), 0, 4, &mesh->tangents->x},
        {STR("COLOR"), 0, 4, mesh->colors ? &mesh->colors->x : white, !mesh->colors},
    };
    for (uint32_t set = 0, last = 0; set < MESH_UV_SETS; set++) {
        if (mesh->uvs[set]) last = set;
        attributes[FIRST_UV + set] = (MeshAttribute){STR("TEXCOORD"), set, 2, &mesh->uvs[last]->x};
        if (mesh->wide_uvs[last])
            attributes[FIRST_UV + set] = (MeshAttribute){STR("TEXCOORD"), set, 4, &mesh->wide_uvs[last]->x};
    }
    MeshDesc desc = {mesh->vertex_count,
                     attributes,
                     COUNT_OF(attributes),
                     mesh->indices,
                     mesh->index_count,
                     topologies[mesh->faces],
                     .is_brief = mesh->revision >= BRIEF_REVISION};
    return resources->device->create_mesh(resources->device, arena, &desc);
}

static Bounds bounds_of_faces(const Mesh *mesh) {
    Vec3 low = {FLT_MAX, FLT_MAX, FLT_MAX}, high = vec3_scale(low, -1);
    for (size_t i = 0; i < mesh->index_count; i++) {
        low = vec3_min(low, mesh->positions[mesh->indices[i]]);
        high = vec3_max(high, mesh->positions[mesh->indices[i]]);
    }
    return bounds_between(low, high);
}

DrawnMesh resources_upload_mesh(Resources *resources, Arena *arena, const Mesh *mesh) {
    size_t faces = mesh->index_count / indices_of_face(mesh->faces);
    size_t triangles = mesh->faces == FACES_TRIANGLES ? faces : mesh->faces == FACES_QUADS ? 2 * faces : 0;
    return (DrawnMesh){upload_mesh(resources, arena, mesh), triangles, MAX(faces, triangles), mesh,
                       bounds_of_faces(mesh)};
}

DrawnMesh resources_mesh(Resources *resources, const Mesh *mesh) {
    Upload *upload = find_upload(resources, mesh, 0, mesh->revision);
    if (!upload->made) {
        DrawnMesh drawn = resources_upload_mesh(resources, upload->arena, mesh);
        upload->made = arena_copy(upload->arena, &drawn, 1, sizeof drawn);
    }
    return *(const DrawnMesh *)upload->made;
}

static TextureDesc describe(const Texture *texture) {
    TextureShape shape = texture->import.shape;
    return (TextureDesc){.dimension = shape_is_cube(shape) ? IR_TEXTURE_CUBE
                                      : shape == SHAPE_3D  ? IR_TEXTURE_3D
                                                           : IR_TEXTURE_2D,
                         .width = texture->width,
                         .height = texture->height,
                         .layers = texture->layers};
}

static DeviceTexture *upload_texture(Resources *resources, Arena *arena, const Texture *texture, bool is_linear,
                                     Diags *diags) {
    Arena *scratch = arena_create(resources->arena);
    Texture ready = texture_in_space(scratch, texture, is_linear);
    TextureDesc desc = describe(texture);
    desc.format = texture->is_float ? FORMAT_RGBA32F : is_linear ? FORMAT_RGBA8_SRGB : FORMAT_RGBA8;
    desc.levels = ready.level_count;
    desc.pixels = ready.texels;
    bool is_glossy = texture->import.is_glossy && texture->import.shape == SHAPE_CUBE;
    DeviceTexture *upload = is_glossy ? filter_glossy(resources->filters, arena, &desc, diags) : NULL;
    if (!upload) upload = resources->device->create_texture(resources->device, arena, &desc);
    arena_destroy(scratch);
    return upload;
}

static uint64_t bytes_of_target(const TextureDesc *desc) {
    uint64_t texel = desc->format == FORMAT_RGBA32F ? 16 : desc->format == FORMAT_RGBA16F ? 8 : 4;
    return texel * desc->width * desc->height * MAX(desc->layers, 1u) * MAX(desc->samples, 1u);
}

static void create_target(Resources *resources, Upload *upload, const Texture *texture, bool is_linear,
                          uint32_t samples) {
    TextureDesc desc = describe(texture);
    desc.format = render_pixel_format(texture, is_linear);
    desc.samples = samples;
    desc.is_attachment = true;
    if (samples == 1 && render_has_levels(texture)) desc.levels = texture_full_level_count(texture);
    uint64_t bytes = bytes_of_target(&desc);
    if ((resources->target_bytes + bytes) >> 20 >= LIMIT_TARGET_MEBIBYTES)
        allowance_refuse(resources->allowance, LIMIT_TARGET_MEBIBYTES,
                         "MiB for its picture, render textures and shadow maps");
    upload->made = resources->device->create_texture(resources->device, upload->arena, &desc);
    upload->target_bytes = bytes;
    resources->target_bytes += bytes;
}

DeviceTexture *resources_target(Resources *resources, const Texture *texture, bool is_linear, uint32_t samples) {
    is_linear = render_pixel_format(texture, is_linear) == FORMAT_RGBA8_SRGB;
    Upload *upload = find_upload(resources, texture, samples * 2 + is_linear, texture->revision);
    if (!upload->made) create_target(resources, upload, texture, is_linear, samples);
    return upload->made;
}

const DeviceTexture *resources_texture(Resources *resources, const Texture *texture, bool is_linear, Diags *diags) {
    if (texture->render_format) return resources_target(resources, texture, is_linear, 1);
    is_linear &= !texture->import.is_data;
    Upload *upload = find_upload(resources, texture, is_linear, texture->revision);
    if (!upload->made) upload->made = upload_texture(resources, upload->arena, texture, is_linear, diags);
    return upload->made;
}

void resources_forget(Resources *resources, const void *asset) {
    for (Upload *upload = map_get(&resources->uploads, key_of(&asset)); upload; upload = upload->next)
        if (upload->made) retire(resources, upload);
}

void resources_free_retired(Resources *resources) {
    while (resources->retired.count)
        arena_destroy(resources->retired.items[--resources->retired.count]);
}
