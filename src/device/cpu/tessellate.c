// A patch is rings of points, one inside another: the outermost follows the edge factors and the rest the inside ones.
// Points are placed in 16.16 fixed point and mirrored about an edge's middle, so two patches that share an edge and its
// factor put the same points on it, whichever way each runs.
#include "device/cpu/tessellate.h"

#include <math.h>

enum { ONE = 1 << 16, HALF = ONE / 2, THIRD = ONE / 3, HALF_SEGMENTS = MOST_SEGMENTS / 2 };

// Where one factor puts points between 0 and 1.
typedef struct Division {
    int32_t at[MOST_SEGMENTS + 1];
    int segments;
} Division;

// A row of points, in clockwise order around the patch.
typedef struct Side {
    uint16_t points[MOST_SEGMENTS + 1];
    int segments;
} Side;

typedef struct Tessellator {
    const IrLayout *layout;
    Tessellation *out;
} Tessellator;

// Placing points

static int32_t fixed_factor(float factor, IrSpacing spacing) {
    float least = spacing == IR_SPACING_FRACTIONAL_EVEN ? 2 : 1;
    factor = fminf(fmaxf(factor, least), MOST_SEGMENTS - (spacing == IR_SPACING_FRACTIONAL_ODD));
    return lrintf((spacing == IR_SPACING_INTEGER ? ceilf(factor) : factor) * ONE);
}

static int32_t segment_length(int segments) {
    return (ONE + segments / 2) / segments;
}

// The segments of half an edge split in turn, a whole generation before the next. The next to split, of this many.
static int next_to_split(int segments) {
    return segments ? 2 * (segments - (1 << (31 - __builtin_clz(segments)))) + 1 : 0;
}

// Between two whole counts, a point slides from its place in the smaller to its place in the larger.
static Division divide(int32_t factor, IrSpacing spacing) {
    int is_odd = spacing == IR_SPACING_INTEGER ? factor / ONE % 2 : spacing == IR_SPACING_FRACTIONAL_ODD;
    int32_t half = (factor + 1) / 2 + is_odd * HALF, fraction = half % ONE;
    int fewer = MAX(half / ONE, 1), more = fewer + (fraction != 0), split = next_to_split(fewer - is_odd);
    Division division = {.segments = 2 * more - is_odd};
    division.at[more] = HALF;
    for (int i = 0; i < more; i++) {
        int64_t coarse = (int64_t)(i - (fraction && i > split)) * segment_length(2 * fewer - is_odd);
        int64_t fine = (int64_t)i * segment_length(division.segments);
        division.at[i] = (coarse * (ONE - fraction) + fine * fraction + HALF) / ONE;
        division.at[division.segments - i] = ONE - division.at[i];
    }
    return division;
}

// Once anything is divided there must be an inner ring, so an inside factor of 1 counts as the next above it.
static Division divide_inside(int32_t factor, IrSpacing spacing) {
    return divide(MAX(factor, spacing == IR_SPACING_INTEGER ? 2 * ONE : ONE + 1), spacing);
}

static uint16_t add_point(const Tessellator *tessellator, int32_t u, int32_t v) {
    Tessellation *out = tessellator->out;
    out->points[out->point_count] = (DomainPoint){(float)u / ONE, (float)v / ONE};
    return out->point_count++;
}

// Joining them

static void add_face(Tessellation *out, uint16_t a, uint16_t b, uint16_t c) {
    memcpy(out->faces[out->face_count++], (uint16_t[]){a, b, c}, sizeof out->faces[0]);
}

static void add_clockwise(const Tessellator *tessellator, uint16_t a, uint16_t b, uint16_t c) {
    bool is_reversed = tessellator->layout->output == IR_TRIANGLES_COUNTER_CLOCKWISE;
    add_face(tessellator->out, a, is_reversed ? c : b, is_reversed ? b : c);
}

// Walks along two rows of points, making a triangle at each step along either.
typedef struct Seam {
    const Tessellator *tessellator;
    const uint16_t *outer, *inner;
} Seam;

static void step_outer(Seam *seam) {
    add_clockwise(seam->tessellator, seam->outer[0], seam->outer[1], seam->inner[0]);
    seam->outer++;
}

static void step_inner(Seam *seam) {
    add_clockwise(seam->tessellator, seam->inner[0], seam->outer[0], seam->inner[1]);
    seam->inner++;
}

