#!/usr/bin/env bash
# Usage: run.sh BUILD_DIR [CMAKE_OPTIONS]
# Installs Orrery, and builds the example of docs/library.md against the installed copy alone.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake --install "$1" --prefix "$work/prefix"
shift
awk '/^```/ {inside = ($0 == "```cpp"); next} inside' "$here/../../docs/library.md" >"$work/example.cpp"
cmake -S "$here" -B "$work/build" -DCMAKE_PREFIX_PATH="$work/prefix" -DEXAMPLE="$work/example.cpp" "$@"
cmake --build "$work/build"

cd "$work"
hash=$(prefix/bin/orrery run planets --steps 365 | awk '$1 == "Hash" {print $2}')
build/example | tee output
[[ ${#hash} == 16 ]]
grep -q "$hash" output
