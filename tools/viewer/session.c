// Keeps a scene that agrees with the disk and with the page. A reading with more errors than the one that is shown is
// only watched, so the last good scene can still be turned and edited.
#include "viewer.h"

#include <penumbra/tooling/host.h>
#include <stdio.h>
#include <string.h>

static void gather(const pn_diagnostic *diagnostic, void *user_data) {
    const Session *session = user_data;
    if (!session->diagnostics) return;
    json_t *gathered = diagnostic_json(diagnostic);
    json_object_set_new(gathered, "text", json_text(diagnostic->text));
    json_array_append_new(session->diagnostics, gathered);
}

static void replace(json_t **held, json_t *value) {
    json_incref(value);
    json_decref(*held);
    *held = value;
}

static void drop_capture(Session *session) {
    pn_capture_destroy(session->capture);
    session->capture = NULL;
}

static void close_reading(Reading *reading) {
    pn_live_close(reading->live);
    json_t *held[] = {reading->description, reading->material_numbers, reading->edits,
                      reading->of_loading,  reading->of_edits,         reading->of_frames};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        json_decref(held[i]);
    *reading = (Reading){0};
}

static void close_context(Session *session) {
    drop_capture(session);
    close_reading(&session->shown);
    close_reading(&session->rejected);
    pn_context_destroy(session->context);
    session->context = NULL;
}

// A device that cannot be opened leaves the one before it at work.
static pn_status open_device(Session *session, json_t *device) {
    Arguments arguments = *session->arguments;
    char *name = member_choice(device, NULL, (const char *[]){"cpu", "vulkan", NULL}, 0) ? "vulkan" : "cpu";
    if (json_is_string(device)) arguments.options[OPTION_DEVICE] = (Words){&name, 1};
    replace(&session->device, device);
    json_array_clear(session->diagnostics = session->of_device);
    pn_context *context;
    pn_status status = open_context(&arguments, gather, session, &context);
    session->arguments->is_wrong |= arguments.is_wrong;
    if (!context) return status;
    close_context(session);
    session->context = context;
    return status;
}

static pn_status read_input(Session *session, const json_t *view, Reading *reading) {
    *reading = (Reading){
        .edits = json_object(), .of_loading = json_array(), .of_edits = json_array(), .of_frames = json_array()};
    session->diagnostics = reading->of_loading;
    Arguments *arguments = session->arguments;
    pn_load_desc desc = read_load_options(arguments);
    if (view_mesh(view)) desc.mesh = view_mesh(view);
    pn_status status = pn_live_open(session->context, arguments->inputs.items[0], &desc, &reading->live);
    reading->scene = reading->live ? pn_live_scene(reading->live) : NULL;
    if (reading->scene) {
        status = worse(status, apply_values(arguments, reading->scene));
        status = worse(status, pn_live_mark_view(reading->live));
        pn_scene_get_quality(reading->scene, &reading->quality);
        pn_scene_get_settings(reading->scene, &reading->settings);
        read_settings(arguments, &reading->settings);
    }
    describe_reading(reading);
    if (reading->scene) view_furnish(view, reading);
    return status;
}

static void draw(Session *session, const json_t *view, Reading *reading) {
    if (!reading->scene) return;
    view_apply(view, session, reading);
    session->diagnostics = reading->of_frames;
    reading->frame_status = pn_scene_draw(reading->scene, &reading->frame);
}

static bool is_error(const json_t *diagnostic) {
    return member_choice(diagnostic, "severity", (const char *[]){"warning", NULL}, 1);
}

// Each comes only once, so the errors of a variant are kept while another is drawn.
static json_t *diagnostics_of(const Reading *reading) {
    json_t *all = json_array();
    json_array_extend(all, reading->of_loading);
    for (size_t i = 0; i < json_array_size(reading->of_frames); i++) {
        json_t *diagnostic = json_array_get(reading->of_frames, i);
        if (reading->frame_status != PN_OK || !is_error(diagnostic)) json_array_append(all, diagnostic);
    }
    return all;
}

