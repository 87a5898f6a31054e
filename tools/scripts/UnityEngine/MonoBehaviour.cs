// Scripts: their waking and sleeping, their timed calls and their coroutines.
using System;
using System.Collections;
using System.Reflection;
using Penumbra;

namespace UnityEngine {
public class Behaviour : Component {
    internal bool IsEnabled = true;
    internal virtual bool Enabled {
        get => IsEnabled;
        set => IsEnabled = value;
    }

    public bool enabled {
        get => Enabled;
        set => Enabled = value;
    }
    public bool isActiveAndEnabled => enabled && gameObject.activeInHierarchy;

    internal override void Create(Component model, int firstCopy) => IsEnabled = ((Behaviour)model)?.IsEnabled ?? true;
}

// One whose state is in Penumbra's scene.
public abstract class SceneBehaviour : Behaviour {
    internal abstract Kind Kind { get; }
    internal override bool Enabled {
        get => Fields.Bool(CheckedId, "is_disabled");
        set => Fields.SetBool(CheckedId, "is_disabled", value);
    }
    internal override void Create(Component model, int firstCopy) => World.Create(this, Kind, gameObject, model);

    internal override void Dismantle() {
        enabled = false;
        base.Dismantle();
    }
}

public class MonoBehaviour : Behaviour {
    internal bool IsLive, HasStarted, IsSeen;
    internal int Order;
    bool hasWoken;

    public bool useGUILayout { get; set; }
    public bool runInEditMode { get; set; }

    internal override bool Enabled {
        set {
            IsEnabled = value;
            if (hasWoken) Refresh();
        }
    }

    // Makes the calls that follow from a change to it or to its game object.
    internal void Refresh() {
        if (IsDestroyed) return;
        if (!gameObject.activeInHierarchy) StopAllCoroutines();
        if (!hasWoken && gameObject.activeInHierarchy) {
            hasWoken = true;
            // As in Unity, a script whose Awake throws is disabled.
            if (!Player.Call(this, Player.Method(this, "Awake", 0))) IsEnabled = false;
        }
        bool shouldLive = hasWoken && !IsDestroyed && isActiveAndEnabled;
        if (shouldLive == IsLive) return;
        IsLive = shouldLive;
        Cameras.Review(this);
        Player.Call(this, IsLive ? "OnEnable" : "OnDisable");
    }

    internal override void Dismantle() {
        enabled = false;
        StopAllCoroutines();
        if (hasWoken) Player.Call(this, "OnDestroy");
        base.Dismantle();
    }

    public static void print(object message) => Debug.Log(message);

    public void Invoke(string methodName, float time) => InvokeRepeating(methodName, time, 0);

    public void InvokeRepeating(string methodName, float time, float repeatRate) {
        MethodInfo method = Player.Method(this, methodName, 0);
        if (method == null) Report.Log($"there is no method '{methodName}' to invoke");
        else
            Player.Timers.Add(new Player.Timer { Script = this, Method = method, Time = Time.timeAsDouble + time,
                                                 Interval = repeatRate });
    }

    Predicate<Player.Timer> Invoking(string name) => timer => timer.Script == this && !timer.IsOver &&
                                                              !timer.IsOfSceneFile &&
                                                              (name == null || timer.Method.Name == name);
    public bool IsInvoking(string methodName = null) => Player.Timers.Exists(Invoking(methodName));
    public void CancelInvoke(string methodName = null) =>
        Player.Timers.FindAll(Invoking(methodName)).ForEach(timer => timer.IsOver = true);

    public Coroutine StartCoroutine(IEnumerator routine) => Begin(routine, null);

    public Coroutine StartCoroutine(string methodName, object value = null) {
        MethodInfo method = Player.Method(this, methodName, value == null ? 0 : 1);
        if (method == null) throw new ArgumentException($"there is no coroutine '{methodName}'");
        return Begin((IEnumerator)method.Invoke(this, value == null ? null : new[] { value }), methodName);
    }

