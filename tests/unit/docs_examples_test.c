// Runs the manual's examples. Each page has a folder of its own, in which its blocks take effect in order.
//
//   console    Each `$` command must print what follows it, where `...` is any text. Only `$ echo $?` excuses a
//   failure. sh         Each line must succeed. tests/docs/penumbra draws them small, and tests/docs/furnish.sh gives
//   the files. diff       Changes the file that the prose before it ends with, as in "Add this to `A.shader`:". any
//   other  Is saved as that file, if the prose ends so. Otherwise the table of `uses` says what is done with it.
//
// A picture in images/PAGE/ must be the one that the page's commands have made under that name.
#include "assets/picture.h"
#include "base/path.h"
#include "base/system.h"
#include "support/manual.h"
#include "support/program.h"
#include "support/shelf.h"
#include "support/tool.h"

#include <stdlib.h>

// The lines of `sh` blocks that hold one of these are not run. docs_test checks their options and make's targets.
static const char *const not_run[] = {
    "make ",         "cmake ",   "sudo apt ",      "build/lsp_bench", // they build or install Penumbra
    "cd editors/",   "npm ",     "code --install",                    // and its extension for VS Code
    "sbatch ",       "\"$job\"",                                      // they need Slurm
    "penumbra view",                                                  // a server, which tests/viewer drives
    "vulkan:nvidia",                                                  // a GPU
};

#define COMPILE_C "$CC $CFLAGS -Wall -Werror -I \"$ROOT/include\" "

// The first row that fits says what a block is saved as, and the command that must then succeed.
static const struct {
    const char *language, *holds, *file, *command;
} uses[] = {
    {"yaml", "repos:", "hooks.yaml",
     "grep -qFx -- \"$(grep -o -- '- id: .*' hooks.yaml)\" \"$ROOT/.pre-commit-hooks.yaml\""},
    {"yaml", "${{", "part.yml",
     "sed 's/^ *//' \"$ROOT\"/examples/ci/*.yml >all && ! sed 's/^ *//' part.yml | grep -vxFf all"},
    {"yaml", "parameters:", "effect.yaml", "penumbra blit effect.yaml photo.png -o effect.png"},
    {"yaml", "exclude:", "penumbra-test.yaml", "penumbra test Any.shader --update"},
    {"yaml", "", "block.yaml", "penumbra render block.yaml -o block.png"},
    {"shaderlab", "", "Block.shader", "penumbra render Block.shader -o block.png"},
    {"c", "int main(", "main.c", COMPILE_C "main.c -L \"$BUILD\" -lpenumbra -Wl,-rpath,\"$BUILD\" && ./a.out"},
    {"c", "", "body.c",
     "echo 'void example(pn_context *context) {\n#include \"body.c\"\n}' | " COMPILE_C
     "-Wno-unused -fsyntax-only $(printf -- '-include %s ' \"$ROOT\"/include/penumbra/*.h) -x c -"},
    {"json", "", "block.json", "python3 -m json.tool --json-lines block.json"},
};

typedef struct Reader {
    Arena *arena;
    const Page *page;
    Workplace place;
    size_t line;
    size_t command_count, fault_count;
} Reader;

static void complain(Reader *reader, const char *what, const char *details) {
    fprintf(stderr, "%s:%zu: %s\n%s\n", reader->page->path.data, reader->line, what, details);
    reader->fault_count++;
}

// `programs` is the folder in which `penumbra` is found.
static Outcome run(Reader *reader, const char *programs, const char *command) {
    Arena *arena = reader->arena;
    Str script = str_format(arena, "export ROOT='%s' BUILD=\"${PENUMBRA%%/*}\"; PATH=\"%s:$PATH\"; %s\n",
                            system_real_path(arena, ".").data, programs, command);
    reader->command_count++;
    return tool_run(arena, reader->place.folder, script.data);
}

static void run_small(Reader *reader, const char *command) {
    Outcome outcome = run(reader, "$ROOT/tests/docs", command);
    if (outcome.status) complain(reader, command, outcome.out);
}

static bool can_be_run(const char *line) {
    for (size_t i = 0; i < COUNT_OF(not_run); i++)
        if (strstr(line, not_run[i])) return false;
    return *line;
}

static void run_lines(Reader *reader, Str text) {
    for (; text.length; reader->line++) {
        const char *line = str_copy(reader->arena, str_take_part(&text, '\n')).data;
        if (can_be_run(line)) run_small(reader, line);
    }
}

static bool is_as_shown(const char *output, const char *shown) {
    const char *gap = strstr(shown, "...");
    if (!gap) return strcmp(output, shown) == 0;
    if (strncmp(output, shown, gap - shown) != 0) return false;
    const char *rest = gap + strlen("...");
    for (output += gap - shown; *output; output++)
        if (is_as_shown(output, rest)) return true;
    return false;
}

static void run_session(Reader *reader, Str text) {
    int status = 0;
    while (text.length) {
        Str prompt = str_take_part(&text, '\n');
        assert_true(str_starts_with(prompt, "$ "));
        const char *command = str_copy(reader->arena, str_slice(prompt, strlen("$ "), prompt.length)).data;
        Text shown = {.arena = reader->arena};
        while (text.length && !str_starts_with(text, "$ ")) {
            Str line = str_take_part(&text, '\n');
            text_printf(&shown, "%.*s\n", STR_ARG(line));
        }
        Outcome outcome = run(reader, "$BUILD", str_format(reader->arena, "(exit %d); %s", status, command).data);
        status = outcome.status;
        if ((status && !str_starts_with(text, "$ echo $?\n")) || !is_as_shown(outcome.out, text_str(&shown).data))
            complain(reader, str_format(reader->arena, "'%s' has status %d, and prints:", command, status).data,
                     outcome.out);
    }
}

