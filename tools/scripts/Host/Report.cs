// Messages for the user, each at the script's line that caused it.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Reflection;
using System.Text;

namespace Penumbra {
// src/scripts/sources.c has the codes for these.
enum Fault { Log, Compile, Exception, Unsupported, BadValue, NoMono }

struct Place {
    public int Source, Line, Column;
    public int Value; // a serialised value, in place of the rest
}

static class Report {
    const int MostForOneLine = 3, MostLogs = 200;
    static readonly Dictionary<Place, int> counts = new Dictionary<Place, int>();
    static readonly HashSet<string> lacking = new HashSet<string>();
    static int logCount;

    // The innermost frame that is a script's.
    public static Place PlaceOf(StackTrace trace) {
        foreach (StackFrame frame in trace.GetFrames() ?? new StackFrame[0]) {
            SourceFile file = SourceFile.Compiled(frame.GetFileName());
            if (file != null) return new Place { Source = file.Number, Line = frame.GetFileLineNumber() };
        }
        return new Place { Source = Watchdog.Running };
    }

    public static void At(Fault fault, Place place, string text) {
        if (Bridge.IsMainThread)
            Bridge.Send(Command.Report, fault, place.Source, place.Line, place.Column, place.Value, text);
    }

    // A line that speaks in every frame is heard only at first.
    static void Sparingly(Fault fault, StackTrace trace, string text) {
        Place place = PlaceOf(trace), key = place;
        key.Column = (int)fault;
        int count;
        counts.TryGetValue(key, out count);
        counts[key] = ++count;
        if (count <= MostForOneLine) At(fault, place, text);
    }

    public static void Log(string text) {
        if (Bridge.IsMainThread && logCount++ < MostLogs) Sparingly(Fault.Log, new StackTrace(true), text);
    }

    public static void Error(string text) => Sparingly(Fault.Exception, new StackTrace(true), text);

    // The script carries on without it.
    public static void Unsupported(string what) {
        if (Bridge.IsMainThread && lacking.Add(Watchdog.Running + what))
            At(Fault.Unsupported, PlaceOf(new StackTrace(true)), what + " is not supported");
    }

    public static T Unsupported<T>(string what, T instead) {
        Unsupported(what);
        return instead;
    }

    public static void Thrown(Exception exception) {
        while ((exception is TargetInvocationException || exception is TypeInitializationException) &&
               exception.InnerException != null)
            exception = exception.InnerException;
        if (exception is OutOfMemoryException) Watchdog.End(Ending.Memory, exception);
        if (exception is StackOverflowException) Watchdog.End(Ending.Recursion, exception);
        Sparingly(Fault.Exception, new StackTrace(exception, true),
                  exception.GetType().Name + ": " + exception.Message);
    }
}

// What a script writes to the console becomes its log.
sealed class LogWriter : TextWriter {
    const int LongestLine = 1000;
    readonly StringBuilder line = new StringBuilder();

    public override Encoding Encoding => Encoding.UTF8;

    public override void Write(char character) {
        if (character != '\n') {
            if (line.Length < LongestLine) line.Append(character);
            return;
        }
        Report.Log(line.ToString());
        line.Clear();
    }
}
}
