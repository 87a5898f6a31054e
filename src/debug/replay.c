// Brings textures back to how they stood in the middle of the frame, by running its commands again. Only those
// textures take part that were written after being read, or that someone has asked to see half drawn.
#include "debug/capture.h"

#include "scene/color.h"

static bool is_replayed(const Command *command) {
    for (unsigned i = 0; i <= DEPTH_TARGET; i++)
        if (command->targets[i] && command->targets[i]->is_replayed) return true;
    return false;
}

// A pass that is replayed changes all of its targets.
static void spread_replaying(Capture *capture) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t k = 0; k < capture->commands.count; k++) {
            const Command *command = &capture->commands.items[k];
            for (unsigned i = 0; i <= DEPTH_TARGET && is_replayed(command); i++) {
                if (!command->targets[i] || command->targets[i]->is_replayed) continue;
                has_grown = command->targets[i]->is_replayed = true;
            }
        }
    }
}

static void rewind_frame(Capture *capture) {
    spread_replaying(capture);
    for (size_t i = 0; i < capture->textures.count; i++) {
        const CapturedTexture *texture = capture->textures.items[i];
        if (texture->is_replayed && texture->pristine && !texture->starts_cleared)
            capture->device->copy_texture(capture->device, texture->on_device, texture->pristine);
    }
    capture->replayed = 0;
}

static void replay_until(Capture *capture, size_t end, Diags *diags) {
    Device *device = capture->device;
    if (capture->replayed > end) rewind_frame(capture);
    for (; capture->replayed < end; capture->replayed++) {
        const Command *command = &capture->commands.items[capture->replayed];
        if (!is_replayed(command)) continue;
        if (command->kind == COMMAND_PASS)
            device->run_pass(device, &command->pass, diags);
        else if (command->kind == COMMAND_COPY)
            device->copy_texture(device, command->targets[0]->on_device, command->source->on_device);
        else
            device->fill_levels(device, command->targets[0]->on_device);
    }
}

static void bring(Capture *capture, const CapturedTexture *texture, size_t command, Diags *diags) {
    bool is_final = capture->replayed != SIZE_MAX && capture->replayed > texture->last_write;
    if (texture->is_replayed && !(is_final && command > texture->last_write)) replay_until(capture, command, diags);
}

void replay_inputs(Capture *capture, Arena *scratch, const CapturedDraw *draw, Diags *diags) {
    CapturedTextures textures = draw_textures(capture, scratch, draw);
    for (size_t i = 0; i < textures.count; i++)
        bring(capture, textures.items[i], draw->command, diags);
}

void replay_texture(Capture *capture, CapturedTexture *texture, const CapturedDraw *draw, Diags *diags) {
    if (!texture->was_written) return;
    if (!draw || draw->command > texture->last_write) {
        bring(capture, texture, texture->last_write + 1, diags);
        return;
    }
    if (!texture->is_replayed) capture->replayed = SIZE_MAX;
    texture->is_replayed = true;
    replay_until(capture, draw->command, diags);
    const Command *command = &capture->commands.items[draw->command];
    if (!is_replayed(command)) return;
    RenderPass part = command->pass;
    part.draw_count = draw->number - command->first_draw + 1;
    capture->device->run_pass(capture->device, &part, diags);
    capture->replayed = SIZE_MAX;
}

// Walks the frame backwards.
typedef struct Need {
    const Capture *capture;
    Arena *arena;
    const CapturedTexture *goal;
    bool *is_needed; // for each texture: the goal's own layer, and any layer of the others
    uint32_t layer;
} Need;

static bool writes_what_is_needed(const Need *need, const Command *command) {
    for (unsigned i = 0; i <= DEPTH_TARGET && command->kind != COMMAND_FILL_LEVELS; i++) {
        const CapturedTexture *target = command->targets[i];
        if (!target || !need->is_needed[target->number] || (i < DEPTH_TARGET && command->pass.colors[i].level))
            continue;
        if (target == need->goal ? command_layer(command, i) == need->layer : !command->is_seen_by_light) return true;
    }
    return false;
}

static void need_inputs(Need *need, const CapturedDraw *draw) {
    CapturedTextures inputs = draw_textures(need->capture, need->arena, draw);
    for (size_t i = 0; i < inputs.count; i++) {
        const TextureDesc *desc = &inputs.items[i]->desc;
        need->is_needed[inputs.items[i]->number] |=
            desc->layers == 1 && desc->width == need->goal->desc.width && desc->height == need->goal->desc.height;
    }
}

const bool *commands_leading_to(const Capture *capture, Arena *arena, const CapturedTexture *texture, uint32_t layer) {
    Need need = {capture, arena, texture, NEW_ARRAY(arena, bool, capture->textures.count), layer};
    bool *leads = NEW_ARRAY(arena, bool, capture->commands.count);
    need.is_needed[texture->number] = true;
    for (size_t k = capture->commands.count; k-- > 0;) {
        const Command *command = &capture->commands.items[k];
        leads[k] = writes_what_is_needed(&need, command);
        if (!leads[k]) continue;
        for (unsigned i = 0; i <= DEPTH_TARGET; i++)
            if (command->targets[i])
                need.is_needed[command->targets[i]->number] = !command_clears(command, i) || command->pass.area.width;
        if (command->source) need.is_needed[command->source->number] = true;
        for (size_t i = 0; i < command->pass.draw_count; i++)
            need_inputs(&need, &capture->draws.items[command->first_draw + i]);
    }
    return leads;
}

Vec4 texel_decode(PixelFormat format, const void *texels, size_t index) {
    const float *floats = texels;
    if (format == FORMAT_DEPTH_STENCIL) return (Vec4){floats[index], floats[index], floats[index], 1};
    if (format != FORMAT_RGBA8 && format != FORMAT_RGBA8_SRGB) return ((const Vec4 *)texels)[index];
    const uint8_t *bytes = (const uint8_t *)texels + 4 * index;
    Vec4 color = {bytes[0] / 255.0f, bytes[1] / 255.0f, bytes[2] / 255.0f, bytes[3] / 255.0f};
    return color_in_space(color, format == FORMAT_RGBA8_SRGB);
}

void texels_decode(const CapturedTexture *like, PixelFormat format, const void *texels, Vec4 *values) {
    SrgbTable srgb;
    if (format == FORMAT_RGBA8_SRGB) srgb_table_fill(&srgb);
    for (uint32_t row = 0; row < like->desc.height; row++) {
        size_t first = (size_t)texture_row(like, row) * like->desc.width;
        for (size_t i = first; i < first + like->desc.width; i++, values++) {
            const uint8_t *bytes = (const uint8_t *)texels + 4 * i;
            if (format != FORMAT_RGBA8_SRGB)
                *values = texel_decode(format, texels, i);
            else
                *values =
                    (Vec4){srgb.linear[bytes[0]], srgb.linear[bytes[1]], srgb.linear[bytes[2]], bytes[3] / 255.0f};
        }
    }
}

// Unity keeps the bottom row first, but in a cube's faces.
uint32_t texture_row(const CapturedTexture *texture, uint32_t row) {
    return texture->desc.dimension == IR_TEXTURE_CUBE ? row : texture->desc.height - 1 - row;
}
