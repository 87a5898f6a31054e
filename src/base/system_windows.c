// The operating system, where it is Windows. Text is UTF-8 on our side of these functions and UTF-16 on the other, and
// the paths that they return have '/' between names and a small drive letter, as editors' URIs do.
#include "base/system_parts.h"

#include "base/path.h"

#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>
// These need windows.h first.
#include <ntsecapi.h>
#include <shellapi.h>

enum { LONGEST_TEXT = 4096, LARGEST_TRANSFER = 1 << 30 };

// ---- Text and errors

typedef struct Wide {
    wchar_t text[LONGEST_TEXT];
} Wide;

// Empty, which names no file, if it is too long or is not UTF-8.
static wchar_t *widen(Wide *wide, const char *text) {
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide->text, LONGEST_TEXT)) *wide->text = 0;
    return wide->text;
}

// Past MAX_PATH, which a project's package cache soon is, a path must be absolute and marked.
static wchar_t *wide_path(Wide *wide, const char *path) {
    enum { LONGEST_PLAIN = MAX_PATH - 13, MARK_ROOM = 8 };
    Wide full;
    DWORD length = GetFullPathNameW(widen(wide, path), LONGEST_TEXT - MARK_ROOM, full.text, NULL);
    if (length <= LONGEST_PLAIN || length >= LONGEST_TEXT - MARK_ROOM || full.text[2] == '?') return wide->text;
    bool is_shared = full.text[1] != ':';
    return wcscat(wcscpy(wide->text, is_shared ? L"\\\\?\\UNC" : L"\\\\?\\"), full.text + is_shared);
}

static int narrow_into(char *text, int room, const wchar_t *wide) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, room, NULL, NULL);
}

static Str narrow(Arena *arena, const wchar_t *wide) {
    int size = narrow_into(NULL, 0, wide);
    char *text = arena_alloc(arena, size + 1, 1);
    narrow_into(text, size, wide);
    return str_from(text);
}

static Str narrow_path(Arena *arena, wchar_t *path) {
    if (!wcsncmp(path, L"\\\\?\\UNC\\", 8))
        *(path += 6) = '\\';
    else if (!wcsncmp(path, L"\\\\?\\", 4))
        path += 4;
    if (*path && path[1] == ':') *path = towlower(*path);
    return path_join(arena, STR(""), narrow(arena, path));
}

static const char *last_cause(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return "No such file or directory";
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return "Permission denied";
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return "File exists";
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return "No space left on device";
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return "another program is using it";
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_FILENAME_EXCED_RANGE: return "Windows allows no such name";
    default: return "Windows refuses it";
    }
}

// ---- Files

// Others may go on saving and deleting it. NULL on failure.
static HANDLE open_file(const char *path, DWORD access, DWORD disposition) {
    Wide wide;
    HANDLE file = CreateFileW(wide_path(&wide, path), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, disposition, access ? FILE_ATTRIBUTE_NORMAL : FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return file == INVALID_HANDLE_VALUE ? NULL : file;
}

typedef struct About {
    FILE_BASIC_INFO basic;
    LARGE_INTEGER size;
} About;

// Only an open file tells what a link leads to, and that NUL and CON are devices.
static FileKind look_at(const char *path, About *about) {
    *about = (About){0};
    HANDLE file = open_file(path, 0, OPEN_EXISTING);
    if (!file) return FILE_MISSING;
    bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK &&
                      GetFileInformationByHandleEx(file, FileBasicInfo, &about->basic, sizeof about->basic);
    if (is_on_disk) GetFileSizeEx(file, &about->size);
    CloseHandle(file);
    if (!is_on_disk) return FILE_OTHER;
    return about->basic.FileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
}

FileKind system_file_kind(const char *path) {
    About about;
    return look_at(path, &about);
}

// The cache is in the user's profile, where no other may write.
bool system_file_is_own(const char *path) {
    return system_file_kind(path) != FILE_MISSING;
}

uint64_t system_file_size(const char *path) {
    About about;
    look_at(path, &about);
    return about.size.QuadPart;
}

FileKind system_file_stamp(Arena *arena, const char *path, Str *stamp) {
    enum { COARSEST_STEP = 20000000 }; // FAT's two seconds, in units of 100 ns
    FILETIME clock;
    About about;
    GetSystemTimeAsFileTime(&clock);
    FileKind kind = look_at(path, &about);
    long long now = (long long)clock.dwHighDateTime << 32 | clock.dwLowDateTime;
    long long changed = MAX(about.basic.ChangeTime.QuadPart, about.basic.LastWriteTime.QuadPart);
    bool has_settled = kind != FILE_MISSING && now > changed + COARSEST_STEP;
    *stamp = has_settled ? str_format(arena, "%llx %llx", changed, about.size.QuadPart) : STR("");
    return kind;
}

static void close_search(void *search) {
    FindClose(search);
}

StrList system_folder_entries(Arena *arena, const char *path) {
    StrList names = {0};
    if (!*path) return names;
    Arena *scope = arena_create(arena);
    Wide wide;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide_path(&wide, path_join(scope, str_from(path), STR("*")).data), &entry);
    if (search != INVALID_HANDLE_VALUE) {
        arena_defer(scope, close_search, search);
        do
            PUSH(arena, names, narrow(arena, entry.cFileName));
        while (FindNextFileW(search, &entry));
    }
    arena_destroy(scope);
    return names;
}

