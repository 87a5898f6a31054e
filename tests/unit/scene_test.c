// Transforms, colours, meshes, mipmaps, box trees and the order of drawing.
#include "pipeline/draw_order.h"
#include "pipeline/lens.h"
#include "scene/box_tree.h"
#include "scene/color.h"
#include "scene/scene.h"
#include "support/test.h"

static void assert_near(Vec3 got, Vec3 wanted, float within) {
    if (!(vec3_length(vec3_subtract(got, wanted)) <= within))
        fail_msg("got (%g, %g, %g), not (%g, %g, %g)", got.x, got.y, got.z, wanted.x, wanted.y, wanted.z);
}

static Vec3 random_vector(Dice *dice, float low, float high) {
    return (Vec3){dice_between(dice, low, high), dice_between(dice, low, high), dice_between(dice, low, high)};
}

static void euler_angles_turn_about_z_then_x_then_y(void **state) {
    (void)state;
    Mat4 turn = mat4_place((Vec3){0}, (Vec3){90, 90, 90}, (Vec3){1, 1, 1});
    assert_near(mat4_point(&turn, (Vec3){1, 0, 0}), (Vec3){1, 0, 0}, 1e-6f);
    assert_near(mat4_point(&turn, (Vec3){0, 1, 0}), (Vec3){0, 0, 1}, 1e-6f);
    assert_near(euler_forward((Vec3){30, 90, 45}), (Vec3){sqrtf(0.75f), -0.5f, 0}, 1e-6f);
}

static void random_transforms_invert_and_bound(void **state) {
    (void)state;
    Dice dice = {1};
    for (int i = 0; i < 500; i++) {
        Vec3 scale = random_vector(&dice, 0.2f, 5);
        if (i % 2) scale.y = -scale.y;
        Mat4 matrix = mat4_place(random_vector(&dice, -9, 9), random_vector(&dice, -360, 360), scale);
        Mat4 inverse = mat4_inverse_affine(&matrix);
        Vec3 point = random_vector(&dice, -1, 1), moved = mat4_point(&matrix, point);
        assert_near(mat4_point(&inverse, moved), point, 1e-4f);
        assert_int_equal(mat4_mirrors(&matrix), i % 2);
        Bounds box = bounds_transform(&(Bounds){.extents = {1, 1, 1}}, &matrix);
        Vec3 room = vec3_subtract(box.extents, vec3_abs(vec3_subtract(moved, box.center)));
        assert_true(room.x >= 0 && room.y >= 0 && room.z >= 0);
    }
}

static void the_srgb_table_agrees_with_the_formula(void **state) {
    SrgbTable *table = NEW(*state, SrgbTable);
    srgb_table_fill(table);
    for (int byte = 0; byte < 256; byte++)
        assert_int_equal(srgb_encode(table, table->linear[byte]), byte);
    for (int i = 0; i <= 100000; i++) {
        double linear = i / 1e5,
               exact = 255 * (linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
        assert_true(fabs(srgb_encode(table, (float)linear) - exact) < 0.501);
    }
    assert_int_equal(srgb_encode(table, NAN), 0);
    assert_int_equal(srgb_encode(table, 7), 255);
}

// Each triangle faces the way of its normals, and its tangents and bitangents run along u and v. Returns the volume.
static float check_frames(const Mesh *mesh) {
    float volume = 0;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
        Vec3 first = vec3_subtract(mesh->positions[at[1]], mesh->positions[at[0]]);
        Vec3 second = vec3_subtract(mesh->positions[at[2]], mesh->positions[at[0]]);
        const Vec2 *uvs = mesh->uvs[0];
        float u1 = uvs[at[1]].x - uvs[at[0]].x, v1 = uvs[at[1]].y - uvs[at[0]].y;
        float u2 = uvs[at[2]].x - uvs[at[0]].x, v2 = uvs[at[2]].y - uvs[at[0]].y, area = u1 * v2 - u2 * v1;
        Vec3 along_u = vec3_scale(vec3_subtract(vec3_scale(first, v2), vec3_scale(second, v1)), area);
        Vec3 along_v = vec3_scale(vec3_subtract(vec3_scale(second, u1), vec3_scale(first, u2)), area);
        for (int k = 0; k < 3; k++) {
            Vec3 normal = mesh->normals[at[k]], tangent = vec4_xyz(mesh->tangents[at[k]]);
            assert_true(vec3_dot(normal, vec3_normalize(vec3_cross(first, second))) > 0.9f);
            assert_float_equal(vec3_length(vec3_cross(normal, tangent)), 1, 1e-5);
            assert_true(vec3_dot(tangent, along_u) > 0);
            assert_true(vec3_dot(vec3_cross(normal, tangent), along_v) * mesh->tangents[at[k]].w > 0);
        }
        volume += vec3_dot(mesh->positions[at[0]], vec3_cross(first, second)) / 6;
    }
    return volume;
}

