// Has Penumbra load what a serialised reference names, as the type of the field that holds it.
using System;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Penumbra {
static class References {
    // As in src/scripts/values.c.
    enum Found { Nothing, Thing, Part, Asset, Unsupported }

    public static Kind KindOf(Type type) => type == typeof(GameObject) || typeof(Component).IsAssignableFrom(type)
                                                ? Kind.Node
                                            : type == typeof(Material)                        ? Kind.Material
                                            : type == typeof(Shader)                          ? Kind.Shader
                                            : type == typeof(Mesh)                            ? Kind.Mesh
                                            : typeof(Texture).IsAssignableFrom(type)          ? Kind.Texture
                                            : typeof(ScriptableObject).IsAssignableFrom(type) ? Kind.Asset
                                                                                              : Kind.Scene;

    public static Object Resolve(Value value, Type type, bool isSceneFile) {
        if (!isSceneFile && value["fileID"].Text == "0") return null;
        if (type.IsSubclassOf(typeof(UnseenAsset))) return (Object)Activator.CreateInstance(type);
        Shape shape = type == typeof(Cubemap)          ? Shape.Cube
                      : type == typeof(Texture3D)      ? Shape.Volume
                      : type == typeof(Texture2DArray) ? Shape.Array
                                                       : Shape.Flat;
        Object found = Read(Bridge.Ask(Command.Resolve, value.Id, KindOf(type), shape), type, value.Place);
        if (isSceneFile && !found && type.IsSubclassOf(typeof(Component)))
            Report.At(Fault.BadValue, value.Place, $"no object of this name has a '{type.Name}'");
        return found;
    }

    public static Object Read(Message answer, Type type, Place place) {
        var kind = (Found)answer.Int();
        if (kind == Found.Unsupported)
            Report.At(Fault.Unsupported, place, $"loading this asset as a '{type.Name}' is not supported");
        Object found = kind == Found.Thing   ? World.Find(answer.Int())
                       : kind == Found.Part  ? ReadPart(answer, type)
                       : kind == Found.Asset ? ReadAsset(answer)
                                             : null;
        return type.IsInstanceOfType(found) ? found : null;
    }

    static Object ReadPart(Message answer, Type type) {
        World.Read(answer);
        var node = (GameObject)World.Find(answer.Int());
        Object script;
        int fields = answer.Int();
        if (node && type.IsSubclassOf(typeof(UnityEngine.UI.Widget)) && !node.GetComponent(type))
            node.AddComponent(type).TakeSaved(fields);
        if (World.Saved.TryGetValue(answer.Long(), out script) && type.IsInstanceOfType(script)) return script;
        return !node || type.IsInstanceOfType(node) ? (Object)node : node.GetComponent(type);
    }

    static Object ReadAsset(Message answer) {
        string className = answer.Text();
        long address = answer.Long();
        Object asset;
        if (World.Saved.TryGetValue(address, out asset)) return asset;
        Type type = Compiler.ScriptableObjectNamed(className);
        if (type == null) return null;
        asset = World.Saved[address] = (Object)Activator.CreateInstance(type, true);
        Value fields = Value.Read(answer.Int());
        asset.name = fields["m_Name"].Text;
        new Serialized(false).Fill(asset, fields);
        ((ScriptableObject)asset).Wake();
        return asset;
    }
}
}
