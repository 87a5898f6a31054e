// Writes a fixed-function pass as HLSL. Lighting and fog are in PenumbraFixedFunction.cginc, so what is written here is
// the uniforms, the choice of inputs, and a line for each combiner. Local variables end in '_', so that they hide no
// property.
#include "shaderlab/fixed_function.h"

#include "shaderlab/scanner.h"

typedef struct Generator {
    Arena *arena;
    Diags *diags;
    const Shader *shader;
    const FixedFunction *fixed;
    Text declarations, code;
    Map declared; // a name to its type
} Generator;

static const char *const channel_names[] = {"mesh_.uv0",     "mesh_.uv1",      "mesh_.uv2",
                                            "mesh_.uv3",     "mesh_.position", "float4(mesh_.normal, 1)",
                                            "mesh_.tangent", "mesh_.color"};

// UnityShaderVariables.cginc declares these.
static bool is_declared_by_unity(Str name) {
    static const char *const names[] = {"_Time",
                                        "_SinTime",
                                        "_CosTime",
                                        "unity_DeltaTime",
                                        "unity_FogColor",
                                        "unity_AmbientSky",
                                        "unity_AmbientEquator",
                                        "unity_AmbientGround",
                                        "_ProjectionParams",
                                        "_ScreenParams",
                                        "_WorldSpaceLightPos0",
                                        "_LightShadowData"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_is(name, names[i])) return true;
    return false;
}

bool is_set_by_unity(Str name) {
    return str_starts_with(name, "unity_") || str_starts_with(name, "_Grab") || is_declared_by_unity(name);
}

static const char *uniform_type(const Property *property, bool as_texture) {
    if (!property) return as_texture ? "sampler2D" : "float4";
    switch (property->type) {
    case PROPERTY_INTEGER: return "int";
    case PROPERTY_FLOAT:
    case PROPERTY_RANGE: return "float";
    case PROPERTY_COLOR:
    case PROPERTY_VECTOR: return "float4";
    case PROPERTY_3D: return "sampler3D";
    case PROPERTY_CUBE: return "samplerCUBE";
    default: return "sampler2D";
    }
}

// Returns the uniform's type, or NULL where a texture is named in a number's place or the other way round.
static const char *declare(Generator *generator, StateValue reference, bool as_texture) {
    Str name = reference.property;
    void **known = map_slot(generator->arena, &generator->declared, name);
    const char *type = *known ? *known
                       : is_declared_by_unity(name)
                           ? "float4"
                           : uniform_type(shader_find_property(generator->shader, name), as_texture);
    if (str_starts_with(str_from(type), "sampler") != as_texture) {
        diag_report(generator->diags, DIAG_PROPERTY_TYPE, reference.span,
                    "'%.*s' is %s texture, so it reads as zero here", STR_ARG(name), as_texture ? "no" : "a");
        return NULL;
    }
    if (!*known && !is_declared_by_unity(name)) {
        text_printf(&generator->declarations, "%s %.*s;\n", type, STR_ARG(name));
        if (as_texture) text_printf(&generator->declarations, "float4 %.*s_ST;\n", STR_ARG(name));
    }
    *known = (void *)type;
    return type;
}

// With a point, or a large number would be read as an integer.
static const char *literal_text(Generator *generator, float number) {
    const char *digits = str_from_float(generator->arena, number).data;
    return strchr(digits, '.') ? digits : str_format(generator->arena, "%s.0", digits).data;
}

static const char *value_text(Generator *generator, StateValue value, const char *type) {
    if (!value.property.length) return literal_text(generator, value.number);
    return declare(generator, value, false)
               ? str_format(generator->arena, "(%s)%.*s", type, STR_ARG(value.property)).data
               : "0";
}

static const char *number_text(Generator *generator, StateValue value) {
    return value_text(generator, value, "float");
}

static const char *color_text(Generator *generator, const FixedColor *color, const char *otherwise) {
    if (!color->is_given) return otherwise;
    if (color->whole.property.length) return value_text(generator, color->whole, "float4");
    const char *parts[4];
    for (int i = 0; i < 4; i++)
        parts[i] = number_text(generator, color->components[i]);
    return str_format(generator->arena, "float4(%s, %s, %s, %s)", parts[0], parts[1], parts[2], parts[3]).data;
}

