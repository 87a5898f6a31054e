// A grey texture picks a colour from a strip, which turns heights into land and sea.
Shader "Topics/Ramp map" {
    Properties {
        [NoScaleOffset] _Heights ("Heights", 2D) = "gray" {}
        [NoScaleOffset] _Ramp ("Ramp", 2D) = "white" {}
    }
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lit.cginc"

            sampler2D _Heights, _Ramp;

            float4 frag(Varyings i) : SV_Target {
                float3 albedo = tex2D(_Ramp, tex2D(_Heights, i.uv).rr).rgb;
                return float4(diffuse(albedo, dot(normalOf(i), toLight(i)) * 0.5 + 0.5), 1);
            }
            ENDCG
        }
    }
}
