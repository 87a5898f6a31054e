# 64 point lights on the deferred path. With --path forward they are all per pixel too.
pixelLightCount: 64
camera: {position: [0, 6, -13], lookAt: [0, 0, -2], far: 100, renderingPath: deferred}
lights:
  - {type: point, position: [-10.5, 2.5, -10.5], range: 7, color: [0.4, 0.4, 0.4]}
  - {type: point, position: [-7.5, 2.5, -10.5], range: 7, color: [0.7, 0.55, 0.5]}
  - {type: point, position: [-4.5, 2.5, -10.5], range: 7, color: [1, 0.7, 0.6]}
  - {type: point, position: [-1.5, 2.5, -10.5], range: 7, color: [0.4, 0.85, 0.7]}
  - {type: point, position: [1.5, 2.5, -10.5], range: 7, color: [0.7, 1, 0.8]}
  - {type: point, position: [4.5, 2.5, -10.5], range: 7, color: [1, 0.4, 0.9]}
  - {type: point, position: [7.5, 2.5, -10.5], range: 7, color: [0.4, 0.55, 1]}
  - {type: point, position: [10.5, 2.5, -10.5], range: 7, color: [0.7, 0.7, 0.4]}
  - {type: point, position: [-10.5, 2.5, -7.5], range: 7, color: [1, 0.85, 0.5]}
  - {type: point, position: [-7.5, 2.5, -7.5], range: 7, color: [0.4, 1, 0.6]}
  - {type: point, position: [-4.5, 2.5, -7.5], range: 7, color: [0.7, 0.4, 0.7]}
  - {type: point, position: [-1.5, 2.5, -7.5], range: 7, color: [1, 0.55, 0.8]}
  - {type: point, position: [1.5, 2.5, -7.5], range: 7, color: [0.4, 0.7, 0.9]}
  - {type: point, position: [4.5, 2.5, -7.5], range: 7, color: [0.7, 0.85, 1]}
  - {type: point, position: [7.5, 2.5, -7.5], range: 7, color: [1, 1, 0.4]}
  - {type: point, position: [10.5, 2.5, -7.5], range: 7, color: [0.4, 0.4, 0.5]}
  - {type: point, position: [-10.5, 2.5, -4.5], range: 7, color: [0.7, 0.55, 0.6]}
  - {type: point, position: [-7.5, 2.5, -4.5], range: 7, color: [1, 0.7, 0.7]}
  - {type: point, position: [-4.5, 2.5, -4.5], range: 7, color: [0.4, 0.85, 0.8]}
  - {type: point, position: [-1.5, 2.5, -4.5], range: 7, color: [0.7, 1, 0.9]}
  - {type: point, position: [1.5, 2.5, -4.5], range: 7, color: [1, 0.4, 1]}
  - {type: point, position: [4.5, 2.5, -4.5], range: 7, color: [0.4, 0.55, 0.4]}
  - {type: point, position: [7.5, 2.5, -4.5], range: 7, color: [0.7, 0.7, 0.5]}
  - {type: point, position: [10.5, 2.5, -4.5], range: 7, color: [1, 0.85, 0.6]}
  - {type: point, position: [-10.5, 2.5, -1.5], range: 7, color: [0.4, 1, 0.7]}
  - {type: point, position: [-7.5, 2.5, -1.5], range: 7, color: [0.7, 0.4, 0.8]}
  - {type: point, position: [-4.5, 2.5, -1.5], range: 7, color: [1, 0.55, 0.9]}
  - {type: point, position: [-1.5, 2.5, -1.5], range: 7, color: [0.4, 0.7, 1]}
  - {type: point, position: [1.5, 2.5, -1.5], range: 7, color: [0.7, 0.85, 0.4]}
  - {type: point, position: [4.5, 2.5, -1.5], range: 7, color: [1, 1, 0.5]}
  - {type: point, position: [7.5, 2.5, -1.5], range: 7, color: [0.4, 0.4, 0.6]}
  - {type: point, position: [10.5, 2.5, -1.5], range: 7, color: [0.7, 0.55, 0.7]}
  - {type: point, position: [-10.5, 2.5, 1.5], range: 7, color: [1, 0.7, 0.8]}
  - {type: point, position: [-7.5, 2.5, 1.5], range: 7, color: [0.4, 0.85, 0.9]}
  - {type: point, position: [-4.5, 2.5, 1.5], range: 7, color: [0.7, 1, 1]}
  - {type: point, position: [-1.5, 2.5, 1.5], range: 7, color: [1, 0.4, 0.4]}
  - {type: point, position: [1.5, 2.5, 1.5], range: 7, color: [0.4, 0.55, 0.5]}
  - {type: point, position: [4.5, 2.5, 1.5], range: 7, color: [0.7, 0.7, 0.6]}
  - {type: point, position: [7.5, 2.5, 1.5], range: 7, color: [1, 0.85, 0.7]}
  - {type: point, position: [10.5, 2.5, 1.5], range: 7, color: [0.4, 1, 0.8]}
  - {type: point, position: [-10.5, 2.5, 4.5], range: 7, color: [0.7, 0.4, 0.9]}
  - {type: point, position: [-7.5, 2.5, 4.5], range: 7, color: [1, 0.55, 1]}
  - {type: point, position: [-4.5, 2.5, 4.5], range: 7, color: [0.4, 0.7, 0.4]}
  - {type: point, position: [-1.5, 2.5, 4.5], range: 7, color: [0.7, 0.85, 0.5]}
  - {type: point, position: [1.5, 2.5, 4.5], range: 7, color: [1, 1, 0.6]}
  - {type: point, position: [4.5, 2.5, 4.5], range: 7, color: [0.4, 0.4, 0.7]}
  - {type: point, position: [7.5, 2.5, 4.5], range: 7, color: [0.7, 0.55, 0.8]}
  - {type: point, position: [10.5, 2.5, 4.5], range: 7, color: [1, 0.7, 0.9]}
  - {type: point, position: [-10.5, 2.5, 7.5], range: 7, color: [0.4, 0.85, 1]}
  - {type: point, position: [-7.5, 2.5, 7.5], range: 7, color: [0.7, 1, 0.4]}
  - {type: point, position: [-4.5, 2.5, 7.5], range: 7, color: [1, 0.4, 0.5]}
  - {type: point, position: [-1.5, 2.5, 7.5], range: 7, color: [0.4, 0.55, 0.6]}
  - {type: point, position: [1.5, 2.5, 7.5], range: 7, color: [0.7, 0.7, 0.7]}
  - {type: point, position: [4.5, 2.5, 7.5], range: 7, color: [1, 0.85, 0.8]}
  - {type: point, position: [7.5, 2.5, 7.5], range: 7, color: [0.4, 1, 0.9]}
  - {type: point, position: [10.5, 2.5, 7.5], range: 7, color: [0.7, 0.4, 1]}
  - {type: point, position: [-10.5, 2.5, 10.5], range: 7, color: [1, 0.55, 0.4]}
  - {type: point, position: [-7.5, 2.5, 10.5], range: 7, color: [0.4, 0.7, 0.5]}
  - {type: point, position: [-4.5, 2.5, 10.5], range: 7, color: [0.7, 0.85, 0.6]}
  - {type: point, position: [-1.5, 2.5, 10.5], range: 7, color: [1, 1, 0.7]}
  - {type: point, position: [1.5, 2.5, 10.5], range: 7, color: [0.4, 0.4, 0.8]}
  - {type: point, position: [4.5, 2.5, 10.5], range: 7, color: [0.7, 0.55, 0.9]}
  - {type: point, position: [7.5, 2.5, 10.5], range: 7, color: [1, 0.7, 1]}
  - {type: point, position: [10.5, 2.5, 10.5], range: 7, color: [0.4, 0.85, 0.4]}
materials:
  floor: ../examples/materials/Pool Tiles.mat
  bricks: ../examples/materials/Bricks.mat
  balls: {shader: Standard, properties: {_Color: [1, 0.8, 0.4], _Metallic: 1, _Glossiness: 0.7}}
objects:
  - {mesh: plane, material: floor, scale: [3, 1, 3]}
  - {mesh: sphere, material: balls, position: [-9, 0.5, -9], repeat: {count: [7, 1, 7], step: [3, 0, 3]}}
  - {mesh: cube, material: bricks, position: [-7.5, 1, -7.5], scale: [1, 2, 1], repeat: {count: [6, 1, 6], step: [3, 0, 3]}}
