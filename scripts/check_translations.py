#!/usr/bin/env python3
"""Fails if a text that users see is not marked for gettext, or lacks a sound translation.

With --template, prints a catalogue of all the texts instead, for msgmerge or a new language.
"""

import ast
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORDS = ROOT / "client_gl/words"

Key = tuple[str, str, str]  # The context, the text, and its plural.

LITERALS = r'(?:"(?:[^"\\\n]|\\.)*"\s*)+'
GAP = r"\{[^}]*\}"

# The command line and the faults of drivers and asset packs are English, like the manual.
ENGLISH_FILES = r"(main|launch|run_to_files|studio)\.cpp|(assets|gl|platform|render)/.*"

# Names, and words that are typed or never shown.
NOT_TEXT = (r"Orrery \| |English|Deutsch .*|New|Comet|Halley|UTF-8|JD| TDB| ?\(approximate\)|"
            r"(\w+illion )?(tonnes|Suns)|(Moon|Earth|Jupiter|Sun)s?|"
            r"craft tabs|v \+= a dt/2|x \+= v dt|transfer to Mars; park|100 m/s prograde|Pad\+|"
            r"const |cycle \[back\]| retrograde|#.*|[-0-9.]+ \w+(/s)?|ACTION .*|[A-Z ,]+ ?\[.*")
KEY_FILES = {"app/input.hpp", "app/keymap.cpp", "app/menus/line_editor.cpp", "app/menus/menu.cpp",
             "app/actions.hpp", "ui/shell.cpp", "run_window.cpp"}
KEYS = r"(?:(?:(?:Ctrl|Alt|Shift|Pad)\+)*(?:[A-Z][-\w]*|\W|\d)? ?)*"


