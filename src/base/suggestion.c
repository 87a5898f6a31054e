// Finds what a misspelt word meant. Of equally near candidates, the first that is offered stays.
#include "base/str.h"

enum { LONGEST_COMPARED_WORD = 96 };

// Edits that turn one word into the other, where swapping neighbours is one edit and letter case is none.
// Where they are more than `most`, any number above it.
static size_t edit_distance(Str a, Str b, size_t most) {
    size_t rows[3][LONGEST_COMPARED_WORD + 1];
    for (size_t i = 0; i <= a.length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        size_t least = row[0] = i;
        for (size_t j = 1; j <= b.length; j++) {
            if (!i) {
                row[j] = j;
                continue;
            }
            char x = ascii_lower(a.data[i - 1]), y = ascii_lower(b.data[j - 1]);
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + (x != y));
            if (i > 1 && j > 1 && x == ascii_lower(b.data[j - 2]) && y == ascii_lower(a.data[i - 2]))
                row[j] = MIN(row[j], two_above[j - 2] + 1);
            least = MIN(least, row[j]);
        }
        if (least > most) return least;
    }
    return rows[a.length % 3][b.length];
}

void suggestion_offer(Suggestion *suggestion, Str candidate) {
    Str word = str_slice(suggestion->word, 0, MIN(suggestion->word.length, (size_t)LONGEST_COMPARED_WORD));
    if (candidate.length > LONGEST_COMPARED_WORD) return;
    size_t allowed = suggestion->however_far ? SIZE_MAX : (word.length + 1) / 3;
    if (suggestion->best.length) {
        if (!suggestion->distance) return;
        allowed = MIN(allowed, suggestion->distance - 1);
    }
    if (MAX(word.length, candidate.length) - MIN(word.length, candidate.length) > allowed) return;
    size_t distance = edit_distance(word, candidate, allowed);
    if (distance > allowed) return;
    suggestion->best = candidate;
    suggestion->distance = distance;
}
