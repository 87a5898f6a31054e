#include "pipeline/built_ins.h"

#include "hlsl/hlsl.h"

#define ROW(name, block, Type, member)                                  \
    {                                                                   \
        name, block, offsetof(Type, member), sizeof((Type *)0)->member, \
            _Generic(((Type *)0)->member, TextureBinding                \
                     : true, default                                    \
                     : false)                                           \
    }
#define FRAME(name, member) ROW(name, BLOCK_FRAME, FrameUniforms, member)
#define OBJECT(name, member) ROW(name, BLOCK_OBJECT, ObjectUniforms, member)
#define LIGHT(name, member) ROW(name, BLOCK_LIGHT, LightUniforms, member)
#define AMBIENT(name, member) ROW(name, BLOCK_AMBIENT, AmbientUniforms, member)
#define REFLECTION(name, member) ROW(name, BLOCK_REFLECTION, ReflectionUniforms, member)
#define PROJECTOR(name, member) ROW(name, BLOCK_PROJECTOR, ProjectorUniforms, member)

// A built-in uniform that is not here is zero.
static const BuiltIn built_ins[] = {
    FRAME("_Time", time),
    FRAME("_SinTime", sin_time),
    FRAME("_CosTime", cos_time),
    FRAME("unity_DeltaTime", delta_time),
    FRAME("_WorldSpaceCameraPos", camera_position),
    FRAME("_ProjectionParams", projection_params),
    FRAME("_ScreenParams", screen_params),
    FRAME("_ZBufferParams", z_buffer_params),
    FRAME("unity_OrthoParams", ortho_params),
    FRAME("unity_CameraWorldClipPlanes", frustum),
    FRAME("unity_MatrixV", view),
    FRAME("unity_MatrixInvV", inverse_view),
    FRAME("glstate_matrix_projection", projection),
    FRAME("unity_MatrixVP", view_projection),
    FRAME("unity_CameraProjection", camera_projection),
    FRAME("unity_CameraInvProjection", inverse_camera_projection),
    FRAME("unity_CameraToWorld", camera_to_world),
    FRAME("unity_WorldToCamera", world_to_camera),
    FRAME(HLSL_SAMPLE_COUNT_UNIFORM, sample_count),
    FRAME("unity_StereoEyeIndex", stereo.eye),
    FRAME("unity_StereoWorldSpaceCameraPos", stereo.camera_positions),
    FRAME("unity_StereoScaleOffset", stereo.areas),
    FRAME("unity_StereoMatrixV", stereo.views),
    FRAME("unity_StereoMatrixInvV", stereo.inverse_views),
    FRAME("unity_StereoMatrixP", stereo.projections),
    FRAME("unity_StereoMatrixVP", stereo.view_projections),
    FRAME("unity_StereoCameraProjection", stereo.camera_projections),
    FRAME("unity_StereoCameraInvProjection", stereo.inverse_camera_projections),
    FRAME("unity_StereoCameraToWorld", stereo.cameras_to_world),
    FRAME("unity_StereoWorldToCamera", stereo.world_to_cameras),
    FRAME("glstate_lightmodel_ambient", half_ambient),
    FRAME("unity_AmbientSky", ambient_sky),
    FRAME("unity_AmbientEquator", ambient_equator),
    FRAME("unity_AmbientGround", ambient_ground),
    FRAME("unity_IndirectSpecColor", mean_reflection),
    FRAME("unity_FogColor", fog_color),
    FRAME("unity_FogParams", fog_params),
    FRAME("unity_LightShadowBias", shadow_bias),
    FRAME("unity_ShadowFadeCenterAndType", shadow_fade_center),
    FRAME("unity_ProbesOcclusion", ones),
    FRAME("unity_OcclusionMaskSelector", first_channel),
    FRAME("unity_Lightmap_HDR", plain_scale),
    FRAME("unity_DynamicLightmapST", plain_scale),
    OBJECT("unity_ObjectToWorld", to_world),
    OBJECT("unity_WorldToObject", to_object),
    OBJECT("unity_WorldTransformParams", transform_params),
    OBJECT("unity_LightmapST", lightmap_placement),
    OBJECT("unity_Lightmap", lightmap),
    OBJECT("unity_LightmapInd", lightmap_directions),
    LIGHT("_WorldSpaceLightPos0", position),
    LIGHT("_LightColor0", color),
    LIGHT("_LightPositionRange", position_range),
    LIGHT("unity_WorldToLight", world_to_light),
    LIGHT("_LightTexture0", first_texture),
    LIGHT("_LightTextureB0", falloff),
    LIGHT("_LightShadowData", shadow_data),
    LIGHT("_LightProjectionParams", cube_projection),
    LIGHT("_ShadowMapTexture", shadow_map),
    LIGHT("_ShadowMapTexture_TexelSize", shadow_texel_size),
    LIGHT("unity_ShadowSplitSpheres", split_spheres),
    LIGHT("unity_ShadowSplitSqRadii", split_radii_squared),
    LIGHT("unity_WorldToShadow", world_to_shadow),
    AMBIENT("unity_SHAr", harmonics_a[0]),
    AMBIENT("unity_SHAg", harmonics_a[1]),
    AMBIENT("unity_SHAb", harmonics_a[2]),
    AMBIENT("unity_SHBr", harmonics_b[0]),
    AMBIENT("unity_SHBg", harmonics_b[1]),
    AMBIENT("unity_SHBb", harmonics_b[2]),
    AMBIENT("unity_SHC", harmonics_c),
    AMBIENT("unity_4LightPosX0", four_x),
    AMBIENT("unity_4LightPosY0", four_y),
    AMBIENT("unity_4LightPosZ0", four_z),
    AMBIENT("unity_4LightAtten0", four_attenuations),
    AMBIENT("unity_LightColor", colors),
    AMBIENT("unity_LightColor0", colors[0]),
    AMBIENT("unity_LightColor1", colors[1]),
    AMBIENT("unity_LightColor2", colors[2]),
    AMBIENT("unity_LightColor3", colors[3]),
    AMBIENT("unity_LightPosition", view_positions),
    AMBIENT("unity_LightAtten", attenuations),
    AMBIENT("unity_SpotDirection", spot_directions),
    AMBIENT("unity_VertexLightParams", vertex_light_params),
    REFLECTION("unity_SpecCube0", probes[0].cube),
    REFLECTION("unity_SpecCube0_HDR", probes[0].decoding),
    REFLECTION("unity_SpecCube0_BoxMin", probes[0].box_min),
    REFLECTION("unity_SpecCube0_BoxMax", probes[0].box_max),
    REFLECTION("unity_SpecCube0_ProbePosition", probes[0].position),
    REFLECTION("unity_SpecCube1", probes[1].cube),
    REFLECTION("unity_SpecCube1_HDR", probes[1].decoding),
    REFLECTION("unity_SpecCube1_BoxMin", probes[1].box_min),
    REFLECTION("unity_SpecCube1_BoxMax", probes[1].box_max),
    REFLECTION("unity_SpecCube1_ProbePosition", probes[1].position),
    PROJECTOR("unity_Projector", to_picture),
    PROJECTOR("unity_ProjectorClip", to_falloff),
    PROJECTOR("unity_ProjectorDistance", to_falloff),
};

Map built_ins_by_name(Arena *arena) {
    Map map = {0};
    for (size_t i = 0; i < COUNT_OF(built_ins); i++)
        map_set(arena, &map, str_from(built_ins[i].name), (void *)&built_ins[i]);
    return map;
}

ObjectUniforms object_uniforms(const Mat4 *to_world) {
    return (ObjectUniforms){
        *to_world, mat4_inverse_affine(to_world), {0, 0, 0, mat4_mirrors(to_world) ? -1 : 1}, {1, 1, 0, 0}};
}
