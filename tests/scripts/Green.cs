// A sound script, to run beside faulty ones.
public class Green : Checker {
    void Update() => Pass();
}
