// Where in a texture each lane reads, and at which level. As in Direct3D, a quad shares its level of detail.
#include "device/cpu/lanes/reading.h"

typedef struct Point {
    Reals axis[3];
} Point;

typedef struct CubeFace {
    Mask is_x, is_y, is_negative;
} CubeFace;

INLINE CubeFace face_toward(Point direction) {
    Reals x = magnitude(direction.axis[0]), y = magnitude(direction.axis[1]), z = magnitude(direction.axis[2]);
    CubeFace face = {.is_x = below(most(y, z), x)};
    face.is_y = below(z, y) & ~face.is_x;
    Reals major = pick_reals(face.is_x, direction.axis[0], pick_reals(face.is_y, direction.axis[1], direction.axis[2]));
    face.is_negative = below(major, reals(0));
    return face;
}

// Along the face's x and y, and toward it.
INLINE Point on_face(CubeFace face, Point p) {
    Reals x = p.axis[0], y = p.axis[1], z = p.axis[2], sign = pick_reals(face.is_negative, reals(-1), reals(1));
    return (Point){{pick_reals(face.is_y, x, pick_reals(face.is_x, -z, x) * sign), pick_reals(face.is_y, z * sign, -y),
                    pick_reals(face.is_x, x, pick_reals(face.is_y, y, z)) * sign}};
}

typedef struct Place {
    Point at; // from 0 to 1 across the texture or the face
    Ints layer;
    Point change[2]; // of `at`, to the next pixel across and down
} Place;

INLINE void project_onto_cube(Place *place) {
    CubeFace face = face_toward(place->at);
    Point at = on_face(face, place->at);
    Reals scale = 0.5f / at.axis[2];
    place->layer = place->layer * 6 + pick(face.is_x, ints(0), pick(face.is_y, ints(2), ints(4))) +
                   pick(face.is_negative, ints(1), ints(0));
    UNROLLED
    for (int d = 0; d < 2; d++) {
        Point change = on_face(face, place->change[d]);
        UNROLLED
        for (int i = 0; i < 2; i++)
            place->change[d].axis[i] = (change.axis[i] - at.axis[i] * scale * 2 * change.axis[2]) * scale;
    }
    UNROLLED
    for (int i = 0; i < 2; i++)
        place->at.axis[i] = fused(at.axis[i], scale, reals(0.5f));
}

INLINE Place find_place(const Reading *reading, size_t vector) {
    Place place = {0};
    UNROLLED
    for (int i = 0; i < 3; i++) {
        Reals at = place.at.axis[i] = real_arg(reading, IR_ARG_X + i, vector);
        place.change[0].axis[i] = SPREAD(at, 1) - SPREAD(at, 0);
        place.change[1].axis[i] = SPREAD(at, 2) - SPREAD(at, 0);
        if (reading->kind != IR_SAMPLE_GRAD) continue;
        place.change[0].axis[i] = real_arg(reading, IR_ARG_DDX + i, vector);
        place.change[1].axis[i] = real_arg(reading, IR_ARG_DDY + i, vector);
    }
    if (has_arg(reading, IR_ARG_LAYER)) {
        uint32_t layers = reading->texture->layers / (reading->dimension == IR_TEXTURE_CUBE ? 6 : 1);
        place.layer = nearest(clamped(real_arg(reading, IR_ARG_LAYER, vector), 0, layers - 1));
    }
    if (reading->dimension == IR_TEXTURE_CUBE) project_onto_cube(&place);
    return place;
}

// The square of the longer step, in texels of level 0.
INLINE Reals footprint(const Reading *reading, const Place *place) {
    const DeviceTexture *texture = reading->texture;
    Reals squares[2];
    UNROLLED
    for (int d = 0; d < 2; d++) {
        const Reals *change = place->change[d].axis;
        Reals x = change[0] * (float)texture->width, y = change[1] * (float)texture->height,
              z = change[2] * (float)texture->layers;
        squares[d] = fused(x, x, y * y);
        if (reading->dimension == IR_TEXTURE_3D) squares[d] = fused(z, z, squares[d]);
    }
    return magnitude(most(squares[0], squares[1]));
}

INLINE bool names_level(const Reading *reading) {
    return reading->kind == IR_SAMPLE_LOD || reading->kind == IR_GATHER;
}

INLINE Reals level_of_detail(const Reading *reading, const Place *place, size_t vector) {
    Reals given = real_arg(reading, IR_ARG_LEVEL, vector);
    return names_level(reading) ? given : fused(rough_log2(footprint(reading, place)), reals(0.5f), given);
}

