#!/usr/bin/env bash
# Is go test for Windows, under Wine, on Direct3D 11 unless MADANG_BACKEND says otherwise:
#
#	scripts/wine-test.sh ./gfx -run Texture
set -euo pipefail

export CGO_ENABLED=0 GOOS=windows GOARCH=amd64 MADANG_BACKEND=${MADANG_BACKEND:-d3d11}
# With no display to inherit, each package's tests get one of their own.
unset DISPLAY

# Wine 8 refuses the call with which os.RemoveAll deletes, in a way that Go does not expect, so every
# test that uses t.TempDir would fail. Go has a switch for the older call; an added file sets it.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
files=()
while read -r name dir; do
	cat >"$work/$name.go" <<END
package ${name}_test

import _ "unsafe"

//go:linkname deleteTheOldWay internal/syscall/windows.TestDeleteatFallback
var deleteTheOldWay bool

func init() { deleteTheOldWay = true }
END
	files+=("\"$dir/wine_overlay_test.go\": \"$work/$name.go\"")
done < <(go list -e -f '{{if or .TestGoFiles .XTestGoFiles}}{{.Name}} {{.Dir}}{{end}}' ./...)
(IFS=, && echo "{\"Replace\": {${files[*]}}}") >"$work/overlay.json"

scripts=$(cd "$(dirname "$0")" && pwd)
# After a program has exited, the Unix process that held it now and then hangs or crashes in its own
# teardown. start.exe is a Windows parent, which passes on the program's real status.
go test -overlay "$work/overlay.json" -ldflags=-checklinkname=0 -exec "'$scripts/wine.sh' start /exec" "$@"
