// Child processes on Linux. Only scripts need them, which the Windows build lacks.
#include "base/process.h"

#include "base/path.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHANNEL_DESCRIPTOR = 3, PAGE_DESCRIPTOR, FIRST_FREE_DESCRIPTOR };

struct Process {
    pid_t id;
    int channel;
    void *page;
};

Str process_find_program(Arena *arena, const char *name) {
    for (Str rest = str_from(system_environment("PATH")); rest.length;) {
        Str folder = str_take_part(&rest, ':'), path = path_join(arena, folder, str_from(name));
        // A relative entry would let a stranger's folder supply the program.
        if (str_starts_with(folder, "/") && access(path.data, X_OK) == 0) return path;
    }
    return STR("");
}

static void end_process(void *resource) {
    Process *process = resource;
    if (process->id > 0) {
        kill(-process->id, SIGKILL);
        kill(process->id, SIGKILL);
        while (waitpid(process->id, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    if (process->channel >= 0) close(process->channel);
    if (process->page != MAP_FAILED) munmap(process->page, PROCESS_SHARED_BYTES);
}

static char *const *environment_with(Arena *arena, const char *const *settings) {
    LIST(const char *) all = {0};
    for (; *settings; settings++)
        PUSH(arena, all, *settings);
    for (char **setting = environ; *setting; setting++)
        PUSH(arena, all, *setting);
    PUSH(arena, all, NULL);
    return (char *const *)all.items;
}

// So that putting one in its place for the child cannot close the other.
static int moved_up(int descriptor) {
    if (descriptor < 0) return descriptor;
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_FREE_DESCRIPTOR);
    close(descriptor);
    return moved;
}

static int spawn(Process *process, const char *const *arguments, char *const *environment, int channel, int page) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_adddup2(&actions, channel, CHANNEL_DESCRIPTOR);
    posix_spawn_file_actions_adddup2(&actions, page, PAGE_DESCRIPTOR);
    posix_spawn_file_actions_addclosefrom_np(&actions, FIRST_FREE_DESCRIPTOR);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
    int error = posix_spawn(&process->id, arguments[0], &actions, &attributes, (char *const *)arguments, environment);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
}

// Sealed, since reading a page that the child had cut off would kill this process.
static bool map_page(Process *process, int page) {
    if (page < 0 || ftruncate(page, PROCESS_SHARED_BYTES) || fcntl(page, F_ADD_SEALS, F_SEAL_SHRINK)) return false;
    process->page = mmap(NULL, PROCESS_SHARED_BYTES, PROT_READ, MAP_SHARED, page, 0);
    return process->page != MAP_FAILED;
}

Process *process_start(Arena *arena, const char *const *arguments, const char *const *settings, const char **cause) {
    char *const *environment = environment_with(arena, settings);
    Process *process = NEW(arena, Process);
    *process = (Process){.channel = -1, .page = MAP_FAILED};
    arena_defer(arena, end_process, process);
    int ends[2] = {-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
    process->channel = ends[0];
    int channel = moved_up(ends[1]), page = moved_up(memfd_create("penumbra", MFD_CLOEXEC | MFD_ALLOW_SEALING));
    int error = channel >= 0 && map_page(process, page) ? spawn(process, arguments, environment, channel, page) : errno;
    if (channel >= 0) close(channel);
    if (page >= 0) close(page);
    if (!error) return process;
    process->id = 0;
    *cause = strerror(error);
    return NULL;
}

const volatile void *process_shared_page(const Process *process) {
    return process->page;
}

static ptrdiff_t outcome_of(ssize_t count) {
    return count > 0 ? count : count < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : -1;
}

ptrdiff_t process_read(Process *process, void *bytes, size_t size, int milliseconds) {
    poll(&(struct pollfd){process->channel, POLLIN}, 1, milliseconds);
    return outcome_of(recv(process->channel, bytes, size, MSG_DONTWAIT));
}

ptrdiff_t process_write(Process *process, const void *bytes, size_t size, int milliseconds) {
    poll(&(struct pollfd){process->channel, POLLOUT}, 1, milliseconds);
    return outcome_of(send(process->channel, bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL));
}
