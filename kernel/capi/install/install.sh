#!/usr/bin/env bash
# Builds the C libraries, and puts them in a folder with their header and their pkg-config and CMake files.
set -euo pipefail
readonly prefix=${1:?Usage: install.sh PREFIX} capi=$(dirname "$0")/..
readonly built=${CARGO_TARGET_DIR:-$capi/library/target}

cargo build -q --release --locked --manifest-path "$capi/library/Cargo.toml" --target-dir "$built"
mkdir -p "$prefix"/{include,lib/pkgconfig,lib/cmake/wargauge}
cp "$capi/include/wargauge.h" "$prefix/include"
find "$built/release" -maxdepth 1 \( -name 'libwargauge.*' -o -name 'wargauge.*' \) ! -name '*.d' -exec cp {} "$prefix/lib" \;
cp "$capi/install/wargauge.pc" "$prefix/lib/pkgconfig"
cp "$capi/install/wargauge-config.cmake" "$prefix/lib/cmake/wargauge"
