// Renderers, lights and projectors.
using System;
using System.Collections.Generic;
using System.Linq;
using Penumbra;
using UnityEngine.Rendering;

namespace UnityEngine {
public class Renderer : Component {
    static readonly ShadowCastingMode[] castings = { ShadowCastingMode.On, ShadowCastingMode.Off,
                                                     ShadowCastingMode.TwoSided, ShadowCastingMode.ShadowsOnly };
    readonly HashSet<Material> instances = new HashSet<Material>();
    Dictionary<int, Setting> block;
    // Most renderers are never looked at, so their assets are numbers until then.
    internal int[] MaterialIds = { 0 };
    internal int MeshId;

    internal static Component Described(GameObject node, Message message) {
        Renderer renderer = message.Bool() ? (Renderer) new SkinnedMeshRenderer() : new MeshRenderer();
        renderer.MeshId = message.Int();
        renderer.MaterialIds = message.List(message.Int);
        if (renderer is MeshRenderer) node.Attach(new MeshFilter { MeshId = renderer.MeshId });
        return renderer;
    }

    internal override void Create(Component model, int firstCopy) {
        World.Create(this, Kind.Renderer, gameObject, model, firstCopy);
        MeshId = ((Renderer)model)?.MeshId ?? GetComponent<MeshFilter>()?.MeshId ?? 0;
        MaterialIds = ((Renderer)model)?.MaterialIds ?? MaterialIds;
        World.MarkChanged(this);
    }

    internal override void TakeSaved(int fields) {
        Value saved = Value.Read(fields);
        sharedMaterials = (Material[]) new Serialized(false).Read(saved["m_Materials"], typeof(Material[]), null);
        enabled = saved["m_Enabled"].Text != "0";
    }

    internal override void SendChanges() => Bridge.Send(Command.SetRenderer, Id, MeshId, MaterialIds.Length,
                                                        Array.ConvertAll(MaterialIds, id => (object)id));

    internal override void Dismantle() {
        enabled = false;
        base.Dismantle();
    }

    public bool enabled {
        get => Fields.Bool(CheckedId, "is_disabled");
        set => Fields.SetBool(CheckedId, "is_disabled", value);
    }
    public bool receiveShadows {
        get => Fields.Bool(CheckedId, "ignores_shadows");
        set => Fields.SetBool(CheckedId, "ignores_shadows", value);
    }
    public bool useLightProbes {
        get => Fields.Bool(CheckedId, "ignores_light_probes");
        set => Fields.SetBool(CheckedId, "ignores_light_probes", value);
    }
    public LightProbeUsage lightProbeUsage {
        get => useLightProbes ? LightProbeUsage.BlendProbes : LightProbeUsage.Off;
        set => useLightProbes = value != LightProbeUsage.Off;
    }
    public ShadowCastingMode shadowCastingMode {
        get => castings[Fields.Int(CheckedId, "casting")];
        set => Fields.Set(CheckedId, "casting", Array.IndexOf(castings, value));
    }
    public bool castShadows {
        get => shadowCastingMode != ShadowCastingMode.Off;
        set => shadowCastingMode = value ? ShadowCastingMode.On : ShadowCastingMode.Off;
    }
    public int sortingOrder {
        get => (short)Fields.Int(CheckedId, "sorting");
        set => Fields.Set(CheckedId, "sorting", Fields.Int(CheckedId, "sorting") - sortingOrder + (short)value);
    }
    public Matrix4x4 localToWorldMatrix => transform.localToWorldMatrix;
    public Matrix4x4 worldToLocalMatrix => transform.worldToLocalMatrix;
    public Bounds bounds => WorldBounds();
    public bool isVisible =>
        Camera.allCameras.Any(camera => IsSeenBy(camera, GeometryUtility.CalculateFrustumPlanes(camera)));

