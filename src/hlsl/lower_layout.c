// How a stage is to be run, from its entry point's attributes and parameters.
#include "hlsl/lower.h"

// Direct3D's.
enum { MOST_EMITTED_VERTICES = 1024, MOST_GEOMETRY_INSTANCES = 32 };

// NULL after an error.
static const Expr *required_argument(Lowering *l, const Function *function, const char *name, size_t index) {
    const Attribute *attribute = attribute_named(&function->attributes, name);
    if (!attribute)
        lower_report(l, DIAG_BAD_ENTRY, function->span, "as a %s program, '%.*s' needs the attribute [%s(...)]",
                     ir_stage_name(l->program->stage), STR_ARG(function->name), name);
    else if (index >= attribute->arguments.count)
        lower_report(l, DIAG_BAD_ENTRY, attribute->name->span, "[%s] lacks an argument", name);
    else if (attribute->arguments.items[index]->type->kind != TYPE_POISON)
        return attribute->arguments.items[index];
    return NULL;
}

static uint32_t number_argument(Lowering *l, const Function *function, const char *name, size_t index, int least,
                                int most) {
    const Expr *argument = required_argument(l, function, name, index);
    if (!argument) return least;
    Evaluation evaluation = type_is_numeric(argument->type) ? lower_evaluate(l, argument) : (Evaluation){0};
    if (evaluation.is_constant) {
        Word word = evaluation.word;
        if (scalar_is_float(argument->type->scalar)) word = ir_evaluate(IR_F_TO_S, word, word, word);
        if (word.i >= least && word.i <= most) return word.u;
    }
    lower_report(l, DIAG_BAD_ENTRY, argument->span, "[%s] takes a constant from %d to %d here", name, least, most);
    return least;
}

// The number of the word that the attribute gives, among `words`, which end in NULL.
static unsigned word_argument(Lowering *l, const Function *function, const char *name, const char *const *words) {
    const Expr *argument = required_argument(l, function, name, 0);
    if (!argument) return 0;
    Text choices = {.arena = l->scratch};
    for (unsigned i = 0; words[i]; i++) {
        if (argument->kind == EXPR_STRING && str_is_nocase(argument->text, words[i])) return i;
        text_printf(&choices, "%s\"%s\"", !i ? "" : words[i + 1] ? ", " : " or ", words[i]);
    }
    lower_report(l, DIAG_BAD_ENTRY, argument->span, "[%s] takes %s", name, text_str(&choices).data);
    return 0;
}

static const struct {
    Modifier modifier;
    uint32_t vertices;
} input_primitives[] = {{MODIFIER_POINT, 1},
                        {MODIFIER_LINE, 2},
                        {MODIFIER_TRIANGLE, 3},
                        {MODIFIER_LINE_ADJACENCY, 4},
                        {MODIFIER_TRIANGLE_ADJACENCY, 6}};

static uint32_t primitive_vertices(const Variable *parameter) {
    for (size_t i = 0; i < COUNT_OF(input_primitives); i++)
        if (parameter->modifiers & input_primitives[i].modifier) return input_primitives[i].vertices;
    return 0;
}

bool parameter_holds_vertices(IrStage stage, const Variable *parameter) {
    if (stage == IR_STAGE_GEOMETRY && parameter->type->kind == TYPE_ARRAY && primitive_vertices(parameter)) return true;
    return parameter->type->patch && stage >= IR_STAGE_HULL && stage <= IR_STAGE_GEOMETRY;
}

static void count_input_vertices(Lowering *l, const Function *function) {
    IrStage stage = l->program->stage;
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        if (!parameter_holds_vertices(stage, parameter) ||
            (stage == IR_STAGE_HULL && parameter->type->patch == PATCH_OUTPUT))
            continue;
        uint32_t wanted =
            primitive_vertices(parameter) ? primitive_vertices(parameter) : l->program->layout.input_vertices;
        if (wanted && wanted != parameter->type->length)
            lower_report(l, DIAG_BAD_ENTRY, parameter->span, "'%.*s' must hold the primitive's %u vertices, not %u",
                         STR_ARG(parameter->name), wanted, parameter->type->length);
        l->program->layout.input_vertices = parameter->type->length;
    }
}

static void require_void(Lowering *l, const Function *function) {
    if (function->result->kind > TYPE_VOID)
        lower_report(l, DIAG_BAD_ENTRY, function->span, "as a %s program, '%.*s' must be void",
                     ir_stage_name(l->program->stage), STR_ARG(function->name));
}

