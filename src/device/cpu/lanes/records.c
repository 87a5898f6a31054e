// Shades the vertices of the triangles that a tile shows, and writes what interpolation needs of each triangle.
#include "device/cpu/lanes/tile.h"

typedef struct VertexList {
    uint16_t vertices[CHUNK_VERTICES + KERNEL_MOST_LANES];
    uint32_t count;
} VertexList;

INLINE const ClippedTriangle *piece_of(const TileTriangle *triangle) {
    return triangle->number >= CHUNK_TRIANGLES ? &triangle->binned->clipped[triangle->number - CHUNK_TRIANGLES] : NULL;
}

INLINE uint32_t whole_of(const TileTriangle *triangle) {
    return piece_of(triangle) ? piece_of(triangle)->whole : triangle->number;
}

INLINE void list_vertices(Tile *tile, const TileTriangle *triangle, VertexList *list) {
    const uint16_t *indices = triangle->binned->chunk->indices + 3 * whole_of(triangle);
    UNROLLED
    for (int i = 0; i < 3; i++) {
        uint16_t *row = &tile->row_of_vertex[indices[i]];
        bool is_new = !*row;
        list->vertices[list->count] = indices[i];
        list->count += is_new;
        *row |= list->count & -is_new;
    }
}

// Leaves each listed vertex's links in a row of `vertex_rows`.
static void shade_vertices(Tile *tile, const BinnedChunk *binned, VertexList *list, size_t row_words) {
    const DeviceProgram *program = binned->draw->program;
    uint32_t padded = list->count;
    for (; padded % program->varyings.width; padded++)
        list->vertices[padded] = list->vertices[0];
    const Word *inputs[MOST_STREAMS];
    Word *outputs[MOST_STREAMS];
    for (size_t i = 0; i < program->varying_reads.count; i++) {
        StreamNumber stream = program->varying_reads.items[i];
        const Word *from = vertex_input(tile->workspace, binned, stream);
        Word *to = tile->vertex_inputs + i * padded;
        for (uint32_t first = 0; first + 3 < padded; first += 4) {
            const uint16_t *at = list->vertices + first;
            *(Four *)(to + first) = (Four){from[at[0]].i, from[at[1]].i, from[at[2]].i, from[at[3]].i};
        }
        inputs[stream] = tile->vertex_inputs + i * padded;
    }
    const Varying *links = program->links.items;
    for (size_t i = 0; i < program->links.count; i++)
        outputs[links[i].vertex_output] = tile->vertex_outputs + i * padded;
    run_kernel(tile->frame, tile->workspace, &program->varyings, &binned->draw->vertex, inputs, outputs, padded);

    for (size_t word = 0; word < row_words; word += 4) {
        for (uint32_t first = 0; first < padded; first += LANES) {
            Ints columns[4];
            UNROLLED
            for (size_t k = 0; k < 4; k++)
                columns[k] =
                    *(const Ints *)(outputs[links[MIN(word + k, program->links.count - 1)].vertex_output] + first);
            store_rows(tile->vertex_rows + first * row_words + word, row_words, columns);
        }
    }
}

INLINE void write_record(const Tile *tile, const TileTriangle *triangle, size_t row_words, Record *record) {
    const BinnedChunk *binned = triangle->binned;
    const Chunk *chunk = binned->chunk;
    const ClippedTriangle *piece = piece_of(triangle);
    Corners corners = corners_of(binned, triangle->number);
    int64_t area = doubled_area(corners);
    Gradients gradients = gradients_of(corners, area);
    DepthPlane depth = depth_plane_of(binned, corners, gradients, cut_bounds(bounds_of(corners, 0), 0, 0));

    // 1/w, the two weights over w, and nothing, at each corner.
    FourReals at[3] = {{1}, {1, 1}, {1, 0, 1}};
    UNROLLED
    for (int i = 0; i < 3; i++) {
        if (piece) at[i] = (FourReals){1, piece->weights[i][0], piece->weights[i][1]};
        at[i] *= corners.at[i]->inverse_w;
    }
    FourReals second = at[1] - at[0], third = at[2] - at[0];
    FourReals across = second * gradients.across[0] + third * gradients.across[1];
    FourReals down = second * gradients.down[0] + third * gradients.down[1];
    *record = (Record){
        .first_x = (float)(corners.at[0]->x - tile->left * SUBPIXELS) / SUBPIXELS - 0.5f,
        .first_y = (float)(corners.at[0]->y - tile->top * SUBPIXELS) / SUBPIXELS - 0.5f,
        .is_front = faces_front(binned->draw->state, area),
        .primitive =
            chunk->primitives ? chunk->primitives[whole_of(triangle)] : chunk->first_triangle + whole_of(triangle),
        .terms = {{at[0][0], at[0][1], at[0][2], depth.plane.at_first_corner},
                  {across[0], across[1], across[2], depth.plane.across},
                  {down[0], down[1], down[2], depth.plane.down}},
        .whole_w = {piece ? piece->whole_w[0] : 1 / corners.at[1]->inverse_w,
                    piece ? piece->whole_w[1] : 1 / corners.at[2]->inverse_w},
        .least_depth = depth.least,
        .most_depth = depth.most,
    };

    const uint16_t *indices = chunk->indices + 3 * whole_of(triangle);
    const FourReals *rows[3];
    UNROLLED
    for (int i = 0; i < 3; i++)
        rows[i] = (const FourReals *)(binned->link_rows
                                          ? binned->link_rows + indices[i] * row_words
                                          : tile->vertex_rows + (tile->row_of_vertex[indices[i]] - 1) * row_words);
    FourReals *to = (FourReals *)(record + 1);
    for (size_t group = 0; group < row_words / 4; group++, to += 3) {
        FourReals base = to[0] = rows[0][group];
        to[1] = rows[1][group] - base;
        to[2] = rows[2][group] - base;
    }
}

void write_records(Tile *tile, uint32_t first, uint32_t end) {
    const DeviceProgram *program = tile->triangles[first].binned->draw->program;
    size_t row_words = link_row_words(program);
    uint32_t next_record = 0;
    while (first < end) {
        const BinnedChunk *binned = tile->triangles[first].binned;
        TileTriangle **marked = tile->marked;
        uint32_t count = 0;
        for (; first < end && tile->triangles[first].binned == binned; first++) {
            marked[count] = &tile->triangles[first];
            count += tile->triangles[first].record != 0;
        }
        VertexList list;
        list.count = 0;
        for (uint32_t i = 0; i < count && !binned->link_rows; i++)
            list_vertices(tile, marked[i], &list);
        if (list.count && row_words) shade_vertices(tile, binned, &list, row_words);
        for (uint32_t i = 0; i < count; i++, next_record += RECORD_WORDS + 3 * row_words) {
            marked[i]->record = next_record;
            write_record(tile, marked[i], row_words, (Record *)(tile->records + next_record));
        }
        for (uint32_t i = 0; i < list.count; i++)
            tile->row_of_vertex[list.vertices[i]] = 0;
    }
}
