// The intrinsics that work on each component alone, written from the IR's operations much as FXC writes them.
#include "hlsl/lower.h"

#include <float.h>
#include <math.h>

static const float pi = 3.14159265f, log2_of_e = 1.44269504f;

static IrValue times(Lowering *l, IrValue x, float factor) {
    return op2(l, IR_FMUL, x, real(l, factor));
}

static IrValue from_constant(Lowering *l, float minuend, IrValue x) {
    return op2(l, IR_FSUB, real(l, minuend), x);
}

static IrValue is_negative(Lowering *l, IrValue x) {
    return op2(l, IR_FLT, x, real(l, 0));
}

// The coefficient of the highest power comes first.
static IrValue polynomial(Lowering *l, IrValue x, const float *coefficients, size_t count) {
    IrValue sum = real(l, coefficients[0]);
    for (size_t i = 1; i < count; i++)
        sum = op3(l, IR_FMA, sum, x, real(l, coefficients[i]));
    return sum;
}

// Abramowitz and Stegun 4.4.45, which is what Direct3D programs compute.
static IrValue arc_cosine(Lowering *l, IrValue x) {
    static const float coefficients[] = {-0.0187293f, 0.0742610f, -0.2121144f, 1.5707288f};
    IrValue size = op1(l, IR_FABS, x);
    IrValue angle = op2(l, IR_FMUL, polynomial(l, size, coefficients, COUNT_OF(coefficients)),
                        op1(l, IR_SQRT, from_constant(l, 1, size)));
    return op3(l, IR_SELECT, is_negative(l, x), from_constant(l, pi, angle), angle);
}

// Abramowitz and Stegun 4.4.47, on the first octant. The origin has the angle 0.
static IrValue arc_tangent(Lowering *l, IrValue y, IrValue x) {
    static const float coefficients[] = {0.0208351f, -0.0851330f, 0.1801410f, -0.3302995f, 0.9998660f};
    IrValue height = op1(l, IR_FABS, y), width = op1(l, IR_FABS, x);
    IrValue larger = op2(l, IR_FMAX, op2(l, IR_FMAX, height, width), real(l, 0x1p-126f));
    IrValue ratio = op2(l, IR_FDIV, op2(l, IR_FMIN, height, width), larger);
    IrValue angle =
        op2(l, IR_FMUL, ratio, polynomial(l, op2(l, IR_FMUL, ratio, ratio), coefficients, COUNT_OF(coefficients)));
    angle = op3(l, IR_SELECT, op2(l, IR_FLT, width, height), from_constant(l, pi / 2, angle), angle);
    angle = op3(l, IR_SELECT, is_negative(l, x), from_constant(l, pi, angle), angle);
    return op3(l, IR_SELECT, is_negative(l, y), op1(l, IR_FNEG, angle), angle);
}

static IrValue exponential(Lowering *l, IrValue x, float scale) {
    return op1(l, IR_EXP2, times(l, x, scale * log2_of_e));
}

// (e^x + e^-x) / 2, or with the difference.
static IrValue hyperbolic(Lowering *l, IrValue x, IrOp sum_or_difference) {
    IrValue rising = exponential(l, x, 1);
    return times(l, op2(l, sum_or_difference, rising, exponential(l, x, -1)), 0.5f);
}

// As through the logarithm, a negative base gives NaN, and what would be a denormal gives zero.
static IrValue base_for_large_power(Lowering *l, IrValue base, float exponent) {
    IrValue below = op3(l, IR_SELECT, op2(l, IR_FLE, base, real(l, -FLT_MIN)), real(l, NAN), real(l, 0));
    IrValue least = op1(l, IR_EXP2, real(l, -126 / exponent));
    return op3(l, IR_SELECT, op2(l, IR_FLT, base, least), below, base);
}

// A whole exponent becomes products, which are faster than a logarithm. A negative base survives a small one.
IrValue lower_power(Lowering *l, IrValue base, IrValue exponent) {
    enum { LARGEST_SMALL = 16, LARGEST_MULTIPLIED = 128 };
    Word constant;
    if (!ir_is_constant(l->builder, exponent, &constant) || !(constant.f >= 0 && constant.f <= LARGEST_MULTIPLIED) ||
        constant.f != truncf(constant.f)) {
        // Direct3D leaves pow(0, 0) to the hardware, and in Unity's previews it is 1.
        base = op3(l, IR_SELECT, op2(l, IR_FEQ, exponent, real(l, 0)), real(l, 1), base);
        return op1(l, IR_EXP2, op2(l, IR_FMUL, op1(l, IR_LOG2, base), exponent));
    }
    if (constant.f > LARGEST_SMALL) base = base_for_large_power(l, base, constant.f);
    IrValue product = 0;
    for (unsigned bits = (unsigned)constant.f; bits; bits >>= 1) {
        if (bits & 1) product = product ? op2(l, IR_FMUL, product, base) : base;
        if (bits > 1) base = op2(l, IR_FMUL, base, base);
    }
    return product ? product : real(l, 1);
}

