// Runs the files of tests/hlsl through the compiler and the interpreter, with and without the optimiser.
//
// A case starts at a line `//// [stage:] title`, and is GLSL if the title starts with that word. In it,
//   `//! code [words]` asks for that diagnostic on its line, with those words in the message; no other may come;
//   `//> numbers` are the first output's components, or `discarded`, when every input is (1, 2, 3, 4);
//   `//< numbers` are the first floats of the first writable buffer afterwards;
//   `//^ numbers` are the first word of each vertex that a geometry stage emits, or -1 for the end of a strip;
//   `//= line` is a line of the program's interface, and the lines of one kind are all that there are of that kind.
#include "support/hlsl.h"
#include "support/shaders.h"

#include "base/path.h"
#include "base/system.h"
#include "ir/interpret.h"

#include <math.h>
#include <stdlib.h>

static const char *const folder = "tests/hlsl";

static Str read_file(Arena *arena, Str name) {
    Str text;
    assert_null(system_read_file(arena, path_join(arena, str_from(folder), name).data, &text));
    return text;
}

// Takes the text up to `separator` off the front of `*rest`, as a C string.
static Str take_until(Arena *arena, Str *rest, const char *separator) {
    const char *end = strstr(rest->data, separator);
    size_t length = end ? (size_t)(end - rest->data) : rest->length;
    Str taken = str_copy(arena, str_slice(*rest, 0, length));
    *rest = str_slice(*rest, end ? length + strlen(separator) : length, rest->length);
    return taken;
}

static Word word_for(IrScalar scalar, int number) {
    return scalar == IR_SCALAR_FLOAT ? (Word){.f = (float)number} : (Word){.i = number};
}

typedef struct Host {
    Arena *arena;
    const IrProgram *program;
    LIST(Word) emitted;
} Host;

static void note_vertex(IrRun *run, IrOp op, unsigned active) {
    Host *host = run->host;
    if (active & 1) PUSH(host->arena, host->emitted, op == IR_EMIT_VERTEX ? run->outputs[0].lane[0] : (Word){.f = -1});
}

enum { MEMORY_WORDS = 64 };

// Word k of each is the float k.
static IrMemory *new_memories(Arena *arena, size_t count, IrMemory shape) {
    IrMemory *memories = NEW_ARRAY(arena, IrMemory, count);
    for (size_t i = 0; i < count; i++) {
        memories[i] = shape;
        memories[i].words = NEW_ARRAY(arena, Word, MEMORY_WORDS);
        for (int k = 0; k < MEMORY_WORDS; k++)
            memories[i].words[k].f = (float)k;
    }
    return memories;
}

static IrLanes *new_inputs(Arena *arena, const IrProgram *program) {
    size_t each = 4 * program->inputs.count, count = each * MAX(program->layout.input_vertices, 1u);
    IrLanes *inputs = NEW_ARRAY(arena, IrLanes, count);
    for (size_t i = 0; i < count; i++) {
        const IrPort *port = &program->inputs.items[i % each / 4];
        for (int lane = 0; lane < IR_QUAD; lane++)
            inputs[i].lane[lane] =
                word_for(port->scalar, port->system == IR_SV_INVOCATION_ID ? lane : (int)(i / each * 10 + i % 4) + 1);
    }
    return inputs;
}

// A texel tells what was asked for: (x, y, level, the last letter of the texture's name).
static void echo_texture(IrRun *run, uint32_t number, const IrLanes *const *args, IrLanes texel[4]) {
    const IrProgram *program = ((Host *)run->host)->program;
    const IrAccess *access = &program->accesses.items[number];
    Str name = program->textures.items[access->texture].name;
    static const IrTextureArg echoed[] = {IR_ARG_X, IR_ARG_Y, IR_ARG_LEVEL};
    for (int i = 0; i < 3; i++)
        texel[i] = args[echoed[i]] ? *args[echoed[i]] : (IrLanes){0};
    bool is_integer = access->kind == IR_FETCH || access->kind == IR_SIZE;
    for (int lane = 0; lane < IR_QUAD; lane++)
        texel[3].lane[lane] =
            word_for(is_integer ? IR_SCALAR_INT : IR_SCALAR_FLOAT, name.data[name.length - 1] - 'a' + 1);
}

