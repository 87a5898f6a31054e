// The frame debugger and the pixel debugger. UNSTABLE: this header serves Penumbra's own tools, and may change.
//
// A capture is one frame, recorded: it can be asked about in any order. It is drawn as a first frame, on the CPU. The
// scene may be changed and drawn meanwhile, and the capture still shows the frame as it was. Destroy it before its
// scene. Each answer, text or picture, lasts until the next call on the same capture.
//
// Answers are JSON, in the shapes given here. Passes, draws, textures and files are numbered from 0 across the whole
// capture. Pixels count from the top left, as pictures show them. "?" marks a member that may be absent.
//   NUMBER  a number, true or false, or one of the strings "NaN", "Infinity" and "-Infinity"
//   COLOR   [NUMBER, NUMBER, NUMBER, NUMBER], as shaders see it: linear where the texture is sRGB
//   PLACE   {"file": FILE, "line", "column", "end_line", "end_column"}; from 1, columns in Unicode characters, and
//           the end is just past the last one. FILE is an index into the answer's own "files"
//   FILES   [{"id": for pn_capture_source, "path", "is_library": one of Penumbra's own, or generated}]
#ifndef PENUMBRA_TOOLING_DEBUG_H
#define PENUMBRA_TOOLING_DEBUG_H

#include "../penumbra.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pn_capture pn_capture;

// Draws the scene as it is now. `*capture` is NULL if no picture came of it; a magenta object gives PN_BAD_INPUT and
// a capture.
PN_API pn_status pn_capture_create(pn_scene *scene, pn_capture **capture);
// NULL is allowed.
PN_API void pn_capture_destroy(pn_capture *capture);

// {"width", "height", "picture": the TEXTURE number of the finished frame,
//  "textures": [{"name", "width", "height", "layers", "levels", "samples", "shape": "2d" | "3d" | "cube",
//                "format": "rgba8" | "rgba8-srgb" | "rgba16f" | "rgba32f" | "rgb10a2" | "depth", "is_target"}],
//  "passes": [{"name", "colors": [TEXTURE], "depth"?: TEXTURE, "layer", "clears_color", "clears_depth",
//              "first_draw", "draw_count"}],
//  "draws": [DRAW]}
// DRAW is {"draw": its number, "pass": its pass's number, "object"?, "material"?, "shader", "shader_pass": a name,
//          "#2" or "of FILE", "light_mode"?, "light"?, "keywords": [text], "faces", "instances"}
PN_API pn_status pn_capture_describe(pn_capture *capture, const char **json);

// A DRAW, and in it also
// {"mesh": {"vertices", "faces", "topology", "attributes": ["POSITION0", ...]},
//  "state": {"Cull": "Back", "ZTest": "LEqual", "Blend": "SrcAlpha OneMinusSrcAlpha", ...}: text, in ShaderLab's words,
//  "stages": [{"stage": STAGE, "uniforms": [{"name", "type": "float4x4", "value": [NUMBER], row after row}],
//              "textures": [{"name", "texture"?: TEXTURE, "filter", "wrap"}]}]}
// STAGE is "vertex" | "hull" | "domain" | "geometry" | "fragment".
PN_API pn_status pn_capture_describe_draw(pn_capture *capture, uint32_t draw, const char **json);

// ---- Pixels

typedef struct pn_pixel_desc {
    uint32_t x, y;
    bool has_texture; // default: the finished frame
    uint32_t texture;
    uint32_t layer;
} pn_pixel_desc;

