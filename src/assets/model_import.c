// From a model's triangles to Unity's meshes: its space, its scale, and a sub-mesh for each material.
#include "assets/model_import.h"

typedef struct Importer {
    Arena *scratch;
    const ModelSettings *settings;
    Mat4 to_unity;
    Map part_by_material;
    LIST(size_t *) part_sizes;
    ModelMaterials materials;
    MeshRecipe recipe;
} Importer;

typedef struct Placement {
    Mat4 points, normals;
    bool mirrors, deforms;
} Placement;

static Corner import_corner(const ModelSettings *settings, const Placement *place, const ModelMesh *mesh,
                            Corner corner) {
    corner.position = mat4_point(&place->points, corner.position);
    corner.normal = mat4_direction(&place->normals, corner.normal);
    corner.tangent = vec4_from(mat4_direction(&place->points, vec4_xyz(corner.tangent)),
                               place->mirrors ? -corner.tangent.w : corner.tangent.w);
    if (settings->normals != VECTORS_IMPORTED) corner.normal = (Vec3){0};
    if (settings->normals == VECTORS_NONE) corner.normal = MISSING_NORMAL;
    if (settings->tangents != VECTORS_IMPORTED || corner.tangent.w == 0) corner.tangent = (Vec4){0};
    if (settings->tangents == VECTORS_NONE) corner.tangent = MISSING_TANGENT;
    if (!place->deforms) corner.point = 0;
    if (!mesh->has_colors) corner.color = (Vec4){1, 1, 1, 1};
    if (settings->swaps_uvs && mesh->more_uv_sets) {
        Vec2 first = corner.uv;
        corner.uv = corner.more_uvs[0];
        corner.more_uvs[0] = first;
    }
    for (size_t set = mesh->more_uv_sets; set < COUNT_OF(corner.more_uvs); set++)
        corner.more_uvs[set] = set ? corner.more_uvs[set - 1] : corner.uv;
    return corner;
}

static void count_corners(Importer *importer, const ModelMesh *mesh) {
    for (size_t i = 0; i < mesh->materials.count; i++) {
        void **size = map_slot(importer->scratch, &importer->part_by_material, ADDRESS_KEY(mesh->materials.items[i]));
        if (!*size) PUSH(importer->scratch, importer->materials, mesh->materials.items[i]);
        if (!*size) *size = *PUSH(importer->scratch, importer->part_sizes, NEW(importer->scratch, size_t));
        *(size_t *)*size += 3;
    }
    importer->recipe.has_colors |= mesh->has_colors;
    importer->recipe.more_uv_sets = MAX(importer->recipe.more_uv_sets, mesh->more_uv_sets);
}

// Afterwards each material's number is where its next corner goes.
static void lay_out_parts(Importer *importer) {
    MeshRecipe *recipe = &importer->recipe;
    for (size_t i = 0; i < importer->part_sizes.count; i++) {
        size_t *size = importer->part_sizes.items[i];
        PUSH(importer->scratch, recipe->part_sizes, *size);
        *size = recipe->corners.count;
        recipe->corners.count += LAST(recipe->part_sizes);
    }
    recipe->corners.items = arena_buffer(importer->scratch, recipe->corners.count, sizeof(Corner));
}

static void place_corners(Importer *importer, const ModelMesh *mesh, const Mat4 *from_file) {
    Placement place = {mat4_multiply(&importer->to_unity, from_file), .deforms = importer->recipe.points};
    Mat4 inverse = mat4_inverse_affine(&place.points);
    place.normals = mat4_transpose(&inverse);
    place.mirrors = mat4_mirrors(&place.points);
    for (size_t i = 0; i < mesh->materials.count; i++) {
        size_t *next = map_get(&importer->part_by_material, ADDRESS_KEY(mesh->materials.items[i]));
        for (size_t k = 0; k < 3; k++)
            importer->recipe.corners.items[(*next)++] = import_corner(
                importer->settings, &place, mesh, mesh->corners.items[3 * i + (place.mirrors ? (3 - k) % 3 : k)]);
    }
}

Mat4 model_to_unity(const Model *model, const ModelSettings *settings) {
    float scale = settings->scale * (settings->uses_file_scale ? model->unit : 1);
    Mat4 mirror = mat4_place((Vec3){0}, (Vec3){0}, (Vec3){-scale, scale, scale});
    return settings->bakes_axes ? mat4_multiply(&mirror, &model->axes) : mirror;
}

Mesh model_import_mesh(Arena *arena, Model *model, const ModelSettings *settings, const ModelMesh *source,
                       ModelMaterials *materials) {
    Importer importer = {arena_create(arena), settings, model_to_unity(model, settings),
                         .recipe.smoothing = settings->smoothing};
    const uint32_t *points = NULL;
    if (source->weights || source->shapes.count) importer.recipe.points = &points;
    count_corners(&importer, source);
    lay_out_parts(&importer);
    place_corners(&importer, source, &source->to_pivot);
    Mesh mesh = mesh_from_recipe(arena, &importer.recipe);
    mesh.lacks_lightmap_uvs = settings->makes_lightmap_uvs;
    for (size_t i = 0; i < mesh.part_count; i++)
        ((Mesh *)mesh.parts)[i].lacks_lightmap_uvs = mesh.lacks_lightmap_uvs;
    if (points) model_import_deformers(arena, model, settings, source, points, &mesh);
    for (size_t i = 0; i < importer.materials.count; i++)
        PUSH(model->arena, *materials, importer.materials.items[i]);
    arena_destroy(importer.scratch);
    return mesh;
}

Mesh model_import_whole(Arena *arena, const Model *model, const ModelSettings *settings) {
    ModelSettings turned = *settings;
    turned.bakes_axes = true;
    Importer importer = {arena_create(arena), settings, model_to_unity(model, &turned),
                         .recipe.smoothing = settings->smoothing};
    for (size_t i = 0; i < model->meshes.count; i++)
        count_corners(&importer, model->meshes.items[i]);
    lay_out_parts(&importer);
    for (size_t i = 0; i < model->meshes.count; i++) {
        const ModelMesh *source = model->meshes.items[i];
        Mat4 to_model = mat4_multiply(&source->node->to_model, &source->to_pivot);
        place_corners(&importer, source, &to_model);
    }
    Mesh mesh = mesh_from_recipe(arena, &importer.recipe);
    arena_destroy(importer.scratch);
    return mesh;
}
