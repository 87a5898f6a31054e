// Textures. Their texels come here when a script first reads one, and go back with Apply.
using System;
using System.Collections.Generic;
using System.Linq;
using Penumbra;

namespace Penumbra {
// As in src/scene/texture.h.
enum Shape { Flat, Cube, Volume, Array }
}

namespace UnityEngine {
public class Texture : Object {
    internal const int LongestSide = 16384;
    static readonly FilterMode[] filters = { FilterMode.Bilinear, FilterMode.Point, FilterMode.Trilinear };
    internal int Width, Height, Layers = 1;
    internal Shape Shape;
    internal bool HasMipmaps, IsData;
    FilterMode filter = FilterMode.Bilinear;
    TextureWrapMode wrapU, wrapV;
    int anisotropy = 1;

    internal static Texture Described(Message message) {
        var shape = (Shape)message.Int();
        int format = message.Int();
        Texture texture = format != 0             ? new RenderTexture(format)
                          : shape == Shape.Cube   ? new Cubemap()
                          : shape == Shape.Volume ? new Texture3D()
                          : shape == Shape.Flat   ? (Texture) new Texture2D()
                                                  : new Texture2DArray();
        texture.Shape = shape;
        texture.Width = message.Int();
        texture.Height = message.Int();
        texture.Layers = message.Int();
        texture.HasMipmaps = message.Bool();
        texture.filter = filters[message.Int()];
        texture.wrapU = (TextureWrapMode)message.Int();
        texture.wrapV = (TextureWrapMode)message.Int();
        texture.anisotropy = message.Int();
        texture.IsData = message.Bool();
        if (format != 0) ((RenderTexture)texture).Depth = message.Bool() ? 24 : 0;
        return texture;
    }

    internal static int Side(int size, int longest = LongestSide) => size > 0 && size <= longest? size
        : throw new ArgumentException($"a texture's side is from 1 to {longest}, not {size}");

    internal virtual void
    SetSize(int width, int height) => throw new InvalidOperationException("only a render texture's size can be set");

    internal override void Dismantle() {
        Bridge.Send(Command.Destroy, Id);
        World.Forget(this);
    }

    internal void Write(int format, bool hasDepth, int samples, bool isFloat,
                        Array texels) => Bridge.Send(Command.WriteTexture, CheckedId, Shape, format, Width, Height,
                                                     Layers, HasMipmaps, IsData, hasDepth, samples, isFloat, texels);

    void Sample<T>(ref T field, T value) {
        if (field.Equals(value)) return;
        field = value;
        SendSampling();
    }

    internal void SendSampling() {
        Bridge.Send(Command.SetSampling, CheckedId, Math.Max(Array.IndexOf(filters, filter), 0), (int)wrapU & 3,
                    (int)wrapV & 3, anisotropy);
    }

    public int width {
        get => Width;
        set => SetSize(value, Height);
    }
    public int height {
        get => Height;
        set => SetSize(Width, value);
    }
    public Vector2 texelSize => new Vector2(1f / Width, 1f / Height);
    public int mipmapCount => HasMipmaps ? (int)Math.Log(Math.Max(Width, Height) + 0.5, 2) + 1 : 1;
    public bool isReadable => true;
    public FilterMode filterMode {
        get => filter;
        set => Sample(ref filter, value);
    }
    public TextureWrapMode wrapModeU {
        get => wrapU;
        set => Sample(ref wrapU, value);
    }
    public TextureWrapMode wrapModeV {
        get => wrapV;
        set => Sample(ref wrapV, value);
    }
    public TextureWrapMode wrapMode {
        get => wrapU;
        set => wrapModeU = wrapModeV = value;
    }
    public int anisoLevel {
        get => anisotropy;
        set => Sample(ref anisotropy, Mathf.Clamp(value, 0, 16));
    }
}

// One whose texels a script can get and set.
public abstract class TexelTexture : Texture {
    Color[] texels;

    public TextureFormat format { get; private set; } = TextureFormat.RGBA32;
    bool IsFloat => format >= TextureFormat.RHalf && format <= TextureFormat.RGBAFloat;

    internal void Make(Shape shape, int width, int height, int layers, TextureFormat format, bool hasMipmaps,
                       bool isData) {
        Width = Side(width, shape == Shape.Volume ? 2048 : LongestSide);
        Height = Side(height, shape == Shape.Volume ? 2048 : LongestSide);
        Layers = Side(layers, 2048);
        Shape = shape;
        this.format = format;
        HasMipmaps = hasMipmaps;
        IsData = isData;
        // Unity's new texture is this grey.
        texels = new Color[checked(width * height * layers)];
        for (int i = 0; i < texels.Length; i++) texels[i] = new Color(205 / 255f, 205 / 255f, 205 / 255f, 205 / 255f);
        if (Id == 0) World.Create(this, Kind.Texture);
        Apply();
    }