def run(*command: str | Path) -> str:
    result = subprocess.run(command, cwd=ROOT, check=False, capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(result.stderr)
    return result.stdout


def entries(catalogue: str) -> dict[Key, list[str]]:
    """The translations of each text in a .po file."""
    found = {}
    for block in catalogue.split("\n\n"):
        fields = [(name, ast.literal_eval(f"({text})"))
                  for name, text in re.findall(rf"^(msg\S+) ({LITERALS})", block, re.MULTILINE)]
        named = dict(fields)
        if named.get("msgid"):
            key = (named.get("msgctxt", ""), named["msgid"], named.get("msgid_plural", ""))
            found[key] = ["" if "#, fuzzy" in block else text
                          for name, text in fields if name.startswith("msgstr")]
    return found


def extract(files: list[Path], *options: str) -> list[Key]:
    return list(entries(run("xgettext", "--from-code=UTF-8", "--force-po", "-o", "-", *options,
                            *files)))


def wanted_texts(sources: list[Path]) -> dict[Key, bool]:
    """Each text, and whether it is a Message, whose gaps are filled with finished words."""
    marked = extract(sources, "-k", "-ktr", "-kN_", "-ktr_in:1c,2", "-ktr_plural:1,2")
    speakers = [path for line in (WORDS / "sources.txt").read_text().splitlines()
                if not line.startswith("#") for path in sorted(ROOT.glob(line))]
    core = [key for key in extract(speakers, "-a")
            if re.search(r"[a-z]{3}|\b(of|or)\b", re.sub(GAP, "", key[1])) and " " in key[1]
            and not re.search(r"[\\|]|^ ", key[1])]
    scripts = "".join(path.read_text() for path in sorted((ROOT / "sim_core/data").rglob("*.lua")))
    joined = re.sub(r'"\s*\.\.\s*"|^\s*--.*', "", scripts, flags=re.MULTILINE)
    literals = re.findall(r'"((?:[^"\\\n]|\\.)*)"', joined)
    core += extract(sorted((ROOT / "sim_core/cli").glob("*.cpp")), "-k", "-ksay")
    lessons = [("", text, "") for text in literals if re.search(r"[\w}][.?]( |$)", text)]
    scenes = [("", text, "") for path in sorted((ROOT / "sim_core/data/scenes").glob("*.toml"))
              for text in re.findall(r'^description = "(.*)"', path.read_text(), re.MULTILINE)]
    return dict.fromkeys(marked + scenes, False) | dict.fromkeys(core + lessons, True)


def unmarked_texts(sources: list[Path]) -> list[str]:
    """Literals that read like words for people, and that go through no gettext call."""
    verbs = {verb for path in sources if path.name.startswith("verbs_")
             for verb in re.findall(r'\{"(\w+)", "[^"]*",\s+N_', path.read_text())}
    token = (rf"//.*|#include.*|'(?:[^'\\]|\\.)'|R\"\(.*?\)\"|\b(?:tr|N_)\(\s*{LITERALS}|"
             rf"\b(?:tr_in|tr_plural)\(\s*{LITERALS},\s*(?:{LITERALS})?|({LITERALS})")
    faults = []
    for path in sources:
        name = path.relative_to(ROOT / "client_gl").as_posix()
        code = "" if re.fullmatch(ENGLISH_FILES, name) else path.read_text()
        for found in re.finditer(token, code):
            text = ast.literal_eval(f"({found[1]})") if found[1] else ""
            words = re.sub(GAP, "", text)
            if (re.search(r"[A-Z][a-z]|[a-z]{3} | [a-z]{3}", words) and text.split()[0] not in verbs
                    and not re.fullmatch(NOT_TEXT, text)
                    and not (name in KEY_FILES and all(re.fullmatch(KEYS, word)
                                                       for word in words.split()))):
                line = code.count("\n", 0, found.start()) + 1
                faults.append(f"client_gl/{name}:{line}: {text!r} does not go through tr")
    return faults


def fills_the_same_gaps(text: str, translation: str, is_message: bool) -> bool:
    gaps = [gap.strip("{}").partition(":") for gap in re.findall(GAP, text)]
    wanted = {(number if number.isdigit() else str(k), "" if is_message else form)
              for k, (number, _, form) in enumerate(gaps)}
    used = re.findall(r"\{(\d*):?([^}]*)\}", translation)
    if not any(number for number, _ in used):
        used = [(str(k), form) for k, (_, form) in enumerate(used)]
    return translation.count("{") == translation.count("}") == len(used) and set(used) == wanted


def catalogue_faults(path: Path, wanted: dict[Key, bool]) -> list[str]:
    run("msgfmt", "--check-format", "-o", "/dev/null", path)
    known = entries(path.read_text())
    faults = [f"no translation of {key[1]!r}" for key in wanted if not all(known.get(key, [""]))]
    faults += [f"the gaps differ in the translation of {key[1]!r}" for key, texts in known.items()
               if not all(fills_the_same_gaps(key[1], text, wanted.get(key, False))
                          for text in texts)]
    faults += [f"{key[1]!r} is no longer used" for key in known
               if key not in wanted and key[0] not in ("body", "unit")]
    return [f"{path.relative_to(ROOT)}: {fault}" for fault in faults]


def template(wanted: dict[Key, bool]) -> str:
    def quoted(text: str) -> str:
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'

    blocks = ['msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"']
    for context, text, plural in wanted:
        blocks.append((f"msgctxt {quoted(context)}\n" if context else "")
                      + f"msgid {quoted(text)}\n"
                      + (f'msgid_plural {quoted(plural)}\nmsgstr[0] ""\nmsgstr[1] ""' if plural
                         else 'msgstr ""'))
    return "\n\n".join(blocks)


def main() -> int:
    sources = sorted((ROOT / "client_gl").rglob("*.[ch]pp"))
    wanted = wanted_texts(sources)
    if sys.argv[1:] == ["--template"]:
        print(template(wanted))
        return 0
    faults = unmarked_texts(sources)
    for path in sorted(WORDS.glob("*.po")):
        faults += catalogue_faults(path, wanted)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
