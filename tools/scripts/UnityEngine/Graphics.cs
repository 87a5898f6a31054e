// Drawing that scripts do themselves: blits, GL's vertices, and meshes without game objects.
using System;
using System.Collections.Generic;
using System.Linq;
using Penumbra;
using UnityEngine.Rendering;

namespace UnityEngine {
public static class Graphics {
    // Each of a frame's DrawMesh calls borrows a renderer that scripts cannot find.
    static readonly List<Renderer> borrowed = new List<Renderer>();
    static readonly Dictionary<Renderer, Camera> forOneCamera = new Dictionary<Renderer, Camera>();
    static int borrowedCount;
    static Mesh procedural;

    internal static bool HasDrawsForOneCamera => forOneCamera.Count > 0;

    internal static void ShowDrawsFor(Camera camera) {
        foreach (var pair in forOneCamera) pair.Key.enabled = pair.Value == camera;
    }

    internal static void BeginFrame() {
        for (; borrowedCount > 0; borrowedCount--) borrowed[borrowedCount - 1].enabled = false;
        forOneCamera.Clear();
        RenderTexture.active = null;
        RenderTexture.DrainPool();
    }

    // It is sent at once, so that Penumbra draws while the script goes on.
    internal static void Submit(Command command, params object[] arguments) {
        if (!RenderTexture.active && !Camera.current)
            Report.Unsupported("drawing to the screen outside a camera's callbacks");
        World.Flush();
        Bridge.Send(command, RenderTexture.Ready(RenderTexture.active), arguments);
        Bridge.Flush();
    }

    static void Blit(Texture source, RenderTexture dest, Material material, int pass, Vector2 scale, Vector2 offset) {
        if (pass < -1 || pass >= 4095 || (pass > 0 && pass >= material.passCount))
            throw new ArgumentException($"the shader '{material.shader?.name}' has no pass {pass}");
        RenderTexture.active = dest;
        if (material && source) material.mainTexture = source;
        Submit(Command.Blit, source, material, pass + 1, scale, offset);
    }

    public static void Blit(Texture source, RenderTexture dest) => Blit(source, dest, Vector2.one, Vector2.zero);
    public static void Blit(Texture source, RenderTexture dest, Vector2 scale,
                            Vector2 offset) => Blit(source, dest, null, -1, scale, offset);
    public static void Blit(Texture source, Material mat, int pass = -1) => Blit(source, RenderTexture.active, mat,
                                                                                 pass);
    public static void Blit(Texture source, RenderTexture dest, Material mat,
                            int pass = -1) => Blit(source, dest, mat? mat: throw new ArgumentNullException(nameof(mat)),
                                                   pass, Vector2.one, Vector2.zero);

    // Each uv set is moved by one of the offsets, in texels.
    public static void BlitMultiTap(Texture source, RenderTexture dest, Material mat, params Vector2[] offsets) {
        RenderTexture.active = dest;
        mat.mainTexture = source;
        GL.PushMatrix();
        GL.LoadOrtho();
        for (int pass = 0; pass < mat.passCount; pass++) {
            mat.SetPass(pass);
            GL.Begin(GL.QUADS);
            foreach (Vector2 corner in new[] { Vector2.zero, Vector2.up, Vector2.one, Vector2.right }) {
                for (int set = 0; set < offsets.Length; set++)
                    GL.MultiTexCoord(set, corner + offsets[set] * source.texelSize);
                GL.Vertex(corner);
            }
            GL.End();
        }
        GL.PopMatrix();
    }

    public static void CopyTexture(Texture src, Texture dst) {
        RenderTexture active = RenderTexture.active;
        if (dst is RenderTexture) Blit(src, (RenderTexture)dst);
        else ((TexelTexture)dst).CopyFrom(src, 0);
        RenderTexture.active = active;
    }