    // Null stands for where the camera draws.
    internal static Color[] Fetch(Texture texture, out int width, out int height) {
        Message answer = Bridge.Ask(Command.ReadTexture, texture);
        width = answer.Int();
        height = answer.Int();
        return answer.Bool() ? answer.Block<Color>(16)
                             : Array.ConvertAll(answer.Block<Color32>(4), texel => (Color)texel);
    }

    internal Color[] Texels {
        get {
            int width, height;
            if (texels == null) texels = Fetch(this, out width, out height);
            if (texels.Length < Width * Height * Layers) Array.Resize(ref texels, Width *Height *Layers);
            return texels;
        }
    }

    // With only what its format holds.
    internal Color Stored(Color c) {
        if (!IsFloat) c = (Color32)c;
        switch (format) {
        case TextureFormat.Alpha8: return new Color(1, 1, 1, c.a);
        case TextureFormat.RGB24:
        case TextureFormat.RGB565:
        case TextureFormat.DXT1: return new Color(c.r, c.g, c.b);
        case TextureFormat.R8:
        case TextureFormat.R16:
        case TextureFormat.RHalf:
        case TextureFormat.RFloat: return new Color(c.r, 0, 0);
        case TextureFormat.RG16:
        case TextureFormat.RGHalf:
        case TextureFormat.RGFloat: return new Color(c.r, c.g, 0);
        default: return c;
        }
    }

    static int Wrap(int at, int size, TextureWrapMode mode) => mode == TextureWrapMode.Repeat
                                                                   ? (at % size + size) % size
                                                                   : Mathf.Clamp(at, 0, size - 1);
    internal int IndexOf(int x, int y, int layer = 0) => (layer * Height + Wrap(y, Height, wrapModeV)) * Width +
                                                         Wrap(x, Width, wrapModeU);

    internal void Store(Color[] colors, int first, int count, int level) {
        if (colors.Length < count && level == 0) throw new UnityException("the array is smaller than the texture");
        if (level > 0) Report.Unsupported("setting a mipmap's texels");
        else
            for (int i = 0; i < count; i++) Texels[first + i] = Stored(colors[i]);
    }

    internal void CopyFrom(Texture source, int layer) {
        int width, height;
        Color[] copied = Fetch(source, out width, out height);
        Store(copied, IndexOf(0, 0, layer), copied.Length, 0);
        Apply();
    }

    internal Color[] Load(int first, int count) => new ArraySegment<Color>(Texels, first, count).ToArray();

    public void Apply(bool updateMipmaps = true, bool makeNoLongerReadable = false) => Write(
        0, false, 1, IsFloat,
        IsFloat?(Array)Array.ConvertAll(Texels, Stored): Array.ConvertAll(Texels, texel => (Color32)Stored(texel)));

    internal override Object Duplicate() {
        var copy = (TexelTexture)Activator.CreateInstance(GetType(), true);
        copy.Make(Shape, Width, Height, Layers, format, HasMipmaps, IsData);
        copy.texels = (Color[])Texels.Clone();
        copy.filterMode = filterMode;
        copy.wrapMode = wrapMode;
        copy.Apply();
        return copy;
    }
}

public sealed class Texture2D : TexelTexture {
    static readonly Dictionary<Color, Texture2D> plain = new Dictionary<Color, Texture2D>();

    internal Texture2D() {}

    public Texture2D(int width, int height, TextureFormat textureFormat = TextureFormat.RGBA32, bool mipChain = true,
                     bool linear = false) {
        Make(Shape.Flat, width, height, 1, textureFormat, mipChain, linear);
    }

    static Texture2D Plain(Color color) {
        if (plain.ContainsKey(color)) return plain[color];
        var texture = new Texture2D(4, 4);
        texture.SetPixels(Enumerable.Repeat(color, 16).ToArray());
        texture.Apply();
        return plain[color] = texture;
    }

    public static Texture2D whiteTexture => Plain(Color.white);
    public static Texture2D blackTexture => Plain(Color.clear);
    public static Texture2D grayTexture => Plain(new Color(0.5f, 0.5f, 0.5f, 0.5f));

    public Color GetPixel(int x, int y) => Texels[IndexOf(x, y)];
    public void SetPixel(int x, int y, Color color) => Texels[IndexOf(x, y)] = Stored(color);
    public Color[] GetPixels(int miplevel = 0) => miplevel == 0
                                                      ? Load(0, Width *Height)
                                                      : Report.Unsupported("reading a mipmap's texels", new Color[0]);
    public void SetPixels(Color[] colors, int miplevel = 0) => Store(colors, 0, Width *Height, miplevel);
    public Color32[] GetPixels32(int miplevel = 0) => Array.ConvertAll(GetPixels(miplevel), color => (Color32)color);
    public void SetPixels32(Color32[] colors,
                            int miplevel = 0) => SetPixels(Array.ConvertAll(colors, color => (Color)color), miplevel);
    public Color[] GetPixels(int x, int y, int blockWidth,
                             int blockHeight) => Enumerable.Range(0, blockWidth *blockHeight)
                                                     .Select(i => GetPixel(x + i % blockWidth, y + i / blockWidth))
                                                     .ToArray();

