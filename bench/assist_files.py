"""Makes the two files that ASSIST reads, for the years that a benchmark needs."""

import re
import struct
from pathlib import Path

import numpy
import spiceypy
from jplephem.spk import SPK

J2000 = 2451545.0
RECORD_DAYS = 32
RECORD_DOUBLES = 1018


def write_planets(de440: Path, first: float, last: float, path: Path) -> None:
    """DE440 in JPL's own binary layout, as its program asc2eph writes it. Dates are Julian."""
    kernel = SPK.open(de440)
    constants = {name: float(value.replace("D", "e")) for name, value in
                 re.findall(r"^(\w{1,6}) +(\S+D[-+]\d\d)$", kernel.comments(), re.MULTILINE)}
    origin = kernel[0, 1].start_jd
    begin, end = (int((date - origin) // RECORD_DAYS) for date in (first, last + RECORD_DAYS))
    series = {target: kernel[centre, target].load_array()[2]
              for centre, target in kernel.pairs if centre in (0, 3)}
    series[301] = series[301] - series[399]  # The Moon is given about Earth.
    dates = origin + RECORD_DAYS * numpy.arange(begin, end + 1)
    columns, pointers = [numpy.column_stack([dates[:-1], dates[1:]])], []
    for target in (1, 2, 3, 4, 5, 6, 7, 8, 9, 301, 10):
        _, count, terms = series[target].shape
        parts = count // series[9].shape[1]
        pointers += [1 + sum(each.shape[1] for each in columns), terms, parts]
        columns.append(series[target][:, begin * parts:end * parts].transpose(1, 0, 2)
                       .reshape(end - begin, -1))
    columns.append(numpy.zeros((end - begin, 200)))  # Nutations and librations.
    names = b"".join(name.ljust(6).encode() for name in constants)
    head = (b" " * 252 + names[:2400]
            + struct.pack("<3di2d40i", dates[0], dates[-1], RECORD_DAYS, len(constants),
                          constants["AU"], constants["EMRAT"], *pointers, 819, 10, 4, 440,
                          899, 10, 4)
            + names[2400:] + struct.pack("<6i", 1019, 0, 0, 1019, 0, 0))
    path.write_bytes(b"".join(
        part.ljust(8 * RECORD_DOUBLES, b"\0") for part in
        (head, numpy.array(list(constants.values())).tobytes(), numpy.hstack(columns).tobytes())))


def write_asteroids(run: Path, first: float, last: float, path: Path) -> None:
    """The asteroids of a kernel that Orrery wrote, about the Sun and in JPL's order."""
    kernel = SPK.open(run)
    degree, count = 15, int((last - first) // RECORD_DAYS)
    points = numpy.cos(numpy.pi * (numpy.arange(degree + 1) + 0.5) / (degree + 1))
    polynomials = numpy.cos(numpy.outer(numpy.arccos(points), numpy.arange(degree + 1)))
    days = RECORD_DAYS * (numpy.arange(count)[:, None] + (points + 1) / 2).ravel()
    start, length = (first - J2000) * 86400, RECORD_DAYS * 86400
    handle = spiceypy.spkopn(str(path), "asteroids", 0)
    for number in (107, 1, 65, 511, 15, 31, 52, 10, 704, 7, 3, 2, 16, 87, 88, 4):
        target = 2_000_000 + number
        places = kernel[0, target].compute(first, days) - kernel[0, 10].compute(first, days)
        series = numpy.linalg.solve(polynomials, places.reshape(3 * count, -1).T).T
        spiceypy.spkw02(handle, target, 10, "J2000", start, start + count * length, "asteroid",
                        length, count, degree,
                        series.reshape(3, count, -1).transpose(1, 0, 2).ravel(), start)
    spiceypy.spkcls(handle)
