// What the lighting examples share: a vertex program, and the vectors that a lighting model is written in.
#include "Lighting.cginc"
#include "UnityCG.cginc"

float4 _Color;

struct Varyings {
    float4 pos : SV_POSITION;
    float2 uv : TEXCOORD0;
    float3 world : TEXCOORD1;
    float3 normal : TEXCOORD2;
    float4 tangent : TEXCOORD3;
};

Varyings vert(appdata_tan v) {
    Varyings o;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.uv = v.texcoord.xy;
    o.world = mul(unity_ObjectToWorld, v.vertex).xyz;
    o.normal = UnityObjectToWorldNormal(v.normal);
    o.tangent = float4(UnityObjectToWorldDir(v.tangent.xyz), v.tangent.w * unity_WorldTransformParams.w);
    return o;
}

// All have length 1, and are in world space.
float3 normalOf(Varyings i) { return normalize(i.normal); }
float3 toLight(Varyings i) { return normalize(UnityWorldSpaceLightDir(i.world)); }
float3 toEye(Varyings i) { return normalize(UnityWorldSpaceViewDir(i.world)); }

// `bump` is a normal map's value: along the tangent, the bitangent and the normal.
float3 bumpedNormal(Varyings i, float3 bump) {
    float3 bitangent = cross(i.normal, i.tangent.xyz) * i.tangent.w;
    return normalize(bump.x * i.tangent.xyz + bump.y * bitangent + bump.z * i.normal);
}

float3 diffuse(float3 albedo, float amount) {
    return albedo * (UNITY_LIGHTMODEL_AMBIENT.rgb + _LightColor0.rgb * amount);
}
