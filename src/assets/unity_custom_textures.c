#include "assets/unity_custom_textures.h"

#include "assets/texture_assets.h"
#include "assets/unity_material.h"

typedef struct Reader {
    Scene *scene;
    Assets *assets;
    Diags *diags;
    const Source *source;
    const UnityValue *fields;
} Reader;

static Occasion occasion_of(const Reader *reader, const char *key) {
    int64_t mode = unity_integer_at(reader->fields, key, OCCASION_ONCE);
    return CLAMP(mode, OCCASION_ONCE, OCCASION_NEVER);
}

static bool resolve(const Reader *reader, const char *key, const char *wanted, UnityAsset *asset) {
    return assets_resolve(reader->assets, reader->source, unity_reference(unity_field(reader->fields, key)), wanted,
                          reader->diags, asset);
}

// It is named after the texture, so that it hides none of the scene's own.
static const Material *material_of(const Reader *reader, const char *key, const char *role) {
    UnityAsset asset;
    if (!resolve(reader, key, "a Custom Render Texture's material", &asset)) return NULL;
    Str owner = unity_text_at(reader->fields, "m_Name");
    Str name = str_format(reader->scene->arena, "%.*s (%s)", STR_ARG(owner), role);
    return unity_material_load(reader->scene, reader->assets, asset, name, reader->diags);
}

static void read_start(const Reader *reader, CustomTexture *custom) {
    const char *wanted = "a Custom Render Texture's first picture";
    UnityAsset asset;
    custom->initialises = occasion_of(reader, "m_InitializationMode");
    if (unity_integer_at(reader->fields, "m_InitSource", 0)) {
        custom->initial_material = material_of(reader, "m_InitMaterial", "initialisation");
        return;
    }
    custom->initial_color = unity_color(unity_field(reader->fields, "m_InitColor"), (Vec4){1, 1, 1, 1});
    if (resolve(reader, "m_InitTexture", wanted, &asset))
        custom->initial_texture = assets_unity_texture(reader->assets, asset, wanted, reader->diags);
}

static void read_zones(const Reader *reader, CustomTexture *custom) {
    const UnityValue *zones = unity_field(reader->fields, "m_UpdateZones");
    custom->has_zones_in_texels = unity_count(zones) && unity_integer_at(reader->fields, "m_UpdateZoneSpace", 0);
    for (size_t i = 0; i < MAX(unity_count(zones), 1); i++) {
        const UnityValue *fields = unity_item(zones, i);
        int64_t pass = unity_integer_at(fields, "passIndex", -1);
        if (pass < 0) pass = unity_integer_at(reader->fields, "m_ShaderPass", 0);
        UpdateZone zone = {unity_vec3(unity_field(fields, "updateZoneCenter"), WHOLE_ZONE.center),
                           unity_vec3(unity_field(fields, "updateZoneSize"), WHOLE_ZONE.size),
                           unity_float_at(fields, "rotation", 0), (int)CLAMP(pass, 0, INT32_MAX),
                           unity_integer_at(fields, "needSwap", 0) != 0};
        PUSH(reader->scene->arena, custom->zones, zone);
    }
}

static void read_custom_texture(const Reader *reader, CustomTexture *custom) {
    read_start(reader, custom);
    custom->updates = occasion_of(reader, "m_UpdateMode");
    custom->material = material_of(reader, "m_Material", "update");
    custom->period = unity_float_at(reader->fields, "m_UpdatePeriod", 0);
    custom->kept_faces = ~(uint32_t)unity_integer_at(reader->fields, "m_CubemapFaceMask", UINT32_MAX);
    read_zones(reader, custom);
}

void unity_custom_textures_load(Scene *scene, Assets *assets, Diags *diags) {
    if (assets->is_loading_custom_textures) return;
    assets->is_loading_custom_textures = true;
    while (assets->named_custom_textures.count) {
        NamedCustomTexture named = *assets->named_custom_textures.items[--assets->named_custom_textures.count];
        if (scene_custom_texture(scene, named.use.texture)) continue;
        CustomTexture *custom = scene_add_custom_texture(scene, named.use, unity_span(named.fields), diags);
        if (custom) read_custom_texture(&(Reader){scene, assets, diags, named.source, named.fields}, custom);
    }
    assets->is_loading_custom_textures = false;
}
