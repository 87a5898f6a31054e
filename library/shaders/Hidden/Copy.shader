// A blit without a material: of colour, and of depth.
Shader "Hidden/Penumbra/Copy" {
    Properties { _MainTex ("Source", 2D) = "black" {} }
    CGINCLUDE
    sampler2D _MainTex;
    float4 _MainTex_ST;

    float4 vertex(float2 corner : POSITION, out float2 uv : TEXCOORD0) : SV_POSITION {
        uv = corner * _MainTex_ST.xy + _MainTex_ST.zw;
        return float4(corner.x * 2 - 1, 1 - corner.y * 2, 0.5, 1);
    }

    float4 color(float2 uv : TEXCOORD0) : SV_Target { return tex2D(_MainTex, uv); }
    float depth(float2 uv : TEXCOORD0) : SV_Depth { return tex2D(_MainTex, uv).r; }
    ENDCG
    SubShader {
        Cull Off ZTest Always
        Pass {
            ZWrite Off
            CGPROGRAM
            #pragma vertex vertex
            #pragma fragment color
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex vertex
            #pragma fragment depth
            ENDCG
        }
    }
}
