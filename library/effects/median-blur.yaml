summary: Takes the median of a square of pixels, which removes specks and keeps edges
aliases: [median, median-filter]
parameters:
  radius: {default: 1, range: [1, 3]}
shader: Median.shader
properties: {_Reach: $radius}
