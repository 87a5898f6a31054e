// A search that runs only the directives, which costs a small part of compiling. When a condition has gone only one
// way, it takes a variant that reaches the condition and changes the keywords that bear on it, fewest first. Those are
// the keywords that it reads, and those read by the conditions around the #define of any macro that it reads.
// Last, the variants found are merged wherever the merged one still takes all their branches.
#include "shaderlab/cover.h"

enum {
    MOST_TRIES = 512, // for one condition from one variant
    MOST_TRIES_IN_LIBRARY = 8,
    MOST_STARTS = 3, // variants that one condition is tried from
    MOST_GROUPS_TRIED = 32,
    MOST_FIRST_ROUNDS = 128, // see explore_each_choice
    STEPS_PER_RUN = 256,     // beside its lines
    STEPS_PER_CONDITION = 4, // that a run evaluates
};

// One way that a condition goes, or one choice of a set of the user's keywords.
typedef struct Goal {
    bool is_met;
    size_t last_run; // the latest that met it
} Goal;

typedef struct Condition {
    Goal ways[2];
    struct Condition *outer; // the one that has to be passed just before it, in the same file
    size_t line, end;
    StrList names;
    bool is_built_in;
    uint64_t start_signatures[MOST_STARTS];
    size_t start_count, last_visit;
} Condition;

typedef struct Name {
    LIST(Condition *) guards; // around its #define or #undef
    LIST(uint32_t) sets;      // that have it as a keyword
    size_t last_visit;
} Name;

typedef struct Start {
    Condition *condition;
    Choices choices;
    size_t change_count; // when it was last tried
} Start;

typedef struct Change {
    uint32_t set, choice;
} Change;

// A variant, and the goals that it was the first to meet.
typedef struct Find {
    Choices choices;
    LIST(const Goal *) goals;
} Find;

typedef struct Search {
    const ShaderCompiler *compiler;
    Arena *arena, *scratch;
    const Pass *pass;
    const KeywordSet *sets;
    size_t set_count;
    PreprocessInput input;
    Map conditions, names, explored;
    Goal **choice_goals; // by set, then choice
    LIST(Start) starts;
    LIST(Find) finds;
    size_t run_number, visit_number;
} Search;

// The work on one start.
typedef struct Attempt {
    const Condition *condition;
    uint32_t *choices;
    LIST(uint32_t) sets;
    LIST(Change) changes; // those of one set stand together
    int tries_left;
} Attempt;

static uint32_t *copy_choices(const Search *search, Choices choices) {
    return arena_copy(search->arena, choices, search->set_count, sizeof *choices);
}

static Name *name_entry(Search *search, Str text) {
    Name *name = map_get(&search->names, text);
    if (name) return name;
    name = NEW(search->arena, Name);
    map_set(search->arena, &search->names, str_copy(search->arena, text), name);
    return name;
}

static Condition *known_condition(const Search *search, const TracedCondition *traced) {
    uintptr_t identity[] = {(uintptr_t)traced->text, traced->line};
    return map_get(&search->conditions, (Str){(const char *)identity, sizeof identity});
}

// Of a condition in a trace, all of whose earlier ones are known.
static Condition *find_outer(const Search *search, const TracedCondition *first, const TracedCondition *traced) {
    const TracedCondition *earlier = traced;
    while (earlier > first && earlier[-1].text != traced->text)
        earlier--;
    Condition *outer = earlier > first ? known_condition(search, earlier - 1) : NULL;
    while (outer && (outer->line >= traced->line || outer->end <= traced->line))
        outer = outer->outer;
    return outer;
}

static Condition *condition_entry(Search *search, const ConditionTrace *trace, size_t index) {
    const TracedCondition *traced = &trace->conditions.items[index];
    Condition *condition = known_condition(search, traced);
    if (condition) return condition;
    condition = NEW(search->arena, Condition);
    *condition = (Condition){.outer = find_outer(search, trace->conditions.items, traced),
                             .line = traced->line,
                             .end = condition_end(traced),
                             .is_built_in = traced->is_built_in};
    uintptr_t identity[] = {(uintptr_t)traced->text, traced->line};
    map_set(search->arena, &search->conditions, str_copy(search->arena, (Str){(const char *)identity, sizeof identity}),
            condition);
    compiler_spend(search->compiler, condition->end - condition->line);
    if (compiler_is_spent(search->compiler)) return condition;
    StrList guarded = condition_guarded_macros(search->scratch, traced);
    for (size_t i = 0; i < guarded.count; i++) {
        Name *name = name_entry(search, guarded.items[i]);
        PUSH(search->arena, name->guards, condition);
    }
    return condition;
}

