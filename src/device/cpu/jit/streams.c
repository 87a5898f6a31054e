// What a kernel reads and writes for each lane: ports, texels, and the values that it keeps between phases.
#include "device/cpu/jit/assembly.h"

// Sets `name` to the address of this vector's lanes in a stream of `table`.
static void address_port(Codegen *codegen, const char *name, const char *table, uint32_t stream) {
    asm_code(codegen, "%s.p = getelementptr ptr, ptr %%%s, i32 %u;%s.q = load ptr, ptr %s.p", name, table, stream, name,
             name);
    asm_code(codegen, "%s = getelementptr i32, ptr %s.q, i64 %%first$p", name, name);
}

// The scratch memory starts with the arguments of the read that ends a phase, and then the homes.
static void address_scratch(Codegen *codegen, const char *name, uint32_t stream) {
    asm_code(codegen, "%s = getelementptr [%d x i32], ptr %%scratch, i64 %u, i64 %%first$p", name, BATCH_LANES, stream);
}

static uint32_t home_stream(const Codegen *codegen, IrValue value) {
    return IR_TEXTURE_ARG_COUNT + codegen->phasing[value].home - 1;
}

void asm_recall_argument(Codegen *codegen, unsigned which) {
    IrValue value = arg(codegen, which);
    const IrInst *inst = ir_inst(codegen->program, value);
    IrValue texel = inst->op == IR_EXTRACT ? ir_arg(codegen->program, inst, 0) : 0;
    bool is_earlier = codegen->phasing[value].home && codegen->phasing[value].phase < codegen->phase;
    if (inst->op != IR_INPUT && !codegen->phasing[texel].ends_phase && (!is_earlier || inst->type == IR_TEXEL)) return;
    const char *name = codegen->names[value] = str_format(codegen->arena, "v%u.arg%u", codegen->value, which).data;
    const char *address = str_format(codegen->arena, "%%%s.at", name).data,
               *word = str_format(codegen->arena, "%%%s.word", name).data;
    if (inst->op == IR_INPUT)
        address_port(codegen, address, "inputs", inst->imm);
    else
        address_scratch(codegen, address,
                        is_earlier ? home_stream(codegen, value) : home_stream(codegen, texel) + inst->imm);
    Shape shape = codegen->shape;
    codegen->shape = VECTOR;
    asm_code(codegen, "%s = load $I, ptr %s, align 4", word, address);
    asm_convert_word(codegen, word, value);
    codegen->shape = shape;
}

void asm_store_at_home(Codegen *codegen) {
    address_scratch(codegen, "$r.home", home_stream(codegen, codegen->value));
    asm_code(codegen, "$r.kept = %s $T $r to $I;store $I $r.kept, ptr $r.home, align 4",
             current(codegen)->type == IR_BOOL ? "sext" : "bitcast");
}

// Sets $3 to an output's address. It is cleared first unless this is sure to be written over all of it.
static void address_output(Codegen *codegen, uint32_t stream, bool is_replaced) {
    codegen->shape = VECTOR;
    if (!codegen->output_written[stream] && (!is_replaced || codegen->branches.count || codegen->loops.count)) {
        uint32_t phase = codegen->phase;
        codegen->phase = 0;
        codegen->out = &codegen->first_phase;
        address_port(codegen, "$9", "outputs", stream);
        asm_expand(codegen, "store $I #zero, ptr $9, align 4");
        codegen->out = &codegen->body;
        codegen->phase = phase;
    }
    codegen->output_written[stream] = true;
    address_port(codegen, "$3", "outputs", stream);
}

// Where lanes differ in their rows, those that are not active write to the spare one, which needs no branch.
static void write_to_row(Codegen *codegen) {
    codegen->shape = VECTOR;
    address_port(codegen, "$9", "outputs", current(codegen)->imm);
    IrValue row = arg(codegen, 1);
    if (shape_of(codegen, row) == SCALAR) {
        asm_code(codegen, "$3 = getelementptr [%d x i32], ptr $9, i32 %%%s.s", KERNEL_MOST_LANES, codegen->names[row]);
        asm_store_word(codegen, arg(codegen, 0), false);
        return;
    }
    asm_define_constant(codegen, str_format(codegen->arena, "spare%u", codegen->value).data, IR_I32,
                        (Word){codegen->program->layout.output_vertices});
    asm_load_mask(codegen, "active");
    asm_code(codegen,
             "$0 = select $B %%active$n, $I $b, $I %%spare$n.v;$3 = getelementptr [%d x i32], ptr $9, $I $0, $I %s",
             KERNEL_MOST_LANES, asm_lane_numbers(codegen, ~0u, 0));
    asm_code(codegen, "$4 = bitcast %s $a to $I",
             codegen->types[VECTOR][ir_inst(codegen->program, arg(codegen, 0))->type]);
    asm_expand(codegen, "call void @llvm.masked.scatter.$i.v$Wp0($I $4, <$W x ptr> $3, i32 4, $B #true)");
}

