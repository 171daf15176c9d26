"""In a repository, the files that are checked are those that git does not ignore."""

import os
import random
from pathlib import Path

import pytest

from command_line import SKIPPED, commit_all, found, git, posix_only, write
from thoughtlint.files.walking import documents_in


def walked(folder="."):
    return [Path(path).as_posix() for path in documents_in(folder)]


def files(*names):
    write(dict.fromkeys(names, ""))


@pytest.mark.parametrize(
    ("rules", "kept"),
    [
        ({"../.gitignore": "*.md\n"}, ["B.md", "a.md", "d/c.md"]),
        ({".gitignore": "{a,B}.md\n"}, ["B.md", "a.md", "d/c.md"]),
        ({".gitignore": "\ufeffa.md\r\n"}, ["B.md", "d/c.md"]),
        ({".gitignore": "[[:upper:]].md\n"}, ["a.md", "d/c.md"]),
        ({".gitignore": b"# caf\xe9\na.md\n"}, ["B.md", "d/c.md"]),
        ({".gitignore": "d/\n!d/c.md\n"}, ["B.md", "a.md"]),
        ({".git/info/exclude": "d\n", ".ignore": "a.md\n"}, ["B.md", "a.md"]),
    ],
)
def test_patterns_mean_what_they_mean_to_git(rules, kept):
    git("init")
    git("config", "core.ignoreCase", "false")
    files("a.md", "B.md", "d/c.md")
    write(rules)
    assert walked() == kept


def test_git_s_settings_count():
    git("init")
    files("a.md", "B.md", "c.md")
    write({".gitignore": "b.MD\n", "../mine": "c.md\n"})
    git("config", "core.ignoreCase", "true")
    git("config", "core.excludesFile", os.path.abspath("../mine"))
    assert walked() == ["a.md"]


def test_a_tracked_file_is_never_ignored():
    write({"out/a.md": SKIPPED, "gone.md": ""})
    commit_all()
    os.remove("gone.md")
    write({".gitignore": "out/\n", "out/b.md": SKIPPED})
    assert found() == found("out") == ["out/a.md phase-skipped"]


@pytest.mark.parametrize("outer", ["none", "repository", "submodule"])
def test_an_inner_repository_has_its_own_rules(outer, monkeypatch):
    write({"inner/.gitignore": "b.md\n", "inner/tracked.md": ""})
    with monkeypatch.context() as there:
        there.chdir("inner")
        commit_all()
    write({".gitignore": "a.md\n"})
    files("a.md", "inner/a.md", "inner/b.md")
    if outer == "submodule":
        commit_all()
    elif outer == "repository":
        git("init")
    monkeypatch.setenv("GIT_DIR", os.path.abspath(".git"))  # As inside one of git's hooks.
    assert walked() == walked("inner") == ["inner/a.md", "inner/tracked.md"]


def test_an_ignored_folder_is_checked_when_it_is_named():
    git("init")
    write({".gitignore": "*\n", "out/.gitignore": "b.md\n"})
    files("out/a.md", "out/b.md", "out/deep/c.md")
    assert (walked(), walked("out"), walked("out/deep")) == ([], ["out/a.md", "out/deep/c.md"], ["out/deep/c.md"])


@pytest.mark.parametrize("in_repository", [False, True])
def test_without_git_the_ignore_files_are_read(in_repository, monkeypatch):
    if in_repository:
        git("init")
    write({".gitignore": "a.md\n", "d/.gitignore": "b.md\n"})
    files("d/a.md", "d/b.md", "d/c.md")
    monkeypatch.setenv("PATH", "")
    assert walked() == walked("d") == ["d/c.md"]


@posix_only
@pytest.mark.parametrize("seed", range(15))
def test_random_trees_agree_with_git(seed):
    chance = random.Random(seed)
    folders = ["", "a/", "a/b/", "a/b/c/", "[b]/", ":c/", ":c/a/"]
    patterns = ["*", "*.md", "!*.md", "a", "b/", "/a/*", "!b", "!*/", "**/c/**", "x.*", "!x.md", "/y.md", "*.txt"]
    names = [folder + name for folder in folders for name in ("x.md", "y.md", "é z.txt") if chance.random() < 0.6]
    git("init")
    files(*names)
    git("--literal-pathspecs", "add", *chance.sample(names, chance.randrange(3)))
    write({f"{folder}.gitignore": "\n".join(chance.sample(patterns, 2)) for folder in chance.sample(folders, 3)})
    listed = git("ls-files", "-z", "--cached", "--others", "--exclude-standard").out.split("\0")
    expected = sorted(set(listed).intersection(names))
    assert walked() == expected
    for folder in folders[1:]:
        if below := [name for name in expected if name.startswith(folder)]:
            assert walked(folder) == below
