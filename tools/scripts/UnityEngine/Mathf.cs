// Functions of single numbers, and seeded randomness.
using System;
using System.Linq;

namespace UnityEngine {
public struct Mathf {
    public const float PI = (float)Math.PI, Deg2Rad = PI / 180, Rad2Deg = 180 / PI;
    public const float Infinity = float.PositiveInfinity, NegativeInfinity = float.NegativeInfinity;
    public static readonly float Epsilon = float.Epsilon;

    public static float Sin(float f) => (float)Math.Sin(f);
    public static float Cos(float f) => (float)Math.Cos(f);
    public static float Tan(float f) => (float)Math.Tan(f);
    public static float Asin(float f) => (float)Math.Asin(f);
    public static float Acos(float f) => (float)Math.Acos(f);
    public static float Atan(float f) => (float)Math.Atan(f);
    public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
    public static float Sqrt(float f) => (float)Math.Sqrt(f);
    public static float Pow(float f, float p) => (float)Math.Pow(f, p);
    public static float Exp(float power) => (float)Math.Exp(power);
    public static float Log(float f) => (float)Math.Log(f);
    public static float Log(float f, float p) => (float)Math.Log(f, p);
    public static float Log10(float f) => (float)Math.Log10(f);
    public static float Ceil(float f) => (float)Math.Ceiling(f);
    public static float Floor(float f) => (float)Math.Floor(f);
    public static float Round(float f) => (float)Math.Round(f);
    public static int CeilToInt(float f) => (int)Ceil(f);
    public static int FloorToInt(float f) => (int)Floor(f);
    public static int RoundToInt(float f) => (int)Round(f);
    public static float Abs(float f) => Math.Abs(f);
    public static int Abs(int value) => Math.Abs(value);
    public static float Sign(float f) => f < 0 ? -1 : 1;
    public static float Min(float a, float b) => b < a ? b : a;
    public static float Max(float a, float b) => b > a? b : a;
    public static int Min(int a, int b) => Math.Min(a, b);
    public static int Max(int a, int b) => Math.Max(a, b);
    public static float Min(params float[] values) => values.DefaultIfEmpty().Min();
    public static float Max(params float[] values) => values.DefaultIfEmpty().Max();
    public static int Min(params int[] values) => values.DefaultIfEmpty().Min();
    public static int Max(params int[] values) => values.DefaultIfEmpty().Max();
    public static float Clamp(float value, float min, float max) => value < min ? min : Min(value, max);
    public static int Clamp(int value, int min, int max) => value < min ? min : Min(value, max);
    public static float Clamp01(float value) => Clamp(value, 0, 1);
    public static float LerpUnclamped(float a, float b, float t) => a + (b - a) * t;
    public static float Lerp(float a, float b, float t) => LerpUnclamped(a, b, Clamp01(t));
    public static float LerpAngle(float a, float b, float t) => Lerp(a, a + DeltaAngle(a, b), t);
    public static float InverseLerp(float a, float b, float value) => a == b ? 0 : Clamp01((value - a) / (b - a));
    public static float SmoothStep(float from, float to,
                                   float t) => Lerp(from, to, Clamp01(t) * Clamp01(t) * (3 - 2 * Clamp01(t)));
    public static float Repeat(float t, float length) => Clamp(t - length * Floor(t / length), 0, length);
    public static float PingPong(float t, float length) => length - Abs(length - Repeat(t, 2 * length));
    public static float DeltaAngle(float current, float target) => 180 - Repeat(180 - (target - current), 360);
    public static float MoveTowards(float current, float target,
                                    float maxDelta) => Abs(target - current) > maxDelta? current
                                                                                   + maxDelta *Sign(target - current)
        : target;
    public static float MoveTowardsAngle(float current, float target,
                                         float maxDelta) => MoveTowards(current, current + DeltaAngle(current, target),
                                                                        maxDelta);
    public static bool Approximately(float a, float b) => Abs(a - b) <= 1e-6f * Max(Abs(a), Abs(b));
    public static bool IsPowerOfTwo(int value) => (value & (value - 1)) == 0;
    public static int NextPowerOfTwo(int value) => value <= 0 ? 0 : 1 << (int)Math.Ceiling(Math.Log(value - 0.25, 2));
    public static int ClosestPowerOfTwo(int value) => NextPowerOfTwo(value) * 0.75 > value? NextPowerOfTwo(value) / 2
        : NextPowerOfTwo(value);
    public static float GammaToLinearSpace(float value) => value <= 0.04045f ? value / 12.92f
                                                           : value < 1       ? Pow((value + 0.055f) / 1.055f, 2.4f)
                                                                             : Pow(value, 2.2f);
    public static float LinearToGammaSpace(float value) => value <= 0.0031308f ? Max(value, 0) * 12.92f
                                                           : value < 1         ? 1.055f * Pow(value, 1 / 2.4f) - 0.055f
                                                                               : Pow(value, 1 / 2.2f);

