// One pass draws the back of a swollen copy in ink, and the next lights in flat bands.
Shader "Topics/Toon with an outline" {
    Properties {
        _Color ("Colour", Color) = (0.95, 0.5, 0.35, 1)
        _Ink ("Ink", Color) = (0.05, 0.02, 0.05, 1)
        _Width ("Outline width", Range(0, 0.1)) = 0.025
    }
    SubShader {
        Pass {
            Cull Front
            CGPROGRAM
            #pragma vertex swell
            #pragma fragment frag
            #include "Lit.cginc"

            float4 _Ink;
            float _Width;

            Varyings swell(appdata_tan v) {
                Varyings o = vert(v);
                o.pos = UnityWorldToClipPos(o.world + o.normal * _Width);
                return o;
            }

            float4 frag(Varyings i) : SV_Target {
                return _Ink;
            }
            ENDCG
        }
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lit.cginc"

            // A step that is one pixel wide.
            float above(float edge, float value) { return saturate((value - edge) / fwidth(value) + 0.5); }

            float4 frag(Varyings i) : SV_Target {
                float3 normal = normalOf(i);
                float cosine = dot(normal, toLight(i)), glint = dot(normal, normalize(toLight(i) + toEye(i)));
                float bands = 0.3 + 0.3 * above(0, cosine) + 0.3 * above(0.55, cosine);
                return float4(lerp(diffuse(_Color.rgb, bands), 1, above(0.985, glint)), 1);
            }
            ENDCG
        }
    }
}
