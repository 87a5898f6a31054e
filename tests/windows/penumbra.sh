#!/bin/sh
# Stands for `penumbra` in a test that is a Linux program, and runs the Windows build.
here=$(dirname "$0")
# What it has exported is drawn by the Linux build.
[ "$1" != render ] || exec "$LINUX_PENUMBRA" "$@"
exec "$here/wine.sh" "$here/../../build-windows/penumbra.exe" "$@"
