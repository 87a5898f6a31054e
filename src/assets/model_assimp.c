// glTF through Assimp, which takes longer to load than most pictures take to draw, so it is opened only here.
// It gets its bytes from us and runs none of its own processing, so every format is imported alike.
#include "assets/model.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <errno.h>
#include <stdlib.h>

typedef struct Assimp {
    struct aiFileIO io; // first, so that the callbacks find the rest
    Model *model;
    Str own_name; // that Assimp knows the model by
    __typeof__(&aiReleaseImport) release;
    const struct aiScene *scene;
    CornerList polygon;
    const ModelMaterial **materials;
    LIST(const struct aiNode *) nodes; // beside the model's
    Map nodes_by_name;
    Str *pictures; // that the file holds, each copied when it is first used
} Assimp;

typedef struct OpenFile {
    struct aiFile file;
    Str bytes;
    size_t at;
} OpenFile;

static size_t read_bytes(struct aiFile *file, char *into, size_t size, size_t count) {
    OpenFile *open = (OpenFile *)file;
    count = size ? MIN(count, (open->bytes.length - open->at) / size) : 0;
    if (count) memcpy(into, open->bytes.data + open->at, count * size);
    open->at += count * size;
    return count;
}

static size_t tell(struct aiFile *file) {
    return ((OpenFile *)file)->at;
}

static size_t size_of(struct aiFile *file) {
    return ((OpenFile *)file)->bytes.length;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    size_t to = offset + (origin == aiOrigin_CUR ? tell(file) : origin == aiOrigin_END ? size_of(file) : 0);
    if (to > size_of(file)) return aiReturn_FAILURE;
    ((OpenFile *)file)->at = to;
    return aiReturn_SUCCESS;
}

typedef struct Opening {
    Assimp *assimp;
    Str name;
    OpenFile *file;
} Opening;

static void find_file(void *data) {
    Opening *opening = data;
    Model *model = opening->assimp->model;
    const Source *source = model->source;
    if (!str_equal(opening->name, opening->assimp->own_name)) source = model_read_neighbour(model, opening->name);
    if (!source) return;
    opening->file = NEW(model->arena, OpenFile);
    *opening->file = (OpenFile){{.ReadProc = read_bytes, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
                                source == model->source ? source->text : source->bytes};
}

// The guard keeps a lack of memory from jumping over Assimp's frames.
static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode) {
    Opening opening = {(Assimp *)io, str_from(name)};
    return *mode == 'r' && guard_run(find_file, &opening) && opening.file ? &opening.file->file : NULL;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    (void)file;
}

static void release_scene(void *resource) {
    Assimp *assimp = resource;
    assimp->release(assimp->scene);
}

static Vec3 vec3_of(struct aiVector3D v) {
    return (Vec3){v.x, v.y, v.z};
}

static Corner corner_of(const struct aiMesh *part, unsigned index, size_t first_point) {
    Corner corner = {vec3_of(part->mVertices[index]), .color = {1, 1, 1, 1}, .point = first_point + index};
    if (part->mNormals) corner.normal = vec3_of(part->mNormals[index]);
    if (part->mColors[0]) memcpy(&corner.color, &part->mColors[0][index], sizeof corner.color);
    for (size_t set = 0; set < MESH_UV_SETS && part->mTextureCoords[set]; set++)
        memcpy(set ? &corner.more_uvs[set - 1] : &corner.uv, &part->mTextureCoords[set][index], sizeof(Vec2));
    if (part->mTangents && part->mBitangents)
        corner.tangent =
            model_tangent(corner.normal, vec3_of(part->mTangents[index]), vec3_of(part->mBitangents[index]));
    return corner;
}

static void add_part(Assimp *assimp, ModelMesh *mesh, const struct aiMesh *part, size_t first_point) {
    Model *model = assimp->model;
    const ModelMaterial *material = assimp->materials[MIN(part->mMaterialIndex, assimp->scene->mNumMaterials)];
    mesh->has_colors |= part->mColors[0] != NULL;
    while (mesh->more_uv_sets + 1 < MESH_UV_SETS && part->mTextureCoords[mesh->more_uv_sets + 1])
        mesh->more_uv_sets++;
    for (size_t i = 0; i < part->mNumFaces && !model->has_failed; i++) {
        const struct aiFace *face = &part->mFaces[i];
        assimp->polygon.count = 0;
        for (size_t k = 0; k < face->mNumIndices; k++) {
            if (face->mIndices[k] < part->mNumVertices)
                PUSH(model->arena, assimp->polygon, corner_of(part, face->mIndices[k], first_point));
            else
                model_refuse(model, DIAG_BAD_MESH, "an index of '%s' is out of range", mesh->node->name.data);
        }
        model_add_polygon(model, mesh, assimp->polygon, material);
    }
}

