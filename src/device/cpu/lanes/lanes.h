// Vectors of LANES numbers, which the build sets to 4, 8 or 16. This is the one place that names an instruction set.
// Each four lanes are a 2x2 quad of pixels. Every function gives the same bits at every width.
#pragma once

#include "ir/ir.h"

#include <math.h>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

// With a sanitizer's checks in them, the inlined copies would take minutes to compile.
#ifdef __SANITIZE_ADDRESS__
#define INLINE static inline
#else
#define INLINE static inline __attribute__((always_inline))
#endif
#define EACH_LANE(lane) for (int lane = 0; (lane) < LANES; (lane)++) // NOLINT(bugprone-macro-parentheses): a name
#define UNROLLED _Pragma("GCC unroll 16")

// Gives what this folder shares between its files a name for each width.
#define AT_WIDTH(name) JOIN_WIDTH(name, LANES)
#define JOIN_WIDTH(name, lanes) PASTE_WIDTH(name, lanes)
#define PASTE_WIDTH(name, lanes) name##_##lanes

enum { QUADS = LANES / 4 };

#define VECTOR(Type, count) Type __attribute__((vector_size((count) * sizeof(Type)), may_alias, aligned(4)))
typedef VECTOR(float, LANES) Reals;
typedef VECTOR(int32_t, LANES) Ints;
typedef VECTOR(uint32_t, LANES) Bits;
typedef VECTOR(uint16_t, 2 * LANES) Halves;
typedef VECTOR(int32_t, 4) Four;
typedef VECTOR(float, 4) FourReals;
typedef VECTOR(uint64_t, 2) TwoPairs;

// FOR_QUADS lists `pattern(first lane)` for each quad. Masks combine with & | ~.
#if LANES == 16
#define FOR_QUADS(pattern, ...) \
    pattern(0, __VA_ARGS__), pattern(4, __VA_ARGS__), pattern(8, __VA_ARGS__), pattern(12, __VA_ARGS__)
typedef __mmask16 Mask;
#elif LANES == 8
#define FOR_QUADS(pattern, ...) pattern(0, __VA_ARGS__), pattern(4, __VA_ARGS__)
typedef Ints Mask;
#else
#define FOR_QUADS(pattern, ...) pattern(0, __VA_ARGS__)
typedef Ints Mask;
#endif

#define QUAD_PATTERN(first, a, b, c, d) (first) + (a), (first) + (b), (first) + (c), (first) + (d)
// Within each quad, lanes 0 to 3 of `x`, or from LANES on those of `y`.
#define MIX_QUADS(x, y, a, b, c, d) __builtin_shufflevector(x, y, FOR_QUADS(QUAD_PATTERN, a, b, c, d))
#define SPREAD(x, lane) MIX_QUADS(x, x, lane, lane, lane, lane)
#define LANE_NUMBERS ((Ints){FOR_QUADS(QUAD_PATTERN, 0, 1, 2, 3)})

INLINE Ints ints(int32_t value) {
    return (Ints){0} + value;
}

INLINE Reals reals(float value) {
    return (Reals)ints((Word){.f = value}.i);
}

INLINE Reals to_reals(Ints x) {
    return __builtin_convertvector(x, Reals);
}

// Only for values that an int32_t holds.
INLINE Ints truncated(Reals x) {
    return __builtin_convertvector(x, Ints);
}

INLINE Reals magnitude(Reals x) {
    return (Reals)((Ints)x & INT32_MAX);
}

#if LANES == 16

#define X86(operation) _mm512_##operation
typedef __m512i Native;

