// Fog from the depth texture, so that it covers shaders that know nothing of fog, and the sky.
Shader "Hidden/Penumbra/DepthFog" {
    Properties {
        _MainTex ("Source", 2D) = "white" {}
        _FogColor ("Color", Color) = (0.5, 0.5, 0.5, 1)
        [Enum(Linear, 0, Exponential, 1, ExponentialSquared, 2, Height, 3)] _FogMode ("Mode", Float) = 0
        _FogStart ("Start", Float) = 0
        _FogEnd ("End", Float) = 30
        _FogDensity ("Density", Float) = 0.05
    }

    CGINCLUDE
    #include "Effect.cginc"

    float4 _FogColor;
    float _FogMode, _FogStart, _FogEnd, _FogDensity;

    float WorldHeight(float2 uv, float depth) {
        float4x4 lens = unity_CameraProjection;
        float2 clip = uv * 2 - 1;
        float2 across = (unity_OrthoParams.w ? clip - lens._m03_m13 : (clip + lens._m02_m12) * depth) / lens._m00_m11;
        return mul(unity_CameraToWorld, float4(across, depth, 1)).y;
    }

    float ShareOfSpan(float value) { return saturate((value - _FogStart) / (_FogEnd - _FogStart)); }

    float Thickness(float2 uv) {
        float depth = EyeDepth(uv), optical = _FogDensity * depth;
        if (_FogMode < 1) return ShareOfSpan(depth);
        if (_FogMode < 3) return 1 - exp(-optical * (_FogMode < 2 ? 1 : optical));
        return 1 - ShareOfSpan(WorldHeight(uv, depth));
    }

    float4 Cover(v2f_img i) : SV_Target {
        float4 source = Tap(i.uv, 0);
        return float4(lerp(source.rgb, _FogColor.rgb, Thickness(i.uv) * _FogColor.a), source.a);
    }
    ENDCG

    SubShader {
        Cull Off ZWrite Off ZTest Always
        Pass {
            Name "Cover"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Cover
            ENDCG
        }
    }
}
