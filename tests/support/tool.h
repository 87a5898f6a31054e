// Runs shell commands, such as other projects' validators on what a test has written.
#pragma once

#include "support/program.h"

#define SPIRV_VAL_ON_EACH \
    "for file in *.spv; do spirv-val --target-env vulkan1.3 \"$file\" || { echo \"$file\"; exit 1; }; done"

// `command` is shell text, run in `folder`. `out` has both of its streams, as has the file tool.log there.
Outcome tool_run(Arena *arena, Str folder, const char *command);
// The same. Unless the status is 0 the test fails, with what it printed.
void assert_tool_passes(Arena *arena, Str folder, const char *command);
