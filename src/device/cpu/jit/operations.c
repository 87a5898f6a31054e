// The pure operations, each as one template.
#include "device/cpu/jit/assembly.h"

static const struct {
    const char *name;
    IrType type;
    Word word;
} named_constants[] = {
    {"fzero", IR_F32, {.f = 0}},
    {"fone", IR_F32, {.f = 1}},
    {"pastint", IR_F32, {.f = 0x1p31f}},
    {"leastfloat", IR_F32, {.f = -0x1p31f}},
    {"pastuint", IR_F32, {.f = 0x1p32f}},
    {"zero", IR_I32, {0}},
    {"ones", IR_I32, {UINT32_MAX}},
    {"shifts", IR_I32, {31}},
    {"mostint", IR_I32, {INT32_MAX}},
    {"leastint", IR_I32, {1u << 31}},
    {"true", IR_BOOL, {1}},
};

#define BINARY(instruction, type) "$r = " instruction " $" type " $a, $b"
#define ROUNDING(name) "$r = call $F @llvm." name ".$f($F $a)"
#define EXTREME(order) \
    "$0 = fcmp " order " $F $a, $b;$1 = fcmp uno $F $b, $b;$2 = or $B $0, $1;$r = select $B $2, $F $a, $F $b"
#define SHIFT(instruction) "$0 = and $I $b, #shifts;$r = " instruction " $I $a, $0"
// Vector units divide no integers, and doubles do it exactly.
#define QUOTIENT                                                                                                       \
    "$0 = icmp eq $I $b, #zero;$1 = uitofp $I $a to $D;$2 = uitofp $I $b to $D;$3 = fdiv $D $1, $2;$4 = fptoui $D $3 " \
    "to $I;"

static const char *const templates[IR_OP_COUNT] = {
    [IR_FADD] = BINARY("fadd", "F"),
    [IR_FSUB] = BINARY("fsub", "F"),
    [IR_FMUL] = BINARY("fmul", "F"),
    [IR_FDIV] = BINARY("fdiv", "F"),
    [IR_FMA] = "$r = call $F @llvm.fma.$f($F $a, $F $b, $F $c)",
    [IR_FNEG] = "$r = fneg $F $a",
    [IR_FABS] = ROUNDING("fabs"),
    [IR_FMIN] = EXTREME("olt"),
    [IR_FMAX] = EXTREME("ogt"),
    [IR_SATURATE] = "$0 = fcmp ogt $F $a, #fzero;$1 = select $B $0, $F $a, $F #fzero;"
                    "$2 = fcmp olt $F $1, #fone;$r = select $B $2, $F $1, $F #fone",
    [IR_FLOOR] = ROUNDING("floor"),
    [IR_CEIL] = ROUNDING("ceil"),
    [IR_TRUNC] = ROUNDING("trunc"),
    [IR_ROUND] = ROUNDING("nearbyint"),
    [IR_SQRT] = ROUNDING("sqrt"),
    [IR_FEQ] = BINARY("fcmp oeq", "F"),
    [IR_FNE] = BINARY("fcmp une", "F"),
    [IR_FLT] = BINARY("fcmp olt", "F"),
    [IR_FLE] = BINARY("fcmp ole", "F"),
    [IR_IADD] = BINARY("add", "I"),
    [IR_ISUB] = BINARY("sub", "I"),
    [IR_IMUL] = BINARY("mul", "I"),
    [IR_UDIV] = QUOTIENT "$r = select $B $0, $I #ones, $I $4",
    [IR_UREM] = QUOTIENT "$5 = mul $I $4, $b;$6 = sub $I $a, $5;$r = select $B $0, $I #ones, $I $6",
    [IR_IAND] = BINARY("and", "I"),
    [IR_IOR] = BINARY("or", "I"),
    [IR_IXOR] = BINARY("xor", "I"),
    [IR_SHL] = SHIFT("shl"),
    [IR_SSHR] = SHIFT("ashr"),
    [IR_USHR] = SHIFT("lshr"),
    [IR_COUNT_BITS] = "$r = call $I @llvm.ctpop.$i($I $a)",
    [IR_LEADING_ZEROS] = "$r = call $I @llvm.ctlz.$i($I $a, i1 false)",
    [IR_IEQ] = BINARY("icmp eq", "I"),
    [IR_INE] = BINARY("icmp ne", "I"),
    [IR_SLT] = BINARY("icmp slt", "I"),
    [IR_SLE] = BINARY("icmp sle", "I"),
    [IR_ULT] = BINARY("icmp ult", "I"),
    [IR_ULE] = BINARY("icmp ule", "I"),
    [IR_AND] = BINARY("and", "B"),
    [IR_OR] = BINARY("or", "B"),
    [IR_XOR] = BINARY("xor", "B"),
    [IR_NOT] = "$r = xor $B $a, #true",
    [IR_SELECT] = "$r = select $B $a, $T $b, $T $c",
    [IR_S_TO_F] = "$r = sitofp $I $a to $F",
    [IR_U_TO_F] = "$r = uitofp $I $a to $F",
    [IR_F_TO_S] = "$0 = fptosi $F $a to $I;$1 = fcmp ole $F $a, #leastfloat;$2 = select $B $1, $I #leastint, $I $0;"
                  "$3 = fcmp oge $F $a, #pastint;$4 = select $B $3, $I #mostint, $I $2;"
                  "$5 = fcmp uno $F $a, $a;$r = select $B $5, $I #zero, $I $4",
    [IR_F_TO_U] = "$0 = fptoui $F $a to $I;$1 = fcmp ogt $F $a, #fzero;$2 = select $B $1, $I $0, $I #zero;"
                  "$3 = fcmp oge $F $a, #pastuint;$r = select $B $3, $I #ones, $I $2",
    [IR_AS_INT] = "$r = bitcast $F $a to $I",
    [IR_AS_FLOAT] = "$r = bitcast $I $a to $F",
};

