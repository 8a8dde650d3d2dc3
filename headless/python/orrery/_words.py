"""Python's values in the words of the command line and of scene files, whose readers check them."""

import datetime
import difflib
import numbers
import os
import re
import sys
import warnings
from collections.abc import Iterable

import numpy

from . import _core

Path = str | os.PathLike[str]
Duration = str | float | datetime.timedelta  # "10 yr", or tu.
Date = str | datetime.date  # A datetime with no zone is in UTC.
Options = dict[str, list[bytes]]


class OrreryWarning(UserWarning):
    """What the command line would print as a warning."""


def warn(messages: Iterable[str]) -> None:
    """Blames the first caller outside this package."""
    for message in messages:
        level = 1
        while sys._getframe(level).f_globals.get("__package__") == __package__:
            level += 1
        warnings.warn(message, OrreryWarning, stacklevel=level + 1)


def word(value: object, unit: str = "") -> str:
    if isinstance(value, (numpy.datetime64, numpy.timedelta64)):
        value = value.astype(f"{value.dtype.kind}8[us]").item()
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        return f"{value // datetime.timedelta(microseconds=1)}e-6 s"
    if isinstance(value, numbers.Integral):
        return f"{value}{unit}"
    if isinstance(value, numbers.Real):  # A whole one may be a count.
        return (repr(float(value)).removesuffix(".0") if value else repr(float(value))) + unit
    if isinstance(value, (str, os.PathLike)):
        return os.fsdecode(value)
    raise TypeError(f"expected text, a number, a date or a path, got {value!r}")


def options(**given: object) -> Options:
    """Those of a run. None and False are left out."""
    units = {"for": " tu", "every": " tu"}
    return {name: [b"" if value is True else os.fsencode(word(value, units.get(name, "")))]
            for name, value in given.items() if value is not None and value is not False}


def scene_options(given: dict[str, object]) -> Options:
    found = {}
    for key, value in given.items():
        name = key.replace("_", "-")
        form = _core.option_forms.get(name)
        if key in ("steps", "duration", "until", "every", "threads", "simd"):
            raise TypeError(f"{key} is an option of Scene.run")
        if form is None:
            near = difflib.get_close_matches(name, _core.option_forms, 1)
            raise TypeError(f"there is no option {key}"
                            + (f"; did you mean {near[0].replace('-', '_')}?" if near else ""))
        if value is None or (not form and not value):
            continue
        if form.endswith("|on|off") and isinstance(value, bool):
            value = "on" if value else "off"
        if form == "LIST" and isinstance(value, (list, tuple)):
            value = "+".join(value)
        values = value if isinstance(value, (list, tuple)) and form.endswith("...") else [value]
        found[name] = [os.fsencode(word(each, " tu" * (form == "DURATION"))) for each in values]
    return found


def toml_value(value: object) -> str:
    if isinstance(value, (bool, numpy.bool_)):
        return str(value).lower()
    if isinstance(value, (list, tuple, numpy.ndarray)):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, numbers.Real) and not isinstance(value, numpy.timedelta64):
        return word(value)
    escaped = re.sub(r'[\x00-\x1f\x7f"\\.]', lambda found: f"\\u{ord(found[0]):04x}", word(value))
    return f'"{escaped}"'


def command_keys(action: str, keys: dict[str, object]) -> str:
    return "".join(f"{toml_value(key)} = {toml_value(value)}\n"
                   for key, value in [("action", action), *keys.items()] if value is not None)
