// Vectors of two, three and four numbers.
using System;
using System.Linq;

namespace UnityEngine {
static class Tuples {
    public static int Hash(params float[] parts) => parts.Aggregate(0, (hash, part) => hash * 486187739 +
                                                                                       part.GetHashCode());
    public static string
    Text(string format, params float[] parts) => "(" + string.Join(", ", parts.Select(part => part.ToString(format))) +
                                                 ")";
}

[Serializable]
public struct Vector2 : IEquatable<Vector2> {
    public const float kEpsilon = 1e-5f;
    public float x, y;

    public Vector2(float x, float y) {
        this.x = x;
        this.y = y;
    }

    public float this[int index] {
        get => index == 0 ? x : index == 1 ? y : throw new IndexOutOfRangeException();
        set {
            if (index == 0) x = value;
            else if (index == 1) y = value;
            else throw new IndexOutOfRangeException();
        }
    }

    public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.x + b.x, a.y + b.y);
    public static Vector2 operator -(Vector2 a, Vector2 b) => new Vector2(a.x - b.x, a.y - b.y);
    public static Vector2 operator *(Vector2 a, float factor) => new Vector2(a.x * factor, a.y *factor);
    public static Vector2 operator *(float factor, Vector2 a) => a * factor;
    public static Vector2 operator /(Vector2 a, float divisor) => new Vector2(a.x / divisor, a.y / divisor);
    public static bool operator !=(Vector2 a, Vector2 b) => !(a == b);
    public bool Equals(Vector2 other) => x == other.x && y == other.y;
    public override bool Equals(object other) => other is Vector2 && Equals((Vector2)other);
    public override int GetHashCode() => Tuples.Hash(x, y);
    public override string ToString() => ToString("F1");
    public string ToString(string format) => Tuples.Text(format, x, y);
    public static Vector2 Lerp(Vector2 a, Vector2 b, float t) => LerpUnclamped(a, b, Mathf.Clamp01(t));
    public static Vector2 LerpUnclamped(Vector2 a, Vector2 b, float t) => a + (b - a) * t;
    public static Vector2 operator -(Vector2 a) => new Vector2(-a.x, -a.y);
    public static bool operator ==(Vector2 a, Vector2 b) => Distance(a, b) < kEpsilon;
    public static Vector2 zero => new Vector2();
    public static Vector2 one => new Vector2(1, 1);
    public static Vector2 positiveInfinity => one * Mathf.Infinity;
    public static Vector2 negativeInfinity => -positiveInfinity;
    public float sqrMagnitude => Dot(this, this);
    public float magnitude => Mathf.Sqrt(sqrMagnitude);
    public Vector2 normalized => magnitude > kEpsilon? this / magnitude : zero;
    public void Normalize() => this = normalized;
    public void Scale(Vector2 scale) => this = Scale(this, scale);
    public void Set(float x, float y) => this = new Vector2(x, y);
    public static float SqrMagnitude(Vector2 a) => a.sqrMagnitude;
    public static float Dot(Vector2 a, Vector2 b) => a.x * b.x + a.y * b.y;
    public static float Distance(Vector2 a, Vector2 b) => (a - b).magnitude;
    public static Vector2 Scale(Vector2 a, Vector2 b) => new Vector2(a.x * b.x, a.y *b.y);
    public static Vector2 Min(Vector2 a, Vector2 b) => new Vector2(Mathf.Min(a.x, b.x), Mathf.Min(a.y, b.y));
    public static Vector2 Max(Vector2 a, Vector2 b) => new Vector2(Mathf.Max(a.x, b.x), Mathf.Max(a.y, b.y));
    public static Vector2 MoveTowards(Vector2 current, Vector2 target,
                                      float maxDistanceDelta) => Distance(current, target) <= maxDistanceDelta
                                                                     ? target
                                                                     : current + (target - current).normalized
                                                                                     * maxDistanceDelta;

