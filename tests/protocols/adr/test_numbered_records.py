"""Nygard's records, against their file names and their folder."""

import os

import pytest

import thoughtlint
from lsp_client import Client
from thoughtlint.engine.checker import Checker
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source

OWN = "0012-queue-mail.md"


def record(title="12. Queue mail", status="Accepted", consequences="Mail comes later."):
    parts = {"Status": status, "Context": "Sending is slow.", "Decision": "We queue it.", "Consequences": consequences}
    return f"# {title}\n" + "".join(f"\n## {name}\n\n{text}\n" for name, text in parts.items())


@pytest.fixture
def check(tmp_path):
    def run(text, name=OWN, beside=(), **options):
        for file, content in {name: text, **dict(beside)}.items():
            (tmp_path / file).parent.mkdir(exist_ok=True)
            (tmp_path / file).write_bytes(content.encode())
        return [found.rule for found in thoughtlint.check(text, tmp_path / name, **options)]

    return run


@pytest.mark.parametrize("title", ["11. Queue", "ADR 0011: Queue", "ADR-11 Queue", "[ADR-011] Queue", "0011 - Queue"])
def test_a_title_with_another_number(check, title):
    assert check(record(title)) == ["id-mismatch"]
    assert check(record(title).replace("\n", "\r\n")) == ["id-mismatch"]
    assert check(record(title.replace("11", "12"))) == []


@pytest.mark.parametrize("title", ["2-factor login", "3D maps", "404 pages", "1.5 million rows", "ADR 2024-01-05"])
def test_a_title_may_open_with_a_number_of_its_own(check, title):
    assert check(record(title)) == []


@pytest.mark.parametrize("name", ["queue.md", "2024-01-05-queue.md", "20240105-queue.md", "0000-blank.md"])
def test_a_file_with_no_number_is_no_record(check, name):
    assert check(record("11. Queue", consequences="[TODO: them]"), name) == []


def test_the_later_of_two_records_is_reported(check):
    assert check(record(), beside={"0012-drop-ftp.md": record("12. Drop FTP")}) == ["id-duplicate"]
    assert check(record("12. Drop FTP"), "0012-drop-ftp.md") == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("0012-queue-mail.de.md", record()),
        ("0012-appendix-costs.md", record()),
        ("0012-benchmarks.md", "# Timings\n"),
        ("0012-diagram.svg", "<svg/>"),
        ("0011-drop-ftp.md", record("11. Drop FTP")),
    ],
)
def test_other_files_may_share_its_number(check, name, text):
    assert check(record(), beside={name: text}) == []


@pytest.mark.parametrize(
    "status",
    [
        "Superceded by [15. Drop mail](0015-drop-mail.md)",
        "* Superseded by ADR-0015",
        "**Superseded by** 15",
        "**Superseded** by [ADR 15](./0015-drop-mail.md)",
        "Superseded on 2026-03-01 by ADR 15",
        "Superseded by\n[ADR 15](0015-drop-mail.md)",
    ],
)
def test_a_successor_must_be_there(check, status):
    assert check(record(status=status)) == ["reference-invalid"]
    assert check(record(status=status), beside={"0015-renamed.md": record("15. Drop mail")}) == []


@pytest.mark.parametrize(
    "status", ["Superseded by [ADR 15](../web/0015-a.md)", "Superseded by RFC 15", "~~Superseded by ADR 15~~"]
)
def test_a_successor_elsewhere_is_not_judged(check, status):
    assert check(record(status=status)) == []


def test_an_archive_need_not_hold_the_successor(check):
    assert check(record(status="Superseded by ADR 15"), f"archive/{OWN}") == []


def test_sections_are_owed_only_in_a_declared_file(check):
    text = record(consequences="None").replace("## Context", "## Why")
    assert check(text) == []
    assert check(text, protocol="adr") == ["phase-skipped"]


def test_a_record_that_madr_reads_is_reported_once(check):
    text = record("11. Queue").replace("## Decision\n", "## Considered Options\n\n- Queue\n- Thread\n\n## Decision\n")
    text = text.replace("We queue it.", "Chosen option: Queue, because [TODO: the reason]")
    assert check(text) == ["id-mismatch", "placeholder-left"]
    subjects = Checker(OWN, Format.MARKDOWN).check(Source(text)).subjects
    assert [subject.grammar.name for subject in subjects if subject.summary()] == ["madr"]


def test_a_folder_is_listed_once_for_all_its_records(tmp_path, monkeypatch):
    for number in range(1, 21):
        (tmp_path / f"{number:04}-mail.md").write_text(record(f"{number}. Mail"))
    os.utime(tmp_path, (1e9, 1e9))
    listed = []
    for name in ("scandir", "listdir"):
        real = getattr(os, name)
        monkeypatch.setattr(os, name, lambda path, real=real: listed.append(path) or real(path))
    for path in sorted(tmp_path.glob("*.md")):
        assert thoughtlint.check(path.read_text(), path) == []
    assert len([path for path in listed if str(path) == str(tmp_path)]) <= 2


def test_a_name_that_only_starts_with_the_same_letters_is_no_version(check):
    assert check(record(), "0012-user-roles.md", {"0012-use.md": record()}) == ["id-duplicate"]
    assert check(record(), "0012-use.md", {"0012-use-de.md": record(), "0012-user-roles.md": record()}) == []


@pytest.mark.parametrize("cited", ["[14. Se‸nd](0014-send.md)", "[14](./0014-s‸end.md)", "A‸DR-0014", "1‸4"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_editor_shows_and_opens_the_successor(tmp_path, cited, line_end):
    text, successor = record(status=f"Superseded by {cited}"), record("14. Send at once").replace("\n", line_end)
    for name, content in {OWN: text, "0014-send.md": successor, "0014-send.de.md": record("14. Senden")}.items():
        (tmp_path / name).write_bytes(content.encode())
    with Client(tmp_path, "plain") as client:
        client.open(OWN, text)
        shown = client.ask_at_cursor("hover")["contents"]["value"]
        assert "14. Send at once" in shown
        assert "Status: Accepted" in shown
        (place,) = client.ask_at_cursor("definition")
        assert place["uri"] == (tmp_path / "0014-send.md").as_uri()
        assert place["range"] == {"start": {"line": 0, "character": 2}, "end": {"line": 0, "character": 18}}

        client.open("0014-send.md", successor.replace("Accepted", "Proposed"))
        client.open(OWN, text)
        assert "Status: Proposed" in client.ask_at_cursor("hover")["contents"]["value"]
        (tmp_path / "0013-other.md").write_bytes(b"\xff\0")
        assert client.open(OWN, record(status="Superseded by ADR-‸0013")) == []
        assert not client.ask_at_cursor("definition")
