// What a program's `#pragma` lines say: its entry points, what it needs of the target, and its keywords.
#pragma once

#include "hlsl/hlsl.h"
#include "hlsl/preprocess.h"

// The graphics API whose macros a program is compiled under. Penumbra draws as the first; the others are for export.
typedef enum Platform { PLATFORM_D3D11, PLATFORM_VULKAN, PLATFORM_GLCORE, PLATFORM_GLES3, PLATFORM_METAL } Platform;

typedef enum KeywordKind {
    KEYWORDS_MULTI_COMPILE,
    KEYWORDS_SHADER_FEATURE,
    KEYWORDS_DYNAMIC_BRANCH, // each keyword is a `bool` uniform of its own name, and makes no variant
} KeywordKind;

// A variant takes one choice from each set. A choice is the keywords that it defines: none for `_`, and several in
// such shortcuts as multi_compile_fwdadd_fullshadows.
typedef struct KeywordSet {
    KeywordKind kind;
    bool is_local;
    bool is_shortcut; // one of the sets that a pragma such as multi_compile_fwdbase stands for
    unsigned stages;  // a bit for each IrStage that sees the keywords
    LIST(StrList) choices;
    const Pragma *pragma;
} KeywordSet;

// Shader models as SHADER_TARGET has them: the one that a program gets unasked, and the least for what it may use.
enum { DEFAULT_TARGET = 25, INSTANCING_TARGET = 35, GEOMETRY_TARGET = 40, TESSELLATION_TARGET = 46 };

// `#pragma target 4.5 KEYWORD`
typedef struct KeywordTarget {
    Str keyword;
    int target;
} KeywordTarget;

struct Pragmas {
    Platform platform;
    bool is_glsl;
    PragmaList all;                    // in order, unknown ones too
    const Pragma *surface;             // `#pragma surface ...`, or NULL
    HlslEntry entries[IR_STAGE_COUNT]; // the name is empty where there is no such stage
    int target;                        // as SHADER_TARGET has it
    LIST(KeywordTarget) keyword_targets;
    StrList defines;               // what instancing_options asks for
    StrList required;              // the words of `#pragma require`
    const Pragma *excluded_by;     // what keeps the program off the platform, or NULL
    LIST(KeywordSet) keyword_sets; // without the choices that skip_variants names
    const LexedText *declarations; // of the dynamic_branch keywords, or NULL
};

typedef struct Pragmas Pragmas;

Pragmas *pragmas_read(Arena *arena, Platform platform, PragmaList all, Diags *diags);
// The first pragma that starts with `word`, or NULL.
const Pragma *pragmas_find(const Pragmas *pragmas, const char *word);
// Where a word of the pragma, or a part of one, stands.
Span pragma_word_span(const Pragma *pragma, Str word);
// Letters, digits and '_'.
bool has_only_name_letters(Str word);

typedef struct Variant {
    const uint32_t *choices; // one for each keyword set
    StrList keywords;        // what those define
    Str key;                 // bytes that are equal for equal variants of one pass
} Variant;

// The product of the sets' sizes, which can be beyond any integer.
double variant_count(const Pragmas *pragmas);
size_t keyword_set_variants(const KeywordSet *set);

// For asking whether a keyword is among them.
Map keywords_index(Arena *arena, const Str *keywords, size_t count);
// As Unity does: from each set the choice that best matches the enabled keywords, or else its first.
Variant variant_choose(Arena *arena, const Pragmas *pragmas, const Str *enabled, size_t enabled_count);
// Whether a shortcut has brought in a keyword that only scenes with baked shadow masks enable.
bool choices_need_shadow_mask(const Pragmas *pragmas, const uint32_t *choices);
// The keywords that one stage sees. One that is in no set, as UNITY_COLORSPACE_GAMMA, is seen by all.
StrList variant_stage_keywords(Arena *arena, const Pragmas *pragmas, const Variant *variant, IrStage stage);
// `choices` is copied; NULL takes the first of each set.
Variant variant_from_choices(Arena *arena, const Pragmas *pragmas, const uint32_t *choices);
