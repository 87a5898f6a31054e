// Binds each draw of a pass to its textures, buffers and mesh, and decides its path through a tile.
#pragma once

#include "device/cpu/frame.h"

// One for each draw of the frame's pass. Also fills in what the frame holds over all its draws.
PreparedDraw *prepare_draws(Arena *arena, const VectorRoutines *routines, Frame *frame);
