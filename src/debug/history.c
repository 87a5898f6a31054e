// Each sample of each colour target has a stand-in of one texel on the device, which does the blending and rounding.
#include "debug/history.h"

#include "base/limits.h"
#include "debug/probes.h"
#include "device/cpu/inspect.h"

#include <math.h>

// One texture's pixel.
typedef struct Spot {
    const CapturedTexture *texture;
    DeviceTexture *colors[MOST_PIXEL_SAMPLES];
    float depths[MOST_PIXEL_SAMPLES];
    uint8_t stencils[MOST_PIXEL_SAMPLES];
} Spot;

typedef struct Retelling {
    PixelSearch *search;
    Device *device;
    Arena *arena;
    Spot **spots; // by the texture's number
    DeviceTexture *coverage[MOST_PIXEL_SAMPLES + 1];
    History history;
    bool is_stopped; // at a limit, so all that follows is left out
} Retelling;

static bool is_depth(const CapturedTexture *texture) {
    return texture->desc.format == FORMAT_DEPTH_STENCIL;
}

static void set_spot(const Retelling *retelling, Spot *spot, Vec4 color) {
    for (uint32_t i = 0; i < spot->texture->desc.samples; i++) {
        RenderPass pass = {{{spot->colors[i], true, {color.x, color.y, color.z, color.w}}}};
        spot->depths[i] = color.x;
        if (spot->colors[i]) retelling->device->run_pass(retelling->device, &pass, retelling->search->diags);
    }
}

static Spot *spot_of(Retelling *retelling, const CapturedTexture *texture, uint32_t layer) {
    Device *device = retelling->device;
    if (retelling->spots[texture->number]) return retelling->spots[texture->number];
    Spot *spot = retelling->spots[texture->number] = NEW(retelling->arena, Spot);
    spot->texture = texture;
    TextureDesc desc = {.format = texture->desc.format, 1, 1, .is_attachment = true};
    for (uint32_t i = 0; i < texture->desc.samples && !is_depth(texture); i++)
        spot->colors[i] = device->create_texture(device, retelling->arena, &desc);
    if (texture->was_uploaded) {
        const void *texels =
            device->read_texture(device, texture->pristine ? texture->pristine : texture->on_device, layer);
        size_t index = (size_t)retelling->search->y * texture->desc.width + retelling->search->x;
        set_spot(retelling, spot, texel_decode(desc.format, texels, index));
    }
    return spot;
}

static Spot *target_spot(Retelling *retelling, const Command *command, unsigned target) {
    return command->targets[target] ? spot_of(retelling, command->targets[target], command_layer(command, target))
                                    : NULL;
}

static Vec4 spot_color(const Retelling *retelling, const Spot *spot) {
    const TextureDesc *desc = &spot->texture->desc;
    if (is_depth(spot->texture)) return texel_decode(desc->format, spot->depths, 0);
    Vec4 sum = {0};
    for (uint32_t i = 0; i < desc->samples; i++) {
        Vec4 color =
            texel_decode(desc->format, retelling->device->read_texture(retelling->device, spot->colors[i], 0), 0);
        sum = (Vec4){sum.x + color.x, sum.y + color.y, sum.z + color.z, sum.w + color.w};
    }
    float count = (float)desc->samples;
    return (Vec4){sum.x / count, sum.y / count, sum.z / count, sum.w / count};
}

static void tell_copy(Retelling *retelling, const Command *command) {
    Spot *from = spot_of(retelling, command->source, 0), *to = target_spot(retelling, command, 0);
    if (to->texture->desc.samples != from->texture->desc.samples) {
        set_spot(retelling, to, spot_color(retelling, from));
    } else {
        memcpy(to->depths, from->depths, sizeof to->depths);
        for (uint32_t i = 0; i < MOST_PIXEL_SAMPLES && to->colors[i]; i++)
            retelling->device->copy_texture(retelling->device, to->colors[i], from->colors[i]);
    }
    memcpy(to->stencils, from->stencils, sizeof to->stencils);
    PixelEvent *event = PUSH(retelling->arena, retelling->history.events, (PixelEvent){command});
    PUSH(retelling->arena, event->colors, (ColorChange){to->texture, .after = spot_color(retelling, to)});
}

