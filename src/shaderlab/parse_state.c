// The commands of render state. Each word becomes its number in Unity's enums, which is what a property holds too.
#include "shaderlab/parser.h"

enum { ALL_STENCIL_BITS = 255 };

typedef enum StateCommand {
    COMMAND_CULL,
    COMMAND_ZWRITE,
    COMMAND_ZTEST,
    COMMAND_ZCLIP,
    COMMAND_OFFSET,
    COMMAND_BLEND,
    COMMAND_BLEND_OP,
    COMMAND_COLOR_MASK,
    COMMAND_ALPHA_TO_MASK,
    COMMAND_CONSERVATIVE,
    COMMAND_STENCIL,
} StateCommand;

const Choice render_state_commands[] = {{"Cull", COMMAND_CULL},
                                        {"ZWrite", COMMAND_ZWRITE},
                                        {"ZTest", COMMAND_ZTEST},
                                        {"ZClip", COMMAND_ZCLIP},
                                        {"Offset", COMMAND_OFFSET},
                                        {"Blend", COMMAND_BLEND},
                                        {"BlendOp", COMMAND_BLEND_OP},
                                        {"ColorMask", COMMAND_COLOR_MASK},
                                        {"AlphaToMask", COMMAND_ALPHA_TO_MASK},
                                        {"Conservative", COMMAND_CONSERVATIVE},
                                        {"Stencil", COMMAND_STENCIL},
                                        {0}};

const Choice cull_modes[] = {{"Back", LAB_CULL_BACK},
                             {"Front", LAB_CULL_FRONT},
                             {"Off", LAB_CULL_OFF},
                             {"False", LAB_CULL_OFF},
                             {"On", LAB_CULL_BACK},
                             {"True", LAB_CULL_BACK},
                             {0}};

const Choice blend_factors[] = {{"Zero", 0},
                                {"One", 1},
                                {"DstColor", 2},
                                {"SrcColor", 3},
                                {"OneMinusDstColor", 4},
                                {"SrcAlpha", 5},
                                {"OneMinusSrcColor", 6},
                                {"DstAlpha", 7},
                                {"OneMinusDstAlpha", 8},
                                {"SrcAlphaSaturate", 9},
                                {"OneMinusSrcAlpha", 10},
                                {"AppSrcAdd", 1},
                                {"AppDstAdd", 1},
                                {0}};

const Choice blend_operations[] = {{"Add", 0},
                                   {"Sub", 1},
                                   {"RevSub", 2},
                                   {"Min", 3},
                                   {"Max", 4},
                                   {"LogicalClear", 5},
                                   {"LogicalSet", 6},
                                   {"LogicalCopy", 7},
                                   {"LogicalCopyInverted", 8},
                                   {"LogicalNoop", 9},
                                   {"LogicalInvert", 10},
                                   {"LogicalAnd", 11},
                                   {"LogicalNand", 12},
                                   {"LogicalOr", 13},
                                   {"LogicalNor", 14},
                                   {"LogicalXor", 15},
                                   {"LogicalEquiv", 16},
                                   {"LogicalAndReverse", 17},
                                   {"LogicalAndInverted", 18},
                                   {"LogicalOrReverse", 19},
                                   {"LogicalOrInverted", 20},
                                   {"Multiply", 21},
                                   {"Screen", 22},
                                   {"Overlay", 23},
                                   {"Darken", 24},
                                   {"Lighten", 25},
                                   {"ColorDodge", 26},
                                   {"ColorBurn", 27},
                                   {"HardLight", 28},
                                   {"SoftLight", 29},
                                   {"Difference", 30},
                                   {"Exclusion", 31},
                                   {"HSLHue", 32},
                                   {"HSLSaturation", 33},
                                   {"HSLColor", 34},
                                   {"HSLLuminosity", 35},
                                   {0}};

const Choice stencil_operations[] = {{"Keep", 0},     {"Zero", 1},     {"Replace", 2},
                                     {"IncrSat", 3},  {"DecrSat", 4},  {"Invert", 5},
                                     {"IncrWrap", 6}, {"DecrWrap", 7}, {0}};

