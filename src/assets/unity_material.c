// A material is the values that it saved, laid over those of its parents if it is a variant. Unity keeps the values of
// every shader that a material ever had, so only those that the present shader declares are read.
#include "assets/unity_material.h"

#include "assets/built_in_resources.h"
#include "assets/model_assets.h"
#include "assets/unity_custom_textures.h"
#include "base/limits.h"
#include "base/path.h"

// A material's own fields, and the file that its references start from.
typedef struct Saved {
    const Source *source;
    const UnityValue *fields;
} Saved;

typedef struct Loader {
    Scene *scene;
    Assets *assets;
    Diags *diags;
    LIST(Saved) lineage; // the material, its parent, and so on
    const BuiltInMaterial *built_in_ancestor;
    Str name;
    Material *material;
    Map locked; // properties that a parent forbids its variants to change
} Loader;

bool path_is_material(Str path) {
    return str_ends_with_nocase(path, ".mat") || path_is_substance(path);
}

// A Substance's .meta spells "m_TexEnvs" as "texEnvs".
static const UnityValue *field(const UnityValue *map, const char *name) {
    const UnityValue *value = unity_field(map, name);
    for (size_t i = 0; !value && i < unity_count(map); i++)
        if (str_is_nocase(unity_key(map, i), name + strlen("m_"))) value = unity_item(map, i);
    return value;
}

static const char *describe(const Loader *loader, const char *part) {
    return str_format(loader->assets->arena, "%s of the material '%.*s'", part, STR_ARG(loader->name)).data;
}

static Saved find_in_substance(Loader *loader, UnityAsset asset) {
    const Source *source = assets_read(loader->assets, (AssetName){.text = asset.path}, loader->diags);
    if (!source) return (Saved){0};
    report_substance(asset.path, asset.named_at.source ? asset.named_at : (Span){source}, loader->diags);
    const UnityValue *meta = assets_meta(loader->assets, source->path, loader->diags);
    return (Saved){source, unity_item(unity_field(meta, "SubstanceImporter/materialInstances"), 0)};
}

// Its source is NULL after a diagnostic.
static Saved find_saved(Loader *loader, UnityAsset asset) {
    if (path_is_substance(asset.path)) return find_in_substance(loader, asset);
    const UnityFile *file =
        assets_unity_file(loader->assets, (AssetName){.text = asset.path, .span = asset.named_at}, loader->diags);
    if (!file) return (Saved){0};
    const UnityObject *object = unity_file_object(file, asset.file_id);
    if (!object) object = unity_file_first(file, "Material");
    if (!object) object = unity_file_first(file, "ProceduralMaterial");
    if (object && str_is(object->class_name, "ProceduralMaterial"))
        report_substance(asset.path, (Span){file->source}, loader->diags);
    if (object && unity_field(object->fields, "m_Shader") && unity_field(object->fields, "m_SavedProperties"))
        return (Saved){file->source, object->fields};
    diag_report(loader->diags, DIAG_BAD_UNITY_FILE, (Span){file->source},
                "the file ends at offset %zu without a whole material", file->source->bytes.length);
    return (Saved){0};
}

static bool is_in_lineage(const Loader *loader, Saved saved) {
    for (size_t i = 0; i < loader->lineage.count; i++)
        if (loader->lineage.items[i].fields == saved.fields) return true;
    return false;
}

// As in Unity, a variant whose parent is missing makes do with its own values.
static bool trace_lineage(Loader *loader, UnityAsset asset) {
    for (bool has_more = true; has_more;) {
        if (!asset.path.length) {
            loader->built_in_ancestor = built_in_material(asset.file_id);
            if (loader->built_in_ancestor) return true;
            diag_report(loader->diags, DIAG_MISSING_ASSET, asset.named_at,
                        "Penumbra has no stand-in for Unity's built-in material %lld", (long long)asset.file_id);
            return loader->lineage.count;
        }
        Saved saved = find_saved(loader, asset);
        if (!saved.source) return false;
        if (is_in_lineage(loader, saved) || loader->lineage.count == LIMIT_NESTING) {
            diag_report(loader->diags, DIAG_BAD_UNITY_FILE, asset.named_at,
                        "the parents of this material variant lead in a circle, or past the limit of %d",
                        LIMIT_NESTING);
            return false;
        }
        if (!loader->name.length) loader->name = unity_text(field(saved.fields, "m_Name"));
        if (!loader->name.length) loader->name = path_name(saved.source->path);
        PUSH(loader->assets->arena, loader->lineage, saved);
        has_more = assets_resolve(loader->assets, saved.source, unity_reference(field(saved.fields, "m_Parent")),
                                  describe(loader, "the parent"), loader->diags, &asset);
    }
    return true;
}

