// Unity's text form is nearly YAML. libyaml reads a copy in which the differences are mended byte for byte, so every
// place in the copy is the same place in the file.
#include "assets/unity_readers.h"

#include <stdlib.h>

#define OBJECT_MARK "--- !u!"

// Names may be in a legacy encoding, and an emoji is written as two escaped halves.
static void mend_characters(char *text, size_t length) {
    for (size_t i = 0; i < length;) {
        size_t step = yaml_character_length((unsigned char *)text + i);
        // A '?' that stands alone would start a key.
        if (!step && text[i]) text[i] = i && text[i - 1] == ' ' && (unsigned char)text[i + 1] <= ' ' ? '_' : '?';
        if (text[i] == '\\' && text[i + 1] == 'u' && ascii_lower(text[i + 2]) == 'd' && text[i + 3] >= '8')
            text[i + 2] = '0';
        i += MAX(step, 1);
    }
}

// A third of a scene is the editor's notes that an object is no part of a prefab, and lists that no reader needs.
static bool is_bookkeeping(Str line) {
    static const char *const unset_fields[] = {"  m_CorrespondingSourceObject", "  m_PrefabInstance", "  m_PrefabAsset",
                                               "  m_PrefabParentObject",        "  m_PrefabInternal", "  m_Icon"};
    Str key = str_take_part(&line, ':');
    if (str_is(key, "  - component")) return str_starts_with(line, " {fileID: ") && line.data[line.length - 1] == '}';
    if (!str_is(line, " {fileID: 0}")) return false;
    for (size_t i = 0; i < COUNT_OF(unset_fields); i++)
        if (str_is(key, unset_fields[i])) return true;
    return false;
}

// A script's fields may have any name, and materials are edited by their spans, so those keep all their lines.
static bool may_lose_lines(const char *line) {
    long class_id = strtol(line + strlen(OBJECT_MARK), NULL, 10);
    return class_id != CLASS_SCRIPT && class_id != CLASS_MATERIAL;
}

// Directives, object marks and bookkeeping become comments, and a key that is empty loses its colon.
static void mend_lines(char *text) {
    bool is_in_long_key = false, loses_bookkeeping = false;
    for (char *line = text; *line; line += strspn(line, "\r\n")) {
        size_t length = strcspn(line, "\r\n");
        char *start = line + strspn(line, " -");
        if (*line == '%' || (loses_bookkeeping && is_bookkeeping((Str){line, length}))) *line = '#';
        if (str_starts_with((Str){line, length}, OBJECT_MARK)) {
            loses_bookkeeping = may_lose_lines(line);
            line[strlen("--- ")] = '#';
        }
        bool starts_with_sign = *start && (unsigned char)start[1] <= ' ';
        if (starts_with_sign && *start == ':' && !is_in_long_key) *start = ' ';
        if (starts_with_sign && (*start == '?' || *start == ':')) is_in_long_key = *start == '?';
        line += length;
    }
}

static bool check_text(const Source *source, Diags *diags) {
    static const char mark[] = "\n<<<<<<< ";
    const char *found = memmem(source->text.data, source->text.length, mark, strlen(mark));
    if (found)
        diag_report(diags, DIAG_BAD_UNITY_FILE, (Span){source, found + 1 - source->text.data, strlen(mark) - 2},
                    "a merge conflict was left in the file");
    return !found && yaml_check_size(source, diags);
}

static const YamlNode *parse_documents(Arena *arena, Span span, Diags *diags) {
    Arena *scratch = arena_create(arena);
    Str mended = str_copy(scratch, span_text(span));
    mend_characters((char *)mended.data, mended.length);
    mend_lines((char *)mended.data);
    const YamlNode *documents = yaml_tree_parse_documents(arena, span.source, mended, span.offset, diags);
    arena_destroy(scratch);
    return documents;
}

// A run of whole objects, which one thread parses.
typedef struct Stretch {
    Span span;
    Diags diags;
    const YamlNode *documents;
} Stretch;

typedef LIST(Stretch) StretchList;

static StretchList cut_into_stretches(Arena *arena, const Source *source) {
    enum { LEAST_BYTES = 256 << 10 };
    static const char mark[] = "\n" OBJECT_MARK;
    StretchList stretches = {0};
    Str text = source->text;
    for (size_t start = 0, end; start < text.length; start = end) {
        size_t from = MIN(start + LEAST_BYTES, text.length);
        const char *next = memmem(text.data + from, text.length - from, mark, strlen(mark));
        end = next ? (size_t)(next + 1 - text.data) : text.length;
        PUSH(arena, stretches, (Stretch){{source, start, end - start}, {.arena = arena_create(arena)}});
    }
    return stretches;
}

static void parse_stretch(void *stretches, size_t index, unsigned thread) {
    (void)thread;
    Stretch *stretch = (Stretch *)stretches + index;
    stretch->documents = parse_documents(stretch->diags.arena, stretch->span, &stretch->diags);
}

// "--- !u!CLASS &ID [stripped]"
static bool read_mark(const char *line, UnityObject *object) {
    if (strncmp(line, OBJECT_MARK, strlen(OBJECT_MARK)) != 0) return false;
    char *end;
    object->class_id = (int)strtol(line + strlen(OBJECT_MARK), &end, 10);
    if (strncmp(end, " &", 2) != 0) return false;
    object->file_id = strtoll(end + 2, &end, 10);
    object->is_stripped = strncmp(end, " stripped", strlen(" stripped")) == 0;
    return true;
}

static bool add_objects(Arena *arena, UnityFile *file, const YamlNode *documents, bool ends_file, Diags *diags) {
    for (size_t i = 0; i < unity_count(documents); i++) {
        const YamlNode *body = unity_item(documents, i), *mark = body - 1;
        UnityObject object = {.class_name = unity_key(body, 0), .fields = unity_item(body, 0)};
        if (!read_mark(file->source->text.data + mark->span.offset, &object) || !object.class_name.length ||
            (object.fields->kind == YAML_NOTHING && ends_file && i + 1 == documents->count)) {
            diag_report(diags, DIAG_BAD_UNITY_FILE, mark->span, "the object at offset %u is cut short or corrupt",
                        mark->span.offset);
            return false;
        }
        PUSH(arena, file->objects, object);
    }
    return documents;
}

bool unity_text_read(Arena *arena, ThreadPool *pool, UnityFile *file, Diags *diags) {
    if (!check_text(file->source, diags)) return false;
    StretchList stretches = cut_into_stretches(arena, file->source);
    bool is_parallel = pool && stretches.count > 1;
    if (is_parallel) pool_run(pool, stretches.count, parse_stretch, stretches.items);
    for (size_t i = 0; i < stretches.count; i++) {
        if (!is_parallel) parse_stretch(stretches.items, i, 0);
        diags_merge(diags, &stretches.items[i].diags);
        if (!add_objects(arena, file, stretches.items[i].documents, i + 1 == stretches.count, diags)) return false;
    }
    return true;
}

const UnityValue *unity_meta_parse(Arena *arena, const Source *source, Diags *diags) {
    if (source_is_utf16(source)) {
        diag_report(diags, DIAG_BAD_UNITY_FILE, (Span){source}, UTF16_FAULT);
        return NULL;
    }
    if (!check_text(source, diags)) return NULL;
    const YamlNode *documents = parse_documents(arena, (Span){source, 0, source->text.length}, diags);
    const YamlNode *top = unity_item(documents, 0);
    if (top && top->kind == YAML_MAP) return top;
    if (documents) diag_report(diags, DIAG_BAD_UNITY_FILE, (Span){source}, "this .meta file holds no settings");
    return NULL;
}
