"""Has CMake build the Python package's native module. ORRERY_BUILD names a build to reuse."""

import os
import re
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class CMakeBuild(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        build = Path(os.environ.get("ORRERY_BUILD", self.build_temp))
        if "ORRERY_BUILD" not in os.environ:
            subprocess.run(["cmake", "-S", str(ROOT), "-B", str(build), "-DORRERY_PYTHON=ON",
                            "-DORRERY_CLIENT=OFF", "-DORRERY_MPI=OFF",
                            f"-DPython3_EXECUTABLE={sys.executable}"], check=True)
        subprocess.run(["cmake", "--build", str(build), "--target", "orrery_python", "--parallel",
                        str(len(os.sched_getaffinity(0)))], check=True)
        module = Path(self.get_ext_fullpath(extension.name))
        module.parent.mkdir(parents=True, exist_ok=True)
        self.copy_file(str(build / "python/orrery" / module.name), str(module))


setup(version=re.findall(r"^  VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text(), re.M)[0],
      ext_modules=[Extension("orrery._core", [])], cmdclass={"build_ext": CMakeBuild},
      options={"build": {"build_base": "build-wheel"}})
