"""Runs the orrery program in a fresh folder."""

import csv
import io
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ORRERY = os.environ["ORRERY"]
ROOT = Path(__file__).resolve().parents[2]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def orrery(self, line, *more, status=0, **options):
        options.setdefault("cwd", self.folder)
        result = subprocess.run([ORRERY, *line.split(), *more], capture_output=True, text=True,
                                timeout=120, **options)
        self.assertEqual(result.returncode, status, f"{line}: {result.stderr}")
        return result

    def summary(self, line):
        return json.loads(self.orrery(line + " --json").stdout)

    def rows(self, line):
        return list(csv.DictReader(io.StringIO(self.orrery(line + " --csv -").stdout)))

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def read(self, name):
        return (self.folder / name).read_text()

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())
