// The public API, as a program that embeds Penumbra uses it.
#include "penumbra/pipeline.h"
#include "support/test.h"

typedef struct Fixture {
    pn_context *context;
    pn_scene *scene;
    int diagnostic_count;
    uint32_t line;
} Fixture;

static void count_diagnostic(const pn_diagnostic *diagnostic, void *data) {
    Fixture *fixture = data;
    fixture->diagnostic_count++;
    fixture->line = diagnostic->line;
}

#define ASSERT_OK(call) assert_int_equal(call, PN_OK)
#define ASSERT_REFUSED(call) assert_int_equal(call, PN_BAD_ARGUMENT)

// An orthographic view of x and y from -1 to 1, in 4 by 4 pixels.
static int set_up(void **state) {
    Fixture *fixture = *state = test_calloc(1, sizeof(Fixture));
    ASSERT_OK(pn_context_create(&(pn_context_desc){count_diagnostic, fixture, .threads = 1}, &fixture->context));
    ASSERT_OK(pn_scene_create(fixture->context, NULL, &fixture->scene));
    pn_settings settings;
    pn_scene_get_settings(fixture->scene, &settings);
    settings.width = settings.height = 4;
    settings.camera = (pn_camera){{0, 0, -5}, .orthographic_size = 1, .near_plane = 1, .far_plane = 9};
    return pn_scene_set_settings(fixture->scene, &settings);
}

static int tear_down(void **state) {
    pn_context_destroy(((Fixture *)*state)->context);
    test_free(*state);
    return 0;
}

static void assert_pixel(pn_scene *scene, int x, int y, uint8_t red, uint8_t green, uint8_t blue) {
    uint8_t pixels[4][4][3];
    ASSERT_OK(pn_scene_read_pixels(scene, PN_PIXELS_RGB8, pixels, sizeof pixels));
    assert_memory_equal(pixels[y][x], ((uint8_t[]){red, green, blue}), 3);
}

static void a_scene_is_built_changed_and_drawn(void **state) {
    Fixture *fixture = *state;
    pn_scene *scene = fixture->scene;
    const pn_mesh *mesh;
    const pn_texture *texture;
    pn_material *material;
    pn_mesh_desc square = {4, (float[]){0, 0, 0, 0, 1, 0, 1, 1, 0, 1, 0, 0}, .uvs = (float[]){0, 0, 0, 1, 1, 1, 1, 0},
                           .index_count = 6, .indices = (uint32_t[]){0, 1, 2, 0, 2, 3}};
    pn_texture_desc stripes = {.pixels = (uint8_t[]){200, 0, 0, 255, 0, 0, 200, 255}, .width = 1, .height = 2};
    ASSERT_OK(pn_mesh_create(scene, &square, &mesh));
    ASSERT_OK(pn_texture_create(scene, &stripes, &texture));
    ASSERT_OK(pn_material_create(scene, "Diffuse", &material));
    ASSERT_OK(pn_set_texture(scene, material, "_MainTex", &(pn_texture_use){texture, PN_FILTER_POINT}));
    ASSERT_OK(pn_scene_add_object(scene, mesh, material, NULL));
    ASSERT_OK(pn_scene_add_light(scene, NULL));
    pn_scene_set_ambient(scene, (float[]){0, 0, 0});
    pn_frame frame;
    ASSERT_OK(pn_scene_draw(scene, &frame));
    assert_true(frame.is_drawn && frame.draws == 1 && frame.triangles == 2);
    assert_pixel(scene, 2, 0, 200, 0, 0);
    assert_pixel(scene, 2, 1, 0, 0, 200);
    assert_pixel(scene, 0, 2, 0, 0, 0);

    ASSERT_OK(pn_set_numbers(scene, material, "_Color", (float[]){0.5f, 1, 1}, 3));
    ASSERT_OK(pn_scene_move_object(scene, 0, &(pn_transform){{-1, -1, 0}}));
    ASSERT_OK(pn_scene_draw(scene, NULL));
    assert_pixel(scene, 2, 0, 0, 0, 0);
    assert_pixel(scene, 0, 2, 100, 0, 0);
    assert_int_equal(fixture->diagnostic_count, 0);
}

