// Scripts run through the public API. Each scene is a red square, which turns green if its scripts work.
#include "base/path.h"
#include "base/system.h"
#include "penumbra/penumbra.h"
#include "support/test.h"

enum { SIDE = 8 };

typedef struct Outcome {
    pn_status status;
    bool is_green;
    Text messages;
} Outcome;

typedef struct Trial {
    const char *scripts, *camera_scripts; // items of the two lists
    const char *faulty;                   // the members of the class in Bad.cs, from its second line on
    double time;
    bool is_without_flag;
    const char *input; // in place of the scene file
} Trial;

static void keep_message(const pn_diagnostic *diagnostic, void *messages) {
    text_printf(messages, "%s\n", diagnostic->text);
}

static void write_file(Arena *arena, Str folder, const char *name, Str text) {
    assert_null(system_write_file(arena, path_join(arena, folder, str_from(name)).data, text));
}

static void copy_file(Arena *arena, Str to_folder, const char *from_folder, Str name) {
    Str text;
    assert_null(system_read_file(arena, path_join(arena, str_from(from_folder), name).data, &text));
    write_file(arena, to_folder, name.data, text);
}

// All is in a Unity project's folder of resources.
static Str write_scene(Arena *arena, Trial trial) {
    Str folder = path_join(arena, test_folder(arena), STR("Assets/Resources"));
    StrList names = system_list_folder(arena, "tests/scripts");
    assert_null(system_make_folders(arena, folder.data));
    for (size_t i = 0; i < names.count; i++)
        copy_file(arena, folder, "tests/scripts", names.items[i]);
    copy_file(arena, folder, "tests/models", STR("Arm.fbx"));
    // It has a resource's name, and is found first.
    copy_file(arena, path_folder(folder), "tests/scripts", STR("Dot.tga.meta"));
    // One blue pixel.
    write_file(arena, folder, "Dot.tga", STR("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\xff\0\0"));
    write_file(arena, folder, "Bad.cs",
               str_format(arena, "using System; using UnityEngine; public class Bad : MonoBehaviour {\n%s\n}\n",
                          trial.faulty ? trial.faulty : "this is never compiled"));
    write_file(
        arena, folder, "s.yaml",
        str_format(arena,
                   "size: [%d, %d]\ntime: %g\ncamera: {position: [0, 0, -1], background: [0, 0, 0], scripts: [%s]}\n"
                   "materials: {paint: {shader: paint.shader}}\n"
                   "objects: [{name: It, mesh: quad, material: paint, scripts: [%s]}]\n",
                   SIDE, SIDE, trial.time, trial.camera_scripts ? trial.camera_scripts : "",
                   trial.scripts ? trial.scripts : ""));
    return path_join(arena, folder, str_from(trial.input ? trial.input : "s.yaml"));
}

static Outcome run(Arena *arena, Trial trial) {
    if (!system_own_file(arena, "scripts/UnityEngine.exe").length) skip();
    Outcome outcome = {.messages.arena = arena};
    pn_context *context;
    pn_scene *scene;
    pn_settings settings;
    uint8_t pixels[SIDE][SIDE][3];
    pn_context_desc desc = {.threads = 1, .on_diagnostic = keep_message, .user_data = &outcome.messages};
    assert_int_equal(pn_context_create(&desc, &context), PN_OK);
    pn_load_desc load = {.width = SIDE, .height = SIDE, .run_scripts = !trial.is_without_flag};
    assert_int_equal(pn_scene_load(context, write_scene(arena, trial).data, &load, &scene), PN_OK);
    pn_scene_get_settings(scene, &settings);
    settings.frame_time = 0.1;
    assert_int_equal(pn_scene_set_settings(scene, &settings), PN_OK);
    outcome.status = pn_scene_draw(scene, NULL);
    assert_int_equal(pn_scene_read_pixels(scene, PN_PIXELS_RGB8, pixels, sizeof pixels), PN_OK);
    outcome.is_green = memcmp(pixels[SIDE / 2][SIDE / 2], (uint8_t[]){0, 255, 0}, 3) == 0;
    pn_context_destroy(context);
    return outcome;
}

static void assert_says(const Outcome *outcome, const char *words) {
    if (!strstr(text_str(&outcome->messages).data, words))
        fail_msg("'%s' is not among:\n%s", words, text_str(&outcome->messages).data);
}

