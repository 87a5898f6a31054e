size: [320, 200]
antiAliasing: 4
ambient: [0.12, 0.12, 0.15]
camera: {position: [0, 0.9, -4.2], lookAt: [0, 0, 0], fieldOfView: 24, background: [0.16, 0.17, 0.2]}
lights: [{rotation: [35, 55, 0]}]
materials:
  example:
    shader: Glass.shader
  wall:
    shader: Unlit/Texture
    properties: {_MainTex: {texture: ../materials/Textures/Bricks_Albedo.png, tiling: [3, 2]}}
objects:
  - {mesh: quad, material: wall, position: [0, -0.3, 1.5], scale: [5, 3.4, 1]}
  - {mesh: sphere, material: example, position: [-0.65, 0, 0], scale: [1.3, 1.3, 1.3]}
  - {mesh: capsule, material: example, position: [0.75, 0, 0], rotation: [20, 0, -25], scale: [0.7, 0.7, 0.7]}
