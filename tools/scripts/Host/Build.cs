// One run of Mono's compiler, whose outcome is cached by all that went into it.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Penumbra {
sealed class Build {
    const int MostSeconds = 60;
    public static string CacheFolder;
    public string Name, Messages = "";
    public byte[] Code = {}, Symbols = {};
    string key;

    static string Symbol(string version) => "UNITY_" + version + "_OR_NEWER";

    // Those of a desktop game made with Unity 2019.4.
    static string Defines() {
        const string Versions =
            "5_3 5_4 5_5 5_6 2017_1 2017_2 2017_3 2017_4 2018_1 2018_2 2018_3 2018_4 2019_1 2019_2 2019_3 2019_4";
        return string.Join(";", Versions.Split(' ').Select(Symbol)) +
               ";UNITY_2019;UNITY_2019_4;UNITY_STANDALONE;ENABLE_MONO;ENABLE_LEGACY_INPUT_MANAGER;NET_4_6;PENUMBRA";
    }

    public static Build Of(string name, List<SourceFile> batch, string preamble, List<Build> earlier) {
        string inputs = typeof(Build).Module.ModuleVersionId + name + preamble +
                        string.Concat(batch.Select(file => file.CompiledName)) + earlier.LastOrDefault()?.key;
        var build = new Build { Name = name, key = SourceFile.Hash(Encoding.UTF8.GetBytes(inputs)) };
        if (build.Recall()) return build;
        string folder =
            Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), "penumbra-" + Path.GetRandomFileName()))
                .FullName;
        try {
            if (build.Run(folder, batch, preamble, earlier)) build.Remember();
        } finally {
            Directory.Delete(folder, true);
        }
        return build;
    }

    // False if the outcome may be another next time.
    bool Run(string folder, List<SourceFile> batch, string preamble, List<Build> earlier) {
        File.WriteAllText(Path.Combine(folder, "Preamble.cs"), preamble);
        File.WriteAllBytes(Path.Combine(folder, "UnityEngine.dll"), File.ReadAllBytes(typeof(Build).Assembly.Location));
        foreach (SourceFile file in batch) File.WriteAllBytes(Path.Combine(folder, file.CompiledName), file.Bytes);
        foreach (Build build in earlier) File.WriteAllBytes(Path.Combine(folder, build.Name + ".dll"), build.Code);
        string arguments =
            $"-target:library -out:{Name}.dll -debug -unsafe -warn:0 -codepage:utf8 -langversion:latest " +
            $"-define:{Defines()} -r:UnityEngine.dll Preamble.cs " +
            string.Concat(earlier.Select(build => $"-r:{build.Name}.dll ")) +
            string.Join(" ", batch.Select(file => file.CompiledName));
        var start = new ProcessStartInfo("mcs", arguments) { WorkingDirectory = folder, UseShellExecute = false,
                                                             RedirectStandardError = true };
        using (Process compiler = Process.Start(start)) {
            var messages = compiler.StandardError.ReadToEndAsync();
            for (int seconds = 0; !compiler.WaitForExit(1000); seconds++) {
                Bridge.Flush();
                if (seconds == MostSeconds) compiler.Kill();
            }
            Messages = messages.Result;
            if (compiler.ExitCode != 0) return Messages.Contains("): error CS");
        }
        Code = File.ReadAllBytes(Path.Combine(folder, Name + ".dll"));
        Symbols = File.ReadAllBytes(Path.Combine(folder, Name + ".dll.mdb"));
        return true;
    }

    string CachePath => Path.Combine(CacheFolder, "scripts", key);
    string Checksum => SourceFile.Hash(Code) + SourceFile.Hash(Symbols);

    bool Recall() {
        try {
            string[] parts = CacheFolder != "" && File.Exists(CachePath)
                                 ? File.ReadAllText(CachePath).Split(new[] { '\n' }, 4)
                                 : null;
            if (parts == null || parts.Length < 4) return false;
            Code = Convert.FromBase64String(parts[1]);
            Symbols = Convert.FromBase64String(parts[2]);
            Messages = parts[3];
            if (parts[0] == Checksum) return true;
        } catch (Exception fault)
            when (fault is IOException || fault is UnauthorizedAccessException || fault is FormatException) {
            // It is compiled again.
        }
        Code = Symbols = new byte[0];
        return false;
    }

    void Remember() {
        if (CacheFolder == "") return;
        string partial = CachePath + Path.GetRandomFileName();
        try {
            Directory.CreateDirectory(Path.GetDirectoryName(CachePath));
            File.WriteAllText(partial, string.Join("\n", Checksum, Convert.ToBase64String(Code),
                                                   Convert.ToBase64String(Symbols), Messages));
            File.Delete(CachePath);
            File.Move(partial, CachePath);
        } catch (Exception fault) when (fault is IOException || fault is UnauthorizedAccessException) {
            // A cache that cannot be written only costs time.
        }
    }
}

