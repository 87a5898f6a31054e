// The script host: it waits for Penumbra's events, and runs the scripts' part of each.
using System;
using System.Globalization;
using System.Threading;
using UnityEngine;

namespace Penumbra {
static class Program {
    static void Main() {
        Bridge.IsMainThread = true;
        Thread.CurrentThread.CurrentCulture = CultureInfo.DefaultThreadCurrentCulture = CultureInfo.InvariantCulture;
        Watchdog.Start();
        Console.SetOut(new LogWriter());
        Console.SetError(new LogWriter());
        Bridge.Await();
    }

    static void Start(Message message) {
        Build.CacheFolder = message.Text();
        Application.ProjectFolder = message.Text();
        QualitySettings.IsLinear = message.Bool();
        Player.Stopped.UnionWith(message.Block<int>(4));
    }

    public static void Handle(Notice notice, Message message) {
        bool hasSucceeded = true;
        if (notice == Notice.Start) Start(message);
        else if (notice == Notice.Step) Step(message);
        else hasSucceeded = Cameras.Handle(notice, message);
        World.Flush();
        Bridge.Send(Command.Done, hasSucceeded, Cameras.WatchesCameras, Cameras.WatchesObjects);
        Bridge.Flush();
    }

    static void Step(Message message) {
        double time = message.Double(), passed = message.Double();
        Screen.width = message.Int();
        Screen.height = message.Int();
        Fields.Forget();
        for (int id; (id = message.Int()) != 0;) ((GameObject)World.Find(id)).TakePose(message);
        Player.Step(time, passed);
    }
}
}
