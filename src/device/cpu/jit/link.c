// Places the sections of an ELF object one after another, and patches the few kinds of relocation that kernels have.
#include "device/cpu/jit/link.h"

#include <elf.h>
#include <math.h>

// What x86-64 without AVX2 has no instruction for.
static const struct {
    const char *name;
    void (*function)(void);
} imports[] = {
    {"fma", (void (*)(void))fma},     {"fmaf", (void (*)(void))fmaf},     {"floorf", (void (*)(void))floorf},
    {"ceilf", (void (*)(void))ceilf}, {"truncf", (void (*)(void))truncf}, {"nearbyintf", (void (*)(void))nearbyintf},
};

enum { STUB_BYTES = 16 };

typedef struct Linker {
    const char *object;
    const Elf64_Shdr *sections;
    size_t *placed; // each section's offset in the image
    size_t stubs;
    char *image;
} Linker;

static void write_stubs(Linker *linker) {
    static const unsigned char jump_through_next_word[] = {0xFF, 0x25, 0, 0, 0, 0};
    for (size_t i = 0; i < COUNT_OF(imports); i++) {
        char *stub = linker->image + linker->stubs + i * STUB_BYTES;
        memcpy(stub, jump_through_next_word, sizeof jump_through_next_word);
        memcpy(stub + sizeof jump_through_next_word, &imports[i].function, sizeof imports[i].function);
    }
}

static bool find_symbol(const Linker *linker, const Elf64_Shdr *table, size_t index, size_t *offset) {
    const Elf64_Sym *symbol = (const Elf64_Sym *)(linker->object + table->sh_offset) + index;
    if (symbol->st_shndx != SHN_UNDEF) {
        *offset = linker->placed[symbol->st_shndx] + symbol->st_value;
        return true;
    }
    const char *name = linker->object + linker->sections[table->sh_link].sh_offset + symbol->st_name;
    for (size_t i = 0; i < COUNT_OF(imports); i++) {
        *offset = linker->stubs + i * STUB_BYTES;
        if (strcmp(name, imports[i].name) == 0) return true;
    }
    return false;
}

static bool patch(uint32_t *word, uint32_t type, size_t place, size_t target) {
    uint32_t pages = (target >> 12) - (place >> 12), in_page = target & 0xFFF;
    switch (type) {
    case R_X86_64_PC32:
    case R_X86_64_PLT32: *word = target - place; return true;
    case R_AARCH64_ADR_PREL_PG_HI21: *word |= (pages & 3) << 29 | (pages >> 2 & 0x7FFFF) << 5; return true;
    case R_AARCH64_ADD_ABS_LO12_NC: *word |= in_page << 10; return true;
    case R_AARCH64_LDST32_ABS_LO12_NC: *word |= in_page >> 2 << 10; return true;
    case R_AARCH64_LDST64_ABS_LO12_NC: *word |= in_page >> 3 << 10; return true;
    case R_AARCH64_LDST128_ABS_LO12_NC: *word |= in_page >> 4 << 10; return true;
    default: return false;
    }
}

static bool relocate(Linker *linker, const Elf64_Shdr *section) {
    const Elf64_Rela *entries = (const Elf64_Rela *)(linker->object + section->sh_offset);
    for (size_t i = 0; i < section->sh_size / sizeof *entries; i++) {
        size_t place = linker->placed[section->sh_info] + entries[i].r_offset, target;
        uint32_t word;
        memcpy(&word, linker->image + place, sizeof word);
        if (!find_symbol(linker, &linker->sections[section->sh_link], ELF64_R_SYM(entries[i].r_info), &target) ||
            !patch(&word, ELF64_R_TYPE(entries[i].r_info), place, target + entries[i].r_addend))
            return false;
        memcpy(linker->image + place, &word, sizeof word);
    }
    return true;
}

static bool is_loaded(const Elf64_Shdr *section) {
    return section->sh_type == SHT_PROGBITS && (section->sh_flags & SHF_ALLOC);
}

Str link_kernel(Arena *arena, Str object) {
    Linker linker = {.object = arena_copy(arena, object.data, object.length, 1)}; // for its alignment
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)linker.object;
    const Elf64_Shdr *sections = linker.sections = (const Elf64_Shdr *)(linker.object + header->e_shoff);
    linker.placed = NEW_ARRAY(arena, size_t, header->e_shnum);
    for (size_t i = 0; i < header->e_shnum; i++) {
        if (!is_loaded(&sections[i])) continue;
        if (!linker.stubs && !(sections[i].sh_flags & SHF_EXECINSTR)) return STR("");
        size_t alignment = MAX(sections[i].sh_addralign, 1);
        linker.placed[i] = (linker.stubs + alignment - 1) / alignment * alignment;
        linker.stubs = linker.placed[i] + sections[i].sh_size;
    }
    size_t size = linker.stubs + COUNT_OF(imports) * STUB_BYTES;
    linker.image = arena_alloc(arena, size, 1);
    for (size_t i = 0; i < header->e_shnum; i++)
        if (is_loaded(&sections[i]))
            memcpy(linker.image + linker.placed[i], linker.object + sections[i].sh_offset, sections[i].sh_size);
    write_stubs(&linker);
    for (size_t i = 0; i < header->e_shnum; i++)
        if (sections[i].sh_type == SHT_RELA && is_loaded(&sections[sections[i].sh_info]) &&
            !relocate(&linker, &sections[i]))
            return STR("");
    return (Str){linker.image, size};
}
