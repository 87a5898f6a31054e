#include "base/path.h"

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

Str path_name(Str path) {
    size_t start = path.length;
    while (start && path.data[start - 1] != '/')
        start--;
    return str_slice(path, start, path.length);
}

Str path_stem(Str path) {
    Str name = path_name(path);
    const char *dot = name.length ? memrchr(name.data, '.', name.length) : NULL;
    return dot ? str_slice(name, 0, dot - name.data) : name;
}

Str path_folder(Str path) {
    size_t end = path.length - path_name(path).length;
    return str_slice(path, 0, end > 1 ? end - 1 : end);
}

static void append_name(Text *path, Str name) {
    Str so_far = text_str(path), last = path_name(so_far);
    if (!name.length || str_is(name, ".")) return;
    if (str_is(name, "..") && so_far.length && !str_is(last, "..") && !str_is(last, ".")) {
        path->bytes.count = path_folder(so_far).length;
        text_append(path, STR(""));
        return;
    }
    if (last.length) text_append(path, STR("/"));
    text_append(path, name);
}

Str path_join(Arena *arena, Str folder, Str relative) {
    Text path = {.arena = arena};
    while (folder.length > 1 && folder.data[folder.length - 1] == '/')
        folder.length--;
    text_append(&path, relative.length && is_separator(relative.data[0]) ? STR("/") : folder);
    for (size_t start = 0, end = 0; end <= relative.length; end++) {
        if (end < relative.length && !is_separator(relative.data[end])) continue;
        append_name(&path, str_slice(relative, start, end));
        start = end + 1;
    }
    return text_str(&path);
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
