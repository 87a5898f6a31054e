size: [320, 200]
antiAliasing: 4
camera: {position: [4, 3.5, -3], lookAt: [0, 0.2, 0], fieldOfView: 35, background: [0.16, 0.17, 0.2]}
lights: [{rotation: [50, -30, 0], intensity: 0.5}]
materials:
  star: {shader: Billboard.shader, properties: {_MainTex: textures/star.png}}
  floor: {shader: Legacy Shaders/Diffuse, properties: {_Color: [0.3, 0.4, 0.5]}}
objects:
  - {mesh: plane, material: floor, scale: [0.4, 1, 0.4]}
  - {mesh: quad, material: star, position: [-1.3, 0.5, -1.3], scale: [0.8, 0.8, 0.8],
     repeat: {count: [3, 1, 3], step: [1.3, 0, 1.3]}}
