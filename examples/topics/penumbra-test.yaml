# These scenes depend on how a driver filters textures. The CPU device is held to the defaults in them too.
files:
  # A clip and a ramp magnify the last bit of a filtered texel.
  dissolve.yaml: {vulkan: {tolerance: 16, maxDiffering: 1}}
  ramp-map.yaml: {vulkan: {tolerance: 16, maxDiffering: 1}}
  # Drivers differ a little in the mipmap that they choose.
  hatching.yaml: {vulkan: {tolerance: 16, maxDiffering: 1}}
  mask-map.yaml: {vulkan: {tolerance: 16, maxDiffering: 1}}
  # Its bricks are filtered anisotropically, and older lavapipes cannot do that.
  normal-map.yaml: {vulkan: {tolerance: 32, maxDiffering: 1.5}}
