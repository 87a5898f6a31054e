// Meshes. One comes here when a script first looks at it, and goes back whole before it is next drawn.
using System;
using System.Collections.Generic;
using System.Linq;
using Penumbra;
using UnityEngine.Rendering;

namespace UnityEngine {
public sealed class Mesh : Object {
    const int UvSets = 8;
    // In the order of Faces in src/scene/mesh.h.
    static readonly MeshTopology[] topologies = { MeshTopology.Triangles, MeshTopology.Lines, MeshTopology.Points,
                                                  MeshTopology.Quads };

    struct Part {
        public int[] Indices;
        public MeshTopology Topology;
    }

    // No array changes once it is here, so copies share them.
    sealed class Content {
        public Vector3[] Positions = {}, Normals = {};
        public Vector4[] Tangents = {};
        public Color[] Colors = {};
        public Vector2[][] Uvs = Enumerable.Repeat(new Vector2[0], UvSets).ToArray();
        public Vector4[][] WideUvs = Enumerable.Repeat(new Vector4[0], UvSets).ToArray();
        public Part[] Parts = { new Part { Indices = new int[0] } };
        public string[] Shapes = {};

        public Content Copy() {
            var copy = (Content)MemberwiseClone();
            copy.Uvs = Uvs.ToArray();
            copy.WideUvs = WideUvs.ToArray();
            copy.Parts = Parts.ToArray();
            return copy;
        }
    }

    Content content;
    Bounds? ownBounds;

    internal Mesh(Adopted adopted) {}

    public Mesh() {
        content = new Content();
        World.Create(this, Kind.Mesh);
    }

    Content Seen => content ?? (content = Fetch());

    Content Changed {
        get {
            ownBounds = bounds;
            World.MarkChanged(this);
            return Seen;
        }
    }

    Content Fetch() {
        Message answer = Bridge.Ask(Command.ReadMesh, CheckedId);
        var read = new Content { Positions = answer.Block<Vector3>(12), Normals = answer.Block<Vector3>(12),
                                 Tangents = answer.Block<Vector4>(16), Colors = answer.Block<Color>(16) };
        for (int set = 0; set < UvSets; set++) {
            read.Uvs[set] = answer.Block<Vector2>(8);
            read.WideUvs[set] = answer.Block<Vector4>(16);
        }
        read.Parts =
            answer.List(() => new Part { Topology = topologies[answer.Int()], Indices = answer.Block<int>(4) });
        read.Shapes = answer.List(answer.Text);
        return read;
    }

    internal override void SendChanges() {
        if (IsDestroyed) return;
        var body = new Writer();
        body.PutAll(Seen.Positions, Seen.Normals, Seen.Tangents, Seen.Colors);
        for (int set = 0; set < UvSets; set++) body.PutAll(Seen.Uvs[set], Seen.WideUvs[set]);
        body.PutAll(bounds.center, bounds.extents);
        foreach (Part part in Seen.Parts) {
            bool isStrip = part.Topology == MeshTopology.LineStrip;
            int[] indices =
                isStrip ? part.Indices.Skip(1).SelectMany((index, i) => new[] { part.Indices[i], index }).ToArray()
                        : part.Indices;
            body.PutAll(Array.IndexOf(topologies, isStrip ? MeshTopology.Lines : part.Topology), indices);
        }
        Bridge.Send(Command.WriteMesh, Id, vertexCount, subMeshCount, body);
    }

    internal override void Dismantle() => Bridge.Send(Command.Destroy, Id);

    internal override Object Duplicate() {
        var copy = new Mesh { content = Seen.Copy(), name = name };
        copy.bounds = bounds;
        return copy;
    }

    T[] Channel<T>(IEnumerable<T> values) {
        T[] items = values?.ToArray() ?? new T[0];
        return items.Length == 0 || items.Length == vertexCount
                   ? items
                   : throw new ArgumentException("a mesh's arrays must be as long as its vertices");
    }

    void Fit<T>(ref T[] channel) {
        if (channel.Length > 0) Array.Resize(ref channel, vertexCount);
    }

