// Game objects, and the search for their components.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Penumbra;

namespace UnityEngine {
public sealed class GameObject : Object {
    static readonly Dictionary<PrimitiveType, Mesh> primitives = new Dictionary<PrimitiveType, Mesh>();
    static Material defaultMaterial;
    readonly List<Component> components = new List<Component>();
    internal int OwnLayer;

    internal GameObject(Adopted adopted) {
        transform = new Transform();
        Attach(transform);
        World.GameObjects.Add(this);
    }

    public GameObject() : this("New Game Object") {}

    public GameObject(string name, params Type[] components) : this(Adopted.Thing) {
        this.name = name;
        World.Create(this, Kind.Node);
        foreach (Type type in components) AddComponent(type);
    }

    public Transform transform { get; }
    public GameObject gameObject => this;
    public Camera camera => transform.camera;
    public Renderer renderer => transform.renderer;
    public Light light => transform.light;
    public string tag { get; set; } = "Untagged";
    public bool isStatic { get; set; }
    public bool activeSelf { get; private set; } = true;
    public bool active {
        get => activeInHierarchy;
        set => SetActive(value);
    }
    public SceneManagement.Scene scene => default(SceneManagement.Scene);
    public bool CompareTag(string tag) => this.tag == tag;

    public bool activeInHierarchy {
        get {
            for (Transform at = transform; at; at = at.parent)
                if (!at.gameObject.activeSelf) return false;
            return !IsDestroyed;
        }
    }

    public int layer {
        get => OwnLayer;
        set {
            OwnLayer = value >= 0 && value < 32 ? value : throw new ArgumentException("a layer is from 0 to 31");
            World.MarkChanged(this);
        }
    }

    public void SetActive(bool value) {
        if (value == activeSelf) return;
        activeSelf = value;
        World.MarkChanged(this);
        RefreshScripts();
    }

    internal void RefreshScripts() {
        foreach (MonoBehaviour script in GetComponentsInChildren<MonoBehaviour>(true)) script.Refresh();
    }

    internal void TakePose(Message message) {
        transform.SetLocal(message.Vector3(),
                           new Quaternion(message.Float(), message.Float(), message.Float(), message.Float()),
                           message.Vector3());
        bool wasActive = activeSelf;
        activeSelf = message.Bool();
        if (activeSelf != wasActive) RefreshScripts();
    }

    internal override void SendChanges() => Bridge.Send(Command.Pose, Id, transform.parent?.gameObject.Id ?? 0,
                                                        OwnLayer, transform.localPosition, transform.localRotation,
                                                        transform.localScale, activeSelf);

    internal void Attach(Component component) {
        component.gameObject = this;
        components.Add(component);
    }

    internal void Detach(Component component) => components.Remove(component);

    internal override void Dismantle() {
        SetActive(false);
        foreach (Transform child in transform.Children.ToArray()) DestroyImmediate(child.gameObject);
        foreach (Component component in components.ToArray()) DestroyImmediate(component);
        transform.Link(null);
        transform.IsDestroyed = true;
    }

    static Component Construct(Type type) => type.IsSubclassOf(typeof(MonoBehaviour))
                                                 ? Player.Construct(type)
                                                 : (Component)Activator.CreateInstance(type, true);

    public T AddComponent<T>()
        where T : Component => (T) AddComponent(typeof(T));

  public Component AddComponent(Type componentType) {
        if (componentType == typeof(Transform)) return transform;
        foreach (Type required in componentType.GetCustomAttributes<RequireComponent>(true).SelectMany(
                     attribute => attribute.Types))
            if (required != null && required != componentType && !required.IsAbstract && !GetComponent(required))
                AddComponent(required);
        Component component = Construct(componentType);
        if (ReferenceEquals(component, null)) return null;
        Attach(component);
        component.Create(null, 0);
        var script = component as MonoBehaviour;
        if (script) new Serialized(false).Fill(script, new Value());
        script?.Refresh();
        return component;
    }

    GameObject CopyNodes(Transform parent, Dictionary<Object, Object> copies) {
        var copy =
            new GameObject(Adopted.Thing) { name = name, tag = tag, OwnLayer = OwnLayer, activeSelf = activeSelf };
        World.Create(copy, Kind.Node, null, this);
        copies[this] = copy;
        copies[transform] = copy.transform;
        copy.transform.SetLocal(transform.localPosition, transform.localRotation, transform.localScale);
        foreach (Transform child in transform.Children) child.gameObject.CopyNodes(copy.transform, copies);
        copy.transform.Link(parent);
        World.MarkChanged(copy);
        return copy;
    }

