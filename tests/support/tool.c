#include "support/tool.h"

#include "base/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

Outcome tool_run(Arena *arena, Str folder, const char *command) {
    // NOLINTNEXTLINE(cert-env33-c): the commands are the tests' own
    int status = system(str_format(arena, "cd '%s' && (%s) >tool.log 2>&1", folder.data, command).data);
    assert_true(WIFEXITED(status));
    Str log;
    assert_null(system_read_file(arena, str_format(arena, "%s/tool.log", folder.data).data, &log));
    return (Outcome){WEXITSTATUS(status), log.data, ""};
}

void assert_tool_passes(Arena *arena, Str folder, const char *command) {
    Outcome outcome = tool_run(arena, folder, command);
    if (outcome.status == 0) return;
    fputs(outcome.out, stderr); // cmocka cuts a long message short
    fail_msg("%s", command);
}
