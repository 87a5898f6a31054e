// Checking shaders, and counting their variants. Neither needs a device. The rules of penumbra.h hold here too.
#ifndef PENUMBRA_CHECK_H
#define PENUMBRA_CHECK_H

#include "shard.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pn_variant_policy {
    PN_VARIANTS_COVER,   // enough to compile every #if branch that keywords can reach
    PN_VARIANTS_DEFAULT, // each pass once, with no keyword enabled
    PN_VARIANTS_ALL,     // a pass with more than 65,536 is an error
} pn_variant_policy;

typedef struct pn_check_progress {
    size_t file_count, files_done, faulty_files;
    size_t passes, variants; // compiled so far
} pn_check_progress;

// Called after each file's diagnostics, on the thread that called the library. It may not call the library.
typedef void pn_progress_callback(const pn_check_progress *progress, void *user_data);

typedef struct pn_check_desc {
    pn_variant_policy variants;
    pn_progress_callback *on_progress;
    void *user_data;
    pn_shard shard; // a stretch of the files, sorted by path
} pn_check_desc;

// Compiles `.shader` and `.compute` files, and all those under folders, on the context's threads. Diagnostics come
// file by file, in the same order on any number of threads. A file's fault comes once, with keywords that bring it on.
PN_API pn_status pn_check(pn_context *context, const char *const *paths, size_t path_count, const pn_check_desc *desc);

// A pragma that declares keywords.
typedef struct pn_keyword_pragma {
    const char *text; // such as "multi_compile _ A B"
    const char *file;
    uint32_t line;
    double factor;   // by which it multiplies the pass's variants
    bool is_feature; // a shader_feature, whose variants a build keeps only if a material uses them
    const char *const *keywords;
    size_t keyword_count;
} pn_keyword_pragma;

// It lasts until the callback returns.
typedef struct pn_pass_variants {
    uint32_t subshader, pass;      // from 0
    const char *name, *light_mode; // empty where the pass has none
    double count;                  // it can be beyond any integer
    const pn_keyword_pragma *pragmas;
    size_t pragma_count;
} pn_pass_variants;

typedef void pn_pass_variants_callback(const pn_pass_variants *pass, void *user_data);

// Calls `on_pass` for each pass of a `.shader` file that is compiled for Direct3D 11, or each kernel of a `.compute`
// file.
PN_API pn_status pn_count_variants(pn_context *context, const char *path, pn_pass_variants_callback *on_pass,
                                   void *user_data);

#ifdef __cplusplus
}
#endif

#endif
