// Prints a shader's stages as GLSL, and then their description in JSON. It needs no device and writes no file.
//   ./export_shader ../demo/Hologram.shader
#include <penumbra/compile.h>
#include <stdio.h>

static void print_fault(const pn_diagnostic *diagnostic, void *stream) {
    fputs(diagnostic->text, stream);
}

static void print_file(const pn_exported_file *file, void *stream) {
    fprintf(stream, "// ---- %s\n", file->name);
    fwrite(file->bytes, 1, file->size, stream);
}

int main(int count, char **words) {
    if (count != 2) {
        fputs("usage: export_shader SHADER\n", stderr);
        return PN_BAD_ARGUMENT;
    }
    pn_context *context;
    pn_compile_desc desc = {.target = PN_TARGET_GLSL, .on_file = print_file, .user_data = stdout};
    pn_status status =
        pn_context_create(&(pn_context_desc){.on_diagnostic = print_fault, .user_data = stderr}, &context);
    if (status == PN_OK) status = pn_compile(context, words[1], &desc);
    pn_context_destroy(context);
    return status;
}
