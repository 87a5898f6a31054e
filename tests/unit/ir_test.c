// The IR by itself: its formulas, its builder and validator, and its passes against the interpreter.
#include "ir/builder.h"
#include "ir/formulas.h"
#include "support/random_program.h"

#include <math.h>

static float evaluate(IrOp op, float x) {
    return ir_evaluate(op, (Word){.f = x}, (Word){0}, (Word){0}).f;
}

static uint32_t evaluate_whole(IrOp op, uint32_t a, uint32_t b) {
    return ir_evaluate(op, (Word){a}, (Word){b}, (Word){0}).u;
}

static void formulas_are_close_to_the_c_library(void **state) {
    (void)state;
    Dice dice = {1};
    for (int i = 0; i < 20000; i++) {
        float angle = dice_between(&dice, -1000, 1000), power = dice_between(&dice, -120, 127), x = exp2f(power);
        assert_true(fabs(evaluate(IR_SIN, angle) - sin((double)angle)) < 3e-7);
        assert_true(fabs(evaluate(IR_COS, angle) - cos((double)angle)) < 3e-7);
        assert_true(fabs(evaluate(IR_EXP2, power) / exp2((double)power) - 1) < 3e-7);
        assert_true(fabs(evaluate(IR_LOG2, x) - log2((double)x)) < 3e-7 * MAX(1, fabsf(power)));
    }
}

static void formulas_are_exact_where_shaders_count_on_it(void **state) {
    (void)state;
    assert_true(evaluate(IR_SIN, 0) == 0 && evaluate(IR_COS, 0) == 1);
    assert_true(evaluate(IR_EXP2, 0) == 1 && evaluate(IR_EXP2, 10) == 1024 && evaluate(IR_EXP2, -INFINITY) == 0);
    assert_true(evaluate(IR_LOG2, 1) == 0 && evaluate(IR_LOG2, 8) == 3 && evaluate(IR_LOG2, 0) == -INFINITY);
    assert_true(isnan(evaluate(IR_LOG2, -1)) && isnan(evaluate(IR_EXP2, NAN)) && isinf(evaluate(IR_EXP2, 200)));
    assert_true(fabsf(evaluate(IR_SIN, 1e9f)) <= 1);
}

static void integer_operations_follow_direct3d(void **state) {
    (void)state;
    assert_int_equal(evaluate_whole(IR_SDIV, -7u, 2), -3u);
    assert_int_equal(evaluate_whole(IR_SREM, -7u, 2), -1u);
    assert_int_equal(evaluate_whole(IR_SREM, 7, -2u), 1);
    assert_int_equal(evaluate_whole(IR_SDIV, 1u << 31, -1u), 1u << 31);
    assert_int_equal(evaluate_whole(IR_UDIV, 5, 0), UINT32_MAX);
    assert_int_equal(evaluate_whole(IR_SHL, 1, 33), 2);
    assert_int_equal(evaluate_whole(IR_REVERSE_BITS, 0x12345678, 0), 0x1E6A2C48);
    assert_int_equal(evaluate_whole(IR_F32_TO_F16, (Word){.f = -1.5f}.u, 0), 0xBE00);
    for (uint32_t half = 0; half <= 0x7C00; half++)
        assert_int_equal(evaluate_whole(IR_F32_TO_F16, evaluate_whole(IR_F16_TO_F32, half, 0), 0), half);
}

static void passes_keep_every_result(void **state) {
    for (uint64_t seed = 0; seed < test_rounds(2000); seed++) {
        Arena *arena = arena_create(*state);
        const IrProgram *program = random_program(arena, &(Dice){seed});
        QuadOutcome expected = interpret_seeded(arena, program, seed, seed);
        assert_same_outcome(seed, interpret_seeded(arena, ir_optimize(arena, program), seed, seed), expected);
        assert_same_outcome(seed, interpret_seeded(arena, ir_expand_formulas(arena, program), seed, seed), expected);
        arena_destroy(arena);
    }
}

static IrBuilder *one_in_one_out(Arena *arena) {
    IrBuilder *builder = ir_builder_create(arena, arena, IR_STAGE_FRAGMENT);
    IrPort port = {STR("V"), .scalar = IR_SCALAR_INT, .components = 1};
    PUSH(arena, ir_program(builder)->inputs, port);
    PUSH(arena, ir_program(builder)->outputs, port);
    return builder;
}

static void add_to(IrBuilder *builder, IrValue variable, IrValue amount) {
    IrValue zero = ir_int(builder, 0);
    ir_store(builder, variable, zero, ir_op2(builder, IR_IADD, ir_load(builder, IR_I32, variable, zero), amount));
}

static void leave_if_equal(IrBuilder *builder, IrLabel label, IrValue value, int32_t constant) {
    ir_if(builder, ir_op2(builder, IR_IEQ, value, ir_int(builder, constant)));
    ir_leave(builder, label);
    ir_end_if(builder);
}

