// Materials, and the sheets of named values that they and a scene's globals are.
#pragma once

#include "scene/texture.h"
#include "shaderlab/shader.h"

// Numbers or a texture, as they were given: colours are not yet linear.
typedef struct Setting {
    Str name;
    const Property *property; // NULL where the shader's Properties do not declare it
    Span span;                // where it was given, if in a file
    LIST(float) numbers;      // none for a texture; for a structured buffer, the bits of its words
    uint32_t row_length;      // numbers from one vector or matrix row to the next; 0 where they fill a uniform tightly
    TextureUse texture;
    bool is_saved; // it came with the keywords of a Unity file, so none is derived from it
    bool is_keyed; // a track sets its numbers, until it is given others
    bool is_moved; // its tiling or offset alone has been set since
} Setting;

typedef struct Sheet {
    Map by_name;
    LIST(Setting *) settings;
} Sheet;

typedef struct Numbers {
    const float *items;
    size_t count;
    uint32_t row_length;
} Numbers;

const Setting *sheet_find(const Sheet *sheet, Str name);
// These copy what they are given, unless it does not suit the declared property, which they report.
void sheet_set_numbers(Arena *arena, Sheet *sheet, Str name, Numbers numbers, Span span, Diags *diags);
void sheet_set_texture(Arena *arena, Sheet *sheet, Str name, const TextureUse *use, Span span, Diags *diags);

// The attribute, by any of the spellings of its drawer; NULL if there is none, or `property` is NULL.
const PropertyAttribute *property_drawer(const Property *property, const char *wanted);
// Lets a sheet that overrides `base` check and convert the value of that name as `base` would.
void sheet_inherit(Arena *arena, Sheet *sheet, const Sheet *base, Str name);

bool property_is_texture(const Property *property);
TextureShape property_shape(const Property *property);
bool property_takes_texture(const Property *property, const Texture *texture);
// Whether a linear project decodes its numbers from sRGB.
bool property_is_gamma(const Property *property);

enum { QUEUE_FROM_SHADER = -1, QUEUE_LAST = 5000 };

// Where a Unity file holds a material; zero for one that came from none.
typedef struct MaterialOrigin {
    const Source *source;
    int64_t file_id;
    int queue; // as it was loaded
} MaterialOrigin;

typedef struct Material {
    Str name;
    size_t index;         // among the scene's materials
    const Shader *shader; // NULL where it was not found
    Sheet properties;     // all that the shader declares, and whatever else was set
    StrList keywords;
    int queue;
    bool is_saved;           // in a Unity file
    TagList tags;            // that override the shader's
    StrList disabled_passes; // by their LightMode
    bool enables_instancing;
    MaterialOrigin origin;
} Material;

Material *material_create(Arena *arena, Str name, const Shader *shader);
// Says that the values and keywords which it now has were saved together.
void material_mark_as_saved(Material *material);
// Its own tag of that name, or else the SubShader's; NULL if neither has one.
const Tag *material_tag(const Material *material, const SubShader *subshader, const char *name);
bool material_draws_pass(const Material *material, const Pass *pass);
// A list of its own, of the same strings.
StrList keywords_copy(Arena *arena, StrList keywords);
void keywords_set(Arena *arena, StrList *keywords, Str keyword, bool enabled);
bool keywords_have(StrList keywords, Str keyword);
// The material's and the global ones, and those that Toggle, ToggleOff and KeywordEnum properties stand for.
StrList material_keywords(Arena *arena, const Material *material, StrList global_keywords);
