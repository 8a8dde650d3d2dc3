#!/usr/bin/env bash
# Usage: run.sh BUILD_DIR [CMAKE_OPTIONS]
# Installs Orrery, builds the example of docs/library.md against the installed copy alone, and tries
# its man pages and completion.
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
for command in $(prefix/bin/orrery --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p'); do
  [[ $(zcat "prefix/share/man/man1/orrery-$command.1.gz") == *".B orrery $command"*EXAMPLES* ]]
done

# shellcheck disable=SC1091
source prefix/share/bash-completion/completions/orrery
# Usage: completes EXPECTED WORDS
completes() {
  COMP_WORDS=(prefix/bin/orrery "${@:2}") COMP_CWORD=$(($# - 1)) COMPREPLY=()
  _orrery "${COMP_WORDS[0]}" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
  [[ ${COMPREPLY[*]} == "$1" ]] || { echo "${*:2} gives ${COMPREPLY[*]}" && false; }
}
completes ensemble en
completes "planets plummer" run pl
completes --shards ensemble belt --sh
completes multistep run --integrator m
completes "" run --dump s

hash=$(prefix/bin/orrery run planets --steps 365 | awk '$1 == "Hash" {print $2}')
build/example | tee output
[[ ${#hash} == 16 ]]
grep -q "$hash" output