static void tell_clearing(Retelling *retelling, const Command *command) {
    PixelEvent event = {command};
    for (unsigned i = 0; i < DEVICE_MAX_TARGETS; i++) {
        Spot *spot = target_spot(retelling, command, i);
        const float *color = command->pass.colors[i].clear_color;
        if (!spot || !command_clears(command, i)) continue;
        set_spot(retelling, spot, (Vec4){color[0], color[1], color[2], color[3]});
        PUSH(retelling->arena, event.colors, (ColorChange){spot->texture, .after = spot_color(retelling, spot)});
    }
    Spot *depth = command_clears(command, DEPTH_TARGET) ? target_spot(retelling, command, DEPTH_TARGET) : NULL;
    if (depth) {
        set_spot(retelling, depth, (Vec4){command->pass.depth.clear_depth});
        memset(depth->stencils, command->pass.depth.clear_stencil, sizeof depth->stencils);
    }
    if (depth || event.colors.count) PUSH(retelling->arena, retelling->history.events, event);
}

// ---- Fragments

// False where the stage has no such output. A colour's missing channels are those of (0, 0, 0, 1).
static bool find_output(const Invocation *run, IrSystemValue system, uint32_t index, Word words[4]) {
    const IrProgram *program = run->outputs ? invocation_program(run) : NULL;
    for (size_t i = 0; program && i < program->outputs.count; i++) {
        const IrPort *port = &program->outputs.items[i];
        if (port->system != system || port->index != index) continue;
        for (uint32_t k = 0; k < 4; k++)
            words[k] = k < port->components ? run->outputs[4 * i + k].lane[run->lane] : (Word){.f = k == 3};
        return true;
    }
    return false;
}

static void fill(const Retelling *retelling, ColorAttachment target, const DrawState *state, const Word color[4]) {
    const Filler *filler = probe_filler(retelling->search->capture, retelling->search->diags);
    Draw draw = {filler->program, filler->mesh, state, {[IR_STAGE_FRAGMENT] = {color}}};
    RenderPass pass = {{target}, .draws = &draw, .draw_count = 1};
    retelling->device->run_pass(retelling->device, &pass, retelling->search->diags);
}

// The pattern is the device's own, so the device is asked: the samples that it covers are made white.
static unsigned samples_covered_by(Retelling *retelling, uint32_t sample_count, Word alpha, unsigned lane) {
    DeviceTexture **target = &retelling->coverage[sample_count];
    TextureDesc desc = {.format = FORMAT_RGBA32F, 2, 2, .samples = sample_count, true};
    if (!*target) *target = retelling->device->create_texture(retelling->device, retelling->arena, &desc);
    fill(retelling, (ColorAttachment){*target, .clear = true}, &(DrawState){.alpha_to_coverage = true},
         (Word[]){{.f = 1}, {.f = 1}, {.f = 1}, alpha});
    unsigned covered = 0;
    for (uint32_t i = 0; i < sample_count; i++)
        covered |= (unsigned)(cpu_texel(*target, lane % 2, lane / 2, i)->u != 0) << i;
    return covered;
}

static bool passes(Compare compare, float ours, float stored) {
    switch (compare) {
    case COMPARE_ALWAYS: return true;
    case COMPARE_LESS: return ours < stored;
    case COMPARE_EQUAL: return ours == stored;
    case COMPARE_LESS_EQUAL: return ours <= stored;
    case COMPARE_GREATER: return ours > stored;
    case COMPARE_NOT_EQUAL: return ours != stored;
    case COMPARE_GREATER_EQUAL: return ours >= stored;
    default: return false;
    }
}

