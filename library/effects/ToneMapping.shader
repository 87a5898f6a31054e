// Bends linear light of any brightness into the range of a screen.
Shader "Hidden/Penumbra/ToneMapping" {
    Properties {
        _MainTex ("Source", 2D) = "white" {}
        _Exposure ("Exposure", Float) = 1
        [Enum(ACES, 0, Reinhard, 1, Exponential, 2)] _Curve ("Curve", Float) = 0
    }

    CGINCLUDE
    #include "Effect.cginc"

    float _Exposure, _Curve;

    float3 Bend(float3 light) {
        // Krzysztof Narkowicz's fit to the ACES curve.
        if (_Curve < 1) return saturate(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14));
        return _Curve < 2 ? light / (1 + light) : 1 - exp(-light);
    }

    float4 Map(v2f_img i) : SV_Target {
        float4 source = Tap(i.uv, 0);
        float3 color = clamp(source.rgb, 0, 65000);
    #ifdef UNITY_COLORSPACE_GAMMA
        color = float3(GammaToLinearSpaceExact(color.r), GammaToLinearSpaceExact(color.g), GammaToLinearSpaceExact(color.b));
        color = Bend(color * _Exposure);
        color = float3(LinearToGammaSpaceExact(color.r), LinearToGammaSpaceExact(color.g), LinearToGammaSpaceExact(color.b));
    #else
        color = Bend(color * _Exposure);
    #endif
        return float4(color, source.a);
    }
    ENDCG

    SubShader {
        Cull Off ZWrite Off ZTest Always
        Pass {
            Name "Map"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Map
            ENDCG
        }
    }
}
