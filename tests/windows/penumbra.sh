#!/bin/sh
# Stands for `penumbra` in a test that is a Linux program, and runs the Windows build.
here=$(dirname "$0")
exec "$here/wine.sh" "$here/../../build-windows/penumbra.exe" "$@"