static IrRun run_program(Arena *arena, const IrProgram *program) {
    Word *uniforms = NEW_ARRAY(arena, Word, program->uniform_words);
    for (size_t i = 0; i < program->uniforms.count; i++) {
        const IrUniform *uniform = &program->uniforms.items[i];
        for (uint32_t k = 0; k < ir_uniform_words(uniform); k++)
            uniforms[uniform->offset + k] = word_for(uniform->scalar, (int)k + 1);
    }
    Host *host = NEW(arena, Host);
    *host = (Host){arena, program};
    IrRun run = {.uniforms = uniforms,
                 .inputs = new_inputs(arena, program),
                 .outputs = NEW_ARRAY(arena, IrLanes, 4 * program->outputs.count),
                 .buffers = new_memories(arena, program->buffers.count, (IrMemory){.size = {MEMORY_WORDS}}),
                 .images = new_memories(arena, program->images.count, (IrMemory){.size = {4, 2, 2}}),
                 .texture = echo_texture,
                 .emit = note_vertex,
                 .host = host};
    ir_interpret(arena, program, &run);
    return run;
}

// There must be a number in `wanted` for each word, unless it need only give the first few.
static bool words_are(const Word *words, size_t count, const char *wanted, bool needs_all) {
    bool agrees = true;
    for (size_t i = 0; i < count && (needs_all || *wanted); i++) {
        char *end;
        double number = strtod(wanted, &end);
        if (end == wanted || !(fabs(words[i].f - number) <= 1e-4 * MAX(1, fabs(number)))) {
            print_error("word %zu is %g\n", i, words[i].f);
            agrees = false;
        }
        wanted = end;
    }
    return agrees && !*wanted;
}

static bool gives_values(Arena *arena, const IrProgram *program, const char *mark) {
    IrRun run = run_program(arena, program);
    const Host *host = run.host;
    const char *wanted = mark + 2;
    if (*mark == '^') return words_are(host->emitted.items, host->emitted.count, wanted, true);
    for (size_t i = 0; *mark == '<' && i < program->buffers.count; i++)
        if (program->buffers.items[i].kind == IR_BUFFER_WRITABLE)
            return words_are(run.buffers[i].words, MEMORY_WORDS, wanted, false);
    if (run.discarded || *wanted == 'd') return run.discarded && *wanted == 'd';
    Word first_output[4];
    for (int i = 0; i < 4; i++)
        first_output[i] = run.outputs[i].lane[0];
    return words_are(first_output, program->outputs.items[0].components, wanted, true);
}

static bool always_gives_values(Arena *arena, const IrProgram *program, const char *mark) {
    if (!program) return false;
    const IrProgram *optimized = ir_optimize(arena, program);
    return !ir_validate(arena, optimized) && gives_values(arena, program, mark) && gives_values(arena, optimized, mark);
}

static void describe_ports(Text *out, const char *kind, const IrPort *ports, size_t count) {
    for (const IrPort *port = ports; count--; port++)
        text_printf(out, "%s %s%u %u%s%s%s\n", kind, port->semantic.data, port->index, port->components,
                    port->system ? " system" : "", port->interpolation == IR_FLAT ? " flat" : "",
                    port->is_per_vertex ? " per-vertex" : "");
}

static Str describe_interface(Arena *arena, const IrProgram *program) {
    static const char *const kinds[] = {"sample", "level", "gradients", "gather", "fetch", "size", "query"};
    Text out = {.arena = arena};
    const IrLayout *layout = &program->layout;
    text_printf(&out, "layout %u %u %d %ux%ux%u\n", layout->input_vertices, layout->output_vertices, layout->output,
                layout->group_size[0], layout->group_size[1], layout->group_size[2]);
    describe_ports(&out, "input", program->inputs.items, program->inputs.count);
    describe_ports(&out, "output", program->outputs.items, program->outputs.count);
    for (size_t i = 0; i < program->uniforms.count; i++) {
        const IrUniform *uniform = &program->uniforms.items[i];
        text_printf(&out, "uniform %s %ux%u %u\n", uniform->name.data, uniform->rows, uniform->columns,
                    uniform->elements);
    }
    for (size_t i = 0; i < program->accesses.count; i++) {
        const IrAccess *access = &program->accesses.items[i];
        text_printf(&out, "access %s %s%s%.*s\n", kinds[access->kind],
                    program->textures.items[access->texture].name.data, access->sampler.length ? " " : "",
                    STR_ARG(access->sampler));
    }
    for (size_t i = 0; i < program->buffers.count; i++) {
        static const char *const uses[] = {"read-only", "writable", "counter", "shared"};
        const IrBuffer *buffer = &program->buffers.items[i];
        text_printf(&out, "buffer %s %s %u\n", buffer->name.data, uses[buffer->kind], buffer->words);
    }
    return text_str(&out);
}

static bool has_interface(Arena *arena, const IrProgram *program, Str wanted) {
    if (!program) return !wanted.length;
    Text kept = {.arena = arena};
    for (Str rest = describe_interface(arena, program); rest.length;) {
        Str line = take_until(arena, &rest, "\n"), words = line;
        if (strstr(wanted.data, str_format(arena, "%s ", take_until(arena, &words, " ").data).data))
            text_printf(&kept, "%s\n", line.data);
    }
    if (!str_equal(text_str(&kept), wanted)) print_error("%s", text_str(&kept).data);
    return str_equal(text_str(&kept), wanted);
}

