// Nothing here looks at the disk. Unity's files are often written on Windows, so their paths may have '\' anywhere.
#include "base/path.h"

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

#ifdef _WIN32
// A user's path may have either.
static bool ends_folder(char c) {
    return is_separator(c);
}

size_t path_root_length(Str path) {
    if (path.length >= 3 && path.data[1] == ':' && is_separator(path.data[2])) return 3;
    if (!path.length || !is_separator(path.data[0])) return 0;
    if (path.length < 3 || !is_separator(path.data[1])) return 1;
    size_t end = 2;
    for (int names = 0; end < path.length && names < 2; end++)
        names += is_separator(path.data[end]);
    return end;
}
#else
static bool ends_folder(char c) {
    return c == '/';
}

size_t path_root_length(Str path) {
    return path.length && is_separator(path.data[0]);
}
#endif

bool path_is_absolute(Str path) {
    return path_root_length(path);
}

Str path_name(Str path) {
    size_t start = path.length;
    while (start && !ends_folder(path.data[start - 1]))
        start--;
    return str_slice(path, start, path.length);
}

Str path_stem(Str path) {
    Str name = path_name(path);
    const char *dot = name.length ? memrchr(name.data, '.', name.length) : NULL;
    return dot ? str_slice(name, 0, dot - name.data) : name;
}

Str path_folder(Str path) {
    size_t end = path.length - path_name(path).length, root = path_root_length(path);
    return str_slice(path, 0, MAX(end ? end - 1 : 0, root));
}

static void append_name(Text *path, Str name) {
    if (!name.length || str_is(name, ".")) return;
    Str so_far = text_str(path);
    if (str_is(name, "..") && so_far.length && !str_is(path_name(so_far), "..") && !str_is(path_name(so_far), ".")) {
        path->bytes.count = path_folder(so_far).length;
        text_append(path, STR(""));
        return;
    }
    if (so_far.length && !ends_folder(so_far.data[so_far.length - 1])) text_append(path, STR("/"));
    text_append(path, name);
}

Str path_join(Arena *arena, Str folder, Str relative) {
    Text path = {.arena = arena};
    size_t root = path_root_length(relative);
    if (root) folder = str_slice(relative, 0, root);
    while (folder.length > MAX(path_root_length(folder), 1) && ends_folder(folder.data[folder.length - 1]))
        folder.length--;
    text_append(&path, folder);
    for (size_t i = 0; i < folder.length; i++)
        if (i < root ? is_separator(folder.data[i]) : ends_folder(folder.data[i])) path.bytes.items[i] = '/';
    for (size_t start = root, end = root; end <= relative.length; end++) {
        if (end < relative.length && !is_separator(relative.data[end])) continue;
        append_name(&path, str_slice(relative, start, end));
        start = end + 1;
    }
    return text_str(&path);
}

Str path_plain_name(Arena *arena, Str words, size_t longest) {
    size_t length = MIN(words.length, longest);
    char *name = arena_alloc(arena, length + 1, 1);
    for (size_t i = 0; i < length; i++) {
        char c = words.data[i], letter = ascii_lower(c);
        bool is_plain = (letter >= 'a' && letter <= 'z') || (c >= '0' && c <= '9') || (c == '-' && i);
        name[i] = (char)(is_plain ? c : '_');
    }
    return (Str){name, length};
}

bool path_ends_with_any(Str path, const char *const *endings) {
    while (*endings && !str_ends_with_nocase(path, *endings))
        endings++;
    return *endings;
}

bool path_is_under(Str path, Str folder) {
    if (folder.length && folder.data[folder.length - 1] == '/') folder.length--;
    return path.length > folder.length + 1 && path.data[folder.length] == '/' &&
           str_equal(str_slice(path, 0, folder.length), folder);
}
