"""Pictures and films that commands save."""

import shutil
import subprocess
import unittest

from view.support import ViewCase

SMALL = "figure-eight --size 65x48 --no-system-maps"


class Capture(ViewCase):
    def test_a_picture_is_the_view_without_panels_and_replaces_no_file(self):
        self.write("mine.png", "a photograph")
        said = self.talk("planets --steps 0 --size 160x120 --no-system-maps", "hide labels",
                         "picture mine.png",
                         "picture", "picture a.jpg", "picture nowhere/a.png")
        self.assertRegex(said, "(?s)mine.png exists.*Saved orrery-1.png.*end in .png.*nowhere")
        self.assertEqual(self.read("mine.png"), "a photograph")
        plain, _ = self.shoot("planets --no-ui")
        self.assertEqual((self.folder / "orrery-1.png").read_bytes(), plain)

    def test_a_film_needs_ffmpeg_and_its_name_stays_a_name(self):
        self.environment["PATH"] = str(self.folder)
        self.assertIn("needs the program ffmpeg", self.talk(SMALL, "record film"))
        self.write("ffmpeg", '#!/bin/sh\nprintf "%s\\n" "$@" >words\n/usr/bin/wc -c >bytes\n')
        (self.folder / "ffmpeg").chmod(0o755)
        self.assertIn("Saved -y $(x).mp4", self.talk(SMALL, "record -y $(x)", "step", "record"))
        self.assertEqual(self.read("words").splitlines()[-1], "file:-y $(x).mp4")
        frames, rest = divmod(int(self.read("bytes")), 65 * 48 * 4)
        self.assertEqual((frames > 1, rest), (True, 0))
        self.write("ffmpeg", "#!/bin/sh\nexit 1\n")
        self.assertIn("could not write the film", self.talk(SMALL, "record film", "step", "record"))

    @unittest.skipUnless(shutil.which("ffprobe"), "ffmpeg is optional")
    def test_a_film_plays(self):
        self.view(SMALL + " --frames out --every 10steps --steps 40", "--do", "record film.mp4")
        stream = subprocess.run(["ffprobe", "-v", "error", "-show_entries",
                                 "stream=width,height,nb_frames", "-of", "csv=p=0", "film.mp4"],
                                cwd=self.folder, capture_output=True, text=True, check=True)
        self.assertEqual(stream.stdout.strip(), "66,48,5")
