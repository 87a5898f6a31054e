// Unity's Custom Render Textures: render textures that materials draw by themselves, before any camera.
#pragma once

#include "scene/geometry.h"
#include "scene/material.h"

// In the order of Unity's modes. Nothing demands an update, so the last is never.
typedef enum Occasion { OCCASION_ONCE, OCCASION_EVERY_FRAME, OCCASION_NEVER } Occasion;

typedef struct UpdateZone {
    Vec3 center, size;
    float rotation; // in degrees
    int pass;
    bool sees_earlier_zones; // otherwise it reads what the one before it read
} UpdateZone;

#define WHOLE_ZONE ((UpdateZone){{0.5f, 0.5f, 0.5f}, {1, 1, 1}})

typedef struct CustomTexture {
    TextureUse use; // of the render texture
    size_t index;   // among the scene's
    Occasion initialises, updates;
    const Material *initial_material; // or NULL for the product of the next two
    TextureUse initial_texture;
    Vec4 initial_color;
    const Material *material; // or NULL
    float period;             // the seconds between updates, or 0
    LIST(UpdateZone) zones;
    bool has_zones_in_texels;
    uint32_t kept_faces; // a bit for each face of a cube that is not updated
    Span span;
} CustomTexture;
