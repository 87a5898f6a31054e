// The takes of FBX 7. A curve keys one number of a node's translation, rotation or scaling; as Unity does, we sample
// them at every frame.
#include "assets/fbx.h"

#define TICKS_PER_SECOND 46186158000.0

typedef struct FbxCurve {
    const FbxRecord *times, *values;               // NULL where the number is not keyed
    const FbxRecord *flags, *slopes, *run_lengths; // of runs of keys
    bool has_slopes_as_bits;                       // as the text form writes them
    size_t key, run, run_start;                    // where the last sample was
} FbxCurve;

static FbxCurve curve_of(Model *model, const FbxRecord *record) {
    FbxCurve curve = {
        fbx_array(model, record, "KeyTime"),         fbx_array(model, record, "KeyValueFloat"),
        fbx_array(model, record, "KeyAttrFlags"),    fbx_array(model, record, "KeyAttrDataFloat"),
        fbx_array(model, record, "KeyAttrRefCount"), fbx_child(record, "KeyAttrDataFloat")->children.count};
    return curve.times->numbers.count ? curve : (FbxCurve){0};
}

static double slope_of(const FbxCurve *curve, size_t which) {
    double number = fbx_number(curve->slopes, 4 * curve->run + which, 0);
    if (!curve->has_slopes_as_bits || number != floor(number) || fabs(number) > UINT32_MAX) return number;
    float slope;
    memcpy(&slope, &(uint32_t){(uint32_t)(int64_t)number}, sizeof slope);
    return slope;
}

// Times only ever rise.
static double sample(FbxCurve *curve, double seconds) {
    enum { CONSTANT = 2, CUBIC = 8 };
    double ticks = seconds * TICKS_PER_SECOND, nearly = 1e-6 * TICKS_PER_SECOND;
    while (fbx_number(curve->times, curve->key + 1, NAN) <= ticks + nearly)
        if ((double)(++curve->key - curve->run_start) >= fbx_number(curve->run_lengths, curve->run, INFINITY)) {
            curve->run++;
            curve->run_start = curve->key;
        }
    double start = fbx_number(curve->times, curve->key, 0),
           span = fbx_number(curve->times, curve->key + 1, start) - start;
    double value = fbx_number(curve->values, curve->key, 0),
           rise = fbx_number(curve->values, curve->key + 1, value) - value;
    int flags = (int)fmin(fmax(fbx_number(curve->flags, curve->run, 0), 0), INT32_MAX);
    if (!(span > 0 && ticks > start) || flags & CONSTANT) return value;
    double t = (ticks - start) / span;
    if (!(flags & CUBIC)) return value + rise * t;
    double bend = (slope_of(curve, 0) * (1 - t) - slope_of(curve, 1) * t) * span / TICKS_PER_SECOND;
    return value + rise * t * t * (3 - 2 * t) + bend * t * (1 - t);
}

enum { KEYED_VECTORS = 3 };

// False if the take leaves the node alone.
static bool find_curves(Model *model, const FbxObject *node, FbxCurve curves[KEYED_VECTORS][3]) {
    static const char *const vectors[KEYED_VECTORS] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};
    static const char *const axes[] = {"d|X", "d|Y", "d|Z"};
    bool is_keyed = false;
    for (size_t i = 0; i < node->inputs.count; i++) {
        const FbxLink *vector = &node->inputs.items[i];
        for (size_t k = 0; vector->object->is_in_take && k < vector->object->inputs.count && model_spend(model, 1);
             k++) {
            const FbxLink *axis = &vector->object->inputs.items[k];
            for (size_t which = 0; which < COUNT_OF(vectors) * COUNT_OF(axes); which++) {
                if (!str_is(vector->property, vectors[which / 3]) || !str_is(axis->property, axes[which % 3])) continue;
                curves[which / 3][which % 3] = curve_of(model, axis->object->record);
                is_keyed = true;
            }
        }
    }
    return is_keyed;
}

static void sample_node(Model *model, const FbxObject *node) {
    FbxCurve curves[KEYED_VECTORS][3] = {0};
    Pose *poses = find_curves(model, node, curves) ? model_add_track(model, node->node) : NULL;
    FbxTransform transform = node->transform;
    Vec3 *vectors[KEYED_VECTORS] = {&transform.translation, &transform.rotation, &transform.scaling};
    for (size_t frame = 0; poses && frame < model->take.frame_count; frame++) {
        for (size_t i = 0; i < KEYED_VECTORS; i++) {
            float *numbers[] = {&vectors[i]->x, &vectors[i]->y, &vectors[i]->z};
            for (size_t k = 0; k < 3; k++)
                if (curves[i][k].times)
                    *numbers[k] = to_float(sample(&curves[i][k], model_take_time(&model->take, frame)));
        }
        poses[frame] = fbx_pose(node, &transform);
    }
}

static double frame_rate_of(const FbxRecord *settings) {
    static const double rates[] = {30, 120, 100,  60,     50, 48, 30, 30,    29.97, 29.97,
                                   25, 24,  1000, 23.976, 0,  96, 72, 59.94, 119.88};
    size_t modes = COUNT_OF(rates);
    double mode = fbx_number(fbx_property(settings, "TimeMode"), 0, 0),
           rate = rates[mode >= 0 && mode < (double)modes ? (size_t)mode : 0];
    if (rate == 0) rate = fbx_number(fbx_property(settings, "CustomFrameRate"), 0, 0);
    return rate > 0 ? rate : rates[0];
}

void fbx_read_take(Model *model, const FbxRecord *settings, const FbxObject *stack, FbxObjects nodes) {
    if (!model_offer_take(model, stack->name)) return;
    FbxObjects layers = fbx_inputs(model, stack, "AnimationLayer", NULL);
    for (size_t i = 0; layers.count && i < layers.items[0]->inputs.count; i++)
        layers.items[0]->inputs.items[i].object->is_in_take = true;
    double start = fbx_number(fbx_property(stack->record, "LocalStart"), 0, 0);
    double stop = fbx_number(fbx_property(stack->record, "LocalStop"), 0,
                             fbx_number(fbx_property(settings, "TimeSpanStop"), 0, 0));
    model_time_take(model, start / TICKS_PER_SECOND, stop / TICKS_PER_SECOND, frame_rate_of(settings));
    for (size_t i = 0; i < nodes.count; i++)
        sample_node(model, nodes.items[i]);
}
