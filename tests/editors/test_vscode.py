"""The packaged extension in real VS Code."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import zipfile
from contextlib import ExitStack
from importlib.metadata import distributions
from pathlib import Path

import pytest
from code_server import EXTENSION, Window, chromium, code_server, package, package_script
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from playwright.sync_api import expect
from real_editors import (
    CHAIN_REPORT,
    DECOMPOSE,
    PATH_WITH_SERVER,
    SCRIPTS,
    SYNTHESIZE,
    VALIDATE,
    WITHOUT_REASON,
    WRONG_TOTAL,
    wait_for,
    write_script,
)

import thoughtlint
from programs import require
from sample_plans import SPEC_KIT, write
from thoughtlint.settings.config import EDITOR_KEYS
from thoughtlint.syntax.formats import _BY_EXTENSION

INSTALL_TIMEOUT_MS = 600_000


@pytest.fixture(scope="module")
def vsix():
    return package()


@pytest.fixture(scope="module")
def browser(vsix):
    with chromium() as browser:
        yield browser.new_context(viewport={"width": 1200, "height": 900})


@pytest.fixture(scope="module")
def usual_address(vsix, tmp_path_factory):
    with code_server(tmp_path_factory.mktemp("vscode"), vsix, PATH_WITH_SERVER) as address:
        yield address


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "notes/.vscode").mkdir(parents=True)
    return tmp_path / "notes"


@pytest.fixture
def edit(request, vsix, browser, folder, tmp_path):
    """Opens `text` as plan.md. Given options for `code_server`, it does so in a VS Code of its own."""

    def edit(text, name="plan.md", **options):
        (folder / name).write_text(text)
        if options:
            address = running.enter_context(code_server(tmp_path / "vscode", vsix, **options))
        else:
            address = request.getfixturevalue("usual_address")
        window = Window(running.enter_context(browser.new_page()), address, folder)
        running.callback(window.page.screenshot, path=tmp_path / "last.png")  # To look at after a failure.
        window.open(name)
        return window

    with ExitStack() as running:
        yield edit


def configure(folder, **settings):
    prefixed = {f"thoughtlint.{key}": value for key, value in settings.items()}
    (folder / ".vscode/settings.json").write_text(json.dumps(prefixed))


def path_with_only(folder, **programs):
    """A PATH with these programs, and what code-server itself needs."""
    folder.mkdir()
    for name in ("sh", "bash", "dirname", "readlink", "uname"):
        (folder / name).symlink_to(shutil.which(name))
    for name, program in programs.items():
        write_script(folder / name, f'PATH="{os.environ["PATH"]}" exec "{program}" "$@"')
    return str(folder)


def write_witness(path, mark):
    """A working server that leaves a mark when it is run."""
    write_script(path, f'echo ran > "{mark}"; exec "{SCRIPTS}/thoughtlint" "$@"')


def write_python_without_venv(path):
    """As Debian's is. It is only ever asked `-I -c CODE`."""
    run = "import sys; sys.modules['ensurepip'] = None; exec(sys.argv[1])"
    write_script(path, f'exec "{sys.executable}" -c "{run}" "$3"')


def pins_in(vsix):
    with zipfile.ZipFile(vsix) as archive:
        return archive.read("extension/dist/requirements.txt").decode()


def fix_the_total(window):
    expect(window.squiggles).to_have_count(1)
    window.keyboard.press("Control+Home")
    window.keyboard.press("F8")
    window.quick_fixes("3.95")
    window.keyboard.press("Enter")
    window.wait_to_see("| 3.95 |")
    expect(window.squiggles).to_have_count(0)


def test_the_manifest_agrees_with_the_server():
    manifest = json.loads((EXTENSION / "package.json").read_text(encoding="utf-8"))
    assert manifest["version"] == thoughtlint.__version__
    settings = manifest["contributes"]["configuration"]["properties"]
    assert set(settings) == {f"thoughtlint.{key}" for key in (*EDITOR_KEYS, "enable", "path")}
    formats = json.loads((EXTENSION / "src/formats.json").read_text(encoding="utf-8"))
    assert formats == {extension: format.value for extension, format in _BY_EXTENSION.items()}


