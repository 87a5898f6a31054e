// Stands for the shaders that the manual's examples name, and so has their properties and keywords.
Shader "Manual/Rim"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
        _RimColor ("Rim", Color) = (1, 1, 1, 1)
    }
    SubShader
    {
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #pragma multi_compile_fog
            #pragma shader_feature OUTLINE
            #pragma shader_feature _BANDS_TWO _BANDS_THREE
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            fixed4 _RimColor;

            fixed4 frag(v2f_img i) : SV_Target { return tex2D(_MainTex, i.uv) * _RimColor; }
            ENDCG
        }
    }
}
