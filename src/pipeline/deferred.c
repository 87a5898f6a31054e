#include "pipeline/deferred.h"

#include "pipeline/light_tiles.h"
#include "pipeline/reflections.h"

// Of Hidden/Deferred.
enum { MARK_VOLUME, LIGHT_VOLUME, LIGHT_SCREEN, LIGHT_TILE, REFLECT_PROBE, REFLECT_SCREEN, DECODE };

// As in Unity, the high bits of the stencil say where the G-buffer is filled, and which lights pass a pixel by.
enum { STENCIL_FILLED = 0x80, FIRST_AUDIENCE_BIT = 0x40, MOST_AUDIENCES = 6, STENCIL_IN_VOLUME = 0x01 };

typedef struct Deferred {
    Shot *shot;
    Recorder *recorder;
    const Texture *light_buffer; // NULL where light is added on the canvas itself
    // A light for each different way of leaving objects out, and so for each stencil bit.
    const Light *audiences[MOST_AUDIENCES];
    size_t audience_count;
    uint32_t layers;
    bool has_lightmaps;
} Deferred;

static bool is_in_g_buffer(const QueuedObject *queued) {
    return queued->use->technique->deferred;
}

static bool skips_lightmapped(const Deferred *deferred, const Light *light) {
    return deferred->has_lightmaps && light->baking == BAKED_FOR_LIGHTMAPS;
}

// The stencil bit of the objects that the light shines on; 0 if that is all of them.
static uint8_t audience_of(Deferred *deferred, const Light *light) {
    uint32_t left_out = deferred->layers & ~light->culling_mask;
    if (!left_out && !skips_lightmapped(deferred, light)) return 0;
    size_t i = 0;
    while (i < deferred->audience_count &&
           ((deferred->layers & ~deferred->audiences[i]->culling_mask) != left_out ||
            skips_lightmapped(deferred, deferred->audiences[i]) != skips_lightmapped(deferred, light)))
        i++;
    if (i == MOST_AUDIENCES) {
        diag_report(deferred->recorder->diags, DIAG_UNSUPPORTED, deferred->shot->camera->span,
                    "on the deferred path, lights may have at most %d different culling masks", MOST_AUDIENCES);
        return 0;
    }
    if (i == deferred->audience_count) deferred->audiences[deferred->audience_count++] = light;
    return FIRST_AUDIENCE_BIT >> i;
}

static void find_audiences(Deferred *deferred) {
    const Shot *shot = deferred->shot;
    for (const QueuedObject *queued = shot->order.items; queued < shot->order.items + shot->opaque_count; queued++) {
        if (!is_in_g_buffer(queued)) continue;
        deferred->layers |= node_layer_bit(queued->object->node);
        deferred->has_lightmaps |= scene_lightmap(shot->scene, queued->object) != NULL;
    }
    for (size_t i = 0; i < shot->lighting.lights.count; i++)
        audience_of(deferred, shot->lighting.lights.items[i].light);
}

static StencilState stencil_of(uint8_t reference, uint8_t read_mask, uint8_t write_mask, StencilFace face) {
    return (StencilState){true, reference, read_mask, write_mask, face, face};
}

static void record_surface(const Deferred *deferred, const QueuedObject *queued) {
    Shot *shot = deferred->shot;
    uint32_t features;
    Subject subject = shot_subject(shot, queued, &features);
    Bounds bounds = object_bounds(queued->object);
    AmbientUniforms ambient = {0};
    lighting_surround(&shot->lighting, queued->object, &bounds, &ambient);
    uint8_t marks = STENCIL_FILLED;
    for (size_t i = 0; i < deferred->audience_count; i++)
        if (light_admits(deferred->audiences[i], node_layer_bit(queued->object->node), features & FEATURE_LIGHTMAP_ON))
            marks |= FIRST_AUDIENCE_BIT >> i;
    StencilState stencil = stencil_of(marks, 0, UINT8_MAX, (StencilFace){.pass = STENCIL_REPLACE});
    subject.stencil = &stencil;
    subject.values.blocks[BLOCK_AMBIENT] = &ambient;
    subject.values.blocks[BLOCK_REFLECTION] = reflections_at(shot->reflector, queued->object, &bounds);
    recorder_draw(deferred->recorder, &subject, queued->use->technique->deferred, features);
}

