summary: Inks edges in the brightness, by Prewitt's 3x3 operator
aliases: [edge-prewitt, prewitt-edges, edge-detection-prewitt]
parameters:
  sensitivity: 1
  edgeColor: [0, 0, 0, 1]
  backgroundColor: [1, 1, 1, 1]
  edgesOnly: 0
shader: Edges.shader
pass: Prewitt
properties:
  _EdgeColor: $edgeColor
  _BackgroundColor: $backgroundColor
  _EdgesOnly: $edgesOnly
  _Sensitivity: $sensitivity
