#!/usr/bin/env bash
# Fills a folder with the files of packages from a Debian release, which need not be the system's:
#
#	scripts/debian-unpack.sh trixie FOLDER PACKAGE...
#
# The system's packages and package lists stay as they are. The mirror is the one that apt uses,
# unless DEBIAN_MIRROR gives the address of one.
set -euo pipefail

release=$1 folder=$(realpath -m "$2")
shift 2
keyring=/usr/share/keyrings/debian-archive-keyring.gpg

fail() {
	echo "$0: $*" >&2
	exit 1
}
[[ -f $keyring ]] || fail "$keyring is missing; install the package debian-archive-keyring"
# shellcheck disable=SC2016 # the $(...) is apt's
mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
[[ -n $mirror ]] || fail "apt knows no Debian mirror; on Debian run apt-get update, and elsewhere set DEBIAN_MIRROR to the address of one"

echo "Unpacking $* from Debian $release into $folder" >&2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

echo "deb [signed-by=$keyring target=Packages] $mirror $release main" >sources.list
mkdir -p lists/partial
apt=(apt-get -qq -o "Dir::Etc::sourcelist=$work/sources.list" -o Dir::Etc::sourceparts=- -o "APT::Sandbox::User=$(id -un)"
	-o "Dir::State::lists=$work/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$work" -o Acquire::Retries=5)
"${apt[@]}" update --error-on=any
"${apt[@]}" download "$@"
rm -rf "$folder"
mkdir -p "$folder"
for package in *.deb; do
	dpkg -x "$package" "$folder"
done
