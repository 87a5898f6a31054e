// Frames of scenes whose numbers make no sense, or that ask for too much.
#include "api/scene.h"
#include "base/limits.h"
#include "pipeline/pipeline.h"
#include "support/program.h"

enum { SIDE = 16, PICTURE_BYTES = SIDE * SIDE * 3 };

typedef struct Stage {
    pn_context *context;
    pn_scene *scene;
    Text messages;
    uint8_t pixels[PICTURE_BYTES];
} Stage;

static void keep_message(const pn_diagnostic *diagnostic, void *messages) {
    text_printf(messages, "%s\n", diagnostic->text);
}

static void destroy_context(void *context) {
    pn_context_destroy(context);
}

static Stage *load(Arena *arena, Str text) {
    Stage *stage = NEW(arena, Stage);
    stage->messages.arena = arena;
    pn_context_desc desc = {keep_message, &stage->messages, .threads = 1};
    assert_int_equal(pn_context_create(&desc, &stage->context), PN_OK);
    arena_defer(arena, destroy_context, stage->context);
    pn_context_add_file(stage->context, "s.yaml", text.data, text.length);
    pn_scene_load(stage->context, "s.yaml", &(pn_load_desc){.width = SIDE, .height = SIDE}, &stage->scene);
    assert_string_equal(text_str(&stage->messages).data, "");
    return stage;
}

static const char *draw_for_messages(Stage *stage) {
    pn_scene_draw(stage->scene, NULL);
    assert_int_equal(pn_scene_read_pixels(stage->scene, PN_PIXELS_RGB8, stage->pixels, PICTURE_BYTES), PN_OK);
    return text_str(&stage->messages).data;
}

static void draw(Stage *stage) {
    assert_string_equal(draw_for_messages(stage), "");
}

typedef struct Floats {
    void *first;
    size_t size;
} Floats;

#define FLOATS(member) ((Floats){&(member), sizeof(member)})

static float *any_number(Dice *dice, Scene *scene) {
    Camera *camera = scene->camera;
    Light *light = &scene->lights.items[dice_below(dice, scene->lights.count)];
    Object *object = &scene->objects.items[dice_below(dice, scene->objects.count)];
    Mesh *mesh = (Mesh *)object->mesh;
    Projector *projector = scene->projectors.items;
    ReflectionProbe *probe = &scene->reflection_probes.items[dice_below(dice, scene->reflection_probes.count)];
    Floats places[] = {FLOATS(camera->position),
                       FLOATS(camera->rotation),
                       FLOATS(camera->field_of_view),
                       FLOATS(camera->near),
                       FLOATS(camera->far),
                       FLOATS(camera->orthographic_size),
                       FLOATS(camera->viewport),
                       FLOATS(camera->lens_shift),
                       FLOATS(light->position),
                       FLOATS(light->rotation),
                       FLOATS(light->color),
                       FLOATS(light->intensity),
                       FLOATS(light->range),
                       FLOATS(light->spot_angle),
                       FLOATS(light->shadow_bias),
                       FLOATS(light->shadow_near),
                       FLOATS(object->to_world),
                       FLOATS(mesh->bounds),
                       {(void *)mesh->positions, mesh->vertex_count * sizeof(Vec3)},
                       FLOATS(projector->position),
                       FLOATS(projector->far),
                       FLOATS(projector->aspect),
                       FLOATS(probe->box),
                       FLOATS(scene->shadows.distance),
                       FLOATS(scene->shadows.splits)};
    Floats place = places[dice_below(dice, COUNT_OF(places))];
    return (float *)place.first + dice_below(dice, place.size / sizeof(float));
}

static void wild_numbers_leave_no_trace(void **state) {
    static const float wild[] = {NAN, INFINITY, -INFINITY, 0, -1, 3e38f, -3e38f, 1e-40f, 1e19f};
    Stage *stage =
        load(*state,
             STR("camera: {position: [0, 1, -4], background: [0, 0, 1]}\n"
                 "lights: [{rotation: [50, 0, 0], shadows: hard, shadowResolution: 32},\n"
                 "  {type: point, position: [1, 2, 0], shadows: hard, shadowResolution: 16},\n"
                 "  {type: spot, position: [0, 0, -3], shadows: hard, shadowResolution: 16}]\n"
                 "lightProbes: [{position: [0, 0, 0], color: [1, 0, 0]}, {position: [1, 2, 0], color: [0, 1, 0]}]\n"
                 "reflectionProbes: [{resolution: 16, cullingMask: nothing}, {resolution: 16, cullingMask: nothing}]\n"
                 "projectors: [{material: plain, position: [0, 0, -3], fieldOfView: 5}]\n"
                 "materials: {lit: {shader: Standard}, plain: {shader: Unlit/Color}}\n"
                 "objects: [{mesh: cube, material: lit, scale: [2, 2, 1]}, {mesh: quad, material: lit, static: true},\n"
                 "  {mesh: cube, material: lit, position: [2, 0, 2]}]\n"));
    Scene *scene = stage->scene->scene;
    draw(stage);
    const uint8_t *sound = arena_copy(*state, stage->pixels, PICTURE_BYTES, 1);
    Dice dice = {1};
    for (size_t round = 0; round < test_rounds(300); round++) {
        float *places[3], before[COUNT_OF(places)];
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            places[i] = any_number(&dice, scene);
            before[i] = *places[i];
            *places[i] = wild[dice_below(&dice, COUNT_OF(wild))];
        }
        scene->culls = round % 2;
        scene->camera->path = round % 3 ? PATH_FORWARD : PATH_DEFERRED;
        draw(stage);
        for (size_t i = COUNT_OF(places); i--;)
            *places[i] = before[i];
    }
    scene->camera->path = PATH_FORWARD;
    draw(stage);
    assert_memory_equal(stage->pixels, sound, PICTURE_BYTES);
}

