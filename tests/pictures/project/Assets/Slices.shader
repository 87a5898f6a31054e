Shader "Test/Slices" {
    Properties { _Volume ("", 3D) = "" {} }
    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"
            sampler3D _Volume;
            float4 frag(v2f_img i) : SV_Target { return tex3D(_Volume, i.uv.yyx); }
            ENDCG
        }
    }
}
