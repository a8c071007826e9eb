#!/usr/bin/env bash
# Obtains the linters or the editors, and runs them. The Makefile is the way in.
set -euo pipefail
cd "$(dirname "$0")"

skip() {
  if [ "${CI:-}" = true ]; then
    echo "FAILED: $1. Nothing is skipped in CI." >&2
    exit 1
  fi
  echo "SKIPPED: $1."
}

# obtain PROGRAM VERSION leaves the program's path in $found.
obtain() {
  local prefix="$ARGLS_TOOLS/$1-$2"
  found="$prefix/bin/$1"
  if [ ! -x "$found" ] && command -v micromamba >/dev/null; then
    echo "Getting $1 $2 from conda-forge"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels \
      --channel conda-forge "$1=$2" || true
  fi
  [ -x "$found" ]
}

lint() {
  if obtain stylua 2.5; then
    "$found" --check .
  else
    skip "the Lua format check, as micromamba is missing or could not get stylua"
  fi
  if obtain selene 0.29; then
    "$found" --quiet .
  else
    skip "the Lua linter, as micromamba is missing or could not get selene"
  fi
}

test_editors() {
  local editors=() version
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  # Even `nvim --version` writes a log in the user's folders.
  export XDG_STATE_HOME="$scratch"
  for version in ${VERSIONS:-0.12 0.11}; do
    if obtain nvim "$version"; then
      editors+=("$found")
    elif [[ "$(nvim --version 2>/dev/null)" == "NVIM v$version."* ]]; then
      editors+=("$(command -v nvim)")
    else
      skip "the tests in Neovim $version, as micromamba is missing or could not get it"
    fi
  done
  if [ ${#editors[@]} -eq 0 ]; then
    echo "0 passed, 0 failed"
    return
  fi
  "${editors[0]}" --clean -i NONE -l tests/run.lua "$scratch" "${editors[@]}"
}

case "${1:-}" in
  lint) lint ;;
  test) test_editors ;;
  *) echo "Run make lint or make test." >&2 && exit 2 ;;
esac
