// From the checked tree to scalar IR. Every call is inlined and every value is split into its words.
//
// Each source variable becomes an IR variable, but what was last stored in it is also remembered while that is
// certain. So constants and the identity of textures pass through parameters, and words that were never written can
// be told from those that were.
#pragma once

#include "hlsl/tree.h"
#include "ir/builder.h"

// A word is 0 where it was copied from something never written; lower_value has none of those.
typedef struct Value {
    const Type *type;
    IrValue *words;
} Value;

// A uniform, or a member of one. Arrays are seen through: the members of an array of structs are arrays.
typedef struct UniformPart UniformPart;

typedef struct Storage {
    IrValue variable;    // none for a uniform, or for a temporary that has not been indexed yet
    IrValue high_halves; // a second variable, if the type has doubles
    IrValue *known;      // for each word: its value, 0 if never written, or UNKNOWN_WORD. NULL if nothing is known
    const Type *type;
    UniformPart *uniform;
    uint32_t buffer;     // from 1, of groupshared memory
    IrValue has_started; // a variable that says whether a late static has its value
    unsigned region_depth, loop_depth;
    bool is_rewritten;
} Storage;

#define UNKNOWN_WORD UINT32_MAX

typedef enum PlaceKind { PLACE_VARIABLE, PLACE_UNIFORM, PLACE_BUFFER, PLACE_IMAGE } PlaceKind;

// Words that can be read, and perhaps written.
typedef struct Place {
    PlaceKind kind;
    const Type *type;
    Storage *storage;
    UniformPart *uniform;
    IrValue element;   // of a uniform's arrays, all counted as one; none for 0
    uint32_t resource; // the number of a buffer or image
    IrValue coordinates[3];
    const Type *texel_type;
    uint32_t offset;
    IrValue dynamic_offset; // added to `offset`; none for 0
    bool has_picks;
    uint8_t picks[16]; // where each component lies, from the offset
} Place;

// A texture, sampler or buffer. Its handle is its number in the list, from 1.
typedef struct Resource {
    Str name;
    const Type *type;
    const IrOrigin *origin;
    uint32_t number;  // in the program's list of its kind, from 1; 0 until it is used
    uint32_t counter; // likewise, of its hidden counter
} Resource;

// An operation that needs a pixel's neighbours, in another stage. It is a fault only if its result is used.
typedef struct Misplaced {
    const IrOrigin *origin;
    Span span;
    const char *name;
} Misplaced;

// Where jumps go, in the function being inlined.
typedef struct Frame {
    Storage *result;
    IrLabel on_return, on_break, on_continue;
    const Stmt *idle_break; // one that ends a case, and so needs no jump
} Frame;

typedef struct Lowering {
    Arena *arena, *scratch;
    Diags *diags; // NULL when a constant is being evaluated
    HlslUnit *unit;
    IrBuilder *builder;
    IrProgram *program;

    Map storages; // by a variable's id
    LIST(Resource) resources;
    LIST(Misplaced) misplaced;
    Map open_loops;        // by their origins: those that FXC may have to unroll, and that no constant plainly ends
    size_t neighbour_uses; // operations so far that need a pixel's neighbours
    uint32_t sample_count_uniform; // its number, from 1, once it is read
    Frame frame;
    unsigned region_depth, loop_depth; // how many IR constructs are open, and how many of them are loops
    const Variable *stream;            // of a geometry stage
    bool has_jumped;                   // the rest of this region cannot run

    const IrOrigin *origin;
    Span span;      // of what is being lowered
    Span call_site; // the innermost call that the user wrote
    unsigned depth; // of recursion
    size_t work;    // nodes visited and words copied, which inlining can multiply without emitting any instruction
    bool has_failed, is_exhausted;
    bool leaves_marks;
    uint32_t mark_depth;
    bool is_precise; // the value goes into a `precise` variable, so its arithmetic is done as written
} Lowering;

static inline IrValue op1(Lowering *l, IrOp op, IrValue a) {
    return ir_op1(l->builder, op, a);
}

