// First narrows down which draws reach the pixel, 32 groups at a time, and then peels their fragments one by one.
#include "debug/fragments.h"

#include "base/limits.h"
#include "debug/probes.h"
#include "device/cpu/inspect.h"

#include <stdlib.h>

enum { CHANNELS = 4 * DEVICE_MAX_TARGETS };

bool pass_holds_pixel(const RenderPass *pass, uint32_t x, uint32_t y) {
    return !pass->area.width || (x - pass->area.x < pass->area.width && y - pass->area.y < pass->area.height);
}

static uint32_t sample_count(const Command *command) {
    return command_any_target(command)->desc.samples;
}

// Only the tile that is drawn ever costs memory.
static RenderPass probe_pass(PixelSearch *search, const Command *command) {
    Device *device = search->capture->device;
    const TextureDesc *like = &command_any_target(command)->desc;
    RenderPass *pass = &search->targets[like->samples];
    TextureDesc desc = {.format = FORMAT_RGBA32F, like->width, like->height, .samples = like->samples, true};
    for (unsigned i = 0; i < DEVICE_MAX_TARGETS && !pass->depth.texture; i++)
        pass->colors[i] = (ColorAttachment){device->create_texture(device, search->arena, &desc), .clear = true};
    desc.format = FORMAT_DEPTH_STENCIL;
    if (!pass->depth.texture)
        pass->depth = (DepthAttachment){device->create_texture(device, search->arena, &desc), .clear = true};
    pass->area = command->pass.area;
    return *pass;
}

static const Word *probed(const PixelSearch *search, const DeviceTexture *target, uint32_t sample) {
    return cpu_texel(target, search->x, search->y, sample);
}

// What decides where a draw's faces land, and no more.
static DrawState placing_state(const DrawState *state) {
    return (DrawState){.front_is_counter_clockwise = state->front_is_counter_clockwise,
                       .depth_clamp = state->depth_clamp,
                       .depth_bias = state->depth_bias,
                       .depth_slope_bias = state->depth_slope_bias};
}

static Draw presence_draw(PixelSearch *search, Arena *arena, const CapturedDraw *of, size_t channel) {
    static const Word ones[] = {{.f = 1}, {.f = 1}, {.f = 1}, {.f = 1}};
    DrawState state = placing_state(of->draw.state);
    for (unsigned i = 0; i < DEVICE_MAX_TARGETS; i++)
        state.targets[i].kept_channels = i == channel / 4 ? 15 & ~(1 << channel % 4) : 15;
    Draw draw = of->draw;
    draw.program = probe_program(search->capture, of->program, PROBE_PRESENCE, search->diags);
    draw.state = arena_copy(arena, &state, 1, sizeof state);
    draw.stages[IR_STAGE_FRAGMENT] = (StageBindings){ones};
    return draw;
}

static bool moves_by_textures(const CapturedDraw *draw) {
    for (IrStage stage = 0; stage < IR_STAGE_FRAGMENT; stage++)
        if (draw->program->stages[stage] && draw->program->stages[stage]->accesses.count) return true;
    return false;
}

// Each run of `group` draws marks a channel of its own. Returns a bit for each that was marked.
static uint32_t groups_at_pixel(PixelSearch *search, const CapturedDraw *first, size_t count, size_t group) {
    const Command *command = &search->capture->commands.items[first->command];
    RenderPass pass = probe_pass(search, command);
    Arena *scratch = arena_create(search->arena);
    Draw *draws = NEW_ARRAY(scratch, Draw, count);
    for (size_t i = 0; i < count; i++) {
        if (moves_by_textures(first + i)) replay_inputs(search->capture, scratch, first + i, search->diags);
        draws[pass.draw_count] = presence_draw(search, scratch, first + i, i / group);
        pass.draw_count += draws[pass.draw_count].program != NULL;
    }
    pass.draws = draws;
    bool has_run = cpu_run_pass_at(search->capture->device, &pass, search->x, search->y, search->diags);
    arena_destroy(scratch);
    uint32_t marked = 0;
    for (uint32_t sample = 0; has_run && sample < sample_count(command); sample++)
        for (unsigned i = 0; i < CHANNELS; i++)
            marked |= (uint32_t)(probed(search, pass.colors[i / 4].texture, sample)[i % 4].u != 0) << i;
    return marked;
}

