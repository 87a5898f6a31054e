// A place is counted from the last milestone before it. The milestones are set when a place is first asked for, since
// most files never have one named. Threads that ask at once all store the same numbers, so they need no lock.
#include "base/source.h"

#include <stdatomic.h>

enum { STRIDE = 512 }; // bytes between milestones

// What is known on reaching an offset.
typedef struct Tally {
    uint32_t line, column, line_start;
} Tally;

typedef struct Milestone {
    _Atomic(uint32_t) line, column, line_start;
    _Atomic(uint32_t) line_end; // the first at or after it
} Milestone;

struct Milestones {
    atomic_bool are_set;
    Milestone at[];
};

static const Tally start_of_text = {.line = 1, .column = 1};

Source *source_create(Arena *arena, Str path, Str text) {
    Source *source = NEW(arena, Source);
    *source = (Source){.path = path, .bytes = text, .text = text};
    while (str_starts_with(source->text, "\xEF\xBB\xBF"))
        source->text = str_slice(source->text, 3, source->text.length);
    if (source->text.length < STRIDE) return source;
    size_t count = source->text.length / STRIDE + 1;
    source->milestones = arena_buffer(arena, sizeof(Milestones) + count * sizeof(Milestone), 1);
    atomic_init(&source->milestones->are_set, false);
    return source;
}

static Tally count_on(Tally tally, Str text, size_t from, size_t to) {
    for (size_t i = from; i < to; i++) {
        char byte = text.data[i];
        if (byte == '\n' || (byte == '\r' && text.data[i + 1] != '\n'))
            tally = (Tally){tally.line + 1, 1, i + 1};
        else
            tally.column += byte != '\r' && (byte & 0xC0) != 0x80;
    }
    return tally;
}

// The first line end from `offset` on. The milestones after `offset` must have theirs.
static size_t find_line_end(const Source *source, size_t offset) {
    Str text = source->text;
    while (offset < text.length && text.data[offset] != '\n' && text.data[offset] != '\r')
        if (++offset % STRIDE == 0 && source->milestones) return source->milestones->at[offset / STRIDE].line_end;
    return offset;
}

static void set_milestones(const Source *source) {
    size_t count = source->text.length / STRIDE + 1;
    Tally tally = start_of_text;
    for (size_t i = 0; i < count; i++) {
        Milestone *milestone = &source->milestones->at[i];
        milestone->line = tally.line;
        milestone->column = tally.column;
        milestone->line_start = tally.line_start;
        if (i + 1 < count) tally = count_on(tally, source->text, i * STRIDE, (i + 1) * STRIDE);
    }
    for (size_t i = count; i--;)
        source->milestones->at[i].line_end = find_line_end(source, i * STRIDE);
    source->milestones->are_set = true;
}

static Tally tally_at(const Source *source, size_t offset) {
    if (!source->milestones) return count_on(start_of_text, source->text, 0, offset);
    if (!source->milestones->are_set) set_milestones(source);
    const Milestone *last = &source->milestones->at[offset / STRIDE];
    return count_on((Tally){last->line, last->column, last->line_start}, source->text, offset - offset % STRIDE,
                    offset);
}

Position span_position(Span span) {
    Str text = span.source->text;
    size_t offset = MIN(span.offset, text.length);
    // A place between CR and LF is the end of its line.
    if (offset && text.data[offset - 1] == '\r' && text.data[offset] == '\n') offset--;
    Tally tally = tally_at(span.source, offset);
    return (Position){tally.line, tally.column, str_slice(text, tally.line_start, find_line_end(span.source, offset)),
                      offset - tally.line_start};
}

Span span_join(Span first, Span last) {
    if (first.source == last.source && first.trail == last.trail && last.offset >= first.offset)
        first.length = MAX(first.length, last.offset + last.length - first.offset);
    return first;
}
