// Compiles the scripts that a scene needs, with the files that they need. Those with errors are left out and the rest
// compiled again, until what remains is sound.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using UnityEngine;

namespace Penumbra {
static class Compiler {
    const int MostAssemblies = 64;
    static readonly List<SourceFile> files = new List<SourceFile>();
    static readonly Dictionary<string, List<SourceFile>> declaring = new Dictionary<string, List<SourceFile>>();
    static readonly HashSet<string> done = new HashSet<string>(); // compiled names
    static readonly Dictionary<string, List<CompileError>> broken = new Dictionary<string, List<CompileError>>();
    static readonly HashSet<SourceFile> explained = new HashSet<SourceFile>();
    static readonly List<Build> builds = new List<Build>();
    static readonly List<Type> types = new List<Type>();
    static readonly Dictionary<Type, int> sourcesOfTypes = new Dictionary<Type, int>();
    static readonly Dictionary<int, Type> classes = new Dictionary<int, Type>();

    static string Stem(SourceFile file) => Path.GetFileNameWithoutExtension(file.Path);

    static void ReadNewFiles() {
        Message answer = Bridge.Ask(Command.ListSources);
        string[] paths = answer.List(answer.Text);
        while (files.Count < paths.Length) {
            int number = files.Count + 1;
            var file = new SourceFile(number, paths[number - 1], Bridge.Ask(Command.ReadSource, number).Block<byte>(1));
            files.Add(file);
            foreach (string name in file.Declared.Keys) {
                if (!declaring.ContainsKey(name)) declaring[name] = new List<SourceFile>();
                declaring[name].Add(file);
            }
        }
    }

    static IEnumerable<SourceFile> Declaring(string name, SourceFile user) {
        List<SourceFile> found;
        if (!declaring.TryGetValue(name, out found)) return Enumerable.Empty<SourceFile>();
        // A project may have a class twice, in folders that Unity compiles apart.
        return found.Where(file => user.CanSee(file.Declared[name]) &&
                                   (file.Mentioned.Contains("partial") || !user.Declared.ContainsKey(name)));
    }

    static List<SourceFile> WithAllNeeded(IEnumerable<SourceFile> wanted) {
        var seen = new HashSet<string>(done.Concat(broken.Keys));
        List<SourceFile> all = wanted.Where(file => seen.Add(file.CompiledName)).ToList();
        for (int i = 0; i < all.Count; i++)
            foreach (string word in all[i].Mentioned)
                foreach (SourceFile file in Declaring(word, all[i]).Concat(Declaring(word + "Attribute", all[i])))
                    if (seen.Add(file.CompiledName)) all.Add(file);
        return all;
    }

    // Later assemblies see the insides of this one, and a `using` may name a namespace of which nothing is needed.
    static string Preamble(List<SourceFile> batch) {
        var text = new StringBuilder();
        for (int i = builds.Count + 1; i < MostAssemblies; i++)
            text.Append($"[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(\"Scripts{i}\")]\n");
        IEnumerable<string> spaces =
            files.SelectMany(file => file.Declared.Values)
                .Concat(batch.SelectMany(file => file.UnityNamespaces))
                .Distinct()
                .Where(space => space != "" && space.All(c => char.IsLetterOrDigit(c) || c == '.' || c == '_') &&
                                batch.Any(file => file.CanSee(space)));
        foreach (string space in spaces) text.Append($"namespace {space} {{ class Placeholder{builds.Count} {{}} }}\n");
        return text.ToString();
    }

    static void Load(Build build, List<SourceFile> batch) {
        builds.Add(build);
        Assembly assembly = Assembly.Load(build.Code, build.Symbols);
        AppDomain.CurrentDomain.AssemblyResolve += (sender, request) =>
            request.Name == assembly.FullName ? assembly : null;
        types.AddRange(assembly.GetTypes());
        done.UnionWith(batch.Select(file => file.CompiledName));
    }

