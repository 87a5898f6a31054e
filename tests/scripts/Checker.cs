// The base of the scripts that test the host. One that gets through all its checks paints its object green.
using System;
using UnityEngine;

public abstract class Checker : MonoBehaviour {
    protected static void Expect(bool condition, string what) {
        if (!condition) throw new Exception("wrong: " + what);
    }

    protected static void Near(Vector4 found, Vector4 wanted,
                               string what) => Expect(Vector4.Distance(found, wanted) < 5e-3f,
                                                      $"{what}: {found.ToString("F4")}, not {wanted.ToString("F4")}");

    // From the bottom row of a texture of 2 by 2.
    protected static Color Read(RenderTexture target, int x) {
        var copy = new Texture2D(2, 2);
        RenderTexture.active = target;
        copy.ReadPixels(new Rect(0, 0, 2, 2), 0, 0);
        return copy.GetPixel(x, 0);
    }

    protected void Pass() => GetComponent<Renderer>().material.color = Color.green;
}
