// Fills the input streams of a batch of quads, each from the record of its own triangle.
#include "device/cpu/lanes/tile.h"

typedef struct Records {
    const Word *of_quad[QUADS];
    bool all_same;
} Records;

// Four words of each quad's record.
typedef struct Group {
    Reals word[4];
} Group;

INLINE Group load_group(const Records *records, size_t word) {
    const Word *first = records->of_quad[0] + word;
    if (records->all_same) return (Group){{reals(first[0].f), reals(first[1].f), reals(first[2].f), reals(first[3].f)}};
    Four quads[QUADS];
    UNROLLED
    for (int quad = 0; quad < QUADS; quad++)
        quads[quad] = *(const Four *)(records->of_quad[quad] + word);
    Reals all = (Reals)join_quads(quads);
    return (Group){{SPREAD(all, 0), SPREAD(all, 1), SPREAD(all, 2), SPREAD(all, 3)}};
}

#define GROUP_AT(member) load_group(records, offsetof(Record, member) / sizeof(Word))

INLINE void give(Tile *tile, Given given, uint32_t lane, Reals value) {
    *(Reals *)&tile->batch.given[given][lane] = value;
}

// In the tile, from the centre of its first pixel.
typedef struct Spot {
    Reals column, row;
} Spot;

INLINE Spot centres_at(const Tile *tile, uint32_t lane) {
    Ints fragments = load_by_quad(tile->batch.fragments + lane / 4);
    return (Spot){to_reals(column_of(fragments, FRAGMENT_QUAD_SHIFT)),
                  to_reals(row_of(fragments, FRAGMENT_QUAD_SHIFT))};
}

// A Record, without its links.
typedef struct Planes {
    Group head, base, across, down, tail;
} Planes;

INLINE Planes planes_of(const Records *records) {
    return (Planes){GROUP_AT(first_x), GROUP_AT(terms[0]), GROUP_AT(terms[1]), GROUP_AT(terms[2]), GROUP_AT(whole_w)};
}

INLINE Reals plane_value(const Planes *planes, int which, Spot spot) {
    return plane_at(planes->base.word[which], planes->across.word[which], planes->down.word[which],
                    spot.column - planes->head.word[0], spot.row - planes->head.word[1]);
}

INLINE Reals depth_at(const Planes *planes, Spot spot) {
    return least(most(plane_value(planes, 3, spot), planes->tail.word[2]), planes->tail.word[3]);
}

// Of a triangle's second and third vertices.
typedef struct Weights {
    Reals second, third;
} Weights;

INLINE Weights weights_at(const Planes *planes, Spot spot, Reals w) {
    return (Weights){plane_value(planes, 1, spot) * w, plane_value(planes, 2, spot) * w};
}

INLINE Weights give_and_weigh(Tile *tile, const Planes *planes, uint32_t lane, unsigned givens, Spot spot) {
    Reals w = 1 / plane_value(planes, 0, spot);
    if (givens & 1 << GIVEN_Z) give(tile, GIVEN_Z, lane, depth_at(planes, spot));
    if (givens & ~(1u << GIVEN_Z)) {
        give(tile, GIVEN_X, lane, spot.column + (tile->frame->pass->area.x + tile->left + 0.5f));
        give(tile, GIVEN_Y, lane, spot.row + (tile->frame->pass->area.y + tile->top + 0.5f));
        give(tile, GIVEN_W, lane, w);
        give(tile, GIVEN_FRONT_FACE, lane, planes->head.word[2]);
        give(tile, GIVEN_PRIMITIVE_ID, lane, planes->head.word[3]);
    }
    return weights_at(planes, spot, w);
}

// Four links of each quad's triangle.
typedef struct Links {
    Group first, to_second, to_third;
} Links;

INLINE Links links_of(const Records *records, size_t first) {
    size_t word = RECORD_WORDS + 3 * first;
    return (Links){load_group(records, word), load_group(records, word + 4), load_group(records, word + 8)};
}

INLINE Reals link_at(const Links *links, size_t which, Weights weights) {
    return fused(links->to_third.word[which], weights.third,
                 fused(links->to_second.word[which], weights.second, links->first.word[which]));
}