    public static Vector2 up => Vector3.up;
    public static Vector2 down => Vector3.down;
    public static Vector2 left => Vector3.left;
    public static Vector2 right => Vector3.right;
    public static Vector2 operator *(Vector2 a, Vector2 b) => Scale(a, b);
    public static Vector2 operator /(Vector2 a, Vector2 b) => new Vector2(a.x / b.x, a.y / b.y);
    public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
    public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y);
    public float SqrMagnitude() => sqrMagnitude;
    public static float Angle(Vector2 from, Vector2 to) => Vector3.Angle(from, to);
    public static float SignedAngle(Vector2 from, Vector2 to) => Vector3.SignedAngle(from, to, Vector3.forward);
    public static Vector2 ClampMagnitude(Vector2 vector, float maxLength) => Vector3.ClampMagnitude(vector, maxLength);
    public static Vector2 Reflect(Vector2 inDirection, Vector2 inNormal) => Vector3.Reflect(inDirection, inNormal);
    public static Vector2 Perpendicular(Vector2 inDirection) => new Vector2(-inDirection.y, inDirection.x);
}

[Serializable]
public struct Vector3 : IEquatable<Vector3> {
    public const float kEpsilon = 1e-5f;
    public float x, y, z;

    public Vector3(float x, float y, float z = 0) {
        this.x = x;
        this.y = y;
        this.z = z;
    }

    public float this[int index] {
        get => index == 0 ? x : index == 1 ? y : index == 2 ? z : throw new IndexOutOfRangeException();
        set {
            if (index == 0) x = value;
            else if (index == 1) y = value;
            else if (index == 2) z = value;
            else throw new IndexOutOfRangeException();
        }
    }

