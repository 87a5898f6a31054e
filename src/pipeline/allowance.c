#include "pipeline/allowance.h"

#include "base/limits.h"

void allowance_spend(Allowance *allowance, Expense expense, uint64_t amount) {
    static const struct {
        int limit;
        uint64_t unit;
        const char *things;
    } limits[EXPENSE_COUNT] = {
        [EXPENSE_DRAWS] = {LIMIT_DRAWS, 1, "draws, with those that its targets, shadow maps and grabs count as"},
        [EXPENSE_FACES] = {LIMIT_FRAME_MEGAFACES, 1 << 20, "million triangles"},
        [EXPENSE_TESTS] = {LIMIT_FRAME_TESTS, 1, "tests of objects against cameras, lights, probes and projectors"},
    };
    allowance->spent[expense] += amount;
    if (allowance->spent[expense] > limits[expense].limit * limits[expense].unit)
        allowance_refuse(allowance, limits[expense].limit, limits[expense].things);
}

void allowance_refuse(Allowance *allowance, int limit, const char *things) {
    allowance->limit = limit;
    allowance->things = things;
    out_of_memory();
}

bool allowance_report(Allowance *allowance, Span span, Diags *diags) {
    if (!allowance->things) return false;
    diag_report(diags, DIAG_LIMIT, span, "the frame needs more than the limit of %d %s", allowance->limit,
                allowance->things);
    allowance->things = NULL;
    return true;
}
