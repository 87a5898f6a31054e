// Known values, and properties that hold for seeded random ones.
using UnityEngine;

public class Maths : Checker {
    static void KnownValues() {
        Near(Quaternion.Euler(0, 90, 0) * Vector3.forward, Vector3.right, "a turn about y");
        Near(Quaternion.Euler(90, 90, 0) * Vector3.up, Vector3.right, "x before y");
        Near(Quaternion.Euler(90, 0, 90) * Vector3.right, Vector3.forward, "z before x");
        Near(Matrix4x4.Perspective(90, 2, 1, 3).MultiplyPoint(new Vector3(6, 3, -3)), Vector3.one, "a far corner");
        Near(Matrix4x4.Ortho(0, 2, 0, 4, 1, 3).MultiplyPoint(Vector3.back), -Vector3.one, "a near corner");
        Near(Color.HSVToRGB(1 / 12f, 1, 1), new Color(1, 0.5f, 0), "orange");
        Near(
            new Vector4(Mathf.DeltaAngle(350, 10), Mathf.PingPong(5, 3), Mathf.Repeat(-1, 3), Mathf.NextPowerOfTwo(64)),
            new Vector4(20, 1, 2, 64), "Mathf");
        Near(new Vector2(AnimationCurve.Linear(1, 2, 3, 6).Evaluate(1.5f),
                         AnimationCurve.EaseInOut(0, 0, 1, 1).Evaluate(0.25f)),
             new Vector2(3, 0.15625f), "curves");
    }

    static void Rotations(Quaternion a, Quaternion b, Vector3 point) {
        Near((a * b) * point, a * (b * point), "a product");
        Near(Quaternion.Inverse(a) * (a * point), point, "an inverse");
        Near(Quaternion.Euler(a.eulerAngles) * point, a * point, "Euler angles");
        Near(Quaternion.LookRotation(a * Vector3.forward, a * Vector3.up) * point, a * point, "LookRotation");
        Near(Quaternion.FromToRotation(point, b * point) * point, b * point, "FromToRotation");
        Expect(Mathf.Abs(4 * Quaternion.Angle(a, Quaternion.Slerp(a, b, 0.25f)) - Quaternion.Angle(a, b)) < 0.01f,
               "Slerp");
    }

    static void Matrices(Quaternion turn, Vector3 point) {
        Vector3 scale = Vector3.one + Random.insideUnitSphere / 2, place = Random.insideUnitSphere * 5;
        Matrix4x4 pose = Matrix4x4.TRS(place, turn, scale), full = Matrix4x4.Perspective(50, 1, 1, 9) * pose;
        Near(pose.MultiplyPoint(point), place + turn * Vector3.Scale(scale, point), "TRS");
        Near(full.inverse * (full * point), point, "a matrix's inverse");
        Expect(Mathf.Abs(pose.determinant - scale.x * scale.y * scale.z) < 1e-4f, "a determinant");
    }

    static void Colors(Color color) {
        float hue, saturation, value;
        Color.RGBToHSV(color, out hue, out saturation, out value);
        Near(Color.HSVToRGB(hue, saturation, value), color, "HSV");
        Near(color.linear.gamma, color, "sRGB");
        Near((Color)(Color32)color, color, "bytes");
    }

    static void Hierarchy(Transform parent, Transform child, Vector3 point) {
        parent.SetPositionAndRotation(Random.insideUnitSphere, Random.rotation);
        parent.localScale = Vector3.one * Random.Range(0.5f, 2);
        Vector3 before = child.TransformPoint(point);
        child.parent = parent;
        Near(child.localToWorldMatrix.MultiplyPoint(point), before, "a new parent");
        Near(child.InverseTransformPoint(before), point, "InverseTransformPoint");
        child.parent = null;
    }

    void Start() {
        KnownValues();
        Random.InitState(7);
        Transform parent = new GameObject().transform, child = new GameObject().transform;
        for (int i = 0; i < 300; i++) {
            Vector3 point = Random.onUnitSphere;
            Rotations(Random.rotation, Random.rotation, point);
            Matrices(Random.rotation, point);
            Colors(new Color(Random.value, Random.value, Random.value));
            Hierarchy(parent, child, point);
            Near(Camera.main.ScreenToWorldPoint(Camera.main.WorldToScreenPoint(point)), point, "the screen");
            int whole = Random.Range(-2, 3);
            Expect(whole >= -2 && whole < 3, "Range");
        }
        Pass();
    }
}
