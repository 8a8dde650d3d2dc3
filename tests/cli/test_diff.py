import math
import struct

from cli.support import ROOT, Case

RUN = "run planets --steps 20 --every"


def bits(value):
    return struct.pack(">d", value).hex()


class DiffTest(Case):
    def setUp(self):
        super().setUp()
        self.orrery(RUN + " 5steps --dump a.dump")

    def test_equal_dumps_are_identical_whatever_their_line_endings(self):
        (self.folder / "b.dump").write_text(self.read("a.dump"), newline="\r\n")
        self.assertIn("5 samples", self.orrery("diff a.dump b.dump").stdout)

    def test_one_ulp_in_the_input_is_pinpointed(self):
        for name, speed in (("a", 1.0), ("b", math.nextafter(1.0, 2))):
            self.write("t.csv", f'name,m,x,y,z,vx,vy,vz\ns,1,0,0,0,0,0,0\n'
                       f'"x=""1"" y",0,1,0,0,0,{speed!r},0\n')
            self.orrery(f"run t.csv --steps 10 --every 5steps --dump {name}.dump")
        report = self.orrery("diff a.dump b.dump", status=1).stdout
        self.assertIn(r'step 0, body 1 "x=\"1\" y", field vy', report)
        for word in ("1.0000000000000002", bits(1.0), "1 ulp apart"):
            self.assertIn(word, report)

    def test_one_ulp_in_a_later_sample_is_pinpointed(self):
        z = float(self.rows("run planets --steps 15 --units sim")[4]["z"])
        self.write("b.dump", self.read("a.dump").replace(bits(z), bits(math.nextafter(z, 9))))
        report = self.orrery("diff a.dump b.dump", status=1).stdout
        self.assertIn('step 15, body 4 "Mars", field z', report)
        self.assertIn("1 ulp apart", report)

    def test_a_missing_body_is_named(self):
        lines = self.read("a.dump").splitlines(keepends=True)
        self.write("b.dump", "".join(line for line in lines if "Neptune" not in line))
        for order in ("a.dump b.dump", "b.dump a.dump"):
            self.assertRegex(self.orrery("diff " + order, status=1).stdout,
                             r'(?s)"Neptune".*b.dump +absent')

    def test_other_sampling_differs_unless_only_shared_samples_count(self):
        self.orrery(RUN + " 2.5d --dump b.dump")
        self.assertIn("step 2", self.orrery("diff a.dump b.dump", status=1).stdout)
        self.assertIn("5 samples", self.orrery("diff a.dump b.dump --shared").stdout)

    def test_a_damaged_dump_is_bad_input(self):
        whole = self.read("a.dump")
        for text, cause in [("", "not a dump"), ("name,m\n", "not a dump"),
                            (whole.replace("format=1", "format=2"), "format 2"),
                            (whole[:len(whole) // 2], "b.dump:"),
                            (whole.replace(" m=", " m "), "b.dump:3")]:
            self.write("b.dump", text)
            self.assertIn(cause, self.orrery("diff a.dump b.dump", status=2).stderr)

    def test_a_dump_of_format_1_is_read(self):
        for name, count in [("format-1", "2 samples"), ("forces-1", "4 samples")]:
            sample = str(ROOT / f"tests/samples/{name}.dump")
            self.assertIn(count, self.orrery("diff", sample, sample).stdout)
