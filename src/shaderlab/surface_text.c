// Writes the text round the user's code. The passes themselves are headers under Penumbra/; what is written here is
// macros that choose among their branches, and small functions that join their fixed names to the user's.
#include "shaderlab/surface_parts.h"

// The slots before it are for Penumbra/SurfaceVaryings.cginc.
enum { FIRST_CARRIED_SLOT = 10 };

typedef struct Writer {
    Text out;
    const SurfaceOptions *options;
    const SurfaceFacts *facts;
} Writer;

static void write_switch(Text *out, const char *name, bool is_on) {
    if (is_on) text_printf(out, "#define %s 1\n", name);
}

static Span generated_piece(const Text *text, const SurfaceBlock *block) {
    Source *source = source_create(text->arena, STR("<surface shader>"), text_str(text));
    source->origin = block->options.span;
    return (Span){source, 0, (uint32_t)source->text.length};
}

// `opening` holds whatever only some texts start with.
static ProgramText surround(Text *opening, const SurfaceBlock *block, const Text *closing) {
    const SurfaceOptions *options = &block->options;
    Str model = options->names[ROLE_MODEL].text;
    write_switch(opening, "_ALPHABLEND_ON", options->blending == SURFACE_ALPHA_FADE);
    write_switch(opening, "_ALPHAPREMULTIPLY_ON", options->blending == SURFACE_ALPHA_PREMULTIPLIED);
    write_switch(opening, "PENUMBRA_NO_PROBE_VOLUME", options->flags & SURFACE_NO_PROBE_VOLUME);
    write_switch(opening, "PENUMBRA_PHYSICAL", str_is(model, "Standard") || str_is(model, "StandardSpecular"));
    text_printf(opening, "#include \"Penumbra/SurfacePrelude.cginc\"\n");

    Arena *arena = opening->arena;
    ProgramText text = block->program;
    memset(&text.pieces, 0, sizeof text.pieces);
    PUSH(arena, text.pieces, generated_piece(opening, block));
    for (size_t i = 0; i < block->program.pieces.count; i++)
        PUSH(arena, text.pieces, block->program.pieces.items[i]);
    if (closing) PUSH(arena, text.pieces, generated_piece(closing, block));
    return text;
}

static void write_surface_call(Writer *writer) {
    const SurfaceFacts *facts = writer->facts;
    text_printf(&writer->out,
                "#define PenumbraInput %.*s\n#define PenumbraOutput %.*s\n\n"
                "void PenumbraSurface(inout PenumbraInput surfIN, inout PenumbraOutput o) {\n    %.*s(surfIN, o);\n",
                STR_ARG(facts->input_type), STR_ARG(facts->output_type),
                STR_ARG(writer->options->names[ROLE_SURFACE].text));
}

static Text probe_opening(Arena *arena) {
    Text opening = {.arena = arena};
    write_switch(&opening, "PENUMBRA_PROBING", true);
    return opening;
}

ProgramText surface_bare_text(Arena *arena, const SurfaceBlock *block) {
    Text opening = probe_opening(arena);
    return surround(&opening, block, NULL);
}

ProgramText surface_probe_text(Arena *arena, const SurfaceBlock *block, const SurfaceFacts *facts) {
    Text opening = probe_opening(arena);
    Writer writer = {{.arena = arena}, &block->options, facts};
    write_surface_call(&writer);
    text_printf(&writer.out, "}\n#include \"Penumbra/SurfaceProbe.cginc\"\n");
    return surround(&opening, block, &writer.out);
}

static void write_surface_function(Writer *writer) {
    Text *out = &writer->out;
    Str cutoff = writer->options->names[ROLE_CUTOFF].text;
    if (cutoff.length && !writer->facts->cutoff_is_declared) text_printf(out, "half %.*s;\n", STR_ARG(cutoff));
    write_surface_call(writer);
    if (cutoff.length) text_printf(out, "    clip(o.Alpha - %.*s);\n", STR_ARG(cutoff));
    text_printf(out, "}\n\n");
}