    public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
    public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
    public static Vector3 operator *(Vector3 a, float factor) => new Vector3(a.x * factor, a.y *factor, a.z *factor);
    public static Vector3 operator *(float factor, Vector3 a) => a * factor;
    public static Vector3 operator /(Vector3 a, float divisor) => new Vector3(a.x / divisor, a.y / divisor,
                                                                              a.z / divisor);
    public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);
    public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
    public override bool Equals(object other) => other is Vector3 && Equals((Vector3)other);
    public override int GetHashCode() => Tuples.Hash(x, y, z);
    public override string ToString() => ToString("F1");
    public string ToString(string format) => Tuples.Text(format, x, y, z);
    public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => LerpUnclamped(a, b, Mathf.Clamp01(t));
    public static Vector3 LerpUnclamped(Vector3 a, Vector3 b, float t) => a + (b - a) * t;
    public static Vector3 operator -(Vector3 a) => new Vector3(-a.x, -a.y, -a.z);
    public static bool operator ==(Vector3 a, Vector3 b) => Distance(a, b) < kEpsilon;
    public static Vector3 zero => new Vector3();
    public static Vector3 one => new Vector3(1, 1, 1);
    public static Vector3 positiveInfinity => one * Mathf.Infinity;
    public static Vector3 negativeInfinity => -positiveInfinity;
    public float sqrMagnitude => Dot(this, this);
    public float magnitude => Mathf.Sqrt(sqrMagnitude);
    public Vector3 normalized => magnitude > kEpsilon? this / magnitude : zero;
    public void Normalize() => this = normalized;
    public void Scale(Vector3 scale) => this = Scale(this, scale);
    public void Set(float x, float y, float z) => this = new Vector3(x, y, z);
    public static float SqrMagnitude(Vector3 a) => a.sqrMagnitude;
    public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
    public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
    public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y *b.y, a.z *b.z);
    public static Vector3 Min(Vector3 a, Vector3 b) => new Vector3(Mathf.Min(a.x, b.x), Mathf.Min(a.y, b.y),
                                                                   Mathf.Min(a.z, b.z));
    public static Vector3 Max(Vector3 a, Vector3 b) => new Vector3(Mathf.Max(a.x, b.x), Mathf.Max(a.y, b.y),
                                                                   Mathf.Max(a.z, b.z));
    public static Vector3 MoveTowards(Vector3 current, Vector3 target,
                                      float maxDistanceDelta) => Distance(current, target) <= maxDistanceDelta
                                                                     ? target
                                                                     : current + (target - current).normalized
                                                                                     * maxDistanceDelta;

    public static Vector3 up => new Vector3(0, 1, 0);
    public static Vector3 down => new Vector3(0, -1, 0);
    public static Vector3 left => new Vector3(-1, 0, 0);
    public static Vector3 right => new Vector3(1, 0, 0);
    public static Vector3 forward => new Vector3(0, 0, 1);
    public static Vector3 back => new Vector3(0, 0, -1);
    internal Vector3 Absolute => Max(this, -this);
    internal Vector3 AnyPerpendicular => Cross(normalized, Mathf.Abs(normalized.y) < 0.9f ? up : forward).normalized;
    public static Vector3 Normalize(Vector3 value) => value.normalized;
    public static float Magnitude(Vector3 vector) => vector.magnitude;
    public static Vector3 Cross(Vector3 a, Vector3 b) => new Vector3(a.y * b.z - a.z * b.y, a.z *b.x - a.x * b.z,
                                                                     a.x *b.y - a.y * b.x);
    public static float Angle(Vector3 from,
                              Vector3 to) => Mathf.Atan2(Cross(from, to).magnitude, Dot(from, to)) * Mathf.Rad2Deg;
    public static float SignedAngle(Vector3 from, Vector3 to,
                                    Vector3 axis) => Angle(from, to) * Mathf.Sign(Dot(Cross(from, to), axis));
    public static Vector3 Project(Vector3 vector,
                                  Vector3 onNormal) => onNormal.sqrMagnitude >
                                                       0? onNormal *(Dot(vector, onNormal) / onNormal.sqrMagnitude)
        : zero;
    public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 planeNormal) => vector - Project(vector, planeNormal);
    public static Vector3 Reflect(Vector3 inDirection,
                                  Vector3 inNormal) => inDirection - inNormal * (2 * Dot(inDirection, inNormal));
    public static Vector3 ClampMagnitude(Vector3 vector,
                                         float maxLength) => vector.magnitude
                                                             > maxLength? vector *(maxLength / vector.magnitude)
        : vector;
    public static Vector3 Slerp(Vector3 a, Vector3 b, float t) => SlerpUnclamped(a, b, Mathf.Clamp01(t));

    public static Vector3 SlerpUnclamped(Vector3 a, Vector3 b, float t) =>
        a == zero || b == zero
            ? LerpUnclamped(a, b, t)
            : Quaternion.SlerpUnclamped(Quaternion.identity, Quaternion.FromToRotation(a, b), t) * a.normalized
                  * Mathf.LerpUnclamped(a.magnitude, b.magnitude, t);

    public static Vector3 RotateTowards(Vector3 current, Vector3 target, float maxRadiansDelta,
                                        float maxMagnitudeDelta) =>
        Quaternion.RotateTowards(Quaternion.identity, Quaternion.FromToRotation(current, target),
                                 maxRadiansDelta *Mathf.Rad2Deg) *
        current.normalized * Mathf.MoveTowards(current.magnitude, target.magnitude, maxMagnitudeDelta);

    public static void OrthoNormalize(ref Vector3 normal, ref Vector3 tangent) {
        normal = normal == zero ? right : normal.normalized;
        tangent = ProjectOnPlane(tangent, normal).normalized;
        if (tangent == zero) tangent = normal.AnyPerpendicular;
    }

    // A critically damped spring, solved exactly.
    public static Vector3 SmoothDamp(Vector3 current, Vector3 target, ref Vector3 currentVelocity, float smoothTime,
                                     float maxSpeed = Mathf.Infinity, float deltaTime = float.NaN) {
        float time = float.IsNaN(deltaTime) ? Time.deltaTime : deltaTime, rate = 2 / Mathf.Max(smoothTime, 1e-4f),
              decay = Mathf.Exp(-rate * time);
        Vector3 offset = ClampMagnitude(current - target, maxSpeed * 2 / rate),
                drift = (currentVelocity + offset * rate) * time;
        Vector3 result = current - offset + (offset + drift) * decay;
        bool overshoots = Dot(result - target, current - target) < 0;
        currentVelocity = overshoots ? zero : (currentVelocity - drift * rate) * decay;
        return overshoots ? target : result;
    }
}

[Serializable]
public struct Vector4 : IEquatable<Vector4> {
    public const float kEpsilon = 1e-5f;
    public float x, y, z, w;

