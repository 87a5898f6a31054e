// The hierarchy. It is kept here, so reading a pose costs no message.
using System;
using System.Collections;
using System.Collections.Generic;
using Penumbra;

namespace UnityEngine {
public class Transform : Component, IEnumerable {
    internal readonly List<Transform> Children = new List<Transform>();
    Transform above;
    Vector3 ownPosition, ownScale = Vector3.one;
    Quaternion ownRotation = Quaternion.identity;

    internal Transform() {}

    internal void SetLocal(Vector3 position, Quaternion rotation, Vector3 scale) {
        ownPosition = position;
        ownRotation = rotation;
        ownScale = scale;
        hasChanged = true;
    }

    // As in Unity, a pose that is not finite is refused.
    void Change(Vector3 position, Quaternion rotation, Vector3 scale) {
        float sum = position.x + position.y + position.z + rotation.x + rotation.y + rotation.z + rotation.w + scale.x +
                    scale.y + scale.z;
        if (IsDestroyed) throw new MissingReferenceException("the Transform has been destroyed");
        if (float.IsNaN(sum - sum)) {
            Report.Log($"the pose given to '{name}' is not finite");
            return;
        }
        SetLocal(position, rotation, scale);
        World.MarkChanged(gameObject);
    }

    internal void Link(Transform parent) {
        above?.Children.Remove(this);
        above = parent ? parent : null;
        above?.Children.Add(this);
    }

    public bool hasChanged { get; set; }
    public Vector3 localPosition {
        get => ownPosition;
        set => Change(value, ownRotation, ownScale);
    }
    public Quaternion localRotation {
        get => ownRotation;
        set => Change(ownPosition, value.normalized, ownScale);
    }
    public Vector3 localScale {
        get => ownScale;
        set => Change(ownPosition, ownRotation, value);
    }
    public Vector3 localEulerAngles {
        get => localRotation.eulerAngles;
        set => localRotation = Quaternion.Euler(value);
    }
    public Vector3 position {
        get => above ? above.TransformPoint(ownPosition) : ownPosition;
        set => localPosition = above ? above.InverseTransformPoint(value) : value;
    }
    public Quaternion rotation {
        get => above ? above.rotation * ownRotation : ownRotation;
        set => localRotation = above ? Quaternion.Inverse(above.rotation) * value : value;
    }
    public Vector3 eulerAngles {
        get => rotation.eulerAngles;
        set => rotation = Quaternion.Euler(value);
    }
    public Vector3 right {
        get => rotation * Vector3.right;
        set => rotation = Quaternion.FromToRotation(Vector3.right, value);
    }
    public Vector3 up {
        get => rotation * Vector3.up;
        set => rotation = Quaternion.FromToRotation(Vector3.up, value);
    }
    public Vector3 forward {
        get => rotation * Vector3.forward;
        set => rotation = Quaternion.LookRotation(value);
    }
    public Matrix4x4 localToWorldMatrix => above ? above.localToWorldMatrix * LocalMatrix : LocalMatrix;
    public Matrix4x4 worldToLocalMatrix => localToWorldMatrix.inverse;
    Matrix4x4 LocalMatrix => Matrix4x4.TRS(ownPosition, ownRotation, ownScale);

    public Vector3 lossyScale {
        get {
            Matrix4x4 unturned = Matrix4x4.Rotate(Quaternion.Inverse(rotation)) * localToWorldMatrix;
            return new Vector3(unturned.m00, unturned.m11, unturned.m22);
        }
    }

    public Transform parent {
        get => above;
        set => SetParent(value);
    }
    public Transform root => above ? above.root : this;
    public int childCount => Children.Count;
    public Transform GetChild(int index) => index >= 0 && index < childCount
                                                ? Children[index]
                                                : throw new UnityException("there is no child of that index");
    public IEnumerator GetEnumerator() => Children.ToArray().GetEnumerator();
    public bool IsChildOf(Transform parent) => this == parent || (above && above.IsChildOf(parent));
    public int GetSiblingIndex() => above ? above.Children.IndexOf(this) : 0;
    public void SetAsFirstSibling() => SetSiblingIndex(0);
    public void SetAsLastSibling() => SetSiblingIndex(int.MaxValue);
    public void DetachChildren() => Array.ForEach(Children.ToArray(), child => child.parent = null);
    public Transform FindChild(string n) => Find(n);

    public void SetSiblingIndex(int index) {
        if (above && above.Children.Remove(this)) above.Children.Insert(Mathf.Clamp(index, 0, above.childCount), this);
    }

