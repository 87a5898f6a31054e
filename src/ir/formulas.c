// sin, exp2 and the other formulas of ops.def, as plain arithmetic.
// The polynomials are minimax fits, good to about one unit in the last place over their reduced ranges.
#include "ir/formulas.h"

#include "ir/rewrite.h"

#include <float.h>
#include <math.h>

typedef uint32_t Value;

#define REAL(value) m->constant(m, IR_F32, (Word){.f = (value)})
#define WHOLE(value) m->constant(m, IR_I32, (Word){.u = (value)})
#define OP1(op, a) m->apply(m, IR_##op, a, 0, 0)
#define OP2(op, a, b) m->apply(m, IR_##op, a, b, 0)
#define OP3(op, a, b, c) m->apply(m, IR_##op, a, b, c)

// Adding this rounds a float to a whole number, which is then its low bits.
static const float rounder = 0x1.8p23f;

static Value polynomial(IrArithmetic *m, Value x, const float *coefficients, size_t count) {
    Value sum = REAL(coefficients[count - 1]);
    for (size_t i = count - 1; i-- > 0;)
        sum = OP3(FMA, sum, x, REAL(coefficients[i]));
    return sum;
}

static Value clamp_keeping_nan(IrArithmetic *m, Value x, float low, float high) {
    x = OP3(SELECT, OP2(FLT, x, REAL(low)), REAL(low), x);
    return OP3(SELECT, OP2(FLT, REAL(high), x), REAL(high), x);
}

static Value power_of_two(IrArithmetic *m, Value x) {
    static const float terms[] = {1, 0.693151363f, 0.240164153f, 0.0558004471f, 0.00901668762f, 0.00186718286f};
    x = clamp_keeping_nan(m, x, -127, 128);
    Value whole = OP1(FLOOR, x);
    Value scale = OP1(AS_FLOAT, OP2(SHL, OP1(AS_INT, OP2(FADD, whole, REAL(rounder + 127))), WHOLE(23)));
    return OP2(FMUL, polynomial(m, OP2(FSUB, x, whole), terms, COUNT_OF(terms)), scale);
}

// Denormals count as zero, as on a GPU.
static Value logarithm(IrArithmetic *m, Value x) {
    static const float terms[] = {1.44269496f,  -0.721352788f, 0.480923242f, -0.360239636f,
                                  0.287098697f, -0.248876913f, 0.234042417f, -0.145811591f};
    const uint32_t root_of_half = 0x3F3504F3;
    Value bits = OP1(AS_INT, x);
    Value exponent = OP2(SSHR, OP2(ISUB, bits, WHOLE(root_of_half)), WHOLE(23));
    Value excess = OP2(FSUB, OP1(AS_FLOAT, OP2(ISUB, bits, OP2(SHL, exponent, WHOLE(23)))), REAL(1));
    Value series = polynomial(m, excess, terms, COUNT_OF(terms));
    Value result = OP3(FMA, series, excess, OP1(S_TO_F, exponent));
    result = OP3(SELECT, OP2(FLT, x, REAL(INFINITY)), result, x);
    result = OP3(SELECT, OP2(FLT, x, REAL(FLT_MIN)), REAL(-INFINITY), result);
    return OP3(SELECT, OP2(FLE, x, REAL(-FLT_MIN)), REAL(NAN), result);
}

// Takes off the nearest whole number of half turns, whose parity is the sign.
static Value sine(IrArithmetic *m, Value x, bool quarter_turn_ahead) {
    static const float terms[] = {-0.166666571f, 0.00833301729f, -0.000198066151f, 2.60005455e-06f};
    const float pi_high = 3.14159274f, pi_low = -8.74227766e-8f, per_pi = 0.318309886f;
    Value rounded = quarter_turn_ahead ? OP2(FADD, OP3(FMA, x, REAL(per_pi), REAL(0.5f)), REAL(rounder))
                                       : OP3(FMA, x, REAL(per_pi), REAL(rounder));
    Value half_turns = OP2(FSUB, rounded, REAL(rounder));
    if (quarter_turn_ahead) half_turns = OP2(FSUB, half_turns, REAL(0.5f));
    Value rest = OP3(FMA, half_turns, REAL(-pi_high), x);
    rest = OP3(FMA, half_turns, REAL(-pi_low), rest);
    Value square = OP2(FMUL, rest, rest);
    Value series = polynomial(m, square, terms, COUNT_OF(terms));
    Value result = clamp_keeping_nan(m, OP3(FMA, series, OP2(FMUL, square, rest), rest), -1, 1);
    Value sign = OP2(SHL, OP1(AS_INT, rounded), WHOLE(31));
    return OP1(AS_FLOAT, OP2(IXOR, OP1(AS_INT, result), sign));
}

// Direct3D rounds toward zero here, so nothing finite becomes infinite.
static Value to_half(IrArithmetic *m, Value x) {
    Value size = OP1(FABS, x);
    Value normal = OP2(USHR, OP2(ISUB, OP1(AS_INT, OP2(FMIN, size, REAL(65504))), WHOLE(112u << 23)), WHOLE(13));
    Value denormal = OP1(F_TO_U, OP2(FMUL, size, REAL(0x1p24f)));
    Value half = OP3(SELECT, OP2(FLT, size, REAL(0x1p-14f)), denormal, normal);
    half = OP3(SELECT, OP2(FEQ, size, REAL(INFINITY)), WHOLE(0x7C00), half);
    half = OP2(IOR, half, OP2(IAND, OP2(USHR, OP1(AS_INT, x), WHOLE(16)), WHOLE(0x8000)));
    return OP3(SELECT, OP2(FNE, x, x), WHOLE(0x7FFF), half);
}