// Without HDR, the fourth target holds exp2(-light), so that white is no light and adding is multiplying.
static void record_g_buffer(const Deferred *deferred, const RenderPass *canvas) {
    static const struct {
        const char *name;
        RenderFormat format;
        bool is_data;
    } layout[] = {{"_CameraGBufferTexture0", RENDER_ARGB32},
                  {"_CameraGBufferTexture1", RENDER_ARGB32},
                  {"_CameraGBufferTexture2", RENDER_ARGB2101010, true}};
    Shot *shot = deferred->shot;
    Recorder *recorder = deferred->recorder;
    RenderPass pass = {.depth = canvas->depth, .name = "G-buffer"};
    const Texture *textures[COUNT_OF(layout)];
    for (size_t i = 0; i < COUNT_OF(layout); i++) {
        textures[i] = shot_texture(shot, "G-buffer", i, layout[i].format, layout[i].is_data);
        pass.colors[i] = recorder_cleared(recorder, textures[i], 1, (Vec4){0});
    }
    pass.colors[3] = deferred->light_buffer ? recorder_cleared(recorder, deferred->light_buffer, 1, (Vec4){1, 1, 1, 1})
                                            : canvas->colors[0];
    shot_begin_aside(shot, PHASE_G_BUFFER, pass);
    for (const QueuedObject *queued = shot->order.items; queued < shot->order.items + shot->opaque_count; queued++)
        if (is_in_g_buffer(queued)) record_surface(deferred, queued);
    for (size_t i = 0; i < COUNT_OF(layout); i++)
        pipeline_publish(recorder->pipeline, str_from(layout[i].name), textures[i], TEXTURE_POINT);
}

static void begin_over_depth(const Deferred *deferred, ColorAttachment target, const char *name) {
    DepthAttachment depth = {recorder_target(deferred->recorder, deferred->shot->canvas->depth, 1)};
    shot_begin_aside(deferred->shot, PHASE_COLOR, (RenderPass){{target}, depth, .name = name});
}

static Subject subject_at(const Deferred *deferred, OwnMesh mesh, Vec3 position, Vec3 scale,
                          const StencilState *stencil) {
    Mat4 to_world = mat4_place(position, (Vec3){0}, scale);
    Subject subject = recorder_own_subject(deferred->recorder, OWN_DEFERRED, mesh, &to_world);
    subject.stencil = stencil;
    return subject;
}

static const StencilState where_filled = {true, STENCIL_FILLED, STENCIL_FILLED, 0, {COMPARE_EQUAL}, {COMPARE_EQUAL}};

static Subject screen_subject(const Deferred *deferred, const StencilState *stencil) {
    return subject_at(deferred, OWN_SCREEN, (Vec3){0}, (Vec3){1, 1, 1}, stencil);
}

static Sheet *sheet_with(const Deferred *deferred, Str name, const Texture *texture) {
    Sheet *sheet = NEW(deferred->recorder->arena, Sheet);
    recorder_set_texture(deferred->recorder, sheet, name, clamped_use(texture, TEXTURE_POINT));
    return sheet;
}

// Each probe fades out over its blend distance, and covers the less important ones. NULL if there are none.
static const Texture *record_probes(const Deferred *deferred) {
    const Reflector *reflector = deferred->shot->reflector;
    if (!reflector->probes.count) return NULL;
    const Texture *buffer = shot_texture(deferred->shot, "reflections", 0, RENDER_ARGB_HALF, true);
    begin_over_depth(deferred, recorder_cleared(deferred->recorder, buffer, 1, (Vec4){0}), "Reflection probes");
    for (size_t i = reflector->probes.count; i--;) {
        const PlacedProbe *placed = &reflector->probes.items[i];
        float blend = fmaxf(placed->probe->blend_distance, 1e-4f);
        Bounds reach = {placed->box.center, vec3_add(placed->box.extents, (Vec3){blend, blend, blend})};
        ReflectionUniforms uniforms = {{probe_around(placed, &reach), {.position.w = blend}}};
        Subject subject = subject_at(deferred, OWN_BOX, reach.center, vec3_scale(reach.extents, 2), &where_filled);
        subject.values.blocks[BLOCK_REFLECTION] = &uniforms;
        recorder_draw_pass(deferred->recorder, &subject, REFLECT_PROBE, 0);
    }
    return buffer;
}

static bool near_plane_cuts(const Lens *lens, Vec4 sphere) {
    double corner = lens->near * sqrt(1 + 4 * (lens->right * lens->right + lens->top * lens->top));
    return vec3_length(vec3_subtract(vec4_xyz(sphere), lens->position)) < sphere.w * 1.05 + corner;
}

