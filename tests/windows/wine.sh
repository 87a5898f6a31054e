#!/bin/sh
# Runs a Windows program under Wine, in a Windows of the build's own.
WINEPREFIX=$(realpath "$(dirname "$0")/../..")/build-windows/wine
# Wine takes the encoding of file names from the locale. The overrides stop it from offering to download .NET and Gecko.
export WINEPREFIX LC_ALL=C.UTF-8 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
exec wine "$@"
