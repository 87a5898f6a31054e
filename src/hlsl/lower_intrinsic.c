// The intrinsics that mix components or have outputs.
#include "hlsl/lower.h"

// The words of `b` lie `stride` apart.
static IrValue dot_product(Lowering *l, Scalar scalar, const IrValue *a, const IrValue *b, uint32_t stride,
                           uint32_t count) {
    IrValue sum = word_binary(l, '*', scalar, a[0], b[0]);
    for (uint32_t i = 1; i < count; i++)
        sum = word_multiply_add(l, scalar, a[i], b[i * stride], sum);
    return sum;
}

static IrValue dot(Lowering *l, Value a, Value b) {
    return dot_product(l, a.type->scalar, a.words, b.words, 1, a.type->words);
}

static IrValue length(Lowering *l, Value a) {
    return a.type->words == 1 ? op1(l, IR_FABS, a.words[0]) : op1(l, IR_SQRT, dot(l, a, a));
}

static IrValue distance(Lowering *l, Value a, Value b) {
    Value difference = value_new(l, a.type);
    for (uint32_t i = 0; i < a.type->words; i++)
        difference.words[i] = op2(l, IR_FSUB, a.words[i], b.words[i]);
    return length(l, difference);
}

static void multiply(Lowering *l, Value a, Value b, IrValue *result) {
    uint32_t inner = a.type->columns, columns = b.type->kind == TYPE_MATRIX ? b.type->columns : 1;
    for (uint32_t row = 0; row < a.type->rows; row++)
        for (uint32_t column = 0; column < columns; column++)
            result[row * columns + column] =
                dot_product(l, a.type->scalar, a.words + row * inner, b.words + column, columns, inner);
}

// Of the rows from `row` down and the columns whose bits are set, expanded along the first of those rows.
static IrValue minor(Lowering *l, Value matrix, uint32_t row, unsigned columns) {
    uint32_t side = matrix.type->columns;
    IrValue sum = 0;
    for (uint32_t column = 0, term = 0; column < side; column++) {
        if (!(columns >> column & 1)) continue;
        IrValue entry = matrix.words[row * side + column];
        if (row + 1 == side) return entry;
        IrValue rest = minor(l, matrix, row + 1, columns & ~(1u << column));
        if (term++ % 2) entry = op1(l, IR_FNEG, entry);
        sum = sum ? op3(l, IR_FMA, entry, rest, sum) : op2(l, IR_FMUL, entry, rest);
    }
    return sum;
}

static void cross(Lowering *l, const IrValue *a, const IrValue *b, IrValue *result) {
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3, last = (i + 2) % 3;
        result[i] = op3(l, IR_FMA, a[next], b[last], op1(l, IR_FNEG, op2(l, IR_FMUL, a[last], b[next])));
    }
}

static void scale(Lowering *l, Value a, IrValue factor, IrValue *result) {
    for (uint32_t i = 0; i < a.type->words; i++)
        result[i] = op2(l, IR_FMUL, a.words[i], factor);
}

static void reflect(Lowering *l, Value incident, Value normal, IrValue *result) {
    IrValue factor = op2(l, IR_FMUL, dot(l, incident, normal), real(l, -2));
    for (uint32_t i = 0; i < incident.type->words; i++)
        result[i] = op3(l, IR_FMA, normal.words[i], factor, incident.words[i]);
}

static void refract(Lowering *l, Value incident, Value normal, IrValue ratio, IrValue *result) {
    IrValue cosine = dot(l, incident, normal), one = real(l, 1);
    IrValue sine_squared = op3(l, IR_FMA, op1(l, IR_FNEG, cosine), cosine, one);
    IrValue k = op3(l, IR_FMA, op1(l, IR_FNEG, op2(l, IR_FMUL, ratio, ratio)), sine_squared, one);
    IrValue factor = op1(l, IR_FNEG, op3(l, IR_FMA, ratio, cosine, op1(l, IR_SQRT, k)));
    IrValue passes = op2(l, IR_FLE, real(l, 0), k);
    for (uint32_t i = 0; i < incident.type->words; i++) {
        IrValue bent = op3(l, IR_FMA, normal.words[i], factor, op2(l, IR_FMUL, ratio, incident.words[i]));
        result[i] = op3(l, IR_SELECT, passes, bent, real(l, 0));
    }
}

