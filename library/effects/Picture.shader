// Brings the picture that `blit` works on into the camera's target.
Shader "Hidden/Penumbra/Picture" {
    Properties {
        _MainTex ("Source", 2D) = "white" {}
        _Picture ("Picture", 2D) = "black" {}
    }

    CGINCLUDE
    #include "Effect.cginc"

    sampler2D _Picture;

    float4 Copy(v2f_img i) : SV_Target { return tex2Dlod(_Picture, float4(i.uv, 0, 0)); }
    ENDCG

    SubShader {
        Cull Off ZWrite Off ZTest Always
        Pass {
            Name "Copy"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Copy
            ENDCG
        }
    }
}