static void the_sky_and_standard_follow_what_is_set(void **state) {
    Fixture *fixture = *state;
    pn_scene *scene = fixture->scene;
    pn_settings settings;
    pn_scene_get_settings(scene, &settings);
    settings.camera.shows_sky = true;
    ASSERT_OK(pn_scene_set_settings(scene, &settings));
    const pn_mesh *cube;
    pn_material *sky, *glass;
    ASSERT_OK(pn_material_create(scene, "Unlit/Color", &sky));
    ASSERT_OK(pn_set_numbers(scene, sky, "_Color", (float[]){0.2f, 0.4f, 0.6f}, 3));
    ASSERT_OK(pn_scene_set_skybox(scene, sky));
    ASSERT_OK(pn_mesh_load(scene, "cube", &cube));
    ASSERT_OK(pn_material_create(scene, "Standard", &glass));
    ASSERT_OK(pn_set_numbers(scene, glass, "_Color", (float[]){1, 1, 1, 0}, 4));
    ASSERT_OK(pn_set_numbers(scene, glass, "_Mode", (float[]){2}, 1));
    ASSERT_OK(pn_scene_add_object(scene, cube, glass, &(pn_transform){.scale = {9, 9, 1}}));
    ASSERT_OK(pn_scene_draw(scene, NULL));
    assert_pixel(scene, 1, 1, 51, 102, 153);
    assert_int_equal(fixture->diagnostic_count, 0);
}

static void a_broken_shader_fails_every_frame_but_is_told_once(void **state) {
    Fixture *fixture = *state;
    pn_scene *scene = fixture->scene;
    const char text[] =
        "Shader \"A\" { SubShader { Pass { CGPROGRAM\n#pragma vertex v\n#pragma fragment f\n"
        "float4 v() : SV_POSITION { return nothing; }\nfloat4 f() : SV_Target { return 1; }\nENDCG } } }";
    const pn_mesh *mesh;
    pn_material *material;
    ASSERT_OK(pn_context_add_file(fixture->context, "./a.shader", text, strlen(text)));
    ASSERT_OK(pn_material_create(scene, "a.shader", &material));
    ASSERT_OK(pn_mesh_load(scene, "quad", &mesh));
    ASSERT_OK(pn_scene_add_object(scene, mesh, material, NULL));
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pn_scene_draw(scene, NULL), PN_BAD_INPUT);
        assert_pixel(scene, 2, 2, 255, 0, 255);
    }
    assert_int_equal(fixture->diagnostic_count, 1);
    assert_int_equal(fixture->line, 4);
}

static pn_material *colored(pn_scene *scene, const float rgb[3]) {
    pn_material *material;
    ASSERT_OK(pn_material_create(scene, "Unlit/Color", &material));
    ASSERT_OK(pn_set_numbers(scene, material, "_Color", rgb, 3));
    return material;
}

static void nodes_carry_objects_and_hide_them(void **state) {
    pn_scene *scene = ((Fixture *)*state)->scene;
    const pn_mesh *quad;
    pn_node *arm, *hand;
    ASSERT_OK(pn_mesh_create(scene,
                             &(pn_mesh_desc){4, (float[]){0, 0, 0, 0, 1, 0, 1, 1, 0, 1, 0, 0}, .index_count = 4,
                                             (uint32_t[]){0, 1, 2, 3}, PN_QUADS},
                             &quad));
    ASSERT_OK(pn_node_create(scene, &(pn_node_desc){"arm", .transform = {{-1, 0, 0}}}, &arm));
    ASSERT_OK(pn_node_create(scene, &(pn_node_desc){"hand", arm, {{0, -1, 0}}}, &hand));
    assert_true(pn_scene_find_node(scene, arm, "hand") == hand && !pn_scene_find_node(scene, hand, "arm"));
    ASSERT_OK(pn_scene_add_object(scene, quad, colored(scene, (float[]){0, 1, 0}), NULL));
    ASSERT_OK(pn_scene_set_object(scene, 0, &(pn_object_desc){hand}));
    ASSERT_OK(pn_scene_draw(scene, NULL));
    assert_pixel(scene, 0, 3, 0, 255, 0);
    assert_pixel(scene, 3, 0, 0, 0, 0);
    pn_node_set_active(arm, false);
    ASSERT_OK(pn_scene_draw(scene, NULL));
    assert_pixel(scene, 0, 3, 0, 0, 0);
    ASSERT_REFUSED(pn_node_set_blend_shape(scene, arm, "smile", 100));
}

