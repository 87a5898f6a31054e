// Lights the G-buffer. The pipeline sets the stencil, and knows the passes by their order.
Shader "Hidden/Penumbra/Deferred" {
    Properties {
        _SrcBlend ("Source factor", Float) = 1
        _DstBlend ("Destination factor", Float) = 1
        _Probes ("What the reflection probes give", 2D) = "black" {}
    }
    CGINCLUDE
    #pragma target 3.5
    #include "DeferredLighting.cginc"
    ENDCG
    SubShader {
        ZWrite Off ZClip False
        Pass {
            Name "Mark volume"
            ColorMask 0
            CGPROGRAM
            #pragma vertex volumeVertex
            #pragma fragment mark
            ENDCG
        }
        Pass {
            Name "Light volume"
            Cull Front ZTest GEqual Blend [_SrcBlend] [_DstBlend]
            CGPROGRAM
            #pragma vertex volumeVertex
            #pragma fragment shine
            #pragma multi_compile_lightpass
            #pragma multi_compile _ UNITY_HDR_ON
            ENDCG
        }
        Pass {
            Name "Light screen"
            Cull Off ZTest Always Blend [_SrcBlend] [_DstBlend]
            CGPROGRAM
            #pragma vertex screenVertex
            #pragma fragment shine
            #pragma multi_compile_lightpass
            #pragma multi_compile _ UNITY_HDR_ON
            ENDCG
        }
        Pass {
            Name "Light tile"
            Cull Off ZTest Always Blend [_SrcBlend] [_DstBlend]
            CGPROGRAM
            #pragma vertex screenVertex
            #pragma fragment shineMany
            #pragma multi_compile _ UNITY_HDR_ON
            ENDCG
        }
        Pass {
            Name "Reflect probe"
            Cull Front ZTest GEqual Blend One OneMinusSrcAlpha
            CGPROGRAM
            #pragma vertex volumeVertex
            #pragma fragment reflectProbe
            ENDCG
        }
        Pass {
            Name "Reflect sky"
            Cull Off ZTest Always Blend [_SrcBlend] [_DstBlend]
            CGPROGRAM
            #pragma vertex screenVertex
            #pragma fragment reflectSky
            #pragma multi_compile _ UNITY_HDR_ON
            ENDCG
        }
        Pass {
            Name "Decode"
            Cull Off ZTest Always
            CGPROGRAM
            #pragma vertex screenVertex
            #pragma fragment decode
            ENDCG
        }
    }
}
