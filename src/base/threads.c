// POSIX threads, which MinGW has too. A lack of memory on any thread is handed to the guard of the one that waits.
#include "base/threads.h"

#include "base/system.h"

#include <pthread.h>
#include <stdatomic.h>

// Parsers recurse on these threads as on the main one.
enum { STACK_BYTES = 16 << 20 };

struct Mutex {
    pthread_mutex_t lock;
};

Mutex *mutex_create(Arena *arena) {
    Mutex *mutex = NEW(arena, Mutex);
    *mutex = (Mutex){PTHREAD_MUTEX_INITIALIZER};
    return mutex;
}

void mutex_run(Mutex *mutex, void (*work)(void *), void *data) {
    pthread_mutex_lock(&mutex->lock);
    bool finished = guard_run(work, data);
    pthread_mutex_unlock(&mutex->lock);
    if (!finished) out_of_memory();
}

typedef struct Worker {
    ThreadPool *pool;
    unsigned index;
    pthread_t thread;
} Worker;

struct ThreadPool {
    Worker *workers;
    unsigned thread_count;
    pthread_mutex_t lock;
    pthread_cond_t work_posted, all_idle;
    // The lock is only for going to sleep and waking. A worker counts itself busy before it looks whether a round is
    // open, so none is left in a round that was closed and then found idle.
    _Atomic(uint64_t) round;
    atomic_uint busy;
    atomic_bool open, closing;

    PoolJob *job;
    void *data;
    size_t job_count;
    atomic_size_t next_job;
    atomic_bool ran_out_of_memory;
};

static void take_jobs(void *argument) {
    Worker *worker = argument;
    ThreadPool *pool = worker->pool;
    for (size_t index; (index = atomic_fetch_add(&pool->next_job, 1)) < pool->job_count;)
        pool->job(pool->data, index, worker->index);
}

static void take_jobs_guarded(Worker *worker) {
    if (!guard_run(take_jobs, worker)) worker->pool->ran_out_of_memory = true;
}

// A frame's rounds follow each other faster than a sleeping thread wakes, so a thread looks a few times first.
static bool may_look_again(double since) {
    const double patience = 50e-6; // seconds
    return system_seconds() - since < patience;
}

static uint64_t await_round_after(ThreadPool *pool, uint64_t served) {
    for (double since = system_seconds(); may_look_again(since);)
        if (pool->round != served) return pool->round;
    pthread_mutex_lock(&pool->lock);
    while (pool->round == served && !pool->closing)
        pthread_cond_wait(&pool->work_posted, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return pool->round;
}

static void await_idle(ThreadPool *pool) {
    for (double since = system_seconds(); may_look_again(since);)
        if (!pool->busy) return;
    pthread_mutex_lock(&pool->lock);
    while (pool->busy)
        pthread_cond_wait(&pool->all_idle, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

// Passing through the lock ensures that a thread which has just seen no news is asleep before the call comes.
static void wake_all(ThreadPool *pool, pthread_cond_t *condition) {
    pthread_mutex_lock(&pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(condition);
}

static void *serve(void *argument) {
    Worker *worker = argument;
    ThreadPool *pool = worker->pool;
    for (uint64_t served = 0; !pool->closing;) {
        served = await_round_after(pool, served);
        pool->busy++;
        if (pool->open) take_jobs_guarded(worker);
        if (--pool->busy == 0) wake_all(pool, &pool->all_idle);
    }
    return NULL;
}

static void close_pool(void *argument) {
    ThreadPool *pool = argument;
    pool->closing = true;
    wake_all(pool, &pool->work_posted);
    for (unsigned i = 1; i < pool->thread_count; i++)
        pthread_join(pool->workers[i].thread, NULL);
}

static bool start_thread(pthread_t *thread, size_t stack_bytes, void *(*run)(void *), void *data) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    bool has_started = !pthread_create(thread, &attributes, run, data);
    pthread_attr_destroy(&attributes);
    return has_started;
}

ThreadPool *pool_create(Arena *arena, unsigned thread_count) {
    if (!thread_count) thread_count = system_core_count();
    ThreadPool *pool = NEW(arena, ThreadPool);
    *pool = (ThreadPool){.workers = NEW_ARRAY(arena, Worker, thread_count),
                         .thread_count = 1,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .work_posted = PTHREAD_COND_INITIALIZER,
                         .all_idle = PTHREAD_COND_INITIALIZER};
    pool->workers[0].pool = pool;
    arena_defer(arena, close_pool, pool);
    // With fewer threads than were asked for, the same work is done.
    for (; pool->thread_count < thread_count; pool->thread_count++) {
        Worker *worker = &pool->workers[pool->thread_count];
        *worker = (Worker){.pool = pool, .index = pool->thread_count};
        if (!start_thread(&worker->thread, STACK_BYTES, serve, worker)) break;
    }
    return pool;
}

unsigned pool_thread_count(const ThreadPool *pool) {
    return pool->thread_count;
}

void pool_run(ThreadPool *pool, size_t job_count, PoolJob *job, void *data) {
    pool->job = job;
    pool->data = data;
    pool->job_count = job_count;
    pool->next_job = 0;
    pool->ran_out_of_memory = false;
    if (job_count > 1) {
        pool->open = true;
        pool->round++;
        wake_all(pool, &pool->work_posted);
    }
    take_jobs_guarded(&pool->workers[0]);
    pool->open = false;
    await_idle(pool);
    if (pool->ran_out_of_memory) out_of_memory();
}

typedef struct Errand {
    void (*work)(void *), *data;
    bool is_done;
} Errand;

static void *run_errand(void *data) {
    Errand *errand = data;
    errand->is_done = guard_run(errand->work, errand->data);
    return NULL;
}

void run_on_own_stack(size_t stack_bytes, void (*work)(void *), void *data) {
    Errand errand = {work, data};
    pthread_t thread;
    if (start_thread(&thread, stack_bytes, run_errand, &errand)) pthread_join(thread, NULL);
    if (!errand.is_done) out_of_memory();
}

struct Task {
    Errand errand;
    pthread_t thread;
    bool is_running;
};

static void join_task(void *resource) {
    Task *task = resource;
    if (task->is_running) pthread_join(task->thread, NULL);
    task->is_running = false;
}

Task *task_start(Arena *arena, void (*work)(void *), void *data) {
    Task *task = NEW(arena, Task);
    task->errand = (Errand){work, data};
    arena_defer(arena, join_task, task);
    task->is_running = start_thread(&task->thread, STACK_BYTES, run_errand, &task->errand);
    if (!task->is_running) run_errand(&task->errand);
    return task;
}

void task_wait(Task *task) {
    join_task(task);
    if (!task->errand.is_done) out_of_memory();
}
