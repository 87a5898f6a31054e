// The calls that scripts get while a camera draws.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace Penumbra {
static class Cameras {
    static readonly string[] before = { "OnPreCull", "OnPreRender", "OnWillRenderObject", "OnBecameVisible",
                                        "OnBecameInvisible" };
    static readonly HashSet<Type> noticed = new HashSet<Type>();
    static readonly List<MonoBehaviour> effects = new List<MonoBehaviour>(); // Penumbra counts them from 1
    static bool hasBefore, hasAfter;

    // A camera calls out only where some script listens.
    public static bool WatchesCameras =>
        hasBefore || Camera.onPreCull != null || Camera.onPreRender != null || Graphics.HasDrawsForOneCamera;
    public static bool WatchesObjects => hasAfter || Camera.onPostRender != null;

    public static void LookAt(Type type) {
        if (!noticed.Add(type)) return;
        ILookup<string, MethodInfo> methods = Player.MethodsOf(type);
        hasBefore |= before.Any(methods.Contains);
        hasAfter |= methods.Contains("OnPostRender") || methods.Contains("OnRenderObject");
    }

    static MethodInfo EffectOf(MonoBehaviour script) => Player.Method(script, "OnRenderImage", 2);

    // After a script has been turned on or off.
    public static void Review(MonoBehaviour script) {
        Camera camera = EffectOf(script) != null ? script.GetComponent<Camera>() : null;
        if (camera) World.MarkChanged(camera);
    }

    public static void SendEffects(Camera camera) {
        var list = new List<object>();
        foreach (MonoBehaviour script in camera.GetComponents<MonoBehaviour>()) {
            if (!script.IsLive || EffectOf(script) == null) continue;
            if (!effects.Contains(script)) effects.Add(script);
            list.Add(new object[] { effects.IndexOf(script) + 1,
                                    EffectOf(script).IsDefined(typeof(ImageEffectOpaque), true) });
        }
        Bridge.Send(Command.SetEffects, camera.Id, list.Count, list.ToArray());
    }

    static void CallOwn(Camera camera, string name, Camera.CameraCallback listeners) {
        foreach (MonoBehaviour script in camera.GetComponents<MonoBehaviour>())
            if (script.IsLive) Player.Call(script, name);
        foreach (Camera.CameraCallback listener in listeners?.GetInvocationList() ?? new Delegate[0])
            Player.Guard(listener.Method.DeclaringType, () => listener(camera));
    }

    static void CallSeen(Camera camera) {
        Plane[] frustum = GeometryUtility.CalculateFrustumPlanes(camera);
        foreach (MonoBehaviour script in Player.Scripts.ToArray()) {
            ILookup<string, MethodInfo> methods = Player.MethodsOf(script.GetType());
            Renderer renderer =
                script.IsLive && before.Skip(2).Any(methods.Contains) ? script.GetComponent<Renderer>() : null;
            if (!renderer) continue;
            bool isSeen = renderer.IsSeenBy(camera, frustum), wasSeen = script.IsSeen;
            script.IsSeen = isSeen || (wasSeen && renderer.isVisible);
            if (script.IsSeen != wasSeen) Player.Call(script, isSeen ? "OnBecameVisible" : "OnBecameInvisible");
            if (isSeen) Player.Call(script, "OnWillRenderObject");
        }
    }

    static T As<T>(Camera camera, Func<T> work) {
        Camera outer = Camera.current;
        GL.State state = GL.BeginCamera(camera);
        Camera.current = camera;
        T result = work();
        Camera.current = outer;
        GL.Restore(state);
        return result;
    }

    public static bool Prepare(Camera camera) => As(camera, () => {
        CallOwn(camera, "OnPreCull", Camera.onPreCull);
        Graphics.ShowDrawsFor(camera);
        if (hasBefore && camera) CallSeen(camera);
        CallOwn(camera, "OnPreRender", Camera.onPreRender);
        return true;
    });

    static bool Finish(Camera camera) => As(camera, () => {
        Player.CallAll("OnRenderObject");
        CallOwn(camera, "OnPostRender", Camera.onPostRender);
        return true;
    });

    static bool RenderImage(Camera camera, Message message) => As(camera, () => {
        MonoBehaviour script = effects[message.Int() - 1];
        UnityEngine.Object source = World.Find(message.Int()), result = World.Find(message.Int());
        return script.IsLive && Player.Call(script, EffectOf(script), source, result);
    });

    public static bool Handle(Notice notice, Message message) {
        var camera = (Camera)World.Find(message.Int());
        if (!camera) return false;
        if (notice == Notice.BeforeCamera) return Prepare(camera);
        return notice == Notice.Image ? RenderImage(camera, message) : Finish(camera);
    }
}
}
