// The assets and components of Stage.yaml: what is read of them, and what comes of changing them.
using UnityEngine;
using UnityEngine.Rendering;

public class Props : Checker {
    public Texture2D dot;
    public Mesh ball;
    public Material keyed;
    bool hasStarted;

    Material NewPaint() => new Material(Shader.Find("Tests/Paint"));

    void Materials() {
        Material paint = NewPaint(), copy = NewPaint();
        paint.mainTextureScale = new Vector2(2, 3);
        paint.mainTextureOffset = Vector2.up;
        paint.SetColor("_Undeclared", Color.gray);
        paint.EnableKeyword("ON");
        paint.renderQueue = 2100;
        copy.CopyPropertiesFromMaterial(paint);
        paint.DisableKeyword("ON");
        Expect(copy.mainTextureScale.y == 3 && copy.mainTextureOffset.y == 1 && copy.renderQueue == 2100, "a copy");
        Expect(copy.IsKeywordEnabled("ON") && !paint.IsKeywordEnabled("ON"), "keywords");
        Near(copy.GetVector("_Undeclared"), Color.gray.linear, "a colour that no property converts");
        copy.SetOverrideTag("Kind", "first");
        copy.SetOverrideTag("Other", "kept");
        copy.SetOverrideTag("kind", "second");
        Expect(copy.GetTag("Kind", false) == "second" && copy.GetTag("Other", false) == "kept", "tags");
        keyed.color = Color.blue;
        Expect(Shader.Find("No/Such") == null, "a missing shader");
    }

    void Textures() {
        var target = new RenderTexture(2, 2, 0);
        Material paint = NewPaint();
        paint.color = Color.white;
        paint.mainTexture = dot;
        Near(dot.GetPixel(0, 0), Color.blue, "an asset's texel");
        dot.SetPixel(0, 0, Color.cyan);
        dot.Apply();
        Graphics.Blit(null, target, paint);
        Near(Read(target, 0), Color.cyan, "a material follows its texture's change");
    }

    void Meshes() {
        Mesh cube = GameObject.CreatePrimitive(PrimitiveType.Cube).GetComponent<MeshFilter>().sharedMesh;
        GameObject.Find("Cube").GetComponent<Renderer>().sharedMaterials = new Material[0];
        Expect(cube.vertexCount == 24 && ball.triangles.Length == 768 * 3 && ball.bounds.size.x == 1, "meshes");
    }

    void Skins() {
        var skin = GameObject.Find("Figure").GetComponentInChildren<SkinnedMeshRenderer>();
        skin.SetBlendShapeWeight(skin.sharedMesh.GetBlendShapeIndex("Lean"), 50);
        GameObject twin = Instantiate(GameObject.Find("Figure"), Vector3.right * 20, Quaternion.identity);
        var twinSkin = twin.GetComponentInChildren<SkinnedMeshRenderer>();
        Expect(twinSkin.GetBlendShapeWeight(0) == 50, "a copy's blend shape");
        Near(twinSkin.bounds.center - skin.bounds.center, Vector3.right * 20, "a copy follows bones of its own");
    }

    void Components() {
        Light light = FindObjectOfType<Light>();
        light.cookie = dot;
        Expect(light.type == LightType.Spot && light.range == 3 && light.cookie == dot, "a light");
        light.spotAngle = 500;
        Expect(light.spotAngle == 179, "a value is held to its range");
        Projector projector = Instantiate(FindObjectOfType<Projector>());
        Expect(projector.farClipPlane == 7 && projector.material.name == "paint", "a projector's copy");
        var renderer = GetComponent<Renderer>();
        renderer.shadowCastingMode = ShadowCastingMode.TwoSided;
        renderer.sortingOrder = -2;
        Camera.main.allowMSAA = false;
        Expect(renderer.shadowCastingMode == ShadowCastingMode.TwoSided && renderer.sortingOrder == -2 &&
                   !Camera.main.allowMSAA && QualitySettings.pixelLightCount == 4,
               "fields");
    }

    void Assets() {
        var settings = Resources.Load<Settings>("Settings");
        Expect(settings.count == 3 && settings.shader.name == "Tests/Paint", "a ScriptableObject");
        Expect(Resources.Load<Texture2D>("Dot").width == 1 && !Resources.Load<Material>("Dot"), "resources");
    }

    // A mesh without a game object, before a camera that replaces its shader.
    void LooseMeshes() {
        var camera = new GameObject().AddComponent<Camera>();
        camera.enabled = false;
        camera.targetTexture = new RenderTexture(2, 2, 24);
        camera.clearFlags = CameraClearFlags.SolidColor;
        camera.cullingMask = 1 << 10;
        var block = new MaterialPropertyBlock();
        block.SetColor("_Color", Color.magenta);
        var plain = new Material(Shader.Find("Unlit/Texture"));
        Graphics.DrawMesh(ball, Matrix4x4.Translate(Vector3.forward * 0.9f), plain, 10, null, 0, block);
        camera.SetReplacementShader(Shader.Find("Tests/Paint"), "");
        camera.Render();
        Color seen = Read(camera.targetTexture, 0);
        Expect(seen.r > 0.1f && seen.g == 0 && seen.b == seen.r, "a replacement shader: " + seen);
    }

    void Start() {
        Materials();
        Textures();
        Meshes();
        Skins();
        Components();
        Assets();
        LooseMeshes();
        hasStarted = true;
    }

    void Update() {
        Near(GameObject.Find("Mover").transform.position, new Vector3(10 * Time.time, 9), "a keyed position");
        Near(keyed.color, Color.blue, "a colour that is keyed no more");
    }

    void OnRenderObject() {
        if (Camera.current == Camera.main && hasStarted) GL.Clear(false, true, Color.green);
    }
}
