// One shader stage as a flat list of scalar instructions, with every call inlined.
//
// An instruction's number names its value, which is set once and is visible until the end of the `if` arm or loop
// that holds it. Only variables carry values out of those. Constants are visible everywhere.
#pragma once

#include "base/source.h"

typedef uint32_t IrValue; // 0 is "none"

typedef union Word {
    uint32_t u; // a bool is 0 or 1
    int32_t i;
    float f;
} Word;

typedef enum IrType {
    IR_VOID,
    IR_BOOL,
    IR_I32, // signed or not, as each operation says
    IR_F32,
    IR_TEXEL,    // four words, for EXTRACT
    IR_VARIABLE, // for LOAD and STORE
    IR_ANY,      // in the table of operations only
} IrType;

typedef enum IrOp {
    IR_NOP,
    IR_CONST, // imm: the word

    IR_VAR,   // imm: the number of words, all zero each time this runs
    IR_LOAD,  // (variable, index); zero when out of range. A word is loaded as the type that it was stored as
    IR_STORE, // (variable, index, value); nothing when out of range

    IR_UNIFORM, // imm: which uniform; (word index); zero when out of range. I32 or F32
    IR_INPUT,   // imm: 4 * which input + component; (vertex of the primitive, or none). I32 or F32
    IR_OUTPUT,  // imm: 4 * which output + component; (value). I32 or F32. What is never written is zero

    IR_TEXTURE, // imm: which access; IR_TEXTURE_ARG_COUNT arguments, none where they do not apply
    IR_EXTRACT, // imm: component; (texel). I32 or F32
    IR_DDX,     // (value); imm: 1 for fine, 0 for one value a quad
    IR_DDY,
    IR_DISCARD, // (condition). The invocation runs on, for its neighbours' derivatives

    // Geometry stage. Outputs are written before each vertex, and are not kept for the next.
    IR_EMIT_VERTEX,
    IR_END_PRIMITIVE,

    // imm: which buffer. Words are I32. Out of range, a load gives zero and a store does nothing. Here and for images,
    // an invocation that was discarded writes nothing.
    IR_BUFFER_LOAD,   // (word index)
    IR_BUFFER_STORE,  // (word index, value)
    IR_BUFFER_ATOMIC, // (word index, value, comparand or none, the constant IrAtomic); gives the word from before
    IR_BUFFER_SIZE,   // in words

    // imm: which image. Coordinates are I32: x, y, and z or the layer; those that it lacks are zero.
    IR_IMAGE_LOAD,   // (x, y, z); a texel
    IR_IMAGE_STORE,  // (x, y, z, four words of the image's scalar)
    IR_IMAGE_ATOMIC, // (x, y, z, then as for a buffer), on the first component
    IR_IMAGE_SIZE,   // a texel of I32: width, height, and depth or layers

    IR_BARRIER, // imm: IrBarrier bits

    // imm: 2 * IrDoubleOp, plus 1 for the high half of a double; (the low and high I32 halves of three doubles)
    IR_DOUBLE,

    IR_IF, // (condition)
    IR_ELSE,
    IR_END_IF,
    IR_LOOP,  // repeats until a BREAK. imm: IrLoopHint
    IR_BREAK, // (condition); leaves the innermost loop
    IR_END_LOOP,

#define OP(name, result, operands, traits, value) IR_##name,
#include "ir/ops.def"
#undef OP
    IR_OP_COUNT,
    IR_FIRST_PURE_OP = IR_END_LOOP + 1,
} IrOp;

typedef enum IrLoopHint { IR_LOOP_PLAIN, IR_LOOP_UNROLL, IR_LOOP_KEEP } IrLoopHint;

// Those that give a double give one half of it, as an I32. Operands that one does not take are still there.
typedef enum IrDoubleOp {
    IR_DOUBLE_ADD,
    IR_DOUBLE_MULTIPLY,
    IR_DOUBLE_DIVIDE,
    IR_DOUBLE_FMA,
    IR_DOUBLE_WIDEN,  // of the float whose bits are the first argument
    IR_DOUBLE_NARROW, // F32
    IR_DOUBLE_LESS,   // BOOL, as is the next
    IR_DOUBLE_LESS_EQUAL,
    IR_DOUBLE_OP_COUNT,
} IrDoubleOp;

