"""Real Neovim, driven by its keys."""

import os
import shutil
from contextlib import ExitStack

import pynvim
import pytest
from real_editors import (
    CHAIN_REPORT,
    DECOMPOSE,
    PATH_WITH_SERVER,
    REPOSITORY,
    WITHOUT_REASON,
    WRONG_TOTAL,
    wait_for,
    write_script,
)

from programs import require
from sample_plans import SPEC_KIT, write
from thoughtlint.syntax.formats import _BY_EXTENSION as EXTENSIONS

RUNTIME = REPOSITORY / "editors/neovim"
ENABLE = 'vim.lsp.enable("thoughtlint")'


class Neovim:
    def __init__(self, api):
        self.api = api

    def keys(self, keys):
        self.api.input(keys.replace("\n", "<CR>"))

    def text(self):
        return "\n".join(self.api.current.buffer)

    def wait(self, condition):
        return wait_for(condition, lambda: f"{self.text()}\n{self.findings()}\n{self.api.command_output('messages')}")

    def open(self, name):
        self.api.command(f"edit {name}")
        self.wait(self.is_served)

    def is_served(self):
        return self.api.exec_lua("return #vim.lsp.get_clients({ bufnr = 0 })")

    def findings(self):
        """Each rule, with the text that it underlines."""
        return self.api.exec_lua("""
            return vim.tbl_map(function(found)
              local lines = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
              return { found.code, table.concat(lines, "\\n") }
            end, vim.diagnostic.get(0))""")

    def rules(self):
        return set(self.api.exec_lua("return vim.tbl_map(function(it) return it.code end, vim.diagnostic.get(0))"))

    def texts(self):
        """Those of the loaded buffers, by file name."""
        loaded = [buffer for buffer in self.api.buffers if self.api.api.buf_is_loaded(buffer)]
        return {os.path.basename(buffer.name): "\n".join([*buffer, ""]) for buffer in loaded}

    def take_first_fix(self):
        self.keys("gra")
        wait_for(lambda: self.api.api.get_mode()["mode"] != "n")
        self.keys("1\n")

    def health(self):
        self.api.command("checkhealth thoughtlint")
        return self.wait(lambda: "thoughtlint ~" in self.text() and self.text())


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts Neovim with these lines as its init.lua."""
    program = require("nvim")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", PATH_WITH_SERVER)
    for kind in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind.lower()))
    (tmp_path / "config/nvim/lsp").mkdir(parents=True)

    def start(*lines, runtime=True):
        first = [f"vim.opt.runtimepath:append([[{RUNTIME}]])"] if runtime else []
        (tmp_path / "config/nvim/init.lua").write_text("\n".join([*first, *lines]))
        api = pynvim.attach("child", argv=[program, "--embed", "--headless", "-n"])
        return Neovim(running.enter_context(api))

    with ExitStack() as running:
        yield start


def test_typing_shows_a_skipped_phase_and_its_fix_inserts_it(start):
    editor = start(ENABLE)
    editor.open("plan.md")
    editor.keys(f"i{WITHOUT_REASON}<Esc>")
    editor.wait(lambda: editor.rules() == {"phase-skipped"})

    editor.keys("gg]d")
    editor.take_first_fix()
    editor.wait(lambda: editor.rules() == {"placeholder-left"})
    assert "PHASE: REASON\n1. Backoff schedule: [TODO" in editor.text()


def test_a_deleted_stage_of_a_chain_report_is_restored_in_its_style(start, tmp_path):
    (tmp_path / "chain.md").write_text(CHAIN_REPORT)
    editor = start(ENABLE)
    editor.open("chain.md")
    editor.keys("10G4dd")
    editor.wait(lambda: "phase-skipped" in editor.rules())
    assert ["phase-skipped", "### S3 · DF"] in editor.findings()

    editor.take_first_fix()
    editor.wait(lambda: editor.rules() - {"grounding-missing"} == {"placeholder-left"})
    assert "| 2.6 |\n\n### S2 · AC\n\nClaim: [TODO" in editor.text()
    assert "]\n\n### S3 · DF\n" in editor.text()


def test_fix_all_is_fetched_when_it_is_chosen(start, tmp_path):
    (tmp_path / "plan.md").write_text(WITHOUT_REASON)
    editor = start(ENABLE)
    editor.open("plan.md")
    editor.wait(editor.rules)
    editor.take_first_fix()  # On the first line, which has no finding, it is the only action.
    editor.wait(lambda: "PHASE: REASON" in editor.text())


def test_the_phase_due_next_expands_as_a_snippet(start, tmp_path):
    (tmp_path / "plan.md").write_text(DECOMPOSE)
    editor = start(ENABLE)
    editor.open("plan.md")
    editor.keys("Go\n[TH<C-x><C-o>")
    editor.wait(editor.api.funcs.pumvisible)
    editor.keys("<C-y>")
    editor.wait(lambda: editor.api.api.get_mode()["mode"] == "s")
    editor.keys("exponential<Tab>")
    editor.wait(lambda: editor.api.api.get_mode()["mode"] == "s" and "exponential" in editor.text())
    editor.keys("a key")
    filled = (
        "[/THINKING]\n\n[THINKING]\nPHASE: REASON\n1. Backoff schedule: exponential\n2. Duplicate deliveries: a key\n"
    )
    editor.wait(lambda: filled in editor.text())


def test_a_name_is_completed_when_asked_for(start, tmp_path):
    (tmp_path / "plan.md").write_text(DECOMPOSE)
    editor = start(ENABLE)
    editor.open("plan.md")
    editor.keys("Go\nreas<C-x><C-o>")
    editor.wait(editor.api.funcs.pumvisible)
    editor.keys("<C-y>")
    editor.wait(lambda: "PHASE: REASON" in editor.text())


def test_a_change_of_the_config_shows_without_an_edit(start, tmp_path):
    (tmp_path / "uploads.md").write_text(WRONG_TOTAL)
    editor = start(ENABLE)
    editor.open("uploads.md")
    editor.wait(lambda: editor.rules() == {"score-total"})
    (tmp_path / "thoughtlint.toml").write_text('[rules]\nscore-total = "off"\n')
    editor.wait(lambda: not editor.rules())
    (tmp_path / "thoughtlint.toml").unlink()
    editor.wait(lambda: editor.rules() == {"score-total"})


def test_a_broken_config_is_marked_on_its_line_until_it_is_mended(start, tmp_path):
    (tmp_path / "uploads.md").write_text(WRONG_TOTAL)
    (tmp_path / "thoughtlint.toml").write_text('[rules]\n  score-totl = "off"\n')
    editor = start("vim.o.cmdheight = 10", ENABLE)  # So that the message needs no Enter.
    editor.open("uploads.md")
    everywhere = "return vim.tbl_map(function(it) return it.code end, vim.diagnostic.get())"
    editor.wait(lambda: set(editor.api.exec_lua(everywhere)) == {"config-invalid", "score-total"})
    editor.api.command("edit thoughtlint.toml")
    assert editor.findings() == [["config-invalid", 'score-totl = "off"']]
    editor.keys(":%s/totl/total/\n:w\n")
    editor.wait(lambda: editor.api.exec_lua(everywhere) == [])


def test_every_extension_that_is_read_is_served_and_keeps_its_filetype(start, tmp_path):
    editor = start(ENABLE)
    for extension in ["log", *EXTENSIONS, "MD"]:
        (tmp_path / f"a.{extension}").write_text(WRONG_TOTAL)
        editor.open(f"a.{extension}")
        own = editor.api.exec_lua("return vim.filetype.match({ buf = 0 }) or ''")
        assert editor.api.current.buffer.options["filetype"] == own
    editor.open("a.mdx")
    editor.api.command("set filetype=mdx")  # As a plugin would.
    editor.keys("ggO<Esc>")
    editor.wait(lambda: editor.is_served() and editor.findings() == [["score-total", "4.25"]])
    assert editor.api.exec_lua("return #vim.lsp.get_clients()") == 1


def test_an_extension_is_left_alone_when_its_kind_of_file_is(start):
    editor = start('vim.lsp.config("thoughtlint", { filetypes = { "markdown" } })', ENABLE)
    editor.api.command("edit build.log | split")
    editor.open("page.mdx")
    assert editor.api.exec_lua("return #vim.lsp.get_clients({ bufnr = vim.fn.bufnr('build.log') })") == 0


def test_a_task_leads_to_its_requirement_which_is_renamed_in_three_files_and_undone(start, tmp_path):
    write(tmp_path, SPEC_KIT)
    editor = start(ENABLE)
    editor.open("tasks.md")
    editor.keys("/FR-002\n:lua vim.lsp.buf.definition()\n")  # CTRL-] waits only a second for the answer.
    editor.wait(lambda: editor.api.current.line == "- **FR-002**: Only admins MAY export.")
    editor.wait(editor.is_served)

    editor.keys("grn")
    wait_for(lambda: editor.api.api.get_mode()["mode"] == "c")
    editor.keys("<BS><BS>10\n")
    renamed = {name: text.replace("FR-002", "FR-010") for name, text in SPEC_KIT.items()}
    renamed["tasks.md"] = renamed["tasks.md"].replace("FR-001 to", "FR-001, FR-010, FR-003 to")
    editor.wait(lambda: editor.texts() == renamed)

    editor.keys(":silent bufdo undo\n")
    editor.wait(lambda: editor.texts() == SPEC_KIT)


def test_an_unsaved_deletion_in_the_spec_shows_in_the_tasks(start, tmp_path):
    write(tmp_path, SPEC_KIT)
    editor = start(ENABLE)
    editor.open("tasks.md")
    editor.open("spec.md")
    editor.keys("/FR-002\ndd<C-^>")
    editor.wait(lambda: editor.findings() == [["reference-invalid", "FR-002"]])
    assert editor.api.current.buffer.name.endswith("tasks.md")
    assert (tmp_path / "spec.md").read_text() == SPEC_KIT["spec.md"]

    editor.keys("<C-^>u<C-^>")
    editor.wait(lambda: editor.api.current.buffer.name.endswith("tasks.md") and not editor.findings())


def test_the_one_file_copied_alone_is_enough(start, tmp_path):
    shutil.copy(RUNTIME / "lsp/thoughtlint.lua", tmp_path / "config/nvim/lsp")
    (tmp_path / "uploads.md").write_text(WRONG_TOTAL)
    editor = start(ENABLE, runtime=False)
    editor.open("uploads.md")
    assert editor.wait(editor.findings) == [["score-total", "4.25"]]


def test_health_is_good_when_the_server_runs(start):
    editor = start(ENABLE)
    editor.open("plan.md")
    report = editor.health()
    assert "attached to 1 buffer." in report
    assert "ERROR" not in report
    assert "WARNING" not in report


def test_health_says_how_to_enable(start):
    assert f"Add {ENABLE} to your init.lua." in start().health()


def test_health_says_how_to_install_a_missing_server(start):
    report = start('vim.lsp.config("thoughtlint", { cmd = { "./absent", "server" } })').health()
    assert "`./absent` was not found." in report
    assert "uv tool install" in report


def test_health_quotes_a_server_that_does_not_start(start, tmp_path):
    write_script(tmp_path / "broken", "echo 'No module named thoughtlint' >&2; exit 1")
    report = start('vim.lsp.config("thoughtlint", { cmd = { "./broken", "server" } })').health()
    assert "`./broken server` does not start: No module named thoughtlint" in report


def test_health_does_not_blame_the_config_for_a_declared_protocol(start, tmp_path):
    (tmp_path / "thoughtlint.toml").write_text('[protocols]\n"*.md" = "sequential-thinking"\n')
    assert "No fault in the settings" in start(ENABLE).health()


def test_health_points_at_a_fault_in_the_config(start, tmp_path):
    (tmp_path / "thoughtlint.toml").write_text('[rules]\nphase-skiped = "off"\n')
    assert 'thoughtlint.toml:2: "phase-skiped" is no rule.' in start(ENABLE).health()
