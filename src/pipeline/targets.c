#include "pipeline/targets.h"

struct PooledTarget {
    Texture texture;
    bool is_held;
    uint64_t first_frame, last_frame;
};

const Texture *targets_get(Targets *targets, TargetKey key) {
    Arena *arena = targets->resources->arena;
    uintptr_t identity[] = {(uintptr_t)key.purpose,
                            (uintptr_t)key.owner,
                            key.number,
                            key.width,
                            key.height,
                            key.format,
                            key.is_data,
                            key.is_cube,
                            targets->nesting};
    Str name = {(const char *)identity, sizeof identity};
    PooledTarget *target = map_get(&targets->by_key, name);
    if (!target) {
        target = NEW(arena, PooledTarget);
        target->texture = (Texture){{key.is_cube ? SHAPE_CUBE : SHAPE_2D, key.is_data, .no_mipmaps = true},
                                    key.width,
                                    key.height,
                                    key.is_cube ? CUBE_FACES : 1,
                                    .render_format = key.format};
        map_set(arena, &targets->by_key, str_copy(arena, name), target);
    }
    if (!target->is_held) {
        PUSH(arena, targets->held, target);
        target->is_held = true;
        target->first_frame = targets->frame;
    }
    target->last_frame = targets->frame;
    return &target->texture;
}

bool targets_is_new(const Targets *targets, const Texture *texture) {
    return ((const PooledTarget *)texture)->first_frame == targets->frame;
}

void targets_end_frame(Targets *targets) {
    size_t kept = 0;
    for (size_t i = 0; i < targets->held.count; i++) {
        PooledTarget *target = targets->held.items[i];
        target->is_held = target->last_frame == targets->frame;
        if (target->is_held)
            targets->held.items[kept++] = target;
        else
            resources_forget(targets->resources, &target->texture);
    }
    targets->held.count = kept;
    targets->frame++;
}
