// No rule here changes a bit of any result, so x + 0 and x * 0 stay: -0 and infinity would tell.
#include "ir/simplify.h"

#include <math.h>

typedef struct Known {
    IrValue value;
    uint32_t bucket, older; // the entry before it in that bucket, plus one
} Known;

struct IrSimplifier {
    Arena *arena;
    IrBuilder *builder;
    const IrProgram *program;
    LIST(Known) known;
    uint32_t *newest; // by bucket: an entry of `known`, plus one
    uint32_t bucket_mask;
};

IrSimplifier *ir_simplifier_create(Arena *arena, IrBuilder *builder, size_t expected_count) {
    uint32_t buckets = 1024;
    while (buckets < expected_count / 2)
        buckets *= 2;
    IrSimplifier *simplifier = NEW(arena, IrSimplifier);
    *simplifier = (IrSimplifier){.arena = arena,
                                 .builder = builder,
                                 .program = ir_program(builder),
                                 .newest = NEW_ARRAY(arena, uint32_t, buckets),
                                 .bucket_mask = buckets - 1};
    return simplifier;
}

void ir_simplifier_forget(IrSimplifier *simplifier, IrValue first) {
    for (; simplifier->known.count && LAST(simplifier->known).value >= first; simplifier->known.count--)
        simplifier->newest[LAST(simplifier->known).bucket] = LAST(simplifier->known).older;
}

static IrValue share(IrSimplifier *simplifier, IrOp op, IrType type, uint32_t imm, const IrValue *args,
                     unsigned count) {
    uint64_t hash = op + ((uint64_t)imm << 8);
    for (unsigned i = 0; i < count; i++)
        hash = (hash + args[i]) * 0x9E3779B97F4A7C15u;
    uint32_t bucket = hash >> 32 & simplifier->bucket_mask;
    for (uint32_t at = simplifier->newest[bucket]; at; at = simplifier->known.items[at - 1].older) {
        IrValue value = simplifier->known.items[at - 1].value;
        const IrInst *inst = ir_inst(simplifier->program, value);
        if (inst->op == op && inst->type == type && inst->imm == imm &&
            memcmp(&simplifier->program->args.items[inst->first_arg], args, count * sizeof *args) == 0)
            return value;
    }
    IrValue value = ir_emit(simplifier->builder, op, type, imm, args, count);
    PUSH(simplifier->arena, simplifier->known, (Known){value, bucket, simplifier->newest[bucket]});
    simplifier->newest[bucket] = simplifier->known.count;
    return value;
}

static bool is_word(const IrSimplifier *simplifier, IrValue value, Word expected) {
    Word word;
    return ir_is_constant(simplifier->builder, value, &word) && word.u == expected.u;
}

// The operand of `value` if that is an `op`.
static IrValue operand_of(const IrSimplifier *simplifier, IrValue value, IrOp op) {
    const IrInst *inst = ir_inst(simplifier->program, value);
    return inst->op == op ? ir_arg(simplifier->program, inst, 0) : 0;
}

#define IS_REAL(value, expected) is_word(simplifier, value, (Word){.f = (expected)})
#define IS_WHOLE(value, expected) is_word(simplifier, value, (Word){.u = (expected)})
#define OP2(op, a, b) ir_simplified_op(simplifier, IR_##op, a, b, 0)

static IrValue simpler_select(IrSimplifier *simplifier, IrValue condition, IrValue yes, IrValue no) {
    IrValue opposite = operand_of(simplifier, condition, IR_NOT);
    if (yes == no) return yes;
    if (ir_type_of(simplifier->builder, yes) == IR_BOOL) {
        if (IS_WHOLE(yes, 1)) return OP2(OR, condition, no);
        if (IS_WHOLE(no, 0)) return OP2(AND, condition, yes);
        if (IS_WHOLE(yes, 0)) return OP2(AND, OP2(NOT, condition, 0), no);
        if (IS_WHOLE(no, 1)) return OP2(OR, OP2(NOT, condition, 0), yes);
    }
    return opposite ? ir_simplified_op(simplifier, IR_SELECT, opposite, no, yes) : 0;
}