enum { IR_DOUBLE_ARG_COUNT = 6 };

static inline IrType ir_double_type(IrDoubleOp op) {
    return op < IR_DOUBLE_NARROW ? IR_I32 : op == IR_DOUBLE_NARROW ? IR_F32 : IR_BOOL;
}

typedef enum IrAtomic {
    IR_ATOMIC_ADD,
    IR_ATOMIC_AND,
    IR_ATOMIC_OR,
    IR_ATOMIC_XOR,
    IR_ATOMIC_SMIN,
    IR_ATOMIC_UMIN,
    IR_ATOMIC_SMAX,
    IR_ATOMIC_UMAX,
    IR_ATOMIC_EXCHANGE,
    IR_ATOMIC_COMPARE_EXCHANGE,
    IR_ATOMIC_COUNT,
} IrAtomic;

typedef enum IrBarrier {
    IR_BARRIER_SHARED = 1 << 0, // orders the accesses to shared buffers
    IR_BARRIER_DEVICE = 1 << 1, // and to the other buffers and images
    IR_BARRIER_WAIT = 1 << 2,   // for the whole group
} IrBarrier;

// What an instruction was written as. Many share one.
typedef struct IrOrigin {
    Span span; // has no trail
    Str name;  // of a variable, or of the first one that a result went into
} IrOrigin;

static inline Span ir_origin_span(const IrOrigin *origin) {
    return origin ? origin->span : (Span){0};
}

typedef struct IrInst {
    uint8_t op, type, arg_count;
    uint32_t imm;
    uint32_t first_arg; // in the program's `args`
    const IrOrigin *origin;
} IrInst;

typedef enum IrStage {
    IR_STAGE_VERTEX,
    IR_STAGE_HULL,
    IR_STAGE_DOMAIN,
    IR_STAGE_GEOMETRY,
    IR_STAGE_FRAGMENT,
    IR_STAGE_COMPUTE,
    IR_STAGE_COUNT,
} IrStage;

// As the source declared it.
typedef enum IrScalar { IR_SCALAR_FLOAT, IR_SCALAR_INT, IR_SCALAR_UINT, IR_SCALAR_BOOL } IrScalar;

// Words are packed tightly, element after element and row after row. Integers and bools are read as I32.
typedef struct IrUniform {
    Str name; // a struct's members are uniforms of their own, named "outer.member"
    IrScalar scalar;
    uint32_t rows, columns; // a vector is one row
    uint32_t elements;      // 1 where it is no array
    uint32_t offset;        // of its first word in the stage's block
    const IrOrigin *origin;
} IrUniform;

typedef enum IrSystemValue {
    IR_SV_NONE, // matched by semantic and index: with the mesh, or with the stage before
    IR_SV_POSITION,
    IR_SV_TARGET,
    IR_SV_DEPTH,
    IR_SV_FRONT_FACE, // I32, 1 or 0
    IR_SV_VERTEX_ID,
    IR_SV_INSTANCE_ID,
    IR_SV_PRIMITIVE_ID,
    IR_SV_CLIP_DISTANCE, // each component is one; ports count on by their index
    IR_SV_CULL_DISTANCE,
    IR_SV_LAYER,
    IR_SV_VIEWPORT,
    IR_SV_COVERAGE,
    IR_SV_SAMPLE_INDEX,
    IR_SV_STENCIL_REFERENCE,
    IR_SV_INVOCATION_ID, // a hull stage's control point, or a geometry stage's instance
    IR_SV_DOMAIN_LOCATION,
    IR_SV_EDGE_FACTOR, // one port for each, by its index
    IR_SV_INSIDE_FACTOR,
    IR_SV_THREAD_ID, // in the whole dispatch
    IR_SV_GROUP_ID,
    IR_SV_GROUP_THREAD_ID,
    IR_SV_GROUP_INDEX,
} IrSystemValue;

typedef enum IrInterpolation { IR_PERSPECTIVE, IR_SCREEN_LINEAR, IR_FLAT } IrInterpolation;

// An input or output of up to four components. Matrices and arrays take one for each column or element.
typedef struct IrPort {
    Str semantic; // in upper case, without its index
    uint32_t index;
    IrSystemValue system;
    IrScalar scalar;
    uint32_t components;
    IrInterpolation interpolation;
    const IrOrigin *origin;
    bool is_centroid, is_per_sample;
    // In hull, domain and geometry stages, an input that is read with a vertex number, or a hull stage's output for
    // its own control point. Their other ports, but a geometry stage's outputs, belong to the whole primitive.
    bool is_per_vertex;
} IrPort;

