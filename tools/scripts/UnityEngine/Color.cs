// Colours, as floats and as bytes.
using System;
using System.Globalization;
using System.Linq;

namespace UnityEngine {
[Serializable]
public struct Color : IEquatable<Color> {
    public float r, g, b, a;

    public Color(float r, float g, float b, float a = 1) {
        this.r = r;
        this.g = g;
        this.b = b;
        this.a = a;
    }

    public float this[int index] {
        get => index == 0 ? r : index == 1 ? g : index == 2 ? b : index == 3 ? a : throw new IndexOutOfRangeException();
        set {
            if (index == 0) r = value;
            else if (index == 1) g = value;
            else if (index == 2) b = value;
            else if (index == 3) a = value;
            else throw new IndexOutOfRangeException();
        }
    }

    public static Color operator +(Color p, Color q) => new Color(p.r + q.r, p.g + q.g, p.b + q.b, p.a + q.a);
    public static Color operator -(Color p, Color q) => new Color(p.r - q.r, p.g - q.g, p.b - q.b, p.a - q.a);
    public static Color operator *(Color p, float factor) => new Color(p.r * factor, p.g *factor, p.b *factor,
                                                                       p.a *factor);
    public static Color operator *(float factor, Color p) => p * factor;
    public static Color operator /(Color p, float divisor) => new Color(p.r / divisor, p.g / divisor, p.b / divisor,
                                                                        p.a / divisor);
    public static bool operator !=(Color p, Color q) => !(p == q);
    public bool Equals(Color other) => r == other.r && g == other.g && b == other.b && a == other.a;
    public override bool Equals(object other) => other is Color && Equals((Color)other);
    public override int GetHashCode() => Tuples.Hash(r, g, b, a);
    public override string ToString() => ToString("F3");
    public string ToString(string format) => "RGBA" + Tuples.Text(format, r, g, b, a);
    public static Color Lerp(Color a, Color b, float t) => LerpUnclamped(a, b, Mathf.Clamp01(t));
    public static Color LerpUnclamped(Color a, Color b, float t) => a + (b - a) * t;

    public static Color red => new Color(1, 0, 0);
    public static Color green => new Color(0, 1, 0);
    public static Color blue => new Color(0, 0, 1);
    public static Color white => new Color(1, 1, 1);
    public static Color black => new Color(0, 0, 0);
    public static Color yellow => new Color32(255, 235, 4, 255);
    public static Color cyan => new Color(0, 1, 1);
    public static Color magenta => new Color(1, 0, 1);
    public static Color gray => new Color(0.5f, 0.5f, 0.5f);
    public static Color grey => gray;
    public static Color clear => new Color();
    public float grayscale => 0.299f * r + 0.587f * g + 0.114f * b;
    public float maxColorComponent => Mathf.Max(r, Mathf.Max(g, b));
    public Color linear =>
        new Color(Mathf.GammaToLinearSpace(r), Mathf.GammaToLinearSpace(g), Mathf.GammaToLinearSpace(b), a);
    public Color gamma =>
        new Color(Mathf.LinearToGammaSpace(r), Mathf.LinearToGammaSpace(g), Mathf.LinearToGammaSpace(b), a);
    public static Color operator *(Color p, Color q) => Vector4.Scale(p, q);
    public static bool operator ==(Color p, Color q) => (Vector4)p == (Vector4)q;
    public static implicit operator Vector4(Color c) => new Vector4(c.r, c.g, c.b, c.a);
    public static implicit operator Color(Vector4 v) => new Color(v.x, v.y, v.z, v.w);

    public static Color HSVToRGB(float H, float S, float V, bool hdr = true) {
        Func<float, float> channel = peak =>
            V * Mathf.LerpUnclamped(1, Mathf.Clamp01(2 - Mathf.Abs(Mathf.DeltaAngle(360 * H, peak)) / 60), S);
        return new Color(channel(0), channel(120), channel(240));
    }

    public static void RGBToHSV(Color rgbColor, out float H, out float S, out float V) {
        Color c = rgbColor;
        V = c.maxColorComponent;
        float range = V - Mathf.Min(c.r, c.g, c.b);
        float sixths = range == 0 ? 0
                       : V == c.r ? (c.g - c.b) / range
                       : V == c.g ? 2 + (c.b - c.r) / range
                                  : 4 + (c.r - c.g) / range;
        S = V == 0 ? 0 : range / V;
        H = Mathf.Repeat(sixths / 6, 1);
    }
}

[Serializable]
public struct Color32 {
    public byte r, g, b, a;

    public Color32(byte r, byte g, byte b, byte a) {
        this.r = r;
        this.g = g;
        this.b = b;
        this.a = a;
    }

    static byte Byte(float value) => (byte)(Mathf.Clamp01(value) * 255 + 0.5f);
    public static implicit operator Color32(Color c) => new Color32(Byte(c.r), Byte(c.g), Byte(c.b), Byte(c.a));
    public static implicit operator Color(Color32 c) => new Color(c.r / 255f, c.g / 255f, c.b / 255f, c.a / 255f);
    public static Color32 Lerp(Color32 a, Color32 b, float t) => Color.Lerp(a, b, t);
    public override string ToString() => "RGBA" + Tuples.Text("F0", r, g, b, a);
}

public static class ColorUtility {
    public static string ToHtmlStringRGB(Color color) => ToHtmlStringRGBA(color).Substring(0, 6);

    public static string ToHtmlStringRGBA(Color color) {
        Color32 bytes = color;
        return $"{bytes.r:X2}{bytes.g:X2}{bytes.b:X2}{bytes.a:X2}";
    }

    public static bool TryParseHtmlString(string htmlString, out Color color) {
        var named = typeof(Color).GetProperty(htmlString.ToLowerInvariant(), System.Reflection.BindingFlags.Static |
                                                                                 System.Reflection.BindingFlags.Public);
        color = named != null ? (Color)named.GetValue(null) : Color.white;
        if (!htmlString.StartsWith("#", StringComparison.Ordinal)) return named != null;
        string digits = htmlString.Length <= 5 ? string.Concat(htmlString.Skip(1).Select(digit => new string(digit, 2)))
                                               : htmlString.Substring(1);
        if (digits.Length == 6) digits += "FF";
        uint bits;
        if (digits.Length != 8 || !uint.TryParse(digits, NumberStyles.AllowHexSpecifier, null, out bits)) return false;
        color = new Color32((byte)(bits >> 24), (byte)(bits >> 16), (byte)(bits >> 8), (byte)bits);
        return true;
    }
}
}