def test_the_extension_s_own_tests_pass(vsix):
    subprocess.run([require("npm"), "test"], cwd=EXTENSION, check=True)


def test_the_pins_have_hashes_and_name_no_registry(vsix):
    pins = pins_in(vsix)
    assert pins.count("==") >= 10
    assert not re.search(r"://|^-", pins, re.M)
    assert all("--hash=sha256:" in pin for pin in re.split(r"\n(?=\w)", pins))


def test_the_lock_file_works_with_any_registry():
    assert '"resolved"' not in (EXTENSION / "package-lock.json").read_text(encoding="utf-8")


def test_typing_shows_a_skipped_phase_and_its_fix_inserts_it(edit):
    window = edit(DECOMPOSE)
    expect(window.status).to_contain_text("REASON")
    window.keyboard.press("Control+End")
    window.keyboard.type(f"\n{VALIDATE}\n{SYNTHESIZE}")
    expect(window.page.locator(".squiggly-warning")).to_have_count(0)
    expect(window.page.locator(".squiggly-error")).to_have_count(1)

    window.keyboard.press("F8")
    expect(window.page.locator(".marker-widget")).to_contain_text("phase-skipped")
    window.quick_fixes("Insert REASON")
    window.keyboard.press("Enter")
    window.wait_to_see("1. Backoff schedule: [TODO")
    expect(window.page.locator(".squiggly-error")).to_have_count(0)


def test_a_deleted_stage_of_a_chain_report_is_restored_in_its_style(edit):
    window = edit(CHAIN_REPORT)
    expect(window.status).to_contain_text("T-V-F")
    for key in ("Control+Home", *["ArrowDown"] * 9, *["Shift+ArrowDown"] * 4, "Delete"):
        window.keyboard.press(key)
    expect(window.page.locator(".squiggly-error")).to_have_count(1)
    expect(window.status).to_contain_text("next: Adversarial Cycle")

    window.quick_fixes("Insert A")
    window.keyboard.press("Enter")
    window.wait_to_see("### S2 · AC")
    window.wait_to_see("Validation status: [TODO")
    expect(window.page.locator(".squiggly-error")).to_have_count(0)


def test_the_phase_due_next_expands_as_a_snippet(edit, folder):
    window = edit(DECOMPOSE)
    expect(window.status).to_be_visible()
    window.keyboard.press("Control+End")
    window.keyboard.type("\n[TH")
    expect(window.page.locator(".suggest-widget .monaco-list-row.focused")).to_contain_text("REASON")
    window.keyboard.press("Enter")
    window.wait_to_see("1. Backoff schedule: [TODO")
    for answer in ("exponential", "a key", "a table"):
        window.keyboard.type(answer)
        window.keyboard.press("Tab")
    window.keyboard.press("Control+s")
    reason = "1. Backoff schedule: exponential\n2. Duplicate deliveries: a key\n3. Dead letters: a table"
    expected = f"{DECOMPOSE}\n[THINKING]\nPHASE: REASON\n{reason}\n[/THINKING]"
    wait_for(lambda: (folder / "plan.md").read_text().strip() == expected, (folder / "plan.md").read_text)


def test_in_an_ordinary_file_a_begun_marker_opens_the_list_and_a_whole_one_closes_it(edit):
    window = edit(WRONG_TOTAL)
    expect(window.squiggles).to_have_count(1)
    suggestions = window.page.locator(".suggest-widget.visible")
    window.keyboard.press("Control+End")
    for begun, rest in (("[TH", "INKING]"), ("PHASE: ", "REASON")):
        window.keyboard.type(f"\n{begun}", delay=60)
        expect(suggestions).to_contain_text("DECOMPOSE")
        window.keyboard.type(rest, delay=200)
        expect(suggestions).to_have_count(0)


PROSE = "# Retries\n\nThe thing is that they think these through, then throttle the third.\n"


