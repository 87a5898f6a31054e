// Reads textures for kernels, by Direct3D's rules: coordinates snap to 1/256 of a texel, and a quad shares its level of
// detail. All is written once and inlined, so a reader for a common case is the same code with its choices fixed.
#include "device/cpu/lanes/gather.h"
#include "device/cpu/lanes/routines.h"

typedef struct Reading {
    const DeviceTexture *texture;
    IrAccessKind kind;
    IrDimension dimension;
    PixelFormat format;
    Sampler sampler;
    uint32_t given, component;
    const Word *args; // this vector's lanes of the first
    bool has_one_level;
} Reading;

INLINE bool has_arg(const Reading *reading, unsigned arg) {
    return reading->given >> arg & 1;
}

INLINE Ints int_arg(const Reading *reading, unsigned arg) {
    return has_arg(reading, arg) ? *(const Ints *)(reading->args + arg * BATCH_LANES) : ints(0);
}

INLINE Reals real_arg(const Reading *reading, unsigned arg) {
    return (Reals)int_arg(reading, arg);
}

INLINE Ints size_at(uint32_t size, Ints level) {
    return most_ints(ints(size) >> level, ints(1));
}

// Where to read

typedef struct Point {
    Reals axis[3];
} Point;

typedef struct CubeFace {
    Mask is_x, is_y, is_negative;
} CubeFace;

INLINE CubeFace face_toward(Point direction) {
    Reals x = magnitude(direction.axis[0]), y = magnitude(direction.axis[1]), z = magnitude(direction.axis[2]);
    CubeFace face = {.is_x = below(most(y, z), x)};
    face.is_y = below(z, y) & ~face.is_x;
    Reals major = pick_reals(face.is_x, direction.axis[0], pick_reals(face.is_y, direction.axis[1], direction.axis[2]));
    face.is_negative = below(major, reals(0));
    return face;
}

// Along the face's x and y, and toward it.
INLINE Point on_face(CubeFace face, Point p) {
    Reals x = p.axis[0], y = p.axis[1], z = p.axis[2], sign = pick_reals(face.is_negative, reals(-1), reals(1));
    return (Point){{pick_reals(face.is_y, x, pick_reals(face.is_x, -z, x) * sign), pick_reals(face.is_y, z * sign, -y),
                    pick_reals(face.is_x, x, pick_reals(face.is_y, y, z)) * sign}};
}

typedef struct Place {
    Point at; // from 0 to 1 across the texture or the face
    Ints layer;
    Point change[2]; // of `at`, to the next pixel across and down
} Place;

INLINE void project_onto_cube(Place *place) {
    CubeFace face = face_toward(place->at);
    Point at = on_face(face, place->at);
    Reals scale = 0.5f / at.axis[2];
    place->layer = place->layer * 6 + pick(face.is_x, ints(0), pick(face.is_y, ints(2), ints(4))) +
                   pick(face.is_negative, ints(1), ints(0));
    UNROLLED
    for (int d = 0; d < 2; d++) {
        Point change = on_face(face, place->change[d]);
        UNROLLED
        for (int i = 0; i < 2; i++)
            place->change[d].axis[i] = (change.axis[i] - at.axis[i] * scale * 2 * change.axis[2]) * scale;
    }
    UNROLLED
    for (int i = 0; i < 2; i++)
        place->at.axis[i] = fused(at.axis[i], scale, reals(0.5f));
}

INLINE Place find_place(const Reading *reading) {
    Place place = {0};
    UNROLLED
    for (int i = 0; i < 3; i++) {
        Reals at = place.at.axis[i] = real_arg(reading, IR_ARG_X + i);
        place.change[0].axis[i] = SPREAD(at, 1) - SPREAD(at, 0);
        place.change[1].axis[i] = SPREAD(at, 2) - SPREAD(at, 0);
        if (reading->kind != IR_SAMPLE_GRAD) continue;
        place.change[0].axis[i] = real_arg(reading, IR_ARG_DDX + i);
        place.change[1].axis[i] = real_arg(reading, IR_ARG_DDY + i);
    }
    if (has_arg(reading, IR_ARG_LAYER)) {
        uint32_t layers = reading->texture->layers / (reading->dimension == IR_TEXTURE_CUBE ? 6 : 1);
        place.layer = nearest(clamped(real_arg(reading, IR_ARG_LAYER), 0, layers - 1));
    }
    if (reading->dimension == IR_TEXTURE_CUBE) project_onto_cube(&place);
    return place;
}

