// Every place where one thing is named: in all variants of all programs that can see it, and in ShaderLab.
#pragma once

#include "language/meaning.h"

// A name that follows another's, as `_MainTex_ST` does `_MainTex`.
typedef struct Companion {
    const char *prefix;
    Str suffix;
    enum { COMPANION_UNIFORM, COMPANION_MEMBER, COMPANION_KEYWORD } kind; // a keyword is in capitals
} Companion;

typedef LIST(Companion) Companions;

Str companion_name(Arena *arena, const Companion *companion, Str name);

typedef struct Site {
    Span span;
    bool declares;
    const Companion *companion; // NULL for the name itself
} Site;

typedef LIST(Site) Sites;

typedef enum SiteReach {
    SITES_NEARBY,     // each of the host's programs, once
    SITES_EVERYWHERE, // their variants too, and the other shaders that share a file with the name in it
} SiteReach;

bool meaning_has_sites(const Meaning *meaning);
// From a local's declaration to the end of its scope; nowhere for anything else.
Span meaning_scope(const View *view, const Meaning *meaning);
// By file and then in order. `companions` may be NULL.
Sites sites_find(Snapshot *snapshot, const Meaning *meaning, const Companions *companions, SiteReach reach);