static Mat4 mat4_of(const struct aiMatrix4x4 *matrix) {
    Mat4 copy;
    memcpy(&copy, matrix, sizeof copy);
    return copy;
}

// Every part of a mesh lists all the joints of its skin.
static void add_bones(Assimp *assimp, ModelMesh *mesh, const struct aiMesh *part, size_t first_point) {
    Model *model = assimp->model;
    for (size_t i = 0; i < part->mNumBones && model_spend(model, part->mBones[i]->mNumWeights + 16); i++) {
        const struct aiBone *bone = part->mBones[i];
        const ModelNode *node = map_get(&assimp->nodes_by_name, str_from(bone->mName.data));
        if (i == mesh->bones.count)
            PUSH(model->arena, mesh->bones, (ModelBone){node ? node : mesh->node, mat4_of(&bone->mOffsetMatrix)});
        for (size_t k = 0; k < bone->mNumWeights; k++)
            model_add_weight(model, mesh, first_point + bone->mWeights[k].mVertexId, i, bone->mWeights[k].mWeight);
    }
}

static void add_shape_offsets(const struct aiMesh *part, const struct aiAnimMesh *shape, size_t first_point,
                              ShapeOffset *offsets) {
    for (size_t i = 0; i < MIN(part->mNumVertices, shape->mNumVertices); i++) {
        ShapeOffset *offset = &offsets[first_point + i];
        offset->vertex = first_point + i;
        if (shape->mVertices)
            offset->position = vec3_subtract(vec3_of(shape->mVertices[i]), vec3_of(part->mVertices[i]));
        if (shape->mNormals && part->mNormals)
            offset->normal = vec3_subtract(vec3_of(shape->mNormals[i]), vec3_of(part->mNormals[i]));
    }
}

static void add_shapes(Model *model, ModelMesh *mesh, const struct aiMesh *part, size_t first_point) {
    for (size_t i = 0; i < part->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *source = part->mAnimMeshes[i];
        if (i == mesh->shapes.count) {
            if (!model_spend(model, 6 * mesh->point_count)) return;
            Str name = source->mName.length ? str_from(source->mName.data) : str_format(model->arena, "%zu", i);
            ModelShape *shape = PUSH(model->arena, mesh->shapes, (ModelShape){name, 100 * source->mWeight});
            PUSH(model->arena, shape->frames,
                 (ShapeFrame){100, NEW_ARRAY(model->arena, ShapeOffset, mesh->point_count), mesh->point_count});
        }
        add_shape_offsets(part, source, first_point, (ShapeOffset *)mesh->shapes.items[i].frames.items->offsets);
    }
}

// NULL for one that is missing or has no vertices.
static const struct aiMesh *part_of(const Assimp *assimp, const struct aiNode *source, size_t index) {
    const struct aiScene *scene = assimp->scene;
    const struct aiMesh *part =
        source->mMeshes[index] < scene->mNumMeshes ? scene->mMeshes[source->mMeshes[index]] : NULL;
    return part && part->mVertices ? part : NULL;
}

static void announce_mesh(const Assimp *assimp, const struct aiNode *source, const ModelNode *node) {
    ModelMesh *mesh = model_add_mesh(assimp->model, node);
    for (size_t i = 0; i < source->mNumMeshes && model_spend(assimp->model, 1); i++) {
        const struct aiMesh *part = part_of(assimp, source, i);
        if (!part) continue;
        mesh->point_count += part->mNumVertices;
        model_expect_triangles(assimp->model, mesh, part->mNumFaces);
    }
    model_spend(assimp->model, 3 * mesh->point_count);
}

static void read_mesh(Assimp *assimp, ModelMesh *mesh) {
    const struct aiNode *source = assimp->nodes.items[mesh->node->index];
    for (size_t i = 0, first_point = 0; i < source->mNumMeshes && !assimp->model->has_failed; i++) {
        const struct aiMesh *part = part_of(assimp, source, i);
        if (!part) continue;
        add_part(assimp, mesh, part, first_point);
        add_bones(assimp, mesh, part, first_point);
        add_shapes(assimp->model, mesh, part, first_point);
        first_point += part->mNumVertices;
    }
}

