// What is the Vulkan device's alone: its failures, its cache, its batches, and the `devices` command.
#include "support/drawing.h"
#include "support/program.h"

#ifdef PENUMBRA_HAS_VULKAN
#include "api/call.h"
#include "base/system.h"
#include "device/vulkan/gpu.h"

#include <link.h>
#include <stdlib.h>

static const char shader[] = "Shader \"S\" { SubShader { Pass { Color (1, 0, 0, 1) } } }";

// The validation layers leak, and only test programs know to excuse them, so leaks are sought in this process only.
static Workplace place_with_shader(Arena *arena) {
    test_prepare_vulkan();
    assert_int_equal(setenv("LSAN_OPTIONS", "detect_leaks=0", 1), 0);
    Workplace place = workplace_create(arena);
    workplace_write(&place, "s.shader", str_from(shader));
    return place;
}

// With two threads a frame is read back while the next is drawn, and with one it is not.
static void frames_that_are_read_late_are_the_right_ones(void **state) {
    Workplace place = place_with_shader(*state);
    workplace_write(&place, "s.yaml", STR("size: [8, 8]\ncamera: {background: {keys: {0: [0, 0, 0], 3: [1, 0, 0]}}}"));
    assert_int_equal(
        workplace_run(&place, "render s.yaml -o a%d.png --frames 4 --fps 1 --device vulkan --threads 1").status, 0);
    assert_int_equal(
        workplace_run(&place, "render s.yaml -o b%d.png --frames 4 --fps 1 --device vulkan --threads 2").status, 0);
    for (int frame = 0; frame < 4; frame++) {
        Str late = workplace_read(&place, str_format(*state, "b%d.png", frame).data);
        assert_true(str_equal(late, workplace_read(&place, str_format(*state, "a%d.png", frame).data)));
        assert_false(str_equal(late, workplace_read(&place, str_format(*state, "a%d.png", (frame + 1) % 4).data)));
    }
}

static void devices_are_listed_and_chosen(void **state) {
    Workplace place = place_with_shader(*state);
    Outcome listed = workplace_run(&place, "devices");
    assert_int_equal(listed.status, 0);
    assert_holds(listed.out, "\nvulkan:0 ");
    assert_holds(workplace_run(&place, "devices --format json").out, "{\"device\": \"vulkan:0\", \"name\": ");
    // Three letters of its name, in the other case.
    const char *name = strstr(listed.out, "\nvulkan:0 ") + strlen("\nvulkan:0  ");
    Outcome drawn =
        workplace_run(&place, str_format(*state, "render s.shader -o s.png --size 8x8 --device vulkan:%c%c%c",
                                         name[0] ^ ' ', name[1] ^ ' ', name[2] ^ ' ')
                                  .data);
    assert_string_equal(drawn.err, "");
    assert_int_equal(drawn.status, 0);
    Outcome refused = workplace_run(&place, "render s.shader -o s.png --device vulkan:99");
    assert_int_equal(refused.status, 3);
    assert_holds(refused.err, "there is no Vulkan device '99'");
}

static int read_load_count(struct dl_phdr_info *library, size_t size, void *count) {
    (void)size;
    *(unsigned long long *)count = library->dlpi_adds;
    return 1;
}

// More times than NVIDIA's driver can be loaded into one process.
static void devices_come_and_go_and_the_driver_is_loaded_once(void **state) {
    unsigned long long loads[40];
    for (size_t i = 0; i < COUNT_OF(loads); i++) {
        Arena *arena = arena_create(*state);
        test_vulkan_device(arena);
        arena_destroy(arena);
        dl_iterate_phdr(read_load_count, &loads[i]);
        assert_int_equal(loads[i], loads[0]);
    }
}

static double number_after(const char *json, const char *key) {
    assert_holds(json, key);
    return strtod(strstr(json, key) + strlen(key), NULL);
}

// The answers come after the passes have been recorded.
static void bench_books_each_pass_to_its_purpose(void **state) {
    Workplace place = place_with_shader(*state);
    workplace_write(&place, "s.yaml",
                    STR("size: [64, 64]\nlights: [{rotation: [50, 0, 0], shadows: hard}]\n"
                        "materials: {m: {shader: Standard}}\nobjects: [{mesh: cube, material: m}]"));
    Outcome cpu = workplace_run(&place, "bench s.yaml --frames 2 --format json");
    Outcome gpu = workplace_run(&place, "bench s.yaml --frames 2 --format json --device vulkan");
    double overdraw = number_after(cpu.out, "\"overdraw\":");
    assert_true(overdraw > 0);
    assert_float_equal(number_after(gpu.out, "\"overdraw\":"), overdraw, 0.01);
    assert_true(number_after(gpu.out, "\"shadows_ms\":") > 0 && number_after(gpu.out, "\"color_ms\":") > 0);
    assert_true(number_after(gpu.out, "\"g_buffer_ms\":") == 0);
}

