// The cosine is moved to between 0 and 1, so the far side keeps its shape.
Shader "Topics/Half Lambert" {
    Properties {
        _Color ("Colour", Color) = (0.9, 0.45, 0.25, 1)
    }
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lit.cginc"

            float4 frag(Varyings i) : SV_Target {
                return float4(diffuse(_Color.rgb, dot(normalOf(i), toLight(i)) * 0.5 + 0.5), 1);
            }
            ENDCG
        }
    }
}
