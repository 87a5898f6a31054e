// Textures that are drawn into, and the pool of temporary ones.
using System;
using System.Collections.Generic;
using Penumbra;
using UnityEngine.Rendering;

namespace UnityEngine {
public struct RenderTextureDescriptor {
    public int width, height, depthBufferBits, msaaSamples;
    public RenderTextureFormat colorFormat;
    public bool sRGB, useMipMap;

    public RenderTextureDescriptor(int width, int height, RenderTextureFormat colorFormat = RenderTextureFormat.Default,
                                   int depthBufferBits = 0) {
        this = new RenderTextureDescriptor {
            width = width,   height = height, colorFormat = colorFormat, depthBufferBits = depthBufferBits,
            msaaSamples = 1, sRGB = true
        };
    }

    internal RenderTextureReadWrite ReadWrite => sRGB ? RenderTextureReadWrite.Default : RenderTextureReadWrite.Linear;
}

public struct RenderBuffer {
    internal RenderTexture Texture;
}

public class RenderTexture : Texture {
    // From the second of RenderFormat in src/scene/texture.h on.
    static readonly RenderTextureFormat[] formats = {
        RenderTextureFormat.ARGB32,         RenderTextureFormat.RG16,        RenderTextureFormat.R8,
        RenderTextureFormat.RGB565,         RenderTextureFormat.ARGB2101010, RenderTextureFormat.ARGBHalf,
        RenderTextureFormat.RGB111110Float, RenderTextureFormat.RGHalf,      RenderTextureFormat.RHalf,
        RenderTextureFormat.ARGBFloat,      RenderTextureFormat.RGFloat,     RenderTextureFormat.RFloat,
        RenderTextureFormat.Depth
    };
    const int FramesInPool = 15;
    static readonly List<RenderTexture> pool = new List<RenderTexture>();
    internal int Depth;
    RenderTextureFormat ownFormat;
    int samples = 1, releasedAt;
    bool isCreated, isTemporary;

    static RenderTextureFormat Plain(RenderTextureFormat format) => format == RenderTextureFormat.Default
                                                                            || format == RenderTextureFormat.BGRA32
                                                                        ? RenderTextureFormat.ARGB32
                                                                    : format == RenderTextureFormat.DefaultHDR
                                                                        ? RenderTextureFormat.ARGBHalf
                                                                    : format == RenderTextureFormat.Shadowmap
                                                                        ? RenderTextureFormat.Depth
                                                                        : format;

    // 0 for one that Penumbra lacks.
    internal static int FormatNumber(RenderTextureFormat format) => Array.IndexOf(formats, Plain(format)) + 1;

    internal RenderTexture(int formatNumber) {
        ownFormat = formats[formatNumber - 1];
        isCreated = true;
    }

    public RenderTexture(int width, int height, int depth, RenderTextureFormat format = RenderTextureFormat.Default,
                         RenderTextureReadWrite readWrite = RenderTextureReadWrite.Default) {
        Width = Side(width);
        Height = Side(height);
        Depth = depth;
        IsData = readWrite == RenderTextureReadWrite.Linear;
        World.Create(this, Kind.Texture);
        wrapMode = TextureWrapMode.Clamp;
        this.format = format;
        Create();
    }

    public RenderTexture(RenderTextureDescriptor desc)
        : this(desc.width, desc.height, desc.depthBufferBits, desc.colorFormat, desc.ReadWrite) {
        useMipMap = desc.useMipMap;
        antiAliasing = desc.msaaSamples;
    }

    public RenderTexture(RenderTexture textureToCopy) : this(textureToCopy.descriptor) {}

    void Change<T>(ref T field, T value) {
        if (field.Equals(value)) return;
        field = value;
        if (!isCreated) return;
        isCreated = false;
        Create();
    }

    internal override void SetSize(int width, int height) {
        Change(ref Width, Side(width));
        Change(ref Height, Side(height));
    }

