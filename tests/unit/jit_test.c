// Compiled kernels against the interpreter, and the cache that keeps them.
#include "base/path.h"
#include "base/system.h"
#include "device/code_cache.h"
#include "ir/formulas.h"
#include "support/device.h"
#include "support/random_program.h"

#include <sys/stat.h>

enum { LANES = 2 * KERNEL_MOST_LANES, QUADS = LANES / IR_QUAD, PROGRAMS_PER_WIDTH = 40 };

static void compile(Arena *arena, const Jit *jit, Kernel *kernels, size_t count) {
    JitRequest *requests = NEW_ARRAY(arena, JitRequest, count);
    for (size_t i = 0; i < count; i++)
        requests[i] = (JitRequest){&kernels[i], arena};
    Diags diags = {.arena = arena};
    if (!jit_compile(jit, arena, requests, count, &diags)) fail_msg("%s", test_diags_text(arena, &diags));
}

static void read_texture(const TextureReader *reader, const Stream *args, Stream *texel, uint32_t given,
                         uint32_t lanes) {
    (void)reader, (void)given;
    for (uint32_t i = 0; i < 4 * lanes; i++)
        texel[i % 4][i / 4] = random_texel(i % 4, args[IR_ARG_X][i / 4], args[IR_ARG_Y][i / 4]);
}

static void expect_like_interpreter(Arena *arena, const Kernel *kernel, const IrProgram *original, uint64_t seed) {
    _Alignas(64) IrLanes in[RANDOM_WORDS][QUADS], out[RANDOM_WORDS + 1][QUADS] = {0};
    const Word *inputs[RANDOM_WORDS];
    Word *outputs[RANDOM_WORDS + 1] = {[RANDOM_WORDS] = out[RANDOM_WORDS]->lane}, uniforms[RANDOM_UNIFORM_WORDS];
    for (unsigned quad = 0; quad < QUADS; quad++) {
        IrLanes words[RANDOM_WORDS];
        random_inputs(&(Dice){seed * QUADS + quad}, words);
        for (unsigned word = 0; word < RANDOM_WORDS; word++) {
            in[word][quad] = words[word];
            inputs[word] = in[word]->lane;
            outputs[word] = out[word]->lane;
        }
    }
    const TextureReader *reader = &(TextureReader){read_texture};
    KernelBuffer buffer = {RANDOM_BUFFER, RANDOM_BUFFER_WORDS};
    seeded_uniforms(seed, kernel->program, uniforms);
    assert_int_equal(kernel->run(inputs, outputs, uniforms, &reader, &buffer,
                                 arena_buffer(arena, kernel->scratch_bytes, 1), LANES, &(int64_t){INT64_MAX}),
                     0);
    for (unsigned quad = 0; quad < QUADS; quad++) {
        Outcome got = {0};
        for (unsigned word = 0; word < RANDOM_WORDS; word++)
            got.outputs[word] = out[word][quad];
        for (unsigned lane = 0; lane < IR_QUAD; lane++)
            got.discarded |= (out[RANDOM_WORDS][quad].lane[lane].u != 0) << lane;
        assert_same_outcome(seed, got, interpret_seeded(arena, original, seed, seed * QUADS + quad));
    }
}

static void compiled_code_equals_the_interpreter(void **state) {
    for (unsigned lanes = 4; lanes <= 16; lanes *= 2) {
        const Jit *jit = &test_cpu_device(*state, lanes, 0)->jit;
        if (jit->target->lanes < lanes) break;
        for (uint64_t seed = 1000000 * lanes; seed < 1000000 * lanes + test_rounds(PROGRAMS_PER_WIDTH); seed++) {
            Arena *arena = arena_create(*state);
            const IrProgram *program = random_program(arena, &(Dice){seed});
            Kernel kernels[] = {{ir_expand_formulas(arena, program)},
                                {ir_expand_formulas(arena, ir_optimize(arena, program))}};
            compile(arena, jit, kernels, COUNT_OF(kernels));
            for (size_t i = 0; i < COUNT_OF(kernels); i++)
                expect_like_interpreter(arena, &kernels[i], program, seed);
            arena_destroy(arena);
        }
    }
}

static Str compile_and_read_cache(Arena *arena, const Jit *jit, Str *path) {
    const IrProgram *program = random_program(arena, &(Dice){7});
    Kernel kernel = {ir_expand_formulas(arena, program)};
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
    Kernel kernel = {ir_expand_formulas(*state, program)};
    compile(*state, &jit, &kernel, 1);
    expect_like_interpreter(*state, &kernel, program, 7);
    assert_int_equal(system_list_folder(*state, jit.cache_folder.data).count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(compiled_code_equals_the_interpreter),
        ARENA_TEST(the_cache_is_reused_unless_damaged),
        ARENA_TEST(an_entry_under_another_name_or_in_others_reach_is_not_read),
        ARENA_TEST(each_width_has_an_entry_of_its_own),
        ARENA_TEST(a_kernel_that_llvm_refuses_is_a_failure_of_the_device),
        ARENA_TEST(a_shipped_kernel_is_not_compiled_or_stored_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