static void write_switches(Writer *writer) {
    Text *out = &writer->out;
    const SurfaceOptions *options = writer->options;
    unsigned flags = options->flags;
    bool uses_alpha = options->blending || surface_names(options, ROLE_CUTOFF) ||
                      flags & (SURFACE_KEEP_ALPHA | SURFACE_DECAL_ADD | SURFACE_DECAL_BLEND);
    write_switch(out, "PENUMBRA_OPAQUE", !uses_alpha);
    write_switch(out, "PENUMBRA_FOG", !(flags & SURFACE_NO_FOG) && !surface_names(options, ROLE_FINAL_COLOR));
    write_switch(out, "PENUMBRA_NO_AMBIENT", flags & SURFACE_NO_AMBIENT);
    write_switch(out, "PENUMBRA_HALF_AS_VIEW", flags & SURFACE_HALF_AS_VIEW);
    write_switch(out, "PENUMBRA_INTERPOLATE_VIEW", flags & SURFACE_INTERPOLATE_VIEW);
    write_switch(out, "PENUMBRA_DITHER_CROSSFADE", flags & SURFACE_DITHER_CROSSFADE);
    write_switch(out, "PENUMBRA_TAKES_GI", writer->facts->takes_gi);
    write_switch(out, "PENUMBRA_HAS_OCCLUSION", writer->facts->has_occlusion);
}

static bool is_carried(const SurfaceFacts *facts, const InputMember *member) {
    if (member->kind == INPUT_UV) return surface_find_member(&facts->vertex_members, member->uv_member.data) != NULL;
    return member->kind == INPUT_CUSTOM && facts->vertex_writes_input;
}

// Whole numbers travel as floats, as in Unity, so that they can be interpolated.
static void write_carried_members(Writer *writer) {
    const SurfaceFacts *facts = writer->facts;
    unsigned slot = FIRST_CARRIED_SLOT;
    text_printf(&writer->out, "#define PenumbraVertex %.*s\n#define PENUMBRA_CARRIED", STR_ARG(facts->vertex_type));
    for (size_t i = 0; i < facts->inputs.count; i++) {
        const InputMember *member = &facts->inputs.items[i];
        const HlslShape *type = &member->field.type;
        if (!is_carried(facts, member)) continue;
        if (type->rows > 1)
            text_printf(&writer->out, " \\\n    float%ux%u", type->rows, type->columns);
        else
            text_printf(&writer->out, " \\\n    float%u", type->columns);
        text_printf(&writer->out, " carried_%.*s : TEXCOORD%u;", STR_ARG(member->field.name), slot);
        slot += type->rows > 1 ? 4 : 1;
    }
    text_printf(&writer->out, "\n#include \"Penumbra/SurfaceVaryings.cginc\"\n\n");
}

// Into an appdata_full, with as many components as both have.
static void write_full_vertex(Writer *writer) {
    static const struct {
        const char *name;
        unsigned columns;
    } members[] = {{"vertex", 4}, {"tangent", 4}, {"normal", 3}, {"texcoord1", 2}, {"texcoord2", 2}, {"color", 4}};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const HlslField *field = surface_find_member(&writer->facts->vertex_members, members[i].name);
        if (field)
            text_printf(&writer->out, "    full.%s.%.*s = v.%s.%.*s;\n", members[i].name,
                        (int)MIN(field->type.columns, members[i].columns), "xyzw", members[i].name,
                        (int)MIN(field->type.columns, members[i].columns), "xyzw");
    }
}

static void write_carrying(Writer *writer, const InputMember *member) {
    Str name = member->field.name;
    if (member->kind == INPUT_UV)
        text_printf(&writer->out, "    o.carried_%.*s = PenumbraTile(v.%s.xy, %s).%.*s;\n", STR_ARG(name),
                    member->uv_member.data, member->tiling.data, (int)member->field.type.columns, "xyzw");
    else
        text_printf(&writer->out, "    o.carried_%.*s = customInputData.%.*s;\n", STR_ARG(name), STR_ARG(name));
}

