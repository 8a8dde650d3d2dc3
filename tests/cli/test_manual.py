"""Every command that a user is shown ends well, and with no warning."""

import shutil
import subprocess

from cli import manual
from cli.support import ORRERY, Case

SUBCOMMANDS = ("run", "resume", "export", "ensemble", "diff", "bench", "forces", "validate")


class ManualTest(Case):
    def follow(self, name, commands):
        """In order, since a later command may read what an earlier one wrote."""
        folder = self.folder / name
        folder.mkdir(exist_ok=True)
        manual.lay_inputs(folder, commands)
        for words in commands:
            if "expected.dump" in words:
                fresh = next(word for word in words[2:] if word != "expected.dump")
                shutil.copy(folder / fresh, folder / "expected.dump")
            with self.subTest(page=name, command=" ".join(words)):
                result = subprocess.run([ORRERY, *manual.cut_short(words)[1:]], cwd=folder,
                                        capture_output=True, text=True)
                self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_the_readme_and_the_manual(self):
        pages = dict(manual.pages("orrery"))
        self.assertGreaterEqual(len(pages["README.md"]), 8)
        for name, commands in pages.items():
            self.follow(name, commands)

    def test_the_examples_in_the_help(self):
        for name in SUBCOMMANDS:
            examples = self.orrery(name + " --help").stdout.split("Examples")[1]
            commands = manual.commands_in(examples, "orrery")
            self.assertTrue(commands, name)
            self.follow("help", commands)

    def test_every_built_in_scene(self):
        names = [line.split()[0] for line in self.orrery("scenes").stdout.splitlines()]
        self.assertIn("sky", names)
        for name in names:
            count = "--count 200" if name in ("belt", "rings") and not manual.FULL_SIZE else ""
            with self.subTest(name):
                self.assertEqual(self.orrery(f"run {name} {count}").stderr, "")
