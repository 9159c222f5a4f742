#!/usr/bin/env bash
# Installs vkd3d-compiler, which turns HLSL into Direct3D bytecode on Linux, in the user's cache.
#
# Compute shaders need a newer version than stable distributions have. It comes from Debian forky
# and is unpacked beside its own C library, so the system's packages stay as they are.
set -euo pipefail

cache=${XDG_CACHE_HOME:-$HOME/.cache}/madang
wrapper=$cache/bin/vkd3d-compiler
keyring=/usr/share/keyrings/debian-archive-keyring.gpg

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
if [[ ! -f $keyring ]]; then
	echo "$0: $keyring is missing; install the package debian-archive-keyring" >&2
	exit 1
fi

echo "Unpacking vkd3d-compiler from Debian forky into $cache"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# shellcheck disable=SC2016 # the $(...) is apt's
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
echo "deb [signed-by=$keyring] ${mirror:-https://deb.debian.org/debian} forky main" >forky.list
mkdir -p lists/partial
apt=(apt-get -qq -o "Dir::Etc::sourcelist=$work/forky.list" -o Dir::Etc::sourceparts=-
	-o "Dir::State::lists=$work/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$work")
"${apt[@]}" update
"${apt[@]}" download vkd3d-compiler libvkd3d-shader1 libc6 libtinfo6
for package in *.deb; do
	dpkg -x "$package" root
done
rm -rf "$cache/vkd3d"
mv root "$cache/vkd3d"

cat >wrapper <<'END'
#!/bin/sh
root=$(dirname "$(readlink -f "$0")")/../vkd3d
for loader in "$root"/usr/lib/*-linux-gnu/ld-linux-*; do
	exec "$loader" --library-path "${loader%/*}" "$root/usr/bin/vkd3d-compiler" "$@"
done
END
install -m 755 wrapper "$wrapper"
"$wrapper" --version
