#!/usr/bin/env python3
"""Writes the client's table of actions into the manual. With --check, fails if that is due."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MANUAL = ROOT / "docs/accessibility.md"
HEADER = "| To | Keys | Gamepad | Action |\n|---|---|---|---|\n"


def table() -> str:
    source = (ROOT / "client_gl/app/actions.hpp").read_text()
    rows = []
    for name, keys, title in re.findall(r'X\((\w+), +\w+, +"(.*?)",.*N_\("(.*)"\)', source):
        board = " ".join(f"`{key}`" for key in keys.split() if not key.startswith("Pad+"))
        pad = ", ".join(key[4:] for key in keys.split() if key.startswith("Pad+"))
        rows.append(f"| {title} | {board} | {pad} | `{name.replace('_', '-')}` |\n")
    return HEADER + "".join(rows)


def main() -> int:
    old = MANUAL.read_text()
    before, _, rest = old.partition(HEADER)
    new = before + table() + re.sub(r"\A(\|.*\n)*", "", rest)
    if sys.argv[1:] != ["--check"]:
        MANUAL.write_text(new)
    elif new != old:
        print(f"{MANUAL.name} is out of date; run scripts/key_table.py", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