void codegen_output(Codegen *codegen) {
    if (current(codegen)->arg_count == 2) {
        write_to_row(codegen);
        return;
    }
    address_output(codegen, current(codegen)->imm, true);
    asm_store_word(codegen, arg(codegen, 0), false);
}

void codegen_discard(Codegen *codegen) {
    bool masked = codegen->variance[codegen->value].varies;
    address_output(codegen, 4 * codegen->program->outputs.count, false);
    if (masked) asm_load_mask(codegen, "active");
    asm_code(codegen, "$0 = and $B $a, %s;$1 = load $I, ptr $3, align 4", masked ? "%active$n" : "#true");
    asm_expand(codegen, "$2 = select $B $0, $I #ones, $I $1;store $I $2, ptr $3, align 4");
}

void asm_begin_phase(Codegen *codegen) {
    asm_expand(codegen, "br label %start$p;start$p:;br label %vector$p;vector$p:;"
                        "%first$p = phi i64 [0, %start$p], [%next$p, %finish$p];%all$n = and $B #true, #true");
    asm_grant_turns(codegen);
    asm_store_mask(codegen, "all");
}

void asm_end_phase(Codegen *codegen) {
    asm_charge_turns(codegen);
    asm_expand(codegen,
               "br label %finish$p;finish$p:;%next$p = add i64 %first$p, $W;%more$p = icmp ult i64 %next$p, %count;"
               "br i1 %more$p, label %vector$p, label %done$p;done$p:");
}

// Returns a bit for each that it has.
static uint32_t store_read_arguments(Codegen *codegen, bool ends_phase) {
    uint32_t given = 0;
    for (unsigned i = 0; i < IR_TEXTURE_ARG_COUNT; i++) {
        if (!arg(codegen, i)) continue;
        given |= 1u << i;
        const char *address = str_format(codegen->arena, "$0.%u", i).data;
        if (ends_phase)
            address_scratch(codegen, address, i);
        else
            asm_code(codegen, "%s = getelementptr i32, ptr %%request, i32 %u", address,
                     i * BATCH_LANES + codegen->waiting_reads * codegen->kernel->width);
        asm_code(codegen, "store %s %%%s.v, ptr %s, align 4",
                 codegen->types[VECTOR][ir_inst(codegen->program, arg(codegen, i))->type],
                 codegen->names[arg(codegen, i)], address);
    }
    return given;
}

// Sets $4 to the streams of the texel.
static void call_reader(Codegen *codegen, const char *args, uint32_t texel_stream, uint32_t given, const char *lanes) {
    asm_code(codegen, "$1 = getelementptr ptr, ptr %%textures, i32 %u;$2 = load ptr, ptr $1;$3 = load ptr, ptr $2",
             current(codegen)->imm);
    asm_code(codegen, "$4 = getelementptr i32, ptr %s, i32 %u", args, texel_stream * BATCH_LANES);
    asm_code(codegen, "call void $3(ptr $2, ptr %s, ptr $4, i32 %u, i32 %s)", args, given, lanes);
}

static void read_for_vector(Codegen *codegen, uint32_t given) {
    uint32_t reads = ++codegen->waiting_reads, width = codegen->kernel->width;
    IrValue next = codegen->value + 1;
    if (reads * width < BATCH_LANES && next < codegen->program->insts.count && !codegen->phasing[next].ends_phase &&
        reads_alike(codegen->program, codegen->value, next))
        return;
    call_reader(codegen, "%request", IR_TEXTURE_ARG_COUNT, given, str_format(codegen->arena, "%u", reads * width).data);
    for (uint32_t i = 0; i < 4 * reads; i++)
        asm_code(codegen, "$5.%u = getelementptr i32, ptr $4, i32 %u;%%v%u.v.%u = load $I, ptr $5.%u, align 4", i,
                 i % 4 * BATCH_LANES + i / 4 * width, next - reads + i / 4, i % 4, i);
    codegen->waiting_reads = 0;
}

void codegen_texture(Codegen *codegen) {
    bool ends_phase = codegen->phasing[codegen->value].ends_phase;
    uint32_t given = store_read_arguments(codegen, ends_phase);
    if (!ends_phase) {
        read_for_vector(codegen, given);
        return;
    }
    asm_end_phase(codegen);
    call_reader(codegen, "%scratch", home_stream(codegen, codegen->value), given, "%lanes");
    codegen->phase++;
    asm_begin_phase(codegen);
}
