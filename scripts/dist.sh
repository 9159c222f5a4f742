#!/usr/bin/env bash
# Builds an archive of the madang command and the manual for each OS/ARCH that is named, in dist/.
set -euo pipefail
cd "$(dirname "$0")/.."

rm -rf dist
for platform in "$@"; do
	os=${platform%/*} arch=${platform#*/}
	name=madang-$os-$arch
	mkdir -p "dist/$name"
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags='-s -w' -o "dist/$name/" ./cmd/madang
	cp -R README.md LICENSE docs "dist/$name"
	if [[ $os == windows ]]; then
		(cd dist && zip -qr "$name.zip" "$name")
	else
		tar -C dist -czf "dist/$name.tar.gz" "$name"
	fi
	rm -r "dist/$name"
	echo "dist/$name".*
done
