// penumbra view: serves the live viewer of tools/viewer.
#include "../viewer/viewer.h"

#include <penumbra/tooling/host.h>

static pn_status run(Arguments *arguments) {
    uint32_t port = option_count(arguments, OPTION_PORT, UINT16_MAX, 0);
    Session session;
    pn_status status = session_open(&session, arguments);
    if (status == PN_OK && !arguments->is_wrong)
        status =
            serve(&session, port, pn_is_terminal(PN_STANDARD_OUTPUT) && !option_text(arguments, OPTION_NO_BROWSER));
    session_close(&session);
    return status;
}

const Command view_command = {"view", "INPUT", "Show a shader, a material or a scene live in the browser, and debug it",
                              (SCENE_OPTIONS & ~TAKES(FRAMES)) | TAKES(PORT) | TAKES(NO_BROWSER), .run = run};
