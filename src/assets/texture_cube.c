#include "assets/texture_cube.h"

#include "assets/picture_edit.h"
#include "scene/geometry.h"

typedef struct FrameLayout {
    uint32_t columns, rows;
    struct {
        uint8_t column, row;
        bool is_upside_down;
    } faces[CUBE_FACES];
} FrameLayout;

static const FrameLayout frame_layouts[] = {
    {6, 1, {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}},
    {1, 6, {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}},
    {4, 3, {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}},
    {3, 4, {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3, true}}},
};

// A large picture may be a pixel off, as a cross that is 1024 wide and 767 high is.
static const FrameLayout *find_layout(const Picture *picture) {
    for (const FrameLayout *layout = frame_layouts; layout < frame_layouts + COUNT_OF(frame_layouts); layout++) {
        float aspect = (float)(picture->width * layout->rows) / (float)(picture->height * layout->columns);
        if (fabsf(aspect - 1) < 0.01f) return layout;
    }
    return NULL;
}

static void turn_around(const Picture *picture) {
    for (size_t i = 0, k = (size_t)picture->width * picture->height - 1; i < k; i++, k--) {
        Pixel first = picture_get(picture, i);
        picture_put(picture, i, picture_get(picture, k));
        picture_put(picture, k, first);
    }
}

static void cut_frames(Arena *arena, const Picture *picture, const FrameLayout *layout, Picture faces[CUBE_FACES]) {
    uint32_t width = picture->width / layout->columns, height = picture->height / layout->rows;
    for (int i = 0; i < CUBE_FACES; i++) {
        Picture frame =
            picture_cut(arena, picture, layout->faces[i].column * width, layout->faces[i].row * height, width, height);
        faces[i] = picture_resized(arena, &frame, width, width, false);
        if (layout->faces[i].is_upside_down) turn_around(&faces[i]);
    }
}

// `right` and `down` run from -1 to 1 across the face.
static Vec3 direction_on_face(int face, float right, float down) {
    const Vec3 directions[CUBE_FACES] = {{1, -down, -right}, {-1, -down, right}, {right, 1, down},
                                         {right, -1, -down}, {right, -down, 1},  {-right, -down, -1}};
    return vec3_normalize(directions[face]);
}

// From (0, 0) at the picture's top left to (1, 1).
static Vec2 place_in_picture(CubeMapping mapping, Vec3 way) {
    if (mapping == MAPPING_LATITUDE_LONGITUDE)
        return (Vec2){0.5f + atan2f(way.x, way.z) / (float)(2 * M_PI), acosf(CLAMP(way.y, -1, 1)) / (float)M_PI};
    Vec3 normal = vec3_normalize((Vec3){way.x, way.y, way.z + 1});
    return (Vec2){0.5f + normal.x / 2, 0.5f - normal.y / 2};
}

// Bilinear. The picture repeats from side to side.
static Pixel sample(const Picture *picture, Vec2 place) {
    size_t width = picture->width;
    float x = (place.x + 1) * (float)width - 0.5f, y = MAX(place.y * (float)picture->height - 0.5f, 0);
    size_t left = (size_t)x, top = (size_t)y;
    Pixel rows[2];
    for (size_t i = 0; i < 2; i++) {
        size_t row = MIN(top + i, picture->height - 1) * width;
        Pixel first = picture_get(picture, row + left % width);
        rows[i] = first + (picture_get(picture, row + (left + 1) % width) - first) * (x - (float)left);
    }
    return rows[0] + (rows[1] - rows[0]) * (y - (float)top);
}

static void project_faces(Arena *arena, const Picture *picture, CubeMapping mapping, uint32_t largest_side,
                          Picture faces[CUBE_FACES]) {
    uint32_t natural_side = nearest_power_of_two(MAX(MIN(picture->width, picture->height) / 2, 1));
    uint32_t side = MIN(natural_side, largest_side), shrinking = natural_side / side;
    Picture source = picture_resized(arena, picture, picture->width / shrinking, picture->height / shrinking, false);
    for (int face = 0; face < CUBE_FACES; face++) {
        faces[face] = picture_blank(arena, side, side, picture->is_float);
        for (size_t y = 0; y < side; y++) {
            for (size_t x = 0; x < side; x++) {
                Vec3 way =
                    direction_on_face(face, (float)(2 * x + 1) / (float)side - 1, (float)(2 * y + 1) / (float)side - 1);
                picture_put(&faces[face], y * side + x, sample(&source, place_in_picture(mapping, way)));
            }
        }
    }
}

bool cube_faces_of(Arena *arena, const Picture *picture, CubeMapping mapping, uint32_t largest_side,
                   Picture faces[CUBE_FACES]) {
    const FrameLayout *layout = find_layout(picture);
    if (mapping == MAPPING_BY_SHAPE && layout)
        mapping = MAPPING_FRAMES;
    else if (mapping == MAPPING_BY_SHAPE)
        mapping = 2 * picture->width > 3 * picture->height ? MAPPING_LATITUDE_LONGITUDE : MAPPING_MIRROR_BALL;
    if (mapping != MAPPING_FRAMES)
        project_faces(arena, picture, mapping, largest_side, faces);
    else if (layout)
        cut_frames(arena, picture, layout, faces);
    return mapping != MAPPING_FRAMES || layout;
}
