#!/usr/bin/env bash
# Runs a command on an X server of its own. Unlike xvfb-run, any number of these may start at once:
# the server picks its display number itself.
set -euo pipefail

exec 8< <(exec Xvfb -displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset 2>/dev/null)
server=$!
if ! read -r number <&8; then
	echo "$0: Xvfb did not start; run scripts/setup.sh test" >&2
	exit 1
fi
trap 'kill "$server"' EXIT
unset WAYLAND_DISPLAY
DISPLAY=:$number "$@" 8<&-