static IrValue extreme(Lowering *l, bool is_max, Scalar scalar, IrValue a, IrValue b) {
    if (!scalar_is_float(scalar)) return op3(l, IR_SELECT, word_binary(l, is_max ? '>' : '<', scalar, a, b), a, b);
    bool is_swapped = ir_is_constant(l->builder, a, NULL);
    return op2(l, is_max ? IR_FMAX : IR_FMIN, is_swapped ? b : a, is_swapped ? a : b);
}

static IrValue absolute(Lowering *l, Scalar scalar, IrValue x) {
    if (scalar_is_float(scalar)) return op1(l, IR_FABS, x);
    return scalar_class(scalar) == IR_SCALAR_UINT ? x : extreme(l, true, scalar, x, op2(l, IR_ISUB, integer(l, 0), x));
}

static IrValue sign(Lowering *l, Scalar scalar, IrValue x) {
    IrValue zero = word_zero(l, scalar);
    IrValue if_not_positive =
        op3(l, IR_SELECT, word_binary(l, '<', scalar, x, zero), integer(l, UINT32_MAX), integer(l, 0));
    return op3(l, IR_SELECT, word_binary(l, '>', scalar, x, zero), integer(l, 1), if_not_positive);
}

static IrValue smooth_step(Lowering *l, IrValue low, IrValue high, IrValue x) {
    IrValue distance = op2(l, IR_FSUB, x, low);
    IrValue t = op1(l, IR_SATURATE, word_binary(l, '/', SCALAR_FLOAT, distance, op2(l, IR_FSUB, high, low)));
    IrValue square = op2(l, IR_FMUL, t, t);
    return op2(l, IR_FMUL, square, op3(l, IR_FMA, t, real(l, -2), real(l, 3)));
}

// With no such bit, 31 - 32 gives the -1 that is wanted.
static IrValue highest_bit(Lowering *l, Scalar scalar, IrValue x) {
    if (scalar_class(scalar) == IR_SCALAR_INT) x = op2(l, IR_IXOR, x, op2(l, IR_SSHR, x, integer(l, 31)));
    return op2(l, IR_ISUB, integer(l, 31), op1(l, IR_LEADING_ZEROS, x));
}

static IrValue derivative(Lowering *l, const Intrinsic *intrinsic, IrOp op, IrValue x) {
    if (ir_is_constant(l->builder, x, NULL)) return real(l, 0);
    lower_needs_neighbours(l, intrinsic->name);
    return ir_derivative(l->builder, op, intrinsic->id == INTRINSIC_DDX_FINE || intrinsic->id == INTRINSIC_DDY_FINE, x);
}

static IrValue filter_width(Lowering *l, const Intrinsic *intrinsic, IrValue x) {
    IrValue across = op1(l, IR_FABS, derivative(l, intrinsic, IR_DDX, x));
    return op2(l, IR_FADD, across, op1(l, IR_FABS, derivative(l, intrinsic, IR_DDY, x)));
}

static IrValue tangent(Lowering *l, IrValue x) {
    IrValue sine = op1(l, IR_SIN, x);
    return op2(l, IR_FDIV, sine, op1(l, IR_COS, x));
}

static const IrOp single_ops[] = {
    [INTRINSIC_CEIL] = IR_CEIL,
    [INTRINSIC_COS] = IR_COS,
    [INTRINSIC_COUNTBITS] = IR_COUNT_BITS,
    [INTRINSIC_EXP2] = IR_EXP2,
    [INTRINSIC_F16TOF32] = IR_F16_TO_F32,
    [INTRINSIC_F32TOF16] = IR_F32_TO_F16,
    [INTRINSIC_FLOOR] = IR_FLOOR,
    [INTRINSIC_LOG2] = IR_LOG2,
    [INTRINSIC_REVERSEBITS] = IR_REVERSE_BITS,
    [INTRINSIC_ROUND] = IR_ROUND,
    [INTRINSIC_RSQRT] = IR_RSQRT,
    [INTRINSIC_SATURATE] = IR_SATURATE,
    [INTRINSIC_SIN] = IR_SIN,
    [INTRINSIC_SQRT] = IR_SQRT,
    [INTRINSIC_TRUNC] = IR_TRUNC,
};

