// Time, the log, and what scripts may know of the program, the device and the scene's settings.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Penumbra;
using UnityEngine.Rendering;

namespace UnityEngine {
// Even real time is the scene's, so that runs repeat.
public static class Time {
    public static double timeAsDouble { get; internal set; }
    public static double unscaledTimeAsDouble { get; private set; }
    public static float deltaTime { get; internal set; }
    public static float unscaledDeltaTime { get; private set; }
    public static float fixedTime { get; internal set; }
    public static int frameCount { get; private set; }
    public static float timeScale { get; set; } = 1;
    public static float fixedDeltaTime { get; set; } = 0.02f;
    public static float maximumDeltaTime { get; set; } = 1 / 3f;
    public static int captureFramerate { get; set; }
    public static float time => (float)timeAsDouble;
    public static float timeSinceLevelLoad => time;
    public static float unscaledTime => (float)unscaledTimeAsDouble;
    public static float realtimeSinceStartup => unscaledTime;
    public static float smoothDeltaTime => deltaTime;
    public static int renderedFrameCount => frameCount;

    internal static void Advance(double now, double passed) {
        timeAsDouble = frameCount++ == 0 ? now : timeAsDouble + passed * timeScale;
        unscaledTimeAsDouble = now;
        unscaledDeltaTime = (float)passed;
        deltaTime = unscaledDeltaTime * timeScale;
    }
}

public static class Debug {
    public static bool isDebugBuild => false;
    public static void Log(object message, Object context = null) => Report.Log(message?.ToString() ?? "Null");
    public static void LogWarning(object message, Object context = null) => Log(message);
    public static void LogError(object message, Object context = null) => Log(message);
    public static void LogException(Exception exception, Object context = null) => Log(exception.Message);
    public static void LogFormat(string format, params object[] args) => Log(string.Format(format, args));
    public static void LogWarningFormat(string format, params object[] args) => LogFormat(format, args);
    public static void LogErrorFormat(string format, params object[] args) => LogFormat(format, args);
    public static void Break() {}
    public static void DrawLine(Vector3 start, Vector3 end, Color color = default(Color), float duration = 0,
                                bool depthTest = true) {}
    public static void DrawRay(Vector3 start, Vector3 dir, Color color = default(Color), float duration = 0,
                               bool depthTest = true) {}

    public static void Assert(bool condition, object message = null, Object context = null) {
        if (!condition) Log(message ?? "an assertion failed");
    }
}

public static class Screen {
    public static int width { get; internal set; }
    public static int height { get; internal set; }
    public static float dpi => 96;
    public static bool fullScreen { get; set; }
    public static bool lockCursor { get; set; }
    public static int sleepTimeout { get; set; }
    public static void SetResolution(int width, int height,
                                     bool fullscreen) => Report.Log("the picture keeps its size; use --size");
}

public static class Application {
    internal static string ProjectFolder;

    public static bool isPlaying => true;
    public static bool isEditor => false;
    public static bool isFocused => true;
    public static bool isMobilePlatform => false;
    public static bool isConsolePlatform => false;
    public static bool runInBackground { get; set; }
    public static int targetFrameRate { get; set; } = -1;
    public static string unityVersion => "2019.4.0f1";
    public static RuntimePlatform platform => RuntimePlatform.WindowsPlayer;
    public static string dataPath => Path.GetFullPath(Path.Combine(ProjectFolder, "Assets"));
    public static string streamingAssetsPath => Path.Combine(dataPath, "StreamingAssets");
    public static string persistentDataPath => Path.GetTempPath();
    public static int loadedLevel => 0;
    public static void Quit() {}
    public static void OpenURL(string url) {}
    public static void LoadLevel(int index) => Report.Unsupported("loading another scene");
    public static void LoadLevel(string name) => LoadLevel(0);
}

public static class SystemInfo {
    public static bool supportsImageEffects => true;
    public static bool supportsRenderTextures => true;
    public static bool supportsRenderToCubemap => true;
    public static bool supports3DTextures => true;
    public static bool supports2DArrayTextures => true;
    public static bool supportsShadows => true;
    public static bool supportsInstancing => true;
    public static bool supportsComputeShaders => false;
    public static bool supportsMotionVectors => false;
    public static bool usesReversedZBuffer => true;
    public static bool graphicsUVStartsAtTop => true;
    public static int supportsStencil => 1;
    public static int graphicsShaderLevel => 50;
    public static int supportedRenderTargetCount => 8;
    public static int maxTextureSize => Texture.LongestSide;
    public static string graphicsDeviceName => "Penumbra";
    public static string graphicsDeviceVersion => "Direct3D 11.0";
    public static GraphicsDeviceType graphicsDeviceType => GraphicsDeviceType.Direct3D11;
    public static bool SupportsRenderTextureFormat(RenderTextureFormat format) => RenderTexture.FormatNumber(format) >
                                                                                  0;
    public static bool SupportsTextureFormat(TextureFormat format) => true;
}

public static class QualitySettings {
    const int Scene = Bridge.SceneId;
    internal static bool IsLinear;