    public Vector3[] vertices {
        get => Seen.Positions.ToArray();
        set {
            int count = value?.Length ?? 0, before = vertexCount;
            if (count < before && Seen.Parts.Any(part => part.Indices.Any(index => index >= count)))
                throw new ArgumentException("there are fewer vertices than the triangles use");
            Changed.Positions = value?.ToArray() ?? new Vector3[0];
            if (count == before) return;
            Fit(ref content.Normals);
            Fit(ref content.Tangents);
            Fit(ref content.Colors);
            for (int set = 0; set < UvSets; set++) {
                Fit(ref content.Uvs[set]);
                Fit(ref content.WideUvs[set]);
            }
            RecalculateBounds();
        }
    }

    public int vertexCount => Seen.Positions.Length;
    public Vector3[] normals {
        get => Seen.Normals.ToArray();
        set => Changed.Normals = Channel(value);
    }
    public Vector4[] tangents {
        get => Seen.Tangents.ToArray();
        set => Changed.Tangents = Channel(value);
    }
    public Color[] colors {
        get => Seen.Colors.ToArray();
        set => Changed.Colors = Channel(value);
    }
    public Color32[] colors32 {
        get => Array.ConvertAll(Seen.Colors, color => (Color32)color);
        set => SetColors(value);
    }
    public Vector2[] uv {
        get => Seen.Uvs[0].ToArray();
        set => SetUVs(0, value);
    }
    public Vector2[] uv2 {
        get => Seen.Uvs[1].ToArray();
        set => SetUVs(1, value);
    }
    public Vector2[] uv3 {
        get => Seen.Uvs[2].ToArray();
        set => SetUVs(2, value);
    }
    public Vector2[] uv4 {
        get => Seen.Uvs[3].ToArray();
        set => SetUVs(3, value);
    }
    public IndexFormat indexFormat { get; set; }
    public bool isReadable => true;
    public int blendShapeCount => Seen.Shapes.Length;
    public string GetBlendShapeName(int shapeIndex) => Seen.Shapes[shapeIndex];
    public int GetBlendShapeIndex(string blendShapeName) => Array.IndexOf(Seen.Shapes, blendShapeName);

    public void SetVertices(IList<Vector3> inVertices) => vertices = inVertices.ToArray();
    public void SetNormals(IList<Vector3> inNormals) => Changed.Normals = Channel(inNormals);
    public void SetTangents(IList<Vector4> inTangents) => Changed.Tangents = Channel(inTangents);
    public void SetColors(IList<Color> inColors) => Changed.Colors = Channel(inColors);
    public void SetColors(IList<Color32> inColors) => Changed.Colors = Channel(inColors?.Select(color => (Color)color));
    public void SetUVs(int channel, IList<Vector3> uvs) => SetUVs(channel, uvs.Select(uv => (Vector4)uv).ToArray());
    public void GetVertices(List<Vector3> vertices) => vertices.Become(Seen.Positions);
    public void GetNormals(List<Vector3> normals) => normals.Become(Seen.Normals);
    public void GetTangents(List<Vector4> tangents) => tangents.Become(Seen.Tangents);
    public void GetColors(List<Color> colors) => colors.Become(Seen.Colors);
    public void GetUVs(int channel, List<Vector2> uvs) => uvs.Become(Seen.Uvs[channel]);

    public void SetUVs(int channel, IList<Vector2> uvs) {
        Changed.Uvs[channel] = Channel(uvs);
        content.WideUvs[channel] = new Vector4[0];
    }

    public void SetUVs(int channel, IList<Vector4> uvs) {
        Changed.Uvs[channel] = Channel(uvs.Select(uv => (Vector2)uv));
        content.WideUvs[channel] = uvs.ToArray();
    }

    public int subMeshCount {
        get => Seen.Parts.Length;
        set => Changed.Parts = Seen.Parts.Concat(Enumerable.Repeat(new Part { Indices = new int[0] }, value))
                                   .Take(Mathf.Clamp(value, 0, 4095))
                                   .ToArray();
    }

