// Whatever befalls a write, each output is old or new; and a stranger's links and pipes lead none elsewhere.
#include "base/path.h"
#include "base/system.h"
#include "support/program.h"
#include "support/scene_files.h"
#include "support/tool.h"
#include "support/unity_files.h"

#include <penumbra/compile.h>
#include <penumbra/frames.h>
#include <penumbra/gallery.h>
#include <penumbra/template.h>
#include <penumbra/test.h>
#include <penumbra/tooling/inspect.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define SMALL " --size 4x4 --background 0,0,0"

static const char shader[] = "Shader \"S\" { Properties { _Level (\"\", Float) = 1 } SubShader { Pass { CGPROGRAM\n"
                             "#pragma vertex v\n#pragma fragment f\nfloat _Level;\n"
                             "float4 v(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }\n"
                             "float4 f() : SV_Target { return _Level; }\nENDCG } } }\n";
static const char material[] = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &2100000\nMaterial:\n"
                               "  m_Shader: {fileID: 4800000, guid: " TEST_SHADER_GUID ", type: 3}\n"
                               "  m_SavedProperties:\n    m_Floats:\n    - _Level: 0.5\n";

// A stranger's repository `p`, where the program runs, beside the user's own `private`.
static Workplace strangers_project(Arena *arena) {
    Workplace place = workplace_create(arena);
    workplace_write(&place, "private/notes", STR("old"));
    place.folder = path_join(arena, place.folder, STR("p"));
    workplace_write(&place, ".git/config", STR("old"));
    workplace_write(&place, "in/S.shader", str_from(shader));
    workplace_write(&place, "in/S.shader.meta", STR("guid: " TEST_SHADER_GUID "\n"));
    workplace_write(&place, "in/M.mat", str_from(material));
    workplace_write(&place, "in.png", encoded_picture(arena, gradient_picture(arena, 4, 4, 3), PICTURE_PNG));
    return place;
}

static void run_shell(const Workplace *place, const char *command) {
    assert_tool_passes(place->arena, place->folder, command);
}

// ---- Full disks and kills

// A limit on the size of files fails a write as a full disk does. It does not hold for the pipe of the messages.
static void a_full_disk_leaves_the_old_file(void **state) {
    static const char *const runs[][2] = {
        {"render in/S.shader -o out/a.png" SMALL, "out/a.png"},
        {"render in/S.shader --frames 2 -o out/%d.png" SMALL, "out/0.png"},
        {"render in/S.shader --frames 2 -o out/a.webp" SMALL, "out/a.webp"},
        {"blit in/S.shader in.png -o out/b.png", "out/b.png"},
        {"compile in/S.shader -o out", "out/S.0.0.vert.spv"},
        {"gallery in -o out" SMALL, "out/thumbnails/M.png"},
        {"test in --update --references out" SMALL, "out/M.mat.png"},
        {"test in --report out" SMALL, "out/pictures/M.actual.png"},
        {"test in --junit out/results.xml" SMALL, "out/results.xml"},
        {"new unlit out/New.shader", NULL},
    };
    Workplace place = strangers_project(*state);
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        if (runs[i][1]) workplace_write(&place, runs[i][1], STR("old"));
        run_shell(&place, str_format(*state,
                                     "rm -rf old && cp -r out old && (ulimit -f 0; \"$PENUMBRA\" %s; echo status $?) "
                                     "2>&1 | cat >log && diff -r old out",
                                     runs[i][0])
                              .data);
        assert_holds(workplace_read(&place, "log").data,
                     str_format(*state, "cannot write '%s", runs[i][1] ? runs[i][1] : "out/").data);
        assert_holds(workplace_read(&place, "log").data, "status 3");
    }
}

static void a_full_standard_output_fails_the_run(void **state) {
    static const char *const runs[] = {"debug in/S.shader --pixel 2,2" SMALL,
                                       "check in --format sarif",
                                       "variants in/S.shader",
                                       "compile in/S.shader -o out",
                                       "gallery in -o out --format json" SMALL,
                                       "manual man"};
    Workplace place = strangers_project(*state);
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        workplace_expect(&place, str_format(*state, "%s >/dev/full", runs[i]).data, 3, "standard output");
}

