// The tessellator alone: where it puts points, and that its triangles tile the domain.
#include "device/cpu/tessellate.h"
#include "support/test.h"

#include <math.h>

static const Tessellation *run(Tessellation *out, IrDomain domain, IrSpacing spacing, PatchFactors factors) {
    tessellate(&(IrLayout){.output = domain == IR_DOMAIN_ISOLINE ? IR_LINES : IR_TRIANGLES, domain, spacing}, &factors,
               out);
    return out;
}

static void whole_factors_give_the_known_counts(void **state) {
    static const struct {
        IrDomain domain;
        IrSpacing spacing;
        PatchFactors factors;
        uint32_t points, faces;
    } cases[] = {
        {IR_DOMAIN_TRIANGLE, IR_SPACING_INTEGER, {{1, 1, 0.1f}, {-1}}, 3, 1},
        {IR_DOMAIN_TRIANGLE, IR_SPACING_FRACTIONAL_ODD, {{1, 1, 1}, {1}}, 3, 1},
        {IR_DOMAIN_TRIANGLE, IR_SPACING_FRACTIONAL_EVEN, {{1, 1, 1}, {1}}, 7, 6},
        {IR_DOMAIN_TRIANGLE, IR_SPACING_INTEGER, {{1, 1, 1}, {2}}, 4, 3},
        {IR_DOMAIN_TRIANGLE, IR_SPACING_INTEGER, {{2, 1, 1}, {1}}, 5, 4},
        {IR_DOMAIN_TRIANGLE, IR_SPACING_INTEGER, {{2.1f, 3, 3}, {3}}, 12, 13},
        {IR_DOMAIN_TRIANGLE, IR_SPACING_INTEGER, {{INFINITY, 99, 64}, {64}}, 3169, 6144},
        {IR_DOMAIN_TRIANGLE, IR_SPACING_INTEGER, {{4, 0, 4}, {4}}, 0, 0},
        {IR_DOMAIN_QUAD, IR_SPACING_INTEGER, {{4, 4, 4, NAN}, {4, 4}}, 0, 0},
        {IR_DOMAIN_QUAD, IR_SPACING_INTEGER, {{1, 1, 1, 1}, {1, NAN}}, 4, 2},
        {IR_DOMAIN_QUAD, IR_SPACING_INTEGER, {{3, 5, 3, 5}, {5, 3}}, 24, 30},
        {IR_DOMAIN_QUAD, IR_SPACING_INTEGER, {{64, 64, 64, 64}, {64, 64}}, 65 * 65, 2 * 64 * 64},
        {IR_DOMAIN_QUAD, IR_SPACING_FRACTIONAL_ODD, {{64, 64, 64, 64}, {64, 64}}, 64 * 64, 2 * 63 * 63},
        {IR_DOMAIN_ISOLINE, IR_SPACING_FRACTIONAL_EVEN, {{2.5f, 4.5f}}, 3 * 7, 3 * 6},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Tessellation *made = run(NEW(*state, Tessellation), cases[i].domain, cases[i].spacing, cases[i].factors);
        assert_int_equal(made->point_count, cases[i].points);
        assert_int_equal(made->face_count, cases[i].faces);
    }
}

// Each is the mean of its places in the two counts around the factor, where a point that is yet to split is its twin's.
static void fractional_points_slide_between_whole_counts(void **state) {
    static const struct {
        IrSpacing spacing;
        float factor, first_half[3];
    } cases[] = {
        {IR_SPACING_FRACTIONAL_EVEN, 3, {0, (1 / 2.0f + 1 / 4.0f) / 2, 0.5f}},
        {IR_SPACING_FRACTIONAL_EVEN, 5, {0, (1 / 4.0f + 1 / 6.0f) / 2, (1 / 4.0f + 2 / 6.0f) / 2}},
        {IR_SPACING_FRACTIONAL_ODD, 2, {0, 1 / 6.0f, 5 / 6.0f}},
        {IR_SPACING_FRACTIONAL_ODD, 4, {0, (1 / 3.0f + 1 / 5.0f) / 2, (1 / 3.0f + 2 / 5.0f) / 2}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Tessellation *made =
            run(NEW(*state, Tessellation), IR_DOMAIN_ISOLINE, cases[i].spacing, (PatchFactors){{1, cases[i].factor}});
        for (int k = 0; k < 3; k++)
            assert_float_equal(made->points[k].u, cases[i].first_half[k], 1e-4f);
    }
}

static bool has_point(const Tessellation *made, float u, float v) {
    for (uint32_t i = 0; i < made->point_count; i++)
        if (made->points[i].u == u && made->points[i].v == v) return true;
    return false;
}

// An inner edge is walked once each way, so the sum of a keyed hash over all edges leaves only the border's.
static int64_t edge_hash(uint32_t from, uint32_t to) {
    Dice dice = {MIN(from, to) << 16 | MAX(from, to)};
    return (from < to ? 1 : -1) * (int64_t)dice_bits(&dice);
}

static bool is_on_border(DomainPoint point, IrDomain domain) {
    return point.u == 0 || point.v == 0 ||
           (domain == IR_DOMAIN_QUAD ? point.u == 1 || point.v == 1 : point.u + point.v == 1);
}

static void check_tiling(const Tessellation *made, IrDomain domain) {
    double area = 0;
    int64_t hash = 0;
    for (uint32_t face = 0; face < made->face_count; face++) {
        const uint16_t *corners = made->faces[face];
        DomainPoint a = made->points[corners[0]], b = made->points[corners[1]], c = made->points[corners[2]];
        double doubled = (double)(b.u - a.u) * (c.v - a.v) - (double)(c.u - a.u) * (b.v - a.v);
        assert_true(doubled > -1e-4);
        area += doubled / 2;
        for (int i = 0; i < 3; i++)
            hash += edge_hash(corners[i], corners[(i + 1) % 3]);
    }
    assert_true(fabs(area - (domain == IR_DOMAIN_QUAD ? 1 : 0.5)) < 1e-9);
    uint32_t border = 0;
    while (border < made->point_count && is_on_border(made->points[border], domain))
        border++;
    for (uint32_t i = 0; i < border; i++)
        hash -= edge_hash(i, (i + 1) % border);
    assert_int_equal(hash, 0);
}

static void random_patches_have_no_holes_and_edges_that_mirror(void **state) {
    Tessellation *made = NEW(*state, Tessellation);
    Dice dice = {3};
    for (int turn = 0; turn < 1200; turn++) {
        IrDomain domain = turn % 2 ? IR_DOMAIN_QUAD : IR_DOMAIN_TRIANGLE;
        float most = turn % 5 ? 8 : 70;
        PatchFactors factors;
        for (int i = 0; i < 4; i++) {
            factors.edges[i] = dice_between(&dice, 0.5f, most);
            factors.insides[i / 2] = dice_between(&dice, 1.1f, most);
        }
        factors.edges[1] = factors.edges[0];
        check_tiling(run(made, domain, turn % 3, factors), domain);
        for (uint32_t i = 0; i < made->point_count; i++)
            if (made->points[i].u == 0) assert_true(has_point(made, 1 - made->points[i].v, 0));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(whole_factors_give_the_known_counts),
        ARENA_TEST(fractional_points_slide_between_whole_counts),
        ARENA_TEST(random_patches_have_no_holes_and_edges_that_mirror),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