static void exits_skip_exactly_what_lies_before_their_label(void **state) {
    IrBuilder *builder = one_in_one_out(*state);
    IrValue x = ir_input(builder, 0, 0, 0), sum = ir_variable(builder, 1);
    IrLabel function = ir_begin_block(builder), loop = ir_begin_loop(builder, IR_LOOP_PLAIN);
    IrLabel body = ir_begin_block(builder);
    leave_if_equal(builder, function, x, 0);
    leave_if_equal(builder, loop, x, 1);
    leave_if_equal(builder, body, x, 2);
    add_to(builder, sum, ir_int(builder, 1));
    ir_end(builder);
    add_to(builder, sum, ir_int(builder, 10));
    ir_leave(builder, loop);
    ir_end(builder);
    add_to(builder, sum, ir_int(builder, 100));
    ir_end(builder);
    ir_output(builder, 0, 0, ir_load(builder, IR_I32, sum, ir_int(builder, 0)));

    IrLanes inputs[4] = {{{{0}, {1}, {2}, {3}}}}, outputs[4];
    ir_interpret(*state, ir_program(builder), &(IrRun){.inputs = inputs, .outputs = outputs});
    assert_memory_equal(&outputs[0], (&(IrLanes){{{0}, {100}, {110}, {111}}}), sizeof(IrLanes));
}

static void a_counted_loop_over_an_array_becomes_plain_arithmetic(void **state) {
    IrBuilder *builder = one_in_one_out(*state);
    IrValue array = ir_variable(builder, 3), counter = ir_variable(builder, 1);
    IrLabel loop = ir_begin_loop(builder, IR_LOOP_PLAIN);
    IrValue index = ir_load(builder, IR_I32, counter, ir_int(builder, 0));
    leave_if_equal(builder, loop, index, 3);
    ir_store(builder, array, index, ir_op2(builder, IR_IMUL, ir_input(builder, 0, 0, 0), index));
    add_to(builder, counter, ir_int(builder, 1));
    ir_end(builder);
    ir_output(builder, 0, 0, ir_load(builder, IR_I32, array, ir_int(builder, 2)));

    Text text = {.arena = *state};
    ir_print(&text, ir_optimize(*state, ir_program(builder)));
    assert_string_equal(text_str(&text).data, "%1:i32 = INPUT V0.x\n%3:i32 = IMUL %1 2\nOUTPUT V0.x %3\n");
}

static void many_variables_under_many_breaks_do_not_multiply(void **state) {
    enum { COUNT = 1000 };
    IrBuilder *builder = one_in_one_out(*state);
    IrValue x = ir_input(builder, 0, 0, 0), zero = ir_int(builder, 0), variables[COUNT];
    for (int i = 0; i < COUNT; i++)
        variables[i] = ir_variable(builder, 1);
    IrLabel loop = ir_begin_loop(builder, IR_LOOP_PLAIN);
    for (int i = 0; i < COUNT; i++) {
        add_to(builder, variables[i], ir_int(builder, 1));
        leave_if_equal(builder, loop, x, i);
    }
    ir_end(builder);
    for (int i = 1; i < COUNT; i++)
        add_to(builder, variables[0], ir_load(builder, IR_I32, variables[i], zero));
    ir_output(builder, 0, 0, ir_load(builder, IR_I32, variables[0], zero));

    const IrProgram *optimized = ir_optimize(*state, ir_program(builder));
    assert_true(optimized->insts.count < COUNT * COUNT / 4);
    IrLanes inputs[4] = {{{{0}, {7}, {500}, {999}}}}, outputs[4];
    ir_interpret(*state, optimized, &(IrRun){.inputs = inputs, .outputs = outputs});
    assert_memory_equal(&outputs[0], (&(IrLanes){{{1}, {8}, {501}, {1000}}}), sizeof(IrLanes));
}

static void the_validator_marks_a_value_out_of_scope(void **state) {
    IrBuilder *builder = one_in_one_out(*state);
    ir_if(builder, ir_bool(builder, true));
    IrValue hidden = ir_input(builder, 0, 0, 0);
    ir_end_if(builder);
    ir_output(builder, 0, 0, hidden);
    const char *fault = ir_validate(*state, ir_program(builder));
    assert_non_null(fault);
    assert_non_null(strstr(fault, "OUTPUT V0.x %3\n^^^ an argument is out of scope"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_are_close_to_the_c_library),
        cmocka_unit_test(formulas_are_exact_where_shaders_count_on_it),
        cmocka_unit_test(integer_operations_follow_direct3d),
        ARENA_TEST(passes_keep_every_result),
        ARENA_TEST(exits_skip_exactly_what_lies_before_their_label),
        ARENA_TEST(a_counted_loop_over_an_array_becomes_plain_arithmetic),
        ARENA_TEST(many_variables_under_many_breaks_do_not_multiply),
        ARENA_TEST(the_validator_marks_a_value_out_of_scope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
