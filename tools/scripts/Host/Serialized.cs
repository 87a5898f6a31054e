// Fills the fields that Unity would serialise, from a file's values or from another object's.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.Serialization;
using Object = UnityEngine.Object;

namespace Penumbra {
sealed class Serialized {
    const int DeepestClass = 7;
    static readonly Dictionary<Type, FieldInfo[]> fieldsOfTypes = new Dictionary<Type, FieldInfo[]>();
    // A scene file's faults are told, while Unity passes over a saved value that no longer fits its field.
    readonly bool isSceneFile;
    int depth;

    public Serialized(bool isSceneFile) {
        this.isSceneFile = isSceneFile;
    }

    static Type ItemType(Type type) => type.IsArray && type.GetArrayRank() == 1 ? type.GetElementType()
                                       : type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>)
                                           ? type.GetGenericArguments()[0]
                                           : null;

    static bool IsOurs(Type type) => type.Assembly == typeof(Serialized).Assembly;
    static bool IsPlain(Type type) => type.IsPrimitive || type.IsEnum || type == typeof(string);
    static bool IsObject(Type type) => typeof(Object).IsAssignableFrom(type) && type != typeof(MaterialPropertyBlock);

    static bool CanSave(Type type) => IsPlain(type) || IsObject(type) ||
                                      (type.IsSerializable && !type.IsAbstract && !type.IsArray &&
                                       !type.IsSubclassOf(typeof(Delegate)) &&
                                       !type.FullName.StartsWith("System.", StringComparison.Ordinal));

    static bool IsSaved(FieldInfo field) => (field.IsPublic || field.IsDefined(typeof(SerializeField), false)) &&
                                            !field.IsNotSerialized && !field.IsInitOnly &&
                                            CanSave(ItemType(field.FieldType) ?? field.FieldType);

    static FieldInfo[] FieldsOf(Type type) {
        const BindingFlags Own =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
        FieldInfo[] fields;
        if (type == null) return new FieldInfo[0];
        if (fieldsOfTypes.TryGetValue(type, out fields)) return fields;
        return fieldsOfTypes[type] = FieldsOf(type.BaseType).Concat(type.GetFields(Own).Where(IsSaved)).ToArray();
    }

    static object Blank(Type type) => type.IsValueType
                                              || type.GetConstructor(BindingFlags.Instance | BindingFlags.Public |
                                                                         BindingFlags.NonPublic,
                                                                     null, Type.EmptyTypes, null) != null
                                          ? Activator.CreateInstance(type, true)
                                          : System.Runtime.Serialization.FormatterServices.GetUninitializedObject(type);

    static object ListOf(Type type, IEnumerable<object> source) {
        object[] items = source.ToArray();
        Array array = Array.CreateInstance(ItemType(type), items.Length);
        for (int i = 0; i < items.Length; i++) array.SetValue(items[i], i);
        return type.IsArray ? array : Activator.CreateInstance(type, array);
    }

    static Value ValueOf(FieldInfo field, Value map) {
        Value value = map[field.Name];
        foreach (var former in field.GetCustomAttributes<FormerlySerializedAsAttribute>())
            if (value.Id == 0) value = map[former.oldName];
        return value;
    }

    // As in Unity, no string, list or plain class is left null.
    public void Fill(object target, Value map) {
        FieldInfo[] fields = FieldsOf(target.GetType());
        foreach (Value key in map.Keys)
            if (isSceneFile && fields.All(field => field.Name != key.Text))
                Report.At(Fault.BadValue, key.Place,
                          $"'{target.GetType().Name}' has no public or serialised field '{key.Text}'");
        foreach (FieldInfo field in fields) {
            Value value = ValueOf(field, map);
            object old = field.GetValue(target);
            if (value.Id != 0 || old == null) field.SetValue(target, Read(value, field.FieldType, old));
        }
        if (target is UnityEventBase)
            ((UnityEventBase)target).HasSavedListeners = map["m_PersistentCalls"]["m_Calls"].Items.Length > 0;
        (target as ISerializationCallbackReceiver)?.OnAfterDeserialize();
    }

    // `old`, if the value does not suit the type.
    public object Read(Value value, Type type, object old) {
        try {
            return Convert(value, type, old);
        } catch (Exception fault)
            when (fault is FormatException || fault is OverflowException || fault is ArgumentException) {
            if (isSceneFile) Report.At(Fault.BadValue, value.Place, $"this is not a value of the type '{type.Name}'");
            return old ?? (type.IsValueType ? Blank(type) : null);
        }
    }

