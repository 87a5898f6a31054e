// The vertex program lays the quad out in view space, so it faces the camera however it is turned.
Shader "Topics/Billboard" {
    Properties {
        [NoScaleOffset] _MainTex ("Picture", 2D) = "white" {}
    }
    SubShader {
        Tags { "Queue" = "Transparent" "DisableBatching" = "True" }
        Pass {
            Blend SrcAlpha OneMinusSrcAlpha
            ZWrite Off
            CGPROGRAM
            #pragma vertex face
            #pragma fragment frag
            #include "Lit.cginc"

            sampler2D _MainTex;

            Varyings face(appdata_tan v) {
                Varyings o = vert(v);
                float size = length(unity_ObjectToWorld._m00_m10_m20);
                o.pos = UnityViewToClipPos(UnityObjectToViewPos(float3(0, 0, 0)) + float3(v.vertex.xy * size, 0));
                return o;
            }

            float4 frag(Varyings i) : SV_Target {
                return tex2D(_MainTex, i.uv);
            }
            ENDCG
        }
    }
}
