// Animation clips: a stretch of a model's take, as key tracks on the nodes of an instance.
#include "assets/model_assets.h"
#include "assets/model_import.h"
#include "assets/model_prefab.h"

bool model_offer_take(Model *model, Str name) {
    ModelTake *take = &model->take;
    PUSH(model->arena, take->names, name);
    return take->is_wanted && !take->frame_count && (!take->name.length || str_equal(name, take->name));
}

void model_time_take(Model *model, double start, double stop, double rate) {
    ModelTake *take = &model->take;
    bool is_cut = take->last_frame > take->first_frame;
    take->rate = rate;
    take->start = is_cut ? take->first_frame / rate : start;
    double frames = is_cut ? take->last_frame - take->first_frame : (stop - start) * rate;
    take->frame_count = (size_t)fmin(fmax(round(frames), 0), INT32_MAX) + 1;
}

Pose *model_add_track(Model *model, const ModelNode *node) {
    if (!model_spend(model, model->take.frame_count * sizeof(Pose))) return NULL;
    return PUSH(model->arena, model->take.tracks,
                (ModelTrack){node, NEW_ARRAY(model->arena, Pose, model->take.frame_count)})
        ->poses;
}

typedef struct NodeKeys {
    size_t node; // its index in the model
    Str name;
    Curve position, rotation, scale;
} NodeKeys;

typedef struct Clip {
    LIST(NodeKeys) nodes;
    bool has_added_root;
} Clip;

static NodeKeys keys_of(Arena *arena, const Model *model, const ModelSettings *settings, const ModelTrack *track,
                        const float *times) {
    size_t count = model->take.frame_count;
    Vec3 *positions = NEW_ARRAY(arena, Vec3, count), *scales = NEW_ARRAY(arena, Vec3, count);
    Quaternion *turns = NEW_ARRAY(arena, Quaternion, count);
    for (size_t i = 0; i < count; i++) {
        Pose pose = model_import_pose(model, settings, track->node, track->poses[i]);
        positions[i] = pose.position;
        scales[i] = pose.scale;
        turns[i] = i ? quaternion_near(pose.rotation, turns[i - 1]) : pose.rotation;
    }
    return (NodeKeys){track->node->index,
                      str_copy(arena, track->node->name),
                      {count, 3, times, &positions->x, .looping = LOOPING_REPEAT},
                      {count, 4, times, &turns->x, .looping = LOOPING_REPEAT},
                      {count, 3, times, &scales->x, .looping = LOOPING_REPEAT}};
}

static const UnityValue *listed_clips(const UnityValue *importer) {
    return unity_field(importer, "animations/clipAnimations");
}

static void refuse_clip(const Model *model, const ModelSettings *settings) {
    Suggestion nearest = {.word = model->take.name, .however_far = true};
    for (size_t i = 0; i < unity_count(listed_clips(settings->importer)); i++)
        suggestion_offer(&nearest, unity_text_at(unity_item(listed_clips(settings->importer), i), "name"));
    for (size_t i = 0; i < model->take.names.count; i++)
        suggestion_offer(&nearest, model->take.names.items[i]);
    Diagnostic *diagnostic =
        diag_report(model->diags, DIAG_BAD_VALUE, (Span){0}, "'%s' has no animation%s%.*s%s", model->source->path.data,
                    nearest.word.length ? " named '" : "", STR_ARG(nearest.word), nearest.word.length ? "'" : "");
    diag_suggest(model->diags, diagnostic, &nearest);
}

static void *import_clip(Arena *arena, Model *model, const ModelSettings *settings) {
    const ModelTake *take = &model->take;
    if (!take->frame_count) {
        refuse_clip(model, settings);
        return NULL;
    }
    Clip *clip = NEW(arena, Clip);
    clip->has_added_root = model_adds_root(model, settings);
    float *times = NEW_ARRAY(arena, float, take->tracks.count ? take->frame_count : 0);
    for (size_t i = 0; take->tracks.count && i < take->frame_count; i++)
        times[i] = to_float((double)i / take->rate);
    for (size_t i = 0; i < take->tracks.count; i++)
        PUSH(arena, clip->nodes, keys_of(arena, model, settings, &take->tracks.items[i], times));
    return clip;
}

// The `.meta` may cut the takes into clips with names of their own.
static ModelTake take_of_clip(const UnityValue *importer, Str name) {
    for (size_t i = 0; i < unity_count(listed_clips(importer)); i++) {
        const UnityValue *clip = unity_item(listed_clips(importer), i);
        if (!name.length || str_equal(unity_text_at(clip, "name"), name))
            return (ModelTake){true, unity_text_at(clip, "takeName"), unity_float_at(clip, "firstFrame", 0),
                               unity_float_at(clip, "lastFrame", 0)};
    }
    return (ModelTake){true, name};
}

static void add_tracks(Scene *scene, const NodeKeys *keys, Node *node) {
    PUSH(scene->arena, scene->tracks, (Track){&keys->position, TRACK_NUMBERS, .numbers = &node->position.x});
    PUSH(scene->arena, scene->tracks, (Track){&keys->rotation, TRACK_QUATERNION, .rotation = &node->rotation});
    PUSH(scene->arena, scene->tracks, (Track){&keys->scale, TRACK_NUMBERS, .numbers = &node->scale.x});
}

// Another file's nodes are matched by name.
static size_t bind_clip(Scene *scene, const ModelInstance *instance, const Clip *clip, bool is_own) {
    Node **nodes = scene->nodes.items + instance->first_node;
    Map by_name = {0};
    for (size_t i = instance->node_count; !is_own && i--;)
        map_set(scene->arena, &by_name, nodes[i]->name, nodes[i]);
    size_t bound = 0;
    for (size_t i = 0; i < clip->nodes.count; i++) {
        const NodeKeys *keys = &clip->nodes.items[i];
        Node *node = is_own ? nodes[keys->node + clip->has_added_root] : map_get(&by_name, keys->name);
        if (node) add_tracks(scene, keys, node);
        bound += node != NULL;
    }
    return bound;
}

void scene_animate_model(Scene *scene, Assets *assets, const ModelInstance *instance, AssetName clip_name,
                         Diags *diags) {
    if (!instance->root) return;
    AssetName file = clip_name;
    Str name = take_name_in_file(&file.text);
    if (!path_is_model(file.text)) {
        name = clip_name.text;
        file = (AssetName){.text = instance->source->path, .span = clip_name.span};
    }
    const Source *source = assets_read(assets, file, diags);
    if (!source) return;
    ModelTake take = take_of_clip(unity_field(assets_meta(assets, source->path, diags), "ModelImporter"), name);
    const Clip *clip = assets_import_once(assets, file, str_format(assets->arena, "clip %.*s", STR_ARG(name)).data,
                                          take, import_clip, diags);
    if (clip && !bind_clip(scene, instance, clip, source == instance->source))
        diag_report(diags, DIAG_UNUSED_VALUE, clip_name.span, "this animation moves no node of '%s'",
                    instance->source->path.data);
}
