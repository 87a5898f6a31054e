// The readers that kernels call: one for each kind of access, put together from the steps of reading.h.
#include "device/cpu/lanes/reading.h"

#define READER(name) \
    static void name(const TextureReader *reader, const Stream *args, Stream *texel, uint32_t given, uint32_t lanes)

INLINE Reading reading_of(const TextureReader *reader, const Stream *args, uint32_t given, uint32_t lanes) {
    const BoundTexture *bound = (const BoundTexture *)reader;
    return (Reading){
        bound->texture, bound->access->kind,      bound->texture->dimension,   bound->texture->format, bound->sampler,
        given,          bound->access->component, (lanes + LANES - 1) / LANES, (const Ints *)args};
}

INLINE Colors delivered(Stream *texel, size_t vector) {
    Colors colors;
    EACH_CHANNEL (c)
        colors.channel[c] = ((const Reals *)texel[c])[vector];
    return colors;
}

// Filtered reads

static void read_level(const Reading *reading, const Places *places, int level, Stream *texel) {
    Plan plan;
    plan_taps(reading, places, level, 0, &plan);
    filter_taps(reading, &plan, texel);
    if (reading->dimension != IR_TEXTURE_3D || reading->sampler.filter == FILTER_POINT) return;
    _Alignas(64) Stream next[4];
    plan_taps(reading, places, level, 1, &plan);
    filter_taps(reading, &plan, next);
    for (size_t vector = 0; vector < reading->vectors; vector++)
        deliver(texel, vector,
                mixed_colors(delivered(texel, vector), delivered(next, vector), plan.toward_next_slice[vector]));
}

INLINE Ints toward_next_level(const Places *places, size_t vector) {
    return places->levels[places->has_one_level ? 0 : vector] & 255;
}

static void mix_in_next_level(const Reading *reading, const Places *places, Stream *texel) {
    Ints any_weight = ints(0);
    for (size_t vector = 0; vector < reading->vectors; vector++)
        any_weight |= toward_next_level(places, vector);
    if (is_zero(any_weight)) return;
    _Alignas(64) Stream next[4];
    read_level(reading, places, 1, next);
    for (size_t vector = 0; vector < reading->vectors; vector++) {
        Ints weight = toward_next_level(places, vector);
        Colors first = delivered(texel, vector), both = mixed_colors(first, delivered(next, vector), weight);
        // A lane's result must not hang on whether its neighbours needed a second level.
        EACH_CHANNEL (c)
            both.channel[c] = pick_reals(ints_below(ints(0), weight), both.channel[c], first.channel[c]);
        deliver(texel, vector, both);
    }
}

READER(read_filtered) {
    Reading reading = reading_of(reader, args, given, lanes);
    if (reading.kind == IR_GATHER) reading.sampler.filter = FILTER_BILINEAR;
    Places places;
    find_places(&reading, &places);
    read_level(&reading, &places, 0, texel);
    if (reading.sampler.filter == FILTER_TRILINEAR) mix_in_next_level(&reading, &places, texel);
}

// Reads by whole numbers

INLINE Mask is_within(Ints index, Ints count) {
    return ints_below(index, count) & ints_below(ints(-1), index);
}

// Of the level, or the sample, that each lane names.
typedef struct Sizes {
    Ints axes[3], level;
    Mask exists;
} Sizes;

INLINE Sizes sizes_at(const Reading *reading, size_t vector) {
    const DeviceTexture *texture = reading->texture;
    Ints wanted = int_arg(reading, IR_ARG_LEVEL, vector);
    Mask exists = is_within(wanted, ints(texture->levels * texture->samples)); // one of them is 1
    Ints level = only(exists, wanted), shrinking = texture->samples > 1 ? ints(0) : level;
    Ints layers = reading->dimension == IR_TEXTURE_3D ? size_at(texture->layers, level)
                                                      : ints(texture->layers / (texture->border ? 6 : 1));
    return (Sizes){{size_at(texture->width, shrinking), size_at(texture->height, shrinking), layers}, level, exists};
}

READER(read_sizes) {
    Reading reading = reading_of(reader, args, given, lanes);
    for (size_t vector = 0; vector < reading.vectors; vector++) {
        Sizes sizes = sizes_at(&reading, vector);
        Colors result = {.channel[3] = (Reals)ints(reading.texture->levels * reading.texture->samples)};
        for (int i = 0; i < 3; i++)
            result.channel[i] = (Reals)only(sizes.exists, sizes.axes[i]);
        deliver(texel, vector, result);
    }
}

