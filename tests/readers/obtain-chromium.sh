#!/bin/sh
# Puts Chromium on PATH, or says why not.
set -eu

{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null && exit
if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
    echo "Chromium is not on PATH: install it." >&2
    exit 1
fi
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    chromium fonts-dejavu-core >/dev/null
