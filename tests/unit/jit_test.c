// Compiled kernels against the interpreter, and the cache that keeps them.
#include "base/limits.h"
#include "base/path.h"
#include "base/system.h"
#include "device/code_cache.h"
#include "device/cpu/jit/codegen.h"
#include "device/cpu/lower.h"
#include "ir/formulas.h"
#include "ir/rewrite.h"
#include "support/device.h"
#include "support/random_program.h"

#include <sys/stat.h>

enum { QUADS = RANDOM_MOST_QUADS, LANES = QUADS * IR_QUAD, PROGRAMS_PER_WIDTH = 25, HUGE_PROGRAMS_PER_WIDTH = 2 };

static void compile(Arena *arena, const Jit *jit, Kernel *kernels, size_t count) {
    JitRequest *requests = NEW_ARRAY(arena, JitRequest, count);
    for (size_t i = 0; i < count; i++)
        requests[i] = (JitRequest){&kernels[i], arena};
    Diags diags = {.arena = arena};
    if (!jit_compile(jit, arena, requests, count, &diags)) fail_msg("%s", test_diags_text(arena, &diags));
}

static Kernel kernel_of(Arena *arena, const IrProgram *program) {
    return (Kernel){lower_for_kernel(arena, ir_expand_formulas(arena, program))};
}

typedef struct Reader {
    TextureReader reader;
    IrAccessKind kind;
} Reader;

static void read_texture(const TextureReader *reader, const Stream *args, Stream *texel, uint32_t given,
                         uint32_t lanes) {
    for (uint32_t i = 0; i < 4 * lanes; i++) {
        uint32_t lane = i / 4;
        Word level = given >> IR_ARG_LEVEL & 1 ? args[IR_ARG_LEVEL][lane] : (Word){0};
        texel[i % 4][lane] =
            random_read(((const Reader *)reader)->kind, i % 4, args[IR_ARG_X][lane], args[IR_ARG_Y][lane], level);
    }
}

static void run_on_quads(Arena *arena, const Kernel *kernel, const Word *const *inputs, Word *const *outputs,
                         uint64_t seed) {
    const IrProgram *program = kernel->program;
    const TextureReader **readers = NEW_ARRAY(arena, const TextureReader *, program->accesses.count);
    for (size_t i = 0; i < program->accesses.count; i++)
        readers[i] = arena_copy(arena, &(Reader){{read_texture}, program->accesses.items[i].kind}, 1, sizeof(Reader));
    const IrMemory *memories = random_buffers(arena, program);
    KernelBuffer buffers[RANDOM_BUFFERS];
    for (size_t i = 0; i < RANDOM_BUFFERS; i++)
        buffers[i] = (KernelBuffer){memories[i].words, memories[i].size[0]};
    Word uniforms[RANDOM_UNIFORM_WORDS];
    seeded_uniforms(seed, program, uniforms);
    void *scratch = arena_buffer(arena, kernel->scratch_bytes, 1);
    assert_int_equal(kernel->run(inputs, outputs, uniforms, readers, buffers, scratch, LANES, &(int64_t){INT64_MAX}),
                     0);
    for (size_t i = 0; i < program->buffers.count; i++)
        assert_nothing_written_past(&memories[i]);
}

static void expect_like_interpreter(Arena *arena, const Kernel *kernel, const IrProgram *original, uint64_t seed) {
    _Alignas(64) IrLanes in[RANDOM_WORDS][QUADS], liveness[QUADS], out[RANDOM_WORDS + 1][QUADS] = {0};
    memset(liveness, 1, sizeof liveness);
    const Word *inputs[RANDOM_WORDS + 1] = {[RANDOM_WORDS] = liveness->lane};
    Word *outputs[RANDOM_WORDS + 1] = {[RANDOM_WORDS] = out[RANDOM_WORDS]->lane};
    for (unsigned quad = 0; quad < QUADS; quad++) {
        IrLanes words[RANDOM_WORDS];
        random_inputs(&(Dice){seed * QUADS + quad}, quad, words);
        for (unsigned word = 0; word < RANDOM_WORDS; word++) {
            in[word][quad] = words[word];
            inputs[word] = in[word]->lane;
            outputs[word] = out[word]->lane;
        }
    }
    run_on_quads(arena, kernel, inputs, outputs, seed);
    for (unsigned quad = 0; quad < QUADS; quad++) {
        QuadOutcome got = {0};
        for (unsigned word = 0; word < RANDOM_WORDS; word++)
            got.outputs[word] = out[word][quad];
        for (unsigned lane = 0; lane < IR_QUAD; lane++)
            got.discarded |= (out[RANDOM_WORDS][quad].lane[lane].u != 0) << lane;
        assert_same_outcome(seed, got, interpret_seeded(arena, original, seed, seed * QUADS + quad));
    }
}