static void without_a_driver_the_status_is_three(void **state) {
    Workplace place = place_with_shader(*state);
    assert_int_equal(setenv("VK_DRIVER_FILES", "none.json", 1), 0);
    Outcome drawn = workplace_run(&place, "render s.shader -o s.png --device vulkan");
    Outcome listed = workplace_run(&place, "devices");
    assert_int_equal(unsetenv("VK_DRIVER_FILES"), 0);
    assert_int_equal(drawn.status, 3);
    assert_holds(drawn.err, "mesa-vulkan-drivers [device-failed]");
    assert_null(workplace_read(&place, "s.png").data);
    assert_int_equal(listed.status, 0);
    assert_holds(listed.out, "cpu ");
    assert_holds(listed.err, "[no-vulkan]");
}

static VKAPI_ATTR void VKAPI_CALL offer_little(VkPhysicalDevice device, VkPhysicalDeviceFeatures2 *features) {
    (void)device;
    features->features.robustBufferAccess = features->features.fullDrawIndexUint32 = VK_TRUE;
}

static void a_lacking_feature_is_named(void **state) {
    test_prepare_vulkan();
    Driver *driver = driver_open(*state, &(Str){0});
    driver->vk.GetPhysicalDeviceFeatures2 = offer_little;
    Diags diags = {.arena = *state};
    assert_null(vulkan_device_on(driver, *state, &(DeviceDesc){0}, (Str){0}, &diags));
    assert_holds(test_diags_text(*state, &diags), "lacks imageCubeArray");
    assert_int_equal(status_of(&diags), 3);
}

static VKAPI_ATTR VkResult VKAPI_CALL lose_device(VkQueue queue, uint32_t count, const VkSubmitInfo *work,
                                                  VkFence fence) {
    (void)queue, (void)count, (void)work, (void)fence;
    return VK_ERROR_DEVICE_LOST;
}

static void keep_text(const pn_diagnostic *diagnostic, void *text) {
    text_append(text, str_from(diagnostic->text));
}

static pn_scene *drawn_scene(Text *said, const char *cache_folder, pn_context **context) {
    test_prepare_vulkan();
    pn_context_desc desc = {keep_text, said, PN_DEVICE_VULKAN, 2, .cache_folder = cache_folder};
    assert_int_equal(pn_context_create(&desc, context), PN_OK);
    pn_context_add_file(*context, "s.shader", shader, strlen(shader));
    pn_scene *scene;
    assert_int_equal(pn_scene_load(*context, "s.shader", &(pn_load_desc){.width = 8, .height = 8}, &scene), PN_OK);
    assert_int_equal(pn_scene_draw(scene, NULL), PN_OK);
    return scene;
}

static void a_lost_device_fails_drawing_and_reading(void **state) {
    for (int reads_first = 0; reads_first < 2; reads_first++) {
        Text said = {.arena = *state};
        pn_context *context;
        pn_scene *scene = drawn_scene(&said, "", &context);
        ((Gpu *)context->device)->vk.QueueSubmit = lose_device;
        uint8_t pixels[8 * 8 * 4];
        if (reads_first) assert_int_equal(pn_scene_read_pixels(scene, PN_PIXELS_RGBA8, pixels, sizeof pixels), 3);
        for (int i = 0; i < 2; i++)
            assert_int_equal(pn_scene_draw(scene, NULL), 3);
        assert_holds(text_str(&said).data, "the device was lost");
        pn_context_destroy(context);
    }
}

static Str entry_after_drawing(Arena *arena, Str folder, Str *path) {
    pn_context *context;
    drawn_scene(&(Text){.arena = arena}, folder.data, &context);
    pn_context_destroy(context);
    StrList names = system_list_folder(arena, folder.data);
    for (size_t i = 0; i < names.count; i++)
        if (str_ends_with_nocase(names.items[i], ".pipeline"))
            *path = str_format(arena, "%s/%s", folder.data, names.items[i].data);
    Str entry;
    assert_non_null(path->data);
    assert_null(system_read_file(arena, path->data, &entry));
    return entry;
}

static void a_damaged_pipeline_is_made_again(void **state) {
    Str folder = test_folder(*state), path = {0}, whole = entry_after_drawing(*state, folder, &path);
    assert_null(system_write_file(*state, path.data, str_slice(whole, 0, whole.length - 1)));
    assert_true(str_equal(entry_after_drawing(*state, folder, &path), whole));
}

