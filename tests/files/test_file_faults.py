"""Files, disks and pipes that misbehave. Each fault gets a clear error, and none costs the user any text."""

import ctypes
import errno
import json
import os
import signal
import sys
from pathlib import Path

import pytest

import thoughtlint
from command_line import COMMAND, GOOD, SKIPPED, cli, command_after, found, process, read, write
from helpers import example

resource = pytest.importorskip("resource")

FIXED = thoughtlint.fix(SKIPPED)
FIX = ("check", "--fix")
# Each way to name a file that is then read.
READERS = [
    "check {}",
    "check --fix {}",
    "report {}",
    "convert --to json {}",
    "grammar infer {}",
    "grammar check {}",
    "check --config {}",
    "check --baseline {}",
]


@pytest.fixture(autouse=True)
def no_bytecode(monkeypatch):
    """A limit on the size of files would cut it short."""
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")


def is_untouched():
    return (read("a.md"), os.listdir()) == (SKIPPED, ["a.md"])


def _heed_permissions():
    """Root gives up the two capabilities by which it reads and writes anything."""
    drop_from_bounding_set, dac_override, dac_read_search = 24, 1, 2
    if os.geteuid() == 0 and sys.platform == "linux":
        for capability in (dac_override, dac_read_search):
            ctypes.CDLL(None).prctl(drop_from_bounding_set, capability, 0, 0, 0)


@pytest.fixture
def unprivileged(tmp_path):
    secret = tmp_path / "secret"
    secret.touch(mode=0)
    if process(["cat", secret], preexec_fn=_heed_permissions).code == 0:
        pytest.skip("this user may read anything, and cannot give that up")
    yield lambda *arguments: process([*COMMAND, *arguments], preexec_fn=_heed_permissions)
    if os.path.isdir("locked"):
        os.chmod("locked", 0o700)


def test_a_read_only_file_is_reported_and_the_rest_are_fixed(unprivileged):
    write({"a.md": SKIPPED, "b.md": SKIPPED})
    os.chmod("a.md", 0o444)
    for code, out, err in (unprivileged(*FIX), cli(*FIX)):
        assert (code, err) == (2, "thoughtlint: a.md: not fixed: it is read-only\n")
        assert "error[phase-skipped]" in out
        assert (read("a.md"), read("b.md")) == (SKIPPED, FIXED)


def test_a_file_in_a_read_only_folder_stays_whole(unprivileged):
    write({"locked/a.md": SKIPPED})
    os.chmod("locked", 0o555)
    code, _, err = unprivileged(*FIX)
    assert (code, err) == (2, "thoughtlint: locked/a.md: not fixed: permission denied\n")
    assert read("locked/a.md") == SKIPPED


def test_what_may_not_be_read_is_trouble_and_the_rest_is_checked(unprivileged):
    write({"locked/a.md": GOOD, "b.md": SKIPPED, "c.md": GOOD})
    os.chmod("locked", 0)
    os.chmod("c.md", 0)
    code, out, err = unprivileged("check")
    assert (code, err) == (2, "thoughtlint: locked: permission denied\nthoughtlint: c.md: permission denied\n")
    assert "b.md" in out


def _limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(SKIPPED.encode()) + 20,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def test_a_full_disk_leaves_the_original_whole():
    write({"a.md": SKIPPED})
    code, _, err = process([*COMMAND, *FIX], preexec_fn=_limit_file_size)
    assert (code, err) == (2, "thoughtlint: a.md: not fixed: file too large\n")
    assert is_untouched()