sealed class CompileError {
    static readonly int[] missingNames = { 103, 234, 246, 426 }, missingMembers = { 117, 1061 };
    static readonly int[] otherSignatures = { 115, 200, 305, 308, 1501, 1502, 1729, 1739 };
    const int NewerLanguage = 1644, WrongArgument = 1503;

    public SourceFile File;
    public Place Place;
    int code;
    string text;
    string[] quoted = {};

    public static CompileError OfWholeFile(SourceFile file, string messages) => new CompileError {
        File = file, Place = new Place { Source = file.Number }, text = "Mono's compiler gave up: " + messages.Trim()
    };

    public static List<CompileError> Parse(string messages) {
        var errors = new List<CompileError>();
        foreach (Match match in Regex.Matches(messages, @"^(\w+\.cs)\((\d+),(\d+)\+?\): error CS(\d+): (.*)$",
                                              RegexOptions.Multiline)) {
            SourceFile file = SourceFile.Compiled(match.Groups[1].Value);
            Func<int, int> number = group => int.Parse(match.Groups[group].Value);
            if (file == null || number(4) == WrongArgument) continue;
            string text = match.Groups[5].Value.Trim();
            errors.Add(new CompileError {
                File = file, Place = new Place { Source = file.Number, Line = number(2), Column = number(3) },
                code = number(4), text = text.Replace('`', '\''),
                quoted = Regex.Matches(text, "`([^']*)'").Cast<Match>().Select(name => name.Groups[1].Value).ToArray()
            });
        }
        return errors;
    }

    bool LacksName => missingNames.Contains(code) && quoted.Length > 0;
    bool LacksMember => missingMembers.Contains(code) && quoted.Length > 1;
    public string MissingName => LacksName ? quoted[0] : LacksMember ? quoted[1] : "";

    // One letter added, dropped or changed, two swapped, or any in another case.
    static bool IsSlipOf(string word, string known) {
        string a = word.ToLowerInvariant(), b = known.ToLowerInvariant();
        int start = 0, end = 0, shorter = Math.Min(a.Length, b.Length);
        while (start < shorter && a[start] == b[start]) start++;
        while (start + end < shorter && a[a.Length - 1 - end] == b[b.Length - 1 - end]) end++;
        int differing = Math.Max(a.Length, b.Length) - start - end;
        bool isSwap = differing == 2 && a.Length == b.Length && a[start] == b[start + 1] && a[start + 1] == b[start];
        return word != known && shorter > 4 && (differing <= 1 || isSwap) && !word.Any(char.IsDigit);
    }

    // Mono's parser stumbles over these without knowing them for C# 8 or 9.
    bool IsOfNewerSyntax() {
        const string Signs = @"\?\?=|\bnew\s*\(|\w\s+switch\s*(\{|$)|\busing\s+var\b|\bis\s+not\b|\[\^|\w\.\.\w";
        string[] lines = Encoding.UTF8.GetString(File.Bytes).Split('\n');
        return Regex.IsMatch(text, "^(Unexpected symbol|Internal compiler error)") &&
               lines.Take(Place.Line).Any(line => Regex.IsMatch(line.TrimEnd(), "^[^/]*(" + Signs + ")"));
    }

    // Nothing lists all of Unity's names, so one that is not a slip of ours is taken to be Unity's.
    public void Tell() {
        var engine = typeof(CompileError).Assembly;
        Type owner = LacksMember ? engine.GetType(quoted[0]) : null;
        IEnumerable<string> known = owner != null ? owner.GetMembers().Select(member => member.Name)
                                    : LacksName   ? engine.GetExportedTypes().Select(type => type.Name)
                                                  : Enumerable.Empty<string>();
        string meant = known.FirstOrDefault(name => IsSlipOf(MissingName, name) &&
                                                    (owner != null || char.IsUpper(MissingName[0])));
        string lacking = meant != null   ? null
                         : owner != null ? owner.Name + "." + MissingName
                         : LacksName && char.IsUpper(MissingName[0])
                             ? (code == 234 ? quoted[1] + "." : "") + MissingName
                             : null;
        string said =
            char.ToLowerInvariant(text[0]) + text.Substring(1).Replace(". Are you missing an assembly reference?", "");
        bool isOurs = code == NewerLanguage || IsOfNewerSyntax() ||
                      (otherSignatures.Contains(code) && text.Contains("'UnityEngine."));
        if (lacking != null)
            Report.At(Fault.Unsupported, Place, $"'{lacking}' is neither in Penumbra's UnityEngine nor in the project");
        else if (isOurs)
            Report.At(Fault.Unsupported, Place, "Penumbra's C# 7 and UnityEngine do not take this: " + said);
        else Report.At(Fault.Compile, Place, said + (meant != null ? $"; did you mean '{meant}'?" : ""));
    }
}
}
