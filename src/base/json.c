// Jansson fails only for want of memory, once text and numbers are known to be sound.
#include "base/json.h"

#include "base/utf8.h"

#include <errno.h>
#include <float.h>
#include <stdlib.h>

void json_put(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value)) out_of_memory();
}

json_t *json_push(json_t *array, json_t *value) {
    if (json_array_append_new(array, value)) out_of_memory();
    return value;
}

json_t *json_child(json_t *object, const char *key, json_t *value) {
    json_put(object, key, value);
    return value;
}

json_t *json_of_text(Arena *arena, Str text) {
    json_t *value = json_stringn(text.length ? text.data : "", text.length);
    if (value) return value;
    Str valid = utf8_valid(arena, text);
    return json_stringn(valid.data, valid.length);
}

json_t *json_of_float(Arena *arena, float number) {
    double shortest = 0;
    str_to_double(str_from_float(arena, number), &shortest);
    bool is_whole = shortest > INT32_MIN && shortest < INT32_MAX && shortest == (int32_t)shortest;
    return is_whole ? json_integer((int32_t)shortest) : json_real(shortest);
}

void json_put_floats(Arena *arena, json_t *object, const char *key, const float *numbers, size_t count) {
    json_t *array = json_child(object, key, json_array());
    for (size_t i = 0; i < count; i++)
        json_push(array, json_of_float(arena, numbers[i]));
}

static void release(void *root) {
    json_decref(root);
}

json_t *json_owned(Arena *arena, json_t *root) {
    arena_defer(arena, release, root);
    return root;
}

typedef struct Feed {
    Str rest;
    bool lacked_memory;
} Feed;

// Jansson takes a failed allocation for a fault of the text, or goes on without a letter. Only errno tells, and each
// number clears that, so it is looked at after every byte.
static size_t feed_byte(void *buffer, size_t room, void *data) {
    (void)room;
    Feed *feed = data;
    feed->lacked_memory |= errno == ENOMEM;
    if (!feed->rest.length) return 0;
    *(char *)buffer = *feed->rest.data;
    feed->rest = str_slice(feed->rest, 1, feed->rest.length);
    return 1;
}

json_t *json_parse(Arena *arena, Str text, size_t flags, json_error_t *error) {
    Feed feed = {text};
    errno = 0;
    json_t *root = json_load_callback(feed_byte, &feed, flags, error);
    feed.lacked_memory |= errno == ENOMEM;
    json_owned(arena, root);
    if (feed.lacked_memory) out_of_memory();
    return root;
}

const char *json_write(Arena *arena, const json_t *root, size_t flags) {
    char *text = json_dumps(root, flags | JSON_REAL_PRECISION(FLT_DECIMAL_DIG));
    if (!text) out_of_memory();
    arena_defer(arena, free, text);
    return text;
}

void json_put_texts(Arena *arena, json_t *object, const char *key, StrList texts) {
    json_t *array = json_child(object, key, json_array());
    for (size_t i = 0; i < texts.count; i++)
        json_push(array, json_of_text(arena, texts.items[i]));
}
