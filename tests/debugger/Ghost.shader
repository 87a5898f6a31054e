Shader "Test/Ghost" {
    Properties { _MainTex ("", 2D) = "grey" {}  _Power ("", Float) = 2.5  _Unused ("", Float) = 7  _Size ("", Float) = 1 }
    SubShader { Tags { "Queue" = "Transparent" } Pass {
        Blend SrcAlpha OneMinusSrcAlpha
        ZWrite Off
        Cull Off
        CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "UnityCG.cginc"
        #include "Glow.cginc"
        sampler2D _MainTex;
        float _Power, _Unused, _Size, _Saturates;
        struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float size : TEXCOORD1; };
        v2f vert(appdata_base v) {
            v2f o;
            o.pos = UnityObjectToClipPos(v.vertex);
            o.uv = v.texcoord.xy;
            o.size = sqrt(_Size);
            return o;
        }
        fixed4 frag(v2f i) : SV_Target {
            fixed4 color = tex2D(_MainTex, i.uv * 9);
            float dead = _Unused * 2 + 1;
            float sum = 0;
            for (int k = 0; k < 100; k++) {
                if (k == 2) continue;
                sum += fwidth(i.uv.x) / 64;
            }
            clip(0.75 - i.uv.y);
            color.r = glow(i.uv.x - 0.25, _Power);
            color.g = i.size * sum;
            return _Saturates ? saturate(color) : color;
        }
        ENDCG
    } }
}
