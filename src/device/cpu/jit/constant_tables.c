// A variable is a table if all its stores are of constants, and come before any load and any branch or loop.
#include "device/cpu/jit/constant_tables.h"

#include "base/map.h"
#include "ir/rewrite.h"

typedef struct Table {
    Word *words; // NULL if the variable is no table
    bool is_loaded;
    uint32_t uniform;
} Table;

static void follow_store(const IrProgram *program, const IrInst *store, Table *table, bool always_runs) {
    const IrInst *variable = ir_inst(program, ir_arg(program, store, 0));
    const IrInst *index = ir_inst(program, ir_arg(program, store, 1)),
                 *value = ir_inst(program, ir_arg(program, store, 2));
    if (!always_runs || table->is_loaded || index->op != IR_CONST || value->op != IR_CONST)
        table->words = NULL;
    else if (table->words && index->imm < variable->imm)
        table->words[index->imm].u = value->imm;
}

// One for each instruction.
static Table *find_tables(Arena *arena, const IrProgram *program) {
    Table *tables = NEW_ARRAY(arena, Table, program->insts.count);
    for (IrValue value = 1, last_control = 0; value < program->insts.count; value++) {
        const IrInst *inst = ir_inst(program, value);
        if (ir_is_control(inst->op)) last_control = value;
        if (inst->op == IR_VAR && inst->imm > 1) tables[value].words = NEW_ARRAY(arena, Word, inst->imm);
        if (inst->op != IR_LOAD && inst->op != IR_STORE) continue;
        IrValue variable = ir_arg(program, inst, 0);
        if (inst->op == IR_STORE) follow_store(program, inst, &tables[variable], last_control < variable);
        tables[variable].is_loaded |= inst->op == IR_LOAD;
        if (inst->type == IR_BOOL) tables[variable].words = NULL; // no uniform is read as one
    }
    return tables;
}

// Each call of a function brings a copy of its tables, so equal ones share a uniform.
static void add_uniform(Arena *arena, IrRewrite *rewrite, Table *table, uint32_t count, Map *by_words,
                        ConstantTables *result) {
    void **first = map_slot(arena, by_words, (Str){(const char *)table->words, count * sizeof(Word)});
    if (!*first) {
        *first = table;
        table->uniform = ir_add_uniform(rewrite->builder, (IrUniform){.rows = 1, .columns = 1, .elements = count});
        for (uint32_t i = 0; i < count; i++)
            PUSH(arena, result->words, table->words[i]);
    }
    table->uniform = ((const Table *)*first)->uniform;
}

ConstantTables extract_constant_tables(Arena *arena, const IrProgram *program) {
    ConstantTables result = {program};
    Table *tables = find_tables(arena, program);
    IrValue first = 1;
    while (first < program->insts.count && !tables[first].words)
        first++;
    if (first == program->insts.count) return result;
    IrRewrite rewrite = ir_rewrite_begin(arena, arena, program);
    Map by_words = {0};
    for (IrValue value = 1; value < program->insts.count; value++) {
        const IrInst *inst = ir_inst(program, value);
        Table *table = &tables[inst->op == IR_LOAD || inst->op == IR_STORE ? ir_arg(program, inst, 0) : value];
        if (!table->words) {
            ir_rewrite_copy(&rewrite, value);
        } else if (inst->op == IR_VAR) {
            add_uniform(arena, &rewrite, table, inst->imm, &by_words, &result);
        } else if (inst->op == IR_LOAD) {
            IrValue index = ir_rewrite_value(&rewrite, ir_arg(program, inst, 1));
            rewrite.renamed[value] = ir_emit(rewrite.builder, IR_UNIFORM, inst->type, table->uniform, &index, 1);
        }
    }
    result.program = ir_program(rewrite.builder);
    return result;
}