    internal virtual Bounds
    WorldBounds() => (((Mesh)World.Find(MeshId))?.bounds ?? new Bounds()).Transformed(localToWorldMatrix);
    internal bool IsSeenBy(Camera camera, Plane[] frustum) =>
        enabled && (camera.cullingMask >> gameObject.layer & 1) != 0 && GeometryUtility.TestPlanesAABB(frustum, bounds);

    public Material[] sharedMaterials {
        get => Array.ConvertAll(MaterialIds, id => (Material)World.Find(id));
        set {
            MaterialIds = Array.ConvertAll(value, material => material ? material.Id : 0);
            World.MarkChanged(this);
        }
    }

    public Material sharedMaterial {
        get => MaterialIds.Length > 0?(Material)World.Find(MaterialIds[0]) : null;
        set => sharedMaterials = new[] { value }.Concat(sharedMaterials.Skip(1)).ToArray();
    }

    // The first look makes a copy that only this renderer has.
    Material InstanceOf(Material shared) {
        if (shared && instances.Contains(shared)) return shared;
        Material instance = shared ? new Material(shared) : new Material(Shader.Find("Standard"));
        instance.name += " (Instance)";
        instances.Add(instance);
        return instance;
    }

    public Material material {
        get {
            Material shared = sharedMaterial, instance = InstanceOf(shared);
            if (instance != shared) sharedMaterial = instance;
            return instance;
        }
        set => sharedMaterial = value;
    }

    public Material[] materials {
        get => sharedMaterials = Array.ConvertAll(sharedMaterials, InstanceOf);
        set => sharedMaterials = value;
    }

    public bool HasPropertyBlock() => block != null && block.Count > 0;

    public void GetPropertyBlock(MaterialPropertyBlock properties) {
        properties.Clear();
        foreach (var pair in block ?? properties.Values) properties.Values[pair.Key] = pair.Value;
    }

    public void SetPropertyBlock(MaterialPropertyBlock properties) {
        Dictionary<int, Setting> values = properties?.Values ?? new Dictionary<int, Setting>();
        if (block == null || !block.Keys.All(values.ContainsKey)) {
            if (IsChanged) SendChanges();
            Bridge.Send(Command.ClearBlock, CheckedId);
            block = new Dictionary<int, Setting>();
        }
        foreach (var pair in values) {
            block[pair.Key] = pair.Value;
            pair.Value.SendTo(CheckedId, pair.Key);
        }
    }
}

public sealed class MeshRenderer : Renderer {}

public sealed class SkinnedMeshRenderer : Renderer {
    public bool updateWhenOffscreen { get; set; }
    public Mesh sharedMesh {
        get => (Mesh)World.Find(MeshId);
        set => Report.Unsupported("changing a SkinnedMeshRenderer's mesh");
    }
    public float
    GetBlendShapeWeight(int index) => (float)Bridge.Ask(Command.ShapeWeight, CheckedId, index, float.NaN).Double();
    public void SetBlendShapeWeight(int index, float value) => Bridge.Ask(Command.ShapeWeight, CheckedId, index, value);

    internal override Bounds WorldBounds() {
        World.Flush();
        return Bounds.Of(CheckedId);
    }
}

public sealed class MeshFilter : Component {
    internal int MeshId;
    Mesh instance;

    internal override void Create(Component model, int firstCopy) => MeshId = ((MeshFilter)model)?.MeshId ?? 0;
    internal override void TakeSaved(int fields) => sharedMesh =
        (Mesh) new Serialized(false).Read(Value.Read(fields)["m_Mesh"], typeof(Mesh), null);

    public Mesh sharedMesh {
        get => (Mesh)World.Find(MeshId);
        set {
            MeshId = value ? value.Id : 0;
            var renderer = GetComponent<MeshRenderer>();
            if (!renderer) return;
            renderer.MeshId = MeshId;
            World.MarkChanged(renderer);
        }
    }

