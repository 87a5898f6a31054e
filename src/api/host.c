// Lends the tools the few system calls that they need, so that none is made outside src/base.
#include "penumbra/tooling/host.h"

#include "base/system.h"
#include "base/utf8.h"

void pn_start_program(int *count, char ***words) {
    system_start_program(count, words);
}

bool pn_is_terminal(pn_stream stream) {
    return system_is_terminal(stream);
}

ptrdiff_t pn_read_standard_input(void *buffer, size_t size, bool waits) {
    return system_read_input(buffer, size, waits);
}

pn_character pn_character_at(const char *text, size_t size, size_t at) {
    Character character = utf8_character_at((Str){text, size}, at);
    return (pn_character){character.code, character.length, character.is_valid, character.is_printable};
}

bool pn_path_exists(const char *path) {
    return system_file_kind(path) != FILE_MISSING;
}

double pn_seconds(void) {
    return system_seconds();
}

bool pn_random_bytes(void *bytes, size_t size) {
    return system_random_bytes(bytes, size);
}

bool pn_open_in_browser(const char *address) {
    return system_open_in_browser(address);
}

void *pn_open_library(const char *name) {
    return system_open_library(NULL, name, NULL);
}

pn_any_function *pn_library_function(void *library, const char *name) {
    return system_library_function(library, name);
}
