// Takes the light above a threshold, blurs it, and adds it to the picture.
Shader "Hidden/Penumbra/Bloom" {
    Properties {
        _MainTex ("Source", 2D) = "white" {}
        _Threshold ("Threshold", Float) = 0.8
        _Intensity ("Intensity", Float) = 1
        _Sigma ("Sigma", Float) = 3
        _Direction ("Direction", Vector) = (1, 0, 0, 0)
    }

    CGINCLUDE
    #include "Effect.cginc"

    float _Threshold, _Intensity, _Sigma;
    float2 _Direction;
    sampler2D _Glow;

    float4 Extract(v2f_img i) : SV_Target {
        // One infinite pixel would otherwise spread over all that the blur reaches.
        float3 color = clamp(Tap(i.uv, 0).rgb, 0, 65000);
        float brightest = max(color.r, max(color.g, color.b));
        return float4(color * (max(brightest - _Threshold, 0) / max(brightest, 1e-5)), 1);
    }

    float4 Spread(v2f_img i) : SV_Target { return Gaussian(i.uv, _Direction, _Sigma); }

    float4 Add(v2f_img i) : SV_Target { return Tap(i.uv, 0) + float4(tex2D(_Glow, i.uv).rgb * _Intensity, 0); }
    ENDCG

    SubShader {
        Cull Off ZWrite Off ZTest Always
        Pass {
            Name "Extract"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Extract
            ENDCG
        }
        Pass {
            Name "Spread"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Spread
            ENDCG
        }
        Pass {
            Name "Add"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Add
            ENDCG
        }
    }
}
