#!/usr/bin/env bash
# Usage: scripts/fuzz.sh [SECONDS [READER...]]
# Fuzzes each reader under the sanitizers, for ten minutes by default. What is found, and the
# corpus that the next run starts from, are kept in build-check/fuzz. FUZZ_SEED fixes the mutations.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
cd "$root"

seconds=${1:-600}
readers=("${@:2}")
((${#readers[@]})) || readers=(archives catalogues systems scenes formulas tables dumps scripts kernels covariances)
need_packages "${build_packages[@]}" catch2 clang libclang-rt-dev python3 zstd
[[ -f build-check/sanitize/build.ninja ]] || quietly cmake --preset sanitize -DORRERY_CLIENT=OFF
quietly cmake --build --preset sanitize --target "${readers[@]/#/fuzz_}"
bin=$root/build-check/sanitize/bin
work=$root/build-check/fuzz

mkdir -p "$work"/{archives,catalogues,systems,scenes,formulas,tables,dumps,scripts,kernels,covariances}
cp tests/samples/*.bsp "$work/kernels"
cp tests/samples/covariance.json "$work/covariances"
cp tests/samples/*.dump "$work/dumps"
cp sim_core/data/scenes/*.toml "$work/scenes"
cp tests/samples/*.toml sim_core/data/golden/*.toml "$work/scenes"
echo "-k * vx * exp(-r) / (1 + abs(sin(t))^2.5) + atan2(y, x) * max(m, 1e-3)" >"$work/formulas/drag"
echo "+k * log(1 + r^2) - sqrt(x**2 + pi) / (M + tanh(z))" >"$work/formulas/potential"
cp tests/samples/*.csv sim_core/data/solar_system.csv "$work/tables"
for script in sim_core/data/scenes/*.lua; do
  { echo "--" && cat "$script"; } >"$work/scripts/${script##*/}"
done
echo "if after 2027-01-01, transfer to 'Mars' at 1 km by 2 au inclination 3 deg" >"$work/scripts/transfer"
echo "if fuel below 1 t then hold at L2 of Earth within 1 m leaving 2 d" >"$work/scripts/hold"
cp tests/samples/*.{txt,ecsv,json,comet} "$work/catalogues"
grep -v epoch tests/samples/mercury-big.in | sed 's/GIANT/GIANT ep=2461000.5/' >"$work/catalogues/small.in"
cp tests/samples/{mercury-big.in,exoplanets.csv} "$work/systems"
printf -- '-1 0.5 1 0 0 0 0.25 0\n-1 0.5 -1 0 0 0 -0.25 0\n' >"$work/tables/headerless"
printf 'name,parent,m,period,e,true_anom_deg\nA,,1\nB,jacobi,1,2,0.1,5\nC,barycentre,0,9,0,1\n' >"$work/tables/jacobi"
[[ -z ${ORRERY_DOWNLOADS:-} ]] || install -m 644 "$ORRERY_DOWNLOADS"/* "$work/catalogues"
cp tests/samples/*.orrery "$work/archives"
python3 scripts/unpack_archive.py "$work"/archives/*.orrery

fuzz() {
  local log=$work/$1.log
  if ! "$bin/fuzz_$1" "$work/$1" -seed="${FUZZ_SEED:-0}" -max_total_time="$seconds" -max_len=12000 -timeout=20 \
    -malloc_limit_mb=256 -artifact_prefix="$work/$1-" >"$log" 2>&1; then
    tail -n 60 "$log"
    return 1
  fi
  echo "$1: $(tail -n 1 "$log")"
}
export -f fuzz
export bin work seconds
printf '%s\n' "${readers[@]}" | xargs -n 1 -P "$jobs" bash -c 'fuzz "$@"' fuzz
