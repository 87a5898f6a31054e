// Sorts each channel of a square of pixels as far as the middle one.
Shader "Hidden/Penumbra/Median" {
    Properties {
        _MainTex ("Source", 2D) = "white" {}
        [KeywordEnum(0, 1, 2, 3)] _Reach ("Radius", Float) = 1
    }

    CGINCLUDE
    #include "Effect.cginc"

    #if _REACH_3
    #define RADIUS 3
    #elif _REACH_2
    #define RADIUS 2
    #else
    #define RADIUS 1
    #endif
    #define SIDE (2 * RADIUS + 1)
    #define COUNT (SIDE * SIDE)

    float4 Median(v2f_img i) : SV_Target {
        float4 pixels[COUNT];
        [unroll] for (int n = 0; n < COUNT; n++) pixels[n] = Tap(i.uv, float2(n % SIDE, n / SIDE) - RADIUS);
        [unroll] for (int least = 0; least <= COUNT / 2; least++) {
            [unroll] for (int other = least + 1; other < COUNT; other++) {
                float4 lower = min(pixels[least], pixels[other]);
                pixels[other] = max(pixels[least], pixels[other]);
                pixels[least] = lower;
            }
        }
        return pixels[COUNT / 2];
    }
    ENDCG

    SubShader {
        Cull Off ZWrite Off ZTest Always
        Pass {
            Name "Median"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Median
            #pragma shader_feature _REACH_1 _REACH_2 _REACH_3
            ENDCG
        }
    }
}