// At the centre it gives every link. At another location it gives again those that are taken there.
static void interpolate_each_link(Tile *tile, const DeviceProgram *program, const Records *records, uint32_t lane,
                                  unsigned givens, Location location, Spot spot) {
    Planes planes = planes_of(records);
    Weights weights = give_and_weigh(tile, &planes, lane, givens, spot);
    Weights on_screen = {plane_value(&planes, 1, spot) * planes.tail.word[0],
                         plane_value(&planes, 2, spot) * planes.tail.word[1]};
    for (size_t first = 0; first < program->links.count; first += 4) {
        Links links = links_of(records, first);
        UNROLLED
        for (size_t k = 0; k < 4; k++) {
            const Varying *link = &program->links.items[MIN(first + k, program->links.count - 1)];
            if (location != AT_CENTRE && link->location != location) continue;
            *(Reals *)(tile->batch.links + (first + k) * BATCH_LANES + lane) =
                link->interpolation == IR_FLAT
                    ? links.first.word[k]
                    : link_at(&links, k, link->interpolation == IR_PERSPECTIVE ? weights : on_screen);
        }
    }
}

// The usual case, for vectors that share their records.
INLINE void interpolate_in_perspective(Tile *tile, const Records *records, size_t link_count, unsigned givens,
                                       uint32_t first_lane, uint32_t vectors) {
    Weights weights[BATCH_LANES / LANES];
    Planes planes = planes_of(records);
    // A triangle that faces the screen squarely, as a sprite or a blit does, has one w.
    if (records->all_same && !givens && planes.across.word[0][0] == 0 && planes.down.word[0][0] == 0) {
        Reals w = 1 / planes.base.word[0];
        for (uint32_t i = 0, lane = first_lane; i < vectors; i++, lane += LANES)
            weights[i] = weights_at(&planes, centres_at(tile, lane), w);
    } else {
        for (uint32_t i = 0, lane = first_lane; i < vectors; i++, lane += LANES)
            weights[i] = give_and_weigh(tile, &planes, lane, givens, centres_at(tile, lane));
    }
    Word *streams = tile->batch.links + first_lane;
    for (size_t first = 0; first < link_count; first += 4, streams += 4 * BATCH_LANES) {
        Links links = links_of(records, first);
        for (uint32_t i = 0; i < vectors; i++) {
            Weights here = weights[i];
            UNROLLED
            for (size_t k = 0; k < 4; k++)
                if (k < 2 || first + 2 < link_count)
                    ((Reals *)(streams + k * BATCH_LANES))[i] = link_at(&links, k, here);
        }
    }
}

INLINE Records records_at(const Tile *tile, uint32_t quad, bool all_same) {
    Records records = {.all_same = all_same};
    UNROLLED
    for (int i = 0; i < QUADS; i++)
        records.of_quad[i] =
            tile->records + tile->triangles[tile->batch.fragments[quad + i] >> FRAGMENT_TRIANGLE_SHIFT].record;
    return records;
}

INLINE Spot at_sample(Spot centres, uint32_t samples, uint32_t sample) {
    return (Spot){centres.column + (float)sample_offset(samples, sample, 0) / SUBPIXELS,
                  centres.row + (float)sample_offset(samples, sample, 1) / SUBPIXELS};
}

// The centre of a pixel that is wholly covered or not at all, and the first covered sample of any other.
INLINE Spot at_centroid(Spot centres, uint32_t samples, Ints covered) {
    Mask is_whole = ints_equal(covered, ints(first_samples(samples)));
    Spot spot = centres;
    for (uint32_t sample = samples; sample-- > 0;) {
        Spot there = at_sample(centres, samples, sample);
        Mask moves = has_bit(covered, 4 * sample) & ~is_whole;
        spot = (Spot){pick_reals(moves, there.column, spot.column), pick_reals(moves, there.row, spot.row)};
    }
    return spot;
}

INLINE void give_sample_depths(Tile *tile, const Records *records, uint32_t lane) {
    Planes planes = planes_of(records);
    Spot centres = centres_at(tile, lane);
    for (uint32_t sample = 0; sample < tile->frame->samples; sample++)
        *(Reals *)&tile->batch.sample_depths[sample][lane] =
            depth_at(&planes, at_sample(centres, tile->frame->samples, sample));
}

