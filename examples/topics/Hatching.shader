// Three layers of strokes, one in each channel, come in as the light fades.
Shader "Topics/Hatching" {
    Properties {
        _Color ("Paper", Color) = (0.96, 0.93, 0.85, 1)
        _Strokes ("Strokes", 2D) = "white" {}
    }
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lit.cginc"

            sampler2D _Strokes;
            float4 _Strokes_ST;

            float4 frag(Varyings i) : SV_Target {
                float dark = 0.5 - 0.5 * dot(normalOf(i), toLight(i));
                float3 weights = saturate((dark - float3(0.05, 0.25, 0.48)) * 6);
                float3 layers = lerp(1, tex2D(_Strokes, TRANSFORM_TEX(i.uv, _Strokes)).rgb, weights);
                return float4(_Color.rgb * lerp(0.1, 1, layers.r * layers.g * layers.b), 1);
            }
            ENDCG
        }
    }
}
