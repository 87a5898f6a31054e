// Materials, property blocks, shaders with their global values, and buffers.
using System;
using System.Collections.Generic;
using System.Linq;
using Penumbra;

namespace UnityEngine {
public class Material : PropertyOwner {
    readonly Sheet sheet = new Sheet();

    internal Material(Adopted adopted) {}

    public Material(Shader shader) {
        if (!shader) throw new ArgumentNullException(nameof(shader));
        World.Create(this, Kind.Material);
        this.shader = shader;
        name = shader.name;
    }

    public Material(Material source) {
        if (!source) throw new ArgumentNullException(nameof(source));
        World.Create(this, Kind.Material, null, source);
        name = source.name;
    }

    internal override Object Duplicate() => new Material(this);

    public Shader shader {
        get => Fields.Link<Shader>(CheckedId, "shader");
        set {
            if (value == shader) return;
            Bridge.Send(Command.SetShader, CheckedId, value);
            sheet.Forget();
            Fields.Forget();
        }
    }

    public void CopyPropertiesFromMaterial(Material mat) {
        Bridge.Send(Command.CopyMaterial, CheckedId, mat.CheckedId);
        sheet.Forget();
    }

    internal override void Set(PropertyName name, Setting value) => sheet.Set(CheckedId, name.Id, value);
    internal override Setting Get(PropertyName name) => sheet.Get(CheckedId, name.Id);

    public void SetTextureScale(PropertyName name, Vector2 value) => sheet.SetTiling(CheckedId, name.Id, false, value);
    public void SetTextureOffset(PropertyName name, Vector2 value) => sheet.SetTiling(CheckedId, name.Id, true, value);
    public bool HasProperty(PropertyName name) => Get(name).Exists;
    public Vector2 GetTextureScale(PropertyName name) => Get(name).Scale;
    public Vector2 GetTextureOffset(PropertyName name) => Get(name).Offset;

    public Color color {
        get => GetColor("_Color");
        set => SetColor("_Color", value);
    }
    public Texture mainTexture {
        get => GetTexture("_MainTex");
        set => SetTexture("_MainTex", value);
    }
    public Vector2 mainTextureScale {
        get => GetTextureScale("_MainTex");
        set => SetTextureScale("_MainTex", value);
    }
    public Vector2 mainTextureOffset {
        get => GetTextureOffset("_MainTex");
        set => SetTextureOffset("_MainTex", value);
    }
    public bool enableInstancing {
        get => Fields.Bool(CheckedId, "enables_instancing");
        set => Fields.SetBool(CheckedId, "enables_instancing", value);
    }
    public int renderQueue {
        get => Inspect("").Int();
        set => Fields.Set(CheckedId, "queue", value);
    }

    public void EnableKeyword(string keyword) => Sheet.SetKeyword(CheckedId, keyword, true);
    public void DisableKeyword(string keyword) => Sheet.SetKeyword(CheckedId, keyword, false);
    public bool IsKeywordEnabled(string keyword) => shaderKeywords.Contains(keyword);

    public string[] shaderKeywords {
        get => Sheet.Keywords(CheckedId);
        set {
            Array.ForEach(shaderKeywords, DisableKeyword);
            Array.ForEach(value ?? new string[0], EnableKeyword);
        }
    }

    Message Inspect(string tag) => Bridge.Ask(Command.InspectMaterial, CheckedId, Bridge.Name(tag));
    public void SetOverrideTag(string tag, string val) => Bridge.Send(Command.SetTag, CheckedId, Bridge.Name(tag),
                                                                      Bridge.Name(val));

    public string GetTag(string tag, bool searchFallbacks, string defaultValue = "") {
        Message answer = Inspect(tag);
        answer.Int();
        string value = answer.Text();
        return value == "" ? defaultValue : value;
    }

    string[] PassNames() {
        Message answer = Inspect("");
        answer.Int();
        answer.Text();
        return answer.List(answer.Text);
    }

    public int passCount => PassNames().Length;
    public string GetPassName(int pass) => PassNames()[pass];
    public int FindPass(string passName) => Array.FindIndex(PassNames(),
                                                            name => name.Equals(passName,
                                                                                StringComparison.OrdinalIgnoreCase));
    public bool SetPass(int pass) => GL.UsePass(this, pass);
}

public sealed class MaterialPropertyBlock : PropertyOwner {
    internal readonly Dictionary<int, Setting> Values = new Dictionary<int, Setting>();

    internal override void Set(PropertyName name, Setting value) => Values[Bridge.Checked(name.Id)] = value;
    internal override Setting Get(PropertyName name) => Values.ContainsKey(name.Id) ? Values[name.Id] : new Setting();

    internal MaterialPropertyBlock OfInstance(int index) {
        var own = new MaterialPropertyBlock();
        foreach (var pair in Values) own.Values[pair.Key] = pair.Value.Element(index);
        return own;
    }

