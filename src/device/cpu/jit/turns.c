// Counts the turns of loops down in `%turns`. A long turn counts as several, so that any endless loop is stopped about
// as soon as a short one is.
#include "device/cpu/jit/assembly.h"

#include "base/limits.h"

// In instructions. An arm of a branch that is longer counts only when it is taken.
enum { LONG_ARM = 2 * LIMIT_TURN_OPERATIONS };

// Roughly how long it takes, in plain operations.
static size_t work_of(const Codegen *codegen, const IrInst *inst) {
    enum { TEXTURE_READ = 128, ATOMIC = 64, SCATTERED_ACCESS = 8 };
    const IrProgram *program = codegen->program;
    switch (inst->op) {
    case IR_VAR: return inst->imm; // it is cleared
    case IR_TEXTURE: return TEXTURE_READ;
    case IR_BUFFER_ATOMIC: return ATOMIC;
    case IR_LOAD:
    case IR_STORE: return shape_of(codegen, ir_arg(program, inst, 1)) == VECTOR ? SCATTERED_ACCESS : 1;
    case IR_UNIFORM:
    case IR_BUFFER_LOAD:
    case IR_BUFFER_STORE: return shape_of(codegen, ir_arg(program, inst, 0)) == VECTOR ? SCATTERED_ACCESS : 1;
    default: return 1;
    }
}

static bool opens_long_arm(const Codegen *codegen, IrValue value) {
    IrOp op = ir_inst(codegen->program, value)->op;
    return (op == IR_IF || op == IR_ELSE) && codegen->ends[value] - value > LONG_ARM;
}

// Of a loop or an arm, without the long arms in it. It includes one turn of each loop in it, since a loop does not
// count the turn in which it is left.
static unsigned turns_for(const Codegen *codegen, IrValue opener) {
    size_t work = 0;
    for (IrValue value = opener + 1; value < codegen->ends[opener];) {
        work += work_of(codegen, ir_inst(codegen->program, value));
        value = opens_long_arm(codegen, value) ? codegen->ends[value] : value + 1;
    }
    return 1 + work / LIMIT_TURN_OPERATIONS;
}

void asm_count_turn(Codegen *codegen, IrValue opener) {
    asm_code(codegen, "%%had%u = load i32, ptr %%turns;%%has%u = sub i32 %%had%u, %u;store i32 %%has%u, ptr %%turns",
             opener, opener, opener, turns_for(codegen, opener), opener);
}

void asm_count_arm(Codegen *codegen, IrValue opener) {
    if (codegen->loops.count && opens_long_arm(codegen, opener)) asm_count_turn(codegen, opener);
}

void asm_grant_turns(Codegen *codegen) {
    if (!codegen->has_loops) return;
    asm_code(codegen,
             "%%budget$p = load i64, ptr %%turns.left;%%share$p = sdiv i64 %%budget$p, $W;"
             "%%scarce$p = icmp slt i64 %%share$p, %d;%%granted$p = select i1 %%scarce$p, i64 %%share$p, i64 %d;"
             "%%grant$p = trunc i64 %%granted$p to i32;store i32 %%grant$p, ptr %%turns",
             LIMIT_LOOP_TURNS, LIMIT_LOOP_TURNS);
}

void asm_charge_turns(Codegen *codegen) {
    if (!codegen->has_loops) return;
    asm_expand(codegen, "%unused$p = load i32, ptr %turns;%taken$p = sub i32 %grant$p, %unused$p;"
                        "%wide$p = zext i32 %taken$p to i64;%charge$p = mul i64 %wide$p, $W;"
                        "%balance$p = sub i64 %budget$p, %charge$p;store i64 %balance$p, ptr %turns.left");
}