static void add_node(Assimp *assimp, const struct aiNode *source, const ModelNode *parent) {
    Model *model = assimp->model;
    Mat4 local = mat4_of(&source->mTransformation);
    // Assimp adds a root over several nodes at the top.
    bool is_added =
        !source->mParent && !source->mNumMeshes && source->mNumChildren > 1 && strcmp(source->mName.data, "ROOT") == 0;
    ModelNode *node =
        is_added ? NULL : model_add_node(model, str_from(source->mName.data), parent, pose_from_matrix(&local));
    if (node) {
        PUSH(model->arena, assimp->nodes, source);
        // Assimp gives only the name of a bone, which a mesh often has too.
        void **named = map_slot(model->arena, &assimp->nodes_by_name, node->name);
        if (!*named || !source->mNumMeshes) *named = node;
    }
    for (size_t i = 0; i < source->mNumChildren && !model->has_failed; i++)
        add_node(assimp, source->mChildren[i], node);
}

// Empty if the material has no such property.
static Str property_of(const struct aiMaterial *material, const char *key, unsigned texture_type) {
    for (size_t i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *property = material->mProperties[i];
        if (strcmp(property->mKey.data, key) != 0 || property->mSemantic != texture_type) continue;
        // A string has its length before it, and a NUL after.
        return property->mType == aiPTI_String ? str_from(property->mData + sizeof(uint32_t))
                                               : (Str){property->mData, property->mDataLength};
    }
    return STR("");
}

static void read_floats(const struct aiMaterial *material, const char *key, void *floats, size_t size) {
    Str bytes = property_of(material, key, aiTextureType_NONE);
    memcpy(floats, bytes.data, MIN(size, bytes.length));
}

// "*2" names the third picture inside the file.
static ModelPicture picture_of(const Assimp *assimp, Str uri) {
    Model *model = assimp->model;
    size_t index = str_starts_with(uri, "*") ? strtoul(uri.data + 1, NULL, 10) : SIZE_MAX;
    if (index >= assimp->scene->mNumTextures) return (ModelPicture){without_percent_escapes(model->arena, uri)};
    const struct aiTexture *texture = assimp->scene->mTextures[index];
    if (!assimp->pictures[index].length)
        assimp->pictures[index] = str_copy(model->lasting, (Str){(const char *)texture->pcData, texture->mWidth});
    return (ModelPicture){str_format(model->arena, "picture %zu.%.3s", index, texture->achFormatHint),
                          assimp->pictures[index]};
}

static const ModelMaterial *read_material(const Assimp *assimp, const struct aiMaterial *source, size_t index) {
    static const unsigned texture_types[MAP_COUNT] = {aiTextureType_DIFFUSE, aiTextureType_NORMALS,
                                                      aiTextureType_EMISSIVE};
    Model *model = assimp->model;
    Str name = property_of(source, "?mat.name", 0), alpha_mode = property_of(source, "$mat.gltf.alphaMode", 0);
    ModelMaterial *material =
        model_add_material(model, name.length ? name : str_format(model->arena, "Material %zu", index));
    float roughness = 1;
    read_floats(source, "$clr.diffuse", &material->color, sizeof material->color);
    read_floats(source, "$clr.emissive", &material->emission, sizeof material->emission);
    read_floats(source, "$mat.roughnessFactor", &roughness, sizeof roughness);
    // Its factors are mostly 1 where a map holds the real values, and that map is not laid out as Standard's is.
    if (property_of(source, "$tex.file", aiTextureType_METALNESS).length)
        roughness /= 2;
    else
        read_floats(source, "$mat.metallicFactor", &material->metallic, sizeof material->metallic);
    if (str_is(alpha_mode, "MASK"))
        read_floats(source, "$mat.gltf.alphaCutoff", &material->cutoff, sizeof material->cutoff);
    material->smoothness = 1 - roughness;
    material->is_transparent = str_is(alpha_mode, "BLEND");
    material->is_physical = true;
    for (ModelMap map = 0; map < MAP_COUNT; map++)
        material->maps[map] = picture_of(assimp, property_of(source, "$tex.file", texture_types[map]));
    return material;
}

// The index of the last key that is not later, and how far it is from there to the next. Every kind of key starts with
// its time.
static size_t find_key(const void *keys, size_t count, size_t size, double time, float *share) {
    size_t low = 0;
    double times[2];
    for (size_t high = count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        memcpy(times, (const char *)keys + middle * size, sizeof time);
        *(times[0] <= time ? &low : &high) = middle;
    }
    for (size_t i = 0; i < 2; i++)
        memcpy(&times[i], (const char *)keys + MIN(low + i, count - 1) * size, sizeof time);
    *share = times[1] > times[0] && time > times[0] ? (float)((time - times[0]) / (times[1] - times[0])) : 0;
    return low;
}

static Vec3 vector_at(const struct aiVectorKey *keys, size_t count, double time, Vec3 fallback) {
    if (!count) return fallback;
    float share;
    size_t key = find_key(keys, count, sizeof *keys, time, &share);
    return vec3_add(vec3_scale(vec3_of(keys[key].mValue), 1 - share),
                    vec3_scale(vec3_of(keys[MIN(key + 1, count - 1)].mValue), share));
}

