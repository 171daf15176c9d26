"""Real VS Code: code-server with the packaged extension, seen through Chromium."""

import json
import os
import re
import shutil
import signal
import subprocess
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright
from real_editors import PATIENCE, REPOSITORY, wait_for

from programs import require

EXTENSION = REPOSITORY / "editors/vscode"
SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "files.autoSave": "off",
    "git.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]

expect.set_options(timeout=PATIENCE * 1000)


def package() -> Path:
    require("code-server")
    npm = require("npm")
    if not (EXTENSION / "node_modules").exists():
        subprocess.run([npm, "ci"], cwd=EXTENSION, check=True)
    subprocess.run([npm, "run", "package"], cwd=EXTENSION, check=True)
    return EXTENSION / "thoughtlint.vsix"


def package_script(vsix: Path, script: str) -> Path:
    """An extension that does nothing but run `script` at the start."""
    manifest = {"name": vsix.stem, "publisher": "tests", "version": "1.0.0", "engines": {"vscode": "^1.90.0"}}
    with zipfile.ZipFile(vsix, "w") as archive:
        archive.writestr("extension/package.json", json.dumps(manifest | {"main": "main", "activationEvents": ["*"]}))
        archive.writestr("extension/main.js", script)
    return vsix


@contextmanager
def chromium() -> Iterator[Browser]:
    program = require("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)


@contextmanager
def code_server(
    home: Path, vsix: Path, path: str, *, trusted: bool = True, settings: dict | None = None, beside: Path | None = None
) -> Iterator[str]:
    """Installs the extension in a fresh VS Code that sees only `path` as PATH, and gives its address."""
    program = Path(require("code-server"))
    (home / "data/User").mkdir(parents=True)
    (home / "data/User/settings.json").write_text(json.dumps(SETTINGS | (settings or {})))
    command = [
        program,
        f"--config={home}/config.yaml",
        f"--user-data-dir={home}/data",
        f"--extensions-dir={home}/extensions",
    ]
    (home / "bin").mkdir()
    (home / "bin/node").symlink_to(shutil.which("node", path=program.parent) or require("node"))  # Its own, if any.
    environment = os.environ | {
        "PATH": os.pathsep.join([str(home / "bin"), path]),
        "EXTENSIONS_GALLERY": "{}",
        "XDG_DATA_HOME": str(home),
        "VSCODE_CLI": "1",  # Or VS Code takes its PATH from a login shell.
    }
    installs = [f"--install-extension={file}" for file in (vsix, beside) if file]
    subprocess.run([*command, *installs], env=environment, check=True)

    command += ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-telemetry", "--disable-update-check"]
    command += ["--disable-proxy", *(["--disable-workspace-trust"] if trusted else [])]
    log = home / "output.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True)
    try:
        yield wait_for(lambda: re.search(r"http://127\.0\.0\.1:\d+/", log.read_text()), log.read_text)[0]
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Window:
    """One VS Code window, worked by keyboard and mouse."""

    def __init__(self, page: Page, address: str, folder: Path) -> None:
        self.page = page
        self.keyboard = page.keyboard
        self.squiggles = page.locator(".squiggly-error, .squiggly-warning")
        self.errors = page.locator(".notification-toast:has(.codicon-error)")
        self.status = page.locator('[id="thoughtlint.thoughtlint.status"]')
        self.warnings = page.locator(".notification-toast:has(.codicon-warning)")
        self.fault = page.locator('[id="thoughtlint.thoughtlint.fault"]')
        self.cursor = page.locator('[id="status.editor.selection"]')
        self.tab = page.locator(".editor-group-container.active .tab.active")
        self.report = page.frame_locator("iframe.webview").frame_locator("#active-frame").locator("body")
        self.lines = page.locator(".editor-instance .view-lines").first
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{address}?folder={quote(str(folder))}")

    def open(self, name: str) -> None:
        self.page.locator(".explorer-folders-view").get_by_text(name, exact=True).dblclick()
        expect(self.page.locator(".tab.active")).to_contain_text(name)
        self.lines.click()

    def pick(self, text: str) -> None:
        """Chooses from the open quick pick."""
        self.keyboard.type(text)
        self.page.locator(".quick-input-list .monaco-list-row", has_text=text).first.click()

    def command(self, title: str) -> None:
        self.keyboard.press("F1")
        expect(self.page.locator(".quick-input-box input")).to_be_focused()
        self.pick(title)

    def rename(self, old: str, new: str) -> None:
        self.keyboard.press("F2")
        box = self.page.locator(".rename-box input.rename-input")
        expect(box).to_be_focused()
        expect(box).to_have_value(old)
        box.fill(new)
        self.keyboard.press("Enter")

    def go_to_line(self, number: int) -> None:
        self.keyboard.press("Control+g")
        expect(self.page.locator(".quick-input-box input")).to_be_focused()
        self.keyboard.type(str(number))
        expect(self.page.locator(".quick-input-list")).to_contain_text(f"line {number}")
        self.keyboard.press("Enter")
        expect(self.cursor).to_contain_text(f"Ln {number},")

    def wait_to_see(self, text: str) -> None:
        expect(self.lines).to_contain_text(text)

    def menu(self, keys: str, rows: str, text: str) -> Locator:
        """Presses `keys` until their menu offers `text`: one opened too early is never filled in."""
        row = self.page.locator(rows, has_text=text).first

        def offered() -> bool:
            self.keyboard.press(keys)
            for _ in range(30):
                if row.is_visible():
                    return True
                self.page.wait_for_timeout(100)
            self.keyboard.press("Escape")
            return False

        wait_for(offered, self.page.locator("body").inner_text)
        return row

    def quick_fixes(self, text: str) -> Locator:
        return self.menu("Control+.", ".action-widget .monaco-list-row.action", text)

    def suggestions(self, text: str) -> Locator:
        return self.menu("Control+Space", ".suggest-widget.visible .monaco-list-row", text)