static Value from_half(IrArithmetic *m, Value half) {
    Value size = OP2(IAND, half, WHOLE(0x7FFF)), shifted = OP2(SHL, size, WHOLE(13));
    Value denormal = OP1(AS_INT, OP2(FMUL, OP1(S_TO_F, size), REAL(0x1p-24f)));
    Value bits = OP3(SELECT, OP2(ULT, size, WHOLE(0x400)), denormal, OP2(IADD, shifted, WHOLE(112u << 23)));
    bits = OP3(SELECT, OP2(ULT, size, WHOLE(0x7C00)), bits, OP2(IOR, shifted, WHOLE(0x7F800000)));
    return OP1(AS_FLOAT, OP2(IOR, bits, OP2(SHL, OP2(IAND, half, WHOLE(0x8000)), WHOLE(16))));
}

// `sign` is all ones to negate, or zero.
static Value negate_by(IrArithmetic *m, Value x, Value sign) {
    return OP2(ISUB, OP2(IXOR, x, sign), sign);
}

// Direct3D divides only magnitudes.
static Value signed_division(IrArithmetic *m, Value a, Value b, bool remainder) {
    Value a_sign = OP2(SSHR, a, WHOLE(31)), b_sign = OP2(SSHR, b, WHOLE(31));
    a = negate_by(m, a, a_sign);
    b = negate_by(m, b, b_sign);
    if (remainder) return negate_by(m, OP2(UREM, a, b), a_sign);
    Value quotient = OP2(UDIV, a, b);
    return negate_by(m, quotient, OP2(IXOR, a_sign, b_sign));
}

static Value reverse_bits(IrArithmetic *m, Value x) {
    for (uint32_t shift = 16, mask = 0xFFFF; shift; shift /= 2, mask ^= mask << shift) {
        Value raised = OP2(SHL, OP2(IAND, x, WHOLE(mask)), WHOLE(shift));
        x = OP2(IOR, raised, OP2(IAND, OP2(USHR, x, WHOLE(shift)), WHOLE(mask)));
    }
    return x;
}

uint32_t ir_formula(IrArithmetic *m, IrOp op, uint32_t a, uint32_t b) {
    switch (op) {
    case IR_RSQRT: return OP2(FDIV, REAL(1), OP1(SQRT, a));
    case IR_EXP2: return power_of_two(m, a);
    case IR_LOG2: return logarithm(m, a);
    case IR_SIN: return sine(m, a, false);
    case IR_COS: return sine(m, a, true);
    case IR_F32_TO_F16: return to_half(m, a);
    case IR_F16_TO_F32: return from_half(m, a);
    case IR_SDIV: return signed_division(m, a, b, false);
    case IR_SREM: return signed_division(m, a, b, true);
    default: return reverse_bits(m, a);
    }
}

typedef struct Counter {
    IrArithmetic arithmetic;
    size_t count;
} Counter;

static Value skip_constant(IrArithmetic *self, IrType type, Word word) {
    (void)self, (void)type, (void)word;
    return 0;
}

static Value count_operation(IrArithmetic *self, IrOp op, Value a, Value b, Value c) {
    (void)op, (void)a, (void)b, (void)c;
    ((Counter *)self)->count++;
    return 0;
}

size_t ir_count_expanded(const IrProgram *program) {
    Counter counter = {{skip_constant, count_operation}};
    for (IrValue value = 1; value < program->insts.count; value++) {
        IrOp op = ir_inst(program, value)->op;
        if (ir_op_info(op)->traits == IR_FORMULA)
            ir_formula(&counter.arithmetic, op, 0, 0);
        else
            counter.count += op != IR_CONST && op != IR_NOP;
    }
    return counter.count;
}

typedef struct Writer {
    IrArithmetic arithmetic;
    IrBuilder *builder;
} Writer;

static Value write_constant(IrArithmetic *self, IrType type, Word word) {
    return ir_constant(((Writer *)self)->builder, type, word);
}

static Value write_operation(IrArithmetic *self, IrOp op, Value a, Value b, Value c) {
    return ir_op3(((Writer *)self)->builder, op, a, b, c);
}

IrProgram *ir_expand_formulas(Arena *arena, const IrProgram *program) {
    Arena *scratch = arena_create(arena);
    IrRewrite rewrite = ir_rewrite_begin(arena, scratch, program);
    Writer writer = {{write_constant, write_operation}, rewrite.builder};
    for (IrValue value = 1; value < program->insts.count; value++) {
        const IrInst *inst = ir_inst(program, value);
        if (ir_op_info(inst->op)->traits != IR_FORMULA) {
            ir_rewrite_copy(&rewrite, value);
            continue;
        }
        IrValue args[IR_MOST_ARGS] = {0};
        ir_rewrite_args(&rewrite, inst, args);
        ir_set_origin(rewrite.builder, inst->origin);
        rewrite.renamed[value] = ir_formula(&writer.arithmetic, inst->op, args[0], args[1]);
    }
    IrProgram *expanded = ir_program(rewrite.builder);
    arena_destroy(scratch);
    return expanded;
}
