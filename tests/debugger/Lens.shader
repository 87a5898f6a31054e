Shader "Test/Lens" {
    SubShader { Tags { "Queue" = "Transparent" } GrabPass {} Pass {
        CGPROGRAM
        #pragma vertex vert
        #pragma geometry geom
        #pragma fragment frag
        #include "UnityCG.cginc"
        sampler2D _GrabTexture;
        struct v2f { float4 pos : SV_POSITION, grab : TEXCOORD0; };
        float4 vert(float4 vertex : POSITION) : TEXCOORD0 { return UnityObjectToClipPos(vertex); }
        [maxvertexcount(3)]
        void geom(triangle float4 corners[3] : TEXCOORD0, inout TriangleStream<v2f> stream) {
            for (int i = 0; i < 3; i++) {
                v2f o = {corners[i], ComputeGrabScreenPos(corners[i] * float4(0.9, 0.9, 1, 1))};
                stream.Append(o);
            }
        }
        float4 frag(v2f i) : SV_Target { return tex2Dproj(_GrabTexture, i.grab).gbra; }
        ENDCG
    } }
}
