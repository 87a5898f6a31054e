// One variant of one program as the compiler has read it, errors and all, with the meaning of each name in it.
#pragma once

#include "hlsl/directives.h"
#include "hlsl/index.h"
#include "language/outline.h"

typedef struct MacroMention {
    Span span;
    const Macro *macro;
} MacroMention;

typedef struct Inclusion {
    Span name;
    const Source *source;
} Inclusion;

typedef struct View {
    Snapshot *snapshot;
    Arena *arena;
    const Pass *pass;
    Span place; // that it was made for; may be nowhere
    TokenList tokens;
    HlslUnit *unit;
    LIST(MacroMention) macro_mentions;
    Map macros; // to the last Macro of each name
    LIST(Inclusion) inclusions;
    bool reaches_place, skips_place;
    StrList deciding_names; // in the conditions around the place
} View;

// A pass for each program of a file, whatever errors it has. An include file is one program.
PassList programs_in(Snapshot *snapshot, const Source *source);
// Adds the host, and the user's shaders whose passes it takes, unless they are there.
void add_with_used_shaders(Snapshot *snapshot, SourceList *shaders, const Source *host);
// The programs in all of those.
PassList programs_of(Snapshot *snapshot, const Source *host);
// Whether one of the host's programs includes the file when no keyword is on.
bool programs_include(Snapshot *snapshot, const Source *host, const Source *source);
// A block that no pass has, as a program of its own.
Pass program_of_block(Snapshot *snapshot, const CodeBlock *block);

// `choices` may be NULL. The faults of preprocessing and parsing go to `diags`, which may be NULL too.
View *view_create(Snapshot *snapshot, Arena *arena, const Pass *pass, const uint32_t *choices, Diags *diags);
// A view in which the code at the spot is compiled: if need be with keywords on, or with its #if held to be true.
View *view_at(Snapshot *snapshot, const Spot *spot);

// The last token before a place of the file; NULL if there is none.
const Token *view_token_before(const View *view, Span place);
