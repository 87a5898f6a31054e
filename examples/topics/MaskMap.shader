// A texture says where the surface is polished gold, and where it is cloth.
Shader "Topics/Mask map" {
    Properties {
        _Color ("Cloth", Color) = (0.15, 0.2, 0.5, 1)
        _Inlay ("Inlay", Color) = (0.8, 0.6, 0.2, 1)
        _Mask ("Mask", 2D) = "black" {}
    }
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lit.cginc"

            sampler2D _Mask;
            float4 _Mask_ST, _Inlay;

            float4 frag(Varyings i) : SV_Target {
                float mask = tex2D(_Mask, TRANSFORM_TEX(i.uv, _Mask)).r;
                float3 normal = normalOf(i), albedo = lerp(_Color.rgb, _Inlay.rgb, mask);
                float highlight = pow(saturate(dot(normal, normalize(toLight(i) + toEye(i)))), 16) * mask;
                return float4(diffuse(albedo, saturate(dot(normal, toLight(i)))) + _LightColor0.rgb * highlight, 1);
            }
            ENDCG
        }
    }
}
