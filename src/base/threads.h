// Locks, and a pool that spreads numbered jobs over the processor's cores.
#pragma once

#include "base/arena.h"

typedef struct Mutex Mutex;

Mutex *mutex_create(Arena *arena);
// Runs `work` under the lock, which is released even if memory runs out.
void mutex_run(Mutex *mutex, void (*work)(void *), void *data);

// Runs `work` to its end on a stack of that size, for a library that recurses without bound.
void run_on_own_stack(size_t stack_bytes, void (*work)(void *), void *data);

typedef struct Task Task;

// Runs `work` on a thread of its own, or at once if there is none to be had. `arena` waits for it before it goes.
Task *task_start(Arena *arena, void (*work)(void *), void *data);
void task_wait(Task *task);

typedef struct ThreadPool ThreadPool;

// The calling thread is one of `thread_count`; 0 means one for each core that the process may use.
ThreadPool *pool_create(Arena *arena, unsigned thread_count);
unsigned pool_thread_count(const ThreadPool *pool);

// `thread` is below pool_thread_count, and no two jobs run under the same one at once.
typedef void PoolJob(void *data, size_t index, unsigned thread);
// Starts jobs in the order of their index and returns when all are done. A job may not call this on its own pool.
void pool_run(ThreadPool *pool, size_t job_count, PoolJob *job, void *data);