// The front of a light's volume marks what lies behind it, and its back lights what of that lies before it.
static void record_light(Deferred *deferred, FrameLight *lit) {
    Recorder *recorder = deferred->recorder;
    const Light *light = lit->light;
    uint8_t wanted = STENCIL_FILLED | audience_of(deferred, light);
    StencilState stencil = stencil_of(wanted, wanted, 0, (StencilFace){COMPARE_EQUAL});
    float radius = lit->sphere.w;
    bool is_local = light->type != LIGHT_DIRECTIONAL;
    Subject subject =
        is_local ? subject_at(deferred, OWN_BALL, vec4_xyz(lit->sphere), (Vec3){radius, radius, radius}, &stencil)
                 : screen_subject(deferred, &stencil);
    subject.light = light;
    subject.values.blocks[BLOCK_LIGHT] = &lit->uniforms;
    if (is_local && !near_plane_cuts(&deferred->shot->lens, lit->sphere)) {
        stencil = stencil_of(STENCIL_IN_VOLUME, 0, STENCIL_IN_VOLUME, (StencilFace){.pass = STENCIL_REPLACE});
        recorder_draw_pass(recorder, &subject, MARK_VOLUME, 0);
        wanted |= STENCIL_IN_VOLUME;
        stencil = stencil_of(wanted, wanted, STENCIL_IN_VOLUME,
                             (StencilFace){COMPARE_EQUAL, STENCIL_ZERO, STENCIL_ZERO, STENCIL_ZERO});
    }
    recorder_draw_pass(recorder, &subject, is_local ? LIGHT_VOLUME : LIGHT_SCREEN,
                       lit->features | lit->shadow_features);
    lit->has_readers |= lit->shadow_features != 0;
}

static void set_blending(const Deferred *deferred) {
    enum { ZERO, ONE, DST_COLOR };
    Pipeline *pipeline = deferred->recorder->pipeline;
    Sheet *sheet = &pipeline_material(pipeline, OWN_DEFERRED)->properties;
    float source = deferred->light_buffer ? DST_COLOR : ONE, destination = deferred->light_buffer ? ZERO : ONE;
    sheet_set_numbers(pipeline->arena, sheet, STR("_SrcBlend"), (Numbers){&source, 1}, (Span){0}, pipeline->diags);
    sheet_set_numbers(pipeline->arena, sheet, STR("_DstBlend"), (Numbers){&destination, 1}, (Span){0}, pipeline->diags);
}

static void record_lighting(Deferred *deferred) {
    Shot *shot = deferred->shot;
    Recorder *recorder = deferred->recorder;
    set_blending(deferred);
    const Texture *probes = record_probes(deferred);
    const Texture *target = deferred->light_buffer ? deferred->light_buffer : shot->canvas->colors[0];
    begin_over_depth(deferred, (ColorAttachment){recorder_target(recorder, target, 1)}, "Lighting");
    if (probes || shot->scene->has_sky || shot->scene->reflections.cube) {
        Subject subject = screen_subject(deferred, &where_filled);
        subject.values.blocks[BLOCK_REFLECTION] = &shot->reflector->sky;
        subject.overrides = sheet_with(deferred, STR("_Probes"), probes);
        recorder_draw_pass(recorder, &subject, REFLECT_SCREEN, 0);
    }
    FrameLights plain = {0};
    for (size_t i = 0; i < shot->lighting.lights.count; i++) {
        FrameLight *lit = &shot->lighting.lights.items[i];
        if (lit->features == FEATURE_POINT && !lit->shadow_features && !audience_of(deferred, lit->light))
            PUSH(recorder->arena, plain, lit);
        else
            record_light(deferred, lit);
    }
    light_tiles_record(shot, screen_subject(deferred, &where_filled), LIGHT_TILE, plain);
}

static void record_decoding(const Deferred *deferred, ColorAttachment canvas) {
    begin_over_depth(deferred, canvas, "Decoding of light");
    Subject subject = screen_subject(deferred, &where_filled);
    subject.overrides = sheet_with(deferred, STR("_LightBuffer"), deferred->light_buffer);
    recorder_draw_pass(deferred->recorder, &subject, DECODE, 0);
}

void deferred_record(Shot *shot) {
    Deferred deferred = {shot, shot->recorder};
    if (!(shot->view.features & FEATURE_UNITY_HDR_ON))
        deferred.light_buffer = shot_texture(shot, "light buffer", 0, RENDER_ARGB2101010, true);
    find_audiences(&deferred);
    RenderPass canvas = shot_canvas_pass(shot, NULL);
    record_g_buffer(&deferred, &canvas);
    record_lighting(&deferred);
    if (deferred.light_buffer) record_decoding(&deferred, canvas.colors[0]);
}
