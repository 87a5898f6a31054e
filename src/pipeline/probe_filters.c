#include "pipeline/probe_filters.h"

// The shader's one uniform.
typedef struct Job {
    float source_side, target_side, level, samples;
} Job;

typedef struct Filtering {
    Arena *arena;
    Device *device;
    Draw draw;
    TextureBinding source;
    Diags *diags;
} Filtering;

static void prepare(ProbeFilters *filters, Diags *diags) {
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    static const uint32_t indices[] = {0, 1, 2};
    if (filters->shader) return;
    const Programs *programs = filters->programs;
    filters->shader = programs_load_from_library(programs, "Hidden/ProbeFilters", diags);
    MeshDesc cover = {3, &(MeshAttribute){STR("POSITION"), 0, 2, corners}, 1, indices, COUNT_OF(indices)};
    filters->cover = programs->device->create_mesh(programs->device, programs->arena, &cover);
}

Draw filter_idle_draw(ProbeFilters *filters, FilterKind kind, bool is_linear, Diags *diags) {
    static const DrawState plain;
    static const TextureBinding no_source;
    prepare(filters, diags);
    Programs *programs = filters->programs;
    Arena *scratch = arena_create(programs->arena);
    const Program *program = programs_request(programs, scratch, &filters->shader->subshaders.items->passes.items[kind],
                                              (StrList){0}, is_linear || kind == FILTER_TO_GLOSSY ? 0 : DEFINE_GAMMA);
    arena_destroy(scratch);
    programs_compile_waiting(programs);
    diags_merge(diags, &program->diags);
    return (Draw){program->on_device, filters->cover, &plain, {[IR_STAGE_FRAGMENT].textures = &no_source}};
}

// The caller destroys its arena.
static Filtering begin(ProbeFilters *filters, FilterKind kind, const TextureDesc *cube, bool is_linear, Diags *diags) {
    Device *device = filters->programs->device;
    Arena *arena = arena_create(filters->programs->arena);
    TextureBinding source = {device->create_texture(device, arena, cube), {FILTER_TRILINEAR}};
    return (Filtering){arena, device, filter_idle_draw(filters, kind, is_linear, diags), source, diags};
}

// The pixels of a new target; NULL after an error.
static const void *run(const Filtering *filtering, TextureDesc target, Job job) {
    if (!filtering->draw.program) return NULL;
    Device *device = filtering->device;
    Word uniforms[sizeof job / sizeof(Word)];
    memcpy(uniforms, &job, sizeof job);
    Draw draw = filtering->draw;
    draw.stages[IR_STAGE_FRAGMENT] = (StageBindings){uniforms, &filtering->source};
    target.is_attachment = true;
    RenderPass pass = {.colors = {{device->create_texture(device, filtering->arena, &target)}},
                       .draws = &draw,
                       .draw_count = 1,
                       .name = "Probe filter"};
    return device->run_pass(device, &pass, filtering->diags) ? device->read_texture(device, pass.colors->texture, 0)
                                                             : NULL;
}

static uint32_t side_at(const TextureDesc *cube, uint32_t level) {
    return MAX(cube->width >> level, 1u);
}

static size_t bytes_at(const TextureDesc *cube, uint32_t level) {
    size_t side = side_at(cube, level);
    bool holds_floats = cube->format == FORMAT_RGBA16F || cube->format == FORMAT_RGBA32F;
    return CUBE_FACES * side * side * 4 * (holds_floats ? sizeof(float) : 1);
}

// The large levels have narrow lobes, which need few samples.
static const void *blur_level(const Filtering *filtering, const TextureDesc *cube, uint32_t level) {
    uint32_t side = side_at(cube, level);
    float samples = level == 1 ? 8 : level == 2 ? 32 : 64;
    return run(filtering, (TextureDesc){.format = cube->format, .width = side, .height = CUBE_FACES * side},
               (Job){(float)cube->width, (float)side, (float)level, samples});
}

DeviceTexture *filter_glossy(ProbeFilters *filters, Arena *arena, const TextureDesc *cube, Diags *diags) {
    Filtering filtering = begin(filters, FILTER_TO_GLOSSY, cube, true, diags);
    size_t size = 0;
    for (uint32_t level = 0; level < MAX(cube->levels, 1u); level++)
        size += bytes_at(cube, level);
    char *levels = arena_buffer(filtering.arena, size, 1);
    const void *pixels = cube->pixels;
    for (size_t level = 0, start = 0; pixels && start < size; start += bytes_at(cube, level++)) {
        if (level) pixels = blur_level(&filtering, cube, level);
        if (pixels) memcpy(levels + start, pixels, bytes_at(cube, level));
    }
    TextureDesc blurred = *cube;
    blurred.pixels = levels;
    DeviceTexture *upload = pixels ? filtering.device->create_texture(filtering.device, arena, &blurred) : NULL;
    arena_destroy(filtering.arena);
    return upload;
}

Harmonics filter_ambient(ProbeFilters *filters, const TextureDesc *cube, bool is_linear, Diags *diags) {
    enum { SAMPLES = 4096 };
    Harmonics probe = {0};
    Filtering filtering = begin(filters, FILTER_TO_AMBIENT, cube, is_linear, diags);
    TextureDesc target = {.format = FORMAT_RGBA32F, .width = COUNT_OF(probe.terms), .height = 1};
    const Vec4 *terms = run(&filtering, target, (Job){.source_side = (float)cube->width, .samples = SAMPLES});
    for (size_t i = 0; terms && i < COUNT_OF(probe.terms); i++)
        probe.terms[i] = vec4_xyz(terms[i]);
    arena_destroy(filtering.arena);
    return probe;
}
