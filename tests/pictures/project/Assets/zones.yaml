camera: {position: [0, 0, -1], orthographicSize: 0.5, background: [0, 0, 0]}
objects: [{mesh: quad, material: Zones.mat}]
