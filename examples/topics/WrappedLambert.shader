// Light reaches a chosen way past the edge of the lit side.
Shader "Topics/Wrapped Lambert" {
    Properties {
        _Color ("Colour", Color) = (0.9, 0.45, 0.25, 1)
        _Wrap ("Wrap", Range(0, 1)) = 0.4
    }
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lit.cginc"

            float _Wrap;

            float4 frag(Varyings i) : SV_Target {
                float amount = saturate((dot(normalOf(i), toLight(i)) + _Wrap) / (1 + _Wrap));
                return float4(diffuse(_Color.rgb, amount), 1);
            }
            ENDCG
        }
    }
}