    object Convert(Value value, Type type, object old) {
        if (IsObject(type)) return value.Is == Value.Form.Nothing ? null : References.Resolve(value, type, isSceneFile);
        if (IsPlain(type)) return ReadPlain(value, type);
        if (ItemType(type) != null) return ListOf(type, ReadItems(value, ItemType(type)));
        object own = IsOurs(type) && value.Is != Value.Form.Nothing ? ReadOurs(value, type) : null;
        if (own != null) return own;
        if (value.Is != Value.Form.Map && value.Is != Value.Form.Nothing) throw new FormatException();
        if (depth >= DeepestClass && value.Id == 0) return old;
        object target = old ?? Blank(type);
        depth++;
        Fill(target, value);
        depth--;
        return target;
    }

    static object FromWhole(long number, Type type) => type.IsEnum            ? Enum.ToObject(type, number)
                                                       : type == typeof(char) ? (char)number
                                                                              : System.Convert.ChangeType(number, type);

    static object ReadPlain(Value value, Type type) {
        long whole;
        if (value.Is == Value.Form.List || value.Is == Value.Form.Map) throw new FormatException();
        if (type == typeof(string))
            return value.Bytes != null ? System.Text.Encoding.UTF8.GetString(value.Bytes) : value.Text;
        if (long.TryParse(value.Text, out whole)) return FromWhole(whole, type);
        return type.IsEnum ? Enum.Parse(type, value.Text, true) : System.Convert.ChangeType(value.Number, type);
    }