static const pn_load_desc small = {.width = 4, .height = 4};

static pn_status save_picture(pn_context *context) {
    pn_scene *scene;
    return pn_scene_load(context, "in/M.mat", &small, &scene) || pn_scene_draw(scene, NULL) ||
           pn_scene_save_picture(scene, "out/a.png", NULL);
}

static pn_status save_animation(pn_context *context) {
    pn_scene *scene;
    pn_recorder *recorder;
    return pn_scene_load(context, "in/M.mat", &small, &scene) || pn_scene_draw(scene, NULL) ||
           pn_recorder_create(scene, &(pn_recorder_desc){"out/a.webp"}, &recorder) || pn_recorder_add(recorder, NULL) ||
           pn_recorder_finish(recorder);
}

static pn_status export_shader(pn_context *context) {
    return pn_compile(context, "in/S.shader", &(pn_compile_desc){.folder = "out"});
}

static pn_status make_gallery(pn_context *context) {
    return pn_gallery(context, "in", &(pn_gallery_desc){"out", small});
}

static pn_status store_reference(pn_context *context) {
    return pn_test(context, "in", &(pn_test_desc){.update = true, .references = "out", .load = small});
}

static pn_status start_shader(pn_context *context) {
    return pn_new_shader(context, PN_TEMPLATE_UNLIT, "out/New.shader");
}

static pn_status save_material(pn_context *context) {
    pn_live *live;
    return pn_live_open(context, "in/M.mat", NULL, &live) ||
           pn_set_text(pn_live_scene(live), pn_scene_material(pn_live_scene(live), 0), "_Level", "0") ||
           pn_live_save_material(live, 0, NULL);
}

enum { BYTES_BEFORE_THE_END = 20 };

// Returns the status of a child that does `write`, and whose files end early, by a signal or with an error.
static int write_in_child(const Workplace *place, pn_status (*write)(pn_context *), void (*on_limit)(int)) {
    pid_t child = fork();
    if (!child) {
        pn_context *context;
        signal(SIGXFSZ, on_limit);
        _exit(chdir(place->folder.data) || setrlimit(RLIMIT_CORE, &(struct rlimit){0}) ||
              setrlimit(RLIMIT_FSIZE, &(struct rlimit){BYTES_BEFORE_THE_END, BYTES_BEFORE_THE_END}) ||
              pn_context_create(&(pn_context_desc){.threads = 1, .cache_folder = ""}, &context) || write(context));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static void a_kill_in_mid_write_leaves_the_old_file(void **state) {
    static const struct {
        pn_status (*write)(pn_context *);
        const char *file, *old;
    } writers[] = {
        {save_picture, "out/a.png", "old"},           {save_animation, "out/a.webp", "old"},
        {export_shader, "out/S.0.0.vert.spv", "old"}, {make_gallery, "out/thumbnails/M.png", "old"},
        {store_reference, "out/M.mat.png", "old"},    {start_shader, "out/New.shader", NULL},
        {save_material, "in/M.mat", material},
    };
    Workplace place = strangers_project(*state);
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        const char *file = writers[i].file, *old = writers[i].old;
        if (old) workplace_write(&place, file, str_from(old));
        int status = write_in_child(&place, writers[i].write, SIG_DFL);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ);
        assert_true(str_is(workplace_read(&place, file), old) && !workplace_read(&place, file).data == !old);
        // Its draft shows that the kill came during this write.
        run_shell(&place, str_format(*state, "rm %.*s/.penumbra-*.tmp", STR_ARG(path_folder(str_from(file)))).data);
    }
    int status = write_in_child(&place, save_material, SIG_IGN);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status));
    assert_string_equal(workplace_read(&place, "in/M.mat").data, material);
}

static void runs_that_share_all_their_files_leave_each_whole(void **state) {
    Workplace place = strangers_project(*state);
    run_shell(&place, "export XDG_CACHE_HOME=\"$PWD/../cache\"; mkdir Assets; mv in Assets; "
                      "run() { \"$PENUMBRA\" gallery Assets -o $1" SMALL " && "
                      "\"$PENUMBRA\" test Assets --update --references $1" SMALL "; }; "
                      "run ../both & run ../both && wait $! && run ../alone && diff -r ../both ../alone");
}