static void lit(Lowering *l, IrValue diffuse, IrValue specular, IrValue shininess, IrValue *result) {
    IrValue zero = real(l, 0), is_lit = op2(l, IR_FLE, zero, diffuse);
    is_lit = op2(l, IR_AND, is_lit, op2(l, IR_FLE, zero, specular));
    result[0] = result[3] = real(l, 1);
    result[1] = op2(l, IR_FMAX, diffuse, zero);
    result[2] = op3(l, IR_SELECT, is_lit, lower_power(l, specular, shininess), zero);
}

static IrValue fold(Lowering *l, IrOp op, Value value) {
    IrValue result = value.words[0];
    for (uint32_t i = 1; i < value.type->words; i++)
        result = op2(l, op, result, value.words[i]);
    return result;
}

static void clip(Lowering *l, Value value) {
    Value is_negative = value_new(l, type_with_scalar(value.type, SCALAR_BOOL));
    for (uint32_t i = 0; i < value.type->words; i++)
        is_negative.words[i] = op2(l, IR_FLT, value.words[i], real(l, 0));
    mark_value(l, l->span, STR("clip"), value);
    lower_needs_neighbours(l, "clip");
    ir_discard(l->builder, fold(l, IR_OR, is_negative));
}

static Value each(Lowering *l, IrOp op, Value value) {
    Value result = value_new(l, value.type);
    for (uint32_t i = 0; i < value.type->words; i++)
        result.words[i] = op1(l, op, value.words[i]);
    return result;
}

static void split_fraction(Lowering *l, const Expr *call, Value value, IrValue *result) {
    Value whole = each(l, IR_TRUNC, value);
    for (uint32_t i = 0; i < value.type->words; i++)
        result[i] = op2(l, IR_FSUB, value.words[i], whole.words[i]);
    lower_write(l, call->operands[1], whole);
}

// The mantissa lies between 0.5 and 1, with the value's sign.
static void split_exponent(Lowering *l, const Expr *call, Value value, IrValue *result) {
    Value exponent = value_new(l, value.type);
    for (uint32_t i = 0; i < value.type->words; i++) {
        IrValue bits = op1(l, IR_AS_INT, value.words[i]), zero = real(l, 0),
                is_zero = op2(l, IR_FEQ, value.words[i], zero);
        IrValue biased = op2(l, IR_IAND, op2(l, IR_USHR, bits, integer(l, 23)), integer(l, 0xFF));
        exponent.words[i] =
            op3(l, IR_SELECT, is_zero, zero, op1(l, IR_S_TO_F, op2(l, IR_ISUB, biased, integer(l, 126))));
        IrValue mantissa = op2(l, IR_IOR, op2(l, IR_IAND, bits, integer(l, 0x807FFFFF)), integer(l, 0x3F000000));
        result[i] = op3(l, IR_SELECT, is_zero, zero, op1(l, IR_AS_FLOAT, mantissa));
    }
    lower_write(l, call->operands[1], exponent);
}

static void split_double(Lowering *l, const Expr *call, Value value) {
    Value low = value_new(l, type_with_scalar(value.type, SCALAR_UINT)), high = value_new(l, low.type);
    for (uint32_t i = 0; i < value.type->words; i++) {
        Halves halves = double_halves(l, value.words[i]);
        low.words[i] = halves.low;
        high.words[i] = halves.high;
    }
    lower_write(l, call->operands[1], low);
    lower_write(l, call->operands[2], high);
}

static void color_to_bytes(Lowering *l, const IrValue *color, IrValue *result) {
    static const int order[] = {2, 1, 0, 3};
    for (int i = 0; i < 4; i++)
        result[i] = op1(l, IR_F_TO_S, op2(l, IR_FMUL, color[order[i]], real(l, 255.001953f)));
}

static void distance_vector(Lowering *l, const IrValue *a, const IrValue *b, IrValue *result) {
    result[0] = real(l, 1);
    result[1] = op2(l, IR_FMUL, a[1], b[1]);
    result[2] = a[2];
    result[3] = b[3];
}

static void transpose(Value matrix, IrValue *result) {
    uint32_t rows = matrix.type->rows, columns = matrix.type->columns;
    for (uint32_t i = 0; i < rows * columns; i++)
        result[i % columns * rows + i / columns] = matrix.words[i];
}

