// The order of a frame, and the one way into a script's code, which catches what it throws.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Penumbra {
static class Player {
    const BindingFlags Own =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
    // Times are sums of a frame's, so one that is meant to be reached exactly may fall just short.
    public const double Slack = 1e-6;
    public static readonly HashSet<int> Stopped = new HashSet<int>();
    public static readonly List<MonoBehaviour> Scripts = new List<MonoBehaviour>();
    public static readonly List<Timer> Timers = new List<Timer>();
    public static readonly List<Coroutine> Coroutines = new List<Coroutine>();
    static readonly List<KeyValuePair<Object, double>> doomed = new List<KeyValuePair<Object, double>>();
    static readonly Dictionary<Type, ILookup<string, MethodInfo>> methods =
        new Dictionary<Type, ILookup<string, MethodInfo>>();
    static double nextFixedTime;

    // A call that Invoke or the scene file has asked for.
    public sealed class Timer {
        public MonoBehaviour Script;
        public MethodInfo Method;
        public object[] Arguments;
        public double Time, Interval;
        public bool IsOfSceneFile, IsOver;
    }

    static IEnumerable<MethodInfo>
    AllMethods(Type type) => type == null || type.Assembly == typeof(Player).Assembly
                                 ? Enumerable.Empty<MethodInfo>()
                                 : type.GetMethods(Own).Concat(AllMethods(type.BaseType));

    public static ILookup<string, MethodInfo> MethodsOf(Type type) {
        ILookup<string, MethodInfo> all;
        return methods.TryGetValue(type, out all) ? all
                                                  : methods[type] = AllMethods(type).ToLookup(method => method.Name);
    }

    public static MethodInfo Method(Object script, string name, int argumentCount) {
        foreach (MethodInfo method in MethodsOf(script.GetType())[name])
            if (method.GetParameters().Length == argumentCount) return method;
        return null;
    }

    static bool Guard(int source, Action action) {
        if (Stopped.Contains(source)) return false;
        int outer = Watchdog.Enter(source);
        try {
            action();
            return true;
        } catch (Exception exception) {
            Report.Thrown(exception);
            return false;
        } finally {
            Watchdog.Leave(outer);
        }
    }

    public static bool Guard(Type type, Action action) => Guard(Compiler.SourceOf(type), action);
    public static bool Guard(Object script, Action action) => Guard(script.GetType(), action);

    // Null if its constructor throws, or it has been stopped.
    public static MonoBehaviour Construct(Type type) {
        MonoBehaviour script = null;
        if (!Guard(Compiler.SourceOf(type), () => script = (MonoBehaviour)Activator.CreateInstance(type, true)))
            return null;
        int at = Scripts.Count;
        script.Order = type.GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;
        while (at > 0 && Scripts[at - 1].Order > script.Order) at--;
        Scripts.Insert(at, script);
        Cameras.LookAt(type);
        return script;
    }

    // A method that turns out to be a coroutine is started as one.
    public static bool Call(Object script, MethodInfo method,
                            params object[] arguments) => method == null || Guard(script, () => {
                                                              var routine =
                                                                  method.Invoke(script, arguments) as IEnumerator;
                                                              if (routine != null)
                                                                  (script as MonoBehaviour)?.StartCoroutine(routine);
                                                          });

    public static void Call(Object script, string name) => Call(script, Method(script, name, 0));

    public static void CallAll(string name) {
        foreach (MonoBehaviour script in Scripts.ToArray())
            if (script.IsLive && script.HasStarted) Call(script, name);
    }

    public static void Schedule(MonoBehaviour script, Serialized reader, Value calls) {
        foreach (Value call in calls.Items) {
            Value[] arguments = call["arguments"].Items;
            MethodInfo method = Method(script, call["method"].Text, arguments.Length);
            if (method == null) {
                Report.At(
                    Fault.BadValue, call["method"].Place,
                    $"'{script.GetType().Name}' has no method '{call["method"].Text}' that takes {arguments.Length} arguments");
                continue;
            }
            object[] values = method.GetParameters()
                                  .Select((parameter, i) => reader.Read(arguments[i], parameter.ParameterType, null))
                                  .ToArray();
            Timers.Add(new Timer { Script = script, Method = method, Arguments = values, Time = call["time"].Number,
                                   IsOfSceneFile = true });
        }
    }

    public static void DestroyLater(Object thing, float delay) =>
        doomed.Add(new KeyValuePair<Object, double>(thing, Time.timeAsDouble + delay));

    static void StartNewScripts() {
        foreach (MonoBehaviour script in Scripts.ToArray()) {
            if (!script.IsLive || script.HasStarted) continue;
            script.HasStarted = true;
            Call(script, "Start");
        }
    }

    static void RunFixedSteps() {
        double time = Time.timeAsDouble;
        float passed = Time.deltaTime;
        for (; nextFixedTime <= time + Slack; nextFixedTime += Math.Max(Time.fixedDeltaTime, 1e-4)) {
            Time.fixedTime = (float)(Time.timeAsDouble = nextFixedTime);
            Time.deltaTime = Time.fixedDeltaTime;
            CallAll("FixedUpdate");
            Resume(Coroutine.Moment.AfterFixedUpdate);
        }
        Time.timeAsDouble = time;
        Time.deltaTime = passed;
    }

    static void RunTimers() {
        Func<Timer, bool> isDue = timer =>
            timer.Time <= (timer.IsOfSceneFile ? Time.unscaledTimeAsDouble : Time.timeAsDouble) + Slack;
        if (Timers.Count == 0) return;
        foreach (Timer timer in Timers.Where(isDue).OrderBy(timer => timer.Time).ToArray()) {
            if (timer.IsOver) continue;
            timer.Time += timer.Interval;
            timer.IsOver = timer.Interval <= 0 || !timer.Script;
            if (timer.Script) Call(timer.Script, timer.Method, timer.Arguments);
        }
        Timers.RemoveAll(timer => timer.IsOver);
    }

    static void Resume(Coroutine.Moment moment) {
        foreach (Coroutine coroutine in Coroutines.ToArray()) coroutine.ResumeAt(moment);
        Coroutines.RemoveAll(coroutine => coroutine.IsOver);
    }

    static void DestroyDoomed() {
        Predicate<KeyValuePair<Object, double>> isDue = pair => pair.Value <= Time.timeAsDouble + Slack;
        if (doomed.Count == 0) return;
        var due = doomed.FindAll(isDue);
        doomed.RemoveAll(isDue);
        foreach (var pair in due) Object.DestroyImmediate(pair.Key);
        Scripts.RemoveAll(script => script.IsDestroyed);
        World.GameObjects.RemoveAll(node => node.IsDestroyed);
    }

    public static void Step(double time, double passed) {
        if (Time.frameCount > 0) Resume(Coroutine.Moment.EndOfFrame);
        Time.Advance(time, passed);
        Graphics.BeginFrame();
        if (Time.frameCount == 1) {
            World.Read(Bridge.Ask(Command.ReadWorld));
            foreach (MonoBehaviour script in Scripts.ToArray()) script.Refresh();
        }
        StartNewScripts();
        RunFixedSteps();
        RunTimers();
        CallAll("Update");
        Resume(Coroutine.Moment.AfterUpdate);
        StartNewScripts();
        CallAll("LateUpdate");
        DestroyDoomed();
    }
}
}
