// Collects a directional light's cascades into one picture of the screen, which its receivers then read.
Shader "Hidden/Penumbra/ScreenShadows" {
    SubShader {
        Pass {
            Cull Off ZTest Always ZWrite Off
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex screenVertex
            #pragma fragment collect
            #pragma multi_compile _ SHADOWS_SOFT
            #include "Screen.cginc"

            UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);
            float4 _ShadowMapTexture_TexelSize;
            #define SHADOWMAPSAMPLER_DEFINED
            #define SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED
            #include "UnityShadowLibrary.cginc"

            float4 collect(ScreenPoint at) : SV_Target {
                float depth = _CameraDepthTexture.Load(texelOf(at));
                float4 world = float4(worldPosition(at, depth).xyz, 1), inMap = 0;
                // The first sphere that holds the point decides.
                UNITY_UNROLL for (int cascade = 3; cascade >= 0; cascade--) {
                    float3 offset = world.xyz - unity_ShadowSplitSpheres[cascade].xyz;
                    if (dot(offset, offset) < unity_ShadowSplitSqRadii[cascade])
                        inMap = float4(mul(unity_WorldToShadow[cascade], world).xyz, 1);
                }
                float lit = 1;
                UNITY_BRANCH if (depth > 0 && inMap.w > 0) {
                #ifdef SHADOWS_SOFT
                    lit = UnitySampleShadowmap_PCF7x7(inMap, 0);
                #else
                    lit = UNITY_SAMPLE_SHADOW(_ShadowMapTexture, inMap);
                #endif
                }
                return lerp(_LightShadowData.r, 1, lit);
            }
            ENDCG
        }
    }
}
