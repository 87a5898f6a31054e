summary: Bends high dynamic range into a screen's
aliases: [tone-map, tone-mapper]
hdr: true
parameters:
  curve: {default: aces, choices: [aces, reinhard, exponential]}
  exposure: 1
shader: ToneMapping.shader
properties: {_Curve: $curve, _Exposure: $exposure}