static void a_second_camera_fills_a_texture_that_fog_and_an_effect_change(void **state) {
    pn_scene *scene = ((Fixture *)*state)->scene;
    const pn_mesh *quad;
    pn_material *screen;
    pn_camera_settings camera;
    size_t number;
    ASSERT_OK(pn_scene_add_camera(scene, &number));
    ASSERT_OK(pn_scene_get_camera(scene, number, &camera));
    ASSERT_OK(pn_render_texture_create(scene, &(pn_render_texture_desc){2, 2}, &camera.target));
    memcpy(camera.view.background, (float[]){0.8f, 0, 0, 1}, sizeof camera.view.background);
    camera.depth = -1;
    camera.culling_mask = 0;
    ASSERT_OK(pn_scene_set_camera(scene, number, &camera));
    ASSERT_OK(pn_mesh_load(scene, "quad", &quad));
    ASSERT_OK(pn_material_create(scene, "Unlit/Texture", &screen));
    ASSERT_OK(pn_set_texture(scene, screen, "_MainTex", &(pn_texture_use){camera.target}));
    ASSERT_OK(pn_scene_add_object(scene, quad, screen, &(pn_transform){.scale = {2, 2, 2}}));
    ASSERT_OK(pn_scene_add_effect(scene, PN_MAIN_CAMERA,
                                  &(pn_effect_desc){"brightness", &(pn_parameter){"brightness", "0.5"}, 1}));
    ASSERT_OK(pn_scene_draw(scene, NULL));
    assert_pixel(scene, 1, 1, 102, 0, 0);
    ASSERT_OK(pn_scene_set_fog(scene, &(pn_fog_desc){PN_FOG_LINEAR, {0, 0.4f, 0}, .start = -2, .end = -1}));
    ASSERT_OK(pn_scene_draw(scene, NULL));
    assert_pixel(scene, 1, 1, 0, 51, 0);
    ASSERT_REFUSED(pn_scene_set_camera(scene, 2, &camera));
    ASSERT_REFUSED(pn_scene_set_quality(scene, &(pn_quality){3}));
    ASSERT_REFUSED(pn_scene_add_light(scene, &(pn_light_desc){PN_LIGHT_SPOT, .spot_angle = 180}));
}

static void a_buffer_and_a_blend_shape_reach_the_shader(void **state) {
    Fixture *fixture = *state;
    pn_scene *scene = fixture->scene;
    const char text[] =
        "Shader \"A\" { SubShader { Pass { Cull Off CGPROGRAM\n#pragma vertex v\n#pragma fragment f\n"
        "struct Item { float red; uint green; }; StructuredBuffer<Item> items;\n"
        "float4 v(float4 p : POSITION, out float z : Z) : SV_POSITION {\n"
        "z = p.z; return UnityObjectToClipPos(p); }\n"
        "float4 f(float z : Z) : SV_Target { return float4(items[1].red, items[1].green / 255., z, 1); }\n"
        "ENDCG } } }";
    const struct {
        float red;
        uint32_t green;
    } items[] = {{1, 1}, {0.2f, 77}};
    const char yaml[] = "{size: [4, 4], camera: {position: [0, 0, -5], orthographicSize: 1, background: [0, 0, 0]},"
                        " materials: {m: {shader: a.shader}},"
                        " objects: [{name: arm, model: tests/models/Arm.fbx, material: m}]}";
    ASSERT_OK(pn_context_add_file(fixture->context, "a.shader", text, strlen(text)));
    ASSERT_OK(pn_context_add_file(fixture->context, "a.yaml", yaml, strlen(yaml)));
    ASSERT_OK(pn_scene_load(fixture->context, "a.yaml", NULL, &scene));
    ASSERT_OK(pn_set_buffer(scene, pn_scene_find_material(scene, "m"), "items", items, sizeof items));
    ASSERT_OK(pn_node_set_blend_shape(scene, pn_scene_find_node(scene, NULL, "arm"), "Lean", 40));
    ASSERT_OK(pn_scene_draw(scene, NULL));
    // The top leans by 0.8, and this pixel is a quarter of the way up.
    assert_pixel(scene, 1, 1, 51, 77, 51);
    ASSERT_REFUSED(pn_set_buffer(scene, NULL, "items", items, 3));
}

