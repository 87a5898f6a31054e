// The values of properties and globals, as the scene file and the command line write them.
#pragma once

#include "assets/assets.h"
#include "assets/yaml_tree.h"

typedef struct ValueReader {
    Assets *assets; // values are kept in its arena
    Arena *scratch;
    Str folder; // that paths start at
    Diags *diags;
    TrackList *tracks;   // takes the values that are keyed; NULL refuses them
    Map render_textures; // from names to TextureUse
} ValueReader;

// Like the readers of yaml_tree.h, these four take NULL.
// `[r, g, b]`, `[r, g, b, a]`, "#rrggbb" or "#rrggbbaa".
bool read_color(Diags *diags, const YamlNode *node, Vec4 *color);
// The `filter`, `wrap` and `anisotropy` of a mapping.
void read_sampling(Diags *diags, const YamlNode *map, TextureUse *use);
// A path, a list of paths, a render texture's name, or a mapping with one of them under `texture`. Unless it says
// otherwise it has the shape of `wanted`, and is data or glossy where that is; for NULL, its `.meta` decides.
TextureUse read_texture_use(const ValueReader *reader, const YamlNode *node, const TextureImport *wanted);
// Whether it is a mapping with `keys`.
bool value_is_keyed(const YamlNode *node);

// Of a value that is keyed. NULL after a diagnostic.
const Curve *read_curve(const ValueReader *reader, const YamlNode *map);
void read_value(const ValueReader *reader, Sheet *sheet, Str name, const YamlNode *node);
// A value in which a list of numbers needs no brackets, and a colour or a path no quotes. NULL after a diagnostic.
// It must be the user's own, for the files that it names may then be read.
const YamlNode *value_from_text(const ValueReader *reader, Str name, Str text);
// Both of those in one.
void read_value_text(const ValueReader *reader, Sheet *sheet, Str name, Str text);