// Every fragment at the pixel, in the order drawn: in the texture, and in the targets of its size that lead to it.
// {"x", "y", "texture", "color": COLOR that the texture ends with, "files": FILES, "is_cut_short": past the limit,
//  "events": [EVENT]}
// EVENT is one of
//   {"kind": "clear", "pass", "pass_name", "texture"?, "after"?: COLOR, "depth"?, "stencil"?}
//   {"kind": "copy", "from": TEXTURE, "texture", "after": COLOR}: a grab, or the resolving of samples
//   {"kind": "fragment", "pass_name", the members of its DRAW, "fragment": its number among that draw's at this pixel,
//    "instance", "primitive", "is_front", "samples": a bit for each one that it covers,
//    "verdict": "kept" | "culled" | "stencil" | "depth" | "discarded" | "coverage" | "masked", "reason": a sentence,
//    "depth", "depth_before"?, "stencil_before"?, "stencil_after"?,
//    "targets": [{"texture", "output"?: COLOR from the shader, "before": COLOR, "after": COLOR}],
//    "discard"?: PLACE, "fault"?: FAULT}
// FAULT is where a NaN or an infinity that bears on an output first arose:
//   {"kind": "NaN" | "Infinity", "stage": STAGE, "vertex"?, "operation": such as "0 / 0", "place"?: PLACE,
//    "user_place"?: PLACE of the nearest call outside the library, "text"?: that place's line,
//    "expression"?: the source at that place, "is_hidden": something such as saturate() made a number of it again}
PN_API pn_status pn_capture_pixel(pn_capture *capture, const pn_pixel_desc *desc, const char **json);

typedef struct pn_trace_desc {
    pn_pixel_desc pixel;
    uint32_t draw, fragment; // from an EVENT
    bool opens_library;      // default: a call into the library is one value, unless it leads back to the user's code
} pn_trace_desc;

// What the shaders did for one fragment, and for the vertices of its primitive.
// {"draw", "fragment", "files": FILES, "runs": [RUN]}, in the order of the stages, so the fragment's is the last.
// RUN is {"stage": STAGE, "vertex"?: in the mesh or the patch, "inputs": [PORT], "outputs": [PORT], "steps": [STEP],
//         "is_cut_short": steps past the limit are left out, "fault"?: FAULT}
// PORT is {"name": "TEXCOORD0", "value": [NUMBER]}
// STEP, in the order that they finished, is one of
//   {"kind": "value", "place", "text": the source there, "type": "float3", "value": [NUMBER], "site",
//    "name"?: what was assigned or passed, such as "o.Albedo", or else "return", "condition", "switch" or "clip";
//    absent for a part of an expression,
//    "members"?: [{"name", "type", "value"}] of a struct, whose "value" is then empty}
//   {"kind": "call", "place", "name", "steps": [STEP]}: its parameters come first; its result follows it, as a value
//   {"kind": "loop", "place", "turns": [[STEP]], "turn_count": with those that are left out}
//   {"kind": "discard", "place"}
PN_API pn_status pn_capture_trace(pn_capture *capture, const pn_trace_desc *desc, const char **json);

// The whole text of a file, in UTF-8, by its "id".
PN_API pn_status pn_capture_source(pn_capture *capture, uint32_t id, const char **text);

// ---- Pictures

typedef enum pn_view {
    PN_VIEW_TEXTURE,    // `texture`. Depth is spread from white for the nearest to black for the farthest
    PN_VIEW_OVERDRAW,   // how many fragments the scene's objects put on each pixel, from blue for 1 to red for 8
    PN_VIEW_DEPTH,      // of the finished frame
    PN_VIEW_NORMALS,    // the meshes' own, in world space
    PN_VIEW_NANS,       // the frame in grey; magenta where a shader gave a NaN, and yellow for an infinity
    PN_VIEW_EXPRESSION, // the value at `site` of a vertex or fragment stage, wherever `draw` shows
} pn_view;

typedef struct pn_view_desc {
    pn_view view;
    uint32_t texture, layer; // a cube's layers are +x -x +y -y +z -z
    bool has_draw;           // a texture as it is just after `draw`; default: at the end of the frame
    uint32_t draw;
    uint32_t site;    // from a STEP; it tells the stage too. In a loop, the last turn counts
    bool shows_alpha; // as grey, in place of the colour
    float low, high;  // the values that are black and white; default: 0 and 1, or for depth the range in the picture
} pn_view_desc;

typedef struct pn_view_picture {
    uint32_t width, height;
    const uint8_t *pixels; // RGBA, top row first. Opaque, but clear where an expression has no value
    const float *values;   // the four numbers behind each pixel
    float least, most;     // of the finite values that are shown
    const void *png;       // the pixels as a file
    size_t png_size;
} pn_view_picture;

// Shows one of the frame's textures, or a view of the frame, as `desc` says.
PN_API pn_status pn_capture_view(pn_capture *capture, const pn_view_desc *desc, pn_view_picture *picture);

#ifdef __cplusplus
}
#endif

#endif
