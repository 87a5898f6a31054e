summary: Lets what is brighter than a threshold glow
aliases: [glow]
parameters:
  threshold: 0.8
  intensity: 1
  sigma: {default: 3, range: [0, 64]}
  iterations: {default: 2, range: [1, 32]}
  downsample: {default: 2, range: [1, 32]}
shader: Bloom.shader
properties: {_Threshold: $threshold, _Intensity: $intensity, _Sigma: $sigma}
images:
  glow: {format: ARGBHalf, downsample: $downsample}
  rows: {format: ARGBHalf, downsample: $downsample}
blits:
  - {pass: Extract, to: glow}
  - repeat: $iterations
    blits:
      - {pass: Spread, from: glow, to: rows}
      - {pass: Spread, from: rows, to: glow, properties: {_Direction: [0, 1]}}
  - {pass: Add, inputs: {_Glow: glow}}
