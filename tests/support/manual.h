// The manual's Markdown pages, taken apart for the tests that hold them to the program.
#pragma once

#include "support/test.h"

// A fenced block of code, or the prose between two.
typedef struct Passage {
    bool is_code;
    Str language; // what follows the opening fence
    Str text;
    size_t line; // of the page, where the text starts
} Passage;

typedef struct Page {
    Str path, text;
    LIST(Passage) passages; // prose and code in turn, starting with prose
} Page;

typedef LIST(Page) PageList;

// README.md, CHANGELOG.md and every page under docs/.
PageList manual_pages(Arena *arena);
Page manual_page(Arena *arena, Str path);

// What the first group of an extended regular expression takes, in each match. Each is a C string too.
StrList find_all(Arena *arena, Str text, const char *pattern);
bool is_listed(StrList list, Str item);