    Coroutine Begin(IEnumerator routine, string method) {
        var coroutine = new Coroutine(this, routine ?? throw new NullReferenceException("the routine is null"), method);
        if (!gameObject.activeInHierarchy) return null;
        Player.Coroutines.Add(coroutine);
        coroutine.Advance();
        return coroutine;
    }

    void Stop(Predicate<Coroutine> isMeant) => Player.Coroutines.ForEach(coroutine => coroutine.IsOver |=
                                                                         coroutine.Owner == this && isMeant(coroutine));
    public void StopCoroutine(Coroutine routine) => Stop(coroutine => coroutine == routine);
    public void StopCoroutine(IEnumerator routine) => Stop(coroutine => coroutine.Routine == routine);
    public void StopCoroutine(string methodName) => Stop(coroutine => coroutine.Method == methodName);
    public void StopAllCoroutines() => Stop(coroutine => true);
}

public class YieldInstruction {}
public sealed class WaitForEndOfFrame : YieldInstruction {}
public sealed class WaitForFixedUpdate : YieldInstruction {}

public sealed class WaitForSeconds : YieldInstruction {
    internal readonly float Seconds;
    public WaitForSeconds(float seconds) {
        Seconds = seconds;
    }
}

public abstract class CustomYieldInstruction : IEnumerator {
    public abstract bool keepWaiting { get; }
    public object Current => null;
    public bool MoveNext() => keepWaiting;
    public virtual void Reset() {}
}

public class WaitWhile : CustomYieldInstruction {
    readonly Func<bool> predicate;
    public WaitWhile(Func<bool> predicate) {
        this.predicate = predicate;
    }
    public override bool keepWaiting => predicate();
}

public sealed class WaitUntil : WaitWhile {
    public WaitUntil(Func<bool> predicate) : base(() => !predicate()) {}
}

public class WaitForSecondsRealtime : CustomYieldInstruction {
    double end = double.NaN;
    public float waitTime { get; set; }
    public WaitForSecondsRealtime(float time) {
        waitTime = time;
    }

    public override bool keepWaiting {
        get {
            if (double.IsNaN(end)) end = Time.unscaledTimeAsDouble + waitTime;
            if (Time.unscaledTimeAsDouble + Player.Slack >= end) end = double.NaN;
            return !double.IsNaN(end);
        }
    }
}

public sealed class Coroutine : YieldInstruction {
    internal enum Moment { AfterUpdate, AfterFixedUpdate, EndOfFrame }

    internal readonly MonoBehaviour Owner;
    internal readonly IEnumerator Routine;
    internal readonly string Method;
    internal bool IsOver;
    readonly System.Collections.Generic.Stack<IEnumerator> nested = new System.Collections.Generic.Stack<IEnumerator>();
    object awaited;
    double since;
    int sinceFrame;

    internal Coroutine(MonoBehaviour owner, IEnumerator routine, string method) {
        Owner = owner;
        Routine = routine;
        Method = method;
        nested.Push(routine);
    }

    void RunToNextWait() {
        while (nested.Count > 0 && !IsOver) {
            if (!nested.Peek().MoveNext()) {
                nested.Pop();
                continue;
            }
            awaited = nested.Peek().Current;
            if (!(awaited is IEnumerator)) return;
            nested.Push((IEnumerator)awaited);
        }
        IsOver = true;
    }

    internal void Advance() {
        if (!Player.Guard(Owner, RunToNextWait)) IsOver = true;
        since = Time.timeAsDouble;
        sinceFrame = Time.frameCount;
    }

    bool IsDueAt(Moment moment) {
        if (awaited is WaitForEndOfFrame) return moment == Moment.EndOfFrame;
        if (awaited is WaitForFixedUpdate) return moment == Moment.AfterFixedUpdate;
        if (moment != Moment.AfterUpdate) return false;
        if (awaited is Coroutine) return ((Coroutine)awaited).IsOver;
        return Time.frameCount > sinceFrame &&
               Time.timeAsDouble + Player.Slack >= since + ((awaited as WaitForSeconds)?.Seconds ?? 0);
    }

    internal void ResumeAt(Moment moment) {
        if (!IsOver && IsDueAt(moment)) Advance();
    }
}
}
