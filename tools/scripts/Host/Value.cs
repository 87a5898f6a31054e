// A serialised value, from a Unity file in either form or from a scene file.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Penumbra {
sealed class Value {
    // As in src/assets/yaml_tree.h.
    public enum Form { Nothing, Text, List, Map, Integer, Real, Bytes }

    public Form Is;
    public int Id;
    public string Text = "";
    public byte[] Bytes;
    public Value[] Items = {}; // a map's keys alternate with its values

    public static Value Read(int id) => id == 0 ? new Value() : Parse(Bridge.Ask(Command.ReadValue, id));

    static Value Parse(Message message) {
        var value = new Value { Is = (Form)message.Int(), Id = message.Int() };
        if (value.Is == Form.Text) value.Text = message.Text();
        if (value.Is == Form.Bytes) value.Bytes = message.Block<byte>(1);
        if (value.Is == Form.Integer) value.Text = message.Long().ToString();
        if (value.Is == Form.Real) value.Text = message.Double().ToString("R");
        if (value.Is == Form.List || value.Is == Form.Map) value.Items = message.List(() => Parse(message));
        return value;
    }

    public Place Place => new Place { Value = Id };
    public IEnumerable<Value> Keys => Items.Where((item, index) => Is == Form.Map && index % 2 == 0);

    // Nothing, if there is no such key.
    public Value this[string key] {
        get {
            for (int i = 0; Is == Form.Map && i < Items.Length; i += 2)
                if (Items[i].Text == key) return Items[i + 1];
            return new Value();
        }
    }

    public double Number {
        get {
            if (Is == Form.Nothing) return 0;
            if (Text == "true" || Text == "false") return Text == "true" ? 1 : 0;
            return double.Parse(Text, NumberStyles.Float, CultureInfo.InvariantCulture);
        }
    }

    public float Float => (float)Number;

    // Unity's text writes an array of whole numbers as hexadecimal bytes.
    public byte[] Packed =>
        Bytes ??
        Enumerable.Range(0, Text.Length / 2).Select(i => Convert.ToByte(Text.Substring(2 * i, 2), 16)).ToArray();
}
}
