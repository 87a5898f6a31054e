// Starting a shader from a template. The rules of penumbra.h hold here too.
#ifndef PENUMBRA_TEMPLATE_H
#define PENUMBRA_TEMPLATE_H

#include "penumbra.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pn_template {
    PN_TEMPLATE_SURFACE,
    PN_TEMPLATE_UNLIT,
    PN_TEMPLATE_FIXED_FUNCTION,
    PN_TEMPLATE_IMAGE_EFFECT,
} pn_template;

// Writes a new `.shader` file, and the folders above it. The shader is named after the file. Whatever is already at
// `path` stays as it is, and the status is then PN_BAD_INPUT.
PN_API pn_status pn_new_shader(pn_context *context, pn_template kind, const char *path);

#ifdef __cplusplus
}
#endif

#endif
