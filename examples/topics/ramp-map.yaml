size: [320, 200]
antiAliasing: 4
ambient: [0.12, 0.12, 0.15]
camera: {position: [0, 0.9, -4.2], lookAt: [0, 0, 0], fieldOfView: 24, background: [0.16, 0.17, 0.2]}
lights: [{rotation: [35, 55, 0]}]
materials:
  example:
    shader: RampMap.shader
    properties:
      _Heights: ../materials/Textures/Noise.png
      _Ramp: {texture: textures/height-ramp.png, wrap: clamp, mipmaps: false}
objects:
  - {mesh: sphere, material: example, position: [-0.65, 0, 0], scale: [1.3, 1.3, 1.3]}
  - {mesh: capsule, material: example, position: [0.75, 0, 0], rotation: [20, 0, -25], scale: [0.7, 0.7, 0.7]}
