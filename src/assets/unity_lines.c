// A LineRenderer as a ribbon in world space, with two vertices at each of its points.
#include "assets/unity_scene_reader.h"

#include "scene/color.h"

// An AnimationCurve, held at its ends.
static float curve_at(const UnityValue *keys, float time) {
    size_t next = 0, count = unity_count(keys);
    for (size_t end = count; next < end;) {
        size_t middle = (next + end) / 2;
        if (unity_float_at(unity_item(keys, middle), "time", 0) <= time)
            next = middle + 1;
        else
            end = middle;
    }
    const UnityValue *from = unity_item(keys, next ? next - 1 : 0), *to = unity_item(keys, next);
    float start = unity_float_at(from, "time", 0), value = unity_float_at(from, "value", 1);
    float span = unity_float_at(to, "time", start) - start, t = (time - start) / span;
    float leaving = unity_float_at(from, "outSlope", 0) * span;
    float arriving = unity_float_at(to, "inSlope", 0) * span;
    if (!(span > 0) || !isfinite(leaving + arriving)) return value;
    float rise = unity_float_at(to, "value", value) - value;
    return value + rise * t * t * (3 - 2 * t) + t * (1 - t) * (leaving * (1 - t) - arriving * t);
}

// A Gradient's colours and alphas are keyed apart: `kind` is 'c' or 'a'.
static Vec4 gradient_at(const UnityValue *gradient, char kind, int64_t count, float time) {
    enum { MOST_KEYS = 8, FIXED = 1 };
    Vec4 before = {1, 1, 1, 1};
    float start = 0;
    for (int i = 0; i < MIN(count, MOST_KEYS); i++) {
        char key_name[] = "key0", time_name[] = "xtime0";
        time_name[0] = kind;
        key_name[3] = time_name[5] = (char)('0' + i);
        Vec4 color = unity_color(unity_field(gradient, key_name), before);
        float end = unity_float_at(gradient, time_name, 0) / UINT16_MAX;
        if (end >= time && (!i || unity_integer_at(gradient, "m_Mode", 0) == FIXED)) return color;
        if (end >= time) return vec4_mix(before, color, (time - start) / (end - start));
        before = color;
        start = end;
    }
    return before;
}

// Before Unity 5.5 a line had one width and one colour at each end.
static float width_at(const UnityValue *parameters, float share) {
    float start = unity_float_at(parameters, "startWidth", 1);
    const UnityValue *curve = unity_field(parameters, "widthCurve/m_Curve");
    if (!curve) return start + (unity_float_at(parameters, "endWidth", 1) - start) * share;
    return curve_at(curve, share) * unity_float_at(parameters, "widthMultiplier", 1);
}

static Vec4 color_at(const UnityValue *parameters, float share) {
    const Vec4 white = {1, 1, 1, 1};
    const UnityValue *gradient = unity_field(parameters, "colorGradient");
    if (!gradient)
        return vec4_mix(unity_color(unity_field(parameters, "m_StartColor"), white),
                        unity_color(unity_field(parameters, "m_EndColor"), white), share);
    Vec4 color = gradient_at(gradient, 'c', unity_integer_at(gradient, "m_NumColorKeys", 0), share);
    color.w = gradient_at(gradient, 'a', unity_integer_at(gradient, "m_NumAlphaKeys", 0), share).w;
    return color;
}

typedef struct Line {
    const UnityValue *parameters;
    LIST(Vec3) points;
    bool is_loop; // its last point is its first again
    float length;
    Vec3 eye;  // that it faces
    Vec3 away; // or, unless this is zero, the direction that it faces away from
    bool is_linear;
} Line;

static Vec3 direction_of(const Line *line, size_t segment) {
    return vec3_normalize(vec3_subtract(line->points.items[segment + 1], line->points.items[segment]));
}

