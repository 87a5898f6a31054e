// Variables, uniforms and buffers. Every index is bounded. Variables hold I32 words, with all bits set for true.
#include "device/cpu/jit/assembly.h"

void codegen_variable(Codegen *codegen) {
    uint32_t words = current(codegen)->imm;
    bool is_hoisted = codegen->variance[codegen->value].is_hoisted;
    if (!codegen->variance[codegen->value].is_indexed) {
        codegen->out = &codegen->heading;
        asm_code(codegen, "%%var$n = alloca [%u x $I]", words);
        codegen->out = is_hoisted ? &codegen->entry : &codegen->body;
        asm_code(codegen, "store [%u x $I] zeroinitializer, ptr %%var$n", words);
        return;
    }
    codegen->out = &codegen->entry;
    // One more word, never loaded, takes the stores that are out of range.
    asm_code(codegen, "%%var$n = getelementptr i8, ptr %%scratch, i64 %zu", codegen->kernel->scratch_bytes);
    size_t bytes = (words + 1) * sizeof(Word) * (codegen->shape == VECTOR ? codegen->kernel->width : 1);
    codegen->kernel->scratch_bytes += (bytes + 63) & ~(size_t)63;
    if (is_hoisted) return; // a table, whose words are stored before they are loaded
    codegen->out = &codegen->body;
    asm_code(codegen,
             "br label %%before$n;before$n:;br label %%clear$n;clear$n:;$0 = phi i32 [0, %%before$n], [$2, %%clear$n];"
             "$1 = getelementptr $I, ptr %%var$n, i32 $0;store $I zeroinitializer, ptr $1, align 4;$2 = add i32 $0, 1;"
             "$3 = icmp ult i32 $2, %u;br i1 $3, label %%clear$n, label %%cleared$n;cleared$n:",
             words);
}

// Sets $0 to whether `index` is below `%countN`, and $1 to the index, or to `otherwise` if it is not.
static void bound_index_by_count(Codegen *codegen, IrValue index, uint32_t otherwise) {
    Shape shape = codegen->shape;
    codegen->shape = shape_of(codegen, index);
    asm_define_constant(codegen, str_format(codegen->arena, "else%u", codegen->value).data, IR_I32, (Word){otherwise});
    char suffix = "sv"[codegen->shape];
    asm_code(codegen, "$0 = icmp ult $I %%%s.%c, %%count$n.%c", codegen->names[index], suffix, suffix);
    asm_code(codegen, "$1 = select $B $0, $I %%%s.%c, $I %%else$n.%c", codegen->names[index], suffix, suffix);
    codegen->shape = shape;
}

static const char *count_name(Codegen *codegen) {
    return str_format(codegen->arena, "count%u", codegen->value).data;
}

static void bound_index(Codegen *codegen, IrValue index, uint32_t count, uint32_t otherwise) {
    asm_define_constant(codegen, count_name(codegen), IR_I32, (Word){count});
    bound_index_by_count(codegen, index, otherwise);
}

// Sets $3 to the address of the word that a LOAD or STORE names: a vector of addresses if the index varies.
static void address_word(Codegen *codegen, bool for_store) {
    IrValue variable = arg(codegen, 0);
    uint32_t words = ir_inst(codegen->program, variable)->imm;
    if (!codegen->variance[variable].is_indexed) {
        asm_code(codegen, "$3 = getelementptr $I, ptr %%var%u, i32 %u", variable,
                 ir_inst(codegen->program, arg(codegen, 1))->imm);
        return;
    }
    bound_index(codegen, arg(codegen, 1), words, for_store ? words : 0);
    if (shape_of(codegen, arg(codegen, 1)) == SCALAR)
        asm_code(codegen, "$3 = getelementptr $I, ptr %%var%u, i32 $1", variable);
    else if (shape_of(codegen, variable) == SCALAR)
        asm_code(codegen, "$3 = getelementptr i32, ptr %%var%u, $I $1", variable);
    else
        asm_code(codegen, "$3 = getelementptr [$W x i32], ptr %%var%u, $I $1, $I %s", variable,
                 asm_lane_numbers(codegen, ~0u, 0));
}

