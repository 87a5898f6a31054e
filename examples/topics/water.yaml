size: [320, 200]
antiAliasing: 4
camera: {position: [0, 1.8, -5], lookAt: [0, 0.1, 0], fieldOfView: 45, depthTexture: depth}
lights: [{rotation: [40, 40, 0], shadows: soft}]
materials:
  water: {shader: Water.shader}
  sand: {shader: Legacy Shaders/Diffuse, properties: {_Color: [0.85, 0.72, 0.5]}}
  rock: {shader: Legacy Shaders/Diffuse, properties: {_Color: [0.5, 0.45, 0.42]}}
objects:
  - {mesh: plane, material: water, scale: [40, 1, 40]}
  - {mesh: sphere, material: sand, position: [-0.6, -1.3, 0], scale: [7, 3, 6]}
  - {mesh: cube, material: rock, position: [1.6, 0, -0.6], rotation: [25, 30, 15], scale: [0.7, 1, 0.7]}
