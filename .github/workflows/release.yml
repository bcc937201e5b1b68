name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runner, since a Linux folder needs its builder's C library or a later one.
          - {os: ubuntu-22.04, name: linux, program: Heraut/heraut, pack: "tar -czf ../Heraut-linux.tar.gz Heraut"}
          - {os: windows-latest, name: windows, program: Heraut/heraut-terminal.exe, pack: "7z a ../Heraut-windows.zip Heraut"}
          - {os: macos-latest, name: macos, program: Heraut.app/Contents/MacOS/heraut-terminal, pack: "ditto -c -k --keepParent Heraut.app ../Heraut-macos.zip"}
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python deploy/app/build.py
      - name: Play a joute with it
        run: dist/${{ matrix.program }} demo --headless joute
      - run: ${{ matrix.pack }}
        working-directory: dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: Heraut-*

  draft:
    if: github.ref_type == 'tag'
    needs: app
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" Heraut-*
        env:
          GH_TOKEN: ${{ github.token }}
