// What the page can ask for. No request names a path to be read: materials, textures and sources go by their numbers.
#include "viewer.h"

#include <penumbra/tooling/host.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define JSON_TYPE "application/json"

static Reply copy_reply(int status, const char *type, const void *bytes, size_t size) {
    return (Reply){status, type, memcpy(allocate(size, 1), bytes, size), size};
}

static Reply refusal(int status, const char *reason) {
    return copy_reply(status, "text/plain; charset=utf-8", reason, strlen(reason));
}

// `text` is NULL where the library had no answer.
static Reply text_reply(const char *type, const char *text) {
    return text ? copy_reply(200, type, text, strlen(text)) : refusal(404, "there is no such thing in the scene");
}

// Frees `value`.
static Reply json_reply(json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    return text ? (Reply){200, JSON_TYPE, text, strlen(text)} : refusal(500, "memory ran out");
}

// The length of a JSON header in 8 digits, the header, and then `size` bytes for the caller to fill. Encoding a
// picture would take longer than drawing it.
static Reply picture_reply(json_t *header, size_t size, void **pixels) {
    enum { DIGITS = 8 };
    size_t length = json_dumpb(header, NULL, 0, JSON_COMPACT), padded = (length + 3) / 4 * 4;
    Reply reply = {200, "application/octet-stream", allocate(DIGITS + padded + size + 1, 1), DIGITS + padded + size};
    sprintf(reply.bytes, "%0*u%*s", DIGITS, (unsigned)padded, (int)padded, "");
    json_dumpb(header, reply.bytes + DIGITS, length, JSON_COMPACT);
    json_decref(header);
    *pixels = reply.bytes + DIGITS + padded;
    return reply;
}

static uint32_t member_index(const json_t *body, const char *key) {
    return (uint32_t)member_number(body, key, 0, UINT32_MAX, 0);
}

static bool has_member(const json_t *body, const char *key) {
    return json_is_number(json_object_get(body, key));
}

// ---- The scene and its materials

static Reply answer_frame(Session *session, json_t *body) {
    session_show(session, json_object_get(body, "view"), true);
    pn_frame frame = session->shown.frame;
    if (!frame.is_drawn) frame.width = frame.height = 0;
    json_t *header = json_pack("{si si sf sI sI si sb so}", "width", (int)frame.width, "height", (int)frame.height,
                               "milliseconds", frame.total_ms, "draws", (json_int_t)frame.draws, "triangles",
                               (json_int_t)frame.triangles, "loads", (int)session->loads, "isLastGood",
                               session->rejected.live != NULL, "diagnostics", session_diagnostics(session));
    size_t size = (size_t)frame.width * frame.height * 4;
    void *pixels;
    Reply reply = picture_reply(header, size, &pixels);
    if (size) pn_scene_read_pixels(session->shown.scene, PN_PIXELS_RGBA8, pixels, size);
    for (size_t alpha = 3; alpha < size; alpha += 4)
        ((uint8_t *)pixels)[alpha] = UINT8_MAX;
    return reply;
}

static Reply answer_scene(Session *session, json_t *body) {
    (void)body;
    const Arguments *arguments = session->arguments;
    json_t *scene = json_copy(session->shown.description);
    const char *now = NULL, *device = option_text(arguments, OPTION_DEVICE);
    // Drawing has read the includes since.
    if (session->shown.live) pn_live_describe(session->shown.live, &now);
    json_t *later = json_loads(now ? now : "{}", JSON_ALLOW_NUL, NULL);
    json_object_set(scene, "files", json_object_get(later, "files"));
    json_decref(later);
    const char *input = arguments->inputs.items[0];
    bool has_size =
        option_text(arguments, OPTION_SIZE) || has_extension(input, ".yaml") || has_extension(input, ".yml");
    json_object_set_new(scene, "input", json_text(input));
    json_object_set_new(scene, "device", json_text(device ? device : "cpu"));
    json_object_set_new(scene, "hasSize", json_boolean(has_size));
    return json_reply(scene);
}

static Reply answer_material(Session *session, json_t *body) {
    session_show(session, json_object_get(body, "view"), false);
    const Reading *shown = &session->shown;
    const char *text = NULL;
    if (shown->scene) pn_live_describe_material(shown->live, material_number(shown, body), &text);
    return text_reply(JSON_TYPE, text);
}

static Reply answer_pictures(Session *session, json_t *body) {
    (void)body;
    const char *text = NULL;
    if (session->shown.scene) pn_live_list_pictures(session->shown.live, &text);
    return text_reply(JSON_TYPE, text);
}

static Reply answer_thumbnail(Session *session, json_t *body) {
    const Reading *shown = &session->shown;
    const void *png = NULL;
    size_t size = 0;
    if (shown->scene)
        pn_live_thumbnail(shown->live, material_number(shown, body), json_string_value(json_object_get(body, "name")),
                          &png, &size);
    return png ? copy_reply(200, "image/png", png, size) : (Reply){204, "image/png"};
}

static bool is_material_name(const char *name) {
    return *name != '.' && !strpbrk(name, "/\\") && has_extension(name, ".mat");
}

// Beside `neighbour`, or beside the package that holds it.
static char *path_beside(const char *neighbour, const char *name) {
    const char *package = strcasestr(neighbour, ".unitypackage/");
    const char *slash = memrchr(neighbour, '/', package ? (size_t)(package - neighbour) : strlen(neighbour));
    int folder_length = slash ? (int)(slash + 1 - neighbour) : 0;
    char *path = allocate(folder_length + strlen(name) + 1, 1);
    sprintf(path, "%.*s%s", folder_length, neighbour, name);
    return path;
}