// The diagonal runs ahead to the inner row, or else to the outer.
static void step_both(Seam *seam, bool leans_inward) {
    const uint16_t *outer = seam->outer++, *inner = seam->inner++;
    if (leans_inward) {
        add_clockwise(seam->tessellator, outer[0], inner[1], inner[0]);
        add_clockwise(seam->tessellator, outer[0], outer[1], inner[1]);
    } else {
        add_clockwise(seam->tessellator, inner[0], outer[0], outer[1]);
        add_clockwise(seam->tessellator, inner[0], outer[1], inner[1]);
    }
}

// How many segments half an edge has before the one in this place, from 1 to 31, is split off.
static int birth_of(int place) {
    int generation = __builtin_ctz(place);
    return (HALF_SEGMENTS / 2 >> generation) + (place >> generation) / 2;
}

// The outermost seam joins rows of any two lengths. Each steps at the places that it has split so far.
static void sew_edge(const Tessellator *tessellator, const Side *outer, const Side *inner) {
    Seam seam = {tessellator, outer->points, inner->points};
    int outer_half = outer->segments / 2, inner_half = inner->segments / 2 + 1;
    if (outer_half) step_outer(&seam);
    for (int place = 1; place < HALF_SEGMENTS; place++) {
        if (birth_of(place) < inner_half) step_inner(&seam);
        if (birth_of(place) < outer_half) step_outer(&seam);
    }
    if (inner->segments % 2) step_inner(&seam);
    if (outer->segments % 2) step_outer(&seam);
    for (int place = HALF_SEGMENTS - 1; place > 0; place--) {
        if (birth_of(place) < outer_half) step_outer(&seam);
        if (birth_of(place) < inner_half) step_inner(&seam);
    }
    if (outer_half) step_outer(&seam);
}

// Any other joins a row to one that is two shorter, with diagonals that mirror about its middle.
static void sew_rings(const Tessellator *tessellator, int ring, const Side *outer, const Side *inner) {
    if (ring == 1) {
        sew_edge(tessellator, outer, inner);
        return;
    }
    Seam seam = {tessellator, outer->points, inner->points};
    step_outer(&seam);
    for (int i = 0; i < inner->segments; i++)
        step_both(&seam, i < (inner->segments + 1) / 2);
    step_outer(&seam);
}

// Each side ends where the next begins.
static void close_ring(Side *sides, int count) {
    for (int i = 0; i < count; i++)
        sides[i].points[sides[i].segments] = sides[(i + 1) % count].points[0];
}

// The domains

// Side 0 lies along u = 0, side 1 along v = 0, and side 2 along w = 0.
static Side triangle_side(const Tessellator *tessellator, int side, const Division *division, int ring) {
    Side row = {.segments = division->segments - 2 * ring};
    int32_t inset = ((int64_t)division->at[ring] * 2 * THIRD + HALF) / ONE;
    for (int i = 0; i < row.segments; i++) {
        int32_t along = division->at[side == 1 ? ring + i : division->segments - ring - i] - (inset + 1) / 2;
        row.points[i] = side == 0   ? add_point(tessellator, inset, along)
                        : side == 1 ? add_point(tessellator, along, inset)
                                    : add_point(tessellator, along, ONE - along - inset);
    }
    return row;
}

static void cover_triangle(const Tessellator *tessellator, const Division edges[3], const Division *inside) {
    Side outer[3], inner[3];
    for (int side = 0; side < 3; side++)
        outer[side] = triangle_side(tessellator, side, &edges[side], 0);
    close_ring(outer, 3);
    for (int ring = 1; 2 * ring <= inside->segments; ring++) {
        for (int side = 0; side < 3; side++)
            inner[side] = triangle_side(tessellator, side, inside, ring);
        if (inner[0].segments)
            close_ring(inner, 3);
        else
            inner[0].points[0] = inner[1].points[0] = inner[2].points[0] = add_point(tessellator, THIRD, THIRD);
        for (int side = 0; side < 3; side++)
            sew_rings(tessellator, ring, &outer[side], &inner[side]);
        memcpy(outer, inner, sizeof outer);
    }
    if (outer[0].segments) add_clockwise(tessellator, outer[0].points[0], outer[1].points[0], outer[2].points[0]);
}

// Sides 0 to 3 lie along u = 0, v = 0, u = 1 and v = 1.
static Side quad_edge(const Tessellator *tessellator, int side, const Division *division) {
    Side row = {.segments = division->segments};
    for (int i = 0; i < row.segments; i++) {
        int32_t along = division->at[side == 1 || side == 2 ? i : row.segments - i], across = side < 2 ? 0 : ONE;
        row.points[i] = side % 2 ? add_point(tessellator, along, across) : add_point(tessellator, across, along);
    }
    return row;
}

