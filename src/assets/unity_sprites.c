// Finds the sprites that renderers name: in a picture's .meta, in a serialized file, or among Unity's own.
#include "assets/unity_scene_reader.h"

#include "assets/built_in_resources.h"
#include "assets/texture_assets.h"
#include "base/limits.h"
#include "scene/color.h"
#include "scene/sprite.h"

typedef struct LoadedSprite {
    Sprite sprite; // with a size of zero for the whole picture, whose own size is not known yet
    TextureUse use;
} LoadedSprite;

static void read_rectangle(Sprite *sprite, const UnityValue *value) {
    Vec4 rectangle = unity_vector(value, (Vec4){0});
    sprite->corner = (Vec2){rectangle.x, rectangle.y};
    sprite->size = (Vec2){rectangle.z, rectangle.w};
}

static Vec2 read_pivot(const UnityValue *alignment, const UnityValue *custom) {
    static const Vec2 pivots[] = {{0.5f, 0.5f}, {0, 1}, {0.5f, 1}, {1, 1}, {0, 0.5f},
                                  {1, 0.5f},    {0, 0}, {0.5f, 0}, {1, 0}};
    uint64_t index = unity_integer(alignment, 0);
    Vec4 pivot = unity_vector(custom, (Vec4){0.5f, 0.5f});
    return index < COUNT_OF(pivots) ? pivots[index] : (Vec2){pivot.x, pivot.y};
}

// An entry has an ID of its own, or one that the .meta lists for its name, or else one that counts up with its place.
static Map index_sheet(Arena *arena, const UnityValue *importer) {
    enum { FIRST_ID = CLASS_SPRITE * IDS_PER_CLASS };
    const UnityValue *sprites = unity_field(importer, "spriteSheet/sprites");
    const UnityValue *table = unity_either_field(importer, "internalIDToNameTable", "fileIDToRecycleName");
    int64_t *ids = NEW_ARRAY(arena, int64_t, unity_count(sprites) + unity_count(table));
    Map by_id = {0}, by_name = {0};
    for (size_t i = unity_count(sprites); i--; ids++) {
        const UnityValue *sprite = unity_item(sprites, i);
        *ids = unity_integer_at(sprite, "internalID", FIRST_ID + 2 * (int64_t)i);
        map_set(arena, &by_id, file_id_key(ids), (void *)sprite);
        map_set(arena, &by_name, unity_text_at(sprite, "name"), (void *)sprite);
    }
    for (size_t i = unity_count(table); i--; ids++) {
        UnityPair pair = unity_pair(table, i);
        *ids = unity_integer(unity_count(pair.key) ? unity_item(pair.key, 0) : pair.key, 0);
        void **sprite = map_slot(arena, &by_id, file_id_key(ids));
        if (!unity_field(*sprite, "internalID")) *sprite = map_get(&by_name, unity_text(pair.value));
    }
    return by_id;
}

static const UnityValue *find_in_sheet(UnityReader *reader, const UnityValue *importer, UnityAsset asset) {
    void **index = map_slot(reader->scratch, &reader->sprite_indexes, asset.path);
    if (!*index) {
        Map by_id = index_sheet(reader->scratch, importer);
        *index = arena_copy(reader->scratch, &by_id, 1, sizeof by_id);
    }
    return map_get(*index, file_id_key(&asset.file_id));
}

static void import_sprite(UnityReader *reader, UnityAsset asset, const char *wanted, LoadedSprite *loaded) {
    enum { SHEET = 2 };
    const UnityValue *importer = unity_field(assets_meta(reader->assets, asset.path, reader->diags), "TextureImporter");
    bool is_sheet = unity_integer_at(importer, "spriteMode", 0) == SHEET;
    const UnityValue *entry = is_sheet ? find_in_sheet(reader, importer, asset) : importer;
    if (!entry) {
        diag_report(reader->diags, DIAG_MISSING_ASSET, asset.named_at, "%s is missing: '%s' has no sprite %lld", wanted,
                    asset.path.data, (long long)asset.file_id);
        return;
    }
    Sprite *sprite = &loaded->sprite;
    read_rectangle(sprite, unity_field(entry, "rect"));
    sprite->pivot = read_pivot(unity_field(entry, "alignment"), unity_either_field(entry, "pivot", "spritePivot"));
    sprite->border = unity_vector(unity_either_field(entry, "border", "spriteBorder"), (Vec4){0});
    sprite->pixels_per_unit = unity_float_at(importer, "spritePixelsToUnits", 100);
    loaded->use = assets_unity_texture(reader->assets, asset, wanted, reader->diags);
}

static void read_saved_sprite(UnityReader *reader, UnityAsset asset, const char *wanted, LoadedSprite *loaded) {
    const UnityFile *file = NULL;
    const UnityObject *object = assets_unity_object(reader->assets, asset, wanted, reader->diags, &file);
    if (!object) return;
    Sprite *sprite = &loaded->sprite;
    read_rectangle(sprite, unity_field(object->fields, "m_Rect"));
    Vec4 offset = unity_vector(unity_field(object->fields, "m_Offset"), (Vec4){0});
    sprite->pivot = (Vec2){0.5f + offset.x / sprite->size.x, 0.5f + offset.y / sprite->size.y};
    sprite->border = unity_vector(unity_field(object->fields, "m_Border"), (Vec4){0});
    sprite->pixels_per_unit = unity_float_at(object->fields, "m_PixelsToUnits", 100);
    UnityReference texture = unity_reference(unity_field(object->fields, "m_RD/texture"));
    if (!assets_resolve(reader->assets, file->source, texture, wanted, reader->diags, &asset)) return;
    loaded->use = assets_unity_texture(reader->assets, asset, wanted, reader->diags);
}