static bool has_diagnostic(Arena *arena, const Diags *diags, uint32_t line, Str mark) {
    Str code = take_until(arena, &mark, " ");
    for (size_t i = 0; i < diags->list.count; i++) {
        const Diagnostic *diagnostic = diags->list.items[i];
        if (span_position(diagnostic->span).line == line && str_is(code, diag_code_name(diagnostic->code)) &&
            strstr(diagnostic->message.data, mark.data))
            return true;
    }
    print_error("no %s on line %u\n", code.data, line);
    return false;
}

static const IrProgram *try_case(Arena *arena, Str original, Str text, Diags *diags) {
    bool is_glsl = str_starts_with(original, "//// GLSL") || str_starts_with(original, "//// vertex: GLSL");
    return (is_glsl ? test_try_glsl : test_try_hlsl)(arena, stage_of_case(original), text, diags);
}

static bool has_marked_diagnostics(Arena *arena, Str text, const Diags *diags) {
    size_t marks = 0;
    bool is_right = true;
    Str rest = text;
    for (uint32_t number = 1; rest.length; number++) {
        const char *mark = strstr(take_until(arena, &rest, "\n").data, "//! ");
        marks += mark != NULL;
        if (mark) is_right &= has_diagnostic(arena, diags, number, str_from(mark + 4));
    }
    return is_right && marks == diags->list.count;
}

static void print_case(Arena *arena, Str text, const Diags *diags) {
    print_error("%s\n", take_until(arena, &text, "\n").data);
    for (size_t i = 0; i < diags->list.count; i++)
        print_error("  %u: %s\n", span_position(diags->list.items[i]->span).line, diags->list.items[i]->message.data);
}

static bool passes(Arena *arena, Str text) {
    Diags diags = {.arena = arena};
    const IrProgram *program = try_case(arena, text, text, &diags);
    Text interface = {.arena = arena};
    bool is_right = !program == (diags.error_count > 0);
    for (Str rest = text; rest.length;) {
        Str line = take_until(arena, &rest, "\n");
        if (str_starts_with(line, "//> ") || str_starts_with(line, "//< ") || str_starts_with(line, "//^ "))
            is_right &= always_gives_values(arena, program, line.data + 2);
        if (str_starts_with(line, "//= ")) text_printf(&interface, "%s\n", line.data + 4);
    }
    is_right &= has_marked_diagnostics(arena, text, &diags) && has_interface(arena, program, text_str(&interface));
    if (!is_right) print_case(arena, text, &diags);
    return is_right;
}

static void add_cases(Arena *arena, Str file, StrList *cases) {
    Str rest = read_file(arena, file);
    for (take_until(arena, &rest, "//// "); rest.length;)
        PUSH(arena, *cases, str_format(arena, "//// %s", take_until(arena, &rest, "//// ").data));
}

static StrList read_cases(Arena *arena) {
    StrList cases = {0}, names = system_list_folder(arena, folder);
    for (size_t i = 0; i < names.count; i++) {
        if (!str_ends_with_nocase(names.items[i], ".hlsl") && !str_ends_with_nocase(names.items[i], ".glsl")) continue;
        add_cases(arena, names.items[i], &cases);
    }
    assert_true(cases.count > 0);
    return cases;
}

static void programs_do_what_their_marks_say(void **state) {
    StrList cases = read_cases(*state);
    size_t failures = 0;
    for (size_t i = 0; i < cases.count; i++)
        failures += !passes(*state, cases.items[i]);
    assert_int_equal(failures, 0);
}

static void each_mistake_of_a_learner_gives_one_message(void **state) {
    Arena *arena = *state;
    StrList cases = {0};
    add_cases(arena, STR("mistakes.txt"), &cases);
    TestProject project = test_project(arena);
    size_t failures = 0;
    for (size_t i = 0; i < cases.count; i++) {
        Str text = cases.items[i];
        bool is_surface = strstr(text.data, "#pragma surface");
        Str shader = str_format(arena, "Shader \"A\" { SubShader { %s CGPROGRAM %sENDCG %s } }",
                                is_surface ? "" : "Pass {", text.data, is_surface ? "" : "}");
        Diags diags = {.arena = arena};
        check_file(project.compiler, arena, test_project_add(&project, "a.shader", shader.data), VARIANTS_DEFAULT,
                   &diags);
        if (has_marked_diagnostics(arena, text, &diags)) continue;
        print_case(arena, text, &diags);
        failures++;
    }
    assert_true(cases.count > 0);
    assert_int_equal(failures, 0);
}

