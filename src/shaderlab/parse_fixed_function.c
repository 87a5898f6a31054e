// The fixed-function commands. They may stand in any pass, and count only in one without a program.
#include "shaderlab/parser.h"

typedef enum FixedCommand {
    COMMAND_COLOR,
    COMMAND_MATERIAL,
    COMMAND_LIGHTING,
    COMMAND_SEPARATE_SPECULAR,
    COMMAND_COLOR_MATERIAL,
    COMMAND_SET_TEXTURE,
    COMMAND_ALPHA_TEST,
    COMMAND_FOG,
    COMMAND_BIND_CHANNELS,
} FixedCommand;

const Choice fixed_function_commands[] = {{"Color", COMMAND_COLOR},
                                          {"Material", COMMAND_MATERIAL},
                                          {"Lighting", COMMAND_LIGHTING},
                                          {"SeparateSpecular", COMMAND_SEPARATE_SPECULAR},
                                          {"ColorMaterial", COMMAND_COLOR_MATERIAL},
                                          {"SetTexture", COMMAND_SET_TEXTURE},
                                          {"AlphaTest", COMMAND_ALPHA_TEST},
                                          {"Fog", COMMAND_FOG},
                                          {"BindChannels", COMMAND_BIND_CHANNELS},
                                          {0}};

// colour: reference | '(' value ',' value ',' value [',' value] ')'
static FixedColor parse_color(Scanner *scanner) {
    FixedColor color = {.is_given = true, .components[3].number = 1};
    if (scanner->token.kind == '[') {
        color.whole = scanner_reference(scanner);
    } else if (scanner_accept(scanner, '(')) {
        for (int i = 0; i < 4 && !scanner->is_recovering && (i < 3 || scanner->token.kind == ','); i++)
            if (!i || scanner_expect(scanner, ',')) color.components[i] = scanner_value(scanner, NULL, NULL);
        scanner_expect(scanner, ')');
    } else {
        scanner_expected(scanner, "a colour such as (1, 1, 1, 1) or [_Color]");
    }
    return color;
}

// material: 'Material' '{' {('Diffuse' | 'Ambient' | 'Specular' | 'Emission') colour | 'Shininess' value} '}'
static void parse_material(Scanner *scanner, FixedFunction *fixed) {
    enum { SHININESS = 4 };
    static const Choice commands[] = {{"Diffuse", 0},  {"Ambient", 1},           {"Specular", 2},
                                      {"Emission", 3}, {"Shininess", SHININESS}, {0}};
    FixedColor *colors[] = {&fixed->diffuse, &fixed->ambient, &fixed->specular, &fixed->emission};
    for (Span open = block_open(scanner); block_continues(scanner, open);) {
        int command = block_command(scanner, commands, "Material");
        if (command == SHININESS)
            fixed->shininess = scanner_value(scanner, NULL, NULL);
        else if (command >= 0)
            *colors[command] = parse_color(scanner);
    }
}

// operand: [['one'] '-'] source ['alpha']
static CombineOperand parse_operand(Scanner *scanner) {
    static const Choice sources[] = {{"texture", SOURCE_TEXTURE},
                                     {"previous", SOURCE_PREVIOUS},
                                     {"primary", SOURCE_PRIMARY},
                                     {"constant", SOURCE_CONSTANT},
                                     {0}};
    CombineOperand operand = {0};
    operand.is_inverted =
        scanner_accept_word(scanner, "one") ? scanner_expect(scanner, '-') : scanner_accept(scanner, '-');
    operand.source = scanner_choice(scanner, sources, "texture, previous, primary or constant");
    operand.takes_alpha = scanner_accept_word(scanner, "alpha");
    return operand;
}

// sum: '+' | '+' '-' | '-'. Returns one of `forms` in that order, or `otherwise`.
static CombineForm parse_sum(Scanner *scanner, const CombineForm forms[3], CombineForm otherwise) {
    if (scanner_accept(scanner, '+')) return forms[scanner_accept(scanner, '-')];
    return scanner_accept(scanner, '-') ? forms[2] : otherwise;
}

