// penumbra render: draws one picture, numbered frames or an animation.
#include "cli.h"

static pn_status run(Arguments *arguments) {
    Output output;
    pn_status status = read_output(arguments, &output);
    if (status != PN_OK) return status;
    OpenScene open = open_scene(arguments, NULL);
    // A scene says for itself whether it is HDR.
    const char *input = arguments->inputs.items[0];
    open.settings.camera.hdr |=
        has_extension(output.path, ".exr") && (has_extension(input, ".shader") || has_extension(input, ".mat"));
    return write_output(&open, &output);
}

const Command render_command = {"render", "INPUT -o PICTURE",
                                "Draw a .shader, .mat, .prefab, .unity or .yaml scene to a picture or an animation",
                                SCENE_OPTIONS | OUTPUT_OPTIONS | TAKES(TURNTABLE), .run = run};