    public static float SmoothDamp(float current, float target, ref float currentVelocity, float smoothTime,
                                   float maxSpeed = Infinity, float deltaTime = float.NaN) {
        var velocity = new Vector3(currentVelocity, 0);
        float result = Vector3
                           .SmoothDamp(new Vector3(current, 0), new Vector3(target, 0), ref velocity, smoothTime,
                                       maxSpeed, deltaTime)
                           .x;
        currentVelocity = velocity.x;
        return result;
    }

    public static float
    SmoothDampAngle(float current, float target, ref float currentVelocity, float smoothTime, float maxSpeed = Infinity,
                    float deltaTime = float.NaN) => SmoothDamp(current, current + DeltaAngle(current, target),
                                                               ref currentVelocity, smoothTime, maxSpeed, deltaTime);

    static float Slope(int column, int row, float x, float y) {
        uint hash = Random.Mix((uint)column * 0x9E3779B1 ^ Random.Mix((uint)row));
        return ((hash & 1) == 0 ? x : -x) + ((hash & 2) == 0 ? y : -y);
    }

    // Gradient noise of the same scale and range as Unity's, but not the same pattern.
    public static float PerlinNoise(float x, float y) {
        int column = FloorToInt(x), row = FloorToInt(y);
        x -= column;
        y -= row;
        float across = x * x * x * (10 + x * (6 * x - 15)), up = y * y * y * (10 + y * (6 * y - 15));
        float below = Lerp(Slope(column, row, x, y), Slope(column + 1, row, x - 1, y), across);
        float above = Lerp(Slope(column, row + 1, x, y - 1), Slope(column + 1, row + 1, x - 1, y - 1), across);
        return 0.5f + Lerp(below, above, up) / 2;
    }
}

// Every run starts from the same seed. The numbers are not Unity's.
public static class Random {
    [Serializable]
    public struct State {
        internal uint Counter;
    }

    static uint counter;

    internal static uint Mix(uint bits) {
        bits = (bits ^ bits >> 16) * 0x85EBCA6B;
        bits = (bits ^ bits >> 13) * 0xC2B2AE35;
        return bits ^ bits >> 16;
    }

    static uint Next() => Mix(counter += 0x9E3779B9);

    public static void InitState(int seed) => counter = (uint)seed;
    public static int seed {
        get => (int)counter;
        set => InitState(value);
    }
    public static State state {
        get => new State { Counter = counter };
        set => counter = value.Counter;
    }
    public static float value => (Next() >> 8) / (float)0xFFFFFF;
    public static float Range(float min, float max) => Mathf.Lerp(min, max, value);
    public static int Range(int min, int max) => (int)(min + (long)(((long)max - min) * (Next() / 4294967296.0)));
    public static Vector2 insideUnitCircle => Around(Mathf.Sqrt(value), 0);
    public static Vector3 insideUnitSphere => onUnitSphere * Mathf.Pow(value, 1 / 3f);
    public static Quaternion rotation => rotationUniform;
    public static Quaternion rotationUniform =>
        Quaternion.LookRotation(onUnitSphere) * Quaternion.Euler(0, 0, Range(0f, 360f));

    static Vector3 Around(float radius, float z) {
        float angle = Range(0, 2 * Mathf.PI);
        return new Vector3(radius * Mathf.Cos(angle), radius * Mathf.Sin(angle), z);
    }

    public static Vector3 onUnitSphere {
        get {
            float z = Range(-1f, 1f);
            return Around(Mathf.Sqrt(1 - z * z), z);
        }
    }

    public static Color ColorHSV(float hueMin = 0, float hueMax = 1, float saturationMin = 0, float saturationMax = 1,
                                 float valueMin = 0, float valueMax = 1, float alphaMin = 1, float alphaMax = 1) {
        Color color =
            Color.HSVToRGB(Range(hueMin, hueMax), Range(saturationMin, saturationMax), Range(valueMin, valueMax));
        color.a = Range(alphaMin, alphaMax);
        return color;
    }
}
}
