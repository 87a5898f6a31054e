// A matrix, stored column by column, which multiplies a column on its right.
using System;

namespace UnityEngine {
[Serializable]
public struct Matrix4x4 {
    public float m00, m10, m20, m30, m01, m11, m21, m31, m02, m12, m22, m32, m03, m13, m23, m33;

    public Matrix4x4(Vector4 column0, Vector4 column1, Vector4 column2, Vector4 column3) : this() {
        SetColumn(0, column0);
        SetColumn(1, column1);
        SetColumn(2, column2);
        SetColumn(3, column3);
    }

    static int Within(int index, int count) => (uint)index < count ? index : throw new IndexOutOfRangeException();

    public unsafe float this[int index] {
        get {
            fixed(float *first = &m00) return first[Within(index, 16)];
        }
        set {
            fixed(float *first = &m00) first[Within(index, 16)] = value;
        }
    }

    public float this[int row, int column] {
        get => this[row + 4 * column];
        set => this[row + 4 * column] = value;
    }
    public Vector4 GetColumn(int index) => new Vector4(this[0, index], this[1, index], this[2, index], this[3, index]);
    public Vector4 GetRow(int index) => new Vector4(this[index, 0], this[index, 1], this[index, 2], this[index, 3]);

    public void SetColumn(int index, Vector4 column) {
        for (int i = 0; i < 4; i++) this[i, index] = column[i];
    }

    public void SetRow(int index, Vector4 row) {
        for (int i = 0; i < 4; i++) this[index, i] = row[i];
    }

    public static Matrix4x4 zero => new Matrix4x4();
    public static Matrix4x4 identity => Scale(Vector3.one);
    public bool isIdentity => this == identity;
    public Matrix4x4 transpose => new Matrix4x4(GetRow(0), GetRow(1), GetRow(2), GetRow(3));
    public Quaternion rotation => Quaternion.LookRotation(GetColumn(2), GetColumn(1));
    public Vector3 lossyScale =>
        new Vector3(MultiplyVector(Vector3.right).magnitude * Mathf.Sign(determinant),
                    MultiplyVector(Vector3.up).magnitude, MultiplyVector(Vector3.forward).magnitude);
    public Vector3 GetPosition() => GetColumn(3);

    double Cofactor(int row, int column) {
        int a = (row + 1) % 4, b = (row + 2) % 4, c = (row + 3) % 4;
        double minor = 0;
        for (int i = 0; i < 3; i++) {
            int p = (column + 1 + i) % 4, q = (column + 1 + (i + 1) % 3) % 4, r = (column + 1 + (i + 2) % 3) % 4;
            minor += this[a, p] * ((double)this[b, q] * this[c, r] - (double)this[b, r] * this[c, q]);
        }
        return (row + column) % 2 == 0 ? minor : -minor;
    }

    double Determinant => m00 * Cofactor(0, 0) + m01 * Cofactor(0, 1) + m02 * Cofactor(0, 2) + m03 * Cofactor(0, 3);
    public float determinant => (float)Determinant;

    // Zero, where there is none.
    public Matrix4x4 inverse {
        get {
            var result = new Matrix4x4();
            double whole = Determinant;
            for (int i = 0; i < 16 && whole != 0; i++) result[i] = (float)(Cofactor(i / 4, i % 4) / whole);
            return result;
        }
    }

    public static Matrix4x4 Inverse(Matrix4x4 m) => m.inverse;
    public static Matrix4x4 Transpose(Matrix4x4 m) => m.transpose;
    public static Vector4 operator *(Matrix4x4 m,
                                     Vector4 v) => new Vector4(m.m00 * v.x + m.m01 * v.y + m.m02 * v.z + m.m03 * v.w,
                                                               m.m10 *v.x + m.m11 * v.y + m.m12 * v.z + m.m13 * v.w,
                                                               m.m20 *v.x + m.m21 * v.y + m.m22 * v.z + m.m23 * v.w,
                                                               m.m30 *v.x + m.m31 * v.y + m.m32 * v.z + m.m33 * v.w);
    public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) => new Matrix4x4(a * b.GetColumn(0), a *b.GetColumn(1),
                                                                                  a *b.GetColumn(2), a *b.GetColumn(3));
    public static bool operator ==(Matrix4x4 a,
                                   Matrix4x4 b) => a.GetRow(0) == b.GetRow(0) && a.GetRow(1) == b.GetRow(1) &&
                                                   a.GetRow(2) == b.GetRow(2) && a.GetRow(3) == b.GetRow(3);
    public static bool operator !=(Matrix4x4 a, Matrix4x4 b) => !(a == b);
    public override bool Equals(object other) => base.Equals(other);
    public override int GetHashCode() => Tuples.Hash(m00, m11, m22, m03, m13, m23);
    public override string ToString() =>
        $"{GetRow(0).ToString("F5")} {GetRow(1).ToString("F5")} {GetRow(2).ToString("F5")} {GetRow(3).ToString("F5")}";

    static Vector4 Point(Vector3 point) => new Vector4(point.x, point.y, point.z, 1);
    public Vector3 MultiplyVector(Vector3 vector) => this * vector;
    public Vector3 MultiplyPoint3x4(Vector3 point) => this * Point(point);

    public Vector3 MultiplyPoint(Vector3 point) {
        Vector4 moved = this * Point(point);
        return moved / moved.w;
    }

    public static Matrix4x4 TRS(Vector3 pos, Quaternion q,
                                Vector3 s) => new Matrix4x4(q * Vector3.right * s.x, q *Vector3.up *s.y,
                                                            q *Vector3.forward *s.z, Point(pos));
    public void SetTRS(Vector3 pos, Quaternion q, Vector3 s) => this = TRS(pos, q, s);
    public static Matrix4x4 Translate(Vector3 vector) => TRS(vector, Quaternion.identity, Vector3.one);
    public static Matrix4x4 Rotate(Quaternion q) => TRS(Vector3.zero, q, Vector3.one);
    public static Matrix4x4 Scale(Vector3 vector) => new Matrix4x4 { m00 = vector.x, m11 = vector.y, m22 = vector.z,
                                                                     m33 = 1 };
    public static Matrix4x4 LookAt(Vector3 from, Vector3 to,
                                   Vector3 up) => TRS(from, Quaternion.LookRotation(to - from, up), Vector3.one);

    public static Matrix4x4 Ortho(float left, float right, float bottom, float top, float zNear,
                                  float zFar) => Scale(new Vector3(2 / (right - left), 2 / (top - bottom),
                                                                   2 / (zNear - zFar))) *
                                                 Translate(new Vector3(left + right, bottom + top, -zNear - zFar) / -2);

    public static Matrix4x4 Frustum(float left, float right, float bottom, float top, float zNear,
                                    float zFar) => new Matrix4x4 { m00 = 2 * zNear / (right - left),
                                                                   m02 = (right + left) / (right - left),
                                                                   m11 = 2 * zNear / (top - bottom),
                                                                   m12 = (top + bottom) / (top - bottom),
                                                                   m22 = (zFar + zNear) / (zNear - zFar),
                                                                   m23 = 2 * zFar * zNear / (zNear - zFar),
                                                                   m32 = -1 };

    public static Matrix4x4 Perspective(float fov, float aspect, float zNear, float zFar) {
        float top = zNear * Mathf.Tan(fov * Mathf.Deg2Rad / 2);
        return Frustum(-top * aspect, top * aspect, -top, top, zNear, zFar);
    }
}
}
