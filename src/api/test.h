// The parts of picture tests: their settings, the plan of what is drawn, the comparison and the report.
#pragma once

#include "api/report.h"
#include "assets/yaml_tree.h"
#include "penumbra/test.h"

#define REFERENCES_FOLDER "penumbra-references"
#define SETTINGS_FILE "penumbra-test.yaml"
// In a matrix, as in multi_compile.
#define NO_KEYWORD "_"

typedef LIST(StrList) Matrix; // a picture takes one keyword from each row

typedef struct TestSettings {
    pn_load_desc load;
    Matrix matrix;
    LIST(double) times;
    uint32_t frames, tolerance;
    double max_differing; // in percent
    bool is_excluded;
    bool is_named; // by a pattern that has its ending
} TestSettings;

// One picture of a file.
typedef struct TestCase {
    Tile tile; // whose details point back here
    const TestSettings *settings;
    StrList keywords;   // those of the matrix that are on
    const double *time; // NULL for the scene's own
    Str reference;

    pn_test_result result;
    bool shows_expected, shows_actual, shows_difference; // the report has those pictures
} TestCase;

// test_settings.c

// A path or a pattern, under `files` or under `exclude`.
typedef struct PathRule {
    Str pattern;
    const YamlNode *written, *settings; // the second is NULL where it excludes
    size_t number;                      // later ones have the last word
} PathRule;

typedef LIST(const PathRule *) PathRules;

typedef struct SettingsFile {
    Str folder;
    const YamlNode *root; // NULL if there is none, or it is at fault
    Map rules_by_path;    // to PathRules, since a file may list each of thousands of tests
    PathRules patterns;   // those with wildcards
} SettingsFile;

TestSettings test_settings_default(void);
SettingsFile test_settings_read(Call *call, Str folder);
// `file` has a root. `relative` is a tested file's path from its folder.
void test_settings_apply(Call *call, const SettingsFile *file, Str relative, TestSettings *settings);
// Only what `desc` gives; zero otherwise. Its faults are reported.
Matrix test_matrix_of(Call *call, const pn_test_desc *desc);

// test_keywords.c

// Enables the case's keywords, and disables their rivals.
void test_apply_keywords(Call *call, Scene *scene, const TestCase *test, Span file);

// test_plan.c

// The tiles of all shards, sorted; none after an error. The first shard reports stale references.
TileList tests_plan(Call *call, Str input, const pn_test_desc *desc);

// test_compare.c

// `expected` is RGBA and `actual` RGB, of one size.
void pictures_compare(const Picture *expected, const Picture *actual, uint32_t tolerance, pn_test_result *result);
Picture pictures_difference(Arena *arena, const Picture *expected, const Picture *actual, uint32_t tolerance);

// test_report.c

// Within the report's folder. `role` is "expected", "actual" or "difference".
Str test_picture_link(Arena *arena, const TestCase *test, const char *role);
Entry test_entry(Call *call, const TestCase *test);
