// Lays the page's view over a scene. Whatever the view leaves out, or gives as null, stays as the scene has it.
#include "viewer.h"

#include <math.h>
#include <string.h>

enum { LONGEST_SIDE = 8192 };
#define LARGEST 1e30

int member_choice(const json_t *object, const char *key, const char *const *names, int fallback) {
    const char *text = json_string_value(key ? json_object_get(object, key) : object);
    for (int i = 0; text && names[i]; i++)
        if (strcmp(text, names[i]) == 0) return i;
    return fallback;
}

static double number_between(const json_t *number, double least, double most, double fallback) {
    return json_is_number(number) ? fmin(fmax(json_number_value(number), least), most) : fallback;
}

double member_number(const json_t *object, const char *key, double least, double most, double fallback) {
    return number_between(json_object_get(object, key), least, most, fallback);
}

static bool member_switch(const json_t *object, const char *key, bool fallback) {
    const json_t *value = json_object_get(object, key);
    return json_is_boolean(value) ? json_is_true(value) : fallback;
}

// Returns how many there were.
static size_t member_floats(const json_t *object, const char *key, float *floats, size_t room) {
    const json_t *array = json_object_get(object, key);
    size_t count = 0;
    for (; count < room && count < json_array_size(array); count++)
        floats[count] = (float)number_between(json_array_get(array, count), -LARGEST, LARGEST, 0);
    return count;
}

// ---- What the page is told of a reading

static json_t *triple(const float numbers[3]) {
    json_t *array = json_array();
    for (int i = 0; i < 3; i++)
        json_array_append_new(array, json_real(isfinite(numbers[i]) ? numbers[i] : 0));
    return array;
}

// A key outlasts a change in the order of materials, and tells apart those of one name.
static void give_keys(Reading *reading) {
    json_t *materials = json_object_get(reading->description, "materials"), *counts = json_object();
    for (size_t i = 0; i < json_array_size(materials); i++) {
        json_t *material = json_array_get(materials, i);
        const char *name = json_string_value(json_object_get(material, "name"));
        json_int_t count = json_integer_value(json_object_get(counts, name)) + 1;
        json_object_set_new(counts, name, json_integer(count));
        json_t *key = json_sprintf("%s #%" JSON_INTEGER_FORMAT, name, count);
        json_object_set_new(reading->material_numbers, json_string_value(key), json_integer((json_int_t)i));
        json_object_set_new(material, "key", key);
    }
    json_decref(counts);
}

static json_t *own_choices(const Reading *reading) {
    const pn_settings *own = &reading->settings;
    pn_focus focus;
    pn_live_get_focus(reading->live, &focus);
    pn_sun sun;
    json_t *described_sun =
        !pn_live_get_sun(reading->live, &sun)
            ? json_null()
            : json_pack("{so so sf sb}", "rotation", triple(sun.rotation), "color", triple(sun.color), "intensity",
                        sun.intensity, "shadows", sun.casts_shadows);
    return json_pack("{si si sf ss ss sb sb sf sf so so sf so si}", "width", (int)own->width, "height",
                     (int)own->height, "time", own->time, "colorSpace", color_space_names[own->color_space], "path",
                     path_names[own->camera.path], "hdr", own->camera.hdr, "sky", own->camera.shows_sky, "fieldOfView",
                     own->camera.field_of_view, "orthographicSize", own->camera.orthographic_size, "position",
                     triple(focus.position), "rotation", triple(focus.rotation), "distance", focus.distance, "sun",
                     described_sun, "samples", (int)reading->quality.samples);
}

void describe_reading(Reading *reading) {
    const char *text = NULL;
    if (reading->live) pn_live_describe(reading->live, &text);
    reading->description = json_loads(text ? text : "{}", JSON_ALLOW_NUL, NULL);
    reading->material_numbers = json_object();
    give_keys(reading);
    if (reading->scene) json_object_set_new(reading->description, "own", own_choices(reading));
}

size_t material_number(const Reading *reading, const json_t *object) {
    const json_t *number =
        json_object_get(reading->material_numbers, json_string_value(json_object_get(object, "material")));
    return number ? (size_t)json_integer_value(number) : SIZE_MAX;
}

