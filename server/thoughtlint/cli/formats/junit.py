"""JUnit XML: a suite for each file that holds reasoning, and a case for each finding."""

from __future__ import annotations

from typing import TextIO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from thoughtlint.cli.formats.lines import concise_line
from thoughtlint.cli.outcome import Outcome, Shown
from thoughtlint.cli.terminal import printable


def print_junit(outcome: Outcome, stream: TextIO) -> None:
    root = Element("testsuites", name="thoughtlint")
    suites = {path: SubElement(root, "testsuite", name=printable(path)) for path in outcome.judged}
    for shown in outcome.findings:
        _add_finding(suites[shown.path], shown)
    for path, suite in suites.items():
        if not len(suite):
            SubElement(suite, "testcase", name="no findings", classname=printable(path), file=printable(path))
    # Some readers take a report with no case for a broken one.
    if outcome.failures or not suites:
        _add_failures(SubElement(root, "testsuite", name="thoughtlint"), outcome.failures)
    for group in (root, *root):
        for total, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            group.set(total, str(len(group.findall(f".//{tag}"))))
    indent(root)
    stream.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n')


def _add_finding(suite: Element, shown: Shown) -> None:
    found, path = shown.diagnostic, printable(shown.path)
    name = f"{found.rule} at {found.line}:{found.column}"
    case = SubElement(suite, "testcase", name=name, classname=path, file=path, line=str(found.line))
    if shown.fails:
        SubElement(case, "failure", type=found.rule, message=printable(found.message)).text = concise_line(shown)
    else:
        SubElement(case, "system-out").text = concise_line(shown)


def _add_failures(suite: Element, failures: list[str]) -> None:
    for failure in map(printable, failures):
        SubElement(SubElement(suite, "testcase", name=failure, classname="thoughtlint"), "error", message=failure)
    if not failures:
        SubElement(SubElement(suite, "testcase", name="nothing to check", classname="thoughtlint"), "skipped")