    static void Compile(List<SourceFile> wanted) {
        for (List<SourceFile> batch; (batch = WithAllNeeded(wanted)).Count > 0;) {
            Build build = Build.Of("Scripts" + builds.Count, batch, Preamble(batch), builds);
            if (build.Code.Length > 0) {
                Load(build, batch);
                return;
            }
            List<CompileError> errors = CompileError.Parse(build.Messages);
            // With no file to blame, the last is given up, since the first are the ones that were asked for.
            if (errors.Count == 0) errors.Add(CompileError.OfWholeFile(batch.Last(), build.Messages));
            foreach (var group in errors.GroupBy(error => error.File.CompiledName)) broken[group.Key] = group.ToList();
        }
    }

    // An error that only follows from another file's is told as that file's.
    static void Explain(SourceFile file) {
        const int MostErrors = 5;
        if (!explained.Add(file)) return;
        // What is missing brings on other errors.
        List<CompileError> errors = broken[file.CompiledName],
                           missing = errors.FindAll(error => error.MissingName != "");
        foreach (CompileError error in (missing.Count > 0 ? missing : errors)
                     .GroupBy(error => error.MissingName == "" ? (object)error : error.MissingName)
                     .Select(same => same.First())
                     .Take(MostErrors)) {
            SourceFile cause = Declaring(error.MissingName, file)
                                   .Concat(Declaring(error.MissingName + "Attribute", file))
                                   .FirstOrDefault(other => other != file && broken.ContainsKey(other.CompiledName));
            if (cause == null) {
                error.Tell();
                continue;
            }
            Explain(cause);
            Report.At(Fault.Log, error.Place, $"this script is left out, as it needs '{Path.GetFileName(cause.Path)}'");
        }
    }

    static Type FindClass(SourceFile file, Type kind) {
        if (!file.Path.EndsWith(".cs", StringComparison.OrdinalIgnoreCase)) {
            Report.At(Fault.Unsupported, new Place { Source = file.Number }, "only scripts in .cs files are supported");
            return null;
        }
        if (broken.ContainsKey(file.CompiledName)) {
            Explain(file);
            return null;
        }
        List<Type> own = types.FindAll(type => type.IsSubclassOf(kind) && !type.IsAbstract &&
                                               !type.ContainsGenericParameters && Declares(file, type));
        Type found = own.Find(type => type.Name == Stem(file)) ?? (own.Count == 1 ? own[0] : null);
        if (found != null) sourcesOfTypes[found] = file.Number;
        else
            Report.At(Fault.Compile, new Place { Source = file.Number },
                      $"the file has no {kind.Name} named '{Stem(file)}'");
        return found;
    }

    static bool Declares(SourceFile file, Type type) {
        string space;
        return file.Declared.TryGetValue(type.Name, out space) && space == (type.Namespace ?? "");
    }

    public static void Prepare(IEnumerable<int> sources) {
        List<int> wanted = sources.Distinct().Where(source => !classes.ContainsKey(source)).ToList();
        if (wanted.Count == 0) return;
        ReadNewFiles();
        Compile(wanted.ConvertAll(source => files[source - 1])
                    .FindAll(file => file.Path.EndsWith(".cs", StringComparison.OrdinalIgnoreCase)));
        foreach (int source in wanted) classes[source] = FindClass(files[source - 1], typeof(MonoBehaviour));
    }

    // Of a source that has been prepared; null if it has none that can run.
    public static Type ClassOf(int source) => classes.ContainsKey(source) ? classes[source] : null;

    public static Type ScriptableObjectNamed(string name) {
        SourceFile file = files.Find(candidate => Stem(candidate) == name);
        if (file == null) return null;
        Compile(new List<SourceFile> { file });
        return FindClass(file, typeof(ScriptableObject));
    }

    public static int SourceOf(Type type) {
        int source;
        if (sourcesOfTypes.TryGetValue(type, out source)) return source;
        return sourcesOfTypes[type] = files.Find(file => Declares(file, type))?.Number ?? Watchdog.Running;
    }
}
}
