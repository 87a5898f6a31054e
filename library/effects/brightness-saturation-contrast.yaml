summary: Scales brightness, saturation and contrast
aliases: [brightness, saturation, contrast, brightness-saturation-and-contrast, color-adjustment]
parameters:
  brightness: 1
  saturation: 1
  contrast: 1
shader: ColorAdjustment.shader
properties: {_Brightness: $brightness, _Saturation: $saturation, _Contrast: $contrast}