    public Vector4(float x, float y, float z = 0, float w = 0) {
        this.x = x;
        this.y = y;
        this.z = z;
        this.w = w;
    }

    public float this[int index] {
        get => index == 0 ? x : index == 1 ? y : index == 2 ? z : index == 3 ? w : throw new IndexOutOfRangeException();
        set {
            if (index == 0) x = value;
            else if (index == 1) y = value;
            else if (index == 2) z = value;
            else if (index == 3) w = value;
            else throw new IndexOutOfRangeException();
        }
    }

    public static Vector4 operator +(Vector4 a, Vector4 b) => new Vector4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
    public static Vector4 operator -(Vector4 a, Vector4 b) => new Vector4(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
    public static Vector4 operator *(Vector4 a, float factor) => new Vector4(a.x * factor, a.y *factor, a.z *factor,
                                                                             a.w *factor);
    public static Vector4 operator *(float factor, Vector4 a) => a * factor;
    public static Vector4 operator /(Vector4 a, float divisor) => new Vector4(a.x / divisor, a.y / divisor,
                                                                              a.z / divisor, a.w / divisor);
    public static bool operator !=(Vector4 a, Vector4 b) => !(a == b);
    public bool Equals(Vector4 other) => x == other.x && y == other.y && z == other.z && w == other.w;
    public override bool Equals(object other) => other is Vector4 && Equals((Vector4)other);
    public override int GetHashCode() => Tuples.Hash(x, y, z, w);
    public override string ToString() => ToString("F1");
    public string ToString(string format) => Tuples.Text(format, x, y, z, w);
    public static Vector4 Lerp(Vector4 a, Vector4 b, float t) => LerpUnclamped(a, b, Mathf.Clamp01(t));
    public static Vector4 LerpUnclamped(Vector4 a, Vector4 b, float t) => a + (b - a) * t;
    public static Vector4 operator -(Vector4 a) => new Vector4(-a.x, -a.y, -a.z, -a.w);
    public static bool operator ==(Vector4 a, Vector4 b) => Distance(a, b) < kEpsilon;
    public static Vector4 zero => new Vector4();
    public static Vector4 one => new Vector4(1, 1, 1, 1);
    public static Vector4 positiveInfinity => one * Mathf.Infinity;
    public static Vector4 negativeInfinity => -positiveInfinity;
    public float sqrMagnitude => Dot(this, this);
    public float magnitude => Mathf.Sqrt(sqrMagnitude);
    public Vector4 normalized => magnitude > kEpsilon? this / magnitude : zero;
    public void Normalize() => this = normalized;
    public void Scale(Vector4 scale) => this = Scale(this, scale);
    public void Set(float x, float y, float z, float w) => this = new Vector4(x, y, z, w);
    public static float SqrMagnitude(Vector4 a) => a.sqrMagnitude;
    public static float Dot(Vector4 a, Vector4 b) => a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    public static float Distance(Vector4 a, Vector4 b) => (a - b).magnitude;
    public static Vector4 Scale(Vector4 a, Vector4 b) => new Vector4(a.x * b.x, a.y *b.y, a.z *b.z, a.w *b.w);
    public static Vector4 Min(Vector4 a, Vector4 b) => new Vector4(Mathf.Min(a.x, b.x), Mathf.Min(a.y, b.y),
                                                                   Mathf.Min(a.z, b.z), Mathf.Min(a.w, b.w));
    public static Vector4 Max(Vector4 a, Vector4 b) => new Vector4(Mathf.Max(a.x, b.x), Mathf.Max(a.y, b.y),
                                                                   Mathf.Max(a.z, b.z), Mathf.Max(a.w, b.w));
    public static Vector4 MoveTowards(Vector4 current, Vector4 target,
                                      float maxDistanceDelta) => Distance(current, target) <= maxDistanceDelta
                                                                     ? target
                                                                     : current + (target - current).normalized
                                                                                     * maxDistanceDelta;

    public static Vector4 Normalize(Vector4 a) => a.normalized;
    public static implicit operator Vector4(Vector2 v) => new Vector4(v.x, v.y);
    public static implicit operator Vector4(Vector3 v) => new Vector4(v.x, v.y, v.z);
    public static implicit operator Vector2(Vector4 v) => new Vector2(v.x, v.y);
    public static implicit operator Vector3(Vector4 v) => new Vector3(v.x, v.y, v.z);
}

[Serializable]
public struct Vector2Int : IEquatable<Vector2Int> {
    public int x, y;