    public bool isEmpty => Values.Count == 0;
    public void Clear() => Values.Clear();
}

public sealed class Shader : Object {
    static readonly Sheet globals = new Sheet();
    static readonly Dictionary<string, Shader> found = new Dictionary<string, Shader>();

    internal Shader() {}

    public bool isSupported { get; internal set; }
    public int maximumLOD {
        get => -1;
        set => Report.Unsupported("Shader.maximumLOD");
    }
    public static int globalMaximumLOD {
        get => Fields.Int(Bridge.SceneId, "maximum_lod");
        set => Fields.Set(Bridge.SceneId, "maximum_lod", value);
    }
    public static int PropertyToID(string name) => Bridge.Name(name);
    public static void WarmupAllShaders() {}

    public static Shader
    Find(string name) => found.ContainsKey(name)
                             ? found[name]
                             : found[name] = (Shader)World.Find(Bridge.Ask(Command.FindShader, name).Int());

    static void Set(PropertyName name, Setting value) => globals.Set(Bridge.SceneId, name.Id, value);
    static Setting Get(PropertyName name) => globals.Get(Bridge.SceneId, name.Id);

    public static void SetGlobalFloat(PropertyName name, float value) => Set(name, Setting.Of(value));
    public static void SetGlobalInt(PropertyName name, int value) => SetGlobalFloat(name, value);
    public static void SetGlobalColor(PropertyName name, Color value) => Set(name, Setting.Of(value));
    public static void SetGlobalVector(PropertyName name, Vector4 value) => Set(name, Setting.Of(value));
    public static void SetGlobalMatrix(PropertyName name, Matrix4x4 value) => Set(name, Setting.Of(value));
    public static void SetGlobalTexture(PropertyName name, Texture value) => Set(name, Setting.Of(value));
    public static void SetGlobalBuffer(PropertyName name, ComputeBuffer value) => Set(name, Setting.Of(value));
    public static void SetGlobalFloatArray(PropertyName name, IList<float> values) => Set(name,
                                                                                          Setting.OfArray(values));
    public static void SetGlobalVectorArray(PropertyName name, IList<Vector4> values) => Set(name, Setting.Of(values));
    public static void SetGlobalMatrixArray(PropertyName name, IList<Matrix4x4> values) => Set(name,
                                                                                               Setting.Of(values));
    public static float GetGlobalFloat(PropertyName name) => Get(name).Float;
    public static int GetGlobalInt(PropertyName name) => (int)Get(name).Float;
    public static Color GetGlobalColor(PropertyName name) => Get(name).Vector;
    public static Vector4 GetGlobalVector(PropertyName name) => Get(name).Vector;
    public static Matrix4x4 GetGlobalMatrix(PropertyName name) => Get(name).Matrix;
    public static Texture GetGlobalTexture(PropertyName name) => Get(name).Texture;
    public static void EnableKeyword(string keyword) => Sheet.SetKeyword(Bridge.SceneId, keyword, true);
    public static void DisableKeyword(string keyword) => Sheet.SetKeyword(Bridge.SceneId, keyword, false);
    public static bool IsKeywordEnabled(string keyword) => Sheet.Keywords(Bridge.SceneId).Contains(keyword);
}

// A structured buffer that shaders read. Each place that it is bound to has a copy of its words.
public sealed class ComputeBuffer : IDisposable {
    readonly HashSet<KeyValuePair<int, int>> bindings = new HashSet<KeyValuePair<int, int>>();
    readonly float[] words;

    public ComputeBuffer(int count, int stride, ComputeBufferType type = ComputeBufferType.Default) {
        this.count = count;
        this.stride = stride;
        words = new float[checked(count * stride) / 4];
    }

    public int count { get; }
    public int stride { get; }

    internal void Bind(int owner, int name) {
        bindings.Add(new KeyValuePair<int, int>(owner, name));
        Bridge.Send(Command.SetNumbers, owner, name, Meaning.Buffer, words);
    }

    public void SetData<T>(List<T> data) => SetData(data.ToArray());

    public void SetData(Array data) {
        var writer = new Writer();
        writer.Put(data);
        Buffer.BlockCopy(writer.Bytes, 4, words, 0, Math.Min(writer.Length - 4, words.Length * 4));
        foreach (var binding in bindings.ToArray()) Bind(binding.Key, binding.Value);
    }

    public void GetData(Array data) => Report.Unsupported("ComputeBuffer.GetData");
    public void SetCounterValue(uint counterValue) => Report.Unsupported("a buffer's counter");
    public static void CopyCount(ComputeBuffer src, ComputeBuffer dst,
                                 int dstOffsetBytes) => Report.Unsupported("a buffer's counter");
    public void Release() => bindings.Clear();
    public void Dispose() => Release();
}
}
