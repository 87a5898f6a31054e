// An image effect that keeps the green of a picture.
using UnityEngine;

public class Tint : MonoBehaviour {
    public Shader shader;
    Material material;

    void OnPreRender() => GameObject.Find("It").GetComponent<Renderer>().material.color = Color.white;

    [ImageEffectOpaque]
    void OnRenderImage(RenderTexture source, RenderTexture destination) {
        material = material ? material : new Material(shader) { color = Color.green };
        RenderTexture middle = RenderTexture.GetTemporary(source.width, source.height);
        Graphics.Blit(source, middle, material, 0);
        Graphics.Blit(middle, destination);
        RenderTexture.ReleaseTemporary(middle);
    }
}
