"""Scenes: all that decides a run."""

from __future__ import annotations

import datetime
import os
from collections.abc import Iterator, Sequence
from typing import Any

import numpy
from numpy.typing import ArrayLike

from . import _core, _words
from ._running import drive
from ._words import Date, Duration, Path
from ._world import Floats, World

LARGEST_TEXT = 64 << 20  # That `loads` reads.
KINDS = {"mass": "mass", "radius": "length", "position": "length", "velocity": "speed",
         "a": "length", "q": "length", "e": "number", "i": "angle", "node": "angle",
         "argp": "angle", "mean_anom": "angle", "tp": "time"}


def amounts(key: str, value: object) -> Floats:
    """Numbers, or text with units, in any nesting."""
    if getattr(value, "unit", getattr(value, "units", None)) is not None:
        raise TypeError(f"{key}: the array's own unit would be ignored; give plain numbers")
    if numpy.ma.is_masked(value):  # type: ignore[no-untyped-call]
        raise _core.InputError(f"{key}: some values are masked")
    array = numpy.asarray(value)
    if array.dtype.kind in "mM":
        raise TypeError(f"{key}: expected numbers, or text with a unit")
    if array.dtype.kind in "fiu":
        return array.astype(numpy.float64)
    try:
        read = [_core.quantity(_words.word(each), KINDS[key])
                if isinstance(each, (str, datetime.timedelta)) else float(each)
                for each in numpy.asarray(value, dtype=object).flat]
    except (_core.InputError, TypeError) as error:
        raise type(error)(f"{key}: {error}") from None
    return numpy.array(read, dtype=numpy.float64).reshape(array.shape)


