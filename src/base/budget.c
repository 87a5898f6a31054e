// One lock guards all accounts, since arenas come here only for whole blocks.
#include "base/budget.h"

#include <pthread.h>

struct Budget {
    pthread_mutex_t lock;
    pthread_cond_t settled;
    size_t limit, held;
    const Account *borrower; // the one that may grow past the limit
};

struct Account {
    Budget *budget;
    size_t held;
};

Budget *budget_create(Arena *arena, size_t limit) {
    Budget *budget = NEW(arena, Budget);
    *budget = (Budget){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, limit};
    return budget;
}

Account *account_create(Arena *arena, Budget *budget) {
    return arena_copy(arena, &(Account){budget}, 1, sizeof(Account));
}

void account_charge(Account *account, size_t bytes) {
    if (!account) return;
    Budget *budget = account->budget;
    pthread_mutex_lock(&budget->lock);
    while (budget->held + bytes > budget->limit && budget->borrower != account) {
        if (budget->borrower)
            pthread_cond_wait(&budget->settled, &budget->lock);
        else
            budget->borrower = account;
    }
    budget->held += bytes;
    account->held += bytes;
    pthread_mutex_unlock(&budget->lock);
}

void account_refund(Account *account, size_t bytes) {
    if (!account) return;
    pthread_mutex_lock(&account->budget->lock);
    account->budget->held -= bytes;
    account->held -= bytes;
    pthread_mutex_unlock(&account->budget->lock);
}

bool account_is_overdrawn(Account *account, size_t share) {
    pthread_mutex_lock(&account->budget->lock);
    bool is_overdrawn = account->budget->borrower == account || account->held > share;
    pthread_mutex_unlock(&account->budget->lock);
    return is_overdrawn;
}

void account_settle(Account *account) {
    Budget *budget = account->budget;
    pthread_mutex_lock(&budget->lock);
    if (budget->borrower == account) budget->borrower = NULL;
    pthread_cond_broadcast(&budget->settled);
    pthread_mutex_unlock(&budget->lock);
}
