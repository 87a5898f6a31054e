// The polygons of an FBX mesh. Each layer gives its values by vertex, corner or polygon, directly or through indices.
#include "assets/fbx.h"

typedef enum Mapping { BY_CORNER, BY_VERTEX, BY_POLYGON, ALL_SAME, MAPPING_COUNT } Mapping;

typedef struct Layer {
    const FbxRecord *values, *indices; // either may be NULL
    Mapping mapping;
} Layer;

typedef struct Layers {
    Layer positions, normals, colors, materials, tangents, bitangents, uvs[MESH_UV_SETS];
    size_t uv_count;
} Layers;

static Layer layer_of(Model *model, const FbxRecord *element, const char *values_name, const char *indices_name) {
    Str mapping = fbx_text(fbx_child(element, "MappingInformationType"), 0);
    Layer layer = {fbx_array(model, element, values_name), fbx_array(model, element, indices_name),
                   str_is(mapping, "ByPolygonVertex")   ? BY_CORNER
                   : str_starts_with(mapping, "ByVert") ? BY_VERTEX
                   : str_is(mapping, "ByPolygon")       ? BY_POLYGON
                                                        : ALL_SAME};
    if (!layer.values->numbers.count) layer.values = NULL;
    if (!layer.indices->numbers.count || str_is(fbx_text(fbx_child(element, "ReferenceInformationType"), 0), "Direct"))
        layer.indices = NULL;
    return layer;
}

static Layers layers_of(Model *model, const FbxRecord *geometry) {
    Layers layers = {{fbx_array(model, geometry, "Vertices"), .mapping = BY_VERTEX},
                     layer_of(model, fbx_child(geometry, "LayerElementNormal"), "Normals", "NormalsIndex"),
                     layer_of(model, fbx_child(geometry, "LayerElementColor"), "Colors", "ColorIndex"),
                     layer_of(model, fbx_child(geometry, "LayerElementMaterial"), "Materials", ""),
                     layer_of(model, fbx_child(geometry, "LayerElementTangent"), "Tangents", "TangentsIndex"),
                     layer_of(model, fbx_child(geometry, "LayerElementBinormal"), "Binormals", "BinormalsIndex")};
    // Some exporters say that normals go by vertex, and give one for each corner.
    size_t normal_numbers = layers.normals.values && !layers.normals.indices ? layers.normals.values->numbers.count : 0;
    if (normal_numbers != layers.positions.values->numbers.count &&
        normal_numbers == 3 * fbx_array(model, geometry, "PolygonVertexIndex")->numbers.count)
        layers.normals.mapping = BY_CORNER;
    for (size_t i = 0; i < geometry->children.count && layers.uv_count < MESH_UV_SETS; i++)
        if (str_is(geometry->children.items[i]->name, "LayerElementUV"))
            layers.uvs[layers.uv_count++] = layer_of(model, geometry->children.items[i], "UV", "UVIndex");
    return layers;
}

// False, and `floats` stay as they are, where the layer has no value for the place.
static bool look_up(const Layer *layer, const double place[MAPPING_COUNT], size_t width, void *floats) {
    if (!layer->values) return false;
    double index = place[layer->mapping];
    if (layer->indices) index = fbx_number(layer->indices, (size_t)index, -1);
    size_t count = layer->values->numbers.count / width;
    if (!(index >= 0 && index < (double)count)) return false;
    float found[4];
    for (size_t i = 0; i < width; i++)
        found[i] = to_float(layer->values->numbers.items[(size_t)index * width + i]);
    memcpy(floats, found, width * sizeof *found);
    return true;
}

static bool read_corner(const Layers *layers, const double place[MAPPING_COUNT], Corner *corner) {
    *corner = (Corner){.color = {1, 1, 1, 1}};
    if (!look_up(&layers->positions, place, 3, &corner->position)) return false;
    look_up(&layers->normals, place, 3, &corner->normal);
    corner->point = (uint32_t)place[BY_VERTEX];
    Vec3 tangent, bitangent;
    if (look_up(&layers->tangents, place, 3, &tangent) && look_up(&layers->bitangents, place, 3, &bitangent))
        corner->tangent = model_tangent(corner->normal, tangent, bitangent);
    look_up(&layers->colors, place, 4, &corner->color);
    for (size_t set = 0; set < layers->uv_count; set++)
        look_up(&layers->uvs[set], place, 2, set ? &corner->more_uvs[set - 1] : &corner->uv);
    return true;
}

static const ModelMaterial *material_at(const Layers *layers, const double place[MAPPING_COUNT],
                                        ModelMaterials materials) {
    float slot = 0;
    look_up(&layers->materials, place, 1, &slot);
    return slot >= 0 && slot < (float)materials.count ? materials.items[(size_t)slot] : LAST(materials);
}

// A last polygon that is never closed counts too, as its corners are gathered before that shows.
size_t fbx_triangle_count(Model *model, const FbxRecord *geometry) {
    const FbxRecord *indices = fbx_array(model, geometry, "PolygonVertexIndex");
    size_t count = 0;
    for (size_t i = 0, corners = 0; i < indices->numbers.count; i++) {
        count += ++corners > 2;
        if (!(indices->numbers.items[i] >= 0)) corners = 0;
    }
    return count;
}

void fbx_read_geometry(Model *model, const FbxRecord *geometry, ModelMaterials materials, ModelMesh *mesh) {
    const FbxRecord *indices = fbx_array(model, geometry, "PolygonVertexIndex");
    Layers layers = layers_of(model, geometry);
    if (layers.positions.values->texts.count)
        model_fail_at(model, layers.positions.values->offset, "a vertex's position is not a finite number");
    mesh->point_count = layers.positions.values->numbers.count / 3;
    mesh->has_colors = layers.colors.values;
    mesh->more_uv_sets = MAX(layers.uv_count, 1) - 1;
    CornerList polygon = {0};
    double place[MAPPING_COUNT] = {0};
    for (size_t i = 0; i < indices->numbers.count && !model->has_failed; i++) {
        // A polygon's last index has its bits inverted.
        double index = indices->numbers.items[i];
        place[BY_CORNER] = (double)i;
        place[BY_VERTEX] = index < 0 ? -index - 1 : index;
        if (!read_corner(&layers, place, PUSH(model->arena, polygon, (Corner){0})))
            model_fail_at(model, indices->offset, "a polygon's index is out of range");
        if (index >= 0) continue;
        model_add_polygon(model, mesh, polygon, material_at(&layers, place, materials));
        polygon.count = 0;
        place[BY_POLYGON]++;
    }
}
