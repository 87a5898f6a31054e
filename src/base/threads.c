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
    uint64_t round;
    unsigned busy;
    bool open, closing;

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

static void *serve(void *argument) {
    Worker *worker = argument;
    ThreadPool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    for (uint64_t served = 0; !pool->closing;) {
        if (!pool->open || served == pool->round) {
            pthread_cond_wait(&pool->work_posted, &pool->lock);
            continue;
        }
        served = pool->round;
        pool->busy++;
        pthread_mutex_unlock(&pool->lock);
        take_jobs_guarded(worker);
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy == 0) pthread_cond_signal(&pool->all_idle);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void close_pool(void *argument) {
    ThreadPool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->work_posted);
    pthread_mutex_unlock(&pool->lock);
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
    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->data = data;
    pool->job_count = job_count;
    pool->next_job = 0;
    pool->ran_out_of_memory = false;
    pool->round++;
    pool->open = job_count > 1;
    if (pool->open) pthread_cond_broadcast(&pool->work_posted);
    pthread_mutex_unlock(&pool->lock);

    take_jobs_guarded(&pool->workers[0]);

    pthread_mutex_lock(&pool->lock);
    pool->open = false;
    while (pool->busy)
        pthread_cond_wait(&pool->all_idle, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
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
