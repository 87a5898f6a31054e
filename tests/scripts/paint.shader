Shader "Tests/Paint" {
    Properties {
        _Color ("Colour", Color) = (1, 0, 0, 1)
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader {
        CGINCLUDE
        #include "UnityCG.cginc"
        sampler2D _MainTex;
        float4 _Color;
        ENDCG
        Pass {
            Cull Off
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img i) : SV_Target { return _Color * tex2D(_MainTex, i.uv); }
            ENDCG
        }
    }
}
