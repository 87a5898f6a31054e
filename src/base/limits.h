// Past each of these, input is refused with the `limit` diagnostic. docs/limits.md lists them in the same order.
#pragma once

// Files
enum {
    LIMIT_FILE_BYTES = 1 << 30,
    LIMIT_SOURCE_MEBIBYTES = 32,    // of a shader or an include file
    LIMIT_MESSAGE_BYTES = 64 << 20, // that an editor sends to the language server, and of a document that it has open
    LIMIT_SMALL_PACKAGE_MEBIBYTES = 256, // that any package may expand to
    LIMIT_PACKAGE_RATIO = 100,           // times its own size, that it may expand beyond that
    LIMIT_PACKAGE_MEBIBYTES = 4 << 10,   // of a .unitypackage, once expanded
    LIMIT_NESTING = 200,                 // of blocks, expressions, macro arguments and YAML
    LIMIT_FILE_VALUES = 64 << 20,        // of a YAML file or one of Unity's
    LIMIT_YAML_ITEMS = 8 << 20,          // of a list or mapping, with those of the ones around it
    LIMIT_YAML_ALIASED_NODES = 8 << 20,  // that all the aliases of one file stand for
    LIMIT_SCENE_FILE_OBJECTS = 1 << 21,  // with each copy that `repeat` makes
    LIMIT_COUNTED_VERTICES = 8 << 20,    // of all the meshes that a scene file gives by `vertexCount`
    LIMIT_SCENE_FILE_BLITS = 4096,
    LIMIT_EFFECT_IMAGES = 64,
    LIMIT_PICTURE_SIDE = 16384,
    LIMIT_SCENE_MEGATEXELS = 2048,            // of all the pictures that a scene names, as they are imported
    LIMIT_SMALL_PICTURES_MEBIBYTES = 2 << 10, // that the pictures of any scene may unpack to
    LIMIT_PICTURE_RATIO = 100,                // times their files' size, that they may unpack to beyond that
    LIMIT_PICTURE_CELLS = 2048,               // that one picture is cut into, as layers or slices
    LIMIT_MODEL_TRIANGLES = 4 << 20,
    LIMIT_MODEL_NUMBERS = 1 << 28,          // in its arrays, unpacked and counted each time that they are used
    LIMIT_SMALL_MODELS_NUMBERS = 128 << 20, // that the models of any scene may unpack to
    LIMIT_MODEL_RATIO = 32,       // numbers for each byte of its files, that a model may unpack to beyond that
    LIMIT_MODEL_DEPTH = 1000,     // of a model's nodes
    LIMIT_CONCAVE_CORNERS = 4096, // of one polygon
    LIMIT_PROBE_CELLS = 8 << 20,  // tetrahedra made while joining light probes, which takes about 30 for each
    LIMIT_PREFAB_DEPTH = 64,
    LIMIT_SCENE_PARTS = 4 << 20,        // game objects, components and instances, in a scene and in each prefab of it
    LIMIT_INSTANCED_VALUES = 256 << 20, // of a scene's prefabs, counted for each instance
    LIMIT_OVERRIDDEN_VALUES = 32 << 20, // that overrides copy or add
    LIMIT_RENDERER_MEBIBYTES = 4 << 10, // of the objects, skins, sprites and lines of a Unity scene
    LIMIT_SPRITE_TILES = 1 << 14,       // of one renderer
};

// ShaderLab
enum {
    LIMIT_PASSES = 4096,        // of one shader, with the shaders that UsePass and Fallback lead to
    LIMIT_PROPERTIES = 1 << 19, // of one shader, with their attributes
    LIMIT_CATEGORY_DEPTH = 8,
    LIMIT_TAGS = 1024, // of a pass, with those that it inherits
    LIMIT_INCLUDE_BLOCKS = 1024,
    LIMIT_SHADER_CHAIN = 64,        // that UsePass or Fallback leads through
    LIMIT_PRAGMA_WORDS = 1 << 18,   // of one program
    LIMIT_SHADER_STEPS = 256 << 20, // to load one shader, to compile each of its passes once, or to check one pass
    LIMIT_CHECK_STEPS = 1 << 30,    // to check all passes of a file
    LIMIT_VARIANTS = 1 << 16,       // of one pass, under `check --variants all`
    LIMIT_FILE_VARIANTS = 1 << 17,  // of all its passes, likewise
};

