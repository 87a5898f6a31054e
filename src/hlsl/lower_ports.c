// Values become a stage's ports, by their semantics.
#include "hlsl/lower_ports.h"

#define STAGE(name) (1u << IR_STAGE_##name)
enum {
    MAKES_VERTICES = STAGE(VERTEX) | STAGE(HULL) | STAGE(DOMAIN) | STAGE(GEOMETRY),
    TAKES_VERTICES = STAGE(HULL) | STAGE(DOMAIN) | STAGE(GEOMETRY) | STAGE(FRAGMENT),
};

// Where a stage has no use for one, as a fragment stage for SV_VertexID, it may be passed along like any other.
static const struct SystemSemantic {
    const char *name;
    IrSystemValue system;
    unsigned read_by, written_by;
    const char *canonical; // if it is an old spelling
} system_semantics[] = {
    {"SV_POSITION", IR_SV_POSITION, TAKES_VERTICES, MAKES_VERTICES},
    {"SV_POSITION", IR_SV_NONE, STAGE(VERTEX), 0, "POSITION"},
    {"POSITION", IR_SV_POSITION, TAKES_VERTICES, MAKES_VERTICES, "SV_POSITION"},
    {"VPOS", IR_SV_POSITION, STAGE(FRAGMENT), 0, "SV_POSITION"},
    {"SV_TARGET", IR_SV_TARGET, 0, STAGE(FRAGMENT)},
    {"COLOR", IR_SV_TARGET, 0, STAGE(FRAGMENT), "SV_TARGET"},
    {"SV_DEPTH", IR_SV_DEPTH, 0, STAGE(FRAGMENT)},
    {"DEPTH", IR_SV_DEPTH, 0, STAGE(FRAGMENT), "SV_DEPTH"},
    {"SV_DEPTHGREATEREQUAL", IR_SV_DEPTH, 0, STAGE(FRAGMENT), "SV_DEPTH"},
    {"SV_DEPTHLESSEQUAL", IR_SV_DEPTH, 0, STAGE(FRAGMENT), "SV_DEPTH"},
    {"SV_ISFRONTFACE", IR_SV_FRONT_FACE, STAGE(FRAGMENT), 0},
    {"SV_ISFRONTFACE", IR_SV_NONE, 0, STAGE(GEOMETRY)},
    {"VFACE", IR_SV_FRONT_FACE, STAGE(FRAGMENT), 0, "SV_ISFRONTFACE"},
    {"SV_VERTEXID", IR_SV_VERTEX_ID, STAGE(VERTEX), 0},
    {"SV_VERTEXID", IR_SV_NONE, TAKES_VERTICES, MAKES_VERTICES},
    {"SV_INSTANCEID", IR_SV_INSTANCE_ID, STAGE(VERTEX), 0},
    {"SV_INSTANCEID", IR_SV_NONE, TAKES_VERTICES, MAKES_VERTICES},
    {"SV_PRIMITIVEID", IR_SV_PRIMITIVE_ID, TAKES_VERTICES, STAGE(GEOMETRY)},
    {"SV_CLIPDISTANCE", IR_SV_CLIP_DISTANCE, TAKES_VERTICES, MAKES_VERTICES},
    {"SV_CULLDISTANCE", IR_SV_CULL_DISTANCE, TAKES_VERTICES, MAKES_VERTICES},
    {"SV_RENDERTARGETARRAYINDEX", IR_SV_LAYER, TAKES_VERTICES, MAKES_VERTICES},
    {"SV_VIEWPORTARRAYINDEX", IR_SV_VIEWPORT, TAKES_VERTICES, MAKES_VERTICES},
    {"SV_COVERAGE", IR_SV_COVERAGE, STAGE(FRAGMENT), STAGE(FRAGMENT)},
    {"SV_SAMPLEINDEX", IR_SV_SAMPLE_INDEX, STAGE(FRAGMENT), 0},
    {"SV_STENCILREF", IR_SV_STENCIL_REFERENCE, 0, STAGE(FRAGMENT)},
    {"SV_OUTPUTCONTROLPOINTID", IR_SV_INVOCATION_ID, STAGE(HULL), 0},
    {"SV_GSINSTANCEID", IR_SV_INVOCATION_ID, STAGE(GEOMETRY), 0},
    {"SV_DOMAINLOCATION", IR_SV_DOMAIN_LOCATION, STAGE(DOMAIN), 0},
    {"SV_TESSFACTOR", IR_SV_EDGE_FACTOR, STAGE(DOMAIN), STAGE(HULL)},
    {"SV_INSIDETESSFACTOR", IR_SV_INSIDE_FACTOR, STAGE(DOMAIN), STAGE(HULL)},
    {"SV_DISPATCHTHREADID", IR_SV_THREAD_ID, STAGE(COMPUTE), 0},
    {"SV_GROUPID", IR_SV_GROUP_ID, STAGE(COMPUTE), 0},
    {"SV_GROUPTHREADID", IR_SV_GROUP_THREAD_ID, STAGE(COMPUTE), 0},
    {"SV_GROUPINDEX", IR_SV_GROUP_INDEX, STAGE(COMPUTE), 0},
};

