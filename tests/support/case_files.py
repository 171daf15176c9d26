"""The suites in `cases/`: documents, edits to them, and the findings that they must get."""

from typing import NamedTuple

import yaml

from helpers import ROOT, changed, find

FOLDER = ROOT / "tests" / "cases"


class Case(NamedTuple):
    title: str
    name: str
    text: str
    expect: list
    beside: dict
    fixed: list | None
    kept: list

    def placed_in(self, folder):
        for name, text in self.beside.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, "utf-8")
        return folder / self.name


def _case(suite, entry):
    base = FOLDER / entry["base"] if "base" in entry else None
    text = changed(base.read_text("utf-8-sig") if base else entry["text"], entry.get("change", {}))
    if "move_to_end" in entry:
        match = find(entry["move_to_end"], text)
        text = text[: match.start()] + text[match.end() :] + "\n" + match[0]
    text = entry.get("prepend", "") + text + entry.get("append", "")
    name = entry.get("file") or (base.name if base else "notes.md")
    title = f"{suite}: {entry['name']}"
    return Case(title, name, text, entry["expect"], entry.get("beside", {}), entry.get("fixed"), entry.get("kept", []))


def _for_each_base(entry):
    if "*" not in entry.get("base", ""):
        return [entry]
    bases = [path.relative_to(FOLDER).as_posix() for path in sorted(FOLDER.glob(entry["base"]))]
    assert bases
    return [entry | {"base": base, "name": f"{entry['name']} ({base})"} for base in bases]


CASES = [
    _case(path.stem, each)
    for path in sorted(FOLDER.glob("*.yaml"))
    for entry in yaml.load(path.read_text("utf-8"), yaml.CSafeLoader)
    for each in _for_each_base(entry)
]
