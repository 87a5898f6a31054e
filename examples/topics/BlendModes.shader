// Normal, additive, soft additive and multiply; then double multiply, darken, lighten and subtract.
Shader "Topics/Blend modes" {
    Properties {
        [NoScaleOffset] _MainTex ("Picture", 2D) = "white" {}
        [Enum(UnityEngine.Rendering.BlendOp)] _Op ("Operation", Float) = 0
        [Enum(UnityEngine.Rendering.BlendMode)] _Source ("Source factor", Float) = 1
        [Enum(UnityEngine.Rendering.BlendMode)] _Target ("Target factor", Float) = 10
        _Neutral ("The grey that changes nothing", Range(0, 1)) = 0
    }
    SubShader {
        Tags { "Queue" = "Transparent" }
        Pass {
            BlendOp [_Op]
            Blend [_Source] [_Target]
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lit.cginc"

            sampler2D _MainTex;
            float _Neutral;

            float4 frag(Varyings i) : SV_Target {
                float4 texel = tex2D(_MainTex, i.uv);
                return float4(lerp(_Neutral, texel.rgb, texel.a), texel.a);
            }
            ENDCG
        }
    }
}
