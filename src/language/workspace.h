// The files that an editor has open, and snapshots of them. A snapshot is made for each question and thrown away after
// it, so no answer can be stale and memory stays level; lexing even lilToon's headers again takes a few milliseconds.
#pragma once

#include "shaderlab/program.h"

// What the last check of a file learnt.
typedef struct Recollection {
    bool knows_host;
    Str host;              // the shader that an include file is read through; empty if none includes it
    bool is_reached;       // by a variant of the host
    StrList named_shaders; // the files that UsePass and Fallback led to, which spares a search of the project
    Map dependencies;      // the paths of the files that were read
    Map inactive_branches; // by their conditions, which last while their places move
} Recollection;

typedef struct Buffer {
    Str path, bytes;
    Recollection recollection;
} Buffer;

typedef struct Workspace {
    Files *library;
    ProjectOptions options;
    StrList folders; // that the editor has open
    LIST(Buffer *) buffers;
} Workspace;

typedef struct Snapshot {
    Arena *arena;
    StrList folders;
    SourceList buffers;
    Files *files;
    ShaderCompiler *compiler;
    const ProjectOptions *options;
    const Source *source;         // that is asked about
    const Source *host;           // the shader or compute file that it is read through, or else `source`
    Map outlines, shaders, links; // by path, each made when first needed
    Map lexed;                    // for program_lex
} Snapshot;

// Trusts what `buffer` recollects, unless it `looks_afresh`. The workspace may change while the snapshot is in use.
Snapshot *snapshot_create(Arena *arena, const Workspace *workspace, const Buffer *buffer, bool looks_afresh);
// The same, but that the source has another text.
Snapshot *snapshot_with_text(const Snapshot *snapshot, Str text);

bool source_is_shaderlab(const Source *source);
// ShaderLab or a compute shader.
bool source_stands_alone(const Source *source);
// Penumbra's library, a Unity install's headers, and the packages that Unity has fetched.
bool snapshot_is_read_only(const Snapshot *snapshot, const Source *source);
// Parsed but not loaded; NULL unless the source is ShaderLab.
const Shader *snapshot_shader(Snapshot *snapshot, const Source *source);
// Of the host; NULL if it has none of that name.
const Property *snapshot_property(Snapshot *snapshot, Str name);
// The files of a shader's UsePass commands.
SourceList snapshot_used_shaders(Snapshot *snapshot, const Source *source);
// Adds it unless it is there.
void sources_add(Arena *arena, SourceList *sources, const Source *source);

// users.c
// The shaders and compute files that include one of `used` or take its passes, at any remove and under any #if. Open
// ones come first, and then the nearest.
SourceList snapshot_users(Snapshot *snapshot, const SourceList *used, size_t most);
