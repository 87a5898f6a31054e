summary: Leaves trails of earlier frames, and smears along a velocity in pixels
parameters:
  amount: {default: 0.5, range: [0, 1]}
  velocity: [0, 0]
shader: MotionBlur.shader
properties: {_Amount: $amount, _Velocity: $velocity}
images:
  history: {format: ARGBHalf, keep: true}
  mixed: {format: ARGBHalf}
blits:
  - {to: mixed, inputs: {_History: history}}
  - {copy: true, from: mixed, to: history}
  - {copy: true, from: mixed}