    // Gives the copy of each game object and component.
    internal Dictionary<Object, Object> Instantiate(Transform parent, Action<Transform> place) {
        var copies = new Dictionary<Object, Object>();
        Component[] models = GetComponentsInChildren<Component>(true).Where(model => !(model is Transform)).ToArray();
        GameObject root = CopyNodes(null, copies);
        root.transform.Link(parent);
        root.name += "(Clone)";
        place?.Invoke(root.transform);
        foreach (Component model in models) {
            Component copy = Construct(model.GetType());
            if (ReferenceEquals(copy, null)) continue;
            ((GameObject)copies[model.gameObject]).Attach(copy);
            copy.Create(model, root.Id);
            copies[model] = copy;
        }
        foreach (Component model in models.Where(copies.ContainsKey)) Serialized.Copy(model, copies[model], copies);
        root.RefreshScripts();
        return copies;
    }

    public static GameObject CreatePrimitive(PrimitiveType type) {
        if (!primitives.ContainsKey(type))
            primitives[type] =
                (Mesh)World.Find(Bridge.Ask(Command.Primitive, type.ToString().ToLowerInvariant()).Int());
        if (!defaultMaterial) defaultMaterial = new Material(Shader.Find("Standard")) { name = "Default-Material" };
        var created = new GameObject(type.ToString());
        created.AddComponent<MeshFilter>().sharedMesh = primitives[type];
        created.AddComponent(type == PrimitiveType.Cube     ? typeof(BoxCollider)
                             : type == PrimitiveType.Sphere ? typeof(SphereCollider)
                             : type >= PrimitiveType.Plane  ? typeof(MeshCollider)
                                                            : typeof(CapsuleCollider));
        created.AddComponent<MeshRenderer>().sharedMaterial = defaultMaterial;
        return created;
    }

    static IEnumerable<GameObject> Active => World.GameObjects.Where(node => node.activeInHierarchy);
    public static GameObject[] FindGameObjectsWithTag(string tag) => Active.Where(node => node.tag == tag).ToArray();
    public static GameObject FindWithTag(string tag) => Active.FirstOrDefault(node => node.tag == tag);
    public static GameObject FindGameObjectWithTag(string tag) => FindWithTag(tag);

    public static GameObject Find(string name) {
        bool isRooted = name.StartsWith("/", StringComparison.Ordinal);
        string[] parts = name.TrimStart('/').Split(new[] { '/' }, 2);
        return World.GameObjects.Where(node => node.name == parts[0] && !(isRooted && node.transform.parent))
            .Select(node => parts.Length > 1 ? node.transform.Find(parts[1])?.gameObject : node)
            .FirstOrDefault(node => node && node.activeInHierarchy);
    }

    IEnumerable<GameObject> Below(bool includeInactive) {
        var waiting = new Stack<GameObject>(new[] { this });
        while (waiting.Count > 0) {
            GameObject node = waiting.Pop();
            yield return node;
            List<Transform> children = node.transform.Children;
            for (int i = children.Count - 1; i >= 0; i--)
                if (includeInactive || children[i].gameObject.activeSelf) waiting.Push(children[i].gameObject);
        }
    }

    IEnumerable<GameObject> Above(bool includeInactive) {
        for (Transform at = transform; at; at = at.parent)
            if (includeInactive || at == transform || at.gameObject.activeInHierarchy) yield return at.gameObject;
    }

    static IEnumerable<Component> Having(IEnumerable<GameObject> nodes, Type type) =>
        nodes.SelectMany(node => node.components).Where(type.IsInstanceOfType);

    public Component GetComponent(Type type) {
        foreach (Component component in components)
            if (type.IsInstanceOfType(component)) return component;
        return null;
    }

    public Component GetComponent(string type) => components.Find(component => component.GetType().Name == type);
    public T GetComponent<T>() => (T)(object)GetComponent(typeof(T));
    public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
    public Component[] GetComponents(Type type) => components.FindAll(type.IsInstanceOfType).ToArray();
    public T[] GetComponents<T>() => components.OfType<T>().ToArray();
    public void GetComponents<T>(List<T> results) => results.Become(GetComponents<T>());
    public Component GetComponentInChildren(Type type, bool includeInactive = false) =>
        Having(Below(includeInactive), type).FirstOrDefault();
    public T GetComponentInChildren<T>(bool includeInactive = false) => (T)(object)
        GetComponentInChildren(typeof(T), includeInactive);
    public Component[] GetComponentsInChildren(Type type, bool includeInactive = false) =>
        Having(Below(includeInactive), type).ToArray();
    public T[] GetComponentsInChildren<T>(bool includeInactive = false) =>
        Having(Below(includeInactive), typeof(T)).Cast<T>().ToArray();
    public void GetComponentsInChildren<T>(List<T> results) => results.Become(GetComponentsInChildren<T>());
    public Component GetComponentInParent(Type type, bool includeInactive = false) =>
        Having(Above(includeInactive), type).FirstOrDefault();
    public T GetComponentInParent<T>(bool includeInactive = false) => (T)(object)GetComponentInParent(typeof(T),
                                                                                                      includeInactive);
    public T[] GetComponentsInParent<T>(bool includeInactive = false) =>
        Having(Above(includeInactive), typeof(T)).Cast<T>().ToArray();