static const Shader *load_built_in_shader(Loader *loader, int64_t file_id, Span span) {
    Str name = built_in_shader_name(file_id);
    const Source *source = project_find_built_in_shader(loader->assets->compiler->project, name);
    if (source) return assets_shader(loader->assets, (AssetName){.text = source->path, .span = span}, loader->diags);
    if (!name.length) name = str_format(loader->assets->arena, "number %lld", (long long)file_id);
    diag_report(loader->diags, DIAG_UNSUPPORTED, span, "Unity's shader '%s' is not in Penumbra's library", name.data);
    return NULL;
}

static const Shader *load_shader(Loader *loader) {
    if (loader->built_in_ancestor) return load_built_in_shader(loader, loader->built_in_ancestor->shader, (Span){0});
    Saved root = LAST(loader->lineage);
    UnityReference reference = unity_reference(field(root.fields, "m_Shader"));
    if (!reference.file_id && path_is_substance(root.source->path))
        return assets_shader(loader->assets, (AssetName){.text = STR("Standard")}, loader->diags);
    if (guid_is_built_in(reference.guid)) return load_built_in_shader(loader, reference.file_id, reference.span);
    Str path = project_find_asset(loader->assets->compiler->project, loader->assets->arena, reference.guid);
    if (str_ends_with_nocase(path, ".shader"))
        return assets_shader(loader->assets, (AssetName){.text = path, .span = reference.span}, loader->diags);
    const char *wanted = describe(loader, "the shader");
    if (path.length)
        diag_report(loader->diags, DIAG_UNSUPPORTED, reference.span, "%s is '%s', but only .shader files can be drawn",
                    wanted, path.data);
    else if (*reference.guid.digits)
        diag_report(loader->diags, DIAG_SHADER_NOT_FOUND, reference.span, "%s is missing: no asset has the GUID %s",
                    wanted, reference.guid.digits);
    else
        diag_report(loader->diags, DIAG_SHADER_NOT_FOUND, reference.span, "%s is not set", wanted);
    return NULL;
}

StrList unity_names(Arena *arena, const UnityValue *value) {
    StrList names = {0};
    for (size_t i = 0; i < unity_count(value); i++)
        PUSH(arena, names, unity_text(unity_item(value, i)));
    for (Str rest = unity_text(value); rest.length;) {
        Str name = str_take_part(&rest, ' ');
        if (name.length) PUSH(arena, names, name);
    }
    return names;
}

static void read_texture(Loader *loader, const Source *source, const Property *property, const UnityValue *value) {
    const char *wanted =
        describe(loader, str_format(loader->assets->arena, "the texture '%.*s'", STR_ARG(property->name)).data);
    TextureUse use = DEFAULT_TEXTURE_USE;
    UnityAsset asset;
    if (assets_resolve(loader->assets, source, unity_reference(field(value, "m_Texture")), wanted, loader->diags,
                       &asset))
        use = assets_unity_texture(loader->assets, asset, wanted, loader->diags);
    // Left from a shader that gave the name to another shape.
    if (!property_takes_texture(property, use.texture)) use = DEFAULT_TEXTURE_USE;
    unity_floats(field(value, "m_Scale"), 2, use.tiling);
    unity_floats(field(value, "m_Offset"), 2, use.offset);
    sheet_set_texture(loader->scene->arena, &loader->material->properties, property->name, &use, unity_span(value),
                      loader->diags);
}

static void read_numbers(Loader *loader, const Property *property, const UnityValue *value, size_t count) {
    float numbers[4] = {unity_float(value, property->value[0]), 0, 0, 1};
    unity_floats(value, count, numbers);
    sheet_set_numbers(loader->scene->arena, &loader->material->properties, property->name, (Numbers){numbers, count},
                      unity_span(value), loader->diags);
}

const char *unity_material_table(const Property *property) {
    if (property_is_texture(property)) return "m_TexEnvs";
    if (property->type == PROPERTY_COLOR || property->type == PROPERTY_VECTOR) return "m_Colors";
    return property->type == PROPERTY_INTEGER ? "m_Ints" : "m_Floats";
}

static void read_table(Loader *loader, Saved saved, const char *table_name) {
    const UnityValue *sheet = unity_field(saved.fields, "m_SavedProperties");
    const UnityValue *table = field(sheet ? sheet : unity_field(saved.fields, "materialProperties"), table_name);
    for (size_t i = 0; i < unity_count(table); i++) {
        UnityPair pair = unity_pair(table, i);
        const Property *property = shader_find_property(loader->material->shader, unity_text(pair.key));
        if (!property || strcmp(unity_material_table(property), table_name) != 0 ||
            map_get(&loader->locked, property->name))
            continue;
        if (property_is_texture(property))
            read_texture(loader, saved.source, property, pair.value);
        else
            read_numbers(loader, property, pair.value, strcmp(table_name, "m_Colors") == 0 ? 4 : 1);
    }
}

static void read_values(Loader *loader, Saved saved) {
    static const char *const tables[] = {"m_TexEnvs", "m_Ints", "m_Floats", "m_Colors"};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        read_table(loader, saved, tables[i]);
    StrList locked = unity_names(loader->assets->arena, field(saved.fields, "m_LockedProperties"));
    for (size_t i = 0; i < locked.count; i++)
        map_set(loader->assets->arena, &loader->locked, locked.items[i], loader);
}

