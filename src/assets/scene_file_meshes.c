// The mesh of a scene file's object: a name, one of Unity's references, vertices as a script would set them, or a
// sprite.
#include "assets/scene_file_reader.h"

#include "assets/model_assets.h"
#include "base/limits.h"
#include "scene/color.h"
#include "scene/sprite.h"

static const Mesh *read_reference(SceneReader *reader, const YamlNode *map) {
    static const char *const keys[] = {"fileID", "guid", "type", NULL};
    static const char wanted[] = "the mesh of this object";
    Assets *assets = reader->values.assets;
    UnityAsset asset;
    if (!yaml_check_keys(reader->diags, map, keys) || !read_name(reader, read_needed(reader, map, "guid")).text.data ||
        !read_name(reader, read_needed(reader, map, "fileID")).text.data ||
        !assets_resolve(assets, reader->source, unity_reference(map), wanted, reader->diags, &asset))
        return NULL;
    return assets_unity_mesh(assets, asset, wanted, reader->diags);
}

// NULL if the key is left out, and after a diagnostic.
static const YamlNode *find_per_vertex(const SceneReader *reader, const YamlNode *map, const char *key,
                                       const Mesh *mesh) {
    const YamlNode *list = yaml_find(map, key);
    if (!yaml_expect(reader->diags, list, YAML_LIST, "a list with a value for each vertex")) return NULL;
    if (list->count == mesh->vertex_count) return list;
    yaml_report(reader->diags, DIAG_BAD_MESH, list->span, "'%s' has %u values for %u vertices", key, list->count,
                mesh->vertex_count);
    return NULL;
}

// Each vertex gets `most` numbers, which start as those of `fallback`.
static void *read_vectors(const SceneReader *reader, const YamlNode *list, const Mesh *mesh, size_t least, size_t most,
                          Vec4 fallback) {
    float *numbers = NEW_ARRAY(reader->scene->arena, float, most * mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        memcpy(numbers + i * most, &fallback, most * sizeof *numbers);
        if (list) yaml_read_floats(reader->diags, &list->items[i], least, most, numbers + i * most);
    }
    return numbers;
}

static void read_uvs(const SceneReader *reader, const YamlNode *list, Mesh *mesh, size_t set) {
    if (!list && set) return;
    const Vec4 *wide = read_vectors(reader, list, mesh, 2, 4, (Vec4){.w = 1});
    Vec2 *uvs = NEW_ARRAY(reader->scene->arena, Vec2, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        uvs[i] = (Vec2){wide[i].x, wide[i].y};
        if (list && list->items[i].count > 2) mesh->wide_uvs[set] = wide;
    }
    mesh->uvs[set] = uvs;
}

static void read_colors(const SceneReader *reader, const YamlNode *list, Mesh *mesh) {
    if (!list) return;
    Vec4 *colors = NEW_ARRAY(reader->scene->arena, Vec4, list->count);
    for (size_t i = 0; i < list->count; i++)
        read_color(reader->diags, &list->items[i], &colors[i]);
    mesh->colors = colors;
}

// Without a list, the vertices are taken in order. False after a diagnostic.
static bool read_indices(const SceneReader *reader, const YamlNode *map, Mesh *mesh) {
    const YamlNode *list = yaml_find(map, "indices");
    if (list && !yaml_expect(reader->diags, list, YAML_LIST, "a list of indices")) return false;
    mesh->index_count = list ? list->count : mesh->vertex_count;
    uint32_t *indices = NEW_ARRAY(reader->scene->arena, uint32_t, mesh->index_count);
    for (size_t i = 0; i < mesh->index_count; i++) {
        int index = (int)i;
        if (list && !yaml_read_integer(reader->diags, &list->items[i], 0, (int)mesh->vertex_count - 1, &index))
            return false;
        indices[i] = index;
    }
    mesh->indices = indices;
    if (mesh->index_count % indices_of_face(mesh->faces) == 0) return true;
    yaml_report(reader->diags, DIAG_BAD_MESH, (list ? list : map)->span, "each face takes %zu %s, but there are %zu",
                indices_of_face(mesh->faces), list ? "indices" : "vertices", mesh->index_count);
    return false;
}

