// Expands templates.
#include "device/cpu/jit/assembly.h"

static void expand_placeholder(Codegen *codegen, char letter) {
    Text *out = codegen->out;
    Shape shape = codegen->shape;
    const char *const *types = codegen->types[shape];
    switch (letter) {
    case 'a':
    case 'b':
    case 'c': text_printf(out, "%%%s.%c", codegen->names[arg(codegen, letter - 'a')], "sv"[shape]); break;
    case 'r': text_printf(out, "%%v%u.%c", codegen->value, "sv"[shape]); break;
    case 'n': text_printf(out, "%u", codegen->value); break;
    case 'p': text_printf(out, "%u", codegen->phase); break;
    case 'W': text_printf(out, "%u", codegen->kernel->width); break;
    case 'F': text_append(out, str_from(types[IR_F32])); break;
    case 'I': text_append(out, str_from(types[IR_I32])); break;
    case 'B': text_append(out, str_from(types[IR_BOOL])); break;
    case 'T': text_append(out, str_from(types[current(codegen)->type])); break;
    case 'D': text_append(out, str_from(codegen->doubles[shape])); break;
    case 'f': text_append(out, str_from(codegen->float_suffix[shape])); break;
    case 'i': text_append(out, str_from(codegen->int_suffix[shape])); break;
    default: text_printf(out, "%%v%u.%c", codegen->value, letter);
    }
}

void asm_expand(Codegen *codegen, const char *at) {
    for (;; at++) {
        size_t plain = strcspn(at, "$#;");
        text_append(codegen->out, (Str){at, plain});
        at += plain;
        if (*at == '$') {
            expand_placeholder(codegen, *++at);
        } else if (*at == '#') {
            int length = (int)strspn(at + 1, "abcdefghijklmnopqrstuvwxyz");
            text_printf(codegen->out, "%%%.*s.%c", length, at + 1, "sv"[codegen->shape]);
            at += length;
        } else {
            text_append(codegen->out, STR("\n"));
            if (!*at) return;
        }
    }
}

void asm_code(Codegen *codegen, const char *format, ...) {
    Text text = {.arena = codegen->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    asm_expand(codegen, text_str(&text).data);
}

void asm_splat(Codegen *codegen, const char *name, IrType type) {
    const char *scalar = codegen->types[SCALAR][type], *vector = codegen->types[VECTOR][type];
    text_printf(codegen->out, "%%%s.e = insertelement %s poison, %s %%%s.s, i32 0\n", name, vector, scalar, name);
    text_printf(codegen->out, "%%%s.v = shufflevector %s %%%s.e, %s poison, %s zeroinitializer\n", name, vector, name,
                vector, codegen->types[VECTOR][IR_I32]);
}

void asm_define_constant(Codegen *codegen, const char *name, IrType type, Word word) {
    const char *cast = type == IR_BOOL ? "trunc" : "bitcast", *scalar = codegen->types[SCALAR][type];
    // LLVM compares each constant that it sees with all those before it, so a huge kernel hides them.
    if (codegen->is_huge)
        text_printf(codegen->out, "%%%s.bits = xor i32 %%unseen, %d\n%%%s.s = %s i32 %%%s.bits to %s\n", name, word.i,
                    name, cast, name, scalar);
    else
        text_printf(codegen->out, "%%%s.s = %s i32 %d to %s\n", name, cast, word.i, scalar);
    asm_splat(codegen, name, type);
}

const char *asm_lane_numbers(Codegen *codegen, unsigned keep, unsigned set) {
    Text text = {.arena = codegen->arena};
    for (unsigned lane = 0; lane < codegen->kernel->width; lane++)
        text_printf(&text, "%si32 %u", lane ? ", " : "<", (lane & keep) | set);
    text_append(&text, STR(">"));
    return text_str(&text).data;
}