static void read_queue(Loader *loader, Saved saved, bool is_variant) {
    if (is_variant && !(unity_integer(field(saved.fields, "m_ModifiedSerializedProperties"), 0) & OVERRIDES_QUEUE))
        return;
    int64_t queue = unity_integer(field(saved.fields, "m_CustomRenderQueue"),
                                  unity_integer_at(saved.fields, "renderQueue", QUEUE_FROM_SHADER));
    loader->material->queue = (int)CLAMP(queue, QUEUE_FROM_SHADER, QUEUE_LAST);
}

// A variant saves all of these for itself. Keywords that were invalid count, as the shader may have gained them since.
static void read_switches(Material *material, Arena *arena, const UnityValue *fields) {
    static const char *const lists[] = {"m_ShaderKeywords", "m_ValidKeywords", "m_InvalidKeywords"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        StrList keywords = unity_names(arena, field(fields, lists[i]));
        for (size_t k = 0; k < keywords.count; k++)
            PUSH(arena, material->keywords, keywords.items[k]);
    }
    const UnityValue *tags = unity_field(fields, "stringTagMap");
    for (size_t i = 0; i < unity_count(tags); i++) {
        UnityPair tag = unity_pair(tags, i);
        PUSH(arena, material->tags, (Tag){unity_text(tag.key), unity_text(tag.value), unity_span(tag.key)});
    }
    material->enables_instancing = unity_integer_at(fields, "m_EnableInstancingVariants", 0);
    material->disabled_passes = unity_names(arena, unity_field(fields, "disabledShaderPasses"));
}

static void give_built_in_texture(Loader *loader, int64_t file_id) {
    TextureUse use = built_in_texture(loader->assets->arena, file_id);
    if (use.texture)
        sheet_set_texture(loader->scene->arena, &loader->material->properties, STR("_MainTex"), &use, (Span){0},
                          loader->diags);
}

Material *unity_material_load(Scene *scene, Assets *assets, UnityAsset asset, Str name, Diags *diags) {
    if (path_is_model(asset.path)) return assets_model_material(scene, assets, asset, diags);
    Loader loader = {scene, assets, diags, .name = name};
    if (!trace_lineage(&loader, asset)) return NULL;
    if (!loader.name.length) loader.name = str_from(loader.built_in_ancestor->name);
    Material *material = loader.material = scene_add_material(scene, loader.name, load_shader(&loader));
    if (!material->shader) return material;
    if (loader.built_in_ancestor) give_built_in_texture(&loader, loader.built_in_ancestor->main_texture);
    for (size_t i = loader.lineage.count; i--;) {
        read_values(&loader, loader.lineage.items[i]);
        read_queue(&loader, loader.lineage.items[i], i + 1 < loader.lineage.count);
    }
    if (!loader.lineage.count) return material;
    read_switches(material, scene->arena, loader.lineage.items[0].fields);
    material_mark_as_saved(material);
    material->origin = (MaterialOrigin){loader.lineage.items[0].source, asset.file_id, material->queue};
    unity_custom_textures_load(scene, assets, diags);
    return material;
}

StrList unity_material_guids(Arena *arena, const Source *source) {
    Diags told_when_loaded = {.arena = arena};
    const UnityObject *object = unity_file_first(unity_file_parse(arena, source, &told_when_loaded), "Material");
    const UnityValue *fields = object ? object->fields : NULL;
    const UnityValue *textures = unity_field(fields, "m_SavedProperties/m_TexEnvs");
    StrList guids = {0};
    Map seen = {0};
    for (size_t i = 0; i <= unity_count(textures); i++) {
        const UnityValue *reference =
            i ? field(unity_pair(textures, i - 1).value, "m_Texture") : field(fields, "m_Shader");
        Guid guid = unity_reference(reference).guid;
        Str digits = str_copy(arena, str_from(guid.digits));
        if (!digits.length || guid_is_built_in(guid) || map_get(&seen, digits)) continue;
        map_set(arena, &seen, digits, &guids);
        PUSH(arena, guids, digits);
    }
    return guids;
}

const Material *unity_material_find_or_load(Scene *scene, Assets *assets, UnityAsset asset, Diags *diags) {
    for (size_t i = 0; i < scene->materials.count; i++) {
        MaterialOrigin origin = scene->materials.items[i]->origin;
        if (origin.source && str_equal(origin.source->path, asset.path) &&
            (origin.file_id == asset.file_id || path_is_material(asset.path)))
            return scene->materials.items[i];
    }
    return unity_material_load(scene, assets, asset, STR(""), diags);
}

const Shader *assets_unity_shader(Assets *assets, UnityAsset asset, Diags *diags) {
    if (asset.path.length) return assets_shader(assets, (AssetName){.text = asset.path, .span = asset.named_at}, diags);
    return load_built_in_shader(&(Loader){.assets = assets, .diags = diags}, asset.file_id, asset.named_at);
}
