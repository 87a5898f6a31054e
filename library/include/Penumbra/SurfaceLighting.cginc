// The fragment programs of a surface shader's ForwardBase, ForwardAdd and Deferred passes.

#if defined(UNITY_PASS_DEFERRED) || (defined(UNITY_PASS_FORWARDBASE) && defined(PENUMBRA_TAKES_GI))
    // Adds to `gi`, which holds the pass's light, all that the lighting model's _GI function finds.
    void PenumbraIlluminate(PenumbraVaryings IN, inout PenumbraOutput o, float3 worldViewDir, half atten,
                            inout UnityGI gi) {
        UnityGIInput giInput = PenumbraSurroundings(gi.light, atten, IN.worldPos, worldViewDir);
    #if UNITY_SHOULD_SAMPLE_SH && !defined(LIGHTMAP_ON)
        giInput.ambient = IN.sh;
    #endif
    #if defined(DYNAMICLIGHTMAP_ON) || defined(LIGHTMAP_ON)
        giInput.lightmapUV = IN.lmap;
    #endif
        PenumbraGather(o, giInput, gi);
    #if defined(PENUMBRA_NO_AMBIENT) && UNITY_SHOULD_SAMPLE_SH && !defined(LIGHTMAP_ON)
        gi.indirect.diffuse = 0;
    #endif
    }
#endif

#ifdef UNITY_PASS_DEFERRED

    PenumbraGBuffer PenumbraFragmentProgram(PenumbraVaryings IN, bool isFront : SV_IsFrontFace) {
        PenumbraInput surfIN;
        PenumbraOutput o;
        float3 worldViewDir;
        PenumbraEvaluate(IN, isFront, surfIN, o, worldViewDir);

        UnityGI gi = (UnityGI)0;
        gi.light.dir.y = 1;
        PenumbraIlluminate(IN, o, worldViewDir, 1, gi);
        PenumbraGBuffer c = (PenumbraGBuffer)0;
        PenumbraLight(o, worldViewDir, gi, c);
        PenumbraFinish(surfIN, o, c);
    #ifdef PENUMBRA_SHADOW_MASK_TARGET
        c.shadowMask = UnityGetRawBakedOcclusions(IN.lmap.xy, IN.worldPos);
    #endif
    #ifndef UNITY_HDR_ON
        c.emission.rgb = exp2(-c.emission.rgb); // eight bits hold light as its negative exponent
    #endif
        return c;
    }

#else

    #ifdef PENUMBRA_TAKES_GI
        half4 PenumbraShade(PenumbraVaryings IN, inout PenumbraOutput o, float3 worldViewDir, half atten) {
            UnityGI gi = (UnityGI)0;
            gi.light.dir = PenumbraLightDirection(IN.worldPos);
            gi.light.color = _LightColor0.rgb;
        #ifdef UNITY_PASS_FORWARDBASE
            PenumbraIlluminate(IN, o, worldViewDir, atten, gi);
        #else
            gi.light.color *= atten;
        #endif
            return PenumbraLight(o, worldViewDir, gi);
        }
    #else
        // A lightmap takes the place of the older kind of lighting function, and a live shadow darkens it.
        half3 PenumbraLightmapInShadow(PenumbraOutput o, float2 lmap, float3 worldViewDir, half atten) {
            half4 lmtex = UNITY_SAMPLE_TEX2D(unity_Lightmap, lmap);
        #ifdef PENUMBRA_OWN_LIGHTMAP
            half3 lm = PENUMBRA_OWN_LIGHTMAP(o, lmtex, worldViewDir).rgb;
        #else
            half3 lm = DecodeLightmap(lmtex);
        #endif
        #if defined(DIRLIGHTMAP_COMBINED) && defined(PENUMBRA_WRITES_NORMAL)
            lm = DecodeDirectionalLightmap(lm, UNITY_SAMPLE_TEX2D_SAMPLER(unity_LightmapInd, unity_Lightmap, lmap),
                                           o.Normal.xyz);
        #endif
        #ifdef SHADOWS_SCREEN
            lm = max(min(lm, 2 * atten * lmtex.rgb), lm * atten);
        #endif
            return lm;
        }

        half4 PenumbraShade(PenumbraVaryings IN, inout PenumbraOutput o, float3 worldViewDir, half atten) {
        #ifdef UNITY_PASS_FORWARDADD
            return PenumbraLight(o, worldViewDir, PenumbraLightDirection(IN.worldPos), atten);
        #else
            #ifdef LIGHTMAP_ON
                half3 baked = PenumbraLightmapInShadow(o, IN.lmap.xy, worldViewDir, atten);
                half4 c = half4((half3)o.Albedo * baked, (half)o.Alpha);
            #else
                half4 c = half4((half3)o.Albedo * IN.sh, 0);
                c += PenumbraLight(o, worldViewDir, PenumbraLightDirection(IN.worldPos), atten);
            #endif
            #ifdef DYNAMICLIGHTMAP_ON
                c.rgb +=
                    (half3)o.Albedo * DecodeRealtimeLightmap(UNITY_SAMPLE_TEX2D(unity_DynamicLightmap, IN.lmap.zw));
            #endif
            return c;
        #endif
        }
    #endif

    half4 PenumbraFragmentProgram(PenumbraVaryings IN, bool isFront : SV_IsFrontFace) : SV_Target {
        PenumbraInput surfIN;
        PenumbraOutput o;
        float3 worldViewDir, worldPos = IN.worldPos;
        PenumbraEvaluate(IN, isFront, surfIN, o, worldViewDir);

        UNITY_LIGHT_ATTENUATION(atten, IN, worldPos)
        half4 c = PenumbraShade(IN, o, worldViewDir, atten);
    #ifdef UNITY_PASS_FORWARDBASE
        c.rgb += (half3)o.Emission;
    #elif defined(PENUMBRA_OPAQUE)
        c.a = 0;
    #endif
        PenumbraFinish(surfIN, o, c);
    #ifdef PENUMBRA_FOG
        UNITY_APPLY_FOG(IN.fogCoord, c);
    #endif
    #ifdef PENUMBRA_OPAQUE
        UNITY_OPAQUE_ALPHA(c.a);
    #endif
        return c;
    }

#endif
