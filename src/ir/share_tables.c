// Lets the program with marks, which a debugger interprets, run on the bindings of the one that was drawn.
#include "ir/marks.h"

#include "ir/access_index.h"

static uint32_t *share_uniforms(Arena *scratch, const IrProgram *program, IrProgram *host) {
    Map by_name = {0};
    RESERVE(host->arena, host->uniforms, host->uniforms.count + program->uniforms.count);
    for (size_t i = 0; i < host->uniforms.count; i++)
        map_set(scratch, &by_name, host->uniforms.items[i].name, &host->uniforms.items[i]);
    uint32_t *numbers = NEW_ARRAY(scratch, uint32_t, program->uniforms.count);
    for (size_t i = 0; i < program->uniforms.count; i++) {
        IrUniform wanted = program->uniforms.items[i];
        const IrUniform *found = map_get(&by_name, wanted.name);
        if (!found || ir_uniform_words(found) != ir_uniform_words(&wanted) || found->scalar != wanted.scalar) {
            wanted.offset = host->uniform_words;
            host->unread_uniforms++;
            host->uniform_words += ir_uniform_words(&wanted);
            found = PUSH(host->arena, host->uniforms, wanted);
        }
        numbers[i] = found - host->uniforms.items;
    }
    return numbers;
}

static uint32_t share_texture(IrProgram *host, const IrTexture *wanted) {
    for (uint32_t i = 0; i < host->textures.count; i++)
        if (str_equal(host->textures.items[i].name, wanted->name)) return i;
    host->unread_textures++;
    PUSH(host->arena, host->textures, *wanted);
    return host->textures.count - 1;
}

static uint32_t share_buffer(IrProgram *host, const IrBuffer *wanted) {
    for (uint32_t i = 0; i < host->buffers.count; i++)
        if (str_equal(host->buffers.items[i].name, wanted->name) && host->buffers.items[i].kind == wanted->kind)
            return i;
    host->unread_buffers++;
    PUSH(host->arena, host->buffers, *wanted);
    return host->buffers.count - 1;
}

// The lists are full, so whoever adds to one gets a copy.
#define BORROW(list) (program->list = host->list, program->list.room = host->list.count)

void ir_share_tables(IrProgram *program, IrProgram *host) {
    Arena *scratch = arena_create(program->arena);
    const uint32_t *uniforms = share_uniforms(scratch, program, host);
    IrAccessIndex accesses = {0};
    for (IrInst *inst = program->insts.items; inst < program->insts.items + program->insts.count; inst++) {
        if (inst->op == IR_UNIFORM) inst->imm = uniforms[inst->imm];
        if (ir_uses_buffer(inst->op)) inst->imm = share_buffer(host, &program->buffers.items[inst->imm]);
        if (inst->op != IR_TEXTURE) continue;
        IrAccess access = program->accesses.items[inst->imm];
        access.texture = share_texture(host, &program->textures.items[access.texture]);
        inst->imm = ir_access_number(scratch, &accesses, host, access);
    }
    program->uniform_words = host->uniform_words;
    BORROW(uniforms);
    BORROW(textures);
    BORROW(accesses);
    BORROW(buffers);
    arena_destroy(scratch);
}