// The two corners at a point that lies `distance` along the line.
static void cross_at(const Line *line, size_t index, float distance, Corner pair[2]) {
    enum { STRETCH, TILE, DISTRIBUTE_PER_SEGMENT, REPEAT_PER_SEGMENT };
    size_t last = line->points.count - 1;
    Vec3 before = direction_of(line, index ? index - 1 : line->is_loop ? last - 1 : 0);
    Vec3 after = direction_of(line, index < last ? index : line->is_loop ? 0 : last - 1);
    Vec3 point = line->points.items[index], along = vec3_normalize(vec3_add(before, after));
    Vec3 away = vec3_length(line->away) > 0 ? line->away : vec3_subtract(point, line->eye);
    Vec3 side = vec3_normalize(vec3_cross(away, along));
    float share = distance / line->length;
    float us[] = {[STRETCH] = share,
                  [TILE] = distance,
                  [DISTRIBUTE_PER_SEGMENT] = (float)index / (float)last,
                  [REPEAT_PER_SEGMENT] = (float)index};
    float u = us[(uint64_t)unity_integer_at(line->parameters, "textureMode", STRETCH) % COUNT_OF(us)];
    Vec4 color = color_in_space(color_at(line->parameters, share), line->is_linear);
    float width = width_at(line->parameters, share);
    for (int v = 0; v < 2; v++)
        pair[v] = (Corner){vec3_add(point, vec3_scale(side, ((float)v - 0.5f) * width)),
                           vec3_cross(side, along),
                           {u, (float)v},
                           vec4_from(along, -1),
                           color};
}

static Mesh ribbon_of(Arena *arena, Arena *scratch, const Line *line) {
    CornerList corners = {0};
    Corner ends[4];
    float distance = 0;
    cross_at(line, 0, 0, ends + 2);
    for (size_t i = 1; i < line->points.count; i++) {
        static const int order[] = {0, 1, 3, 0, 3, 2};
        memcpy(ends, ends + 2, 2 * sizeof *ends);
        distance += vec3_length(vec3_subtract(line->points.items[i], line->points.items[i - 1]));
        cross_at(line, i, distance, ends + 2);
        for (size_t k = 0; k < COUNT_OF(order); k++)
            PUSH(scratch, corners, ends[order[k]]);
    }
    return mesh_from_corners(arena, corners, true);
}

static Line read_line(const UnityReader *reader, Arena *scratch, const UnityPart *part) {
    const Camera *camera = reader->scene->camera;
    const Mat4 *to_world = &part_node(part)->to_world;
    const UnityValue *positions = unity_field(part->fields, "m_Positions");
    Line line = {unity_field(part->fields, "m_Parameters"), .is_loop = part_integer(part, "m_Loop", 0),
                 .eye = camera->position, .is_linear = reader->scene->is_linear};
    if (camera->orthographic_size) line.away = euler_forward(camera->rotation);
    if (part_integer(part, "m_Parameters/alignment", 0)) line.away = mat4_direction(to_world, (Vec3){0, 0, 1});
    size_t count = unity_count(positions);
    for (size_t i = 0; count && i < count + line.is_loop; i++) {
        Vec3 point = unity_vec3(unity_item(positions, i % count), (Vec3){0});
        if (!part_integer(part, "m_UseWorldSpace", 1)) point = mat4_point(to_world, point);
        if (i) line.length += vec3_length(vec3_subtract(point, LAST(line.points)));
        PUSH(scratch, line.points, point);
    }
    return line;
}

// NULL for a line without length.
static const Mesh *mesh_of(const UnityReader *reader, const UnityPart *part) {
    Arena *scratch = arena_create(reader->scratch);
    Line line = read_line(reader, scratch, part);
    Mesh *mesh =
        line.points.count > 1 && line.length > 0 && isfinite(line.length) ? NEW(reader->scene->arena, Mesh) : NULL;
    if (mesh) *mesh = ribbon_of(reader->scene->arena, scratch, &line);
    arena_destroy(scratch);
    return mesh;
}

void unity_read_line_renderer(UnityReader *reader, UnityPart *part) {
    // More than a point keeps, for the time that its six corners take to make and to weld.
    enum { COST_OF_A_POINT = 2048 };
    size_t point_count = unity_count(unity_field(part->fields, "m_Positions"));
    if (!part_is_shown(part) || !reader_afford(reader, point_count, COST_OF_A_POINT)) return;
    const Mesh *mesh = mesh_of(reader, part);
    if (!mesh) return;
    // A node of its own keeps it in world space, on its owner's layer.
    Node *node = scene_add_node(reader->scene, STR(""), NULL);
    node->layer = part_node(part)->layer;
    nodes_place(reader->scratch, (NodeList){&node, 1});
    unity_add_renderer(reader, part, (Object){mesh, .node = node});
}
