// Blurs along one axis. Run along both, the two passes give a square's mean and a round Gaussian.
Shader "Hidden/Penumbra/Blur" {
    Properties {
        _MainTex ("Source", 2D) = "white" {}
        _Direction ("Direction", Vector) = (1, 0, 0, 0)
        _Radius ("Radius", Float) = 1
        _Sigma ("Sigma", Float) = 2
    }

    CGINCLUDE
    #include "Effect.cginc"

    float2 _Direction;
    float _Radius, _Sigma;

    float4 Mean(v2f_img i) : SV_Target {
        float radius = clamp(floor(_Radius), 0, 128);
        float4 sum = 0;
        for (float step = -radius; step <= radius; step++) sum += Tap(i.uv, _Direction * step);
        return sum / (2 * radius + 1);
    }

    float4 Bell(v2f_img i) : SV_Target { return Gaussian(i.uv, _Direction, _Sigma); }
    ENDCG

    SubShader {
        Cull Off ZWrite Off ZTest Always
        Pass {
            Name "Mean"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Mean
            ENDCG
        }
        Pass {
            Name "Bell"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Bell
            ENDCG
        }
    }
}
