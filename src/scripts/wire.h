// The bytes that pass between Penumbra and the script host: numbers as the processor has them, and counted blocks.
// A stranger's code runs in the host, so a message is trusted no more than a file.
#pragma once

#include "base/str.h"

// Past its end it gives zeros, and is marked as bad.
typedef struct Message {
    Str rest;
    bool is_bad;
} Message;

static inline Str take_bytes(Message *message, size_t size) {
    message->is_bad |= size > message->rest.length;
    if (message->is_bad) return (Str){0};
    Str taken = str_slice(message->rest, 0, size);
    message->rest = str_slice(message->rest, size, message->rest.length);
    return taken;
}

static inline void take_into(Message *message, void *value, size_t size) {
    Str taken = take_bytes(message, size);
    if (taken.length)
        memcpy(value, taken.data, size);
    else
        memset(value, 0, size);
}

static inline uint32_t take_number(Message *message) {
    uint32_t number;
    take_into(message, &number, sizeof number);
    return number;
}

// Below `count`.
static inline uint32_t take_choice(Message *message, size_t count) {
    uint32_t number = take_number(message);
    message->is_bad |= number >= count;
    return number < count ? number : 0;
}

// Blocks are padded to four bytes, so floats can be read where they are.
static inline Str take_block(Message *message) {
    Str block = take_bytes(message, take_number(message));
    take_bytes(message, -block.length % 4);
    return message->is_bad ? (Str){0} : block;
}

static inline void put_bytes(Text *out, const void *bytes, size_t size) {
    text_append(out, (Str){bytes, size});
}

static inline void put_number(Text *out, size_t number) {
    put_bytes(out, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
}

static inline void put_double(Text *out, double number) {
    put_bytes(out, &number, sizeof number);
}

static inline void put_block(Text *out, Str block) {
    put_number(out, block.length);
    text_append(out, block);
    put_bytes(out, "\0\0\0", -block.length % 4);
}

// An empty block for NULL.
static inline void put_array(Text *out, const void *items, size_t count, size_t size) {
    put_block(out, (Str){items, items ? count * size : 0});
}
