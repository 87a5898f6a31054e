// Wavefront OBJ. Assimp misreads faulty lines in silence and takes longer to load than a picture takes to draw, so
// this reads the few statements that make a mesh. As in Unity, each group is a mesh and `o` starts none.
#include "assets/model.h"

typedef struct ObjReader {
    Model *model;
    const char *at, *end;
    LIST(Vec3) positions, normals;
    LIST(Vec4) colors; // one for each position; w is -1 where it has none
    LIST(Vec2) uvs;
    Map meshes_by_group, materials_by_name;
    Str group, material;
    CornerList polygon;
} ObjReader;

static void fail(ObjReader *reader, Str word, const char *cause) {
    Model *model = reader->model;
    size_t offset = word.data - model->source->text.data;
    if (!model->has_failed)
        diag_report(model->diags, DIAG_BAD_MESH, (Span){model->source, offset, word.length}, "at offset %zu, %s",
                    offset, cause);
    model->has_failed = true;
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r' || !c;
}

// A backslash joins its line to the next.
static size_t blank_length(const char *at) {
    if (*at == '\\' && at[1] && is_line_end(at[1])) return at[1] == '\r' && at[2] == '\n' ? 3 : 2;
    return *at == ' ' || *at == '\t';
}

// Empty at the end of the line or at a comment.
static Str take_word(ObjReader *reader) {
    while (blank_length(reader->at))
        reader->at += blank_length(reader->at);
    const char *start = reader->at;
    while (*start != '#' && !is_line_end(*reader->at) && !blank_length(reader->at))
        reader->at++;
    return (Str){start, reader->at - start};
}

static Str take_rest_of_line(ObjReader *reader) {
    const char *start = reader->at;
    while (!is_line_end(*reader->at))
        reader->at += MAX(blank_length(reader->at), 1);
    return str_trim((Str){start, reader->at - start});
}

static Str before_comment(Str word) {
    return str_take_part(&word, '#');
}

enum { MOST_NUMBERS = 7 };

static size_t take_numbers(ObjReader *reader, float numbers[MOST_NUMBERS]) {
    size_t count = 0;
    for (Str word = take_word(reader); word.length; word = take_word(reader)) {
        double number = 0;
        Str digits = before_comment(word);
        if (!str_to_double(digits, &number) || !isfinite(to_float(number)))
            fail(reader, word, "this is not a finite number");
        if (count < MOST_NUMBERS) numbers[count] = to_float(number);
        count++;
        if (digits.length < word.length) break;
    }
    return count;
}

static void read_vertex(ObjReader *reader, Str keyword) {
    Arena *arena = reader->model->arena;
    float numbers[MOST_NUMBERS] = {[6] = 1};
    size_t count = take_numbers(reader, numbers);
    Vec3 vector = {numbers[0], numbers[1], numbers[2]};
    if (str_is(keyword, "vt")) {
        if (count < 1 || count > 3) fail(reader, keyword, "'vt' takes 1 to 3 numbers");
        PUSH(arena, reader->uvs, (Vec2){vector.x, vector.y});
    } else if (str_is(keyword, "vn")) {
        if (count != 3) fail(reader, keyword, "'vn' takes 3 numbers");
        PUSH(arena, reader->normals, vector);
    } else {
        if (count < 3 || count == 5 || count > MOST_NUMBERS)
            fail(reader, keyword, "'v' takes 3 numbers, and then a weight or a colour");
        PUSH(arena, reader->positions, vector);
        PUSH(arena, reader->colors,
             count > 4 ? (Vec4){numbers[3], numbers[4], numbers[5], numbers[6]} : (Vec4){1, 1, 1, -1});
    }
}

// Indices count from 1, or back from the end. False where there is none.
static bool take_index(ObjReader *reader, Str *rest, size_t count, size_t *index) {
    Str digits = str_take_part(rest, '/');
    double number = 0;
    if (!digits.length) return false;
    if (!str_to_double(digits, &number) || number != floor(number) || number == 0 || fabs(number) > (double)count) {
        fail(reader, digits, "this index is out of range");
        return false;
    }
    *index = (size_t)(number < 0 ? (double)count + number : number - 1);
    return true;
}

static Corner read_corner(ObjReader *reader, ModelMesh *mesh, Str word) {
    Corner corner = {0};
    Str rest = word;
    size_t index;
    if (take_index(reader, &rest, reader->positions.count, &index)) {
        corner.position = reader->positions.items[index];
        corner.color = reader->colors.items[index];
        mesh->has_colors |= corner.color.w >= 0;
        corner.color.w = fabsf(corner.color.w);
    } else {
        fail(reader, word, "this corner has no position");
    }
    if (take_index(reader, &rest, reader->uvs.count, &index)) corner.uv = reader->uvs.items[index];
    if (take_index(reader, &rest, reader->normals.count, &index)) corner.normal = reader->normals.items[index];
    return corner;
}

static ModelMaterial *material_named(ObjReader *reader, Str name) {
    void **material = map_slot(reader->model->arena, &reader->materials_by_name, name);
    if (*material) return *material;
    ModelMaterial *added = *material = model_add_material(reader->model, name);
    added->is_missing = true;
    return *material;
}

// One number stands for all three.
static Vec3 color_of(Str rest) {
    ObjReader words = {.at = rest.data};
    double numbers[3] = {0};
    for (size_t i = 0; i < 3; i++)
        if (!str_to_double(before_comment(take_word(&words)), &numbers[i])) numbers[i] = numbers[0];
    return (Vec3){to_float(numbers[0]), to_float(numbers[1]), to_float(numbers[2])};
}