static void apply_diff(Reader *reader, const char *name, Str diff) {
    Text before = {.arena = reader->arena}, after = {.arena = reader->arena};
    while (diff.length) {
        Str line = str_take_part(&diff, '\n'), text = str_slice(line, 1, line.length);
        if (*line.data != '+') text_printf(&before, "%.*s\n", STR_ARG(text));
        if (*line.data != '-') text_printf(&after, "%.*s\n", STR_ARG(text));
    }
    Str file = workplace_read(&reader->place, name);
    workplace_write(&reader->place, name, replaced(reader->arena, file, text_str(&before).data, text_str(&after).data));
}

// NULL unless the prose ends with a file's name and a colon.
static const char *file_announced(Arena *arena, Str prose) {
    StrList names = find_all(arena, prose, "(as|to|in) `[^` ]+`:$");
    if (!names.count || !str_ends_with_nocase(str_trim(prose), "`:")) return NULL;
    return LAST(find_all(arena, prose, "`([^` ]+)`:$")).data;
}

static void use_block(Reader *reader, const Passage *block, const char *file) {
    if (str_is(block->language, "sh")) {
        run_lines(reader, block->text);
    } else if (str_is(block->language, "console")) {
        run_session(reader, block->text);
    } else if (str_is(block->language, "diff")) {
        assert_non_null(file);
        apply_diff(reader, file, block->text);
    } else if (file) {
        workplace_write(&reader->place, file, block->text);
    } else {
        for (size_t i = 0; i < COUNT_OF(uses); i++) {
            if (!str_is(block->language, uses[i].language) || !strstr(block->text.data, uses[i].holds)) continue;
            workplace_write(&reader->place, uses[i].file, block->text);
            run_small(reader, uses[i].command);
            break;
        }
    }
}

static bool look_alike(Arena *arena, Str shown_file, Str made_file) {
    enum { ROUNDING = 4, PIXELS_PER_STRAY = 500 };
    Picture shown, made;
    if (test_decode_picture(arena, shown_file, &shown) || test_decode_picture(arena, made_file, &made)) return false;
    if (shown.width != made.width || shown.height != made.height) return false;
    size_t pixel_count = (size_t)shown.width * shown.height, stray_count = 0;
    for (size_t i = 0; i < pixel_count * shown.channels; i++)
        stray_count += abs(((uint8_t *)shown.pixels)[i] - ((uint8_t *)made.pixels)[i]) > ROUNDING;
    return stray_count <= pixel_count / PIXELS_PER_STRAY;
}

static void compare_pictures(Reader *reader, Str prose) {
    Arena *arena = reader->arena;
    Str folder = str_format(arena, "images/%.*s", STR_ARG(path_stem(reader->page->path)));
    StrList names = find_all(arena, prose, str_format(arena, "\\(%s/([^)]+)\\)", folder.data).data);
    for (size_t i = 0; i < names.count; i++) {
        Str shown;
        assert_null(
            system_read_file(arena, str_format(arena, "docs/%s/%s", folder.data, names.items[i].data).data, &shown));
        if (!look_alike(arena, shown, workplace_read(&reader->place, names.items[i].data)))
            complain(reader, "the commands do not make this picture:", names.items[i].data);
    }
}

static void follow_page(Reader *reader) {
    for (size_t i = 0; i < reader->page->passages.count; i++) {
        const Passage *passage = &reader->page->passages.items[i];
        reader->line = passage->line;
        if (passage->is_code)
            use_block(reader, passage, file_announced(reader->arena, passage[-1].text));
        else
            compare_pictures(reader, passage->text);
    }
}

#define TUTORIAL "docs/tutorial.md"

static void the_tutorial_works_from_an_empty_folder(void **state) {
    Page page = manual_page(*state, STR(TUTORIAL));
    Reader reader = {*state, &page, workplace_create(*state)};
    follow_page(&reader);
    assert_true(reader.command_count > 0);
    assert_int_equal(reader.fault_count, 0);
}

static void the_examples_of_the_other_pages_work(void **state) {
    PageList pages = manual_pages(*state);
    Reader reader = {*state};
    for (size_t i = 0; i < pages.count; i++) {
        reader.page = &pages.items[i];
        if (str_is(reader.page->path, TUTORIAL) || reader.page->passages.count == 1) continue;
        reader.place = workplace_create(*state);
        run_small(&reader, str_format(*state, "furnish.sh \"$ROOT/%s\"", reader.page->path.data).data);
        follow_page(&reader);
    }
    assert_true(reader.command_count > 0);
    assert_int_equal(reader.fault_count, 0);
}

static void only_the_dots_match_other_text(void **state) {
    (void)state;
    assert_true(is_as_shown("a\nb\nc\nd\n", "a\n...\nd\n") && is_as_shown("a 1 b\n", "a ... b\n"));
    assert_false(is_as_shown("a\nb\n", "a\n") || is_as_shown("a\nb\nc\n", "a\n...\nd\n") || is_as_shown("", "...\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(only_the_dots_match_other_text),
                                       ARENA_TEST(the_tutorial_works_from_an_empty_folder),
                                       ARENA_TEST(the_examples_of_the_other_pages_work)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
