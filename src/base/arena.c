// An arena bumps a pointer through blocks that double in size, and keeps them when it is reset.
#include "base/arena.h"

#include "base/budget.h"

#include <setjmp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// Under AddressSanitizer each allocation is followed by poisoned bytes, so that overruns show.
#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
enum { RED_ZONE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(at, size) ((void)(at), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(at, size) ((void)(at), (void)(size))
enum { RED_ZONE = 0 };
#endif

enum { FIRST_BLOCK = 4096, LARGEST_SHARED_BLOCK = 1 << 20, CACHE_LINE = 64 };

typedef struct Block {
    struct Block *next;
    size_t size;
    char bytes[];
} Block;

typedef struct Deferred {
    struct Deferred *next;
    void (*release)(void *);
    void *resource;
} Deferred;

struct Arena {
    char *at, *end;
    Block *used, *spare;
    size_t next_size, used_bytes;
    Deferred *deferred;
    Arena *parent, *first_child, *previous, *next;
    atomic_flag children_lock;
    Account *account; // may be NULL
};

static _Thread_local jmp_buf *innermost_guard;

bool guard_run(void (*work)(void *), void *data) {
    jmp_buf here, *volatile outer = innermost_guard;
    if (setjmp(here)) {
        innermost_guard = outer;
        return false;
    }
    innermost_guard = &here;
    work(data);
    innermost_guard = outer;
    return true;
}

void out_of_memory(void) {
    longjmp(*innermost_guard, 1);
}

static void lock_children(Arena *arena) {
    while (atomic_flag_test_and_set_explicit(&arena->children_lock, memory_order_acquire)) {
    }
}

static void unlock_children(Arena *arena) {
    atomic_flag_clear_explicit(&arena->children_lock, memory_order_release);
}

Arena *arena_create_charged(Arena *parent, Account *account) {
    Arena *arena = malloc(sizeof *arena);
    if (!arena) out_of_memory();
    *arena = (Arena){.parent = parent, .next_size = FIRST_BLOCK, .children_lock = ATOMIC_FLAG_INIT, .account = account};
    if (parent) {
        lock_children(parent);
        arena->next = parent->first_child;
        if (arena->next) arena->next->previous = arena;
        parent->first_child = arena;
        unlock_children(parent);
    }
    return arena;
}

Arena *arena_create(Arena *parent) {
    return arena_create_charged(parent, parent ? parent->account : NULL);
}

static void free_block(Arena *arena, Block *block) {
    size_t size = block->size;
    free(block);
    account_refund(arena->account, size);
}

static void free_arena(Arena *arena) {
    arena_reset(arena);
    for (Block *block = arena->spare, *next; block; block = next) {
        next = block->next;
        free_block(arena, block);
    }
    free(arena);
}

void arena_reset(Arena *arena) {
    for (; arena->deferred; arena->deferred = arena->deferred->next)
        arena->deferred->release(arena->deferred->resource);
    for (Arena *child = arena->first_child, *next; child; child = next) {
        next = child->next;
        free_arena(child);
    }
    arena->first_child = NULL;
    for (Block *block = arena->used, *next; block; block = next) {
        next = block->next;
        ASAN_POISON_MEMORY_REGION(block->bytes, block->size);
        block->next = arena->spare;
        arena->spare = block;
    }
    arena->used = NULL;
    arena->used_bytes = 0;
    arena->at = arena->end = NULL;
}

size_t arena_size(const Arena *arena) {
    return arena->used_bytes;
}

void arena_destroy(Arena *arena) {
    if (!arena) return;
    if (arena->parent) {
        lock_children(arena->parent);
        *(arena->previous ? &arena->previous->next : &arena->parent->first_child) = arena->next;
        if (arena->next) arena->next->previous = arena->previous;
        unlock_children(arena->parent);
    }
    free_arena(arena);
}

static Block *take_block(Arena *arena, size_t size) {
    Block *block = NULL;
    // Spare blocks come back in the order of their first use, so one that is too small will not be wanted again.
    while (!block && arena->spare) {
        block = arena->spare;
        arena->spare = block->next;
        if (block->size < size) {
            free_block(arena, block);
            block = NULL;
        }
    }
    if (!block) {
        size = MAX(size, arena->next_size);
        account_charge(arena->account, size);
        block = malloc(sizeof *block + size);
        if (!block) {
            account_refund(arena->account, size);
            return NULL;
        }
        block->size = size;
        arena->next_size = MIN(arena->next_size * 2, (size_t)LARGEST_SHARED_BLOCK);
        ASAN_POISON_MEMORY_REGION(block->bytes, size);
    }
    block->next = arena->used;
    arena->used = block;
    arena->used_bytes += block->size;
    return block;
}

static void *try_allocate(Arena *arena, size_t count, size_t size, size_t alignment) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4) return NULL;
    size_t padding = -(uintptr_t)arena->at & (alignment - 1);
    if (!arena->at || padding + bytes + RED_ZONE > (size_t)(arena->end - arena->at)) {
        Block *block = take_block(arena, bytes + alignment + RED_ZONE);
        if (!block) return NULL;
        arena->at = block->bytes;
        arena->end = block->bytes + block->size;
        padding = -(uintptr_t)arena->at & (alignment - 1);
    }
    char *start = arena->at + padding;
    arena->at = start + bytes + RED_ZONE;
    ASAN_UNPOISON_MEMORY_REGION(start, bytes);
    return start;
}

static void *allocate(Arena *arena, size_t count, size_t size, size_t alignment) {
    void *start = try_allocate(arena, count, size, alignment);
    if (!start) out_of_memory();
    return start;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    return memset(allocate(arena, count, size, 16), 0, count * size);
}

void *arena_buffer(Arena *arena, size_t count, size_t size) {
    return allocate(arena, count, size, CACHE_LINE);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = allocate(arena, count, size, 16);
    return count ? memcpy(copy, items, count * size) : copy;
}

void *arena_grow(Arena *arena, const void *items, size_t count, size_t *room, size_t wanted, size_t size) {
    size_t larger = MAX(wanted, MAX(*room * 2, 4));
    void *grown = allocate(arena, larger, size, 16);
    *room = larger;
    return count ? memcpy(grown, items, count * size) : grown;
}

void arena_defer(Arena *arena, void (*release)(void *), void *resource) {
    Deferred *deferred = try_allocate(arena, 1, sizeof *deferred, 16);
    if (!deferred) {
        release(resource);
        out_of_memory();
    }
    *deferred = (Deferred){arena->deferred, release, resource};
    arena->deferred = deferred;
}

void *arena_zeroed_pages(Arena *arena, size_t size) {
    char *start = size < SIZE_MAX / 4 ? calloc(size + CACHE_LINE, 1) : NULL;
    if (!start) out_of_memory();
    arena_defer(arena, free, start);
    return start + (-(uintptr_t)start & (CACHE_LINE - 1));
}
