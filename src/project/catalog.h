// What has been learnt by looking through folders. Projects that share a catalog look through each folder once between
// them, and see no later change. Any thread may call it.
#pragma once

#include "project/file_index.h"
#include "project/project.h"

// `cache_folder` may be empty.
Catalog *catalog_create(Arena *arena, Files *files, Str cache_folder);
FileIndex *catalog_index(Catalog *catalog, IndexedFolder folder, IndexKind kind);
// Those of the project at `root`, in the order that they are searched.
PackageList catalog_packages(Catalog *catalog, Str root);
