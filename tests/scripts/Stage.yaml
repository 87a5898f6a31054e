# The scene of Props.cs. Only its square is on the layer that the camera sees.
time: 0.2
colorSpace: linear
camera: {position: [0, 0, -1], background: [0, 0, 0], cullingMask: [0]}
lights: [{type: spot, range: 3, cullingMask: nothing}]
projectors: [{material: paint, parent: Mover, far: 7}]
materials:
  paint: {shader: paint.shader}
  keyed: {shader: paint.shader, properties: {_Color: {keys: {0: [0, 0, 0], 1: [1, 1, 1]}}}}
objects:
  - name: It
    mesh: quad
    material: paint
    scripts: [{script: Props.cs, fields: {dot: Dot.tga, ball: sphere, keyed: keyed}}]
  - {name: Mover, layer: 9, position: {keys: {0: [0, 9, 0], 1: [10, 9, 0]}}}
  - {name: Figure, layer: 9, model: Arm.fbx, material: paint}
