// The part of UnityCG.cginc for ShadowCaster passes. Every kind of light draws into a depth texture.
#define SHADOWS_CUBE_IN_DEPTH_TEX

// To clip space, after a push into the surface that grows as the light gets more oblique.
float4 UnityClipSpaceShadowCasterPos(float4 position, float3 normal) {
    float4 world = mul(unity_ObjectToWorld, position);
    if (unity_LightShadowBias.z != 0) {
        float3 outwards = UnityObjectToWorldNormal(normal);
        float cosine = dot(outwards, normalize(UnityWorldSpaceLightDir(world.xyz)));
        world.xyz -= outwards * (unity_LightShadowBias.z * sqrt(saturate(1 - cosine * cosine)));
    }
    return mul(UNITY_MATRIX_VP, world);
}

float4 UnityClipSpaceShadowCasterPos(float3 position, float3 normal) {
    return UnityClipSpaceShadowCasterPos(float4(position, 1), normal);
}

// Pushes a caster away from the light, and flattens onto the near plane what would be clipped by it.
float4 UnityApplyLinearShadowBias(float4 position) {
#ifdef SHADOWS_CUBE
    float bias = 0; // added when the map is read
#else
    float bias = unity_LightShadowBias.x / position.w;
#endif
    float nearPlane = position.w * UNITY_NEAR_CLIP_VALUE;
#ifdef UNITY_REVERSED_Z
    // In this order a NaN becomes 0, as it must for a vertex level with the camera.
    float depth = position.z + max(min(bias, 0), -1), flattened = min(depth, nearPlane);
#else
    float depth = position.z + saturate(bias), flattened = max(depth, nearPlane);
#endif
    position.z = lerp(depth, flattened, unity_LightShadowBias.y);
    return position;
}

#define V2F_SHADOW_CASTER_NOPOS_IS_EMPTY
#define V2F_SHADOW_CASTER_NOPOS
#define V2F_SHADOW_CASTER UNITY_POSITION(pos)

// These expect the vertex in a variable `v`.
#define TRANSFER_SHADOW_CASTER_NOPOS(output, position) \
    position = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(v.vertex, v.normal));
#define TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(output, position) \
    position = UnityApplyLinearShadowBias(UnityObjectToClipPos(v.vertex.xyz));
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(output) TRANSFER_SHADOW_CASTER_NOPOS(output, output.pos)
#define TRANSFER_SHADOW_CASTER(output) TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(output, output.pos)
#define SHADOW_CASTER_FRAGMENT(input) return 0;

// Unity 4's ShadowCollector passes. Nothing draws them any more, but they have to compile.
#ifdef SHADOW_COLLECTOR_PASS
    #ifndef SHADOWMAPSAMPLER_DEFINED
        UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);
    #endif

    #define V2F_SHADOW_COLLECTOR UNITY_POSITION(pos); \
        float3 _ShadowCoord0 : TEXCOORD0; float3 _ShadowCoord1 : TEXCOORD1; \
        float3 _ShadowCoord2 : TEXCOORD2; float3 _ShadowCoord3 : TEXCOORD3; float4 _WorldPosViewZ : TEXCOORD4

    #define PENUMBRA_TO_CASCADE(output, n) output._ShadowCoord##n = mul(unity_WorldToShadow[n], wpos).xyz;
    #define TRANSFER_SHADOW_COLLECTOR(output) \
        float4 wpos = mul(unity_ObjectToWorld, v.vertex); \
        output.pos = UnityObjectToClipPos(v.vertex); \
        output._WorldPosViewZ = float4(wpos.xyz, -UnityObjectToViewPos(v.vertex).z); \
        PENUMBRA_TO_CASCADE(output, 0) PENUMBRA_TO_CASCADE(output, 1) \
        PENUMBRA_TO_CASCADE(output, 2) PENUMBRA_TO_CASCADE(output, 3)

    // 1 for the cascade that holds the point, and the point's distance for fading.
    float4 PenumbraCollectorCascade(float4 worldAndDepth, out float fadeDistance) {
    #ifdef SHADOWS_SPLIT_SPHERES
        float4 inside;
        for (int n = 0; n < 4; n++) {
            float3 offset = worldAndDepth.xyz - unity_ShadowSplitSpheres[n].xyz;
            inside[n] = dot(offset, offset) < unity_ShadowSplitSqRadii[n];
        }
        fadeDistance = distance(worldAndDepth.xyz, unity_ShadowFadeCenterAndType.xyz);
        return saturate(inside - float4(0, inside.xyz));
    #else
        fadeDistance = worldAndDepth.w;
        return worldAndDepth.w >= _LightSplitsNear && worldAndDepth.w < _LightSplitsFar;
    #endif
    }

    #define SAMPLE_SHADOW_COLLECTOR_SHADOW(at) \
        half shadow = lerp(_LightShadowData.r, 1, UNITY_SAMPLE_SHADOW(_ShadowMapTexture, at));
    #define COMPUTE_SHADOW_COLLECTOR_SHADOW(input, cascade, fade) \
        SAMPLE_SHADOW_COLLECTOR_SHADOW(mul(cascade, \
            float4x3(input._ShadowCoord0, input._ShadowCoord1, input._ShadowCoord2, input._ShadowCoord3))) \
        return float4(saturate(shadow + fade), 1, EncodeFloatRG(1 - input._WorldPosViewZ.w * _ProjectionParams.w));
    #define SHADOW_COLLECTOR_FRAGMENT(input) \
        float penumbraDistance; \
        float4 cascadeWeights = PenumbraCollectorCascade(input._WorldPosViewZ, penumbraDistance); \
        float shadowFade = saturate(penumbraDistance * _LightShadowData.z + _LightShadowData.w); \
        COMPUTE_SHADOW_COLLECTOR_SHADOW(input, cascadeWeights, shadowFade)
#endif
