#!/usr/bin/env bash
# Is go test for Windows, under Wine, on Direct3D 11 unless MADANG_BACKEND says otherwise:
#
#	scripts/wine-test.sh ./gfx -run Texture
set -euo pipefail

export CGO_ENABLED=0 GOOS=windows GOARCH=amd64 MADANG_BACKEND=${MADANG_BACKEND:-d3d11}
# With no display to inherit, each package's tests get one of their own.
unset DISPLAY

scripts=$(cd "$(dirname "$0")" && pwd)
# After a program has exited, the Unix process that held it now and then hangs or crashes in its own
# teardown. start.exe is a Windows parent, which passes on the program's real status.
go test -exec "'$scripts/wine.sh' start /exec" "$@"