// What a part inherits from the declarations around it.
typedef struct Binding {
    Str field;
    Span span;
    unsigned modifiers;
    Str semantic;    // in upper case; empty if there is none yet
    uint32_t *index; // the next one of that semantic
} Binding;

static Binding bind(Lowering *l, Binding outer, Str field, Span span, unsigned modifiers, const Token *semantic) {
    Binding binding = {field, span, outer.modifiers | modifiers, outer.semantic, outer.index};
    if (outer.semantic.length || !semantic) return binding;
    Str text = semantic->text;
    if (text.length > strlen("_centroid") && str_ends_with_nocase(text, "_centroid")) {
        binding.modifiers |= MODIFIER_CENTROID;
        text.length -= strlen("_centroid");
    }
    size_t end = text.length;
    while (text.data[end - 1] >= '0' && text.data[end - 1] <= '9')
        end--;
    binding.semantic = str_upper(l->arena, str_slice(text, 0, end));
    binding.index = NEW(l->scratch, uint32_t);
    for (; end < text.length; end++)
        *binding.index = MIN(*binding.index * 10 + (text.data[end] - '0'), (uint32_t)INT16_MAX);
    return binding;
}

static Binding bind_variable(Lowering *l, Binding outer, const Variable *variable) {
    return bind(l, outer, variable->name, variable->span, variable->modifiers, variable->semantic);
}

static void reject_semantic(Walk *walk, const Binding *binding, bool is_known) {
    Lowering *l = walk->l;
    Diagnostic *diagnostic =
        !is_known && str_starts_with(binding->semantic, "SV_")
            ? lower_report(l, DIAG_BAD_SEMANTIC, binding->span, "there is no system value %s", binding->semantic.data)
            : lower_report(
                  l, DIAG_BAD_SEMANTIC, binding->span, "%s is not %s of a %s program%s", binding->semantic.data,
                  walk->is_output ? "an output" : "an input", ir_stage_name(l->program->stage),
                  walk->is_output && l->program->stage == IR_STAGE_FRAGMENT ? ", whose colour is SV_Target" : "");
    Suggestion suggestion = {.word = binding->semantic};
    for (size_t i = 0; i < COUNT_OF(system_semantics) && !is_known; i++)
        suggestion_offer(&suggestion, str_from(system_semantics[i].name));
    diag_suggest(l->diags, diagnostic, &suggestion);
}

static bool classify(Walk *walk, const Binding *binding, IrPort *port) {
    IrStage stage = walk->l->program->stage;
    bool is_known = false;
    bool is_of_patch = (stage == IR_STAGE_HULL ? walk->is_output : stage == IR_STAGE_DOMAIN && !walk->is_output) &&
                       !walk->is_per_vertex;
    bool takes_any = stage == IR_STAGE_FRAGMENT
                         ? !walk->is_output
                         : stage == IR_STAGE_VERTEX || walk->is_output || walk->is_per_vertex || is_of_patch;
    if (takes_any && str_is(port->semantic, "POSITION") && (port->index || walk->has_new_position || is_of_patch))
        return true;
    for (const struct SystemSemantic *row = system_semantics; row < system_semantics + COUNT_OF(system_semantics);
         row++) {
        if (!str_is(port->semantic, row->name)) continue;
        is_known = true;
        if (!((walk->is_output ? row->written_by : row->read_by) >> stage & 1)) continue;
        port->system = row->system;
        if (row->canonical) port->semantic = str_from(row->canonical);
        return true;
    }
    if (!str_starts_with(port->semantic, "SV_") && takes_any) return true;
    reject_semantic(walk, binding, is_known);
    return false;
}

