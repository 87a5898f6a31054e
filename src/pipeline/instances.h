// GPU instancing: the arrays that an INSTANCING_ON variant reads each object's matrices and properties from.
#pragma once

#include "pipeline/bindings.h"
#include "pipeline/programs.h"

typedef struct Instances {
    const Object *const *objects;
    size_t count;
} Instances;

// How many of them one draw of the variant can hold; 0 if it reads some value of theirs from outside its arrays.
size_t instances_capacity(const Program *program, Instances instances);
// A copy of the stage's uniforms, with its arrays filled in.
const Word *instances_fill(Arena *arena, const Scope *scope, const IrProgram *stage, const Word *uniforms,
                           const DrawValues *values, Instances instances);
