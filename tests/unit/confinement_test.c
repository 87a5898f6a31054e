// A stranger's files reach nothing outside the folders that the user named, and ordinary layouts keep working.
#include "assets/picture.h"
#include "base/system.h"
#include "support/program.h"
#include "support/tool.h"

static Str shader_with(Arena *arena, const char *include) {
    return str_format(arena,
                      "Shader \"S\" { Properties { _T (\"\", 2D) = \"black\" {} } SubShader { Pass { CGPROGRAM\n"
                      "#pragma vertex vert_img\n#pragma fragment frag\n#include \"UnityCG.cginc\"\n#include \"%s\"\n"
                      "sampler2D _T; float4 frag(v2f_img i) : SV_Target { return tex2D(_T, i.uv); }\nENDCG } } }\n",
                      include);
}

static Str scene_with(Arena *arena, const char *texture) {
    return str_format(arena,
                      "size: [4, 4]\nmaterials: {m: {shader: Unlit/Texture, properties: {_MainTex: '%s'}}}\n"
                      "objects: [{mesh: quad, material: m}]\n",
                      texture);
}

// The program runs in the folder that holds all this. The user's own things are in `private`.
static Workplace with_neighbours(Arena *arena) {
    static const char *const secrets[] = {"private/key.txt",  "private/key.cginc", "private/Key.shader",
                                          "repo/.git/config", "repo/.env",         "repo/token.json"};
    static const char *const headers[] = {"loose/Common.cginc", "repo/Shared/Common.cginc", "game/Assets/Common.txt",
                                          "repo/com.a/A.hlsl"};
    Workplace place = workplace_create(arena);
    for (size_t i = 0; i < COUNT_OF(secrets); i++)
        workplace_write(&place, secrets[i], STR("Shader \"hunter2\" { hunter2 }\n"));
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        workplace_write(&place, headers[i], STR("// fine\n"));
    Str png;
    assert_null(picture_encode(arena, &(Picture){1, 1, 3, false, (uint8_t[]){0, 102, 0}}, PICTURE_PNG, &png));
    workplace_write(&place, "private/photo.png", png);
    workplace_write(&place, "repo/Shared/green.png", png);
    Str manifest = STR("{\"dependencies\": {\"com.a\": \"file:../../com.a\", \"com.b\": \"file:../../private\"}}");
    workplace_write(&place, "repo/Game/Packages/manifest.json", manifest);
    workplace_write(&place, "game/Packages/manifest.json", manifest);
    assert_tool_passes(
        arena, place.folder,
        "ln -s ../../private/key.cginc game/Assets/link.cginc && ln -s ../../private game/Assets/Away && "
        "ln -s ../private/key.cginc loose/link.cginc && ln -s Common.txt game/Assets/near.cginc && "
        "ln -s ../private/photo.png loose/link.png && ln -s /dev/zero game/Assets/zero.cginc && "
        "ln -s .git/config repo/git.cginc && mkfifo game/Assets/pipe.cginc");
    return place;
}

static Outcome assert_outcome(const Workplace *place, const char *arguments, int status, const char *message) {
    Outcome outcome = workplace_run(place, arguments);
    if (outcome.status != status || strstr(outcome.err, "hunter2") || strstr(outcome.out, "hunter2"))
        fail_msg("'%s' gave status %d and:\n%s%s", arguments, outcome.status, outcome.out, outcome.err);
    if (message) assert_holds(outcome.err, message);
    return outcome;
}

static void includes_stay_inside(void **state) {
    static const struct {
        const char *shader, *include, *refusal;
    } cases[] = {
        {"game/Assets/A/S.shader", "../Common.txt"},
        {"game/Assets/S.shader", "near.cginc"},
        {"loose/A/B/S.shader", "../../Common.cginc"},
        {"repo/Game/Assets/S.shader", "../../Shared/Common.cginc"},
        {"repo/Game/Assets/S.shader", "Packages/com.a/A.hlsl"},
        {"game/Assets/S.shader", "../../private/key.cginc", "--allow DIR"},
        {"game/Assets/S.shader", "..\\..\\PRIVATE\\KEY.txt", "--allow DIR"},
        {"game/Assets/S.shader", "link.cginc", "a link leads"},
        {"game/Assets/S.shader", "Away/key.txt", "a link leads"},
        {"game/Assets/S.shader", "Packages/com.b/key.cginc", "--allow DIR"},
        {"game/Assets/S.shader", "zero.cginc", "a link leads"},
        {"game/Assets/S.shader", "pipe.cginc", "not a regular file"},
        {"loose/S.shader", "../private/key.txt", "--allow DIR"},
        {"loose/S.shader", "link.cginc", "a link leads"},
        {"repo/S.shader", ".git/config", "hidden"},
        {"repo/S.shader", ".env", "hidden"},
        {"repo/S.shader", "git.cginc", "hidden"},
        {"repo/Shared/S.shader", "../token.json", "--allow DIR"},
    };
    Workplace place = with_neighbours(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workplace_write(&place, cases[i].shader, shader_with(*state, cases[i].include));
        assert_outcome(&place, str_format(*state, "check %s", cases[i].shader).data, cases[i].refusal != NULL,
                       cases[i].refusal);
    }
    workplace_write(&place, "loose/S.shader",
                    shader_with(*state, str_format(*state, "%s/private/key.txt", place.folder.data).data));
    assert_outcome(&place, "check loose/S.shader", 1, "cannot find");
}

