# The keys that the picture tests have little of.
size: [8, 8]
time: 0.5
fog: {mode: linear, start: 1, end: 9}
lightProbes:
  - {position: [0, 0, 0], color: [1, 0, 0]}
  - {position: [1, 0, 1], color: [0, 1, 0]}
materials:
  plain: &plain
    shader: Unlit/Color
    properties:
      _Color: {keys: {0: "#ff0000", 1: "#0000ff"}, interpolation: smooth, loop: pingPong}
  copy: *plain
objects:
  - {model: ../../../models/Arm.fbx, material: plain, clip: Wave, bones: {Elbow: {scale: [1, 2, 1]}}, blendShapes: {Lean: 70}}
  - {sprite: {texture: Tile.png, pixelsPerUnit: 4, rect: [0, 0, 2, 1], pivot: [0, 1]}}
  - lods:
      - {screenHeight: 0.3, mesh: quad, material: plain}
      - {screenHeight: 0.02, mesh: cube, material: copy}
  - mesh: {vertices: [[0, 0, 0], [0, 1, 0], [1, 0, 0]], indices: [0, 1, 2], uv: [[0, 0], [0, 1], [1, 0]]}
    material: plain
    static: true
    rotation: {keys: {0: [0, 0, 0], 2: [0, 360, 0]}, loop: true}
    repeat: {count: [2, 1, 2], step: [2, 0, 2]}
    children:
      - {name: child, mesh: {vertexCount: 4, topology: lines}, material: copy, layer: 3}
