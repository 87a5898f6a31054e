// What the pipeline draws through. It follows Direct3D 11 and knows nothing of Unity:
// clip space has z from 0 to w and y = +1 at row 0 of the target, and v = 0 is row 0 of a texture.
// In every descriptor, zero is the default. A device and all that it makes belong to one thread at a time.
#pragma once

#include "base/diag.h"
#include "base/threads.h"
#include "ir/ir.h"

enum { DEVICE_MAX_TARGETS = 8, DEVICE_ACCOUNTS = 8 };

typedef struct Device Device;
typedef struct DeviceTexture DeviceTexture;
typedef struct DeviceBuffer DeviceBuffer;
typedef struct DeviceMesh DeviceMesh;
typedef struct DeviceProgram DeviceProgram;

typedef enum PixelFormat {
    FORMAT_RGBA8,
    FORMAT_RGBA8_SRGB, // decoded when read and encoded when written, so filtering and blending are linear
    FORMAT_RGBA16F,    // uploaded and read back as 32-bit floats
    FORMAT_RGBA32F,
    FORMAT_RGB10A2,       // uploaded and read back as 32-bit floats
    FORMAT_DEPTH_STENCIL, // depth is uploaded, sampled and read back as one 32-bit float
} PixelFormat;

typedef struct TextureDesc {
    IrDimension dimension;
    PixelFormat format;
    uint32_t width, height;
    uint32_t layers; // slices of a 3D texture, or images of an array or cube (six a cube: +x -x +y -y +z -z); default 1
    uint32_t levels; // default 1; each is half the one before, rounded down
    // Level after level, layer after layer, row after row; NULL leaves zeros.
    const void *pixels;
    // 2, 4 or 8 in Direct3D's standard pattern, for a 2D attachment of one level and no `pixels`; default 1.
    uint32_t samples;
    bool is_attachment; // it may be drawn or copied into
} TextureDesc;

typedef enum Compare {
    COMPARE_ALWAYS,
    COMPARE_NEVER,
    COMPARE_LESS,
    COMPARE_EQUAL,
    COMPARE_LESS_EQUAL,
    COMPARE_GREATER,
    COMPARE_NOT_EQUAL,
    COMPARE_GREATER_EQUAL,
} Compare;

// Point and bilinear read the nearest level.
typedef enum Filter { FILTER_BILINEAR, FILTER_POINT, FILTER_TRILINEAR } Filter;
typedef enum Wrap { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR, WRAP_MIRROR_ONCE } Wrap;

typedef struct Sampler {
    Filter filter;
    Wrap wrap[3];
    Compare compare;     // of IR_ARG_COMPARE with the texel
    uint32_t anisotropy; // from 2 to 16, the most reads along a slanted pixel of a 2D texture
} Sampler;

// For one IrAccess. A texture that is NULL, or not of the dimension that the program declares, reads as zeros.
typedef struct TextureBinding {
    const DeviceTexture *texture;
    Sampler sampler;
} TextureBinding;

typedef struct MeshAttribute {
    Str semantic; // in upper case
    uint32_t index;
    uint32_t components; // 1 to 4; those that are lacking read as (0, 0, 0, 1)
    const float *values; // vertex after vertex
    bool is_constant;    // one value for all vertices
} MeshAttribute;

// A face has 3, 2, 1 or 4 indices. Points and lines are one pixel wide.
typedef enum Topology { TOPOLOGY_TRIANGLES, TOPOLOGY_LINES, TOPOLOGY_POINTS, TOPOLOGY_QUADS } Topology;

static inline uint32_t topology_corners(Topology topology) {
    return topology == TOPOLOGY_QUADS ? 4 : 3 - topology;
}

// A hull stage takes the indices `input_vertices` at a time, whatever the topology. Otherwise a quad is two triangles,
// and a geometry stage gets the first vertices of each face, with the last repeated if it wants more.
// A vertex input that no attribute matches reads as (0, 0, 0, 1).
typedef struct MeshDesc {
    uint32_t vertex_count;
    const MeshAttribute *attributes;
    size_t attribute_count;
    const uint32_t *indices; // each below vertex_count
    size_t index_count;
    Topology topology;
    bool is_brief; // it is drawn for one frame only, so is not worth arranging well
} MeshDesc;

// A fragment input that no output of the stage before matches reads as zero.
typedef struct ProgramDesc {
    const IrProgram *stages[IR_STAGE_COUNT]; // must outlive the program
} ProgramDesc;

typedef enum Cull { CULL_NONE, CULL_BACK, CULL_FRONT } Cull;

typedef enum BlendFactor {
    BLEND_ZERO,
    BLEND_ONE,
    BLEND_SRC_COLOR,
    BLEND_ONE_MINUS_SRC_COLOR,
    BLEND_SRC_ALPHA,
    BLEND_ONE_MINUS_SRC_ALPHA,
    BLEND_DST_COLOR,
    BLEND_ONE_MINUS_DST_COLOR,
    BLEND_DST_ALPHA,
    BLEND_ONE_MINUS_DST_ALPHA,
    BLEND_SRC_ALPHA_SATURATE,
} BlendFactor;

// MIN and MAX ignore the factors.
typedef enum BlendOp { BLEND_OP_ADD, BLEND_OP_SUBTRACT, BLEND_OP_REVERSE_SUBTRACT, BLEND_OP_MIN, BLEND_OP_MAX } BlendOp;

typedef struct BlendEquation {
    BlendFactor source, destination;
    BlendOp op;
} BlendEquation;