def test_a_begun_marker_opens_the_list_in_a_file_with_prose(edit, folder):
    (folder / "below.md").write_text(f"\n\n{PROSE}")
    (folder / "notes.txt").write_text(PROSE)
    window = edit(f"{PROSE}\n{WRONG_TOTAL}\nThat is the choice.\n")
    expect(window.squiggles).to_have_count(1)
    suggestions = window.page.locator(".suggest-widget.visible")
    for name, key in (("plan.md", "Control+End"), ("below.md", "Control+Home"), ("notes.txt", "Control+End")):
        window.open(name)
        window.keyboard.press(key)
        window.keyboard.type("[TH", delay=600)  # Slowly, so that in plain text VS Code first lists the words.
        expect(suggestions).to_contain_text("DECOMPOSE")
        window.keyboard.press("Escape")


def test_sticky_scroll_pins_the_phase_in_view(edit):
    filler = "More is said about it.\n" * 60
    phases = [DECOMPOSE, "[THINKING]\nPHASE: REASON\n[/THINKING]\n", VALIDATE]
    text = "\n".join(phase.replace("[/THINKING]", f"\n{filler}[/THINKING]") for phase in phases)
    window = edit(text)
    expect(window.status).to_be_visible()
    pinned = window.page.locator(".sticky-widget .sticky-line-content", has_text="PHASE")
    for name in ("REASON", "VALIDATE", "DECOMPOSE"):
        window.go_to_line(text.splitlines().index(f"PHASE: {name}") + 45)
        expect(pinned).to_have_text([re.compile(name)])


def test_every_file_that_we_read_is_served_whatever_its_language(edit, folder):
    languages = {
        "SKILL.md": "Skill",
        "a.prompt.md": "Prompt",
        "a.instructions.md": "Instructions",
        "a.agent.md": "Agent",
        "a.mdx": "Lua",
        "A.LOG": "Lua",
    }
    associations = {"files.associations": {"*.mdx": "lua", "*.log": "lua"}}
    (folder / ".vscode/settings.json").write_text(json.dumps(associations))
    skill = f"---\nname: notes\ndescription: Picks a store\n---\n\n{WRONG_TOTAL}"  # As VS Code wants one.
    for name in languages:
        (folder / name).write_text(WRONG_TOTAL)
    window = edit(skill, "SKILL.md")  # It alone must start the server.
    for name, language in languages.items():
        window.open(name)
        expect(window.page.locator('[id="status.editor.mode"]')).to_contain_text(language)
        fix_the_total(window)


def test_a_broken_config_leaves_a_mark_that_leads_to_its_line_until_it_is_mended(edit, folder):
    (folder / "thoughtlint.toml").write_text('# Ours\n[rules]\nscore-total = "warn ing"\n')
    (folder / "plan.md").write_text(WRONG_TOTAL)
    window = edit("print()\n", "other.py")
    expect(window.fault).to_have_text("thoughtlint.toml:3")
    window.fault.hover()
    expect(window.page.locator(".workbench-hover")).to_contain_text("score-total")
    window.fault.click()
    expect(window.tab).to_contain_text("thoughtlint.toml")
    expect(window.cursor).to_contain_text("Ln 3,")
    expect(window.page.locator(".squiggly-error")).to_have_count(1)
    expect(window.status).to_be_hidden()
    expect(window.fault).to_be_visible()

    for key in ("End", *["ArrowLeft"] * 4, "Backspace", "Control+s"):
        window.keyboard.press(key)
    expect(window.fault).to_be_hidden()
    expect(window.squiggles).to_have_count(0)
    window.open("plan.md")
    expect(window.page.locator(".squiggly-warning")).to_have_count(1)

    configure(folder, rules={"score-total": "loud"})
    expect(window.fault).to_have_text("thoughtlint settings")
    configure(folder)
    expect(window.fault).to_be_hidden()


def test_the_tooltip_and_the_lens_keep_to_their_own_run(edit, folder):
    window = edit(f"# Before\n\n{WITHOUT_REASON}\n# After\n\n{DECOMPOSE}")
    window.keyboard.press("Control+End")
    expect(window.status).to_contain_text("next: REASON")
    window.status.hover()
    expect(window.page.locator(".workbench-hover")).to_contain_text("1 finding to mend in this run; 1 more")

    lens = window.page.locator(".codelens-decoration a").last
    expect(lens).to_contain_text("next: REASON")
    lens.dblclick(delay=60)
    expect(lens).to_contain_text("next: VALIDATE")
    window.page.wait_for_timeout(1000)  # For a second insertion, which must not come.
    window.keyboard.press("Control+s")
    saved = wait_for(lambda: "REASON" in (text := (folder / "plan.md").read_text()) and text)
    assert re.findall(r"PHASE: (\w+)", saved.partition("# After")[2]) == ["DECOMPOSE", "REASON"]


