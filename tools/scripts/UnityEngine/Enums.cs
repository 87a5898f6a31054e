// Unity's enumerations, with the numbers that its files store.
using System;

namespace UnityEngine {
[Flags]
public enum HideFlags {
    None = 0,
    HideInHierarchy = 1,
    HideInInspector = 2,
    DontSaveInEditor = 4,
    NotEditable = 8,
    DontSaveInBuild = 16,
    DontUnloadUnusedAsset = 32,
    DontSave = 52,
    HideAndDontSave = 61
}
[Flags]
public enum DepthTextureMode { None = 0, Depth = 1, DepthNormals = 2, MotionVectors = 4 }
[Flags]
public enum ComputeBufferType {
    Default = 0,
    Raw = 1,
    Append = 2,
    Counter = 4,
    Constant = 8,
    Structured = 16,
    DrawIndirect = 256,
    IndirectArguments = 256
}
public enum Space { World, Self }
public enum SendMessageOptions { RequireReceiver, DontRequireReceiver }
public enum PrimitiveType { Sphere, Capsule, Cylinder, Cube, Plane, Quad }
public enum ColorSpace { Uninitialized = -1, Gamma, Linear }
public enum FilterMode { Point, Bilinear, Trilinear }
public enum TextureWrapMode { Repeat, Clamp, Mirror, MirrorOnce }
public enum CubemapFace { Unknown = -1, PositiveX, NegativeX, PositiveY, NegativeY, PositiveZ, NegativeZ }
public enum TextureFormat {
    Alpha8 = 1,
    ARGB4444,
    RGB24,
    RGBA32,
    ARGB32,
    RGB565 = 7,
    R16 = 9,
    DXT1,
    DXT5 = 12,
    RGBA4444,
    BGRA32,
    RHalf,
    RGHalf,
    RGBAHalf,
    RFloat,
    RGFloat,
    RGBAFloat,
    RG16 = 62,
    R8
}
public enum RenderTextureFormat {
    ARGB32,
    Depth,
    ARGBHalf,
    Shadowmap,
    RGB565,
    ARGB4444,
    ARGB1555,
    Default,
    ARGB2101010,
    DefaultHDR,
    ARGB64,
    ARGBFloat,
    RGFloat,
    RGHalf,
    RFloat,
    RHalf,
    R8,
    ARGBInt,
    RGInt,
    RInt,
    BGRA32,
    RGB111110Float = 22,
    RG32,
    RGBAUShort,
    RG16,
    R16 = 28
}
public enum RenderTextureReadWrite { Default, Linear, sRGB }
public enum CameraClearFlags { Skybox = 1, Color = 2, SolidColor = 2, Depth, Nothing }
public enum CameraType { Game = 1, SceneView = 2, Preview = 4, VR = 8, Reflection = 16 }
public enum RenderingPath { UsePlayerSettings = -1, VertexLit, Forward, DeferredLighting, DeferredShading }
public enum LightType { Spot, Directional, Point, Area }
public enum LightShadows { None, Hard, Soft }
public enum LightRenderMode { Auto, ForcePixel, ForceVertex }
public enum ShadowQuality { Disable, HardOnly, All }
public enum FogMode { Linear = 1, Exponential, ExponentialSquared }
public enum MeshTopology { Triangles, Quads = 2, Lines, LineStrip, Points }
public enum WrapMode { Default = 0, Once = 1, Clamp = 1, Loop = 2, PingPong = 4, ClampForever = 8 }
public enum GradientMode { Blend, Fixed }
public enum RuntimePlatform {
    OSXEditor,
    OSXPlayer,
    WindowsPlayer,
    WindowsEditor = 7,
    IPhonePlayer,
    PS3,
    XBOX360,
    Android,
    LinuxPlayer = 13,
    LinuxEditor = 16,
    WebGLPlayer
}
public enum CursorLockMode { None, Locked, Confined }
public enum TouchPhase { Began, Moved, Stationary, Ended, Canceled }
public enum ForceMode { Force, Impulse, VelocityChange, Acceleration = 5 }
public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }
public enum ScaleMode { StretchToFill, ScaleAndCrop, ScaleToFit }
public enum FontStyle { Normal, Bold, Italic, BoldAndItalic }
public enum TextAnchor {
    UpperLeft,
    UpperCenter,
    UpperRight,
    MiddleLeft,
    MiddleCenter,
    MiddleRight,
    LowerLeft,
    LowerCenter,
    LowerRight
}
public enum EventType { MouseDown, MouseUp, MouseMove, MouseDrag, KeyDown, KeyUp, ScrollWheel, Repaint, Layout }