static bool goes_both_ways(const Condition *condition) {
    return condition->ways[0].is_met && condition->ways[1].is_met;
}

// A condition is worth trying again from a variant in which its names mean other things.
static void add_start(Search *search, Condition *condition, const TracedName *names, size_t name_count,
                      Choices choices) {
    if (goes_both_ways(condition) || condition->start_count == (condition->is_built_in ? 1 : MOST_STARTS)) return;
    uint64_t signature = 0;
    for (size_t i = 0; i < name_count; i++)
        signature = signature * 31 + (uintptr_t)names[i].meaning;
    for (size_t i = 0; i < condition->start_count; i++)
        if (condition->start_signatures[i] == signature) return;
    condition->start_signatures[condition->start_count++] = signature;
    for (size_t i = 0; i < name_count; i++)
        PUSH(search->arena, condition->names, str_copy(search->arena, names[i].name));
    PUSH(search->arena, search->starts, (Start){condition, choices});
}

static void meet(Search *search, Goal *goal, Find *find) {
    goal->last_run = search->run_number;
    if (!find || goal->is_met) return;
    goal->is_met = true;
    PUSH(search->arena, find->goals, goal);
}

// Marks the goals that a variant meets. Only with `find` do they count as met.
static ConditionTrace run(Search *search, Choices choices, Find *find) {
    arena_reset(search->scratch);
    search->run_number++;
    ConditionTrace trace = {0};
    search->input.trace = &trace;
    Variant variant = variant_from_choices(search->scratch, search->pass->pragmas, choices);
    Diags unheard = {search->scratch, .is_unheard = true};
    stages_preprocess(search->scratch, search->input, search->pass, &variant, &unheard);
    search->input.trace = NULL;
    compiler_spend(search->compiler, STEPS_PER_RUN + trace.conditions.count * STEPS_PER_CONDITION);
    for (size_t i = 0; i < trace.conditions.count; i++)
        meet(search, &condition_entry(search, &trace, i)->ways[trace.conditions.items[i].held], find);
    for (size_t i = 0; i < search->set_count; i++)
        if (!search->sets[i].is_shortcut) meet(search, &search->choice_goals[i][choices[i]], find);
    return trace;
}

static void explore(Search *search, Choices choices) {
    Str key = {(const char *)choices, search->set_count * sizeof *choices};
    compiler_spend(search->compiler, search->set_count);
    if (compiler_should_stop(search->compiler) || map_get(&search->explored, key)) return;
    Find find = {copy_choices(search, choices)};
    map_set(search->arena, &search->explored, (Str){(const char *)find.choices, key.length}, search);
    ConditionTrace trace = run(search, choices, &find);
    if (!find.goals.count && search->finds.count) return;
    PUSH(search->arena, search->finds, find);
    for (size_t i = 0; i < trace.conditions.count; i++) {
        const TracedCondition *traced = &trace.conditions.items[i];
        const TracedName *names = traced->name_count ? &trace.names.items[traced->first_name] : NULL;
        add_start(search, known_condition(search, traced), names, traced->name_count, find.choices);
    }
}

// Visits the names that bear on the condition, nearest first, and lists the sets that have keywords among them.
static void find_sets(Search *search, Arena *arena, Attempt *attempt) {
    size_t visit = ++search->visit_number;
    bool *is_listed = NEW_ARRAY(arena, bool, search->set_count);
    LIST(const Condition *) queue = {0};
    PUSH(arena, queue, attempt->condition);
    size_t next_inner = 0;
    for (size_t next = 0; next < queue.count; next++) {
        StrList names = queue.items[next]->names;
        for (size_t i = 0; i < names.count; i++) {
            Name *name = map_get(&search->names, names.items[i]);
            if (!name || name->last_visit == visit) continue;
            name->last_visit = visit;
            for (size_t k = 0; k < name->sets.count; k++) {
                if (!is_listed[name->sets.items[k]]) PUSH(arena, attempt->sets, name->sets.items[k]);
                is_listed[name->sets.items[k]] = true;
            }
            for (size_t k = 0; k < name->guards.count; k++) {
                if (name->guards.items[k]->last_visit != visit) PUSH(arena, queue, name->guards.items[k]);
                name->guards.items[k]->last_visit = visit;
            }
        }
        // A change may have to be made up for, to reach the condition by another way.
        for (; next + 1 == queue.count && next_inner <= next && attempt->sets.count; next_inner++) {
            Condition *outer = queue.items[next_inner]->outer;
            if (!outer || outer->last_visit == visit) continue;
            outer->last_visit = visit;
            PUSH(arena, queue, outer);
        }
    }
    compiler_spend(search->compiler, queue.count + search->set_count / BYTES_PER_STEP);
}

