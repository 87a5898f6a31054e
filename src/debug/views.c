// Each view replays a texture, or draws the frame's objects again with a probe in place of their programs.
#include "debug/views.h"

#include "debug/probes.h"

static DeviceTexture *create_like(const Viewing *viewing, const CapturedTexture *like, PixelFormat format) {
    Device *device = viewing->capture->device;
    TextureDesc desc = {.format = format, like->desc.width, like->desc.height, .is_attachment = true};
    return device->create_texture(device, viewing->arena, &desc);
}

static View read_view(const Viewing *viewing, const CapturedTexture *like, const DeviceTexture *texture,
                      PixelFormat format, uint32_t layer) {
    Device *device = viewing->capture->device;
    View view = {like->desc.width, like->desc.height, .format = format};
    view.values = arena_buffer(viewing->arena, (size_t)view.width * view.height, sizeof(Vec4));
    texels_decode(like, format, device->read_texture(device, texture, layer), view.values);
    return view;
}

View view_texture(const Viewing *viewing, CapturedTexture *texture, uint32_t layer, const CapturedDraw *draw) {
    Device *device = viewing->capture->device;
    DeviceTexture *shown = texture->on_device;
    replay_texture(viewing->capture, texture, draw, viewing->diags);
    if (texture->desc.samples > 1) {
        shown = create_like(viewing, texture, texture->desc.format);
        device->copy_texture(device, shown, texture->on_device);
    }
    return read_view(viewing, texture, shown, texture->desc.format, layer);
}

View view_depth(const Viewing *viewing) {
    const Capture *capture = viewing->capture;
    const bool *leads = commands_leading_to(capture, viewing->arena, capture->picture, 0);
    for (size_t i = capture->draws.count; i-- > 0;) {
        const CapturedDraw *draw = &capture->draws.items[i];
        CapturedTexture *depth = capture->commands.items[draw->command].targets[DEPTH_TARGET];
        if (leads[draw->command] && draw->shows_object && depth) return view_texture(viewing, depth, 0, draw);
    }
    return read_view(viewing, capture->picture, create_like(viewing, capture->picture, FORMAT_DEPTH_STENCIL),
                     FORMAT_DEPTH_STENCIL, 0);
}

// A batch's matrices are those among its uniforms, and not its first object's.
static const Word *with_normal_matrices(Arena *arena, const CapturedDraw *draw) {
    const IrProgram *stage = draw->program->stages[IR_STAGE_FRAGMENT];
    const IrUniform *matrices = probed_matrices(draw->program);
    size_t own = stage ? stage->uniform_words : 0, count = matrices ? matrices->elements : 1;
    Word *words = NEW_ARRAY(arena, Word, own + 9 * count);
    if (own) memcpy(words, draw->draw.stages[IR_STAGE_FRAGMENT].uniforms, own * sizeof *words);
    for (size_t i = 0; i < MIN(count, MAX(draw->draw.instances, 1u)); i++) {
        Mat4 to_world = draw->to_world;
        if (matrices)
            memcpy(&to_world, draw->draw.stages[IR_STAGE_VERTEX].uniforms + matrices->offset + 16 * i, sizeof to_world);
        Mat4 to_object = mat4_inverse_affine(&to_world);
        for (size_t axis = 0; axis < 3; axis++) {
            Vec3 row = mat4_direction(&to_object, (Vec3){axis == 0, axis == 1, axis == 2});
            memcpy(words + own + 9 * i + 3 * axis, &row, sizeof row);
        }
    }
    return words;
}

