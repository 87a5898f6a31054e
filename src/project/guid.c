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

// Only ASCII counts, so that the asset of a file in UTF-16 is still found, and whoever needs its settings can say why
// not.
Guid guid_of_meta(Str text) {
    static const char key[] = "guid:";
    char kept[2 * GUID_DIGITS];
    Str line = {kept};
    for (size_t i = 0; i <= text.length; i++) {
        unsigned char byte = i < text.length ? text.data[i] : '\n';
        if (byte > ' ' && byte <= '~' && line.length < sizeof kept) kept[line.length++] = (char)byte;
        if (byte == ' ' && !line.length) kept[line.length++] = ' '; // the key of a nested reference is indented
        if (byte != '\n' && byte != '\r') continue;
        if (str_starts_with(line, key)) return guid_parse(str_slice(line, sizeof key - 1, line.length));
        line.length = 0;
    }
    return (Guid){0};
}

// They are all zeros but for the seventeenth digit.
bool guid_is_built_in(Guid guid) {
    return strspn(guid.digits, "0") == GUID_DIGITS / 2 &&
           strspn(guid.digits + GUID_DIGITS / 2 + 1, "0") == GUID_DIGITS / 2 - 1;
}
