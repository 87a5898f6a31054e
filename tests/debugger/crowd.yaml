# A little of everything, for the property test. It adds a camera and the settings.
lights:
  - {type: directional, rotation: [50, -30, 0], shadows: soft, shadowResolution: 64}
  - {type: point, position: [1, 1, -1], color: [1, 0.5, 0.2], renderMode: important}
materials:
  floor: {shader: Legacy Shaders/Diffuse, properties: {_MainTex: noise.png}}
  ghost: {shader: Ghost.shader, properties: {_MainTex: noise.png}}
  marker: {shader: Marker.shader, enableInstancing: true, properties: {_Covers: 1, _Color: [0, 1, 0, 0.6]}}
  marked: {shader: Marker.shader, renderQueue: 2400, properties: {_Comp: 3, _Mask: 12, _Color: [1, 0, 1, 1]}}
  lens: {shader: Lens.shader}
  toon: {shader: Toon.shader}
objects:
  - {mesh: plane, material: floor, position: [0, -0.5, 0]}
  - {mesh: sphere, material: ghost, position: [0.3, 0, -0.8], scale: [1.5, 1.5, 1.5]}
  - {mesh: cube, material: marker, position: [-1, 0, 0.5], rotation: [0, 30, 20]}
  - {mesh: cube, material: marker, position: [-0.7, 0.3, 0.6], rotation: [40, 0, 0]}
  - {mesh: quad, material: marked, position: [-1, 0.3, -0.6]}
  - {mesh: quad, material: lens, position: [-0.4, -0.1, -1], rotation: [0, 0, 30]}
  - {mesh: quad, material: lens, position: [0, 0.2, -1.1], rotation: [0, 0, 10], scale: [0.6, 0.6, 1]}
  - {mesh: cube, material: toon, position: [1.2, 0, 0.5], rotation: [0, 20, 0]}
