// Schlick's term reflects more of the sky as the surface turns edge on.
Shader "Topics/Fresnel" {
    Properties {
        _Color ("Colour", Color) = (0.35, 0.03, 0.05, 1)
        _Reflectance ("Reflectance, head on", Range(0, 1)) = 0.25
    }
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lit.cginc"

            float _Reflectance;

            float4 frag(Varyings i) : SV_Target {
                float3 normal = normalOf(i);
                float share = lerp(_Reflectance, 1, pow(1 - saturate(dot(normal, toEye(i))), 5));
                float3 sky = DecodeHDR(UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, reflect(-toEye(i), normal), 0),
                                       unity_SpecCube0_HDR);
                return float4(lerp(diffuse(_Color.rgb, saturate(dot(normal, toLight(i)))), sky, share), 1);
            }
            ENDCG
        }
    }
}