static void an_unusable_camera_leaves_the_picture_black(void **state) {
    Stage *stage = load(*state, STR("camera: {background: [1, 1, 1]}"));
    draw(stage);
    assert_int_equal(stage->pixels[0], 255);
    stage->scene->scene->camera->far = stage->scene->scene->camera->near;
    draw(stage);
    assert_int_equal(stage->pixels[0], 0);
}

// As asked for, they would take 10 GiB.
static void shadow_maps_shrink_to_fit(void **state) {
    Text text = {.arena = *state};
    text_printf(&text, "camera: {position: [0, 0, -3], background: [0, 0, 0]}\nambient: [0, 0, 0]\n"
                       "materials: {lit: {shader: Standard}}\n"
                       "objects: [{mesh: quad, material: lit, scale: [9, 9, 1]},\n"
                       "  {mesh: cube, material: lit, position: [0, 0, -4], scale: [0.1, 0.1, 0.1]}]\nlights:\n");
    for (int i = 0; i < 40; i++)
        text_printf(&text,
                    "- {type: spot, position: [0, 0, -4.5], spotAngle: 90, shadows: hard,"
                    " shadowResolution: 8192, cullingMask: [%d]}\n",
                    i > 0);
    Stage *stage = load(*state, text_str(&text));
    assert_holds(draw_for_messages(stage), "cut to 2048 texels a side");
    const uint8_t *row = stage->pixels + (size_t)SIDE / 2 * SIDE * 3;
    assert_int_equal(row[SIDE / 2 * 3], 0);
    assert_in_range(row[3], 10, 255);
}

// Each asks for a depth buffer of 64 MiB, and they come to 2.5 GiB.
static void cameras_of_many_sizes_share_their_memory(void **state) {
    Stage *stage = load(*state, STR("camera: {background: [0, 1, 0]}"));
    Scene *scene = stage->scene->scene;
    draw(stage);
    Targets *targets = &renderer_begin_frame(stage->scene->renderer, NULL)->targets;
    const Texture *kept = targets_get(targets, (TargetKey){"kept", scene, .width = 1, .height = 1, RENDER_ARGB32});
    const DeviceTexture *on_device = resources_target(targets->resources, kept, false, 1);
    for (uint32_t i = 0; i < 40; i++) {
        const Texture *own = targets_get(targets, (TargetKey){"own", .width = 4096, .height = 4096 + i, RENDER_DEPTH});
        resources_target(targets->resources, own, false, 1);
        targets_end_camera(targets, &(Sheet){0});
        assert_in_range(targets->resources->target_bytes >> 20, 64, 512);
    }
    assert_ptr_equal(resources_target(targets->resources, kept, false, 1), on_device);
}

static void spend_all_tests(void *allowance) {
    allowance_spend(allowance, EXPENSE_TESTS, LIMIT_FRAME_TESTS);
}

static void a_frame_may_reach_a_limit_but_not_pass_it(void **state) {
    Allowance allowance = {0};
    Diags diags = {.arena = *state};
    assert_true(guard_run(spend_all_tests, &allowance));
    assert_false(allowance_report(&allowance, (Span){0}, &diags));
    assert_false(guard_run(spend_all_tests, &allowance));
    assert_true(allowance_report(&allowance, (Span){0}, &diags));
    assert_non_null(strstr(test_diags_text(*state, &diags), "268435456 tests of objects"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(wild_numbers_leave_no_trace),
        ARENA_TEST(an_unusable_camera_leaves_the_picture_black),
        ARENA_TEST(shadow_maps_shrink_to_fit),
        ARENA_TEST(cameras_of_many_sizes_share_their_memory),
        ARENA_TEST(a_frame_may_reach_a_limit_but_not_pass_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
