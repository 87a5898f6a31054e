summary: Takes the mean of a square of pixels
aliases: [mean, box-blur, average-blur]
parameters:
  radius: {default: 1, range: [0, 128]}
shader: Blur.shader
properties: {_Radius: $radius}
images:
  rows: {format: ARGBHalf}
blits:
  - {pass: Mean, to: rows}
  - {pass: Mean, from: rows, properties: {_Direction: [0, 1]}}