ORDINARY = {
    "README.md": "# Widget\n\nSummary:\n\nContext: \n\n### Phase 1\n\n## Thoughts\n\nResearch\n",
    "CHANGELOG.md": "# Changelog\n\n## Phase 2\n\nDecision:\n- Goal:\n\nReason:\n\n### Step 0\n",
    "config.yaml": "thought\n- \nreason:\nstatus: pa\n",
    "notes.txt": "Research\nGoal\nPlan:\n",
    "by-hand.md": "[THINKING]\nPHASE: DECOMPOSE\n1. Size\n[/THINKING]\n\nDecision:\nReason:\n",
}


def test_what_is_typed_with_pauses_is_what_is_saved(edit, folder):
    # VS Code's own help would change the text too.
    own = {"editor.wordBasedSuggestions": "off", "editor.autoIndent": "none", "editor.trimAutoWhitespace": False}
    (folder / ".vscode/settings.json").write_text(json.dumps(own | {"[yaml]": own}))
    for name in ORDINARY:
        (folder / name).touch()
    window = edit(WRONG_TOTAL)
    expect(window.squiggles).to_have_count(1)  # The server is up.
    for name, text in ORDINARY.items():
        window.open(name)
        for line in text.splitlines():
            window.keyboard.type(line, delay=60)
            window.page.wait_for_timeout(1000 if line else 0)
            window.keyboard.press("Enter")
        window.keyboard.press("Control+s")
        assert wait_for((folder / name).read_text) == text


@pytest.mark.parametrize("name", ["new.md", "new.txt", "new.yaml"])
def test_a_name_is_completed_when_asked_for(edit, folder, name):
    (folder / name).touch()
    window = edit(WRONG_TOTAL)
    expect(window.squiggles).to_have_count(1)
    window.open(name)
    window.keyboard.type("sequ", delay=60)
    window.page.wait_for_timeout(1000)
    expect(window.page.locator(".suggest-widget.visible")).to_have_count(0)
    # Where VS Code dropped its own request, the first press is taken for that one, and the user asks again.
    expect(window.suggestions("whole run")).to_be_visible()


ADDS_A_PROVIDER_AT_EACH_KEY = """
const { languages, window } = require("vscode");
let [seen, repeats] = [0, 0];
languages.registerCompletionItemProvider("plaintext", {
  provideCompletionItems({ version }) {
    if (version === seen) window.setStatusBarMessage(`${++repeats} repeats`);
    else languages.registerCompletionItemProvider("css", { provideCompletionItems() {} });
    seen = version;
  },
});
"""


def test_no_list_opens_when_another_extension_makes_vs_code_ask_twice(edit, folder, tmp_path):
    (folder / "new.txt").touch()
    other = package_script(tmp_path / "other.vsix", ADDS_A_PROVIDER_AT_EACH_KEY)
    window = edit(WRONG_TOTAL, path=PATH_WITH_SERVER, beside=other)
    expect(window.squiggles).to_have_count(1)
    window.open("new.txt")
    window.keyboard.type("sequ", delay=1000)
    expect(window.page.locator(".statusbar")).to_contain_text("repeats")
    expect(window.page.locator(".suggest-widget.visible")).to_have_count(0)
    expect(window.suggestions("whole run")).to_be_visible()


def test_findings_leave_with_their_cause(edit, folder):
    for name in ("deleted.md", "renamed.md", "emptied.md"):
        (folder / name).write_text(WRONG_TOTAL)
    window = edit("Nothing yet.\n\n")
    problems = window.page.locator('[id="status.problems"]')

    def expect_errors(count):
        expect(problems).to_have_text(re.compile(rf"^\s*{count}\s"))

    expect_errors(3)
    window.keyboard.press("Control+End")
    window.keyboard.insert_text(WRONG_TOTAL)
    expect_errors(4)
    window.command("View: Revert and Close Editor")
    expect_errors(3)
    changes = {
        "deleted.md": Path.unlink,
        "renamed.md": lambda path: path.rename(path.with_suffix(".old")),
        "emptied.md": lambda path: path.write_text(""),
    }
    for done, (name, change) in enumerate(changes.items(), 1):
        window.open(name)
        expect(window.squiggles).to_have_count(1)
        window.command("View: Close All Editors")
        change(folder / name)
        expect_errors(3 - done)


