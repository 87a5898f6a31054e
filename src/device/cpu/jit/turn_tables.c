// A table has a row for each turn, and a column for each costly value that the rest of the loop wants.
#include "device/cpu/jit/turn_tables.h"

#include "device/cpu/lower.h"
#include "ir/rewrite.h"

enum {
    TABLE_TURNS = 128, // later ones share a last row, and are worked out every time
    MOST_COLUMNS = 64,
    LEAST_COSTLY_CHAIN = 4, // operations; a shorter one costs no more than a look-up
    LEAST_SAVING = 8,
};

// Of an instruction in a loop that no other loop holds.
typedef struct Tabling {
    bool is_by_turn; // the number of the turn decides it
    uint8_t chain;   // the most operations in a row that lead to it, up to LEAST_COSTLY_CHAIN
    bool is_wanted;  // by something that is not by turn
} Tabling;

typedef struct Tabler {
    Arena *arena;
    IrRewrite rewrite;
    const Variance *variance;
    Tabling *tabling;
    LIST(IrValue) kept; // variables of the new program
} Tabler;

// A loop starts by loading what it carries from turn to turn.
typedef struct LoopParts {
    IrValue start, body, end;
    uint32_t columns, costly;
} LoopParts;

static bool is_costly(const Tabler *tabler, IrValue value) {
    return tabler->tabling[value].is_by_turn && tabler->tabling[value].chain == LEAST_COSTLY_CHAIN;
}

static bool has_column(const Tabler *tabler, IrValue value) {
    return is_costly(tabler, value) && tabler->tabling[value].is_wanted;
}

static void survey_instruction(Tabler *tabler, const LoopParts *loop, IrValue value) {
    const IrProgram *program = tabler->rewrite.from;
    const IrInst *inst = ir_inst(program, value);
    bool is_by_turn = !tabler->variance[value].varies && (ir_is_pure(inst->op) || inst->op == IR_UNIFORM);
    unsigned chain = 0;
    for (unsigned i = 0; i < inst->arg_count; i++) {
        IrValue arg = ir_arg(program, inst, i);
        is_by_turn &= arg < loop->body || ir_inst(program, arg)->op == IR_CONST || tabler->tabling[arg].is_by_turn;
        chain = MAX(chain, tabler->tabling[arg].chain);
    }
    if (is_by_turn)
        tabler->tabling[value] =
            (Tabling){true, tabler->variance[value].is_hoisted ? 0 : MIN(chain + 1, (unsigned)LEAST_COSTLY_CHAIN)};
    for (unsigned i = 0; i < inst->arg_count && !is_by_turn; i++)
        tabler->tabling[ir_arg(program, inst, i)].is_wanted = true;
}

static LoopParts survey_loop(Tabler *tabler, IrValue start, IrValue end) {
    LoopParts loop = {start, start + 1, end};
    for (IrOp op; (op = ir_inst(tabler->rewrite.from, loop.body)->op) == IR_LOAD || op == IR_CONST;)
        loop.body++;
    for (IrValue value = loop.body; value < end; value++)
        survey_instruction(tabler, &loop, value);
    for (IrValue value = loop.body; value < end; value++) {
        loop.costly += is_costly(tabler, value);
        loop.columns += has_column(tabler, value);
    }
    return loop;
}

static IrValue at_most(IrBuilder *builder, IrValue value, int32_t most) {
    IrValue limit = ir_int(builder, most);
    return ir_op3(builder, IR_SELECT, ir_op2(builder, IR_ULT, value, limit), value, limit);
}

static IrValue cell(IrBuilder *builder, IrValue row, uint32_t column) {
    return ir_op2(builder, IR_IADD, row, ir_int(builder, column));
}

static void fill_row(Tabler *tabler, const LoopParts *loop, IrValue table, IrValue row) {
    IrBuilder *builder = tabler->rewrite.builder;
    for (IrValue value = loop->body, column = 0; value < loop->end; value++) {
        if (!tabler->tabling[value].is_by_turn) continue;
        IrValue made = ir_rewrite_copy(&tabler->rewrite, value);
        if (has_column(tabler, value)) ir_store(builder, table, cell(builder, row, column++), made);
    }
}

static void write_loop(Tabler *tabler, const LoopParts *loop) {
    IrRewrite *rewrite = &tabler->rewrite;
    IrBuilder *builder = rewrite->builder;
    IrValue table = *PUSH(tabler->arena, tabler->kept, ir_variable(builder, (TABLE_TURNS + 1) * loop->columns));
    IrValue filled = *PUSH(tabler->arena, tabler->kept, ir_variable(builder, 1));
    IrValue counter = ir_variable(builder, 1), zero = ir_int(builder, 0);
    for (IrValue value = loop->start; value < loop->body; value++)
        ir_rewrite_copy(rewrite, value);

    IrValue turn = ir_load(builder, IR_I32, counter, zero),
            next = at_most(builder, cell(builder, turn, 1), TABLE_TURNS);
    IrValue row = ir_op2(builder, IR_IMUL, turn, ir_int(builder, loop->columns));
    ir_store(builder, counter, zero, next);
    IrValue is_new = ir_op2(builder, IR_IEQ, turn, ir_load(builder, IR_I32, filled, zero));
    ir_emit(builder, IR_IF, IR_VOID, 0, &is_new, 1);
    ir_store(builder, filled, zero, next);
    fill_row(tabler, loop, table, row);
    ir_emit(builder, IR_END_IF, IR_VOID, 0, NULL, 0);

    for (IrValue value = loop->body, column = 0; value <= loop->end; value++) {
        if (has_column(tabler, value))
            rewrite->renamed[value] =
                ir_load(builder, ir_inst(rewrite->from, value)->type, table, cell(builder, row, column++));
        else if (!is_costly(tabler, value))
            ir_rewrite_copy(rewrite, value);
    }
}

TabledProgram add_turn_tables(Arena *arena, const IrProgram *program) {
    TabledProgram plain = {program, find_variance(arena, program)};
    // What is loaded from a buffer that the stage writes may differ from vector to vector.
    if (!ir_has_op(program, IR_LOOP) || stage_writes_buffers(program)) return plain;
    Tabler tabler = {arena, ir_rewrite_begin(arena, arena, program), plain.variance,
                     NEW_ARRAY(arena, Tabling, program->insts.count)};
    const IrValue *ends = ir_find_ends(arena, program);
    for (IrValue value = 1, surveyed = 0; value < program->insts.count; value++) {
        LoopParts loop = {0};
        if (value > surveyed && ir_inst(program, value)->op == IR_LOOP)
            loop = survey_loop(&tabler, value, surveyed = ends[value]);
        if (loop.columns && loop.columns <= MOST_COLUMNS && loop.costly >= loop.columns + LEAST_SAVING) {
            write_loop(&tabler, &loop);
            value = loop.end;
        } else {
            ir_rewrite_copy(&tabler.rewrite, value);
        }
    }
    if (!tabler.kept.count) return plain;
    const IrProgram *tabled = ir_program(tabler.rewrite.builder);
    Variance *variance = find_variance(arena, tabled);
    for (size_t i = 0; i < tabler.kept.count; i++)
        variance[tabler.kept.items[i]].is_hoisted = true;
    return (TabledProgram){tabled, variance};
}
