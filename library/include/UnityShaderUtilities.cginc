// From object space to clip space, which shaders may use without including anything.
#ifndef UNITY_SHADER_UTILITIES_INCLUDED
#define UNITY_SHADER_UTILITIES_INCLUDED

#include "UnityShaderVariables.cginc"

// Omnidirectional stereo: how far a point seems to move when the eye slides round a circle of this radius.
float3 ODSOffset(float3 position, float radius) {
    const float tiny = 2.4414e-4;
    float3 fromEye = position - _WorldSpaceCameraPos;
    float reach = sqrt(max(dot(fromEye, fromEye), tiny));
    float3 heading = fromEye / reach;
    float3 sideways = cross(heading, float3(0, 1, 0));
    float along = sqrt(max(reach * reach - radius * radius, tiny));
    return dot(sideways, sideways) < tiny ? 0 : (along * normalize(sideways) - radius * heading) * (radius / reach);
}

float4 PenumbraToClipSpace(float4x4 objectToWorld, float3 position) {
    float4 world = mul(objectToWorld, float4(position, 1));
#ifdef STEREO_CUBEMAP_RENDER_ON
    world.xyz += ODSOffset(world.xyz, unity_HalfStereoSeparation.x);
#endif
    return mul(unity_MatrixVP, world);
}

float4 UnityObjectToClipPos(float3 position) { return PenumbraToClipSpace(unity_ObjectToWorld, position); }
float4 UnityObjectToClipPos(float4 position) { return PenumbraToClipSpace(unity_ObjectToWorld, position.xyz); }
// For an upgraded `mul(UNITY_MATRIX_MVP, matrix)`.
float4x4 UnityObjectToClipPos(float4x4 toObject) { return mul(UNITY_MATRIX_MVP, toObject); }
float4 UnityObjectToClipPosODS(float3 position) { return PenumbraToClipSpace(unity_ObjectToWorld, position); }

#endif
