#include "support/shelf.h"

#include <stdlib.h>

Shelf *shelf_with(Arena *arena, const char *path, Str bytes) {
    Shelf *shelf = NEW(arena, Shelf);
    shelf->files = files_create(arena);
    files_add_buffer(shelf->files, str_from(path), bytes);
    Project *project = project_open(arena, shelf->files, str_from(path), NULL);
    shelf->assets = (Assets){arena, shader_compiler_create(arena, project), pool_create(arena, 1)};
    shelf->diags.arena = arena;
    return shelf;
}

const char *shelf_messages(const Shelf *shelf) {
    return test_diags_text(shelf->assets.arena, &shelf->diags);
}

const Mesh *try_mesh(Shelf *shelf, const char *name) {
    const Mesh *mesh = assets_file_mesh(&shelf->assets, (AssetName){.text = str_from(name)}, &shelf->diags);
    assert_int_equal(!mesh, shelf->diags.error_count > 0);
    return mesh;
}

const Mesh *good_mesh(Shelf *shelf, const char *name) {
    const Mesh *mesh = try_mesh(shelf, name);
    assert_string_equal(shelf_messages(shelf), "");
    if (!mesh) abort();
    return mesh;
}

void assert_near(Vec3 found, Vec3 wanted) {
    if (!(vec3_length(vec3_subtract(found, wanted)) < 1e-4f))
        fail_msg("(%g, %g, %g) is not (%g, %g, %g)", found.x, found.y, found.z, wanted.x, wanted.y, wanted.z);
}

Str replaced(Arena *arena, Str text, const char *old, const char *new) {
    const char *at = strstr(text.data, old);
    assert_non_null(at);
    return str_format(arena, "%.*s%s%s", (int)(at - text.data), text.data, new, at + strlen(old));
}

void shelf_add(Shelf *shelf, const char *path, const char *text) {
    files_add_buffer(shelf->files, str_from(path), str_from(text));
}
