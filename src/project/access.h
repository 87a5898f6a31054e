// What naming a path lets Penumbra read. Only paths that the user gave may come here; docs/security.md has the rules.
// `files` must be confined, and no other thread may use it meanwhile.
#pragma once

#include "base/files.h"

// A file or folder to check or draw: its folder, its Unity project, and the shaders and assets around it.
void access_admit_input(Files *files, Arena *arena, Str path);
// The same for a file that would lie in `folder`.
void access_admit_place(Files *files, Arena *arena, Str folder);
// A picture or model that is given as a value, with its .meta and a model's side files. Any other text does no harm.
void access_admit_asset(Files *files, Arena *arena, Str path);
// The file or folder alone, unless it is a link.
void access_admit_entry(Files *files, Arena *arena, Str path);
// A folder to search. Its hidden files count only where they are shaders or assets.
void access_admit_folder(Files *files, Arena *arena, Str folder);
// Every file under it.
void access_allow(Files *files, Arena *arena, Str folder);
