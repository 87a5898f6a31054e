// The order of drawing. Decoding a texture or compiling a shader costs more than the rest of a tile, so materials that
// share one are brought together, where one studio draws them before it frees anything. A material that shares
// several goes by the rarest, as the common ones are loaded anyway. A shard is a stretch of this order, so
// it loads few of the assets that another does.
#include "api/studio.h"

#include "assets/unity_material.h"

typedef struct SharedAsset {
    size_t user_count;
    TileList tiles; // that go by it
} SharedAsset;

typedef struct Survey {
    Call *call;
    TileList tiles;
    StrList *keys;  // for each tile, of its assets
    Arena **arenas; // for each thread
} Survey;

static void find_keys(void *data, size_t index, unsigned thread) {
    const Survey *survey = data;
    const Tile *tile = survey->tiles.items[index];
    if (!str_ends_with_nocase(tile->path, ".mat")) return;
    Arena *arena = survey->arenas[thread], *scratch = arena_create(arena);
    const Source *source = files_read(files_create_over(scratch, survey->call->context->files), tile->path, NULL);
    StrList guids = source ? unity_material_guids(scratch, source) : (StrList){0};
    for (size_t i = 0; i < guids.count; i++)
        PUSH(arena, survey->keys[index], str_format(arena, "%s%s", guids.items[i].data, tile->project.data));
    arena_destroy(scratch);
}

static Map count_users(Arena *arena, const Survey *survey) {
    Map assets = {0};
    for (size_t i = 0; i < survey->tiles.count; i++)
        for (size_t k = 0; k < survey->keys[i].count; k++) {
            void **asset = map_slot(arena, &assets, survey->keys[i].items[k]);
            if (!*asset) *asset = NEW(arena, SharedAsset);
            ((SharedAsset *)*asset)->user_count++;
        }
    return assets;
}

// NULL if it shares none.
static SharedAsset *rarest_shared(const Map *assets, StrList keys) {
    SharedAsset *rarest = NULL;
    for (size_t i = 0; i < keys.count; i++) {
        SharedAsset *asset = map_get(assets, keys.items[i]);
        if (asset->user_count > 1 && (!rarest || asset->user_count < rarest->user_count)) rarest = asset;
    }
    return rarest;
}

TileList tiles_in_drawing_order(Call *call, TileList tiles, pn_shard shard) {
    ThreadPool *pool = call->context->pool;
    Arena *scratch = arena_create(call->arena);
    Survey survey = {call, tiles, NEW_ARRAY(scratch, StrList, tiles.count),
                     NEW_ARRAY(scratch, Arena *, pool_thread_count(pool))};
    for (unsigned i = 0; i < pool_thread_count(pool); i++)
        survey.arenas[i] = arena_create(scratch);
    pool_run(pool, tiles.count, find_keys, &survey);
    Map assets = count_users(scratch, &survey);
    LIST(const SharedAsset *) groups = {0};
    for (size_t i = 0; i < tiles.count; i++) {
        SharedAsset *group = rarest_shared(&assets, survey.keys[i]);
        if (!group) group = NEW(scratch, SharedAsset);
        if (!group->tiles.count) PUSH(scratch, groups, group);
        PUSH(scratch, group->tiles, tiles.items[i]);
    }
    TileList order = {0};
    for (size_t i = 0; i < groups.count; i++)
        for (size_t k = 0; k < groups.items[i]->tiles.count; k++)
            PUSH(call->arena, order, groups.items[i]->tiles.items[k]);
    arena_destroy(scratch);
    if (!order.count) return order;
    size_t start = pn_shard_start(shard, order.count);
    return (TileList){order.items + start, pn_shard_end(shard, order.count) - start};
}
