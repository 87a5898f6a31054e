// Random programs of assignments, branches, loops and jumps give what a direct reading of them gives.
#include "support/hlsl.h"
#include "support/test.h"

#include "ir/interpret.h"

enum { PROGRAMS = 300, SLOTS = 4, TURNS = 3, DEEPEST = 4 };

typedef enum NodeKind { NODE_ASSIGN, NODE_IF, NODE_LOOP, NODE_SWITCH, NODE_BREAK, NODE_CONTINUE, NODE_RETURN } NodeKind;

// Slot `a`, or the slot that its value picks, times a constant, plus slot `b`.
typedef struct Operand {
    uint32_t a, b, factor;
    bool is_indirect;
} Operand;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    Operand value, target;
    Node *first, *second, *next;
};

static Operand random_operand(Dice *dice) {
    Operand operand = {.a = dice_below(dice, SLOTS)};
    operand.b = dice_below(dice, SLOTS);
    operand.factor = dice_below(dice, 7);
    operand.is_indirect = dice_below(dice, 8) == 0;
    return operand;
}

static Node *random_list(Arena *arena, Dice *dice, int depth, bool in_loop) {
    Node *list = NULL;
    for (uint32_t count = 1 + dice_below(dice, 3); count--;) {
        Node *node = NEW(arena, Node);
        node->kind = depth == DEEPEST || dice_below(dice, 3) == 0 ? NODE_ASSIGN : dice_below(dice, NODE_RETURN + 1);
        if (node->kind >= NODE_BREAK && (list || !depth || (node->kind != NODE_RETURN && !in_loop)))
            node->kind = NODE_IF;
        node->value = random_operand(dice);
        node->target = random_operand(dice);
        if (node->kind >= NODE_IF && node->kind <= NODE_SWITCH)
            node->first = random_list(arena, dice, depth + 1, in_loop || node->kind == NODE_LOOP);
        if (node->kind == NODE_IF || node->kind == NODE_SWITCH)
            node->second = random_list(arena, dice, depth + 1, in_loop);
        node->next = list;
        list = node;
    }
    return list;
}

static const char *slot_text(Arena *arena, Operand operand) {
    return str_format(arena, operand.is_indirect ? "s[s[%u] & 3]" : "s[%u]", operand.a).data;
}

static void write_list(Text *out, const Node *node) {
    text_printf(out, "{\n");
    for (; node; node = node->next) {
        const char *value = str_format(out->arena, "(%s * %u + s[%u] + 1)", slot_text(out->arena, node->value),
                                       node->value.factor, node->value.b)
                                .data;
        switch (node->kind) {
        case NODE_ASSIGN: text_printf(out, "%s = %s;\n", slot_text(out->arena, node->target), value); break;
        case NODE_IF: text_printf(out, "if (%s & 2) ", value); break;
        case NODE_LOOP: text_printf(out, "for (int i = 0; i < %d; i++) ", TURNS); break;
        case NODE_SWITCH: text_printf(out, "switch (%s %% 3) { case 0: ", value); break;
        case NODE_BREAK: text_printf(out, "break;\n"); break;
        case NODE_CONTINUE: text_printf(out, "continue;\n"); break;
        case NODE_RETURN: text_printf(out, "return;\n"); break;
        }
        if (node->first) write_list(out, node->first);
        if (node->second) text_printf(out, node->kind == NODE_IF ? "else " : "break; default: ");
        if (node->second) write_list(out, node->second);
        if (node->kind == NODE_SWITCH) text_printf(out, "break; }\n");
    }
    text_printf(out, "}\n");
}

static uint32_t *slot_of(uint32_t *slots, Operand operand) {
    return &slots[operand.is_indirect ? slots[operand.a] & 3 : operand.a];
}

// Returns the jump that left the list, or NODE_ASSIGN.
static NodeKind run_list(const Node *node, uint32_t *slots) {
    NodeKind jump = NODE_ASSIGN;
    for (; node && jump == NODE_ASSIGN; node = node->next) {
        uint32_t value = *slot_of(slots, node->value) * node->value.factor + slots[node->value.b] + 1;
        if (node->kind >= NODE_BREAK) return node->kind;
        if (node->kind == NODE_ASSIGN) *slot_of(slots, node->target) = value;
        if (node->kind == NODE_IF) jump = run_list(value & 2 ? node->first : node->second, slots);
        if (node->kind == NODE_SWITCH) jump = run_list((int32_t)value % 3 ? node->second : node->first, slots);
        for (int i = 0; node->kind == NODE_LOOP && i < TURNS && jump != NODE_BREAK && jump != NODE_RETURN; i++)
            jump = run_list(node->first, slots);
        if (jump == NODE_BREAK ? node->kind != NODE_IF : jump == NODE_CONTINUE && node->kind == NODE_LOOP)
            jump = NODE_ASSIGN;
    }
    return jump;
}

static void compare(Arena *arena, const IrProgram *program, const Node *list, Dice *dice, const char *source) {
    IrLanes inputs[4] = {0}, outputs[4] = {0};
    for (int lane = 0; lane < IR_QUAD; lane++)
        for (int i = 0; i < 2; i++)
            inputs[i].lane[lane].u = dice_bits(dice);
    ir_interpret(arena, program, &(IrRun){.inputs = inputs, .outputs = outputs});
    for (int lane = 0; lane < IR_QUAD; lane++) {
        uint32_t slots[SLOTS] = {inputs[0].lane[lane].u, inputs[1].lane[lane].u, 5, 6};
        run_list(list, slots);
        for (int i = 0; i < SLOTS; i++)
            if (outputs[i].lane[lane].u != slots[i]) fail_msg("slot %d differs in\n%s", i, source);
    }
}

static void control_flow_matches_a_direct_reading(void **state) {
    Dice dice = {7};
    for (size_t i = 0; i < test_rounds(PROGRAMS); i++) {
        Arena *arena = arena_create(*state);
        const Node *list = random_list(arena, &dice, 0, false);
        Text text = {.arena = arena};
        text_printf(&text, "void work(inout int4 s) ");
        write_list(&text, list);
        text_printf(&text, "int4 main(int2 v : V) : SV_Target { int4 s = int4(v, 5, 6); work(s); return s; }");
        const IrProgram *program = test_hlsl(arena, IR_STAGE_FRAGMENT, text_str(&text).data);
        compare(arena, program, list, &dice, text_str(&text).data);
        compare(arena, ir_optimize(arena, program), list, &dice, text_str(&text).data);
        arena_destroy(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(control_flow_matches_a_direct_reading)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
