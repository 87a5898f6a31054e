// Cameras. Their matrices follow OpenGL, as Unity's do.
using System;
using System.Linq;
using Penumbra;
using UnityEngine.Rendering;

namespace UnityEngine {
public sealed class Camera : SceneBehaviour {
    public delegate void CameraCallback(Camera cam);
    public static CameraCallback onPreCull, onPreRender, onPostRender;
    static readonly RenderingPath[] paths = { RenderingPath.Forward, RenderingPath.VertexLit,
                                              RenderingPath.DeferredShading };
    static readonly string[] copiedFields = { "field_of_view",
                                              "orthographic_size",
                                              "near",
                                              "far",
                                              "depth",
                                              "lens_shift",
                                              "clearing",
                                              "background",
                                              "viewport",
                                              "culling_mask",
                                              "target",
                                              "path",
                                              "is_hdr",
                                              "allows_msaa",
                                              "culls_occluded",
                                              "draws_depth",
                                              "draws_depth_normals" };
    static Camera lastMain;
    // Penumbra's camera has a size only while it is orthographic.
    float unusedSize = 5;

    internal override Kind Kind => Kind.Camera;
    internal override void SendChanges() => Cameras.SendEffects(this);

    public static Camera current { get; internal set; }
    public static Camera[] allCameras => Array.FindAll(FindObjectsOfType<Camera>(), camera => camera.enabled);
    public static int allCamerasCount => allCameras.Length;
    bool IsMain => tag == "MainCamera" && isActiveAndEnabled;
    public static Camera main =>
        lastMain != null &&lastMain.IsMain ? lastMain : lastMain = allCameras.FirstOrDefault(camera => camera.IsMain);

    public float fieldOfView {
        get => Fields.Float(CheckedId, "field_of_view");
        set => Fields.Set(CheckedId, "field_of_view", value);
    }
    public float nearClipPlane {
        get => Fields.Float(CheckedId, "near");
        set => Fields.Set(CheckedId, "near", value);
    }
    public float farClipPlane {
        get => Fields.Float(CheckedId, "far");
        set => Fields.Set(CheckedId, "far", value);
    }
    public float depth {
        get => Fields.Float(CheckedId, "depth");
        set => Fields.Set(CheckedId, "depth", value);
    }
    public Vector2 lensShift {
        get => Fields.Vector(CheckedId, "lens_shift");
        set => Fields.Set(CheckedId, "lens_shift", value.x, value.y);
    }
    public Color backgroundColor {
        get => Fields.Vector(CheckedId, "background");
        set => Fields.SetVector(CheckedId, "background", value);
    }
    public CameraClearFlags clearFlags {
        get => (CameraClearFlags)(Fields.Int(CheckedId, "clearing") + 1);
        set => Fields.Set(CheckedId, "clearing", (int)value - 1);
    }
    public int cullingMask {
        get => Fields.Int(CheckedId, "culling_mask");
        set => Fields.Set(CheckedId, "culling_mask", (uint)value);
    }
    public Rect rect {
        get => Rect.Of(Fields.Vector(CheckedId, "viewport"));
        set => Fields.Set(CheckedId, "viewport", value.x, value.y, value.width, value.height);
    }
    public RenderTexture targetTexture {
        get => Fields.Link<RenderTexture>(CheckedId, "target");
        set => Fields.SetLink(CheckedId, "target", RenderTexture.Ready(value));
    }
    public RenderTexture activeTexture => targetTexture;
    public bool allowHDR {
        get => Fields.Bool(CheckedId, "is_hdr");
        set => Fields.SetBool(CheckedId, "is_hdr", value);
    }
    public bool hdr {
        get => allowHDR;
        set => allowHDR = value;
    }
    public bool allowMSAA {
        get => Fields.Bool(CheckedId, "allows_msaa");
        set => Fields.SetBool(CheckedId, "allows_msaa", value);
    }
    public bool useOcclusionCulling {
        get => Fields.Bool(CheckedId, "culls_occluded");
        set => Fields.SetBool(CheckedId, "culls_occluded", value);
    }
    public RenderingPath renderingPath {
        get => paths[Fields.Int(CheckedId, "path")];
        set => Fields.Set(CheckedId, "path", Array.IndexOf(paths, value));
    }
    public RenderingPath actualRenderingPath =>
        orthographic && renderingPath == RenderingPath.DeferredShading ? RenderingPath.Forward : renderingPath;
    public CameraType cameraType => CameraType.Game;
    public bool stereoEnabled => false;
    public bool forceIntoRenderTexture { get; set; }
    public int eventMask { get; set; }

