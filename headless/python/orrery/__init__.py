"""A solar-system and N-body simulator that gives the same bits on every machine.

    >>> import orrery
    >>> world = orrery.load("planets").run(duration="10 yr")
    >>> world.positions[world.row("Mars")]

Text carries its unit, as in "384400 km". Plain numbers, in and out, are in au, solar masses, the
time unit tu and degrees; `orrery.units` converts. `orrery.plot` draws.
"""

import importlib
from typing import Any

from . import units
from ._archive import Archive, resume
from ._core import InputError, SimulationError, numerics_version
from ._core import builtin_scenes as scenes
from ._core import version as __version__
from ._scene import Scene, load, loads
from ._words import OrreryWarning
from ._world import Craft, Elements, Event, World

__all__ = ["Archive", "Craft", "Elements", "Event", "InputError", "OrreryWarning", "Scene",
           "SimulationError", "World", "__version__", "load", "loads", "numerics_version", "resume",
           "scenes", "units"]

# Pickles then name no private module.
for _class in (Archive, Craft, Elements, Event, OrreryWarning, Scene, World):
    _class.__module__ = __name__
load.__module__ = loads.__module__ = resume.__module__ = __name__


def __getattr__(name: str) -> Any:
    """Imports matplotlib only for those who draw."""
    if name != "plot":
        raise AttributeError(f"module 'orrery' has no attribute {name!r}")
    return importlib.import_module(".plot", __name__)
