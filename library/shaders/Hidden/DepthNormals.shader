// Stands in for each opaque object's shader, by its RenderType, to draw _CameraDepthNormalsTexture.
Shader "Hidden/Penumbra/DepthNormals" {
    CGINCLUDE
    #include "UnityCG.cginc"

    sampler2D _MainTex;
    float4 _Color;
    float _Cutoff;

    struct Varyings {
        float4 position : SV_POSITION;
        float4 normalAndDepth : TEXCOORD0;
        float2 uv : TEXCOORD1;
    };

    Varyings vertex(appdata_base v) {
        UNITY_SETUP_INSTANCE_ID(v);
        Varyings result = {UnityObjectToClipPos(v.vertex), float4(COMPUTE_VIEW_NORMAL, COMPUTE_DEPTH_01), v.texcoord.xy};
        return result;
    }

    float4 solid(Varyings at) : SV_Target { return EncodeDepthNormal(at.normalAndDepth.w, at.normalAndDepth.xyz); }

    float4 cutOut(Varyings at) : SV_Target {
        clip(tex2D(_MainTex, at.uv).a * _Color.a - _Cutoff);
        return solid(at);
    }

    float4 leaf(Varyings at) : SV_Target {
        clip(tex2D(_MainTex, at.uv).a - _Cutoff);
        return solid(at);
    }
    ENDCG
    SubShader {
        Tags { "RenderType" = "Opaque" }
        Pass {
            CGPROGRAM
            #pragma vertex vertex
            #pragma fragment solid
            #pragma multi_compile_instancing
            ENDCG
        }
    }
    SubShader {
        Tags { "RenderType" = "TransparentCutout" }
        Pass {
            CGPROGRAM
            #pragma vertex vertex
            #pragma fragment cutOut
            #pragma multi_compile_instancing
            ENDCG
        }
    }
    SubShader {
        Tags { "RenderType" = "TreeBark" }
        Pass {
            CGPROGRAM
            #pragma vertex vertex
            #pragma fragment solid
            #pragma multi_compile_instancing
            ENDCG
        }
    }
    SubShader {
        Tags { "RenderType" = "TreeOpaque" }
        Pass {
            CGPROGRAM
            #pragma vertex vertex
            #pragma fragment solid
            #pragma multi_compile_instancing
            ENDCG
        }
    }
    SubShader {
        Tags { "RenderType" = "TreeLeaf" }
        Pass {
            CGPROGRAM
            #pragma vertex vertex
            #pragma fragment leaf
            #pragma multi_compile_instancing
            ENDCG
        }
    }
    SubShader {
        Tags { "RenderType" = "TreeTransparentCutout" }
        Pass {
            Cull Off
            CGPROGRAM
            #pragma vertex vertex
            #pragma fragment leaf
            #pragma multi_compile_instancing
            ENDCG
        }
    }
    SubShader {
        Tags { "RenderType" = "Grass" }
        Pass {
            Cull Off
            CGPROGRAM
            #pragma vertex vertex
            #pragma fragment leaf
            #pragma multi_compile_instancing
            ENDCG
        }
    }
}
