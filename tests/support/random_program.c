// The generator keeps the values and variables that are in scope, and rolls a die for each statement.
#include "support/random_program.h"

#include "ir/builder.h"

#include <math.h>

enum { DEEPEST = 4 };
enum { TABLE, MEMORY }; // its buffers
enum { WORDS_A_LANE = 2, MEMORY_WORDS = WORDS_A_LANE * IR_QUAD * RANDOM_MOST_QUADS, SPARE_WORDS = 64 };

typedef struct Variable {
    IrValue value;
    IrType type;
    uint32_t words;
} Variable;

typedef struct Generator {
    Arena *arena;
    Dice *dice;
    IrBuilder *builder;
    bool writes;          // to MEMORY, which takes a kernel down other paths
    bool is_signed;       // are its atomic minima and maxima; GLSL cannot have both kinds on one buffer
    IrValue own_words;    // the first of this lane in MEMORY, which is its last input
    LIST(IrValue) values; // those in scope
    LIST(Variable) variables;
    LIST(IrLabel) labels;
} Generator;

// Mostly small numbers, and sometimes extremes.
static Word random_word(Dice *dice, IrType type) {
    static const float reals[] = {0, -0.0f, 1, -1, 2, 0.5f, INFINITY, -INFINITY, NAN, 3e9f, -3e9f, 5e9f, 1e-40f, 1e30f};
    static const uint32_t wholes[] = {0, 1, -1u, 31, 32, INT32_MAX, 1u << 31};
    bool extreme = dice_below(dice, 6) == 0;
    if (type == IR_BOOL) return (Word){dice_below(dice, 2)};
    if (type == IR_I32) return (Word){extreme ? wholes[dice_below(dice, COUNT_OF(wholes))] : dice_below(dice, 12) - 3};
    return (Word){.f = extreme ? reals[dice_below(dice, COUNT_OF(reals))] : dice_between(dice, -4, 4)};
}

void random_inputs(Dice *dice, unsigned quad, IrLanes inputs[RANDOM_WORDS]) {
    for (unsigned word = 0; word < RANDOM_WORDS; word++)
        for (unsigned lane = 0; lane < IR_QUAD; lane++)
            inputs[word].lane[lane] = random_word(dice, word < 4 ? IR_F32 : IR_I32);
    for (unsigned lane = 0; lane < IR_QUAD; lane++)
        inputs[RANDOM_WORDS - 1].lane[lane].u = (quad * IR_QUAD + lane) * WORDS_A_LANE;
}

void seeded_uniforms(uint64_t seed, const IrProgram *program, Word uniforms[RANDOM_UNIFORM_WORDS]) {
    for (size_t i = 0; i < program->uniforms.count; i++) {
        const IrUniform *uniform = &program->uniforms.items[i];
        Dice dice = {seed + uniform->scalar};
        for (uint32_t word = 0; word < ir_uniform_words(uniform); word++)
            uniforms[uniform->offset + word] = random_word(&dice, uniform->scalar == IR_SCALAR_FLOAT ? IR_F32 : IR_I32);
    }
}

float random_texel(unsigned x, unsigned y, unsigned component) {
    return (float)((y * RANDOM_TEXTURE_SIDE + x) * 4 + component + 1) / 8;
}

static unsigned nearest_texel(Word coordinate) {
    Word texels = {.f = floorf(coordinate.f * RANDOM_TEXTURE_SIDE)};
    return ir_evaluate(IR_F_TO_S, texels, texels, texels).u % RANDOM_TEXTURE_SIDE;
}

Word random_read(IrAccessKind kind, unsigned component, Word x, Word y, Word level) {
    if (kind == IR_SAMPLE) return (Word){.f = random_texel(nearest_texel(x), nearest_texel(y), component)};
    bool is_inside = x.u < RANDOM_TEXTURE_SIDE && y.u < RANDOM_TEXTURE_SIDE && level.u == 0;
    return (Word){.f = is_inside ? random_texel(x.u, y.u, component) : 0};
}

