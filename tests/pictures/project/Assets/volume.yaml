camera: {position: [0, 0, -1], orthographicSize: 0.5, background: [0, 0, 0]}
materials: {m: {shader: Slices.shader, properties: {_Volume: Volume.asset}}}
objects: [{mesh: quad, material: m}]
