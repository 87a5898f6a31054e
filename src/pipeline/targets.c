#include "pipeline/targets.h"

struct PooledTarget {
    Texture texture;
    bool is_held, has_owner;
    uint64_t first_frame, last_frame, last_camera;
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
        target->has_owner = key.owner;
        map_set(arena, &targets->by_key, str_copy(arena, name), target);
    }
    if (!target->is_held) {
        PUSH(arena, targets->held, target);
        target->is_held = true;
        target->first_frame = targets->frame;
    }
    target->last_frame = targets->frame;
    target->last_camera = targets->camera;
    return &target->texture;
}

bool targets_is_new(const Targets *targets, const Texture *texture) {
    return ((const PooledTarget *)texture)->first_frame == targets->frame;
}

// Lets go of those that are not wanted.
static void keep_only(Targets *targets, bool (*is_wanted)(const Targets *targets, const PooledTarget *target)) {
    size_t kept = 0;
    for (size_t i = 0; i < targets->held.count; i++) {
        PooledTarget *target = targets->held.items[i];
        target->is_held = is_wanted(targets, target);
        if (target->is_held)
            targets->held.items[kept++] = target;
        else
            resources_forget(targets->resources, &target->texture);
    }
    targets->held.count = kept;
}

static bool serves_next_camera(const Targets *targets, const PooledTarget *target) {
    return target->has_owner || target->last_camera == targets->camera;
}

void targets_end_camera(Targets *targets, const Sheet *published) {
    enum { CROWDED_MEBIBYTES = 512 };
    if (targets->resources->target_bytes >> 20 >= CROWDED_MEBIBYTES) {
        for (size_t i = 0; i < published->settings.count; i++)
            ((PooledTarget *)published->settings.items[i]->texture.texture)->last_camera = targets->camera;
        keep_only(targets, serves_next_camera);
        resources_free_retired(targets->resources);
    }
    targets->camera++;
}

static bool serves_next_frame(const Targets *targets, const PooledTarget *target) {
    return target->last_frame == targets->frame;
}

void targets_end_frame(Targets *targets) {
    keep_only(targets, serves_next_frame);
    targets->frame++;
}
