// Gives the uniforms, resources and ports of a pass their offsets, bindings, locations and identifiers.
#include "spirv/layout.h"

#include "base/map.h"

// An identifier leaves room for the number that tells it from others.
enum { LONGEST_IDENTIFIER = 200, LONGEST_STEM = LONGEST_IDENTIFIER - 12 };

typedef struct Planner {
    Arena *arena;
    SpirvLayout *layout;
    Map global_names, member_names; // to how often each was asked for
    Map uniforms, resources;        // by all that makes one differ from another
} Planner;

static bool is_letter_or_digit(char c) {
    return (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z') || (c >= '0' && c <= '9');
}

Str spirv_identifier(Arena *arena, Str name) {
    char *text = arena_alloc(arena, MIN(name.length, (size_t)LONGEST_IDENTIFIER) + 1, 1);
    size_t length = 0;
    for (size_t i = 0; i < name.length && length < LONGEST_IDENTIFIER; i++) {
        if (is_letter_or_digit(name.data[i]))
            text[length++] = name.data[i];
        else if (name.data[i] != ']' && (!length || text[length - 1] != '_')) // GLSL reserves two in a row
            text[length++] = '_';
    }
    return (Str){text, length};
}

static Str unique_name(Planner *planner, Map *taken, Str wanted) {
    Str name = spirv_identifier(planner->arena, str_slice(wanted, 0, MIN(wanted.length, (size_t)LONGEST_STEM)));
    Str stem = name;
    uint32_t *count = map_get(taken, stem);
    while (count && map_get(taken, name))
        name = spirv_identifier(planner->arena, str_format(planner->arena, "%s_%u", stem.data, 2 + (*count)++));
    map_set(planner->arena, taken, name, NEW(planner->arena, uint32_t));
    return name;
}

static Str concatenate(Arena *arena, Str first, Str second) {
    Text text = {.arena = arena};
    text_append(&text, first);
    text_append(&text, second);
    return text_str(&text);
}

static uint32_t round_up(uint32_t bytes, uint32_t step) {
    return (bytes + step - 1) / step * step;
}

static SpirvUniform place_uniform(Planner *planner, const IrUniform *source) {
    bool is_matrix = spirv_is_matrix(source), is_array = source->elements > 1;
    uint32_t bytes = is_matrix ? source->columns * SPIRV_COLUMN_BYTES : source->rows * source->columns * 4;
    uint32_t alignment = is_array || bytes > 8 ? SPIRV_COLUMN_BYTES : bytes;
    SpirvUniform uniform = {unique_name(planner, &planner->member_names, source->name), source,
                            planner->layout->uniforms.count, round_up(planner->layout->uniform_bytes, alignment),
                            is_array ? round_up(bytes, SPIRV_COLUMN_BYTES) : bytes};
    planner->layout->uniform_bytes = uniform.offset + uniform.element_stride * source->elements;
    return uniform;
}

// Keywords of one stage can give a name another type there, which makes it another member.
static SpirvUniform *member_for(Planner *planner, const IrUniform *source) {
    uint32_t shape[] = {source->scalar, source->rows, source->columns, source->elements};
    Str key = concatenate(planner->arena, (Str){(const char *)shape, sizeof shape}, source->name);
    SpirvUniform *member = map_get(&planner->uniforms, key);
    if (member) return member;
    member = NEW(planner->arena, SpirvUniform);
    *member = place_uniform(planner, source);
    map_set(planner->arena, &planner->uniforms, key, member);
    PUSH(planner->arena, planner->layout->uniforms, member);
    return member;
}

static SpirvResource *resource_for(Planner *planner, IrStage stage, SpirvResource wanted) {
    IrTexture shape = wanted.texture ? *wanted.texture : (IrTexture){0};
    Str key =
        str_format(planner->arena, "%.*s %.*s %d%d%d%d%d%d", STR_ARG(wanted.name), STR_ARG(wanted.sampler), wanted.kind,
                   wanted.is_comparison, shape.dimension, shape.is_array, shape.scalar, shape.is_multisampled);
    SpirvResource *resource = map_get(&planner->resources, key);
    if (!resource) {
        resource = arena_copy(planner->arena, &wanted, 1, sizeof wanted);
        resource->name = unique_name(planner, &planner->global_names, wanted.name);
        resource->number = planner->layout->resources.count;
        map_set(planner->arena, &planner->resources, key, resource);
        PUSH(planner->arena, planner->layout->resources, resource);
    }
    resource->stages |= 1u << stage;
    return resource;
}

static void place_uniforms(Planner *planner, SpirvStage *stage) {
    const IrProgram *program = stage->program;
    stage->uniforms = NEW_ARRAY(planner->arena, SpirvUniform *, program->uniforms.count);
    bool has_any = false;
    for (const IrInst *inst = program->insts.items; inst < program->insts.items + program->insts.count; inst++) {
        if (inst->op != IR_UNIFORM || stage->uniforms[inst->imm]) continue;
        stage->uniforms[inst->imm] = member_for(planner, &program->uniforms.items[inst->imm]);
        has_any = true;
    }
    if (has_any) resource_for(planner, program->stage, (SpirvResource){SPIRV_UNIFORM_BLOCK, STR("Uniforms")});
}

static void place_access(Planner *planner, SpirvStage *stage, const IrInst *inst) {
    if (stage->textures[inst->imm]) return;
    const IrProgram *program = stage->program;
    const IrAccess *access = &program->accesses.items[inst->imm];
    const IrTexture *texture = &program->textures.items[access->texture];
    Str sampler = access->sampler.length ? access->sampler : concatenate(planner->arena, STR("sampler"), texture->name);
    bool is_combined = spirv_is_for_opengl(planner->layout->dialect);
    bool compares = ir_arg(program, inst, IR_ARG_COMPARE);
    stage->textures[inst->imm] =
        resource_for(planner, program->stage,
                     (SpirvResource){SPIRV_TEXTURE, texture->name, .texture = texture,
                                     .sampler = is_combined ? sampler : (Str){0}, .is_comparison = compares});
    if (!is_combined && access->kind != IR_FETCH && access->kind != IR_SIZE)
        stage->samplers[inst->imm] =
            resource_for(planner, program->stage,
                         (SpirvResource){SPIRV_SAMPLER, sampler, .sampler = sampler, .is_comparison = compares});
}

static unsigned uses_of(const IrProgram *program, const IrInst *inst) {
    if (inst->op == IR_BUFFER_LOAD || inst->op == IR_IMAGE_LOAD) return SPIRV_READ;
    if (inst->op == IR_BUFFER_STORE || inst->op == IR_IMAGE_STORE) return SPIRV_WRITTEN;
    if (inst->op != IR_BUFFER_ATOMIC && inst->op != IR_IMAGE_ATOMIC) return 0;
    IrAtomic kind = ir_inst(program, ir_arg(program, inst, inst->arg_count - 1))->imm;
    return SPIRV_READ | SPIRV_WRITTEN | SPIRV_ATOMIC |
           (kind == IR_ATOMIC_SMIN || kind == IR_ATOMIC_SMAX ? SPIRV_SIGNED_ORDER : 0) |
           (kind == IR_ATOMIC_UMIN || kind == IR_ATOMIC_UMAX ? SPIRV_UNSIGNED_ORDER : 0);
}

static void place_buffer(Planner *planner, SpirvStage *stage, const IrInst *inst) {
    const IrBuffer *buffer = &stage->program->buffers.items[inst->imm];
    SpirvResource **resource = &stage->buffers[inst->imm];
    SpirvResource wanted = {buffer->kind == IR_BUFFER_READ_ONLY ? SPIRV_READ_ONLY_BUFFER : SPIRV_WRITABLE_BUFFER,
                            buffer->name, .buffer = buffer};
    if (!*resource && buffer->kind == IR_BUFFER_SHARED) {
        wanted.name = unique_name(planner, &planner->global_names, buffer->name);
        *resource = arena_copy(planner->arena, &wanted, 1, sizeof wanted);
    } else if (!*resource) {
        if (buffer->kind == IR_BUFFER_COUNTER) wanted.name = concatenate(planner->arena, buffer->name, STR(".counter"));
        *resource = resource_for(planner, stage->program->stage, wanted);
    }
    (*resource)->uses |= uses_of(stage->program, inst);
}

static void place_image(Planner *planner, SpirvStage *stage, const IrInst *inst) {
    const IrTexture *image = &stage->program->images.items[inst->imm];
    SpirvResource **resource = &stage->images[inst->imm];
    if (!*resource)
        *resource =
            resource_for(planner, stage->program->stage, (SpirvResource){SPIRV_IMAGE, image->name, .texture = image});
    (*resource)->uses |= uses_of(stage->program, inst);
}

static SpirvSlot *add_slot(Planner *planner, SpirvSlots *slots, const IrPort *port, const char *prefix) {
    // A function's result has the function's name, which says less than its semantic.
    bool has_name = port->origin && port->origin->name.length && port->system != IR_SV_TARGET;
    Str name =
        has_name ? port->origin->name : str_format(planner->arena, "%.*s%u", STR_ARG(port->semantic), port->index);
    SpirvSlot *slot = NEW(planner->arena, SpirvSlot);
    name = concatenate(planner->arena, str_from(prefix), name);
    *slot = (SpirvSlot){unique_name(planner, &planner->global_names, name), slots->count, *port};
    PUSH(planner->arena, *slots, slot);
    return slot;
}

static void place_attribute(Planner *planner, SpirvStage *stage, uint32_t number) {
    const IrPort *port = &stage->program->inputs.items[number];
    if (!stage->inputs[number] && port->system == IR_SV_NONE)
        stage->inputs[number] = add_slot(planner, &stage->input_slots, port, "in_");
}

// Only what an instruction uses is given a place.
static void place_resources(Planner *planner, SpirvStage *stage) {
    const IrProgram *program = stage->program;
    Arena *arena = planner->arena;
    stage->textures = NEW_ARRAY(arena, SpirvResource *, program->accesses.count);
    stage->samplers = NEW_ARRAY(arena, SpirvResource *, program->accesses.count);
    stage->buffers = NEW_ARRAY(arena, SpirvResource *, program->buffers.count);
    stage->images = NEW_ARRAY(arena, SpirvResource *, program->images.count);
    for (const IrInst *inst = program->insts.items; inst < program->insts.items + program->insts.count; inst++) {
        if (inst->op == IR_TEXTURE) place_access(planner, stage, inst);
        if (ir_uses_buffer(inst->op)) place_buffer(planner, stage, inst);
        if (ir_uses_image(inst->op)) place_image(planner, stage, inst);
        if (inst->op == IR_INPUT && program->stage == IR_STAGE_VERTEX) place_attribute(planner, stage, inst->imm / 4);
    }
}

bool spirv_input_is_built_in(IrStage stage, const IrPort *port) {
    switch (port->system) {
    case IR_SV_POSITION: return stage == IR_STAGE_FRAGMENT;
    case IR_SV_NONE:
    case IR_SV_CLIP_DISTANCE:
    case IR_SV_CULL_DISTANCE:
    case IR_SV_LAYER:
    case IR_SV_VIEWPORT: return false;
    default: return !port->is_per_vertex;
    }
}

static bool are_partners(IrStage writer, const IrPort *output, IrStage reader, const IrPort *input) {
    bool writes_for_patch = writer == IR_STAGE_HULL && !output->is_per_vertex;
    bool reads_for_patch = reader != IR_STAGE_FRAGMENT && !input->is_per_vertex;
    return writes_for_patch == reads_for_patch && output->index == input->index &&
           str_equal(output->semantic, input->semantic) && !spirv_input_is_built_in(reader, input);
}

bool spirv_output_is_built_in(const SpirvStage *stage, const IrPort *port) {
    if (port->system == IR_SV_NONE || port->system == IR_SV_TARGET) return false;
    if (stage->program->stage == IR_STAGE_HULL) return spirv_is_factor(port->system) && !port->is_per_vertex;
    return stage->feeds_rasteriser || stage->program->stage == IR_STAGE_FRAGMENT;
}

// For each output, the input that the reader takes it through, or NULL.
static const IrPort **find_partners(Arena *arena, const IrProgram *writer, const IrProgram *reader) {
    const IrPort **partners = NEW_ARRAY(arena, const IrPort *, writer->outputs.count);
    bool *is_seen = NEW_ARRAY(arena, bool, reader->inputs.count);
    for (const IrInst *inst = reader->insts.items; inst < reader->insts.items + reader->insts.count; inst++) {
        if (inst->op != IR_INPUT || is_seen[inst->imm / 4]) continue;
        const IrPort *input = &reader->inputs.items[inst->imm / 4];
        is_seen[inst->imm / 4] = true;
        for (size_t i = 0; i < writer->outputs.count; i++)
            if (are_partners(writer->stage, &writer->outputs.items[i], reader->stage, input)) partners[i] = input;
    }
    return partners;
}

static void drop_unread_outputs(Arena *arena, SpirvStage *stage, const IrPort *const *partners) {
    enum { ALL_COMPONENTS = 0xf };
    const IrProgram *program = stage->program;
    uint8_t *wanted = NEW_ARRAY(arena, uint8_t, program->outputs.count);
    for (size_t i = 0; i < program->outputs.count; i++)
        if (partners[i] || spirv_output_is_built_in(stage, &program->outputs.items[i])) wanted[i] = ALL_COMPONENTS;
    if (memchr(wanted, 0, program->outputs.count)) stage->program = ir_prune(arena, program, wanted);
}

static void link_stages(Planner *planner, SpirvStage *writer, SpirvStage *reader, const IrPort *const *partners) {
    static const char *const prefixes[IR_STAGE_COUNT] = {"vs_", "hs_", "ds_", "gs_"};
    const IrProgram *from = writer->program;
    for (size_t i = 0; i < from->outputs.count; i++) {
        const IrPort *output = &from->outputs.items[i], *input = partners[i];
        if (!input) continue;
        SpirvSlot *slot = add_slot(planner, &writer->output_slots, output, prefixes[from->stage]);
        slot->is_of_patch = from->stage == IR_STAGE_HULL && !output->is_per_vertex;
        slot->port.interpolation = output->scalar == IR_SCALAR_FLOAT ? input->interpolation : IR_FLAT;
        slot->port.is_centroid = input->is_centroid;
        slot->port.is_per_sample = input->is_per_sample;
        writer->outputs[i] = reader->inputs[input - reader->program->inputs.items] = slot;
    }
    reader->input_slots = writer->output_slots;
}

// From the last stage to the first, since what one stage drops the one before need not make.
static void connect_stages(Planner *planner) {
    SpirvStage *stages = planner->layout->stages, *reader = NULL;
    for (IrStage number = IR_STAGE_COUNT; number-- > 0;) {
        SpirvStage *stage = &stages[number];
        if (!stage->program) continue;
        stage->inputs = NEW_ARRAY(planner->arena, SpirvSlot *, stage->program->inputs.count);
        stage->outputs = NEW_ARRAY(planner->arena, SpirvSlot *, stage->program->outputs.count);
        stage->feeds_rasteriser = number < IR_STAGE_FRAGMENT && (!reader || reader == &stages[IR_STAGE_FRAGMENT]);
        if (reader) {
            const IrPort **partners = find_partners(planner->arena, stage->program, reader->program);
            drop_unread_outputs(planner->arena, stage, partners);
            link_stages(planner, stage, reader, partners);
        }
        if (number != IR_STAGE_COMPUTE) reader = stage;
    }
}

// Returns how many locations they span.
static uint32_t place_targets(Planner *planner, SpirvStage *stage) {
    uint32_t end = 0;
    for (size_t i = 0; stage->program && i < stage->program->outputs.count; i++) {
        const IrPort *port = &stage->program->outputs.items[i];
        if (port->system != IR_SV_TARGET) continue;
        stage->outputs[i] = add_slot(planner, &stage->output_slots, port, "");
        stage->outputs[i]->location = port->index;
        end = MAX(end, port->index + 1);
    }
    return end;
}

static void number_bindings(SpirvLayout *layout, uint32_t target_count) {
    // Kinds that have the same letter are counted together.
    static const char *const registers[] = {[SPIRV_VULKAN] = "aaaaaa",
                                            [SPIRV_GLSL] = "btsvvi",
                                            [SPIRV_ESSL] = "btsvvi",
                                            [SPIRV_METAL] = "btsbbt",
                                            [SPIRV_HLSL] = "btstuu"};
    uint32_t next['z' + 1] = {['u'] = target_count}; // Direct3D's writable views follow its targets
    for (size_t i = 0; i < layout->resources.count; i++) {
        SpirvResource *resource = layout->resources.items[i];
        resource->binding = next[(size_t)registers[layout->dialect][resource->kind]]++;
    }
}

const SpirvLayout *spirv_lay_out(Arena *arena, const IrProgram *const programs[IR_STAGE_COUNT], SpirvDialect dialect) {
    SpirvLayout *layout = NEW(arena, SpirvLayout);
    Planner planner = {arena, layout};
    layout->dialect = dialect;
    unique_name(&planner, &planner.global_names, STR(SPIRV_BLOCK_VARIABLE));
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
        layout->stages[stage].program = programs[stage];
    connect_stages(&planner);
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (programs[stage]) place_uniforms(&planner, &layout->stages[stage]);
    layout->uniform_bytes = round_up(layout->uniform_bytes, SPIRV_COLUMN_BYTES);
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (programs[stage]) place_resources(&planner, &layout->stages[stage]);
    number_bindings(layout, place_targets(&planner, &layout->stages[IR_STAGE_FRAGMENT]));
    return layout;
}