static const void *load_sprite(UnityReader *reader, UnityAsset asset, const char *wanted) {
    LoadedSprite *loaded = NEW(reader->scratch, LoadedSprite);
    if (!asset.path.length) {
        loaded->use = built_in_sprite(reader->assets->arena, asset.file_id, &loaded->sprite);
        if (!loaded->use.texture)
            diag_report(reader->diags, DIAG_MISSING_ASSET, asset.named_at,
                        "%s is missing: Penumbra has no stand-in for Unity's built-in sprite %lld", wanted,
                        (long long)asset.file_id);
    } else if (path_is_picture(asset.path)) {
        import_sprite(reader, asset, wanted, loaded);
    } else if (path_is_unity_scene(asset.path) || str_ends_with_nocase(asset.path, ".asset")) {
        read_saved_sprite(reader, asset, wanted, loaded);
    } else {
        diag_report(reader->diags, DIAG_MISSING_ASSET, asset.named_at,
                    "%s is missing: only Unity can make it from '%s'", wanted, asset.path.data);
    }
    return loaded->use.texture ? loaded : NULL;
}

static const LoadedSprite *sprite_of(UnityReader *reader, const UnityPart *part) {
    static const AssetKind kind = {"sprite", load_sprite};
    return reader_wants(reader, part) ? reader_asset(reader, part, unity_field(part->fields, "m_Sprite"), &kind) : NULL;
}

void unity_request_sprite(UnityReader *reader, UnityPart *part) {
    sprite_of(reader, part);
}

static SpriteLook read_look(const Scene *scene, const UnityPart *part) {
    int64_t mode = part_integer(part, "m_DrawMode", SPRITE_SIMPLE);
    SpriteLook look = {(SpriteMode)CLAMP(mode, SPRITE_SIMPLE, SPRITE_TILED)};
    if (look.mode == SPRITE_TILED && part_integer(part, "m_SpriteTileMode", 0)) look.mode = SPRITE_TILED_ADAPTIVELY;
    look.size = (Vec2){part_float(part, "m_Size/x", 1), part_float(part, "m_Size/y", 1)};
    look.most_stretch = part_float(part, "m_AdaptiveModeThreshold", 0.5f);
    look.mirror = (Vec2){part_integer(part, "m_FlipX", 0) ? -1 : 1, part_integer(part, "m_FlipY", 0) ? -1 : 1};
    look.color =
        color_in_space(unity_color(unity_field(part->fields, "m_Color"), (Vec4){1, 1, 1, 1}), scene->is_linear);
    return look;
}

// Renderers that look alike share one.
static const Mesh *mesh_for(UnityReader *reader, const LoadedSprite *loaded, const UnityPart *part) {
    struct {
        Sprite sprite;
        SpriteLook look;
    } key = {loaded->sprite, read_look(reader->scene, part)};
    const Texture *texture = loaded->use.texture;
    key.sprite.picture_size = texture->picture_width
                                  ? (Vec2){(float)texture->picture_width, (float)texture->picture_height}
                                  : (Vec2){(float)texture->width, (float)texture->height};
    if (!key.sprite.size.x) key.sprite.size = key.sprite.picture_size;
    Str bytes = {(const char *)&key, sizeof key};
    Mesh *mesh = map_get(&reader->sprite_meshes, bytes);
    if (mesh) return mesh;
    mesh = NEW(reader->scene->arena, Mesh);
    if (!sprite_mesh(reader->scene->arena, &key.sprite, &key.look, mesh))
        diag_report(reader->diags, DIAG_LIMIT, unity_span(unity_field(part->fields, "m_Size")),
                    "the sprite of '%.*s' has more than the limit of %d tiles", STR_ARG(part_node(part)->name),
                    LIMIT_SPRITE_TILES);
    reader_afford(reader, mesh->vertex_count, sizeof(Corner));
    map_set(reader->scratch, &reader->sprite_meshes, str_copy(reader->scratch, bytes), mesh);
    return mesh;
}

// Sprites of one texture share one, so that they can be batched.
static Sheet *properties_for(UnityReader *reader, const TextureUse *use) {
    void **sheet = map_slot(reader->scratch, &reader->sprite_properties, ADDRESS_KEY(use->texture));
    if (!*sheet) {
        *sheet = NEW(reader->scene->arena, Sheet);
        sheet_set_texture(reader->scene->arena, *sheet, STR("_MainTex"), use, (Span){0}, reader->diags);
    }
    return *sheet;
}

void unity_read_sprite_renderer(UnityReader *reader, UnityPart *part) {
    const LoadedSprite *loaded = sprite_of(reader, part);
    if (!loaded || !texture_is_usable(loaded->use.texture) || loaded->use.texture->import.shape != SHAPE_2D) return;
    const Mesh *mesh = mesh_for(reader, loaded, part);
    if (mesh->index_count)
        unity_add_renderer(reader, part, (Object){mesh, .properties = properties_for(reader, &loaded->use)});
}
