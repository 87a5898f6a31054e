// Brightness is the cosine between the normal and the light.
Shader "Topics/Lambert" {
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
                return float4(diffuse(_Color.rgb, saturate(dot(normalOf(i), toLight(i)))), 1);
            }
            ENDCG
        }
    }
}
