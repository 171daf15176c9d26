"""Wrong flags, and streams that were closed before the command started."""

import pytest

from command_line import GOOD, SKIPPED, cli, posix_only, process, write


def test_a_flag_must_be_spelt_in_full():
    write({"a.md": GOOD})
    assert cli("check", "--format", "json", "a.md").code == 0
    assert cli("check", "--form", "json", "a.md").code == 2


def test_a_wrong_argument_is_echoed_as_text():
    said = cli("check", "-\x1b[31m.md")
    assert (said.code, "[31m.md" in said.err, "\x1b" in said.err) == (2, True, False)


def test_a_wrong_flag_for_the_hook_does_not_hold_the_agent():
    said = cli("hook", "--confg", "a.toml")
    assert (said.code, "--confg" in said.err) == (1, True)
    assert cli("hook", "--help").code == 0


@posix_only
@pytest.mark.parametrize("closing", [">&-", "2>&-", ">&- 2>&-"])
@pytest.mark.parametrize(("text", "code"), [(GOOD, 0), (SKIPPED, 1)], ids=["clean", "faulty"])
def test_with_an_output_closed_the_exit_code_still_tells(closing, text, code):
    write({"a.md": text})
    said = process(f"thoughtlint check a.md {closing}")
    assert (said.code, said.err, "Read 1 file" in said.out) == (code, "", closing == "2>&-")


@posix_only
def test_a_closed_input_is_named():
    said = process("thoughtlint check - <&-")
    assert (said.code, said.err) == (2, "thoughtlint: -: standard input is closed\n")


@posix_only
def test_an_endless_input_is_read_only_up_to_the_limit():
    said = process("yes 'Goal: more' | thoughtlint check --protocol thought-protocol -")
    assert (said.code, "limit-exceeded" in said.out) == (1, True)


def test_operands_may_stand_on_both_sides_of_a_flag():
    write({"a.md": GOOD, "b.md": SKIPPED})
    assert cli("check", "a.md", "--format", "concise", "b.md") == cli("check", "--format", "concise", "a.md", "b.md")
    assert "reason" in cli("new", "sequential-thinking", "--as", "yaml", "reason").out
    assert cli("check", "a.md", "--unheard-of", "b.md").code == 2


def test_the_template_of_a_log_in_json_lines_can_be_appended_to():
    write({"log.jsonl": cli("new", "thought-protocol", "--as", "jsonl").out + '{"type": "bogus", "content": "A"}\n'})
    assert "thought-type-unknown" in cli("check", "--protocol", "thought-protocol", "log.jsonl").out