static Str hlsl_case(Arena *arena, const char *expression, int count, bool is_constant) {
    return str_format(
        arena, "//// %s\nfloat%d main(%s) : SV_Target { %s int4 n = v; float2x2 m = float2x2(v); return float%d(%s); }",
        expression, count, is_constant ? "" : "float4 v : TEXCOORD0",
        is_constant ? "const float4 v = {1, 2, 3, 4};" : "", count, expression);
}

// GLSL's constructors drop spare components, so the count is checked apart.
static Str glsl_case(Arena *arena, const char *expression, int count, bool is_constant) {
    const char *type = count == 1 ? "float" : str_format(arena, "vec%d", count).data;
    return str_format(arena,
                      "//// GLSL %s\n%s; out %s result; void main() { ivec4 n = ivec4(v); mat2 m = mat2(v); "
                      "result = %s(vec%d(%s%s)); }",
                      expression, is_constant ? "const vec4 v = vec4(1, 2, 3, 4)" : "in vec4 v", type, type,
                      MIN(count + 1, 4), expression, count < 4 ? ", 0" : "");
}

static size_t count_wrong_expressions(Arena *arena, Str file, Str (*make_case)(Arena *, const char *, int, bool)) {
    size_t failures = 0;
    for (Str rest = read_file(arena, file); rest.length;) {
        Str values = take_until(arena, &rest, "\n"), expression = take_until(arena, &values, " => ");
        int count = 1;
        for (size_t i = 0; i < values.length; i++)
            count += values.data[i] == ' ';
        for (int is_constant = 0; values.length && is_constant < 2; is_constant++) {
            Str text = make_case(arena, expression.data, count, is_constant);
            failures += !passes(arena, str_format(arena, "%s\n//> %s", text.data, values.data));
        }
    }
    return failures;
}

static void expressions_have_their_values(void **state) {
    assert_int_equal(count_wrong_expressions(*state, STR("expressions.txt"), hlsl_case), 0);
    assert_int_equal(count_wrong_expressions(*state, STR("glsl-expressions.txt"), glsl_case), 0);
}

// `v.x` is 1, which keeps the compiler from folding them.
static void doubles_convert_and_compute_as_in_c(void **state) {
    enum { TRIES = 200 };
    Dice dice = {1};
    for (int i = 0; i < TRIES; i++) {
        double a = ldexp((double)dice_below(&dice, 1u << 30) - (1u << 29), (int)dice_below(&dice, 36) - 30);
        double b = dice_below(&dice, 1u << 30) + 0.1, mixed = (a - b) * b / 3;
        int32_t whole = (int32_t)CLAMP(a, (double)INT32_MIN, (double)INT32_MAX);
        Str text = str_format(*state,
                              "//// %.17g and %.17g\nfloat4 main(float4 v : TEXCOORD0) : SV_Target { double a = %.17eL "
                              "* v.x, b = %.17eL; "
                              "return float4((int)a == asint(%uu), (uint)a == %uu, (double)(int)a == %d.0L, (a - b) * "
                              "b / 3 == %.17eL); }\n//> 1 1 1 1",
                              a, b, a, b, (uint32_t)whole, (uint32_t)CLAMP(a, 0.0, (double)UINT32_MAX), whole, mixed);
        assert_true(passes(*state, text));
    }
}

// Whatever is done to a program, there is either valid IR or an error.
static void damaged_programs_compile_or_are_refused(void **state) {
    enum { TRIES = 3000, LONGEST_PIECE = 24 };
    StrList cases = read_cases(*state);
    Dice dice = {1};
    for (int i = 0; cases.count && i < TRIES; i++) {
        Arena *arena = arena_create(*state);
        Str text = cases.items[dice_below(&dice, cases.count)], donor = cases.items[dice_below(&dice, cases.count)];
        size_t cut = dice_below(&dice, text.length), from = dice_below(&dice, donor.length);
        size_t resume = cut + dice_below(&dice, LONGEST_PIECE) / 3,
               to = from + dice_below(&dice, 2) * dice_below(&dice, LONGEST_PIECE);
        Str damaged =
            str_format(arena, "%.*s%.*s%s", (int)cut, text.data, STR_ARG(str_slice(donor, from, MIN(to, donor.length))),
                       text.data + MIN(resume, text.length));
        Diags diags = {.arena = arena};
        if (!try_case(arena, text, damaged, &diags) && !diags.error_count)
            fail_msg("refused in silence:\n%s", damaged.data);
        arena_destroy(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(programs_do_what_their_marks_say),        ARENA_TEST(each_mistake_of_a_learner_gives_one_message),
        ARENA_TEST(expressions_have_their_values),           ARENA_TEST(doubles_convert_and_compute_as_in_c),
        ARENA_TEST(damaged_programs_compile_or_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
