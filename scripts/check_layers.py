#!/usr/bin/env python3
"""Checks that every #include runs down the layers, that no two files depend on each other, that
front ends stay out of the core, and that only integrate/ names an integration method."""

import graphlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A module may include itself and the layers below its own.
LAYERS = [
    {"math", "text"}, {"time"}, {"spk"}, {"state", "orbit"}, {"gravity"}, {"forces"},
    {"collide"}, {"integrate"}, {"substep"}, {"craft", "observe"}, {"step"}, {"world"},
    {"scene"}, {"store", "script", "sky"}, {"run"},
]
RANK = {module: rank for rank, layer in enumerate(LAYERS) for module in layer}

# The module that each public header belongs to. The others are plain types that all may use.
PUBLIC = {header: module for module, headers in {
    "orbit": "elements",
    "world": "world tree_check flight cluster",
    "scene": "scene run clones golden setup scene_index csv centres parameters_input",
    "sky": "sky event_details appearance",
    "store": "dump spk archive ensemble file safeguard",
    "run": "soak soak_batch recorder drift interrupt output_files file_stream slices json",
}.items() for header in headers.split()}
PLAIN = {"body", "command", "craft", "error", "forces", "helpers", "message", "methods",
         "quantity", "say", "settings", "time", "totals", "units", "vec3", "version"}

# The same for the client. Only the layers from "gl" up may see a graphics library.
CLIENT_LAYERS = ["math", "words", "assets", "play", "view", "app", "sound", "gl", "platform",
                 "render", "ui"]
GRAPHICS = r"(glad|GLFW|EGL)/.*|imgui.*"
SYSTEM = r"(GLFW|EGL|sys)/.*|AL/alc\.h|(libspeechd|unistd|fcntl|poll|dlfcn)\.h|csignal"
SYSTEM_USE = r'\b(getenv|setlocale)\b|"/(usr|etc|dev)/'


def includes(path: Path) -> list[tuple[int, str, str]]:
    """The line, the opening bracket and the name of each #include."""
    found = (re.match(r'\s*#\s*include\s*(["<])([^">]+)', line)
             for line in path.read_text().splitlines())
    return [(number, match[1], match[2]) for number, match in enumerate(found, 1) if match]


def module_of(name: str) -> str:
    """For a plain public header, the empty string."""
    folder, stem = name.split("/")[0], Path(name).stem
    if folder != "orrery":
        return folder
    return "" if stem in PLAIN else PUBLIC.get(stem, name)


def may_include(module: str, name: str) -> bool:
    target = module_of(name)
    return target in ("", module) or RANK.get(target, len(LAYERS)) < RANK.get(module, -1)


def client_may_include(folder: str, bracket: str, name: str) -> bool:
    """Files at the top of the client may include all of it."""
    rank = CLIENT_LAYERS.index(folder) if folder in CLIENT_LAYERS else len(CLIENT_LAYERS)
    target = name.split("/")[0]
    if bracket == "<":
        if re.fullmatch(SYSTEM, name):
            return folder == "platform"
        needs_gl = re.fullmatch(GRAPHICS, name) is not None
        return target not in RANK and (not needs_gl or rank >= CLIENT_LAYERS.index("gl"))
    if "/" not in name:
        return rank == len(CLIENT_LAYERS)
    return target in ("orrery", "cli", *CLIENT_LAYERS[:rank + 1])


def is_allowed(path: Path, bracket: str, name: str) -> bool:
    parts = path.relative_to(ROOT).parts
    ours = bracket == '"' or name.split("/")[0] in {*RANK, "orrery"}
    if parts[:2] == ("sim_core", "src"):
        return not ours or may_include(parts[2], name)
    if parts[:2] == ("sim_core", "include"):
        if not ours:  # A public header takes the standard library alone.
            return "internal" in parts or re.fullmatch(r"[a-z_]+", name) is not None
        if "internal" in name and "internal" not in parts:
            return False
        return name.startswith("orrery/") and may_include(module_of("/".join(parts[2:])), name)
    if parts[:2] == ("sim_core", "cli"):
        return not ours or name.startswith(("orrery/", "cli/"))
    if parts[0] == "client_gl" or path.name == "frame_bench.cpp":
        return client_may_include(parts[1], bracket, name)
    return not ours or name.startswith(("orrery/", "cli/")) or (
        ".." not in name and any((folder / name).exists()
                                 for folder in (path.parent, ROOT / parts[0])))


def cycle_of(paths: list[Path]) -> list[str]:
    """A header and its source count as one file, so a cycle of calls shows as well."""
    def unit(path: Path) -> str:
        return path.relative_to(ROOT).with_suffix("").as_posix()

    graph: dict[str, set[str]] = {}
    for path in paths:
        roots = (path.parent, ROOT / path.relative_to(ROOT).parts[0], ROOT / "sim_core/src",
                 ROOT / "sim_core/include")
        used = {unit(root / name) for _, bracket, name in includes(path) for root in roots
                if bracket == '"' and (root / name).exists()}
        graph.setdefault(unit(path), set()).update(used - {unit(path)})
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return [f"these files depend on each other: {' <- '.join(error.args[1])}"]
    return []


def main() -> int:
    paths = [path for folder in ("sim_core", "headless", "client_gl", "bench", "tests/matrix")
             for path in sorted((ROOT / folder).rglob("*.[ch]pp"))]
    faults = [f"{path.relative_to(ROOT)}:{line}: must not include {name}"
              for path in paths for line, bracket, name in includes(path)
              if not is_allowed(path, bracket, name)]
    faults += [f"{path.relative_to(ROOT)}: only platform/ may depend on the operating system"
               for path in sorted((ROOT / "client_gl").rglob("*.[ch]pp"))
               if path.parent.name != "platform" and re.search(SYSTEM_USE, path.read_text())]
    faults += [f"{path.relative_to(ROOT)}: only integrate/ may name a method; ask its MethodInfo"
               for path in paths if "integrate" not in path.parts
               and re.search(r"Integrator::(?!automatic)", path.read_text())]
    faults += cycle_of(paths)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
