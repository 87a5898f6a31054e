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

    protected void Pass() => GetComponent<Renderer>().material.color = Color.green;
}
