// A parsed .shader file. State and tags of Category and SubShader have already been handed down to each pass.
#pragma once

#include "base/diag.h"
#include "base/system.h"

typedef enum PropertyType {
    PROPERTY_FLOAT, // `Int` too, which is a float in Unity
    PROPERTY_INTEGER,
    PROPERTY_RANGE,
    PROPERTY_COLOR,
    PROPERTY_VECTOR,
    PROPERTY_2D, // `Rect` too
    PROPERTY_3D,
    PROPERTY_CUBE,
    PROPERTY_2D_ARRAY,
    PROPERTY_CUBE_ARRAY,
    PROPERTY_ANY,
} PropertyType;

typedef struct PropertyAttribute {
    Str name, arguments; // the arguments are the free text between the brackets
} PropertyAttribute;

typedef struct Property {
    Str name, label;
    PropertyType type;
    LIST(PropertyAttribute) attributes;
    float value[4];
    float range[2];
    Str default_texture; // "white", "bump" and so on
    Span span;
} Property;

typedef struct Tag {
    Str name, value;
    Span span;
} Tag;

typedef LIST(Tag) TagList;

// A number, or `[_Property]`. A word such as `LEqual` is its number in Unity's enum (CompareFunction, CullMode,
// BlendMode, BlendOp, StencilOp, ColorWriteMask), which is what a property holds too.
typedef struct StateValue {
    float number;
    Str property;
    Span span;
} StateValue;

enum { SHADER_MAX_TARGETS = 8 };

typedef struct BlendState {
    StateValue source, destination, op;
    StateValue alpha_source, alpha_destination, alpha_op;
    StateValue color_mask;
} BlendState;

typedef struct StencilFaceState {
    StateValue compare, pass, fail, depth_fail;
} StencilFaceState;

// Whatever the file leaves unsaid holds Unity's default.
typedef struct RenderState {
    StateValue cull, depth_write, depth_test, depth_clip, offset_factor, offset_units, alpha_to_mask, conservative;
    BlendState blend[SHADER_MAX_TARGETS];
    StateValue stencil_reference, stencil_read_mask, stencil_write_mask;
    StencilFaceState stencil_front, stencil_back;
} RenderState;

typedef enum ProgramLanguage { LANGUAGE_CG, LANGUAGE_HLSL, LANGUAGE_GLSL } ProgramLanguage;

typedef struct LexedPiece {
    Span piece;
    const struct LexedText *text;
} LexedPiece;

// A program's text is its pieces in order: the CGINCLUDE blocks, the CGPROGRAM block, and whatever a generator adds
// before or after them as a Source whose `origin` is the user's line.
typedef struct ProgramText {
    ProgramLanguage language;
    LIST(Span) pieces;
    Span keyword;           // `CGPROGRAM`, or what a generated program came from
    LIST(LexedPiece) lexed; // saves lexing these pieces again for each variant
} ProgramText;

typedef struct FixedFunction FixedFunction;
typedef struct PassTally PassTally;
typedef struct Pragmas Pragmas;
typedef struct SurfacePass SurfacePass;

typedef enum PassKind {
    PASS_PROGRAM,
    PASS_FIXED_FUNCTION,
    PASS_SURFACE, // stands for the passes that will be generated from it
    PASS_USE,
    PASS_GRAB,
} PassKind;

typedef struct Pass {
    PassKind kind;
    Str name;   // in upper case
    Str target; // UsePass's "Shader/NAME", or GrabPass's texture
    TagList tags;
    RenderState state;
    ProgramText program;
    const FixedFunction *fixed_function;
    const SurfacePass *surface; // where it was generated from a surface program
    Span span;
    const Pragmas *pragmas;    // set by shader_load
    PassTally *tally;          // likewise
    TagList required_packages; // names, and ranges of versions
} Pass;

typedef LIST(Pass) PassList;

typedef struct SubShader {
    TagList tags;
    int lod;
    TagList required_packages;
    PassList passes;
    Span span;
} SubShader;

// What the limits of loading are held to.
typedef struct LoadCost {
    size_t passes, steps;
} LoadCost;

typedef struct Shader {
    const Source *source;
    Str name;
    LIST(Property) properties;
    Map properties_by_name; // the first of each name
    LIST(SubShader) subshaders;
    Str fallback; // empty for none
    Span fallback_span;
    Str custom_editor;                 // the class of its material inspector
    bool has_errors;                   // in the file itself, or in loading it
    const struct Shader *fallback_for; // the shader before it in a Fallback chain
    LoadCost cost;                     // with that of the shaders before it
} Shader;

// Recovers from errors, so there is always a shader; `diags` says whether it is sound.
Shader *shader_parse(Arena *arena, const Source *source, Diags *diags);

// Ignores the letter case of `name`; NULL if there is no such tag.
const Tag *tags_find(const TagList *tags, const char *name);
const Property *shader_find_property(const Shader *shader, Str name);
// Adds "did you mean" to a diagnostic, which may be NULL, about a name that is no property.
void shader_suggest_property(const Shader *shader, Str name, Diags *diags, Diagnostic *diagnostic);
// The number that the `Queue` tag means, such as 3001 for "Transparent+1"; 2000 without the tag.
int tags_queue(const TagList *tags);

static inline Str pass_grab_texture(const Pass *pass) {
    return pass->target.length ? pass->target : STR("_GrabTexture");
}

// The two parts of a UsePass's "Shader/NAME".
typedef struct UsedPass {
    Str shader, pass;
} UsedPass;

UsedPass used_pass_named(Str target);

// A search for what was meant goes through every candidate, so only a file's first faults get one.
static inline bool is_worth_a_suggestion(const Diags *diags, const Diagnostic *diagnostic) {
    enum { MOST_SUGGESTIONS = 16 };
    return diagnostic && diags->list.count <= MOST_SUGGESTIONS;
}