static void write_vertex_function(Writer *writer) {
    Text *out = &writer->out;
    const SurfaceFacts *facts = writer->facts;
    for (size_t i = 0; i < facts->tilings_to_declare.count; i++)
        text_printf(out, "float4 %s;\n", facts->tilings_to_declare.items[i].data);
    text_printf(out,
                "\nvoid PenumbraReadVertex(PenumbraVertex v, inout appdata_full full, inout PenumbraVaryings o) {\n");
    if (surface_find_member(&facts->vertex_members, "instanceID"))
        text_printf(out, "    UNITY_TRANSFER_INSTANCE_ID(v, full);\n");
    text_printf(out, "    UNITY_SETUP_INSTANCE_ID(full);\n");
    if (facts->vertex_writes_input) text_printf(out, "    PenumbraInput customInputData = (PenumbraInput)0;\n");
    if (surface_names(writer->options, ROLE_VERTEX))
        text_printf(out, "    %.*s(v%s);\n", STR_ARG(writer->options->names[ROLE_VERTEX].text),
                    facts->vertex_writes_input ? ", customInputData" : "");
    write_full_vertex(writer);
    for (size_t i = 0; i < facts->inputs.count; i++)
        if (is_carried(facts, &facts->inputs.items[i])) write_carrying(writer, &facts->inputs.items[i]);
    text_printf(out, "}\n\n");
}

static void write_input_member(Writer *writer, const InputMember *member) {
    Text *out = &writer->out;
    Str name = member->field.name;
    int columns = (int)member->field.type.columns;
    if (is_carried(writer->facts, member))
        text_printf(out, "    surfIN.%.*s = IN.carried_%.*s;\n", STR_ARG(name), STR_ARG(name));
    else if (member->kind == INPUT_PROVIDED)
        text_printf(out, "    surfIN.%.*s = provided.%.*s.%.*s;\n", STR_ARG(name), STR_ARG(name), columns, "xyzw");
    else if (member->kind == INPUT_COLOR)
        text_printf(out, "    surfIN.%.*s = IN.color.%.*s;\n", STR_ARG(name), columns, "xyzw");
    else if (member->kind == INPUT_FACE_SIGN)
        text_printf(out, "    surfIN.%.*s = provided.isFront ? 1 : -1;\n", STR_ARG(name));
    else if (member->kind == INPUT_FRONT_FACE)
        text_printf(out, "    surfIN.%.*s = provided.isFront;\n", STR_ARG(name));
    else if (member->kind == INPUT_CUSTOM && member->field.type.rows == 1)
        text_printf(out, "    surfIN.%.*s.x = 1;\n", STR_ARG(name)); // what Unity leaves in a member that nothing sets
}

static void write_input_function(Writer *writer) {
    text_printf(&writer->out,
                "void PenumbraFillInput(PenumbraVaryings IN, PenumbraPoint provided, inout PenumbraInput surfIN) {\n");
    for (size_t i = 0; i < writer->facts->inputs.count; i++)
        write_input_member(writer, &writer->facts->inputs.items[i]);
    text_printf(&writer->out, "}\n\n");
}

static void write_gathering(Writer *writer) {
    text_printf(&writer->out,
                "void PenumbraGather(inout PenumbraOutput o, UnityGIInput giInput, inout UnityGI gi) {\n");
    if (writer->facts->has_gi_function)
        text_printf(&writer->out, "    Lighting%.*s_GI(o, giInput, gi);\n}\n\n",
                    STR_ARG(writer->options->names[ROLE_MODEL].text));
    else
        text_printf(&writer->out, "    gi = UnityGlobalIllumination(giInput, 1.0, o.Normal);\n}\n\n");
}

// A function that calls the user's, if the pragma names one.
static void write_final_function(Writer *writer, SurfaceRole role, const char *parameters, const char *arguments) {
    text_printf(&writer->out, "void PenumbraFinish(PenumbraInput surfIN, PenumbraOutput o, %s) {\n", parameters);
    if (surface_names(writer->options, role))
        text_printf(&writer->out, "    %.*s(surfIN, o, %s);\n", STR_ARG(writer->options->names[role].text), arguments);
    text_printf(&writer->out, "}\n\n");
}

