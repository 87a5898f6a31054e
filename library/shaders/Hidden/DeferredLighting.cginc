// What the deferred path works out from a pixel of the G-buffer. Lights come in the uniforms of a ForwardAdd pass.
#include "Screen.cginc"
#include "UnityPBSLighting.cginc"

Texture2D _CameraGBufferTexture0, _CameraGBufferTexture1, _CameraGBufferTexture2, _Probes, _LightBuffer;
float4x4 unity_WorldToLight;
sampler2D _LightTextureB0;
#ifdef POINT_COOKIE
    samplerCUBE _LightTexture0;
#else
    sampler2D _LightTexture0;
#endif
#ifdef SHADOWS_SCREEN
    Texture2D _ShadowMapTexture;
#endif

float4 surfacePosition(ScreenPoint at) { return worldPosition(at, _CameraDepthTexture.Load(texelOf(at))); }

UnityStandardData surfaceAt(ScreenPoint at) {
    int3 texel = texelOf(at);
    return UnityStandardDataFromGbuffer(_CameraGBufferTexture0.Load(texel), _CameraGBufferTexture1.Load(texel),
                                        _CameraGBufferTexture2.Load(texel));
}

float3 shade(UnityStandardData surface, float3 towardsEye, UnityLight light, UnityIndirect around) {
    return UNITY_BRDF_PBS(surface.diffuseColor, surface.specularColor, 1 - SpecularStrength(surface.specularColor),
                          surface.smoothness, surface.normalWorld, towardsEye, light, around).rgb;
}

// Alpha is left as it is by either way of blending.
float4 asAdded(float3 light) {
#ifdef UNITY_HDR_ON
    return float4(light, 0);
#else
    return float4(exp2(-light), 1);
#endif
}

// Neighbouring pixels may be on different surfaces, so textures are read at their sharpest level.
float reachAt(float3 world) {
    float4 at = mul(unity_WorldToLight, float4(world, 1));
    float falloff = tex2Dlod(_LightTextureB0, float4(dot(at.xyz, at.xyz).xx, 0, 0)).r;
#if defined(SPOT)
    return at.z > 0 ? falloff * tex2Dlod(_LightTexture0, float4(at.xy / at.w + 0.5, 0, 0)).a : 0;
#elif defined(POINT_COOKIE)
    return falloff * texCUBElod(_LightTexture0, float4(at.xyz, 0)).a;
#elif defined(POINT)
    return falloff;
#elif defined(DIRECTIONAL_COOKIE)
    return tex2Dlod(_LightTexture0, float4(at.xy, 0, 0)).a;
#else
    return 1;
#endif
}

float shadowAt(ScreenPoint at, float4 world) {
#if defined(SHADOWS_SCREEN)
    float lit = _ShadowMapTexture.Load(texelOf(at)).r;
#elif defined(SHADOWS_DEPTH)
    float lit = UnitySampleShadowmap(mul(unity_WorldToShadow[0], float4(world.xyz, 1)));
#elif defined(SHADOWS_CUBE)
    float lit = UnitySampleShadowmap(world.xyz - _LightPositionRange.xyz);
#else
    float lit = 1;
#endif
    return lerp(lit, 1, UnityComputeShadowFade(UnityComputeShadowFadeDistance(world.xyz, world.w)));
}

float4 mark() : SV_Target { return 0; }

float4 shine(ScreenPoint at) : SV_Target {
    float4 world = surfacePosition(at);
    UnityLight light = (UnityLight)0;
    light.dir = normalize(UnityWorldSpaceLightDir(world.xyz));
    light.color = _LightColor0.rgb * (reachAt(world.xyz) * shadowAt(at, world));
    return asAdded(shade(surfaceAt(at), normalize(_WorldSpaceCameraPos - world.xyz), light, (UnityIndirect)0));
}

int _LightCount;
float4 _LightPlaces[32], _LightColors[32]; // a place's w is 1 over the range squared

// The falloff is the formula that _LightTextureB0 holds, from the middle of its first texel on.
float4 shineMany(ScreenPoint at) : SV_Target {
    float3 world = surfacePosition(at).xyz, towardsEye = normalize(_WorldSpaceCameraPos - world), sum = 0;
    UnityStandardData surface = surfaceAt(at);
    UNITY_LOOP for (int i = 0; i < _LightCount; i++) {
        float3 offset = _LightPlaces[i].xyz - world;
        float reach = max(dot(offset, offset) * _LightPlaces[i].w, 0.5 / 1024);
        UNITY_BRANCH if (reach < 1 && dot(offset, surface.normalWorld) > 0) {
            UnityLight light = (UnityLight)0;
            light.dir = normalize(offset);
            light.color = _LightColors[i].rgb * (saturate((1 - reach) * (1 / 0.36)) / (1 + 25 * reach));
            sum += shade(surface, towardsEye, light, (UnityIndirect)0);
        }
    }
    return asAdded(sum);
}

float3 reflectionAt(ScreenPoint at, float3 world) {
    UnityStandardData surface = surfaceAt(at);
    float3 towardsEye = normalize(_WorldSpaceCameraPos - world);
    Unity_GlossyEnvironmentData lookup =
        UnityGlossyEnvironmentSetup(surface.smoothness, towardsEye, surface.normalWorld, surface.specularColor);
    lookup.reflUVW = BoxProjectedCubemapDirection(lookup.reflUVW, world, unity_SpecCube0_ProbePosition,
                                                  unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax);
    UnityIndirect around = (UnityIndirect)0;
    around.specular =
        Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), unity_SpecCube0_HDR, lookup) * surface.occlusion;
    UnityLight none = (UnityLight)0;
    none.dir.y = 1;
    return shade(surface, towardsEye, none, around);
}

// The box has been grown by the blend distance, which stands in the second probe's w.
float4 reflectProbe(ScreenPoint at) : SV_Target {
    float3 world = surfacePosition(at).xyz;
    float blend = unity_SpecCube1_ProbePosition.w;
    float3 outside = max(max(world - unity_SpecCube0_BoxMax.xyz, unity_SpecCube0_BoxMin.xyz - world) + blend, 0);
    return float4(reflectionAt(at, world), 1) * saturate(1 - length(outside) / blend);
}

float4 reflectSky(ScreenPoint at) : SV_Target {
    float4 probes = _Probes.Load(texelOf(at));
    return asAdded(probes.rgb + reflectionAt(at, surfacePosition(at).xyz) * (1 - probes.a));
}

float4 decode(ScreenPoint at) : SV_Target { return float4(-log2(_LightBuffer.Load(texelOf(at)).rgb), 1); }
