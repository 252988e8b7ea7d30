name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest Ubuntu that is not being retired, so that the program runs with an older glibc too.
          - { runner: ubuntu-24.04, name: linux-x86_64 }
          - { runner: windows-latest, name: windows-x86_64, suffix: .exe }
          - { runner: macos-latest, name: macos-arm64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo build --release --locked -p wargauge
      - run: target/release/wargauge check fixtures
      - name: Pack
        run: |
          folder=wargauge-$GITHUB_REF_NAME-${{ matrix.name }}
          mkdir -p "$folder/completions"
          cp -r target/release/wargauge${{ matrix.suffix }} README.md LICENSE-* docs gui/assets/* "$folder"
          python3 .ci/notices.py Cargo.toml wargauge >"$folder/THIRD-PARTY-NOTICES.txt"
          target/release/wargauge schema >"$folder/wargauge.schema.json"
          for shell in bash zsh fish powershell; do
            target/release/wargauge completions $shell >"$folder/completions/wargauge.$shell"
          done
          tar -czf "$folder.tar.gz" "$folder"
      - name: Pack the C libraries
        run: |
          folder=wargauge-c-$GITHUB_REF_NAME-${{ matrix.name }}
          kernel/capi/install/install.sh "$folder"
          cp LICENSE-* "$folder"
          python3 .ci/notices.py kernel/capi/library/Cargo.toml wargauge-library >"$folder/THIRD-PARTY-NOTICES.txt"
          tar -czf "$folder.tar.gz" "$folder"
      - name: Build the wheel
        run: |
          python3 .ci/notices.py gui/python/Cargo.toml wargauge-python >gui/python/LICENSE-THIRD-PARTY.txt
          pipx run maturin build --release --locked --manifest-path gui/python/Cargo.toml --out .
      - name: Pack for npm
        if: runner.os == 'Linux'
        run: rustup target add wasm32-unknown-unknown && npm pack ./kernel/capi/js
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            wargauge-*.tar.gz
            wargauge-*.whl
            wargauge-*.tgz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" wargauge-* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