Str system_true_spelling(Arena *arena, Str path) {
    Str spelled = str_copy(arena, path);
    for (Str start = spelled; path_name(start).length && start.length > path_root_length(spelled);
         start = path_folder(start)) {
        Wide wide;
        WIN32_FIND_DATAW entry;
        HANDLE search = FindFirstFileW(wide_path(&wide, str_copy(arena, start).data), &entry);
        if (search == INVALID_HANDLE_VALUE) continue;
        FindClose(search);
        Str name = path_name(start), found = narrow(arena, entry.cFileName);
        if (str_equal_nocase(name, found)) memcpy((char *)name.data, found.data, name.length);
    }
    return spelled;
}

Str system_real_path(Arena *arena, const char *path) {
    HANDLE file = open_file(path, 0, OPEN_EXISTING);
    if (!file) return STR("");
    Wide real, given;
    DWORD length = GetFinalPathNameByHandleW(file, real.text, LONGEST_TEXT, 0);
    CloseHandle(file);
    // The drivers of some memory disks and shared folders do not answer.
    if (!length) length = GetFullPathNameW(widen(&given, path), LONGEST_TEXT, real.text, NULL);
    return length && length < LONGEST_TEXT ? narrow_path(arena, real.text) : STR("");
}

const char *system_read_start(Arena *arena, const char *path, size_t most, Str *bytes) {
    About about;
    FileKind kind = look_at(path, &about);
    const char *cause = kind == FILE_MISSING ? last_cause() : system_refusal_to_read(kind, about.size.QuadPart);
    if (cause) return cause;
    size_t size = MIN((size_t)about.size.QuadPart, most);
    char *data = arena_buffer(arena, size + 1, 1);
    HANDLE file = open_file(path, GENERIC_READ, OPEN_EXISTING);
    if (!file) return last_cause();
    DWORD have = 0;
    if (!ReadFile(file, data, (DWORD)size, &have, NULL)) cause = last_cause();
    CloseHandle(file);
    data[have] = 0;
    *bytes = (Str){data, have};
    return cause;
}

static void close_stream(void *stream) {
    fclose(stream);
}

FILE *system_open_stream(Arena *arena, const char *path) {
    Wide wide;
    FILE *stream = _wfopen(wide_path(&wide, path), L"rbN");
    if (stream) arena_defer(arena, close_stream, stream);
    return stream;
}

static const char *write_and_close(HANDLE file, Str bytes) {
    const char *cause = NULL;
    DWORD put = 0;
    for (size_t done = 0; done < bytes.length && !cause; done += put)
        if (!WriteFile(file, bytes.data + done, MIN(bytes.length - done, LARGEST_TRANSFER), &put, NULL))
            cause = last_cause();
    if (!CloseHandle(file) && !cause) cause = last_cause();
    return cause;
}

// Virus scanners and Unity's importer hold a new file for a moment.
static const char *move_file(const char *draft, const char *path, DWORD flags) {
    enum { TRIES = 10, PAUSE_MILLISECONDS = 50 };
    Wide from, to;
    for (int tries = 1; !MoveFileExW(wide_path(&from, draft), wide_path(&to, path), flags); tries++) {
        bool may_be_held = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
        if (!may_be_held || tries == TRIES) return last_cause();
        Sleep(PAUSE_MILLISECONDS);
    }
    return NULL;
}

static void delete_file(const char *path) {
    Wide wide;
    DeleteFileW(wide_path(&wide, path));
}

const char *system_write_stream(const char *path, Str bytes) {
    HANDLE file = open_file(path, GENERIC_WRITE, OPEN_EXISTING);
    return file ? write_and_close(file, bytes) : last_cause();
}

const char *system_put_file(Arena *arena, const char *path, Str bytes, bool *was_there) {
    const char *draft = NULL;
    HANDLE file = NULL;
    for (unsigned attempt = 0; !file; attempt++) {
        draft = system_draft_path(arena, path, GetCurrentProcessId(), attempt);
        file = open_file(draft, GENERIC_WRITE, CREATE_NEW);
        if (!file && GetLastError() != ERROR_FILE_EXISTS) return last_cause();
    }
    const char *cause = write_and_close(file, bytes);
    if (!cause) cause = move_file(draft, path, was_there ? 0 : MOVEFILE_REPLACE_EXISTING);
    if (cause && was_there) *was_there = system_file_kind(path) != FILE_MISSING;
    if (cause) delete_file(draft);
    return cause;
}

const char *system_make_read_only(const char *path) {
    Wide wide;
    return SetFileAttributesW(wide_path(&wide, path), FILE_ATTRIBUTE_READONLY) ? NULL : last_cause();
}

const char *system_make_folder(const char *path) {
    Wide wide;
    if (system_file_kind(path) == FILE_FOLDER || CreateDirectoryW(wide_path(&wide, path), NULL)) return NULL;
    return GetLastError() == ERROR_ALREADY_EXISTS ? NULL : last_cause();
}