static unsigned stencil_result(StencilOp op, unsigned stored, unsigned reference) {
    const unsigned results[] = {[STENCIL_KEEP] = stored,
                                [STENCIL_ZERO] = 0,
                                [STENCIL_REPLACE] = reference,
                                [STENCIL_INCREMENT_SATURATE] = stored + (stored < UINT8_MAX),
                                [STENCIL_DECREMENT_SATURATE] = stored - (stored > 0),
                                [STENCIL_INVERT] = ~stored,
                                [STENCIL_INCREMENT_WRAP] = stored + 1,
                                [STENCIL_DECREMENT_WRAP] = stored - 1};
    return results[op];
}

static Verdict test_sample(const Invocation *run, const PixelFragment *fragment, float depth, Spot *spot,
                           uint32_t sample) {
    const DrawState *state = fragment->draw->draw.state;
    const StencilState *stencil = &state->stencil;
    Verdict verdict = passes(state->depth_compare, depth, spot->depths[sample]) ? VERDICT_KEPT : VERDICT_DEPTH;
    if (stencil->enabled) {
        const StencilFace *face = fragment->is_front ? &stencil->front : &stencil->back;
        Word reference[4] = {{stencil->reference}};
        find_output(run, IR_SV_STENCIL_REFERENCE, 0, reference);
        unsigned stored = spot->stencils[sample];
        if (!passes(face->compare, (float)(reference->u & stencil->read_mask), (float)(stored & stencil->read_mask)))
            verdict = VERDICT_STENCIL;
        StencilOp op = verdict == VERDICT_KEPT ? face->pass : verdict == VERDICT_DEPTH ? face->depth_fail : face->fail;
        spot->stencils[sample] =
            (stencil_result(op, stored, reference->u) & stencil->write_mask) | (stored & ~stencil->write_mask);
    }
    if (verdict == VERDICT_KEPT && state->depth_write) spot->depths[sample] = depth;
    return verdict;
}

static unsigned covered_samples(Retelling *retelling, const PixelEvent *event, const Invocation *run) {
    const PixelFragment *fragment = event->fragment;
    unsigned covered = fragment->samples;
    Word words[4];
    if (find_output(run, IR_SV_COVERAGE, 0, words))
        covered &= words->u; // which turns AlphaToMask off
    else if (fragment->draw->draw.state->alpha_to_coverage && find_output(run, IR_SV_TARGET, 0, words))
        covered &=
            samples_covered_by(retelling, command_any_target(event->command)->desc.samples, words[3], fragment->lane);
    return covered;
}

static bool tests_depth_first(const Invocation *run) {
    return run->outputs && invocation_program(run)->layout.tests_depth_first;
}

// `spot` is NULL where the pass has no depth. Under [earlydepthstencil], a sample that is dropped has still been
// tested.
static Verdict judge_sample(const Invocation *run, const PixelEvent *event, bool is_covered, Spot *spot,
                            uint32_t sample) {
    if (event->fragment->is_culled) return VERDICT_CULLED;
    Verdict by_shader = run->is_discarded ? VERDICT_DISCARDED : is_covered ? VERDICT_KEPT : VERDICT_COVERAGE;
    if (!spot || (by_shader != VERDICT_KEPT && !tests_depth_first(run))) return by_shader;
    Verdict by_tests = test_sample(run, event->fragment, event->depth, spot, sample);
    return by_tests == VERDICT_KEPT ? by_shader : by_tests;
}

// Returns the samples that pass.
static unsigned test_fragment(Retelling *retelling, PixelEvent *event, const Invocation *run) {
    const PixelFragment *fragment = event->fragment;
    Spot unused = {0}, *spot = target_spot(retelling, event->command, DEPTH_TARGET);
    const Spot *stored = spot ? spot : &unused;
    unsigned covered = covered_samples(retelling, event, run), passed = 0;
    Word own_depth[4];
    bool has_own_depth = !tests_depth_first(run) && find_output(run, IR_SV_DEPTH, 0, own_depth);
    for (unsigned rest = fragment->samples; rest; rest &= rest - 1) {
        uint32_t sample = __builtin_ctz(rest);
        PixelEvent seen = *event;
        seen.depth = has_own_depth ? fminf(fmaxf(own_depth->f, 0), 1) : fragment->depths[sample];
        seen.depth_before = stored->depths[sample];
        seen.stencil_before = stored->stencils[sample];
        seen.verdict = judge_sample(run, &seen, covered >> sample & 1, spot, sample);
        seen.stencil_after = stored->stencils[sample];
        passed |= (unsigned)(seen.verdict == VERDICT_KEPT) << sample;
        if (rest == fragment->samples || seen.verdict > event->verdict) *event = seen;
    }
    return passed;
}

