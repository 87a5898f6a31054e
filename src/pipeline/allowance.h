// How much work one frame may ask for. Each of a scene's lists has a limit, but a frame costs their products: cameras
// times objects times lights times passes. So the work is counted while it is recorded, before the device has any of
// it.
#pragma once

#include "base/diag.h"

typedef enum Expense { EXPENSE_DRAWS, EXPENSE_FACES, EXPENSE_TESTS, EXPENSE_COUNT } Expense;

// What takes much longer than a plain draw or test counts as several.
enum { DRAWS_OF_A_TARGET = 32, DRAWS_OF_A_SHADOW_MAP = 128, DRAWS_OF_A_GRAB = 256, TESTS_OF_A_MATCH = 8 };

typedef struct Allowance {
    uint64_t spent[EXPENSE_COUNT];
    // Of a frame that has been given up; otherwise `things` is NULL.
    int limit;
    const char *things;
} Allowance;

// Refuses the frame once it has passed the limit.
void allowance_spend(Allowance *allowance, Expense expense, uint64_t amount);
// Gives up the frame as a lack of memory would, because it "needs more than the limit of `limit` `things`".
_Noreturn void allowance_refuse(Allowance *allowance, int limit, const char *things);
// After guard_run has failed. False if it was memory that ran out, and nothing was refused.
bool allowance_report(Allowance *allowance, Span span, Diags *diags);
