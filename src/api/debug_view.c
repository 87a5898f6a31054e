// Turns a view's numbers into colours that one can look at.
#include "api/debug.h"

#include "assets/picture.h"
#include "debug/views.h"
#include "scene/color.h"

#include <math.h>

typedef struct Painter {
    const pn_view_desc *desc;
    View view;
    const Vec4 *frame;     // behind the NaNs
    const SrgbTable *srgb; // where the values are linear light
    float low, high;
} Painter;

static const Vec4 magenta = {1, 0, 1, 1}, yellow = {1, 1, 0, 1};

static Vec4 grey(float level) {
    return (Vec4){level, level, level, 1};
}

static Vec4 heat(float count) {
    static const Vec4 scale[] = {{0, 0, 0, 1},          {0.1f, 0.2f, 0.6f, 1}, {0.1f, 0.5f, 0.8f, 1},
                                 {0.1f, 0.7f, 0.6f, 1}, {0.4f, 0.8f, 0.2f, 1}, {0.9f, 0.9f, 0.1f, 1},
                                 {1, 0.65f, 0.1f, 1},   {1, 0.4f, 0.1f, 1},    {1, 0.1f, 0.1f, 1}};
    return scale[MIN((size_t)count, COUNT_OF(scale) - 1)];
}

static bool is_shown(const View *view, size_t i) {
    return view->coverage ? view->coverage[i].x > 0 : view->format != FORMAT_DEPTH_STENCIL || view->values[i].x != 0;
}

// Depth is spread over all but the darkest greys, which are left for where nothing was drawn.
static Vec4 value_color(const Painter *painter, size_t i) {
    Vec4 value = painter->view.values[i];
    if (!is_shown(&painter->view, i)) return (Vec4){.w = !painter->view.coverage};
    if (painter->desc->shows_alpha) value = grey(value.w);
    if (painter->view.coverage && (isnan(value.x) || isnan(value.y) || isnan(value.z))) return magenta;
    float low = painter->low, scale = 1 / (painter->high - low);
    if (painter->view.format == FORMAT_DEPTH_STENCIL)
        return grey(isfinite(scale) ? 0.15f + 0.85f * (value.x - low) * scale : 1);
    return (Vec4){(value.x - low) * scale, (value.y - low) * scale, (value.z - low) * scale, 1};
}

static Vec4 color_at(const Painter *painter, size_t i) {
    Vec4 value = painter->view.values[i];
    switch (painter->desc->view) {
    case PN_VIEW_OVERDRAW: return heat(value.x);
    case PN_VIEW_NORMALS: {
        Vec3 normal = vec3_normalize(vec4_xyz(value));
        return value.w > 0 ? (Vec4){(normal.x + 1) / 2, (normal.y + 1) / 2, (normal.z + 1) / 2, 1} : grey(0);
    }
    case PN_VIEW_NANS: {
        Vec4 behind = painter->frame[i];
        return value.x > 0 ? magenta : value.y > 0 ? yellow : grey(fminf(behind.x + behind.y + behind.z, 3) / 5);
    }
    default: return value_color(painter, i);
    }
}

static View make_view(const Viewing *viewing, const pn_view_desc *desc) {
    const Capture *frame = viewing->capture;
    const CapturedDraw *draw =
        desc->has_draw || desc->view == PN_VIEW_EXPRESSION ? &frame->draws.items[desc->draw] : NULL;
    switch (desc->view) {
    case PN_VIEW_OVERDRAW: return view_probe(viewing, PROBE_PRESENCE);
    case PN_VIEW_DEPTH: return view_depth(viewing);
    case PN_VIEW_NORMALS: return view_probe(viewing, PROBE_NORMALS);
    case PN_VIEW_NANS: return view_probe(viewing, PROBE_FAULTS);
    case PN_VIEW_EXPRESSION: return view_mark(viewing, draw, desc->site % SITE_STAGES, desc->site / SITE_STAGES);
    default: return view_texture(viewing, frame->textures.items[desc->texture], desc->layer, draw);
    }
}

static void measure(const Painter *painter, pn_view_picture *picture) {
    const View *view = &painter->view;
    float least = INFINITY, most = -INFINITY;
    int first = painter->desc->shows_alpha ? 3 : 0, end = MAX(first + 1, 3);
    for (size_t i = 0; i < (size_t)view->width * view->height; i++) {
        for (int channel = first; channel < end && is_shown(view, i); channel++) {
            float value = picture->values[4 * i + channel];
            if (!isfinite(value)) continue;
            least = MIN(least, value);
            most = MAX(most, value);
        }
    }
    picture->least = least <= most ? least : 0;
    picture->most = least <= most ? most : 0;
}

static bool holds_linear_light(const Capture *frame, const pn_view_desc *desc, PixelFormat format) {
    if (desc->view == PN_VIEW_NANS) return frame->is_linear;
    bool is_scenes = format == FORMAT_RGBA16F && frame->is_linear;
    return desc->view == PN_VIEW_TEXTURE && !desc->shows_alpha && (format == FORMAT_RGBA8_SRGB || is_scenes);
}

static uint8_t *paint(Arena *arena, const Painter *painter) {
    size_t count = (size_t)painter->view.width * painter->view.height;
    uint8_t *pixels = arena_buffer(arena, count, 4);
    for (size_t i = 0; i < count; i++) {
        Vec4 color = color_at(painter, i);
        const float channels[] = {color.x, color.y, color.z, color.w};
        for (int k = 0; k < 4; k++)
            pixels[4 * i + k] = painter->srgb ? srgb_encode(painter->srgb, channels[k]) : unit_to_byte(channels[k]);
    }
    return pixels;
}

void paint_view(pn_capture *capture, const pn_view_desc *desc, pn_view_picture *picture, Diags *diags) {
    Arena *arena = capture->answer_arena;
    Viewing viewing = {capture->frame, arena, diags};
    Painter painter = {desc, make_view(&viewing, desc), .low = desc->low, .high = desc->high};
    *picture = (pn_view_picture){painter.view.width, painter.view.height, .values = &painter.view.values->x};
    measure(&painter, picture);
    if (desc->low == desc->high) {
        bool is_depth = painter.view.format == FORMAT_DEPTH_STENCIL;
        painter.low = is_depth ? picture->least : 0;
        painter.high = is_depth ? picture->most : 1;
    }
    if (desc->view == PN_VIEW_NANS) painter.frame = view_texture(&viewing, capture->frame->picture, 0, NULL).values;
    SrgbTable srgb;
    if (holds_linear_light(capture->frame, desc, painter.view.format)) {
        srgb_table_fill(&srgb);
        painter.srgb = &srgb;
    }
    uint8_t *pixels = paint(arena, &painter);
    Str png;
    if (png_encode(arena, &(Picture){picture->width, picture->height, 4, .pixels = pixels}, &png)) out_of_memory();
    picture->pixels = pixels;
    picture->png = png.data;
    picture->png_size = png.length;
}