static Reply save_to(Session *session, size_t number, const char *path) {
    json_t *diagnostics = session->diagnostics = json_array();
    pn_status status = pn_live_save_material(session->shown.live, number, path);
    session->diagnostics = NULL;
    const char *reason = json_string_value(json_object_get(json_array_get(diagnostics, 0), "message"));
    Reply reply = status == PN_OK ? json_reply(json_pack("{so}", "path", json_text(path)))
                                  : refusal(409, reason ? reason : "the material was not saved");
    if (status == PN_OK && path) json_object_set_nocheck(session->created, path, json_true());
    json_decref(diagnostics);
    return reply;
}

// Under a new name it replaces no file but one that it has made itself.
static Reply answer_save(Session *session, json_t *body) {
    session_show(session, json_object_get(body, "view"), false);
    size_t number = material_number(&session->shown, body);
    const json_t *material = json_array_get(json_object_get(session->shown.description, "materials"), number);
    const char *name = json_string_value(json_object_get(body, "name"));
    if (!material) return refusal(404, "the scene has no such material");
    if (!name) return save_to(session, number, NULL);
    if (!is_material_name(name)) return refusal(400, "give a file's name that ends in .mat, without a folder");
    const char *own_path = json_string_value(json_object_get(material, "path"));
    char *path = path_beside(own_path ? own_path : session->arguments->inputs.items[0], name);
    Reply reply = pn_path_exists(path) && !json_object_get(session->created, path)
                      ? refusal(409, "a file of that name is there already; choose another name")
                      : save_to(session, number, path);
    free(path);
    return reply;
}

// ---- The debuggers

static Reply answer_capture(pn_capture *capture, const json_t *body) {
    const char *text = NULL;
    if (has_member(body, "draw"))
        pn_capture_describe_draw(capture, member_index(body, "draw"), &text);
    else
        pn_capture_describe(capture, &text);
    return text_reply(JSON_TYPE, text);
}

static pn_pixel_desc pixel_of(const json_t *body) {
    return (pn_pixel_desc){member_index(body, "x"), member_index(body, "y"), has_member(body, "texture"),
                           member_index(body, "texture"), member_index(body, "layer")};
}

static Reply answer_pixel(pn_capture *capture, const json_t *body) {
    pn_pixel_desc desc = pixel_of(body);
    const char *text = NULL;
    pn_capture_pixel(capture, &desc, &text);
    return text_reply(JSON_TYPE, text);
}

static Reply answer_trace(pn_capture *capture, const json_t *body) {
    pn_trace_desc desc = {pixel_of(body), member_index(body, "draw"), member_index(body, "fragment"),
                          json_is_true(json_object_get(body, "opensLibrary"))};
    const char *text = NULL;
    pn_capture_trace(capture, &desc, &text);
    return text_reply(JSON_TYPE, text);
}

static Reply answer_source(pn_capture *capture, const json_t *body) {
    const char *text = NULL;
    pn_capture_source(capture, member_index(body, "id"), &text);
    return text_reply("text/plain; charset=utf-8", text);
}

static Reply answer_picture(pn_capture *capture, const json_t *body) {
    static const char *const views[] = {"texture", "overdraw", "depth", "normals", "nans", "expression", NULL};
    pn_view_desc desc = {.view = member_choice(body, "kind", views, PN_VIEW_TEXTURE),
                         .texture = member_index(body, "texture"),
                         .layer = member_index(body, "layer"),
                         .has_draw = has_member(body, "draw"),
                         .draw = member_index(body, "draw"),
                         .site = member_index(body, "site"),
                         .shows_alpha = json_is_true(json_object_get(body, "showsAlpha")),
                         .low = (float)member_number(body, "low", -1e30, 1e30, 0),
                         .high = (float)member_number(body, "high", -1e30, 1e30, 0)};
    pn_view_picture picture = {0};
    pn_capture_view(capture, &desc, &picture);
    if (!picture.pixels) return refusal(404, "the frame has no such picture");
    json_t *header = json_pack("{si si so? so?}", "width", (int)picture.width, "height", (int)picture.height, "least",
                               json_real(picture.least), "most", json_real(picture.most));
    size_t size = (size_t)picture.width * picture.height * 4;
    void *pixels;
    Reply reply = picture_reply(header, size, &pixels);
    memcpy(pixels, picture.pixels, size);
    return reply;
}

static const struct {
    const char *name;
    Reply (*of_session)(Session *session, json_t *body);
    Reply (*of_capture)(pn_capture *capture, const json_t *body);
} requests[] = {
    {"frame", answer_frame},
    {"scene", answer_scene},
    {"material", answer_material},
    {"pictures", answer_pictures},
    {"thumbnail", answer_thumbnail},
    {"save", answer_save},
    {"capture", .of_capture = answer_capture},
    {"pixel", .of_capture = answer_pixel},
    {"trace", .of_capture = answer_trace},
    {"source", .of_capture = answer_source},
    {"picture", .of_capture = answer_picture},
};

Reply answer_request(Session *session, const char *name, json_t *body) {
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        if (strcmp(name, requests[i].name) != 0) continue;
        if (requests[i].of_session) return requests[i].of_session(session, body);
        pn_capture *capture = session_capture(session, json_object_get(body, "view"));
        return capture ? requests[i].of_capture(capture, body) : refusal(409, "there is no frame to debug");
    }
    return refusal(404, "there is no such request");
}
