#!/usr/bin/env bash
# Usage: guard.sh SCENE [--accept]
# Fails unless SCENE runs to the bits that were accepted, which SCENE.dump holds. Commit that file.
set -euo pipefail

scene=$1
fresh=$(mktemp)
trap 'rm -f "$fresh"' EXIT

orrery run "$scene" --every 30d --dump "$fresh" >/dev/null
if [[ ${2:-} == --accept ]]; then
  cp "$fresh" "$scene.dump"
fi
orrery diff "$scene.dump" "$fresh"
