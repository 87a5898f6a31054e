// Light probes in clouds, grids, planes and lines, whose light tells where they stand.
#include "scene/light_probes.h"
#include "scene/tetrahedra.h"
#include "support/test.h"

// The first term is the position, which every mix must give back. The second is its square, which shows how far apart
// the mixed probes are.
static LightProbes probes_at(Arena *arena, const Vec3 *positions, size_t count) {
    Harmonics *harmonics = NEW_ARRAY(arena, Harmonics, count);
    for (size_t i = 0; i < count; i++)
        harmonics[i] = (Harmonics){{positions[i], {vec3_dot(positions[i], positions[i])}}};
    return light_probes_create(arena, positions, harmonics, count);
}

static Vec3 any_point(Dice *dice, float low, float high) {
    float x = dice_between(dice, low, high), y = dice_between(dice, low, high);
    return (Vec3){x, y, dice_between(dice, low, high)};
}

static void a_grid_of_any_shape_mixes_the_nearest_probes(void **state) {
    static const uint32_t shapes[][3] = {{1, 1, 1}, {2, 1, 1}, {1, 7, 1}, {2, 2, 1}, {6, 1, 5}, {2, 2, 2}, {6, 5, 7}};
    Dice dice = {3};
    for (size_t round = 0; round < 4 * COUNT_OF(shapes); round++) {
        const uint32_t *side = shapes[round / 4];
        Mat4 turn =
            mat4_place(any_point(&dice, -3, 3), round % 4 ? any_point(&dice, 0, 360) : (Vec3){0}, (Vec3){1, 1, 1});
        LIST(Vec3) positions = {0};
        for (uint32_t i = 0; i < side[0] * side[1] * side[2] + round % 2; i++) {
            uint32_t x = i % side[0], y = i / side[0] % side[1], z = i / side[0] / side[1] % side[2];
            PUSH(*state, positions, mat4_point(&turn, (Vec3){(float)x, (float)y, (float)z}));
        }
        LightProbes probes = probes_at(*state, positions.items, positions.count);
        for (int i = 0; i < 200; i++) {
            Vec3 at = any_point(&dice, -2, 8);
            Vec3 inside = {CLAMP(at.x, 0, side[0] - 1), CLAMP(at.y, 0, side[1] - 1), CLAMP(at.z, 0, side[2] - 1)};
            Harmonics light = light_probes_at(&probes, mat4_point(&turn, at));
            assert_true(vec3_length(vec3_subtract(light.terms[0], mat4_point(&turn, inside))) < 0.01f);
            assert_true(light.terms[1].x - vec3_dot(light.terms[0], light.terms[0]) < 0.76f);
        }
    }
}

static void each_probe_of_a_cloud_has_its_own_light(void **state) {
    Dice dice = {4};
    for (size_t count = 1; count < 700; count += 1 + count / 2) {
        Vec3 *positions = NEW_ARRAY(*state, Vec3, count);
        for (size_t i = 0; i < count; i++)
            positions[i] = any_point(&dice, -1, 1);
        LightProbes probes = probes_at(*state, positions, count);
        assert_int_equal(light_probes_left_out(&probes), 0);
        for (size_t i = 0; i < count; i++)
            assert_float_equal(light_probes_at(&probes, positions[i]).terms[1].x, probes.harmonics[i].terms[1].x, 1e-3);
    }
}

static void numbers_that_are_not_finite_do_no_harm(void **state) {
    const Vec3 positions[] = {{NAN}, {0, 0, 0}, {1, 0, 0}, {0, INFINITY, 0}, {0, 1, 0}, {0, 0, 1}, {FLT_MAX}};
    Harmonics harmonics[COUNT_OF(positions)];
    for (size_t i = 0; i < COUNT_OF(positions); i++)
        harmonics[i] = (Harmonics){{{1}}};
    for (size_t count = 1; count <= COUNT_OF(positions); count++) {
        LightProbes probes = light_probes_create(*state, positions, harmonics, count);
        for (size_t i = 0; i < COUNT_OF(positions); i++)
            assert_float_equal(light_probes_at(&probes, positions[i]).terms[0].x, 1, 1e-5);
    }
}

// On so small a lattice most points are equal, or share a plane or a sphere.
static void the_cells_fill_the_hull_and_none_is_flat(void **state) {
    enum { SIDE = 4, COUNT = 60 };
    Dice dice = {5};
    for (int round = 0; round < 40; round++) {
        GridPoint points[COUNT] = {{{0, 0, 0}},       {{SIDE, 0, 0}},    {{0, SIDE, 0}},    {{0, 0, SIDE}},
                                   {{0, SIDE, SIDE}}, {{SIDE, 0, SIDE}}, {{SIDE, SIDE, 0}}, {{SIDE, SIDE, SIDE}}};
        for (size_t i = 8; i < COUNT; i++)
            for (size_t axis = 0; axis < 3; axis++)
                points[i].at[axis] = (int32_t)dice_below(&dice, SIDE + 1);
        Tetrahedra mesh = tetrahedra_create(*state, points, COUNT);
        double total = 0;
        for (size_t i = 0; i < mesh.cells.count; i++) {
            const Tetrahedron *cell = &mesh.cells.items[i];
            if (tetrahedron_far_corner(cell) < 4) continue;
            double volume = tetrahedra_volume_with(&mesh, cell, 0, points[cell->corners[0]]);
            assert_true(volume > 0);
            total += volume;
        }
        assert_true(total == 6 * SIDE * SIDE * SIDE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_grid_of_any_shape_mixes_the_nearest_probes),
        ARENA_TEST(each_probe_of_a_cloud_has_its_own_light),
        ARENA_TEST(numbers_that_are_not_finite_do_no_harm),
        ARENA_TEST(the_cells_fill_the_hull_and_none_is_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