// A quad's inner points are a grid, whose first is numbered `first`.
static Side grid_side(uint32_t first, const Division insides[2], int side, int ring) {
    int columns = insides[0].segments, rows = insides[1].segments;
    Side row = {.segments = (side % 2 ? columns : rows) - 2 * ring};
    for (int i = 0; i <= row.segments; i++) {
        int x = (int[]){ring, ring + i, columns - ring, columns - ring - i}[side];
        int y = (int[]){rows - ring - i, ring, ring + i, rows - ring}[side];
        row.points[i] = first + (y - 1) * (columns - 1) + x - 1;
    }
    return row;
}

// The innermost ring is a line, or else a strip that is one segment wide.
static void fill_strip(const Tessellator *tessellator, const Side ring[4]) {
    if (!ring[0].segments || !ring[1].segments) return;
    int side = ring[1].segments > ring[0].segments, length = ring[side].segments;
    uint16_t opposite[MOST_SEGMENTS + 1];
    for (int i = 0; i <= length; i++)
        opposite[i] = ring[side + 2].points[length - i];
    Seam seam = {tessellator, ring[side].points, opposite};
    for (int i = 0; i < length; i++)
        step_both(&seam, side == 0 && 2 * i + 1 == length);
}

static void cover_quad(const Tessellator *tessellator, const Division edges[4], const Division insides[2]) {
    Side sides[4];
    for (int side = 0; side < 4; side++)
        sides[side] = quad_edge(tessellator, side, &edges[side]);
    close_ring(sides, 4);
    uint32_t first = tessellator->out->point_count;
    for (int y = 1; y < insides[1].segments; y++)
        for (int x = 1; x < insides[0].segments; x++)
            add_point(tessellator, insides[0].at[x], insides[1].at[y]);
    for (int ring = 1; 2 * ring <= MIN(insides[0].segments, insides[1].segments); ring++) {
        for (int side = 0; side < 4; side++) {
            Side inner = grid_side(first, insides, side, ring);
            sew_rings(tessellator, ring, &sides[side], &inner);
            sides[side] = inner;
        }
    }
    fill_strip(tessellator, sides);
}

// The first factor counts the lines, none of which lies at v = 1, and the second divides each.
static void cover_with_lines(const Tessellator *tessellator, const float factors[2]) {
    IrSpacing spacing = tessellator->layout->spacing;
    Division lines = divide(fixed_factor(factors[0], IR_SPACING_INTEGER), IR_SPACING_INTEGER);
    Division along = divide(fixed_factor(factors[1], spacing), spacing);
    for (int line = 0; line < lines.segments; line++) {
        for (int i = 0; i <= along.segments; i++) {
            uint16_t point = add_point(tessellator, along.at[i], lines.at[line]);
            if (i) add_face(tessellator->out, point - 1, point, point);
        }
    }
}

static void cover_with_triangles(const Tessellator *tessellator, const PatchFactors *factors, int edge_count) {
    IrSpacing spacing = tessellator->layout->spacing;
    Division edges[4], insides[2];
    bool is_divided = false;
    for (int i = 0; i < edge_count; i++) {
        edges[i] = divide(fixed_factor(factors->edges[i], spacing), spacing);
        is_divided |= edges[i].segments > 1 || (i < edge_count - 2 && fixed_factor(factors->insides[i], spacing) > ONE);
    }
    for (int i = 0; i < edge_count - 2; i++)
        insides[i] = is_divided ? divide_inside(fixed_factor(factors->insides[i], spacing), spacing) : edges[0];
    if (edge_count == 3)
        cover_triangle(tessellator, edges, insides);
    else
        cover_quad(tessellator, edges, insides);
}

void tessellate(const IrLayout *layout, const PatchFactors *factors, Tessellation *out) {
    Tessellator tessellator = {layout, out};
    out->point_count = out->face_count = 0;
    int edge_count = layout->domain == IR_DOMAIN_ISOLINE ? 2 : layout->domain == IR_DOMAIN_TRIANGLE ? 3 : 4;
    for (int i = 0; i < edge_count; i++)
        if (!(factors->edges[i] > 0)) return;
    if (layout->domain == IR_DOMAIN_ISOLINE)
        cover_with_lines(&tessellator, factors->edges);
    else
        cover_with_triangles(&tessellator, factors, edge_count);
    if (layout->output != IR_POINTS) return;
    out->face_count = 0;
    for (uint32_t point = 0; point < out->point_count; point++)
        add_face(out, point, point, point);
}
