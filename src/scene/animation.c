#include "scene/animation.h"

static double looped_time(const Curve *curve, double time) {
    double first = curve->times[0], length = curve->times[curve->key_count - 1] - first;
    if (curve->looping == LOOPING_NONE || !(length > 0)) return time;
    double period = curve->looping == LOOPING_REPEAT ? length : 2 * length;
    double phase = time - first - period * floor((time - first) / period);
    return first + (phase > length ? period - phase : phase);
}

// The last that is not later, or else the first.
static size_t key_at(const Curve *curve, double time) {
    size_t low = 0, high = curve->key_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(curve->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

static double value_of(const Curve *curve, size_t key, size_t component) {
    return curve->values[key * curve->width + component];
}

static double duration_after(const Curve *curve, size_t key) {
    return (double)curve->times[key + 1] - curve->times[key];
}

// The harmonic mean of the slopes on either side is flat enough that the curve cannot overshoot.
static double slope_at(const Curve *curve, size_t key, size_t component) {
    if (!key || key + 1 == curve->key_count) return 0;
    double value = value_of(curve, key, component);
    double before = (value - value_of(curve, key - 1, component)) / duration_after(curve, key - 1);
    double after = (value_of(curve, key + 1, component) - value) / duration_after(curve, key);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

static double between_keys(const Curve *curve, size_t key, size_t component, double share) {
    double start = value_of(curve, key, component), rise = value_of(curve, key + 1, component) - start;
    if (curve->interpolation == INTERPOLATION_LINEAR) return start + rise * share;
    double bend = slope_at(curve, key, component) * (1 - share) - slope_at(curve, key + 1, component) * share;
    return start + rise * share * share * (3 - 2 * share) + bend * share * (1 - share) * duration_after(curve, key);
}

void curve_evaluate(const Curve *curve, double time, float *numbers) {
    // Keys are floats, so a time that was meant to be a key's, or to end a loop, may fall just short of that.
    double slack = fabs(time) * 2 * FLT_EPSILON;
    time = looped_time(curve, time + slack);
    size_t key = key_at(curve, time);
    bool is_held = curve->interpolation == INTERPOLATION_STEP || key + 1 == curve->key_count ||
                   !(time > curve->times[key] + 2 * slack);
    double share = is_held ? 0 : (time - curve->times[key]) / duration_after(curve, key);
    for (size_t i = 0; i < curve->width; i++)
        numbers[i] = to_float(is_held ? value_of(curve, key, i) : between_keys(curve, key, i, share));
}

static void play(const Track *track, double time, Light *lights) {
    float numbers[4] = {0};
    switch (track->kind) {
    case TRACK_NUMBERS: curve_evaluate(track->curve, time, track->numbers); break;
    case TRACK_EULER:
        curve_evaluate(track->curve, time, numbers);
        *track->rotation = quaternion_from_euler((Vec3){numbers[0], numbers[1], numbers[2]});
        break;
    case TRACK_QUATERNION:
        curve_evaluate(track->curve, time, numbers);
        *track->rotation = (Quaternion){numbers[0], numbers[1], numbers[2], numbers[3]};
        break;
    case TRACK_SWITCH:
        curve_evaluate(track->curve, time, numbers);
        *track->is_on = numbers[0] >= 0.5f;
        break;
    case TRACK_SETTING:
        if (track->setting->is_keyed) curve_evaluate(track->curve, time, track->setting->numbers.items);
        break;
    case TRACK_LIGHT:
        curve_evaluate(track->curve, time, (void *)((char *)&lights[track->light.index] + track->light.offset));
        break;
    }
}

void tracks_play(TrackList tracks, double time, Light *lights) {
    for (size_t i = 0; i < tracks.count; i++)
        play(&tracks.items[i], time, lights);
}

void tracks_drop(TrackList *tracks, const float *numbers) {
    size_t kept = 0;
    for (size_t i = 0; i < tracks->count; i++)
        if (tracks->items[i].kind != TRACK_NUMBERS || tracks->items[i].numbers != numbers)
            tracks->items[kept++] = tracks->items[i];
    tracks->count = kept;
}