// The square of the longer step, in texels of level 0.
INLINE Reals footprint(const Reading *reading, const Place *place) {
    const DeviceTexture *texture = reading->texture;
    Reals squares[2];
    UNROLLED
    for (int d = 0; d < 2; d++) {
        const Reals *change = place->change[d].axis;
        Reals x = change[0] * (float)texture->width, y = change[1] * (float)texture->height,
              z = change[2] * (float)texture->layers;
        squares[d] = fused(x, x, y * y);
        if (reading->dimension == IR_TEXTURE_3D) squares[d] = fused(z, z, squares[d]);
    }
    return magnitude(most(squares[0], squares[1]));
}

INLINE Reals level_of_detail(const Reading *reading, const Place *place) {
    if (reading->kind == IR_SAMPLE_LOD || reading->kind == IR_GATHER) return real_arg(reading, IR_ARG_LEVEL);
    return fused(rough_log2(footprint(reading, place)), reals(0.5f), real_arg(reading, IR_ARG_LEVEL));
}

INLINE Ints nearest_level(const Reading *reading, const Place *place) {
    if (reading->has_one_level) return ints(0);
    int32_t last = reading->texture->levels - 1;
    if (reading->kind == IR_SAMPLE_LOD || reading->kind == IR_GATHER || has_arg(reading, IR_ARG_LEVEL))
        return truncated(clamped(level_of_detail(reading, place) + 0.5f, 0, last));
    // Half the logarithm, rounded, needs only the exponent.
    return clamped_ints(((Ints)footprint(reading, place) - (126 << 23)) >> 24, ints(0), ints(last));
}

// The two texels around a coordinate, and how far it is toward the second, in 256ths.
typedef struct Between {
    Ints first, second, weight;
} Between;

INLINE Between locate(const Reading *reading, int axis, Reals at, Ints size) {
    bool is_cube = reading->dimension == IR_TEXTURE_CUBE, is_point = reading->sampler.filter == FILTER_POINT;
    Wrap wrap = is_cube ? WRAP_CLAMP : reading->sampler.wrap[axis];
    if (has_arg(reading, IR_ARG_OFFSET + axis)) at += to_reals(int_arg(reading, IR_ARG_OFFSET + axis)) / to_reals(size);
    if (wrap == WRAP_MIRROR) at = 1 - magnitude(fused(floored(at * 0.5f), reals(-2), at) - 1);
    if (wrap == WRAP_MIRROR_ONCE) at = magnitude(at);
    at = wrap == WRAP_REPEAT ? most(at - floored(at), reals(0)) : clamped(at, 0, 1);
    Ints fixed = nearest(at * to_reals(size << 8)) - (is_point ? 0 : 128), first = fixed >> 8, last = size - 1;
    Between between = {first, first + 1, fixed & 255};
    if (is_point) {
        between.first = wrap == WRAP_REPEAT ? pick(ints_equal(first, size), ints(0), first) : least_ints(first, last);
    } else if (wrap == WRAP_REPEAT) {
        between.first = pick(ints_below(first, ints(0)), last, first);
        between.second = pick(ints_equal(first, last), ints(0), between.second);
    } else if (!is_cube) {
        between.first = most_ints(first, ints(0));
        between.second = least_ints(between.second, last);
    }
    return between;
}

// Reading texels

INLINE Colors compared(const Reading *reading, Colors texel) {
    if (!has_arg(reading, IR_ARG_COMPARE)) return texel;
    Mask passed = passes(reading->sampler.compare, real_arg(reading, IR_ARG_COMPARE), texel.channel[0]);
    Reals result = pick_reals(passed, reals(1), reals(0));
    return (Colors){{result, result, result, result}};
}

INLINE Colors decoded(const Reading *reading, Ints words) {
    return compared(reading, reading->format == FORMAT_DEPTH_STENCIL
                                 ? (Colors){{(Reals)words, reals(0), reals(0), reals(1)}}
                                 : unpack_colors(words, reading->format));
}

INLINE Colors read_texels(const Reading *reading, Ints index) {
    const Word *words = reading->texture->words;
    return words_per_texel(reading->format) == 4 ? compared(reading, gather_reals(words, index))
                                                 : decoded(reading, gather_words(words, index));
}

// Filtering

