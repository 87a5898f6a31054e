// The JSON description of an export: all that an engine needs to draw with the files. docs/export.md explains it.
#include "api/export.h"
#include "base/json.h"
#include "shaderlab/parser.h"
#include "shaderlab/print.h"

void export_describe_property(Arena *arena, json_t *object, const Property *property) {
    json_put(object, "name", json_of_text(arena, property->name));
    json_put(object, "label", json_of_text(arena, property->label));
    json_put(object, "type", json_string(choice_word(property_types, (float)property->type)));
    if (property->type >= PROPERTY_2D)
        json_put(object, "default", json_of_text(arena, property->default_texture));
    else if (property->type >= PROPERTY_COLOR)
        json_put_floats(arena, object, "default", property->value, COUNT_OF(property->value));
    else
        json_put(object, "default", json_of_float(arena, property->value[0]));
    if (property->type == PROPERTY_RANGE)
        json_put_floats(arena, object, "range", property->range, COUNT_OF(property->range));
    json_t *attributes = json_child(object, "attributes", json_array());
    for (size_t i = 0; i < property->attributes.count; i++) {
        json_t *attribute = json_push(attributes, json_object());
        json_put(attribute, "name", json_of_text(arena, property->attributes.items[i].name));
        json_put(attribute, "arguments", json_of_text(arena, property->attributes.items[i].arguments));
    }
}

static void set_tags(Arena *arena, json_t *object, const TagList *tags) {
    json_t *described = json_child(object, "tags", json_object());
    for (size_t i = 0; i < tags->count; i++) {
        json_t *name = json_of_text(arena, tags->items[i].name);
        if (!name) out_of_memory();
        json_put(described, json_string_value(name), json_of_text(arena, tags->items[i].value));
        json_decref(name);
    }
}

static void set_state_value(Arena *arena, json_t *object, const char *key, StateValue value, const Choice *words) {
    const char *word = choice_word(words, value.number);
    if (value.property.length)
        json_put(json_child(object, key, json_object()), "property", json_of_text(arena, value.property));
    else if (words == boolean_choices)
        json_put(object, key, json_boolean(value.number != 0));
    else
        json_put(object, key, word ? json_string(word) : json_of_float(arena, value.number));
}

static void describe_target(Arena *arena, json_t *object, const BlendState *blend) {
    set_state_value(arena, object, "source", blend->source, blend_factors);
    set_state_value(arena, object, "destination", blend->destination, blend_factors);
    set_state_value(arena, object, "operation", blend->op, blend_operations);
    set_state_value(arena, object, "alpha_source", blend->alpha_source, blend_factors);
    set_state_value(arena, object, "alpha_destination", blend->alpha_destination, blend_factors);
    set_state_value(arena, object, "alpha_operation", blend->alpha_op, blend_operations);
    if (blend->color_mask.property.length)
        set_state_value(arena, object, "color_mask", blend->color_mask, NULL);
    else
        json_put(object, "color_mask", json_of_text(arena, channels_print(arena, blend->color_mask.number)));
}

static void describe_stencil_face(Arena *arena, json_t *object, const StencilFaceState *face) {
    set_state_value(arena, object, "compare", face->compare, comparison_choices);
    set_state_value(arena, object, "pass", face->pass, stencil_operations);
    set_state_value(arena, object, "fail", face->fail, stencil_operations);
    set_state_value(arena, object, "depth_fail", face->depth_fail, stencil_operations);
}

static void describe_state(Arena *arena, json_t *object, const RenderState *state, const SpirvSlots *targets) {
    set_state_value(arena, object, "cull", state->cull, cull_modes);
    set_state_value(arena, object, "depth_write", state->depth_write, boolean_choices);
    set_state_value(arena, object, "depth_test", state->depth_test, comparison_choices);
    set_state_value(arena, object, "depth_clip", state->depth_clip, boolean_choices);
    set_state_value(arena, object, "offset_factor", state->offset_factor, NULL);
    set_state_value(arena, object, "offset_units", state->offset_units, NULL);
    set_state_value(arena, object, "alpha_to_mask", state->alpha_to_mask, boolean_choices);
    set_state_value(arena, object, "conservative", state->conservative, boolean_choices);
    uint32_t last_target = 0;
    for (size_t i = 0; i < targets->count; i++)
        last_target = MAX(last_target, targets->items[i]->location);
    json_t *blends = json_child(object, "blend", json_array());
    for (uint32_t i = 0; i <= last_target && i < SHADER_MAX_TARGETS; i++)
        describe_target(arena, json_push(blends, json_object()), &state->blend[i]);
    json_t *stencil = json_child(object, "stencil", json_object());
    set_state_value(arena, stencil, "reference", state->stencil_reference, NULL);
    set_state_value(arena, stencil, "read_mask", state->stencil_read_mask, NULL);
    set_state_value(arena, stencil, "write_mask", state->stencil_write_mask, NULL);
    describe_stencil_face(arena, json_child(stencil, "front", json_object()), &state->stencil_front);
    describe_stencil_face(arena, json_child(stencil, "back", json_object()), &state->stencil_back);
}

