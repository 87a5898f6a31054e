// Finds the boxes that touch another, so that many lights over many objects do not cost the product of the two.
#pragma once

#include "scene/grid.h"

typedef struct BoxTree BoxTree;

typedef struct FoundBoxes {
    const uint32_t *numbers; // in rising order; they last until the next search
    size_t count;
    size_t tests; // that it took to find them
} FoundBoxes;

// For up to `count` boxes.
BoxTree *box_tree_create(Arena *arena, size_t count);
// They are numbered from 0, and all come before the first search. One that is not finite touches everything.
void box_tree_add(BoxTree *tree, Bounds box);
// With those that miss it by no more than rounding could.
FoundBoxes box_tree_search(BoxTree *tree, Bounds box);
