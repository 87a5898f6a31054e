// Scales a colour away from black, then from its own grey, and then from middle grey.
Shader "Hidden/Penumbra/ColorAdjustment" {
    Properties {
        _MainTex ("Source", 2D) = "white" {}
        _Brightness ("Brightness", Float) = 1
        _Saturation ("Saturation", Float) = 1
        _Contrast ("Contrast", Float) = 1
    }

    CGINCLUDE
    #include "Effect.cginc"

    float _Brightness, _Saturation, _Contrast;

    float4 Adjust(v2f_img i) : SV_Target {
        float4 source = Tap(i.uv, 0);
        float3 color = source.rgb * _Brightness;
        color = lerp(Brightness(color), color, _Saturation);
        return float4(max(lerp(unity_ColorSpaceGrey.rgb, color, _Contrast), 0), source.a);
    }
    ENDCG

    SubShader {
        Cull Off ZWrite Off ZTest Always
        Pass {
            Name "Adjust"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Adjust
            ENDCG
        }
    }
}