    public DepthTextureMode depthTextureMode {
        get =>
            (DepthTextureMode)(Fields.Int(CheckedId, "draws_depth") + 2 * Fields.Int(CheckedId, "draws_depth_normals"));
        set {
            Fields.SetBool(CheckedId, "draws_depth", value.HasFlag(DepthTextureMode.Depth));
            Fields.SetBool(CheckedId, "draws_depth_normals", value.HasFlag(DepthTextureMode.DepthNormals));
            if (value.HasFlag(DepthTextureMode.MotionVectors)) Report.Unsupported("DepthTextureMode.MotionVectors");
        }
    }

    public bool orthographic {
        get => Fields.Float(CheckedId, "orthographic_size") > 0;
        set {
            unusedSize = orthographicSize;
            Fields.Set(CheckedId, "orthographic_size", value? Mathf.Max(Mathf.Abs(unusedSize), 1e-6f): 0);
        }
    }

    public float orthographicSize {
        get => orthographic ? Fields.Float(CheckedId, "orthographic_size") : unusedSize;
        set {
            unusedSize = value;
            if (orthographic) Fields.Set(CheckedId, "orthographic_size", Mathf.Max(Mathf.Abs(value), 1e-6f));
        }
    }

    Vector2 TargetSize => targetTexture ? new Vector2(targetTexture.width, targetTexture.height)
                                        : new Vector2(Screen.width, Screen.height);
    public Rect pixelRect {
        get => new Rect(rect.position * TargetSize, rect.size *TargetSize);
        set => rect = new Rect(value.position / TargetSize, value.size / TargetSize);
    }
    public int pixelWidth => Mathf.RoundToInt(pixelRect.width);
    public int pixelHeight => Mathf.RoundToInt(pixelRect.height);
    public int scaledPixelWidth => pixelWidth;
    public int scaledPixelHeight => pixelHeight;

    public float aspect {
        get => pixelRect.width / pixelRect.height;
        set => Keep(Mathf.Abs(value / aspect - 1) < 1e-3f, "an aspect other than the target's");
    }
    public Matrix4x4 cameraToWorldMatrix =>
        Matrix4x4.TRS(transform.position, transform.rotation, new Vector3(1, 1, -1));
    public Matrix4x4 worldToCameraMatrix {
        get => cameraToWorldMatrix.inverse;
        set => Keep(value == worldToCameraMatrix, "setting Camera.worldToCameraMatrix");
    }
    public Matrix4x4 nonJitteredProjectionMatrix => projectionMatrix;

    static void Keep(bool isSame, string what) {
        if (!isSame) Report.Unsupported(what);
    }

    public Matrix4x4 projectionMatrix {
        get {
            float top = orthographicSize;
            if (orthographic)
                return Matrix4x4.Ortho(-top * aspect, top *aspect, -top, top, nearClipPlane, farClipPlane);
            Matrix4x4 matrix = Matrix4x4.Perspective(fieldOfView, aspect, nearClipPlane, farClipPlane);
            matrix.m02 = 2 * lensShift.x;
            matrix.m12 = 2 * lensShift.y;
            return matrix;
        }
        set => Keep(value == projectionMatrix, "setting Camera.projectionMatrix");
    }

    public void ResetAspect() {}
    public void ResetProjectionMatrix() {}
    public void ResetWorldToCameraMatrix() {}
    public Matrix4x4 CalculateObliqueMatrix(Vector4 clipPlane) => Report.Unsupported("Camera.CalculateObliqueMatrix",
                                                                                     projectionMatrix);

    public Vector3 WorldToViewportPoint(Vector3 position) {
        Vector3 seen = worldToCameraMatrix.MultiplyPoint3x4(position), clipped = projectionMatrix.MultiplyPoint(seen);
        return new Vector3(clipped.x / 2 + 0.5f, clipped.y / 2 + 0.5f, -seen.z);
    }

    // In the camera's own space, with z ahead.
    Vector3 Unproject(Vector3 position) {
        Matrix4x4 projection = projectionMatrix;
        float spread = orthographic ? 1 : position.z;
        return new Vector3((2 * position.x - 1 + projection.m02) / projection.m00 * spread,
                           (2 * position.y - 1 + projection.m12) / projection.m11 * spread, position.z);
    }