static void primitives_have_unitys_shapes(void **state) {
    static const struct {
        const char *name;
        size_t triangles;
        Vec3 extents;
        float volume;
    } shapes[] = {
        {"quad", 2, {0.5f, 0.5f, 0}, 0},
        {"plane", 200, {5, 0, 5}, 0},
        {"cube", 12, {0.5f, 0.5f, 0.5f}, 1},
        {"sphere", 768, {0.5f, 0.5f, 0.5f}, M_PI / 6},
        {"capsule", 832, {0.5f, 1, 0.5f}, M_PI / 6 + M_PI / 4},
        {"cylinder", 80, {0.5f, 1, 0.5f}, M_PI / 2},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        Mesh mesh;
        assert_true(mesh_primitive(*state, str_from(shapes[i].name), &mesh));
        assert_int_equal(mesh.index_count, shapes[i].triangles * 3);
        assert_near(mesh.bounds.center, (Vec3){0}, 1e-6f);
        assert_near(mesh.bounds.extents, shapes[i].extents, 1e-6f);
        assert_true(fabsf(check_frames(&mesh) - shapes[i].volume) <= shapes[i].volume * 0.02f);
        for (size_t k = 0; k < mesh.vertex_count; k++)
            assert_true(mesh.tangents[k].w == -1);
    }
    assert_false(mesh_primitive(*state, STR("teapot"), &(Mesh){0}));
}

static Mesh rebuilt_from_positions(Arena *arena, const char *name, float u_scale) {
    Mesh given;
    assert_true(mesh_primitive(arena, str_from(name), &given));
    CornerList corners = {0};
    for (size_t i = 0; i < given.index_count; i++) {
        Vec2 uv = given.uvs[0][given.indices[i]];
        PUSH(arena, corners, (Corner){given.positions[given.indices[i]], .uv = {uv.x * u_scale, uv.y}});
    }
    return mesh_from_corners(arena, corners, false);
}

static void computed_normals_are_smooth_only_at_shallow_edges(void **state) {
    Mesh cube = rebuilt_from_positions(*state, "cube", 1), sphere = rebuilt_from_positions(*state, "sphere", 1);
    assert_int_equal(cube.vertex_count, 24);
    check_frames(&cube);
    for (size_t i = 0; i < sphere.vertex_count; i++)
        assert_near(sphere.normals[i], vec3_scale(sphere.positions[i], 2), 0.02f);
}

static void computed_tangents_follow_mirrored_and_missing_uvs(void **state) {
    Mesh mirrored = rebuilt_from_positions(*state, "cylinder", -1), blank = rebuilt_from_positions(*state, "cube", 0);
    check_frames(&mirrored);
    assert_true(mirrored.tangents[0].w == 1);
    for (size_t i = 0; i < blank.vertex_count; i++)
        assert_float_equal(vec3_length(vec3_cross(blank.normals[i], vec4_xyz(blank.tangents[i]))), 1, 1e-5);
}

static void mipmaps_of_any_size_keep_the_mean(void **state) {
    Dice dice = {2};
    for (int round = 0; round < 60; round++) {
        uint32_t width = 1 + dice_below(&dice, 20), height = 1 + dice_below(&dice, 20), depth = 1 + round % 5, levels;
        size_t count = (size_t)width * height * depth, total = 0;
        uint8_t *texels = arena_alloc(*state, count, 4);
        double mean = 0;
        for (size_t i = 0; i < count; i++)
            mean += (texels[i * 4] = dice_below(&dice, 256)) / (double)count;
        Texture texture = {{depth > 1 ? SHAPE_3D : SHAPE_2D}, width, height, depth, texels};
        Texture ready = texture_in_space(*state, &texture, false);
        const uint8_t *all = ready.texels;
        levels = ready.level_count;
        assert_int_equal(MAX(MAX(width, height), depth) >> (levels - 1), 1);
        for (uint32_t level = 0; level < levels; level++)
            total += (size_t)MAX(width >> level, 1) * MAX(height >> level, 1) * MAX(depth >> level, 1);
        assert_true(fabs(all[(total - 1) * 4] - mean) <= 0.5 * levels);
    }
}