static IrValue simpler_fma(IrSimplifier *simplifier, IrValue a, IrValue b, IrValue c) {
    Word x, y;
    if (IS_REAL(b, 1)) return OP2(FADD, a, c);
    if (IS_REAL(b, -1)) return OP2(FSUB, c, a);
    if (ir_is_constant(simplifier->builder, a, &x) && ir_is_constant(simplifier->builder, b, &y) &&
        (double)x.f * y.f == x.f * y.f)
        return OP2(FADD, c, OP2(FMUL, a, b));
    return 0;
}

// A power of two has an exact reciprocal. So has zero, and lavapipe makes anything of a division by a constant zero.
static IrValue simpler_division(IrSimplifier *simplifier, IrValue a, IrValue b) {
    enum { MANTISSA = 0x7FFFFF };
    Word divisor;
    bool is_exact = ir_is_constant(simplifier->builder, b, &divisor) && !(divisor.u & MANTISSA) && !isinf(divisor.f);
    return is_exact ? OP2(FMUL, a, ir_float(simplifier->builder, 1 / divisor.f)) : 0;
}

// Returns 0 where no rule applies. A constant operand that commutes stands second.
static IrValue simpler(IrSimplifier *simplifier, IrOp op, IrValue a, IrValue b, IrValue c) {
    switch (op) {
    case IR_FADD: return IS_REAL(b, -0.0f) ? a : 0;
    case IR_FMUL: return IS_REAL(b, 1) ? a : 0;
    case IR_FDIV: return simpler_division(simplifier, a, b);
    case IR_FMA: return simpler_fma(simplifier, a, b, c);
    case IR_FSUB:
    case IR_IADD:
    case IR_ISUB:
    case IR_IOR:
    case IR_IXOR:
    case IR_SHL:
    case IR_SSHR:
    case IR_USHR:
    case IR_XOR: return IS_WHOLE(b, 0) ? a : 0;
    case IR_IMUL:
    case IR_AND: return IS_WHOLE(b, 0) ? b : IS_WHOLE(b, 1) ? a : 0;
    case IR_OR: return IS_WHOLE(b, 0) ? a : IS_WHOLE(b, 1) ? b : 0;
    case IR_FNEG:
    case IR_NOT: return operand_of(simplifier, a, op);
    case IR_FABS:
    case IR_SATURATE: return operand_of(simplifier, a, op) ? a : 0;
    case IR_AS_INT: return operand_of(simplifier, a, IR_AS_FLOAT);
    case IR_AS_FLOAT: return operand_of(simplifier, a, IR_AS_INT);
    case IR_SELECT: return simpler_select(simplifier, a, b, c);
    default: return 0;
    }
}

IrValue ir_simplified_op(IrSimplifier *simplifier, IrOp op, IrValue a, IrValue b, IrValue c) {
    IrBuilder *builder = simplifier->builder;
    const IrOpInfo *info = ir_op_info(op);
    bool a_known = ir_is_constant(builder, a, NULL), b_known = !b || ir_is_constant(builder, b, NULL);
    if (a_known && (op == IR_SELECT || (b_known && (!c || ir_is_constant(builder, c, NULL)))))
        return ir_op3(builder, op, a, b, c);
    if (info->traits == IR_COMMUTES && !b_known && (a_known || a > b)) return ir_simplified_op(simplifier, op, b, a, c);
    IrValue result = simpler(simplifier, op, a, b, c);
    if (result) return result;
    IrType type = op == IR_SELECT ? ir_type_of(builder, b) : info->result;
    return share(simplifier, op, type, 0, (IrValue[]){a, b, c}, ir_operand_count(op));
}

IrValue ir_simplified(IrSimplifier *simplifier, IrOp op, IrType type, uint32_t imm, const IrValue *args,
                      unsigned count) {
    if (!ir_is_pure(op)) return share(simplifier, op, type, imm, args, count);
    return ir_simplified_op(simplifier, op, args[0], count > 1 ? args[1] : 0, count > 2 ? args[2] : 0);
}