    public void SetPixels(int x, int y, int blockWidth, int blockHeight, Color[] colors) {
        for (int i = 0; i < blockWidth * blockHeight; i++) SetPixel(x + i % blockWidth, y + i / blockWidth, colors[i]);
    }

    public Color GetPixelBilinear(float u, float v) {
        float across = u * Width - 0.5f, up = v * Height - 0.5f;
        int x = Mathf.FloorToInt(across), y = Mathf.FloorToInt(up);
        return Color.Lerp(Color.Lerp(GetPixel(x, y), GetPixel(x + 1, y), across - x),
                          Color.Lerp(GetPixel(x, y + 1), GetPixel(x + 1, y + 1), across - x), up - y);
    }

    public void ReadPixels(Rect source, int destX, int destY, bool recalculateMipMaps = true) {
        int width, height;
        Color[] read = Fetch(RenderTexture.Ready(RenderTexture.active), out width, out height);
        if (read.Length == 0)
            Report.Unsupported("ReadPixels from the screen outside a camera's callbacks, or from this format,");
        for (int y = Math.Max(0, -(int)source.y);
             read.Length > 0 && y < source.height && y + (int)source.y < height && y + destY < Height; y++)
            for (int x = Math.Max(0, -(int)source.x);
                 x < source.width && x + (int)source.x < width && x + destX < Width; x++)
                SetPixel(destX + x, destY + y, read[((int)source.y + y) * width + (int)source.x + x]);
    }

    public bool Resize(int width, int height) {
        Make(Shape.Flat, width, height, 1, format, HasMipmaps, IsData);
        return true;
    }

    public void Compress(bool highQuality) {}
    public byte[] EncodeToPNG() => Report.Unsupported("EncodeToPNG", new byte[0]);
    public byte[] EncodeToJPG(int quality = 75) => Report.Unsupported("EncodeToJPG", new byte[0]);
    public bool LoadImage(byte[] data) => Report.Unsupported("LoadImage", false);
}

public sealed class Texture3D : TexelTexture {
    internal Texture3D() {}

    public Texture3D(int width, int height, int depth, TextureFormat textureFormat, bool mipChain) {
        Make(Shape.Volume, width, height, depth, textureFormat, mipChain, true);
    }

    public int depth => Layers;
    public Color[] GetPixels() => Load(0, Texels.Length);
    public void SetPixel(int x, int y, int z, Color color) => Texels[IndexOf(x, y, z)] = Stored(color);
    public void SetPixels(Color[] colors, int miplevel = 0) => Store(colors, 0, Texels.Length, miplevel);
    public void SetPixels32(Color32[] colors) => SetPixels(Array.ConvertAll(colors, color => (Color)color));
}

public sealed class Texture2DArray : TexelTexture {
    internal Texture2DArray() {}

    public Texture2DArray(int width, int height, int depth, TextureFormat textureFormat, bool mipChain,
                          bool linear = false) {
        Make(Shape.Array, width, height, depth, textureFormat, mipChain, linear);
    }

    public int depth => Layers;
    public Color[] GetPixels(int arrayElement) => Load(IndexOf(0, 0, arrayElement), Width *Height);
    public void SetPixels(Color[] colors, int arrayElement,
                          int miplevel = 0) => Store(colors, IndexOf(0, 0, arrayElement), Width *Height, miplevel);
}

public sealed class Cubemap : TexelTexture {
    bool isTarget;

    internal Cubemap() {}

    public Cubemap(int width, TextureFormat textureFormat, bool mipChain) {
        Make(Shape.Cube, width, width, 6, textureFormat, mipChain, false);
    }

    internal void BecomeTarget() {
        if (!isTarget) Write(RenderTexture.FormatNumber(RenderTextureFormat.ARGB32), true, 1, false, new byte[0]);
        isTarget = true;
    }

    public Color GetPixel(CubemapFace face, int x, int y) => Texels[IndexOf(x, y, (int)face)];
    public void SetPixel(CubemapFace face, int x, int y,
                         Color color) => Texels[IndexOf(x, y, (int)face)] = Stored(color);
    public Color[] GetPixels(CubemapFace face) => Load(IndexOf(0, 0, (int)face), Width *Height);
    public void SetPixels(Color[] colors, CubemapFace face, int miplevel = 0) => Store(colors, IndexOf(0, 0, (int)face),
                                                                                       Width *Height, miplevel);
}
}