static void search_among(PixelSearch *search, const CapturedDraw *first, size_t count, CapturedDraws *found) {
    size_t group = (count + CHANNELS - 1) / CHANNELS;
    for (uint32_t marked = groups_at_pixel(search, first, count, group); marked; marked &= marked - 1) {
        size_t start = __builtin_ctz(marked) * group;
        if (group == 1)
            PUSH(search->arena, *found, first + start);
        else
            search_among(search, first + start, MIN(group, count - start), found);
    }
}

CapturedDraws search_draws(PixelSearch *search, const Command *command) {
    CapturedDraws found = {0};
    if (command->pass.draw_count)
        search_among(search, &search->capture->draws.items[command->first_draw], command->pass.draw_count, &found);
    return found;
}

// Takes a draw's fragments one at a time: the stencil counts them, and lets the one of a given number pass.
typedef struct Peeling {
    PixelSearch *search;
    const CapturedDraw *draw;
    DeviceProgram *probe;
    RenderPass pass;
    Streams streams;
    uint32_t sample_count;
    PixelFragments found;
} Peeling;

static bool draw_page(Peeling *peeling, uint32_t ordinal, size_t page) {
    PixelSearch *search = peeling->search;
    StencilFace counting = {COMPARE_EQUAL, STENCIL_INCREMENT_SATURATE, STENCIL_INCREMENT_SATURATE};
    DrawState state = placing_state(peeling->draw->draw.state);
    state.depth_write = true;
    state.stencil = (StencilState){true, ordinal, UINT8_MAX, UINT8_MAX, counting, counting};
    const Word asked[] = {{.f = (float)search->x}, {.f = (float)search->y}, {.f = (float)page}};
    Draw draw = peeling->draw->draw;
    draw.program = peeling->probe;
    draw.state = &state;
    draw.stages[IR_STAGE_FRAGMENT] = (StageBindings){asked};
    RenderPass pass = peeling->pass;
    pass.draws = &draw;
    pass.draw_count = 1;
    return cpu_run_pass_at(search->capture->device, &pass, search->x, search->y, search->diags);
}

static const Word *page_word(const Peeling *peeling, size_t word, uint32_t sample) {
    return probed(peeling->search, peeling->pass.colors[word % DEVICE_MAX_TARGETS].texture, sample);
}

static PixelFragment read_source(const Peeling *peeling, uint32_t sample) {
    const PixelSearch *search = peeling->search;
    PixelFragment fragment = {peeling->draw,
                              (uint32_t)page_word(peeling, SOURCE_INSTANCE, sample)->f,
                              (uint32_t)page_word(peeling, SOURCE_PRIMITIVE, sample)->f,
                              (uint32_t)page_word(peeling, SOURCE_INVOCATION, sample)->f,
                              .is_front = page_word(peeling, SOURCE_IS_FRONT, sample)->u,
                              .samples = 1u << sample};
    for (size_t i = 0; i < COUNT_OF(fragment.location); i++)
        fragment.location[i] = page_word(peeling, SOURCE_LOCATION + i, sample)->f;
    fragment.is_culled = peeling->draw->draw.state->cull == (fragment.is_front ? CULL_FRONT : CULL_BACK);
    fragment.depths[sample] = probed(search, peeling->pass.depth.texture, sample)->f;
    fragment.lane = (search->x - peeling->pass.area.x) % 2 + (search->y - peeling->pass.area.y) % 2 * 2;
    const IrProgram *stage = peeling->draw->program->stages[IR_STAGE_FRAGMENT];
    if (!fragment.is_culled) fragment.inputs = NEW_ARRAY(search->arena, IrLanes, stage ? 4 * stage->inputs.count : 0);
    return fragment;
}

