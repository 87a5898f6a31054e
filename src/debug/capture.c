// The watching device. It forwards every call, keeps a copy of each, and keeps all that is made for as long as the
// capture lasts, whatever arena the pipeline names.
#include "debug/capture.h"

#include "pipeline/notes.h"
#include "pipeline/renderer.h"

// Each captured thing starts with its handle.
static void *remember(Capture *capture, void *captured) {
    map_set(capture->arena, &capture->by_handle, (Str){captured, sizeof(void *)}, captured);
    return captured;
}

static void *recall(const Capture *capture, const void *handle) {
    return map_get(&capture->by_handle, (Str){(const char *)&handle, sizeof handle});
}

CapturedTexture *capture_texture(const Capture *capture, const DeviceTexture *handle) {
    return recall(capture, handle);
}

const CapturedBuffer *capture_buffer(const Capture *capture, const DeviceBuffer *handle) {
    return recall(capture, handle);
}

static DeviceTexture *create_texture(Device *watcher, Arena *arena, const TextureDesc *desc) {
    (void)arena;
    Capture *capture = (Capture *)watcher;
    Device *device = capture->device;
    CapturedTexture *texture = NEW(capture->arena, CapturedTexture);
    *texture = (CapturedTexture){device->create_texture(device, capture->arena, desc), .desc = *desc,
                                 .number = capture->textures.count, .was_uploaded = desc->pixels};
    if (desc->is_attachment) texture->pristine = device->create_texture(device, capture->arena, desc);
    texture->desc.pixels = NULL;
    texture->desc.layers = MAX(desc->layers, desc->dimension == IR_TEXTURE_CUBE ? 6u : 1u);
    texture->desc.levels = MAX(desc->levels, 1u);
    texture->desc.samples = MAX(desc->samples, 1u);
    PUSH(capture->arena, capture->textures, remember(capture, texture));
    return texture->on_device;
}

static DeviceBuffer *create_buffer(Device *watcher, Arena *arena, const Word *words, uint32_t count) {
    (void)arena;
    Capture *capture = (Capture *)watcher;
    CapturedBuffer *buffer = NEW(capture->arena, CapturedBuffer);
    *buffer = (CapturedBuffer){capture->device->create_buffer(capture->device, capture->arena, words, count),
                               arena_copy(capture->arena, words, count, sizeof *words), count};
    remember(capture, buffer);
    return buffer->on_device;
}

static DeviceMesh *create_mesh(Device *watcher, Arena *arena, const MeshDesc *desc) {
    Capture *capture = (Capture *)watcher;
    arena = capture->arena;
    CapturedMesh *mesh = NEW(arena, CapturedMesh);
    *mesh = (CapturedMesh){capture->device->create_mesh(capture->device, arena, desc), *desc};
    MeshAttribute *attributes = arena_copy(arena, desc->attributes, desc->attribute_count, sizeof *attributes);
    for (MeshAttribute *attribute = attributes; attribute < attributes + desc->attribute_count; attribute++) {
        attribute->semantic = str_copy(arena, attribute->semantic);
        attribute->values = arena_copy(arena, attribute->values, attribute->is_constant ? 1 : desc->vertex_count,
                                       attribute->components * sizeof(float));
    }
    mesh->desc.attributes = attributes;
    mesh->desc.indices = arena_copy(arena, desc->indices, desc->index_count, sizeof *desc->indices);
    remember(capture, mesh);
    return mesh->on_device;
}

static DeviceProgram *create_program(Device *watcher, Arena *arena, const ProgramDesc *desc, Diags *diags) {
    (void)arena;
    Capture *capture = (Capture *)watcher;
    CapturedProgram *program = NEW(capture->arena, CapturedProgram);
    program->on_device = capture->device->create_program(capture->device, arena_create(capture->arena), desc, diags);
    memcpy((void *)program->stages, (const void *)desc->stages, sizeof program->stages);
    memcpy((void *)program->marked, (const void *)desc->stages, sizeof program->marked);
    if (program->on_device) remember(capture, program);
    return program->on_device;
}

