// The stages of one pass as SPIR-V 1.0 for Vulkan, and from there in other shading languages.
//
// The stages are laid out together: they share one uniform block and one descriptor set, number 0, and each stage's
// outputs have the locations and types of the next one's inputs. Clip space is the source's own, so a Vulkan device
// that follows Direct3D draws with a viewport of negative height.
#pragma once

#include "ir/ir.h"

// The language that a module is made for. Only SPIRV_VULKAN has all of the IR's meaning at the edges: in the others,
// NaNs, overflowing conversions and reads outside a texture or a buffer are the platform's.
typedef enum SpirvDialect { SPIRV_VULKAN, SPIRV_GLSL, SPIRV_ESSL, SPIRV_METAL, SPIRV_HLSL } SpirvDialect;

static inline bool spirv_is_for_opengl(SpirvDialect dialect) {
    return dialect == SPIRV_GLSL || dialect == SPIRV_ESSL;
}

enum { SPIRV_COLUMN_BYTES = 16 };

// A member of the block, by std140's rules. A matrix lies column after column, and a bool is an integer.
typedef struct SpirvUniform {
    Str name; // an identifier
    const IrUniform *source;
    uint32_t member;
    uint32_t offset, element_stride; // in bytes
} SpirvUniform;

static inline bool spirv_is_matrix(const IrUniform *uniform) {
    return uniform->rows > 1 && uniform->columns > 1;
}

typedef enum SpirvResourceKind {
    SPIRV_UNIFORM_BLOCK,
    SPIRV_TEXTURE, // for OpenGL, with its sampler
    SPIRV_SAMPLER,
    SPIRV_READ_ONLY_BUFFER,
    SPIRV_WRITABLE_BUFFER, // a counter too
    SPIRV_IMAGE,
    SPIRV_RESOURCE_KIND_COUNT,
} SpirvResourceKind;

typedef enum SpirvUse {
    SPIRV_READ = 1 << 0,
    SPIRV_WRITTEN = 1 << 1,
    SPIRV_ATOMIC = 1 << 2,
    SPIRV_SIGNED_ORDER = 1 << 3, // of an atomic minimum or maximum
    SPIRV_UNSIGNED_ORDER = 1 << 4,
} SpirvUse;

typedef struct SpirvResource {
    SpirvResourceKind kind;
    Str name;                 // an identifier
    uint32_t number;          // among the layout's resources
    uint32_t binding;         // for Vulkan, each has its own; otherwise they count as the language's registers do
    unsigned stages;          // a bit for each IrStage that uses it
    const IrTexture *texture; // of a texture or an image
    const IrBuffer *buffer;
    Str sampler; // of a sampler, or of an OpenGL texture: the SamplerState, or "sampler" and the texture's name
    bool is_comparison;
    unsigned uses; // of a buffer or an image: SpirvUse bits
} SpirvResource;

// A location. A port that is a built-in variable, that is never read or that has no partner has none.
typedef struct SpirvSlot {
    Str name; // an identifier, the same on both sides
    uint32_t location;
    IrPort port; // the writer's, with the reader's interpolation
    bool is_of_patch;
} SpirvSlot;

typedef LIST(SpirvSlot *) SpirvSlots;

// What stands for each entry of the program's tables; NULL where nothing uses it.
typedef struct SpirvStage {
    const IrProgram *program; // with the tables of the one given, but without what no later stage reads; or NULL
    SpirvUniform **uniforms;
    SpirvResource **textures, **samplers; // by access
    SpirvResource **buffers, **images;
    SpirvSlot **inputs, **outputs;
    SpirvSlots input_slots, output_slots; // by location
    bool feeds_rasteriser;
} SpirvStage;

typedef struct SpirvLayout {
    SpirvDialect dialect;
    SpirvStage stages[IR_STAGE_COUNT];
    LIST(SpirvUniform *) uniforms;
    uint32_t uniform_bytes;
    LIST(SpirvResource *) resources; // the uniform block is the first, if there are uniforms
    // For a Vulkan device to set, before it emits.
    bool block_is_buffer; // a read-only storage buffer, which may be larger
    bool keeps_nans;      // and infinities and the sign of zero, which a driver may otherwise assume away
    bool draws_points;    // whose size a vertex stage must give
} SpirvLayout;

// `programs` are optimised, and must outlive it.
const SpirvLayout *spirv_lay_out(Arena *arena, const IrProgram *const programs[IR_STAGE_COUNT], SpirvDialect dialect);

// The least OpenGL that has all that a module uses.
typedef enum SpirvLevel {
    SPIRV_LEVEL_BASE,     // GLSL 4.10, GLSL ES 3.00
    SPIRV_LEVEL_COMPUTE,  // GLSL 4.50, GLSL ES 3.10
    SPIRV_LEVEL_GEOMETRY, // GLSL 4.50, GLSL ES 3.20
} SpirvLevel;

typedef struct SpirvModule {
    const uint32_t *words; // its entry point is "main"
    size_t word_count, block_count;
    SpirvLevel level;
    const char *glsl_extension; // one that SPIRV-Cross does not ask for by itself, or NULL
    const char *lack;           // unless NULL, what the dialect cannot express; the module is then of no use
} SpirvModule;

SpirvModule spirv_emit(Arena *arena, const SpirvLayout *layout, IrStage stage);

typedef struct SpirvCross SpirvCross;

// Loads SPIRV-Cross. NULL, and the cause, if it is not installed.
const SpirvCross *spirv_cross_open(Arena *arena, Str *cause);
// The module in the layout's language, at the greatest level among the stages of its pass. False, and the cause in
// `text`, where the language lacks something. Its time grows with the square of the blocks.
bool spirv_translate(const SpirvCross *cross, Arena *arena, const SpirvLayout *layout, IrStage stage,
                     const SpirvModule *module, SpirvLevel level, Str *text);
