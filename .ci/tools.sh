# Sourced by the other scripts: finds or installs what they need.

# The commit whose manual, fixtures and saved files must keep working.
readonly release=de45e41
readonly tools=${XDG_CACHE_HOME:-$HOME/.cache}/wargauge-tools

# What the C example and the READMEs' examples print.
readonly volley_answer='7.96 slain on average, and all ten 30.9% of the time'
readonly readme_answer='7.28 slain, and 2d6 averages 7'

# example LANGUAGE FILE: the code of that language in a page of Markdown.
example() {
  sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$2" | grep -v '^```'
}

# need PACKAGE...: stops unless these Debian packages are there. It installs them only as root, or
# when asked to by `.ci/run --install` or WARGAUGE_INSTALL=1.
need() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so make sure that you have the equals of: $*" >&2
    return
  fi
  local missing=() package
  for package in "$@"; do
    if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
      missing+=("$package")
    fi
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  local as_root=()
  if [ "$(id -u)" -ne 0 ]; then
    if [ "${WARGAUGE_INSTALL:-}" != 1 ]; then
      echo "These packages are missing: ${missing[*]}" >&2
      echo "Install them, or let .ci/run --install do it with sudo." >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
}

need_for_embedded() {
  need gcc g++ valgrind qemu-system-arm binutils-arm-none-eabi
  command -v node >/dev/null || need nodejs
}

need_for_package() {
  need python3-jsonschema desktop-file-utils cmake make pkgconf
  command -v google-chrome >/dev/null || need chromium
  need_for_lint
}

need_for_lint() {
  python3 -c 'import ensurepip' 2>/dev/null || need python3-venv
  command -v npm >/dev/null || need npm
}

# built_tool NAME VERSION: puts a cargo tool on the path, from a cache of the user's own.
# It is built without optimisation, since building it takes far longer than running it.
built_tool() {
  local root=$tools/$1-$2
  if [ ! -x "$root/bin/$1" ]; then
    echo "Building $1 $2, which is needed only once"
    CARGO_PROFILE_DEV_DEBUG=false cargo install -q --locked --debug --root "$root" "$1@$2"
  fi
  PATH=$root/bin:$PATH
}

# conda_tool NAME VERSION: the same for one that conda-forge has ready built.
conda_tool() {
  local root=$tools/$1-$2
  if [ ! -x "$root/bin/$1" ] && command -v micromamba >/dev/null; then
    micromamba create -q -y -p "$root" -c conda-forge "$1=$2"
  fi
  built_tool "$1" "$2"
}
