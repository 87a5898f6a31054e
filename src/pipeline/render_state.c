#include "pipeline/render_state.h"

// Each table is in the order of Unity's enum of that meaning. A comparison of 0 is "Disabled".
static const Cull culls[] = {CULL_NONE, CULL_FRONT, CULL_BACK};
static const Compare compares[] = {COMPARE_ALWAYS,    COMPARE_NEVER,         COMPARE_LESS,
                                   COMPARE_EQUAL,     COMPARE_LESS_EQUAL,    COMPARE_GREATER,
                                   COMPARE_NOT_EQUAL, COMPARE_GREATER_EQUAL, COMPARE_ALWAYS};
static const BlendFactor factors[] = {BLEND_ZERO,
                                      BLEND_ONE,
                                      BLEND_DST_COLOR,
                                      BLEND_SRC_COLOR,
                                      BLEND_ONE_MINUS_DST_COLOR,
                                      BLEND_SRC_ALPHA,
                                      BLEND_ONE_MINUS_SRC_COLOR,
                                      BLEND_DST_ALPHA,
                                      BLEND_ONE_MINUS_DST_ALPHA,
                                      BLEND_SRC_ALPHA_SATURATE,
                                      BLEND_ONE_MINUS_SRC_ALPHA};
static const BlendOp blend_ops[] = {BLEND_OP_ADD, BLEND_OP_SUBTRACT, BLEND_OP_REVERSE_SUBTRACT, BLEND_OP_MIN,
                                    BLEND_OP_MAX};
static const StencilOp stencil_ops[] = {STENCIL_KEEP,
                                        STENCIL_ZERO,
                                        STENCIL_REPLACE,
                                        STENCIL_INCREMENT_SATURATE,
                                        STENCIL_DECREMENT_SATURATE,
                                        STENCIL_INVERT,
                                        STENCIL_INCREMENT_WRAP,
                                        STENCIL_DECREMENT_WRAP};

enum { UNITY_LESS_EQUAL = 4 };

// A name that is neither a property nor a global is 0, but for the depth test that a canvas in the world sets.
static float number_of(const Scope *scope, const StateValue *value) {
    if (!value->property.length) return value->number;
    const Setting *setting = scope_setting(scope, value->property);
    if (setting && setting->numbers.count) return setting->numbers.items[0];
    return str_is(value->property, "unity_GUIZTestMode") ? UNITY_LESS_EQUAL : 0;
}

static unsigned at_most(const Scope *scope, const StateValue *value, unsigned most) {
    return (unsigned)fminf(fmaxf(number_of(scope, value), 0), (float)most);
}

#define LOOK_UP(table, value) (table)[at_most(scope, &(value), COUNT_OF(table) - 1)]

static Compare reversed(Compare compare) {
    switch (compare) {
    case COMPARE_LESS: return COMPARE_GREATER;
    case COMPARE_LESS_EQUAL: return COMPARE_GREATER_EQUAL;
    case COMPARE_GREATER: return COMPARE_LESS;
    case COMPARE_GREATER_EQUAL: return COMPARE_LESS_EQUAL;
    default: return compare;
    }
}

static BlendOp resolve_blend_op(const Scope *scope, const StateValue *op, Diags *diags) {
    unsigned unknown = COUNT_OF(blend_ops), number = at_most(scope, op, unknown);
    if (number < unknown) return blend_ops[number];
    diag_report(diags, DIAG_UNSUPPORTED, op->span, "logical and advanced blend operations are not drawn");
    return BLEND_OP_ADD;
}

static bool replaces(const BlendEquation *equation) {
    return equation->source == BLEND_ONE && equation->destination == BLEND_ZERO;
}

// The factors alone decide whether there is blending, so BlendOp does nothing without Blend.
static TargetState resolve_target(const Scope *scope, const BlendState *blend, Diags *diags) {
    TargetState target = {
        .color = {LOOK_UP(factors, blend->source), LOOK_UP(factors, blend->destination),
                  resolve_blend_op(scope, &blend->op, diags)},
        .alpha = {LOOK_UP(factors, blend->alpha_source), LOOK_UP(factors, blend->alpha_destination),
                  resolve_blend_op(scope, &blend->alpha_op, diags)},
    };
    target.blend = !replaces(&target.color) || !replaces(&target.alpha);
    // ColorWriteMask has red in its highest bit.
    unsigned written = at_most(scope, &blend->color_mask, UINT8_MAX);
    for (unsigned channel = 0; channel < 4; channel++)
        if (!(written & 8 >> channel)) target.kept_channels |= 1 << channel;
    return target;
}

static StencilFace resolve_face(const Scope *scope, const StencilFaceState *face) {
    if (at_most(scope, &face->compare, 1) == 0) return (StencilFace){0};
    return (StencilFace){LOOK_UP(compares, face->compare), LOOK_UP(stencil_ops, face->pass),
                         LOOK_UP(stencil_ops, face->fail), LOOK_UP(stencil_ops, face->depth_fail)};
}

static bool does_something(const StencilFace *face) {
    return face->compare != COMPARE_ALWAYS || face->pass != STENCIL_KEEP || face->depth_fail != STENCIL_KEEP;
}

static StencilState resolve_stencil(const Scope *scope, const RenderState *state) {
    StencilState stencil = {.reference = at_most(scope, &state->stencil_reference, UINT8_MAX),
                            .read_mask = at_most(scope, &state->stencil_read_mask, UINT8_MAX),
                            .write_mask = at_most(scope, &state->stencil_write_mask, UINT8_MAX),
                            .front = resolve_face(scope, &state->stencil_front),
                            .back = resolve_face(scope, &state->stencil_back)};
    stencil.enabled = does_something(&stencil.front) || does_something(&stencil.back);
    return stencil.enabled ? stencil : (StencilState){0};
}

DrawState render_state_resolve(const RenderState *state, const Scope *scope, size_t target_count, Diags *diags) {
    if (number_of(scope, &state->conservative) != 0)
        diag_report(diags, DIAG_UNSUPPORTED, state->conservative.span, "conservative rasterisation is not drawn");
    DrawState resolved = {.cull = LOOK_UP(culls, state->cull),
                          .front_is_counter_clockwise = true,
                          .depth_compare = reversed(LOOK_UP(compares, state->depth_test)),
                          .depth_write = number_of(scope, &state->depth_write) != 0,
                          .depth_clamp = number_of(scope, &state->depth_clip) == 0,
                          .depth_bias = 0 - truncf(number_of(scope, &state->offset_units)),
                          .depth_slope_bias = 0 - number_of(scope, &state->offset_factor),
                          .alpha_to_coverage = number_of(scope, &state->alpha_to_mask) != 0,
                          .stencil = resolve_stencil(scope, state)};
    for (size_t i = 0; i < target_count; i++)
        resolved.targets[i] = resolve_target(scope, &state->blend[i], diags);
    return resolved;
}