INLINE Mask below(Reals a, Reals b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}
INLINE Mask at_most(Reals a, Reals b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}
INLINE Mask ints_below(Ints a, Ints b) {
    return _mm512_cmplt_epi32_mask((Native)a, (Native)b);
}
INLINE Mask ints_equal(Ints a, Ints b) {
    return _mm512_cmpeq_epi32_mask((Native)a, (Native)b);
}
INLINE unsigned lanes_of(Mask mask) {
    return mask;
}
INLINE Mask mask_of(unsigned lanes) {
    return lanes;
}
INLINE Ints pick(Mask mask, Ints yes, Ints no) {
    return (Ints)_mm512_mask_blend_epi32(mask, (Native)no, (Native)yes);
}
INLINE Ints only(Mask mask, Ints x) {
    return (Ints)_mm512_maskz_mov_epi32(mask, (Native)x);
}
INLINE unsigned negative_lanes(Ints x) {
    return _mm512_movepi32_mask((Native)x);
}
INLINE Reals floored(Reals x) {
    return _mm512_roundscale_ps(x, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

INLINE Ints join_quads(const Four quads[QUADS]) {
    __m512i low = _mm512_inserti32x4(_mm512_castsi128_si512((__m128i)quads[0]), (__m128i)quads[1], 1);
    return (Ints)_mm512_inserti32x4(_mm512_inserti32x4(low, (__m128i)quads[2], 2), (__m128i)quads[3], 3);
}

#else

INLINE Mask below(Reals a, Reals b) {
    return a < b;
}
INLINE Mask at_most(Reals a, Reals b) {
    return a <= b;
}
INLINE Mask ints_below(Ints a, Ints b) {
    return a < b;
}
INLINE Mask ints_equal(Ints a, Ints b) {
    return a == b;
}
INLINE Ints only(Mask mask, Ints x) {
    return mask & x;
}
INLINE Mask mask_of(unsigned lanes) {
    return (ints(lanes) & (1 << LANE_NUMBERS)) == (1 << LANE_NUMBERS);
}

#endif
#if LANES == 8

#define X86(operation) _mm256_##operation
typedef __m256i Native;

INLINE unsigned lanes_of(Mask mask) {
    return _mm256_movemask_ps((__m256)mask);
}
INLINE unsigned negative_lanes(Ints x) {
    return lanes_of(x);
}
INLINE Ints pick(Mask mask, Ints yes, Ints no) {
    return (Ints)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)mask);
}
INLINE Reals floored(Reals x) {
    return _mm256_floor_ps(x);
}
INLINE Ints join_quads(const Four quads[QUADS]) {
    return (Ints)_mm256_set_m128i((__m128i)quads[1], (__m128i)quads[0]);
}

#elif LANES == 4

INLINE unsigned lanes_of(Mask mask) {
    return (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8);
}
INLINE unsigned negative_lanes(Ints x) {
    return lanes_of(x < 0);
}
INLINE Ints pick(Mask mask, Ints yes, Ints no) {
    return (yes & mask) | (no & ~mask);
}
INLINE Reals floored(Reals x) {
    return (Reals){floorf(x[0]), floorf(x[1]), floorf(x[2]), floorf(x[3])};
}
INLINE Ints join_quads(const Four quads[QUADS]) {
    return quads[0];
}

#endif

INLINE Reals pick_reals(Mask mask, Reals yes, Reals no) {
    return (Reals)pick(mask, (Ints)yes, (Ints)no);
}

// `least` and `most` give `b` if either is NaN. `nearest` rounds ties to even, and only what an int32_t holds.
#ifdef X86

INLINE Reals fused(Reals a, Reals b, Reals c) {
    return X86(fmadd_ps)(a, b, c);
}
INLINE Reals root(Reals x) {
    return X86(sqrt_ps)(x);
}
INLINE Reals least(Reals a, Reals b) {
    return X86(min_ps)(a, b);
}
INLINE Reals most(Reals a, Reals b) {
    return X86(max_ps)(a, b);
}
INLINE Ints nearest(Reals x) {
    return (Ints)X86(cvtps_epi32)(x);
}
INLINE Ints least_ints(Ints a, Ints b) {
    return (Ints)X86(min_epi32)((Native)a, (Native)b);
}
INLINE Ints most_ints(Ints a, Ints b) {
    return (Ints)X86(max_epi32)((Native)a, (Native)b);
}
INLINE Four least_four(Four a, Four b) {
    return (Four)_mm_min_epi32((__m128i)a, (__m128i)b);
}
INLINE Four most_four(Four a, Four b) {
    return (Four)_mm_max_epi32((__m128i)a, (__m128i)b);
}
INLINE Halves high_product(Halves a, Halves b) {
    return (Halves)X86(mulhi_epu16)((Native)a, (Native)b);
}

#else

INLINE Reals fused(Reals a, Reals b, Reals c) {
    EACH_LANE (i)
        a[i] = fmaf(a[i], b[i], c[i]);
    return a;
}