// False for a draw that the view leaves out.
static bool restyle(const Viewing *viewing, Probe probe, const CapturedDraw *of, Draw *draw) {
    static const Word one[] = {{.f = 1}, {.f = 1}, {.f = 1}, {.f = 1}};
    static const BlendEquation sum = {BLEND_ONE, BLEND_ONE}, most = {.op = BLEND_OP_MAX};
    DrawState state = *of->draw.state;
    bool replaces = of->shows_object && !state.targets->blend && !state.targets->kept_channels;
    bool is_masked = (state.targets->kept_channels & 15) == 15;
    if (probe != PROBE_FAULTS && (!of->shows_object || (probe == PROBE_NORMALS && !state.depth_write))) return false;
    *draw = of->draw;
    state.alpha_to_coverage = false;
    state.targets[0] = (TargetState){probe == PROBE_FAULTS && !replaces, most, most, is_masked ? 15 : 0};
    if (probe == PROBE_PRESENCE) {
        state = (DrawState){state.cull, state.front_is_counter_clockwise, .depth_clamp = state.depth_clamp,
                            .targets = {{true, sum, sum}}};
        draw->stages[IR_STAGE_FRAGMENT] = (StageBindings){one};
    }
    if (probe == PROBE_NORMALS) draw->stages[IR_STAGE_FRAGMENT].uniforms = with_normal_matrices(viewing->arena, of);
    draw->state = arena_copy(viewing->arena, &state, 1, sizeof state);
    draw->program = probe_program(viewing->capture, of->program, probe, viewing->diags);
    replay_inputs(viewing->capture, viewing->arena, of, viewing->diags);
    return draw->program;
}

View view_probe(const Viewing *viewing, Probe probe) {
    Capture *capture = viewing->capture;
    const bool *leads = commands_leading_to(capture, viewing->arena, capture->picture, 0);
    DeviceTexture *target = create_like(viewing, capture->picture, FORMAT_RGBA32F);
    DeviceTexture **depths = NEW_ARRAY(viewing->arena, DeviceTexture *, capture->textures.count);
    for (size_t k = 0; k < capture->commands.count; k++) {
        const Command *command = &capture->commands.items[k];
        const CapturedTexture *depth = command->targets[DEPTH_TARGET];
        if (!leads[k] || command->kind != COMMAND_PASS) continue;
        Draw *draws = NEW_ARRAY(viewing->arena, Draw, command->pass.draw_count);
        RenderPass pass = {
            {{command->targets[0] ? target : NULL}}, command->pass.depth, draws, .area = command->pass.area};
        if (depth && !depths[depth->number]) depths[depth->number] = create_like(viewing, depth, FORMAT_DEPTH_STENCIL);
        pass.depth.texture = depth ? depths[depth->number] : NULL;
        for (size_t i = 0; i < command->pass.draw_count; i++)
            pass.draw_count +=
                restyle(viewing, probe, &capture->draws.items[command->first_draw + i], &draws[pass.draw_count]);
        capture->device->run_pass(capture->device, &pass, viewing->diags);
    }
    return read_view(viewing, capture->picture, target, FORMAT_RGBA32F, 0);
}

View view_mark(const Viewing *viewing, const CapturedDraw *draw, IrStage stage, uint32_t mark) {
    Capture *capture = viewing->capture;
    const Command *command = &capture->commands.items[draw->command];
    const CapturedTexture *like = command_any_target(command);
    DrawState state = {draw->draw.state->cull, draw->draw.state->front_is_counter_clockwise, COMPARE_GREATER_EQUAL,
                       .depth_write = true, draw->draw.state->depth_clamp};
    Draw shown = draw->draw;
    shown.state = &state;
    shown.program = probe_mark(capture, viewing->arena, draw->program, stage, mark, viewing->diags);
    RenderPass pass = {{{create_like(viewing, like, FORMAT_RGBA32F)}, {create_like(viewing, like, FORMAT_RGBA32F)}},
                       {create_like(viewing, like, FORMAT_DEPTH_STENCIL)},
                       &shown,
                       shown.program != NULL,
                       command->pass.area};
    replay_inputs(capture, viewing->arena, draw, viewing->diags);
    capture->device->run_pass(capture->device, &pass, viewing->diags);
    View view = read_view(viewing, like, pass.colors[0].texture, FORMAT_RGBA32F, 0);
    view.coverage = read_view(viewing, like, pass.colors[1].texture, FORMAT_RGBA32F, 0).values;
    return view;
}