static void write_lighting(Generator *generator) {
    static const char black[] = "float4(0, 0, 0, 1)";
    const FixedFunction *fixed = generator->fixed;
    const struct {
        const char *member;
        const FixedColor *color;
        bool is_from_mesh;
    } parts[] = {
        {"diffuse", &fixed->diffuse, fixed->color_material == COLORS_AMBIENT_AND_DIFFUSE},
        {"ambient", &fixed->ambient, fixed->color_material == COLORS_AMBIENT_AND_DIFFUSE},
        {"emission", &fixed->emission, fixed->color_material == COLORS_EMISSION},
        {"specular", &fixed->specular, false},
    };
    Text *code = &generator->code;
    text_printf(code, "    if (%s != 0) {\n        PenumbraMaterial material_;\n",
                number_text(generator, fixed->lighting));
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        text_printf(code, "        material_.%s = %s;\n", parts[i].member,
                    parts[i].is_from_mesh ? "mesh_.color" : color_text(generator, parts[i].color, black));
    text_printf(code, "        material_.shininess = %s;\n", number_text(generator, fixed->shininess));
    text_printf(code, "        material_.separateSpecular = %s != 0;\n",
                number_text(generator, fixed->separate_specular));
    text_printf(code, "        PenumbraLightVertex(mesh_, material_, %s, corner_.primary, corner_.specular);\n    }\n",
                fixed->specular.is_given ? "true" : "false");
}

static void write_fog_factor(Generator *generator) {
    const FixedFog *fog = &generator->fixed->fog;
    Text *code = &generator->code;
    text_printf(code, "    float4 fogParams_ = unity_FogParams;\n");
    if (fog->density.span.source)
        text_printf(code, "    fogParams_.xy = PenumbraFogDensity(%s);\n", number_text(generator, fog->density));
    if (fog->start.span.source) {
        const char *start = number_text(generator, fog->start);
        text_printf(code, "    fogParams_.zw = PenumbraFogRange(%s, %s);\n", start, number_text(generator, fog->end));
    }
    text_printf(code, "    corner_.clarity = PenumbraFogClarity(mesh_, fogParams_);\n");
}

// Unity draws lightmaps in its VertexLM passes through this name.
static bool is_lightmap(const TextureStage *stage) {
    return str_is(stage->texture.property, "unity_Lightmap");
}

static void write_vertex_function(Generator *generator) {
    const FixedFunction *fixed = generator->fixed;
    Text *code = &generator->code;
    const char *unlit = fixed->binds_color      ? channel_names[fixed->color_channel]
                        : fixed->color_material ? "mesh_.color"
                                                : color_text(generator, &fixed->color, "mesh_.color");
    text_printf(code,
                "PenumbraCorner PenumbraVertex(PenumbraMesh mesh_) {\n"
                "    PenumbraCorner corner_ = (PenumbraCorner)0;\n"
                "    corner_.position = UnityObjectToClipPos(mesh_.position);\n"
                "    corner_.primary = saturate(%s);\n",
                unlit);
    if (may_be_on(fixed->lighting)) write_lighting(generator);
    write_fog_factor(generator);
    for (size_t i = 0; i < fixed->stage_count; i++) {
        const TextureStage *stage = fixed->stages[i];
        if (!is_lightmap(stage) && !declare(generator, stage->texture, true)) continue;
        text_printf(code, "    corner_.uv%zu = PenumbraTile(%s, %.*s%s);\n", i, channel_names[fixed->uv_channels[i]],
                    STR_ARG(stage->texture.property), is_lightmap(stage) ? "ST" : "_ST");
    }
    text_printf(code, "    return corner_;\n}\n\n");
}

static const char *operand_text(Generator *generator, CombineOperand operand) {
    static const char *const sources[] = {"texel_", "previous_", "corner_.primary", "constant_"};
    return str_format(generator->arena, operand.is_inverted ? "(1 - %s%s)" : "%s%s", sources[operand.source],
                      operand.takes_alpha ? ".aaaa" : "")
        .data;
}

static const char *combiner_text(Generator *generator, const Combiner *combiner) {
    static const char *const formulas[] = {
        [COMBINE_REPLACE] = "A",
        [COMBINE_MULTIPLY] = "A * B",
        [COMBINE_ADD] = "A + B",
        [COMBINE_SUBTRACT] = "A - B",
        [COMBINE_LERP] = "lerp(C, A, B.a)",
        [COMBINE_MULTIPLY_ADD] = "A * B.a + C",
        [COMBINE_ADD_SIGNED] = "A + B - 0.5",
        [COMBINE_MULTIPLY_ADD_SIGNED] = "A * B.a + C - 0.5",
        [COMBINE_MULTIPLY_SUBTRACT] = "A * B.a - C",
        [COMBINE_DOT3] = "(float4)dot(2 * A.rgb - 1, 2 * B.rgb - 1)",
        [COMBINE_DOT3_RGBA] = "(float4)dot(2 * A.rgb - 1, 2 * B.rgb - 1)",
    };
    Text text = {.arena = generator->arena};
    if (combiner->doublings) text_printf(&text, "%d * (", 1 << combiner->doublings);
    for (const char *at = formulas[combiner->form]; *at; at++)
        text_append(&text, *at >= 'A' && *at <= 'C' ? str_from(operand_text(generator, combiner->operands[*at - 'A']))
                                                    : (Str){at, 1});
    if (combiner->doublings) text_append(&text, STR(")"));
    return text_str(&text).data;
}

