// A template is a sound shader of the library, whose name ends in a placeholder.
#include "penumbra/template.h"

#include "api/output.h"
#include "base/path.h"
#include "project/survey.h"

typedef struct NewShader {
    pn_template kind;
    Str path;
} NewShader;

static Str fill_template(Arena *arena, Str template, Str name) {
    Str placeholder = path_name(shaderlab_declared_name(template));
    size_t start = placeholder.data - template.data;
    Text text = {.arena = arena};
    text_append(&text, str_slice(template, 0, start));
    // ShaderLab's strings have no escapes.
    for (size_t i = 0; i < name.length; i++)
        text_append(&text,
                    name.data[i] == '"' || (unsigned char)name.data[i] < ' ' ? STR("_") : str_slice(name, i, i + 1));
    text_append(&text, str_slice(template, start + placeholder.length, template.length));
    return text_str(&text);
}

static void write_shader(Call *call, void *arguments) {
    static const char *const templates[] = {"Surface", "Unlit", "FixedFunction", "ImageEffect"};
    const NewShader *wanted = arguments;
    Str name = path_name(wanted->path), ending = STR(".shader");
    if (!call_require(call, (unsigned)wanted->kind < COUNT_OF(templates), "there is no such template") ||
        !call_require(call, name.length > ending.length && str_ends_with_nocase(name, ending.data),
                      "the file needs a name that ends in .shader"))
        return;
    name.length -= ending.length;
    Str template_path = str_format(call->arena, LIBRARY_FOLDER "/templates/%s.template", templates[wanted->kind]);
    Str text = fill_template(call->arena, files_read(call->context->files, template_path, NULL)->text, name);
    if (!output_make_folders_above(call, wanted->path)) return;
    bool was_there;
    const char *cause = system_create_file(call->arena, wanted->path.data, text, &was_there);
    if (was_there)
        diag_report(&call->diags, DIAG_FILE_EXISTS, (Span){0}, "'%s' already exists, and is left as it is",
                    wanted->path.data);
    else
        output_succeeded(call, wanted->path, cause);
}

pn_status pn_new_shader(pn_context *context, pn_template kind, const char *path) {
    return call_run(context, write_shader, &(NewShader){kind, str_from(path)});
}
