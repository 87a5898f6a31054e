// A texture times a colour: what a Custom Render Texture starts as.
Shader "Hidden/Penumbra/Tint" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Colour", Color) = (1, 1, 1, 1)
    }
    SubShader {
        Pass {
            Cull Off ZTest Always ZWrite Off
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment tint
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _Color;

            float4 tint(v2f_img at) : SV_Target { return tex2D(_MainTex, at.uv) * _Color; }
            ENDCG
        }
    }
}
