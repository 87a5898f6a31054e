summary: Blurs what is nearer or further than the focus
aliases: [dof]
depthTexture: depth
parameters:
  focusDistance: 10
  focusRange: 5
  radius: {default: 6, range: [0, 64]}
shader: DepthOfField.shader
properties: {_FocusDistance: $focusDistance, _FocusRange: $focusRange, _Radius: $radius}
images:
  discs: {format: RHalf, filter: point}
blits:
  - {pass: Measure, to: discs}
  - {pass: Gather, inputs: {_Discs: discs}}
