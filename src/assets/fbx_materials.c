// The colours and textures of FBX's Lambert and Phong materials.
#include "assets/fbx.h"

static float number_property(const FbxRecord *object, const char *name, double fallback) {
    return to_float(fbx_number(fbx_property(object, name), 0, fallback));
}

static ModelPicture picture_of(Model *model, const FbxObject *texture) {
    FbxObjects layers = fbx_inputs(model, texture, "Texture", NULL);
    if (layers.count) texture = layers.items[0];
    ModelPicture picture = {fbx_text(fbx_child(texture->record, "RelativeFilename"), 0)};
    if (!picture.path.length) picture.path = fbx_text(fbx_child(texture->record, "FileName"), 0);
    FbxObjects videos = fbx_inputs(model, texture, "Video", NULL);
    if (videos.count && str_starts_with(model->source->text, "Kaydara"))
        picture.bytes = fbx_text(fbx_child(videos.items[0]->record, "Content"), 0);
    return picture;
}

static void read_maps(Model *model, const FbxObject *object, ModelMaterial *material) {
    static const struct {
        const char *property;
        ModelMap map;
    } plugs[] = {{"DiffuseColor", MAP_COLOR},
                 {"NormalMap", MAP_NORMALS},
                 {"Bump", MAP_NORMALS},
                 {"EmissiveColor", MAP_EMISSION}};
    for (size_t i = 0; i < object->inputs.count; i++)
        for (size_t k = 0; k < COUNT_OF(plugs); k++)
            if (str_is(object->inputs.items[i].property, plugs[k].property) &&
                !material->maps[plugs[k].map].path.length)
                material->maps[plugs[k].map] = picture_of(model, object->inputs.items[i].object);
}

// Programs disagree on what the factor and the colour of transparency mean, and none means a material to be unseen.
static float opacity_of(const FbxRecord *record) {
    float clear = number_property(record, "TransparencyFactor", 0) * number_property(record, "TransparentColor", 1);
    float opacity = number_property(record, "Opacity", 1 - clear);
    return opacity > 0 && opacity < 1 ? opacity : 1;
}

static ModelMaterial *read_material(Model *model, const FbxObject *object) {
    const FbxRecord *record = object->record;
    ModelMaterial *material = model_add_material(model, object->name);
    material->color = vec4_from(fbx_vector(fbx_property(record, "DiffuseColor"), 0, 0.8), opacity_of(record));
    material->is_transparent = material->color.w < 1;
    material->emission = vec3_scale(fbx_vector(fbx_property(record, "EmissiveColor"), 0, 0),
                                    number_property(record, "EmissiveFactor", 1));
    material->smoothness = fminf(sqrtf(fmaxf(number_property(record, "Shininess", 0), 0)) / 10, 1);
    read_maps(model, object, material);
    return material;
}

ModelMaterials fbx_read_materials(Model *model, const FbxObject *node, const ModelMaterial *unnamed) {
    FbxObjects objects = fbx_inputs(model, node, "Material", NULL);
    // Version 6 mostly connects textures to the node, in the order of their materials.
    FbxObjects textures = fbx_inputs(model, node, "Texture", NULL);
    ModelMaterials materials = {0};
    for (size_t i = 0; i < objects.count; i++) {
        FbxObject *object = objects.items[i];
        if (!object->material) object->material = read_material(model, object);
        if (i < textures.count && !object->material->maps[MAP_COLOR].path.length)
            object->material->maps[MAP_COLOR] = picture_of(model, textures.items[i]);
        PUSH(model->arena, materials, object->material);
    }
    PUSH(model->arena, materials, unnamed);
    return materials;
}
