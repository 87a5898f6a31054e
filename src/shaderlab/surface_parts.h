// What the parts of the surface generator hand to each other: the pragma's options, then facts about the user's code,
// then the text that goes before and after that code.
#pragma once

#include "hlsl/reflect.h"
#include "shaderlab/surface.h"

typedef enum SurfaceBlending {
    SURFACE_OPAQUE,
    SURFACE_ALPHA_AUTO, // fade, or premultiplied with a physically based model
    SURFACE_ALPHA_BLEND,
    SURFACE_ALPHA_FADE,
    SURFACE_ALPHA_PREMULTIPLIED,
} SurfaceBlending;

typedef enum SurfaceFlag {
    SURFACE_ADD_SHADOW = 1 << 0,
    SURFACE_DECAL_ADD = 1 << 1,
    SURFACE_DECAL_BLEND = 1 << 2,
    SURFACE_DITHER_CROSSFADE = 1 << 3,
    SURFACE_FULL_FORWARD_SHADOWS = 1 << 4,
    SURFACE_HALF_AS_VIEW = 1 << 5,
    SURFACE_INTERPOLATE_VIEW = 1 << 6,
    SURFACE_KEEP_ALPHA = 1 << 7,
    SURFACE_NO_AMBIENT = 1 << 8,
    SURFACE_NO_DEFERRED = 1 << 9,
    SURFACE_NO_DIRECTIONAL_LIGHTMAP = 1 << 10,
    SURFACE_NO_DYNAMIC_LIGHTMAP = 1 << 11,
    SURFACE_NO_FOG = 1 << 12,
    SURFACE_NO_FORWARD = 1 << 13,
    SURFACE_NO_FORWARD_ADD = 1 << 14,
    SURFACE_NO_INSTANCING = 1 << 15,
    SURFACE_NO_LIGHTMAP = 1 << 16,
    SURFACE_NO_META = 1 << 17,
    SURFACE_NO_PROBE_VOLUME = 1 << 18,
    SURFACE_NO_SHADOW = 1 << 19,
    SURFACE_NO_SHADOW_MASK = 1 << 20,
    SURFACE_NO_VERTEX_LIGHTS = 1 << 21,
    SURFACE_SOFT_VEGETATION = 1 << 22,
} SurfaceFlag;

// What a pragma can name.
typedef enum SurfaceRole {
    ROLE_SURFACE,
    ROLE_MODEL, // "Lambert" for LightingLambert
    ROLE_VERTEX,
    ROLE_FINAL_COLOR,
    ROLE_FINAL_GBUFFER,
    ROLE_FINAL_PREPASS,
    ROLE_TESSELLATE,
    ROLE_PHONG,  // a variable
    ROLE_CUTOFF, // a variable
    ROLE_COUNT,
} SurfaceRole;

typedef struct SurfaceName {
    Str text; // empty if the pragma names none
    Span span;
} SurfaceName;

typedef struct SurfaceOptions {
    SurfaceName names[ROLE_COUNT];
    SurfaceBlending blending;
    unsigned flags;
    Span span;
} SurfaceOptions;

bool surface_read_options(const Pragma *pragma, SurfaceOptions *options, Diags *diags);

static inline bool surface_names(const SurfaceOptions *options, SurfaceRole role) {
    return options->names[role].text.length > 0;
}

// One `#pragma surface` program.
typedef struct SurfaceBlock {
    const Shader *shader;
    ProgramText program;
    const Pragmas *pragmas;
    SurfaceOptions options;
} SurfaceBlock;

typedef enum InputKind {
    INPUT_CUSTOM,     // from the vertex function, if that has a second parameter
    INPUT_UV,         // uv_Name, uv2_Name and so on
    INPUT_PROVIDED,   // a member of PenumbraPoint, in Penumbra/SurfaceVaryings.cginc
    INPUT_COLOR,      // the COLOR semantic
    INPUT_FACE_SIGN,  // VFACE
    INPUT_FRONT_FACE, // SV_IsFrontFace
    INPUT_IGNORED,    // the instance, and whatever is not a number
} InputKind;

typedef struct InputMember {
    HlslField field;
    InputKind kind;
    Str uv_member; // of the vertex: "texcoord", "texcoord1", ...
    Str tiling;    // "_MainTex_ST"
    bool is_read;  // on the way to the albedo, normal, emission or alpha
} InputMember;

typedef enum LightingForm {
    LIGHTING_ABSENT,
    LIGHTING_PLAIN,     // (surface, lightDir, atten) or (surface, gi), as `takes_gi` has it
    LIGHTING_WITH_VIEW, // with viewDir before the last of those
} LightingForm;

// What one variant of the user's code is like.
typedef struct SurfaceFacts {
    Str input_type, output_type, vertex_type;
    LIST(InputMember) inputs;
    HlslFields vertex_members;
    StrList tilings_to_declare;
    LightingForm forward, deferred, lightmap;
    bool takes_gi, has_gi_function;
    bool has_occlusion, writes_normal, vertex_writes_input, tessellate_takes_vertices, cutoff_is_declared;
} SurfaceFacts;

// With the user's `keywords` defined. NULL after an error.
const SurfaceFacts *surface_analyse(const ShaderCompiler *compiler, Arena *arena, const SurfaceBlock *block,
                                    StrList keywords, Diags *diags);

// The steps of that which need only the parsed code. Each returns false after an error.
bool surface_find_functions(Arena *arena, const HlslUnit *unit, const SurfaceOptions *options, SurfaceFacts *facts,
                            Diags *diags);
bool surface_read_structs(Arena *arena, const HlslUnit *unit, const SurfaceOptions *options, SurfaceFacts *facts,
                          Diags *diags);
// Once `is_read` and `writes_normal` are known: what would not compile in Unity, or not do what was meant.
bool surface_check_use(Arena *arena, const HlslUnit *unit, const SurfaceBlock *block, SurfaceFacts *facts,
                       bool converts_normals, Diags *diags);

const HlslField *surface_find_member(const HlslFields *members, const char *name);

typedef enum SurfacePassKind {
    SURFACE_FORWARD_BASE,
    SURFACE_FORWARD_ADD,
    SURFACE_DEFERRED,
    SURFACE_SHADOW_CASTER,
    SURFACE_META,
    SURFACE_PASS_KIND_COUNT,
} SurfacePassKind;

// The user's pieces between generated ones.
ProgramText surface_pass_text(Arena *arena, const SurfaceBlock *block, const SurfaceFacts *facts, SurfacePassKind kind);
ProgramText surface_probe_text(Arena *arena, const SurfaceBlock *block, const SurfaceFacts *facts);
// The user's code after the headers, with nothing that calls it.
ProgramText surface_bare_text(Arena *arena, const SurfaceBlock *block);

// Appends the `#pragma` lines of a pass: its entry points and keywords.
void surface_write_pragmas(Text *out, const SurfaceBlock *block, SurfacePassKind kind);
