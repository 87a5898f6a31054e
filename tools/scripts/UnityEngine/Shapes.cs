// Rectangles, boxes, rays and planes.
using System;
using Penumbra;

namespace UnityEngine {
[Serializable]
public struct Rect {
    public float x, y, width, height;

    public Rect(float x, float y, float width, float height) {
        this.x = x;
        this.y = y;
        this.width = width;
        this.height = height;
    }

    public Rect(Vector2 position, Vector2 size) : this(position.x, position.y, size.x, size.y) {}
    internal static Rect Of(Vector4 parts) => new Rect(parts.x, parts.y, parts.z, parts.w);
    public static Rect MinMaxRect(float xmin, float ymin, float xmax, float ymax) => new Rect(xmin, ymin, xmax - xmin,
                                                                                              ymax - ymin);

    public static Rect zero => new Rect();
    public Vector2 position {
        get => new Vector2(x, y);
        set => this = new Rect(value, size);
    }
    public Vector2 size {
        get => new Vector2(width, height);
        set => this = new Rect(position, value);
    }
    public Vector2 center {
        get => position + size / 2;
        set => position = value - size / 2;
    }
    public Vector2 min => position;
    public Vector2 max => position + size;
    public float xMin {
        get => x;
        set => this = MinMaxRect(value, y, xMax, yMax);
    }
    public float yMin {
        get => y;
        set => this = MinMaxRect(x, value, xMax, yMax);
    }
    public float xMax {
        get => x + width;
        set => width = value - x;
    }
    public float yMax {
        get => y + height;
        set => height = value - y;
    }
    public void Set(float x, float y, float width, float height) => this = new Rect(x, y, width, height);
    public bool Contains(Vector2 point) => point.x >= x && point.x < xMax && point.y >= y && point.y < yMax;
    public bool Overlaps(Rect other) => other.xMax > x && other.x<xMax && other.yMax> y && other.y < yMax;
    public static bool operator ==(Rect a, Rect b) => a.Equals(b);
    public static bool operator !=(Rect a, Rect b) => !a.Equals(b);
    public override bool Equals(object other) => base.Equals(other);
    public override int GetHashCode() => Tuples.Hash(x, y, width, height);
    public override string ToString() => Tuples.Text("F2", x, y, width, height);
}

[Serializable]
public struct Bounds {
    public Vector3 center, extents;

    public Bounds(Vector3 center, Vector3 size) {
        this.center = center;
        extents = size / 2;
    }

    internal static Bounds Of(int thing) {
        Message answer = Bridge.Ask(Command.GetBounds, thing);
        return new Bounds(answer.Vector3(), answer.Vector3() * 2);
    }

    internal Bounds Transformed(Matrix4x4 matrix) {
        var moved = new Bounds(matrix.MultiplyPoint3x4(center), Vector3.zero);
        for (int axis = 0; axis < 3; axis++)
            moved.extents += ((Vector3)matrix.GetColumn(axis)).Absolute * extents[axis];
        return moved;
    }

    public Vector3 size {
        get => extents * 2;
        set => extents = value / 2;
    }
    public Vector3 min {
        get => center - extents;
        set => SetMinMax(value, max);
    }
    public Vector3 max {
        get => center + extents;
        set => SetMinMax(min, value);
    }
    public void SetMinMax(Vector3 min, Vector3 max) => this = new Bounds((min + max) / 2, max - min);
    public void Encapsulate(Vector3 point) => Encapsulate(new Bounds(point, Vector3.zero));
    public void Encapsulate(Bounds bounds) => SetMinMax(Vector3.Min(min, bounds.min), Vector3.Max(max, bounds.max));
    public void Expand(float amount) => Expand(Vector3.one * amount);
    public void Expand(Vector3 amount) => size += amount;
    public Vector3 ClosestPoint(Vector3 point) => Vector3.Min(Vector3.Max(point, min), max);
    public float SqrDistance(Vector3 point) => (point - ClosestPoint(point)).sqrMagnitude;
    public bool Contains(Vector3 point) => SqrDistance(point) == 0;
    public bool Intersects(Bounds bounds) => new Bounds(center, size + bounds.size).Contains(bounds.center);
    public override string ToString() => $"Center: {center}, Extents: {extents}";
}

public struct Ray {
    Vector3 unit;

    public Ray(Vector3 origin, Vector3 direction) {
        this.origin = origin;
        unit = direction.normalized;
    }

    public Vector3 origin { get; set; }
    public Vector3 direction {
        get => unit;
        set => unit = value.normalized;
    }
    public Vector3 GetPoint(float distance) => origin + unit * distance;
}

public struct Plane {
    public Vector3 normal;
    public float distance;

    public Plane(Vector3 inNormal, float d) {
        normal = inNormal.normalized;
        distance = d;
    }

    public Plane(Vector3 inNormal, Vector3 inPoint) : this(inNormal, -Vector3.Dot(inNormal.normalized, inPoint)) {}
    public Plane(Vector3 a, Vector3 b, Vector3 c) : this(Vector3.Cross(b - a, c - a), a) {}

    public Plane flipped => new Plane(-normal, -distance);
    public void SetNormalAndPosition(Vector3 inNormal, Vector3 inPoint) => this = new Plane(inNormal, inPoint);
    public float GetDistanceToPoint(Vector3 point) => Vector3.Dot(normal, point) + distance;
    public bool GetSide(Vector3 point) => GetDistanceToPoint(point) > 0;
    public Vector3 ClosestPointOnPlane(Vector3 point) => point - normal * GetDistanceToPoint(point);

    public bool Raycast(Ray ray, out float enter) {
        float approach = -Vector3.Dot(ray.direction, normal);
        enter = approach == 0 ? 0 : GetDistanceToPoint(ray.origin) / approach;
        return enter > 0;
    }
}
}
