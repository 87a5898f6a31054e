// Input text, and places in it.
#pragma once

#include "base/str.h"

typedef struct Source Source;
typedef struct Trail Trail;
typedef struct Milestones Milestones;

// Zero is "nowhere". A span with a source, offset 0 and length 0 means the file as a whole.
typedef struct Span {
    const Source *source;
    uint32_t offset, length;
    const Trail *trail;
} Span;

// How text came to be read at a place: through a macro or an #include, whose own span may have a trail in turn.
struct Trail {
    enum { TRAIL_MACRO, TRAIL_INCLUDE } kind;
    Span at; // the macro's name where it is used, or the directive
};

struct Source {
    Str path;               // opens from the working folder; a C string too
    Str bytes;              // the whole file, followed by a NUL
    Str text;               // `bytes` without its byte-order marks; spans count from here
    bool built_in;          // part of Penumbra's library
    Span origin;            // of generated text: the user's words that its faults are reported at
    Milestones *milestones; // for span_position; NULL in a short text
};

// Neither `path` nor `text` is copied; both must be followed by a NUL.
Source *source_create(Arena *arena, Str path, Str text);

// Neither part of Penumbra's library nor generated.
static inline bool source_is_users(const Source *source) {
    return !source->built_in && !source->origin.source;
}

// Git LFS leaves such a note in place of a large file that it has not fetched.
static inline bool source_is_lfs_pointer(const Source *source) {
    return str_starts_with(source->text, "version https://git-lfs.");
}

// By its byte-order mark, or else by the zeros between its first characters.
static inline bool source_is_utf16(const Source *source) {
    const char *text = source->text.data;
    if (str_starts_with(source->text, "\xFF\xFE") || str_starts_with(source->text, "\xFE\xFF")) return true;
    return source->text.length >= 4 && (!text[0] && !text[2]) != (!text[1] && !text[3]);
}

#define UTF16_FAULT "the file is saved as UTF-16; save it as UTF-8"

typedef struct Position {
    uint32_t line, column; // from 1; columns count UTF-8 characters
    Str line_text;         // without its line end
    uint32_t line_offset;  // of the span's start, in bytes
} Position;

// Lines end at LF, CR LF or a lone CR. After the first call for a source, it costs the same anywhere in any text.
Position span_position(Span span);

// False for nowhere, and for a file as a whole.
static inline bool span_has_place(Span span) {
    return span.source && (span.offset || span.length);
}

static inline Str span_text(Span span) {
    return str_slice(span.source->text, span.offset, (size_t)span.offset + span.length);
}

// Where it stands once every macro is seen as its use.
static inline Span span_outside_macros(Span span) {
    while (span.trail && span.trail->kind == TRAIL_MACRO)
        span = span.trail->at;
    return span;
}

// Whether `place` starts in `span`, or at its end.
static inline bool span_holds(Span span, Span place) {
    return span.source == place.source && place.offset >= span.offset && place.offset - span.offset <= span.length;
}

// From the start of `first` to the end of `last`, or just `first` where they are not in one stretch of text.
Span span_join(Span first, Span last);
