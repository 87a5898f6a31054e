# 40,000 objects.
camera: {position: [0, 60, -60], rotation: [45, 0, 0]}
lights: [{rotation: [50, -30, 0]}]
materials: {plain: {shader: Legacy Shaders/Diffuse}}
objects:
  - {mesh: cube, material: plain, position: [-50, 0, -40], scale: [0.3, 1, 0.3], repeat: {count: [200, 1, 200], step: [0.5, 0, 0.5]}}
