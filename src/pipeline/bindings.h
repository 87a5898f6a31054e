// Gives a program's uniforms and textures their values. Names are looked up once for a material; a draw only copies.
#pragma once

#include "pipeline/built_ins.h"
#include "pipeline/resources.h"

// Where a name is looked up, in this order: the overrides, the material, Unity's built-in values, the screen's
// textures, the globals.
typedef struct Scope {
    const Sheet *overrides; // of one object or blit; or NULL
    const Material *material;
    const Map *built_ins;
    const FrameUniforms *frame;
    const Sheet *screen_textures;
    const Scene *scene;
    StrList keywords; // a `dynamic_branch` keyword is a uniform too
    Resources *resources;
    Diags *diags;
} Scope;

// NULL if there is none of that name.
const Setting *scope_setting(const Scope *scope, Str name);

// As _MainTex_TexelSize has it. `texture` may be NULL.
Vec4 texel_size_of(const Texture *texture);

typedef struct UniformPatch {
    const IrUniform *uniform;
    const BuiltIn *built_in;
} UniformPatch;

typedef struct TexturePatch {
    size_t access;
    const BuiltIn *built_in;
    bool takes_sampler;
} TexturePatch;

typedef struct BoundStage {
    StageBindings shared; // all that is the same for every draw
    uint32_t word_count;
    size_t access_count;
    LIST(UniformPatch) patches;
    LIST(TexturePatch) texture_patches;
    const TextureBinding *latest_textures; // draws that follow each other mostly have the same
} BoundStage;

// By UniformBlock, but for the frame's. One that is NULL gives zeros, and textures their defaults.
typedef struct DrawValues {
    const void *blocks[BLOCK_COUNT];
} DrawValues;

// Gives one uniform its value, at once.
void uniform_write(Word *block, const IrUniform *uniform, const Scope *scope, const DrawValues *values);
BoundStage stage_bind(Arena *arena, const Scope *scope, const IrProgram *program);
StageBindings stage_for_draw(Arena *arena, BoundStage *stage, const DrawValues *values);
