// Parses both forms of FBX into records.
#include "assets/byte_cursor.h"
#include "assets/fbx.h"
#include "base/limits.h"

#include <stb_image.h>
#include <stdlib.h>

typedef struct FbxPackedArray {
    Str bytes;
    size_t count;
    char type;
    bool is_deflated, is_big_endian;
} FbxPackedArray;

typedef struct Parser {
    Model *model;
    Str bytes;
    size_t at;
    uint32_t version;
    bool is_big_endian;
} Parser;

static FbxRecord *add_record(Parser *parser, FbxRecord *parent, Str name, size_t offset) {
    model_spend(parser->model, sizeof(FbxRecord) / sizeof(double));
    FbxRecord *record = NEW(parser->model->arena, FbxRecord);
    *record = (FbxRecord){name, offset};
    PUSH(parser->model->arena, parent->children, record);
    return record;
}

static void add_number(Parser *parser, FbxRecord *record, double number, uint64_t id) {
    if (record->numbers.count < COUNT_OF(record->ids)) record->ids[record->numbers.count] = id;
    PUSH(parser->model->arena, record->numbers, number);
}

static bool may_nest(Parser *parser, int depth) {
    return depth < LIMIT_NESTING ||
           model_refuse(parser->model, DIAG_LIMIT, "its records nest deeper than the limit of %d", LIMIT_NESTING);
}

static Str take_bytes(Parser *parser, uint64_t size) {
    if (size > parser->bytes.length - parser->at)
        model_fail_at(parser->model, parser->at, "the file ends in the middle of a record");
    if (parser->model->has_failed) return STR("");
    parser->at += size;
    return str_slice(parser->bytes, parser->at - size, parser->at);
}

static ByteCursor take_cursor(Parser *parser, size_t size) {
    return (ByteCursor){take_bytes(parser, size), .is_big_endian = parser->is_big_endian};
}

static uint64_t take_unsigned(Parser *parser, size_t size) {
    ByteCursor cursor = take_cursor(parser, size);
    return cursor_unsigned(&cursor, size);
}

static size_t size_of_type(char type) {
    return strchr("dl", ascii_lower(type)) ? 8 : strchr("fi", ascii_lower(type)) ? 4 : type == 'Y' ? 2 : 1;
}

static double decode_number(ByteCursor *cursor, char type) {
    size_t size = size_of_type(type);
    return strchr("DFdf", type) ? cursor_real(cursor, size) : (double)cursor_signed(cursor, size);
}

static void take_number(Parser *parser, FbxRecord *record, char type) {
    ByteCursor cursor = take_cursor(parser, size_of_type(type)), again = cursor;
    add_number(parser, record, decode_number(&cursor, type), (uint64_t)cursor_signed(&again, size_of_type(type)));
}

static void take_array(Parser *parser, FbxRecord *record, char type) {
    enum { MOST_DEFLATE_GAINS = 1032 };
    size_t start = parser->at, count = take_unsigned(parser, 4), is_deflated = take_unsigned(parser, 4);
    Str stored = take_bytes(parser, take_unsigned(parser, 4));
    size_t size = count * size_of_type(type);
    if (is_deflated > 1 || (is_deflated ? size > stored.length * MOST_DEFLATE_GAINS : size != stored.length) ||
        size > LIMIT_FILE_BYTES)
        model_fail_at(parser->model, start, "an array's length does not fit its data");
    record->packed = NEW(parser->model->arena, FbxPackedArray);
    *record->packed = (FbxPackedArray){stored, count, type, is_deflated, parser->is_big_endian};
}

static void take_binary_value(Parser *parser, FbxRecord *record) {
    char type = (char)take_unsigned(parser, 1);
    if (type == 'S' || type == 'R')
        PUSH(parser->model->arena, record->texts, take_bytes(parser, take_unsigned(parser, 4)));
    else if (type && strchr("BCYIFDL", type))
        take_number(parser, record, type);
    else if (type && strchr("bcifdl", type))
        take_array(parser, record, type);
    else
        model_fail_at(parser->model, parser->at - 1, "a value is of no known type");
}

// A list of records closes with one of zeros, or where its parent ends.
static void take_binary_records(Parser *parser, FbxRecord *parent, uint64_t parent_end, int depth) {
    enum { FIRST_WIDE_VERSION = 7500 };
    size_t word = parser->version >= FIRST_WIDE_VERSION ? 8 : 4;
    while (parser->at < parent_end && !parser->model->has_failed && may_nest(parser, depth)) {
        size_t start = parser->at;
        uint64_t end = take_unsigned(parser, word), value_count = take_unsigned(parser, word);
        take_unsigned(parser, word);
        Str name = take_bytes(parser, take_unsigned(parser, 1));
        if (!end) return;
        FbxRecord *record = add_record(parser, parent, name, start);
        for (uint64_t i = 0; i < value_count && !parser->model->has_failed; i++)
            take_binary_value(parser, record);
        take_binary_records(parser, record, end, depth + 1);
        if (parser->at != end) model_fail_at(parser->model, start, "a record does not end where it says");
    }
}

static void skip_blanks(Parser *parser) {
    for (const char *text = parser->bytes.data;;) {
        parser->at += strspn(text + parser->at, " \t\r\n,");
        if (text[parser->at] != ';') return;
        parser->at += strcspn(text + parser->at, "\r\n");
    }
}