// The scalar in which the device gives or takes a system value, whatever the source declares.
static IrScalar port_scalar(IrSystemValue system, Scalar declared) {
    switch (system) {
    case IR_SV_POSITION:
    case IR_SV_DEPTH:
    case IR_SV_CLIP_DISTANCE:
    case IR_SV_CULL_DISTANCE:
    case IR_SV_DOMAIN_LOCATION:
    case IR_SV_EDGE_FACTOR:
    case IR_SV_INSIDE_FACTOR: return IR_SCALAR_FLOAT;
    case IR_SV_FRONT_FACE: return IR_SCALAR_BOOL;
    case IR_SV_NONE:
    case IR_SV_TARGET: return scalar_class(declared);
    default: return IR_SCALAR_UINT;
    }
}

static uint32_t most_components(IrSystemValue system) {
    switch (system) {
    case IR_SV_NONE:
    case IR_SV_POSITION:
    case IR_SV_TARGET:
    case IR_SV_CLIP_DISTANCE:
    case IR_SV_CULL_DISTANCE: return 4;
    case IR_SV_DOMAIN_LOCATION:
    case IR_SV_THREAD_ID:
    case IR_SV_GROUP_ID:
    case IR_SV_GROUP_THREAD_ID: return 3;
    default: return 1;
    }
}

static bool is_same_port(const IrPort *a, const IrPort *b) {
    return a->index == b->index && a->is_per_vertex == b->is_per_vertex && str_equal(a->semantic, b->semantic);
}

static IrInterpolation interpolation_of(const Binding *binding, IrScalar scalar) {
    if (scalar != IR_SCALAR_FLOAT || (binding->modifiers & MODIFIER_NOINTERPOLATION)) return IR_FLAT;
    return binding->modifiers & MODIFIER_NOPERSPECTIVE ? IR_SCREEN_LINEAR : IR_PERSPECTIVE;
}

// Two inputs may share a semantic if they are alike.
static bool can_share(const Walk *walk, const IrPort *first, const IrPort *port, bool is_taken) {
    IrStage stage = walk->l->program->stage;
    if (walk->is_output) return !is_taken;
    if ((first->scalar == IR_SCALAR_FLOAT) != (port->scalar == IR_SCALAR_FLOAT)) return false;
    if (stage != IR_STAGE_VERTEX && stage != IR_STAGE_FRAGMENT) return true;
    return port->components == first->components || port->system != IR_SV_NONE || str_is(port->semantic, "POSITION");
}

// The words are the same for an input and an output, so that a struct between two stages has one message.
static void reject_repeat(Lowering *l, const Binding *binding, const IrPort *first, bool is_vpos) {
    Diagnostic *diagnostic =
        lower_report(l, DIAG_BAD_SEMANTIC, binding->span, "'%.*s' takes %s%u, which '%s' has already%s",
                     STR_ARG(binding->field), first->semantic.data, first->index, first->origin->name.data,
                     is_vpos ? "; VPOS is SV_POSITION on Direct3D 11, so take only one of them" : "");
    diag_note(l->diags, diagnostic, first->origin->span, "that is declared here");
}

// Returns the port's number, or -1 after an error. Two inputs may share a port.
static int add_port(Walk *walk, const Binding *binding, IrPort port) {
    Lowering *l = walk->l;
    size_t count = walk->is_output ? l->program->outputs.count : l->program->inputs.count, number = 0;
    IrPort *ports = walk->is_output ? l->program->outputs.items : l->program->inputs.items;
    while (number < count && !is_same_port(&ports[number], &port))
        number++;
    if (number == LIMIT_PORTS) {
        lower_report(l, DIAG_LIMIT, binding->span, "a stage may have at most %d inputs and as many outputs",
                     LIMIT_PORTS);
        return -1;
    }
    bool is_vpos = port.system == IR_SV_POSITION && walk->has_read_vpos != str_is(binding->semantic, "VPOS");
    if (number < count && (is_vpos || !can_share(walk, &ports[number], &port, walk->is_taken[number]))) {
        reject_repeat(l, binding, &ports[number], is_vpos);
        return -1;
    }
    if (number < count)
        ports[number].components = MAX(ports[number].components, port.components);
    else if (walk->is_output)
        PUSH(l->arena, l->program->outputs, port);
    else
        PUSH(l->arena, l->program->inputs, port);
    walk->is_taken[number] = true;
    walk->has_read_vpos |= str_is(binding->semantic, "VPOS");
    return (int)number;
}

