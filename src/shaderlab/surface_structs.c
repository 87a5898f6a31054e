// The three structs of a surface shader: what each member of `Input` asks for, and whether the vertex and the output
// have the members that the generated code needs.
#include "hlsl/lexer.h"
#include "shaderlab/surface_parts.h"

enum { UV_SET_COUNT = 8 };

const HlslField *surface_find_member(const HlslFields *members, const char *name) {
    for (size_t i = 0; i < members->count; i++)
        if (str_is(members->items[i].name, name)) return &members->items[i];
    return NULL;
}

bool surface_provides(Str name) {
    static const char *const names[] = {"viewDir", "worldPos", "worldNormal", "worldRefl", "screenPos"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_is(name, names[i])) return true;
    return str_starts_with(name, "internalSurfaceTtoW");
}

static InputKind kind_of(const HlslField *field) {
    if (field->type.kind != HLSL_SHAPE_NUMERIC || field->type.elements ||
        str_is_nocase(field->semantic, "SV_InstanceID") || str_is(field->name, "stereoTargetEyeIndex"))
        return INPUT_IGNORED;
    if (field->type.rows > 1) return INPUT_CUSTOM;
    if (str_starts_with(field->name, "uv")) return INPUT_UV;
    if (surface_provides(field->name)) return INPUT_PROVIDED;
    if (str_is_nocase(field->semantic, "COLOR") || str_is_nocase(field->semantic, "COLOR0")) return INPUT_COLOR;
    if (str_is_nocase(field->semantic, "VFACE")) return INPUT_FACE_SIGN;
    return str_is_nocase(field->semantic, "SV_IsFrontFace") ? INPUT_FRONT_FACE : INPUT_CUSTOM;
}

// "uv", the number of a set other than the first, and the name of a texture.
static void read_uv_name(Arena *arena, InputMember *member) {
    Str texture = str_slice(member->field.name, 2, member->field.name.length);
    member->uv_member = STR("texcoord");
    if (texture.length && texture.data[0] >= '1' && texture.data[0] <= '0' + UV_SET_COUNT) {
        if (texture.data[0] > '1') member->uv_member = str_format(arena, "texcoord%d", texture.data[0] - '1');
        texture = str_slice(texture, 1, texture.length);
    }
    bool is_name = !texture.length || !is_digit(texture.data[0]);
    member->tiling = str_format(arena, "%s%.*s_ST", is_name ? "" : "_", STR_ARG(texture));
}

static void read_input(Arena *arena, const HlslUnit *unit, SurfaceFacts *facts) {
    HlslFields fields = {0};
    Map tilings = {0};
    hlsl_struct_members(arena, unit, facts->input_type, &fields, NULL);
    for (size_t i = 0; i < fields.count; i++) {
        InputMember *member = PUSH(arena, facts->inputs, (InputMember){fields.items[i], kind_of(&fields.items[i])});
        if (member->kind != INPUT_UV) continue;
        read_uv_name(arena, member);
        if (!map_get(&tilings, member->tiling) && !hlsl_global(arena, unit, member->tiling, NULL))
            PUSH(arena, facts->tilings_to_declare, member->tiling);
        map_set(arena, &tilings, member->tiling, facts);
    }
}

typedef struct Struct {
    Str name;
    HlslFields members;
    Span span; // the pragma where the struct is a header's
} Struct;

static Struct find_struct(Arena *arena, const HlslUnit *unit, Str name, Span pragma) {
    Struct found = {name};
    if (!hlsl_struct_members(arena, unit, name, &found.members, &found.span) || found.span.source->built_in)
        found.span = pragma;
    return found;
}

static void require_member(const Struct *holder, const char *member, const char *reason, Diags *diags) {
    if (!surface_find_member(&holder->members, member))
        diag_report(diags, DIAG_SURFACE_MISSING_MEMBER, holder->span, "'%.*s' needs a member '%s'%s",
                    STR_ARG(holder->name), member, reason);
}

bool surface_read_structs(Arena *arena, const HlslUnit *unit, const SurfaceOptions *options, SurfaceFacts *facts,
                          Diags *diags) {
    static const char *const output_members[] = {"Albedo", "Normal", "Emission", "Alpha"};
    size_t errors_before = diags->error_count;
    Struct output = find_struct(arena, unit, facts->output_type, options->span);
    for (size_t i = 0; i < COUNT_OF(output_members); i++)
        require_member(&output, output_members[i], ", as every surface output does", diags);
    facts->has_occlusion = surface_find_member(&output.members, "Occlusion") != NULL;

    Struct vertex = find_struct(arena, unit, facts->vertex_type, options->span);
    require_member(&vertex, "vertex", " for the position", diags);
    require_member(&vertex, "normal", " for lighting", diags);
    facts->vertex_members = vertex.members;
    read_input(arena, unit, facts);
    return diags->error_count == errors_before;
}

