# For a tag such as v1.1.0: build and try the single program on each system, and draft a release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-latest, system: windows, program: nodice.exe }
          - { runner: macos-latest, system: macos, program: nodice }
          # A program needs a C library as new as that of the system that built it.
          - { runner: ubuntu-22.04, system: linux, program: nodice }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install --requirement requirements/dev.txt --editable .
      - run: python packaging/build.py
      - run: python -m scripts.check_app dist/${{ matrix.program }}
      # An archive keeps the permission to run, which a bare download would lose.
      - name: Pack it with the licences
        run: python -m zipfile --create "nodice-${{ matrix.system }}.zip" dist/*
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: nodice-*.zip

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" nodice-*.zip --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