static Str name_of_pass(Arena *arena, const Shader *shader, const Pass *pass) {
    if (pass->name.length) return pass->name;
    for (size_t i = 0; shader && i < shader->subshaders.count; i++)
        for (size_t k = 0; k < shader->subshaders.items[i].passes.count; k++)
            if (&shader->subshaders.items[i].passes.items[k] == pass) return str_format(arena, "#%zu", k);
    // It is a Fallback's, or stands in for a faulty one.
    return pass->span.source ? str_format(arena, "of %s", pass->span.source->path.data) : STR("#0");
}

static Str name_of_light(const Light *light) {
    static const char *const types[] = {"directional light", "point light", "spot light"};
    return light->node && light->node->name.length ? light->node->name : str_from(types[light->type]);
}

static void read_note(Arena *arena, CapturedDraw *draw, const DrawNote *note) {
    const Shader *shader = note->material ? note->material->shader : NULL;
    const Object *object = note->object;
    CapturedProgram *program = draw->program;
    if (!program->pass_name.length) {
        const Tag *light_mode = tags_find(&note->program->pass->tags, "LightMode");
        memcpy((void *)program->marked, (const void *)note->program->compiled->marked, sizeof program->marked);
        program->pass_name = name_of_pass(arena, shader, note->program->pass);
        program->light_mode = light_mode ? light_mode->value : (Str){0};
        program->keywords = note->program->variant.keywords;
    }
    if (shader) draw->shader = shader->name;
    if (note->material) draw->material = str_copy(arena, note->material->name);
    if (note->light) draw->light = str_copy(arena, name_of_light(note->light));
    if (!object) return;
    if (object->node) draw->object = str_copy(arena, object->node->name);
    draw->to_world = object->to_world;
    draw->shows_object = !str_is_nocase(program->light_mode, "ShadowCaster");
}

static StageBindings keep_bindings(Capture *capture, const IrProgram *stage, const StageBindings *given) {
    Arena *arena = capture->arena;
    for (size_t i = 0; i < stage->accesses.count; i++) {
        CapturedTexture *texture = capture_texture(capture, given->textures[i].texture);
        if (!texture) continue;
        texture->was_read = true;
        if (!texture->name.length) texture->name = stage->textures.items[stage->accesses.items[i].texture].name;
    }
    return (StageBindings){arena_copy(arena, given->uniforms, stage->uniform_words, sizeof(Word)),
                           arena_copy(arena, given->textures, stage->accesses.count, sizeof(TextureBinding)),
                           given->buffers
                               ? (const DeviceBuffer *const *)arena_copy(arena, (const void *)given->buffers,
                                                                         stage->buffers.count, sizeof(void *))
                               : NULL};
}

static Draw keep_draw(Capture *capture, Command *command, const Draw *given) {
    const CapturedMesh *mesh = recall(capture, given->mesh);
    CapturedDraw kept = {*given, capture->draws.count, capture->commands.count, recall(capture, given->program),
                         &mesh->desc};
    kept.draw.state = arena_copy(capture->arena, given->state, 1, sizeof *given->state);
    kept.draw.note = NULL;
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (kept.program->stages[stage])
            kept.draw.stages[stage] = keep_bindings(capture, kept.program->stages[stage], &given->stages[stage]);
    if (given->note) read_note(capture->arena, &kept, given->note);
    command->is_seen_by_light |= kept.light.length && str_is_nocase(kept.program->light_mode, "ShadowCaster");
    PUSH(capture->arena, capture->draws, kept);
    return kept.draw;
}

static void keep_command(Capture *capture, const Command *command) {
    for (unsigned i = 0; i <= DEPTH_TARGET; i++) {
        CapturedTexture *target = command->targets[i];
        if (!target) continue;
        if (!target->was_written) target->starts_cleared = command_clears(command, i) && !command->pass.area.width;
        if (!target->name.length && command->kind == COMMAND_PASS)
            target->name = str_format(capture->arena,
                                      i == DEPTH_TARGET ? "%s, depth"
                                      : i               ? "%s, target %u"
                                                        : "%s",
                                      command->pass.name, i);
        target->is_replayed |= target->was_read;
        target->was_written = true;
        target->last_write = capture->commands.count;
    }
    PUSH(capture->arena, capture->commands, *command);
}

