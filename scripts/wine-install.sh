#!/usr/bin/env bash
# Installs Wine 10 in the user's cache, unless the system's own Wine is as new.
#
# It comes from Debian 13, which is stable and so keeps that version. It uses the system's X and Mesa,
# and a C library of its own if the system's is too old.
set -euo pipefail

scripts=$(dirname "$0")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/madang
root=$cache/wine10
programs=$root/usr/lib/wine
libraries=$root/usr/lib/x86_64-linux-gnu

mkdir -p "$cache"
exec 9>"$root.lock"
flock 9
if "$scripts/wine.sh" --version &>/dev/null; then
	exit
fi
"$scripts/debian-unpack.sh" trixie "$root" wine64 libwine libz-mingw-w64 libc6

# Wine 10 finds its files from where it runs, but for these two.
cat >"$programs/wineserver" <<'END'
#!/bin/sh
exec "${0}64" -p0 "$@"
END
ln -s . "$root/usr/share/wine/wine"

# Installing the package would have added zlib, marked as one of Wine's own libraries.
zlib=$libraries/wine/x86_64-windows/zlib1.dll
cp "$root/usr/x86_64-w64-mingw32/lib/zlib1.dll" "$zlib"
printf 'Wine builtin DLL' | dd of="$zlib" bs=32 seek=2 conv=sync,notrunc status=none

# Wine starts itself anew for each process, so a wrapper could not choose its C library.
if ! "$programs/wineserver64" --version &>/dev/null; then
	patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" --force-rpath --set-rpath "$libraries" "$programs"/{wine64,wineserver64}
fi

touch "$root/ready"
"$scripts/wine.sh" --version