public enum KeyCode {
    None,
    Backspace = 8,
    Tab,
    Return = 13,
    Pause = 19,
    Escape = 27,
    Space = 32,
    Quote = 39,
    Plus = 43,
    Comma,
    Minus,
    Period,
    Slash,
    Alpha0,
    Alpha1,
    Alpha2,
    Alpha3,
    Alpha4,
    Alpha5,
    Alpha6,
    Alpha7,
    Alpha8,
    Alpha9,
    Colon,
    Semicolon,
    Less,
    Equals,
    Greater,
    LeftBracket = 91,
    Backslash,
    RightBracket,
    BackQuote = 96,
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
    I,
    J,
    K,
    L,
    M,
    N,
    O,
    P,
    Q,
    R,
    S,
    T,
    U,
    V,
    W,
    X,
    Y,
    Z,
    Delete = 127,
    Keypad0 = 256,
    Keypad1,
    Keypad2,
    Keypad3,
    Keypad4,
    Keypad5,
    Keypad6,
    Keypad7,
    Keypad8,
    Keypad9,
    KeypadPeriod,
    KeypadDivide,
    KeypadMultiply,
    KeypadMinus,
    KeypadPlus,
    KeypadEnter,
    KeypadEquals,
    UpArrow,
    DownArrow,
    RightArrow,
    LeftArrow,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    F1,
    F2,
    F3,
    F4,
    F5,
    F6,
    F7,
    F8,
    F9,
    F10,
    F11,
    F12,
    CapsLock = 301,
    RightShift = 303,
    LeftShift,
    RightControl,
    LeftControl,
    RightAlt,
    LeftAlt,
    RightCommand,
    LeftCommand,
    Mouse0 = 323,
    Mouse1,
    Mouse2,
    JoystickButton0 = 330,
    JoystickButton1
}
}

namespace UnityEngine.Rendering {
[Flags]
public enum ColorWriteMask { Alpha = 1, Blue = 2, Green = 4, Red = 8, All = 15 }
public enum ShadowCastingMode { Off, On, TwoSided, ShadowsOnly }
public enum LightProbeUsage { Off, BlendProbes }
public enum IndexFormat { UInt16, UInt32 }
public enum TextureDimension { None, Any, Tex2D, Tex3D, Cube, Tex2DArray, CubeArray }
public enum GraphicsDeviceType {
    Direct3D9 = 1,
    Direct3D11,
    Null = 4,
    OpenGLES2 = 8,
    OpenGLES3 = 11,
    Metal = 16,
    OpenGLCore,
    Direct3D12,
    Vulkan = 21
}
public enum BlendMode {
    Zero,
    One,
    DstColor,
    SrcColor,
    OneMinusDstColor,
    SrcAlpha,
    OneMinusSrcColor,
    DstAlpha,
    OneMinusDstAlpha,
    SrcAlphaSaturate,
    OneMinusSrcAlpha
}
public enum BlendOp { Add, Subtract, ReverseSubtract, Min, Max }
public enum CullMode { Off, Front, Back }
public enum CompareFunction { Disabled, Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always }
public enum StencilOp {
    Keep,
    Zero,
    Replace,
    IncrementSaturate,
    DecrementSaturate,
    Invert,
    IncrementWrap,
    DecrementWrap
}
public enum RenderQueue {
    Background = 1000,
    Geometry = 2000,
    AlphaTest = 2450,
    GeometryLast = 2500,
    Transparent = 3000,
    Overlay = 4000
}
}