static void face_forward(Lowering *l, const Value *args, IrValue *result) {
    IrValue faces = op2(l, IR_FLT, dot(l, args[1], args[2]), real(l, 0));
    scale(l, args[0], op3(l, IR_SELECT, faces, real(l, 1), real(l, -1)), result);
}

static IrValue sample_count(Lowering *l) {
    if (!l->sample_count_uniform)
        l->sample_count_uniform =
            1 + ir_add_uniform(l->builder, (IrUniform){STR(HLSL_SAMPLE_COUNT_UNIFORM), IR_SCALAR_UINT, 1, 1, 1,
                                                       .origin = l->origin});
    IrValue count = ir_uniform(l->builder, l->sample_count_uniform - 1, integer(l, 0));
    return op3(l, IR_SELECT, op2(l, IR_IEQ, count, integer(l, 0)), integer(l, 1), count);
}

static void lower_whole(Lowering *l, const Expr *call, const Value *args, IrValue *result) {
    Value a = args[0], b = args[1];
    switch (call->intrinsic->id) {
    case INTRINSIC_ALL: result[0] = fold(l, IR_AND, a); break;
    case INTRINSIC_ANY: result[0] = fold(l, IR_OR, a); break;
    case INTRINSIC_CLIP: clip(l, a); break;
    case INTRINSIC_COLOR_TO_BYTES: color_to_bytes(l, a.words, result); break;
    case INTRINSIC_CROSS: cross(l, a.words, b.words, result); break;
    case INTRINSIC_DETERMINANT: result[0] = minor(l, a, 0, UINT32_MAX); break;
    case INTRINSIC_DISTANCE: result[0] = distance(l, a, b); break;
    case INTRINSIC_DOT: result[0] = dot(l, a, b); break;
    case INTRINSIC_DST: distance_vector(l, a.words, b.words, result); break;
    case INTRINSIC_FACEFORWARD: face_forward(l, args, result); break;
    case INTRINSIC_FREXP: split_exponent(l, call, a, result); break;
    case INTRINSIC_LENGTH: result[0] = length(l, a); break;
    case INTRINSIC_LIT: lit(l, a.words[0], b.words[0], args[2].words[0], result); break;
    case INTRINSIC_MODF: split_fraction(l, call, a, result); break;
    case INTRINSIC_MUL: multiply(l, a, b, result); break;
    case INTRINSIC_NOISE:
        lower_report(l, DIAG_WRONG_STAGE, call->span,
                     "HLSL's own noise() works in no stage that Unity has; write or include a function for it");
        break;
    case INTRINSIC_NORMALIZE: scale(l, a, op1(l, IR_RSQRT, dot(l, a, a)), result); break;
    case INTRINSIC_REFLECT: reflect(l, a, b, result); break;
    case INTRINSIC_REFRACT: refract(l, a, b, args[2].words[0], result); break;
    case INTRINSIC_SINCOS:
        lower_write(l, call->operands[1], each(l, IR_SIN, a));
        lower_write(l, call->operands[2], each(l, IR_COS, a));
        break;
    case INTRINSIC_SPLIT_DOUBLE: split_double(l, call, a); break;
    case INTRINSIC_TRANSPOSE: transpose(a, result); break;
    case INTRINSIC_SAMPLE_COUNT: result[0] = sample_count(l); break;
    default:
        if (call->intrinsic->id < INTRINSIC_ABORT)
            lower_barrier(l, call);
        else
            lower_report(l, DIAG_UNSUPPORTED, call->span, "Penumbra cannot compile '%s' yet", call->intrinsic->name);
    }
}

Value lower_intrinsic(Lowering *l, const Expr *call) {
    Value args[3], result = value_new(l, call->type);
    for (uint32_t i = 0; i < COUNT_OF(args); i++) {
        bool is_input = i < call->operand_count && call->intrinsic->signature[1 + i] != 'F';
        args[i] = is_input ? lower_value(l, call->operands[i]) : result;
    }
    lower_at(l, call->span);
    if (call->intrinsic->id >= INTRINSIC_ALL) {
        lower_whole(l, call, args, result.words);
        return result;
    }
    for (uint32_t i = 0; i < call->type->words; i++)
        result.words[i] = lower_component(l, call->intrinsic, args[0].type->scalar,
                                          (IrValue[]){args[0].words[i], args[1].words[i], args[2].words[i]});
    return result;
}
