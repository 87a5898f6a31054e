// A highlight lies where the normal is halfway between the light and the eye.
Shader "Topics/Blinn-Phong" {
    Properties {
        _Color ("Colour", Color) = (0.9, 0.45, 0.25, 1)
        _Shininess ("Shininess", Range(1, 256)) = 24
    }
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lit.cginc"

            float _Shininess;

            float4 frag(Varyings i) : SV_Target {
                float3 normal = normalOf(i), halfway = normalize(toLight(i) + toEye(i));
                float highlight = pow(saturate(dot(normal, halfway)), _Shininess);
                return float4(diffuse(_Color.rgb, saturate(dot(normal, toLight(i)))) + _LightColor0.rgb * highlight, 1);
            }
            ENDCG
        }
    }
}
