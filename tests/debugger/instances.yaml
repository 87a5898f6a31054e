# Two instances, one in each half of the picture, turned 60 degrees either way.
camera: {position: [0, 0, -5], orthographicSize: 0.5, background: [0, 0, 1]}
materials: {marker: {shader: Marker.shader, enableInstancing: true}}
objects:
  - {mesh: quad, material: marker, position: [-0.25, 0, 0], rotation: [0, 60, 0]}
  - {mesh: quad, material: marker, position: [0.25, 0, 0], rotation: [0, -60, 0]}