// As HLSL spells it.
static json_t *type_value(IrScalar scalar, uint32_t rows, uint32_t columns) {
    if (rows > 1) return json_sprintf("%s%ux%u", ir_scalar_name(scalar), rows, columns);
    return columns > 1 ? json_sprintf("%s%u", ir_scalar_name(scalar), columns) : json_string(ir_scalar_name(scalar));
}

static void describe_uniform(Arena *arena, json_t *object, const SpirvUniform *uniform) {
    const IrUniform *source = uniform->source;
    json_put(object, "name", json_of_text(arena, source->name));
    json_put(object, "identifier", json_of_text(arena, uniform->name));
    json_put(object, "type", type_value(source->scalar, source->rows, source->columns));
    json_put(object, "offset", json_integer(uniform->offset));
    if (source->elements == 1) return;
    json_put(object, "elements", json_integer(source->elements));
    json_put(object, "stride", json_integer(uniform->element_stride));
}

static void describe_texture(Arena *arena, json_t *object, const IrTexture *texture) {
    static const char *const dimensions[] = {"2D", "3D", "Cube"};
    json_put(object, "name", json_of_text(arena, texture->name));
    json_put(object, "dimension",
             json_sprintf("%s%s%s", dimensions[texture->dimension], texture->is_multisampled ? "MS" : "",
                          texture->is_array ? "Array" : ""));
    json_put(object, "type", json_string(ir_scalar_name(texture->scalar)));
}

static void describe_resource(Arena *arena, json_t *object, const SpirvLayout *layout, const SpirvResource *resource) {
    static const char *const kinds[SPIRV_RESOURCE_KIND_COUNT] = {"uniform_block",    "texture",         "sampler",
                                                                 "read_only_buffer", "writable_buffer", "image"};
    bool is_counter = resource->buffer && resource->buffer->kind == IR_BUFFER_COUNTER;
    json_put(object, "kind", json_string(is_counter ? "counter" : kinds[resource->kind]));
    if (resource->texture) describe_texture(arena, object, resource->texture);
    if (resource->buffer) {
        json_put(object, "name", json_of_text(arena, resource->buffer->name));
        json_put(object, "stride", json_integer((json_int_t)resource->buffer->words * (json_int_t)sizeof(Word)));
    }
    if (resource->kind == SPIRV_UNIFORM_BLOCK) json_put(object, "size", json_integer(layout->uniform_bytes));
    if (resource->sampler.length)
        json_put(object, resource->texture ? "sampler" : "name", json_of_text(arena, resource->sampler));
    if (resource->is_comparison) json_put(object, "comparison", json_true());
    json_put(object, "identifier", json_of_text(arena, resource->name));
    if (layout->dialect == SPIRV_VULKAN) json_put(object, "set", json_integer(0));
    json_put(object, "binding", json_integer(resource->binding));
    json_t *stages = json_child(object, "stages", json_array());
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (resource->stages >> stage & 1) json_push(stages, json_string(ir_stage_name(stage)));
}

static void describe_slots(Arena *arena, json_t *array, const SpirvSlots *slots) {
    for (size_t i = 0; i < slots->count; i++) {
        const SpirvSlot *slot = slots->items[i];
        json_t *object = json_push(array, json_object());
        json_put(object, "semantic",
                 json_of_text(arena, str_format(arena, "%.*s%u", STR_ARG(slot->port.semantic), slot->port.index)));
        json_put(object, "identifier", json_of_text(arena, slot->name));
        json_put(object, "type", type_value(slot->port.scalar, 1, slot->port.components));
        json_put(object, "location", json_integer(slot->location));
    }
}

