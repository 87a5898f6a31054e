#include "pipeline/light_tiles.h"

enum { TILE_SIDE = 64, MOST_TILES_A_SIDE = 16, TILE_LIGHTS = 32 }; // the last is the size of the shader's arrays

typedef struct Tile {
    Vec4 places[TILE_LIGHTS], colors[TILE_LIGHTS];
    size_t count;
} Tile;

static void draw_tile(Recorder *recorder, Subject subject, size_t pass, Tile *tile) {
    Sheet *values = NEW(recorder->arena, Sheet);
    recorder_set_numbers(recorder, values, STR("_LightCount"), (Numbers){&(float){(float)tile->count}, 1});
    recorder_set_numbers(recorder, values, STR("_LightPlaces"),
                         (Numbers){(const float *)tile->places, 4 * tile->count});
    recorder_set_numbers(recorder, values, STR("_LightColors"),
                         (Numbers){(const float *)tile->colors, 4 * tile->count});
    subject.overrides = values;
    recorder_draw_pass(recorder, &subject, pass, 0);
    tile->count = 0;
}

// `corner` and `size` are in shares of the screen, from its bottom left.
static Frustum frustum_of_tile(const Shot *shot, Vec3 corner, Vec3 size) {
    Mat4 zoom = {{{1 / size.x, 0, 0, (1 - 2 * corner.x) / size.x - 1},
                  {0, 1 / size.y, 0, 1 - (1 - 2 * corner.y) / size.y},
                  {0, 0, 1, 0},
                  {0, 0, 0, 1}}};
    Mat4 to_clip = mat4_multiply(&zoom, &shot->view.frame.view_projection);
    return frustum_of(&to_clip);
}

static bool touches(const Frustum *frustum, Vec4 sphere) {
    for (int i = 0; i < FRUSTUM_PLANES; i++)
        if (vec3_dot(vec4_xyz(frustum->planes[i]), vec4_xyz(sphere)) + frustum->planes[i].w < -sphere.w) return false;
    return true;
}

static void record_tile(const Shot *shot, Subject subject, size_t pass, FrameLights lights, Area area) {
    float width = (float)shot->area.width, height = (float)shot->area.height;
    Vec3 corner = {(float)area.x / width, (float)area.y / height},
         size = {(float)area.width / width, (float)area.height / height, 1};
    Frustum frustum = frustum_of_tile(shot, corner, size);
    subject.uniforms.to_world = mat4_place(corner, (Vec3){0}, size);
    recorder_spend(shot->recorder, EXPENSE_TESTS, lights.count);
    Tile tile;
    tile.count = 0;
    for (size_t i = 0; i < lights.count; i++) {
        const FrameLight *lit = lights.items[i];
        if (!touches(&frustum, lit->sphere)) continue;
        tile.places[tile.count] = vec4_from(lit->light->position, 1 / (lit->light->range * lit->light->range));
        tile.colors[tile.count++] = lit->uniforms.color;
        if (tile.count == TILE_LIGHTS) draw_tile(shot->recorder, subject, pass, &tile);
    }
    if (tile.count) draw_tile(shot->recorder, subject, pass, &tile);
}

void light_tiles_record(const Shot *shot, Subject screen, size_t pass, FrameLights lights) {
    uint32_t width = shot->area.width, height = shot->area.height;
    uint32_t side = TILE_SIDE * ((MAX(width, height) - 1) / (TILE_SIDE * MOST_TILES_A_SIDE) + 1);
    for (uint32_t y = 0; lights.count && y < height; y += side)
        for (uint32_t x = 0; x < width; x += side)
            record_tile(shot, screen, pass, lights, (Area){x, y, MIN(side, width - x), MIN(side, height - y)});
}
