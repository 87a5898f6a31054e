// Named values: how they are held and sent, and the setters and getters that materials and property blocks share.
using System;
using System.Collections.Generic;
using System.Linq;
using Penumbra;
using UnityEngine;

namespace Penumbra {
// As in src/scripts/materials.c.
enum Meaning { Plain, Color, Buffer }

// One named value: numbers, a texture or a buffer.
sealed class Setting {
    public float[] Numbers = {};
    public Meaning Meaning;
    public Texture Texture;
    public ComputeBuffer Buffer;
    public Vector2 Scale = Vector2.one, Offset;
    public bool Exists, IsKeyed;
    int elementSize; // of an array

    static float[] Parts(Vector4 v) => new[] { v.x, v.y, v.z, v.w };
    static Vector4[] Rows(Matrix4x4 m) => new[] { m.GetRow(0), m.GetRow(1), m.GetRow(2), m.GetRow(3) };

    public static Setting Of(params float[] numbers) => new Setting { Numbers = numbers };
    public static Setting Of(Vector4 vector) => Of(Parts(vector));
    public static Setting Of(Color color) => new Setting { Numbers = Parts(color), Meaning = Meaning.Color };
    public static Setting Of(Texture texture) => new Setting { Texture = texture };
    public static Setting Of(ComputeBuffer buffer) => new Setting { Buffer = buffer, Meaning = Meaning.Buffer };
    public static Setting Of(Matrix4x4 matrix) => Of(Rows(matrix).SelectMany(Parts).ToArray());
    public static Setting Of(IEnumerable<Matrix4x4> matrices) => Of(matrices.SelectMany(Rows), 16);
    public static Setting Of(IEnumerable<Color> colors) =>
        Of(colors.Select(color => (Vector4)(QualitySettings.IsLinear ? color.linear : color)));
    public static Setting Of(IEnumerable<Vector4> rows,
                             int elementSize = 4) => new Setting { Numbers = rows.SelectMany(Parts).ToArray(),
                                                                   elementSize = elementSize };
    // Each element of an array is a row.
    public static Setting OfArray(IEnumerable<float> numbers) => Of(numbers.Select(number => new Vector4(number, 0)));

    public Setting
    Element(int index) => elementSize == 0 || Numbers.Length < (index + 1) * elementSize
                              ? this
                              : Of(new ArraySegment<float>(Numbers, index *elementSize, elementSize).ToArray());
    public float Float => Numbers.Length > 0? Numbers[0] : 0;
    public Vector4 Vector => Row(0);
    public Matrix4x4 Matrix =>
        Numbers.Length < 16 ? Matrix4x4.identity : new Matrix4x4(Row(0), Row(1), Row(2), Row(3)).transpose;

    Vector4 Row(int row) {
        var vector = new Vector4();
        for (int i = 0; i < 4 && 4 * row + i < Numbers.Length; i++) vector[i] = Numbers[4 * row + i];
        return vector;
    }

    public void SendTo(int owner, int name) {
        if (Buffer != null) Buffer.Bind(owner, name);
        else if (Numbers.Length > 0) Bridge.Send(Command.SetNumbers, owner, name, (int)Meaning, Numbers);
        else Bridge.Send(Command.SetTexture, owner, name, Texture);
    }
}

// The values of a material or the scene. What has been read or set is known here without asking again.
sealed class Sheet {
    readonly Dictionary<int, Setting> known = new Dictionary<int, Setting>();

    public void Forget() => known.Clear();

    public Setting Get(int owner, int name) {
        Setting setting;
        if (known.TryGetValue(name, out setting)) return setting;
        Message answer = Bridge.Ask(Command.GetSetting, owner, Bridge.Checked(name));
        setting = new Setting { Exists = answer.Bool(),           IsKeyed = answer.Bool(),
                                Numbers = answer.Block<float>(4), Scale = answer.Vector2(),
                                Offset = answer.Vector2(),        Texture = (Texture)World.Find(answer.Int()) };
        return setting.IsKeyed ? setting : known[name] = setting;
    }

    public void Set(int owner, int name, Setting value) {
        value.SendTo(owner, Bridge.Checked(name));
        Setting old;
        if (!known.TryGetValue(name, out old)) return;
        if (old.Exists && old.Numbers.Length == value.Numbers.Length && value.Numbers.Length > 0)
            old.Numbers = value.Numbers;
        else known.Remove(name);
    }

    public void SetTiling(int owner, int name, bool isOffset, Vector2 pair) {
        Bridge.Send(Command.SetTiling, owner, Bridge.Checked(name), isOffset, pair);
        Setting old;
        if (!known.TryGetValue(name, out old)) return;
        if (isOffset) old.Offset = pair;
        else old.Scale = pair;
    }

    public static void SetKeyword(int owner, string keyword, bool isOn) => Bridge.Send(Command.SetKeyword, owner,
                                                                                       Bridge.Name(keyword), isOn);

    public static string[] Keywords(int owner) {
        Message answer = Bridge.Ask(Command.GetKeywords, owner);
        return answer.List(answer.Text);
    }
}
}

namespace UnityEngine {
// A property's name, or the number that Shader.PropertyToID gave for it. It spares each setter a twin.
public struct PropertyName {
    internal int Id;
    public static implicit operator PropertyName(int nameID) => new PropertyName { Id = nameID };
    public static implicit operator PropertyName(string name) => Bridge.Name(name);
}

// Unity has no such class, and its MaterialPropertyBlock is no Object. C# 7 has no other way to share methods.
public abstract class PropertyOwner : Object {
    internal PropertyOwner() {}

    internal abstract void Set(PropertyName name, Setting value);
    internal abstract Setting Get(PropertyName name);

    public void SetFloat(PropertyName name, float value) => Set(name, Setting.Of(value));
    public void SetInt(PropertyName name, int value) => SetFloat(name, value);
    public void SetInteger(PropertyName name, int value) => SetFloat(name, value);
    public void SetColor(PropertyName name, Color value) => Set(name, Setting.Of(value));
    public void SetVector(PropertyName name, Vector4 value) => Set(name, Setting.Of(value));
    public void SetMatrix(PropertyName name, Matrix4x4 value) => Set(name, Setting.Of(value));
    public void SetTexture(PropertyName name, Texture value) => Set(name, Setting.Of(value));
    public void SetBuffer(PropertyName name, ComputeBuffer value) => Set(name, Setting.Of(value));
    public void SetFloatArray(PropertyName name, IList<float> values) => Set(name, Setting.OfArray(values));
    public void SetColorArray(PropertyName name, IList<Color> values) => Set(name, Setting.Of(values));
    public void SetVectorArray(PropertyName name, IList<Vector4> values) => Set(name, Setting.Of(values));
    public void SetMatrixArray(PropertyName name, IList<Matrix4x4> values) => Set(name, Setting.Of(values));
    public float GetFloat(PropertyName name) => Get(name).Float;
    public int GetInt(PropertyName name) => (int)GetFloat(name);
    public Color GetColor(PropertyName name) => Get(name).Vector;
    public Vector4 GetVector(PropertyName name) => Get(name).Vector;
    public Matrix4x4 GetMatrix(PropertyName name) => Get(name).Matrix;
    public Texture GetTexture(PropertyName name) => Get(name).Texture;
}
}