// ---- Links and pipes

static void links_lead_no_output_elsewhere(void **state) {
    static const struct {
        const char *link, *target, *arguments;
        int status;
    } runs[] = {
        {"a.png", "../private/notes", "render in/S.shader -o a.png" SMALL, 3},
        {"0.png", ".git/config", "blit in/S.shader in.png --frames 2 -o %d.png", 3},
        {"a.webp", "../private/notes", "render in/S.shader --frames 2 -o a.webp" SMALL, 3},
        {"j.xml", "../private/notes", "test in --junit j.xml" SMALL, 3},
        {"away", "../private", "test in --report away/inner" SMALL, 3},
        {"away", "../private", "test in --update --references away" SMALL, 3},
        {"away", "../private", "compile in/S.shader -o away", 3},
        {"in/penumbra-references", "../../private", "test in --update" SMALL, 1},
        {"site/thumbnails", "../../private", "gallery in -o site" SMALL, 3},
        {"report/pictures", "../../private", "test in --report report" SMALL, 3},
        // A link that has a name of Penumbra's choosing is replaced.
        {"site/index.html", "../../private/notes", "gallery in -o site" SMALL, 0},
        {"out/S.spirv.json", "../../private/notes", "compile in/S.shader -o out", 0},
        {"in/penumbra-references/M.mat.png", "../S.shader", "test in --update" SMALL, 0},
    };
    Workplace place = strangers_project(*state);
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const char *link = runs[i].link;
        run_shell(&place, str_format(*state, "mkdir -p $(dirname %s) && ln -s %s %s", link, runs[i].target, link).data);
        workplace_expect(&place, runs[i].arguments, runs[i].status, runs[i].status ? " link" : "");
        run_shell(&place, str_format(*state, "rm %s && test \"$(ls -A ../private)\" = notes", link).data);
        assert_string_equal(workplace_read(&place, "../private/notes").data, "old");
        assert_string_equal(workplace_read(&place, ".git/config").data, "old");
        assert_string_equal(workplace_read(&place, "in/S.shader").data, shader);
    }
}

static void the_users_own_links_and_pipes_are_followed(void **state) {
    Workplace place = strangers_project(*state);
    run_shell(&place, "ln -s in.png near.png && ln -s ../private away && ln -s notes ../private/own.png && "
                      "mkfifo pipe.png && render() { \"$PENUMBRA\" render in/S.shader" SMALL " -o \"$@\"; } && "
                      "render near.png && render away/a.png --allow ../private && render ../private/own.png && "
                      "{ render pipe.png & cmp pipe.png in.png; } && wait $! && test -L near.png && "
                      "cmp in.png ../private/a.png && cmp in.png ../private/notes && "
                      "mkdir in/out && ln -s ../kept.png in/out/a.png && touch in/kept.png && render in/out/a.png && "
                      "cmp in.png in/kept.png");
}

static void pipes_and_loops_hang_nothing(void **state) {
    Workplace place = strangers_project(*state);
    run_shell(&place, "mkdir -p site in/penumbra-references && ln -s . in/self && ln -s Loop.shader in/Loop.shader && "
                      "ln -s /dev/zero in/Zero.shader.meta && mkfifo in/Pipe.shader in/Pipe.shader.meta package.json "
                      "site/index.html a.png in/penumbra-references/M.mat.png");
    assert_holds(workplace_expect(&place, "check in", 1, "not a regular file").err, "1 of 3 files clean");
    workplace_expect(&place, "gallery in -o site" SMALL, 0, "");
    workplace_expect(&place, "test in --update" SMALL, 0, "1 stored");
    workplace_expect(&place, "render in/M.mat -o a.png" SMALL, 3, "nothing reads");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_full_disk_leaves_the_old_file),
        ARENA_TEST(a_full_standard_output_fails_the_run),
        ARENA_TEST(a_kill_in_mid_write_leaves_the_old_file),
        ARENA_TEST(runs_that_share_all_their_files_leave_each_whole),
        ARENA_TEST(links_lead_no_output_elsewhere),
        ARENA_TEST(the_users_own_links_and_pipes_are_followed),
        ARENA_TEST(pipes_and_loops_hang_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
