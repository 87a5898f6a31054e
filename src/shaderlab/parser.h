// The parts of the ShaderLab parser, as parse_shader.c calls them.
#pragma once

#include "shaderlab/fixed_function.h"
#include "shaderlab/scanner.h"

// After the word `Properties`.
void parse_properties(Scanner *scanner, Shader *shader);
// Once the whole file is read: makes the properties findable by name.
void index_properties(Arena *arena, Shader *shader);
// Warns of each `[_Name]` that is no property.
void check_references(const Scanner *scanner, const Shader *shader);

RenderState default_render_state(void);
extern const Choice property_types[], cull_modes[], blend_factors[], blend_operations[], stencil_operations[];
extern const Choice render_state_commands[], fixed_function_commands[];
// These return false, and take nothing, if the next word is not one of their commands.
bool parse_render_state(Scanner *scanner, RenderState *state);
bool parse_fixed_function(Scanner *scanner, FixedFunction *fixed);

// After the word `Tags`. A later tag replaces an earlier one of the same name.
void parse_tags(Scanner *scanner, TagList *tags);
// A new list: `outer`, then `inner`. Past the limit, which is reported, just `inner`.
TagList tags_join(Scanner *scanner, TagList outer, TagList inner);