static void files_give_textures_and_models_or_nothing(void **state) {
    pn_scene *scene = ((Fixture *)*state)->scene;
    const pn_texture *texture;
    const pn_mesh *mesh;
    pn_node *node;
    ASSERT_OK(pn_texture_create(scene, &(pn_texture_desc){"examples/demo/tile.png"}, &texture));
    ASSERT_OK(pn_node_create(scene, &(pn_node_desc){.model = "tests/models/Arm.fbx"}, &node));
    assert_non_null(texture);
    ASSERT_OK(pn_node_set_blend_shape(scene, node, "Lean", 40));
    assert_int_equal(pn_texture_create(scene, &(pn_texture_desc){"gone.png"}, &texture), PN_BAD_INPUT);
    assert_int_equal(pn_mesh_load(scene, "gone.obj", &mesh), PN_BAD_INPUT);
    assert_int_equal(pn_node_create(scene, &(pn_node_desc){.model = "gone.fbx"}, &node), PN_BAD_INPUT);
    assert_true(!texture && !mesh && !node);
}

static void wrong_calls_are_refused(void **state) {
    Fixture *fixture = *state;
    pn_scene *scene = fixture->scene;
    uint8_t pixels[4 * 4 * 4];
    const pn_mesh *mesh;
    const pn_texture *texture;
    ASSERT_REFUSED(pn_scene_read_pixels(scene, PN_PIXELS_RGBA8, pixels, sizeof pixels));
    ASSERT_OK(pn_scene_draw(scene, NULL));
    ASSERT_REFUSED(pn_scene_read_pixels(scene, PN_PIXELS_RGB32F, pixels, sizeof pixels));
    ASSERT_REFUSED(pn_scene_save_picture(scene, "picture.bmp", NULL));
    ASSERT_REFUSED(pn_scene_set_settings(scene, &(pn_settings){0}));
    ASSERT_REFUSED(pn_scene_add_object(scene, NULL, NULL, NULL));
    ASSERT_REFUSED(pn_scene_move_object(scene, 0, NULL));
    ASSERT_REFUSED(pn_set_numbers(scene, NULL, "_A", NULL, 0));
    ASSERT_REFUSED(pn_material_set_queue(scene, NULL, 2000));
    ASSERT_REFUSED(
        pn_texture_create(scene, &(pn_texture_desc){.pixels = pixels, 2, 1, .shape = PN_SHAPE_CUBE}, &texture));
    ASSERT_REFUSED(
        pn_mesh_create(scene, &(pn_mesh_desc){1, (float[3]){0}, .index_count = 3, (uint32_t[]){0, 0, 1}}, &mesh));
    ASSERT_REFUSED(pn_scene_read_pixels(scene, (pn_pixel_format)9, pixels, sizeof pixels));
    ASSERT_REFUSED(pn_list_effects(fixture->context, NULL, NULL));
    ASSERT_REFUSED(pn_context_create(&(pn_context_desc){.device = (pn_device)9}, &(pn_context *){NULL}));
    assert_true(!mesh && !texture);
    assert_int_equal(fixture->diagnostic_count, 12);
    assert_int_equal(pn_scene_load(fixture->context, "gone.yaml", NULL, &scene), PN_BAD_INPUT);
    assert_null(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_scene_is_built_changed_and_drawn, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_sky_and_standard_follow_what_is_set, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_broken_shader_fails_every_frame_but_is_told_once, set_up, tear_down),
        cmocka_unit_test_setup_teardown(nodes_carry_objects_and_hide_them, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_second_camera_fills_a_texture_that_fog_and_an_effect_change, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_buffer_and_a_blend_shape_reach_the_shader, set_up, tear_down),
        cmocka_unit_test_setup_teardown(files_give_textures_and_models_or_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(wrong_calls_are_refused, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