static size_t count_errors(const Reading *reading) {
    if (!reading->frame.is_drawn) return SIZE_MAX;
    json_t *all = diagnostics_of(reading);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(all); i++)
        count += is_error(json_array_get(all, i));
    json_decref(all);
    return count;
}

// Whether the new reading is now the one shown, and so has been drawn.
static bool reload(Session *session, const json_t *view) {
    close_reading(&session->rejected);
    read_input(session, view, &session->rejected);
    draw(session, view, &session->rejected);
    session->is_stale = false;
    session->loads++;
    if (count_errors(&session->rejected) > count_errors(&session->shown)) return false;
    drop_capture(session);
    close_reading(&session->shown);
    session->shown = session->rejected;
    session->rejected = (Reading){0};
    return true;
}

static bool are_same(const json_t *a, const json_t *b) {
    return a == b || json_equal(a, b) || ((!a || json_is_null(a)) && (!b || json_is_null(b)));
}

// An edit can change other values, so only loading again takes one back.
static bool needs_loading(const Session *session, const json_t *view) {
    static const char *const choices[] = {"device", "mesh", "lights", "floor"};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (!are_same(json_object_get(view, choices[i]), json_object_get(session->loaded_for, choices[i]))) return true;
    const char *key;
    json_t *edit;
    json_object_foreach(json_object_get(session->loaded_for, "edits"), key, edit) {
        if (!json_object_get(json_object_get(view, "edits"), key)) return true;
    }
    return session->is_stale;
}

void session_show(Session *session, json_t *view, bool draws) {
    json_t *device = json_object_get(view, "device");
    if (!are_same(device, session->device)) open_device(session, device);
    bool is_drawn = needs_loading(session, view) && reload(session, view);
    replace(&session->loaded_for, view);
    if (draws && !is_drawn)
        draw(session, view, &session->shown);
    else if (session->shown.scene)
        view_apply(view, session, &session->shown);
    session->diagnostics = NULL;
}

pn_capture *session_capture(Session *session, json_t *view) {
    session_show(session, view, false);
    if (!are_same(view, session->captured_for)) drop_capture(session);
    replace(&session->captured_for, view);
    if (!session->capture && session->shown.scene) pn_capture_create(session->shown.scene, &session->capture);
    return session->capture;
}

json_t *session_diagnostics(const Session *session) {
    json_t *all = diagnostics_of(session->rejected.live ? &session->rejected : &session->shown);
    json_array_extend(all, session->shown.of_edits);
    json_array_extend(all, session->of_device);
    return all;
}

bool session_turns_stale(Session *session) {
    pn_live *newest = session->rejected.live ? session->rejected.live : session->shown.live;
    if (session->is_stale || !newest) return false;
    return session->is_stale = pn_live_is_stale(newest);
}

pn_status session_open(Session *session, Arguments *arguments) {
    *session = (Session){arguments, .of_device = json_array(), .created = json_object()};
    // Once before loading, so that wrong usage is told first.
    read_load_options(arguments);
    check_scene_options(arguments);
    pn_status status = open_device(session, NULL);
    if (status == PN_OK) status = read_input(session, NULL, &session->shown);
    json_t *all = session_diagnostics(session);
    for (size_t i = 0; i < json_array_size(all); i++)
        fputs(json_string_value(json_object_get(json_array_get(all, i), "text")), stderr);
    json_decref(all);
    session->diagnostics = NULL;
    bool can_be_mended = session->shown.scene || pn_path_exists(arguments->inputs.items[0]);
    return status == PN_BAD_INPUT && can_be_mended ? PN_OK : status;
}

void session_close(Session *session) {
    close_context(session);
    json_t *held[] = {session->loaded_for, session->device, session->of_device, session->created,
                      session->captured_for};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        json_decref(held[i]);
}