static inline IrValue op2(Lowering *l, IrOp op, IrValue a, IrValue b) {
    return ir_op2(l->builder, op, a, b);
}

static inline IrValue op3(Lowering *l, IrOp op, IrValue a, IrValue b, IrValue c) {
    return ir_op3(l->builder, op, a, b, c);
}

static inline IrValue real(Lowering *l, float number) {
    return ir_float(l->builder, number);
}

static inline IrValue integer(Lowering *l, uint32_t number) {
    return ir_int(l->builder, (int32_t)number);
}

static inline IrType word_type(Scalar scalar) {
    return scalar == SCALAR_BOOL ? IR_BOOL : scalar_is_float(scalar) ? IR_F32 : IR_I32;
}

// As uniforms, ports and buffers hold it.
static inline IrType stored_type(Scalar scalar) {
    return scalar_is_float(scalar) ? IR_F32 : IR_I32;
}

// lower.c
bool needs_neighbours(const IrProgram *program, const IrInst *inst);
Diagnostic *lower_report(Lowering *l, DiagCode code, Span span, const char *format, ...) PRINTF_LIKE(4, 5);
const IrOrigin *lower_new_origin(Lowering *l, Span span, Str name);
// Says what the instructions that follow were written as.
void lower_at(Lowering *l, Span span);
// False once the program is too large or too deep. Each true is paired with an `l->depth--`.
bool lower_descend(Lowering *l);
// Notes that the current operation needs a pixel's neighbours.
void lower_needs_neighbours(Lowering *l, const char *name);
Evaluation lower_evaluate(Lowering *l, const Expr *expr);
// Whether it is a constant wherever it is inlined. One that is so only for some arguments may be guarded by a `?:`.
bool lower_is_written_constant(Lowering *l, const Expr *expr);
// Of several overloads, the last that has a body; NULL, with a message, if there is no such function.
Function *lower_find_function(Lowering *l, Str name, Span named_at);

// lower_storage.c
Storage *storage_create(Lowering *l, const Type *type, Span span, Str name);
Storage *storage_declare(Lowering *l, const Variable *variable);
// As a uniform, copied into a variable if the program writes to it.
void storage_declare_uniform(Lowering *l, const Variable *variable);
Storage *storage_of(Lowering *l, const Variable *variable);
// Likewise, but while a constant is being evaluated a const is given its value here.
Storage *storage_of_mention(Lowering *l, Variable *variable);
// Gives a temporary the variable that an unknown index needs.
void storage_spill(Lowering *l, Storage *storage);
void storage_write(Lowering *l, const Storage *storage, Scalar scalar, IrValue index, IrValue word);
// None if nothing mentions this late static.
IrValue storage_started_flag(Lowering *l, const Variable *variable);

// lower_uniform.c
UniformPart *uniform_of(Lowering *l, const Variable *variable);
UniformPart *uniform_member(Lowering *l, UniformPart *outer, const Variable *member);
IrValue uniform_load(Lowering *l, const Place *place, uint32_t component);

// lower_place.c
// For these two an offset may be none, which counts as 0.
IrValue add_offset(Lowering *l, IrValue a, IrValue b);
IrValue scale_offset(Lowering *l, IrValue offset, uint32_t factor);
Place place_of_storage(Storage *storage);
Place place_of_value(Lowering *l, Value value);
Place place_in_buffer(uint32_t buffer, const Type *type, IrValue first_word);
IrValue place_word_index(Lowering *l, const Place *place, uint32_t component);
Place lower_place(Lowering *l, const Expr *expr, bool for_writing);
Value place_load(Lowering *l, const Place *place);
// Converts the value first.
void place_store(Lowering *l, const Place *place, Value value);
void lower_write(Lowering *l, const Expr *target, Value value);

