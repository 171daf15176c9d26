"""The records of one folder, known by their file names."""

import os
from collections import defaultdict
from functools import cached_property

from thoughtlint.model.other_files import BESIDE, OtherFiles, Unread
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import name_key

# `0012-queue-mail.md` and `adr-12.md`, but neither a date nor a part such as `0012-1-retries.md`.
_FILE = lazy(
    r"(?:(?P<series>[a-z]{2,12})[-_ ]?)?(?!(?:19|20)\d\d\D)(?P<number>[0-9]{1,5})(?![-_. ]\d+[-_. ])"
    r"(?:[-_. ]+(?P<slug>.*?))?(?:\.[a-z]{2}(?:[-_][a-z]{2,4})?)?\.(?:md|mdx|markdown)"
)
_DECISION = lazy(r"(?im)^#{1,4} +\W*(?:\d\W+)?decision\W*$")
_ANNEX = lazy(r"(?<![a-z])(?:addend|amendment|annex|appendix|supplement|template)")
_DIGITS = lazy(r"[0-9]{1,9}")
_MOST_TWINS = 3  # More files with one number are a series of another kind.


class RecordName(NamedTuple):
    file: str
    series: str
    number: int
    slug: str

    def is_version_of(self, other: "RecordName") -> bool:
        """A translation or an annex goes by the number of its record."""
        shorter, longer = sorted((self.slug, other.slug), key=len)
        is_longer = not shorter or (longer.startswith(shorter) and not longer[len(shorter) :][:1].isalpha())
        return is_longer or bool(_ANNEX.search(f"{self.slug} {other.slug}"))


def record_name(file: str) -> RecordName | None:
    match = _FILE.fullmatch(file.lower())
    if match is None or not int(match["number"]):  # Templates take 0000.
        return None
    return RecordName(file, match["series"] or "", int(match["number"]), match["slug"] or "")


class Folder:
    def __init__(self, listing: str) -> None:
        self.entries = frozenset(listing.splitlines())
        self.may_have_folders = any("." not in entry for entry in self.entries)
        self.records: dict[int, list[RecordName]] = defaultdict(list)
        for name in filter(None, map(record_name, sorted(self.entries, key=str.lower))):
            self.records[name.number].append(name)

    def earlier_twin(self, own: RecordName, files: OtherFiles) -> str:
        """Only a file that shares its number is opened, so a check costs the same in a folder of any size."""
        twins = [name for name in self.records.get(own.number, ()) if name.series == own.series]
        if len(twins) > _MOST_TWINS:
            return ""
        earlier = (name for name in twins if name.file.lower() < own.file.lower() and not name.is_version_of(own))
        return next((name.file for name in earlier if files.facts(BESIDE + name.file, _is_record) is True), "")

    def file_of(self, number: int, series: str) -> str:
        """Of several with that number, a record's name is shorter than those of its versions."""
        names = self.records.get(number, ())
        return min(names, key=lambda name: (name.series != series, len(name.file))).file if names else ""

    @cached_property
    def numbers(self) -> set[int]:
        """A record may also be kept in another format, or as a folder."""
        return {int(match[0]) for match in map(_DIGITS.search, self.entries) if match}


def folder_of(files: OtherFiles) -> Folder | None:
    folder = files.facts(BESIDE, Folder)
    return None if isinstance(folder, Unread) else folder


def folder_key(files: OtherFiles) -> str:
    return name_key(os.path.basename(files.file(BESIDE).path))


def _is_record(text: str) -> bool:
    return _DECISION.search(text.replace("\r", "\n")) is not None
