// Reads and builds JSON with Jansson, under the arenas' rule that a lack of memory jumps to the guard.
#pragma once

#include "base/str.h"

#include <jansson.h>

// Returns `root`, which is freed with the arena.
json_t *json_owned(Arena *arena, json_t *root);
// It is freed with the arena. NULL if the text is faulty, and `error`, which may be NULL, then says why.
json_t *json_parse(Arena *arena, Str text, size_t flags, json_error_t *error);
// The text lasts as long as the arena. `flags` are Jansson's.
const char *json_write(Arena *arena, const json_t *root, size_t flags);

// These take `value` over, and the last two return it.
void json_put(json_t *object, const char *key, json_t *value);
json_t *json_child(json_t *object, const char *key, json_t *value);
json_t *json_push(json_t *array, json_t *value);

// Each byte that is not UTF-8 becomes '?'.
json_t *json_of_text(Arena *arena, Str text);
// In the fewest digits, and made finite.
json_t *json_of_float(Arena *arena, float number);
void json_put_floats(Arena *arena, json_t *object, const char *key, const float *numbers, size_t count);
void json_put_texts(Arena *arena, json_t *object, const char *key, StrList texts);