// In 256ths.
INLINE Ints level_to_read(const Reading *reading, const Place *place, size_t vector) {
    int32_t last = reading->texture->levels - 1;
    if (reading->sampler.filter == FILTER_TRILINEAR)
        return nearest(clamped(level_of_detail(reading, place, vector), 0, last) * 256);
    if (names_level(reading) || has_arg(reading, IR_ARG_LEVEL))
        return truncated(clamped(level_of_detail(reading, place, vector) + 0.5f, 0, last)) << 8;
    // Half the logarithm, rounded, needs only the exponent.
    return clamped_ints(((Ints)footprint(reading, place) - (126 << 23)) >> 24, ints(0), ints(last)) << 8;
}

INLINE void find_by_lane(const Reading *reading, Places *restrict places) {
    Ints differences = ints(0);
    for (size_t vector = 0; vector < reading->vectors; vector++) {
        Place place = find_place(reading, vector);
        places->layers[vector] = place.layer;
        for (int i = 0; i < 2 && reading->dimension == IR_TEXTURE_CUBE; i++)
            places->on_face[i][vector] = place.at.axis[i];
        places->levels[vector] = reading->texture->levels > 1 ? level_to_read(reading, &place, vector) : ints(0);
        differences |= places->levels[vector] ^ places->levels[0][0];
    }
    places->has_one_level = is_zero(differences);
}

// Four vectors, transposed, have a lane for each quad.
INLINE void find_by_quad(const Reading *reading, Places *restrict places) {
    Ints differences = ints(0);
    for (size_t first = 0, last = reading->vectors - 1; first <= last; first += 4) {
        Place place = {0};
        UNROLLED
        for (int axis = 0; axis < 2; axis++) {
            Ints corners[4];
            UNROLLED
            for (size_t i = 0; i < 4; i++)
                corners[i] = int_arg(reading, IR_ARG_X + axis, MIN(first + i, last));
            transpose(corners);
            place.change[0].axis[axis] = (Reals)corners[1] - (Reals)corners[0];
            place.change[1].axis[axis] = (Reals)corners[2] - (Reals)corners[0];
        }
        Ints levels = level_to_read(reading, &place, 0), *to = places->levels + first;
        to[0] = SPREAD(levels, 0);
        to[1] = SPREAD(levels, 1);
        to[2] = SPREAD(levels, 2);
        to[3] = SPREAD(levels, 3);
        differences |= levels ^ places->levels[0][0];
    }
    places->has_one_level = is_zero(differences);
}

// A copy for what is known here.
INLINE Reading reading_as(const Reading *reading, IrAccessKind kind, IrDimension dimension, uint32_t given) {
    return (Reading){reading->texture,
                     kind,
                     dimension,
                     .sampler.filter = reading->sampler.filter,
                     .given = given,
                     .vectors = reading->vectors,
                     .args = reading->args};
}

void find_places(const Reading *reading, Places *restrict places) {
    enum { XYZ = XY | 1 << IR_ARG_Z, LEVEL = 1 << IR_ARG_LEVEL };
    bool is_flat = reading->dimension == IR_TEXTURE_2D && !has_arg(reading, IR_ARG_LAYER);
    bool is_cube = reading->dimension == IR_TEXTURE_CUBE && !has_arg(reading, IR_ARG_LAYER);
    uint32_t level = reading->given & LEVEL;
    if (is_flat && reading->texture->levels == 1) {
        places->levels[0] = ints(0);
        places->has_one_level = true;
    } else if (is_flat && reading->kind == IR_SAMPLE && !level && (reading->given & XY) == XY) {
        Reading known = reading_as(reading, IR_SAMPLE, IR_TEXTURE_2D, XY);
        find_by_quad(&known, places);
    } else if (is_flat && names_level(reading)) {
        Reading known = reading_as(reading, IR_SAMPLE_LOD, IR_TEXTURE_2D, level);
        find_by_lane(&known, places);
    } else if (is_cube && (names_level(reading) || reading->texture->levels == 1)) {
        Reading known = reading_as(reading, IR_SAMPLE_LOD, IR_TEXTURE_CUBE, reading->given & (XYZ | LEVEL));
        find_by_lane(&known, places);
    } else {
        find_by_lane(reading, places);
    }
}

void query_detail(const Reading *reading, Stream *texel) {
    for (size_t vector = 0; vector < reading->vectors; vector++) {
        Place place = find_place(reading, vector);
        Reals detail = level_of_detail(reading, &place, vector);
        deliver(texel, vector, (Colors){{clamped(detail, 0, reading->texture->levels - 1), detail}});
    }
}
