size: [320, 200]
antiAliasing: 4
camera: {position: [0, 0, -5], orthographicSize: 1.3, background: [0.2, 0.3, 0.45]}
materials:
  stripe: {shader: Unlit/Color, properties: {_Color: [0.7, 0.7, 0.6]}}
  normal:
    shader: BlendModes.shader
    properties: {_MainTex: textures/spot.png, _Op: 0, _Source: 1, _Target: 10, _Neutral: 0}
  additive:
    shader: BlendModes.shader
    properties: {_MainTex: textures/spot.png, _Op: 0, _Source: 1, _Target: 1, _Neutral: 0}
  softAdditive:
    shader: BlendModes.shader
    properties: {_MainTex: textures/spot.png, _Op: 0, _Source: 4, _Target: 1, _Neutral: 0}
  multiply:
    shader: BlendModes.shader
    properties: {_MainTex: textures/spot.png, _Op: 0, _Source: 2, _Target: 0, _Neutral: 1}
  doubleMultiply:
    shader: BlendModes.shader
    properties: {_MainTex: textures/spot.png, _Op: 0, _Source: 2, _Target: 3, _Neutral: 0.5}
  darken:
    shader: BlendModes.shader
    properties: {_MainTex: textures/spot.png, _Op: 3, _Source: 1, _Target: 1, _Neutral: 1}
  lighten:
    shader: BlendModes.shader
    properties: {_MainTex: textures/spot.png, _Op: 4, _Source: 1, _Target: 1, _Neutral: 0}
  subtract:
    shader: BlendModes.shader
    properties: {_MainTex: textures/spot.png, _Op: 2, _Source: 1, _Target: 1, _Neutral: 0}
objects:
  - {mesh: quad, material: stripe, position: [0, 0, 1], scale: [5, 1.1, 1]}
  - {mesh: quad, material: normal, position: [-1.5, 0.55, 0]}
  - {mesh: quad, material: additive, position: [-0.5, 0.55, 0]}
  - {mesh: quad, material: softAdditive, position: [0.5, 0.55, 0]}
  - {mesh: quad, material: multiply, position: [1.5, 0.55, 0]}
  - {mesh: quad, material: doubleMultiply, position: [-1.5, -0.55, 0]}
  - {mesh: quad, material: darken, position: [-0.5, -0.55, 0]}
  - {mesh: quad, material: lighten, position: [0.5, -0.55, 0]}
  - {mesh: quad, material: subtract, position: [1.5, -0.55, 0]}