void random_read_quad(IrRun *run, uint32_t access, const IrLanes *const *args, IrLanes texel[4]) {
    IrAccessKind kind = ((const IrProgram *)run->host)->accesses.items[access].kind;
    for (unsigned lane = 0; lane < IR_QUAD; lane++)
        for (unsigned i = 0; i < 4; i++)
            texel[i].lane[lane] = random_read(kind, i, args[IR_ARG_X]->lane[lane], args[IR_ARG_Y]->lane[lane],
                                              kind == IR_FETCH ? args[IR_ARG_LEVEL]->lane[lane] : (Word){0});
}

IrMemory *random_buffers(Arena *arena, const IrProgram *program) {
    enum { TABLE_WORDS = 5 };
    IrMemory *buffers = NEW_ARRAY(arena, IrMemory, RANDOM_BUFFERS);
    for (size_t i = 0; i < program->buffers.count; i++) {
        uint32_t count = program->buffers.items[i].kind == IR_BUFFER_READ_ONLY ? TABLE_WORDS : MEMORY_WORDS;
        buffers[i] = (IrMemory){NEW_ARRAY(arena, Word, count + SPARE_WORDS), {count}};
        for (uint32_t word = 0; word < count; word++)
            buffers[i].words[word].u = word * 5 % 11 - 2;
    }
    return buffers;
}

void assert_nothing_written_past(const IrMemory *buffer) {
    assert_memory_equal(buffer->words + buffer->size[0], (Word[SPARE_WORDS]){0}, sizeof(Word[SPARE_WORDS]));
}

QuadOutcome interpret_seeded(Arena *arena, const IrProgram *program, uint64_t uniform_seed, uint64_t input_seed) {
    const char *fault = ir_validate(arena, program);
    if (fault) fail_msg("seed %lu:\n%s", (unsigned long)uniform_seed, fault);
    QuadOutcome outcome;
    IrLanes inputs[RANDOM_WORDS];
    Word uniforms[RANDOM_UNIFORM_WORDS];
    random_inputs(&(Dice){input_seed}, input_seed % RANDOM_MOST_QUADS, inputs);
    seeded_uniforms(uniform_seed, program, uniforms);
    IrRun run = {uniforms,
                 inputs,
                 outcome.outputs,
                 random_buffers(arena, program),
                 .texture = random_read_quad,
                 .host = (void *)program};
    ir_interpret(arena, program, &run);
    outcome.discarded = run.discarded;
    return outcome;
}

void assert_same_outcome(uint64_t seed, QuadOutcome got, QuadOutcome expected) {
    if (got.discarded != expected.discarded) fail_msg("seed %lu: other lanes are discarded", (unsigned long)seed);
    for (unsigned i = 0; i < RANDOM_WORDS * IR_QUAD; i++) {
        unsigned word = i / IR_QUAD, lane = i % IR_QUAD;
        Word a = got.outputs[word].lane[lane], b = expected.outputs[word].lane[lane];
        if (a.u != b.u && !(word < 4 && isnan(a.f) && isnan(b.f)))
            fail_msg("seed %lu: word %u of lane %u is %08x, not %08x", (unsigned long)seed, word, lane, a.u, b.u);
    }
}

static bool one_in(Generator *generator, uint32_t odds) {
    return dice_below(generator->dice, odds) == 0;
}

static IrType any_type(Generator *generator) {
    return (IrType[]){IR_F32, IR_F32, IR_I32, IR_BOOL}[dice_below(generator->dice, 4)];
}

// Prefers recent values, so that results feed one another.
static IrValue pick(Generator *generator, IrType type) {
    for (size_t i = one_in(generator, 8) ? 0 : generator->values.count; i-- > 0;)
        if (ir_type_of(generator->builder, generator->values.items[i]) == type && one_in(generator, 3))
            return generator->values.items[i];
    return ir_constant(generator->builder, type, random_word(generator->dice, type));
}

static IrValue pick_condition(Generator *generator) {
    if (one_in(generator, 3)) return pick(generator, IR_BOOL);
    IrValue left = pick(generator, IR_F32);
    return ir_op2(generator->builder, IR_FLT, left, pick(generator, IR_F32));
}

static IrValue pick_index(Generator *generator, uint32_t words) {
    if (words > 2 && one_in(generator, 3)) return pick(generator, IR_I32);
    return ir_int(generator->builder, dice_below(generator->dice, words));
}

