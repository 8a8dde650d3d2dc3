#!/usr/bin/env bash
# Usage: scripts/test.sh [CTEST_OPTIONS]
# Installs what is missing, builds, and runs the tests.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need_packages "${test_packages[@]}"
build all -DORRERY_TESTS=ON -DORRERY_CLIENT=ON -DORRERY_MPI=ON -DORRERY_PYTHON=ON \
  -DORRERY_DOWNLOADS="${ORRERY_DOWNLOADS:-}"
ctest --test-dir "$root/build" --output-on-failure --no-tests=error -j "$jobs" "$@"
