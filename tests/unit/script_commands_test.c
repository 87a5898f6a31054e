// A script can write to the channel itself, so each command must be safe with any arguments. No host runs here.
#include "api/scene.h"
#include "scripts/run.h"
#include "support/test.h"

static const char scene_text[] =
    "size: [4, 4]\nshadows: none\n"
    "camera: {name: Eye, parent: It, background: [0, 0, 0]}\n"
    "lights: [{type: spot, parent: It}]\n"
    "projectors: [{material: m, parent: It}]\n"
    "renderTextures: {flat: {size: [2, 2]}}\n"
    "materials: {m: {shader: Unlit/Texture, properties: {_MainTex: flat}}}\n"
    "objects: [{name: It, mesh: quad, material: m}, {name: Arm, model: tests/models/Arm.fbx, material: m}]\n";

static const char *const names[] = {"_MainTex", "_Color",   "target",   "cookie", "near",  "viewport",
                                    "type",     "material", "clearing", "shader", "queue", "casting"};

// Mostly such as pass the first checks.
static uint32_t random_word(Dice *dice, const Run *run) {
    static const uint32_t rare[] = {4, 8, 12, 16, 0x3f800000, 0x7fc00000, 0x7ff00000, 0x40240000, 0xffffffff};
    uint32_t kind = dice_below(dice, 10);
    if (kind < 3) return dice_below(dice, 3);
    if (kind < 6) return dice_below(dice, COUNT_OF(names));
    return kind < 9 ? 1 + dice_below(dice, run->things.count) : rare[dice_below(dice, COUNT_OF(rare))];
}

enum { WORDS = 64 };

// The last word that the command read before it refused is drawn again. False if it never took its arguments.
static bool try_command(Dice *dice, Run *run, uint32_t command) {
    uint32_t words[WORDS];
    for (size_t i = 0; i < WORDS; i++)
        words[i] = random_word(dice, run);
    for (int tries = 0; tries < 60; tries++) {
        Message in = {{(const char *)words, sizeof words}};
        run_command(run, command, &in, &(Text){.arena = run->scratch});
        arena_reset(run->scratch);
        if (!in.is_bad) return true;
        size_t taken = WORDS - in.rest.length / sizeof *words;
        words[MAX(taken, 1) - 1] = random_word(dice, run);
    }
    return false;
}

static void any_arguments_leave_a_scene_that_draws(void **state) {
    enum { COMMANDS = 1500 };
    pn_context *context;
    assert_int_equal(pn_context_create(&(pn_context_desc){.threads = 1}, &context), PN_OK);
    pn_context_add_file(context, "s.yaml", scene_text, strlen(scene_text));
    size_t taken = 0, rounds = test_rounds(4);
    for (uint64_t seed = 1; seed <= rounds; seed++) {
        pn_scene *scene;
        assert_int_equal(pn_scene_load(context, "s.yaml", NULL, &scene), PN_OK);
        assert_int_equal(pn_scene_draw(scene, NULL), PN_OK);
        Diags diags = {.arena = *state};
        Run run = {.arena = *state,
                   .scratch = arena_create(*state),
                   .scene = scene->scene,
                   .assets = &scene->assets,
                   .pipeline = renderer_begin_frame(scene->renderer, &diags),
                   .diags = &diags,
                   .sources = &(StrList){0}};
        thing_add(&run, THING_SCENE, NULL);
        world_describe(&run, &(Text){.arena = *state}, NULL);
        thing_of_texture(&run, &sheet_find(&scene->scene->materials.items[0]->properties, STR("_MainTex"))->texture);
        for (size_t i = 0; i < COUNT_OF(names); i++)
            PUSH(run.arena, run.names, str_from(names[i]));
        Dice dice = {seed};
        for (size_t i = 0; i < COMMANDS; i++)
            taken += try_command(&dice, &run, dice_below(&dice, COMMAND_COUNT));
        scene_place(scene->scene, *state);
        assert_true(renderer_draw(scene->renderer, scene->scene, &diags).is_drawn);
        pn_scene_destroy(scene);
    }
    assert_in_range(taken, rounds * COMMANDS / 3, rounds * COMMANDS - 1);
    pn_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(any_arguments_leave_a_scene_that_draws)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