INLINE Reals root(Reals x) {
    return (Reals){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])};
}
INLINE Reals least(Reals a, Reals b) {
    return pick_reals(a < b, a, b);
}
INLINE Reals most(Reals a, Reals b) {
    return pick_reals(a > b, a, b);
}
INLINE Ints nearest(Reals x) {
    return truncated((Reals){rintf(x[0]), rintf(x[1]), rintf(x[2]), rintf(x[3])});
}
INLINE Ints least_ints(Ints a, Ints b) {
    return pick(a < b, a, b);
}
INLINE Ints most_ints(Ints a, Ints b) {
    return pick(a > b, a, b);
}
INLINE Four least_four(Four a, Four b) {
    return least_ints(a, b);
}
INLINE Four most_four(Four a, Four b) {
    return most_ints(a, b);
}

INLINE Halves high_product(Halves a, Halves b) {
    for (int i = 0; i < 2 * LANES; i++)
        a[i] = (uint32_t)a[i] * b[i] >> 16;
    return a;
}

#endif

enum { ALL_LANES = (1 << LANES) - 1 };

INLINE unsigned count_lanes(unsigned lanes) {
    return LANES == 4 ? 0x4332322132212110u >> 4 * lanes & 7 : (unsigned)__builtin_popcount(lanes);
}

INLINE Reals clamped(Reals x, float low, float high) {
    return least(most(x, reals(low)), reals(high));
}

INLINE Ints clamped_ints(Ints x, Ints low, Ints high) {
    return least_ints(most_ints(x, low), high);
}

// Without a comparison, which would take an instruction more.
INLINE Mask not_negative(Ints x) {
#if LANES == 16
    return ~ints_below(x, ints(0));
#else
    return ~(x >> 31);
#endif
}

INLINE bool is_zero(Ints x) {
    return lanes_of(ints_equal(x, ints(0))) == ALL_LANES;
}

// `nearest_or_far` takes any value, and for what is negative, past 2^30 or NaN gives one that is negative or past 2^30.
// `lowest_bytes` puts each lane's lowest byte in both of its halves, shifted by 0 or 8.
// `packed_bytes` makes 0 to 1 into 0 to 255, from a word's lowest byte up. It clamps NaN and all that is below 2^20.
#ifdef X86

INLINE Ints nearest_or_far(Reals x) {
    return nearest(x);
}

INLINE Halves lowest_bytes(Ints x, int shift) {
    Bits from = (Bits)(LANE_NUMBERS & 3) * 0x40004 << shift | 0x80008000u >> shift;
    return (Halves)X86(shuffle_epi8)((Native)x, (Native)from);
}

INLINE Ints packed_bytes(const Reals values[4]) {
    Native whole[4];
    UNROLLED
    for (int i = 0; i < 4; i++)
        whole[i] = (Native)nearest(values[i] * 255);
    Native by_value = X86(packus_epi16)(X86(packs_epi32)(whole[0], whole[1]), X86(packs_epi32)(whole[2], whole[3]));
    return (Ints)X86(shuffle_epi8)(by_value, (Native)((LANE_NUMBERS & 3) * 0x01010101 + 0x0C080400));
}

#else

INLINE Ints nearest_or_far(Reals x) {
    return nearest(clamped(x, -1, 0x1.8p30f));
}

INLINE Halves lowest_bytes(Ints x, int shift) {
    return (Halves)((Bits)(x & 255) * 0x10001 << shift);
}

INLINE Ints packed_bytes(const Reals values[4]) {
    Bits word = {0};
    UNROLLED
    for (int i = 0; i < 4; i++)
        word |= (Bits)nearest(clamped(values[i], 0, 1) * 255) << 8 * i;
    return (Ints)word;
}

#endif

INLINE Reals polynomial(Reals x, const float *terms, int count) {
    Reals sum = reals(terms[count - 1]);
    UNROLLED
    for (int i = count - 2; i >= 0; i--)
        sum = fused(sum, x, reals(terms[i]));
    return sum;
}

// To within 0.001, of what is not negative.
INLINE Reals rough_log2(Reals x) {
    static const float terms[] = {0, 1.42459f, -0.58921f, 0.16462f};
    return to_reals(((Ints)x >> 23) - 127) +
           polynomial(to_reals((Ints)x & 0x7FFFFF) * 0x1p-23f, terms, COUNT_OF(terms));
}

