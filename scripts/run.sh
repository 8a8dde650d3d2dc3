#!/usr/bin/env bash
# Usage: scripts/run.sh [ARGS]
# Installs what is missing, builds, and runs `orrery ARGS`; by default the solar system for a year.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

build orrery
(($#)) || set -- run sol
exec "$root/build/bin/orrery" "$@"
