Shader "Test/Grow" {
    Properties { _Other ("", 2D) = "black" {} }
    CGINCLUDE
    #include "UnityCustomRenderTexture.cginc"
    sampler2D _Other;
    ENDCG
    SubShader {
        Pass {
            CGPROGRAM
            #pragma vertex CustomRenderTextureVertexShader
            #pragma fragment frag
            float4 frag(v2f_customrendertexture i) : COLOR {
                float2 uv = i.globalTexcoord.xy;
                return tex2D(_SelfTexture2D, uv) + tex2D(_Other, uv) + float4(0.2, 0, 0.2 * i.primitiveID, 0);
            }
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex CustomRenderTextureVertexShader
            #pragma fragment frag
            float4 frag(v2f_customrendertexture i) : COLOR { return float4(normalize(i.direction) * 0.5 + 0.5, 1); }
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma vertex CustomRenderTextureVertexShader
            #pragma fragment frag
            float4 frag(v2f_customrendertexture i) : COLOR {
                return tex3D(_SelfTexture3D, i.globalTexcoord) + float4(i.globalTexcoord.z / 2, 0, 0, 0);
            }
            ENDCG
        }
    }
}
