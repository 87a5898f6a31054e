// Unity's binary form: a header, the classes' type trees, a table of objects, the files that they refer to, and the
// objects' bytes. Each `format` added or moved a field, from 6 (Unity 2) to 22 (Unity 2020 to Unity 6).
#include "assets/unity_binary.h"

#include "base/limits.h"

#include <inttypes.h>

enum { OLDEST_FORMAT = 6, NEWEST_FORMAT = 22, HASH_BYTES = 16, VALUES_PER_BYTE = 4 };

void binary_fail(BinaryReader *reader, const char *fault) {
    if (reader->fault) return;
    reader->fault = fault;
    reader->fault_offset = reader->at;
}

Str binary_bytes(BinaryReader *reader, size_t size) {
    if (reader->at > reader->end || size > reader->end - reader->at) binary_fail(reader, "the data ends too soon");
    if (reader->fault) return STR("");
    reader->at += size;
    return str_slice(reader->source->bytes, reader->at - size, reader->at);
}

ByteCursor binary_cursor(BinaryReader *reader, size_t size) {
    return (ByteCursor){binary_bytes(reader, size), .is_big_endian = reader->is_big_endian};
}

uint64_t binary_unsigned(BinaryReader *reader, size_t size) {
    ByteCursor cursor = binary_cursor(reader, size);
    return cursor_unsigned(&cursor, size);
}

int64_t binary_signed(BinaryReader *reader, size_t size) {
    ByteCursor cursor = binary_cursor(reader, size);
    return cursor_signed(&cursor, size);
}

size_t binary_count(BinaryReader *reader, size_t item_size) {
    size_t count = binary_unsigned(reader, 4);
    if (count > (reader->end - reader->at) / item_size) binary_fail(reader, "a count is more than the data can hold");
    return reader->fault ? 0 : count;
}

Str binary_string(BinaryReader *reader) {
    size_t length = reader->fault ? 0 : strnlen(reader->source->bytes.data + reader->at, reader->end - reader->at);
    Str string = binary_bytes(reader, length);
    binary_bytes(reader, 1);
    return string;
}

void binary_align(BinaryReader *reader) {
    reader->at = MIN((reader->at + 3) / 4 * 4, reader->end);
}

typedef struct Class {
    int32_t id;
    const TypeNode *tree;
} Class;

typedef struct StoredObject {
    int64_t file_id;
    uint64_t start, size;
    const Class *class;
    bool is_stripped;
} StoredObject;

typedef struct Contents {
    uint64_t data_start;
    Map classes; // by the number that objects know them by
    LIST(StoredObject) objects;
} Contents;

bool unity_is_binary(Str bytes) {
    return bytes.length >= 12 && !bytes.data[8] && !bytes.data[9] && !bytes.data[10] && bytes.data[11] > 0 &&
           bytes.data[11] < 2 * NEWEST_FORMAT;
}

static void go_to(BinaryReader *reader, uint64_t start, uint64_t size) {
    size_t length = reader->source->bytes.length;
    if (start > length || size > length - start) binary_fail(reader, "a part lies outside the file");
    if (reader->fault) return;
    reader->at = start;
    reader->end = start + size;
}

// Leaves the reader at the description of the contents.
static void read_header(BinaryReader *reader, Contents *contents) {
    uint64_t description_size = binary_unsigned(reader, 4), file_size = binary_unsigned(reader, 4);
    reader->format = binary_unsigned(reader, 4);
    contents->data_start = binary_unsigned(reader, 4);
    bool is_big_endian = reader->format >= 9 && binary_unsigned(reader, 4) >> 24;
    if (reader->format >= 22) {
        description_size = binary_unsigned(reader, 4);
        file_size = binary_unsigned(reader, 8);
        contents->data_start = binary_unsigned(reader, 8);
        binary_bytes(reader, 8);
    }
    if (file_size > reader->end) {
        reader->at = reader->end;
        binary_fail(reader,
                    str_format(reader->arena, "it ends there, but should have %" PRIu64 " bytes", file_size).data);
    }
    if (reader->format < 9) {
        go_to(reader, file_size - description_size, description_size);
        is_big_endian = binary_unsigned(reader, 1);
    }
    reader->is_big_endian = is_big_endian;
    if (reader->format >= 7) binary_string(reader);   // Unity's version
    if (reader->format >= 8) binary_bytes(reader, 4); // the platform
    if (reader->format >= 13 && !binary_unsigned(reader, 1))
        binary_fail(reader, "it has no type trees, as in a built player; open the project's own file");
}

static void read_classes(BinaryReader *reader, Contents *contents) {
    size_t count = binary_count(reader, HASH_BYTES);
    for (int32_t i = 0; (size_t)i < count && !reader->fault; i++) {
        Class *class = NEW(reader->arena, Class);
        class->id = (int32_t)binary_signed(reader, 4);
        if (reader->format >= 16) binary_bytes(reader, reader->format >= 17 ? 3 : 1); // stripped, and which script
        bool is_script = reader->format >= 16 ? class->id == CLASS_SCRIPT : class->id < 0;
        if (reader->format >= 13) binary_bytes(reader, is_script ? 2 * HASH_BYTES : HASH_BYTES);
        class->tree = binary_type_tree(reader);
        if (reader->format >= 21) binary_bytes(reader, 4 * binary_count(reader, 4)); // the classes that it needs
        const int32_t *number = arena_copy(reader->arena, reader->format >= 16 ? &i : &class->id, 1, sizeof i);
        map_set(reader->arena, &contents->classes, (Str){(const char *)number, sizeof *number}, class);
    }
}