def open_tasks(edit, folder):
    """With the cursor in the citation of FR-002."""
    write(folder, SPEC_KIT)
    window = edit(SPEC_KIT["plan.md"])
    window.open("tasks.md")
    expect(window.status).to_contain_text("spec-kit")
    for key in ("Control+Home", *["ArrowDown"] * 3, "End", "ArrowLeft", "ArrowLeft"):
        window.keyboard.press(key)
    return window


def wait_for_saved(folder, files):
    def saved():
        return {name: (folder / name).read_text(encoding="utf-8") for name in files}

    wait_for(lambda: saved() == files, saved)


def test_a_task_leads_to_its_requirement_which_is_renamed_in_three_files_and_undone(edit, folder):
    window = open_tasks(edit, folder)
    window.keyboard.press("F12")
    expect(window.page.locator(".tab.active")).to_contain_text("spec.md")
    expect(window.cursor).to_contain_text("Ln 12,")
    expect(window.page.locator(".codelens-decoration", has_text="2 tasks, 1 done")).to_be_visible()

    window.rename("FR-002", "FR-010")  # VS Code saves the files of a rename by itself.
    renamed = {name: text.replace("FR-002", "FR-010") for name, text in SPEC_KIT.items()}
    renamed["tasks.md"] = renamed["tasks.md"].replace("FR-001 to", "FR-001, FR-010, FR-003 to")
    wait_for_saved(folder, renamed)
    unsaved = window.page.locator(".tab.dirty")
    expect(unsaved).to_have_count(0)  # An undo during a save would leave its file looking saved.

    window.keyboard.press("Control+z")
    expect(unsaved).to_have_count(3)
    window.wait_to_see("FR-002")
    window.command("File: Save All Files")
    wait_for_saved(folder, SPEC_KIT)


def test_a_refused_rename_says_why_and_leaves_the_heading_alone(edit, folder):
    window = open_tasks(edit, folder)
    window.open("spec.md")
    expect(window.page.locator(".codelens-decoration", has_text="3 tasks, 2 done")).to_be_visible()
    for key in ("Control+Home", *["ArrowDown"] * 4, *["ArrowRight"] * 6):
        window.keyboard.press(key)
    window.rename("User Story 1", "First")
    expect(window.page.locator(".notification-toast", has_text='"First" is no ID')).to_be_visible()
    window.wait_to_see("### User Story 1 - Download")


def test_an_unsaved_deletion_in_the_spec_shows_in_the_tasks(edit, folder):
    window = open_tasks(edit, folder)
    window.open("spec.md")
    for key in ("Control+Home", *["ArrowDown"] * 11, "Shift+ArrowDown", "Delete"):
        window.keyboard.press(key)
    expect(window.lines).not_to_contain_text("FR-002")
    window.open("tasks.md")
    expect(window.page.locator(".squiggly-error")).to_have_count(1)
    window.keyboard.press("F8")
    expect(window.page.locator(".marker-widget")).to_contain_text(re.compile("FR-002.*reference-invalid", re.S))
    assert (folder / "spec.md").read_text() == SPEC_KIT["spec.md"]


def test_the_report_is_searched_and_filtered_and_opens_its_places(edit, folder):
    odd = folder / "50% #1 [a](command:b) <i>.md"
    odd.write_text(f"# Storage\n\n{WRONG_TOTAL}")
    window = edit(WITHOUT_REASON)
    window.command("thoughtlint: Show Reasoning Report")
    report, runs = window.report, window.report.locator(".run:visible")
    expect(runs).to_have_count(2)
    report.locator("#search").press_sequentially("disk")
    expect(runs).to_have_text([re.compile("Local disk")])
    report.locator("#clear").click()
    report.locator("select[name=rule]").select_option("phase-skipped")
    expect(runs).to_have_text([re.compile("REASON is missing")])
    report.locator("#clear").click()

    def place(name, line):
        return report.get_by_role("link", name=f"{name}:{line}").first

    place(odd.name, 5).click()
    expect(window.tab).to_contain_text(odd.name)
    expect(window.cursor).to_contain_text("Ln 5,")
    place("plan.md", 9).press("Enter")
    expect(window.tab).to_contain_text("plan.md")
    expect(window.cursor).to_contain_text("Ln 9,")
    expect(window.status).to_contain_text("next: REASON")