typedef enum IrDimension { IR_TEXTURE_2D, IR_TEXTURE_3D, IR_TEXTURE_CUBE } IrDimension;

typedef struct IrTexture {
    Str name;
    IrDimension dimension; // a 1D texture is 2D with y = 0
    bool is_array;
    const IrOrigin *origin;
    IrScalar scalar;
    bool is_multisampled; // IR_FETCH takes a sample's number for its LEVEL, and IR_SIZE counts samples for levels
} IrTexture;

typedef enum IrBufferKind {
    IR_BUFFER_READ_ONLY,
    IR_BUFFER_WRITABLE,
    IR_BUFFER_COUNTER, // the one hidden word of the writable buffer of the same name
    IR_BUFFER_SHARED,  // by a compute group; not bound, and not cleared
} IrBufferKind;

// An array of words.
typedef struct IrBuffer {
    Str name;
    IrBufferKind kind;
    uint32_t words; // of one element, or of the whole if it is shared
    const IrOrigin *origin;
} IrBuffer;

typedef enum IrAccessKind {
    IR_SAMPLE,      // level of detail from neighbouring pixels; LEVEL, if given, is a bias
    IR_SAMPLE_LOD,  // at LEVEL
    IR_SAMPLE_GRAD, // level of detail from DDX and DDY
    IR_GATHER,      // one component of the four texels that bilinear filtering would read
    IR_FETCH,       // one texel: coordinates, LAYER and LEVEL are I32; zero when out of range
    IR_SIZE,        // I32 width, height, depth or layers, and number of levels, at the I32 LEVEL
    IR_QUERY_LOD,   // the level that IR_SAMPLE would read, clamped and not
} IrAccessKind;

// One way of reading one texture.
typedef struct IrAccess {
    IrAccessKind kind;
    uint32_t texture;
    Str sampler;        // a SamplerState's name; empty where the texture brings its own, as a sampler2D does
    uint32_t component; // for IR_GATHER
} IrAccess;

typedef enum IrTextureArg {
    IR_ARG_X,
    IR_ARG_Y,
    IR_ARG_Z,
    IR_ARG_LAYER,
    IR_ARG_LEVEL,
    IR_ARG_COMPARE, // if given, each texel becomes 1 where its first component passes the sampler's test
    IR_ARG_DDX,     // x, y, z
    IR_ARG_DDY = IR_ARG_DDX + 3,
    IR_ARG_OFFSET = IR_ARG_DDY + 3, // I32 x, y, z, in texels
    IR_TEXTURE_ARG_COUNT = IR_ARG_OFFSET + 3,
} IrTextureArg;

enum { IR_MOST_ARGS = IR_TEXTURE_ARG_COUNT };

typedef enum IrPrimitive { IR_POINTS, IR_LINES, IR_TRIANGLES, IR_TRIANGLES_COUNTER_CLOCKWISE } IrPrimitive;
typedef enum IrDomain { IR_DOMAIN_TRIANGLE, IR_DOMAIN_QUAD, IR_DOMAIN_ISOLINE } IrDomain;
typedef enum IrSpacing { IR_SPACING_INTEGER, IR_SPACING_FRACTIONAL_EVEN, IR_SPACING_FRACTIONAL_ODD } IrSpacing;

// How a stage is run. A hull stage runs once for each control point that it makes, and each run stands alone; the
// first also writes the outputs of the whole patch.
typedef struct IrLayout {
    uint32_t input_vertices;  // of a patch; for a geometry stage 1, 2 or 3, or 4 or 6 with adjacency
    uint32_t output_vertices; // a hull stage's control points, or the most that a geometry stage emits
    uint32_t instances;       // of a geometry stage
    IrPrimitive output;       // of the tessellator, by the hull stage; or of a geometry stage's strips
    IrDomain domain;          // hull and domain
    IrSpacing spacing;        // hull
    uint32_t group_size[3];   // compute
    bool tests_depth_first;   // fragment
} IrLayout;

typedef struct IrMark IrMark;

