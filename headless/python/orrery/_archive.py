"""Archives: reading them, and going on with their runs."""

from __future__ import annotations

import functools
import operator
import os
import re
from collections.abc import Sequence
from typing import Any, overload

from . import _core, _words
from ._running import drive
from ._scene import Scene
from ._words import Date, Duration, Path
from ._world import Event, World


class Archive(Sequence[World]):
    """The samples of a run, as a list of worlds that are read when they are asked for."""

    def __init__(self, path: Path) -> None:
        self.path = os.fspath(path)
        self._native = _core.Archive(os.fsencode(path))
        _words.warn(self._native.notices())

    @functools.cached_property
    def _first(self) -> tuple[float, float]:
        return self._native.scene().world({}).energies()

    def __len__(self) -> int:
        return self._native.size()

    @overload
    def __getitem__(self, index: int) -> World: ...

    @overload
    def __getitem__(self, index: slice) -> list[World]: ...

    def __getitem__(self, index: int | slice) -> World | list[World]:
        if isinstance(index, slice):
            return [self[k] for k in range(len(self))[index]]
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"{self.path} has {len(self)} records, and no record {index}")
        native, events = self._native.record(index % len(self))
        return World._wrap(native, self._first, events)

    def nearest(self, date: Date) -> World:
        return self[self._native.nearest(_words.word(date)) or 0]

    def events(self) -> list[Event]:
        """Of the whole run."""
        return [event for world in self for event in world.take_events()]

    def scene(self) -> Scene:
        return Scene._wrap(self._native.scene())

    def __reduce__(self) -> tuple[Any, ...]:
        return Archive, (self.path,)

    def __repr__(self) -> str:
        return f"<Archive {self.path!r} of {len(self)} records>"


def resume(archive: Path, duration: Duration | None = None, *, steps: int | None = None,
           until: Date | None = None, threads: int | None = None, simd: str | None = None) -> World:
    """Goes on to the run's end, or to a new one counted from its start. Returns the last world."""
    run = _core.resume(os.fsencode(archive), _words.options(
        **{"for": duration}, steps=steps, until=until, threads=threads, simd=simd))
    if re.search(rb'"(csv|dump|events|max_energy_error)":', run.note()):
        run.close()
        raise _core.InputError(f"{os.fspath(archive)}: its run has further files or an energy "
                               "bound, so go on with the program: orrery resume")
    if run.done():
        run.keep()
        run.close()
        return Archive(archive)[-1]
    (last,) = drive(run, _core.Archive(os.fsencode(archive)).scene().world({}).energies(), False)
    return last
