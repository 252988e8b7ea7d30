name: Pull request

on:
  pull_request:

permissions:
  contents: read

concurrency:
  group: pull-request-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          # The release's fixtures and the programs of its manual are taken from the history.
          fetch-depth: 0
      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt \
            --target thumbv6m-none-eabi,thumbv7em-none-eabihf,wasm32-unknown-unknown
          rustup default 1.95
      - uses: actions/cache@v4
        with:
          path: ~/.cache/wargauge-tools/cargo-*
          key: tools-${{ hashFiles('.ci/lint') }}
      - run: .ci/run --install
