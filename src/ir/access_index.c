// An access is known by the bytes of its numbers, followed by the name of its sampler.
#include "ir/access_index.h"

static void **slot_of(Arena *scratch, IrAccessIndex *index, const IrAccess *access) {
    const uint32_t numbers[] = {access->kind, access->texture, access->component};
    Text key = {.arena = scratch};
    text_append(&key, (Str){(const char *)numbers, sizeof numbers});
    text_append(&key, access->sampler);
    return map_slot(scratch, &index->numbers, text_str(&key));
}

uint32_t ir_access_number(Arena *scratch, IrAccessIndex *index, IrProgram *program, IrAccess access) {
    for (; index->count < program->accesses.count; index->count++)
        *slot_of(scratch, index, &program->accesses.items[index->count]) =
            arena_copy(scratch, &index->count, 1, sizeof index->count);
    const uint32_t *known = *slot_of(scratch, index, &access);
    if (known) return *known;
    PUSH(program->arena, program->accesses, access);
    return program->accesses.count - 1;
}
