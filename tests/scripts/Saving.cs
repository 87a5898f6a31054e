// Fields from a scene file, and copies that Instantiate makes.
using System;
using System.Collections.Generic;
using UnityEngine;

public class Saving : Checker {
    public enum Mood { Calm, Wild }

    [Serializable]
    public class Step {
        public float size = 7;
        public Vector2 way;
    }

    [SerializeField]
    Color tint = Color.clear;
    public Mood mood;
    public List<Step> steps;
    public int[] unset;
    public Renderer self;
    public Material paint;

    void Start() {
        if (name != "It") return;
        Near(tint, new Color(1, 0, 0.2f), "a colour");
        Expect(mood == Mood.Wild && steps[0].size == 7 && steps[0].way.y == 2 && unset.Length == 0, "values");
        Expect(self == GetComponent<Renderer>() && self.sharedMaterial == paint, "references");
        Saving copy = Instantiate(this, Vector3.right * 100, Quaternion.identity);
        Expect(copy.self != self && copy.self.gameObject == copy.gameObject && copy.steps[0] != steps[0], "a copy");
        self.material.color = Color.blue;
        Expect(self.sharedMaterial != paint && paint.color == Color.red && copy.self.sharedMaterial == paint,
               "an instance");
        DestroyImmediate(copy.gameObject);
        Expect(copy == null && FindObjectsOfType<Saving>().Length == 1, "destruction");
        Pass();
    }
}
