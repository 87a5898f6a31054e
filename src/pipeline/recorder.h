// Turns passes of materials into draws.
//
// Which variants are needed shows only while they are recorded. So recording notes the ones that are not compiled and
// the materials that turn out broken, and is then done again. A frame like the one before is recorded once.
#pragma once

#include "pipeline/bindings.h"
#include "pipeline/occlusion.h"
#include "pipeline/pipeline.h"
#include "pipeline/steps.h"
#include "pipeline/unused_values.h"
#include "scene/box_tree.h"

// What is the same for all that is drawn from one place into one target.
typedef struct View {
    FrameUniforms frame;
    const Camera *camera;
    uint32_t features;
    bool is_upright;
    uint8_t lacking_channels; // of the first target
    float slope_bias;
    uint32_t occlusion_pixels; // along the shorter side, where hidden draws are left out; otherwise 0
} View;

typedef struct BoundPass BoundPass;

typedef struct MaterialUse {
    const Material *material;
    Technique *technique; // the error shader's, once it is broken
    bool is_broken;
    StrList keywords;
    // Of one round.
    bool has_cast;
    ProgramList programs;
    BoundPass *latest_pass;
    const struct BatchRules *rules;
} MaterialUse;

typedef struct MaterialUses {
    LIST(MaterialUse *) list;
    Map by_material;
} MaterialUses;

// What all the draws of one object share.
typedef struct Subject {
    MaterialUse *use;
    DrawnMesh mesh;
    ObjectUniforms uniforms;
    DrawValues values; // but for the object's block
    const Sheet *overrides;
    const Object *object;
    const Light *light;
    // Of a batch. Unless they are joined in `mesh`, it has its members, and all the rest is the first one's.
    size_t object_count;
    const Object *const *members;
    bool may_instance;
    // In place of what the pass says.
    bool is_two_sided;
    const StencilState *stencil;
} Subject;

typedef struct Recorder {
    Pipeline *pipeline;
    const Scene *scene;
    Diags *diags;
    Arena *lasting; // through all rounds
    size_t depth;   // how many other recordings are open
    Allowance allowance_before;
    MaterialUses uses;
    // Of one round.
    Arena *arena;
    Steps steps;
    Map bound_passes;
    const View *view; // it must not change while it is set
    bool must_repeat;
    size_t grab_count;
    unsigned reads;       // what the programs do, together
    LIST(Draw) specimens; // a draw of each program
    Occlusion *occlusion;
    const View *occluded_view;
    const DeviceTexture *occluded_depth;
    FrameCounts counts;
    bool has_magenta;
    bool reports_unused; // values that none of a material's programs reads
} Recorder;

typedef void Recording(Recorder *recorder, const void *data);

// Compiles and uploads whatever the draws need. A fault is reported in every frame that it touches.
Recorder *recorder_record(Pipeline *pipeline, const Scene *scene, Recording *recording, const void *data);
// Has the device make the code of what was recorded, on all threads at once, with that of one more draw or none.
bool recorder_make_code(Recorder *recorder, const Draw *more);
// Runs what was recorded, adds it to the frame's report, and frees the recorder.
bool recorder_submit(Recorder *recorder);
// Frees it, with nothing run or spent.
void recorder_discard(Recorder *recorder);

// These refuse the frame once it has done too much, or the recording has grown too large.
void recorder_spend(Recorder *recorder, Expense expense, uint64_t amount);
FoundBoxes recorder_search(Recorder *recorder, BoxTree *tree, Bounds box);

// The path counts only when a material is first used.
MaterialUse *recorder_use(Recorder *recorder, const Material *material, RenderingPath path);
void recorder_break(Recorder *recorder, MaterialUse *use);
Subject recorder_subject(Recorder *recorder, MaterialUse *use, const Object *object);
// For one of the pipeline's own materials and meshes.
Subject recorder_own_subject(Recorder *recorder, OwnMaterial material, OwnMesh mesh, const Mat4 *to_world);
Scope recorder_scope(const Recorder *recorder, const MaterialUse *use, const Sheet *overrides);
// Adds to the open pass. Returns what the program reads, which is everything while it is not compiled.
unsigned recorder_draw(Recorder *recorder, const Subject *subject, const Pass *pass, uint32_t features);
// By the number of a pass in the subject's own SubShader.
unsigned recorder_draw_pass(Recorder *recorder, const Subject *subject, size_t number, uint32_t features);

DeviceTexture *recorder_target(const Recorder *recorder, const Texture *texture, uint32_t samples);
// With the values that a texture reads as in the channels that it lacks.
ColorAttachment recorder_cleared(const Recorder *recorder, const Texture *texture, uint32_t samples, Vec4 color);
// Makes its smaller levels, if it has any, from what has been drawn into it.
void recorder_fill_levels(Recorder *recorder, const Texture *texture);
// A copy that lasts for the round.
View *recorder_copy_view(const Recorder *recorder, const View *view);
// For drawing between cameras, where shaders still see the main one's values, and the time.
View *recorder_main_view(const Recorder *recorder);
// These add to the values that stand in for a material's.
void recorder_set_numbers(const Recorder *recorder, Sheet *values, Str name, Numbers numbers);
void recorder_set_texture(const Recorder *recorder, Sheet *values, Str name, TextureUse use);

static inline int material_use_queue(const MaterialUse *use) {
    return use->material->queue == QUEUE_FROM_SHADER ? use->technique->queue : use->material->queue;
}
