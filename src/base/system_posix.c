// The operating system, where it is Linux with the GNU C library.
#include "base/system_parts.h"

#include "base/path.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <locale.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static FileKind look_at(const char *path, struct stat *about) {
    if (stat(path, about)) return FILE_MISSING;
    return S_ISREG(about->st_mode) ? FILE_REGULAR : S_ISDIR(about->st_mode) ? FILE_FOLDER : FILE_OTHER;
}

FileKind system_file_kind(const char *path) {
    struct stat about;
    return look_at(path, &about);
}

bool system_file_is_own(const char *path) {
    struct stat about;
    return look_at(path, &about) != FILE_MISSING && about.st_uid == geteuid() && !(about.st_mode & S_IWOTH);
}

uint64_t system_file_size(const char *path) {
    struct stat about;
    return look_at(path, &about) == FILE_MISSING ? 0 : about.st_size;
}

static long long nanoseconds(struct timespec time) {
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

// No program can set the time of the last change, as it can that of the last write.
FileKind system_file_stamp(Arena *arena, const char *path, Str *stamp) {
    enum { LONGEST_TICK = 20000000, COARSEST_STEP = 2000000000 }; // in nanoseconds
    struct timespec now;
    struct stat about;
    clock_gettime(CLOCK_REALTIME, &now);
    FileKind kind = look_at(path, &about);
    *stamp = STR("");
    if (kind == FILE_MISSING) return kind;
    // Some file systems count in steps of two seconds, and the rest in the kernel's ticks.
    long long step = about.st_ctim.tv_nsec ? LONGEST_TICK : COARSEST_STEP, changed = nanoseconds(about.st_ctim);
    if (nanoseconds(now) > changed + step)
        *stamp = str_format(arena, "%llx %llx %llx", changed, (long long)about.st_size, (long long)about.st_ino);
    return kind;
}

static void close_folder(void *folder) {
    closedir(folder);
}

StrList system_folder_entries(Arena *arena, const char *path) {
    StrList names = {0};
    Arena *scope = arena_create(arena);
    DIR *folder = opendir(path);
    if (!folder && errno == ENOMEM) out_of_memory();
    if (folder) {
        arena_defer(scope, close_folder, folder);
        for (struct dirent *entry; (entry = readdir(folder));)
            PUSH(arena, names, str_copy(arena, str_from(entry->d_name)));
    }
    arena_destroy(scope);
    return names;
}

Str system_true_spelling(Arena *arena, Str path) {
    (void)arena;
    return path;
}

Str system_real_path(Arena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? str_copy(arena, str_from(real)) : STR("");
}

const char *system_read_start(Arena *arena, const char *path, size_t most, Str *bytes) {
    struct stat about;
    FileKind kind = look_at(path, &about);
    const char *cause = kind == FILE_MISSING ? strerror(errno) : system_refusal_to_read(kind, about.st_size);
    if (cause) return cause;
    size_t size = MIN((size_t)about.st_size, most), have = 0;
    char *data = arena_buffer(arena, size + 1, 1);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return strerror(errno);
    while (have < size && !cause) {
        ssize_t got = read(file, data + have, size - have);
        if (got == 0) break;
        if (got > 0) have += got;
        if (got < 0 && errno != EINTR) cause = strerror(errno);
    }
    close(file);
    data[have] = 0;
    *bytes = (Str){data, have};
    return cause;
}

static void close_stream(void *stream) {
    fclose(stream);
}

FILE *system_open_stream(Arena *arena, const char *path) {
    FILE *stream = fopen(path, "rbe");
    if (stream) arena_defer(arena, close_stream, stream);
    return stream;
}

static const char *write_and_close(int file, Str bytes) {
    const char *cause = NULL;
    for (size_t done = 0; done < bytes.length && !cause;) {
        ssize_t put = write(file, bytes.data + done, bytes.length - done);
        if (put >= 0) done += put;
        if (put < 0 && errno != EINTR) cause = strerror(errno);
    }
    if (close(file) && !cause) cause = strerror(errno);
    return cause;
}

// A plain `open` of a pipe waits for ever for a reader, and a stranger's archive can hold a pipe.
const char *system_write_stream(const char *path, Str bytes) {
    enum { TRIES = 200, PAUSE_MILLISECONDS = 10 };
    int file;
    for (int tries = 1; (file = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC)) < 0; tries++) {
        if (errno != ENXIO) return strerror(errno);
        if (tries == TRIES) return "it is a pipe or a device that nothing reads";
        poll(NULL, 0, PAUSE_MILLISECONDS);
    }
    fcntl(file, F_SETFL, 0);
    return write_and_close(file, bytes);
}

// Some network file systems cannot rename on that condition, and leave a moment between the look and the deed.
static int rename_if_free(const char *draft, const char *path) {
    int result = renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE);
    if (!result || (errno != EINVAL && errno != ENOSYS)) return result;
    if (lstat(path, &(struct stat){0})) return rename(draft, path);
    errno = EEXIST;
    return -1;
}