static void check_uv(Arena *arena, const HlslUnit *unit, const SurfaceBlock *block, const InputMember *member,
                     Diags *diags) {
    HlslField declared;
    if (hlsl_global(arena, unit, member->tiling, &declared) && !declared.span.source->built_in) {
        diag_report(diags, DIAG_SURFACE_REDECLARED, declared.span,
                    "Unity declares '%s' itself for '%.*s', and may refuse a second declaration", member->tiling.data,
                    STR_ARG(member->field.name));
        return;
    }
    Str texture = str_slice(member->tiling, 0, member->tiling.length - strlen("_ST"));
    if (shader_find_property(block->shader, texture) || shader_find_property(block->shader, member->tiling)) return;
    Diagnostic *report =
        diag_report(diags, DIAG_SURFACE_UV_WITHOUT_TEXTURE, member->field.span,
                    "'%.*s' is zero unless a script sets its tiling: there is no texture property '%.*s'",
                    STR_ARG(member->field.name), STR_ARG(texture));
    shader_suggest_property(block->shader, texture, diags, report);
}

static void check_member(Arena *arena, const HlslUnit *unit, const SurfaceBlock *block, const SurfaceFacts *facts,
                         const Struct *vertex, const InputMember *member, Diags *diags) {
    const char *reason = str_format(arena, " for '%.*s'", STR_ARG(member->field.name)).data;
    if (member->kind == INPUT_UV) {
        require_member(vertex, member->uv_member.data, reason, diags);
        check_uv(arena, unit, block, member, diags);
    } else if (member->kind == INPUT_COLOR) {
        require_member(vertex, "color", reason, diags);
    } else if (member->kind == INPUT_CUSTOM && !facts->vertex_writes_input) {
        diag_report(diags, DIAG_SURFACE_INPUT_NOT_SET, member->field.span,
                    "nothing sets '%.*s': it is no name that Unity fills in, and no vertex function takes 'out %.*s'",
                    STR_ARG(member->field.name), STR_ARG(facts->input_type));
    }
}

static void check_internal_data(Arena *arena, const HlslUnit *unit, const SurfaceBlock *block,
                                const SurfaceFacts *facts, bool converts_normals, Diags *diags) {
    Struct input = find_struct(arena, unit, facts->input_type, block->options.span);
    bool needs_frame = converts_normals;
    for (size_t i = 0; i < facts->inputs.count; i++) {
        const InputMember *member = &facts->inputs.items[i];
        needs_frame |=
            member->is_read && (str_is(member->field.name, "worldRefl") || str_is(member->field.name, "worldNormal"));
    }
    if (needs_frame && !surface_find_member(&input.members, "internalSurfaceTtoW0"))
        diag_report(diags, DIAG_SURFACE_INTERNAL_DATA, input.span,
                    "'%.*s' needs INTERNAL_DATA among its members, since the surface function writes 'Normal' and uses "
                    "a normal or a reflection in world space",
                    STR_ARG(input.name));
}

bool surface_check_use(Arena *arena, const HlslUnit *unit, const SurfaceBlock *block, SurfaceFacts *facts,
                       bool converts_normals, Diags *diags) {
    size_t errors_before = diags->error_count;
    Struct vertex = find_struct(arena, unit, facts->vertex_type, block->options.span);
    for (size_t i = 0; i < facts->inputs.count; i++)
        if (facts->inputs.items[i].is_read)
            check_member(arena, unit, block, facts, &vertex, &facts->inputs.items[i], diags);
    if (facts->writes_normal) {
        require_member(&vertex, "tangent", ", since the surface function writes 'Normal'", diags);
        check_internal_data(arena, unit, block, facts, converts_normals, diags);
    }
    if (!(block->options.flags & SURFACE_NO_LIGHTMAP) && !surface_find_member(&vertex.members, "texcoord1"))
        diag_report(diags, DIAG_SURFACE_LIGHTMAP_UV, vertex.span,
                    "Unity cannot compile the lightmap variants, as '%.*s' has no 'texcoord1'; add it, or 'nolightmap'",
                    STR_ARG(vertex.name));
    return diags->error_count == errors_before;
}
