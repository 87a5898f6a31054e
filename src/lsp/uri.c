// Percent-encoding, and the forms that editors give to drive letters and network shares.
#include "lsp/uri.h"

#include "base/path.h"
#include "base/system.h"
#include "hlsl/lexer.h"

#include <ctype.h>
#include <stdlib.h>

static bool starts_with_drive(Str path) {
    return path.length >= 2 && starts_name(path.data[0]) && path.data[1] == ':' &&
           (path.length == 2 || path.data[2] == '/' || path.data[2] == '\\');
}

static Str percent_decoded(Arena *arena, Str text) {
    Text decoded = {.arena = arena};
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.data[i];
        if (byte == '%' && i + 2 < text.length && isxdigit((unsigned char)text.data[i + 1]) &&
            isxdigit((unsigned char)text.data[i + 2])) {
            byte = (char)strtol((char[]){text.data[i + 1], text.data[i + 2], 0}, NULL, 16);
            i += 2;
        }
        if (!byte) return STR("");
        text_append(&decoded, (Str){&byte, 1});
    }
    return text_str(&decoded);
}

Str uri_to_path(Arena *arena, Str uri) {
    if (!str_starts_with_nocase(uri, "file:/")) return STR("");
    Str rest = percent_decoded(arena, str_slice(uri, strlen("file:/"), uri.length)), host = STR("");
    if (str_starts_with(rest, "/")) {
        rest = str_slice(rest, 1, rest.length);
        if (!starts_with_drive(rest)) host = str_take_part(&rest, '/');
    }
    if (!rest.length) return STR("");
    if (host.length && !str_is_nocase(host, "localhost"))
        return path_join(arena, str_format(arena, "//%.*s", STR_ARG(host)), rest);
    if (!starts_with_drive(rest)) return path_join(arena, STR("/"), rest);
    return path_join(arena, STR(""),
                     str_format(arena, "%c%.*s", ascii_lower(rest.data[0]), STR_ARG(str_slice(rest, 1, rest.length))));
}

Str uri_from_path(Arena *arena, Str path) {
    // A folder that an option names may be relative.
    if (!str_starts_with(path, "/") && !starts_with_drive(path))
        path = path_join(arena, system_real_path(arena, "."), path);
    Text uri = {.arena = arena};
    text_append(&uri, str_starts_with(path, "//") ? STR("file:")
                      : starts_with_drive(path)   ? STR("file:///")
                                                  : STR("file://"));
    for (size_t i = 0; i < path.length; i++) {
        char c = path.data[i];
        text_printf(&uri, continues_name(c) || strchr("/-.~", c) ? "%c" : "%%%02X", (unsigned char)c);
    }
    return text_str(&uri);
}