    void Deliver(IEnumerable<GameObject> nodes, string method, object value, SendMessageOptions options) {
        bool isHeard = false;
        foreach (MonoBehaviour script in Having(nodes.Where(node => node.activeInHierarchy), typeof(MonoBehaviour))
                     .ToArray()) {
            MethodInfo withValue = Player.Method(script, method, 1), plain = Player.Method(script, method, 0);
            isHeard |= withValue != null || plain != null;
            if (withValue != null && (value != null || plain == null)) Player.Call(script, withValue, new[] { value });
            else Player.Call(script, plain);
        }
        if (!isHeard && options == SendMessageOptions.RequireReceiver)
            Report.Log($"the message '{method}' has no receiver");
    }

    public void SendMessage(string methodName, object value = null,
                            SendMessageOptions options = 0) => Deliver(new[] { this }, methodName, value, options);
    public void SendMessage(string methodName, SendMessageOptions options) => SendMessage(methodName, null, options);
    public void BroadcastMessage(string methodName, object parameter = null,
                                 SendMessageOptions options = 0) => Deliver(Below(false), methodName, parameter,
                                                                            options);
    public void BroadcastMessage(string methodName, SendMessageOptions options) => BroadcastMessage(methodName, null,
                                                                                                    options);
    public void SendMessageUpwards(string methodName, object value = null,
                                   SendMessageOptions options = 0) => Deliver(Above(false), methodName, value, options);
}

static class Lists {
    public static void Become<T>(this List<T> list, IEnumerable<T> items) {
        list.Clear();
        list.AddRange(items);
    }
}

public class Component : Object {
    public GameObject gameObject { get; internal set; }
    public Transform transform => gameObject.transform;
    public string tag {
        get => gameObject.tag;
        set => gameObject.tag = value;
    }

    // Unity 4's short cuts, which later versions rewrite when they open a project.
    public Camera camera => GetComponent<Camera>();
    public Renderer renderer => GetComponent<Renderer>();
    public Light light => GetComponent<Light>();
    public Rigidbody rigidbody => GetComponent<Rigidbody>();
    public Collider collider => GetComponent<Collider>();
    public AudioSource audio => GetComponent<AudioSource>();

    internal override Object Named => (Object)gameObject ?? this;
    // Once it is attached. `model` is what it is a copy of, if anything.
    internal virtual void Create(Component model, int firstCopy) {}
    // From a Unity file, of which Penumbra made nothing.
    internal virtual void TakeSaved(int fields) {}
    internal override void Dismantle() => gameObject.Detach(this);

    public bool CompareTag(string tag) => gameObject.CompareTag(tag);
    public Component GetComponent(Type type) => gameObject.GetComponent(type);
    public Component GetComponent(string type) => gameObject.GetComponent(type);
    public T GetComponent<T>() => gameObject.GetComponent<T>();
    public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);
    public Component[] GetComponents(Type type) => gameObject.GetComponents(type);
    public T[] GetComponents<T>() => gameObject.GetComponents<T>();
    public void GetComponents<T>(List<T> results) => gameObject.GetComponents(results);
    public Component GetComponentInChildren(Type type, bool includeInactive = false) =>
        gameObject.GetComponentInChildren(type, includeInactive);
    public T
    GetComponentInChildren<T>(bool includeInactive = false) => gameObject.GetComponentInChildren<T>(includeInactive);
    public Component[] GetComponentsInChildren(Type type, bool includeInactive = false) =>
        gameObject.GetComponentsInChildren(type, includeInactive);
    public T[] GetComponentsInChildren<T>(bool includeInactive = false) =>
        gameObject.GetComponentsInChildren<T>(includeInactive);
    public void GetComponentsInChildren<T>(List<T> results) => gameObject.GetComponentsInChildren(results);
    public Component GetComponentInParent(Type type) => gameObject.GetComponentInParent(type);
    public T
    GetComponentInParent<T>(bool includeInactive = false) => gameObject.GetComponentInParent<T>(includeInactive);
    public T[] GetComponentsInParent<T>(bool includeInactive = false) =>
        gameObject.GetComponentsInParent<T>(includeInactive);
    public void SendMessage(string methodName, object value = null,
                            SendMessageOptions options = 0) => gameObject.SendMessage(methodName, value, options);
    public void SendMessage(string methodName, SendMessageOptions options) => gameObject.SendMessage(methodName,
                                                                                                     options);
    public void BroadcastMessage(string methodName, object parameter = null,
                                 SendMessageOptions options = 0) => gameObject.BroadcastMessage(methodName, parameter,
                                                                                                options);
    public void BroadcastMessage(string methodName,
                                 SendMessageOptions options) => gameObject.BroadcastMessage(methodName, options);
    public void SendMessageUpwards(string methodName, object value = null,
                                   SendMessageOptions options = 0) => gameObject.SendMessageUpwards(methodName, value,
                                                                                                    options);
}
}