// A map's options come before its file.
static ModelPicture picture_of(Str rest) {
    const char *space = str_starts_with(rest, "-") ? memrchr(rest.data, ' ', rest.length) : NULL;
    return (ModelPicture){space ? str_slice(rest, space + 1 - rest.data, rest.length) : rest};
}

static void describe(ModelMaterial *material, Str keyword, Str rest) {
    material->is_missing = false;
    if (str_is(keyword, "Kd")) material->color = vec4_from(color_of(rest), material->color.w);
    if (str_is(keyword, "Ke")) material->emission = color_of(rest);
    if (str_is(keyword, "Ns")) material->smoothness = fminf(sqrtf(fmaxf(color_of(rest).x, 0) / 1000), 1);
    if (str_is(keyword, "d") && color_of(rest).x > 0) material->color.w = color_of(rest).x;
    material->is_transparent = material->color.w < 1;
    if (str_is_nocase(keyword, "map_Kd")) material->maps[MAP_COLOR] = picture_of(rest);
    if (str_is_nocase(keyword, "map_Ke")) material->maps[MAP_EMISSION] = picture_of(rest);
    if (str_ends_with_nocase(keyword, "bump") || str_is(keyword, "norm"))
        material->maps[MAP_NORMALS] = picture_of(rest);
}

// As in Unity, a library that is missing or faulty leaves the materials white.
static void read_library(ObjReader *reader, Str name) {
    Model *model = reader->model;
    Str path = model_neighbour_path(model->arena, model->source->path, name);
    if (path.length) path = files_find(model->files, model->arena, path);
    const Source *source = path.length ? files_read(model->files, path, NULL) : NULL;
    if (!source || !model_spend(model, source->text.length)) return;
    if (source_is_utf16(source))
        diag_report(model->diags, DIAG_MISSING_ASSET, (Span){source}, "its materials are left out: " UTF16_FAULT);
    ObjReader lines = {model, source->text.data, source->text.data + source->text.length};
    for (ModelMaterial *material = NULL; lines.at < lines.end; lines.at++) {
        Str keyword = take_word(&lines), rest = take_rest_of_line(&lines);
        if (str_is(keyword, "newmtl")) material = material_named(reader, rest);
        if (material) describe(material, keyword, rest);
    }
}

static ModelMesh *mesh_of_group(ObjReader *reader) {
    Model *model = reader->model;
    void **mesh = map_slot(model->arena, &reader->meshes_by_group, reader->group);
    if (!*mesh) *mesh = model_add_mesh(model, model_add_node(model, reader->group, NULL, REST_POSE));
    return *mesh;
}

static void read_face(ObjReader *reader, Str keyword) {
    Model *model = reader->model;
    ModelMesh *mesh = mesh_of_group(reader);
    reader->polygon.count = 0;
    for (Str word = take_word(reader); word.length; word = take_word(reader)) {
        PUSH(model->arena, reader->polygon, read_corner(reader, mesh, before_comment(word)));
        if (before_comment(word).length < word.length) break;
    }
    if (reader->polygon.count < 3) fail(reader, keyword, "a face needs 3 corners");
    model_add_polygon(model, mesh, reader->polygon, material_named(reader, reader->material));
}

// Gives what was left of it.
static Str finish_line(ObjReader *reader, Str keyword) {
    if (!keyword.length) reader->at += strcspn(reader->at, "\r\n");
    Str rest = take_rest_of_line(reader);
    if (str_is(keyword, "g")) reader->group = rest.length ? rest : STR("default");
    reader->at++;
    return rest;
}

static void count_line(ObjReader *reader) {
    Str keyword = take_word(reader);
    size_t corners = 0;
    while (str_is(keyword, "f") && take_word(reader).length)
        corners++;
    if (corners >= 3) model_expect_triangles(reader->model, mesh_of_group(reader), corners - 2);
    finish_line(reader, keyword);
}

static void read_line(ObjReader *reader) {
    Str keyword = take_word(reader);
    if (str_is(keyword, "v") || str_is(keyword, "vt") || str_is(keyword, "vn")) read_vertex(reader, keyword);
    if (str_is(keyword, "f")) read_face(reader, keyword);
    // Passing over "v1 2 3" would renumber the vertices after it.
    if (keyword.length > 1 && strchr("vf", keyword.data[0]) && !strchr("tnp", keyword.data[1]))
        fail(reader, keyword, "a plain space must follow 'v' or 'f'");
    if (keyword.length && (unsigned char)keyword.data[0] > 127)
        fail(reader, keyword, "the line starts with a character that is not ASCII, such as a no-break space");
    Str rest = finish_line(reader, keyword);
    if (str_is(keyword, "usemtl")) reader->material = rest;
    if (str_is(keyword, "mtllib")) read_library(reader, rest);
}

static void read_lines(ObjReader *reader, void (*read)(ObjReader *)) {
    reader->at = reader->model->source->text.data;
    reader->group = STR("default");
    while (reader->at < reader->end && !reader->model->has_failed)
        read(reader);
}

bool model_read_obj(Model *model) {
    Str text = model->source->text;
    if (memchr(text.data, 0, text.length))
        return model_refuse(model, DIAG_BAD_MESH, "it is binary, and an OBJ file is text");
    ObjReader reader = {model, .end = text.data + text.length, .material = STR("")};
    model->keeps_root = true;
    read_lines(&reader, count_line);
    read_lines(&reader, read_line);
    return !model->has_failed;
}
