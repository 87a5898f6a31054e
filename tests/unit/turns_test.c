// The proof that loops end, which lets a GPU run them without counting.
#include "ir/interpret.h"
#include "support/hlsl.h"
#include "support/test.h"

static void only_loops_with_a_plain_counter_are_proved_to_end(void **state) {
    static const struct {
        const char *loops;
        uint32_t turns; // with those that only leave; zero for no proof
    } cases[] = {
        {"[loop] for (int k = 0; k < 40; k++) { x = sin(x); if (x > u) break; }", 41},
        {"[loop] for (uint k = 90; k > 0; k -= 3) { if (x > u) continue; x = sin(x); }", 31},
        {"[loop] for (int k = 1; k <= 64; k *= 2) x = sin(x);", 8},
        {"[loop] for (int k = 0; k < 9; k++) [loop] for (int n = 0; n < 4; n++) x = sin(x);", 10 + 10 * 5},
        {"[loop] for (int k = 0; k < u; k++) x = sin(x);"},
        {"[loop] for (int k = u; k < 9; k++) x = sin(x);"},
        {"[loop] for (int k = 0; k < 9; k += u) x = sin(x);"},
        {"[loop] for (int k = 0; k != 9; k += 2) x = sin(x);"},
        {"[loop] for (float k = 0; k < 9; k++) x = sin(x);"},
        {"[loop] for (int k = 0; k < 9; k++) { x = sin(x); [branch] if (x > u) k = 0; }"},
        {"[loop] for (int k = 0; k < 9;) { x = sin(x); [branch] if (x > u) k++; }"},
        {"[loop] for (int k = 0;; k++) { x = sin(x); [branch] if (x > u) { x = cos(x); if (k > 9) break; } }"},
        {"int k = 0; [branch] if (x > u) k = sin(x); [loop] for (; k < 9; k++) x = sin(x);"},
        {"int k = 0; [loop] for (int n = 0; n < 2; n++) { [loop] for (; k != 9; k++) x = sin(x); k++; }"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Str text = str_format(*state, "float u; float4 main(float x : X) : SV_Target { %s return x; }", cases[i].loops);
        const IrProgram *program = ir_optimize(*state, test_hlsl(*state, IR_STAGE_FRAGMENT, text.data));
        uint32_t turns = cases[i].turns;
        if (ir_loops_end_within(*state, program, turns ? turns - 1 : 10000) ||
            (turns && !ir_loops_end_within(*state, program, turns)))
            fail_msg("wrong for %s", cases[i].loops);
    }
}

// The shader counts its own turns, over loops of random starts, tests and steps.
static void a_proof_holds_when_the_loop_is_run(void **state) {
    static const char *const tests[] = {"<", "<=", ">", ">=", "!="}, *const steps[] = {"+=", "-=", "*=", ">>=", "^="};
    enum { MOST_TURNS = 200 };
    Dice dice = {9};
    size_t proofs = 0;
    for (size_t round = 0; round < test_rounds(200); round++) {
        const char *type = dice_below(&dice, 2) ? "int" : "uint";
        int start = (int)dice_below(&dice, 60) - 20;
        const char *test = tests[dice_below(&dice, COUNT_OF(tests))];
        uint32_t end = dice_below(&dice, 60);
        const char *step = steps[dice_below(&dice, COUNT_OF(steps))];
        Str text = str_format(
            *state,
            "int main() : SV_Target { int turns = 1; [loop] for (%s k = %d; k %s %u; k %s %u) turns++; return turns; }",
            type, start, test, end, step, dice_below(&dice, 4));
        const IrProgram *program = ir_optimize(*state, test_hlsl(*state, IR_STAGE_FRAGMENT, text.data));
        if (!ir_has_op(program, IR_LOOP) || !ir_loops_end_within(*state, program, MOST_TURNS)) continue;
        IrLanes outputs[4];
        ir_interpret(*state, program, &(IrRun){.outputs = outputs});
        uint32_t turns = outputs[0].lane[0].u;
        if (!ir_loops_end_within(*state, program, turns) || ir_loops_end_within(*state, program, turns - 1))
            fail_msg("%u turns of %s", turns, text.data);
        proofs++;
    }
    assert_true(proofs > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(only_loops_with_a_plain_counter_are_proved_to_end),
                                       ARENA_TEST(a_proof_holds_when_the_loop_is_run)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
