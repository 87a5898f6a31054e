# Both run the `penumbra` that is on the PATH. docs/install.md shows their use.
- id: penumbra-check
  name: penumbra check
  description: Compiles the shaders that changed.
  entry: penumbra check
  language: system
  files: (?i)\.(shader|compute)$
  require_serial: true
- id: penumbra-check-all
  name: penumbra check, all shaders
  description: Compiles every shader when any shader or include file changed.
  entry: penumbra check
  args: [.]
  language: system
  files: (?i)\.(shader|compute|cginc|hlsl|glslinc)$
  pass_filenames: false
