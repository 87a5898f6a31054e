summary: Inks edges in the brightness, by Sobel's 3x3 operator
aliases: [edge-sobel, sobel-edges, edge-detection-sobel, edges, edge-detection]
parameters:
  sensitivity: 1
  edgeColor: [0, 0, 0, 1]
  backgroundColor: [1, 1, 1, 1]
  edgesOnly: 0
shader: Edges.shader
pass: Sobel
properties:
  _EdgeColor: $edgeColor
  _BackgroundColor: $backgroundColor
  _EdgesOnly: $edgesOnly
  _Sensitivity: $sensitivity
