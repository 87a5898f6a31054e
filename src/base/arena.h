// All memory comes from arenas, which form a tree and are freed whole.
// Allocation never returns NULL: when memory runs out, control jumps to the thread's innermost guard_run.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, low, high) MIN(MAX(x, low), high)

typedef struct Arena Arena;
typedef struct Account Account;

// One thread at a time may allocate from an arena, but any thread may create or destroy its children.
Arena *arena_create(Arena *parent);
// Its blocks, and those of all arenas under it, are charged to an account of budget.h.
Arena *arena_create_charged(Arena *parent, Account *account);
void arena_destroy(Arena *arena);
// Frees what the arena and its children hold, but keeps its blocks for the next use.
void arena_reset(Arena *arena);
// Of the blocks that it has used since it was reset, without its children's.
size_t arena_size(const Arena *arena);
// Runs `release` when the arena is reset or destroyed, newest first: for what a library allocated.
void arena_defer(Arena *arena, void (*release)(void *), void *resource);

// Zeroed, and aligned to 16 bytes.
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
// Not zeroed, and aligned to a cache line: for pixels and vertices.
void *arena_buffer(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
// Zeroed and aligned to a cache line, and costs nothing until it is touched: for large blocks that may never be.
void *arena_zeroed_pages(Arena *arena, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) __attribute__((returns_nonnull));

#define NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

// A growable array; zero is the empty one. PUSH evaluates `list` more than once, and `value` may not push to it.
#define LIST(Type)    \
    struct {          \
        Type *items;  \
        size_t count; \
        size_t room;  \
    }
#define RESERVE(arena, list, wanted)                                                                            \
    ((wanted) > (list).room ? (void)((list).items = arena_grow(arena, (list).items, (list).count, &(list).room, \
                                                               wanted, sizeof *(list).items))                   \
                            : (void)0)
#define PUSH(arena, list, ...) \
    (RESERVE(arena, list, (list).count + 1), (list).items[(list).count] = __VA_ARGS__, &(list).items[(list).count++])
#define LAST(list) ((list).items[(list).count - 1])

void *arena_grow(Arena *arena, const void *items, size_t count, size_t *room, size_t wanted, size_t size)
    __attribute__((returns_nonnull));

// Returns false if memory ran out inside `work`. Hold no lock while allocating, unless a guard inside releases it.
bool guard_run(void (*work)(void *), void *data);
_Noreturn void out_of_memory(void);