// Equal for two choices that differ only in keywords that find_sets did not visit.
static uint64_t effect_of(const Search *search, const StrList *choice) {
    uint64_t effect = 0;
    for (size_t i = 0; i < choice->count; i++) {
        const Name *name = map_get(&search->names, choice->items[i]);
        if (name->last_visit == search->visit_number)
            effect += hash_bytes(choice->items[i].data, choice->items[i].length);
    }
    return effect;
}

static void find_changes(const Search *search, Arena *arena, Attempt *attempt) {
    for (size_t i = 0; i < attempt->sets.count; i++) {
        uint32_t index = attempt->sets.items[i];
        const KeywordSet *set = &search->sets[index];
        uint64_t present = effect_of(search, &set->choices.items[attempt->choices[index]]);
        Map seen = {0};
        compiler_spend(search->compiler, set->choices.count * STEPS_PER_CONDITION);
        for (uint32_t choice = 0; choice < set->choices.count; choice++) {
            uint64_t effect = effect_of(search, &set->choices.items[choice]);
            void **slot = map_slot(arena, &seen, str_copy(arena, (Str){(const char *)&effect, sizeof effect}));
            if (!*slot && effect != present) PUSH(arena, attempt->changes, (Change){index, choice});
            *slot = attempt;
        }
    }
}

static bool is_over(const Attempt *attempt) {
    return attempt->tries_left <= 0 || goes_both_ways(attempt->condition);
}

// Tries each way of making `count` more of the changes from `first` on, no two in one set.
static void try_changes(Search *search, Attempt *attempt, size_t first, size_t count) {
    if (!count) {
        explore(search, attempt->choices);
        attempt->tries_left--;
        return;
    }
    for (size_t i = first; i + count <= attempt->changes.count && !is_over(attempt); i++) {
        Change change = attempt->changes.items[i];
        size_t next = i + 1;
        while (next < attempt->changes.count && attempt->changes.items[next].set == change.set)
            next++;
        uint32_t before = attempt->choices[change.set];
        attempt->choices[change.set] = change.choice;
        try_changes(search, attempt, next, count - 1);
        attempt->choices[change.set] = before;
    }
}

// A long row of `&&` is beyond a search from few changes to many, and needs them all.
static void try_all_changes(Search *search, Attempt *attempt) {
    for (size_t i = attempt->changes.count; i--;)
        attempt->choices[attempt->changes.items[i].set] = attempt->changes.items[i].choice;
    explore(search, attempt->choices);
}

static void work_on(Search *search, size_t start_index) {
    Start start = search->starts.items[start_index];
    // In a surface shader, the library's branches meet only generated code.
    bool is_beside_the_point = start.condition->is_built_in && search->pass->surface;
    if (goes_both_ways(start.condition) || is_beside_the_point || compiler_should_stop(search->compiler)) return;
    Arena *arena = arena_create(search->arena);
    Attempt attempt = {start.condition, arena_copy(arena, start.choices, search->set_count, sizeof *start.choices),
                       .tries_left = start.condition->is_built_in ? MOST_TRIES_IN_LIBRARY : MOST_TRIES};
    find_sets(search, arena, &attempt);
    find_changes(search, arena, &attempt);
    if (attempt.changes.count > start.change_count) {
        search->starts.items[start_index].change_count = attempt.changes.count;
        for (size_t count = 1; count <= attempt.sets.count && !is_over(&attempt); count++)
            try_changes(search, &attempt, 0, count);
        if (!goes_both_ways(start.condition)) try_all_changes(search, &attempt);
    }
    arena_destroy(arena);
}