static void every_command_is_confined(void **state) {
    static const char *const commands[] = {"render game/Assets/S.shader --size 4x4 -o out.png",
                                           "compile game/Assets/S.shader -o out",
                                           "blit game/Assets/S.shader private/photo.png -o out.png",
                                           "debug game/Assets/S.shader --size 4x4 --pixel 1,1",
                                           "gallery game --size 4x4 -o site",
                                           "test game/Assets/S.shader --size 4x4",
                                           "check game"};
    Workplace place = with_neighbours(*state);
    workplace_write(&place, "game/Assets/S.shader", shader_with(*state, "../../private/key.cginc"));
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_outcome(&place, commands[i], 1, "--allow DIR");
    assert_outcome(&place, "check game", 1, "'game/Assets/Away' is passed over");
    assert_null(strstr(workplace_read(&place, "site/index.html").data, "hunter2"));
    assert_holds(workplace_run(&place, "check game/Assets/S.shader --allow private").err, "hunter2");
    assert_holds(workplace_run(&place, "check game/Assets/S.shader -I private").err, "hunter2");
}

static void a_model_names_no_file_outside(void **state) {
    Workplace place = with_neighbours(*state);
    workplace_write(&place, "private/key.mtl", STR("newmtl m\nKd 0 1 0\n"));
    assert_tool_passes(*state, place.folder,
                       "ln -s ../private/key.txt loose/a.bin && ln -s ../private/key.mtl loose/a.mtl");
    workplace_write(&place, "loose/m.gltf",
                    STR("{\"asset\": {\"version\": \"2.0\"}, \"buffers\": [{\"uri\": \"a.bin\"}]}"));
    workplace_write(&place, "loose/s.yaml", STR("objects: [{model: m.gltf}]"));
    assert_outcome(&place, "render loose/s.yaml --size 4x4 -o out.png", 1, "a link leads");

    workplace_write(&place, "loose/b.mtl", STR("newmtl m\nmap_Kd link.png\nmap_Ke ../private/photo.png\n"));
    workplace_write(&place, "loose/s.yaml",
                    STR("objects: [{model: m.obj}]\ncamera: {position: [0, 0, -1], background: [0, 0, 0]}"));
    workplace_write(&place, "loose/m.obj",
                    STR("mtllib b.mtl\nmtllib a.mtl\nusemtl m\nv -9 -9 0\nv 0 9 0\nv 9 -9 0\nf 1 2 3"));
    assert_outcome(&place, "render loose/s.yaml --size 4x4 -o out.png", 0, NULL);
    assert_outcome(&place, "render loose/s.yaml --size 4x4 -o allowed.png --allow private", 0, NULL);
    Picture pictures[2];
    assert_null(test_decode_picture(*state, workplace_read(&place, "out.png"), &pictures[0]));
    assert_null(test_decode_picture(*state, workplace_read(&place, "allowed.png"), &pictures[1]));
    const uint8_t *white = pictures[0].pixels, *green = pictures[1].pixels;
    assert_true(green[0] < white[0] && white[0] > white[1] / 2);
}

static void pictures_stay_inside(void **state) {
    static const struct {
        const char *scene, *texture, *options;
        int status;
    } cases[] = {
        {"repo/Scenes/s.yaml", "../Shared/green.png", "", 0},
        {"loose/s.yaml", "../repo/Shared/green.png", "", 0}, // in the working folder
        {"loose/s.yaml", "link.png", "", 1},
        {"game/Assets/s.yaml", "../../private/photo.png", "", 1},
        {"game/Assets/s.yaml", "../../private/photo.png", "--allow private", 0},
    };
    Workplace place = with_neighbours(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workplace_write(&place, cases[i].scene, scene_with(*state, cases[i].texture));
        assert_outcome(&place, str_format(*state, "render %s %s -o out.png", cases[i].scene, cases[i].options).data,
                       cases[i].status, cases[i].status ? "--allow DIR" : NULL);
    }
    workplace_write(&place, "game/Assets/S.shader", shader_with(*state, "Common.txt"));
    assert_outcome(&place, "render game/Assets/S.shader --size 4x4 --set _T=private/photo.png -o out.png", 0, NULL);
}

static void a_home_folder_is_never_given_whole(void **state) {
    Workplace place = with_neighbours(*state);
    workplace_write(&place, "s.yaml", scene_with(*state, "private/photo.png"));
    workplace_write(&place, "loose/S.shader", shader_with(*state, "../private/key.cginc"));
    assert_tool_passes(*state, place.folder,
                       "export HOME=\"$PWD\"; mkdir Assets .git && "
                       "\"$PENUMBRA\" render s.yaml -o out.png 2>&1 | grep -e --allow && "
                       "\"$PENUMBRA\" check loose 2>&1 | grep -e --allow");
}

static void references_are_neither_read_nor_stored_through_links(void **state) {
    Workplace place = with_neighbours(*state);
    workplace_write(&place, "repo/Scenes/s.yaml", scene_with(*state, "../Shared/green.png"));
    assert_outcome(&place, "test repo/Scenes --update", 0, NULL);
    assert_tool_passes(*state, place.folder, "ln -sf \"$PWD/private/key.txt\" repo/Scenes/penumbra-references/*.png");
    assert_outcome(&place, "test repo/Scenes --update", 1, "a link leads");
    assert_holds(workplace_read(&place, "private/key.txt").data, "hunter2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(includes_stay_inside),
        ARENA_TEST(every_command_is_confined),
        ARENA_TEST(a_model_names_no_file_outside),
        ARENA_TEST(pictures_stay_inside),
        ARENA_TEST(a_home_folder_is_never_given_whole),
        ARENA_TEST(references_are_neither_read_nor_stored_through_links),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
