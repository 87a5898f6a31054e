// Moving waves bend the ground and mirror the sky, and the depth texture gives the shallows and the foam.
Shader "Topics/Water" {
    Properties {
        _Color ("Deep colour", Color) = (0.02, 0.25, 0.4, 1)
        _Clarity ("How far one sees", Float) = 1.2
    }
    SubShader {
        Tags { "Queue" = "Transparent" }
        GrabPass { "_Ground" }
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lit.cginc"

            sampler2D _Ground;
            UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);
            float _Clarity;

            float4 frag(Varyings i) : SV_Target {
                float4 screen = ComputeGrabScreenPos(UnityWorldToClipPos(i.world));
                float2 uv = screen.xy / screen.w, slope = 0;
                for (int k = 1; k <= 5; k++) {
                    float2 heading = float2(cos(k * 2.4), sin(k * 2.4));
                    slope += heading * cos(dot(heading, i.world.xz) * (2 + k * 1.7) + _Time.y * k) * 0.035;
                }
                slope *= saturate(1 - screen.w / 25); // far waves are smaller than a pixel
                float3 normal = normalize(float3(slope.x, 1, slope.y));
                float depth = LinearEyeDepth(SAMPLE_DEPTH_TEXTURE(_CameraDepthTexture, uv)) - screen.w;
                float3 ground = tex2D(_Ground, uv + slope * 0.1 * saturate(depth)).rgb;
                float3 water = lerp(_Color.rgb, ground, exp(-depth / _Clarity));
                float3 sky = UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, reflect(-toEye(i), normal), 0).rgb;
                water = lerp(water, sky, lerp(0.04, 1, pow(1 - saturate(dot(normal, toEye(i))), 4)));
                return float4(lerp(1, water, smoothstep(0.03, 0.12, depth + slope.x * 0.4)), 1);
            }
            ENDCG
        }
    }
}