def test_a_disk_that_turns_out_full_on_syncing(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write({"a.md": SKIPPED})
    monkeypatch.setattr(os, "fsync", full)
    assert cli(*FIX).err == "thoughtlint: a.md: not fixed: no space left on device\n"
    assert is_untouched()


def test_a_full_disk_leaves_a_baseline_whole():
    write({"a.md": SKIPPED})
    cli("check", "--write-baseline", "known.json")
    before = read("known.json")
    write({f"{number}.md": SKIPPED for number in range(20)})
    code, _, err = process([*COMMAND, "check", "--write-baseline", "known.json"], preexec_fn=_limit_file_size)
    assert (code, err, read("known.json")) == (2, "thoughtlint: known.json: not written: file too large\n", before)


def test_a_write_that_is_killed_halfway_leaves_the_original_whole():
    """With its default action back, the signal for a file that is too large ends the process in mid-write."""
    write({"a.md": SKIPPED})
    command = command_after("import signal; signal.signal(signal.SIGXFSZ, signal.SIG_DFL)", *FIX)
    assert process(command, preexec_fn=_limit_file_size).code == -signal.SIGXFSZ
    assert read("a.md") == SKIPPED
    assert found() == ["a.md phase-skipped"]


def test_ctrl_c_during_a_write_leaves_the_original_and_nothing_else():
    write({"a.md": SKIPPED})
    setup = (
        "import os, signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
        "os.fsync = lambda _: signal.raise_signal(signal.SIGINT)"
    )
    assert process(command_after(setup, *FIX)) == (130, "", "")
    assert is_untouched()


def save_in_place(text):
    times = os.stat("a.md")
    write({"a.md": text})
    os.utime("a.md", ns=(times.st_atime_ns, times.st_mtime_ns))


def save_by_renaming(text):
    write({"a.tmp": text})
    os.replace("a.tmp", "a.md")


@pytest.mark.parametrize("save", [save_in_place, save_by_renaming])
@pytest.mark.parametrize("text", [SKIPPED.replace("Retries", "Repeats"), SKIPPED + "More.\n", GOOD], ids=len)
def test_a_save_made_while_a_file_is_being_fixed_is_kept(save, text, monkeypatch):
    write({"a.md": SKIPPED})
    monkeypatch.setattr(os, "fsync", lambda _: save(text))
    code, out, err = cli(*FIX)
    assert (code, read("a.md"), os.listdir()) == (2, text, ["a.md"])
    assert "a.md: not fixed: it was saved again" in err
    assert ("phase-skipped" in out, "Applied" in out) == (text != GOOD, False)


def test_a_file_deleted_while_it_is_being_fixed_stays_deleted(monkeypatch):
    write({"a.md": SKIPPED})
    monkeypatch.setattr(os, "fsync", lambda _: os.remove("a.md"))
    assert (cli(*FIX).code, os.listdir()) == (2, [])


def test_a_fix_never_makes_a_file_too_large_to_read(monkeypatch):
    monkeypatch.setattr("thoughtlint.files.writing.MAX_BYTES", len(SKIPPED.encode()))
    write({"a.md": SKIPPED})
    assert "a.md: not fixed: it would be over" in cli(*FIX).err
    assert is_untouched()


def test_mode_and_symlink_are_kept_and_the_time_is_new():
    write({"real/a.md": SKIPPED})
    os.chmod("real/a.md", 0o750)
    os.utime("real/a.md", (1, 1))
    os.symlink("real/a.md", "link.md")
    cli(*FIX, "link.md")
    status = os.stat("real/a.md")
    assert os.readlink("link.md") == "real/a.md"
    assert (read("real/a.md"), status.st_mode & 0o777, os.listdir("real")) == (FIXED, 0o750, ["a.md"])
    assert status.st_mtime > 1


def test_a_file_with_hard_links_is_left_alone():
    write({"a.md": SKIPPED})
    os.link("a.md", "../b.md")
    code, _, err = cli(*FIX)
    assert code == 2
    assert "a.md: not fixed: it has other hard links" in err
    assert os.path.samefile("a.md", "../b.md")
    assert is_untouched()


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda name: os.symlink(name, name), "too many levels of symbolic links"),
        (lambda name: os.symlink("nowhere", name), "no such file"),
        (os.mkfifo, "nothing was written to it"),
        (lambda name: Path(name).write_bytes(b"caf\xe9"), "not UTF-8"),
    ],
    ids=["link loop", "broken link", "idle pipe", "latin-1"],
)
def test_a_named_file_that_cannot_be_read_is_trouble(reader, make, cause, monkeypatch):
    monkeypatch.setattr("thoughtlint.files.documents._PATIENCE_SECONDS", 0)
    make("odd.md")
    code, _, err = cli(*reader.format("odd.md").split())
    assert code == 2
    assert "odd.md" in err
    assert cause in err


