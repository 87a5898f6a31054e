// The functions of the GNU C library that Penumbra uses and Windows lacks. Its build includes this before every file.
#pragma once

#include <string.h>

static inline void *memrchr(const void *bytes, int byte, size_t size) {
    for (const unsigned char *start = bytes; size--;)
        if (start[size] == (unsigned char)byte) return (void *)(start + size);
    return NULL;
}

static inline void *memmem(const void *bytes, size_t size, const void *part, size_t part_size) {
    const char *start = bytes, *first = part;
    for (size_t at = 0; at + part_size <= size; at++)
        if (!part_size || (start[at] == *first && !memcmp(start + at, part, part_size))) return (void *)(start + at);
    return NULL;
}

// GCC knows the name as a built-in function.
#define stpcpy copy_to_end
static inline char *stpcpy(char *to, const char *from) {
    size_t length = strlen(from);
    return (char *)memcpy(to, from, length + 1) + length;
}
