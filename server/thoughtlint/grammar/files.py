"""Whether a grammar's files, and the lists that have IDs, fit together."""

from collections.abc import Iterator

from thoughtlint.grammar.format import Defect, Path, unknown_name
from thoughtlint.grammar.model import Raw
from thoughtlint.syntax.formats import Format, format_of


def file_defects(whole: Raw) -> Iterator[Defect]:
    files = whole.get("files", {})
    yield from _names(files)
    for name, phase in whole.get("phases", {}).items():
        if "file" in phase and phase["file"] not in files:
            yield unknown_name(("phases", name, "file"), phase["file"], "file of this grammar", files)
        elif files and "file" not in phase:
            yield Defect("field-missing", ("phases", name), '"file" is missing. Say which holds it.', on_key=True)
    lists: dict[Path, Raw] = {
        (kind, holder, "lists", name): part
        for kind in ("phases", "files")
        for holder, raw in whole.get(kind, {}).items()
        for name, part in raw.get("lists", {}).items()
    }
    for path in lists:
        yield from _list(path, lists)


def _names(files: Raw) -> Iterator[Defect]:
    seen: set[str] = set()
    for name in files:
        if "/" in name or "\\" in name or not name.isprintable() or format_of(name) is not Format.MARKDOWN:
            message = "Write the name of a Markdown file, without a folder, such as tasks.md."
            yield Defect("value-invalid", ("files", name), message, on_key=True)
        elif name.lower() in seen:
            yield Defect(
                "value-invalid", ("files", name), "Letter case does not tell files apart. Rename one.", on_key=True
            )
        seen.add(name.lower())
    if files and not any(file.get("headings") for file in files.values()):
        message = 'A name alone does not show a run. Give one file its "headings".'
        yield Defect("field-missing", ("files",), message, on_key=True)


def _list(path: Path, lists: dict[Path, Raw]) -> Iterator[Defect]:
    part = lists[path]
    with_ids = [other for other in lists if other != path and (lists[other].keys() & {"ids", "under"})]
    wholes = [str(other[-1]) for other in with_ids if other[:2] == path[:2] and "under" not in lists[other]]
    if "under" in part and part["under"] not in wholes:
        yield unknown_name((*path, "under"), part["under"], "list with IDs beside this one", wholes)
    if path[0] != "files":
        return
    if next(other for other in lists if other[-1] == path[-1]) != path:
        yield Defect("value-invalid", path, "Another list has this name. Rename one.", on_key=True)
    if not any(map(part.get, ("ids", "checkboxes", "under"))):
        message = 'Nothing tells its items from other text. Add "ids", "checkboxes" or "under".'
        yield Defect("field-missing", path, message, on_key=True)
    if "covers" in part and part["covers"] not in (names := [str(other[-1]) for other in with_ids]):
        yield unknown_name((*path, "covers"), part["covers"], "other list with IDs", names)
    for key in ("ids", "id_aliases"):
        for at, prefix in enumerate(part.get(key, ())):
            if not prefix[0].isalpha():
                yield Defect("value-invalid", (*path, key, at), "Start a prefix with a letter.")