static IrValue read_port(Walk *walk, const Binding *binding, int number, uint32_t component, Scalar declared) {
    Lowering *l = walk->l;
    const IrPort *port = &l->program->inputs.items[number];
    IrValue word = port->system == IR_SV_INVOCATION_ID && walk->invocation
                       ? walk->invocation
                       : ir_input(l->builder, number, component, port->is_per_vertex ? walk->vertex : 0);
    if (port->scalar == IR_SCALAR_FLOAT) return word_convert(l, word, SCALAR_FLOAT, declared);
    if (port->scalar != IR_SCALAR_BOOL) return word_convert(l, word, SCALAR_UINT, declared);
    word = word_convert(l, word, SCALAR_UINT, SCALAR_BOOL);
    if (declared == SCALAR_BOOL || !str_is(binding->semantic, "VFACE"))
        return word_convert(l, word, SCALAR_BOOL, declared);
    return word_convert(l, op3(l, IR_SELECT, word, real(l, 1), real(l, -1)), SCALAR_FLOAT, declared);
}

static IrValue word_for_port(Lowering *l, const IrPort *port, IrValue word, Scalar scalar) {
    word = word_convert(l, word, scalar, port->scalar == IR_SCALAR_FLOAT ? SCALAR_FLOAT : SCALAR_UINT);
    // A target sees how FXC holds `true`: with all bits set.
    return scalar == SCALAR_BOOL && port->system == IR_SV_TARGET ? op2(l, IR_ISUB, integer(l, 0), word) : word;
}

static void require_whole_position(Lowering *l, const Binding *binding, const IrValue *words, uint32_t count) {
    char missing[5] = {0};
    for (uint32_t i = 0; i < count; i++)
        if (!words[i]) missing[strlen(missing)] = "xyzw"[i];
    if (*missing && !l->has_failed)
        lower_report(l, DIAG_POSITION_NOT_WRITTEN, binding->span,
                     "a vertex program must write all of its position, but '%.*s' lacks .%s", STR_ARG(binding->field),
                     missing);
}

// One port: `count` words that lie `stride` apart.
static void walk_port(Walk *walk, const Binding *binding, Scalar scalar, IrValue *words, uint32_t stride,
                      uint32_t count) {
    Lowering *l = walk->l;
    IrPort port = {.semantic = binding->semantic, .index = (*binding->index)++, .components = count};
    if (!classify(walk, binding, &port)) return;
    port.scalar = port_scalar(port.system, scalar);
    port.interpolation = interpolation_of(binding, port.scalar);
    port.is_centroid = binding->modifiers & MODIFIER_CENTROID;
    port.is_per_sample = binding->modifiers & MODIFIER_SAMPLE;
    port.is_per_vertex = walk->is_per_vertex && port.system != IR_SV_PRIMITIVE_ID && port.system != IR_SV_INVOCATION_ID;
    port.components = MIN(count, most_components(port.system));
    port.origin = lower_new_origin(l, binding->span, binding->field);
    if (walk->is_output && port.system == IR_SV_POSITION && count != 4 && str_is(binding->semantic, "SV_POSITION"))
        lower_report(l, DIAG_BAD_SEMANTIC, binding->span, "the position '%.*s' must have four components",
                     STR_ARG(binding->field));
    if (port.system == IR_SV_POSITION && l->program->stage == IR_STAGE_VERTEX && stride == 1)
        require_whole_position(l, binding, words, count);
    if (port.system == IR_SV_TARGET && port.index >= MOST_TARGETS)
        lower_report(l, DIAG_BAD_SEMANTIC, binding->span, "the last target is SV_Target%d", MOST_TARGETS - 1);

    int number = add_port(walk, binding, port);
    ir_set_origin(l->builder, port.origin);
    for (uint32_t i = 0; i < count && number >= 0; i++) {
        IrValue *word = &words[i * stride];
        if (!walk->is_output)
            *word = read_port(walk, binding, number, MIN(i, port.components - 1), scalar);
        else if (*word && i < port.components)
            ir_output(l->builder, number, i, word_for_port(l, &port, *word, scalar));
    }
}

