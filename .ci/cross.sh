# Sourced by `.ci/embedded`, and by the build of the npm package.

# cross TARGET ARGUMENTS...: `cargo build` for another processor.
# Where rustup has not installed the target, `core` is built from conda-forge's copy of its source.
cross() {
  local target=$1
  shift
  if [ -d "$(rustc --print target-libdir --target "$target")" ]; then
    cargo build --target "$target" "$@"
    return
  fi
  local version source
  version=$(rustc --version | cut -d' ' -f2)
  source="${XDG_CACHE_HOME:-$HOME/.cache}/rust-src-$version"
  if [ ! -d "$source/lib/rustlib/src" ]; then
    command -v micromamba >/dev/null || { echo "Run: rustup target add $target" >&2; return 1; }
    micromamba create -q -y -p "$source" -c conda-forge --no-deps "rust-src=$version"
  fi
  # This variable is internal to cargo, so check it when Rust is upgraded.
  RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT="$source/lib/rustlib/src/rust/library" \
    cargo build -Zbuild-std=core --target "$target" "$@"
}
