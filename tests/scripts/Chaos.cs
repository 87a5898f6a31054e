// Seeded random calls with wild values, and on what has been destroyed. They may throw, but not upset Penumbra.
using System;
using UnityEngine;
using Random = UnityEngine.Random;

public class Chaos : Checker {
    static readonly float[] numbers = { 0, 1, -1, 0.5f, 3, 1e30f, -1e30f, float.NaN, float.PositiveInfinity };
    readonly Texture[] textures = new Texture[3];
    Material material;
    Mesh mesh;
    GameObject holder;

    static T Any<T>(params T[] items) => items[Random.Range(0, items.Length)];
    static float Number() => Any(numbers);
    static int Small() => Random.Range(-1, 5);
    static Vector3 Vector() => new Vector3(Number(), Number(), Number());
    RenderTexture Target() => Any(textures) as RenderTexture;

    void Build() {
        holder =
            new GameObject("", typeof(MeshFilter), typeof(MeshRenderer), typeof(Camera), typeof(Light)) { layer = 9 };
        holder.GetComponent<Camera>().enabled = false;
        holder.GetComponent<Camera>().clearFlags = CameraClearFlags.SolidColor;
        holder.GetComponent<MeshFilter>().mesh = mesh = new Mesh();
        holder.GetComponent<Renderer>().material = material = new Material(GetComponent<Renderer>().sharedMaterial);
    }

    Action[] Deeds() => new Action[] {
        Build,
        () => DestroyImmediate(Any<UnityEngine.Object>(holder, mesh, material, Any(textures))),
        () => textures[Small()] = new RenderTexture(Small(), Small(), Small(),
                                                    Any(RenderTextureFormat.ARGB32, RenderTextureFormat.Depth)),
        () => textures[Small()] = Any<Texture>(new Texture2D(2, 3), new Cubemap(2, TextureFormat.RGBAHalf, true)),
        () => Target().Release(),
        () => Target().width = Small(),
        () => material.SetTexture(Any("_MainTex", "_Color"), Any(textures)),
        () => material.SetVector(Any("_MainTex", "_Color"), Vector()),
        () => mesh.vertices = new[] { Vector(), Vector(), Vector() },
        () => mesh.SetIndices(new[] { 0, 1, Small() }, Any(MeshTopology.Triangles, MeshTopology.Quads), Small()),
        () => mesh.subMeshCount = Small(),
        () => holder.transform.localScale = Vector(),
        () => holder.GetComponent<Light>().cookie = Any(textures),
        () => holder.GetComponent<Camera>().nearClipPlane = Number(),
        () => holder.GetComponent<Camera>().rect = new Rect(Vector(), Vector()),
        () => holder.GetComponent<Camera>().targetTexture = Target(),
        () => holder.GetComponent<Camera>().Render(),
        () => Graphics.Blit(Any(textures), Target(), material, Small()),
        () => Graphics.Blit(Any(textures), Target()),
    };

    void Start() {
        Camera.main.cullingMask = 1;
        Action[] deeds = Deeds();
        for (int i = 0; i < 1500; i++) {
            try {
                Any(deeds)();
            } catch (Exception) {
                // Many are refused.
            }
        }
        Pass();
    }
}