static void write_forward_functions(Writer *writer) {
    const SurfaceFacts *facts = writer->facts;
    text_printf(&writer->out,
                "half4 PenumbraLight(inout PenumbraOutput o, float3 worldViewDir, %s) {\n"
                "    half4 c = Lighting%.*s(o, %s%s%s);\n    return c;\n}\n\n",
                facts->takes_gi ? "UnityGI gi" : "half3 lightDir, half atten",
                STR_ARG(writer->options->names[ROLE_MODEL].text), facts->takes_gi ? "" : "lightDir, ",
                facts->forward == LIGHTING_WITH_VIEW ? "worldViewDir, " : "", facts->takes_gi ? "gi" : "atten");
    if (facts->lightmap)
        text_printf(
            &writer->out, "#define PENUMBRA_OWN_LIGHTMAP(o, texel, view) Lighting%.*s_SingleLightmap(o, texel%s)\n\n",
            STR_ARG(writer->options->names[ROLE_MODEL].text), facts->lightmap == LIGHTING_WITH_VIEW ? ", view" : "");
    write_final_function(writer, ROLE_FINAL_COLOR, "inout half4 c", "c");
}

static void write_deferred_functions(Writer *writer) {
    text_printf(
        &writer->out,
        "void PenumbraLight(inout PenumbraOutput o, float3 worldViewDir, UnityGI gi, inout PenumbraGBuffer c) {\n"
        "    c.emission = Lighting%.*s_Deferred(o, %sgi, c.diffuse, c.specular, c.normal);\n}\n\n",
        STR_ARG(writer->options->names[ROLE_MODEL].text),
        writer->facts->deferred == LIGHTING_WITH_VIEW ? "worldViewDir, " : "");
    write_final_function(writer, ROLE_FINAL_GBUFFER, "inout PenumbraGBuffer c",
                         "c.diffuse, c.specular, c.normal, c.emission");
}

// A list of the vertex's numbers, for Penumbra/SurfaceTessellation.cginc to declare, copy and interpolate.
static void write_tessellation(Writer *writer) {
    Text *out = &writer->out;
    const SurfaceFacts *facts = writer->facts;
    text_printf(out, "\n#define PENUMBRA_EACH_MEMBER(DO)");
    for (size_t i = 0; i < facts->vertex_members.count; i++) {
        const HlslField *field = &facts->vertex_members.items[i];
        if (field->type.kind == HLSL_SHAPE_NUMERIC && !field->type.elements && field->type.rows == 1)
            text_printf(out, " \\\n    DO(%.*s, %.*s, %zu, %s)", STR_ARG(field->type.text), STR_ARG(field->name), i,
                        field->type.scalar == IR_SCALAR_FLOAT ? "true" : "false");
    }
    text_printf(out, "\n\nfloat4 PenumbraFactors(PenumbraVertex vi[3]) {\n    return %.*s(%s);\n}\n\n",
                STR_ARG(writer->options->names[ROLE_TESSELLATE].text),
                facts->tessellate_takes_vertices ? "vi[0], vi[1], vi[2]" : "");
    if (surface_names(writer->options, ROLE_PHONG))
        text_printf(out, "#define PENUMBRA_PHONG\nfloat PenumbraPhongStrength() { return %.*s; }\n",
                    STR_ARG(writer->options->names[ROLE_PHONG].text));
    text_printf(out, "#include \"Penumbra/SurfaceTessellation.cginc\"\n");
}

ProgramText surface_pass_text(Arena *arena, const SurfaceBlock *block, const SurfaceFacts *facts,
                              SurfacePassKind kind) {
    Text opening = {.arena = arena};
    write_switch(&opening, "PENUMBRA_WRITES_NORMAL", facts->writes_normal);

    Writer writer = {{.arena = arena}, &block->options, facts};
    surface_write_pragmas(&writer.out, block, kind);
    text_printf(&writer.out, "\n");
    write_switches(&writer);
    write_surface_function(&writer);
    write_carried_members(&writer);
    write_vertex_function(&writer);
    write_input_function(&writer);
    if (kind == SURFACE_DEFERRED || (kind == SURFACE_FORWARD_BASE && facts->takes_gi)) write_gathering(&writer);
    if (kind == SURFACE_DEFERRED)
        write_deferred_functions(&writer);
    else if (kind <= SURFACE_FORWARD_ADD)
        write_forward_functions(&writer);
    text_printf(&writer.out, "#include \"Penumbra/SurfacePrograms.cginc\"\n");
    if (surface_names(&block->options, ROLE_TESSELLATE)) write_tessellation(&writer);
    return surround(&opening, block, &writer.out);
}
