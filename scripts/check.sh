#!/usr/bin/env bash
# Usage: scripts/check.sh [--full]
# Linters, the layering check, a build with warnings as errors, the tests under sanitizers, and the
# determinism matrix. With --full, also the long acceptance runs and the benchmarks.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
cd "$root"

if [[ $* != "" && $* != --full ]]; then
  echo "usage: scripts/check.sh [--full]" >&2
  exit 2
fi

stage() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

stage "Linters"
scripts/lint.sh

stage "Warnings as errors"
quietly cmake --preset strict
quietly cmake --build --preset strict

stage "Sanitizers"
need_packages libclang-rt-dev
quietly cmake --preset sanitize
quietly cmake --build --preset sanitize
ctest --preset sanitize -j "$jobs" | grep -Ev '^ +Start +[0-9]+:| Passed +[0-9.]+ sec$'

stage "Determinism matrix"
scripts/matrix.sh

if [[ $* == --full ]]; then
  stage "Tests and acceptance runs"
  ctest --preset strict -j "$jobs" | grep -Ev '^ +Start +[0-9]+:| Passed +[0-9.]+ sec$'
  scripts/acceptance.sh build-check/strict/bin
fi
stage "All checks passed"
