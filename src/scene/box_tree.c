// The leaves are the boxes in their order along the grid's curve, and node n holds the nodes 2n and 2n + 1. Sorting
// them costs as much as some dozens of plain scans, so it waits until the searches have shown that it will pay.
#include "scene/box_tree.h"

#include <stdlib.h>

// A scan is also quicker where more than one box in DENSE is found, since it needs no sorting.
enum { SCANS_BEFORE_SORTING = 32, DENSE = 16 };

typedef struct Box {
    Vec3 low, high;
} Box;

struct BoxTree {
    Arena *arena;
    Box *boxes;
    size_t count, searches;
    CurvePlace *leaves;
    Box *nodes; // NULL until the leaves are sorted
    uint32_t *found;
    size_t found_count, tests;
};

BoxTree *box_tree_create(Arena *arena, size_t count) {
    BoxTree *tree = NEW(arena, BoxTree);
    *tree = (BoxTree){arena, arena_buffer(arena, count, sizeof(Box)), .found = NEW_ARRAY(arena, uint32_t, count)};
    return tree;
}

static Box padded(Bounds bounds) {
    if (!bounds_are_finite(bounds)) return (Box){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
    Vec3 reach = vec3_abs(bounds.extents);
    bounds.extents = vec3_add(reach, vec3_scale(vec3_add(vec3_abs(bounds.center), reach), 1e-5f));
    return (Box){bounds_low(bounds), bounds_high(bounds)};
}

void box_tree_add(BoxTree *tree, Bounds box) {
    tree->boxes[tree->count++] = padded(box);
}

static Box joined(Box a, Box b) {
    return (Box){vec3_min(a.low, b.low), vec3_max(a.high, b.high)};
}

static bool touch(const Box *a, const Box *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y && b->low.y <= a->high.y &&
           a->low.z <= b->high.z && b->low.z <= a->high.z;
}

static Vec3 middle_of(Box box) {
    return bounds_between(box.low, box.high).center;
}

static void sort_leaves(BoxTree *tree) {
    Bounds all = {.center.x = NAN};
    for (size_t i = 0; i < tree->count; i++)
        all = bounds_join(all, (Bounds){middle_of(tree->boxes[i])});
    float scale = GRID_REACH / vec3_length(all.extents);
    tree->leaves = NEW_ARRAY(tree->arena, CurvePlace, tree->count);
    for (uint32_t i = 0; i < tree->count; i++) {
        Vec3 on_grid = vec3_scale(vec3_subtract(middle_of(tree->boxes[i]), all.center), scale);
        tree->leaves[i] = (CurvePlace){curve_place_of(grid_point(on_grid)), i};
    }
    curve_places_sort(tree->leaves, tree->count);
}

static void build_nodes(BoxTree *tree) {
    sort_leaves(tree);
    tree->nodes = arena_buffer(tree->arena, 2 * tree->count, sizeof(Box));
    for (size_t i = 0; i < tree->count; i++)
        tree->nodes[tree->count + i] = tree->boxes[tree->leaves[i].index];
    for (size_t i = tree->count; i-- > 1;)
        tree->nodes[i] = joined(tree->nodes[2 * i], tree->nodes[2 * i + 1]);
}

static void descend(BoxTree *tree, size_t node, const Box *wanted) {
    tree->tests++;
    if (!touch(&tree->nodes[node], wanted)) return;
    if (node >= tree->count) {
        tree->found[tree->found_count++] = tree->leaves[node - tree->count].index;
        return;
    }
    descend(tree, 2 * node, wanted);
    descend(tree, 2 * node + 1, wanted);
}

static int by_number(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

FoundBoxes box_tree_search(BoxTree *tree, Bounds box) {
    Box wanted = padded(box);
    bool scans = ++tree->searches <= SCANS_BEFORE_SORTING || (tree->found_count + 1) * DENSE > tree->count;
    tree->found_count = tree->tests = 0;
    if (scans) {
        for (; tree->tests < tree->count; tree->tests++)
            if (touch(&tree->boxes[tree->tests], &wanted)) tree->found[tree->found_count++] = tree->tests;
    } else {
        if (!tree->nodes) build_nodes(tree);
        descend(tree, 1, &wanted);
        qsort(tree->found, tree->found_count, sizeof *tree->found, by_number);
    }
    return (FoundBoxes){tree->found, tree->found_count, tree->tests};
}