static void objects_are_sorted_by_queue_then_distance_then_place_in_the_scene(void **state) {
    enum { COUNT = 3000 };
    Scene *scene = scene_create(*state);
    scene->camera->orthographic_size = 1;
    Lens lens = lens_of_camera(scene->camera, 1, NO_EYE);
    FrameUniforms frame = frame_uniforms(scene, &lens, 1, 1);
    Object *objects = NEW_ARRAY(*state, Object, COUNT);
    int queues[COUNT], depths[COUNT];
    DrawOrder order = {0};
    Dice dice = {3};
    for (size_t i = 0; i < COUNT; i++) {
        queues[i] = 2000 + 250 * (int)dice_below(&dice, 5);
        depths[i] = (int)dice_below(&dice, 400) - 200;
        Vec3 center = {0, 0, (float)depths[i] * 0.37f};
        PUSH(*state, order, (QueuedObject){draw_order_key(&frame, queues[i], center), &objects[i], .queue = queues[i]});
    }
    draw_order_sort(*state, &order);
    for (size_t i = 1; i < COUNT; i++) {
        ptrdiff_t a = order.items[i - 1].object - objects, b = order.items[i].object - objects;
        if (queues[a] != queues[b])
            assert_true(queues[a] < queues[b]);
        else
            assert_true(depths[a] == depths[b] ? a < b : (depths[a] < depths[b]) == (queues[a] <= 2500));
    }
}

static void powers_of_two_are_nearest_up_to_the_last(void **state) {
    (void)state;
    static const uint32_t cases[][2] = {{0, 1}, {3, 4}, {95, 64}, {96, 128}, {UINT32_MAX, 1u << 31}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(nearest_power_of_two(cases[i][0]), cases[i][1]);
}

// Its faces lie on whole numbers, so two of them either touch or are far apart for rounding.
static Bounds random_box(Dice *dice) {
    Vec3 low = random_vector(dice, -40, 40), size = random_vector(dice, 0, dice_below(dice, 50) ? 6 : 60);
    low = (Vec3){floorf(low.x), floorf(low.y), floorf(low.z)};
    Bounds box = bounds_between(low, vec3_add(low, (Vec3){floorf(size.x), floorf(size.y), floorf(size.z)}));
    if (!dice_below(dice, 200)) box.extents.y = dice_below(dice, 2) ? NAN : INFINITY;
    return box;
}

static bool boxes_touch(Bounds a, Bounds b) {
    Vec3 gap = bounds_gap((Bounds){a.center, vec3_add(a.extents, b.extents)}, b.center);
    return !bounds_are_finite(a) || !bounds_are_finite(b) || vec3_length(gap) == 0;
}

static void a_box_tree_finds_what_a_scan_does_with_fewer_tests(void **state) {
    enum { SEARCHES = 400 };
    static const size_t counts[] = {0, 1, 17, 100, 1500};
    Dice dice = {4};
    for (size_t round = 0; round < COUNT_OF(counts); round++) {
        size_t count = counts[round], tests = 0;
        BoxTree *tree = box_tree_create(*state, count);
        Bounds *boxes = NEW_ARRAY(*state, Bounds, count);
        for (size_t i = 0; i < count; i++)
            box_tree_add(tree, boxes[i] = random_box(&dice));
        for (size_t search = 0; search < SEARCHES; search++) {
            Bounds wanted = random_box(&dice);
            FoundBoxes found = box_tree_search(tree, wanted);
            size_t met = 0;
            for (size_t i = 0; i < count; i++)
                if (boxes_touch(boxes[i], wanted)) assert_true(met < found.count && found.numbers[met++] == i);
            assert_int_equal(met, found.count);
            tests += found.tests;
        }
        if (count > 1000) assert_in_range(tests, 0, SEARCHES * count / 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(euler_angles_turn_about_z_then_x_then_y),
        ARENA_TEST(random_transforms_invert_and_bound),
        ARENA_TEST(the_srgb_table_agrees_with_the_formula),
        ARENA_TEST(primitives_have_unitys_shapes),
        ARENA_TEST(computed_normals_are_smooth_only_at_shallow_edges),
        ARENA_TEST(computed_tangents_follow_mirrored_and_missing_uvs),
        ARENA_TEST(mipmaps_of_any_size_keep_the_mean),
        ARENA_TEST(powers_of_two_are_nearest_up_to_the_last),
        ARENA_TEST(a_box_tree_finds_what_a_scan_does_with_fewer_tests),
        ARENA_TEST(objects_are_sorted_by_queue_then_distance_then_place_in_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
