"""Reading the files that a document names, or that stand beside it."""

import os
from collections.abc import Mapping
from functools import cached_property, lru_cache

from thoughtlint.files.documents import FileError, read_text
from thoughtlint.files.paths import Stamp, is_inside, stamp_of
from thoughtlint.files.projects import Project, project_root
from thoughtlint.model.other_files import BESIDE, OtherFile, Unread

_Looked = tuple[dict[str, Stamp], OtherFile]  # With the places that were looked at.


class Neighbours:
    """Reads from a document's folder or the project's root, and never from outside the project.

    `buffers` has the text of each file that an editor holds open, by its real path.
    """

    def __init__(self, path: str, project: Project, buffers: Mapping[str, str]) -> None:
        self._path, self._project, self._buffers = path, project, buffers
        self._known: dict[str, _Looked] = {}

    def read(self, name: str) -> OtherFile:
        known = self._known
        if name not in known or any(stamp_of(place) != stamp for place, stamp in known[name][0].items()):
            known[name] = self._beside(name.removeprefix(BESIDE)) if name.startswith(BESIDE) else self._named(name)
        file = known[name][1]
        return OtherFile(file.path, self._buffers[file.path]) if file.path in self._buffers else file

    @cached_property
    def _folder(self) -> str:
        return os.path.dirname(os.path.abspath(self._path))

    @cached_property
    def _real_folder(self) -> str:
        return os.path.realpath(self._folder)

    def _root(self) -> str:
        return project_root(self._path, self._project, os.getcwd())

    def _named(self, name: str) -> _Looked:
        if "\0" in name:
            return {}, OtherFile("", Unread("that is no file name; correct it"))
        root = self._root()
        places = [os.path.join(folder, name.replace("\\", "/")) for folder in (self._folder, root)]
        return {place: stamp_of(place) for place in places}, _first_file(places, root)

    def _beside(self, name: str) -> _Looked:
        place = os.path.join(self._folder, name)
        stamps = {place: stamp_of(place)}
        if not name:
            return stamps, _listing(self._real_folder, stamps[place])
        if not (stamps[place] or os.path.lexists(place)):
            return stamps, OtherFile(os.path.join(self._real_folder, name), Unread("there is no such file"))
        file = _first_file([place], self._root())
        if isinstance(file.content, Unread):
            return stamps, file._replace(content=Unread(file.content.cause.partition(";")[0], exists=True))
        return stamps, file


@lru_cache(maxsize=16)
def _listing(folder: str, stamp: Stamp) -> OtherFile:
    """Every file of a folder may ask for it."""
    try:
        return OtherFile(folder, "\n".join(sorted(name for name in os.listdir(folder) if "\n" not in name)))
    except OSError as error:
        return OtherFile(folder, Unread(str(error.strerror), exists=True))


def _first_file(places: list[str], root: str) -> OtherFile:
    real_root = os.path.realpath(root)
    inside = [place for place in map(os.path.realpath, places) if place == real_root or is_inside(place, root)]
    if not inside:
        return OtherFile("", Unread("it lies outside the project; name a file inside it"))
    target = next(filter(os.path.isfile, inside), None)
    if target is None:
        exists = any(map(os.path.exists, inside))
        what = "it is not a file" if exists else "there is no such file"
        return OtherFile(
            inside[0], Unread(f"{what}; give its path from this file's folder or the project's root", exists)
        )
    try:
        return OtherFile(target, read_text(target))
    except FileError as error:
        return OtherFile(target, Unread(str(error), exists=True))