// ---- What is chosen before loading

// Never a path, so that the page cannot have another file read.
const char *view_mesh(const json_t *view) {
    static const char *const primitives[] = {"sphere", "cube", "cylinder", "capsule", "plane", "quad", NULL};
    int index = member_choice(view, "mesh", primitives, -1);
    return index < 0 ? NULL : primitives[index];
}

// Positions and ranges are in radii of the object in focus, from its centre.
static const struct {
    bool keeps_sun;
    size_t count;
    pn_light_desc lights[3];
} rigs[] = {
    {true,
     2,
     {{.rotation = {15, 60, 0}, .color = {0.6f, 0.7f, 1}, .intensity = 0.35f},
      {.rotation = {25, 170, 0}, .intensity = 0.8f}}},
    {true,
     3,
     {{.type = PN_LIGHT_POINT, .position = {-2, 0.4f, -1.2f}, .color = {1, 0.25f, 0.2f}, .intensity = 1.3f, .range = 5},
      {.type = PN_LIGHT_POINT, .position = {2, -0.4f, -1.2f}, .color = {0.2f, 0.4f, 1}, .intensity = 1.3f, .range = 5},
      {.type = PN_LIGHT_POINT, .position = {0, 1.6f, 1.6f}, .color = {0.2f, 1, 0.4f}, .intensity = 1.3f, .range = 5}}},
    {false,
     1,
     {{.type = PN_LIGHT_POINT,
       .position = {1.2f, 1.4f, -1.8f},
       .intensity = 2.5f,
       .range = 8,
       .shadows = PN_SHADOWS_SOFT}}},
    {false,
     1,
     {{.type = PN_LIGHT_SPOT,
       .position = {-1.5f, 3, -1.5f},
       .rotation = {55, 45, 0},
       .intensity = 3,
       .range = 10,
       .spot_angle = 60,
       .shadows = PN_SHADOWS_SOFT}}},
    {false},
};
static const char *const rig_names[] = {"studio", "colored", "point", "spot", "none", NULL};

static void add_floor(pn_scene *scene, const pn_focus *focus, float radius) {
    const pn_mesh *plane;
    pn_material *material;
    if (pn_mesh_load(scene, "plane", &plane) || pn_material_create(scene, "Legacy Shaders/Diffuse", &material)) return;
    pn_set_numbers(scene, material, "_Color", (float[]){0.45f, 0.45f, 0.45f}, 3);
    const float *center = focus->center;
    pn_transform place = {{center[0], center[1] - focus->extents[1] - radius / 50, center[2]},
                          .scale = {radius, radius, radius}};
    pn_scene_add_object(scene, plane, material, &place);
}

void view_furnish(const json_t *view, Reading *reading) {
    pn_focus focus;
    pn_live_get_focus(reading->live, &focus);
    float radius = fmaxf(fmaxf(focus.extents[0], focus.extents[1]), fmaxf(focus.extents[2], 0.01f));
    if (member_switch(view, "floor", false)) add_floor(reading->scene, &focus, radius);
    int rig = member_choice(view, "lights", rig_names, -1);
    if (rig < 0) return;
    pn_live_darken(reading->live, rigs[rig].keeps_sun);
    for (size_t i = 0; i < rigs[rig].count; i++) {
        pn_light_desc light = rigs[rig].lights[i];
        for (int axis = 0; axis < 3; axis++)
            light.position[axis] = focus.center[axis] + light.position[axis] * radius;
        light.range *= radius;
        pn_scene_add_light(reading->scene, &light);
    }
}

// ---- What is chosen for each frame