    public Transform Find(string n) {
        Transform found = this;
        foreach (string part in n.Split(new[] { '/' }, StringSplitOptions.RemoveEmptyEntries))
            found = part == ".." ? found?.parent : found?.Children.Find(child => child.name == part);
        return found;
    }

    static Vector3 Divide(Vector3 a, Vector3 b) => new Vector3(b.x == 0 ? 0 : a.x / b.x, b.y == 0 ? 0 : a.y / b.y,
                                                               b.z == 0 ? 0 : a.z / b.z);

    public void SetParent(Transform parent, bool worldPositionStays = true) {
        if (parent == above || (parent && parent.IsChildOf(this))) return;
        Vector3 oldPosition = position, oldScale = lossyScale;
        Quaternion oldRotation = rotation;
        bool wasActive = gameObject.activeInHierarchy;
        Link(parent);
        if (worldPositionStays) {
            SetPositionAndRotation(oldPosition, oldRotation);
            ownScale = Vector3.one;
            localScale = Divide(oldScale, lossyScale);
        }
        // At once, so that Penumbra never sees two objects as each other's parents.
        gameObject.SendChanges();
        if (wasActive != gameObject.activeInHierarchy) gameObject.RefreshScripts();
    }

    public void SetPositionAndRotation(Vector3 position, Quaternion rotation) {
        this.position = position;
        this.rotation = rotation;
    }

    public Vector3 TransformDirection(Vector3 direction) => rotation * direction;
    public Vector3 TransformDirection(float x, float y, float z) => TransformDirection(new Vector3(x, y, z));
    public Vector3 InverseTransformDirection(Vector3 direction) => Quaternion.Inverse(rotation) * direction;
    public Vector3 TransformVector(Vector3 vector) => localToWorldMatrix.MultiplyVector(vector);
    public Vector3 InverseTransformVector(Vector3 vector) => worldToLocalMatrix.MultiplyVector(vector);
    public Vector3 TransformPoint(float x, float y, float z) => TransformPoint(new Vector3(x, y, z));

    public Vector3 TransformPoint(Vector3 position) {
        Vector3 inParent = ownPosition + ownRotation * Vector3.Scale(position, ownScale);
        return above ? above.TransformPoint(inParent) : inParent;
    }

    public Vector3 InverseTransformPoint(Vector3 position) => Divide(
        Quaternion.Inverse(ownRotation) * ((above ? above.InverseTransformPoint(position) : position) - ownPosition),
        ownScale);

    public void Translate(Vector3 translation, Space relativeTo = Space.Self) => position += relativeTo == Space.Self
                                                                                                 ? rotation
                                                                                                       * translation
                                                                                                 : translation;
    public void Translate(Vector3 translation, Transform relativeTo) => position += relativeTo ? relativeTo.rotation
                                                                                                     * translation
                                                                                               : translation;
    public void Translate(float x, float y, float z, Space relativeTo = Space.Self) => Translate(new Vector3(x, y, z),
                                                                                                 relativeTo);

    void Turn(Quaternion turn, Space relativeTo) {
        if (relativeTo == Space.Self) localRotation *= turn;
        else rotation = turn * rotation;
    }

    public void Rotate(Vector3 eulers, Space relativeTo = Space.Self) => Turn(Quaternion.Euler(eulers), relativeTo);
    public void Rotate(float xAngle, float yAngle, float zAngle,
                       Space relativeTo = Space.Self) => Turn(Quaternion.Euler(xAngle, yAngle, zAngle), relativeTo);
    public void Rotate(Vector3 axis, float angle,
                       Space relativeTo = Space.Self) => Turn(Quaternion.AngleAxis(angle, axis), relativeTo);
    public void RotateAround(Vector3 axis, float angle) => Rotate(axis, angle *Mathf.Rad2Deg, Space.World);

    public void RotateAround(Vector3 point, Vector3 axis, float angle) {
        position = point + Quaternion.AngleAxis(angle, axis) * (position - point);
        Rotate(axis, angle, Space.World);
    }

    public void LookAt(Transform target) => LookAt(target, Vector3.up);
    public void LookAt(Vector3 worldPosition) => LookAt(worldPosition, Vector3.up);

    public void LookAt(Transform target, Vector3 worldUp) {
        if (target) LookAt(target.position, worldUp);
    }

    public void LookAt(Vector3 worldPosition, Vector3 worldUp) {
        if (worldPosition != position) rotation = Quaternion.LookRotation(worldPosition - position, worldUp);
    }
}
}
