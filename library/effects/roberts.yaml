summary: Inks edges in the brightness, by Roberts's 2x2 cross
aliases: [edge-roberts, roberts-edges, edge-detection-roberts, roberts-cross]
parameters:
  sensitivity: 1
  edgeColor: [0, 0, 0, 1]
  backgroundColor: [1, 1, 1, 1]
  edgesOnly: 0
shader: Edges.shader
pass: Roberts
properties:
  _EdgeColor: $edgeColor
  _BackgroundColor: $backgroundColor
  _EdgesOnly: $edgesOnly
  _Sensitivity: $sensitivity