// Programs
enum {
    LIMIT_INCLUDE_DEPTH = 64,
    LIMIT_MACRO_PARAMETERS = 256,
    LIMIT_WORD_BYTES = 1024,          // of a name or a number in a program
    LIMIT_PROGRAM_FAULTS = 2000,      // after which the rest of a program is not read
    LIMIT_CHECKING_STEPS = 128 << 20, // of one program: overloads tried, numbers of constants computed, and the like
    LIMIT_TOKENS = 8 << 20,           // of one program, after macro expansion
    LIMIT_ARRAY_WORDS = 1 << 16,      // scalars in one variable
    LIMIT_UNIFORM_WORDS = 1 << 20,    // scalars in all the uniforms that a stage reads
    LIMIT_STRUCT_MEMBERS = 4096,
    LIMIT_INLINED_DEPTH = 4000, // of expressions and statements; each operator of a chain is one deeper
    LIMIT_NESTED_CALLS = 1000,
    LIMIT_IR_INSTRUCTIONS = 4 << 20, // of one stage, with all calls inlined
    LIMIT_IR_DEPTH = 1000, // of branches and loops after inlining, where each early exit nests what follows it
    LIMIT_PORTS = 128,     // inputs of a stage, and likewise outputs
    LIMIT_TRANSLATED_BLOCKS = 10000, // of a stage that SPIRV-Cross translates; an `if` makes two or three
};

// Drawing
enum {
    LIMIT_KERNEL_OPERATIONS = 400000, // of one stage on the CPU, once it is optimised and its formulas written out
    LIMIT_KERNEL_STACK_MEBIBYTES = 6,
    LIMIT_LOOP_TURNS = 1 << 22,        // of all loops together, for one vertex or pixel
    LIMIT_LAVAPIPE_LOOP_TURNS = 60000, // since it leaves loops in silence after 65,535
    LIMIT_TURN_OPERATIONS = 64,        // on the CPU, a longer turn counts once more for each so many
    LIMIT_FREE_TURNS = 1 << 18,        // that every vertex and pixel may take on the CPU
    LIMIT_SPARE_MEGATURNS = 4 << 10,   // that those of one pass may take beyond that, together
    LIMIT_STAGE_ARRAY_WORDS = 1 << 19, // scalars in all the arrays of one stage, with calls inlined
    LIMIT_LAVAPIPE_ARRAY_WORDS = 2048, // since its time to compile grows faster than the square of them
    LIMIT_BATCHED_VERTICES = 8 << 20,  // in one frame; past it, objects are drawn one by one
    LIMIT_GRAB_NAMES = 64,             // of one camera
    LIMIT_CUSTOM_TEXTURES = 256,       // in one scene
    LIMIT_CUSTOM_TEXTURE_DRAWS = 2048, // the zones of one, times its layers
    LIMIT_GRABS = 4096,                // of one camera
    LIMIT_CAMERAS = 1024,              // that draw in one frame
    LIMIT_DRAWS = 4 << 20,             // that one frame considers; pipeline/allowance.h tells how they are counted
    LIMIT_FRAME_MEGAFACES = 4 << 10,   // triangles, lines and points of all of one frame's draws
    LIMIT_FRAME_TESTS = 256 << 20,     // of objects against cameras, lights, probes and projectors; likewise
    LIMIT_DRAW_MEBIBYTES = 1 << 10,    // of what one camera records
    LIMIT_SHADOW_MEBIBYTES = 1 << 10,  // of one camera's shadow maps; past it, they are made smaller
    LIMIT_TARGET_MEBIBYTES = 8 << 10,  // of the picture, render textures and shadow maps together
    LIMIT_CAPTURED_TEXELS = 64 << 20,  // of all the reflection probes that capture the scene
    LIMIT_MADE_TRIANGLES = 64 << 20,   // by tessellation and geometry stages in one pass
    LIMIT_BOXED_MEGAPIXELS = 64 << 10, // in the bounding boxes of the triangles of one pass
    LIMIT_TEST_PICTURES = 1024,        // of one file: its keyword combinations times its times
    LIMIT_TEST_FRAMES = 1000000,
};

// Scripts
enum {
    LIMIT_SCRIPT_SILENT_SECONDS = 20,       // of the script host, whose own limits are in Watchdog.cs
    LIMIT_SCRIPT_SCENE_MEBIBYTES = 2 << 10, // that scripts add to a scene
    LIMIT_SCRIPT_NESTING = 8,               // of cameras that scripts draw while a camera draws
    LIMIT_SCRIPT_STEPS = 1 << 20,           // to reach the time of one frame
};

// Debugging
enum {
    LIMIT_DEBUG_EVENTS = 4096,         // of one pixel's history
    LIMIT_DEBUG_DRAW_FRAGMENTS = 255,  // of one draw at one pixel; past these five, an answer is cut short
    LIMIT_DEBUG_OPERATIONS = 32 << 20, // that the interpreter runs for one history or trace
    LIMIT_DEBUG_STEPS = 20000,         // of one stage's trace
    LIMIT_DEBUG_TURNS = 64,            // that a trace shows of one loop
};
