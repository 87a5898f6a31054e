Shader "Benchmarks/Bumps" {
    SubShader {
        CGPROGRAM
        #pragma surface surf Lambert vertex:bump tessellate:divide nolightmap
        #pragma target 4.6

        struct Input { float3 worldPos; };

        float4 divide() { return 6; }
        void bump(inout appdata_full v) { v.vertex.xyz += v.normal * 0.05 * sin(v.vertex.x * 40) * sin(v.vertex.y * 40); }
        void surf(Input i, inout SurfaceOutput o) { o.Albedo = float3(0.9, 0.7, 0.3); }
        ENDCG
    }
}