    // The first look makes a copy that only this filter has.
    public Mesh mesh {
        get => instance &&instance == sharedMesh ? instance
                                                 : mesh = sharedMesh ? (Mesh)sharedMesh.Duplicate() : new Mesh();
        set => sharedMesh = instance = value;
    }
}

public sealed class Light : SceneBehaviour {
    static readonly LightType[] types = { LightType.Directional, LightType.Point, LightType.Spot };
    internal override Kind Kind => Kind.Light;

    public LightType type {
        get => types[Fields.Int(CheckedId, "type")];
        set => Fields.Set(CheckedId, "type", Array.IndexOf(types, value));
    }
    public LightRenderMode renderMode {
        get => (LightRenderMode)Fields.Int(CheckedId, "importance");
        set => Fields.Set(CheckedId, "importance", (int)value);
    }
    public LightShadows shadows {
        get => (LightShadows)Fields.Int(CheckedId, "shadows");
        set => Fields.Set(CheckedId, "shadows", (int)value);
    }
    public Color color {
        get => Fields.Vector(CheckedId, "color");
        set => Fields.SetVector(CheckedId, "color", value);
    }
    public float intensity {
        get => Fields.Float(CheckedId, "intensity");
        set => Fields.Set(CheckedId, "intensity", value);
    }
    public float range {
        get => Fields.Float(CheckedId, "range");
        set => Fields.Set(CheckedId, "range", value);
    }
    public float spotAngle {
        get => Fields.Float(CheckedId, "spot_angle");
        set => Fields.Set(CheckedId, "spot_angle", value);
    }
    public float shadowStrength {
        get => Fields.Float(CheckedId, "shadow_strength");
        set => Fields.Set(CheckedId, "shadow_strength", value);
    }
    public float shadowBias {
        get => Fields.Float(CheckedId, "shadow_bias");
        set => Fields.Set(CheckedId, "shadow_bias", value);
    }
    public float shadowNormalBias {
        get => Fields.Float(CheckedId, "shadow_normal_bias");
        set => Fields.Set(CheckedId, "shadow_normal_bias", value);
    }
    public Texture cookie {
        get => Fields.Link<Texture>(CheckedId, "cookie");
        set => Fields.SetLink(CheckedId, "cookie", value);
    }
    public float cookieSize {
        get => Fields.Float(CheckedId, "cookie_size");
        set => Fields.Set(CheckedId, "cookie_size", value);
    }
    public int cullingMask {
        get => Fields.Int(CheckedId, "culling_mask");
        set => Fields.Set(CheckedId, "culling_mask", (uint)value);
    }
}

public sealed class Projector : SceneBehaviour {
    internal override Kind Kind => Kind.Projector;

    internal override void Create(Component model, int firstCopy) =>
        base.Create(model ?? throw new NotSupportedException("adding a Projector"), firstCopy);

    public Material material {
        get => Fields.Link<Material>(CheckedId, "material");
        set => Fields.SetLink(CheckedId, "material", value? value: material);
    }
    public float fieldOfView {
        get => Fields.Float(CheckedId, "field_of_view");
        set => Fields.Set(CheckedId, "field_of_view", value);
    }
    public float aspectRatio {
        get => Fields.Float(CheckedId, "aspect");
        set => Fields.Set(CheckedId, "aspect", value);
    }
    public float nearClipPlane {
        get => Fields.Float(CheckedId, "near");
        set => Fields.Set(CheckedId, "near", value);
    }
    public float farClipPlane {
        get => Fields.Float(CheckedId, "far");
        set => Fields.Set(CheckedId, "far", value);
    }
    public bool orthographic => orthographicSize > 0;
    public float orthographicSize {
        get => Fields.Float(CheckedId, "orthographic_size");
        set => Fields.Set(CheckedId, "orthographic_size", orthographic? value: 0);
    }
}

// A camera's own sky.
public sealed class Skybox : Behaviour {
    public Material material {
        get => GetComponent<Camera>() ? Fields.Link<Material>(GetComponent<Camera>().Id, "skybox") : null;
        set {
            if (GetComponent<Camera>()) Fields.SetLink(GetComponent<Camera>().Id, "skybox", value);
        }
    }
}
}
