// A kernel is a loop over vectors of lanes for each of its phases.
#include "device/cpu/jit/codegen.h"

#include "base/limits.h"
#include "device/cpu/jit/assembly.h"
#include "device/cpu/jit/constant_tables.h"
#include "device/cpu/jit/huge.h"
#include "device/cpu/jit/turn_tables.h"

// Several registers' worth of lanes hide the latency of a chain of dependent operations, but multiply the code, and so
// the time to compile it. A loop earns that back sooner.
enum { SMALL_PROGRAM = 600, MIDDLING_PROGRAM = 1500 };

enum { HUGE_BLOCK = 32 }; // instructions between two labels of a huge kernel

static void turn_to(Codegen *codegen, IrValue value) {
    codegen->value = value;
    codegen->shape = shape_of(codegen, value);
    codegen->out = codegen->variance[value].is_hoisted ? &codegen->entry : &codegen->body;
}

static void write_instruction(Codegen *codegen, IrValue value) {
    const IrInst *inst = ir_inst(codegen->program, value);
    const char *name = codegen->names[value] = str_format(codegen->arena, "v%u", value).data;
    turn_to(codegen, value);
    uint32_t *written = codegen->variance[value].is_hoisted ? &codegen->written_in_entry : &codegen->written_in_body;
    if (codegen->is_huge && ++*written % HUGE_BLOCK == 0) asm_expand(codegen, "br label %part$n;part$n:");
    for (unsigned i = 0; i < inst->arg_count; i++)
        asm_recall_argument(codegen, i);
    if (inst->op == IR_ELSE || inst->op == IR_END_IF) turn_to(codegen, LAST(codegen->branches));
    if (inst->op == IR_END_LOOP) turn_to(codegen, LAST(codegen->loops));
    switch (inst->op) {
    case IR_NOP:
    case IR_INPUT: return;
    case IR_CONST: asm_define_constant(codegen, name, inst->type, (Word){inst->imm}); return;
    case IR_VAR: codegen_variable(codegen); return;
    case IR_LOAD: codegen_load(codegen); break;
    case IR_STORE: codegen_store(codegen); break;
    case IR_UNIFORM: codegen_uniform(codegen); break;
    case IR_BUFFER_LOAD:
    case IR_BUFFER_SIZE: codegen_buffer(codegen); break;
    case IR_BUFFER_STORE:
    case IR_BUFFER_ATOMIC: codegen_buffer_write(codegen); break;
    case IR_OUTPUT: codegen_output(codegen); break;
    case IR_TEXTURE: codegen_texture(codegen); return;
    case IR_EXTRACT:
        if (!codegen->phasing[arg(codegen, 0)].ends_phase) asm_code(codegen, "$r = bitcast $I $a.%u to $T", inst->imm);
        break;
    case IR_DOUBLE: codegen_double(codegen); break;
    case IR_DDX: codegen_derivative(codegen, 1); break;
    case IR_DDY: codegen_derivative(codegen, 2); break;
    case IR_DISCARD: codegen_discard(codegen); break;
    case IR_IF: codegen_if(codegen); break;
    case IR_ELSE: codegen_else(codegen, false); break;
    case IR_END_IF:
        if (codegen->ends[codegen->value] == value) codegen_else(codegen, true);
        codegen_end_if(codegen);
        break;
    case IR_LOOP: codegen_loop(codegen); break;
    case IR_BREAK: codegen_break(codegen); break;
    case IR_END_LOOP: codegen_end_loop(codegen); break;
    default: codegen_pure(codegen);
    }
    if (inst->type != IR_VOID && codegen->shape == SCALAR) asm_splat(codegen, name, inst->type);
    if (codegen->phasing[value].home) asm_store_at_home(codegen);
}

// The function around the instructions

static unsigned registers_for(const IrProgram *program) {
    size_t size = program->insts.count;
    if (program->stage != IR_STAGE_FRAGMENT) return 1;
    if (ir_has_op(program, IR_LOOP)) return size <= SMALL_PROGRAM ? 4 : size <= MIDDLING_PROGRAM ? 2 : 1;
    // The cuts at texture reads keep the chains of most larger programs short.
    return size <= (program->accesses.count > 1 ? SMALL_PROGRAM : MIDDLING_PROGRAM) ? 2 : 1;
}

static void choose_width(Codegen *codegen) {
    unsigned width = codegen->kernel->width =
        MIN(codegen->target->lanes * registers_for(codegen->program), (unsigned)KERNEL_MOST_LANES);
    static const char *const scalars[] = {[IR_BOOL] = "i1", [IR_I32] = "i32", [IR_F32] = "float"};
    for (IrType type = IR_BOOL; type <= IR_F32; type++) {
        codegen->types[SCALAR][type] = scalars[type];
        codegen->types[VECTOR][type] = str_format(codegen->arena, "<%u x %s>", width, scalars[type]).data;
    }
    codegen->doubles[VECTOR] = str_format(codegen->arena, "<%u x double>", width).data;
    codegen->float_suffix[VECTOR] = str_format(codegen->arena, "v%uf32", width).data;
    codegen->int_suffix[VECTOR] = str_format(codegen->arena, "v%ui32", width).data;
}

