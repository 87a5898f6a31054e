// What the built-in image effects share.
#include "UnityCG.cginc"

sampler2D _MainTex;
float4 _MainTex_TexelSize;

// The source, some texels away.
float4 Tap(float2 uv, float2 texels) { return tex2Dlod(_MainTex, float4(uv + texels * _MainTex_TexelSize.xy, 0, 0)); }

// By the weights of Rec. 709, in either colour space.
float Brightness(float3 color) { return dot(color, float3(0.2126, 0.7152, 0.0722)); }

UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);

// How far ahead of the camera the nearest opaque surface lies.
float EyeDepth(float2 uv) {
    float stored = SAMPLE_DEPTH_TEXTURE_LOD(_CameraDepthTexture, float4(uv, 0, 0));
#if UNITY_REVERSED_Z
    float share = 1 - stored;
#else
    float share = stored;
#endif
    return unity_OrthoParams.w ? lerp(_ProjectionParams.y, _ProjectionParams.z, share) : LinearEyeDepth(stored);
}

// Out to three standard deviations on either side.
float4 Gaussian(float2 uv, float2 direction, float sigma) {
    sigma = clamp(sigma, 0.01, 64);
    float4 sum = Tap(uv, 0);
    float total = 1;
    for (float step = 1; step <= ceil(3 * sigma); step++) {
        float weight = exp(-step * step / (2 * sigma * sigma));
        sum += (Tap(uv, direction * step) + Tap(uv, direction * -step)) * weight;
        total += 2 * weight;
    }
    return sum / total;
}
