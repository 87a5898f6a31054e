// Branches that lanes take differently run both arms under the mask in `%mask`, skipping an arm that no lane takes.
// The ELSE and the end of a construct are written with `value` set to its opener.
#include "device/cpu/jit/assembly.h"

void asm_load_mask(Codegen *codegen, const char *name) {
    if (codegen->target->has_mask_registers)
        asm_code(codegen, "%%%s$n = load $B, ptr %%mask", name);
    else
        asm_code(codegen, "%%%s$n.w = load $I, ptr %%mask;%%%s$n = icmp slt $I %%%s$n.w, #zero", name, name, name);
}

void asm_store_mask(Codegen *codegen, const char *name) {
    if (codegen->target->has_mask_registers)
        asm_code(codegen, "store $B %%%s$n, ptr %%mask", name);
    else
        asm_code(codegen, "%%%s$n.x = sext $B %%%s$n to $I;store $I %%%s$n.x, ptr %%mask", name, name, name);
}

// Goes on under the mask `name`, or jumps to `target` if it holds no lane.
static void narrow_mask(Codegen *codegen, const char *name, const char *target, IrValue target_number) {
    asm_store_mask(codegen, name);
    asm_code(codegen, "%%%s$n.bits = bitcast $B %%%s$n to i$W;%%%s$n.any = icmp ne i$W %%%s$n.bits, 0", name, name,
             name, name);
    asm_code(codegen, "br i1 %%%s$n.any, label %%%s$n.some, label %%%s%u;%s$n.some:", name, name, target, target_number,
             name);
}

void codegen_if(Codegen *codegen) {
    PUSH(codegen->arena, codegen->branches, codegen->value);
    if (codegen->shape == SCALAR) {
        asm_expand(codegen, "br i1 $a, label %then$n, label %else$n;then$n:");
    } else {
        asm_load_mask(codegen, "outer");
        asm_expand(codegen, "%yes$n = and $B %outer$n, $a;%no$n = xor $B %outer$n, %yes$n");
        narrow_mask(codegen, "yes", "else", codegen->value);
    }
    asm_count_arm(codegen, codegen->value);
}

void codegen_else(Codegen *codegen, bool is_empty) {
    asm_expand(codegen, codegen->shape == SCALAR ? "br label %end$n;else$n:" : "br label %else$n;else$n:");
    if (codegen->shape == VECTOR) {
        asm_load_mask(codegen, "afteryes");
        if (is_empty)
            asm_store_mask(codegen, "no");
        else
            narrow_mask(codegen, "no", "end", codegen->value);
    }
    if (!is_empty) asm_count_arm(codegen, codegen->ends[codegen->value]);
}

void codegen_end_if(Codegen *codegen) {
    const Variance *variance = &codegen->variance[codegen->value];
    codegen->branches.count--;
    asm_expand(codegen, "br label %end$n;end$n:");
    if (codegen->shape == SCALAR) return;
    if (!variance->holds_break) {
        asm_store_mask(codegen, "outer");
        return;
    }
    asm_load_mask(codegen, "afterno");
    asm_expand(codegen, "%rest$n = or $B %afteryes$n, %afterno$n");
    if (variance->in_varying_if)
        asm_store_mask(codegen, "rest");
    else
        narrow_mask(codegen, "rest", "end", LAST(codegen->loops));
}

void codegen_break(Codegen *codegen) {
    if (codegen->shape == SCALAR) {
        asm_code(codegen, "br i1 $a, label %%end%u, label %%stay$n;stay$n:", LAST(codegen->loops));
        return;
    }
    asm_load_mask(codegen, "outer");
    // Whole words again, where bools would be packed.
    if (codegen->target->has_mask_registers)
        asm_expand(codegen, "$0 = xor $B $a, #true;%rest$n = and $B %outer$n, $0");
    else
        asm_expand(codegen, "$0 = select $B $a, $I #zero, $I %outer$n.w;%rest$n = icmp slt $I $0, #zero");
    if (codegen->variance[codegen->value].in_varying_if)
        asm_store_mask(codegen, "rest");
    else
        narrow_mask(codegen, "rest", "end", LAST(codegen->loops));
}

void codegen_loop(Codegen *codegen) {
    PUSH(codegen->arena, codegen->loops, codegen->value);
    if (codegen->shape == VECTOR) asm_load_mask(codegen, "outer");
    // Otherwise LLVM works out the count of turns through every loop before this one, which takes it cubic time.
    asm_expand(codegen, "%left$n = load i32, ptr %turns;%fresh$n = freeze i32 %left$n;store i32 %fresh$n, ptr %turns");
    asm_code(codegen, "%%number$n = bitcast i32 %u to i32;br label %%loop$n;loop$n:", ++codegen->loops_written);
}

void codegen_end_loop(Codegen *codegen) {
    asm_count_turn(codegen, codegen->value);
    codegen->loops.count--;
    asm_expand(codegen, "$2 = icmp slt i32 %has$n, 1;"
                        "br i1 $2, label %endless$n, label %loop$n;endless$n:;ret i32 %number$n;end$n:");
    if (codegen->shape == VECTOR) asm_store_mask(codegen, "outer");
}
