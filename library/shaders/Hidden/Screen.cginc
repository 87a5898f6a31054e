// For the pipeline's passes over the screen: which pixel this is, and where its surface lies in the world.
#include "UnityCG.cginc"

Texture2D<float> _CameraDepthTexture;

struct ScreenPoint {
    float4 pixel : SV_POSITION;
    float3 clip : TEXCOORD0; // x, y upwards, and w
};

ScreenPoint fromClip(float4 position) {
    ScreenPoint result = {position, position.xyw * float3(1, _ProjectionParams.x, 1)};
    return result;
}

// The object's matrix picks a part of the screen.
ScreenPoint screenVertex(float4 position : POSITION) {
    float2 corner = mul(unity_ObjectToWorld, position).xy;
    return fromClip(float4((corner * 2 - 1) * float2(1, _ProjectionParams.x), 0.5, 1));
}

ScreenPoint volumeVertex(float4 position : POSITION) { return fromClip(UnityObjectToClipPos(position)); }

int3 texelOf(ScreenPoint at) { return int3(at.pixel.xy, 0); }

// The distance along the camera's axis is in w.
float4 worldPosition(ScreenPoint at, float depth) {
    bool isFlat = unity_OrthoParams.w > 0;
    float ahead = isFlat ? lerp(_ProjectionParams.z, _ProjectionParams.y, depth) : LinearEyeDepth(depth);
    float2 aside = mul(unity_CameraInvProjection, float4(at.clip.xy / at.clip.z, 0, 1)).xy * (isFlat ? 1 : ahead);
    return float4(mul(unity_CameraToWorld, float4(aside, ahead, 1)).xyz, ahead);
}
