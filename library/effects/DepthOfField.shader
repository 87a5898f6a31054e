// Each point spreads over a disc that grows with its distance from the focus. A pixel gathers those that reach it.
Shader "Hidden/Penumbra/DepthOfField" {
    Properties {
        _MainTex ("Source", 2D) = "white" {}
        _FocusDistance ("Focus Distance", Float) = 10
        _FocusRange ("Focus Range", Float) = 5
        _Radius ("Radius", Float) = 6
    }

    CGINCLUDE
    #include "Effect.cginc"

    #define TAPS 64
    #define GOLDEN_ANGLE 2.39996323

    float _FocusDistance, _FocusRange, _Radius;
    sampler2D _Discs;

    // A radius in pixels, which is negative before the focus.
    float4 Measure(v2f_img i) : SV_Target {
        return _Radius * clamp((EyeDepth(i.uv) - _FocusDistance) / max(_FocusRange, 1e-5), -1, 1);
    }

    float DiscAt(float2 uv, float2 texels) { return tex2Dlod(_Discs, float4(uv + texels * _MainTex_TexelSize.xy, 0, 0)).r; }

    float4 Gather(v2f_img i) : SV_Target {
        float own = DiscAt(i.uv, 0), total = 1;
        float4 sum = Tap(i.uv, 0);
        for (float tap = 0.5; tap < TAPS; tap++) {
            float reach = _Radius * sqrt(tap / TAPS);
            float2 texels = reach * float2(cos(tap * GOLDEN_ANGLE), sin(tap * GOLDEN_ANGLE));
            float disc = DiscAt(i.uv, texels);
            // What lies behind cannot spread over something sharper.
            float weight = saturate(2 * ((disc > own ? min(abs(disc), abs(own)) : abs(disc)) - reach) + 1);
            // A point that does not reach here leaves its share to those that do.
            sum += lerp(sum / total, Tap(i.uv, texels), weight);
            total++;
        }
        return sum / total;
    }
    ENDCG

    SubShader {
        Cull Off ZWrite Off ZTest Always
        Pass {
            Name "Measure"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Measure
            ENDCG
        }
        Pass {
            Name "Gather"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Gather
            ENDCG
        }
    }
}