static int64_t read_file_id(BinaryReader *reader, bool is_wide) {
    if (reader->format >= 14) binary_align(reader);
    return binary_signed(reader, is_wide ? 8 : 4);
}

static void read_object_table(BinaryReader *reader, Contents *contents) {
    enum { SMALLEST_ROW = 20 };
    uint32_t format = reader->format;
    bool has_wide_ids = format >= 14 || (format >= 7 && binary_unsigned(reader, 4));
    for (size_t left = binary_count(reader, SMALLEST_ROW); left && !reader->fault; left--) {
        StoredObject object = {read_file_id(reader, has_wide_ids)};
        object.start = binary_unsigned(reader, format >= 22 ? 8 : 4);
        object.size = binary_unsigned(reader, 4);
        int32_t number = (int32_t)binary_signed(reader, 4);
        object.class = map_get(&contents->classes, (Str){(const char *)&number, sizeof number});
        if (format < 16) binary_bytes(reader, 2); // its class again
        bool is_destroyed = format < 17 && binary_unsigned(reader, 2) && format < 11;
        object.is_stripped = (format == 15 || format == 16) && binary_unsigned(reader, 1);
        if (!object.class && !is_destroyed) binary_fail(reader, "an object's class is not described");
        if (!is_destroyed) PUSH(reader->arena, contents->objects, object);
    }
    for (size_t scripts = format >= 11 ? binary_count(reader, 8) : 0; scripts; scripts--) {
        binary_bytes(reader, 4);
        read_file_id(reader, format >= 14);
    }
}

// Four numbers, whose digits are written from the lowest.
static Guid read_guid(BinaryReader *reader) {
    char digits[GUID_DIGITS];
    for (size_t i = 0; i < GUID_DIGITS;)
        for (uint64_t bits = binary_unsigned(reader, 4), end = i + 8; i < end; i++, bits >>= 4)
            digits[i] = "0123456789abcdef"[bits & 15];
    return guid_parse((Str){digits, GUID_DIGITS});
}

static void read_other_files(BinaryReader *reader) {
    for (size_t left = binary_count(reader, HASH_BYTES); left; left--) {
        binary_string(reader);
        Guid guid = read_guid(reader);
        binary_bytes(reader, 4); // its kind
        // Before Unity 3.5, its own resources had a path and no GUID.
        if (str_ends_with_nocase(binary_string(reader), "unity default resources"))
            guid = guid_parse(STR("0000000000000000e000000000000000"));
        PUSH(reader->arena, reader->other_files, guid);
    }
}

static UnityObject read_object(BinaryReader *reader, const Contents *contents, const StoredObject *stored) {
    go_to(reader, contents->data_start + stored->start, stored->size);
    YamlNode *fields = NEW(reader->arena, YamlNode);
    *fields = binary_value(reader, stored->class->tree);
    return (UnityObject){stored->file_id, stored->class->id < 0 ? CLASS_SCRIPT : stored->class->id,
                         stored->class->tree->type, stored->is_stripped, fields};
}

bool unity_binary_read(Arena *arena, UnityFile *file, Diags *diags) {
    Str bytes = file->source->bytes;
    if (bytes.data[11] < OLDEST_FORMAT || bytes.data[11] > NEWEST_FORMAT) {
        diag_report(diags, DIAG_UNSUPPORTED, (Span){file->source},
                    "this is format %d of Unity's binary files, and Penumbra reads %d to %d; save it as text",
                    bytes.data[11], OLDEST_FORMAT, NEWEST_FORMAT);
        return false;
    }
    BinaryReader reader = {arena, file->source, .end = bytes.length, .is_big_endian = true,
                           .values_left = MIN(VALUES_PER_BYTE * bytes.length, LIMIT_FILE_VALUES)};
    Contents contents = {0};
    read_header(&reader, &contents);
    read_classes(&reader, &contents);
    read_object_table(&reader, &contents);
    read_other_files(&reader);
    for (size_t i = 0; i < contents.objects.count && !reader.fault; i++)
        PUSH(arena, file->objects, read_object(&reader, &contents, &contents.objects.items[i]));
    if (reader.is_past_limit)
        diag_report(diags, DIAG_LIMIT, (Span){file->source},
                    "the file holds more than the limit of %d values, or of %d for each of its bytes",
                    LIMIT_FILE_VALUES, VALUES_PER_BYTE);
    else if (reader.fault)
        diag_report(diags, DIAG_BAD_UNITY_FILE, (Span){file->source}, "the file cannot be read at offset %zu: %s",
                    reader.fault_offset, reader.fault);
    return !reader.fault;
}