// Two channels at a time, in 16 bits each.
INLINE Colors filter_bytes(const Ints corners[4], Ints across, Ints down) {
    Halves right = (Halves)(across | across << 16), left = 256 - right, lower = (Halves)(down | down << 16) << 8;
    Colors colors;
    UNROLLED
    for (int odd = 0; odd < 2; odd++) {
        Halves bytes[4];
        UNROLLED
        for (int i = 0; i < 4; i++)
            bytes[i] = (Halves)corners[i] >> (odd ? 8 : 0) & 255;
        Halves top = bytes[0] * left + bytes[1] * right, bottom = bytes[2] * left + bytes[3] * right;
        Bits both = (Bits)(top - high_product(top, lower) + high_product(bottom, lower));
        colors.channel[odd] = to_reals((Ints)(both & 0xFFFF)) * (1.0f / (255 * 256));
        colors.channel[odd + 2] = to_reals((Ints)(both >> 16)) * (1.0f / (255 * 256));
    }
    return colors;
}

// Where one vector reads in one slice of one level.
typedef struct Tap {
    Spilled rows[2];   // the left texel in the upper row, and in the lower
    Ints to_right;     // from either
    Ints across, down; // weights, in 256ths
} Tap;

// All that one vector reads. Finding the plans of many vectors before following any lets their reads overlap.
typedef struct Plan {
    Tap taps[2][2]; // by level, then slice
    Ints toward_next_slice[2], toward_next_level;
    int levels;
} Plan;

INLINE int slices_of(const Reading *reading) {
    return reading->dimension == IR_TEXTURE_3D && reading->sampler.filter != FILTER_POINT ? 2 : 1;
}

INLINE void plan_level(const Reading *reading, const Place *place, Ints level, Plan *plan, int which) {
    const DeviceTexture *texture = reading->texture;
    int32_t borders = reading->dimension == IR_TEXTURE_CUBE ? 2 : 0;
    Ints width = size_at(texture->width, level), height = size_at(texture->height, level), row_length = width + borders;
    Between x = locate(reading, 0, place->at.axis[0], width), y = locate(reading, 1, place->at.axis[1], height);
    Between z = {place->layer};
    if (reading->dimension == IR_TEXTURE_3D) {
        z = locate(reading, 2, place->at.axis[2], size_at(texture->layers, level));
        plan->toward_next_slice[which] = z.weight;
    }
    for (int i = 0; i < slices_of(reading); i++) {
        Ints start = look_up(texture->level_starts, level) +
                     (i ? z.second : z.first) * row_length * (height + borders) + x.first;
        Tap *tap = &plan->taps[which][i];
        tap->rows[0].vector = start + y.first * row_length;
        tap->rows[1].vector = start + y.second * row_length;
        tap->to_right = x.second - x.first;
        tap->across = x.weight;
        tap->down = y.weight;
    }
}

INLINE void make_plan(const Reading *reading, Plan *plan) {
    Place place = find_place(reading);
    if (reading->sampler.filter != FILTER_TRILINEAR) {
        plan_level(reading, &place, nearest_level(reading, &place), plan, 0);
        return;
    }
    Ints fixed = nearest(clamped(level_of_detail(reading, &place), 0, reading->texture->levels - 1) * 256);
    plan->toward_next_level = fixed & 255;
    plan->levels = lanes_of(ints_below(ints(0), plan->toward_next_level)) ? 2 : 1;
    for (int i = 0; i < plan->levels; i++)
        plan_level(reading, &place, (fixed + 255 * i) >> 8, plan, i);
}

INLINE Ints corner_of(const Tap *tap, int corner) {
    return tap->rows[corner / 2].vector + (tap->to_right & -(corner % 2));
}

INLINE void gather_corners(const Word *words, const Tap *tap, Ints corners[4]) {
    UNROLLED
    for (int i = 0; i < 2; i++)
        gather_neighbours(words, &tap->rows[i], &corners[2 * i], &corners[2 * i + 1]);
    if (lanes_of(ints_equal(tap->to_right, ints(1))) == ALL_LANES) return;
    UNROLLED
    for (int i = 1; i < 4; i += 2)
        corners[i] = gather_words(words, corner_of(tap, i));
}

