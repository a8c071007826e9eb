name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      # PyPI's torch for Linux brings gigabytes of CUDA.
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: sudo sh tests/bundle/obtain-wine.sh
      - run: make test

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - run: make release
      - uses: actions/upload-artifact@v5
        with:
          name: dist
          path: dist
          compression-level: 0
          if-no-files-found: error

  platform:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux-x64, runner: ubuntu-24.04 }
          - { target: win32-x64, runner: windows-2025 }
          - { target: darwin-arm64, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v6
        with:
          name: dist
          path: dist
      - name: Install the wheel, and check it
        run: |
          python -m pip install dist/*.whl pytest pytest-timeout
          argls doctor
      - name: Name a network share
        if: runner.os == 'Windows'
        run: echo 'ARGLS_TEST_SHARE=\\localhost\C$\Users\Public' >> "$GITHUB_ENV"
      - name: Test the extension's server
        run: |
          unzip -q dist/argls-${{ matrix.target }}.vsix -d build
          python -m tests.bundle build/extension/server

  release:
    if: github.ref_type == 'tag'
    needs: [test, platform]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: dist
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
