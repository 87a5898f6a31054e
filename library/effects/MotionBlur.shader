// Smears the picture along a line, and mixes in what the frames before it came to.
Shader "Hidden/Penumbra/MotionBlur" {
    Properties {
        _MainTex ("Source", 2D) = "white" {}
        _Amount ("Amount", Range(0, 1)) = 0.5
        _Velocity ("Velocity", Vector) = (0, 0, 0, 0)
    }

    CGINCLUDE
    #include "Effect.cginc"

    float _Amount;
    float2 _Velocity;
    sampler2D _History;

    float4 Mix(v2f_img i) : SV_Target {
        float steps = min(ceil(max(abs(_Velocity.x), abs(_Velocity.y))), 256);
        float4 sum = 0;
        for (float step = 0; step <= steps; step++) sum += Tap(i.uv, _Velocity * (step / max(steps, 1) - 0.5));
        return lerp(sum / (steps + 1), tex2D(_History, i.uv), _Amount);
    }
    ENDCG

    SubShader {
        Cull Off ZWrite Off ZTest Always
        Pass {
            Name "Mix"
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex vert_img
            #pragma fragment Mix
            ENDCG
        }
    }
}
