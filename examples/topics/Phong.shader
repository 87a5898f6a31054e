// A highlight lies where the mirrored light points at the eye.
Shader "Topics/Phong" {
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
                float3 normal = normalOf(i), mirrored = reflect(-toLight(i), normal);
                float highlight = pow(saturate(dot(mirrored, toEye(i))), _Shininess);
                return float4(diffuse(_Color.rgb, saturate(dot(normal, toLight(i)))) + _LightColor0.rgb * highlight, 1);
            }
            ENDCG
        }
    }
}
