// GUIDs are read from the text itself, since a project has too many `.meta` files to parse each as YAML.
#include "project/guid.h"

Guid guid_parse(Str text) {
    Guid guid = {0};
    if (text.length != GUID_DIGITS) return guid;
    for (size_t i = 0; i < GUID_DIGITS; i++)
        guid.digits[i] = ascii_lower(text.data[i]);
    bool is_valid = strspn(guid.digits, "0123456789abcdef") == GUID_DIGITS && strspn(guid.digits, "0") < GUID_DIGITS;
    return is_valid ? guid : (Guid){0};
}

Guid guid_of_meta(Str text) {
    static const char key[] = "guid:";
    for (size_t start = 0, end = 0; start < text.length; start = ++end) {
        while (end < text.length && text.data[end] != '\n' && text.data[end] != '\r')
            end++;
        Str line = str_slice(text, start, end);
        if (str_starts_with(line, key)) return guid_parse(str_trim(str_slice(line, sizeof key - 1, line.length)));
    }
    return (Guid){0};
}

// They are all zeros but for the seventeenth digit.
bool guid_is_built_in(Guid guid) {
    return strspn(guid.digits, "0") == GUID_DIGITS / 2 &&
           strspn(guid.digits + GUID_DIGITS / 2 + 1, "0") == GUID_DIGITS / 2 - 1;
}
