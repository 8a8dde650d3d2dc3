"""Takes a run to its end, in calls that are short enough for Ctrl-C."""

import contextlib
import time
from collections.abc import Iterator

from . import _core, _words
from ._world import Event, World, complaints

CHECKPOINT_SECONDS = 300


def drive(run: _core.Run, first: tuple[float, float], each_sample: bool) -> Iterator[World]:
    """Yields each sample, or only the last. However it ends, an archive can be resumed."""
    events: list[Event] = []
    kept = time.monotonic()
    with contextlib.closing(run):
        try:
            while not run.done():
                arrived = run.advance(each_sample)
                fresh = [Event(*row) for row in run.take_events()]
                events += fresh
                _words.warn(run.take_warnings() + complaints(fresh))
                if run.done() or time.monotonic() - kept > CHECKPOINT_SECONDS:
                    run.keep()
                    kept = time.monotonic()
                if arrived:
                    native, latest = run.latest()
                    world = World._wrap(native, first, [*events, *latest])
                    events = []
                    if run.done():
                        _words.warn(filter(None, [_core.energy_warning(world.energy_error)]))
                    yield world
        except (KeyboardInterrupt, GeneratorExit):
            run.keep()
            raise