// As Mesh.RecalculateNormals does: the faces that share a vertex count by their areas.
static void recalculate_normals(const Mesh *mesh, Vec3 *normals) {
    size_t corners = indices_of_face(mesh->faces);
    if (corners < 3) return;
    memset(normals, 0, mesh->vertex_count * sizeof *normals);
    for (const uint32_t *face = mesh->indices; face < mesh->indices + mesh->index_count; face += corners) {
        Vec3 normal = vec3_cross(vec3_subtract(mesh->positions[face[2]], mesh->positions[face[0]]),
                                 vec3_subtract(mesh->positions[face[corners - 1]], mesh->positions[face[1]]));
        for (size_t i = 0; i < corners; i++)
            normals[face[i]] = vec3_add(normals[face[i]], normal);
    }
    for (size_t i = 0; i < mesh->vertex_count; i++)
        normals[i] = vec3_length(normals[i]) > 0 ? vec3_normalize(normals[i]) : MISSING_NORMAL;
}

// Vertices that are only counted all lie at the origin, for a shader to place by SV_VertexID.
static bool read_vertices(SceneReader *reader, const YamlNode *map, Mesh *mesh) {
    const YamlNode *list = NULL;
    check_either(reader, map, "vertices", "vertexCount");
    if (yaml_find(map, "vertexCount")) {
        if (!read_count(reader, map, "vertexCount", 1, INT32_MAX, &mesh->vertex_count)) return false;
        reader->counted_vertices += mesh->vertex_count;
        if (reader->counted_vertices > LIMIT_COUNTED_VERTICES) {
            diag_report(reader->diags, DIAG_LIMIT, map->span,
                        "the file's 'vertexCount's add up to more than the limit of %d", LIMIT_COUNTED_VERTICES);
            return false;
        }
    } else {
        list = read_needed(reader, map, "vertices");
        if (!yaml_expect(reader->diags, list, YAML_LIST, "a list of positions")) return false;
        mesh->vertex_count = list->count;
    }
    mesh->positions = read_vectors(reader, list, mesh, 3, 3, (Vec4){0});
    if (!mesh->vertex_count) yaml_report(reader->diags, DIAG_BAD_MESH, map->span, "the mesh has no vertices");
    return mesh->vertex_count;
}

static const Mesh *read_inline_mesh(SceneReader *reader, const YamlNode *map) {
    static const char *const keys[] = {"uv",      "uv2",      "uv3",      "uv4",         "uv5",     "uv6",
                                       "uv7",     "uv8",      "vertices", "vertexCount", "indices", "topology",
                                       "normals", "tangents", "colors",   "bounds",      NULL};
    static const char *const topologies[] = {"triangles", "lines", "points", "quads", NULL};
    const float unbounded = 1e6f;
    Mesh *mesh = NEW(reader->scene->arena, Mesh);
    yaml_check_keys(reader->diags, map, keys);
    mesh->faces = yaml_read_choice(reader->diags, yaml_find(map, "topology"), topologies, FACES_TRIANGLES);
    if (!read_vertices(reader, map, mesh) || !read_indices(reader, map, mesh)) return NULL;
    const YamlNode *given_normals = find_per_vertex(reader, map, "normals", mesh);
    Vec3 *normals = read_vectors(reader, given_normals, mesh, 3, 3, vec4_from(MISSING_NORMAL, 0));
    if (!given_normals) recalculate_normals(mesh, normals);
    mesh->normals = normals;
    mesh->tangents = read_vectors(reader, find_per_vertex(reader, map, "tangents", mesh), mesh, 3, 4, MISSING_TANGENT);
    read_colors(reader, find_per_vertex(reader, map, "colors", mesh), mesh);
    for (size_t set = 0; set < MESH_UV_SETS; set++)
        read_uvs(reader, find_per_vertex(reader, map, keys[set], mesh), mesh, set);
    mesh_finish(reader->scene->arena, mesh, (SizeList){0});
    if (yaml_find(map, "vertexCount")) mesh->bounds.extents = (Vec3){unbounded, unbounded, unbounded};
    const YamlNode *bounds = yaml_find(map, "bounds");
    if (yaml_check_keys(reader->diags, bounds, (const char *[]){"center", "size", NULL}))
        read_box(reader, bounds, &mesh->bounds);
    return mesh;
}

const Mesh *read_mesh(SceneReader *reader, const YamlNode *node) {
    if (!node || node->kind != YAML_MAP) {
        AssetName name = read_name(reader, node);
        return name.text.data ? assets_mesh(reader->values.assets, name, reader->diags) : NULL;
    }
    if (yaml_find(node, "guid") || yaml_find(node, "fileID")) return read_reference(reader, node);
    void **made = made_from(reader, node, &reader->values.assets->primitives);
    if (!*made) *made = (void *)read_inline_mesh(reader, node);
    return *made;
}