// A command about faces is one of the first four, with the faces that it is limited to.
enum { SET_COMPARE, SET_PASS, SET_FAIL, SET_DEPTH_FAIL, SET_REFERENCE, SET_READ_MASK, SET_WRITE_MASK };
enum { FRONT_ONLY = 8, BACK_ONLY = 16 };

static const Choice stencil_commands[] = {{"Ref", SET_REFERENCE},
                                          {"ReadMask", SET_READ_MASK},
                                          {"WriteMask", SET_WRITE_MASK},
                                          {"Comp", SET_COMPARE},
                                          {"CompFront", SET_COMPARE | FRONT_ONLY},
                                          {"CompBack", SET_COMPARE | BACK_ONLY},
                                          {"Pass", SET_PASS},
                                          {"PassFront", SET_PASS | FRONT_ONLY},
                                          {"PassBack", SET_PASS | BACK_ONLY},
                                          {"Fail", SET_FAIL},
                                          {"FailFront", SET_FAIL | FRONT_ONLY},
                                          {"FailBack", SET_FAIL | BACK_ONLY},
                                          {"ZFail", SET_DEPTH_FAIL},
                                          {"ZFailFront", SET_DEPTH_FAIL | FRONT_ONLY},
                                          {"ZFailBack", SET_DEPTH_FAIL | BACK_ONLY},
                                          {0}};

typedef struct TargetRange {
    size_t first, end;
} TargetRange;

RenderState default_render_state(void) {
    RenderState state = {.cull = {LAB_CULL_BACK},
                         .depth_write = {1},
                         .depth_test = {LAB_LESS_EQUAL},
                         .depth_clip = {1},
                         .stencil_read_mask = {ALL_STENCIL_BITS},
                         .stencil_write_mask = {ALL_STENCIL_BITS},
                         .stencil_front.compare = {LAB_ALWAYS},
                         .stencil_back.compare = {LAB_ALWAYS}};
    for (size_t i = 0; i < SHADER_MAX_TARGETS; i++)
        state.blend[i] = (BlendState){.source = {LAB_ONE}, .alpha_source = {LAB_ONE}, .color_mask = {LAB_MASK_RGBA}};
    return state;
}

// targets: [number]
static TargetRange parse_targets(Scanner *scanner) {
    if (scanner->token.kind != LAB_NUMBER) return (TargetRange){0, SHADER_MAX_TARGETS};
    float index = scanner_number(scanner);
    if (index < SHADER_MAX_TARGETS) return (TargetRange){(size_t)index, (size_t)index + 1};
    scanner_fail(scanner, DIAG_BAD_STATE_VALUE, scanner->previous, "render targets are numbered from 0 to %d",
                 SHADER_MAX_TARGETS - 1);
    return (TargetRange){0};
}

// blend: 'Blend' targets ('Off' | factor factor [',' factor factor])
static void parse_blend(Scanner *scanner, RenderState *state) {
    TargetRange targets = parse_targets(scanner);
    StateValue factors[4] = {{LAB_ONE}, {LAB_ZERO}};
    size_t count = 0;
    if (!scanner_accept_word(scanner, "Off") && !scanner_accept_word(scanner, "False"))
        while (count < 4 && (count != 2 || scanner_accept(scanner, ',')))
            factors[count++] = scanner_value(scanner, blend_factors, "a blend factor");
    const StateValue *for_alpha = count == 4 ? factors + 2 : factors;
    for (size_t i = targets.first; i < targets.end; i++) {
        state->blend[i].source = factors[0];
        state->blend[i].destination = factors[1];
        state->blend[i].alpha_source = for_alpha[0];
        state->blend[i].alpha_destination = for_alpha[1];
    }
}

// blend operation: 'BlendOp' targets operation [',' operation]
static void parse_blend_operation(Scanner *scanner, RenderState *state) {
    TargetRange targets = parse_targets(scanner);
    StateValue color = scanner_value(scanner, blend_operations, "a blend operation");
    StateValue alpha =
        scanner_accept(scanner, ',') ? scanner_value(scanner, blend_operations, "a blend operation") : color;
    for (size_t i = targets.first; i < targets.end; i++) {
        state->blend[i].op = color;
        state->blend[i].alpha_op = alpha;
    }
}

