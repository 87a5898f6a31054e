// An asset that Props.cs loads.
using UnityEngine;

public class Settings : ScriptableObject {
    public int count;
    public Shader shader;
}