static void write_constants(Text *out, const ConstantTables *constants) {
    if (!constants->words.count) return;
    text_printf(out, "@constants = private constant [%zu x i32] [", constants->words.count);
    for (size_t i = 0; i < constants->words.count; i++)
        text_printf(out, "%si32 %d", i ? ", " : "", constants->words.items[i].i);
    text_append(out, STR("]\n"));
}

static void write_heading(Codegen *codegen) {
    for (codegen->shape = SCALAR; codegen->shape <= VECTOR; codegen->shape++)
        asm_expand(codegen,
                   "declare $F @llvm.fma.$f($F, $F, $F);declare $F @llvm.fabs.$f($F);declare $F @llvm.floor.$f($F);"
                   "declare $F @llvm.ceil.$f($F);declare $F @llvm.trunc.$f($F);declare $F @llvm.nearbyint.$f($F);"
                   "declare $F @llvm.sqrt.$f($F);declare $I @llvm.ctpop.$i($I);declare $I @llvm.ctlz.$i($I, i1)");
    codegen->shape = VECTOR;
    asm_expand(codegen, "declare double @llvm.fma.f64(double, double, double);declare $D @llvm.fma.v$Wf64($D, $D, $D);"
                        "declare $I @llvm.masked.gather.$i.v$Wp0(<$W x ptr>, i32, $B, $I);"
                        "declare void @llvm.masked.scatter.$i.v$Wp0($I, <$W x ptr>, i32, $B)");
    asm_expand(codegen, "@nothing = private constant $I zeroinitializer");
    asm_code(codegen,
             "define i32 @kernel(ptr noalias %%inputs, ptr noalias %%outputs, ptr noalias %%uniforms, "
             "ptr noalias %%textures, ptr noalias %%buffers, ptr noalias %%scratch, i32 %%lanes, "
             "ptr noalias %%turns.left) nounwind %s"
             "\"warn-stack-size\"=\"%d\" \"target-cpu\"=\"%s\" \"prefer-vector-width\"=\"%u\" {;entry:",
             codegen->is_huge ? "noinline optnone " : "", LIMIT_KERNEL_STACK_MEBIBYTES << 20, codegen->target->cpu,
             32 * codegen->target->lanes);
    asm_code(
        codegen,
        "%%request = alloca [%zu x i8], align 64;%%turns = alloca i32;%%mask = alloca %s;%%count = zext i32 %%lanes "
        "to i64",
        sizeof(Stream[IR_TEXTURE_ARG_COUNT + 4]), codegen->target->has_mask_registers ? "$B" : "$I");
    codegen->out = &codegen->entry;
    if (codegen->is_huge) asm_expand(codegen, "%unseen = lshr i32 %lanes, 31"); // zero
    codegen_operation_constants(codegen);
}

static void join_parts(Codegen *codegen) {
    codegen->out = &codegen->body;
    asm_end_phase(codegen);
    asm_expand(codegen, "ret i32 0;}");
    codegen->value = codegen->phase = 0;
    codegen->shape = VECTOR;
    codegen->out = &codegen->entry;
    asm_begin_phase(codegen);
    text_append(&codegen->heading, text_str(&codegen->entry));
    text_append(&codegen->heading, text_str(&codegen->first_phase));
    text_append(&codegen->heading, text_str(&codegen->body));
}

Str codegen_kernel(Arena *arena, const KernelTarget *target, Kernel *kernel) {
    ConstantTables constants = extract_constant_tables(arena, kernel->program);
    TabledProgram tabled = add_turn_tables(arena, group_reads(arena, constants.program));
    const IrProgram *program = tabled.program;
    Codegen codegen = {.arena = arena,
                       .program = program,
                       .variance = tabled.variance,
                       .ends = ir_find_ends(arena, program),
                       .has_loops = ir_has_op(program, IR_LOOP),
                       .target = target,
                       .kernel = kernel,
                       .heading = {arena},
                       .entry = {arena},
                       .first_phase = {arena},
                       .body = {arena},
                       .doubles = {"double"},
                       .float_suffix = {"f32"},
                       .int_suffix = {"i32"},
                       .names = NEW_ARRAY(arena, const char *, program->insts.count),
                       .output_written = NEW_ARRAY(arena, bool, 4 * program->outputs.count + 2)};
    uint32_t homes;
    codegen.phasing = find_phases(arena, program, codegen.variance, &homes);
    codegen.is_huge = is_huge_kernel(arena, program, codegen.phasing);
    kernel->scratch_bytes = (IR_TEXTURE_ARG_COUNT + homes) * sizeof(Stream);
    codegen.out = &codegen.heading;
    choose_width(&codegen);
    write_constants(&codegen.heading, &constants);
    write_heading(&codegen);
    for (IrValue value = 1; value < program->insts.count; value++)
        write_instruction(&codegen, value);
    join_parts(&codegen);
    return text_str(&codegen.heading);
}
