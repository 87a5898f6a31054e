// Starting, stepping and restarting the script host.
//
// A script that hangs or crashes takes the host with it. The scene is then put back as it was loaded, and a new host
// runs the other scripts up to the same time.
#include "scripts/run.h"

#include "base/path.h"
#include "base/system.h"

// What the host keeps up to date in the shared page; tools/scripts/Host/Watchdog.cs has it too.
typedef struct Progress {
    uint32_t running;      // the source of the script whose turn it is, or 0
    uint32_t ending;       // an index of `endings`
    uint32_t source, line; // where it was, if that is known
} Progress;

static const char *const endings[] = {"it crashed", "it did not return in time", "it ended its process",
                                      "it took more memory than the limit", "it called itself without end"};

// Bytes that are put back for a restart.
typedef struct Saved {
    void *place;
    const void *bytes;
    size_t size;
} Saved;

struct Scripts {
    Arena *arena;
    Scene *scene;
    Assets *assets;
    Str mono, host, cache_folder;
    StrList sources;
    LIST(uint32_t) stopped; // sources
    bool has_given_up;

    Run *run; // NULL before the first frame
    const volatile Progress *progress;
    bool has_stepped;
    double time; // of the last step
    Scene before;
    size_t script_count;
    LIST(Saved) saved;
    LIST(Material) materials;
};

static void mount(Scene *scene, const Node **node, Str name, Vec3 position, Vec3 rotation) {
    if (*node) return;
    Node *own = scene_add_node(scene, name, NULL);
    own->position = position;
    own->rotation = quaternion_from_euler(rotation);
    *node = own;
}

// Scripts reach a component through its game object.
static void mount_components(Scene *scene) {
    for (size_t i = 0; i < scene->cameras.count; i++) {
        Camera *camera = scene->cameras.items[i];
        mount(scene, &camera->node, camera->name, camera->position, camera->rotation);
        if (!camera->node->name.length) ((Node *)camera->node)->name = camera->name;
    }
    for (Light *light = scene->lights.items; light && light < scene->lights.items + scene->lights.count; light++)
        mount(scene, &light->node, STR("Light"), light->position, light->rotation);
}

Scripts *scripts_create(Arena *arena, Scene *scene, Assets *assets, Str cache_folder, Diags *diags) {
    Scripts *scripts = NEW(arena, Scripts);
    *scripts = (Scripts){arena,
                         scene,
                         assets,
                         process_find_program(arena, "mono"),
                         system_own_file(arena, "scripts/UnityEngine.exe"),
                         cache_folder};
    bool has_host = scripts->host.length;
    if (has_host && scripts->mono.length) {
        mount_components(scene);
        return scripts;
    }
    diag_report(diags, DIAG_NO_MONO, (Span){0}, "scripts need Mono: install the packages mono-runtime and mono-mcs%s",
                has_host ? "" : ", and build Penumbra again");
    return NULL;
}

static void save(Scripts *scripts, const void *place, size_t size) {
    Arena *arena = scripts->run->arena;
    if (size) PUSH(arena, scripts->saved, (Saved){(void *)place, arena_copy(arena, place, size, 1), size});
}

static void save_scene(Scripts *scripts) {
    Scene *scene = scripts->scene;
    Arena *arena = scene->arena;
    scripts->before = *scene;
    scripts->before.globals = sheet_clone(arena, &scene->globals);
    scripts->script_count = scripts->assets->scripts.count;
    save(scripts, scene->keywords.items, scene->keywords.count * sizeof(Str));
    save(scripts, scene->objects.items, scene->objects.count * sizeof(Object));
    save(scripts, scene->lights.items, scene->lights.count * sizeof(Light));
    save(scripts, scene->projectors.items, scene->projectors.count * sizeof(Projector));
    for (size_t i = 0; i < scene->nodes.count; i++)
        save(scripts, scene->nodes.items[i], sizeof(Node));
    for (size_t i = 0; i < scene->cameras.count; i++)
        save(scripts, scene->cameras.items[i], sizeof(Camera));
    for (size_t i = 0; i < scene->skins.count; i++)
        save(scripts, scene->skins.items[i]->shape_weights, scene->skins.items[i]->rest->shape_count * sizeof(float));
    for (size_t i = 0; i < scene->materials.count; i++)
        PUSH(scripts->run->arena, scripts->materials, material_clone(arena, scene->materials.items[i]));
}

// The settings that a caller makes for each frame stay.
static void restore_scene(Scripts *scripts) {
    Scene *scene = scripts->scene, now = *scene;
    for (size_t i = 0; i < scripts->saved.count; i++)
        memcpy(scripts->saved.items[i].place, scripts->saved.items[i].bytes, scripts->saved.items[i].size);
    for (size_t i = 0; i < scripts->materials.count; i++)
        *scene->materials.items[i] = scripts->materials.items[i];
    *scene = scripts->before;
    scene->width = now.width;
    scene->height = now.height;
    scene->time = now.time;
    scene->frame_time = now.frame_time;
    scene->is_linear = now.is_linear;
    scene->materials_by_name = now.materials_by_name;
    scripts->assets->scripts.count = scripts->script_count;
    memset(&scripts->saved, 0, sizeof scripts->saved);
    memset(&scripts->materials, 0, sizeof scripts->materials);
}

static void end_run(Scripts *scripts) {
    Run *run = scripts->run;
    if (!run) return;
    for (size_t i = 0; i < run->things.count; i++)
        thing_release(run, run->things.items[i]);
    restore_scene(scripts);
    arena_destroy(run->arena);
    scripts->run = NULL;
    scripts->has_stepped = false;
}