static void describe_stage(Arena *arena, json_t *object, const ExportedPass *exported, IrStage stage) {
    const SpirvStage *laid_out = &exported->layout->stages[stage];
    const IrLayout *layout = &laid_out->program->layout;
    json_put(object, "file", json_of_text(arena, exported->stages[stage].name));
    json_put(object, "entry_point", json_string(exported->layout->dialect == SPIRV_METAL ? "main0" : "main"));
    if (stage == IR_STAGE_COMPUTE) {
        json_put(object, "group_size",
                 json_pack("[iii]", layout->group_size[0], layout->group_size[1], layout->group_size[2]));
        return;
    }
    if (stage == IR_STAGE_HULL) json_put(object, "patch_vertices", json_integer(layout->input_vertices));
    describe_slots(arena, json_child(object, "inputs", json_array()), &laid_out->input_slots);
    describe_slots(arena, json_child(object, "outputs", json_array()), &laid_out->output_slots);
}

static void describe_programs(Arena *arena, json_t *object, const ExportedPass *exported) {
    const SpirvLayout *layout = exported->layout;
    json_t *keywords = json_child(object, "keywords", json_array());
    for (size_t i = 0; i < exported->variant.keywords.count; i++)
        json_push(keywords, json_of_text(arena, exported->variant.keywords.items[i]));
    if (!layout->stages[IR_STAGE_COMPUTE].program)
        describe_state(arena, json_child(object, "state", json_object()), &exported->pass->state,
                       &layout->stages[IR_STAGE_FRAGMENT].output_slots);
    json_t *stages = json_child(object, "stages", json_object());
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (layout->stages[stage].program)
            describe_stage(arena, json_child(stages, ir_stage_name(stage), json_object()), exported, stage);
    json_t *uniforms = json_child(object, "uniforms", json_array()),
           *bindings = json_child(object, "bindings", json_array());
    for (size_t i = 0; i < layout->uniforms.count; i++)
        describe_uniform(arena, json_push(uniforms, json_object()), layout->uniforms.items[i]);
    for (size_t i = 0; i < layout->resources.count; i++)
        describe_resource(arena, json_push(bindings, json_object()), layout, layout->resources.items[i]);
}

static void describe_pass(Arena *arena, json_t *object, const ExportedPass *exported) {
    const Pass *pass = exported->pass;
    json_put(object, "kind", json_string(pass->kind == PASS_GRAB ? "grab" : exported->layout ? "program" : "excluded"));
    json_put(object, "name", json_of_text(arena, pass->name));
    set_tags(arena, object, &pass->tags);
    if (pass->kind == PASS_GRAB) json_put(object, "texture", json_of_text(arena, pass_grab_texture(pass)));
    if (exported->layout) describe_programs(arena, object, exported);
}

static void describe_subshaders(Arena *arena, json_t *array, const Export *export) {
    const ExportedPass *exported = export->passes.items;
    for (size_t i = 0; i < export->shader->subshaders.count; i++) {
        const SubShader *subshader = &export->shader->subshaders.items[i];
        json_t *object = json_push(array, json_object());
        set_tags(arena, object, &subshader->tags);
        json_put(object, "queue", json_integer(tags_queue(&subshader->tags)));
        json_put(object, "lod", json_integer(subshader->lod));
        json_t *passes = json_child(object, "passes", json_array());
        for (size_t k = 0; k < subshader->passes.count; k++)
            describe_pass(arena, json_push(passes, json_object()), exported++);
    }
}

Str export_describe(Arena *arena, const Export *export, const char *target) {
    const Shader *shader = export->shader;
    json_t *root = json_owned(arena, json_object());
    json_put(root, "name", json_of_text(arena, shader->name));
    json_put(root, "target", json_string(target));
    json_t *properties = json_child(root, "properties", json_array());
    for (size_t i = 0; i < shader->properties.count; i++)
        export_describe_property(arena, json_push(properties, json_object()), &shader->properties.items[i]);
    describe_subshaders(arena, json_child(root, "subshaders", json_array()), export);
    json_put(root, "fallback", shader->fallback.length ? json_of_text(arena, shader->fallback) : json_null());
    return str_format(arena, "%s\n", json_write(arena, root, JSON_INDENT(2)));
}
