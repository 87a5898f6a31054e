Shader "Test/Marker" {
    Properties { _Comp ("", Float) = 8  _Mask ("", Float) = 15  _Covers ("", Float) = 0  _Color ("", Color) = (0, 1, 0, 1) }
    SubShader { Pass {
        Stencil { Ref 1  Comp [_Comp]  Pass IncrSat  ZFail Invert }
        ColorMask [_Mask]
        AlphaToMask [_Covers]
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #pragma multi_compile_instancing
        #include "UnityCG.cginc"
        float4 _Color;
        float4 vert(appdata_base v) : SV_POSITION {
            UNITY_SETUP_INSTANCE_ID(v);
            return UnityObjectToClipPos(v.vertex);
        }
        float4 frag() : SV_Target { return _Color; }
        ENDCG
    } }
}
