// Deals tiles out to studios, one on each thread, under one budget of memory. The calling thread delivers finished
// tiles in order between tiles of its own.
#include "api/studio.h"

#include "project/catalog.h"

enum {
    BUDGET_BYTES = 512 << 20,
    MOST_KEPT_BYTES = 64 << 20, // by a studio between tiles
    MOST_STUDIOS = 16,          // as each needs its own shaders; further threads work inside the studios
    LONGEST_RUN = 16,           // of neighbouring tiles in one studio, as neighbours tend to share textures
};

typedef struct Crew {
    Call *call;
    TileList tiles;
    Commission commission;
    size_t run_length, delivered;
    Studio *studios;
    size_t kept_bytes;
    atomic_bool has_failed; // the machine has, so nothing more is drawn
} Crew;

static void deliver(Crew *crew, Tile *tile) {
    const pn_context *context = crew->call->context;
    for (size_t i = 0; context->on_diagnostic && i < tile->diagnostics.count; i++)
        context->on_diagnostic(&tile->diagnostics.items[i], context->user_data);
    // What is wrong with one tile is the input's fault, and never the caller's.
    if (tile->status == PN_BAD_ARGUMENT) tile->status = PN_BAD_INPUT;
    crew->call->least_status = MAX(crew->call->least_status, tile->status);
    crew->commission.deliver(tile, crew->delivered + 1, crew->commission.data);
}

static void deliver_finished(Crew *crew) {
    for (; crew->delivered < crew->tiles.count; crew->delivered++) {
        Tile *tile = crew->tiles.items[crew->delivered];
        if (!tile->is_done) return;
        if (tile->arena) deliver(crew, tile);
        arena_destroy(tile->arena);
    }
}

typedef struct Sitting {
    Studio *studio;
    Tile *tile;
    Commission commission;
} Sitting;

static void sit(void *data) {
    const Sitting *sitting = data;
    sitting->tile->arena = arena_create(sitting->studio->parent);
    studio_begin(sitting->studio, sitting->tile);
    sitting->commission.draw(sitting->studio, sitting->tile, sitting->commission.data);
    studio_end(sitting->studio);
}

// The account is settled even if memory runs out, as other threads may be waiting for that.
static void draw_tile(Crew *crew, Studio *studio, Tile *tile) {
    bool had_memory = guard_run(sit, &(Sitting){studio, tile, crew->commission});
    if (!had_memory || tile->status == PN_MACHINE_FAILURE) crew->has_failed = true;
    if (account_is_overdrawn(studio->account, crew->kept_bytes)) studio_clear(studio);
    account_settle(studio->account);
    if (!had_memory) out_of_memory();
}

static void draw_run(void *data, size_t run, unsigned thread) {
    Crew *crew = data;
    for (size_t i = run * crew->run_length; i < MIN((run + 1) * crew->run_length, crew->tiles.count); i++) {
        if (!crew->has_failed) draw_tile(crew, &crew->studios[thread], crew->tiles.items[i]);
        crew->tiles.items[i]->is_done = true;
        if (thread == 0) deliver_finished(crew);
    }
}

static void clear_studio(void *studio) {
    studio_clear(studio);
}

static void draw_tiles(Crew *crew) {
    enum { RUNS_OF_A_STUDIO = 8 }; // at least, so that all end together
    Call *call = crew->call;
    size_t threads = pool_thread_count(call->context->pool);
    size_t count = CLAMP(MIN(threads, crew->tiles.count), 1, MOST_STUDIOS);
    Budget *budget = budget_create(call->arena, BUDGET_BYTES);
    Catalog *catalog = catalog_create(call->arena, call->context->files, call->context->cache_folder);
    crew->studios = NEW_ARRAY(call->arena, Studio, count);
    for (size_t i = 0; i < count; i++) {
        crew->studios[i] =
            (Studio){call->context, call->arena, account_create(call->arena, budget), catalog, (threads + i) / count};
        arena_defer(call->arena, clear_studio, &crew->studios[i]);
    }
    crew->kept_bytes = MIN(BUDGET_BYTES / count, MOST_KEPT_BYTES);
    crew->run_length = CLAMP(crew->tiles.count / count / RUNS_OF_A_STUDIO, 1, LONGEST_RUN);
    size_t run_count = (crew->tiles.count + crew->run_length - 1) / crew->run_length;
    pool_run(pool_create(call->arena, count), run_count, draw_run, crew);
    deliver_finished(crew);
}

bool studios_draw(Call *call, TileList tiles, Commission commission) {
    Crew crew = {call, tiles, commission};
    draw_tiles(&crew);
    return !crew.has_failed;
}

bool studios_can_load(Call *call, const pn_load_desc *desc) {
    if (!load_desc_is_sound(call, desc)) return false;
    if (!desc->mesh || !*desc->mesh) return true;
    pn_context *context = call->context;
    admit_asset(call, str_from(desc->mesh));
    Project *project = project_open(call->arena, context->files, STR("."), &context->project_options);
    Assets assets = {call->arena, shader_compiler_create(call->arena, project), context->pool};
    const Mesh *mesh = assets_mesh(&assets, (AssetName){.text = str_from(desc->mesh)}, &call->diags);
    assets_finish(&assets, &call->diags);
    return mesh->index_count;
}
