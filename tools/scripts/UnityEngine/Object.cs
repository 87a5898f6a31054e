// The base of all that a scene holds, with its copying and destruction.
using System;
using System.Collections.Generic;
using System.Linq;
using Penumbra;

namespace UnityEngine {
public class UnityException : Exception {
    public UnityException() {}
    public UnityException(string message) : base(message) {}
}

public class MissingReferenceException : UnityException {
    public MissingReferenceException(string message) : base(message) {}
}

public class MissingComponentException : UnityException {
    public MissingComponentException(string message) : base(message) {}
}

public class Object {
    static int count;
    readonly int instanceId = ++count;
    string ownName = "";
    internal int Id;
    internal bool IsDestroyed, IsChanged;
    bool isDying;

    public string name {
        get => Named.ownName;
        set => Named.ownName = value ?? "";
    }
    public HideFlags hideFlags { get; set; }

    internal virtual Object Named => this;
    // What stands for it in a command.
    internal int LiveId => IsDestroyed ? 0 : Id;
    internal int CheckedId =>
        IsDestroyed ? throw new MissingReferenceException($"the {GetType().Name} has been destroyed") : Id;
    internal virtual void SendChanges() {}
    internal virtual void Dismantle() {}
    internal virtual Object Duplicate() => throw new UnityException($"Instantiate does not take a {GetType().Name}");

    public int GetInstanceID() => instanceId;
    public override int GetHashCode() => instanceId;
    public override bool Equals(object other) => other is Object ? this == (Object)other : other == null && IsDestroyed;
    public override string ToString() => IsDestroyed ? "null" : $"{name} ({GetType().FullName})";
    public static implicit operator bool(Object thing) => !ReferenceEquals(thing, null) && !thing.IsDestroyed;
    public static bool operator ==(Object a, Object b) => ReferenceEquals(a, b) ||
                                                          ((object)a == null ? !b : (object)b == null && !a);
    public static bool operator !=(Object a, Object b) => !(a == b);

    public static void Destroy(Object obj, float t = 0) => Player.DestroyLater(obj, t);
    public static void DestroyObject(Object obj, float t = 0) => Destroy(obj, t);
    public static void DontDestroyOnLoad(Object target) {}

    public static void DestroyImmediate(Object obj, bool allowDestroyingAssets = false) {
        if (!obj || obj.isDying || obj is Transform) return;
        obj.isDying = true;
        obj.Dismantle();
        obj.IsDestroyed = true;
    }

    static GameObject HolderOf(Object thing) => thing is Component ? ((Component)thing).gameObject
                                                                   : thing as GameObject;

    static Object Copy(Object original, Transform parent, Action<Transform> place) {
        if (!original) throw new ArgumentException("the object to instantiate is null");
        GameObject root = HolderOf(original);
        if (root) return root.Instantiate(parent, place)[original];
        Object copy = original.Duplicate();
        copy.name = original.name + "(Clone)";
        return copy;
    }

    public static T Instantiate<T>(T original)
        where T : Object {
        return Instantiate(original, null, true);
    }

    public static T Instantiate<T>(T original, Transform parent, bool worldPositionStays = false)
        where T : Object {
        Transform model = HolderOf(original)?.transform;
        if (model && parent && worldPositionStays) return Instantiate(original, model.position, model.rotation, parent);
        return (T)Copy(original, parent, null);
    }

    public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation, Transform parent = null)
        where T : Object {
        return (T)Copy(original, parent, copy => copy.SetPositionAndRotation(position, rotation));
    }

    public static Object[] FindObjectsOfType(Type type) =>
        World.GameObjects.Where(node => node && node.activeInHierarchy)
            .SelectMany(node => type == typeof(GameObject) ? new Object[] { node } : node.GetComponents(type))
            .ToList()
            .Typed(type);
    public static T[] FindObjectsOfType<T>()
        where T : Object {
        return (T[])FindObjectsOfType(typeof(T));
    }
    public static Object FindObjectOfType(Type type) => FindObjectsOfType(type).FirstOrDefault();
    public static T FindObjectOfType<T>()
        where T : Object {
        return (T)FindObjectOfType(typeof(T));
    }
}

static class ObjectLists {
    // Scripts cast such an array to one of the type that they asked for.
    public static Object[] Typed(this List<Object> items, Type type) {
        var array =
            (Object[])Array.CreateInstance(typeof(Object).IsAssignableFrom(type) ? type : typeof(Object), items.Count);
        for (int i = 0; i < array.Length; i++) array[i] = items[i];
        return array;
    }
}

public class ScriptableObject : Object {
    public static T CreateInstance<T>()
        where T : ScriptableObject {
        return (T)CreateInstance(typeof(T));
    }

    public static ScriptableObject CreateInstance(Type type) {
        var created = (ScriptableObject)Activator.CreateInstance(type, true);
        new Serialized(false).Fill(created, new Value());
        created.Wake();
        return created;
    }

    internal void Wake() {
        Player.Call(this, "Awake");
        Player.Call(this, "OnEnable");
    }

    internal override Object Duplicate() {
        var copy = (ScriptableObject)Activator.CreateInstance(GetType(), true);
        Serialized.Copy(this, copy, new Dictionary<Object, Object>());
        copy.Wake();
        return copy;
    }
}

public static class Resources {
    static readonly Dictionary<string, Object> loaded = new Dictionary<string, Object>();

    public static T Load<T>(string path)
        where T : Object {
        return (T)Load(path, typeof(T));
    }
    public static Object Load(string path) => Load(path, typeof(Object));

    public static Object Load(string path, Type type) {
        if (type.IsSubclassOf(typeof(UnseenAsset))) return (Object)Activator.CreateInstance(type);
        if (References.KindOf(type) == Kind.Scene && type != typeof(Object))
            return Report.Unsupported<Object>("loading a " + type.Name, null);
        string key = type.Name + "/" + path;
        if (!loaded.ContainsKey(key))
            loaded[key] = References.Read(Bridge.Ask(Command.FindResource, path ?? "", References.KindOf(type)), type,
                                          new Place { Source = Watchdog.Running });
        return loaded[key];
    }

    public static T[] FindObjectsOfTypeAll<T>()
        where T : Object {
        return Object.FindObjectsOfType<T>();
    }
    public static void UnloadAsset(Object asset) {}
    public static Coroutine UnloadUnusedAssets() => null;
}
}
