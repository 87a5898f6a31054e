// How a device holds each of Unity's render texture formats.
#pragma once

#include "device/device.h"
#include "scene/texture.h"

PixelFormat render_pixel_format(const Texture *texture, bool is_linear);
// The channels that the device's format has and the texture lacks, as TargetState.kept_channels has them.
uint8_t render_lacking_channels(const Texture *texture);
bool render_holds_floats(RenderFormat format);
bool render_has_levels(const Texture *texture);