// Both return the lanes that name a texel. The others read one that exists.
INLINE Mask find_texels(const Reading *reading, size_t vector, Spilled *to) {
    const DeviceTexture *texture = reading->texture;
    Sizes sizes = sizes_at(reading, vector);
    Mask inside = sizes.exists;
    Ints index = ints(0);
    for (int axis = 2; axis >= 0; axis--) {
        unsigned arg = axis == 2 && reading->dimension != IR_TEXTURE_3D ? IR_ARG_LAYER : IR_ARG_X + axis;
        Ints at = (Ints)((Bits)int_arg(reading, arg, vector) + (Bits)int_arg(reading, IR_ARG_OFFSET + axis, vector));
        inside &= is_within(at, sizes.axes[axis]);
        index = only(inside, index * sizes.axes[axis] + only(inside, at));
    }
    to->vector = index + (texture->samples > 1 ? ints(0) : look_up(texture->level_starts, sizes.level));
    for (int lane = 0; lane < LANES && texture->samples > 1; lane++)
        if (!texture->split || texture->split[index[lane]])
            to->lanes[lane] += sizes.level[lane] * (int32_t)(texture->width * texture->height);
    return inside;
}

INLINE Mask find_flat_texels(const Reading *reading, size_t vector, Spilled *to) {
    Ints x = int_arg(reading, IR_ARG_X, vector), y = int_arg(reading, IR_ARG_Y, vector);
    Ints width = ints(reading->texture->width);
    Mask inside = is_within(x, width) & is_within(y, ints(reading->texture->height)) &
                  ints_equal(int_arg(reading, IR_ARG_LEVEL, vector), ints(0));
    to->vector = only(inside, (Ints)((Bits)y * (Bits)width + (Bits)x));
    return inside;
}

READER(read_fetched) {
    Reading reading = reading_of(reader, args, given, lanes);
    reading.sampler.filter = FILTER_POINT;
    bool is_flat = reading.dimension == IR_TEXTURE_2D && reading.texture->levels * reading.texture->samples == 1 &&
                   !(given & (1 << IR_ARG_LAYER | 7 << IR_ARG_OFFSET));
    Plan plan;
    plan.wrapping = 0;
    Mask inside[BATCH_VECTORS], all_inside = mask_of(ALL_LANES);
    for (size_t vector = 0; vector < reading.vectors; vector++) {
        Spilled *to = &plan.taps[vector].rows[0];
        inside[vector] = is_flat ? find_flat_texels(&reading, vector, to) : find_texels(&reading, vector, to);
        all_inside &= inside[vector];
    }
    filter_taps(&reading, &plan, texel);
    for (size_t vector = 0; vector < reading.vectors && lanes_of(all_inside) != ALL_LANES; vector++)
        EACH_CHANNEL (c)
            ((Ints *)texel[c])[vector] = only(inside[vector], ((Ints *)texel[c])[vector]);
}

// The others

READER(read_detail) {
    Reading reading = reading_of(reader, args, given, lanes);
    query_detail(&reading, texel);
}

READER(read_zeros) {
    (void)reader, (void)args, (void)given;
    for (uint32_t lane = 0; lane < lanes; lane += LANES)
        deliver(texel, lane / LANES, (Colors){0});
}

// Unity's default textures are of one colour, and many materials keep them.
READER(read_only_color) {
    Reading reading = reading_of(reader, args, given, lanes);
    if (has_arg(&reading, IR_ARG_COMPARE)) {
        read_filtered(reader, args, texel, given, lanes);
        return;
    }
    Colors color = unpack_colors(ints(reading.texture->words[0].i), reading.format);
    for (size_t vector = 0; vector < reading.vectors; vector++)
        deliver(texel, vector, color);
}

void choose_reader(BoundTexture *bound) {
    const DeviceTexture *texture = bound->texture;
    IrAccessKind kind = bound->access->kind;
    if (!texture)
        bound->reader.read = read_zeros;
    else if (kind == IR_FETCH)
        bound->reader.read = read_fetched;
    else if (kind == IR_SIZE)
        bound->reader.read = read_sizes;
    else if (kind == IR_QUERY_LOD)
        bound->reader.read = read_detail;
    else if (kind != IR_GATHER && texture->is_one_color)
        bound->reader.read = read_only_color;
    else if (kind != IR_GATHER && kind != IR_SAMPLE_LOD && texture->dimension == IR_TEXTURE_2D &&
             bound->sampler.anisotropy > 1)
        bound->reader.read = read_anisotropic;
    else
        bound->reader.read = read_filtered;
}
