// What leaves no mark on a picture that nobody touches: input, sound, gizmos, and OnGUI, which is never called.
using System;
using Penumbra;

namespace UnityEngine {
public struct Touch {
    public int fingerId, tapCount;
    public Vector2 position, deltaPosition;
    public TouchPhase phase;
}

public static class Input {
    public static bool anyKey => false;
    public static bool anyKeyDown => false;
    public static bool touchSupported => false;
    public static bool mousePresent => true;
    public static string inputString => "";
    public static int touchCount => 0;
    public static Touch[] touches => new Touch[0];
    public static Vector3 mousePosition => Vector3.zero;
    public static Vector2 mouseScrollDelta => Vector2.zero;
    public static Vector3 acceleration => Vector3.zero;
    public static Touch GetTouch(int index) => touches[index];
    public static float GetAxis(string axisName) => 0;
    public static float GetAxisRaw(string axisName) => 0;
    public static bool GetButton(string buttonName) => false;
    public static bool GetButtonDown(string buttonName) => false;
    public static bool GetButtonUp(string buttonName) => false;
    public static bool GetKey(KeyCode key) => false;
    public static bool GetKeyDown(KeyCode key) => false;
    public static bool GetKeyUp(KeyCode key) => false;
    public static bool GetKey(string name) => false;
    public static bool GetKeyDown(string name) => false;
    public static bool GetKeyUp(string name) => false;
    public static bool GetMouseButton(int button) => false;
    public static bool GetMouseButtonDown(int button) => false;
    public static bool GetMouseButtonUp(int button) => false;
}

public static class Cursor {
    public static bool visible { get; set; } = true;
    public static CursorLockMode lockState { get; set; }
}

// A field that names one gets an empty one.
public abstract class UnseenAsset : Object {}
public sealed class Font : UnseenAsset {}

public sealed class AudioClip : UnseenAsset { public float length => Report.Unsupported("AudioClip.length", 0f); }

public sealed class AudioListener : Behaviour {}

public sealed class AudioSource : Behaviour {
    public AudioClip clip;
    public float volume = 1, pitch = 1;
    public bool loop, mute, playOnAwake;
    public bool isPlaying { get; private set; }
    public void Play() => isPlaying = true;
    public void Stop() => isPlaying = false;
    public void Pause() => Stop();
    public void PlayOneShot(AudioClip clip, float volumeScale = 1) {}
}

public static class Gizmos {
    public static Color color;
    public static Matrix4x4 matrix;
    public static void DrawLine(Vector3 from, Vector3 to) {}
    public static void DrawRay(Vector3 from, Vector3 direction) {}
    public static void DrawRay(Ray r) {}
    public static void DrawCube(Vector3 center, Vector3 size) {}
    public static void DrawWireCube(Vector3 center, Vector3 size) {}
    public static void DrawSphere(Vector3 center, float radius) {}
    public static void DrawWireSphere(Vector3 center, float radius) {}
    public static void DrawIcon(Vector3 center, string name, bool allowScaling = true) {}
    public static void DrawFrustum(Vector3 center, float fov, float maxRange, float minRange, float aspect) {}
}

public sealed class Event {
    public static Event current = new Event { type = EventType.Repaint };
    public EventType type;
    public KeyCode keyCode;
    public Vector2 mousePosition, delta;
    public int button;
    public bool isKey, isMouse, alt, shift, control;
    public void Use() {}
}

[Serializable]
public sealed class GUIStyleState {
    public Color textColor;
    public Texture2D background { get; set; }
}

[Serializable]
public sealed class GUIStyle {
    public static GUIStyle none = new GUIStyle();
    public GUIStyleState normal = new GUIStyleState(), hover = new GUIStyleState(), active = new GUIStyleState();
    public int fontSize;
    public bool wordWrap, richText;
    public FontStyle fontStyle;
    public TextAnchor alignment;
    public Font font;
    public GUIStyle() {}
    public GUIStyle(GUIStyle other) {}
    public static implicit operator GUIStyle(string name) => new GUIStyle();
}

public sealed class GUISkin : UnseenAsset {
    public GUIStyle label = new GUIStyle(), button = new GUIStyle(), box = new GUIStyle(), toggle = new GUIStyle();
    public Font font;
}

public sealed class GUIContent {
    public static GUIContent none = new GUIContent();
    public GUIContent(params object[] parts) {}
}

public sealed class GUILayoutOption {}

// Each control's looks, such as its style and its options, are taken as any objects.
public static class GUI {
    public delegate void WindowFunction(int id);
    public static Color color, backgroundColor, contentColor;
    public static GUISkin skin = new GUISkin();
    public static Matrix4x4 matrix;
    public static bool changed, enabled;
    public static int depth;
    public static void Label(Rect position, params object[] looks) {}
    public static void Box(Rect position, params object[] looks) {}
    public static void DrawTexture(Rect position, params object[] looks) {}
    public static void BeginGroup(Rect position, params object[] looks) {}
    public static void EndGroup() {}
    public static void DragWindow(params object[] looks) {}
    public static bool Button(Rect position, params object[] looks) => false;
    public static bool RepeatButton(Rect position, params object[] looks) => false;
    public static bool Toggle(Rect position, bool value, params object[] looks) => value;
    public static string TextField(Rect position, string text, params object[] looks) => text;
    public static string TextArea(Rect position, string text, params object[] looks) => text;
    public static float HorizontalSlider(Rect position, float value, params object[] looks) => value;
    public static float VerticalSlider(Rect position, float value, params object[] looks) => value;
    public static int Toolbar(Rect position, int selected, params object[] looks) => selected;
    public static int SelectionGrid(Rect position, int selected, params object[] looks) => selected;
    public static Rect Window(int id, Rect clientRect, WindowFunction func, params object[] looks) => clientRect;
}

public static class GUILayout {
    public static void Label(params object[] looks) {}
    public static void Box(params object[] looks) {}
    public static void Space(float pixels) {}
    public static void FlexibleSpace() {}
    public static void BeginArea(params object[] looks) {}
    public static void EndArea() {}
    public static void BeginHorizontal(params object[] looks) {}
    public static void EndHorizontal() {}
    public static void BeginVertical(params object[] looks) {}
    public static void EndVertical() {}
    public static void EndScrollView() {}
    public static Vector2 BeginScrollView(Vector2 scrollPosition, params object[] looks) => scrollPosition;
    public static bool Button(params object[] looks) => false;
    public static bool Toggle(bool value, params object[] looks) => value;
    public static string TextField(string text, params object[] looks) => text;
    public static float HorizontalSlider(float value, params object[] looks) => value;
    public static int Toolbar(int selected, params object[] looks) => selected;
    public static int SelectionGrid(int selected, params object[] looks) => selected;
    public static GUILayoutOption Width(float width) => null;
    public static GUILayoutOption Height(float height) => null;
    public static GUILayoutOption MinWidth(float minWidth) => null;
    public static GUILayoutOption MaxWidth(float maxWidth) => null;
    public static GUILayoutOption ExpandWidth(bool expand) => null;
}
}