class Scene:
    """Bodies, settings and commands at the epoch. `load` gives one, and `Scene()` is empty.

    The options are those of `orrery run` that set up a scene, such as dt="1 d" or integrator="wh".
    """

    def __init__(self, *, epoch: Date | None = None, **options: object) -> None:
        self._native = _core.Scene(None if epoch is None else _words.word(epoch))
        self.configure(**options)

    @classmethod
    def _wrap(cls, native: _core.Scene) -> Scene:
        scene = cls.__new__(cls)
        scene._native = native
        _words.warn(native.take_warnings())
        return scene

    def configure(self, **options: object) -> None:
        """Changes settings, or adds a `watch` or a `script`."""
        self._native = self._native.configured(_words.scene_options(options))

    def add(self, name: str | Sequence[str], *, mass: ArrayLike = 0, radius: ArrayLike = 0,
            parent: str | None = None, position: ArrayLike | None = None,
            velocity: ArrayLike | None = None, a: ArrayLike | None = None,
            q: ArrayLike | None = None, e: ArrayLike | None = None, i: ArrayLike | None = None,
            node: ArrayLike | None = None, argp: ArrayLike | None = None,
            mean_anom: ArrayLike | None = None, tp: ArrayLike | None = None) -> None:
        """Adds a body, or one for each row of the arrays; "rock" then names "rock 1" and so on.

        Give an absolute position and velocity, or elements about the parent, which by default is
        the first body. The first body may have neither, and rests at the origin.
        """
        elements = dict(a=a, q=q, e=e, i=i, node=node, argp=argp, mean_anom=mean_anom, tp=tp)
        given = [value is not None for value in elements.values()]
        if any(given) and (position is not None or velocity is not None):
            raise _core.InputError("give a position and velocity or elements, not both")
        if not any(given) and position is None and (len(self) > 0 or velocity is not None):
            raise _core.InputError("a body needs a position, or elements")
        columns = [("mass", amounts("mass", mass)), ("radius", amounts("radius", radius))]
        if any(given):
            columns += [(key, amounts(key, 0 if value is None else value))
                        for key, value in elements.items()]
        for key, value in () if any(given) else (("position", position), ("velocity", velocity)):
            vectors = amounts(key, [0, 0, 0] if value is None else value)
            if vectors.shape[-1:] != (3,):
                raise _core.InputError(f"{key}: expected rows of 3 values, got {vectors.shape}")
            columns += [(key, vectors[..., axis]) for axis in range(3)]

        shapes = {key: column.shape for key, column in columns if column.shape}
        if not isinstance(name, str):
            shapes["name"] = (len(name),)
        if len(set(shapes.values())) > 1 or any(len(shape) > 1 for shape in shapes.values()):
            raise _core.InputError(f"expected lists of one length, got the shapes {shapes}")
        count = max(shapes.values(), default=(1,))[0]
        if not isinstance(name, str):
            names = [str(each).strip() for each in name]
        else:
            stem = name.strip()
            names = [f"{stem} {k + 1}" for k in range(count)] if shapes else [stem]
        rows = numpy.empty((count, len(columns)))
        for k, (_, column) in enumerate(columns):
            rows[:, k] = column
        self._native.add(names, parent, rows, given if any(given) else [])

    def recenter(self) -> None:
        """Moves all bodies so that their barycentre rests at the origin."""
        self._native.recenter()

    def command(self, action: str, **keys: object) -> None:
        """Takes the keys of a scene's [[command]]. With no time, it acts at the epoch."""
        self._native.command(_words.command_keys(action, keys))

    def world(self, *, threads: int | None = None, simd: str | None = None) -> World:
        """At the epoch, to step by hand."""
        native = self._native.world(_words.options(threads=threads, simd=simd))
        return World._wrap(native, native.energies())

    def run(self, duration: Duration | None = None, *, steps: int | None = None,
            until: Date | None = None, every: Duration | None = None, archive: Path | None = None,
            force: bool = False, threads: int | None = None, simd: str | None = None) -> World:
        """Runs as `orrery run` does, by default to the scene's own end, and returns the last world.

        An `archive` gets a record at each `every`, such as "1 yr" or "100 steps". `force`
        overwrites one that exists. After Ctrl-C, `resume` goes on from it.
        """
        if every is not None and archive is None:
            raise TypeError("every needs an archive; Scene.samples gives the worlds on the way")
        if archive is not None and not force and os.path.isfile(archive):
            raise _core.InputError(f"{os.fspath(archive)} exists; resume continues an archive, "
                                   "and force=True overwrites it")
        (last,) = self._start(False, duration, steps=steps, until=until, every=every,
                              archive=archive, force=force, threads=threads, simd=simd)
        return last

    def samples(self, duration: Duration | None = None, *, every: Duration,
                steps: int | None = None, until: Date | None = None, threads: int | None = None,
                simd: str | None = None) -> Iterator[World]:
        """The worlds at the start, at each `every` after it, and at the end."""
        return self._start(True, duration, steps=steps, until=until, every=every, threads=threads,
                           simd=simd)

    def _start(self, each_sample: bool, duration: Duration | None,
               **options: object) -> Iterator[World]:
        if len(self) == 0:
            raise _core.InputError("the scene has no bodies")
        run = _core.start(self._native, _words.options(**{"for": duration}, **options))
        return drive(run, self._native.world({}).energies(), each_sample)

    def to_toml(self) -> str:
        """A scene file, which the programs run to the same bits."""
        return self._native.text()

    def copy(self) -> Scene:
        return Scene._wrap(self._native.configured({}))

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Scene:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        text = self.to_toml()
        if len(self) == 0 or len(text.encode()) > LARGEST_TEXT:
            raise _core.InputError("a pickled scene needs a body, and has at most 64 MiB; "
                                   "a world of any size can be pickled")
        return loads, (text,)

    @property
    def name(self) -> str:
        return self._native.name()

    def __len__(self) -> int:
        return self._native.size()

    def __repr__(self) -> str:
        return f"<Scene {self.name!r} of {len(self)} bodies>"


def load(source: Path, **options: object) -> Scene:
    """A built-in scene by name, a scene file, a table, a catalogue, or an archive's scene.

    The options are those of `orrery run` that set up a scene: count=1000, add=["comets.csv"].
    """
    return Scene._wrap(_core.load(os.fsencode(source), _words.scene_options(options)))


def loads(text: str, **options: object) -> Scene:
    """The same for the text of a scene file."""
    return Scene._wrap(_core.loads(text, _words.scene_options(options)))
