# One object for each kind of shader, on a polished floor.
# The reflections are the same objects, mirrored below a floor that is partly transparent.
size: [1920, 960]
colorSpace: gamma
time: 1
ambient: [0.36, 0.27, 0.38]
camera:
  position: [0, 1.75, -7.4]
  rotation: [8.6, 0, 0]
  fieldOfView: 27
  background: [0, 0, 0]
lights:
  - {type: directional, rotation: [40, 38, 0], color: [1, 0.93, 0.82], intensity: 1}
  - {type: directional, rotation: [14, -128, 0], color: [1, 0.45, 0.35], intensity: 0.9}
  - {type: point, position: [2.2, 0.9, -0.4], range: 6, color: [0.2, 0.7, 1], intensity: 1.4}
materials:
  sky: {shader: Sky.shader}
  floor: {shader: Floor.shader}
  shade: {shader: Blob.shader}
  glow: {shader: Blob.shader, properties: {_Color: [0.1, 0.75, 1, 0]}}
  tiles: {shader: Tiles.shader, properties: {_MainTex: {texture: tile.png, filter: trilinear, tiling: [2, 2]}}}
  glaze: {shader: Glaze.shader}
  hologram: {shader: Hologram.shader}
  hologramBelow: {shader: Hologram.shader, renderQueue: 2800}
objects:
  - {mesh: sphere, material: sky, scale: [200, 200, 200]}
  - {mesh: plane, material: floor, scale: [14, 1, 14]}

  - {mesh: cube, material: tiles, position: [-2.25, 0.6, 0], rotation: [0, 24, 0], scale: [1.2, 1.2, 1.2]}
  - {mesh: cube, material: tiles, position: [-2.25, -0.6, 0], rotation: [0, 24, 0], scale: [1.2, -1.2, 1.2]}
  - {mesh: quad, material: shade, position: [-2.15, 0, 0], rotation: [90, 24, 0], scale: [2.9, 2.9, 1]}

  - {mesh: knot.obj, material: glaze, position: [0, 1.02, 0], rotation: [0, 14, 0]}
  - {mesh: knot.obj, material: glaze, position: [0, -1.02, 0], rotation: [0, 14, 0], scale: [1, -1, 1]}
  - {mesh: quad, material: shade, position: [0.1, 0, 0], rotation: [90, 0, 0], scale: [2.8, 1.8, 1]}

  - {mesh: sphere, material: hologram, position: [2.25, 0.8, 0], rotation: [-12, 0, -18], scale: [1.45, 1.45, 1.45]}
  - {mesh: sphere, material: hologramBelow, position: [2.25, -0.8, 0], rotation: [12, 0, 18], scale: [1.45, -1.45, 1.45]}
  - {mesh: quad, material: glow, position: [2.25, 0, 0], rotation: [90, 0, 0], scale: [2.4, 2.4, 1]}
