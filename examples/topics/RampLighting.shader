// The cosine picks a colour from a strip, here with the red edge of skin.
Shader "Topics/Ramp lighting" {
    Properties {
        [NoScaleOffset] _Ramp ("Ramp", 2D) = "white" {}
    }
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lit.cginc"

            sampler2D _Ramp;

            float4 frag(Varyings i) : SV_Target {
                float along = dot(normalOf(i), toLight(i)) * 0.5 + 0.5;
                return tex2D(_Ramp, along.xx) * _LightColor0;
            }
            ENDCG
        }
    }
}
