// The entry points of this folder; VectorRoutines says what they do.
#pragma once

#include "device/cpu/frame.h"
#include "device/cpu/lanes/lanes.h"

#define bin_chunk AT_WIDTH(bin_chunk)
#define draw_tile AT_WIDTH(draw_tile)
#define choose_reader AT_WIDTH(choose_reader)
#define read_anisotropic AT_WIDTH(read_anisotropic)
#define resolve_row AT_WIDTH(resolve_row)
#define shrink_row AT_WIDTH(shrink_row)

size_t bin_chunk(Frame *frame, Workspace *workspace, BinnedChunk *binned, Word *const *shaded);
void draw_tile(Frame *frame, Workspace *workspace, uint32_t tile_number, SegmentList segments);
void choose_reader(BoundTexture *bound);
RowTransfer resolve_row, shrink_row;
void read_anisotropic(const TextureReader *reader, const Stream *args, Stream *texel, uint32_t given, uint32_t lanes);