typedef struct IrProgram {
    Arena *arena;
    IrStage stage;
    LIST(IrInst) insts; // the first is a NOP
    LIST(IrValue) args;
    uint32_t depth; // of the most deeply nested `if` or loop; passes take up to LIMIT_IR_DEPTH
    LIST(IrUniform) uniforms;
    uint32_t uniform_words;
    LIST(IrPort) inputs, outputs;
    LIST(IrTexture) textures;
    LIST(IrAccess) accesses;
    LIST(IrBuffer) buffers;
    LIST(IrTexture) images; // textures that can be written
    IrLayout layout;
    uint32_t unread_uniforms, unread_textures, unread_buffers; // the last of each, which ir_share_tables added
    LIST(IrMark) marks;                                        // see marks.h
} IrProgram;

static inline const IrInst *ir_inst(const IrProgram *program, IrValue value) {
    return &program->insts.items[value];
}

static inline IrValue ir_arg(const IrProgram *program, const IrInst *inst, unsigned which) {
    return program->args.items[inst->first_arg + which];
}

static inline uint32_t ir_uniform_words(const IrUniform *uniform) {
    return uniform->rows * uniform->columns * uniform->elements;
}

static inline bool ir_uses_buffer(IrOp op) {
    return op >= IR_BUFFER_LOAD && op <= IR_BUFFER_SIZE;
}

static inline bool ir_uses_image(IrOp op) {
    return op >= IR_IMAGE_LOAD && op <= IR_IMAGE_SIZE;
}

static inline bool ir_is_control(IrOp op) {
    return op >= IR_IF && op <= IR_END_LOOP;
}

// 1 if it opens an `if` or a loop, and -1 if it closes one.
static inline int ir_depth_change(IrOp op) {
    return (op == IR_IF || op == IR_LOOP) - (op == IR_END_IF || op == IR_END_LOOP);
}

// Whether it is a row of ops.def.
static inline bool ir_is_pure(IrOp op) {
    return op >= IR_FIRST_PURE_OP;
}

// Whether it matters even if nothing reads a value or a variable afterwards.
bool ir_has_effect(IrOp op);
// Whether its value depends on nothing but its arguments and `imm`, so that one can stand for another.
bool ir_is_repeatable(IrOp op);

typedef struct IrOpInfo {
    const char *name;
    IrType result, operands[3];
    enum { IR_PLAIN, IR_COMMUTES, IR_FORMULA } traits; // COMMUTES speaks of the first two operands
} IrOpInfo;

// Operations that are not pure have only a name.
const IrOpInfo *ir_op_info(IrOp op);

static inline unsigned ir_operand_count(IrOp op) {
    const IrType *operands = ir_op_info(op)->operands;
    return operands[2] != IR_VOID ? 3 : operands[1] != IR_VOID ? 2 : 1;
}

Word ir_evaluate(IrOp op, Word a, Word b, Word c);
Word ir_evaluate_double(uint32_t imm, const Word args[IR_DOUBLE_ARG_COUNT]);

bool ir_has_op(const IrProgram *program, IrOp op);
// For each IF its ELSE, or its END_IF if it has none; for each ELSE its END_IF; for each LOOP its END_LOOP.
IrValue *ir_find_ends(Arena *arena, const IrProgram *program);
// True only if it is sure that all loops together take at most so many turns. Its time grows with that number.
bool ir_loops_end_within(Arena *scratch, const IrProgram *program, uint32_t most_turns);

// In lower case, as HLSL and its messages have them.
const char *ir_stage_name(IrStage stage);
const char *ir_scalar_name(IrScalar scalar);
void ir_print(Text *out, const IrProgram *program);
// Returns NULL, or the printed program with what is wrong marked in it.
const char *ir_validate(Arena *arena, const IrProgram *program);

// A new program with the same results, bit for bit. Uniforms and resources that it does not use are gone,
// and the others are numbered anew; inputs and outputs keep their numbers. It shares names and origins with `program`.
IrProgram *ir_optimize(Arena *arena, const IrProgram *program);
// Likewise, but it only drops what is unused. `wanted`, unless NULL, has for each output a bit for each component;
// the others go unwritten, and nothing is numbered anew, so that the same bindings serve.
IrProgram *ir_prune(Arena *arena, const IrProgram *program, const uint8_t *wanted);
