# Each edge of the balls is divided by six.
camera: {position: [0, 6, -13], lookAt: [0, 0, -2], far: 100}
lights:
  - {rotation: [45, -40, 0]}
materials:
  floor: ../examples/materials/Pool Tiles.mat
  bricks: ../examples/materials/Bricks.mat
  balls: {shader: Bumps.shader}
objects:
  - {mesh: plane, material: floor, scale: [3, 1, 3]}
  - {mesh: sphere, material: balls, position: [-9, 0.5, -9], repeat: {count: [7, 1, 7], step: [3, 0, 3]}}
  - {mesh: cube, material: bricks, position: [-7.5, 1, -7.5], scale: [1, 2, 1], repeat: {count: [6, 1, 6], step: [3, 0, 3]}}
