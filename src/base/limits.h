// Past each of these, input is refused with the `limit` diagnostic. docs/limits.md lists them.
#pragma once

enum {
    LIMIT_FILE_BYTES = 1 << 30,
    LIMIT_SOURCE_MEBIBYTES = 32,         // of a shader or an include file
    LIMIT_PACKAGE_MEBIBYTES = 4 << 10,   // of a .unitypackage, once expanded
    LIMIT_SMALL_PACKAGE_MEBIBYTES = 256, // that any package may expand to
    LIMIT_PACKAGE_RATIO = 100,           // times its own size, that it may expand beyond that
    LIMIT_NESTING = 200,                 // of blocks, expressions, macro arguments and YAML
    LIMIT_MESSAGE_BYTES = 64 << 20, // that an editor sends to the language server, and of a document that it has open
    LIMIT_INCLUDE_DEPTH = 64,
    LIMIT_TOKENS = 8 << 20,          // of one program, after macro expansion
    LIMIT_ARRAY_WORDS = 1 << 16,     // scalars in one variable
    LIMIT_IR_INSTRUCTIONS = 4 << 20, // of one stage, with all calls inlined
    LIMIT_IR_DEPTH = 1000,      // of branches and loops after inlining, where each early exit nests what follows it
    LIMIT_LOOP_TURNS = 1 << 22, // of all loops together, for one vertex or pixel
    LIMIT_TURN_OPERATIONS = 64, // on the CPU, a longer turn counts once more for each so many
    LIMIT_PASSES = 4096,        // of one shader, with the shaders that UsePass leads to
    LIMIT_VARIANTS = 1 << 16,   // of one pass, under `check --variants all`
    LIMIT_TRANSLATED_BLOCKS = 10000, // of a stage that SPIRV-Cross translates; an `if` makes two or three
    LIMIT_MODEL_TRIANGLES = 4 << 20,
    LIMIT_MODEL_NUMBERS = 1 << 28, // in its arrays, unpacked and counted each time that they are used
    LIMIT_MODEL_DEPTH = 1000,      // of a model's nodes
    LIMIT_CONCAVE_CORNERS = 4096,  // of one polygon
    LIMIT_PROBE_CELLS = 8 << 20,   // tetrahedra made while joining light probes, which takes about 30 for each
    LIMIT_PREFAB_DEPTH = 64,
    LIMIT_SCENE_PARTS = 4 << 20,        // game objects, components and instances, in a scene and in each prefab of it
    LIMIT_OVERRIDDEN_VALUES = 32 << 20, // that overrides copy or add
    LIMIT_RENDERER_MEBIBYTES = 4 << 10, // of the objects, skins, sprites and lines of a Unity scene
    LIMIT_SPRITE_TILES = 1 << 14,       // of one renderer
    LIMIT_BATCHED_VERTICES = 8 << 20,   // in one frame; past it, objects are drawn one by one
    LIMIT_CAMERAS = 1024,               // that draw in one frame
    LIMIT_CAPTURED_TEXELS = 64 << 20,   // of all the reflection probes that capture the scene
    LIMIT_TARGET_MEBIBYTES = 8 << 10,   // of the picture, render textures and shadow maps together
    LIMIT_DRAW_MEBIBYTES = 1 << 10,     // of the draws that one frame records
    LIMIT_DRAWS = 4 << 20,              // that one camera considers
    LIMIT_GRABS = 4096,                 // of one camera
    LIMIT_MADE_TRIANGLES = 64 << 20,    // by tessellation and geometry stages in one pass
    LIMIT_GRAB_NAMES = 64,              // in one frame
    LIMIT_CUSTOM_TEXTURES = 256,        // in one scene
    LIMIT_CUSTOM_TEXTURE_DRAWS = 2048,  // the zones of one, times its layers
    LIMIT_DEBUG_DRAW_FRAGMENTS = 255,   // of one draw at one pixel; past these four, an answer is cut short
    LIMIT_DEBUG_EVENTS = 4096,          // of one pixel's history
    LIMIT_DEBUG_STEPS = 20000,          // of one stage's trace
    LIMIT_DEBUG_TURNS = 64,             // that a trace shows of one loop
    LIMIT_TEST_PICTURES = 1024,         // of one file: its keyword combinations times its times
    LIMIT_TEST_FRAMES = 1000000,
    LIMIT_PICTURE_SIDE = 16384,
    LIMIT_SCENE_MEGATEXELS = 2048,      // of all the pictures that a scene names, as they are imported
    LIMIT_SCENE_FILE_OBJECTS = 1 << 21, // with each copy that `repeat` makes
    LIMIT_COUNTED_VERTICES = 8 << 20,   // of all the meshes that a scene file gives by `vertexCount`
    LIMIT_SCENE_FILE_BLITS = 4096,
    LIMIT_EFFECT_IMAGES = 64,
    LIMIT_YAML_ITEMS = 8 << 20,         // of a list or mapping, with those of the ones around it
    LIMIT_YAML_ALIASED_NODES = 8 << 20, // that all the aliases of one file stand for
};