INLINE Colors filter_tap(const Reading *reading, const Tap *tap) {
    if (reading->sampler.filter == FILTER_POINT) return read_texels(reading, corner_of(tap, 0));
    Colors texels[4];
    if (words_per_texel(reading->format) == 1) {
        Ints corners[4];
        gather_corners(reading->texture->words, tap, corners);
        if (reading->format == FORMAT_RGBA8 && reading->kind != IR_GATHER && !has_arg(reading, IR_ARG_COMPARE))
            return filter_bytes(corners, tap->across, tap->down);
        UNROLLED
        for (int i = 0; i < 4; i++)
            texels[i] = decoded(reading, corners[i]);
    } else {
        for (int i = 0; i < 4; i++)
            texels[i] = read_texels(reading, corner_of(tap, i));
    }
    uint32_t c = reading->component;
    if (reading->kind == IR_GATHER)
        return (Colors){{texels[2].channel[c], texels[3].channel[c], texels[1].channel[c], texels[0].channel[c]}};
    return mixed_colors(mixed_colors(texels[0], texels[1], tap->across),
                        mixed_colors(texels[2], texels[3], tap->across), tap->down);
}

INLINE Colors follow_plan(const Reading *reading, const Plan *plan) {
    Colors colors = {0};
    for (int level = 0; level < (reading->sampler.filter == FILTER_TRILINEAR ? plan->levels : 1); level++) {
        Colors read = {0};
        for (int slice = 0; slice < slices_of(reading); slice++) {
            Colors tapped = filter_tap(reading, &plan->taps[level][slice]);
            read = slice ? mixed_colors(read, tapped, plan->toward_next_slice[level]) : tapped;
        }
        if (level) {
            // A lane's result must not hang on whether its neighbours needed a second level.
            Colors both = mixed_colors(colors, read, plan->toward_next_level);
            EACH_CHANNEL (c)
                read.channel[c] =
                    pick_reals(ints_below(ints(0), plan->toward_next_level), both.channel[c], colors.channel[c]);
        }
        colors = read;
    }
    return colors;
}

// The other kinds of access

INLINE Mask is_within(Ints index, Ints count) {
    return ints_below(index, count) & ints_below(ints(-1), index);
}

static Colors sizes(const Reading *reading, Mask *has_level, Ints *level) {
    const DeviceTexture *texture = reading->texture;
    uint32_t levels = texture->levels * texture->samples; // one of them is 1
    *has_level = is_within(int_arg(reading, IR_ARG_LEVEL), ints(levels));
    *level = pick(*has_level, int_arg(reading, IR_ARG_LEVEL), ints(0));
    Ints shrinking = texture->samples > 1 ? ints(0) : *level;
    Ints layers = reading->dimension == IR_TEXTURE_3D ? size_at(texture->layers, *level)
                                                      : ints(texture->layers / (texture->border ? 6 : 1));
    Ints all[] = {size_at(texture->width, shrinking), size_at(texture->height, shrinking), layers};
    Colors result = {.channel[3] = (Reals)ints(levels)};
    for (int i = 0; i < 3; i++)
        result.channel[i] = (Reals)pick(*has_level, all[i], ints(0));
    return result;
}

static Colors fetch(const Reading *reading) {
    Mask inside;
    Ints level, index = ints(0);
    Colors size = sizes(reading, &inside, &level);
    for (int axis = 2; axis >= 0; axis--) {
        unsigned arg = axis == 2 && reading->dimension != IR_TEXTURE_3D ? IR_ARG_LAYER : IR_ARG_X + axis;
        Ints at = (Ints)((Bits)int_arg(reading, arg) + (Bits)int_arg(reading, IR_ARG_OFFSET + axis));
        inside &= is_within(at, (Ints)size.channel[axis]);
        index = pick(inside, index * (Ints)size.channel[axis] + pick(inside, at, ints(0)), ints(0));
    }
    const DeviceTexture *texture = reading->texture;
    Ints start = look_up(texture->level_starts, level);
    if (texture->samples > 1) start = level * (int32_t)(texture->width * texture->height);
    Colors texel = read_texels(reading, start + index);
    EACH_CHANNEL (c)
        texel.channel[c] = pick_reals(inside, texel.channel[c], reals(0));
    return texel;
}

static Colors query(const Reading *reading) {
    Mask has_level;
    Ints level;
    if (reading->kind == IR_SIZE) return sizes(reading, &has_level, &level);
    Place place = find_place(reading);
    Reals detail = level_of_detail(reading, &place);
    return (Colors){{clamped(detail, 0, reading->texture->levels - 1), detail}};
}