// Loads $5 from $3, or zero where $0 says that `index` is out of range.
static void load_bounded(Codegen *codegen, IrValue index) {
    if (shape_of(codegen, index) == SCALAR)
        asm_expand(codegen, "$4 = select i1 $0, ptr $3, ptr @nothing;$5 = load $I, ptr $4, align 4");
    else
        asm_expand(codegen, "$5 = call $I @llvm.masked.gather.$i.v$Wp0(<$W x ptr> $3, i32 4, $B $0, $I #zero)");
}

void asm_convert_word(Codegen *codegen, const char *word, IrValue value) {
    IrType type = ir_inst(codegen->program, value)->type;
    char shape = "sv"[codegen->shape];
    if (type == IR_BOOL)
        asm_code(codegen, "%%%s.%c = icmp slt $I %s, #zero", codegen->names[value], shape, word);
    else
        asm_code(codegen, "%%%s.%c = bitcast $I %s to %s", codegen->names[value], shape, word,
                 codegen->types[codegen->shape][type]);
}

void codegen_load(Codegen *codegen) {
    address_word(codegen, false);
    if (codegen->variance[arg(codegen, 0)].is_indexed)
        load_bounded(codegen, arg(codegen, 1));
    else
        asm_expand(codegen, "$5 = load $I, ptr $3");
    asm_convert_word(codegen, "$5", codegen->value);
}

void asm_store_word(Codegen *codegen, IrValue value, bool scattered) {
    IrType type = ir_inst(codegen->program, value)->type;
    bool masked = codegen->variance[codegen->value].varies;
    asm_code(codegen, "$4 = %s %s %%%s.%c to $I", type == IR_BOOL ? "sext" : "bitcast",
             codegen->types[codegen->shape][type], codegen->names[value], "sv"[codegen->shape]);
    if (masked) asm_load_mask(codegen, "active");
    if (scattered)
        asm_code(codegen, "call void @llvm.masked.scatter.$i.v$Wp0($I $4, <$W x ptr> $3, i32 4, $B %s)",
                 masked ? "%active$n" : "#true");
    else if (masked)
        asm_expand(codegen,
                   "$5 = load $I, ptr $3, align 4;$6 = select $B %active$n, $I $4, $I $5;store $I $6, ptr $3, align 4");
    else
        asm_expand(codegen, "store $I $4, ptr $3, align 4");
}

void codegen_store(Codegen *codegen) {
    codegen->shape = shape_of(codegen, arg(codegen, 0));
    address_word(codegen, true);
    asm_store_word(codegen, arg(codegen, 2), shape_of(codegen, arg(codegen, 1)) == VECTOR);
}

void codegen_uniform(Codegen *codegen) {
    const IrUniform *uniform = &codegen->program->uniforms.items[current(codegen)->imm];
    const IrInst *index = ir_inst(codegen->program, arg(codegen, 0));
    uint32_t given_words = codegen->kernel->program->uniform_words;
    bool is_given = uniform->offset < given_words; // or else it is one of constant_tables.h
    const char *block = is_given ? "%uniforms" : "@constants";
    uint32_t offset = uniform->offset - (is_given ? 0 : given_words);
    if (index->op == IR_CONST && index->imm < ir_uniform_words(uniform)) {
        asm_code(codegen, "$0 = getelementptr i32, ptr %s, i32 %u;$r = load $T, ptr $0", block, offset + index->imm);
        return;
    }
    bound_index(codegen, arg(codegen, 0), ir_uniform_words(uniform), 0);
    asm_code(codegen, "$2 = getelementptr i32, ptr %s, i32 %u;$3 = getelementptr i32, ptr $2, $I $1", block, offset);
    load_bounded(codegen, arg(codegen, 0));
    asm_expand(codegen, "$r = bitcast $I $5 to $T");
}