static void lay_out_geometry(Lowering *l, const Function *function, IrLayout *layout) {
    layout->output_vertices = number_argument(l, function, "maxvertexcount", 0, 1, MOST_EMITTED_VERTICES);
    layout->instances = attribute_named(&function->attributes, "instance")
                            ? number_argument(l, function, "instance", 0, 1, MOST_GEOMETRY_INSTANCES)
                            : 1;
    require_void(l, function);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        if (!type_is_object(parameter->type, OBJECT_STREAM)) continue;
        if (!(parameter->modifiers & MODIFIER_IN) || !(parameter->modifiers & MODIFIER_OUT))
            lower_report(l, DIAG_BAD_ENTRY, parameter->span, "the stream '%.*s' must be 'inout'",
                         STR_ARG(parameter->name));
        if (l->stream)
            lower_report(l, DIAG_UNSUPPORTED, parameter->span, "Penumbra cannot compile a second stream yet");
        l->stream = parameter;
        layout->output = IR_POINTS + parameter->type->object->axes - 1;
    }
    if (!l->unit->has_errors && !layout->input_vertices)
        lower_report(l, DIAG_BAD_ENTRY, function->span,
                     "a geometry program needs a parameter such as 'triangle T vertices[3]'");
}

static IrDomain domain_argument(Lowering *l, const Function *function) {
    return word_argument(l, function, "domain", (const char *[]){"tri", "quad", "isoline", NULL});
}

static Function *lay_out_hull(Lowering *l, const Function *function, IrLayout *layout) {
    layout->domain = domain_argument(l, function);
    // The hardware treats "pow2" as "integer".
    layout->spacing = word_argument(l, function, "partitioning",
                                    (const char *[]){"integer", "fractional_even", "fractional_odd", "pow2", NULL}) %
                      3;
    layout->output = word_argument(l, function, "outputtopology",
                                   (const char *[]){"point", "line", "triangle_cw", "triangle_ccw", NULL});
    if (!l->has_failed && !l->unit->has_errors && layout->output != IR_POINTS &&
        (layout->output == IR_LINES) != (layout->domain == IR_DOMAIN_ISOLINE))
        lower_report(l, DIAG_BAD_ENTRY, attribute_named(&function->attributes, "outputtopology")->name->span,
                     "an \"isoline\" domain makes lines or points, and the others make triangles or points");
    layout->output_vertices = number_argument(l, function, "outputcontrolpoints", 0, 0, MOST_CONTROL_POINTS);
    const Expr *name = required_argument(l, function, "patchconstantfunc", 0);
    if (name && name->kind != EXPR_STRING)
        lower_report(l, DIAG_BAD_ENTRY, name->span, "[patchconstantfunc] takes a function's name in quotes");
    Function *patch_function =
        name && name->kind == EXPR_STRING ? lower_find_function(l, name->text, name->span) : NULL;
    if (patch_function) count_input_vertices(l, patch_function);
    return patch_function;
}

static void lay_out_compute(Lowering *l, const Function *function, uint32_t size[3]) {
    enum { MOST_THREADS = 1024, MOST_DEPTH = 64 };
    for (size_t i = 0; i < 3; i++)
        size[i] = number_argument(l, function, "numthreads", i, 1, i == 2 ? MOST_DEPTH : MOST_THREADS);
    if (size[0] * size[1] * size[2] > MOST_THREADS)
        lower_report(l, DIAG_BAD_ENTRY, attribute_named(&function->attributes, "numthreads")->name->span,
                     "a group may have at most %d threads", MOST_THREADS);
    require_void(l, function);
}

Function *lower_layout(Lowering *l, const Function *function) {
    IrLayout *layout = &l->program->layout;
    count_input_vertices(l, function);
    switch (l->program->stage) {
    case IR_STAGE_HULL: return lay_out_hull(l, function, layout);
    case IR_STAGE_DOMAIN: layout->domain = domain_argument(l, function); break;
    case IR_STAGE_GEOMETRY: lay_out_geometry(l, function, layout); break;
    case IR_STAGE_FRAGMENT:
        layout->tests_depth_first = attribute_named(&function->attributes, "earlydepthstencil");
        break;
    case IR_STAGE_COMPUTE: lay_out_compute(l, function, layout->group_size); break;
    default: break;
    }
    return NULL;
}