static void check_at_each_width(Arena *parent, size_t programs, void (*check)(Arena *, const Jit *, uint64_t seed)) {
    for (unsigned lanes = 4; lanes <= 16; lanes *= 2) {
        const Jit *jit = &test_cpu_device(parent, lanes, 0)->jit;
        if (jit->target->lanes < lanes) break;
        for (uint64_t seed = 1000000 * lanes; seed < 1000000 * lanes + test_rounds(programs); seed++) {
            Arena *arena = arena_create(parent);
            check(arena, jit, seed);
            arena_destroy(arena);
        }
    }
}

static void check_plain_and_optimised(Arena *arena, const Jit *jit, uint64_t seed) {
    const IrProgram *program = random_program(arena, &(Dice){seed});
    Kernel kernels[] = {kernel_of(arena, program), kernel_of(arena, ir_optimize(arena, program))};
    compile(arena, jit, kernels, COUNT_OF(kernels));
    for (size_t i = 0; i < COUNT_OF(kernels); i++)
        expect_like_interpreter(arena, &kernels[i], program, seed);
}

static void compiled_code_equals_the_interpreter(void **state) {
    check_at_each_width(*state, PROGRAMS_PER_WIDTH, check_plain_and_optimised);
}

// The same program after a long row of branches that change nothing.
static const IrProgram *made_huge(Arena *arena, const IrProgram *program) {
    enum { BRANCHES = 2500 };
    IrRewrite rewrite = ir_rewrite_begin(arena, arena, program);
    for (int i = 0; i < BRANCHES; i++) {
        ir_if(rewrite.builder, ir_bool(rewrite.builder, true));
        ir_end_if(rewrite.builder);
    }
    for (IrValue value = 1; value < program->insts.count; value++)
        ir_rewrite_copy(&rewrite, value);
    return ir_program(rewrite.builder);
}

static void check_huge(Arena *arena, const Jit *jit, uint64_t seed) {
    const IrProgram *program = random_program(arena, &(Dice){seed});
    Kernel kernel = kernel_of(arena, made_huge(arena, program));
    assert_non_null(strstr(codegen_kernel(arena, jit->target, &kernel).data, "optnone"));
    compile(arena, jit, &kernel, 1);
    expect_like_interpreter(arena, &kernel, program, seed);
}

static void code_that_is_too_huge_to_optimise_does_too(void **state) {
    check_at_each_width(*state, HUGE_PROGRAMS_PER_WIDTH, check_huge);
}

static void a_stage_of_too_many_operations_is_refused(void **state) {
    enum { OPERATIONS_A_SINE = 15 }; // at least
    Device *device = &test_cpu_device(*state, 16, 0)->device;
    IrBuilder *builder = test_fragment_stage(*state, IR_PERSPECTIVE, 1);
    IrValue value = ir_input(builder, 0, 0, 0);
    for (int i = 0; i < LIMIT_KERNEL_OPERATIONS / OPERATIONS_A_SINE; i++)
        value = ir_op1(builder, IR_SIN, value);
    ir_output(builder, 0, 0, value);
    ProgramDesc desc = {{ir_program(test_vertex_stage(*state)), [IR_STAGE_FRAGMENT] = ir_program(builder)}};
    Diags diags = {.arena = *state};
    assert_null(device->create_program(device, *state, &desc, &diags));
    assert_true(diags_have_code(&diags, DIAG_LIMIT));
}

static Str compile_and_read_cache(Arena *arena, const Jit *jit, Str *path) {
    const IrProgram *program = random_program(arena, &(Dice){7});
    Kernel kernel = kernel_of(arena, program);
    compile(arena, jit, &kernel, 1);
    expect_like_interpreter(arena, &kernel, program, 7);
    StrList names = system_list_folder(arena, jit->cache_folder.data);
    assert_int_equal(names.count, 1);
    *path = str_format(arena, "%s/%s", jit->cache_folder.data, names.items[0].data);
    Str entry;
    assert_null(system_read_file(arena, path->data, &entry));
    return entry;
}

static ino_t identity_of(Str path) {
    struct stat about;
    assert_int_equal(stat(path.data, &about), 0);
    return about.st_ino;
}