static CombineForm parse_operation(Scanner *scanner, CombineOperand operands[3]) {
    static const CombineForm sums[] = {COMBINE_ADD, COMBINE_ADD_SIGNED, COMBINE_SUBTRACT};
    static const CombineForm product_sums[] = {COMBINE_MULTIPLY_ADD, COMBINE_MULTIPLY_ADD_SIGNED,
                                               COMBINE_MULTIPLY_SUBTRACT};
    static const Choice dots[] = {{"dot3", COMBINE_DOT3}, {"dot3rgba", COMBINE_DOT3_RGBA}, {0}};
    if (scanner_accept_word(scanner, "lerp")) {
        scanner_expect(scanner, '(');
        operands[1] = parse_operand(scanner);
        scanner_expect(scanner, ')');
        operands[2] = parse_operand(scanner);
        return COMBINE_LERP;
    }
    if (scanner_accept(scanner, '*')) {
        operands[1] = parse_operand(scanner);
        CombineForm form = parse_sum(scanner, product_sums, COMBINE_MULTIPLY);
        if (form != COMBINE_MULTIPLY) operands[2] = parse_operand(scanner);
        return form;
    }
    int dot;
    CombineForm form =
        scanner_accept_choice(scanner, dots, &dot) ? (CombineForm)dot : parse_sum(scanner, sums, COMBINE_REPLACE);
    if (form != COMBINE_REPLACE) operands[1] = parse_operand(scanner);
    return form;
}

// combiner: operand ['lerp' '(' operand ')' operand | '*' operand [sum operand] | (sum | 'dot3') operand]
//           ['Double' | 'Quad']
static Combiner parse_combiner(Scanner *scanner) {
    static const Choice scales[] = {{"Double", 1}, {"Quad", 2}, {0}};
    Span start = scanner->token.span;
    Combiner combiner = {.operands = {parse_operand(scanner)}};
    combiner.form = parse_operation(scanner, combiner.operands);
    if (combiner.form >= COMBINE_ADD_SIGNED && !scanner->is_recovering)
        diag_report(scanner->diags, DIAG_REMOVED_FEATURE, span_join(start, scanner->previous),
                    "Unity 5 removed this combiner; Penumbra draws it as Unity 4 did");
    scanner_accept_choice(scanner, scales, &combiner.doublings);
    return combiner;
}

// For a name that is never read, and so need not be a property.
static void forget_references_after(Scanner *scanner, size_t count) {
    scanner->references.count = count;
}

// matrix: 'matrix' reference
static void parse_matrix(Scanner *scanner) {
    diag_report(scanner->diags, DIAG_REMOVED_FEATURE, scanner->previous, "'matrix' has done nothing since Unity 5");
    size_t reference_count = scanner->references.count;
    scanner_reference(scanner);
    forget_references_after(scanner, reference_count);
}

// stage: 'SetTexture' reference ['{' {'combine' combiner [',' combiner] | 'constantColor' colour | matrix} '}']
static void parse_texture_stage(Scanner *scanner, FixedFunction *fixed) {
    enum { COMBINE, CONSTANT_COLOR, MATRIX };
    static const Choice commands[] = {{"combine", COMBINE}, {"constantColor", CONSTANT_COLOR}, {"matrix", MATRIX}, {0}};
    if (!scanner_has_room(scanner, fixed->stage_count, MOST_TEXTURE_STAGES, "SetTexture commands in a pass")) return;
    TextureStage *stage = NEW(scanner->arena, TextureStage);
    fixed->stages[fixed->stage_count++] = stage;
    size_t reference_count = scanner->references.count;
    stage->texture = scanner_reference(scanner);
    // `[_]` is the custom for a stage that reads no texture.
    if (str_is(stage->texture.property, "_")) forget_references_after(scanner, reference_count);
    if (scanner->token.kind != '{') return;
    for (Span open = block_open(scanner); block_continues(scanner, open);) {
        int command = block_command(scanner, commands, "SetTexture");
        if (command == COMBINE) {
            stage->color = parse_combiner(scanner);
            stage->alpha = scanner_accept(scanner, ',') ? parse_combiner(scanner) : stage->color;
        } else if (command == CONSTANT_COLOR) {
            stage->constant = parse_color(scanner);
        } else if (command == MATRIX) {
            parse_matrix(scanner);
        }
    }
}

// alpha test: 'AlphaTest' comparison [value]
static void parse_alpha_test(Scanner *scanner, FixedFunction *fixed) {
    fixed->alpha_test = scanner_choice(scanner, comparison_choices, "a comparison");
    bool needs_value = fixed->alpha_test != LAB_ALWAYS && fixed->alpha_test != LAB_NEVER;
    if (needs_value || scanner->token.kind == LAB_NUMBER || scanner->token.kind == '[')
        fixed->alpha_reference = scanner_value(scanner, NULL, NULL);
}

