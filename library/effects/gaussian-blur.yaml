summary: Blurs by a Gaussian of sigma pixels
aliases: [gaussian, blur]
parameters:
  sigma: {default: 2, range: [0, 64]}
  iterations: {default: 1, range: [1, 32]}
  downsample: {default: 1, range: [1, 32]}
shader: Blur.shader
properties: {_Sigma: $sigma}
images:
  blurred: {format: ARGBHalf, downsample: $downsample}
  rows: {format: ARGBHalf, downsample: $downsample}
blits:
  - {copy: true, to: blurred}
  - repeat: $iterations
    blits:
      - {pass: Bell, from: blurred, to: rows}
      - {pass: Bell, from: rows, to: blurred, properties: {_Direction: [0, 1]}}
  - {copy: true, from: blurred}
