#!/usr/bin/env bash
# Installs the missing system packages of the named groups:
#
#	run      what any program built on the engine needs
#	test     what the tests need on top of that
#	wine     what it takes to run the Windows build; Wine itself goes into the user's cache
#	dist     what packs the archives
#	shaders  what compiles HLSL to SPIR-V
set -euo pipefail

packages=()
for group in "$@"; do
	case $group in
	run) packages+=(libvulkan1 mesa-vulkan-drivers libsdl2-2.0-0) ;;
	test) packages+=(xvfb xauth xdotool x11-apps x11-utils x11-xkb-utils vulkan-validationlayers libvulkan-dev libsdl2-dev
		glslang-tools spirv-tools assimp-utils draco gltfpack libmeshoptimizer-dev mingw-w64-common gcc libc6-dev git fonts-nanum fonts-dejavu-core fonts-urw-base35) ;;
	wine) packages+=(xvfb xdotool patchelf debian-archive-keyring libunwind8 libfreetype6 libfontconfig1 libxcursor1 libxfixes3 libxi6 libxrandr2
		libgl1 libgl1-mesa-dri libvulkan1 mesa-vulkan-drivers libsdl2-2.0-0) ;;
	dist) packages+=(zip) ;;
	shaders) packages+=(glslang-tools) ;;
	*)
		echo "usage: $0 run|test|wine|dist|shaders..." >&2
		exit 2
		;;
	esac
done

if ! command -v apt-get >/dev/null; then
	echo "This system has no apt-get. If what follows fails, install its equivalents of these Debian packages:"
	echo "  ${packages[*]}"
	[[ " $* " != *" wine "* ]] || echo "  and Wine 10 or later"
	[[ $(uname) != Darwin ]] || echo "To run games on macOS: brew install sdl2 molten-vk vulkan-loader"
	exit
fi

missing=()
for package in $(printf '%s\n' "${packages[@]}" | sort -u); do
	[[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
done
if ((${#missing[@]} > 0)); then
	echo "Installing ${missing[*]}"
	root=(env DEBIAN_FRONTEND=noninteractive)
	((EUID == 0)) || root=(sudo "${root[@]}")
	# One broken third-party source fails an update that has still fetched what is needed.
	"${root[@]}" apt-get update -qq || true
	"${root[@]}" apt-get install -qq -y --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
fi

if [[ " $* " == *" wine "* ]]; then
	"$(dirname "$0")/wine-install.sh"
fi
