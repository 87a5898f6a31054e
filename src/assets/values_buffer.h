// The contents of a structured buffer, as a scene file writes them.
#pragma once

#include "assets/values.h"

// From a mapping with `buffer`. Each number holds the bits of a word. False after a diagnostic.
bool read_buffer(const ValueReader *reader, const YamlNode *map, Numbers *words);
