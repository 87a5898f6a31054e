// The objects that stand for the parts of Penumbra's scene, by their numbers.
using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Linq;
using UnityEngine;
using Component = UnityEngine.Component;
using Object = UnityEngine.Object;

namespace Penumbra {
static class World {
    static readonly Dictionary<int, Object> things = new Dictionary<int, Object>();
    static readonly List<Object> changed = new List<Object>();
    // By the address that Penumbra has for their serialised form.
    public static readonly Dictionary<long, Object> Saved = new Dictionary<long, Object>();
    public static readonly List<GameObject> GameObjects = new List<GameObject>();

    public static void Register(Object thing, int id) => things[thing.Id = id] = thing;
    public static void Forget(Object thing) => things.Remove(thing.Id);

    public static void
    Create(Object thing, Kind kind, GameObject holder = null, Object model = null,
           int firstCopy = 0) => Register(thing, Bridge.Ask(Command.Create, kind, holder, model, firstCopy).Int());

    public static Object Find(int id) {
        Object thing;
        if (id == 0) return null;
        if (things.TryGetValue(id, out thing)) return thing;
        Message answer = Bridge.Ask(Command.Describe, id);
        var kind = (Kind)answer.Int();
        if (kind < Kind.Material) return null;
        string name = answer.Text();
        if (kind == Kind.Texture) thing = Texture.Described(answer);
        else if (kind == Kind.Shader) thing = new Shader { isSupported = answer.Bool() };
        else thing = kind == Kind.Mesh ? (Object) new Mesh(Adopted.Thing) : new Material(Adopted.Thing);
        thing.name = name;
        Register(thing, id);
        return thing;
    }

    // It is sent once, however often it changes before something is drawn.
    public static void MarkChanged(Object thing) {
        if (!thing.IsChanged) changed.Add(thing);
        thing.IsChanged = true;
    }

    public static void Flush() {
        foreach (Object thing in changed) {
            thing.IsChanged = false;
            thing.SendChanges();
        }
        changed.Clear();
    }

    static void ReadNodes(Message message) {
        var parents = new List<KeyValuePair<GameObject, int>>();
        for (int count = message.Int(); count > 0; count--) {
            var node = new GameObject(Adopted.Thing);
            Register(node, message.Int());
            parents.Add(new KeyValuePair<GameObject, int>(node, message.Int()));
            node.name = message.Text();
            string tag = message.Text();
            if (tag != "") node.tag = tag;
            node.OwnLayer = message.Int();
            node.TakePose(message);
        }
        foreach (var pair in parents) pair.Key.transform.Link(((GameObject)Find(pair.Value))?.transform);
    }

    static void ReadComponent(Message message) {
        var kind = (Kind)message.Int();
        int id = message.Int();
        var node = (GameObject)Find(message.Int());
        Component component = kind == Kind.Camera      ? new Camera()
                              : kind == Kind.Light     ? new Light()
                              : kind == Kind.Projector ? new Projector()
                                                       : Renderer.Described(node, message);
        Register(component, id);
        node.Attach(component);
    }

    // Those that Penumbra made nothing of, such as a collider or a renderer without a mesh.
    static void ReadUnityComponents(Message message, List<Action> later) {
        for (int id; (id = message.Int()) != 0;) {
            var node = (GameObject)Find(id);
            Type type = typeof(Component).Assembly.GetType("UnityEngine." + message.Text());
            int fields = message.Int();
            if (type == null || !type.IsSubclassOf(typeof(Component)) || type.IsAbstract || type == typeof(Projector))
                continue;
            if (node.GetComponent(type) || (type.IsSubclassOf(typeof(Renderer)) && node.GetComponent<Renderer>()))
                continue;
            Component component = node.AddComponent(type);
            later.Add(() => component.TakeSaved(fields));
        }
    }

    sealed class Attachment {
        public int Node, Source, Fields, Calls;
        public bool IsEnabled, IsOfSceneFile;
        public long Address;
    }

    static void Attach(Attachment script, List<Action> later) {
        Type type = Player.Stopped.Contains(script.Source) ? null : Compiler.ClassOf(script.Source);
        MonoBehaviour behaviour = type != null && script.Node != 0 ? Player.Construct(type) : null;
        if (ReferenceEquals(behaviour, null)) return;
        behaviour.IsEnabled = script.IsEnabled;
        ((GameObject)Find(script.Node)).Attach(behaviour);
        if (script.Address != 0) Saved[script.Address] = behaviour;
        var reader = new Serialized(script.IsOfSceneFile);
        later.Add(() => Player.Guard(behaviour, () => {
            reader.Fill(behaviour, Value.Read(script.Fields));
            Player.Schedule(behaviour, reader, Value.Read(script.Calls));
        }));
    }

    // What has been added to the scene. Fields are filled last, as they may name any of it.
    public static void Read(Message message) {
        var later = new List<Action>();
        ReadNodes(message);
        for (int count = message.Int(); count > 0; count--) ReadComponent(message);
        ReadUnityComponents(message, later);
        Attachment[] scripts = message.List(
            () => new Attachment { Node = message.Int(), Source = message.Int(), IsEnabled = message.Bool(),
                                   IsOfSceneFile = message.Bool(), Fields = message.Int(), Calls = message.Int(),
                                   Address = message.Long() });
        scripts = Array.FindAll(scripts, script => script.Source != 0);
        if (scripts.Length > 0) Compile(scripts.Select(script => script.Source));
        foreach (Attachment script in scripts) Attach(script, later);
        foreach (Action action in later) action();
    }

    // The compiler's time is no script's.
    static void Compile(IEnumerable<int> sources) {
        int outer = Watchdog.Running;
        Watchdog.Leave(0);
        try {
            Compiler.Prepare(sources);
        } catch (Win32Exception) {
            Report.At(Fault.NoMono, new Place(), "scripts need Mono's compiler: install the package mono-mcs");
        } finally {
            Watchdog.Leave(outer);
        }
    }
}

// Picks the constructor that makes nothing in Penumbra's scene.
enum Adopted { Thing }
}
