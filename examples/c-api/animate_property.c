// Builds a scene around a shader that is held in memory, fades a property from frame to frame, and reads each frame's
// pixels.
#include <penumbra/penumbra.h>
#include <stdio.h>

enum { SIDE = 64, FRAMES = 5 };

static const char shader[] = "Shader \"Fade\" {\n"
                             "    Properties { _Amount (\"Amount\", Range(0, 1)) = 0 }\n"
                             "    SubShader { Pass { CGPROGRAM\n"
                             "        #pragma vertex vert_img\n"
                             "        #pragma fragment frag\n"
                             "        #include \"UnityCG.cginc\"\n"
                             "        float _Amount;\n"
                             "        float4 frag() : SV_Target { return float4(_Amount, 0, 1 - _Amount, 1); }\n"
                             "    ENDCG } }\n"
                             "}\n";

static void print(const pn_diagnostic *diagnostic, void *stream) {
    fputs(diagnostic->text, stream);
}

static pn_status build_scene(pn_context *context, pn_scene **scene, pn_material **material) {
    const pn_mesh *cube;
    pn_status status = pn_context_add_file(context, "Fade.shader", shader, sizeof shader - 1);
    if (status == PN_OK) status = pn_scene_create(context, NULL, scene);
    if (status == PN_OK) status = pn_material_create(*scene, "Fade.shader", material);
    if (status == PN_OK) status = pn_mesh_load(*scene, "cube", &cube);
    if (status == PN_OK) status = pn_scene_add_object(*scene, cube, *material, &(pn_transform){.position = {0, 0, 3}});
    if (status != PN_OK) return status;

    pn_settings settings;
    pn_scene_get_settings(*scene, &settings);
    settings.width = settings.height = SIDE;
    settings.camera = (pn_camera){.field_of_view = 60, .near_plane = 0.3f, .far_plane = 100};
    return pn_scene_set_settings(*scene, &settings);
}

static pn_status show_frame(pn_scene *scene, pn_material *material, float amount) {
    uint8_t pixels[SIDE][SIDE][3];
    pn_status status = pn_set_numbers(scene, material, "_Amount", &amount, 1);
    if (status == PN_OK) status = pn_scene_draw(scene, NULL);
    if (status == PN_OK) status = pn_scene_read_pixels(scene, PN_PIXELS_RGB8, pixels, sizeof pixels);
    const uint8_t *middle = pixels[SIDE / 2][SIDE / 2];
    if (status == PN_OK) printf("%.2f: %d %d %d\n", amount, middle[0], middle[1], middle[2]);
    return status;
}

int main(void) {
    pn_context *context;
    pn_scene *scene;
    pn_material *material;
    pn_status status = pn_context_create(&(pn_context_desc){.on_diagnostic = print, .user_data = stderr}, &context);
    if (status == PN_OK) status = build_scene(context, &scene, &material);
    for (int frame = 0; frame < FRAMES && status == PN_OK; frame++)
        status = show_frame(scene, material, (float)frame / (FRAMES - 1));
    pn_context_destroy(context);
    return status;
}