static void merge_colors(Retelling *retelling, PixelEvent *event, const Invocation *run, unsigned passed) {
    bool writes_any = false;
    for (unsigned i = 0; i < DEVICE_MAX_TARGETS; i++) {
        Spot *spot = target_spot(retelling, event->command, i);
        if (!spot) continue;
        DrawState state = {.targets = {event->fragment->draw->draw.state->targets[i]}};
        Word color[4] = {{0}};
        ColorChange change = {spot->texture,
                              find_output(run, IR_SV_TARGET, i, color),
                              {color[0].f, color[1].f, color[2].f, color[3].f},
                              spot_color(retelling, spot)};
        bool writes = change.has_output && (state.targets->kept_channels & 15) != 15;
        for (unsigned rest = writes ? passed : 0; rest; rest &= rest - 1)
            fill(retelling, (ColorAttachment){spot->colors[__builtin_ctz(rest)]}, &state, color);
        change.after = spot_color(retelling, spot);
        PUSH(retelling->arena, event->colors, change);
        writes_any |= writes;
    }
    if (passed && event->colors.count && !writes_any) event->verdict = VERDICT_MASKED;
}

static void tell_fragment(Retelling *retelling, const Command *command, const PixelFragment *fragment,
                          uint32_t number) {
    Invocation run = {0};
    if (!fragment->is_culled && fragment->draw->program->stages[IR_STAGE_FRAGMENT])
        run = run_fragment(retelling->search, fragment, TRACE_NOTHING);
    if (run.is_unfinished) {
        retelling->is_stopped = true;
        return;
    }
    PixelEvent event = {command, .fragment = fragment, number, .discard = run.discard, run.fault};
    merge_colors(retelling, &event, &run, test_fragment(retelling, &event, &run));
    PUSH(retelling->arena, retelling->history.events, event);
}

static void tell_pass(Retelling *retelling, const Command *command) {
    PixelSearch *search = retelling->search;
    if (!pass_holds_pixel(&command->pass, search->x, search->y)) return;
    tell_clearing(retelling, command);
    CapturedDraws draws = search_draws(search, command);
    for (size_t i = 0; i < draws.count; i++) {
        retelling->is_stopped |= retelling->history.events.count >= LIMIT_DEBUG_EVENTS;
        if (retelling->is_stopped) return;
        PixelFragments fragments = search_fragments(search, draws.items[i]);
        for (size_t k = 0; k < fragments.count && !retelling->is_stopped; k++)
            tell_fragment(retelling, command, &fragments.items[k], k);
    }
}

History pixel_history(PixelSearch *search, const CapturedTexture *texture, uint32_t layer) {
    const Capture *capture = search->capture;
    Retelling retelling = {search, capture->device, search->arena,
                           NEW_ARRAY(search->arena, Spot *, capture->textures.count)};
    const bool *leads = commands_leading_to(capture, search->arena, texture, layer);
    for (size_t i = 0; i < capture->commands.count && !retelling.is_stopped; i++)
        if (leads[i])
            (capture->commands.items[i].source ? tell_copy : tell_pass)(&retelling, &capture->commands.items[i]);
    retelling.history.color = spot_color(&retelling, spot_of(&retelling, texture, layer));
    retelling.history.is_cut_short = search->is_cut_short || retelling.is_stopped;
    return retelling.history;
}