static void the_cache_is_reused_unless_damaged(void **state) {
    Arena *arena = *state;
    Jit jit = test_cpu_device(arena, 16, 1)->jit;
    jit.cache_folder = str_format(arena, "%s/new/folder", test_folder(arena).data);
    Str path, whole = compile_and_read_cache(arena, &jit, &path);
    ino_t first = identity_of(path);
    compile_and_read_cache(arena, &jit, &path);
    assert_int_equal(identity_of(path), first);

    char *flipped = arena_copy(arena, whole.data, whole.length, 1);
    flipped[100] ^= 1;
    Str damaged[] = {{flipped, whole.length}, str_slice(whole, 0, whole.length / 2), STR("")};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        assert_null(system_write_file(arena, path.data, damaged[i]));
        assert_true(str_equal(compile_and_read_cache(arena, &jit, &path), whole));
    }
}

static void an_entry_under_another_name_or_in_others_reach_is_not_read(void **state) {
    Arena *arena = *state;
    Str folder = test_folder(arena), whole;
    CodeName ours = code_name(STR("ours"), "kernel"), theirs = code_name(STR("theirs"), "kernel");
    code_cache_write(arena, folder, ours, STR("code"));
    const char *path = path_join(arena, folder, system_list_folder(arena, folder.data).items[0]).data;
    const char *const places[] = {folder.data, path};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_int_equal(chmod(places[i], 0777), 0);
        assert_int_equal(code_cache_read(arena, folder, ours).length, 0);
        assert_int_equal(chmod(places[i], 0755), 0);
        assert_true(str_is(code_cache_read(arena, folder, ours), "code"));
    }
    Str other = test_folder(arena);
    code_cache_write(arena, other, theirs, STR("other code"));
    assert_null(
        system_read_file(arena, path_join(arena, other, system_list_folder(arena, other.data).items[0]).data, &whole));
    assert_null(system_write_file(arena, path, whole));
    assert_int_equal(code_cache_read(arena, folder, ours).length, 0);
}

// An entry is named by its assembly, so this keeps one width's code from another.
static void each_width_has_an_entry_of_its_own(void **state) {
    Str folder = test_folder(*state);
    size_t widths = 0;
    for (unsigned lanes = 4; lanes <= 16; lanes *= 2) {
        Jit jit = test_cpu_device(*state, lanes, 1)->jit;
        jit.cache_folder = folder;
        compile(*state, &jit, &(Kernel){ir_program(test_vertex_stage(*state))}, 1);
        widths += jit.target->lanes == lanes;
    }
    assert_int_equal(system_list_folder(*state, folder.data).count, widths);
}

static void a_kernel_that_llvm_refuses_is_a_failure_of_the_device(void **state) {
    Jit jit = test_cpu_device(*state, 4, 1)->jit;
    jit.target = &(KernelTarget){"\" not assembly", 4};
    Kernel kernel = {ir_program(test_vertex_stage(*state))};
    Diags diags = {.arena = *state};
    assert_false(jit_compile(&jit, *state, &(JitRequest){&kernel, *state}, 1, &diags));
    assert_true(diags_have_code(&diags, DIAG_DEVICE_FAILED));
    assert_null(kernel.run);
}

static void a_shipped_kernel_is_not_compiled_or_stored_again(void **state) {
    Jit jit = test_cpu_device(*state, 16, 1)->jit;
    Str path;
    jit.cache_folder = test_folder(*state);
    compile_and_read_cache(*state, &jit, &path);
    jit.shipped_folder = jit.cache_folder;
    jit.cache_folder = test_folder(*state);
    const IrProgram *program = random_program(*state, &(Dice){7});
    Kernel kernel = kernel_of(*state, program);
    compile(*state, &jit, &kernel, 1);
    expect_like_interpreter(*state, &kernel, program, 7);
    assert_int_equal(system_list_folder(*state, jit.cache_folder.data).count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(compiled_code_equals_the_interpreter),
        ARENA_TEST(code_that_is_too_huge_to_optimise_does_too),
        ARENA_TEST(a_stage_of_too_many_operations_is_refused),
        ARENA_TEST(the_cache_is_reused_unless_damaged),
        ARENA_TEST(an_entry_under_another_name_or_in_others_reach_is_not_read),
        ARENA_TEST(each_width_has_an_entry_of_its_own),
        ARENA_TEST(a_kernel_that_llvm_refuses_is_a_failure_of_the_device),
        ARENA_TEST(a_shipped_kernel_is_not_compiled_or_stored_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
