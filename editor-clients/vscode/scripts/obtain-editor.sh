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

sh "$(dirname "$0")/../../../tests/readers/obtain-chromium.sh"