    public static ColorSpace activeColorSpace => IsLinear ? ColorSpace.Linear : ColorSpace.Gamma;
    public static ColorSpace desiredColorSpace => activeColorSpace;
    public static int vSyncCount { get; set; }
    public static int pixelLightCount {
        get => Fields.Int(Scene, "pixel_light_count");
        set => Fields.Set(Scene, "pixel_light_count", value);
    }
    public static int antiAliasing {
        get => Fields.Int(Scene, "samples") & ~1;
        set => Fields.Set(Scene, "samples", value);
    }
    public static float lodBias {
        get => Fields.Float(Scene, "lod_bias");
        set => Fields.Set(Scene, "lod_bias", value);
    }
    public static float shadowDistance {
        get => Fields.Float(Scene, "shadows.distance");
        set => Fields.Set(Scene, "shadows.distance", value);
    }
    public static ShadowQuality shadows {
        get => (ShadowQuality)Fields.Int(Scene, "shadows.best");
        set => Fields.Set(Scene, "shadows.best", (int)value);
    }
}

public static class RenderSettings {
    const int Scene = Bridge.SceneId;
    // Penumbra's scene has a mode only while the fog is on.
    static FogMode unusedMode = FogMode.ExponentialSquared;

    public static Color fogColor {
        get => Fields.Vector(Scene, "fog.color");
        set => Fields.SetVector(Scene, "fog.color", value);
    }
    public static float fogDensity {
        get => Fields.Float(Scene, "fog.density");
        set => Fields.Set(Scene, "fog.density", value);
    }
    public static float fogStartDistance {
        get => Fields.Float(Scene, "fog.start");
        set => Fields.Set(Scene, "fog.start", value);
    }
    public static float fogEndDistance {
        get => Fields.Float(Scene, "fog.end");
        set => Fields.Set(Scene, "fog.end", value);
    }
    public static Color ambientLight {
        get => Fields.Vector(Scene, "ambient.sky");
        set => Fields.SetVector(Scene, "ambient.sky", value);
    }
    public static float ambientIntensity {
        get => Fields.Float(Scene, "ambient.intensity");
        set => Fields.Set(Scene, "ambient.intensity", value);
    }
    public static float reflectionIntensity {
        get => Fields.Float(Scene, "reflections.intensity");
        set => Fields.Set(Scene, "reflections.intensity", value);
    }
    public static Light sun => Object.FindObjectsOfType<Light>()
                                   .Where(light => light.type == LightType.Directional)
                                   .OrderBy(light => -light.intensity)
                                   .FirstOrDefault();

    public static bool fog {
        get => Fields.Bool(Scene, "fog.mode");
        set => SetFog(value, fogMode);
    }
    public static FogMode fogMode {
        get => fog ? (FogMode)Fields.Int(Scene, "fog.mode") : unusedMode;
        set => SetFog(fog, value);
    }

    static void SetFog(bool isOn, FogMode mode) {
        unusedMode = mode;
        Fields.Set(Scene, "fog.mode", isOn ? (int)mode : 0);
    }

    public static Material skybox {
        get => Fields.Link<Material>(Scene, "skybox");
        set {
            Fields.SetLink(Scene, "skybox", value);
            Fields.SetBool(Scene, "has_sky", value);
        }
    }
}

// They last for one run.
public static class PlayerPrefs {
    static readonly Dictionary<string, object> values = new Dictionary<string, object>();

    static T Get<T>(string key, T fallback) => HasKey(key) && values[key] is T ? (T)values[key] : fallback;
    public static bool HasKey(string key) => values.ContainsKey(key);
    public static int GetInt(string key, int defaultValue = 0) => Get(key, defaultValue);
    public static float GetFloat(string key, float defaultValue = 0) => Get(key, defaultValue);
    public static string GetString(string key, string defaultValue = "") => Get(key, defaultValue);
    public static void SetInt(string key, int value) => values[key] = value;
    public static void SetFloat(string key, float value) => values[key] = value;
    public static void SetString(string key, string value) => values[key] = value;
    public static void DeleteKey(string key) => values.Remove(key);
    public static void Save() {}
}

[Serializable]
public struct LayerMask {
    static readonly string[] builtIn = { "Default", "TransparentFX", "Ignore Raycast", null, "Water", "UI" };
    public int value;

    public static implicit operator int(LayerMask mask) => mask.value;
    public static implicit operator LayerMask(int intVal) => new LayerMask { value = intVal };
    public static int NameToLayer(string layerName) => builtIn.Contains(layerName)
                                                           ? Array.IndexOf(builtIn, layerName)
                                                           : Report.Unsupported("finding a project's own layer by name",
                                                                                -1);
    public static int GetMask(params string[] layerNames) =>
        layerNames.Select(NameToLayer).Where(layer => layer >= 0).Aggregate(0, (mask, layer) => mask | 1 << layer);
}
}

namespace UnityEngine.SceneManagement {
public struct Scene {
    public string name => "";
    public int buildIndex => 0;
    public bool IsValid() => true;
    public GameObject[] GetRootGameObjects() =>
        World.GameObjects.FindAll(node => node && !node.transform.parent).ToArray();
}

public static class SceneManager {
    public static Scene GetActiveScene() => new Scene();
    public static Scene GetSceneAt(int index) => new Scene();
    public static void LoadScene(int sceneBuildIndex) => Application.LoadLevel(sceneBuildIndex);
    public static void LoadScene(string sceneName) => Application.LoadLevel(sceneName);
}
}
