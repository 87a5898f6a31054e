// What Penumbra's own tools need of the operating system beyond standard C. It may change in any release.
#ifndef PENUMBRA_TOOLING_HOST_H
#define PENUMBRA_TOOLING_HOST_H

#include "../penumbra.h"

#ifdef __cplusplus
extern "C" {
#endif

// Call it first in main. It makes the arguments UTF-8 and the standard streams binary, where they are not already.
PN_API void pn_start_program(int *count, char ***words);

typedef enum pn_stream { PN_STANDARD_OUTPUT = 1, PN_STANDARD_ERROR = 2 } pn_stream;

// Whether the stream goes to a terminal that takes escape sequences.
PN_API bool pn_is_terminal(pn_stream stream);
// Takes the bytes that have come on standard input, and returns how many; -1 at its end. Unless it `waits`, that may be
// none.
PN_API ptrdiff_t pn_read_standard_input(void *buffer, size_t size, bool waits);

typedef struct pn_character {
    uint32_t code, length; // a byte that starts no UTF-8 character is U+FFFD, of length 1
    bool is_valid;
    bool is_printable; // where it stands, neither a terminal nor a CI runner takes it for part of a command
} pn_character;

// The one that starts at the offset `at`, which is below `size`.
PN_API pn_character pn_character_at(const char *text, size_t size, size_t at);

// Whether there is a file or a folder there.
PN_API bool pn_path_exists(const char *path);
// By a clock that never goes back.
PN_API double pn_seconds(void);
// At most 256, fit for a secret. False if the system gives none.
PN_API bool pn_random_bytes(void *bytes, size_t size);
// False where there is no desktop, or no browser could be started.
PN_API bool pn_open_in_browser(const char *address);

typedef void pn_any_function(void);

// A shared library, which stays loaded; NULL if it cannot be.
PN_API void *pn_open_library(const char *name);
// NULL if the library has no such function.
PN_API pn_any_function *pn_library_function(void *library, const char *name);

#ifdef __cplusplus
}
#endif

#endif
