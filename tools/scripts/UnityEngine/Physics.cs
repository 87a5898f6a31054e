// Nothing is simulated or played. Scripts may hold these, and are told when they ask for what would move something.
using Penumbra;

namespace UnityEngine {
public abstract class Collider : Component {
    public bool enabled { get; set; } = true;
    public bool isTrigger { get; set; }
    public Rigidbody attachedRigidbody => GetComponentInParent<Rigidbody>();
    public Bounds bounds => Report.Unsupported("Collider.bounds", new Bounds(transform.position, Vector3.zero));
    public bool Raycast(Ray ray, out RaycastHit hitInfo, float maxDistance) => Physics.Raycast(ray, out hitInfo);
}

public sealed class BoxCollider : Collider {
    public Vector3 center, size = Vector3.one;

    internal override void TakeSaved(int fields) {
        Value saved = Value.Read(fields);
        center = (Vector3) new Serialized(false).Read(saved["m_Center"], typeof(Vector3), center);
        size = (Vector3) new Serialized(false).Read(saved["m_Size"], typeof(Vector3), size);
    }
}

public sealed class SphereCollider : Collider {
    public float radius = 0.5f;
    internal override void TakeSaved(int fields) => radius = Value.Read(fields)["m_Radius"].Float;
}

public sealed class CapsuleCollider : Collider {}

public sealed class MeshCollider : Collider {
    public Mesh sharedMesh;
    public bool convex;
}

public sealed class Collision {
    public GameObject gameObject;
    public Transform transform;
    public Collider collider;
    public Vector3 relativeVelocity;
    public RaycastHit[] contacts;
}

public struct RaycastHit {
    public Vector3 point, normal;
    public Vector2 textureCoord;
    public float distance;
    public int triangleIndex;
    public Collider collider;
    public Transform transform;
    public Rigidbody rigidbody;
}

public sealed class Rigidbody : Component {
    public bool isKinematic, useGravity = true, freezeRotation;
    public float mass = 1, drag, angularDrag;

    static void Push(Vector3 amount) {
        if (amount != Vector3.zero) Report.Unsupported("moving a Rigidbody");
    }

    public Vector3 position {
        get => transform.position;
        set => transform.position = value;
    }
    public Quaternion rotation {
        get => transform.rotation;
        set => transform.rotation = value;
    }
    public Vector3 velocity {
        get => Vector3.zero;
        set => Push(value);
    }
    public Vector3 angularVelocity {
        get => Vector3.zero;
        set => Push(value);
    }
    public void MovePosition(Vector3 position) => this.position = position;
    public void MoveRotation(Quaternion rot) => rotation = rot;
    public void AddForce(Vector3 force, ForceMode mode = ForceMode.Force) => Push(force);
    public void AddForce(float x, float y, float z, ForceMode mode = ForceMode.Force) => Push(new Vector3(x, y, z));
    public void AddTorque(Vector3 torque, ForceMode mode = ForceMode.Force) => Push(torque);
}

public static class Physics {
    public const int AllLayers = -1, DefaultRaycastLayers = ~4;
    public static Vector3 gravity = new Vector3(0, -9.81f, 0);
    static int lookedAt = -1;

    // Finding nothing is right only where there is nothing to find.
    static T Nothing<T>(T none) {
        if (lookedAt != World.GameObjects.Count && Object.FindObjectOfType<Collider>())
            Report.Unsupported("a physics query");
        lookedAt = World.GameObjects.Count;
        return none;
    }

    public static bool Raycast(Ray ray, float maxDistance = 0, int layerMask = 0,
                               QueryTriggerInteraction triggers = 0) => Nothing(false);
    public static bool Raycast(Vector3 origin, Vector3 direction, float maxDistance = 0, int layerMask = 0,
                               QueryTriggerInteraction triggers = 0) => Nothing(false);
    public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hitInfo, float maxDistance = 0,
                               int layerMask = 0,
                               QueryTriggerInteraction triggers = 0) => Raycast(new Ray(), out hitInfo);
    public static bool Linecast(Vector3 start, Vector3 end, out RaycastHit hitInfo,
                                int layerMask = 0) => Raycast(new Ray(), out hitInfo);
    public static RaycastHit[] RaycastAll(Ray ray, float maxDistance = 0,
                                          int layerMask = 0) => Nothing(new RaycastHit[0]);
    public static Collider[] OverlapSphere(Vector3 position, float radius,
                                           int layerMask = 0) => Nothing(new Collider[0]);

    public static bool Raycast(Ray ray, out RaycastHit hitInfo, float maxDistance = 0, int layerMask = 0,
                               QueryTriggerInteraction triggers = 0) {
        hitInfo = new RaycastHit();
        return Nothing(false);
    }
}

public sealed class Animator : Behaviour {
    public float speed = 1;
    static void Refuse() => Report.Unsupported("playing an Animator");
    public static int StringToHash(string name) => Bridge.Name(name);
    public void Play(PropertyName state, int layer = -1, float normalizedTime = 0) => Refuse();
    public void SetTrigger(PropertyName name) => Refuse();
    public void SetBool(PropertyName name, bool value) => Refuse();
    public void SetInteger(PropertyName name, int value) => Refuse();
    public void SetFloat(PropertyName name, float value, float dampTime = 0, float deltaTime = 0) => Refuse();
}
}