static void take_quoted(Parser *parser, FbxRecord *record) {
    take_bytes(parser, 1);
    Str text = take_bytes(parser, strcspn(parser->bytes.data + parser->at, "\""));
    take_bytes(parser, 1);
    if (record) PUSH(parser->model->arena, record->texts, text);
}

// Returns the record that later values belong to.
static FbxRecord *take_word(Parser *parser, FbxRecord *parent, FbxRecord *record) {
    size_t start = parser->at;
    Str word = take_bytes(parser, strcspn(parser->bytes.data + start, " \t\r\n,:;{}\""));
    double number;
    if (word.length && parser->bytes.data[parser->at] == ':') {
        parser->at++;
        return add_record(parser, parent, word, start);
    }
    if (!word.length || !record)
        model_fail_at(parser->model, start, "this is neither the text form of FBX nor its binary form");
    else if (str_to_double(word, &number))
        add_number(parser, record, number,
                   record->numbers.count < COUNT_OF(record->ids) ? strtoull(word.data, NULL, 10) : 0);
    else if (str_is(record->name, "a"))
        add_number(parser, record, NAN, 0);
    else
        PUSH(parser->model->arena, record->texts, word);
    return record;
}

static void take_text_records(Parser *parser, FbxRecord *parent, int depth) {
    FbxRecord *record = NULL;
    for (skip_blanks(parser); !parser->model->has_failed && may_nest(parser, depth); skip_blanks(parser)) {
        char next = parser->bytes.data[parser->at];
        if (depth ? next == '}' || parser->at == parser->bytes.length : parser->at == parser->bytes.length) return;
        if (next == '{' && record) {
            parser->at++;
            take_text_records(parser, record, depth + 1);
            take_bytes(parser, 1);
        } else if (next == '"') {
            take_quoted(parser, record);
        } else {
            record = take_word(parser, parent, record);
        }
    }
}

bool fbx_parse(Model *model, FbxRecord *root, uint32_t *version) {
    Parser parser = {model, model->source->text};
    if (str_starts_with(parser.bytes, "Kaydara FBX Binary")) {
        take_bytes(&parser, sizeof "Kaydara FBX Binary  \0\x1A" - 1);
        parser.is_big_endian = take_unsigned(&parser, 1);
        parser.version = take_unsigned(&parser, 4);
        take_binary_records(&parser, root, UINT64_MAX, 0);
    } else {
        take_text_records(&parser, root, 0);
        double stated = fbx_number(fbx_child(fbx_child(root, "FBXHeaderExtension"), "FBXVersion"), 0, 0);
        parser.version = stated > 0 && stated < UINT16_MAX ? (uint32_t)stated : 0;
    }
    *version = parser.version;
    return !model->has_failed;
}

static const FbxRecord no_record;

const FbxRecord *fbx_child(const FbxRecord *record, const char *name) {
    for (size_t i = 0; i < record->children.count; i++)
        if (str_is(record->children.items[i]->name, name)) return record->children.items[i];
    return &no_record;
}

static void unpack(Model *model, FbxRecord *record) {
    const FbxPackedArray *array = record->packed;
    record->packed = NULL;
    Arena *scratch = arena_create(model->arena);
    ByteCursor cursor = {array->bytes, .is_big_endian = array->is_big_endian};
    int size = (int)(array->count * size_of_type(array->type));
    if (array->is_deflated && size) {
        char *plain = arena_buffer(scratch, size, 1);
        if (stbi_zlib_decode_buffer(plain, size, array->bytes.data, (int)array->bytes.length) != size)
            model_fail_at(model, record->offset, "an array's compressed data is damaged");
        cursor.bytes = (Str){plain, size};
    }
    record->numbers.items = arena_buffer(model->arena, array->count, sizeof(double));
    record->numbers.count = model->has_failed ? 0 : array->count;
    for (size_t i = 0; i < record->numbers.count; i++)
        record->numbers.items[i] = decode_number(&cursor, array->type);
    arena_destroy(scratch);
}

const FbxRecord *fbx_array(Model *model, const FbxRecord *record, const char *name) {
    const FbxRecord *array = fbx_child(record, name);
    if (array->children.count) array = array->children.items[0];
    if (!model_spend(model, record->children.count + (array->packed ? array->packed->count : array->numbers.count)))
        return &no_record;
    if (array->packed) unpack(model, (FbxRecord *)array);
    return array;
}

const FbxRecord *fbx_property(const FbxRecord *object, const char *name) {
    const FbxRecord *list = fbx_child(object, "Properties60");
    if (list == &no_record) list = fbx_child(object, "Properties70");
    for (size_t i = 0; i < list->children.count; i++)
        if (str_is(fbx_text(list->children.items[i], 0), name)) return list->children.items[i];
    return &no_record;
}

Str fbx_text(const FbxRecord *record, size_t index) {
    return index < record->texts.count ? record->texts.items[index] : STR("");
}

double fbx_number(const FbxRecord *record, size_t index, double fallback) {
    return index < record->numbers.count ? record->numbers.items[index] : fallback;
}

Vec3 fbx_vector(const FbxRecord *record, size_t first, double fallback) {
    return (Vec3){to_float(fbx_number(record, first, fallback)), to_float(fbx_number(record, first + 1, fallback)),
                  to_float(fbx_number(record, first + 2, fallback))};
}
