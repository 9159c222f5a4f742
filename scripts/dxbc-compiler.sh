#!/usr/bin/env bash
# Installs vkd3d-compiler, which turns HLSL into Direct3D bytecode on Linux, in the user's cache.
#
# Compute shaders need a newer version than stable distributions have. It comes from Debian forky
# and is unpacked beside its own C library, so the system's packages stay as they are.
set -euo pipefail

cache=${XDG_CACHE_HOME:-$HOME/.cache}/madang
wrapper=$cache/bin/vkd3d-compiler

if [[ $(vkd3d-compiler --version 2>/dev/null) =~ version\ ([2-9]|[1-9][0-9]) ]]; then
	exit
fi
if ! command -v apt-get >/dev/null; then
	echo "$0: this needs apt-get; elsewhere, install vkd3d-compiler 2.1 or later on the PATH" >&2
	exit 1
fi

mkdir -p "$cache/bin"
exec 9>"$cache/vkd3d.lock"
flock 9
if [[ -x $wrapper ]]; then
	echo "$wrapper is installed"
	exit
fi
"$(dirname "$0")/debian-unpack.sh" forky "$cache/vkd3d" vkd3d-compiler libvkd3d-shader1 libc6 libtinfo6

cat >"$wrapper" <<'END'
#!/bin/sh
root=$(dirname "$(readlink -f "$0")")/../vkd3d
for loader in "$root"/usr/lib/*-linux-gnu/ld-linux-*; do
	exec "$loader" --library-path "${loader%/*}" "$root/usr/bin/vkd3d-compiler" "$@"
done
END
chmod +x "$wrapper"
"$wrapper" --version