def test_commands(edit):
    window = edit(WITHOUT_REASON)
    expect(window.status).to_be_visible()
    window.command("thoughtlint: Restart Server")
    window.command("thoughtlint: Fix All")
    window.wait_to_see("PHASE: REASON")
    window.command("thoughtlint: Fix All")
    expect(window.page.locator(".statusbar")).to_contain_text("nothing to fix safely")

    window.command("thoughtlint: Restart Server")
    window.command("thoughtlint: New Artifact")
    expect(window.page.get_by_placeholder("Choose what to write")).to_be_focused()
    window.pick("Thought log")
    window.wait_to_see("I need to [TODO")
    window.keyboard.type("find the leak")
    window.wait_to_see("I need to find the leak.")
    expect(window.squiggles.first).to_be_visible()

    window.command("thoughtlint: Show Log")
    expect(window.page.locator(".output-view")).to_contain_text("Starting")
    expect(window.errors).to_have_count(0)


def test_after_a_crash_the_server_is_started_again_and_after_two_the_next_is_tried(edit, folder, tmp_path):
    started = tmp_path / "started"
    write_script(folder / ".venv/bin/thoughtlint", f'echo $$ >> "{started}"; exec "{SCRIPTS}/thoughtlint" "$@"')
    write_witness(folder / "venv/bin/thoughtlint", tmp_path / "next")

    def crash():
        os.kill(int(started.read_text().split()[-1]), signal.SIGKILL)

    window = edit(WITHOUT_REASON)
    expect(window.squiggles).to_have_count(1)
    crash()
    wait_for(lambda: len(started.read_text().split()) == 2)
    window.command("thoughtlint: Fix All")
    window.wait_to_see("PHASE: REASON")
    expect(window.page.locator(".squiggly-warning").first).to_be_visible()
    expect(window.errors).to_have_count(0)
    assert not (tmp_path / "next").exists()

    crash()
    expect(window.warnings).to_have_text([re.compile("keeps stopping: It was ended by SIGKILL.*/venv/.* runs instead")])
    assert (tmp_path / "next").exists()
    expect(window.squiggles.first).to_be_visible()


def test_settings_take_effect_without_a_reload(edit, folder):
    window = edit(WRONG_TOTAL)
    expect(window.page.locator(".squiggly-error")).to_have_count(1)
    configure(folder, rules={"score-total": "warning"})
    expect(window.page.locator(".squiggly-warning")).to_have_count(1)
    configure(folder, enable=False)
    expect(window.squiggles).to_have_count(0)
    expect(window.status).to_be_hidden()


def test_markers_are_coloured_outside_code_without_a_server(edit, folder):
    configure(folder, enable=False)
    window = edit("PHASE: REASON\n\nplain\n\n```\nPHASE: VALIDATE\n```\n")
    expect(window.lines.get_by_text("REASON", exact=True)).not_to_have_class("mtk1")
    expect(window.lines.get_by_text("plain", exact=True)).to_have_class("mtk1")
    expect(window.lines.get_by_text("VALIDATE", exact=True)).to_have_count(0)


def test_the_workspace_environment_comes_before_path_and_waits_for_a_file_that_we_read(edit, folder, tmp_path):
    write_witness(folder / ".venv/bin/thoughtlint", tmp_path / "mark")
    (folder / "plan.md").write_text(WRONG_TOTAL)
    window = edit("print()\n", "other.py")
    log = window.page.locator(".output-view")
    # VS Code shows no log until the window has heard of it.
    wait_for(lambda: log.is_visible() or window.command("thoughtlint: Show Log") or window.page.wait_for_timeout(1000))
    expect(log).to_contain_text("starts once")
    assert not (tmp_path / "mark").exists()
    window.open("plan.md")
    expect(window.squiggles).to_have_count(1)
    assert (tmp_path / "mark").exists()