static Sprite read_sprite_area(const SceneReader *reader, const YamlNode *map, const Texture *texture) {
    float width = (float)(texture->picture_width ? texture->picture_width : texture->width);
    float height = (float)(texture->picture_width ? texture->picture_height : texture->height);
    float rect[] = {0, 0, width, height}, pivot[] = {0.5f, 0.5f}, pixels_per_unit = 100;
    yaml_read_floats(reader->diags, yaml_find(map, "rect"), 4, 4, rect);
    yaml_read_floats(reader->diags, yaml_find(map, "pivot"), 2, 2, pivot);
    read_number(reader, map, "pixelsPerUnit", ABOVE_ZERO, &pixels_per_unit);
    return (Sprite){.picture_size = {width, height},
                    .corner = {rect[0], rect[1]},
                    .size = {rect[2], rect[3]},
                    .pivot = {pivot[0], pivot[1]},
                    .pixels_per_unit = pixels_per_unit};
}

static SpriteLook read_sprite_look(const SceneReader *reader, const YamlNode *map) {
    bool flips_x = false, flips_y = false;
    Vec4 color = {1, 1, 1, 1};
    read_flag(reader, map, "flipX", &flips_x);
    read_flag(reader, map, "flipY", &flips_y);
    read_color(reader->diags, yaml_find(map, "color"), &color);
    return (SpriteLook){SPRITE_SIMPLE, .mirror = {flips_x ? -1 : 1, flips_y ? -1 : 1},
                        .color = color_in_space(color, reader->scene->is_linear)};
}

static TextureUse read_sprite_texture(const SceneReader *reader, const YamlNode *node) {
    static const char *const keys[] = {"texture", "rect", "pivot", "pixelsPerUnit", "color", "flipX", "flipY", NULL};
    const YamlNode *picture = node;
    if (node->kind == YAML_MAP && yaml_check_keys(reader->diags, node, keys))
        picture = read_needed(reader, node, "texture");
    TextureUse use = read_texture_use(&reader->values, picture, &(TextureImport){SHAPE_2D});
    if (!yaml_find(picture, "wrap")) use.wrap[0] = use.wrap[1] = TEXTURE_CLAMP;
    return use;
}

static void **texture_of_sprite(SceneReader *reader, const YamlNode *node) {
    return made_from(reader, node, &reader->values.assets->pictures);
}

void request_sprites(SceneReader *reader, const YamlNode *list) {
    for (size_t i = 0; list && list->kind == YAML_LIST && i < list->count; i++) {
        const YamlNode *map = &list->items[i], *node = yaml_find(map, "sprite");
        void **kept = node ? texture_of_sprite(reader, node) : NULL;
        if (kept && !*kept) {
            TextureUse use = read_sprite_texture(reader, node);
            *kept = arena_copy(reader->values.scratch, &use, 1, sizeof use);
        }
        request_sprites(reader, yaml_find(map, "children"));
        request_sprites(reader, yaml_find(map, "lods"));
    }
}

// With a mesh and properties, unless it is at fault.
static Object *make_sprite(const SceneReader *reader, const YamlNode *node, TextureUse use) {
    Arena *arena = reader->scene->arena;
    Object *object = NEW(reader->values.scratch, Object);
    if (!texture_is_usable(use.texture)) return object;
    Sprite sprite = read_sprite_area(reader, node, use.texture);
    SpriteLook look = read_sprite_look(reader, node);
    Mesh *mesh = NEW(arena, Mesh);
    sprite_mesh(arena, &sprite, &look, mesh);
    *object = (Object){mesh->index_count ? mesh : NULL, .properties = NEW(arena, Sheet)};
    sheet_set_texture(arena, object->properties, STR("_MainTex"), &use, (Span){0}, reader->diags);
    return object;
}

void read_sprite(SceneReader *reader, const YamlNode *map, Object *object) {
    const YamlNode *node = yaml_find(map, "sprite"), *material = yaml_find(map, "material");
    if (!check_either(reader, map, "sprite", "mesh") || !check_either(reader, map, "sprite", "materials") ||
        !check_either(reader, map, "sprite", "properties"))
        return;
    const TextureUse *use = *texture_of_sprite(reader, node);
    void **made = made_from(reader, map, &reader->sprite_material);
    if (!*made) *made = make_sprite(reader, node, *use);
    object->mesh = ((const Object *)*made)->mesh;
    object->properties = ((const Object *)*made)->properties;
    if (!material && !reader->sprite_material) {
        Str name = STR("Sprites/Default");
        const Shader *shader = assets_shader(reader->values.assets, (AssetName){.text = name}, reader->shader_diags);
        reader->sprite_material = scene_add_material(reader->scene, name, shader);
    }
    object->material = material ? find_material(reader, material) : reader->sprite_material;
}