static void keep(Generator *generator, IrValue value) {
    PUSH(generator->arena, generator->values, value);
}

static void add_operation(Generator *generator) {
    IrBuilder *builder = generator->builder;
    IrOp op = IR_FIRST_PURE_OP + dice_below(generator->dice, IR_OP_COUNT - IR_FIRST_PURE_OP);
    if (one_in(generator, 3)) op = (IrOp[]){IR_FADD, IR_FMUL, IR_FMA, IR_SELECT}[dice_below(generator->dice, 4)];
    IrType chosen = any_type(generator);
    IrValue args[3] = {0};
    for (unsigned i = 0; i < ir_operand_count(op); i++)
        args[i] = pick(generator, ir_op_info(op)->operands[i] == IR_ANY ? chosen : ir_op_info(op)->operands[i]);
    if (op == IR_AS_INT) args[0] = ir_op2(builder, IR_FMAX, args[0], ir_float(builder, -INFINITY));
    keep(generator, ir_op3(builder, op, args[0], args[1], args[2]));
}

static void add_variable(Generator *generator, IrType type, uint32_t words) {
    PUSH(generator->arena, generator->variables, (Variable){ir_variable(generator->builder, words), type, words});
}

// Filled with constants and then read. A later store may still change it.
static void add_table(Generator *generator, IrType type) {
    enum { WORDS = 6 };
    IrBuilder *builder = generator->builder;
    add_variable(generator, type, WORDS);
    IrValue table = LAST(generator->variables).value;
    for (int i = 0; i < WORDS; i++) {
        IrValue index = ir_int(builder, dice_below(generator->dice, WORDS + 1));
        ir_store(builder, table, index, ir_constant(builder, type, random_word(generator->dice, type)));
    }
    keep(generator, ir_load(builder, type, table, pick(generator, IR_I32)));
}

static void add_access(Generator *generator, bool store) {
    Variable variable = generator->variables.items[dice_below(generator->dice, generator->variables.count)];
    IrValue index = pick_index(generator, variable.words);
    if (store)
        ir_store(generator->builder, variable.value, index, pick(generator, variable.type));
    else
        keep(generator, ir_load(generator->builder, variable.type, variable.value, index));
}

static void add_texture(Generator *generator) {
    IrAccessKind kind = one_in(generator, 2) ? IR_SAMPLE : IR_FETCH;
    IrType type = kind == IR_SAMPLE ? IR_F32 : IR_I32;
    IrValue args[IR_TEXTURE_ARG_COUNT] = {pick(generator, type)};
    args[IR_ARG_Y] = kind == IR_SAMPLE ? pick(generator, type) : pick_index(generator, RANDOM_TEXTURE_SIDE);
    if (kind == IR_FETCH)
        args[IR_ARG_LEVEL] = one_in(generator, 4) ? pick(generator, IR_I32) : ir_int(generator->builder, 0);
    IrValue texel = ir_texture(generator->builder, (IrAccess){kind}, args);
    for (uint32_t component = dice_below(generator->dice, 4); component < 4; component++)
        keep(generator, ir_extract(generator->builder, IR_F32, texel, component));
}

// One of the lane's own words, or else one that is past the end: just past it, or far.
static IrValue pick_memory_index(Generator *generator) {
    IrBuilder *builder = generator->builder;
    IrValue index = one_in(generator, 2) ? pick(generator, IR_I32) : pick_index(generator, WORDS_A_LANE);
    IrValue excess = ir_op2(builder, IR_ISUB, index, ir_int(builder, WORDS_A_LANE));
    IrValue outside = ir_op2(builder, IR_IOR, excess, ir_int(builder, MEMORY_WORDS));
    IrValue inside = ir_op2(builder, IR_IADD, generator->own_words, index);
    return ir_op3(builder, IR_SELECT, ir_op2(builder, IR_ULT, index, ir_int(builder, WORDS_A_LANE)), inside, outside);
}

static void add_buffer_read(Generator *generator) {
    uint32_t buffer = dice_below(generator->dice, RANDOM_BUFFERS);
    IrValue index = buffer == TABLE ? pick(generator, IR_I32) : pick_memory_index(generator);
    keep(generator, one_in(generator, 6) ? ir_emit(generator->builder, IR_BUFFER_SIZE, IR_I32, buffer, NULL, 0)
                                         : ir_emit(generator->builder, IR_BUFFER_LOAD, IR_I32, buffer, &index, 1));
}

