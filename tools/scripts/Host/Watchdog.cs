// Ends this process when a script hangs or grows without end, and leaves word of which it was in the shared page.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading;

namespace Penumbra {
// src/scripts/scripts.c has the words for these.
enum Ending { Crash, Hang, Exit, Memory, Recursion }

static unsafe class Watchdog {
    const double WorkingSeconds = 5, IdleSeconds = 10, SecondsWithDrawing = 30;
    const long MemoryBytes = 1L << 30;
    const int NapMilliseconds = 50, PageDescriptor = 4;

    struct Progress {
        public int Running, Ending, Source, Line;
    }

    struct Poll {
        public int Descriptor;
        public short Events, Results;
    }

    [DllImport("libc")]
    static extern Progress *mmap(IntPtr address, IntPtr size, int protection, int flags, int descriptor, long offset);
    [DllImport("libc")]
    static extern int poll(ref Poll request, IntPtr count, int milliseconds);
    [DllImport("libc")]
    static extern int kill(int process, int signal);
    [DllImport("libc")]
    static extern int getrusage(int who, long *usage);
    [DllImport("libc")]
    static extern int setrlimit(int resource, long *limits);
    [DllImport("libc")]
    static extern int fcntl(int descriptor, int command, int argument);

    static Progress *page;
    static Thread main;
    static volatile int turn, outermost;
    static int lastSignOfLife;
    static volatile bool isEnding;
    public static volatile bool IsWaiting;

    public static int Running => page->Running;

    public static void Start() {
        const int ReadAndWrite = 3, Shared = 1, CoreSize = 4, SetFlags = 2, CloseOnExec = 1;
        page = mmap(IntPtr.Zero, (IntPtr)sizeof(Progress), ReadAndWrite, Shared, PageDescriptor, 0);
        // A program that a script starts must not keep the channel open after a crash.
        fcntl(Bridge.Channel, SetFlags, CloseOnExec);
        long *none = stackalloc long[2];
        none[0] = none[1] = 0;
        setrlimit(CoreSize, none);
        main = Thread.CurrentThread;
        AppDomain.CurrentDomain.ProcessExit += (sender, arguments) => End(Ending.Exit, null);
        AppDomain.CurrentDomain.UnhandledException += (sender, arguments) => EndThread(arguments.ExceptionObject);
        new Thread(Watch) { IsBackground = true }.Start();
    }

    // Returns what Leave takes.
    public static int Enter(int source) {
        int outer = page->Running;
        if (outer == 0) {
            turn++;
            outermost = source;
        }
        page->Running = source;
        return outer;
    }

    public static void Leave(int outer) {
        page->Running = outer;
        if (outer != 0 || Environment.TickCount - lastSignOfLife < 1000) return;
        lastSignOfLife = Environment.TickCount;
        Bridge.Flush();
    }

    // With all that it started.
    public static void Die() {
        const int Kill = 9;
        kill(0, Kill);
    }

    static void EndThread(object exception) {
        Place place = Report.PlaceOf(new StackTrace((Exception)exception, true));
        if (Thread.CurrentThread != main) page->Running = place.Source;
        End(Ending.Crash, (Exception)exception);
    }

    static StackTrace TraceOfMainThread() {
        if (Thread.CurrentThread == main) return new StackTrace(true);
        MethodInfo method =
            typeof(Thread).GetMethod("Mono_GetStackTraces", BindingFlags.Static | BindingFlags.NonPublic);
        return ((Dictionary<Thread, StackTrace>)method.Invoke(null, null))[main];
    }

    // Asking where a thread is may itself hang, so another thread ends the process if this one does not.
    public static void End(Ending ending, Exception exception) {
        const int PatienceMilliseconds = 2000;
        try {
            if (isEnding) Thread.Sleep(PatienceMilliseconds);
            isEnding = true;
            page->Ending = (int)ending;
            ThreadPool.QueueUserWorkItem(state => {
                Thread.Sleep(PatienceMilliseconds);
                Die();
            });
            Place place = Report.PlaceOf(exception != null ? new StackTrace(exception, true) : TraceOfMainThread());
            page->Source = place.Source;
            page->Line = place.Line;
            if (ending == Ending.Hang) page->Running = outermost;
        } finally {
            Die();
        }
    }

    // Naps are counted, and not the clock, so that a suspended program takes no harm.
    static void Watch() {
        const double Nap = NapMilliseconds / 1000.0;
        long *usage = stackalloc long[18];
        double workAtStart = 0, idle = 0, all = 0;
        for (int watched = -1;; all += Nap) {
            var channel = new Poll { Descriptor = Bridge.Channel };
            if (poll(ref channel, (IntPtr)1, NapMilliseconds) > 0) Die();
            getrusage(0, usage);
            double work = usage[0] + usage[2] + (usage[1] + usage[3]) / 1e6;
            if (watched != turn || Running == 0) {
                watched = turn;
                workAtStart = work;
                idle = all = 0;
            }
            if (!IsWaiting) idle += Nap;
            if (usage[4] * 1024 > MemoryBytes + startingBytes) End(Ending.Memory, null);
            if (work - workAtStart > WorkingSeconds || idle > IdleSeconds || all > SecondsWithDrawing)
                End(Ending.Hang, null);
        }
    }

    // The system counts a process's peak memory from that of its parent.
    static readonly long startingBytes = PeakBytes();

    static long PeakBytes() {
        long *usage = stackalloc long[18];
        getrusage(0, usage);
        return usage[4] * 1024;
    }
}
}