static bool start_run(Scripts *scripts, Pipeline *pipeline, Diags *diags) {
    Arena *arena = arena_create(scripts->arena);
    const char *cause = NULL;
    const char *arguments[] = {scripts->mono.data, "--debug", scripts->host.data, NULL};
    const char *settings[] = {"MONO_CRASH_NOFILE=1", "MONO_DEBUG=no-gdb-backtrace,disable_omit_fp", NULL};
    Process *process = process_start(arena, arguments, settings, &cause);
    if (!process) {
        diag_report(diags, DIAG_NO_MONO, (Span){0}, "cannot start '%s': %s", scripts->mono.data, cause);
        arena_destroy(arena);
        return false;
    }
    Run *run = scripts->run = NEW(arena, Run);
    *run = (Run){arena, arena,   scripts->scene,    scripts->assets,   pipeline,
                 diags, process, &scripts->sources, drawing_hooks(run)};
    scripts->progress = process_shared_page(process);
    scene_place(scripts->scene, pipeline->frame_arena);
    save_scene(scripts);
    thing_add(run, THING_SCENE, NULL);
    Text event = event_begin(pipeline->frame_arena, EVENT_START);
    put_block(&event, scripts->cache_folder);
    put_block(&event, project_root(scripts->assets->compiler->project));
    put_number(&event, scripts->scene->is_linear);
    put_array(&event, scripts->stopped.items, scripts->stopped.count, sizeof(uint32_t));
    event_send(run, &event);
    return true;
}

static void step(Scripts *scripts, double time) {
    Run *run = scripts->run;
    Scene *scene = scripts->scene;
    scene->time = time;
    tracks_play(scene->tracks, time, scene->lights.items);
    Text event = event_begin(run->pipeline->frame_arena, EVENT_STEP);
    put_double(&event, time);
    put_double(&event, scripts->has_stepped ? time - scripts->time : scene->frame_time);
    put_number(&event, scene->width);
    put_number(&event, scene->height);
    world_put_moves(run, &event);
    event_send(run, &event);
    scripts->has_stepped = true;
    scripts->time = time;
}

// A frame's time apart, from 0 on. The last step may be shorter.
static void step_up_to(Scripts *scripts, Renderer *renderer, double end) {
    Scene *scene = scripts->scene;
    Run *run = scripts->run;
    while (run->process && !(scripts->has_stepped && scripts->time >= end)) {
        double next = scripts->has_stepped ? scripts->time + scene->frame_time : 0;
        bool is_last = next > end - scene->frame_time / 1000;
        renderer_begin_frame(renderer, run->diags);
        step(scripts, is_last ? end : next);
        run->pipeline->device->finish(run->pipeline->device, run->diags);
    }
    scene->time = end;
}

// Names the script, so that the next run leaves it out. If none can be blamed, there is no next run.
static void report_ending(Scripts *scripts, Diags *diags) {
    Run *run = scripts->run;
    Progress progress = *scripts->progress;
    bool is_to_blame = progress.running && progress.running <= scripts->sources.count;
    for (size_t i = 0; i < scripts->stopped.count; i++)
        is_to_blame &= scripts->stopped.items[i] != progress.running;
    const char *cause = run->fault ? run->fault : endings[progress.ending < COUNT_OF(endings) ? progress.ending : 0];
    Span span = source_place(run, progress.source ? progress.source : progress.running, progress.line, 0);
    if (is_to_blame) {
        diag_report(diags, DIAG_SCRIPT_STOPPED, span, "'%.*s' was stopped and is left out: %s",
                    STR_ARG(path_name(scripts->sources.items[progress.running - 1])), cause);
        PUSH(scripts->arena, scripts->stopped, progress.running);
    } else {
        diag_report(diags, DIAG_SCRIPT_STOPPED, span, "all scripts are left out, as their host was stopped: %s", cause);
        scripts->has_given_up = true;
    }
    end_run(scripts);
}

// False if the host was lost on the way.
static bool try_frame(Scripts *scripts, Renderer *renderer, Diags *diags, FrameReport *report) {
    Scene *scene = scripts->scene;
    Pipeline *pipeline = renderer_begin_frame(renderer, diags);
    scripts->has_given_up = scripts->has_given_up || (!scripts->run && !start_run(scripts, pipeline, diags));
    Run *run = scripts->has_given_up ? NULL : scripts->run;
    if (run) {
        run->diags = diags;
        pipeline->hooks = &run->hooks;
        step_up_to(scripts, renderer, scene->time);
    }
    bool has_magenta = pipeline->report.has_magenta;
    if (!run || run->process) {
        scene_place(scene, pipeline->frame_arena);
        *report = renderer_draw(renderer, scene, diags);
        report->has_magenta |= has_magenta;
    }
    pipeline->hooks = NULL;
    return !run || run->process;
}

FrameReport scripts_draw(Scripts *scripts, Renderer *renderer, Diags *diags) {
    const Scene *scene = scripts->scene;
    double start = system_seconds();
    FrameReport report = {0};
    if (scripts->has_stepped && scene->time < scripts->time) end_run(scripts);
    if ((scene->time - (scripts->has_stepped ? scripts->time : 0)) / scene->frame_time > LIMIT_SCRIPT_STEPS) {
        diag_report(diags, DIAG_LIMIT, (Span){0},
                    "scripts would need more steps than the limit of %d to reach this time", LIMIT_SCRIPT_STEPS);
        return report;
    }
    while (!try_frame(scripts, renderer, diags, &report))
        report_ending(scripts, diags);
    report.total = system_seconds() - start;
    return report;
}
