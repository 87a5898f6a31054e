// Programs rewritten to draw what a debugger wants to know into float targets. A probe keeps a draw's geometry, so
// the device rasterises and interpolates just as it did for the frame.
//
//   PROBE_PRESENCE  writes its four uniform words to every target
//   PROBE_INPUTS    writes the fragment stage's inputs, for a whole quad; see below
//   PROBE_NORMALS   writes the mesh's normal, times a 3x3 matrix; one for each of probed_matrices' elements follows
//                   the fragment stage's uniforms
//   PROBE_FAULTS    writes 1 in red where an output is a NaN, and in green where it is infinite
#pragma once

#include "debug/capture.h"

// NULL, with a diagnostic, if the device refuses it.
DeviceProgram *probe_program(Capture *capture, CapturedProgram *program, Probe probe, Diags *diags);
// Writes the value of a mark to the first target, and 1 to the second if the mark was reached. It takes the draw's
// bindings. A vertex stage's value is interpolated.
DeviceProgram *probe_mark(Capture *capture, Arena *arena, const CapturedProgram *program, IrStage stage, uint32_t mark,
                          Diags *diags);

// PROBE_INPUTS gives one page of words at a time, a word to each target. Red is the word at the pixel. Green, blue and
// alpha are the words beside it, above or below it, and diagonally from it in its quad, negated for each step that
// leads left or up. Its uniforms are three floats: the pixel's x and y, and the page.
//
// This is the first page. The later ones hold the streams that probed_streams lists.
enum { SOURCE_IS_THERE, SOURCE_IS_FRONT, SOURCE_INSTANCE, SOURCE_PRIMITIVE, SOURCE_INVOCATION, SOURCE_LOCATION };

// The vertex stage's unity_ObjectToWorld, which is an array in an instanced draw; NULL if it has none.
const IrUniform *probed_matrices(const CapturedProgram *program);

// Each is 4 * port + component.
typedef LIST(uint32_t) Streams;
Streams probed_streams(Arena *arena, const CapturedProgram *program);

// Covers the target with the four uniform words of its fragment stage.
typedef struct Filler {
    DeviceProgram *program;
    const DeviceMesh *mesh;
} Filler;

const Filler *probe_filler(Capture *capture, Diags *diags);
