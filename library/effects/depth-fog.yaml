summary: Lays fog over everything, by distance or by height
aliases: [fog, global-fog]
depthTexture: depth
parameters:
  mode: {default: linear, choices: [linear, exponential, exponentialSquared, height]}
  color: [0.5, 0.5, 0.5, 1]
  start: 0
  end: 30
  density: 0.05
shader: DepthFog.shader
properties: {_FogMode: $mode, _FogColor: $color, _FogStart: $start, _FogEnd: $end, _FogDensity: $density}