    public static void CopyTexture(Texture src, int srcElement, int srcMip, Texture dst, int dstElement, int dstMip) {
        if (srcElement != 0 || srcMip != dstMip || dst is RenderTexture) Report.Unsupported("this form of CopyTexture");
        else if (dstMip == 0) ((TexelTexture)dst).CopyFrom(src, dstElement);
    }

    public static void SetRenderTarget(RenderTexture rt) => RenderTexture.active = rt;

    public static void SetRenderTarget(RenderBuffer colorBuffer, RenderBuffer depthBuffer) {
        if (colorBuffer.Texture != depthBuffer.Texture) Report.Unsupported("another texture's depth buffer");
        RenderTexture.active = colorBuffer.Texture;
    }

    public static void SetRenderTarget(RenderBuffer[] colorBuffers, RenderBuffer depthBuffer) =>
        Report.Unsupported("SetRenderTarget with several buffers");
    public static void SetRandomWriteTarget(int index, RenderTexture uav) => Report.Unsupported("SetRandomWriteTarget");
    public static void SetRandomWriteTarget(int index, ComputeBuffer uav, bool preserveCounterValue = false) =>
        Report.Unsupported("SetRandomWriteTarget");
    public static void ClearRandomWriteTargets() {}
    public static void DrawProceduralIndirect(MeshTopology topology, ComputeBuffer bufferWithArgs,
                                              int argsOffset = 0) => Report.Unsupported("an indirect draw");
    public static void DrawProceduralIndirectNow(MeshTopology topology, ComputeBuffer bufferWithArgs,
                                                 int argsOffset = 0) => Report.Unsupported("an indirect draw");
    public static void DrawProcedural(MeshTopology topology, int vertexCount,
                                      int instanceCount = 1) => DrawProceduralNow(topology, vertexCount, instanceCount);

    public static void DrawProceduralNow(MeshTopology topology, int vertexCount, int instanceCount = 1) {
        if (instanceCount > 1) Report.Unsupported("DrawProcedural with several instances");
        procedural = procedural ?? new Mesh();
        if (procedural.vertexCount != vertexCount || procedural.GetTopology(0) != topology) {
            procedural.Clear();
            procedural.vertices = new Vector3[vertexCount];
            procedural.SetIndices(Enumerable.Range(0, vertexCount).ToArray(), topology, 0);
        }
        DrawMeshNow(procedural, Matrix4x4.identity);
    }

    public static void DrawMeshNow(Mesh mesh, Vector3 position, Quaternion rotation, int materialIndex = -1) =>
        DrawMeshNow(mesh, Matrix4x4.TRS(position, rotation, Vector3.one), materialIndex);

    public static void DrawMeshNow(Mesh mesh, Matrix4x4 matrix, int materialIndex = -1) {
        for (int part = 0; part < mesh.subMeshCount; part++)
            if (materialIndex < 0 || part == materialIndex) GL.Draw(mesh, part, matrix);
    }

    public static void DrawMesh(Mesh mesh, Vector3 position, Quaternion rotation, Material material, int layer,
                                Camera camera = null, int submeshIndex = 0, MaterialPropertyBlock properties = null,
                                bool castShadows = true,
                                bool receiveShadows = true) => DrawMesh(mesh,
                                                                        Matrix4x4.TRS(position, rotation, Vector3.one),
                                                                        material, layer, camera, submeshIndex,
                                                                        properties, castShadows, receiveShadows);

    public static void
    DrawMesh(Mesh mesh, Matrix4x4 matrix, Material material, int layer, Camera camera = null, int submeshIndex = 0,
             MaterialPropertyBlock properties = null, bool castShadows = true,
             bool receiveShadows = true) => DrawMesh(mesh, matrix, material, layer, camera, submeshIndex, properties,
                                                     castShadows? ShadowCastingMode.On: ShadowCastingMode.Off,
                                                     receiveShadows);

