// Draws a material on a sphere, and saves the picture.
//   cc render_material.c $(pkg-config --cflags --libs penumbra) -o render_material
//   ./render_material ../materials/Gold.mat gold.png
#include <penumbra/penumbra.h>
#include <stdio.h>

static void print(const pn_diagnostic *diagnostic, void *stream) {
    fputs(diagnostic->text, stream);
}

int main(int count, char **words) {
    if (count != 3) {
        fputs("usage: render_material MATERIAL PICTURE\n", stderr);
        return PN_BAD_ARGUMENT;
    }
    pn_context *context;
    pn_scene *scene;
    pn_status status = pn_context_create(&(pn_context_desc){.on_diagnostic = print, .user_data = stderr}, &context);
    if (status == PN_OK)
        status = pn_scene_load(context, words[1], &(pn_load_desc){.width = 256, .height = 256}, &scene);
    if (status == PN_OK) status = pn_scene_draw(scene, NULL);
    if (status == PN_OK) status = pn_scene_save_picture(scene, words[2], NULL);
    pn_context_destroy(context);
    return status;
}
