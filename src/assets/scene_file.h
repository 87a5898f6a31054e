// Penumbra's own scene file, which docs/scene-file.md describes.
#pragma once

#include "assets/assets.h"
#include "assets/yaml_tree.h"

// Adds what the file holds to `scene`. False where the file or a texture or mesh that it names is at fault; a faulty
// shader or an unsupported feature is reported too, but leaves a scene that can be drawn.
bool scene_file_read(Scene *scene, Assets *assets, const Source *source, Diags *diags);
// Tells one, even a faulty one, from other YAML: it has something to draw, and half of its keys or more are a scene's.
bool scene_file_is_likely(Arena *scratch, const Source *source);
// Adds one item of a camera's `effects`, unless it is at fault. `material`, if any, stands in for that key.
bool scene_file_read_effect(Scene *scene, Assets *assets, const YamlNode *node, const Material *material,
                            Camera *camera, Diags *diags);
