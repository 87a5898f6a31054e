// Rotations. Euler angles turn about z, then x, then y.
using System;

namespace UnityEngine {
[Serializable]
public struct Quaternion {
    public float x, y, z, w;

    public Quaternion(float x, float y, float z, float w) {
        this.x = x;
        this.y = y;
        this.z = z;
        this.w = w;
    }

    Quaternion(Vector3 axis, float w) : this(axis.x, axis.y, axis.z, w) {}
    static Quaternion Of(Vector4 parts) => new Quaternion(parts, parts.w);
    Vector3 Axis => new Vector3(x, y, z);
    Vector4 Parts => new Vector4(x, y, z, w);

    public static Quaternion identity => new Quaternion(0, 0, 0, 1);
    public float this[int index] => Parts[index];
    public Quaternion normalized => Parts.magnitude == 0 ? identity : Of(Parts / Parts.magnitude);
    public void Normalize() => this = normalized;
    public static Quaternion Normalize(Quaternion q) => q.normalized;
    public void Set(float newX, float newY, float newZ, float newW) => this = new Quaternion(newX, newY, newZ, newW);
    public void SetLookRotation(Vector3 view) => this = LookRotation(view);
    public void SetLookRotation(Vector3 view, Vector3 up) => this = LookRotation(view, up);
    public void SetFromToRotation(Vector3 fromDirection, Vector3 toDirection) => this = FromToRotation(fromDirection,
                                                                                                       toDirection);

    public static Quaternion operator *(Quaternion a, Quaternion b) => new Quaternion(
        b.Axis * a.w + a.Axis * b.w + Vector3.Cross(a.Axis, b.Axis), a.w *b.w - Vector3.Dot(a.Axis, b.Axis));
    public static Vector3 operator *(Quaternion q, Vector3 point) =>
        point + Vector3.Cross(q.Axis, Vector3.Cross(q.Axis, point) + point * q.w) * 2;
    public static bool operator ==(Quaternion a, Quaternion b) => Dot(a, b) > 1 - 1e-6f;
    public static bool operator !=(Quaternion a, Quaternion b) => !(a == b);
    public override bool Equals(object other) => other is Quaternion && Parts.Equals(((Quaternion)other).Parts);
    public override int GetHashCode() => Parts.GetHashCode();
    public override string ToString() => Parts.ToString();

    public static float Dot(Quaternion a, Quaternion b) => Vector4.Dot(a.Parts, b.Parts);
    public static Quaternion Inverse(Quaternion rotation) => new Quaternion(-rotation.Axis, rotation.w);
    public static Quaternion Euler(Vector3 euler) => Euler(euler.x, euler.y, euler.z);
    public static Quaternion Euler(float x, float y, float z) => AngleAxis(y, Vector3.up) *
                                                                 AngleAxis(x, Vector3.right) *
                                                                 AngleAxis(z, Vector3.forward);

    public static Quaternion AngleAxis(float angle, Vector3 axis) {
        double half = angle * Math.PI / 360;
        return axis.magnitude > 0 ? new Quaternion(axis / axis.magnitude * (float)Math.Sin(half), (float)Math.Cos(half))
                                  : identity;
    }

    public void ToAngleAxis(out float angle, out Vector3 axis) {
        angle = 2 * Mathf.Atan2(Axis.magnitude, w) * Mathf.Rad2Deg;
        axis = Axis.magnitude > 0 ? Axis / Axis.magnitude : Vector3.right;
    }

    public static float Angle(Quaternion a, Quaternion b) {
        Quaternion between = Inverse(a) * b;
        return 2 * Mathf.Atan2(between.Axis.magnitude, Mathf.Abs(between.w)) * Mathf.Rad2Deg;
    }

    // From 0 to 360, where a rounding error below 0 is 0.
    static float Degrees(float sine, float cosine) {
        float degrees = Mathf.Atan2(sine, cosine) * Mathf.Rad2Deg;
        return degrees < -1e-4f ? degrees + 360 : Mathf.Max(0, degrees);
    }

    public Vector3 eulerAngles {
        get {
            Matrix4x4 m = Matrix4x4.Rotate(normalized);
            float level = Mathf.Sqrt(m.m02 * m.m02 + m.m22 * m.m22), pitch = Degrees(-m.m12, level);
            return level > 1e-3f? new Vector3(pitch, Degrees(m.m02, m.m22), Degrees(m.m10, m.m11))
                : new Vector3(pitch, Degrees(-m.m20, m.m00), 0);
        }
        set => this = Euler(value);
    }

    public static Quaternion FromToRotation(Vector3 fromDirection, Vector3 toDirection) {
        Vector3 axis = Vector3.Cross(fromDirection.normalized, toDirection.normalized);
        return AngleAxis(Vector3.Angle(fromDirection, toDirection),
                         axis.magnitude > 1e-6f ? axis : fromDirection.AnyPerpendicular);
    }

    public static Quaternion LookRotation(Vector3 forward) => LookRotation(forward, Vector3.up);

    public static Quaternion LookRotation(Vector3 forward, Vector3 upwards) {
        Quaternion aim = FromToRotation(Vector3.forward, forward);
        Vector3 up = Inverse(aim) * upwards.normalized;
        bool hasRoll = forward.magnitude > 0 && up.x * up.x + up.y * up.y > 1e-12f;
        return hasRoll ? aim * AngleAxis(Mathf.Atan2(-up.x, up.y) * Mathf.Rad2Deg, Vector3.forward) : aim;
    }

    Quaternion Nearest(Quaternion other) => Dot(this, other) < 0 ? Of(-other.Parts) : other;
    public static Quaternion Lerp(Quaternion a, Quaternion b, float t) => LerpUnclamped(a, b, Mathf.Clamp01(t));
    public static Quaternion LerpUnclamped(Quaternion a, Quaternion b, float t) =>
        Of(Vector4.LerpUnclamped(a.Parts, a.Nearest(b).Parts, t)).normalized;
    public static Quaternion Slerp(Quaternion a, Quaternion b, float t) => SlerpUnclamped(a, b, Mathf.Clamp01(t));
    public static Quaternion SlerpUnclamped(Quaternion a, Quaternion b, float t) =>
        (a * AngleAxis(Angle(a, b) * t, (Inverse(a) * a.Nearest(b)).Axis)).normalized;
    public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta) =>
        Angle(from, to) <= Mathf.Max(maxDegreesDelta, 0) ? to
                                                         : SlerpUnclamped(from, to, maxDegreesDelta / Angle(from, to));
}
}
