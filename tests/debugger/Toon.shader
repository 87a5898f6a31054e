Shader "Test/Toon" {
    SubShader {
        CGPROGRAM
        #pragma surface surf Toon vertex:swell tessellate:factor
        struct Input { float3 worldPos; };
        float4 factor() { return 2; }
        void swell(inout appdata_full v) { v.vertex.xyz *= 1.25; }
        void surf(Input i, inout SurfaceOutput o) { o.Albedo = float3(0.5, 0.25, frac(i.worldPos.y)); }
        half4 LightingToon(SurfaceOutput s, half3 lightDir, half atten) {
            half band = step(0, dot(s.Normal, lightDir));
            return half4(s.Albedo * _LightColor0.rgb * band * atten, 1);
        }
        ENDCG
    }
}