static void interpolate_samples(Tile *tile, const PreparedDraw *draw, uint32_t quad, uint32_t sample) {
    const DeviceProgram *program = draw->program;
    uint32_t samples = tile->frame->samples, lane = 4 * quad;
    Records records = records_at(tile, quad, false);
    if (draw->path == PATH_LATE) give_sample_depths(tile, &records, lane);
    for (Location location = AT_CENTROID; location <= AT_SAMPLE; location++) {
        if (!(program->locations >> location & 1)) continue;
        Spot spot = location == AT_SAMPLE
                        ? at_sample(centres_at(tile, lane), samples, sample)
                        : at_centroid(centres_at(tile, lane), samples, samples_of_lanes(tile->batch.masks + quad));
        interpolate_each_link(tile, program, &records, lane, program->position_location == location ? ~0u : 0, location,
                              spot);
    }
}

static void give_coverage(Tile *tile, uint32_t quad, uint32_t sample) {
    const Batch *batch = &tile->batch;
    Ints is_live = samples_of_lanes(batch->fragments + quad) & 1, coverage = is_live;
    if (tile->frame->samples > 1) {
        Ints spread = samples_of_lanes(batch->masks + quad);
        coverage = ints(0);
        for (int i = 0; i < MOST_SAMPLES; i++)
            coverage |= spread >> 3 * i & 1 << i;
    }
    give(tile, GIVEN_COVERAGE, 4 * quad, (Reals)coverage);
    give(tile, GIVEN_SAMPLE_INDEX, 4 * quad, (Reals)ints(sample));
    give(tile, GIVEN_LIVENESS, 4 * quad, (Reals)is_live);
}

// A bit for each quad that is the last, or whose triangle is not that of the next.
INLINE uint32_t ends_of_triangles(const Batch *batch, uint32_t quads) {
    uint32_t ends = 1u << (quads - 1);
    UNROLLED
    for (int first = 0; first < BATCH_QUADS; first += LANES) {
        const Bits *fragments = (const Bits *)(batch->fragments + first);
        // Shifted by a lane, since a load that spans two recent stores would wait for both.
        Bits next = MIX_QUADS(fragments[0], fragments[first + LANES < BATCH_QUADS], 1, 2, 3, 4);
        Bits changes = fragments[0] ^ next;
        ends |= lanes_of(ints_below(ints(0), (Ints)(changes >> FRAGMENT_TRIANGLE_SHIFT))) << first;
    }
    return ends;
}

INLINE void interpolate_centres_as(Tile *tile, const DeviceProgram *program, unsigned givens, uint32_t quads) {
    enum { LEAST_VECTORS_TO_SHARE = 4 };
    uint32_t ends = ends_of_triangles(&tile->batch, quads);
    size_t link_count = program->links.count;
    for (uint32_t quad = 0; quad < quads;) {
        uint32_t vectors = (__builtin_ctz(ends >> quad) + 1) / QUADS;
        if (vectors >= LEAST_VECTORS_TO_SHARE) {
            Records records = records_at(tile, quad, true);
            interpolate_in_perspective(tile, &records, link_count, givens, 4 * quad, vectors);
            quad += vectors * QUADS;
        } else {
            Records records = records_at(tile, quad, false);
            interpolate_in_perspective(tile, &records, link_count, givens, 4 * quad, 1);
            quad += QUADS;
        }
    }
}

static void interpolate_centres(Tile *tile, const DeviceProgram *program, unsigned givens, uint32_t quads) {
    if (givens)
        interpolate_centres_as(tile, program, givens, quads);
    else
        interpolate_centres_as(tile, program, 0, quads);
}

void interpolate_batch(Tile *tile, const PreparedDraw *draw, uint32_t quads, uint32_t sample) {
    const DeviceProgram *program = draw->program;
    unsigned givens = program->givens;
    if (draw->path == PATH_LATE) givens |= 1 << GIVEN_Z | draw->uses_stencil << GIVEN_FRONT_FACE;
    if (program->is_all_perspective) interpolate_centres(tile, program, givens, quads);
    for (uint32_t quad = 0; quad < quads && !program->is_all_perspective; quad += QUADS) {
        Records records = records_at(tile, quad, false);
        interpolate_each_link(tile, program, &records, 4 * quad, givens, AT_CENTRE, centres_at(tile, 4 * quad));
    }
    if (tile->frame->samples > 1 && (draw->path == PATH_LATE || program->locations >> AT_CENTROID))
        for (uint32_t quad = 0; quad < quads; quad += QUADS)
            interpolate_samples(tile, draw, quad, sample);
    if (givens & (1 << GIVEN_COVERAGE | 1 << GIVEN_SAMPLE_INDEX | 1 << GIVEN_LIVENESS))
        for (uint32_t quad = 0; quad < quads; quad += QUADS)
            give_coverage(tile, quad, sample);
}
