// Textures, meshes, blits and cameras, read back to see what they drew.
using UnityEngine;

public class Drawing : Checker {
    static void Blits(Material paint, RenderTexture target) {
        var texture = new Texture2D(2, 2) { filterMode = FilterMode.Point };
        texture.SetPixels(new[] { Color.cyan, Color.white, Color.black, Color.black });
        texture.Apply();
        paint.color = Color.magenta;
        Graphics.Blit(texture, target, paint);
        Near(Read(target, 0), Color.blue, "a blit");
        paint.mainTexture = null;
    }

    static void Vertices(Material paint, RenderTexture target) {
        GL.Clear(true, true, Color.green);
        GL.LoadOrtho();
        paint.SetPass(0);
        GL.Begin(GL.QUADS);
        foreach (Vector2 corner in new[] { Vector2.zero, Vector2.up, Vector2.one, Vector2.right })
            GL.Vertex(corner / 2);
        GL.End();
        Near(Read(target, 0), Color.magenta, "a quad");
        Near(Read(target, 1), Color.green, "beside a quad");
    }

    static void Meshes(Material paint, RenderTexture target) {
        var holder = new GameObject("Triangle", typeof(MeshFilter), typeof(MeshRenderer)) { layer = 9 };
        Mesh mesh = holder.GetComponent<MeshFilter>().mesh;
        mesh.vertices = new[] { new Vector3(0, -9, 2), new Vector3(-9, 0, 2), new Vector3(0, 9, 2) };
        mesh.triangles = new[] { 0, 1, 2 };
        mesh.RecalculateNormals();
        Near(mesh.normals[0], Vector3.back, "a normal");
        var block = new MaterialPropertyBlock();
        block.SetColor(Shader.PropertyToID("_Color"), Color.cyan);
        holder.GetComponent<Renderer>().sharedMaterial = paint;
        holder.GetComponent<Renderer>().SetPropertyBlock(block);
        var camera = holder.AddComponent<Camera>();
        camera.targetTexture = target;
        camera.cullingMask = 1 << 9;
        camera.clearFlags = CameraClearFlags.SolidColor;
        camera.backgroundColor = Color.red;
        camera.Render();
        Near(Read(target, 0), Color.cyan, "a mesh");
        Near(Read(target, 1), Color.red, "beside a mesh");
        DestroyImmediate(holder);
    }

    void Start() {
        var paint = new Material(GetComponent<Renderer>().sharedMaterial.shader);
        RenderTexture target = RenderTexture.GetTemporary(2, 2, 24);
        Blits(paint, target);
        Vertices(paint, target);
        Meshes(paint, target);
        Meshes(paint, new RenderTexture(2, 2, 24) { antiAliasing = 4 });
        Pass();
    }
}