static void add_buffer_write(Generator *generator) {
    IrValue args[4] = {pick_memory_index(generator)};
    args[1] = pick(generator, IR_I32);
    if (one_in(generator, 2)) {
        ir_emit(generator->builder, IR_BUFFER_STORE, IR_VOID, MEMORY, args, 2);
        return;
    }
    IrAtomic kind = dice_below(generator->dice, IR_ATOMIC_COUNT);
    if (kind == IR_ATOMIC_SMIN || kind == IR_ATOMIC_UMIN) kind = generator->is_signed ? IR_ATOMIC_SMIN : IR_ATOMIC_UMIN;
    if (kind == IR_ATOMIC_SMAX || kind == IR_ATOMIC_UMAX) kind = generator->is_signed ? IR_ATOMIC_SMAX : IR_ATOMIC_UMAX;
    if (kind == IR_ATOMIC_COMPARE_EXCHANGE) args[2] = pick(generator, IR_I32);
    args[3] = ir_int(generator->builder, kind);
    keep(generator, ir_emit(generator->builder, IR_BUFFER_ATOMIC, IR_I32, MEMORY, args, COUNT_OF(args)));
}

// The divisor is zero in some lanes.
static void add_division(Generator *generator) {
    static const IrOp divisions[] = {IR_FDIV, IR_UDIV, IR_UREM, IR_SDIV, IR_SREM};
    IrOp op = divisions[dice_below(generator->dice, COUNT_OF(divisions))];
    IrType type = ir_op_info(op)->result;
    IrValue condition = pick_condition(generator), zero = ir_constant(generator->builder, type, (Word){0});
    IrValue divisor = ir_op3(generator->builder, IR_SELECT, condition, zero, pick(generator, type));
    keep(generator, ir_op2(generator->builder, op, one_in(generator, 3) ? divisor : pick(generator, type), divisor));
}

static void add_statements(Generator *generator, unsigned depth, unsigned count);

static void add_scope(Generator *generator, unsigned depth) {
    size_t values = generator->values.count, variables = generator->variables.count;
    add_statements(generator, depth + 1, 1 + dice_below(generator->dice, one_in(generator, 3) ? 24 : 6));
    generator->values.count = values;
    generator->variables.count = variables;
}

static void add_branch(Generator *generator, unsigned depth) {
    ir_if(generator->builder, pick_condition(generator));
    add_scope(generator, depth);
    if (one_in(generator, 2)) {
        ir_else(generator->builder);
        add_scope(generator, depth);
    }
    ir_end_if(generator->builder);
}

static void add_labelled(Generator *generator, unsigned depth, bool loop) {
    IrBuilder *builder = generator->builder;
    size_t values = generator->values.count;
    IrValue zero = ir_int(builder, 0), counter = ir_variable(builder, 1);
    IrValue turns = ir_op2(builder, IR_IAND, pick(generator, IR_I32), ir_int(builder, 3));
    IrLabel label = loop ? ir_begin_loop(builder, dice_below(generator->dice, 3)) : ir_begin_block(builder);
    PUSH(generator->arena, generator->labels, label);
    if (loop) {
        IrValue turn = ir_load(builder, IR_I32, counter, zero);
        ir_store(builder, counter, zero, ir_op2(builder, IR_IADD, turn, ir_int(builder, 1)));
        ir_if(builder, ir_op2(builder, IR_SLT, one_in(generator, 2) ? turns : ir_int(builder, 2), turn));
        ir_leave(builder, label);
        ir_end_if(builder);
        keep(generator, turn);
    }
    add_scope(generator, depth);
    generator->labels.count--;
    generator->values.count = values;
    ir_end(builder);
    if (loop) keep(generator, ir_load(builder, IR_I32, counter, zero));
}

static void add_exit(Generator *generator) {
    bool conditional = !one_in(generator, 6);
    if (conditional) ir_if(generator->builder, pick_condition(generator));
    if (conditional && one_in(generator, 2)) add_access(generator, true);
    ir_leave(generator->builder, generator->labels.items[dice_below(generator->dice, generator->labels.count)]);
    if (conditional) ir_end_if(generator->builder);
}

