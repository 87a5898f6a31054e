#pragma once
#define JOIN(a, b) a##b
#define QUOTE(a) #a
#define CALL(f, ...) f(__VA_ARGS__) f(1, ##__VA_ARGS__)
#define SELF SELF + JOIN(SE, LF) \
    + __LINE__
#define NAME "macros.cginc"
#include NAME
#if defined(SELF) && (3 << 2) / 5 % 2 > -1 ? 0x10u : !defined OTHER || '\n'
CALL(g, JOIN(1.0e, +3f)) QUOTE("a\"b" /* c */ __FILE__) // d
#elif SELF - 9223372036854775807 * 2
#error no
#else
#warning maybe
#endif
#ifndef JOIN
#undef QUOTE
#endif
#line 7 "other"
#pragma multi_compile _ A B
#include_with_pragmas "macros.cginc"
