// The table of this width's routines, with the processor that its kernels are compiled for.
#include "device/cpu/lanes/routines.h"

#if LANES == 16
#define PROCESSOR "x86-64-v4"
#elif LANES == 8
#define PROCESSOR "x86-64-v3"
#elif defined(__x86_64__)
#define PROCESSOR "x86-64"
#else
#define PROCESSOR "generic"
#endif

const VectorRoutines AT_WIDTH(vector_routines) = {
    {PROCESSOR, LANES, LANES == 16}, bin_chunk, draw_tile, choose_reader, resolve_row, shrink_row};
