#!/usr/bin/env bash
# Puts the WebAssembly module and the licences beside the wrapper. `npm pack` runs it.
set -euo pipefail
cd "$(dirname "$0")"
. ../../../.ci/cross.sh

readonly built=${CARGO_TARGET_DIR:-../library/target}
cross wasm32-unknown-unknown -q --locked --manifest-path ../library/Cargo.toml --target-dir "$built" \
  --profile small --no-default-features --features more-dice >&2
cp "$built/wasm32-unknown-unknown/small/wargauge.wasm" ../../../LICENSE-* .
python3 ../../../.ci/notices.py ../library/Cargo.toml wargauge-library >LICENSE-THIRD-PARTY.txt
