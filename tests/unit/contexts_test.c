// A context on each of four threads, all at once and over one empty cache. `make test-threads` runs this under
// ThreadSanitizer.
#include "support/test.h"

#include <penumbra/check.h>
#include <penumbra/compile.h>
#include <penumbra/pipeline.h>
#include <pthread.h>

enum { THREADS = 4, SIDE = 96, FRAMES = 2 };

// Shadows, the sky's probes, an effect, a texture, and a model that Assimp reads.
static const char scene_file[] = "size: [96, 96]\n"
                                 "camera: {position: [0, 1, -3], effects: [{effect: bloom}]}\n"
                                 "lights: [{type: directional, rotation: [50, -30, 0], shadows: soft}]\n"
                                 "materials:\n"
                                 "  tiles: {shader: Diffuse, properties: {_MainTex: examples/demo/tile.png}}\n"
                                 "  glow: {shader: examples/demo/Hologram.shader}\n"
                                 "objects:\n"
                                 "  - {mesh: plane, material: tiles}\n"
                                 "  - {mesh: tests/models/Arm.gltf, material: tiles}\n"
                                 "  - {mesh: sphere, material: glow, position: [1, 1, 0]}\n";

typedef struct Results {
    uint8_t pixels[FRAMES][SIDE * SIDE * 3];
    size_t exported_bytes, diagnostics;
    size_t statuses[3];
} Results;

typedef struct User {
    const char *cache;
    Results results;
} User;

static void count_diagnostic(const pn_diagnostic *diagnostic, void *results) {
    (void)diagnostic;
    ((Results *)results)->diagnostics++;
}

static void count_bytes(const pn_exported_file *file, void *results) {
    ((Results *)results)->exported_bytes += file->size;
}

static pn_status draw(pn_context *context, Results *results) {
    pn_scene *scene;
    pn_status status = pn_context_add_file(context, "scene.yaml", scene_file, sizeof scene_file - 1);
    if (!status) status = pn_scene_load(context, "scene.yaml", NULL, &scene);
    for (int frame = 0; frame < FRAMES && !status; frame++) {
        status = pn_set_text(scene, pn_scene_find_material(scene, "glow"), "_Color", frame ? "#ff0000" : "#00ff00");
        if (!status) status = pn_scene_draw(scene, NULL);
        if (!status)
            status = pn_scene_read_pixels(scene, PN_PIXELS_RGB8, results->pixels[frame], sizeof *results->pixels);
    }
    return status;
}

static void *use_context(void *data) {
    User *user = data;
    Results *results = &user->results;
    pn_context *context;
    pn_context_desc desc = {count_diagnostic, results, .threads = 2, .cache_folder = user->cache};
    if (pn_context_create(&desc, &context)) return NULL;
    const char *shaders[] = {"examples/demo/Hologram.shader", "examples/demo/Blob.shader", "Absent.shader"};
    results->statuses[0] = draw(context, results);
    results->statuses[1] = pn_check(context, shaders, COUNT_OF(shaders), NULL);
    results->statuses[2] = pn_compile(context, shaders[0],
                                      &(pn_compile_desc){PN_TARGET_GLSL, .on_file = count_bytes, .user_data = results});
    pn_context_destroy(context);
    return NULL;
}

static void four_at_once_give_what_one_gives_alone(void **state) {
    User *users = NEW_ARRAY(*state, User, THREADS + 1), *alone = &users[THREADS];
    alone->cache = test_folder(*state).data;
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        users[i].cache = alone->cache;
        assert_int_equal(pthread_create(&threads[i], NULL, use_context, &users[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    use_context(alone);

    const Results *expected = &alone->results;
    assert_int_equal(expected->statuses[0], PN_OK);
    assert_int_equal(expected->statuses[1], PN_BAD_INPUT);
    assert_int_equal(expected->statuses[2], PN_OK);
    assert_int_equal(expected->diagnostics, 1);
    assert_true(expected->exported_bytes > 0);
    assert_memory_not_equal(expected->pixels[0], expected->pixels[1], sizeof *expected->pixels);
    for (int i = 0; i < THREADS; i++)
        assert_memory_equal(&users[i].results, expected, sizeof *expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(four_at_once_give_what_one_gives_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
