#include "assets/unity_overrides.h"

void overrider_start_instance(Overrider *overrider) {
    arena_reset(overrider->scratch);
    overrider->copies = (Map){0};
}

static bool is_copy(const Overrider *overrider, const UnityValue *items) {
    return map_get(&overrider->copies, (Str){(const char *)&items, sizeof(void *)});
}

// False past the limit.
static bool spend(Overrider *overrider, size_t count) {
    overrider->is_exhausted |= count > overrider->values_left;
    if (!overrider->is_exhausted) overrider->values_left -= count;
    return !overrider->is_exhausted;
}

// Room for `count` values, of which the first `kept` are those of `items`. NULL past the limit.
static UnityValue *copy_values(Overrider *overrider, const UnityValue *items, size_t kept, size_t count) {
    if (!spend(overrider, count)) return NULL;
    UnityValue *copy = NEW_ARRAY(overrider->arena, UnityValue, MAX(count, 1));
    if (kept) memcpy(copy, items, kept * sizeof *copy);
    Str key = {arena_copy(overrider->scratch, (const void *)&copy, 1, sizeof(void *)), sizeof(void *)};
    map_set(overrider->scratch, &overrider->copies, key, copy);
    return copy;
}

static UnityValue *own_items(Overrider *overrider, UnityValue *collection, size_t kept, size_t count) {
    if (kept && kept == count && is_copy(overrider, collection->items)) return (UnityValue *)collection->items;
    UnityValue *items = copy_values(overrider, collection->items, kept, count);
    if (items) collection->items = items;
    return items;
}

// A field that the prefab was saved without is added.
static UnityValue *own_field(Overrider *overrider, UnityValue *map, Str name) {
    enum { KEYS_SEARCHED_PER_VALUE = 16 };
    size_t count = map->kind == YAML_MAP ? map->count : 0, index = 0;
    while (index < count && !str_equal(unity_key(map, index), name))
        index++;
    if (!spend(overrider, index / KEYS_SEARCHED_PER_VALUE)) return NULL;
    UnityValue *items = own_items(overrider, map, 2 * count, 2 * MAX(count, index + 1));
    if (!items) return NULL;
    if (index == count) items[2 * index] = (UnityValue){YAML_TEXT, name.length, .text = name.data, map->span};
    map->kind = YAML_MAP;
    map->count = MAX(count, index + 1);
    return &items[2 * index + 1];
}

// A list of integers is saved as one block of bytes.
static void unpack_integers(Overrider *overrider, UnityValue *list) {
    Str bytes = unity_bytes(overrider->scratch, list);
    size_t count = bytes.length / sizeof(int32_t);
    UnityValue *items = copy_values(overrider, NULL, 0, count);
    for (size_t i = 0; items && i < count; i++) {
        int32_t integer;
        memcpy(&integer, bytes.data + i * sizeof integer, sizeof integer);
        items[i] = (UnityValue){YAML_INTEGER, .integer = integer, list->span};
    }
    *list = (UnityValue){YAML_LIST, items ? count : 0, .items = items, list->span};
}

// As in Unity, a list grows by repeating its last item.
static void resize(Overrider *overrider, UnityValue *list, int64_t size) {
    size_t kept = MIN(list->count, (uint64_t)size);
    UnityValue *items = size >= 0 ? own_items(overrider, list, kept, size) : NULL;
    if (!items) return;
    list->count = size;
    if (!kept || kept == (size_t)size) return;
    for (size_t i = kept; i < (size_t)size; i++)
        items[i] = items[kept - 1];
    // The repeats share what is under them, so none of it may be changed in place.
    overrider->copies = (Map){0};
}

// `step` is "data[N]".
static UnityValue *own_item(Overrider *overrider, UnityValue *list, Str step) {
    double index;
    if (!str_starts_with(step, "data[") || step.data[step.length - 1] != ']' ||
        !str_to_double(str_slice(step, strlen("data["), step.length - 1), &index) || !(index >= 0) ||
        index >= list->count)
        return NULL;
    UnityValue *items = own_items(overrider, list, list->count, list->count);
    return items ? &items[(size_t)index] : NULL;
}

static bool takes_reference(const UnityValue *field, const UnityValue *value, const UnityValue *reference) {
    if (unity_field(field, "fileID") || unity_integer_at(reference, "fileID", 0)) return true;
    return field->kind == YAML_NOTHING && !unity_text(value).length;
}

void overrider_set(Overrider *overrider, const UnityValue **fields, Str path, const UnityValue *value,
                   const UnityValue *reference) {
    if (overrider->is_exhausted) return;
    UnityValue *at = is_copy(overrider, *fields) ? (UnityValue *)*fields : copy_values(overrider, *fields, 1, 1);
    if (!at || !path.length) return;
    *fields = at;
    while (at && path.length) {
        Str step = str_take_part(&path, '.');
        if (!str_is(step, "Array") || !path.length) {
            at = own_field(overrider, at, step);
            continue;
        }
        if (at->kind != YAML_LIST) unpack_integers(overrider, at);
        step = str_take_part(&path, '.');
        if (str_is(step, "size")) resize(overrider, at, unity_integer(value, -1));
        at = own_item(overrider, at, step);
    }
    if (at && reference && takes_reference(at, value, reference))
        *at = *reference;
    else if (at && value)
        *at = *value;
}