void codegen_derivative(Codegen *codegen, unsigned step) {
    unsigned keep = current(codegen)->imm ? ~step : ~3u;
    asm_code(
        codegen,
        "$0 = shufflevector $F $a, $F poison, $I %s;$1 = shufflevector $F $a, $F poison, $I %s;$r = fsub $F $1, $0",
        asm_lane_numbers(codegen, keep, 0), asm_lane_numbers(codegen, keep, step));
}

void codegen_double(Codegen *codegen) {
    static const char *const operations[IR_DOUBLE_OP_COUNT] = {
        [IR_DOUBLE_ADD] = "$4 = fadd $D $1, $2",
        [IR_DOUBLE_MULTIPLY] = "$4 = fmul $D $1, $2",
        [IR_DOUBLE_DIVIDE] = "$4 = fdiv $D $1, $2",
        [IR_DOUBLE_WIDEN] = "$7 = bitcast $I $a to $F;$4 = fpext $F $7 to $D",
        [IR_DOUBLE_NARROW] = "$r = fptrunc $D $1 to $F",
        [IR_DOUBLE_LESS] = "$r = fcmp olt $D $1, $2",
        [IR_DOUBLE_LESS_EQUAL] = "$r = fcmp ole $D $1, $2",
    };
    bool is_scalar = codegen->shape == SCALAR;
    const char *wide = is_scalar ? "i64" : "<$W x i64>";
    asm_code(codegen, "$0.n = sub $I #shifts, #ones;$0 = zext $I $0.n to %s", wide);
    for (unsigned i = 0; i < IR_DOUBLE_ARG_COUNT; i++)
        asm_code(codegen, "$0.%u = zext $I %%%s.%c to %s", i, codegen->names[arg(codegen, i)], "sv"[codegen->shape],
                 wide);
    for (unsigned i = 1; i <= IR_DOUBLE_ARG_COUNT / 2; i++)
        asm_code(codegen, "$%u.h = shl %s $0.%u, $0;$%u.w = or %s $%u.h, $0.%u;$%u = bitcast %s $%u.w to $D", i, wide,
                 2 * i - 1, i, wide, i, 2 * i - 2, i, wide, i);
    uint32_t imm = current(codegen)->imm;
    if (imm / 2 == IR_DOUBLE_FMA)
        asm_code(codegen, "$4 = call $D @llvm.fma.%sf64($D $1, $D $2, $D $3)", is_scalar ? "" : "v$W");
    else
        asm_expand(codegen, operations[imm / 2]);
    if (current(codegen)->type == IR_I32)
        asm_code(codegen, "$5 = bitcast $D $4 to %s;$6 = lshr %s $5, $0;$r = trunc %s %s to $I", wide, wide, wide,
                 imm % 2 ? "$6" : "$5");
}

void codegen_pure(Codegen *codegen) {
    IrOp op = current(codegen)->op;
    const IrInst *divisor = op == IR_UDIV || op == IR_UREM ? ir_inst(codegen->program, arg(codegen, 1)) : NULL;
    if (divisor && divisor->op == IR_CONST && divisor->imm)
        asm_expand(codegen, op == IR_UDIV ? BINARY("udiv", "I") : BINARY("urem", "I"));
    else
        asm_expand(codegen, templates[op]);
}

void codegen_operation_constants(Codegen *codegen) {
    for (size_t i = 0; i < COUNT_OF(named_constants); i++)
        asm_define_constant(codegen, named_constants[i].name, named_constants[i].type, named_constants[i].word);
}
