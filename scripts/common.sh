# shellcheck shell=bash
# Set-up that the other scripts share. All it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=$(nproc)

core_libraries=(libhwy-dev libsleef-dev libtbb-dev libfmt-dev libtomlplusplus-dev libcsv-dev
  liberfa-dev libxxhash-dev libzstd-dev zlib1g-dev liblua5.4-dev)
build_packages=(g++ make ninja-build cmake pkg-config nlohmann-json3-dev libboost-program-options-dev
  "${core_libraries[@]}")
client_packages=(libglfw3-dev python3-glad libimgui-dev libstb-dev libglm-dev libphysfs-dev
  libegl-dev libegl-mesa0 libglx-mesa0 libgl1 libgl1-mesa-dri fonts-dejavu-core xplanet-images
  libopenal-dev libspeechd-dev libboost-locale-dev gettext)
research_packages=(libopenmpi-dev openmpi-bin pybind11-dev python3-dev python3-numpy
  python3-matplotlib)
all_packages=("${build_packages[@]}" "${client_packages[@]}" "${research_packages[@]}")
# shellcheck disable=SC2034
test_packages=("${all_packages[@]}" catch2 git xvfb xdotool speech-dispatcher python3-astropy
  python3-pandas python3-jplephem)

# Installs those of the named Debian packages that are missing.
need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so these must already be installed: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing Debian packages${as_root:+ through sudo}: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    echo "$output" >&2
    return 1
  }
}

# Usage: build orrery|orrery-view|all [CMAKE_OPTIONS]. Builds in build/.
build() {
  local target=$1 packages=("${build_packages[@]}")
  shift
  [[ $target != orrery-view ]] || packages+=("${client_packages[@]}")
  [[ $target != all ]] || packages=("${all_packages[@]}")
  need_packages "${packages[@]}"
  [[ -x $root/build/bin/${target/all/orrery} ]] ||
    echo "Building Orrery; the first time takes a few minutes." >&2
  # Ninja keeps every core busy across targets. A folder that is set up already keeps its generator.
  CMAKE_GENERATOR=Ninja quietly cmake -S "$root" -B "$root/build" "$@"
  quietly cmake --build "$root/build" --target "$target" -j "$jobs"
}
