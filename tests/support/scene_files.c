#include "support/scene_files.h"

#include "assets/scene_file.h"

static const char shader_text[] = "Shader \"Test/Paint\" {\n"
                                  "Properties { _Color (\"\", Color) = (1, 1, 1, 1) _MainTex (\"\", 2D) = \"\" {} }\n"
                                  "SubShader { Pass { Color [_Color] SetTexture [_MainTex] {} } } }";

Picture gradient_picture(Arena *arena, uint32_t width, uint32_t height, uint32_t channels) {
    uint8_t *pixels = arena_buffer(arena, (size_t)width * height, channels);
    for (size_t i = 0; i < (size_t)width * height * channels; i++)
        pixels[i] = i / channels % width * 3 + i / channels / width * 2 + i % channels * 40;
    return (Picture){width, height, channels, false, pixels};
}

Str encoded_picture(Arena *arena, Picture picture, PictureFormat format) {
    Str bytes;
    assert_null(picture_encode(arena, &picture, format, &bytes));
    return bytes;
}

LoadedScene load_scene_text(Arena *arena, Str text) {
    Files *files = files_create(arena);
    files_add_buffer(files, STR("in/paint.shader"), str_from(shader_text));
    files_add_buffer(files, STR("in/a.png"), encoded_picture(arena, gradient_picture(arena, 4, 4, 4), PICTURE_PNG));
    files_add_buffer(files, STR("in/text.png"), STR("not a picture"));
    files_add_buffer(files, STR("in/empty.obj"), STR(""));
    files_add_buffer(files, STR("in/model.blend"), STR("BLENDER"));
    files_add_buffer(files, STR("in/tri.obj"), STR("o part\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    files_add_buffer(files, STR("in/rock.obj"),
                     STR("v 0 0 0\nv 1 0 0\nv 0 1 0\ng Rock_LOD0\nf 1 2 3\ng Rock_LOD1\nf 1 2 3\n"));
    const Source *source = files_add_buffer(files, STR("in/s.yaml"), text);
    Assets assets = {arena, shader_compiler_create(arena, project_open(arena, files, source->path, NULL)),
                     pool_create(arena, 1)};
    Diags diags = {.arena = arena};
    Scene *scene = scene_create(arena);
    bool can_be_drawn = scene_file_read(scene, &assets, source, &diags);
    return (LoadedScene){scene, can_be_drawn, test_diags_text(arena, &diags)};
}

Str damaged_copy(Arena *arena, Dice *dice, Str bytes, const char *alphabet) {
    Str copy = str_copy(arena, bytes);
    for (uint32_t edits = 1 + dice_below(dice, 3); edits; edits--)
        ((char *)copy.data)[dice_below(dice, copy.length)] =
            (char)(alphabet ? alphabet[dice_below(dice, strlen(alphabet))] : (int)dice_below(dice, 256));
    return copy;
}