// Sets $6 to the KernelBuffer, and `%countN` to its size.
static void find_buffer(Codegen *codegen) {
    asm_code(codegen, "$6 = getelementptr {ptr, i32}, ptr %%buffers, i32 %u", current(codegen)->imm);
    asm_expand(codegen, "$7 = getelementptr {ptr, i32}, ptr $6, i32 0, i32 1;%count$n.s = load i32, ptr $7");
}

// Sets $3 to the address of the word that the first argument names, and $0 to whether there is one.
static void address_buffer_word(Codegen *codegen) {
    find_buffer(codegen);
    asm_splat(codegen, count_name(codegen), IR_I32);
    bound_index_by_count(codegen, arg(codegen, 0), 0);
    asm_expand(codegen, "$2 = load ptr, ptr $6;$3 = getelementptr i32, ptr $2, $I $1");
}

void codegen_buffer(Codegen *codegen) {
    if (current(codegen)->op == IR_BUFFER_SIZE) {
        find_buffer(codegen);
        asm_expand(codegen, "$r = bitcast i32 %count$n.s to i32");
        return;
    }
    address_buffer_word(codegen);
    load_bounded(codegen, arg(codegen, 0));
    asm_convert_word(codegen, "$5", codegen->value);
}

// For the lane `%laneN`: sets `%oldN` to the word from before.
static void change_word(Codegen *codegen) {
    static const char *const names[] = {"add", "and", "or", "xor", "min", "umin", "max", "umax", "xchg"};
    IrAtomic kind = ir_inst(codegen->program, arg(codegen, 3))->imm;
    asm_expand(codegen, "%at$n = extractelement <$W x ptr> $3, i32 %lane$n;%new$n = extractelement $I $b, i32 %lane$n");
    if (kind != IR_ATOMIC_COMPARE_EXCHANGE)
        asm_code(codegen, "%%old$n = atomicrmw %s ptr %%at$n, i32 %%new$n monotonic", names[kind]);
    else
        asm_expand(codegen, "%wanted$n = extractelement $I $c, i32 %lane$n;%old$n = load i32, ptr %at$n;"
                            "%same$n = icmp eq i32 %old$n, %wanted$n;"
                            "%kept$n = select i1 %same$n, i32 %new$n, i32 %old$n;store i32 %kept$n, ptr %at$n");
}

void codegen_buffer_write(Codegen *codegen) {
    address_buffer_word(codegen);
    asm_load_mask(codegen, "active");
    asm_expand(codegen, "$4 = and $B $0, %active$n");
    if (current(codegen)->op == IR_BUFFER_STORE) {
        asm_expand(codegen, "call void @llvm.masked.scatter.$i.v$Wp0($I $b, <$W x ptr> $3, i32 4, $B $4)");
        return;
    }
    asm_expand(codegen, "$5 = sext $B $4 to $I;br label %before$n;before$n:;br label %each$n;each$n:;"
                        "%lane$n = phi i32 [0, %before$n], [%later$n, %after$n];"
                        "$8 = phi $I [zeroinitializer, %before$n], [$r, %after$n];"
                        "$9 = extractelement $I $5, i32 %lane$n;%writes$n = icmp ne i32 $9, 0;"
                        "br i1 %writes$n, label %write$n, label %after$n;write$n:");
    change_word(codegen);
    asm_expand(codegen,
               "br label %after$n;after$n:;%got$n = phi i32 [%old$n, %write$n], [0, %each$n];"
               "$r = insertelement $I $8, i32 %got$n, i32 %lane$n;%later$n = add i32 %lane$n, 1;"
               "%again$n = icmp ult i32 %later$n, $W;br i1 %again$n, label %each$n, label %written$n;written$n:");
}