    public static void DrawMesh(Mesh mesh, Matrix4x4 matrix, Material material, int layer, Camera camera,
                                int submeshIndex, MaterialPropertyBlock properties, ShadowCastingMode castShadows,
                                bool receiveShadows = true) {
        if (submeshIndex > 0) Report.Unsupported("DrawMesh of a later sub-mesh");
        if (!mesh || !material || submeshIndex > 0) return;
        if (borrowedCount == borrowed.Count) {
            borrowed.Add(new GameObject().AddComponent<MeshRenderer>());
            World.GameObjects.RemoveAt(World.GameObjects.Count - 1);
        }
        Renderer renderer = borrowed[borrowedCount++];
        renderer.gameObject.layer = layer;
        renderer.MeshId = mesh.Id;
        renderer.sharedMaterials = new[] { material };
        renderer.enabled = true;
        renderer.shadowCastingMode = castShadows;
        renderer.receiveShadows = receiveShadows;
        if (properties != null || renderer.HasPropertyBlock()) renderer.SetPropertyBlock(properties);
        if (camera) forOneCamera[renderer] = camera;
        Bridge.Send(Command.PlaceRenderer, renderer, matrix);
    }

    // Each instance takes its own element of the block's arrays.
    public static void DrawMeshInstanced(Mesh mesh, int submeshIndex, Material material, IList<Matrix4x4> matrices,
                                         int count = int.MaxValue, MaterialPropertyBlock properties = null,
                                         ShadowCastingMode castShadows = ShadowCastingMode.On,
                                         bool receiveShadows = true, int layer = 0, Camera camera = null) {
        for (int i = 0; i < Math.Min(count, matrices.Count); i++)
            DrawMesh(mesh, matrices[i], material, layer, camera, submeshIndex, properties?.OfInstance(i), castShadows,
                     receiveShadows);
    }
}

public static class GL {
    public const int LINES = 1, LINE_STRIP = 2, TRIANGLES = 4, TRIANGLE_STRIP = 5, QUADS = 7;
    const int UvSets = 8;

    internal struct State {
        public Matrix4x4 Model, View, Projection;
        public RenderTexture Active;
    }

    static State state =
        new State { Model = Matrix4x4.identity, View = Matrix4x4.identity, Projection = Matrix4x4.identity };
    static readonly Stack<State> pushed = new Stack<State>();
    static readonly List<Vector3> positions = new List<Vector3>();
    static readonly List<Color> colors = new List<Color>();
    static readonly List<Vector4[]> uvs = new List<Vector4[]>();
    static readonly Vector4[] uv = new Vector4[UvSets];
    static Color color = UnityEngine.Color.white;
    static int mode, pass;
    static Material material;
    static Mesh mesh;

    internal static State BeginCamera(Camera camera) {
        State outer = state;
        outer.Active = RenderTexture.active;
        RenderTexture.active = null;
        state = new State { Model = Matrix4x4.identity, View = camera.worldToCameraMatrix,
                            Projection = camera.projectionMatrix };
        return outer;
    }

    internal static void Restore(State outer) {
        state = outer;
        RenderTexture.active = outer.Active;
    }

    internal static bool UsePass(Material used, int number) {
        material = used;
        pass = number;
        return true;
    }

    internal static void Draw(Mesh drawn, int part, Matrix4x4 toWorld) {
        if (!material) throw new InvalidOperationException("Material.SetPass has not been called");
        Graphics.Submit(Command.DrawNow, drawn.CheckedId, material, part, pass, toWorld, state.View, state.Projection);
    }

    public static bool invertCulling {
        get => false;
        set => Refuse(value, "GL.invertCulling");
    }
    public static bool wireframe {
        get => false;
        set => Refuse(value, "GL.wireframe");
    }
    public static bool sRGBWrite { get; set; }

    static void Refuse(bool isAsked, string what) {
        if (isAsked) Report.Unsupported(what);
    }

    public static Matrix4x4 modelview {
        get => state.View * state.Model;
        set {
            state.View = value;
            state.Model = Matrix4x4.identity;
        }
    }