def test_servers_that_will_not_start_give_way_to_one_that_does(edit, folder):
    write_script(folder / "tools/broken", "echo 'No module named pygls' >&2; exit 1")
    write_script(folder / ".venv/bin/thoughtlint", "").write_text("#!/gone/python\n")
    configure(folder, path="${workspaceFolder}/tools/broken")
    window = edit(WRONG_TOTAL)
    expect(window.warnings).to_have_text([re.compile(r"broken: No module named pygls\..*ENOENT.* runs instead")])
    fix_the_total(window)
    expect(window.errors).to_have_count(0)


@pytest.mark.parametrize("installer", ["python", "uv"])
def test_with_no_thoughtlint_on_path_the_carried_server_is_installed(edit, vsix, tmp_path, installer):
    program = require("uv") if installer == "uv" else Path(sys.executable).resolve()
    # The installer is held up until the notice has been seen.
    hold = f'case "$*" in *venv*) until [ -e "{tmp_path}/seen" ]; do sleep 0.1; done;; esac'
    held = write_script(tmp_path / "held", f'{hold}; exec "{program}" "$@"')
    path = path_with_only(tmp_path / "bin", **{installer: held})
    if installer != "uv":  # Each of these is tried first.
        write_script(tmp_path / "bin/uv", "exit 2")
        write_python_without_venv(tmp_path / "bin/python3")
    window = edit(WRONG_TOTAL, path=path)
    expect(
        window.page.locator(".notification-toast", has_text="This downloads its Python dependencies")
    ).to_be_visible()
    (tmp_path / "seen").touch()
    expect(window.squiggles).to_have_count(1, timeout=INSTALL_TIMEOUT_MS)
    fix_the_total(window)

    (packages,) = tmp_path.glob("vscode/data/User/globalStorage/*/server-*/lib/*/site-packages")
    installed = {canonicalize_name(it.name): it.version for it in distributions(path=[str(packages)])}
    python = {"python_full_version": packages.parent.name.removeprefix("python") + ".0"}
    pins = map(Requirement, re.findall(r"^\w[^\\\n]+", pins_in(vsix), re.M))
    pinned = {pin.name: str(pin.specifier)[2:] for pin in pins if not pin.marker or pin.marker.evaluate(python)}
    assert pinned.items() <= installed.items()
    assert installed.keys() - pinned.keys() <= {"thoughtlint", "pip", "setuptools"}


def test_when_every_way_fails_one_message_holds_the_cause_of_each(edit, tmp_path):
    window = edit(WRONG_TOTAL, path=path_with_only(tmp_path / "bin"))
    expect(window.errors).to_have_text([re.compile(r"needs Python 3\.11 or later, or uv")])
    expect(window.status).to_have_text("thoughtlint")

    write_script(tmp_path / "bin/thoughtlint", "echo 'No module named [pygls](command:x)' >&2; exit 1")
    write_script(tmp_path / "bin/uv", "echo 'error: The disk is full' >&2; exit 2")
    write_python_without_venv(tmp_path / "bin/python3")
    window.errors.get_by_role("button", name="Try Again").click()
    causes = r"thoughtlint: No module named \[pygls\].*uv: error: The disk is full.*python3: .*its venv module"
    expect(window.errors).to_have_text([re.compile(causes)])
    expect(window.errors.locator(".notification-list-item-message a")).to_have_count(0)

    write_witness(tmp_path / "bin/thoughtlint", tmp_path / "mark")
    window.errors.get_by_role("button", name="Try Again").click()
    expect(window.squiggles).to_have_count(1)


def test_an_untrusted_folder_runs_nothing_of_its_own(edit, folder, tmp_path):
    for place in (".venv/bin", "named", "on-path"):
        write_witness(folder / place / "thoughtlint", tmp_path / "mark")
    configure(folder, path=str(folder / "named/thoughtlint"))
    window = edit(WRONG_TOTAL, path=os.pathsep.join([str(folder / "on-path"), PATH_WITH_SERVER]), trusted=False)
    expect(window.page.locator(".statusbar")).to_contain_text("Restricted Mode")
    fix_the_total(window)
    assert not (tmp_path / "mark").exists()
