#!/bin/sh
# Puts code-server of the given version into $CODE_SERVER, and Chromium on PATH, or says why not.
set -eu

lack() {
    echo "$1" >&2
    exit 1
}

if [ ! -f "$CODE_SERVER/share/code-server/out/node/entry.js" ]; then
    command -v micromamba >/dev/null || lack "code-server comes from conda-forge: install micromamba."
    micromamba create --yes --quiet --prefix "$CODE_SERVER" --channel conda-forge "code-server=$1"
fi

if ! { command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null; then
    [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null || lack "Chromium is not on PATH: install it."
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        chromium fonts-dejavu-core >/dev/null
fi
