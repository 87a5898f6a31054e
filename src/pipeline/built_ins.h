// The uniforms and textures that Unity itself sets, in blocks by what they change with.
#pragma once

#include "device/device.h"
#include "scene/scene.h"

enum { VERTEX_LIGHTS = 8, EYES = 2 };
enum { NEAR_PLANE = 4, FAR_PLANE, FRUSTUM_PLANES };

typedef struct Frustum {
    Vec4 planes[FRUSTUM_PLANES]; // left, right, bottom, top, near, far; their normals point inwards
} Frustum;

typedef struct StereoUniforms {
    Vec4 eye, camera_positions[EYES], areas[EYES];
    Mat4 views[EYES], inverse_views[EYES], projections[EYES], view_projections[EYES];
    Mat4 camera_projections[EYES], inverse_camera_projections[EYES], cameras_to_world[EYES], world_to_cameras[EYES];
} StereoUniforms;

typedef struct FrameUniforms {
    Vec4 time, sin_time, cos_time, delta_time;
    Vec4 camera_position, projection_params, screen_params, z_buffer_params, ortho_params, sample_count;
    Frustum frustum;
    Mat4 view, inverse_view, projection, view_projection;
    Mat4 camera_projection, inverse_camera_projection, camera_to_world, world_to_camera;
    StereoUniforms stereo;
    Vec4 half_ambient, ambient_sky, ambient_equator, ambient_ground, mean_reflection;
    Vec4 fog_color, fog_params;
    Vec4 shadow_bias, shadow_fade_center;
    // For features that are off.
    Vec4 ones, first_channel, plain_scale;
} FrameUniforms;

typedef struct ObjectUniforms {
    Mat4 to_world, to_object;
    Vec4 transform_params, lightmap_placement;
    TextureBinding lightmap, lightmap_directions;
} ObjectUniforms;

// Of the one light that a pass shades per pixel.
typedef struct LightUniforms {
    Vec4 position, color, position_range;
    Mat4 world_to_light;
    Vec4 shadow_data, cube_projection, shadow_texel_size, split_spheres[MOST_CASCADES], split_radii_squared;
    Mat4 world_to_shadow[MOST_CASCADES];
    TextureBinding first_texture, falloff, shadow_map;
} LightUniforms;

// Of the other lights, and the light from all around.
typedef struct AmbientUniforms {
    Vec4 harmonics_a[3], harmonics_b[3], harmonics_c;
    float four_x[4], four_y[4], four_z[4], four_attenuations[4];
    Vec4 colors[VERTEX_LIGHTS], view_positions[VERTEX_LIGHTS], attenuations[VERTEX_LIGHTS];
    Vec4 spot_directions[VERTEX_LIGHTS], vertex_light_params;
} AmbientUniforms;

typedef struct ProbeUniforms {
    Vec4 box_min, box_max, position, decoding;
    TextureBinding cube;
} ProbeUniforms;

typedef struct ReflectionUniforms {
    ProbeUniforms probes[2];
} ReflectionUniforms;

typedef struct ProjectorUniforms {
    Mat4 to_picture, to_falloff;
} ProjectorUniforms;

typedef enum UniformBlock {
    BLOCK_FRAME,
    BLOCK_OBJECT,
    BLOCK_LIGHT,
    BLOCK_AMBIENT,
    BLOCK_REFLECTION,
    BLOCK_PROJECTOR,
    BLOCK_COUNT
} UniformBlock;

typedef struct BuiltIn {
    const char *name;
    UniformBlock block;
    uint32_t offset, size; // in bytes: floats, four a row, or a TextureBinding
    bool is_texture;
} BuiltIn;

// From each name to its BuiltIn.
Map built_ins_by_name(Arena *arena);
// Without a lightmap.
ObjectUniforms object_uniforms(const Mat4 *to_world);