static bool run_pass(Device *watcher, const RenderPass *pass, Diags *diags) {
    Capture *capture = (Capture *)watcher;
    Command command = {COMMAND_PASS, *pass, capture->pass_count, capture->draws.count};
    for (unsigned i = 0; i < DEVICE_MAX_TARGETS; i++)
        command.targets[i] = capture_texture(capture, pass->colors[i].texture);
    command.targets[DEPTH_TARGET] = capture_texture(capture, pass->depth.texture);
    if (command_any_target(&command)) {
        Draw *draws = NEW_ARRAY(capture->arena, Draw, pass->draw_count);
        for (size_t i = 0; i < pass->draw_count; i++)
            draws[i] = keep_draw(capture, &command, &pass->draws[i]);
        command.pass.draws = draws;
        command.pass.depth.discard = false;
        command.pass.name = str_copy(capture->arena, str_from(pass->name ? pass->name : "Pass")).data;
        keep_command(capture, &command);
        capture->pass_count++;
    }
    return capture->device->run_pass(capture->device, &command.pass, diags);
}

// The last texture that the pipeline reads back is the picture.
static const void *read_texture(Device *watcher, const DeviceTexture *texture, uint32_t layer) {
    Capture *capture = (Capture *)watcher;
    capture->picture = capture_texture(capture, texture);
    return capture->device->read_texture(capture->device, texture, layer);
}

static void copy_texture(Device *watcher, DeviceTexture *to, const DeviceTexture *from) {
    Capture *capture = (Capture *)watcher;
    Command command = {COMMAND_COPY, .targets = {capture_texture(capture, to)},
                       .source = capture_texture(capture, from)};
    command.source->was_read = true;
    keep_command(capture, &command);
    capture->device->copy_texture(capture->device, to, from);
}

static void fill_levels(Device *watcher, DeviceTexture *texture) {
    Capture *capture = (Capture *)watcher;
    keep_command(capture, &(Command){COMMAND_FILL_LEVELS, .targets = {capture_texture(capture, texture)}});
    capture->device->fill_levels(capture->device, texture);
}

static bool finish(Device *watcher, Diags *diags) {
    Device *device = ((Capture *)watcher)->device;
    return device->finish(device, diags);
}

Capture *capture_frame(Arena *arena, Device *device, ThreadPool *pool, const ShaderCompiler *compiler,
                       const Scene *scene, Diags *diags) {
    Capture *capture = NEW(arena, Capture);
    *capture = (Capture){{create_texture, create_buffer, create_mesh, create_program, run_pass, read_texture,
                          copy_texture, fill_levels, finish, device->sample_counts},
                         device,
                         arena,
                         .is_linear = scene->is_linear};
    ShaderCompiler *marking = arena_copy(arena, compiler, 1, sizeof *compiler);
    marking->leaves_marks = true;
    Renderer *renderer = renderer_create(arena, &capture->watcher, pool, marking);
    capture->has_magenta = renderer_draw(renderer, scene, diags).has_magenta;
    if (!renderer_picture_size(renderer, &capture->width, &capture->height)) return NULL;
    Arena *scratch = arena_create(arena);
    renderer_read_picture(renderer, 4, false, arena_buffer(scratch, (size_t)capture->width * capture->height, 4));
    arena_destroy(scratch);
    capture->picture->name = STR("Picture");
    capture->replayed = SIZE_MAX;
    return capture;
}

CapturedTextures draw_textures(const Capture *capture, Arena *arena, const CapturedDraw *draw) {
    CapturedTextures textures = {0};
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++) {
        const IrProgram *program = draw->program->stages[stage];
        for (size_t i = 0; program && i < program->accesses.count; i++) {
            CapturedTexture *texture = capture_texture(capture, draw->draw.stages[stage].textures[i].texture);
            if (texture) PUSH(arena, textures, texture);
        }
    }
    return textures;
}

size_t mesh_face_count(const MeshDesc *mesh) {
    return mesh->index_count / topology_corners(mesh->topology);
}

const CapturedTexture *command_any_target(const Command *command) {
    for (unsigned i = 0; i <= DEPTH_TARGET; i++)
        if (command->targets[i]) return command->targets[i];
    return NULL;
}

uint32_t command_layer(const Command *command, unsigned target) {
    return target == DEPTH_TARGET ? command->pass.depth.layer : command->pass.colors[target].layer;
}

bool command_clears(const Command *command, unsigned target) {
    if (command->kind != COMMAND_PASS) return command->kind == COMMAND_COPY;
    return target == DEPTH_TARGET ? command->pass.depth.clear : command->pass.colors[target].clear;
}