// Readers

INLINE Reading reading_of(const TextureReader *reader, uint32_t given) {
    const BoundTexture *bound = (const BoundTexture *)reader;
    return (Reading){bound->texture,          bound->access->kind, bound->texture->dimension,
                     bound->texture->format,  bound->sampler,      given,
                     bound->access->component};
}

INLINE void deliver(Stream *texel, uint32_t first_lane, Colors colors) {
    EACH_CHANNEL (c)
        *(Reals *)&texel[c][first_lane] = colors.channel[c];
}

INLINE void sample(Reading reading, const Stream *args, Stream *texel, uint32_t lanes) {
    _Alignas(64) Plan plans[BATCH_LANES / LANES];
    for (uint32_t lane = 0; lane < lanes; lane += LANES) {
        reading.args = (const Word *)args + lane;
        make_plan(&reading, &plans[lane / LANES]);
    }
    for (uint32_t lane = 0; lane < lanes; lane += LANES) {
        reading.args = (const Word *)args + lane;
        deliver(texel, lane, follow_plan(&reading, &plans[lane / LANES]));
    }
}

#define READER(name) \
    static void name(const TextureReader *reader, const Stream *args, Stream *texel, uint32_t given, uint32_t lanes)

READER(read_filtered) {
    Reading reading = reading_of(reader, given);
    if (reading.kind == IR_GATHER) reading.sampler.filter = FILTER_BILINEAR;
    sample(reading, args, texel, lanes);
}

READER(read_unfiltered) {
    Reading reading = reading_of(reader, given);
    for (uint32_t lane = 0; lane < lanes; lane += LANES) {
        reading.args = (const Word *)args + lane;
        deliver(texel, lane, reading.kind == IR_FETCH ? fetch(&reading) : query(&reading));
    }
}

READER(read_zeros) {
    (void)reader, (void)args, (void)given;
    for (uint32_t lane = 0; lane < lanes; lane += LANES)
        deliver(texel, lane, (Colors){0});
}

// Unity's default textures are of one colour, and many materials keep them.
READER(read_only_color) {
    Reading reading = reading_of(reader, given);
    if (has_arg(&reading, IR_ARG_COMPARE)) {
        read_filtered(reader, args, texel, given, lanes);
        return;
    }
    Colors color = unpack_colors(ints(reading.texture->words[0].i), reading.format);
    for (uint32_t lane = 0; lane < lanes; lane += LANES)
        deliver(texel, lane, color);
}

enum { SAMPLE_ARGS = 1 << IR_ARG_X | 1 << IR_ARG_Y, SAMPLE_LOD_ARGS = SAMPLE_ARGS | 1 << IR_ARG_LEVEL };

// The common ways to read a 2D texture: X(kind, format, filter, wrap).
#define PLAIN_READERS(X)                    \
    X(SAMPLE, RGBA8, BILINEAR, REPEAT)      \
    X(SAMPLE, RGBA8, BILINEAR, CLAMP)       \
    X(SAMPLE, RGBA8, TRILINEAR, REPEAT)     \
    X(SAMPLE, RGBA8_SRGB, BILINEAR, REPEAT) \
    X(SAMPLE_LOD, RGBA8, BILINEAR, REPEAT)  \
    X(SAMPLE_LOD, RGBA8, TRILINEAR, REPEAT)

