"""Real Chromium and Firefox, through WebDriver."""

import base64
import io
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from pypdf import PdfReader
from selenium import webdriver
from selenium.webdriver.common.by import By

from programs import require

_PRELUDE = """
const all = (selector) => [...document.querySelectorAll(selector)];
const visible = (selector) => all(selector).filter((element) => element.checkVisibility());
"""


def _chromium(dark, scripts):
    options = webdriver.ChromeOptions()
    options.binary_location = require("chromium", "chromium-browser", "google-chrome")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    for flag in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", *quiet):
        options.add_argument(flag)
    options.enable_bidi = True
    driver = webdriver.Chrome(options, webdriver.ChromeService(require("chromedriver")))
    scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
    driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [scheme]})
    driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
    return driver


def _firefox(dark, scripts):
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("layout.css.prefers-color-scheme.content-override", 0 if dark else 1)
    options.set_preference("javascript.enabled", scripts)
    options.enable_bidi = True
    return webdriver.Firefox(options, webdriver.FirefoxService(require("geckodriver")))


BROWSERS = {"chromium": _chromium, "firefox": _firefox}


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path, fragment="", width=1200):
        self.driver.get("about:blank")
        self.resize(width)
        self.driver.get(Path(path).resolve().as_uri() + fragment)

    def resize(self, width, height=800):
        size = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=size)

    def ask(self, expression):
        return self.driver.execute_script(f"{_PRELUDE} return {expression}")

    def texts(self, selector):
        """Of the elements that are shown."""
        return self.ask(f"visible({selector!r}).map((element) => element.textContent)")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def printed(self):
        pages = PdfReader(io.BytesIO(base64.b64decode(self.driver.print_page()))).pages
        return "\n".join(page.extract_text() for page in pages)

    def violations(self):
        """What axe-core has against the page, however slight."""
        axe = files("axe_playwright_python").joinpath("axe.min.js").read_text("utf-8")
        found = self.driver.execute_script(f"{axe}; return window.axe.run().then((result) => result.violations)")
        return {one["id"]: [node["html"] for node in one["nodes"][:3]] for one in found}


@contextmanager
def browser(name, *, dark=False, scripts=True):
    with BROWSERS[name](dark, scripts) as driver:
        yield Tab(driver)