    public Vector2Int(int x, int y) {
        this.x = x;
        this.y = y;
    }

    public int this[int index] {
        get => index == 0 ? x : index == 1 ? y : throw new IndexOutOfRangeException();
        set {
            if (index == 0) x = value;
            else if (index == 1) y = value;
            else throw new IndexOutOfRangeException();
        }
    }

    public static Vector2Int operator +(Vector2Int a, Vector2Int b) => new Vector2Int(a.x + b.x, a.y + b.y);
    public static Vector2Int operator -(Vector2Int a, Vector2Int b) => new Vector2Int(a.x - b.x, a.y - b.y);
    public static Vector2Int operator *(Vector2Int a, int factor) => new Vector2Int(a.x * factor, a.y *factor);
    public static Vector2Int operator *(int factor, Vector2Int a) => a * factor;
    public static Vector2Int operator /(Vector2Int a, int divisor) => new Vector2Int(a.x / divisor, a.y / divisor);
    public static bool operator !=(Vector2Int a, Vector2Int b) => !(a == b);
    public bool Equals(Vector2Int other) => x == other.x && y == other.y;
    public override bool Equals(object other) => other is Vector2Int && Equals((Vector2Int)other);
    public override int GetHashCode() => Tuples.Hash(x, y);
    public override string ToString() => ToString("F0");
    public string ToString(string format) => Tuples.Text(format, x, y);
    public static bool operator ==(Vector2Int a, Vector2Int b) => a.Equals(b);

    public static Vector2Int zero => new Vector2Int();
    public static Vector2Int one => new Vector2Int(1, 1);
    public static implicit operator Vector2(Vector2Int v) => new Vector2(v.x, v.y);
}

[Serializable]
public struct Vector3Int : IEquatable<Vector3Int> {
    public int x, y, z;

    public Vector3Int(int x, int y, int z = 0) {
        this.x = x;
        this.y = y;
        this.z = z;
    }

    public int this[int index] {
        get => index == 0 ? x : index == 1 ? y : index == 2 ? z : throw new IndexOutOfRangeException();
        set {
            if (index == 0) x = value;
            else if (index == 1) y = value;
            else if (index == 2) z = value;
            else throw new IndexOutOfRangeException();
        }
    }

    public static Vector3Int operator +(Vector3Int a, Vector3Int b) => new Vector3Int(a.x + b.x, a.y + b.y, a.z + b.z);
    public static Vector3Int operator -(Vector3Int a, Vector3Int b) => new Vector3Int(a.x - b.x, a.y - b.y, a.z - b.z);
    public static Vector3Int operator *(Vector3Int a, int factor) => new Vector3Int(a.x * factor, a.y *factor,
                                                                                    a.z *factor);
    public static Vector3Int operator *(int factor, Vector3Int a) => a * factor;
    public static Vector3Int operator /(Vector3Int a, int divisor) => new Vector3Int(a.x / divisor, a.y / divisor,
                                                                                     a.z / divisor);
    public static bool operator !=(Vector3Int a, Vector3Int b) => !(a == b);
    public bool Equals(Vector3Int other) => x == other.x && y == other.y && z == other.z;
    public override bool Equals(object other) => other is Vector3Int && Equals((Vector3Int)other);
    public override int GetHashCode() => Tuples.Hash(x, y, z);
    public override string ToString() => ToString("F0");
    public string ToString(string format) => Tuples.Text(format, x, y, z);
    public static bool operator ==(Vector3Int a, Vector3Int b) => a.Equals(b);

    public static Vector3Int zero => new Vector3Int();
    public static Vector3Int one => new Vector3Int(1, 1, 1);
    public static implicit operator Vector3(Vector3Int v) => new Vector3(v.x, v.y, v.z);
}
}
