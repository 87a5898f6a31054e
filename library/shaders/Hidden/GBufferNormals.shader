// On the deferred path, _CameraDepthNormalsTexture starts from the G-buffer, and so shows normal maps.
Shader "Hidden/Penumbra/GBufferNormals" {
    SubShader {
        Pass {
            Cull Off ZTest Always
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex screenVertex
            #pragma fragment combine
            #include "Screen.cginc"

            Texture2D _CameraGBufferTexture2;

            float4 combine(ScreenPoint at, out float depth : SV_Depth) : SV_Target {
                depth = _CameraDepthTexture.Load(texelOf(at));
                if (depth == 0)
                    discard;
                float3 normal = _CameraGBufferTexture2.Load(texelOf(at)).xyz * 2 - 1;
                return EncodeDepthNormal(Linear01Depth(depth), mul((float3x3)UNITY_MATRIX_V, normal));
            }
            ENDCG
        }
    }
}
