// A captured frame and its draws as JSON, with the device's state put back into ShaderLab's words.
#include "api/debug.h"

#include <math.h>

json_t *json_of_word(Arena *arena, IrScalar scalar, Word word) {
    if (scalar == IR_SCALAR_BOOL) return json_boolean(word.u);
    if (scalar != IR_SCALAR_FLOAT) return json_integer(scalar == IR_SCALAR_INT ? (json_int_t)word.i : word.u);
    if (isfinite(word.f)) return json_of_float(arena, word.f);
    return json_string(isnan(word.f) ? "NaN" : word.f < 0 ? "-Infinity" : "Infinity");
}

json_t *json_of_words(Arena *arena, IrScalar scalar, const Word *words, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_push(array, json_of_word(arena, scalar, words[i]));
    return array;
}

const char *compare_word(Compare compare) {
    return (const char *[]){"Always", "Never", "Less", "Equal", "LEqual", "Greater", "NotEqual", "GEqual"}[compare];
}

const char *depth_test_word(Compare compare) {
    return (const char *[]){"Always", "Never", "Greater", "Equal", "GEqual", "Less", "NotEqual", "LEqual"}[compare];
}

static void put_text(Arena *arena, json_t *object, const char *key, Str text) {
    if (text.length) json_put(object, key, json_of_text(arena, text));
}

void describe_draw_briefly(Arena *arena, json_t *object, const Capture *capture, const CapturedDraw *draw) {
    json_put(object, "draw", json_integer(draw->number));
    json_put(object, "pass", json_integer(capture->commands.items[draw->command].pass_number));
    put_text(arena, object, "object", draw->object);
    put_text(arena, object, "material", draw->material);
    json_put(object, "shader", json_of_text(arena, draw->shader));
    json_put(object, "shader_pass", json_of_text(arena, draw->program->pass_name));
    put_text(arena, object, "light_mode", draw->program->light_mode);
    put_text(arena, object, "light", draw->light);
    json_put_texts(arena, object, "keywords", draw->program->keywords);
    json_put(object, "faces", json_integer((json_int_t)mesh_face_count(draw->mesh)));
    json_put(object, "instances", json_integer(MAX(draw->draw.instances, 1u)));
}

static void describe_mesh(Arena *arena, json_t *object, const MeshDesc *mesh) {
    static const char *const topologies[] = {"triangles", "lines", "points", "quads"};
    json_put(object, "vertices", json_integer(mesh->vertex_count));
    json_put(object, "faces", json_integer((json_int_t)mesh_face_count(mesh)));
    json_put(object, "topology", json_string(topologies[mesh->topology]));
    json_t *attributes = json_child(object, "attributes", json_array());
    for (const MeshAttribute *at = mesh->attributes; at < mesh->attributes + mesh->attribute_count; at++)
        json_push(attributes, json_of_text(arena, str_format(arena, "%.*s%u", STR_ARG(at->semantic), at->index)));
}

static void describe_blending(Arena *arena, json_t *object, const TargetState *target, unsigned number) {
    static const char *const factors[] = {"Zero",
                                          "One",
                                          "SrcColor",
                                          "OneMinusSrcColor",
                                          "SrcAlpha",
                                          "OneMinusSrcAlpha",
                                          "DstColor",
                                          "OneMinusDstColor",
                                          "DstAlpha",
                                          "OneMinusDstAlpha",
                                          "SrcAlphaSaturate"};
    static const char *const operations[] = {"Add", "Sub", "RevSub", "Min", "Max"};
    const char *suffix = number ? str_format(arena, " %u", number).data : "";
    const BlendEquation *color = &target->color, *alpha = &target->alpha;
    Text blend = {.arena = arena}, mask = {.arena = arena};
    text_printf(&blend, "%s %s", factors[color->source], factors[color->destination]);
    if (alpha->source != color->source || alpha->destination != color->destination)
        text_printf(&blend, ", %s %s", factors[alpha->source], factors[alpha->destination]);
    put_text(arena, object, str_format(arena, "Blend%s", suffix).data, target->blend ? text_str(&blend) : STR("Off"));
    if (target->blend && (color->op || alpha->op))
        put_text(arena, object, str_format(arena, "BlendOp%s", suffix).data,
                 str_format(arena, "%s, %s", operations[color->op], operations[alpha->op]));
    for (unsigned channel = 0; channel < 4; channel++)
        if (!(target->kept_channels >> channel & 1)) text_printf(&mask, "%c", "RGBA"[channel]);
    put_text(arena, object, str_format(arena, "ColorMask%s", suffix).data,
             mask.bytes.count ? text_str(&mask) : STR("0"));
}

