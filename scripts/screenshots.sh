#!/usr/bin/env bash
# Usage: scripts/screenshots.sh [FOLDER]
# Draws the pictures of the README and the manual; by default into docs/pictures.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

folder=$(realpath -m "${1:-$root/docs/pictures}")
build all
mkdir -p "$folder"

# Usage: shoot NAME "OPTIONS" [COMMANDS]
shoot() {
  local name=$1 options command
  read -ra options <<<"$2"
  shift 2
  for command in "$@"; do options+=(--do "$command"); done
  "$root/build/bin/orrery-view" "${options[@]}" --screenshot "$folder/$name.png"
}

# The first example of docs/python.md.
(
  cd "$(mktemp -d)"
  awk '/^```/ && inside {exit} inside; /^```python/ {inside = 1}' "$root/docs/python.md" |
    MPLBACKEND=agg PYTHONPATH=$root/build/python /usr/bin/python3 -B -
  mv soak.png "$folder"
  rm -r "$PWD"
)

shoot saturn "sky --start 2046-06-01 --follow Saturn --distance 310000 --no-ui --size 1280x800" \
  "hide orbits" "hide trails"
shoot belt "belt --integrator wh --count 100000 --for 12yr --distance 13au --size 1280x800" "hide panels"
shoot lagrange "lagrange --for 62yr --size 1280x800" "select Horseshoe"
shoot step "planets --integrator verlet --dt 10d --steps 40 --size 1280x800" "from 65, -90" "distance 4.6 au" \
  "select Earth" "show step" "hide trails"
shoot craft "moon-transfer --until 2026-01-03T12:51 --size 1280x800" "distance 42000 km" "from 15, 300"
shoot windows "mars-transfer --steps 5 --size 1280x800" "windows Mars" "from 60, -90"
shoot lesson "lesson-hohmann --size 1280x800" "answer 2.43" "run 319 min" "pause"
shoot split "sky --size 1600x800" "eclipse 2027-03-01" "run 25 min" "as 1 distance 26000 km"
shoot loop "sky --start 2027-02-19T22:00 --size 1280x800" "stand London" "look Mars" "field 40" \
  "show track" "show constellations" "show places"
shoot hole "sol --size 1280x800" "new black-hole" "delete Star" "distance 700 km" "from 9, 0" "hide panels" \
  "hide labels"
shoot areas "lesson-kepler --size 1280x800" "answer 6" "run 100 d" "distance 6.5 au"
shoot menu "sky --follow Mars --distance 16000 --size 1280x800" "pan 0, 12" "hide bodies" "menu body"