def test_pipes_and_broken_links_in_a_folder_are_left_alone():
    os.mkfifo("pipe.md")
    os.symlink("nowhere", "link.md")
    os.symlink("loop.md", "loop.md")
    os.symlink(".", "loop")
    assert cli("check") == (0, "Read 0 files; 0 held reasoning. Nothing to check.\n", "")


def test_a_pipe_with_a_writer_is_read_and_never_replaced():
    reading, writing = os.pipe()
    with open(writing, "wb") as pipe:
        pipe.write(SKIPPED.encode())
    with open(reading):
        code, out, err = cli(*FIX, f"/dev/fd/{reading}")
    assert code == 2
    assert "phase-skipped" in out
    assert "not fixed" in err


def test_a_config_that_is_a_broken_link_does_not_lapse_unnoticed():
    write({"a.md": GOOD})
    os.symlink("gone.toml", "thoughtlint.toml")
    code, _, err = cli("check")
    assert code == 2
    assert "thoughtlint.toml: no such file" in err


@pytest.mark.parametrize("make", [os.mkfifo, lambda name: os.symlink(name, name)], ids=["pipe", "link loop"])
def test_a_spec_or_a_grammar_that_is_no_file_is_not_waited_for(make):
    make("odd")
    write({"a.md": f"---\nspec: odd\n---\n{GOOD}"})
    assert found() == ["a.md reference-invalid"]
    write({"thoughtlint.toml": 'grammars = ["odd"]'})
    assert "there is no such file" in cli("check").err


PRINTERS = ["check", "check --format sarif", "check --diff", "report", "convert log.yaml --to json", "explain --all"]


@pytest.mark.parametrize("arguments", PRINTERS)
def test_a_reader_that_has_gone_ends_the_command_quietly(arguments):
    write({"a.md": SKIPPED, "log.yaml": example("thought-log.yaml")})
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        code, _, err = process([*COMMAND, *arguments.split()], stdout=pipe)
    assert (code, err) == (2, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_that_cannot_be_written_is_trouble():
    write({"a.md": GOOD})
    with open("/dev/full", "wb") as full:
        code, _, err = process([*COMMAND, "check"], stdout=full)
    assert code == 2
    assert err.endswith("no space left on device\n")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("locale", [{"LC_ALL": "C.UTF-8"}, {"LC_ALL": "C", "PYTHONUTF8": "0"}], ids=["UTF-8", "C"])
def test_names_in_any_encoding_under_any_locale(locale, monkeypatch):
    for name, value in locale.items():
        monkeypatch.setenv(name, value)
    names = [os.fsdecode(name) for name in (b"caf\xc3\xa9.md", b"d\xe9j\xe0/\xff.md")]
    write(dict.fromkeys(names, SKIPPED))

    def run(*arguments):
        return process([*COMMAND, *arguments])

    paths = [finding["path"] for finding in json.loads(run("check", "--format", "json").out)]
    assert list(map(os.fsencode, paths)) == list(map(os.fsencode, names))
    assert '"d%E9j%E0/%FF.md"' in run("check", "--format", "sarif").out
    assert run("check", "--format", "junit").out.count("<failure") == 2
    assert run("report", "--format", "html").out.count("item run") == 2
    assert run("check", "--write-baseline", "known.json").code == run("check", "--baseline", "known.json").code == 0
    assert "Read 1 file" in run("check", os.path.dirname(names[1])).out
    assert "Applied 2 fixes." in run(*FIX).out
    assert [read(name) for name in names] == [FIXED, FIXED]