static void warn_if_unwritten(Lowering *l, const Binding *binding, Value value) {
    const Source *source = binding->span.source;
    if (l->has_failed || !source || source->built_in || source->origin.source) return;
    for (uint32_t i = 0; i < value.type->words; i++)
        if (value.words[i]) return;
    lower_report(l, DIAG_OUTPUT_NOT_WRITTEN, binding->span, "the output '%.*s' is never written",
                 STR_ARG(binding->field));
}

static void walk_value(Walk *walk, const Binding *binding, Value value) {
    Lowering *l = walk->l;
    const Type *type = value.type;
    if (!type->words) return;
    if (type->kind == TYPE_STRUCT) {
        for (size_t i = 0; i < type->structure->members.count && lower_descend(l); i++, l->depth--) {
            const Variable *member = type->structure->members.items[i];
            Binding inner = bind_variable(l, *binding, member);
            walk_value(walk, &inner, (Value){member->type, value.words + member->offset});
        }
    } else if (type->kind == TYPE_ARRAY) {
        for (uint32_t i = 0; i < type->length && lower_descend(l); i++, l->depth--)
            walk_value(walk, binding, (Value){type->element, value.words + i * type->element->words});
    } else if (type->kind == TYPE_OBJECT) {
        if (walk->is_output)
            lower_report(l, DIAG_BAD_ENTRY, binding->span, "a '%s' cannot pass between stages", type->object->name);
    } else if (!binding->semantic.length) {
        bool is_color = walk->is_output && l->program->stage == IR_STAGE_FRAGMENT;
        lower_report(l, DIAG_BAD_SEMANTIC, binding->span, "'%.*s' needs a semantic, such as ': %s'",
                     STR_ARG(binding->field), is_color ? "SV_Target" : "TEXCOORD0");
    } else if (type->kind == TYPE_MATRIX && !type->is_row_major) {
        for (uint32_t column = 0; column < type->columns; column++)
            walk_port(walk, binding, type->scalar, value.words + column, type->columns, type->rows);
    } else {
        for (uint32_t row = 0; row < type->rows; row++)
            walk_port(walk, binding, type->scalar, value.words + row * type->columns, 1, type->columns);
    }
    if (walk->checks_writes && type_is_numeric(type)) warn_if_unwritten(l, binding, value);
}

bool has_new_position(Lowering *l, const Type *type, const Token *semantic) {
    if (semantic) return str_starts_with_nocase(semantic->text, "SV_POSITION");
    type = type_innermost(type);
    if (type->kind != TYPE_STRUCT || !type->words) return false;
    bool has_one = false;
    for (size_t i = 0; i < type->structure->members.count && !has_one && lower_descend(l); i++, l->depth--) {
        const Variable *member = type->structure->members.items[i];
        has_one = has_new_position(l, member->type, member->semantic);
    }
    return has_one;
}

void walk_variable(Walk *walk, const Variable *variable, Value value) {
    Binding binding = bind_variable(walk->l, (Binding){0}, variable);
    walk_value(walk, &binding, value);
}

static bool names_its_fields(const Type *type) {
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->structure->members.count; i++)
        if (!type->structure->members.items[i]->semantic) return false;
    return type->kind == TYPE_STRUCT;
}

void walk_result(Walk *walk, const Function *function, Value value) {
    // FXC renames the fields of a struct that is returned ': POSITION', but Direct3D then links the stages by their
    // order, so each field still reaches its namesake.
    const Token *semantic = function->semantic;
    if (semantic && str_is_nocase(semantic->text, "POSITION") && names_its_fields(value.type)) semantic = NULL;
    Binding binding = bind(walk->l, (Binding){0}, function->name, function->span, function->modifiers, semantic);
    walk_value(walk, &binding, value);
}
