summary: Inks outlines and creases, from depth and normals
aliases: [edge-depth-normals, edge-detection-depth-normals, depth-edges, outline]
depthTexture: depthNormals
afterOpaque: true
parameters:
  width: {default: 1, range: [1, 32]}
  depthSensitivity: 1
  normalSensitivity: 1
  edgeColor: [0, 0, 0, 1]
  backgroundColor: [1, 1, 1, 1]
  edgesOnly: 0
shader: Edges.shader
pass: DepthNormals
properties:
  _EdgeColor: $edgeColor
  _BackgroundColor: $backgroundColor
  _EdgesOnly: $edgesOnly
  _Width: $width
  _DepthSensitivity: $depthSensitivity
  _NormalSensitivity: $normalSensitivity