// Each choice by itself comes first: most conditions need no more, and code can use a keyword outside any #if. Very
// many sets go in batches, since the length of a run grows with their number too.
static void explore_each_choice(Search *search) {
    uint32_t *choices = NEW_ARRAY(search->arena, uint32_t, search->set_count);
    explore(search, choices);
    size_t batch = (search->set_count + MOST_FIRST_ROUNDS - 1) / MOST_FIRST_ROUNDS;
    for (size_t first = 0; first < search->set_count; first += batch) {
        bool has_more = true;
        for (uint32_t choice = 1; has_more; choice++) {
            has_more = false;
            for (size_t i = first; i < MIN(first + batch, search->set_count); i++) {
                choices[i] = choice < keyword_set_variants(&search->sets[i]) ? choice : 0;
                has_more |= choices[i] != 0;
            }
            if (has_more && !compiler_is_spent(search->compiler)) explore(search, choices);
        }
    }
}

static bool met_in_last_run(const Search *search, const Find *find) {
    for (size_t i = 0; i < find->goals.count; i++)
        if (find->goals.items[i]->last_run != search->run_number) return false;
    return true;
}

// `whole` has the merged choices of a group, and all its members' goals.
static bool try_merging(Search *search, Find *whole, const Find *find) {
    const Pragmas *pragmas = search->pass->pragmas;
    if (choices_need_shadow_mask(pragmas, whole->choices) != choices_need_shadow_mask(pragmas, find->choices))
        return false;
    for (size_t i = 0; i < search->set_count; i++)
        if (find->choices[i] && whole->choices[i] && find->choices[i] != whole->choices[i]) return false;
    compiler_spend(search->compiler, search->set_count);
    uint32_t *merged = copy_choices(search, whole->choices);
    for (size_t i = 0; i < search->set_count; i++)
        merged[i] = MAX(merged[i], find->choices[i]);
    run(search, merged, NULL);
    if (!met_in_last_run(search, whole) || !met_in_last_run(search, find)) return false;
    whole->choices = merged;
    for (size_t i = 0; i < find->goals.count; i++)
        PUSH(search->arena, whole->goals, find->goals.items[i]);
    return true;
}

static CoverGroups merge_finds(Search *search) {
    CoverGroups groups = {0};
    LIST(Find) wholes = {0};
    for (size_t i = 1; i < search->finds.count && !compiler_should_stop(search->compiler); i++) {
        const Find *find = &search->finds.items[i];
        size_t index = groups.count - MIN(groups.count, (size_t)MOST_GROUPS_TRIED);
        while (index < groups.count && !try_merging(search, &wholes.items[index], find))
            index++;
        if (index == groups.count) {
            PUSH(search->arena, wholes, *find);
            PUSH(search->arena, groups, (CoverGroup){0});
        }
        groups.items[index].merged = wholes.items[index].choices;
        PUSH(search->arena, groups.items[index].members, find->choices);
    }
    return groups;
}

static void index_keywords(Search *search) {
    search->choice_goals = NEW_ARRAY(search->arena, Goal *, search->set_count);
    for (uint32_t i = 0; i < search->set_count; i++) {
        const KeywordSet *set = &search->sets[i];
        search->choice_goals[i] = NEW_ARRAY(search->arena, Goal, set->choices.count);
        for (size_t choice = 0; set->kind != KEYWORDS_DYNAMIC_BRANCH && choice < set->choices.count; choice++) {
            for (size_t k = 0; k < set->choices.items[choice].count; k++) {
                Name *name = name_entry(search, set->choices.items[choice].items[k]);
                PUSH(search->arena, name->sets, i);
            }
        }
    }
}

CoverGroups cover_pass(const ShaderCompiler *compiler, Arena *arena, const Pass *pass) {
    Search search = {compiler,
                     arena,
                     arena_create(arena),
                     pass,
                     pass->pragmas->keyword_sets.items,
                     pass->pragmas->keyword_sets.count,
                     program_input(compiler, arena, &pass->program, pass->pragmas)};
    search.input.directives_only = true;
    index_keywords(&search);
    explore_each_choice(&search);
    // A find can show more keywords to bear on a condition that was tried before it.
    for (size_t find_count = 0; find_count != search.finds.count;) {
        find_count = search.finds.count;
        for (size_t i = 0; i < search.starts.count; i++)
            work_on(&search, i);
    }
    CoverGroups groups = merge_finds(&search);
    arena_destroy(search.scratch);
    return groups;
}
