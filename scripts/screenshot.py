"""Takes docs/images/vscode.png from real VS Code. Needs code-server, npm and chromium on PATH.

Run it with `uv run scripts/screenshot.py`.
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))
sys.path.insert(0, str(Path(__file__).parents[1] / "tests/editors"))

from code_server import Window, chromium, code_server, package
from real_editors import PATH_WITH_SERVER, REPOSITORY

PICTURE = REPOSITORY / "docs/images/vscode.png"
SIZE = {"width": 1100, "height": 780}
LOOK = {
    "breadcrumbs.enabled": False,
    "editor.fontFamily": "'DejaVu Sans Mono', monospace",
    "editor.stickyScroll.enabled": False,
    "window.commandCenter": False,
    "workbench.colorTheme": "Dark Modern",
}
DOCUMENT = """\
| Store | Cost (40%) | Durability (35%) | Effort (25%) | Total |
|-------|------------|------------------|--------------|-------|
| Queue | 5          | 2                | 5            | 4.25  |
| Table | 4          | 5                | 4            | 4.35  |

[THINKING]
PHASE: DECOMPOSE
1. Backoff schedule
2. Duplicate deliveries
3. Dead letter storage
[/THINKING]

[THINKING]
PHASE: VALIDATE
Checks:
✓ No event is lost
Edge cases:
- Merchant answers 410 → disable the endpoint
- Clock skew between workers → use the database clock
- Worker dies mid-send → its lease expires
Contradictions found: None
[/THINKING]

[THINKING]
PHASE: SYNTHESIZE
1. Retry eight times, and keep exhausted events in a table
[/THINKING]
"""


def pose(window: Window) -> None:
    window.open("retries.md")
    expect(window.status).to_be_visible()
    window.keyboard.press("Control+b")
    window.keyboard.press("Control+Shift+m")
    window.page.locator(".markers-panel .monaco-list-row", has_text="phase-skipped").wait_for()
    window.lines.click(position={"x": 5, "y": 5})
    window.keyboard.press("Control+Home")
    for _ in range(DOCUMENT.splitlines().index("PHASE: VALIDATE")):
        window.keyboard.press("ArrowDown")
    window.keyboard.press("End")
    window.quick_fixes("Insert REASON")
    expect(window.status).to_contain_text("REASON")


def main() -> None:
    vsix = package()
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch, "webhooks")
        folder.mkdir()
        (folder / "retries.md").write_text(DOCUMENT, encoding="utf-8")
        with code_server(Path(scratch, "vscode"), vsix, PATH_WITH_SERVER, settings=LOOK) as address:
            page = browser.new_page(viewport=SIZE, device_scale_factor=1.5)
            pose(Window(page, address, folder))
            page.screenshot(path=PICTURE)
    print(PICTURE)


if __name__ == "__main__":
    main()
