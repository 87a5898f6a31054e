// GrabPass copies what is behind, and the normal bends where that copy is read.
Shader "Topics/Glass" {
    Properties {
        _Color ("Tint", Color) = (0.85, 1, 0.95, 1)
        _Bend ("Bend", Range(0, 0.3)) = 0.08
    }
    SubShader {
        Tags { "Queue" = "Transparent" }
        GrabPass { "_Behind" }
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lit.cginc"

            sampler2D _Behind;
            float _Bend;

            float4 frag(Varyings i) : SV_Target {
                float4 screen = ComputeGrabScreenPos(UnityWorldToClipPos(i.world));
                float3 normal = normalOf(i);
                float2 bend = mul((float3x3)UNITY_MATRIX_V, normal).xy * _Bend;
                float3 seen = tex2D(_Behind, screen.xy / screen.w - bend).rgb * _Color.rgb;
                float edge = pow(1 - saturate(dot(normal, toEye(i))), 3);
                float highlight = pow(saturate(dot(normal, normalize(toLight(i) + toEye(i)))), 200);
                return float4(seen + edge * 0.6 + highlight, 1);
            }
            ENDCG
        }
    }
}