static void read_input(const Peeling *peeling, PixelFragment *fragment, size_t which, uint32_t sample) {
    uint32_t stream = peeling->streams.items[which];
    const IrPort *port = &peeling->draw->program->stages[IR_STAGE_FRAGMENT]->inputs.items[stream / 4];
    bool is_flat = port->scalar != IR_SCALAR_FLOAT || port->system == IR_SV_FRONT_FACE;
    const Word *quad = page_word(peeling, which, sample);
    for (unsigned step = 0; step < IR_QUAD; step++) {
        Word word = quad[is_flat ? 0 : step];
        if (!is_flat && __builtin_parity(step & fragment->lane)) word.f = 0 - word.f;
        fragment->inputs[stream].lane[fragment->lane ^ step] = word;
    }
}

static bool are_one_fragment(const Peeling *peeling, const PixelFragment *a, const PixelFragment *b) {
    if ((a->samples & b->samples) || a->instance != b->instance || a->primitive != b->primitive ||
        a->is_front != b->is_front)
        return false;
    for (size_t i = 0; a->inputs && i < peeling->streams.count; i++)
        if (a->inputs[peeling->streams.items[i]].lane[a->lane].u !=
            b->inputs[peeling->streams.items[i]].lane[a->lane].u)
            return false;
    return true;
}

static void add_sample(Peeling *peeling, const PixelFragment *part, uint32_t sample, uint32_t ordinal) {
    PixelFragment *whole = peeling->found.items;
    size_t i = 0;
    while (i < peeling->found.count && !are_one_fragment(peeling, whole + i, part))
        i++;
    whole = i < peeling->found.count ? whole + i : PUSH(peeling->search->arena, peeling->found, *part);
    whole->samples |= part->samples;
    whole->depths[sample] = part->depths[sample];
    whole->ordinal = ordinal;
}

// False where no sample has so many fragments.
static bool peel(Peeling *peeling, uint32_t ordinal) {
    PixelFragment parts[MOST_PIXEL_SAMPLES] = {0};
    bool has_any = false, needs_inputs = false;
    if (!draw_page(peeling, ordinal, 0)) return false;
    for (uint32_t sample = 0; sample < peeling->sample_count; sample++) {
        if (!page_word(peeling, SOURCE_IS_THERE, sample)->u) continue;
        parts[sample] = read_source(peeling, sample);
        has_any = true;
        needs_inputs |= !parts[sample].is_culled;
    }
    for (size_t i = 0; needs_inputs && i < peeling->streams.count; i++) {
        if (i % DEVICE_MAX_TARGETS == 0) draw_page(peeling, ordinal, 1 + i / DEVICE_MAX_TARGETS);
        for (uint32_t sample = 0; sample < peeling->sample_count; sample++)
            if (parts[sample].inputs) read_input(peeling, &parts[sample], i, sample);
    }
    for (uint32_t sample = 0; sample < peeling->sample_count; sample++)
        if (parts[sample].samples) add_sample(peeling, &parts[sample], sample, ordinal);
    return has_any;
}

static int compare_order(const void *left, const void *right) {
    const PixelFragment *a = left, *b = right;
    const uint32_t keys[][2] = {
        {a->instance, b->instance}, {a->primitive, b->primitive}, {a->ordinal, b->ordinal}, {a->samples, b->samples}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

PixelFragments search_fragments(PixelSearch *search, const CapturedDraw *draw) {
    Capture *capture = search->capture;
    const Command *command = &capture->commands.items[draw->command];
    replay_inputs(capture, search->arena, draw, search->diags);
    Peeling peeling = {search,
                       draw,
                       probe_program(capture, draw->program, PROBE_INPUTS, search->diags),
                       probe_pass(search, command),
                       probed_streams(search->arena, draw->program),
                       sample_count(command)};
    uint32_t ordinal = 0;
    while (peeling.probe && ordinal < LIMIT_DEBUG_DRAW_FRAGMENTS && peel(&peeling, ordinal))
        ordinal++;
    search->is_cut_short |= ordinal == LIMIT_DEBUG_DRAW_FRAGMENTS;
    if (peeling.found.count) qsort(peeling.found.items, peeling.found.count, sizeof(PixelFragment), compare_order);
    return peeling.found;
}