    public int[] triangles {
        get => Seen.Parts.Where(part => part.Topology == MeshTopology.Triangles)
                   .SelectMany(part => part.Indices)
                   .ToArray();
        set {
            subMeshCount = 1;
            SetTriangles(value ?? new int[0], 0);
        }
    }

    public int[] GetIndices(int submesh) => Seen.Parts[submesh].Indices.ToArray();
    public int[] GetTriangles(int submesh) => GetIndices(submesh);
    public uint GetIndexCount(int submesh) => (uint)Seen.Parts[submesh].Indices.Length;
    public MeshTopology GetTopology(int submesh) => Seen.Parts[submesh].Topology;
    public void SetTriangles(IList<int> triangles, int submesh,
                             bool calculateBounds = true) => SetIndices(triangles, MeshTopology.Triangles, submesh,
                                                                        calculateBounds);

    public void SetIndices(IList<int> indices, MeshTopology topology, int submesh, bool calculateBounds = true) {
        int count = vertexCount;
        if (indices.Any(index => index < 0 || index >= count))
            throw new ArgumentException("an index names a vertex that the mesh does not have");
        Changed.Parts[submesh] = new Part { Indices = indices.ToArray(), Topology = topology };
        if (calculateBounds) RecalculateBounds();
    }

    public void Clear(bool keepVertexLayout = true) {
        content = new Content();
        bounds = new Bounds();
    }

    public Bounds bounds {
        get => ownBounds ?? (ownBounds = Bounds.Of(CheckedId)).Value;
        set {
            ownBounds = value;
            World.MarkChanged(this);
        }
    }

    public void RecalculateBounds() {
        Vector3 low = Seen.Positions.FirstOrDefault(), high = low;
        foreach (Vector3 position in Seen.Positions) {
            low = Vector3.Min(low, position);
            high = Vector3.Max(high, position);
        }
        bounds = new Bounds((low + high) / 2, high - low);
    }

    // Gives each vertex the sum of what `share` gives for its triangles.
    Vector3[] Gather(Func<int, int, int, Vector3> share) {
        var sums = new Vector3[vertexCount];
        int[] corners = triangles;
        for (int i = 0; i + 2 < corners.Length; i += 3) {
            Vector3 value = share(corners[i], corners[i + 1], corners[i + 2]);
            for (int k = 0; k < 3; k++) sums[corners[i + k]] += value;
        }
        return sums;
    }

    // Not Normalize, which makes zero of what small triangles give.
    static Vector3 Direction(Vector3 sum) => sum.magnitude > 0? sum / sum.magnitude : sum;

    public void RecalculateNormals() {
        Vector3[] at = Seen.Positions;
        Changed.Normals = Array.ConvertAll(Gather((a, b, c) => Vector3.Cross(at[b] - at[a], at[c] - at[a])), Direction);
    }

    public void RecalculateTangents() {
        Vector3[] at = Seen.Positions, facing = Seen.Normals;
        Vector2[] uvs = Seen.Uvs[0];
        if (uvs.Length == 0 || facing.Length == 0) return;
        Func<int, Vector3[]> along = axis => Gather((a, b, c) => {
            Vector2 first = uvs[b] - uvs[a], second = uvs[c] - uvs[a];
            float sign = Mathf.Sign(first[axis] * second[1 - axis] - second[axis] * first[1 - axis]);
            return Direction((at[b] - at[a]) * second[1 - axis] - (at[c] - at[a]) * first[1 - axis]) * sign;
        });
        Vector3[] us = along(0), vs = along(1);
        Changed.Tangents = facing
                               .Select((normal, i) => {
                                   Vector4 tangent = Direction(Vector3.ProjectOnPlane(us[i], normal));
                                   tangent.w = Mathf.Sign(Vector3.Dot(Vector3.Cross(normal, tangent), vs[i]));
                                   return tangent;
                               })
                               .ToArray();
    }

    public void MarkDynamic() {}
    public void Optimize() {}
    public void UploadMeshData(bool markNoLongerReadable) {}
}
}