    IEnumerable<object> ReadItems(Value value, Type type) {
        if (value.Is == Value.Form.List || value.Is == Value.Form.Nothing)
            return value.Items.Select(item => Read(item, type, null));
        if (isSceneFile || !(type.IsPrimitive || type.IsEnum)) throw new FormatException();
        int size = type == typeof(bool) ? 1 : Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);
        byte[] bytes = value.Packed;
        return Enumerable.Range(0, bytes.Length / size)
            .Select(i => FromWhole(size == 8   ? BitConverter.ToInt64(bytes, 8 * i)
                                   : size == 4 ? BitConverter.ToInt32(bytes, 4 * i)
                                   : size == 2 ? BitConverter.ToInt16(bytes, 2 * i)
                                               : bytes[i],
                                   type));
    }

    static Vector4 Numbers(Value value, int least, int most, params string[] keys) {
        Value[] items = value.Is == Value.Form.Map ? keys.Select(key => value[key]).ToArray() : value.Items;
        if (value.Is != Value.Form.Map && (items.Length < least || items.Length > most)) throw new FormatException();
        var numbers = new Vector4();
        for (int i = 0; i < items.Length; i++) numbers[i] = items[i].Float;
        return numbers;
    }

    static Vector4 Vector(Value value, int least, int most) => Numbers(value, least, most, "x", "y", "z", "w");

    static Color ReadColor(Value value) {
        Color color;
        if (value.Is == Value.Form.Text)
            return ColorUtility.TryParseHtmlString(value.Text, out color) ? color : throw new FormatException();
        if (value["rgba"].Id != 0) {
            byte[] bytes = BitConverter.GetBytes((long)value["rgba"].Number);
            return new Color32(bytes[0], bytes[1], bytes[2], bytes[3]);
        }
        color = Numbers(value, 3, 4, "r", "g", "b", "a");
        if (value["a"].Id == 0 && value.Items.Length != 4) color.a = 1;
        return color;
    }

    static AnimationCurve ReadCurve(Value value) {
        if (value.Is == Value.Form.List)
            return new AnimationCurve(
                value.Items.Select(key => Numbers(key, 2, 4, "time", "value", "inTangent", "outTangent"))
                    .Select(key => new Keyframe(key.x, key.y, key.z, key.w))
                    .ToArray());
        WrapMode[] wraps = { WrapMode.PingPong, WrapMode.Loop, WrapMode.ClampForever };
        return new AnimationCurve(value["m_Curve"]
                                      .Items
                                      .Select(key => new Keyframe(key["time"].Float, key["value"].Float,
                                                                  key["inSlope"].Float, key["outSlope"].Float))
                                      .ToArray()) { preWrapMode = wraps[(uint)value["m_PreInfinity"].Number % 3],
                                                    postWrapMode = wraps[(uint)value["m_PostInfinity"].Number % 3] };
    }

    // A scene file's is a list of colours, evenly spaced.
    static Gradient ReadGradient(Value value) {
        const int MostKeys = 8;
        bool isList = value.Is == Value.Form.List;
        Func<int, Color> color = i => ReadColor(isList ? value.Items[i] : value["key" + i]);
        Func<string, int, float> time = (prefix, i) =>
            isList ? i / Mathf.Max(value.Items.Length - 1, 1f) : value[prefix + i].Float / ushort.MaxValue;
        Func<string, IEnumerable<int>> keys = count =>
            Enumerable.Range(0, isList ? value.Items.Length : Math.Min((int)value[count].Number, MostKeys));
        return new Gradient {
            colorKeys = keys("m_NumColorKeys").Select(i => new GradientColorKey(color(i), time("ctime", i))).ToArray(),
            alphaKeys =
                keys("m_NumAlphaKeys").Select(i => new GradientAlphaKey(color(i).a, time("atime", i))).ToArray(),
            mode = (GradientMode)value["m_Mode"].Number
        };
    }

    static Matrix4x4 ReadMatrix(Value value) {
        if (value.Is != Value.Form.Map && value.Items.Length != 16) throw new FormatException();
        var matrix = new Matrix4x4();
        for (int i = 0; i < 16; i++)
            matrix[i / 4, i % 4] = (value.Is == Value.Form.Map ? value[$"e{i / 4}{i % 4}"] : value.Items[i]).Float;
        return matrix;
    }

    // Null for a type whose fields are saved under their own names.
    object ReadOurs(Value value, Type type) {
        if (type == typeof(Vector2)) return (Vector2)Vector(value, 2, 2);
        if (type == typeof(Vector3)) return (Vector3)Vector(value, 3, 3);
        if (type == typeof(Vector4)) return Vector(value, 2, 4);
        if (type == typeof(Quaternion) && value.Is == Value.Form.List && value.Items.Length == 3)
            return Quaternion.Euler(Vector(value, 3, 3));
        if (type == typeof(Color)) return ReadColor(value);
        if (type == typeof(Color32)) return (Color32)ReadColor(value);
        if (type == typeof(Matrix4x4)) return ReadMatrix(value);
        if (type == typeof(AnimationCurve)) return ReadCurve(value);
        if (type == typeof(Gradient)) return ReadGradient(value);
        if (type == typeof(LayerMask))
            return (LayerMask)(int)(long)(value.Is == Value.Form.Map ? value["m_Bits"] : value).Number;
        if (type == typeof(Bounds))
            return new Bounds(Vector(value["m_Center"], 3, 3), Vector(value["m_Extent"], 3, 3) * 2);
        if (type == typeof(Rect)) return Rect.Of(Numbers(value, 4, 4, "x", "y", "width", "height"));
        if (value.Is != Value.Form.List || !type.IsValueType || value.Items.Length != FieldsOf(type).Length)
            return null;
        object target = Blank(type);
        foreach (var pair in FieldsOf(type).Zip(value.Items, Tuple.Create))
            pair.Item1.SetValue(target, ReadPlain(pair.Item2, pair.Item1.FieldType));
        return target;
    }

    // For Instantiate. `copies` leads from each object that was copied to its copy.
    public static void Copy(object from, object to, Dictionary<Object, Object> copies, int depth = 0) {
        foreach (FieldInfo field in FieldsOf(from.GetType()))
            field.SetValue(to, Copied(field.GetValue(from), field.FieldType, copies, depth));
    }

    static object Copied(object value, Type type, Dictionary<Object, Object> copies, int depth) {
        if (value == null || IsPlain(type) || (type.IsValueType && IsOurs(type))) return value;
        if (IsObject(type)) return copies.ContainsKey((Object)value) ? copies[(Object)value] : value;
        if (ItemType(type) != null)
            return ListOf(
                type, ((IEnumerable)value).Cast<object>().Select(item => Copied(item, ItemType(type), copies, depth)));
        object copy = Blank(value.GetType());
        if (depth < DeepestClass) Copy(value, copy, copies, depth + 1);
        return copy;
    }
}
}
