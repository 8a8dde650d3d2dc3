#!/usr/bin/env python3
"""Usage: unpack_archive.py ARCHIVE...

Writes each frame's tables to ARCHIVE.N, uncompressed, as seeds for the fuzzer.
"""

import struct
import subprocess
import sys
from pathlib import Path

HEAD = struct.Struct("<8sIIQQQQqdQQ")


def unpack(path: Path) -> None:
    rest = path.read_bytes()
    while rest:
        _, _, _, index, _, size, *_ = HEAD.unpack_from(rest)
        packed, rest = rest[HEAD.size:HEAD.size + size], rest[HEAD.size + size:]
        plain = subprocess.run(["zstd", "-dc"], input=packed, stdout=subprocess.PIPE, check=True)
        Path(f"{path}.{index}").write_bytes(plain.stdout)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        unpack(Path(name))
