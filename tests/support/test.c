#include "support/test.h"

#include <stdlib.h>

// Assimp leaks what it has parsed of a file that it then refuses, lavapipe the code of vertex stages, and Vulkan's
// layers some of their records. This is LeakSanitizer's hook.
__attribute__((visibility("default"))) const char *tolerated_leaks(void) __asm__("__lsan_default_suppressions");
const char *tolerated_leaks(void) {
    return "leak:libassimp\nleak:libvulkan_lvp.so\nleak:libLLVM\nleak:libVkLayer_khronos_validation.so\n"
           "leak:libstdc++.so\n";
}

int test_create_arena(void **state) {
    *state = arena_create(NULL);
    return 0;
}

int test_destroy_arena(void **state) {
    arena_destroy(*state);
    return 0;
}

// SplitMix64.
uint32_t dice_bits(Dice *dice) {
    uint64_t z = dice->state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return (z ^ z >> 31) >> 32;
}

uint32_t dice_below(Dice *dice, uint32_t bound) {
    return (uint64_t)dice_bits(dice) * bound >> 32;
}

float dice_between(Dice *dice, float low, float high) {
    return low + (high - low) * (float)(dice_bits(dice) >> 8) * 0x1p-24f;
}

size_t test_rounds(size_t usual) {
    const char *effort = getenv("PENUMBRA_TEST_EFFORT");
    return effort ? usual * strtoul(effort, NULL, 10) : usual;
}

const char *test_diags_text(Arena *arena, const Diags *diags) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < diags->list.count; i++)
        diag_render(&text, diags->list.items[i]);
    return text_str(&text).data;
}

const char *test_decode_picture(Arena *arena, Str bytes, Picture *picture) {
    PictureFile file = picture_measure(arena, bytes);
    return picture_decode(arena, &file, picture);
}

const char *test_repeated(Arena *arena, const char *format, size_t count) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        Str rest = str_from(format);
        for (; memchr(rest.data, '@', rest.length); text_printf(&text, "%zu", i))
            text_append(&text, str_take_part(&rest, '@'));
        text_append(&text, rest);
    }
    return text_str(&text).data;
}
