// A C# file of the project, and the names by which one is found to need another. That may find more files than are
// needed, which does no harm: one that does not compile is left out again.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;

namespace Penumbra {
sealed class SourceFile {
    static readonly Dictionary<string, SourceFile> compiled = new Dictionary<string, SourceFile>();
    static readonly HashSet<string> typeWords = new HashSet<string> { "class", "struct", "interface", "enum" };

    public readonly int Number;
    public readonly string Path;
    public readonly byte[] Bytes;
    // From each type and extension method to its namespace.
    public readonly Dictionary<string, string> Declared = new Dictionary<string, string>();
    public readonly HashSet<string> Mentioned = new HashSet<string>();
    public readonly List<string> UnityNamespaces = new List<string>(); // that it has a `using` for
    string compiledName;

    public SourceFile(int number, string path, byte[] bytes) {
        Number = number;
        Path = path;
        Bytes = bytes;
        Scan(Tokens(new StreamReader(new MemoryStream(bytes)).ReadToEnd()));
    }

    // By its content, so that what was compiled serves wherever the file is.
    public string CompiledName {
        get {
            if (compiledName != null) return compiledName;
            compiledName = Hash(Bytes) + ".cs";
            if (!compiled.ContainsKey(compiledName)) compiled[compiledName] = this;
            return compiledName;
        }
    }

    public static string
        Hash(byte[] bytes) => BitConverter.ToString(new SHA256Managed().ComputeHash(bytes), 0, 16).Replace("-", "");

    public static SourceFile Compiled(string path) {
        SourceFile file;
        return path != null && compiled.TryGetValue(System.IO.Path.GetFileName(path), out file) ? file : null;
    }

    public bool CanSee(string space) => space == "" || Mentioned.Contains(space.Substring(space.LastIndexOf('.') + 1));

    static bool IsWordPart(char character) => char.IsLetterOrDigit(character) || character == '_';

    static int After(string text, int start, string ending) {
        int found = text.IndexOf(ending, Math.Min(start, text.Length), StringComparison.Ordinal);
        return found < 0 ? text.Length : found + ending.Length;
    }

    static int AfterQuoted(string text, int start) {
        bool isVerbatim = start > 0 && text[start - 1] == '@';
        int at = start + 1;
        while (at < text.Length && text[at] != text[start] && (isVerbatim || text[at] != '\n'))
            at += text[at] == '\\' && !isVerbatim ? 2 : 1;
        return at + 1;
    }

    // An interpolated string may name types, so it is read as code.
    static List<string> Tokens(string text) {
        var tokens = new List<string>();
        for (int at = 0, end; at < text.Length; at = end) {
            char first = text[at], second = at + 1 < text.Length ? text[at + 1] : ' ';
            end = at + 1;
            if (first == '#' || (first == '/' && second == '/')) {
                end = After(text, at, "\n");
            } else if (first == '/' && second == '*') {
                end = After(text, at + 2, "*/");
            } else if (first == '$' && second == '"') {
                end = Math.Min(AfterQuoted(text, at + 1), text.Length);
                tokens.AddRange(Tokens(text.Substring(at + 2, end - at - 2))
                                    .FindAll(token => IsWordPart(token[0]) && !typeWords.Contains(token)));
            } else if (first == '"' || first == '\'') {
                end = AfterQuoted(text, at);
            } else if (!char.IsWhiteSpace(first)) {
                while (IsWordPart(first) && end < text.Length && IsWordPart(text[end])) end++;
                tokens.Add(text.Substring(at, end - at));
            }
        }
        return tokens;
    }

    // The name before the parameters that open at `open`, and before any type parameters.
    static string NameBefore(List<string> tokens, int open) {
        int at = tokens[open - 1] == ">" ? tokens.LastIndexOf("<", open) : open;
        return at > 0 ? tokens[at - 1] : "";
    }

    void Scan(List<string> tokens) {
        var spaces = new Stack<string>(new[] { "" });
        int depth = 0; // of braces that are not a namespace's
        for (int i = 0; i + 2 < tokens.Count; i++) {
            string token = tokens[i], space = spaces.Peek();
            int open = token == "namespace"                ? tokens.IndexOf("{", i)
                       : token == "delegate" && depth == 0 ? tokens.IndexOf("(", i)
                                                           : -1;
            if (token == "using" && depth == 0 && tokens[i + 1].StartsWith("Unity", StringComparison.Ordinal)) {
                UnityNamespaces.Add(string.Concat(tokens.Skip(i + 1).TakeWhile(part => part != ";")));
            } else if (token == "namespace" && open > 0) {
                spaces.Push((space + "." + string.Concat(tokens.GetRange(i + 1, open - i - 1))).TrimStart('.'));
                i = open;
            } else if (open > 0) {
                Declared[NameBefore(tokens, open)] = space;
            } else if (token == "{") {
                depth++;
            } else if (token == "}") {
                if (depth > 0) depth--;
                else if (spaces.Count > 1) spaces.Pop();
            } else if (depth == 0 && typeWords.Contains(token) && IsWordPart(tokens[i + 1][0])) {
                Declared[tokens[i + 1]] = space;
            } else if (depth == 1 && token == "(" && tokens[i + 1] == "this" && IsWordPart(tokens[i + 2][0])) {
                Declared[NameBefore(tokens, i)] = space;
            }
        }
        Mentioned.UnionWith(tokens);
    }
}
}
