Shader "Test/Toon"
{
    Properties
    {
        _MainTex ("肌 😀", 2D) = "white" {} _Tint ("Tint", Color) = (1, 1, 1, 1)
        [Toggle] _Rim ("Rim", Float) = 0
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
    }
    CGINCLUDE
    #include "UnityCG.cginc"
    #include "Bands.cginc"
    fixed4 _Tint; // multiplies the texture
    ENDCG
    SubShader
    {
        Tags { "Queue" = "Geometry" }
        Pass
        {
            Name "BASE"
            Cull [_Cull] ZWrite On
            Stencil { Comp Always Pass Keep }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma shader_feature _RIM_ON
            #define TWICE(value) ((value) * 2)
            Texture2D _MainTex;
            SamplerState sampler_MainTex;
            float4 _MainTex_ST, _MainTex_TexelSize;

            struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float3 normal : TEXCOORD1; };

            v2f vert(appdata_base v)
            {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
                o.normal = v.normal;
                return o;
            }

            fixed4 frag(v2f i) : SV_Target
            {
                /* 色😀 */ fixed4 color = _MainTex.Sample(sampler_MainTex, i.uv + _MainTex_TexelSize.xy) * _Tint;
                {
                    float inner = TWICE(_Time.y);
                    color.a = inner;
                }
                #ifdef _RIM_ON
                    float3 rim = 1 - i.normal;
                    color.rgb += rim;
                #endif
                #ifdef SHADER_API_MOBILE
                    half2 cheap = i.uv * _Tint.a;
                    color.rg = cheap;
                #endif
                color.rgb = lerp(color.rgb, Bands(i.normal.y, 3), 0.5);
                return color;
            }
            ENDCG
        }
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            float4 frag(v2f_img outline) : SV_Target { return _Tint * Bands(outline.uv.x); }
            ENDCG
        }
    }
    Fallback "Diffuse"
}
