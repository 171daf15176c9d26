"""Exit 0 means that every declared file was checked, and each format says why one was not."""

import json
import os

import pytest

from command_line import GOOD, ORDINARY, SKIPPED, WRONG_TOTAL, cli, commit_all, findings, found, posix_only, read, write
from helpers import example

FORMATS = ["text", "concise", "json", "github", "sarif", "junit"]
LATIN_1 = b"Caf\xe9\n"


def declare(*globs, folder="."):
    write({f"{folder}/thoughtlint.toml": "".join(f'protocols."{glob}" = "sequential-thinking"\n' for glob in globs)})


def hook(name, **fields):
    return cli("hook", stdin=json.dumps({"hook_event_name": name, "cwd": os.getcwd(), **fields}))


def behind_a_link():
    write({"../elsewhere/notes/deep/a.md": SKIPPED})
    os.symlink("../elsewhere/notes", "notes")
    return "notes/deep/a.md", "REASON is missing"


def with_no_extension():
    write({"notes/a": SKIPPED})
    return "notes/a", "REASON is missing"


def in_latin_1():
    write({"notes/a.md": LATIN_1})
    return "notes/a.md", "not UTF-8"


@posix_only
@pytest.mark.parametrize("in_repository", [False, True])
@pytest.mark.parametrize("make", [behind_a_link, with_no_extension, in_latin_1])
def test_every_format_and_command_gives_the_cause(make, in_repository):
    declare("notes/**")
    if in_repository:
        commit_all()
    path, cause = make()
    for format in FORMATS:
        code, out, err = cli("check", "--format", format)
        said = out + err if format in ("text", "concise") else out
        assert (code != 0, path in said, cause in said) == (True, True, True), format
    for format in ("text", "json", "html"):
        out = cli("report", "--format", format).out
        assert (path in out, cause in out) == (True, True), format
    for code, _, err in (hook("Stop"), hook("PostToolUse", tool_input={"file_path": path})):
        assert (code, path in err, cause in err) == (2, True, True)


def test_json_lists_a_file_that_was_not_checked_in_its_place():
    declare("b.md")
    write({"a.md": SKIPPED, "b.md": LATIN_1, "c.md": SKIPPED})
    assert found() == ["a.md phase-skipped", "b.md not-checked", "c.md phase-skipped"]
    assert len({tuple(row) for row in findings()}) == 1
    assert "Could not check 1 file." in cli("check", "b.md").out


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", GOOD),
        ("a.md", WRONG_TOTAL),
        ("a.md", "<!-- thoughtlint-protocol: madr -->\n"),
        ("a.yaml", example("thought-log.yaml")),
    ],
    ids=["run", "table", "comment", "log"],
)
def test_reasoning_in_another_encoding_is_trouble(name, text, encoding):
    data = f"{text}\n# Café\n".encode(encoding, errors="replace")
    write({name: data})
    code, _, err = cli("check", "--fix")
    assert (code, f"{name}: it is not UTF-8" in err, os.path.getsize(name)) == (2, True, len(data))
    write({"thoughtlint.toml": 'protocols."a.*" = "none"'})
    assert cli("check").code == 0


def test_the_flag_declares_as_a_glob_does():
    write({"a/plan": SKIPPED, "a/tool.py": SKIPPED, "b/plan.md": LATIN_1})
    assert cli("check").code == 0
    assert found("--protocol", "sequential-thinking") == ["a/plan phase-skipped", "b/plan.md not-checked"]


def test_a_folder_s_glob_leaves_the_pictures_and_tools_in_it_alone():
    declare("notes/**")
    write({"notes/a.md": GOOD, "notes/.gitkeep": "", "notes/b.png": b"\x89PNG\xff", "notes/c.py": "pass", "d": SKIPPED})
    code, out, _ = cli("check")
    assert (code, out.count("Passed over"), "Passed over notes/c.py" in out) == (0, 1, True)


def test_other_names_are_read_if_the_glob_spells_them_or_they_show_reasoning():
    declare("notes/**", "*.{rst,adoc}", ".plan")
    write({"notes/0001.use-queues": ORDINARY, "notes/a.v2": SKIPPED, "b.rst": ORDINARY, ".plan": ORDINARY})
    assert found() == [
        ".plan run-unfinished",
        "b.rst run-unfinished",
        "notes/0001.use-queues run-unfinished",
        "notes/a.v2 phase-skipped",
    ]
    assert found("--force-exclude", "b.rst", "thoughtlint.toml") == ["b.rst run-unfinished"]


@posix_only
def test_a_link_is_followed_for_declared_files_alone():
    declare("notes/plans/*.md")
    write({"../there/plans/a.md": SKIPPED, "../there/b.md": SKIPPED})
    os.symlink("../there", "notes")
    os.symlink("../there", "other")
    assert found() == ["notes/plans/a.md phase-skipped"]
    cli("check", "--fix")
    assert (os.path.islink("notes"), read("../there/plans/a.md") != SKIPPED) == (True, True)


@posix_only
@pytest.mark.parametrize(("glob", "name"), [("*.md", "real/a.md"), ("notes/**", "notes/a.md")])
def test_loops_end_and_a_file_with_two_names_is_checked_once(glob, name):
    declare(glob)
    write({"real/a.md": SKIPPED})
    os.mkdir("other")
    for target, link in [("real", "notes"), ("..", "real/up"), ("../other", "real/on"), ("../real", "other/back")]:
        os.symlink(target, link)
    assert found() == [f"{name} phase-skipped"]


@posix_only
def test_a_declared_link_that_is_broken_is_trouble_and_an_editor_s_lock_is_not():
    declare("*.md")
    os.symlink("nowhere", "a.md")
    os.symlink("nowhere", ".#b.md")
    assert found() == ["a.md not-checked"]


@pytest.mark.parametrize("format", FORMATS)
def test_a_glob_that_matches_nothing_gets_a_notice(format):
    declare("notes/*.md", "ntoes/*.md")
    write({"notes/a.md": GOOD})
    code, out, err = cli("check", "--format", format)
    said = err if format == "json" else out
    assert (code, "ntoes/*.md" in said, "notes/*.md" in said) == (0, True, False)


def test_a_glob_is_judged_only_when_all_its_ground_was_seen():
    declare("gone/**")
    declare("lost/**", folder="team")
    declare("away/**", folder="../apart")
    write({"docs/a.md": GOOD})
    assert "matches no file" not in cli("check", "docs", "docs/a.md").out
    assert cli("check").out.count("matches no file") == 2
    assert 'team/thoughtlint.toml: "lost/**" matches no file' in cli("check", "team").out
    assert "away/**" in cli("check", "--config", "../apart/thoughtlint.toml").out
