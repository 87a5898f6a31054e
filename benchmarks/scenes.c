// Times scenes, small and large: each step through the C API, and the whole through the command line.
// Usage: scenes_bench PROGRAM cpu|vulkan PICTURE SCENE...
#include "penumbra/penumbra.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 5, FRAMES = 3 };
enum { LOAD, FIRST_FRAME, FRAME, SAVE, COMMAND, STEP_COUNT };

typedef struct Job {
    char *program, *device, *picture, *scene;
    uint32_t width, height;
} Job;

// Since the last call.
static double lap_ms(struct timespec *last) {
    struct timespec before = *last;
    clock_gettime(CLOCK_MONOTONIC, last);
    return (double)(last->tv_sec - before.tv_sec) * 1e3 + (double)(last->tv_nsec - before.tv_nsec) / 1e6;
}

static void show(const pn_diagnostic *diagnostic, void *data) {
    (void)data;
    fputs(diagnostic->text, stderr);
}

static void require(bool holds, const Job *job) {
    if (holds) return;
    fprintf(stderr, "%s was not drawn\n", job->scene);
    exit(1);
}

static void run_command(const Job *job) {
    char size[32];
    snprintf(size, sizeof size, "%ux%u", job->width, job->height);
    char *arguments[] = {job->program, "render", job->scene, "-o",        job->picture,
                         "--size",     size,     "--device", job->device, NULL};
    pid_t child;
    int status;
    require(!posix_spawn(&child, job->program, NULL, NULL, arguments, environ) && waitpid(child, &status, 0) == child &&
                !status,
            job);
}

static void time_round(const Job *job, double times[STEP_COUNT][ROUNDS], size_t round) {
    pn_context_desc desc = {show, .device = strcmp(job->device, "vulkan") == 0 ? PN_DEVICE_VULKAN : PN_DEVICE_CPU};
    pn_context *context;
    pn_scene *scene;
    struct timespec clock = {0};
    lap_ms(&clock);
    require(pn_context_create(&desc, &context) == PN_OK, job);
    require(pn_scene_load(context, job->scene, &(pn_load_desc){NULL, job->width, job->height}, &scene) == PN_OK, job);
    times[LOAD][round] = lap_ms(&clock);
    require(pn_scene_draw(scene, NULL) == PN_OK, job);
    times[FIRST_FRAME][round] = lap_ms(&clock);
    for (int i = 0; i < FRAMES; i++)
        require(pn_scene_draw(scene, NULL) == PN_OK, job);
    times[FRAME][round] = lap_ms(&clock) / FRAMES;
    require(pn_scene_save_picture(scene, job->picture, NULL) == PN_OK, job);
    times[SAVE][round] = lap_ms(&clock);
    pn_context_destroy(context);
    lap_ms(&clock);
    run_command(job);
    times[COMMAND][round] = lap_ms(&clock);
}

static int by_value(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void print_row(const Job *job) {
    double times[STEP_COUNT][ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++)
        time_round(job, times, round);
    printf("%-30s %4ux%-4u", job->scene, job->width, job->height);
    for (int step = 0; step < STEP_COUNT; step++) {
        qsort(times[step], ROUNDS, sizeof(double), by_value);
        printf(" %11.1f", times[step][ROUNDS / 2]);
    }
    putchar('\n');
    fflush(stdout);
}

int main(int count, char **arguments) {
    if (count < 5) {
        fputs("usage: scenes_bench PROGRAM cpu|vulkan PICTURE SCENE...\n", stderr);
        return 2;
    }
    printf("%-40s %11s %11s %11s %11s %11s\n", "ms, median of five", "load", "first frame", "frame", "save", "command");
    for (int i = 4; i < count; i++) {
        print_row(&(Job){arguments[1], arguments[2], arguments[3], arguments[i], 320, 180});
        print_row(&(Job){arguments[1], arguments[2], arguments[3], arguments[i], 1920, 1080});
    }
    return 0;
}