static void add_statements(Generator *generator, unsigned depth, unsigned count) {
    IrBuilder *builder = generator->builder;
    for (unsigned i = 0; i < count; i++) {
        uint32_t roll = dice_below(generator->dice, 100);
        if (roll < 16)
            add_access(generator, false);
        else if (roll < 36)
            add_access(generator, true);
        else if (roll < 39)
            add_variable(generator, any_type(generator), 1 + roll % 3 * 2);
        else if (roll < 43)
            keep(generator, ir_uniform(builder, roll % 2, pick_index(generator, 4)));
        else if (roll < 48)
            keep(generator, ir_input(builder, roll % 2, dice_below(generator->dice, 4), 0));
        else if (roll < 49)
            ir_discard(builder, pick_condition(generator));
        else if (roll < 55 && depth < DEEPEST)
            add_branch(generator, depth);
        else if (roll < 61 && depth < DEEPEST)
            add_labelled(generator, depth, roll % 3);
        else if (roll < 65 && generator->labels.count)
            add_exit(generator);
        else if (roll < 67 && depth == 0)
            keep(generator, ir_derivative(builder, IR_DDX + roll % 2, one_in(generator, 2), pick(generator, IR_F32)));
        else if (roll >= 95)
            add_texture(generator);
        else if (roll >= 92)
            add_buffer_read(generator);
        else if (roll >= 88 && generator->writes)
            add_buffer_write(generator);
        else if (roll >= 86)
            add_division(generator);
        else if (roll >= 84)
            add_table(generator, any_type(generator));
        else
            add_operation(generator);
    }
}

// What a lane has written shows in its outputs.
static IrValue mixed_with_memory(Generator *generator, IrValue value, uint32_t word) {
    IrBuilder *builder = generator->builder;
    IrValue index = ir_op2(builder, IR_IADD, generator->own_words, ir_int(builder, (int32_t)word));
    return ir_op2(builder, IR_IXOR, value, ir_emit(builder, IR_BUFFER_LOAD, IR_I32, MEMORY, &index, 1));
}

IrProgram *random_program(Arena *arena, Dice *dice) {
    IrBuilder *builder = ir_builder_create(arena, arena, IR_STAGE_FRAGMENT);
    IrProgram *program = ir_program(builder);
    Generator generator = {arena, dice, builder};
    for (uint32_t i = 0; i < RANDOM_PORTS; i++) {
        IrPort port = {STR("TEXCOORD"), i, .scalar = i ? IR_SCALAR_INT : IR_SCALAR_FLOAT, .components = 4};
        PUSH(arena, program->inputs, port);
        PUSH(arena, program->outputs, port);
        ir_add_uniform(builder, (IrUniform){i ? STR("wholes") : STR("reals"), port.scalar, 1, 4, 1});
        add_variable(&generator, i ? IR_I32 : IR_F32, 2);
        for (uint32_t component = 0; component < 4; component++)
            keep(&generator, ir_input(builder, i, component, 0));
    }
    generator.own_words = LAST(generator.values);
    generator.is_signed = one_in(&generator, 2);
    generator.writes = one_in(&generator, 2);
    PUSH(arena, program->textures, (IrTexture){STR("picture")});
    PUSH(arena, program->buffers, (IrBuffer){STR("table"), IR_BUFFER_READ_ONLY, 1});
    PUSH(arena, program->buffers, (IrBuffer){STR("memory"), IR_BUFFER_WRITABLE, 1});
    add_variable(&generator, IR_F32, 4);
    add_statements(&generator, 0, 40);
    for (uint32_t word = 0; word < RANDOM_WORDS; word++) {
        const Variable *variable = &generator.variables.items[word / 4];
        IrValue value = word % 4 < 2 ? ir_load(builder, variable->type, variable->value, ir_int(builder, word % 4))
                                     : pick(&generator, variable->type);
        if (word >= RANDOM_WORDS - WORDS_A_LANE) value = mixed_with_memory(&generator, value, word % WORDS_A_LANE);
        ir_output(builder, word / 4, word % 4, value);
    }
    return program;
}
