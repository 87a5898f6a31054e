// Numbers and colours that follow keys.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine {
[Serializable]
public struct Keyframe {
    public float time, value, inTangent, outTangent;

    public Keyframe(float time, float value, float inTangent = 0, float outTangent = 0) {
        this.time = time;
        this.value = value;
        this.inTangent = inTangent;
        this.outTangent = outTangent;
    }
}

[Serializable]
public class AnimationCurve {
    [SerializeField]
    List<Keyframe> sorted = new List<Keyframe>();
    public WrapMode preWrapMode = WrapMode.ClampForever, postWrapMode = WrapMode.ClampForever;

    public AnimationCurve() {}
    public AnimationCurve(params Keyframe[] keys) {
        this.keys = keys;
    }

    public Keyframe[] keys {
        get => sorted.ToArray();
        set => sorted = value.OrderBy(key => key.time).ToList();
    }
    public Keyframe this[int index] => sorted[index];
    public int length => sorted.Count;
    public void RemoveKey(int index) => sorted.RemoveAt(index);

    public static AnimationCurve Constant(float timeStart, float timeEnd, float value) => EaseInOut(timeStart, value,
                                                                                                    timeEnd, value);
    public static AnimationCurve EaseInOut(float timeStart, float valueStart, float timeEnd,
                                           float valueEnd) => new AnimationCurve(new Keyframe(timeStart, valueStart),
                                                                                 new Keyframe(timeEnd, valueEnd));

    public static AnimationCurve Linear(float timeStart, float valueStart, float timeEnd, float valueEnd) {
        float slope = (valueEnd - valueStart) / (timeEnd - timeStart);
        return new AnimationCurve(new Keyframe(timeStart, valueStart, 0, slope),
                                  new Keyframe(timeEnd, valueEnd, slope, 0));
    }

    public int AddKey(Keyframe key) {
        if (sorted.Exists(other => other.time == key.time)) return -1;
        int index = sorted.Count(other => other.time < key.time);
        sorted.Insert(index, key);
        return index;
    }

    public int AddKey(float time, float value) {
        int index = AddKey(new Keyframe(time, value));
        for (int i = Math.Max(index - 1, 0); index >= 0 && i <= index + 1 && i < length; i++) SmoothTangents(i, 0);
        return index;
    }

    public int MoveKey(int index, Keyframe key) {
        RemoveKey(index);
        return AddKey(key);
    }

    public void SmoothTangents(int index, float weight) {
        Keyframe before = sorted[Math.Max(index - 1, 0)], after = sorted[Math.Min(index + 1, length - 1)];
        float slope = length > 1 ? (after.value - before.value) / (after.time - before.time) : 0;
        sorted[index] = new Keyframe(sorted[index].time, sorted[index].value, slope, slope);
    }

    public float Evaluate(float time) {
        if (length == 0) return 0;
        float start = sorted[0].time, span = sorted[length - 1].time - start;
        WrapMode wrap = span == 0                                       ? WrapMode.Once
                        : time<start ? preWrapMode : time> start + span ? postWrapMode
                                                                        : WrapMode.Once;
        if (wrap == WrapMode.Loop) time = start + Mathf.Repeat(time - start, span);
        if (wrap == WrapMode.PingPong) time = start + Mathf.PingPong(time - start, span);
        int next = sorted.FindIndex(key => key.time > time);
        if (next <= 0) return sorted[next == 0 ? 0 : length - 1].value;
        Keyframe a = sorted[next - 1], b = sorted[next];
        if (float.IsInfinity(a.outTangent) || float.IsInfinity(b.inTangent)) return a.value;
        float width = b.time - a.time, t = (time - a.time) / width;
        return Mathf.SmoothStep(a.value, b.value, t) + width * t * (1 - t) * (a.outTangent * (1 - t) - b.inTangent * t);
    }
}

[Serializable]
public struct GradientColorKey {
    public Color color;
    public float time;

    public GradientColorKey(Color col, float time) {
        color = col;
        this.time = time;
    }
}

[Serializable]
public struct GradientAlphaKey {
    public float alpha, time;

    public GradientAlphaKey(float alpha, float time) {
        this.alpha = alpha;
        this.time = time;
    }
}

[Serializable]
public class Gradient {
    public GradientColorKey[] colorKeys = { new GradientColorKey(Color.white, 0),
                                            new GradientColorKey(Color.white, 1) };
    public GradientAlphaKey[] alphaKeys = { new GradientAlphaKey(1, 0), new GradientAlphaKey(1, 1) };
    public GradientMode mode;

    public void SetKeys(GradientColorKey[] colorKeys, GradientAlphaKey[] alphaKeys) {
        this.colorKeys = colorKeys.ToArray();
        this.alphaKeys = alphaKeys.ToArray();
    }

    Color Sample(IEnumerable<GradientColorKey> unsorted, float time) {
        List<GradientColorKey> keys = unsorted.OrderBy(key => key.time).ToList();
        int next = keys.FindIndex(key => key.time >= time);
        if (next < 0) return keys.Count > 0 ? keys.Last().color : Color.white;
        if (next == 0 || mode == GradientMode.Fixed) return keys[next].color;
        return Color.Lerp(keys[next - 1].color, keys[next].color,
                          Mathf.InverseLerp(keys[next - 1].time, keys[next].time, time));
    }

    public Color Evaluate(float time) {
        Color color = Sample(colorKeys, time);
        color.a =
            Sample(alphaKeys.Select(key => new GradientColorKey(new Color(0, 0, 0, key.alpha), key.time)), time).a;
        return color;
    }
}
}