static Str stencil_face_words(Arena *arena, const StencilFace *face) {
    static const char *const operations[] = {"Keep",    "Zero",   "Replace",  "IncrSat",
                                             "DecrSat", "Invert", "IncrWrap", "DecrWrap"};
    return str_format(arena, "Comp %s Pass %s Fail %s ZFail %s", compare_word(face->compare), operations[face->pass],
                      operations[face->fail], operations[face->depth_fail]);
}

static void describe_stencil(Arena *arena, json_t *object, const StencilState *stencil) {
    Str front = stencil_face_words(arena, &stencil->front), back = stencil_face_words(arena, &stencil->back);
    put_text(arena, object, "Stencil",
             str_format(arena, "Ref %u ReadMask %u WriteMask %u %s", stencil->reference, stencil->read_mask,
                        stencil->write_mask, front.data));
    if (!str_equal(front, back)) put_text(arena, object, "Stencil, back faces", back);
}

static void describe_state(Arena *arena, json_t *object, const DrawState *state, const Command *command) {
    json_put(object, "Cull", json_string((const char *[]){"Off", "Back", "Front"}[state->cull]));
    json_put(object, "ZTest", json_string(depth_test_word(state->depth_compare)));
    json_put(object, "ZWrite", json_string(state->depth_write ? "On" : "Off"));
    if (state->depth_clamp) json_put(object, "ZClip", json_string("False"));
    if (state->depth_bias != 0 || state->depth_slope_bias != 0)
        put_text(arena, object, "Offset",
                 str_format(arena, "%s, %s", str_from_float(arena, 0 - state->depth_slope_bias).data,
                            str_from_float(arena, 0 - state->depth_bias).data));
    for (unsigned i = 0; i < DEVICE_MAX_TARGETS; i++)
        if (command->targets[i]) describe_blending(arena, object, &state->targets[i], i);
    if (state->alpha_to_coverage) json_put(object, "AlphaToMask", json_string("On"));
    if (state->stencil.enabled) describe_stencil(arena, object, &state->stencil);
}

static void describe_uniform(Arena *arena, json_t *object, const IrUniform *uniform, const Word *block) {
    Text type = {.arena = arena};
    text_printf(&type, "%s", ir_scalar_name(uniform->scalar));
    if (uniform->rows > 1) text_printf(&type, "%ux", uniform->rows);
    if (uniform->rows > 1 || uniform->columns > 1) text_printf(&type, "%u", uniform->columns);
    if (uniform->elements > 1) text_printf(&type, "[%u]", uniform->elements);
    put_text(arena, object, "name", uniform->name);
    put_text(arena, object, "type", text_str(&type));
    json_put(object, "value",
             json_of_words(arena, uniform->scalar, block + uniform->offset, ir_uniform_words(uniform)));
}

static void describe_binding(json_t *object, const Capture *capture, const TextureBinding *binding) {
    static const char *const filters[] = {"bilinear", "point", "trilinear"};
    static const char *const wraps[] = {"repeat", "clamp", "mirror", "mirror once"};
    const CapturedTexture *texture = capture_texture(capture, binding->texture);
    if (texture) json_put(object, "texture", json_integer(texture->number));
    json_put(object, "filter", json_string(filters[binding->sampler.filter]));
    json_put(object, "wrap", json_string(wraps[binding->sampler.wrap[0]]));
}

static void describe_stage(Arena *arena, json_t *object, const Capture *capture, const IrProgram *stage,
                           const StageBindings *bindings) {
    json_put(object, "stage", json_string(ir_stage_name(stage->stage)));
    json_t *uniforms = json_child(object, "uniforms", json_array()),
           *textures = json_child(object, "textures", json_array());
    for (size_t i = 0; i < stage->uniforms.count; i++)
        describe_uniform(arena, json_push(uniforms, json_object()), &stage->uniforms.items[i], bindings->uniforms);
    bool *is_listed = NEW_ARRAY(arena, bool, stage->textures.count);
    for (size_t i = 0; i < stage->accesses.count; i++) {
        uint32_t texture = stage->accesses.items[i].texture;
        if (is_listed[texture]) continue;
        is_listed[texture] = true;
        json_t *described = json_push(textures, json_object());
        put_text(arena, described, "name", stage->textures.items[texture].name);
        describe_binding(described, capture, &bindings->textures[i]);
    }
}

