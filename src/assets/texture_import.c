#include "assets/texture_import.h"

#include "assets/picture_edit.h"
#include "base/limits.h"

typedef struct Importer {
    Arena *arena;
    const PictureSettings *settings;
    uint32_t largest_side;
    bool cuts_cubes; // a square picture is a whole cube only where it is the only one
    Picture first;
    uint32_t picture_width, picture_height;
    LIST(const uint8_t *) layers;
} Importer;

static uint32_t rounded_side(uint32_t side, PowerOfTwo rounding) {
    uint32_t nearest = nearest_power_of_two(side);
    switch (rounding) {
    case POWER_NEAREST: return nearest;
    case POWER_LARGER: return nearest < side ? nearest * 2 : nearest;
    case POWER_SMALLER: return nearest > side ? nearest / 2 : nearest;
    default: return side;
    }
}

static Picture fitted(const Importer *importer, const Picture *picture) {
    const PictureSettings *settings = importer->settings;
    uint32_t width = rounded_side(picture->width, settings->power_of_two);
    uint32_t height = rounded_side(picture->height, settings->power_of_two), longer = MAX(width, height);
    if (longer > importer->largest_side) {
        width = MAX((width * importer->largest_side + longer / 2) / longer, 1);
        height = MAX((height * importer->largest_side + longer / 2) / longer, 1);
    }
    return picture_resized(importer->arena, picture, width, height, settings->resizes_bilinearly);
}

static const char *add_layer(Importer *importer, const Picture *picture) {
    const PictureSettings *settings = importer->settings;
    Picture layer = fitted(importer, picture), *first = &importer->first;
    if (settings->normals_from_heights)
        picture_heights_to_normals(importer->arena, &layer, settings->bumpiness, settings->has_smooth_normals);
    if (settings->is_swizzled) picture_swizzle(&layer, settings->swizzle);
    if (!importer->layers.count) *first = layer;
    PUSH(importer->arena, importer->layers, layer.pixels);
    if (layer.is_float != first->is_float) return "a texture's pictures must all be HDR, or none of them";
    if (layer.width == first->width && layer.height == first->height) return NULL;
    return str_format(importer->arena, "it is %ux%u, but the texture's first picture is %ux%u", layer.width,
                      layer.height, first->width, first->height)
        .data;
}

static const char *add_cube(Importer *importer, const Picture *picture) {
    Picture faces[CUBE_FACES];
    if (!cube_faces_of(importer->arena, picture, importer->settings->cube_mapping, importer->largest_side, faces))
        return str_format(importer->arena,
                          "it is %ux%u, but six frames are a row or a column of squares, or a 4:3 or 3:4 cross",
                          picture->width, picture->height)
            .data;
    const char *cause = NULL;
    for (int face = 0; face < CUBE_FACES && !cause; face++)
        cause = add_layer(importer, &faces[face]);
    return cause;
}

static const char *add_cells(Importer *importer, const Picture *picture, uint32_t columns, uint32_t rows) {
    uint32_t width = picture->width / columns, height = picture->height / rows;
    const char *cause = width && height ? NULL : "it has fewer pixels than its .meta gives it columns or rows";
    for (uint32_t i = 0; i < columns * rows && !cause; i++) {
        Picture cell = picture_cut(importer->arena, picture, i % columns * width, i / columns * height, width, height);
        cause = add_layer(importer, &cell);
    }
    return cause;
}

static bool is_cut_into_cells(const PictureSettings *settings) {
    TextureShape shape = settings->import.shape;
    return (shape == SHAPE_3D || shape == SHAPE_2D_ARRAY) && settings->columns && settings->rows;
}

const char *texture_import_excess(Arena *arena, const PictureFile *file, const PictureSettings *settings) {
    if (is_cut_into_cells(settings) && settings->columns * settings->rows > LIMIT_PICTURE_CELLS)
        return str_format(arena, "its .meta cuts it into more than the limit of %d cells", LIMIT_PICTURE_CELLS).data;
    return picture_excess(arena, file);
}

static const char *add_file(Importer *importer, const PictureFile *file) {
    const PictureSettings *settings = importer->settings;
    TextureShape shape = settings->import.shape;
    Picture picture;
    const char *cause = picture_decode(importer->arena, file, &picture);
    if (cause) return cause;
    importer->picture_width = picture.width;
    importer->picture_height = picture.height;
    if (settings->spreads_colors) picture_spread_colors(importer->arena, &picture);
    if (shape_is_cube(shape) && (importer->cuts_cubes || picture.width != picture.height))
        return add_cube(importer, &picture);
    if (is_cut_into_cells(settings)) return add_cells(importer, &picture, settings->columns, settings->rows);
    return add_layer(importer, &picture);
}

void texture_import(Arena *arena, const NamedSource *files, size_t count, const PictureSettings *settings, Diags *diags,
                    Texture *texture) {
    Importer importer = {arena_create(arena), settings,
                         settings->largest_side ? settings->largest_side : LIMIT_PICTURE_SIDE, count == 1};
    const NamedSource *file = files;
    const char *cause = NULL;
    for (size_t i = 0; i < count && !cause; i++) {
        file = &files[i];
        cause = add_file(&importer, &file->picture);
    }
    Texture form = {settings->import,
                    importer.first.width,
                    importer.first.height,
                    importer.layers.count,
                    .is_float = importer.first.is_float,
                    .picture_width = importer.picture_width,
                    .picture_height = importer.picture_height};
    if (!cause) cause = texture_size_fault(form.import.shape, form.width, form.height, form.layers);
    if (cause)
        diag_report(diags, DIAG_BAD_PICTURE, file->named_at, "cannot use '%s': %s", file->source->path.data, cause);
    else
        *texture = texture_create(arena, form, importer.layers.items);
    arena_destroy(importer.arena);
}
