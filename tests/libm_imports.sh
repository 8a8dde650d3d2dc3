#!/usr/bin/env bash
# Usage: libm_imports.sh LIBRARY COMPILER
# Fails if the library imports anything from libm whose result IEEE 754 does not fix.
set -euo pipefail
export LC_ALL=C

exact='^(sqrtf?|fmaf?|fabsf?|floor|ceil|round|trunc|remainder|fmod|copysign)$'
libm=$(nm -D --defined-only "$("$2" -print-file-name=libm.so.6)" | awk '{sub(/@.*/, "", $3); print $3}' | sort -u)
imports=$(nm --undefined-only "$1" | awk '$1 == "U" {print $2}' | sort -u)

# Both lists must be real, or the comparison below proves nothing.
grep -qx sin <<<"$libm"
grep -q Sleef_cinz <<<"$imports"

inexact=$(comm -12 <(echo "$libm") <(echo "$imports") | grep -Ev "$exact" || true)
if [[ -n $inexact ]]; then
  echo "These differ between machines; use math/elementary.hpp: $inexact" >&2
  exit 1
fi
