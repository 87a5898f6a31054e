// _CameraDepthTexture, which the opaque objects' ShadowCaster passes draw, and _CameraDepthNormalsTexture.
#pragma once

#include "pipeline/shot.h"

// Lets all that is recorded from now on read those that the shot has.
void depth_textures_declare(Shot *shot);
// Draws those that the camera asks for or that something reads.
void depth_textures_record(Shot *shot);
// Draws the subject's ShadowCaster pass, if it has one.
void record_caster(Recorder *recorder, const Subject *subject, uint32_t features);
