# Each quad fills the picture, so a pixel's uv is ((x + 0.5) / 16, 1 - (y + 0.5) / 16).
size: [16, 16]
camera: {position: [0, 0, -5], orthographicSize: 0.5, background: [0, 0, 1]}
materials:
  first: {shader: Marker.shader, renderQueue: 2000}
  faint: {shader: Marker.shader, renderQueue: 2001, properties: {_Covers: 1, _Color: [1, 1, 1, 0.25]}}
  unequal: {shader: Marker.shader, renderQueue: 2002, properties: {_Comp: 6}}
  masked: {shader: Marker.shader, renderQueue: 2003, properties: {_Mask: 0}}
  hidden: {shader: Marker.shader, renderQueue: 2004}
  turned: {shader: Marker.shader, renderQueue: 2005}
  ghost: {shader: Ghost.shader}
objects:
  - {name: First, mesh: quad, material: first, position: [0, 0, 2]}
  - {mesh: quad, material: faint, position: [0, 0, 1]}
  - {mesh: quad, material: unequal, position: [0, 0, 1]}
  - {mesh: quad, material: masked, position: [0, 0, 1]}
  - {mesh: quad, material: hidden, position: [0, 0, 3]}
  - {mesh: quad, material: turned, rotation: [0, 180, 0]}
  - {name: Ghost, mesh: quad, material: ghost}