    public static void PushMatrix() => pushed.Push(state);
    public static void PopMatrix() => state = pushed.Count > 0? pushed.Pop() : state;
    public static void LoadIdentity() => modelview = Matrix4x4.identity;
    public static void MultMatrix(Matrix4x4 m) => state.Model = m;
    public static void LoadProjectionMatrix(Matrix4x4 mat) => state.Projection = mat;
    public static void LoadOrtho() => LoadPixelMatrix(0, 1, 0, 1);
    public static void LoadPixelMatrix() => LoadPixelMatrix(0, Camera.current?.pixelWidth ?? Screen.width, 0,
                                                            Camera.current?.pixelHeight ?? Screen.height);

    public static void LoadPixelMatrix(float left, float right, float bottom, float top) {
        LoadIdentity();
        state.Projection = Matrix4x4.Ortho(left, right, bottom, top, -1, 100);
    }

    // Direct3D's, with depth from 1 to 0.
    public static Matrix4x4 GetGPUProjectionMatrix(Matrix4x4 proj, bool renderIntoTexture) {
        if (renderIntoTexture) proj.SetRow(1, -proj.GetRow(1));
        proj.SetRow(2, (proj.GetRow(3) - proj.GetRow(2)) / 2);
        return proj;
    }

    public static void Clear(bool clearDepth, bool clearColor,
                             Color backgroundColor) => Graphics.Submit(Command.Clear, clearDepth, clearColor,
                                                                       backgroundColor);
    public static void ClearWithSkybox(bool clearDepth, Camera camera) => Report.Unsupported("GL.ClearWithSkybox");
    public static void Viewport(Rect pixelRect) => Report.Unsupported("GL.Viewport");
    public static void Flush() {}

    public static void Begin(int mode) {
        GL.mode = mode;
        positions.Clear();
        colors.Clear();
        uvs.Clear();
    }

    public static void Color(Color c) => color = c;
    public static void MultiTexCoord(int unit, Vector3 v) => uv[unit] = v;
    public static void MultiTexCoord2(int unit, float x, float y) => uv[unit] = new Vector4(x, y);
    public static void MultiTexCoord3(int unit, float x, float y, float z) => uv[unit] = new Vector4(x, y, z);
    public static void TexCoord2(float x, float y) => TexCoord(new Vector3(x, y));
    public static void TexCoord3(float x, float y, float z) => TexCoord(new Vector3(x, y, z));
    public static void Vertex3(float x, float y, float z) => Vertex(new Vector3(x, y, z));

    public static void TexCoord(Vector3 v) {
        for (int unit = 0; unit < UvSets; unit++) uv[unit] = v;
    }

    public static void Vertex(Vector3 v) {
        positions.Add(v);
        colors.Add(color);
        uvs.Add((Vector4[])uv.Clone());
    }

    static IEnumerable<int> Indices(int count) {
        if (mode == QUADS)
            return Enumerable.Range(0, count / 4)
                .SelectMany(quad => new[] { 0, 1, 2, 0, 2, 3 }.Select(corner => 4 * quad + corner));
        if (mode == TRIANGLE_STRIP)
            return Enumerable.Range(0, Math.Max(count - 2, 0))
                .SelectMany(i => new[] { i, i + 1 + i % 2, i + 2 - i % 2 });
        return Enumerable.Range(0, count);
    }

    public static void End() {
        mesh = mesh ?? new Mesh();
        mesh.Clear();
        mesh.SetVertices(positions);
        mesh.SetColors(colors);
        for (int set = 0; set < UvSets; set++) mesh.SetUVs(set, uvs.ConvertAll(all => all[set]));
        mesh.SetIndices(Indices(positions.Count).ToArray(),
                        mode == LINES        ? MeshTopology.Lines
                        : mode == LINE_STRIP ? MeshTopology.LineStrip
                                             : MeshTopology.Triangles,
                        0);
        Draw(mesh, 0, state.Model);
    }
}
}
