#!/usr/bin/env bash
# Runs a Windows program under Wine, in a prefix of the engine's own:
#
#	scripts/wine.sh game.exe ARGS...
#
# With no arguments it only creates the prefix, and with --version it only names the Wine that it uses.
# A first argument of --own-display says that nothing else uses the display, and stops Wine afterwards.
# With MADANG_DXVK=1, Direct3D 11 is DXVK's and not Wine's own. For tests there is wine-test.sh.
set -euo pipefail

cache=${XDG_CACHE_HOME:-$HOME/.cache}/madang
export WINEDEBUG=${WINEDEBUG:--all}
# No offers to install Mono and Gecko, no desktop menus, and no crash dialog that waits for a click.
export WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d'
# Mesa's software driver can take minutes over anisotropic filtering, and Wine hides that it is in use.
export MESA_EXTENSION_OVERRIDE='-GL_ARB_texture_filter_anisotropic -GL_EXT_texture_filter_anisotropic'

PATH=$PATH:/usr/lib/wine
[[ ! -f $cache/wine10/ready ]] || PATH=$cache/wine10/usr/lib/wine:$PATH
if ! wine=$(command -v wine64 || command -v wine) || [[ ! $("$wine" --version) =~ wine-[1-9][0-9]\.[0-9]+ ]]; then
	echo "$0: Wine 10 or later is missing; run scripts/setup.sh wine" >&2
	exit 1
fi
version=${BASH_REMATCH[0]}
if [[ ${1:-} == --version ]]; then
	echo "$version at $wine"
	exit
fi

# Wine needs an X display even to draw offscreen.
if [[ -z ${DISPLAY:-} ]]; then
	exec "$(dirname "$0")/xvfb.sh" "$0" --own-display "$@"
fi
own_display=false
if [[ ${1:-} == --own-display ]]; then
	own_display=true
	shift
fi

prefixes=$cache/prefixes/$version
if [[ -n ${MADANG_DXVK:-} ]]; then
	prefixes+=-dxvk
	# Wine's Direct3D 12 cannot work with another DXGI.
	WINEDLLOVERRIDES+=';d3d11,dxgi=n;d3d12=d'
	export DXVK_LOG_LEVEL=${DXVK_LOG_LEVEL:-warn} DXVK_LOG_PATH=${DXVK_LOG_PATH:-none} DXVK_STATE_CACHE=0
	export DXVK_CONFIG='d3d11.samplerAnisotropy = 0' # as for Mesa above
fi
export WINEPREFIX=$prefixes/first
create_prefix() {
	echo "Creating a Wine prefix in $WINEPREFIX" >&2
	rm -rf "$prefixes"
	mkdir -p "$prefixes"
	"$wine" wineboot --init >"$prefixes/wineboot.log" 2>&1 || {
		cat "$prefixes/wineboot.log" >&2
		exit 1
	}
	if [[ -n ${MADANG_DXVK:-} ]]; then
		# DXVK divides by the refresh rate, which Xvfb gives as 0. Without these, Wine says 60.
		for setting in UseXRandR UseXVidMode; do
			"$wine" reg add 'HKCU\Software\Wine\X11 Driver' /v $setting /d N /f &>/dev/null
		done
		"$(dirname "$0")/debian-unpack.sh" trixie "$prefixes/dxvk" dxvk-wine64
		for dll in d3d11.dll dxgi.dll; do
			cp "$prefixes/dxvk/usr/lib/dxvk/wine64/$dll.so" "$WINEPREFIX/drive_c/windows/system32/$dll"
		done
	fi
	wineserver --wait
	touch "$WINEPREFIX/ready"
}

# The programs of a prefix share one desktop, with its focus, and it dies with its display. So each
# display has a prefix of its own, which borrows the drives of the first and copies its registry.
own=$prefixes/display${DISPLAY//[^[:alnum:]]/_}
borrow_prefix() {
	mkdir -p "$own"
	ln -sf "$WINEPREFIX"/{drive_c,dosdevices} "$own"
	cp "$WINEPREFIX"/{*.reg,.update-timestamp,ready} "$own"
}

mkdir -p "$cache/prefixes"
{
	flock 9
	[[ -f $WINEPREFIX/ready ]] || create_prefix 9>&-
	[[ -f $own/ready ]] || borrow_prefix
} 9>"$prefixes.lock"
(($# > 0)) || exit 0

# Wine's services outlive the program that starts them, and whoever reads its output waits for them.
# So they are stopped with a display that is about to go, and otherwise started with no output.
export WINEPREFIX=$own
if $own_display; then
	trap 'wineserver --kill || true' EXIT
	"$wine" "$@"
else
	"$wine" cmd /c exit </dev/null >/dev/null 2>&1
	exec "$wine" "$@"
fi