#define X(kind, format, filter, wrap)                                                                                \
    READER(read_##kind##_##format##_##filter##_##wrap) {                                                             \
        uint32_t plain_args = kind##_ARGS;                                                                           \
        Reading reading = {((const BoundTexture *)reader)->texture,       IR_##kind, IR_TEXTURE_2D, FORMAT_##format, \
                           {FILTER_##filter, {WRAP_##wrap, WRAP_##wrap}}, plain_args};                               \
        if (given == plain_args)                                                                                     \
            sample(reading, args, texel, lanes);                                                                     \
        else                                                                                                         \
            read_filtered(reader, args, texel, given, lanes);                                                        \
    }
PLAIN_READERS(X)
#undef X

enum {
    FLAT_ARGS = SAMPLE_ARGS,
    SHADOW_ARGS = FLAT_ARGS | 1 << IR_ARG_COMPARE,
    CUBE_SHADOW_ARGS = SHADOW_ARGS | 1 << IR_ARG_Z
};

// The common ways to read what was drawn, clamped and of one level: X(arguments, dimension, format, filter).
#define TARGET_READERS(X)                  \
    X(FLAT, 2D, RGBA8, POINT)              \
    X(FLAT, 2D, RGBA8, BILINEAR)           \
    X(FLAT, 2D, RGBA8_SRGB, POINT)         \
    X(FLAT, 2D, RGBA8_SRGB, BILINEAR)      \
    X(FLAT, 2D, RGBA16F, POINT)            \
    X(FLAT, 2D, RGBA16F, BILINEAR)         \
    X(FLAT, 2D, RGB10A2, POINT)            \
    X(FLAT, 2D, RGB10A2, BILINEAR)         \
    X(FLAT, 2D, DEPTH_STENCIL, POINT)      \
    X(FLAT, 2D, DEPTH_STENCIL, BILINEAR)   \
    X(SHADOW, 2D, DEPTH_STENCIL, BILINEAR) \
    X(CUBE_SHADOW, CUBE, DEPTH_STENCIL, BILINEAR)

#define X(use, dimension, format, filter)                                                       \
    READER(read_##use##_##format##_##filter) {                                                  \
        const BoundTexture *bound = (const BoundTexture *)reader;                               \
        Reading reading = {bound->texture,                                                      \
                           IR_SAMPLE_LOD,                                                       \
                           IR_TEXTURE_##dimension,                                              \
                           FORMAT_##format,                                                     \
                           {FILTER_##filter, {WRAP_CLAMP, WRAP_CLAMP}, bound->sampler.compare}, \
                           use##_ARGS,                                                          \
                           .has_one_level = true};                                              \
        if ((given & ~(1u << IR_ARG_LEVEL)) == use##_ARGS)                                      \
            sample(reading, args, texel, lanes);                                                \
        else                                                                                    \
            read_filtered(reader, args, texel, given, lanes);                                   \
    }
TARGET_READERS(X)
#undef X

// It has no `read` if the texture is not read in one of those ways.
static TextureReader target_reader(const DeviceTexture *texture, const Sampler *sampler) {
    bool is_clamped = texture->border || (sampler->wrap[0] == WRAP_CLAMP && sampler->wrap[1] == WRAP_CLAMP);
    if (texture->levels > 1 || !is_clamped || sampler->anisotropy > 1) return (TextureReader){0};
    bool compares = sampler->compare != COMPARE_ALWAYS;
#define X(use, shape, stored, mode)                                                         \
    if (texture->dimension == IR_TEXTURE_##shape && texture->format == FORMAT_##stored &&   \
        sampler->filter == FILTER_##mode &&                                                 \
        (FORMAT_##stored != FORMAT_DEPTH_STENCIL || compares == (use##_ARGS != FLAT_ARGS))) \
        return (TextureReader){read_##use##_##stored##_##mode};
    TARGET_READERS(X)
#undef X
    return (TextureReader){0};
}

static TextureReader plain_reader(IrAccessKind wanted, PixelFormat stored, const Sampler *sampler) {
#define X(kind, format, mode, edge)                                                             \
    if (wanted == IR_##kind && stored == FORMAT_##format && sampler->filter == FILTER_##mode && \
        sampler->wrap[0] == WRAP_##edge && sampler->wrap[1] == WRAP_##edge)                     \
        return (TextureReader){read_##kind##_##format##_##mode##_##edge};
    PLAIN_READERS(X)
#undef X
    return (TextureReader){read_filtered};
}

void choose_reader(BoundTexture *bound) {
    const DeviceTexture *texture = bound->texture;
    IrAccessKind kind = bound->access->kind;
    if (!texture)
        bound->reader.read = read_zeros;
    else if (kind == IR_FETCH || kind == IR_SIZE || kind == IR_QUERY_LOD)
        bound->reader.read = read_unfiltered;
    else if (kind != IR_GATHER && !texture->is_one_color && target_reader(texture, &bound->sampler).read)
        bound->reader = target_reader(texture, &bound->sampler);
    else if (kind == IR_GATHER || (texture->dimension != IR_TEXTURE_2D && !texture->is_one_color))
        bound->reader.read = read_filtered;
    else if (texture->is_one_color)
        bound->reader.read = read_only_color;
    else if (bound->sampler.anisotropy > 1 && kind != IR_SAMPLE_LOD)
        bound->reader.read = read_anisotropic;
    else
        bound->reader = plain_reader(kind, texture->format, &bound->sampler);
}