// lower_expression.c
Value value_new(Lowering *l, const Type *type);
Value value_of_word(Lowering *l, Scalar scalar, IrValue word);
// Puts zero in the words that were never written.
Value value_defined(Lowering *l, Value value);
Value value_convert(Lowering *l, Value value, const Type *type);
IrValue word_convert(Lowering *l, IrValue word, Scalar from, Scalar to);
IrValue word_zero(Lowering *l, Scalar scalar);
IrValue word_binary(Lowering *l, int op, Scalar scalar, IrValue a, IrValue b);
IrValue word_multiply_add(Lowering *l, Scalar scalar, IrValue a, IrValue b, IrValue c);
// The same bits, as an F32 or an I32.
IrValue word_reinterpret(Lowering *l, IrValue word, Scalar from, IrType to);
// For a value that is only passed on.
Value lower_copy(Lowering *l, const Expr *expr);
Value lower_value(Lowering *l, const Expr *expr);

// lower_double.c
typedef struct Halves {
    IrValue low, high;
} Halves;

Halves double_halves(Lowering *l, IrValue word);
IrValue double_of_halves(Lowering *l, Halves halves);
IrValue double_constant(Lowering *l, double number);
IrValue double_from(Lowering *l, IrValue word, Scalar from);
IrValue double_to(Lowering *l, IrValue word, Scalar to);
IrValue double_negate(Lowering *l, IrValue word);
IrValue double_select(Lowering *l, IrValue condition, IrValue yes, IrValue no);
IrValue double_binary(Lowering *l, int op, IrValue left, IrValue right);
IrValue double_intrinsic(Lowering *l, const Intrinsic *intrinsic, const IrValue args[3]);

// lower_statement.c
void lower_begin_if(Lowering *l, IrValue condition);
void lower_end_if(Lowering *l);
void lower_initializer(Lowering *l, const Variable *variable);
// The parameters must have their storage.
Value lower_body(Lowering *l, const Function *function);
Value lower_call(Lowering *l, const Expr *call);

// lower_marks.c
void mark_value(Lowering *l, Span span, Str name, Value value);
void mark_expression(Lowering *l, const Expr *expr, Value value);
void mark_product(Lowering *l, const Expr *expr, Value first, Value second);
void mark_assignment(Lowering *l, Span span, const Expr *target, Value value);
// These add 1 and 2 to `mark_depth`, which is taken off again where the call or the loop ends.
void mark_call(Lowering *l, const Expr *call);
void mark_loop(Lowering *l, const Stmt *loop);
void mark_turn(Lowering *l, const Stmt *loop);

// lower_math.c: one component of an intrinsic that treats all components alike.
IrValue lower_component(Lowering *l, const Intrinsic *intrinsic, Scalar scalar, const IrValue args[3]);
IrValue lower_power(Lowering *l, IrValue base, IrValue exponent);

// lower_intrinsic.c
Value lower_intrinsic(Lowering *l, const Expr *call);

// lower_texture.c
IrTexture texture_described(const Resource *resource, const ObjectInfo *shape);
Value texel_as(Lowering *l, Value texel, const Type *type);
// Writes the outputs of GetDimensions, from the operand `first` on, and returns the value of `Length`.
Value give_dimensions(Lowering *l, const Expr *call, uint32_t first, const IrValue sizes[4]);
Value lower_texture_method(Lowering *l, const Expr *call);
Value lower_texel(Lowering *l, const Expr *element);

// lower_memory.c: buffers and images.
// How many words a value of this type takes in a buffer, where a double takes two.
uint32_t words_in_buffer(Lowering *l, const Type *type, Span declared_at);
Value lower_method(Lowering *l, const Expr *call);
Place lower_element(Lowering *l, const Expr *element);
Value image_load(Lowering *l, const Place *place);
void image_store(Lowering *l, const Place *place, Value texel);
void lower_barrier(Lowering *l, const Expr *call);

// lower_layout.c
bool parameter_holds_vertices(IrStage stage, const Variable *parameter);
// Sets the program's layout from the function's attributes and parameters. Returns a hull stage's patch function.
Function *lower_layout(Lowering *l, const Function *function);

// lower_entry.c
// Reads the stage's inputs, runs the functions unless there was an error, and writes the outputs.
void lower_entry_point(Lowering *l, const Function *function, const Function *patch_function);
void lower_stream_method(Lowering *l, const Expr *call);
