// Pixels whose noise is under a threshold are clipped, and those just over it glow.
Shader "Topics/Dissolve" {
    Properties {
        _Color ("Colour", Color) = (0.5, 0.6, 0.7, 1)
        _Edge ("Edge", Color) = (1, 0.5, 0.1, 1)
        [NoScaleOffset] _Noise ("Noise", 2D) = "white" {}
        _Amount ("Amount", Range(0, 1)) = 0.45
    }
    SubShader {
        Tags { "Queue" = "AlphaTest" }
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            Cull Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lit.cginc"

            sampler2D _Noise;
            float4 _Edge;
            float _Amount;

            float4 frag(Varyings i) : SV_Target {
                float left = tex2D(_Noise, i.uv).r - _Amount;
                clip(left);
                float3 lit = diffuse(_Color.rgb, saturate(dot(normalOf(i), toLight(i))));
                return float4(lerp(_Edge.rgb * 1.6, lit, smoothstep(0, 0.07, left)), 1);
            }
            ENDCG
        }
    }
}
