// Picture tests: draws scenes and materials, and compares them with stored pictures. docs/testing.md gives the rules.
// Those of penumbra.h hold here too.
#ifndef PENUMBRA_TEST_H
#define PENUMBRA_TEST_H

#include "shard.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pn_verdict {
    PN_VERDICT_PASSED,
    PN_VERDICT_STORED, // `update` has written the reference
    PN_VERDICT_DIFFERS,
    PN_VERDICT_MISSING, // there is no reference
    PN_VERDICT_ERROR,   // in the input or in the reference
} pn_verdict;

// Such as "passed".
PN_API const char *pn_verdict_name(pn_verdict verdict);

// It lasts until the callback returns.
typedef struct pn_test_result {
    const char *name;      // the file's path within the tested folder, with any keywords and time after an '@'
    const char *input;     // the file
    const char *reference; // where its picture is, or would be
    pn_verdict verdict;
    size_t compared_pixels;      // 0 without a reference of the same size
    size_t differing_pixels;     // by more than the tolerance
    uint32_t largest_difference; // in any channel, of 255
    size_t number, count;        // it is this one, from 1, of so many
} pn_test_result;

// Called after each test's diagnostics, on the thread that called the library. It may not call the library.
typedef void pn_test_callback(const pn_test_result *result, void *user_data);
// Called on any thread, several at once, between loading and drawing. It may change the scene, but not keep it.
// Any status but PN_OK fails the test.
typedef pn_status pn_prepare_callback(pn_scene *scene, void *user_data);

// What is given here overrides the folders' settings files.
typedef struct pn_test_desc {
    bool update;                // stores each picture that is missing or differs, unless its input has errors
    bool with_shaders;          // tests every `.shader` file too
    const char *references;     // default: the nearest `penumbra-references` folder
    const char *report, *junit; // a folder for index.html and junit.xml, and a file; default: none
    pn_load_desc load;          // its mesh and preset leave scenes alone
    const char *const *matrix;  // each is a choice of keywords, such as "_,FOG_EXP2", where "_" is none
    size_t matrix_count;
    uint32_t frames;             // so many are drawn, and the last compared; default: 1
    const uint32_t *tolerance;   // by how much a channel may differ, of 255
    const double *max_differing; // the percentage of pixels that may differ by more
    pn_shard shard;
    pn_prepare_callback *prepare;
    pn_test_callback *on_result;
    void *user_data;
} pn_test_desc;

// Tests a file, or those under a folder, on the context's threads. A failed test, or nothing to test, gives
// PN_BAD_INPUT. The files and the results are the same on any number of threads.
PN_API pn_status pn_test(pn_context *context, const char *path, const pn_test_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
