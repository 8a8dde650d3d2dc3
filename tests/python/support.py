import contextlib
import os
import subprocess
import sys
import warnings
from pathlib import Path

import orrery
from cli.support import ORRERY, Case

os.environ.update(MPLBACKEND="agg",
                  PATH=os.pathsep.join([str(Path(ORRERY).parent), os.environ["PATH"]]))


class PythonCase(Case):
    """Works in its folder, where a warning that a test does not expect is an error."""

    def setUp(self):
        super().setUp()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        stack.enter_context(warnings.catch_warnings())
        warnings.simplefilter("error", orrery.OrreryWarning)

    def python(self, *words, status=0):
        result = subprocess.run([sys.executable, "-B", *words], capture_output=True, text=True,
                                timeout=300)
        self.assertEqual(result.returncode, status, result.stderr)
        return result
