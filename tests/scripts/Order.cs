// The order of a script's calls, at 10 frames a second up to 0.3 seconds.
using System.Collections;
using UnityEngine;

public class Order : Checker {
    string heard = "";

    void Awake() => heard += "A";
    void OnEnable() => heard += "E";
    void Update() => heard += "u";
    void LateUpdate() => heard += "l ";
    void Invoked() => heard += "I";
    public void Called(string word, int times) => heard += word + times;

    IEnumerator Start() {
        heard += "S";
        Invoke("Invoked", 0.1f);
        yield return null;
        heard += "1";
        yield return new WaitForSeconds(0.2f);
        Expect(heard == "AESul Iu1l C2ul u", heard);
        Expect(Time.frameCount == 4 && Mathf.Approximately(Time.time, 0.3f), "the time");
        Pass();
    }
}
