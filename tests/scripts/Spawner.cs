// Fields from a Unity scene, and a prefab with a script of its own.
using UnityEngine;
using UnityEngine.Serialization;

public class Spawner : Checker {
    public Green prefab;
    public Shader shader;
    public Camera eye;
    [FormerlySerializedAs("old")]
    public int[] numbers = { 9 };
    public AnimationCurve curve;

    void Awake() {
        Expect(numbers.Length == 2 && numbers[1] == -1 && eye == Camera.main && curve.Evaluate(9) == 4, "fields");
        Expect(FindObjectOfType<Green>() == null, "a prefab is not in the scene");
        Green copy = Instantiate(prefab, Vector3.forward, Quaternion.identity);
        copy.GetComponent<Renderer>().sharedMaterial = new Material(shader);
    }
}
