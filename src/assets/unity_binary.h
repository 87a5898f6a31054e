// What the two halves of the binary reader share: a cursor that cannot leave the file, and the trees that say how
// each class is laid out.
#pragma once

#include "assets/byte_cursor.h"
#include "assets/unity_readers.h"

typedef struct TypeNode {
    Str type, name;
    int32_t size; // negative where it varies
    int32_t version;
    bool is_array, is_padded;
    LIST(struct TypeNode *) children;
} TypeNode;

// After the first fault, every read gives zeros and every count is 0.
typedef struct BinaryReader {
    Arena *arena;
    const Source *source;
    size_t at, end;
    uint32_t format;
    bool is_big_endian;
    const char *fault;
    size_t fault_offset;
    size_t values_left; // so that fields of no size cannot make a small file large
    bool is_past_limit;
    LIST(Guid) other_files;
} BinaryReader;

void binary_fail(BinaryReader *reader, const char *fault);
Str binary_bytes(BinaryReader *reader, size_t size);
ByteCursor binary_cursor(BinaryReader *reader, size_t size);
// Of 1, 2, 4 or 8 bytes.
uint64_t binary_unsigned(BinaryReader *reader, size_t size);
int64_t binary_signed(BinaryReader *reader, size_t size);
// Of items that take at least `item_size` bytes each.
size_t binary_count(BinaryReader *reader, size_t item_size);
// Ended by a NUL.
Str binary_string(BinaryReader *reader);
void binary_align(BinaryReader *reader);

const TypeNode *binary_type_tree(BinaryReader *reader);
// As the text form would spell it.
YamlNode binary_value(BinaryReader *reader, const TypeNode *type);
