// One run of the script host, and the numbers by which it knows the parts of the scene.
#pragma once

#include "base/limits.h"
#include "base/process.h"
#include "pipeline/pipeline.h"
#include "scripts/scripts.h"
#include "scripts/wire.h"

// tools/scripts/Host/Bridge.cs has these two too.
typedef enum ThingKind {
    THING_SCENE,
    THING_NODE,
    THING_RENDERER,
    THING_CAMERA,
    THING_LIGHT,
    THING_PROJECTOR,
    THING_MATERIAL,
    THING_SHADER,
    THING_MESH,
    THING_TEXTURE,
    THING_ASSET, // only as what a value is resolved to: a ScriptableObject
    THING_KIND_COUNT
} ThingKind;

typedef enum Event {
    EVENT_ANSWER,
    EVENT_START,
    EVENT_STEP,
    EVENT_BEFORE_CAMERA,
    EVENT_AFTER_OBJECTS,
    EVENT_IMAGE
} Event;

// Of a renderer's materials, a mesh's parts, a material's keywords or a camera's effects, there are fewer than this.
enum { MOST_LISTED = 4096 };

typedef struct Pose {
    Vec3 position;
    Quaternion rotation;
    Vec3 scale;
    uint32_t is_active;
} Pose;

typedef struct Thing Thing;
typedef LIST(Thing *) ThingList;

// One of Unity's renderers: an object for each material.
typedef struct RendererThing {
    Object shared; // all but the mesh and the material
    SizeList objects;
    Thing *mesh;
    ThingList materials;
} RendererThing;

struct Thing {
    ThingKind kind;
    uint32_t id;
    Thing *node;    // of a component
    Thing *copy;    // the latest that was made of a node
    Arena *storage; // for what the host last wrote of a mesh or a texture
    size_t stored_bytes;
    bool is_own;    // a mesh or texture that is no asset, or a material whose keywords are settled
    bool is_linked; // some material, block or renderer has had it
    Pose known;     // to the host
    union {
        Node *place;
        RendererThing *renderer;
        Camera *camera;
        size_t index; // of a light or a projector
        Material *material;
        const Shader *shader;
        const Mesh *mesh;
        TextureUse texture;
    };
};

typedef struct Value {
    const YamlNode *node;
    ValueHome home;
} Value;

// How much of the scene the host has been told of.
typedef struct Told {
    size_t nodes, objects, cameras, lights, projectors, scripts;
} Told;

typedef struct Run {
    Arena *arena;
    Arena *scratch; // for one message
    Scene *scene;
    Assets *assets;
    Pipeline *pipeline;
    Diags *diags;
    Process *process; // NULL once it has gone
    StrList *sources; // the paths of the C# files that the host may ask for
    Hooks hooks;

    ThingList things, nodes, renderers, components;
    Map things_by_address, prefabs;
    StrList names;
    LIST(Value) values;
    Told told;
    size_t spent_bytes;
    LIST(Sheet *) blocks;

    const Surface *surface; // of the camera that is calling out; otherwise NULL
    uint32_t depth;         // of events within events
    bool is_done, has_succeeded, watches_cameras;
    const char *fault; // why Penumbra ended the process, if it did
} Run;

// Reads a command's arguments from `in`. What it puts into `out` is the answer that the host then waits for.
#define COMMAND(name, function) void function(Run *run, Message *in, Text *out);
#include "scripts/commands.def"
#undef COMMAND

enum {
#define COMMAND(name, function) COMMAND_NUMBER_##name,
#include "scripts/commands.def"
#undef COMMAND
    COMMAND_COUNT
};

// conversation.c

// By its place in commands.def.
void run_command(Run *run, uint32_t number, Message *in, Text *out);
// A message to add the event's arguments to.
Text event_begin(Arena *arena, Event event);
// Sends it, and carries out commands until the host is done. False if it failed, or has gone.
bool event_send(Run *run, Text *event);
// Ends the process, unless it has gone.
void run_stop(Run *run, const char *fault);
// False past the limit, which stops the run.
bool run_afford(Run *run, size_t bytes);
Str take_name(Run *run, Message *in);

// sources.c

// Its number, counted from 1; 0, after a warning, if it cannot be read.
uint32_t source_number(Run *run, Str path);
// Where the line or the column is 0, the file or the line as a whole.
Span source_place(Run *run, uint32_t number, uint32_t line, uint32_t column);

// things.c

// `address` may be NULL for one that is never looked for.
Thing *thing_add(Run *run, ThingKind kind, const void *address);
Thing *thing_at(const Run *run, const void *address);
// NULL for 0. A number that names nothing of that kind marks the message as bad.
Thing *thing_numbered(const Run *run, Message *in, uint32_t id, ThingKind kind);
Thing *take_optional(const Run *run, Message *in, ThingKind kind);
// The same, but 0 is bad too.
Thing *take_thing(const Run *run, Message *in, ThingKind kind);
// Of any kind.
Thing *take_any(const Run *run, Message *in);
// These give NULL for NULL, and the same thing for the same asset.
Thing *thing_of_material(Run *run, const Material *material);
Thing *thing_of_shader(Run *run, const Shader *shader);
Thing *thing_of_mesh(Run *run, const Mesh *mesh);
Thing *thing_of_texture(Run *run, const TextureUse *use);
// Frees what it stored, and makes room for `bytes` more. NULL past the limit.
Arena *thing_renew_storage(Run *run, Thing *thing, size_t bytes);
// Empties a mesh or a texture that is no asset.
void thing_release(Run *run, Thing *thing);

static inline uint32_t thing_id(const Thing *thing) {
    return thing ? thing->id : 0;
}

// world.c

// All that has been added to the scene since the host was last told.
void world_describe(Run *run, Text *out, const struct UnityScene *unity);
// The poses that something other than a script has changed.
void world_put_moves(Run *run, Text *out);
Thing *world_add_node(Run *run, Node *node);
Thing *world_add_component(Run *run, ThingKind kind, Thing *node);

// values.c

// Its number, counted from 1; 0 for NULL.
uint32_t value_add(Run *run, const YamlNode *node, ValueHome home);

// renderers.c

// Of the objects from `first` on that belong together.
Thing *renderer_adopt(Run *run, size_t first);
// `model` may be NULL. Bones follow the nodes' copies that are no older than `first_copy`.
Thing *renderer_add(Run *run, Thing *node, const Thing *model, uint32_t first_copy);
// Makes its objects follow it.
void renderer_update(Run *run, Thing *thing);

// materials.c

// With settings of its own, but for those that are keyed.
Sheet sheet_clone(Arena *arena, const Sheet *sheet);
Material material_clone(Arena *arena, const Material *material);
// Wherever `old` is used, the thing's texture and sampling take its place.
void materials_follow_texture(Run *run, const Texture *old, const Thing *thing);

// textures.c, meshes.c

void texture_release(Run *run, Thing *thing);
void mesh_release(Run *run, Thing *thing);

// drawing.c

Hooks drawing_hooks(Run *run);
// A render texture's number, or 0 for where the calling camera draws. Its colour is NULL if there is no such place.
Surface take_surface(Run *run, Message *in);
