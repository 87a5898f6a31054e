#include "pipeline/instances.h"

// What a uniform such as `PropsArray._Color` or `unity_Builtins0Array.unity_ObjectToWorldArray` holds for each
// instance; empty for any other.
static Str instanced_name(const IrUniform *uniform) {
    Str member = uniform->name, block = str_take_part(&member, '.');
    if (!member.length || !str_ends_with_nocase(block, "Array")) return (Str){0};
    bool is_unitys = str_starts_with(block, "unity_Builtins") && str_ends_with_nocase(member, "Array");
    return is_unitys ? str_slice(member, 0, member.length - strlen("Array")) : member;
}

static bool reads_own_values(const Program *program, const Object *object) {
    const Sheet *own = object->properties;
    for (size_t i = 0; own && i < own->settings.count; i++)
        if (program_reads(program, own->settings.items[i]->name)) return true;
    return object->lightmap && program_reads(program, STR("unity_LightmapST"));
}

size_t instances_capacity(const Program *program, Instances instances) {
    if (!keywords_have(program->variant.keywords, STR("INSTANCING_ON")) ||
        program_reads(program, STR("unity_ObjectToWorld")) || program_reads(program, STR("unity_WorldToObject")))
        return 0;
    for (size_t i = 0; i < instances.count; i++)
        if (reads_own_values(program, instances.objects[i])) return 0;
    size_t capacity = instances.count;
    for (int stage = 0; stage < IR_STAGE_COUNT; stage++) {
        const IrProgram *code = program->compiled->stages[stage];
        for (size_t i = 0; code && i < code->uniforms.count; i++)
            if (instanced_name(&code->uniforms.items[i]).length)
                capacity = MIN(capacity, code->uniforms.items[i].elements);
    }
    return capacity;
}

const Word *instances_fill(Arena *arena, const Scope *scope, const IrProgram *stage, const Word *uniforms,
                           const DrawValues *values, Instances instances) {
    Word *block = arena_copy(arena, uniforms, stage->uniform_words, sizeof *block);
    for (size_t i = 0; i < instances.count; i++) {
        const Object *object = instances.objects[i];
        ObjectUniforms own = object_uniforms(&object->to_world);
        own.lightmap_placement = object->lightmap_placement;
        DrawValues with_own = *values;
        with_own.blocks[BLOCK_OBJECT] = &own;
        Scope of_object = *scope;
        of_object.overrides = object->properties;
        for (const IrUniform *array = stage->uniforms.items; array < stage->uniforms.items + stage->uniforms.count;
             array++) {
            IrUniform element = {instanced_name(array),
                                 array->scalar,
                                 array->rows,
                                 array->columns,
                                 1,
                                 array->offset + i * array->rows * array->columns};
            if (element.name.length) uniform_write(block, &element, &of_object, &with_own);
        }
    }
    return block;
}