// `table` has 16 entries.
INLINE Ints look_up(const int32_t *table, Ints index) {
#if LANES == 16
    return (Ints)_mm512_permutexvar_epi32((Native)index, _mm512_loadu_si512(table));
#elif LANES == 8
    const Ints *halves = (const Ints *)table;
    return pick(index < 8, (Ints)_mm256_permutevar8x32_epi32((Native)halves[0], (Native)index),
                (Ints)_mm256_permutevar8x32_epi32((Native)halves[1], (Native)index));
#else
    return (Ints){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#endif
}

// One word for each quad, in all of its lanes.
INLINE Ints load_by_quad(const uint32_t *words) {
#if LANES == 16
    return (Ints)_mm512_permutexvar_epi32((Native)(LANE_NUMBERS >> 2),
                                          _mm512_castsi128_si512(_mm_loadu_si128((const void *)words)));
#elif LANES == 8
    return (Ints)_mm256_permutevar8x32_epi32(_mm256_castsi128_si256(_mm_loadl_epi64((const void *)words)),
                                             (Native)(LANE_NUMBERS >> 2));
#else
    return ints(words[0]);
#endif
}

// A vector's lanes in memory, from where scalar loads take them faster than instructions extract them.
typedef union Spilled {
    Ints vector;
    int32_t lanes[LANES];
    Four quads[QUADS];
} Spilled;

// Writes the chosen lanes one after another, and may write over a whole vector's room. Returns how many.
INLINE unsigned store_chosen(uint32_t *to, Ints x, Mask chosen) {
#if LANES == 16
    *(Ints *)to = (Ints)_mm512_maskz_compress_epi32(chosen, (Native)x);
    return __builtin_popcount(chosen);
#elif LANES == 8
    // For each choice of a quad's lanes, their numbers in two bits each.
    static const uint8_t orders[16] = {0, 0, 1, 4, 2, 8, 9, 36, 3, 12, 13, 52, 14, 56, 57, 228};
    unsigned lanes = lanes_of(chosen), early = count_lanes(lanes & 15);
    Ints order = ints(orders[lanes & 15] | orders[lanes >> 4] << 8) >> 2 * LANE_NUMBERS;
    Spilled packed = {(Ints)_mm256_permutevar_ps((__m256)x, (Native)order)};
    *(Four *)to = packed.quads[0];
    *(Four *)(to + early) = packed.quads[1];
    return count_lanes(lanes);
#else
    unsigned count = 0;
    for (unsigned lanes = lanes_of(chosen); lanes; lanes &= lanes - 1)
        to[count++] = x[__builtin_ctz(lanes)];
    return count;
#endif
}

// Swaps rows and columns within each quad: lane j of vector i with lane i of vector j.
INLINE void transpose(Ints v[4]) {
    Ints low01 = MIX_QUADS(v[0], v[1], 0, LANES, 1, LANES + 1),
         high01 = MIX_QUADS(v[0], v[1], 2, LANES + 2, 3, LANES + 3);
    Ints low23 = MIX_QUADS(v[2], v[3], 0, LANES, 1, LANES + 1),
         high23 = MIX_QUADS(v[2], v[3], 2, LANES + 2, 3, LANES + 3);
    v[0] = MIX_QUADS(low01, low23, 0, 1, LANES, LANES + 1);
    v[1] = MIX_QUADS(low01, low23, 2, 3, LANES + 2, LANES + 3);
    v[2] = MIX_QUADS(high01, high23, 0, 1, LANES, LANES + 1);
    v[3] = MIX_QUADS(high01, high23, 2, 3, LANES + 2, LANES + 3);
}

INLINE void spill(Spilled *to, Ints x) {
    to->vector = x;
    __asm__("" : "+m"(*to));
}

// Stores the four vectors' lane i as the four words at `to + i * stride`.
INLINE void store_rows(Word *to, size_t stride, Ints columns[4]) {
    transpose(columns);
    UNROLLED
    for (int i = 0; i < 4; i++) {
        Spilled rows = {columns[i]};
        UNROLLED
        for (int quad = 0; quad < QUADS; quad++)
            *(Four *)(to + (4 * quad + i) * stride) = rows.quads[quad];
    }
}