void describe_draw(Arena *arena, json_t *object, const Capture *capture, const CapturedDraw *draw) {
    describe_draw_briefly(arena, object, capture, draw);
    describe_mesh(arena, json_child(object, "mesh", json_object()), draw->mesh);
    describe_state(arena, json_child(object, "state", json_object()), draw->draw.state,
                   &capture->commands.items[draw->command]);
    json_t *stages = json_child(object, "stages", json_array());
    for (IrStage stage = 0; stage < IR_STAGE_COUNT; stage++)
        if (draw->program->stages[stage])
            describe_stage(arena, json_push(stages, json_object()), capture, draw->program->stages[stage],
                           &draw->draw.stages[stage]);
}

static void describe_texture(Arena *arena, json_t *object, const CapturedTexture *texture) {
    static const char *const formats[] = {
        [FORMAT_RGBA8] = "rgba8",     [FORMAT_RGBA8_SRGB] = "rgba8-srgb", [FORMAT_RGBA16F] = "rgba16f",
        [FORMAT_RGBA32F] = "rgba32f", [FORMAT_RGB10A2] = "rgb10a2",       [FORMAT_DEPTH_STENCIL] = "depth"};
    const TextureDesc *desc = &texture->desc;
    put_text(arena, object, "name",
             texture->name.length ? texture->name : str_format(arena, "Texture %u", texture->number));
    json_put(object, "width", json_integer(desc->width));
    json_put(object, "height", json_integer(desc->height));
    json_put(object, "layers", json_integer(desc->layers));
    json_put(object, "levels", json_integer(desc->levels));
    json_put(object, "samples", json_integer(desc->samples));
    json_put(object, "shape", json_string((const char *[]){"2d", "3d", "cube"}[desc->dimension]));
    json_put(object, "format", json_string(formats[desc->format]));
    json_put(object, "is_target", json_boolean(texture->was_written));
}

static void describe_pass(Arena *arena, json_t *object, const Command *command) {
    const CapturedTexture *depth = command->targets[DEPTH_TARGET];
    json_put(object, "name", json_of_text(arena, str_from(command->pass.name)));
    json_t *colors = json_child(object, "colors", json_array());
    for (unsigned i = 0; i < DEVICE_MAX_TARGETS; i++)
        if (command->targets[i]) json_push(colors, json_integer(command->targets[i]->number));
    if (depth) json_put(object, "depth", json_integer(depth->number));
    json_put(object, "layer", json_integer(command_layer(command, command->targets[0] ? 0 : DEPTH_TARGET)));
    json_put(object, "clears_color", json_boolean(command->targets[0] && command_clears(command, 0)));
    json_put(object, "clears_depth", json_boolean(depth && command_clears(command, DEPTH_TARGET)));
    json_put(object, "first_draw", json_integer(command->first_draw));
    json_put(object, "draw_count", json_integer((json_int_t)command->pass.draw_count));
}

void describe_frame(Arena *arena, json_t *object, const Capture *capture) {
    json_put(object, "width", json_integer(capture->width));
    json_put(object, "height", json_integer(capture->height));
    json_put(object, "picture", json_integer(capture->picture->number));
    json_t *textures = json_child(object, "textures", json_array());
    json_t *passes = json_child(object, "passes", json_array()), *draws = json_child(object, "draws", json_array());
    for (size_t i = 0; i < capture->textures.count; i++)
        describe_texture(arena, json_push(textures, json_object()), capture->textures.items[i]);
    for (size_t i = 0; i < capture->commands.count; i++)
        if (capture->commands.items[i].kind == COMMAND_PASS)
            describe_pass(arena, json_push(passes, json_object()), &capture->commands.items[i]);
    for (size_t i = 0; i < capture->draws.count; i++)
        describe_draw_briefly(arena, json_push(draws, json_object()), capture, &capture->draws.items[i]);
}