    public Vector3 ViewportToWorldPoint(Vector3 position) => transform.position
                                                             + transform.rotation * Unproject(position);
    public Vector3 ViewportToScreenPoint(Vector3 position) => new Vector3(pixelRect.x + position.x * pixelRect.width,
                                                                          pixelRect.y + position.y * pixelRect.height,
                                                                          position.z);
    public Vector3 ScreenToViewportPoint(Vector3 position) => new Vector3((position.x - pixelRect.x) / pixelRect.width,
                                                                          (position.y - pixelRect.y) / pixelRect.height,
                                                                          position.z);
    public Vector3 WorldToScreenPoint(Vector3 position) => ViewportToScreenPoint(WorldToViewportPoint(position));
    public Vector3 ScreenToWorldPoint(Vector3 position) => ViewportToWorldPoint(ScreenToViewportPoint(position));
    public Ray ScreenPointToRay(Vector3 pos) => ViewportPointToRay(ScreenToViewportPoint(pos));

    public Ray ViewportPointToRay(Vector3 pos) {
        Vector3 near = ViewportToWorldPoint(new Vector3(pos.x, pos.y, nearClipPlane));
        return new Ray(near, ViewportToWorldPoint(new Vector3(pos.x, pos.y, farClipPlane)) - near);
    }

    public enum MonoOrStereoscopicEye { Left, Right, Mono }
    public MonoOrStereoscopicEye stereoActiveEye => MonoOrStereoscopicEye.Mono;

    public void CalculateFrustumCorners(Rect viewport, float z, MonoOrStereoscopicEye eye, Vector3[] outCorners) {
        for (int i = 0; i < 4; i++)
            outCorners[i] = Unproject(
                new Vector3(i < 2 ? viewport.xMin : viewport.xMax, i % 3 == 0 ? viewport.yMin : viewport.yMax, z));
    }

    public void CopyFrom(Camera other) {
        foreach (string field in copiedFields) Fields.Set(CheckedId, field, Fields.GetAll(other.CheckedId, field));
        transform.SetPositionAndRotation(other.transform.position, other.transform.rotation);
    }

    public void SetReplacementShader(Shader shader, string replacementTag) => Bridge.Send(Command.SetReplacement,
                                                                                          CheckedId, shader,
                                                                                          Bridge.Name(replacementTag));
    public void ResetReplacementShader() => SetReplacementShader(null, "");

    void Draw(Texture target, params object[] replacement) {
        if (!target) {
            Report.Unsupported("Camera.Render without a target texture");
            return;
        }
        Cameras.Prepare(this);
        World.Flush();
        Bridge.Send(Command.Listen, Cameras.WatchesCameras, Cameras.WatchesObjects);
        Bridge.Ask(Command.RenderCamera, CheckedId, target, replacement.Length > 0, replacement);
    }

    public void Render() => Draw(RenderTexture.Ready(targetTexture));
    public void RenderWithShader(Shader shader, string replacementTag) => Draw(RenderTexture.Ready(targetTexture),
                                                                               shader, Bridge.Name(replacementTag));

    // All six faces are drawn, whatever the mask.
    public bool RenderToCubemap(RenderTexture cubemap, int faceMask = 63) {
        Draw(RenderTexture.Ready(cubemap));
        return cubemap.dimension == TextureDimension.Cube;
    }

    public bool RenderToCubemap(Cubemap cubemap, int faceMask = 63) {
        cubemap.BecomeTarget();
        Draw(cubemap);
        return true;
    }
}

public static class GeometryUtility {
    public static Plane[] CalculateFrustumPlanes(Camera camera) => CalculateFrustumPlanes(camera.projectionMatrix *
                                                                                          camera.worldToCameraMatrix);

    public static Plane[] CalculateFrustumPlanes(Matrix4x4 worldToProjectionMatrix) =>
        Enumerable.Range(0, 6)
            .Select(i => {
                Vector4 plane =
                    worldToProjectionMatrix.GetRow(3) + worldToProjectionMatrix.GetRow(i / 2) * (i % 2 == 0 ? 1 : -1);
                return new Plane(plane, plane.w / ((Vector3)plane).magnitude);
            })
            .ToArray();

    public static bool TestPlanesAABB(Plane[] planes, Bounds bounds) => planes.All(
        plane => plane.GetDistanceToPoint(bounds.center) + Vector3.Dot(plane.normal.Absolute, bounds.extents) >= 0);
}
}