static void a_message_of_the_layers_fails_the_work(void **state) {
    Device *device = test_vulkan_device(*state);
    Gpu *gpu = (Gpu *)device;
    Buffer buffer = create_buffer_in(gpu, &gpu->owned, MEMORY_DEVICE, 4, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    for (uint32_t i = 0; i < 2; i++)
        gpu->vk.CmdFillBuffer(batch_commands(gpu), buffer.handle, 0, 4, i);
    Diags diags = {.arena = *state};
    assert_false(device->finish(device, &diags));
    assert_holds(test_diags_text(*state, &diags), "SYNC-HAZARD");
}

// More passes than a batch counts, more uniforms than a chunk or a uniform buffer holds, and all that each pass used
// is freed before it has run.
static void work_outlasts_its_arena_and_its_batch(void **state) {
    enum { PASSES = 300, WORDS = 5000 };
    Rig rig = {*state, test_vulkan_device(*state)};
    rig.arena = arena_create(*state);
    const char *fragment = "float a[5000]; sampler2D t; float4 main(V i) : SV_Target"
                           "{ return a[i.value.x + 0.5] + tex2D(t, 0.5).r; }";
    DeviceProgram *program = rig_program(rig, (StageTexts){.fragment = fragment});
    DeviceTexture *sum = rig_texture(rig, (TextureDesc){.format = FORMAT_RGBA32F, 1, 1});
    const DrawState adding = {.targets = {{true, {BLEND_ONE, BLEND_ONE}, {BLEND_ONE, BLEND_ONE}}}};
    Word *uniforms = NEW_ARRAY(rig.arena, Word, WORDS);
    for (int i = 0; i < PASSES; i++) {
        Rig brief = {arena_create(rig.arena), rig.device};
        uniforms[WORDS - 1 - i].f = 2;
        TextureBinding texture = {
            rig_texture(brief, (TextureDesc){.format = FORMAT_RGBA16F, 1, 1, .pixels = (float[4]){i}})};
        Draw draw = {program,
                     rig_cover(brief, 0, (float[4]){WORDS - 1 - i}),
                     &adding,
                     {[IR_STAGE_FRAGMENT] = {uniforms, &texture}}};
        rig_run(rig, (RenderPass){{{sum}}, .draws = &draw, .draw_count = 1});
        arena_destroy(brief.arena);
    }
    assert_int_equal((int)*(const float *)rig.device->read_texture(rig.device, sum, 0), PASSES * (PASSES + 3) / 2);
    test_finish(rig.arena, rig.device);
}

static void looping_draws_follow_each_other_and_an_endless_one(void **state) {
    Rig rig = {*state, test_vulkan_device(*state)};
    const char *fragment = "float4 main(V i) : SV_Target { float n = 0; while (n != i.value.x) n++; return n; }";
    const char *vertex =
        "V main(float4 p : POSITION, float4 v : VALUE) { while (v.y < v.x) v.y++; V o = {p, v}; return o; }";
    DeviceProgram *program = rig_program(rig, (StageTexts){.fragment = fragment});
    DeviceProgram *with_two_loops = rig_program(rig, (StageTexts){vertex, .fragment = fragment});
    const DrawState plain = {0};
    Draw draws[] = {{program, rig_cover(rig, 0, (float[4]){-1}), &plain},
                    {program, rig_cover(rig, 0, (float[4]){7}), &plain},
                    {with_two_loops, rig_cover(rig, 0, (float[4]){5000}), &plain}};
    test_draw(rig.arena, rig.device, 4, 4, draws, 3);
    Diags diags = {.arena = rig.arena};
    assert_false(rig.device->finish(rig.device, &diags));
    assert_int_equal(diags.list.count, 1);
    assert_holds(test_diags_text(rig.arena, &diags), "[endless-loop]");
    assert_true(test_draw(rig.arena, rig.device, 4, 4, draws + 1, 2)[0] == 5000);
    test_finish(rig.arena, rig.device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(devices_are_listed_and_chosen),
        ARENA_TEST(devices_come_and_go_and_the_driver_is_loaded_once),
        ARENA_TEST(frames_that_are_read_late_are_the_right_ones),
        ARENA_TEST(bench_books_each_pass_to_its_purpose),
        ARENA_TEST(without_a_driver_the_status_is_three),
        ARENA_TEST(a_lacking_feature_is_named),
        ARENA_TEST(a_lost_device_fails_drawing_and_reading),
        ARENA_TEST(a_damaged_pipeline_is_made_again),
        ARENA_TEST(a_message_of_the_layers_fails_the_work),
        ARENA_TEST(work_outlasts_its_arena_and_its_batch),
        ARENA_TEST(looping_draws_follow_each_other_and_an_endless_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
#else
static void the_program_says_what_to_install(void **state) {
    Workplace place = workplace_create(*state);
    Outcome drawn = workplace_run(&place, "render s.shader -o s.png --device vulkan");
    assert_int_equal(drawn.status, 3);
    assert_holds(drawn.err, "libvulkan-dev");
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(the_program_says_what_to_install)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
#endif
