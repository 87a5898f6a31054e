#include "pipeline/pipeline.h"

Pipeline *pipeline_create(Arena *arena, Device *device, ThreadPool *pool, const ShaderCompiler *compiler) {
    Pipeline *pipeline = NEW(arena, Pipeline);
    *pipeline = (Pipeline){arena,
                           device,
                           built_ins_by_name(arena),
                           .techniques = {arena, compiler},
                           .programs = {arena, compiler, pool, device},
                           .resources = {arena, device, &pipeline->filters, &pipeline->allowance},
                           .targets = {&pipeline->resources},
                           .joined = {&pipeline->resources},
                           .skybox = {&pipeline->programs},
                           .filters = {&pipeline->programs},
                           .sky = {arena_create(arena)},
                           .frame_arena = arena_create(arena)};
    return pipeline;
}

Material *pipeline_material(Pipeline *pipeline, OwnMaterial which) {
    static const char *const files[OWN_COUNT] = {[OWN_ERROR] = "Hidden/InternalErrorShader",
                                                 [OWN_SKY] = "Skybox/Procedural",
                                                 [OWN_COPY] = "Hidden/Copy",
                                                 [OWN_TINT] = "Hidden/Tint",
                                                 [OWN_G_BUFFER_NORMALS] = "Hidden/GBufferNormals",
                                                 [OWN_DEPTH_NORMALS] = "Hidden/DepthNormals",
                                                 [OWN_SCREEN_SHADOWS] = "Hidden/ScreenShadows",
                                                 [OWN_DEFERRED] = "Hidden/Deferred"};
    Material **material = &pipeline->own_materials[which];
    if (!*material)
        *material = material_create(pipeline->arena, str_from(which == OWN_SKY ? "Default-Skybox" : files[which]),
                                    programs_load_from_library(&pipeline->programs, files[which], pipeline->diags));
    return *material;
}

static void move_vertices(Arena *arena, Mesh *mesh, float scale, Vec3 offset) {
    Vec3 *positions = arena_buffer(arena, mesh->vertex_count, sizeof *positions);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        positions[i] = vec3_add(vec3_scale(mesh->positions[i], scale), offset);
    mesh->positions = positions;
}

static Mesh zone_mesh(Arena *arena) {
    enum { CORNERS = 6 };
    static const uint32_t indices[CORNERS] = {0, 1, 2, 3, 4, 5};
    const Vec3 *zeros = NEW_ARRAY(arena, Vec3, CORNERS);
    return (Mesh){CORNERS,
                  zeros,
                  zeros,
                  NEW_ARRAY(arena, Vec4, CORNERS),
                  .uvs = {NEW_ARRAY(arena, Vec2, CORNERS)},
                  .indices = indices,
                  .index_count = CORNERS};
}

DrawnMesh pipeline_mesh(Pipeline *pipeline, OwnMesh which) {
    static const struct {
        const char *primitive;
        float scale;
        Vec3 offset;
    } shapes[OWN_MESH_COUNT] = {
        [OWN_SCREEN] = {"quad", 1, {0.5f, 0.5f, 0.1f}}, [OWN_BALL] = {"sphere", 2.04f}, [OWN_BOX] = {"cube", 1}};
    Mesh **mesh = &pipeline->own_meshes[which];
    if (!*mesh) {
        *mesh = NEW(pipeline->arena, Mesh);
        if (which == OWN_ZONE)
            **mesh = zone_mesh(pipeline->arena);
        else
            mesh_primitive(pipeline->arena, str_from(shapes[which].primitive), *mesh);
        move_vertices(pipeline->arena, *mesh, shapes[which].scale, shapes[which].offset);
    }
    return resources_mesh(&pipeline->resources, *mesh);
}

void pipeline_reserve(Pipeline *pipeline, const Scene *scene, const Texture *texture) {
    allowance_spend(&pipeline->allowance, EXPENSE_DRAWS, DRAWS_OF_A_TARGET);
    resources_target(&pipeline->resources, texture, scene->is_linear, 1);
}

void pipeline_publish(Pipeline *pipeline, Str name, const Texture *texture, TextureFilter filter) {
    TextureUse use = clamped_use(texture, filter);
    sheet_set_texture(pipeline->frame_arena, &pipeline->screen_textures, name, &use, (Span){0}, pipeline->diags);
}
