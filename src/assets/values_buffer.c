// The numbers are taken in order, however they nest, and the layout of one element says which of them are integers.
#include "assets/values_buffer.h"

typedef enum WordType { WORD_FLOAT, WORD_INT, WORD_UINT } WordType;

typedef struct BufferReader {
    const ValueReader *values;
    LIST(WordType) layout;
    LIST(float) words;
} BufferReader;

// Takes a digit from 1 to 4 off the front; 1 if there is none.
static size_t take_size(Str *text) {
    if (!text->length || text->data[0] < '1' || text->data[0] > '4') return 1;
    size_t size = (size_t)(text->data[0] - '0');
    *text = str_slice(*text, 1, text->length);
    return size;
}

static bool read_member(BufferReader *reader, const YamlNode *node) {
    static const char *const types[] = {[WORD_FLOAT] = "float", [WORD_INT] = "int", [WORD_UINT] = "uint"};
    Str name = yaml_text(node);
    for (WordType type = WORD_FLOAT; name.length && type <= WORD_UINT; type++) {
        if (!str_starts_with(name, types[type])) continue;
        Str rest = str_slice(name, strlen(types[type]), name.length);
        size_t count = take_size(&rest);
        if (rest.length == 2 && rest.data[0] == 'x') {
            rest = str_slice(rest, 1, 2);
            count *= take_size(&rest);
        }
        if (rest.length) break;
        while (count--)
            PUSH(reader->values->scratch, reader->layout, type);
        return true;
    }
    yaml_report(reader->values->diags, DIAG_BAD_VALUE, node->span,
                "expected a type such as float3, int, uint2 or float4x4");
    return false;
}

static bool read_layout(BufferReader *reader, const YamlNode *node) {
    bool is_list = node && node->kind == YAML_LIST && node->count, all_read = true;
    if (!node) PUSH(reader->values->scratch, reader->layout, WORD_FLOAT);
    for (size_t i = 0; node && i < (is_list ? node->count : 1); i++)
        all_read &= read_member(reader, is_list ? &node->items[i] : node);
    return all_read;
}

static bool read_word(BufferReader *reader, const YamlNode *node) {
    Diags *diags = reader->values->diags;
    WordType type = reader->layout.items[reader->words.count % reader->layout.count];
    float *word = PUSH(reader->values->scratch, reader->words, 0);
    if (type == WORD_FLOAT) return yaml_read_float(diags, node, word);
    double number = 0, least = type == WORD_INT ? INT32_MIN : 0;
    if (!yaml_read_double(diags, node, &number)) return false;
    if (number != floor(number) || number < least || number > least + UINT32_MAX) {
        yaml_report(diags, DIAG_BAD_VALUE, node->span, "the layout has %s here",
                    type == WORD_INT ? "an int" : "a uint");
        return false;
    }
    uint32_t bits = (uint32_t)(int64_t)number;
    memcpy(word, &bits, sizeof bits);
    return true;
}

static bool read_words(BufferReader *reader, const YamlNode *node) {
    if (node->kind != YAML_LIST) return read_word(reader, node);
    for (size_t i = 0; i < node->count; i++)
        if (!read_words(reader, &node->items[i])) return false;
    return true;
}

bool read_buffer(const ValueReader *reader, const YamlNode *map, Numbers *words) {
    static const char *const keys[] = {"buffer", "layout", NULL};
    BufferReader buffer = {reader};
    const YamlNode *list = yaml_find(map, "buffer");
    yaml_check_keys(reader->diags, map, keys);
    if (!read_layout(&buffer, yaml_find(map, "layout")) ||
        !yaml_expect(reader->diags, list, YAML_LIST, "a list of numbers") || !read_words(&buffer, list))
        return false;
    *words = (Numbers){buffer.words.items, buffer.words.count};
    if (words->count && words->count % buffer.layout.count == 0) return true;
    yaml_report(reader->diags, DIAG_BAD_VALUE, list->span, "the buffer has %zu numbers, but an element takes %zu",
                words->count, buffer.layout.count);
    return false;
}
