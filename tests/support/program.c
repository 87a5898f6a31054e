#include "support/program.h"

#include "base/path.h"
#include "base/system.h"

Workplace workplace_create(Arena *arena) {
    return (Workplace){arena, test_folder(arena)};
}

void workplace_write(const Workplace *place, const char *name, Str bytes) {
    Str path = path_join(place->arena, place->folder, str_from(name));
    assert_null(system_make_folders(place->arena, str_copy(place->arena, path_folder(path)).data));
    assert_null(system_write_file(place->arena, path.data, bytes));
}

Str workplace_read(const Workplace *place, const char *name) {
    Str bytes = {0};
    system_read_file(place->arena, path_join(place->arena, place->folder, str_from(name)).data, &bytes);
    return bytes;
}

Outcome workplace_run(const Workplace *place, const char *arguments) {
    assert_non_null(system_environment("PENUMBRA"));
    int status = test_run_program(place->arena, place->folder, arguments);
    return (Outcome){status, workplace_read(place, ".out").data, workplace_read(place, ".err").data};
}

Outcome workplace_expect(const Workplace *place, const char *arguments, int status, const char *message) {
    Outcome outcome = workplace_run(place, arguments);
    if (outcome.status != status) fail_msg("'%s' gave %d:\n%s", arguments, outcome.status, outcome.err);
    assert_holds(outcome.err, message);
    return outcome;
}

void assert_holds(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("'%s' is not in:\n%s", part, text);
}
