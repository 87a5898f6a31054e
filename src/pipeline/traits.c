// A position that is a polynomial of the vertex and the matrices, and equals projection * view * model * vertex at
// arbitrary values, equals it everywhere.
#include "pipeline/traits.h"

#include "scene/geometry.h"

typedef struct Trial {
    Mat4 model, view, projection, view_projection;
    Vec4 vertex;
} Trial;

static Trial make_trial(void) {
    Trial trial = {.vertex = {0.83f, -1.31f, 1.77f, 1}};
    trial.model = mat4_place((Vec3){0.7f, -1.9f, 2.3f}, (Vec3){23, 61, -37}, (Vec3){1.3f, 0.7f, 1.9f});
    trial.view = mat4_place((Vec3){-1.1f, 0.6f, -3.1f}, (Vec3){-41, 17, 73}, (Vec3){1, 1, -1});
    trial.projection = (Mat4){{{1.2f, 0, 0.3f, 0.1f}, {0, -1.7f, 0.2f, 0.4f}, {0, 0, 0.6f, 0.9f}, {0, 0, -1.1f, 0.5f}}};
    trial.view_projection = mat4_multiply(&trial.projection, &trial.view);
    return trial;
}

// NaN for any other uniform.
static float uniform_value(const Trial *trial, Str name, float index) {
    const Mat4 *matrix = str_is(name, "unity_ObjectToWorld")         ? &trial->model
                         : str_is(name, "unity_MatrixV")             ? &trial->view
                         : str_is(name, "glstate_matrix_projection") ? &trial->projection
                         : str_is(name, "unity_MatrixVP")            ? &trial->view_projection
                                                                     : NULL;
    float words[16];
    if (!matrix || !(index >= 0 && index < 16)) return NAN;
    memcpy(words, matrix, sizeof words);
    return words[(int)index];
}

// NaN for all that is no polynomial of the trial's values.
static float evaluate(const IrProgram *program, const IrInst *inst, const Trial *trial, const float *values) {
    Word constant = {inst->imm}, operands[3] = {0};
    if (inst->op == IR_CONST) return inst->type == IR_F32 ? constant.f : (float)constant.i;
    if (inst->type != IR_F32) return NAN;
    if (inst->op == IR_UNIFORM)
        return uniform_value(trial, program->uniforms.items[inst->imm].name, values[ir_arg(program, inst, 0)]);
    if (inst->op == IR_INPUT) {
        const IrPort *port = &program->inputs.items[inst->imm / 4];
        float vertex[] = {trial->vertex.x, trial->vertex.y, trial->vertex.z, trial->vertex.w};
        return str_is(port->semantic, "POSITION") && !port->index ? vertex[inst->imm % 4] : NAN;
    }
    if (inst->op != IR_FADD && inst->op != IR_FSUB && inst->op != IR_FMUL && inst->op != IR_FMA && inst->op != IR_FNEG)
        return NAN;
    for (unsigned i = 0; i < inst->arg_count; i++)
        operands[i].f = values[ir_arg(program, inst, i)];
    return ir_evaluate(inst->op, operands[0], operands[1], operands[2]).f;
}

static bool places_plainly(Arena *scratch, const IrProgram *program) {
    Trial trial = make_trial();
    Vec4 world = vec4_from(mat4_point(&trial.model, vec4_xyz(trial.vertex)), 1);
    float *values = NEW_ARRAY(scratch, float, program->insts.count);
    unsigned matched = 0, depth = 0;
    for (IrValue value = 0; value < program->insts.count; value++) {
        const IrInst *inst = ir_inst(program, value);
        values[value] = evaluate(program, inst, &trial, values);
        depth += ir_depth_change(inst->op);
        if (inst->op != IR_OUTPUT || program->outputs.items[inst->imm / 4].system != IR_SV_POSITION) continue;
        Vec4 row = trial.view_projection.rows[inst->imm % 4];
        float expected = vec3_dot(vec4_xyz(row), vec4_xyz(world)) + row.w;
        if (depth || !(fabsf(values[ir_arg(program, inst, 0)] - expected) < 4e-6f)) return false;
        matched |= 1u << inst->imm % 4;
    }
    return matched == 0xf;
}

static bool has_output(const IrProgram *program, IrSystemValue system) {
    for (size_t i = 0; program && i < program->outputs.count; i++)
        if (program->outputs.items[i].system == system) return true;
    return false;
}

static bool discards(const IrProgram *program) {
    for (size_t i = 0; program && i < program->insts.count; i++)
        if (program->insts.items[i].op == IR_DISCARD) return true;
    return false;
}

static bool writes_memory(const IrProgram *program) {
    for (size_t i = 0; program && i < program->buffers.count; i++)
        if (program->buffers.items[i].kind != IR_BUFFER_READ_ONLY) return true;
    return program && program->images.count;
}

Traits traits_of(Arena *scratch, const CompiledVariant *variant) {
    const IrProgram *vertex = variant->stages[IR_STAGE_VERTEX], *fragment = variant->stages[IR_STAGE_FRAGMENT];
    bool sets_depth = has_output(fragment, IR_SV_DEPTH);
    return (Traits){.is_rigid = vertex && !variant->stages[IR_STAGE_HULL] && !variant->stages[IR_STAGE_GEOMETRY] &&
                                !sets_depth && !writes_memory(vertex) && !writes_memory(fragment) &&
                                places_plainly(scratch, vertex),
                    .is_whole = !discards(fragment) && !has_output(fragment, IR_SV_COVERAGE) &&
                                !has_output(vertex, IR_SV_CLIP_DISTANCE) && !has_output(vertex, IR_SV_CULL_DISTANCE)};
}
