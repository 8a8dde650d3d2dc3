"""A world at one moment."""

from __future__ import annotations

import datetime
import operator
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

from . import _core, _words, units

Floats = NDArray[numpy.float64]
Integers = NDArray[numpy.int64]

PICKLE_FORMAT = 1


class Event(NamedTuple):
    """Something that happened. `body` and `other` are ids."""

    kind: str
    step: int
    fraction: float
    time: float
    jd_tdb: float
    body: int | None
    other: int | None
    speed: float
    distance: float
    text: str


class Elements(NamedTuple):
    """Osculating elements, with NaN where a body has none. `tp` is the time to pericentre."""

    a: Floats
    q: Floats
    e: Floats
    i: Floats
    node: Floats
    argp: Floats
    mean_anom: Floats
    tp: Floats


class Craft(NamedTuple):
    """`spent` and `reserve` are changes of speed, and `reason` is the latest decision."""

    fuel_kg: float
    spent: float
    reserve: float
    phase: str
    reason: str


class World:
    """All bodies at one moment, from `Scene.world`, a run or an archive.

    Each array is a new copy with a row for each body, in order of id. A copy or a pickle of a world
    goes on with the same bits.
    """

    _native: _core.World
    _first: tuple[float, float]  # What the energy error is measured against.
    _events: list[Event]

    def __init__(self) -> None:
        raise TypeError("a world comes from Scene.world, Scene.run or an Archive")

    @classmethod
    def _wrap(cls, native: _core.World, first: tuple[float, float],
              events: Iterable[tuple[Any, ...]] = ()) -> World:
        world = cls.__new__(cls)
        world._native, world._first, world._events = native, first, [Event(*row) for row in events]
        return world

    def _attend(self) -> None:
        fresh = [Event(*row) for row in self._native.take_events()]
        self._events += fresh
        _words.warn(self._native.take_warnings() + complaints(fresh))

    def step(self, count: int = 1) -> None:
        """Goes on to a later whole step, unless it halts. Ctrl-C leaves it sound on the way."""
        if not 0 <= operator.index(count) < 2**62:
            raise _core.InputError(f"cannot take {count} steps; a negative dt runs backward")
        target = self.steps + count
        while not self._native.step_to(target):
            self._attend()
        self._attend()

    def run_to(self, time: _words.Duration | None = None, *,
               date: _words.Date | None = None) -> None:
        """Goes exactly to a time from the epoch, or a date. A stop never changes the run."""
        if (time is None) == (date is None) or isinstance(time, datetime.date):
            raise TypeError("give either a time or date=")
        when = _words.word(date) if time is None else _words.word(time, " tu")
        while not self._native.run_to(when, time is None):
            self._attend()
        self._attend()

    def command(self, action: str, **keys: object) -> int | None:
        """Takes the keys of a scene's [[command]], and acts now unless they give a time.

        Returns the id that a spawned body gets.
        """
        spawned = self._native.command(_words.command_keys(action, keys))
        self._attend()
        return spawned

    def take_events(self) -> list[Event]:
        """What has happened since the last call, or since the sample before this one."""
        self._attend()
        events, self._events = self._events, []
        return events

    def copy(self) -> World:
        self._attend()
        return World._wrap(self._native.copy(), self._first, self._events)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> World:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        self._attend()
        state, fraction = self._native.stored()
        return {"format": PICKLE_FORMAT, "state": state, "fraction": fraction, "first": self._first,
                "events": [tuple(event) for event in self._events]}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        if stored["format"] > PICKLE_FORMAT:
            raise _core.InputError("the world was pickled by a later version of Orrery")
        self._native = _core.World(stored["state"], stored["fraction"])
        self._first = stored["first"]
        self._events = [Event(*row) for row in stored["events"]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, World) and self.hash == other.hash

    def __len__(self) -> int:
        return self._native.size()

    def __repr__(self) -> str:
        return f"<World of {len(self)} bodies at step {self.steps}, {self.date}>"

    def _table(self, columns: int) -> Floats:
        return numpy.empty((len(self), columns))

    def _properties(self) -> Floats:
        self._native.fill_properties(table := self._table(4))
        return table

    def _states(self) -> Floats:
        self._native.fill_states(table := self._table(6))
        return table

    def row(self, name: str) -> int:
        """Where a body is in the arrays. Rows move up when one goes; ids stay."""
        return int(self.ids.searchsorted(self._native.id_of(name)))

    @property
    def names(self) -> list[str]:
        return self._native.names()

    @property
    def ids(self) -> Integers:
        return self._properties()[:, 0].astype(numpy.int64)

    @property
    def parents(self) -> Integers:
        """Their ids, or -1."""
        return self._properties()[:, 1].astype(numpy.int64)

    @property
    def masses(self) -> Floats:
        return self._properties()[:, 2].copy()

    @property
    def radii(self) -> Floats:
        return self._properties()[:, 3].copy()

    @property
    def positions(self) -> Floats:
        return self._states()[:, :3].copy()

    @property
    def velocities(self) -> Floats:
        return self._states()[:, 3:].copy()

    def elements(self, center: str | None = None) -> Elements:
        """About a body, or else about each one's parent."""
        about = None if center is None else self._native.id_of(center)
        self._native.fill_elements(table := self._table(8), about)
        return Elements(*table.T.copy())

    def craft(self, name: str) -> Craft:
        return Craft(*self._native.craft(self._native.id_of(name)))

    @property
    def steps(self) -> int:
        """Whole steps since the epoch."""
        return self._native.clock()[0]

    @property
    def time(self) -> float:
        """Since the epoch, in tu."""
        return self._native.clock()[1]

    @property
    def years(self) -> float:
        return self.time / units.year

    @property
    def jd_tdb(self) -> float:
        return self._native.clock()[2]

    @property
    def dt(self) -> float:
        return self._native.clock()[3]

    @property
    def date(self) -> str:
        return self._native.date()

    @property
    def hash(self) -> str:
        """Of the whole state: the one that the command line prints."""
        return self._native.hash()

    @property
    def halted(self) -> bool:
        """Whether a contact has stopped it, under collisions="halt"."""
        return self._native.halted()

    @property
    def energy(self) -> float:
        return self._native.energy()

    @property
    def energy_error(self) -> float:
        """The relative change since the epoch, less what commands and collisions added."""
        return self._native.energy_error(self._first)


def complaints(events: list[Event]) -> list[str]:
    return [f"step {event.step}: {event.text}" for event in events
            if event.kind in ("rejected", "impossible")]
