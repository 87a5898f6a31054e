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
    Ints place = (load_by_quad(tile->batch.fragments + lane / 4) >> (FRAGMENT_QUAD_SHIFT - 2) & (TILE_PIXELS - 4)) |
                 (LANE_NUMBERS & 3);
    return (Spot){to_reals(column_of(place)), to_reals(row_of(place))};
}

// At the centre it gives every link. At another location it gives again those that are taken there.
INLINE void interpolate_vector(Tile *tile, const DeviceProgram *program, const Records *records, uint32_t lane,
                               unsigned givens, Location location, Spot spot) {
    Reals column = spot.column, row = spot.row;
    Group head = GROUP_AT(first_x), base = GROUP_AT(terms[0]), across = GROUP_AT(terms[1]), down = GROUP_AT(terms[2]);
    Reals x = column - head.word[0], y = row - head.word[1], planes[4];
    UNROLLED
    for (int i = 0; i < 4; i++)
        planes[i] = plane_at(base.word[i], across.word[i], down.word[i], x, y);
    Reals w = 1 / planes[0], second = planes[1] * w, third = planes[2] * w;
    if (givens) {
        Group tail = GROUP_AT(whole_w);
        give(tile, GIVEN_X, lane, column + (tile->frame->pass->area.x + tile->left + 0.5f));
        give(tile, GIVEN_Y, lane, row + (tile->frame->pass->area.y + tile->top + 0.5f));
        give(tile, GIVEN_Z, lane, least(most(planes[3], tail.word[2]), tail.word[3]));
        give(tile, GIVEN_W, lane, w);
        give(tile, GIVEN_FRONT_FACE, lane, head.word[2]);
        give(tile, GIVEN_PRIMITIVE_ID, lane, head.word[3]);
    }
    size_t count = program->links.count;
    Word *to = tile->batch.links + lane;
    for (size_t link = 0; link < count; link += 4) {
        size_t word = RECORD_WORDS + 3 * link;
        Group first = load_group(records, word), to_second = load_group(records, word + 4),
              to_third = load_group(records, word + 8);
        UNROLLED
        for (size_t k = 0; k < 4; k++, to += BATCH_LANES) {
            if (k && link + k >= count) break;
            if (location != AT_CENTRE && program->links.items[link + k].location != location) continue;
            Reals value = fused(to_third.word[k], third, fused(to_second.word[k], second, first.word[k]));
            IrInterpolation kind =
                program->is_all_perspective ? IR_PERSPECTIVE : program->links.items[link + k].interpolation;
            if (__builtin_expect(kind != IR_PERSPECTIVE, 0)) {
                Group tail = GROUP_AT(whole_w);
                value = kind == IR_FLAT ? first.word[k]
                                        : fused(to_third.word[k], planes[2] * tail.word[1],
                                                fused(to_second.word[k], planes[1] * tail.word[0], first.word[k]));
            }
            *(Reals *)to = value;
        }
    }
}

INLINE Records records_at(const Tile *tile, uint32_t quad) {
    const Fragment *fragments = tile->batch.fragments + quad;
    Records records;
    Fragment differences = 0;
    UNROLLED
    for (int i = 0; i < QUADS; i++) {
        records.of_quad[i] = tile->records + tile->triangles[fragments[i] >> FRAGMENT_TRIANGLE_SHIFT].record;
        differences |= fragments[i] ^ fragments[0];
    }
    records.all_same = !(differences >> FRAGMENT_TRIANGLE_SHIFT);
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
    Group head = GROUP_AT(first_x), base = GROUP_AT(terms[0]), across = GROUP_AT(terms[1]), down = GROUP_AT(terms[2]),
          tail = GROUP_AT(whole_w);
    Spot centres = centres_at(tile, lane);
    for (uint32_t sample = 0; sample < tile->frame->samples; sample++) {
        Spot spot = at_sample(centres, tile->frame->samples, sample);
        Reals z =
            plane_at(base.word[3], across.word[3], down.word[3], spot.column - head.word[0], spot.row - head.word[1]);
        *(Reals *)&tile->batch.sample_depths[sample][lane] = least(most(z, tail.word[2]), tail.word[3]);
    }
}

static void interpolate_samples(Tile *tile, const PreparedDraw *draw, uint32_t quad, uint32_t sample) {
    const DeviceProgram *program = draw->program;
    uint32_t samples = tile->frame->samples, lane = 4 * quad;
    Records records = records_at(tile, quad);
    if (draw->path == PATH_LATE) give_sample_depths(tile, &records, lane);
    for (Location location = AT_CENTROID; location <= AT_SAMPLE; location++) {
        if (!(program->locations >> location & 1)) continue;
        Spot spot = location == AT_SAMPLE
                        ? at_sample(centres_at(tile, lane), samples, sample)
                        : at_centroid(centres_at(tile, lane), samples, samples_of_lanes(tile->batch.masks + quad));
        interpolate_vector(tile, program, &records, lane, program->position_location == location, location, spot);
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

void interpolate_batch(Tile *tile, const PreparedDraw *draw, uint32_t quads, uint32_t sample) {
    const DeviceProgram *program = draw->program;
    unsigned givens = program->givens | (draw->path == PATH_LATE);
    for (uint32_t quad = 0; quad < quads; quad += QUADS) {
        Records records = records_at(tile, quad);
        if (records.all_same) {
            records.all_same = true;
            interpolate_vector(tile, program, &records, 4 * quad, givens, AT_CENTRE, centres_at(tile, 4 * quad));
        } else {
            records.all_same = false;
            interpolate_vector(tile, program, &records, 4 * quad, givens, AT_CENTRE, centres_at(tile, 4 * quad));
        }
    }
    if (tile->frame->samples > 1 && (draw->path == PATH_LATE || program->locations >> AT_CENTROID))
        for (uint32_t quad = 0; quad < quads; quad += QUADS)
            interpolate_samples(tile, draw, quad, sample);
    if (givens & (1 << GIVEN_COVERAGE | 1 << GIVEN_SAMPLE_INDEX | 1 << GIVEN_LIVENESS))
        for (uint32_t quad = 0; quad < quads; quad += QUADS)
            give_coverage(tile, quad, sample);
}