    public RenderTextureFormat format {
        get => ownFormat;
        set => Change(ref ownFormat, FormatNumber(value) > 0 ? Plain(value)
                                                             : Report.Unsupported("RenderTextureFormat." + value,
                                                                                  RenderTextureFormat.ARGBFloat));
    }
    public int depth {
        get => Depth;
        set => Change(ref Depth, value);
    }
    public int antiAliasing {
        get => samples;
        set => Change(ref samples, Mathf.Clamp(value, 1, 8));
    }
    public bool useMipMap {
        get => HasMipmaps;
        set => Change(ref HasMipmaps, value);
    }
    public bool autoGenerateMips { get; set; } = true;
    public bool generateMips { get; set; } = true;
    public bool isPowerOfTwo { get; set; }
    public bool enableRandomWrite { get; set; }
    public bool sRGB => !IsData && QualitySettings.IsLinear;
    public bool isCubemap {
        get => Shape == Shape.Cube;
        set => dimension = value ? TextureDimension.Cube : TextureDimension.Tex2D;
    }
    public RenderBuffer colorBuffer => new RenderBuffer { Texture = this };
    public RenderBuffer depthBuffer => colorBuffer;
    public RenderTextureDescriptor descriptor => new RenderTextureDescriptor(
        Width, Height, format, Depth) { sRGB = !IsData, useMipMap = HasMipmaps, msaaSamples = samples };
    public static RenderTexture active { get; set; }

    // A texture in Penumbra's scene keeps its shape, so this becomes another.
    public TextureDimension dimension {
        get => isCubemap ? TextureDimension.Cube : TextureDimension.Tex2D;
        set {
            if (value == dimension) return;
            if (value != TextureDimension.Cube || Width != Height || format == RenderTextureFormat.Depth) {
                Report.Unsupported("a render texture of this dimension");
                return;
            }
            Dismantle();
            World.Create(this, Kind.Texture);
            SendSampling();
            Layers = 6;
            Change(ref Shape, Shape.Cube);
        }
    }

    public bool Create() {
        if (!isCreated) Write(FormatNumber(format), Depth > 0, samples, false, new byte[0]);
        return isCreated = true;
    }

    public void Release() {
        Bridge.Send(Command.Destroy, CheckedId);
        isCreated = false;
    }

    // For drawing into; null for null.
    internal static RenderTexture Ready(RenderTexture texture) => texture && texture.Create() ? texture : null;

    public bool IsCreated() => isCreated;
    public void DiscardContents(bool discardColor = true, bool discardDepth = true) {}
    public void MarkRestoreExpected() {}
    public void GenerateMips() {}
    public void SetGlobalShaderProperty(string propertyName) => Shader.SetGlobalTexture(propertyName, this);

    public static RenderTexture GetTemporary(RenderTextureDescriptor desc) =>
        GetTemporary(desc.width, desc.height, desc.depthBufferBits, desc.colorFormat, desc.ReadWrite, desc.msaaSamples);

    public static RenderTexture GetTemporary(int width, int height, int depthBuffer = 0,
                                             RenderTextureFormat format = RenderTextureFormat.Default,
                                             RenderTextureReadWrite readWrite = RenderTextureReadWrite.Default,
                                             int antiAliasing = 1) {
        RenderTexture texture = pool.FindLast(
            held => held && held.Width == width && held.Height == height && held.Depth == depthBuffer &&
                    held.format == Plain(format) && held.IsData == (readWrite == RenderTextureReadWrite.Linear) &&
                    held.samples == Math.Max(antiAliasing, 1) && !held.isCubemap && !held.HasMipmaps);
        if (!pool.Remove(texture))
            texture = new RenderTexture(width, height, depthBuffer, format, readWrite) { antiAliasing = antiAliasing };
        texture.isTemporary = true;
        texture.filterMode = FilterMode.Bilinear;
        texture.wrapMode = TextureWrapMode.Clamp;
        return Ready(texture);
    }

    public static void ReleaseTemporary(RenderTexture temp) {
        if (!temp || !temp.isTemporary) return;
        temp.isTemporary = false;
        temp.releasedAt = Time.frameCount;
        pool.Add(temp);
    }

    internal static void DrainPool() {
        foreach (RenderTexture held in pool)
            if (Time.frameCount - held.releasedAt > FramesInPool) DestroyImmediate(held);
        pool.RemoveAll(held => !held);
    }
}
}