static void write_stage(Generator *generator, size_t index) {
    const TextureStage *stage = generator->fixed->stages[index];
    Text *code = &generator->code;
    if (is_lightmap(stage))
        text_printf(code, "    texel_ = UNITY_SAMPLE_TEX2D(unity_Lightmap, corner_.uv%zu.xy);\n", index);
    else if (declare(generator, stage->texture, true))
        text_printf(code, "    texel_ = PenumbraSample(%.*s, corner_.uv%zu);\n", STR_ARG(stage->texture.property),
                    index);
    else
        text_printf(code, "    texel_ = 0;\n");
    text_printf(code, "    constant_ = %s;\n", color_text(generator, &stage->constant, "0"));
    const char *color = combiner_text(generator, &stage->color);
    text_printf(code, "    previous_ = float4((%s).rgb, (%s).a);\n", color,
                stage->color.form == COMBINE_DOT3_RGBA ? color : combiner_text(generator, &stage->alpha));
}

static void write_alpha_test(Generator *generator) {
    static const char *const operators[] = {
        [LAB_LESS] = "<",       [LAB_EQUAL] = "==",         [LAB_LESS_EQUAL] = "<=", [LAB_GREATER] = ">",
        [LAB_NOT_EQUAL] = "!=", [LAB_GREATER_EQUAL] = ">=", [LAB_ALWAYS] = NULL};
    const FixedFunction *fixed = generator->fixed;
    if (fixed->alpha_test == LAB_NEVER) text_printf(&generator->code, "    discard;\n");
    if (operators[fixed->alpha_test])
        text_printf(&generator->code, "    if (!(previous_.a %s %s)) discard;\n", operators[fixed->alpha_test],
                    number_text(generator, fixed->alpha_reference));
}

static void write_fragment_function(Generator *generator) {
    const FixedFunction *fixed = generator->fixed;
    Text *code = &generator->code;
    text_printf(code, "float4 PenumbraFragment(PenumbraCorner corner_) : SV_Target {\n"
                      "    float4 previous_ = corner_.primary, texel_, constant_;\n");
    for (size_t i = 0; i < fixed->stage_count; i++)
        write_stage(generator, i);
    if (may_be_on(fixed->lighting) && may_be_on(fixed->separate_specular) && fixed->specular.is_given)
        text_printf(code, "    previous_.rgb += corner_.specular;\n");
    write_alpha_test(generator);
    text_printf(code, "    return PenumbraApplyFog(previous_, %s, corner_.clarity);\n}\n",
                color_text(generator, &fixed->fog.color, "unity_FogColor"));
}

static void write_start(Generator *generator) {
    static const char *const fog_lines[] = {"#pragma multi_compile_fog\n", "", "#define FOG_LINEAR 1\n",
                                            "#define FOG_EXP 1\n", "#define FOG_EXP2 1\n"};
    Text *text = &generator->declarations;
    text_printf(text,
                "#pragma vertex PenumbraVertex\n#pragma fragment PenumbraFragment\n%s"
                "#include \"PenumbraFixedFunction.cginc\"\n\n"
                "struct PenumbraCorner {\n"
                "    float4 position : SV_POSITION;\n"
                "    float4 primary : COLOR0;\n"
                "    float3 specular : COLOR1;\n"
                "    float clarity : FOG;\n",
                fog_lines[generator->fixed->fog.mode]);
    for (size_t i = 0; i < generator->fixed->stage_count; i++)
        text_printf(text, "    float3 uv%zu : TEXCOORD%zu;\n", i, i);
    text_printf(text, "};\n\n");
}

ProgramText fixed_function_program(Arena *arena, const Shader *shader, const Pass *pass, Diags *diags) {
    Generator generator = {arena, diags, shader, pass->fixed_function, {.arena = arena}, {.arena = arena}};
    write_start(&generator);
    write_vertex_function(&generator);
    write_fragment_function(&generator);
    text_printf(&generator.declarations, "\n%s", text_str(&generator.code).data);
    Source *source = source_create(arena, shader->source->path, text_str(&generator.declarations));
    source->origin = pass->span;
    ProgramText program = {.language = LANGUAGE_CG, .keyword = pass->span};
    PUSH(arena, program.pieces, (Span){source, 0, source->text.length});
    return program;
}
