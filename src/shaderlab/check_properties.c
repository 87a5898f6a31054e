// Unity sets a uniform from the property of its name, and says nothing when their types disagree.
#include "shaderlab/check.h"
#include "shaderlab/parser.h"

static void report(const Property *property, const IrOrigin *origin, const char *declared_as, Diags *diags) {
    Diagnostic *diagnostic =
        diag_report(diags, DIAG_PROPERTY_TYPE, origin ? origin->span : property->span,
                    "'%.*s' is declared as %s, but the property's type is %s", STR_ARG(property->name), declared_as,
                    choice_word(property_types, (float)property->type));
    diag_note(diags, diagnostic, property->span, "the property is here");
}

static void check_uniform(const Property *property, const IrUniform *uniform, Diags *diags) {
    bool is_vector = property->type == PROPERTY_COLOR || property->type == PROPERTY_VECTOR;
    bool is_single = uniform->rows == 1 && uniform->elements == 1;
    if (is_single && property->type < PROPERTY_2D && is_vector == (uniform->columns > 1)) return;
    report(property, uniform->origin,
           uniform->elements > 1  ? "an array"
           : uniform->rows > 1    ? "a matrix"
           : uniform->columns > 1 ? "a vector"
                                  : "one number",
           diags);
}

static void check_texture(const Property *property, const IrTexture *texture, Diags *diags) {
    static const struct {
        PropertyType type;
        const char *name;
    } kinds[][2] = {
        [IR_TEXTURE_2D] = {{PROPERTY_2D, "a 2D texture"}, {PROPERTY_2D_ARRAY, "an array of 2D textures"}},
        [IR_TEXTURE_3D] = {{PROPERTY_3D, "a 3D texture"}, {PROPERTY_3D, "a 3D texture"}},
        [IR_TEXTURE_CUBE] = {{PROPERTY_CUBE, "a cubemap"}, {PROPERTY_CUBE_ARRAY, "an array of cubemaps"}},
    };
    if (property->type != PROPERTY_ANY && property->type != kinds[texture->dimension][texture->is_array].type)
        report(property, texture->origin, kinds[texture->dimension][texture->is_array].name, diags);
}

void check_property_types(const Shader *shader, const IrProgram *program, Diags *diags) {
    for (size_t i = 0; i < program->uniforms.count; i++) {
        const Property *property = shader_find_property(shader, program->uniforms.items[i].name);
        if (property) check_uniform(property, &program->uniforms.items[i], diags);
    }
    for (size_t i = 0; i < program->textures.count; i++) {
        const Property *property = shader_find_property(shader, program->textures.items[i].name);
        if (property) check_texture(property, &program->textures.items[i], diags);
    }
}
