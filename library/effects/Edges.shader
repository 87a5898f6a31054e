// Finds edges in the brightness, or in the depth and normals, and inks them.
Shader "Hidden/Penumbra/Edges" {
    Properties {
        _MainTex ("Source", 2D) = "white" {}
        _EdgeColor ("Edge Color", Color) = (0, 0, 0, 1)
        _BackgroundColor ("Background Color", Color) = (1, 1, 1, 1)
        _EdgesOnly ("Edges Only", Range(0, 1)) = 0
        _Sensitivity ("Sensitivity", Float) = 1
        _DepthSensitivity ("Depth Sensitivity", Float) = 1
        _NormalSensitivity ("Normal Sensitivity", Float) = 1
        _Width ("Width", Float) = 1
    }

    CGINCLUDE
    #include "Effect.cginc"

    float4 _EdgeColor, _BackgroundColor;
    float _EdgesOnly, _Sensitivity, _DepthSensitivity, _NormalSensitivity, _Width;
    sampler2D _CameraDepthNormalsTexture;

    float4 Ink(float2 uv, float edge) {
        float4 paper = lerp(Tap(uv, 0), _BackgroundColor, _EdgesOnly);
        return lerp(paper, float4(_EdgeColor.rgb, 1), saturate(edge) * _EdgeColor.a);
    }

    float At(float2 uv, float x, float y) { return Brightness(Tap(uv, float2(x, y)).rgb); }

    // The middle of each side counts `middle` times as much as a corner.
    float4 InkGradient(float2 uv, float middle) {
        float rising = At(uv, 1, 1) - At(uv, -1, -1), falling = At(uv, 1, -1) - At(uv, -1, 1);
        float2 across = float2(At(uv, 1, 0) - At(uv, -1, 0), At(uv, 0, 1) - At(uv, 0, -1));
        return Ink(uv, length(float2(rising + falling, rising - falling) + middle * across) * _Sensitivity);
    }

    float4 Sobel(v2f_img i) : SV_Target { return InkGradient(i.uv, 2); }
    float4 Prewitt(v2f_img i) : SV_Target { return InkGradient(i.uv, 1); }

    float4 Roberts(v2f_img i) : SV_Target {
        float2 diagonals = float2(At(i.uv, 0, 0) - At(i.uv, 1, -1), At(i.uv, 1, 0) - At(i.uv, 0, -1));
        return Ink(i.uv, length(diagonals) * _Sensitivity);
    }

    float4 NormalAndDepth(float2 uv, float2 texels) {
        float4 surface;
        DecodeDepthNormal(tex2Dlod(_CameraDepthNormalsTexture, float4(uv + texels * _MainTex_TexelSize.xy, 0, 0)), surface.w, surface.xyz);
        return surface;
    }

    // A surface that is seen at a slant changes its depth quickly, and is allowed to.
    bool Differ(float4 a, float4 b) {
        float allowed = 0.05 * min(a.w, b.w) / max(max(a.z, b.z), 0.1);
        return abs(a.w - b.w) * _DepthSensitivity > allowed || distance(a.xyz, b.xyz) * _NormalSensitivity > 0.5;
    }

    float4 DepthNormals(v2f_img i) : SV_Target {
        float low = -floor(_Width / 2), high = low + floor(_Width);
        return Ink(i.uv, Differ(NormalAndDepth(i.uv, low), NormalAndDepth(i.uv, high)) ||
                         Differ(NormalAndDepth(i.uv, float2(low, high)), NormalAndDepth(i.uv, float2(high, low))));
    }
    ENDCG

    SubShader {
        Cull Off ZWrite Off ZTest Always
        Pass {
            Name "Sobel"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Sobel
            ENDCG
        }
        Pass {
            Name "Prewitt"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Prewitt
            ENDCG
        }
        Pass {
            Name "Roberts"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Roberts
            ENDCG
        }
        Pass {
            Name "DepthNormals"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment DepthNormals
            ENDCG
        }
    }
}
