#!/usr/bin/env bash
# Usage: scripts/sweep.sh [BENCH_OPTIONS]
# Times direct summation and the tree on Plummer spheres of growing size, and says where the tree
# starts to win. Pass the result to --tree-threshold; Orrery never chooses by timing.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

build orrery
(($#)) || set -- --threads 1

seconds() {
  "$root/build/bin/orrery" bench plummer --json --steps 20 --repeats 9 "$@" |
    grep -oP '"best_seconds_per_step":\K[^,]+'
}

for count in 500 700 1000 1400 2000 2800 4000 5600 8000 11000 16000; do
  direct=$(seconds --count $count --gravity direct "$@")
  tree=$(seconds --count $count --gravity tree "$@")
  echo "$count $direct $tree"
done | LC_ALL=C awk '
  BEGIN { print "bodies  direct ms   tree ms  direct / tree" }
  { printf "%6d %10.3f %9.3f %14.2f\n", $1, $2 * 1e3, $3 * 1e3, $2 / $3 }
  $3 >= $2 { crossover = 0 }
  $3 < $2 && !crossover { crossover = $1 }
  END { print crossover ? "The tree is faster from " crossover " bodies." : "The tree never wins here." }'
