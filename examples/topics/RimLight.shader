// A glow grows where the surface turns away from the eye.
Shader "Topics/Rim light" {
    Properties {
        _Color ("Colour", Color) = (0.2, 0.22, 0.3, 1)
        _Rim ("Rim", Color) = (0.3, 0.9, 1, 1)
        _Power ("Narrowness", Range(0.5, 8)) = 2.5
    }
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lit.cginc"

            float4 _Rim;
            float _Power;

            float4 frag(Varyings i) : SV_Target {
                float rim = pow(1 - saturate(dot(normalOf(i), toEye(i))), _Power);
                return float4(diffuse(_Color.rgb, saturate(dot(normalOf(i), toLight(i)))) + _Rim.rgb * rim, 1);
            }
            ENDCG
        }
    }
}