// fog: 'Fog' '{' {'Mode' mode | 'Color' colour | 'Density' value | 'Range' value ',' value} '}'
static void parse_fog(Scanner *scanner, FixedFog *fog) {
    enum { MODE, COLOR, DENSITY, RANGE };
    static const Choice commands[] = {{"Mode", MODE}, {"Color", COLOR}, {"Density", DENSITY}, {"Range", RANGE}, {0}};
    static const Choice modes[] = {{"Global", FIXED_FOG_GLOBAL},
                                   {"Off", FIXED_FOG_OFF},
                                   {"False", FIXED_FOG_OFF},
                                   {"Linear", FIXED_FOG_LINEAR},
                                   {"Exp", FIXED_FOG_EXP},
                                   {"Exp2", FIXED_FOG_EXP2},
                                   {0}};
    for (Span open = block_open(scanner); block_continues(scanner, open);) {
        int command = block_command(scanner, commands, "Fog");
        if (command == MODE) fog->mode = scanner_choice(scanner, modes, "Off, Global, Linear, Exp or Exp2");
        if (command == COLOR) fog->color = parse_color(scanner);
        if (command == DENSITY) fog->density = scanner_value(scanner, NULL, NULL);
        if (command == RANGE) fog->start = scanner_value(scanner, NULL, NULL);
        if (command == RANGE && scanner_expect(scanner, ',')) fog->end = scanner_value(scanner, NULL, NULL);
    }
}

static MeshChannel parse_channel(Scanner *scanner) {
    static const Choice channels[] = {{"Texcoord", CHANNEL_UV0},  {"Texcoord0", CHANNEL_UV0},
                                      {"Texcoord1", CHANNEL_UV1}, {"Texcoord2", CHANNEL_UV2},
                                      {"Texcoord3", CHANNEL_UV3}, {"Vertex", CHANNEL_VERTEX},
                                      {"Normal", CHANNEL_NORMAL}, {"Tangent", CHANNEL_TANGENT},
                                      {"Color", CHANNEL_COLOR},   {0}};
    if (scanner->token.kind == LAB_STRING) scanner->token.kind = LAB_WORD;
    return scanner_choice(scanner, channels, "a channel of the mesh");
}

// bindings: 'BindChannels' '{' {'Bind' string ',' target} '}'
static void parse_bindings(Scanner *scanner, FixedFunction *fixed) {
    enum { EVERY_STAGE = MOST_TEXTURE_STAGES, COLOR, BOUND_ALREADY };
    static const Choice commands[] = {{"Bind", 0}, {0}};
    static const Choice targets[] = {{"vertex", BOUND_ALREADY},  {"normal", BOUND_ALREADY},
                                     {"tangent", BOUND_ALREADY}, {"color", COLOR},
                                     {"texcoord", EVERY_STAGE},  {"texcoord0", 0},
                                     {"texcoord1", 1},           {"texcoord2", 2},
                                     {"texcoord3", 3},           {"texcoord4", 4},
                                     {"texcoord5", 5},           {"texcoord6", 6},
                                     {"texcoord7", 7},           {0}};
    for (Span open = block_open(scanner); block_continues(scanner, open);) {
        if (block_command(scanner, commands, "BindChannels") < 0) continue;
        MeshChannel channel = parse_channel(scanner);
        if (!scanner_expect(scanner, ',')) continue;
        int target = scanner_choice(scanner, targets, "vertex, normal, tangent, color or texcoord");
        fixed->binds_color |= target == COLOR;
        if (target == COLOR) fixed->color_channel = channel;
        for (int stage = 0; stage < MOST_TEXTURE_STAGES; stage++)
            if (target == stage || target == EVERY_STAGE) fixed->uv_channels[stage] = channel;
    }
}

bool parse_fixed_function(Scanner *scanner, FixedFunction *fixed) {
    static const Choice color_materials[] = {
        {"AmbientAndDiffuse", COLORS_AMBIENT_AND_DIFFUSE}, {"Emission", COLORS_EMISSION}, {0}};
    int command = COMMAND_SEPARATE_SPECULAR;
    if (scanner_accept_word(scanner, "SeperateSpecular"))
        diag_report(scanner->diags, DIAG_OLD_SPELLING, scanner->previous,
                    "'SeperateSpecular' is now spelt 'SeparateSpecular'");
    else if (!scanner_accept_choice(scanner, fixed_function_commands, &command))
        return false;
    switch ((FixedCommand)command) {
    case COMMAND_COLOR: fixed->color = parse_color(scanner); break;
    case COMMAND_MATERIAL: parse_material(scanner, fixed); break;
    case COMMAND_LIGHTING: fixed->lighting = scanner_value(scanner, boolean_choices, "On or Off"); break;
    case COMMAND_SEPARATE_SPECULAR:
        fixed->separate_specular = scanner_value(scanner, boolean_choices, "On or Off");
        break;
    case COMMAND_COLOR_MATERIAL:
        fixed->color_material = scanner_choice(scanner, color_materials, "AmbientAndDiffuse or Emission");
        break;
    case COMMAND_SET_TEXTURE: parse_texture_stage(scanner, fixed); break;
    case COMMAND_ALPHA_TEST: parse_alpha_test(scanner, fixed); break;
    case COMMAND_FOG: parse_fog(scanner, &fixed->fog); break;
    case COMMAND_BIND_CHANNELS: parse_bindings(scanner, fixed); break;
    }
    return true;
}
