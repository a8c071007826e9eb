#!/bin/sh
# Puts Wine and a linker for Windows on PATH, or says why not.
set -eu

command -v wine >/dev/null && command -v x86_64-w64-mingw32-ld >/dev/null && exit
PACKAGES="wine wine64 binutils-mingw-w64-x86-64"
if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
    echo "Wine is not on PATH. On Debian and Ubuntu, install $PACKAGES." >&2
    exit 1
fi
apt-get update -qq
# shellcheck disable=SC2086
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $PACKAGES >/dev/null