const char *system_put_file(Arena *arena, const char *path, Str bytes, bool *was_there) {
    const char *draft = NULL;
    int file = -1;
    for (unsigned attempt = 0; file < 0; attempt++) {
        draft = system_draft_path(arena, path, getpid(), attempt);
        file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && errno != EEXIST) return strerror(errno);
    }
    struct stat old;
    if (!lstat(path, &old) && S_ISREG(old.st_mode)) fchmod(file, old.st_mode & ACCESSPERMS);
    const char *cause = write_and_close(file, bytes);
    if (!cause && (was_there ? rename_if_free : rename)(draft, path)) {
        if (was_there) *was_there = errno == EEXIST;
        cause = strerror(errno);
    }
    if (cause) unlink(draft);
    return cause;
}

const char *system_make_read_only(const char *path) {
    return chmod(path, 0444) ? strerror(errno) : NULL;
}

ptrdiff_t system_read_input(void *buffer, size_t size, bool waits) {
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, waits ? -1 : 0) <= 0) return 0;
    ssize_t got = read(STDIN_FILENO, buffer, size);
    if (got < 0 && (errno == EINTR || errno == EAGAIN)) return 0;
    return got > 0 ? got : -1;
}

void system_start_program(int *count, char ***words) {
    (void)count, (void)words;
    signal(SIGXFSZ, SIG_IGN);
}

bool system_is_terminal(int stream) {
    return isatty(stream);
}

bool system_open_in_browser(const char *address) {
    pid_t opener;
    return (system_environment("DISPLAY") || system_environment("WAYLAND_DISPLAY")) &&
           !posix_spawnp(&opener, "xdg-open", NULL, NULL, (char *[]){"xdg-open", (char *)address, NULL}, environ);
}

bool system_random_bytes(void *bytes, size_t size) {
    return !getentropy(bytes, size);
}

const char *system_make_folder(const char *path) {
    return mkdir(path, 0777) && errno != EEXIST ? strerror(errno) : NULL;
}

const char *system_environment(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

Str system_cache_folder(Arena *arena) {
    const char *caches = system_environment("XDG_CACHE_HOME"), *home = system_environment("HOME");
    if (caches) return str_format(arena, "%s/penumbra", caches);
    return home ? str_format(arena, "%s/.cache/penumbra", home) : STR("");
}

Str system_code_folder(Arena *arena) {
    static const char landmark = 0;
    Dl_info about;
    struct link_map *module = NULL;
    // The program itself has no name in the dynamic linker's list.
    bool is_library = dladdr1(&landmark, &about, (void **)&module, RTLD_DL_LINKMAP) && *module->l_name;
    if (!is_library) return path_folder(system_real_path(arena, "/proc/self/exe"));
    // Unlike the name, the origin is absolute, so it outlasts a change of the working folder.
    char origin[PATH_MAX];
    if (dlinfo(module, RTLD_DI_ORIGIN, origin)) return STR("");
    Str path = path_join(arena, str_from(origin), path_name(str_from(module->l_name)));
    return path_folder(system_real_path(arena, path.data));
}

StrList system_library_folders(Arena *arena) {
    StrList folders = {0};
    void *program = dlopen(NULL, RTLD_LAZY);
    Dl_serinfo sizes;
    if (!program || dlinfo(program, RTLD_DI_SERINFOSIZE, &sizes)) return folders;
    Dl_serinfo *search = arena_alloc(arena, 1, MAX(sizes.dls_size, sizeof sizes));
    *search = sizes;
    if (dlinfo(program, RTLD_DI_SERINFO, search)) return folders;
    const Dl_serpath *paths = search->dls_serpath;
    for (unsigned i = 0; i < search->dls_cnt; i++)
        PUSH(arena, folders, str_from(paths[i].dls_name));
    return folders;
}

unsigned system_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

double system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool system_parse_double(const char *text, double *value) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) out_of_memory();
    char *end;
    *value = strtod_l(text, &end, plain);
    freelocale(plain);
    return end != text && !*end;
}

void *system_open_library(Arena *arena, const char *name, Str *cause) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (!library && arena) *cause = str_copy(arena, str_from(dlerror()));
    return library;
}

AnyFunction system_library_function(void *library, const char *name) {
    union {
        void *address;
        AnyFunction function;
    } symbol = {dlsym(library, name)};
    return symbol.function;
}

static void unmap(void *mapping) {
    const Str *pages = mapping;
    munmap((void *)pages->data, pages->length);
}

const void *system_executable_copy(Arena *arena, Str code) {
    Str *mapping = NEW(arena, Str);
    char *pages = mmap(NULL, code.length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return NULL;
    *mapping = (Str){pages, code.length};
    arena_defer(arena, unmap, mapping);
    memcpy(pages, code.data, code.length);
    if (mprotect(pages, code.length, PROT_READ | PROT_EXEC)) return NULL;
    __builtin___clear_cache(pages, pages + code.length);
    return pages;
}