static void apply_settings(const json_t *view, const Reading *reading) {
    pn_settings settings = reading->settings;
    settings.width = (uint32_t)member_number(view, "width", 1, LONGEST_SIDE, settings.width);
    settings.height = (uint32_t)member_number(view, "height", 1, LONGEST_SIDE, settings.height);
    settings.time = member_number(view, "time", -1e9, 1e9, settings.time);
    settings.color_space = member_choice(view, "colorSpace", color_space_names, (int)settings.color_space);
    pn_camera *camera = &settings.camera;
    camera->path = member_choice(view, "path", path_names, (int)camera->path);
    camera->hdr = member_switch(view, "hdr", camera->hdr);
    camera->shows_sky = member_switch(view, "sky", camera->shows_sky);
    const json_t *moved = json_object_get(view, "camera");
    float zoom = (float)member_number(moved, "zoom", 1e-4, 1e4, 1);
    camera->orthographic_size *= zoom;
    camera->near_plane *= fminf(zoom, 1);
    camera->far_plane *= fmaxf(zoom, 1);
    pn_scene_set_settings(reading->scene, &settings);
    pn_quality quality = reading->quality;
    quality.samples = (uint32_t)member_number(view, "samples", 1, 8, quality.samples);
    pn_scene_set_quality(reading->scene, &quality);
    pn_transform place = {0};
    member_floats(moved, "rotation", place.rotation, 3);
    pn_live_place_camera(reading->live, member_floats(moved, "position", place.position, 3) ? &place : NULL);
}

static void apply_sun(const json_t *given, pn_live *live) {
    pn_sun sun;
    pn_live_get_sun(live, &sun);
    member_floats(given, "rotation", sun.rotation, 3);
    member_floats(given, "color", sun.color, 3);
    sun.intensity = (float)member_number(given, "intensity", 0, LARGEST, sun.intensity);
    sun.casts_shadows = member_switch(given, "shadows", sun.casts_shadows);
    pn_live_set_sun(live, json_is_object(given) ? &sun : NULL);
}

// The page can have no picture read but those that it is offered.
static bool is_offered(pn_live *live, const json_t *path) {
    const char *text = NULL;
    pn_live_list_pictures(live, &text);
    json_t *pictures = json_loads(text ? text : "[]", 0, NULL);
    bool is_found = false;
    for (size_t i = 0; i < json_array_size(pictures); i++)
        is_found |= json_equal(json_array_get(pictures, i), path);
    json_decref(pictures);
    return is_found;
}

// One that no longer suits the shader is passed over in silence, and comes back into force when it does.
static void apply_edit(const json_t *edit, Session *session, const Reading *reading) {
    enum { NUMBERS, PLACEMENT, PICTURE, KEYWORD, QUEUE };
    static const char *const kinds[] = {"numbers", "placement", "picture", "keyword", "queue", NULL};
    size_t number = material_number(reading, edit);
    pn_material *material = pn_scene_material(reading->scene, number);
    const char *name = json_string_value(json_object_get(edit, "name"));
    int kind = member_choice(edit, "kind", kinds, -1);
    if (!material || !name || (kind < KEYWORD && !pn_material_has_property(material, name))) return;
    const json_t *value = json_object_get(edit, "value");
    float numbers[4] = {0};
    size_t count = member_floats(edit, "value", numbers, COUNT_OF(numbers));
    session->diagnostics = kind == PICTURE ? reading->of_edits : NULL;
    if (kind == NUMBERS) pn_set_numbers(reading->scene, material, name, numbers, count);
    if (kind == PLACEMENT) pn_live_set_placement(reading->live, number, name, numbers);
    if (kind == KEYWORD) pn_set_keyword(reading->scene, material, name, json_is_true(value));
    if (kind == QUEUE) pn_material_set_queue(reading->scene, material, (int)number_between(value, -1, 5000, -1));
    if (kind == PICTURE && (json_is_null(value) || is_offered(reading->live, value)))
        pn_live_set_picture(reading->live, number, name, json_string_value(value));
}

void view_apply(const json_t *view, Session *session, Reading *reading) {
    session->diagnostics = NULL;
    apply_settings(view, reading);
    apply_sun(json_object_get(view, "sun"), reading->live);
    json_t *edits = json_object_get(view, "edits"), *edit;
    if (json_is_object(edits) && !json_equal(edits, reading->edits)) json_array_clear(reading->of_edits);
    const char *key;
    json_object_foreach(edits, key, edit) {
        if (json_equal(edit, json_object_get(reading->edits, key))) continue;
        apply_edit(edit, session, reading);
        json_object_set(reading->edits, key, edit);
    }
}