static void sound_scripts_pass_their_own_checks(void **state) {
    static const Trial trials[] = {
        {"Maths.cs"},
        {"Drawing.cs"},
        {.input = "Level.unity"},
        {.input = "Stage.yaml"},
        {"{script: Order.cs, calls: [{time: 0.2, method: Called, arguments: [C, 2]}]}", .time = 0.3},
        {"{script: Saving.cs, fields: {tint: '#ff0033', mood: wild, steps: [{way: [1, 2]}], self: It, paint: paint}}"},
        {.camera_scripts = "{script: Tint.cs, fields: {shader: paint.shader}}"},
    };
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        Outcome outcome = run(*state, trials[i]);
        assert_string_equal(text_str(&outcome.messages).data, "");
        assert_true(outcome.is_green && outcome.status == PN_OK);
    }
}

static void nothing_runs_without_the_flag(void **state) {
    Outcome outcome = run(*state, (Trial){"Green.cs, Bad.cs, Green.cs", .is_without_flag = true});
    assert_says(&outcome, "these scripts were not run: Green.cs, Bad.cs [scripts-not-run]");
    assert_true(!outcome.is_green && outcome.status == PN_OK);
}

#define SPOILS "GameObject.Find(\"It\").transform.position = Vector3.up * 9; "

static void a_faulty_script_is_named_and_spares_the_others(void **state) {
    static const struct {
        const char *faulty, *words;
    } cases[] = {
        {"void Start() { transform.positon = Vector3.up; }", "did you mean 'position'? [script-compile]"},
        {"Terrain ground;", "'Terrain' is neither"},
        {"void Update() { GL.wireframe = true; }", "GL.wireframe is not supported [unsupported]"},
        {"void OnRenderImage(RenderTexture a, RenderTexture b) { throw new Exception(\"no\\u001b\"); }",
         "Exception: no  [script-exception]"},
        {"void Update() { " SPOILS "Camera.main.depth.ToString(); Environment.Exit(0); }", "it ended its process"},
        {"int Deep(int n) { return Deep(n + 1) + 1; } void Awake() { Deep(0); }", "[script-stopped]"},
        {"void Start() { var all = new System.Collections.ArrayList(); while (true) all.Add(new string('x', 1 << 24)); "
         "}",
         "[script-stopped]"},
        {"static int n = Spin(); static int Spin() { while (true) {} } void Start() { n++; }",
         "did not return in time"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Outcome outcome = run(*state, (Trial){"Green.cs", "Bad.cs", cases[i].faulty});
        assert_says(&outcome, cases[i].words);
        assert_says(&outcome, "Bad.cs:2:");
        assert_true(outcome.is_green && outcome.status == PN_BAD_INPUT);
    }
}

static void wild_calls_do_no_harm(void **state) {
    Outcome outcome = run(*state, (Trial){"Chaos.cs"});
    if (!outcome.is_green) fail_msg("%s", text_str(&outcome.messages).data);
}

// Its command has a number that none has.
static void a_forged_message_stops_its_sender(void **state) {
    Outcome outcome =
        run(*state, (Trial){"Green.cs", "Bad.cs",
                            "[System.Runtime.InteropServices.DllImport(\"libc\")] static extern int write(int to, "
                            "int[] words, int size);"
                            "void Start() { write(3, new[] { 4, 99999 }, 8); System.Threading.Thread.Sleep(9000); }"});
    assert_says(&outcome, "a message that makes no sense");
    assert_true(outcome.is_green);
}

static void a_scene_files_faults_are_told_where_they_stand(void **state) {
    Outcome outcome =
        run(*state, (Trial){"Green.cs, {script: Bad.cs, fields: {size: big, sise: 1}, calls: [{method: Go}]}",
                            .faulty = "public float size; void Start() { Console.WriteLine(\"hi\"); }"});
    assert_says(&outcome, "no public or serialised field 'sise'");
    assert_says(&outcome, "not a value of the type 'Single'");
    assert_says(&outcome, "no method 'Go'");
    assert_says(&outcome, "hi [script-log]");
    assert_says(&outcome, "s.yaml:5:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(sound_scripts_pass_their_own_checks),
        ARENA_TEST(nothing_runs_without_the_flag),
        ARENA_TEST(a_faulty_script_is_named_and_spares_the_others),
        ARENA_TEST(wild_calls_do_no_harm),
        ARENA_TEST(a_forged_message_stops_its_sender),
        ARENA_TEST(a_scene_files_faults_are_told_where_they_stand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