typedef struct TargetState {
    bool blend;
    BlendEquation color, alpha;
    uint8_t kept_channels; // bits 0 to 3: red, green, blue and alpha are not written
} TargetState;

typedef enum StencilOp {
    STENCIL_KEEP,
    STENCIL_ZERO,
    STENCIL_REPLACE,
    STENCIL_INCREMENT_SATURATE,
    STENCIL_DECREMENT_SATURATE,
    STENCIL_INVERT,
    STENCIL_INCREMENT_WRAP,
    STENCIL_DECREMENT_WRAP,
} StencilOp;

typedef struct StencilFace {
    Compare compare; // of the reference with the stored value
    StencilOp pass, fail, depth_fail;
} StencilFace;

typedef struct StencilState {
    bool enabled;
    uint8_t reference, read_mask, write_mask;
    StencilFace front, back;
} StencilState;

typedef struct DrawState {
    Cull cull;
    bool front_is_counter_clockwise; // as seen in the target, with row 0 on top
    Compare depth_compare;           // of the fragment's depth with the stored one
    bool depth_write;
    bool depth_clamp;                   // in place of clipping at the near and far planes
    float depth_bias, depth_slope_bias; // Direct3D's, for a float depth buffer
    bool alpha_to_coverage;
    StencilState stencil;
    TargetState targets[DEVICE_MAX_TARGETS];
} DrawState;

typedef struct StageBindings {
    const Word *uniforms;               // the IrProgram's `uniform_words`
    const TextureBinding *textures;     // one for each of its `accesses`
    const DeviceBuffer *const *buffers; // one for each of its `buffers`; NULL, or a NULL one, is empty
} StageBindings;

typedef struct Draw {
    DeviceProgram *program;
    const DeviceMesh *mesh;
    const DrawState *state;
    StageBindings stages[IR_STAGE_COUNT];
    uint32_t instances; // default 1
    const void *note;   // for whoever watches the device; devices ignore it
} Draw;

typedef struct ColorAttachment {
    DeviceTexture *texture;
    bool clear;
    float clear_color[4];  // as a shader would give it: linear for an sRGB target
    uint32_t layer, level; // a 3D texture's slices are layers
} ColorAttachment;

typedef struct DepthAttachment {
    DeviceTexture *texture;
    bool clear;
    float clear_depth;
    uint8_t clear_stencil;
    bool discard; // nothing reads it after the pass
    uint32_t layer;
} DepthAttachment;

// In pixels, from row 0.
typedef struct Area {
    uint32_t x, y, width, height;
} Area;

// All attachments have one size and one number of samples, and no draw of the pass reads them. A pass with none only
// has its code made.
typedef struct RenderPass {
    ColorAttachment colors[DEVICE_MAX_TARGETS];
    DepthAttachment depth;
    const Draw *draws;
    size_t draw_count;
    Area area;        // the viewport, outside which nothing is cleared or drawn; default: all
    const char *name; // such as "Shadow map"
    uint32_t account; // to which its cost is added
} RenderPass;

typedef struct PassCost {
    double seconds;     // of drawing
    uint64_t fragments; // that passed the depth and stencil tests, or were shaded before them
} PassCost;

// Running totals, which are whole after a `finish`.
typedef struct DeviceTimes {
    double compile, geometry, pixels; // in seconds of wall time
    PassCost accounts[DEVICE_ACCOUNTS];
} DeviceTimes;

// What a `create` function makes lives in the arena given to it, which must go before the device's own.
// Descriptors are copied, with their pixels and vertices. Work happens in the order of the calls, but may go on after
// a call returns: what a call was given may then be freed, and an arena waits for the work that uses what it holds.
struct Device {
    DeviceTexture *(*create_texture)(Device *device, Arena *arena, const TextureDesc *desc);
    DeviceBuffer *(*create_buffer)(Device *device, Arena *arena, const Word *words, uint32_t count);
    DeviceMesh *(*create_mesh)(Device *device, Arena *arena, const MeshDesc *desc);
    // NULL, with a diagnostic, for a program that the device cannot run. Code is made when a pass first needs it.
    DeviceProgram *(*create_program)(Device *device, Arena *arena, const ProgramDesc *desc, Diags *diags);
    // False, with a diagnostic, if the pass did not finish.
    bool (*run_pass)(Device *device, const RenderPass *pass, Diags *diags);
    // A layer of level 0, in the layout of an upload, of a texture with one sample. The pixels last until the texture
    // is next drawn to or read.
    const void *(*read_texture)(Device *device, const DeviceTexture *texture, uint32_t layer);
    // Level 0 and layer 0, between textures of one size and format. `to` has one sample, and gets the mean of a
    // colour's samples or the first of a depth's; or else both have the same number.
    void (*copy_texture)(Device *device, DeviceTexture *to, const DeviceTexture *from);
    // Makes each smaller level of a 2D or cube colour attachment by bilinear filtering from the one before.
    void (*fill_levels)(Device *device, DeviceTexture *texture);
    // Waits for all work. False, with a diagnostic, if some of it failed.
    bool (*finish)(Device *device, Diags *diags);
    uint32_t sample_counts; // those that it has, or-ed together
    // NULL where reading takes no time. Otherwise it begins what read_texture does for layer 0, and later work need not
    // wait. The pixels are there after the next `finish`, and live in the arena.
    const void *(*start_read)(Device *device, Arena *arena, const DeviceTexture *texture);
    DeviceTimes times;
};

typedef struct DeviceDesc {
    ThreadPool *pool;
    Str cache_folder; // for compiled code; empty for none
} DeviceDesc;

Device *cpu_device_create(Arena *arena, const DeviceDesc *desc);
