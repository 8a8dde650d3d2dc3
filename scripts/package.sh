#!/usr/bin/env bash
# Installs what is missing, and builds the Debian packages and the wheel in build/packages.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
cd "$root"

need_packages "${all_packages[@]}" dpkg-dev file python3-pip python3-setuptools python3-wheel
build all -DORRERY_CLIENT=ON -DORRERY_MPI=ON -DORRERY_PYTHON=ON
rm -rf build/packages build-wheel
quietly cpack --config build/CPackConfig.cmake -B "$root/build/packages"
ORRERY_BUILD=$root/build quietly /usr/bin/python3 -m pip wheel --no-build-isolation --no-deps \
  --no-index --wheel-dir build/packages .
ls build/packages/*.{deb,whl}