// ---- The program and its streams

ptrdiff_t system_read_input(void *buffer, size_t size, bool waits) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD waiting = 0, got = 0;
    if (!waits && GetFileType(input) != FILE_TYPE_DISK &&
        (!PeekNamedPipe(input, NULL, 0, NULL, &waiting, NULL) || !waiting))
        return 0;
    return ReadFile(input, buffer, MIN(size, LARGEST_TRANSFER), &got, NULL) && got ? (ptrdiff_t)got : -1;
}

// The C library's own, which expands `*.shader` too, as the shells of Windows
// do not. No header declares it.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expands_wildcards, int *new_mode);

// They last as long as the program, as main's do. Without the memory for them, main's stay.
static void take_arguments(int *count, char ***words) {
    int wide_count, bytes = 0;
    wchar_t **wide, **environment;
    if (__wgetmainargs(&wide_count, &wide, &environment, true, &(int){0})) return;
    for (int i = 0; i < wide_count; i++)
        bytes += narrow_into(NULL, 0, wide[i]);
    char **list = calloc((wide_count + 1) * sizeof *list + bytes, 1);
    if (!list) return;
    char *text = (char *)(list + wide_count + 1), *end = text + bytes;
    for (int i = 0; i < wide_count; i++)
        text += narrow_into(list[i] = text, (int)(end - text), wide[i]);
    *count = wide_count;
    *words = list;
}

static HANDLE handle_of(int stream) {
    return GetStdHandle(stream == 1 ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

void system_start_program(int *count, char ***words) {
    take_arguments(count, words);
    SetConsoleOutputCP(CP_UTF8);
    for (int stream = 0; stream <= 2; stream++) {
        _setmode(stream, _O_BINARY);
        DWORD mode;
        if (stream && GetConsoleMode(handle_of(stream), &mode))
            SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

bool system_is_terminal(int stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) && mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING;
}

bool system_open_in_browser(const char *address) {
    enum { LAST_ERROR_CODE = 32 };
    Wide wide;
    return (INT_PTR)ShellExecuteW(NULL, L"open", widen(&wide, address), NULL, NULL, SW_SHOWNORMAL) > LAST_ERROR_CODE;
}

bool system_random_bytes(void *bytes, size_t size) {
    return RtlGenRandom(bytes, (ULONG)size);
}

// Its text is in the system's code page, so paths are read by environment_path.
const char *system_environment(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static Str environment_path(Arena *arena, const wchar_t *name) {
    Wide value;
    DWORD length = GetEnvironmentVariableW(name, value.text, LONGEST_TEXT);
    return length && length < LONGEST_TEXT ? narrow_path(arena, value.text) : STR("");
}

Str system_cache_folder(Arena *arena) {
    Str caches = environment_path(arena, L"XDG_CACHE_HOME");
    if (!caches.length) caches = environment_path(arena, L"LOCALAPPDATA");
    return caches.length ? path_join(arena, caches, STR("penumbra")) : caches;
}

Str system_code_folder(Arena *arena) {
    static const wchar_t landmark = 0;
    HMODULE module;
    Wide path;
    DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    DWORD length =
        GetModuleHandleExW(flags, &landmark, &module) ? GetModuleFileNameW(module, path.text, LONGEST_TEXT) : 0;
    return length && length < LONGEST_TEXT ? path_folder(narrow_path(arena, path.text)) : STR("");
}

// A program's libraries lie beside it.
StrList system_library_folders(Arena *arena) {
    (void)arena;
    return (StrList){0};
}

unsigned system_core_count(void) {
    DWORD_PTR ours, all;
    return GetProcessAffinityMask(GetCurrentProcess(), &ours, &all) && ours ? __builtin_popcountll(ours) : 1;
}

double system_seconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

// MinGW's own strtod, since Windows's rounds wrongly. Only a program that sets a locale changes its decimal point.
bool system_parse_double(const char *text, double *value) {
    char *end;
    *value = __mingw_strtod(text, &end);
    return end != text && !*end;
}

// ---- Code

// The working folder is not searched, as its files are a stranger's.
void *system_open_library(Arena *arena, const char *name, Str *cause) {
    Wide wide;
    HMODULE library = LoadLibraryExW(widen(&wide, name), NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (!library && arena) *cause = str_format(arena, "%s is not beside the program, or cannot be loaded", name);
    return library;
}

AnyFunction system_library_function(void *library, const char *name) {
    return (AnyFunction)GetProcAddress(library, name);
}

static void release_pages(void *pages) {
    VirtualFree(pages, 0, MEM_RELEASE);
}

const void *system_executable_copy(Arena *arena, Str code) {
    void *pages = VirtualAlloc(NULL, code.length, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (!pages) return NULL;
    arena_defer(arena, release_pages, pages);
    memcpy(pages, code.data, code.length);
    if (!VirtualProtect(pages, code.length, PAGE_EXECUTE_READ, &(DWORD){0})) return NULL;
    FlushInstructionCache(GetCurrentProcess(), pages, code.length);
    return pages;
}
