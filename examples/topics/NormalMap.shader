// A texture tilts the normal, in the surface's own tangent space.
Shader "Topics/Normal map" {
    Properties {
        _MainTex ("Albedo", 2D) = "white" {}
        [Normal][NoScaleOffset] _BumpMap ("Normals", 2D) = "bump" {}
    }
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lit.cginc"

            sampler2D _MainTex, _BumpMap;
            float4 _MainTex_ST;

            float4 frag(Varyings i) : SV_Target {
                float2 uv = TRANSFORM_TEX(i.uv, _MainTex);
                float3 normal = bumpedNormal(i, UnpackNormal(tex2D(_BumpMap, uv)));
                return float4(diffuse(tex2D(_MainTex, uv).rgb, saturate(dot(normal, toLight(i))) * 1.4), 1);
            }
            ENDCG
        }
    }
}