// Along the arc between two keys, at an even speed.
static Quaternion turn_at(const struct aiQuatKey *keys, size_t count, double time, Quaternion fallback) {
    if (!count) return fallback;
    float share;
    size_t key = find_key(keys, count, sizeof *keys, time, &share);
    struct aiQuaternion from = keys[key].mValue, to = keys[MIN(key + 1, count - 1)].mValue;
    Quaternion a = {from.x, from.y, from.z, from.w}, b = quaternion_near((Quaternion){to.x, to.y, to.z, to.w}, a);
    float angle = fmaxf(acosf(fminf(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w, 1)), 1e-3f);
    float of_a = sinf((1 - share) * angle) / sinf(angle), of_b = sinf(share * angle) / sinf(angle);
    return (Quaternion){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                        a.w * of_a + b.w * of_b};
}

static void read_take(const Assimp *assimp, const struct aiAnimation *animation) {
    enum { FRAME_RATE = 60 };
    Model *model = assimp->model;
    if (!model_offer_take(model, str_from(animation->mName.data))) return;
    model_time_take(model, 0, animation->mDuration / animation->mTicksPerSecond, FRAME_RATE);
    for (size_t i = 0; i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *keys = animation->mChannels[i];
        const ModelNode *node = map_get(&assimp->nodes_by_name, str_from(keys->mNodeName.data));
        Pose *poses = node ? model_add_track(model, node) : NULL;
        for (size_t frame = 0; poses && frame < model->take.frame_count; frame++) {
            double time = model_take_time(&model->take, frame) * animation->mTicksPerSecond;
            poses[frame] = (Pose){vector_at(keys->mPositionKeys, keys->mNumPositionKeys, time, node->pose.position),
                                  turn_at(keys->mRotationKeys, keys->mNumRotationKeys, time, node->pose.rotation),
                                  vector_at(keys->mScalingKeys, keys->mNumScalingKeys, time, node->pose.scale)};
        }
    }
}

static void read_scene(Assimp *assimp) {
    Model *model = assimp->model;
    const struct aiScene *scene = assimp->scene;
    assimp->pictures = NEW_ARRAY(model->arena, Str, scene->mNumTextures);
    assimp->materials = NEW_ARRAY(model->arena, const ModelMaterial *, scene->mNumMaterials + 1);
    for (size_t i = 0; i < scene->mNumMaterials; i++)
        assimp->materials[i] = read_material(assimp, scene->mMaterials[i], i);
    assimp->materials[scene->mNumMaterials] = model_add_material(model, STR("No Name"));
    if (scene->mRootNode) add_node(assimp, scene->mRootNode, NULL);
    for (size_t i = 0; i < assimp->nodes.count; i++)
        if (assimp->nodes.items[i]->mNumMeshes) announce_mesh(assimp, assimp->nodes.items[i], model->nodes.items[i]);
    for (size_t i = 0; i < model->meshes.count; i++)
        read_mesh(assimp, model->meshes.items[i]);
    for (size_t i = 0; i < scene->mNumAnimations; i++)
        read_take(assimp, scene->mAnimations[i]);
}

bool model_read_with_assimp(Model *model, const char *format) {
    Str lack = STR(ASSIMP_LIBRARY " lacks Assimp's C API");
    void *library = system_open_library(model->arena, ASSIMP_LIBRARY, &lack);
    __typeof__(&aiImportFileEx) import = library ? LIBRARY_FUNCTION(library, aiImportFileEx) : NULL;
    __typeof__(&aiGetErrorString) last_error = library ? LIBRARY_FUNCTION(library, aiGetErrorString) : NULL;
    __typeof__(&aiReleaseImport) release = library ? LIBRARY_FUNCTION(library, aiReleaseImport) : NULL;
    if (!import || !last_error || !release)
        return model_refuse(model, DIAG_LIBRARY_MISSING, "it needs Assimp to be installed (%s)", lack.data);
    Assimp *assimp = NEW(model->arena, Assimp);
    *assimp = (Assimp){{open_file, close_file}, model, str_format(model->arena, "$model.%s", format), release};
    arena_defer(model->arena, release_scene, assimp);
    errno = 0;
    assimp->scene = import(assimp->own_name.data, 0, &assimp->io);
    // Assimp takes a failed allocation for a fault of the file, or goes on without a part.
    if (errno == ENOMEM) out_of_memory();
    if (!assimp->scene) return model_refuse(model, DIAG_BAD_MESH, "%s", last_error());
    read_scene(assimp);
    return !model->has_failed;
}