static StateValue parse_channels(Scanner *scanner) {
    static const char letters[] = "abgr"; // by their bits in ColorWriteMask
    if (scanner->token.kind != LAB_WORD) return scanner_value(scanner, NULL, NULL);
    StateValue value = {.span = scanner->token.span};
    if (scanner_accept_word(scanner, "Off")) return value;
    unsigned bits = 0;
    for (size_t i = 0; i < scanner->token.text.length; i++) {
        const char *letter = strchr(letters, ascii_lower(scanner->token.text.data[i]));
        if (!letter) {
            scanner_expected(scanner, "0 or some of the letters RGBA");
            return value;
        }
        bits |= 1u << (letter - letters);
    }
    scanner_next(scanner);
    value.number = (float)bits;
    return value;
}

// colour mask: 'ColorMask' channels targets
static void parse_color_mask(Scanner *scanner, RenderState *state) {
    StateValue mask = parse_channels(scanner);
    TargetRange targets = parse_targets(scanner);
    for (size_t i = targets.first; i < targets.end; i++)
        state->blend[i].color_mask = mask;
}

static StateValue *face_setting(StencilFaceState *face, int setting) {
    StateValue *settings[] = {&face->compare, &face->pass, &face->fail, &face->depth_fail};
    return settings[setting];
}

// stencil: 'Stencil' '{' {command value} '}'
static void parse_stencil(Scanner *scanner, RenderState *state) {
    StateValue *numbers[] = {&state->stencil_reference, &state->stencil_read_mask, &state->stencil_write_mask};
    for (Span open = block_open(scanner); block_continues(scanner, open);) {
        int command = block_command(scanner, stencil_commands, "Stencil"), setting = command & (FRONT_ONLY - 1);
        if (command < 0) continue;
        if (setting >= SET_REFERENCE) {
            *numbers[setting - SET_REFERENCE] = scanner_value(scanner, NULL, NULL);
            continue;
        }
        StateValue value = setting == SET_COMPARE ? scanner_value(scanner, comparison_choices, "a comparison")
                                                  : scanner_value(scanner, stencil_operations, "a stencil operation");
        if (!(command & BACK_ONLY)) *face_setting(&state->stencil_front, setting) = value;
        if (!(command & FRONT_ONLY)) *face_setting(&state->stencil_back, setting) = value;
    }
}

static StateValue parse_switch(Scanner *scanner) {
    return scanner_value(scanner, boolean_choices, "On or Off");
}

bool parse_render_state(Scanner *scanner, RenderState *state) {
    int command;
    if (!scanner_accept_choice(scanner, render_state_commands, &command)) return false;
    switch ((StateCommand)command) {
    case COMMAND_CULL: state->cull = scanner_value(scanner, cull_modes, "Back, Front or Off"); break;
    case COMMAND_ZWRITE: state->depth_write = parse_switch(scanner); break;
    case COMMAND_ZTEST: state->depth_test = scanner_value(scanner, comparison_choices, "a comparison"); break;
    case COMMAND_ZCLIP: state->depth_clip = parse_switch(scanner); break;
    case COMMAND_OFFSET:
        state->offset_factor = scanner_value(scanner, NULL, NULL);
        if (scanner_expect(scanner, ',')) state->offset_units = scanner_value(scanner, NULL, NULL);
        break;
    case COMMAND_BLEND: parse_blend(scanner, state); break;
    case COMMAND_BLEND_OP: parse_blend_operation(scanner, state); break;
    case COMMAND_COLOR_MASK: parse_color_mask(scanner, state); break;
    case COMMAND_ALPHA_TO_MASK: state->alpha_to_mask = parse_switch(scanner); break;
    case COMMAND_CONSERVATIVE: state->conservative = parse_switch(scanner); break;
    case COMMAND_STENCIL: parse_stencil(scanner, state); break;
    }
    return true;
}