IrValue lower_component(Lowering *l, const Intrinsic *intrinsic, Scalar scalar, const IrValue args[3]) {
    IrValue x = args[0], y = args[1], z = args[2];
    if (scalar == SCALAR_DOUBLE && intrinsic->id != INTRINSIC_SIGN) return double_intrinsic(l, intrinsic, args);
    switch (intrinsic->id) {
    case INTRINSIC_ASDOUBLE: return double_of_halves(l, (Halves){x, y});
    case INTRINSIC_ABS: return absolute(l, scalar, x);
    case INTRINSIC_ACOS: return arc_cosine(l, x);
    case INTRINSIC_ASFLOAT: return word_reinterpret(l, x, scalar, IR_F32);
    case INTRINSIC_ASIN: return from_constant(l, pi / 2, arc_cosine(l, x));
    case INTRINSIC_ASINT:
    case INTRINSIC_ASUINT: return word_reinterpret(l, x, scalar, IR_I32);
    case INTRINSIC_ATAN: return arc_tangent(l, x, real(l, 1));
    case INTRINSIC_ATAN2: return arc_tangent(l, x, y);
    case INTRINSIC_CLAMP: return extreme(l, false, scalar, extreme(l, true, scalar, x, y), z);
    case INTRINSIC_COSH: return hyperbolic(l, x, IR_FADD);
    case INTRINSIC_DDX:
    case INTRINSIC_DDX_COARSE:
    case INTRINSIC_DDX_FINE: return derivative(l, intrinsic, IR_DDX, x);
    case INTRINSIC_DDY:
    case INTRINSIC_DDY_COARSE:
    case INTRINSIC_DDY_FINE: return derivative(l, intrinsic, IR_DDY, x);
    case INTRINSIC_DEGREES: return times(l, x, 57.2957795f);
    case INTRINSIC_EXP: return exponential(l, x, 1);
    case INTRINSIC_FIRSTBITHIGH: return highest_bit(l, scalar, x);
    case INTRINSIC_FIRSTBITLOW:
        return highest_bit(l, SCALAR_UINT, op2(l, IR_IAND, x, op2(l, IR_ISUB, integer(l, 0), x)));
    case INTRINSIC_FMA:
    case INTRINSIC_MAD: return word_multiply_add(l, scalar, x, y, z);
    case INTRINSIC_FMOD: return word_binary(l, '%', scalar, x, y);
    case INTRINSIC_FRAC: return op2(l, IR_FSUB, x, op1(l, IR_FLOOR, x));
    case INTRINSIC_FWIDTH: return filter_width(l, intrinsic, x);
    case INTRINSIC_ISFINITE: return op2(l, IR_FLT, op1(l, IR_FABS, x), real(l, INFINITY));
    case INTRINSIC_ISINF: return op2(l, IR_FEQ, op1(l, IR_FABS, x), real(l, INFINITY));
    case INTRINSIC_ISNAN: return op2(l, IR_FNE, x, x);
    case INTRINSIC_LDEXP: return op2(l, IR_FMUL, x, op1(l, IR_EXP2, y));
    case INTRINSIC_LERP: return op3(l, IR_FMA, z, op2(l, IR_FSUB, y, x), x);
    case INTRINSIC_LOG: return times(l, op1(l, IR_LOG2, x), 0.693147181f);
    case INTRINSIC_LOG10: return times(l, op1(l, IR_LOG2, x), 0.301029996f);
    case INTRINSIC_MAX: return extreme(l, true, scalar, x, y);
    case INTRINSIC_MIN: return extreme(l, false, scalar, x, y);
    case INTRINSIC_POW: return lower_power(l, x, y);
    case INTRINSIC_RADIANS: return times(l, x, 0.0174532925f);
    case INTRINSIC_RCP: return op2(l, IR_FDIV, real(l, 1), x);
    case INTRINSIC_SIGN: return sign(l, scalar, x);
    case INTRINSIC_SINH: return hyperbolic(l, x, IR_FSUB);
    case INTRINSIC_SMOOTHSTEP: return smooth_step(l, x, y, z);
    case INTRINSIC_STEP: return word_convert(l, op2(l, IR_FLE, x, y), SCALAR_BOOL, SCALAR_FLOAT);
    case INTRINSIC_TAN: return tangent(l, x);
    case INTRINSIC_TANH:
        return from_constant(l, 1, op2(l, IR_FDIV, real(l, 2), op2(l, IR_FADD, exponential(l, x, 2), real(l, 1))));
    default: return op1(l, single_ops[intrinsic->id], x);
    }
}
